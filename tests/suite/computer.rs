//! The computer player.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use impish::Computer;
use impish::prelude::*;

use crate::common::choice_rules::{HotTotal, Rules, not_losing, payoff};
use crate::common::contests::{Blackjack, Lake, ShutTheBox, Strength};
use crate::common::decisions::{Gambler, Pig, first_wins, winning};
use crate::common::large_games::{KeepSome, Shop, ZombieDice};
use crate::common::random_games::RandomGame;
use crate::common::{alone, assert_close, assert_error};

fn opposed(outcome: &i64, player: usize) -> f64 {
    if player == 0 { payoff(outcome) } else { -payoff(outcome) }
}

/// One choice among so many, and then the game is over with what the turn left.
fn one_choice<'a>(choices: &'a (dyn Fn(&Option<i64>) -> usize + Sync), turn: Turning<'a>) -> Rules<'a, Option<i64>> {
    Rules { start: None, player: &|_| 0, choices, turn, outcome: &|&state| state }
}
type Turning<'a> = &'a (dyn Fn(&mut Option<i64>, usize, &mut Dice) + Sync);

#[test]
fn on_small_random_games_nobody_can_beat_it() {
    let mut compared = 0;
    for seed in 0..600 {
        let game = RandomGame { endless: Some(0.0), ..RandomGame::new(seed) };
        let Ok(best) = game.best(payoff) else { continue };
        // The computer has its own view of endless play, so the answer must not depend on that.
        let moves_with = |shift: f64| {
            game.best(|it| payoff(it) + shift).is_ok_and(|moved| (moved.value() - shift - best.value()).abs() < 1e-6)
        };
        if !moves_with(1e3) || !moves_with(-1e3) {
            continue;
        }
        let unsaid = RandomGame { endless: None, ..game.clone() };
        let computer = unsaid.computer(|outcome, player| opposed(outcome, player) / 2.0).playouts(300);
        // A loop that scores for ever has no value to be near.
        if best.states().iter().all(|state| best.value_of(state).is_some_and(f64::is_finite)) {
            for guarantee in game.guarantees(|state| computer.choice(state)) {
                assert!((guarantee - best.value()).abs() < 1e-4, "seed {seed}: {guarantee}, not {}", best.value());
                compared += 1;
            }
        }
    }
    assert!(compared > 600, "{compared}");
}

#[test]
fn each_of_many_players_plays_for_their_own_worth() {
    for players in [3, 5] {
        // Each one's chance of losing, counted from the mover, by working back from the highest total.
        let (game, mut losses) = (HotTotal(players), vec![vec![0.0; players]; 21]);
        let computer = game.computer(not_losing);
        for total in (0..=20).rev() {
            let after = |sides: usize| -> Vec<f64> {
                let loss = |seat: usize, pips: usize| {
                    losses.get(total + pips).map_or(f64::from(seat == 0), |next| next[(seat + players - 1) % players])
                };
                (0..players).map(|seat| (1..=sides).map(|pips| loss(seat, pips)).sum::<f64>() / sides as f64).collect()
            };
            let (state, both) = ((total as u32, total % players), [after(6), after(10)]);
            for ((_, worth), losses) in computer.worths(&state).into_iter().zip(&both) {
                assert_close(worth, 1.0 - losses[0], 1e-6);
            }
            // Where the mover doesn't care, the others may, so the working follows the computer.
            let chosen = usize::from(computer.choice(&state) == Some(10));
            assert!(both[chosen][0] <= both[1 - chosen][0] + 1e-6);
            losses[total] = both[chosen].clone();
        }
    }
}

#[test]
fn it_gets_most_of_the_way_to_best_play_in_games_of_every_kind() {
    let keep = KeepSome { dice: 5, throws: 3, shares_throws: true, d6: Die::sides(6) };
    let shop = Shop { weeks: 6, shelves: 60, orders: 7, demand: Die::sides(20) };
    for (name, strength) in [
        ("zombies", Strength::of(&ZombieDice::new(1, 13), |_| 0.0, 10)),
        ("keeping", Strength::of(&keep, |&total| total.into(), 20)),
        ("blackjack", Strength::of(&Blackjack, |&dollars| dollars.into(), 20)),
        ("pig", Strength::of(&Pig { goal: 30, players: 2 }, first_wins, 10)),
        ("box", Strength::of(&ShutTheBox, |&open| -f64::from(open), 10)),
        ("shop", Strength::of(&shop, |_| 0.0, 5)),
    ] {
        let share = strength.unwrap().share();
        assert!((0.8..=1.0 + 1e-9).contains(&share), "{name}: {share}");
    }
}

#[test]
fn it_makes_progress_where_it_could_stall_or_go_round_in_circles() {
    let maze = Lake(0);
    let computer = maze.computer(|&is_across, _| is_across.into());
    let odds = maze.played_by(|state| computer.choice(state)).exact().unwrap();
    assert_eq!((odds.probability(&true), odds.mean_turns()), (1.0, 10.0));

    // Bold play is best, and wins 2 times in 5 from half of the goal.
    let computer = Gambler(16).computer(|&won, _| won.into());
    let from_half = Gambler(16).played_by(|purse| computer.choice(purse)).starting_from(8).exact().unwrap();
    assert_close(from_half.probability(&true), 0.4, 1e-9);
}

#[test]
fn in_a_lost_game_it_makes_the_rival_work() {
    // Choice 0 loses at once. Choice 1 loses only if the rival finds the right one of five replies.
    let turn = |state: &mut i64, choice: usize, _: &mut Dice| {
        *state = [[-1, 1, 0, 0, 0], [-2, -2, -1, -2, -2]][*state as usize][choice]
    };
    let outcome = |&state: &i64| (state < 0).then_some(-1 - state);
    let game = Rules {
        start: 0,
        player: &|&it| it as usize,
        choices: &|&it| 2 + 3 * it as usize,
        turn: &turn,
        outcome: &outcome,
    };
    assert_eq!(game.computer(opposed).worths(&0), [(0, 0.0), (1, 0.0)]);
    assert_eq!(game.computer(opposed).choice(&0), Some(1));
}

#[test]
fn the_unit_of_worth_changes_no_choice() {
    let pig = Pig { goal: 60, players: 2 };
    let visits = |unit: f64| {
        let computer = pig.computer(move |winner, player| unit * winning(winner, player)).playouts(500);
        let visits = |pot| {
            let csv = computer.advice(&([10, 25], pot, 0)).unwrap().to_csv().unwrap();
            Vec::from_iter(csv.lines().map(|row| (row[..4].to_string(), row.rsplit(',').next().unwrap().to_string())))
        };
        [4, 12, 20, 30].map(visits)
    };
    // Powers of 2, so that rounding is the same.
    assert_eq!(visits(1.0), visits(4_096.0));
    assert_eq!(visits(1.0), visits(1.0 / 1_048_576.0));
}

#[test]
fn a_constant_in_every_worth_changes_no_choice() {
    fn assert_same<G: ChoiceGame<State: Clone + Eq + std::hash::Hash>>(
        game: &G,
        worth: fn(&G::Outcome, usize) -> f64,
        states: &[G::State],
    ) {
        let choices = |constant: f64| {
            let computer = game.computer(move |outcome, player| constant + worth(outcome, player)).playouts(200);
            Vec::from_iter(states.iter().map(|state| computer.choice(state)))
        };
        let plain = choices(0.0);
        [1e8, -1e8, 1e15, -3.0].into_iter().for_each(|constant| assert_eq!(choices(constant), plain, "{constant}"));
    }
    for game in (0..150).map(|seed| RandomGame { endless: None, ..RandomGame::new(seed) }) {
        assert_same(&game, opposed, &Vec::from_iter(0..game.rows.len()));
    }
    assert_same(&Pig { goal: 60, players: 2 }, winning, &Vec::from_iter((0..30).map(|pot| ([10, 25], pot, 0))));
    assert_same(&Lake(2), |&is_across, _| is_across.into(), &Vec::from_iter((0..6).map(|column| (0, column))));
}

#[test]
fn a_small_sure_gain_is_worth_a_wait_whatever_else_is_at_stake() {
    // Choice 0 ends with 0, and choice 1 ends with 1 after 50 turns. The others forfeit.
    let turn = |step: &mut i64, choice: usize, _: &mut Dice| {
        *step = [if *step == 0 { -1 } else { *step + 1 }, 1, -2, -2][choice]
    };
    let outcome = |&step: &i64| [(-2, -1), (-1, 0), (50, 1)].iter().find(|it| it.0 == step).map(|it| it.1);
    let choices = |&step: &i64| if step == 0 { 4 } else { 1 };
    let game = Rules { start: 0, player: &|_| 0, choices: &choices, turn: &turn, outcome: &outcome };
    for (constant, forfeit) in [(1e8, 1.0), (1e15, 1.0), (0.0, 1e8), (0.0, 1e15), (1e8, 1e30)] {
        for seed in 0..8 {
            let computer = game.computer(|&won, _| constant + if won < 0 { -forfeit } else { won as f64 }).seed(seed);
            assert_eq!(computer.choice(&0), Some(1));
            assert_close(computer.worths(&0)[0].1 - constant, 0.0, 1e-6);
            assert_close(computer.worths(&0)[1].1 - constant, 1.0, 1e-6);
        }
    }
}

#[test]
fn a_long_shot_is_worth_its_chance_times_its_prize() {
    let game = one_choice(&|_| 2, &|state, choice, dice| *state = Some(i64::from(dice.chance(choice as u64, 1 << 40))));
    for seed in 0..8 {
        let computer = game.computer(|&wins, _| (wins << 40) as f64).seed(seed);
        assert_close(computer.worths(&None)[1].1, 1.0, 1e-6);
        assert_eq!(computer.choice(&None), Some(1));
    }
}

#[test]
fn it_pays_a_cost_and_does_not_wait_for_ever() {
    // Choice 0 stays, choice 1 goes to the other of two rooms, and choice 2 leaves by one of two doors.
    let turn =
        |room: &mut i64, choice: usize, dice: &mut Dice| *room = [*room, 1 - *room, dice.pick(&[-3, -5])][choice];
    let game = Rules { start: 0, player: &|_| 0, choices: &|_| 3, turn: &turn, outcome: &|&it| (it < 0).then_some(it) };
    for worth in [opposed, |_: &i64, _| -5.0, |_: &i64, _| 0.0] {
        (0..8).for_each(|seed| assert_eq!(game.computer(worth).seed(seed).choice(&0), Some(2)));
    }
}

#[test]
fn it_sees_a_rare_loss_however_the_dice_are_asked() {
    let (tickets, die) = (Vec::from_iter(1..=10_000), Die::sides(10_000));
    let draws: [&(dyn Fn(&mut Dice) -> i64 + Sync); 6] = [
        &|dice| if dice.chance(1, 10_000) { 1 } else { 2 },
        &|dice| dice.roll(1..=10_000),
        &|dice| dice.pick(&tickets),
        &|dice| dice.throw(&die),
        &|dice| dice.roll(1..=100) * dice.roll(1..=100),
        &|dice| (0..4).map(|_| dice.roll(1..=10_i64)).product(),
    ];
    // After some idle turns, choice 0 takes a sure 0. Choice 1 wins 1, but loses 1,000,000 on a draw of 1.
    for (draw, idle) in draws.into_iter().flat_map(|draw| [(draw, 0), (draw, 3)]) {
        let turn = |step: &mut i64, choice: usize, dice: &mut Dice| {
            *step = if *step > 0 { *step - 1 } else { -1 - choice as i64 * draw(dice) };
        };
        let outcome = |&step: &i64| (step < 0).then(|| [0, -1_000_000, 1][(-1 - step).min(2) as usize]);
        let choices = |&step: &i64| if step > 0 { 1 } else { 2 };
        let game = Rules { start: idle, player: &|_| 0, choices: &choices, turn: &turn, outcome: &outcome };
        let expected = if idle == 0 { 0.9999 - 100.0 } else { 0.0 };
        assert_close(game.computer(opposed).worths(&idle).last().unwrap().1, expected, 1e-6);
    }
}

/// Choice 1 wins 1, but `before_choice` then dooms one game in 10,000 to lose 1,000,000. Then 29 more coins are tossed.
struct Doom;

impl ChoiceGame for Doom {
    type State = (u64, i64); // the coins after a leading 1, and the winnings
    type Choice = i64;
    type Outcome = i64;

    fn start(&self, _: &mut Dice) -> (u64, i64) {
        (1, 0)
    }

    fn before_choice(&self, (coins, won): &mut (u64, i64), dice: &mut Dice) {
        if (2..4).contains(coins) && dice.roll(1..=10_000) == 1 {
            *won *= -1_000_000;
        }
    }

    fn choices(&self, &(coins, _): &(u64, i64)) -> Vec<i64> {
        if coins == 1 { vec![0, 1] } else { vec![0] }
    }

    fn turn(&self, (coins, won): &mut (u64, i64), gain: &i64, dice: &mut Dice) {
        (*coins, *won) = (2 * *coins + dice.roll(0..2), *won + gain);
    }

    fn outcome(&self, &(coins, won): &(u64, i64)) -> Option<i64> {
        (coins >= 1 << 30).then_some(won)
    }
}

#[test]
fn it_sees_a_rare_loss_in_the_luck_before_a_choice_that_is_paid_much_later() {
    (0..5).for_each(|seed| assert_eq!(Doom.computer(opposed).seed(seed).choice(&(1, 0)), Some(0)));
}

#[test]
fn it_is_a_pure_function_of_the_state_and_its_seed() {
    let pig = Pig { goal: 40, players: 2 };
    let fresh = || pig.computer(winning).playouts(60);
    let states = Vec::from_iter((2..30).map(|pot| ([5, 9], pot, 1)));
    let (forward, backward) = (fresh(), fresh());
    states.iter().rev().for_each(|state| _ = backward.choice(state));
    assert!(states.iter().all(|state| forward.worths(state) == backward.worths(state)));
    assert_ne!(forward.worths(&states[0]), forward.seed(1).worths(&states[0]));

    let on_threads = |threads| {
        let computer = fresh();
        pig.played_by(|state| computer.choice(state)).simulate(Trials::new(100).seed(1).threads(threads)).unwrap()
    };
    assert_eq!(on_threads(1), on_threads(4));
}

#[test]
fn no_state_is_searched_twice_until_its_memory_is_full() {
    let asked = AtomicU64::new(0);
    let worth = |_: &i64, _| {
        asked.fetch_add(1, Relaxed);
        0.0
    };
    let turn = |state: &mut i64, choice, _: &mut Dice| *state = -1 - choice as i64;
    let game =
        || Rules { start: 0, player: &|_| 0, choices: &|_| 2, turn: &turn, outcome: &|&it| (it < 0).then_some(it) };
    let searches = |computer: &Computer<'_, _>| {
        asked.store(0, Relaxed);
        std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| (0..5_000).for_each(|state| assert_eq!(computer.choice(&state), Some(0))));
            }
        });
        asked.load(Relaxed) / 2
    };
    let (roomy, cramped) = (game().adjust_limits(|limits| limits), game().adjust_limits(|limits| limits.megabytes(1)));
    let (roomy, cramped) = (roomy.computer(worth).playouts(2), cramped.computer(worth).playouts(2));
    assert_eq!([searches(&roomy), searches(&roomy)], [5_000, 0]);
    searches(&cramped);
    assert!(searches(&cramped) >= 4_000);
}

#[test]
fn it_counts_on_a_fixed_players_strategy() {
    // Player 0 takes a sure 1, or lets player 1 choose between paying 5 and paying nothing.
    let turn = |state: &mut i64, choice, _: &mut Dice| *state = [[-1, 1], [-5, -100]][*state as usize][choice];
    let outcome = |&state: &i64| (state < 0).then_some(-state % 100);
    let game = Rules { start: 0, player: &|&state| state as usize, choices: &|_| 2, turn: &turn, outcome: &outcome };
    assert_eq!(game.computer(opposed).choice(&0), Some(0));
    assert_eq!(game.with_player(1, |_| 0).computer(opposed).choice(&0), Some(1));
    let by_coin = game.with_dice_player(1, |_, dice| dice.roll(0..2));
    assert_close(by_coin.computer(opposed).worths(&0)[1].1, 2.5, 1e-6);
}

#[test]
fn luck_that_is_too_wide_or_too_deep_to_list_is_sampled() {
    let (d6, deck) = (Die::sides(6), Vec::from_iter(0..200_i64));
    let turn = |state: &mut Option<i64>, choice, dice: &mut Dice| {
        *state = Some(match choice {
            0 => (1..).find(|_| dice.roll(1..=6) == 6).unwrap(),
            1 => (1..).find(|_| dice.throw(&d6) > 4).unwrap(),
            2 => (1..).find(|_| dice.pool(2, &d6)[0] > 3).unwrap(),
            3 => dice.deal(100, &mut deck.clone()).iter().filter(|&&card| card < 10).count() as i64,
            _ => (dice.roll(0..=u64::MAX) % 10) as i64,
        });
    };
    for (choice, mean) in [6.0, 3.0, 4.0, 5.0, 4.5].into_iter().enumerate() {
        let only = |state: &mut Option<i64>, _, dice: &mut Dice| turn(state, choice, dice);
        // The greatest standard error is 0.12.
        assert_close(one_choice(&|_| 1, &only).computer(opposed).worths(&None)[0].1, mean, 0.5);
    }
}

#[test]
fn every_one_of_very_many_choices_is_tried() {
    let game = one_choice(&|_| 100_000, &|state, choice, _| *state = Some(-(choice as i64 - 77_777).abs()));
    assert_eq!(game.computer(opposed).playouts(10).choice(&None), Some(77_777));
}

#[test]
fn a_player_who_seldom_has_a_turn_still_plays_for_themself() {
    // Only the last of 50 choices hands the move to player 2, who likes 1 better than 9.
    let turn = |state: &mut i64, choice: usize, _: &mut Dice| {
        *state = if *state == 2 {
            [-9, -1][choice]
        } else if choice == 49 {
            2
        } else {
            -3
        };
    };
    let choices = |&state: &i64| if state == 2 { 2 } else { 50 };
    let game = Rules {
        start: 0,
        player: &|&it| it as usize,
        choices: &choices,
        turn: &turn,
        outcome: &|&it| (it < 0).then_some(-it),
    };
    assert_close(game.computer(opposed).worths(&0)[49].1, 1.0, 1e-6);
}

#[test]
fn a_rule_of_thumb_steers_the_playouts() {
    // A lock of 40 digits, which chance never opens, or a sure 1.
    let turn = |digits: &mut i64, choice, _: &mut Dice| {
        *digits = if choice == 3 { *digits + 1 } else { -1 - i64::from(*digits == 0) }
    };
    let outcome = |&digits: &i64| [(-2, 1), (-1, 0), (40, 100)].iter().find(|it| it.0 == digits).map(|it| it.1);
    let lock = Rules { start: 0, player: &|_| 0, choices: &|_| 4, turn: &turn, outcome: &outcome };
    let hasty = lock.computer(opposed).playouts(8);
    assert_ne!(hasty.choice(&0), Some(3));
    assert_eq!(hasty.rule_of_thumb(|_| 3).choice(&0), Some(3));
    assert_eq!(hasty.rule_of_thumb(|_| None).worths(&0), hasty.worths(&0));
    assert_error(hasty.rule_of_thumb(|_| 9).advice(&0), &["the rule of thumb chose 9", "[0, 1, 2, 3]"]);
}

#[test]
fn its_thinking_is_marked_as_an_estimate() {
    // From 14, a d6 is safe, and a d10 loses 4 times in 10.
    let shown = HotTotal(3).computer(not_losing).advice(&(14, 0)).unwrap().to_string();
    let rows = Vec::from_iter(shown.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    assert_eq!(rows[0], ["Choice", "Estimate", "Visits"]);
    assert_eq!((rows[1][0], rows[1][3], rows[2][0]), ("6", "←", "10"));
    assert!(
        shown.contains("estimates of the worth to player 0") && shown.ends_with("sees the whole state."),
        "{shown}"
    );
    assert_error(HotTotal(3).computer(not_losing).advice(&(21, 0)), &["(21, 0)", "the game is over"]);
    assert_eq!(HotTotal(3).computer(not_losing).choice(&(21, 0)), None);
}

#[test]
fn a_playout_that_never_ends_is_refused_with_advice_that_works() {
    // Choice 0 takes a sure 1 at the start. Later, only 40 of choice 1 in a row end the game, with 5.
    let turn = |(turns, run): &mut (i64, i64), choice: usize, _: &mut Dice| {
        (*turns, *run) = if (*turns, choice) == (0, 0) { (-1, 0) } else { (*turns + 1, (*run + 1) * choice as i64) };
    };
    let outcome = |&(turns, run): &(i64, i64)| (turns < 0).then_some(1).or((run == 40).then_some(5));
    let game = Rules { start: (0, 0), player: &|_| 0, choices: &|_| 2, turn: &turn, outcome: &outcome };
    let computer = game.computer(opposed).playouts(20);
    assert_error(
        computer.advice(&(0, 0)),
        &["had not ended after 1,000,000 turns", ".rule_of_thumb(", "count the turns"],
    );
    assert_eq!(computer.rule_of_thumb(|_| 1).choice(&(0, 0)), Some(1));

    // A game that is only long is played to its end.
    let capped = Rules { outcome: &|state| outcome(state).or((state.0 == 20_000).then_some(3)), ..game };
    assert_close(capped.computer(opposed).playouts(20).worths(&(0, 0))[1].1, 3.0, 1e-6);
}

#[test]
fn a_fault_reaches_whoever_is_playing_the_game() {
    fn assert_refused<G: ChoiceGame<State = Option<i64>, Outcome = i64> + Sync>(
        game: &G,
        it: &Computer<'_, G>,
        words: &[&str],
    ) {
        let played = game.played_by(|state| it.choice(state));
        assert_error(it.advice(&None), words);
        assert_error(played.play(), words);
        assert_error(played.exact(), words);
        assert_error(played.simulate(100), words);
        assert_error(game.with_player(0, |state| it.choice(state)).best(payoff), words);
    }
    let game = one_choice(&|_| 2, &|state, _, dice| *state = Some(dice.roll(1..=6)));
    let nan = game.computer(|&face, _| if face == 4 { f64::NAN } else { 0.0 });
    assert_refused(&game, &nan, &["Some(4)", "player 0 is NaN", "finite"]);
    assert_refused(&game, &game.computer(|_, _| f64::INFINITY), &["is inf"]);
    assert_refused(&game, &game.computer(opposed).playouts(0), &["playouts is 0", "from 1 to 10,000,000"]);
    assert_refused(&game, &game.computer(opposed).playouts(-5), &["playouts is -5"]);

    let stuck = Rules { choices: &|state: &Option<i64>| 2 * usize::from(state.is_none()), outcome: &|_| None, ..game };
    assert_refused(&stuck, &stuck.computer(opposed), &["no choices in the state Some("]);
    let crowd = Rules { player: &|_| 1_000, ..game };
    assert_error(crowd.computer(opposed).advice(&None), &["player 1,000", "room for 60"]);
    let pig = Pig { goal: 100, players: 2 }.adjust_limits(|limits| limits.megabytes(1));
    assert_error(pig.computer(winning).playouts(50_000).advice(&([0, 0], 0, 0)), &["1 megabytes", "fewer playouts"]);
    pig.computer(winning).playouts(100).advice(&([0, 0], 0, 0)).unwrap().to_csv().unwrap();
}

#[test]
fn outside_a_game_a_fault_is_a_warning() {
    let Some(warnings) = alone(|| assert_eq!(HotTotal(3).computer(|_, _| f64::NAN).choice(&(0, 0)), None)) else {
        return;
    };
    assert!(warnings.starts_with("Warning: ") && warnings.contains("NaN"), "{warnings}");
}

#[test]
fn best_points_to_it_where_it_gives_up() {
    assert_error(HotTotal(3).best(|_| 0.0), &["game.computer("]);
    let pig = Pig { goal: 100, players: 2 }.adjust_limits(|limits| limits.states(1_000));
    assert_error(pig.best(first_wins), &["game.computer("]);
    assert_eq!(pig.computer(winning).choice(&([0, 0], 80, 0)), Some(false));
}
