//! Best play: published answers, well-known traps, and random games against trying every strategy.

use crate::common::choice_rules::{Rules, payoff};
use crate::common::decisions::{Gambler, Pig, first_wins};
use crate::common::{assert_close, assert_error, generator};
use impish::Best;
use impish::prelude::*;
use rand::RngExt;

#[test]
fn pig() {
    let (pig, alone) = (Pig { goal: 100, players: 2 }, Pig { goal: 100, players: 1 });
    let best = pig.best(first_wins).unwrap();
    assert_close(best.value(), 0.5305927252737, 1e-12);
    assert_eq!([21, 22, 27].map(|pot| best.choices(&([41, 49], pot, 0))), [[true], [false], [true]]);
    assert_eq!(best.choices(&([99, 0], 0, 0)), [true]);
    assert_close(Pig { goal: 10, players: 2 }.best(first_wins).unwrap().value(), 0.7094243225983, 1e-12);
    assert_close(pig.played_by(|table| table.1 < 20).exact().unwrap().probability(&0), 0.5347, 5e-5);
    assert_close(alone.best(|_| 0.0).unwrap().value(), -12.545232351955, 1e-11);
    let standings = alone.tournament(|_| 0.0).entrant("20", |table| table.1 < 20).exact().unwrap();
    assert_close(standings.value("20", "20").unwrap(), -12.636769490453, 1e-11);
}

#[test]
fn the_gambler_ties_and_never_stalls() {
    let best = Gambler(100).best(|&won| f64::from(won)).unwrap();
    [(25, 0.16), (50, 0.4), (75, 0.64)]
        .into_iter()
        .for_each(|(purse, value)| assert_close(best.value_of(&purse).unwrap(), value, 1e-14));
    assert_eq!((best.choices(&51), best.choices(&64)), (vec![0, 1, 49], vec![0, 11, 14, 36]));
    assert!((1..100).all(|purse| best.choice(&purse) > Some(0)));
    assert_close(best.worths(&50)[25].1, 0.4 * 0.64 + 0.6 * 0.16, 1e-14);
    assert_eq!((best.choice(&100), best.choice(&101), best.value_of(&101)), (None, None, None));
    // With nothing at stake everything ties, and the game still gets played out.
    let idle = Gambler(9).best(|_| 0.0).unwrap();
    assert_eq!(Gambler(9).played_by(|purse| idle.choice(purse)).exact().unwrap().never_ends(), 0.0);
}

/// Three dice with two rounds of re-rolls, or five: the state is the sorted dice and the throws made. A choice's bits say which to keep.
fn rerolling(count: usize, sides: i64, worth: &(dyn Fn(&[i64]) -> i64 + Sync)) -> Best<(Vec<i64>, u8), usize> {
    let die = Die::sides(sides);
    let turn = |(held, throws): &mut (Vec<i64>, u8), keep: usize, dice: &mut Dice| {
        *held = (0..held.len()).filter(|place| keep >> place & 1 == 1).map(|place| held[place]).collect();
        held.extend(dice.pool(count - held.len(), &die));
        held.sort_unstable();
        *throws += 1;
    };
    let outcome = |state: &(Vec<i64>, u8)| (state.1 == 3).then(|| worth(&state.0));
    Rules {
        start: (Vec::new(), 0),
        player: &|_| 0,
        choices: &|state| 1 << state.0.len(),
        turn: &turn,
        outcome: &outcome,
    }
    .best(payoff)
    .unwrap()
}

#[test]
fn other_published_answers() {
    let sum = rerolling(3, 10, &|dice| dice.iter().sum());
    assert_close(sum.value(), 22.35, 1e-12);
    assert_eq!([1, 2].map(|throws| sum.choice(&(vec![5, 6, 7], throws))), [Some(0b100), Some(0b110)]);
    assert_close(rerolling(5, 6, &|dice| i64::from(dice[0] == dice[4])).value(), 347_897.0 / 7_558_272.0, 1e-15);

    // The secretary problem: the candidates seen, whether the last is the best so far, and the result.
    let turn = |state: &mut (u32, bool, Option<i64>), hires: usize, dice: &mut Dice| match hires == 1 || state.0 == 10 {
        true => state.2 = Some(i64::from(state.1 && dice.chance(state.0, 10))),
        false => *state = (state.0 + 1, dice.chance(1, state.0 + 1), None),
    };
    let secretary =
        Rules { start: (1, true, None), player: &|_| 0, choices: &|_| 2, turn: &turn, outcome: &|state| state.2 }
            .best(payoff)
            .unwrap();
    assert_close(secretary.value(), 0.3986904761904762, 1e-15);
    assert_eq!([3, 4].map(|seen| secretary.choice(&(seen, true, None))), [Some(0), Some(1)]);

    let turn = |(banked, pot, mover): &mut ([u32; 2], u32, usize), holds: usize, dice: &mut Dice| {
        if holds == 0 && dice.chance(1, 2) {
            return *pot += 1;
        }
        banked[*mover] += *pot * holds as u32;
        (*pot, *mover) = (0, 1 - *mover);
    };
    let outcome = |state: &([u32; 2], u32, usize)| (state.0[state.2] + state.1 >= 2).then_some(1 - state.2 as i64);
    let piglet =
        Rules { start: ([0, 0], 0, 0), player: &|state| state.2, choices: &|_| 2, turn: &turn, outcome: &outcome };
    assert_close(piglet.best(payoff).unwrap().value(), 4.0 / 7.0, 1e-15);
}

/// From state 0 with two choices. States from 100 end the game, and pay what they are above 101.
fn small<'a>(turn: &'a (dyn Fn(&mut i64, usize, &mut Dice) + Sync)) -> Rules<'a, i64> {
    Rules {
        start: 0,
        player: &|_| 0,
        choices: &|&state| 1 + usize::from(state == 0),
        turn,
        outcome: &|&state| (state >= 100).then_some(state - 101),
    }
}

#[test]
fn a_gain_too_small_to_see_on_one_turn_is_found() {
    // A toss now, or a loop that is left only by 70 heads in a row, and then always wins.
    let turn = |state: &mut i64, choice: usize, dice: &mut Dice| {
        *state = match (*state, choice) {
            (0, 0) => 101 + dice.roll(0..=1),
            (70, _) => 102,
            (heads, _) => (heads + 1) * dice.roll(0..=1),
        }
    };
    let best = small(&turn).best(payoff).unwrap();
    assert_close(best.value(), 1.0, 1e-12);
}

#[test]
fn a_gain_that_needs_two_changed_choices_is_found() {
    // Either change alone gains 1 in 10¹⁶. Together, they wait for the prize of 2.
    let turn = |state: &mut i64, waits: usize, dice: &mut Dice| {
        *state = match (*state, waits) {
            (0, 0) => 103 - i64::from(dice.chance(1, 10_000_000)),
            (0, _) => 1,
            (_, 0) => 0,
            _ => 103 * i64::from(dice.chance(1, 1_000_000_000)),
        }
    };
    assert_close(Rules { choices: &|_| 2, ..small(&turn) }.best(payoff).unwrap().value(), 2.0, 1e-12);
}

#[test]
fn a_huge_payoff_elsewhere_hides_no_small_one() {
    // Stall, lose a millionth, lose a fortune, or go where a fortune is won or lost.
    let turn = |state: &mut i64, choice: usize, dice: &mut Dice| {
        *state = if *state == 0 { [0, 100, 101, 1][choice] } else { 101 + i64::from(dice.chance(1, 3)) }
    };
    let game = Rules { choices: &|&state| if state == 0 { 4 } else { 1 }, ..small(&turn) };
    let best = game.if_endless(0.0).best(|&ending| [-1e-6, -1e12, 1e12][(ending + 1) as usize]).unwrap();
    assert_eq!((best.value(), best.choices(&0)), (0.0, vec![0]));
    assert_eq!(best.worths(&0)[..3], [(0, 0.0), (1, -1e-6), (2, -1e12)]);
}

#[test]
fn a_strategy_that_stalls_keeps_its_score() {
    let turn = |state: &mut i64, stops: usize, dice: &mut Dice| {
        dice.score(if *state == 0 { 3 } else { 0 });
        *state = if stops == 1 { 100 } else { 1 };
    };
    let game = small(&turn).if_endless(0.0);
    let standings = game.tournament(payoff).entrant("Stall", |_| 0).entrant("Stop", |_| 1).exact().unwrap();
    assert_eq!(["Stall", "Stop"].map(|name| standings.value(name, name).unwrap()), [3.0, 2.0]);
    assert_eq!(game.best(payoff).unwrap().value(), 3.0);
    assert_error(game.tournament(payoff).entrant("A", |_| 0).random_entrant("A").exact(), &["two entrants", "\"A\""]);
}

#[test]
fn errors_name_the_state() {
    let toss = |state: &mut i64, _: usize, dice: &mut Dice| *state = dice.pick(&[7, 102]);
    let stuck = Rules { choices: &|&state| usize::from(state == 0), ..small(&toss) };
    assert_error(stuck.best(payoff), &["no choices", "state 7"]);
    assert_error(stuck.played_at_random().exact(), &["no choices", "state 7"]);
    assert_error(small(&toss).played_by(|_| 5).play(), &["chose 5", "state 0", "[0, 1]"]);
    assert_error(small(&toss).played_by(|_| None).simulate(9), &["None", "state 0"]);
    assert_error(small(&toss).with_player(0, |_| 5).best(payoff), &["chose 5", "state 0"]);
    assert_error(small(&toss).best(|_| f64::NAN), &["NaN", "state 102"]);
    assert_error(small(&toss).best(|_| f64::MAX), &["10^300", "state 102"]);
    let three = Rules { player: &|&state| if state == 7 { 2 } else { 0 }, ..small(&toss) };
    assert_error(three.best(payoff), &["player 2", "state 7"]);
    assert_eq!(three.with_player(2, |_| 0).best(payoff).unwrap().value(), 1.0);
    let pump = |state: &mut i64, stops: usize, dice: &mut Dice| if stops == 1 { *state = 150 } else { dice.score(1) };
    assert_error(small(&pump).best(payoff), &["gain score for ever", "state 0"]);
    let large = Pig { goal: 100, players: 2 }.adjust_limits(|limits| limits.states(1_000));
    assert!(large.best(first_wins).unwrap_err().is_limit() && large.played_at_random().simulate(10).is_ok());
}

#[test]
fn a_strategy_can_be_seen() {
    let pig = Pig { goal: 10, players: 2 };
    let timid = pig.with_player(1, |table| table.1 == 0);
    let transcript = timid.played_by(|_| true).replay(&[1, 3, 6, 6]).unwrap().to_string();
    assert!(
        transcript.contains("Turn 2: player 1 chose true, rolled 3 → ([0, 0], 3, 1)\nTurn 3: player 1 chose false →"),
        "{transcript}"
    );

    let best = Gambler(8).best(|&won| f64::from(won)).unwrap();
    let grid = best.grid("Half", "Zero", |&purse| (purse >= 4).then_some((purse / 2, 0))).unwrap();
    assert_eq!(grid.to_csv().unwrap(), "\"Half\",\"Zero\",\"Best choice\"\n2,0,\"0\"\n3,0,\"0\"\n");
    let pig_grid = Pig { goal: 40, players: 2 }
        .best(first_wins)
        .unwrap()
        .grid("Banked", "Pot", |table| Some((table.0[table.2], table.1)))
        .unwrap();
    assert!(pig_grid.to_string().contains("It depends"));
    assert!(best.to_csv().unwrap().contains("\n4,4,0.4,true\n"), "{}", best.to_csv().unwrap());
    assert_error(best.grid("", "", |_| None::<(u8, u8)>), &["no data"]);

    let tournament = pig.tournament(first_wins).entrant("Bold", |_| true).random_entrant("Random");
    let (exact, simulated) = (tournament.exact().unwrap(), tournament.simulate(Trials::new(40_000).seed(1)).unwrap());
    let by_hand =
        pig.with_dice_player(1, |_, dice| dice.chance(1, 2)).played_by(|_| true).exact().unwrap().probability(&0);
    assert_close(exact.value("Bold", "Random").unwrap(), by_hand, 1e-14);
    assert_close(simulated.value("Bold", "Random").unwrap(), by_hand, 0.01);
}

/// For each state, each choice's equally likely moves: a target and a score. States past these end the game.
type Moves = Vec<Vec<Vec<(usize, i64)>>>;

/// The mean total over 2²⁶ turns, by squaring the matrix.
fn long_total(moves: &Moves, strategy: &[usize], payoffs: &[i64]) -> f64 {
    let size = moves.len();
    let (mut matrix, mut total) = (vec![vec![0.0; size]; size], vec![0.0; size]);
    for state in 0..size {
        let steps = &moves[state][strategy[state]];
        for &(target, score) in steps {
            total[state] +=
                (score + target.checked_sub(size).map_or(0, |ending| payoffs[ending])) as f64 / steps.len() as f64;
            matrix[state].get_mut(target).into_iter().for_each(|chance| *chance += 1.0 / steps.len() as f64);
        }
    }
    for _ in 0..26 {
        total = (0..size).map(|a| total[a] + (0..size).map(|b| matrix[a][b] * total[b]).sum::<f64>()).collect();
        matrix = (0..size)
            .map(|a| (0..size).map(|c| (0..size).map(|b| matrix[a][b] * matrix[b][c]).sum()).collect())
            .collect();
    }
    total[0]
}

#[test]
fn random_games_against_every_strategy() {
    let (mut solved, mut refused) = (0, 0);
    for seed in 0..3_000 {
        let mut luck = generator(seed);
        let (size, players, scores) = (
            luck.random_range(1..=5),
            1 + seed as usize % 2,
            [&[0][..], &[0, 0, 0, -1], &[0, 0, 0, 0, 0, -7, 10]][seed as usize / 2 % 3],
        );
        let owners: Vec<usize> = (0..size).map(|_| luck.random_range(0..players)).collect();
        let payoffs: Vec<i64> = (0..2).map(|_| luck.random_range(-2..=2)).collect();
        let mut row = |_| {
            (0..luck.random_range(1..=2))
                .map(|_| (luck.random_range(0..size + 2), scores[luck.random_range(0..scores.len())]))
                .collect()
        };
        let moves: Moves = (0..size).map(|_| (0..2).map(&mut row).collect()).collect();
        let turn = |state: &mut usize, choice: usize, dice: &mut Dice| {
            let (target, score) = dice.pick(&moves[*state][choice]);
            dice.score_for(0, score);
            *state = target;
        };
        let outcome = |state: &usize| state.checked_sub(size).map(|ending| payoffs[ending]);
        let game = Rules { start: 0, player: &|&state| owners[state], choices: &|_| 2, turn: &turn, outcome: &outcome };

        // Endless play pays 0 in the sum below, so every payoff is shifted to match.
        let endless = [0, 0, -3, 1, -1_000][seed as usize % 5];
        let shifted = Vec::from_iter(payoffs.iter().map(|payoff| payoff - endless));
        let total = |bits: [usize; 2]| {
            let strategy = Vec::from_iter((0..size).map(|state| bits[owners[state]] >> state & 1));
            long_total(&moves, &strategy, &shifted) + endless as f64
        };
        let own = |player: usize| {
            (0..1_usize << size)
                .filter(|bits| (0..size).all(|state| owners[state] == player || bits >> state & 1 == 0))
                .collect::<Vec<_>>()
        };
        let worst = |first| own(1).into_iter().map(|second| total([first, second])).fold(f64::MAX, f64::min);
        let right = own(0).into_iter().map(worst).fold(f64::MIN, f64::max);
        if let (0, Ok(best)) = (endless, game.best(payoff)) {
            assert_close(best.value(), right, 1e-9);
            assert_eq!(game.played_by(|state| best.choice(state)).exact().unwrap().never_ends(), 0.0, "seed {seed}");
        }
        match game.if_endless(endless as f64).best(payoff) {
            Ok(best) => {
                let bits: usize = (0..size).map(|state| best.choice(&state).unwrap_or(0) << state).sum();
                let against_second = own(0).into_iter().map(|first| total([first, bits])).fold(f64::MIN, f64::max);
                // Each side's strategy must hold the value against any reply.
                assert!(
                    [right, worst(bits), against_second].iter().all(|it| (it - best.value()).abs() < 1e-9),
                    "seed {seed}: {right}, {best}"
                );
                solved += 1;
            }
            Err(error) => {
                assert!(right.abs() > 1e4 && error.to_string().contains("for ever"), "seed {seed}: {right}, {error}");
                refused += 1;
            }
        }
    }
    assert!(solved > 2_000 && refused > 100, "{solved} and {refused}");
}
