//! Games with hidden things: known answers, tables, playing them, and refusals.

use impish::Equilibrium;
use impish::prelude::*;

use crate::common::choice_rules::{HotTotal, Rules, payoff};
use crate::common::decisions::{Pig, first_wins};
use crate::common::hidden_games::{AtOnce, Kuhn, KuhnHand, Leduc, LiarsDice, matrix_game, own_card, winnings};
use crate::common::{alone, assert_close, assert_error, assert_sampled_from, assert_says, scratch};

type KuhnMixes = Equilibrium<KuhnHand, (u8, String), char>;

fn kuhn() -> KuhnMixes {
    Kuhn(3).equilibrium(own_card, winnings).unwrap()
}

fn bets(solved: &KuhnMixes, card: u8, moves: &str) -> f64 {
    solved.chance(&(card, moves.to_string()), &'b').unwrap()
}

#[track_caller]
fn assert_shows(shown: impl ToString, parts: &[&str]) {
    assert_says(&shown.to_string(), parts);
}

fn rock_pays(stake: f64, rock: f64) -> [[f64; 3]; 3] {
    [[0.0, -1.0, rock], [1.0, 0.0, -1.0], [-rock, 1.0, 0.0]].map(|row| row.map(|won| won * stake))
}

#[test]
fn rock_paper_scissors_has_its_known_mixes_at_any_stakes() {
    for (rock, expected) in [(1.0, [1.0 / 3.0; 3]), (2.0, [0.25, 0.5, 0.25])] {
        for stake in [1e-200, 1e-9, 1.0, 1e6] {
            let solved = matrix_game(&rock_pays(stake, rock)).unwrap();
            assert!(solved.gap() < 1e-5 * stake.min(1.0) && solved.value().abs() <= solved.gap(), "{solved:?}");
            for (player, choice) in [0, 1].into_iter().flat_map(|player| (0..3).map(move |choice| (player, choice))) {
                assert_close(solved.chance(&player, &choice).unwrap(), expected[choice], 1e-9);
            }
        }
    }
}

/// Kuhn (1950): player 1's strategy is unique, and player 0's has one free chance, that of bluffing.
#[test]
fn kuhns_poker_has_kuhns_solution() {
    let solved = kuhn();
    assert_close(solved.value(), -1.0 / 18.0, 1e-12);
    let (third, bluff) = (1.0 / 3.0, bets(&solved, 0, ""));
    let first = [(1, "", 0.0), (2, "", 3.0 * bluff), (0, "pb", 0.0), (1, "pb", bluff + third), (2, "pb", 1.0)];
    let second = [(0, "p", third), (1, "p", 0.0), (2, "p", 1.0), (0, "b", 0.0), (1, "b", third), (2, "b", 1.0)];
    for (card, moves, expected) in first.into_iter().chain(second) {
        assert_close(bets(&solved, card, moves), expected, 1e-9);
    }
    assert_eq!((solved.chance(&(3, String::new()), &'b'), solved.chance(&(0, String::new()), &'x')), (None, None));
}

#[test]
fn leduc_poker_has_its_published_value_with_or_without_suits() {
    for shows_suits in [true, false] {
        let game = Leduc { shows_suits, ..Leduc::OPEN_SPIELS };
        let solved = game.equilibrium(|hand| game.view(hand), winnings).unwrap();
        let (low, high) = solved.bounds();
        assert!(high - low < 1e-5 && low <= solved.value() && solved.value() <= high);
        assert_close(solved.value(), -0.0856, 5e-5);
        assert_shows(&solved, &["worth -0.0856", "These are the rows that arise most often"]);
        assert_eq!(solved.to_string().lines().count(), 27);
    }
}

/// With one-sided dice, every bid is true, so player 0 wins by making the highest.
#[test]
fn liars_dice_is_won_by_bidding_all_that_is_sure() {
    let solved = LiarsDice(1).equilibrium(|state| LiarsDice(1).view(state), winnings).unwrap();
    assert_eq!((solved.value(), solved.chance(&(0, 0), &1)), (1.0, Some(1.0)));
}

/// The car's door, the doors that were chosen, and the one that the host opened.
type Doors = (u8, Vec<usize>, Option<u8>);

fn monty_hall() -> Rules<'static, Doors> {
    Rules {
        start: (0, Vec::new(), None),
        player: &|_| 0,
        choices: &|_| 3,
        turn: &|(car, chosen, opened), door, dice| {
            if chosen.is_empty() {
                *car = dice.roll(0..3);
                let goats = Vec::from_iter((0..3).filter(|&it| it != *car && usize::from(it) != door));
                *opened = Some(dice.pick(&goats));
            }
            chosen.push(door);
        },
        outcome: &|(car, chosen, _)| Some(i64::from(*chosen.get(1)? == usize::from(*car))),
    }
}

/// The view has only the open door, so to switch, the player must remember their own first choice.
#[test]
fn monty_hall_switches_from_memory_and_says_that_the_view_alone_is_not_enough() {
    let game = monty_hall();
    let solved = game.equilibrium(|doors| doors.2, payoff).unwrap();
    assert_close(solved.value(), 2.0 / 3.0, 1e-15);
    assert_close(game.best(payoff).unwrap().value(), 1.0, 1e-15);
    assert_shows(game.equilibrium(Doors::clone, payoff).unwrap(), &["worth 1.0", "Note: This view hides nothing"]);
    assert!(!solved.to_string().contains("Note"));
    assert_close(game.played_as(&solved).exact().unwrap().probability(&1), 2.0 / 3.0, 1e-14);
    assert_eq!(solved.chance_after(0, &[(None, 0)], &Some(1), &2), Some(1.0));
    assert_eq!(solved.chance_after(0, &[(None, 2)], &Some(1), &2), Some(0.0));
    assert_eq!([0, 1, 2].map(|player| solved.chance_after(player, &[(None, 1)], &Some(1), &2)), [None; 3]);
    assert_shows(
        &solved,
        &["worth 0.6667. That is exact", "Some(1) History 1: saw None and chose 0 always 2", "a row of its own"],
    );
    assert_eq!(solved.advice(&Some(1)).unwrap().to_string().matches("always").count(), 2);
    assert_error(solved.advice(&Some(7)), &["on seeing Some(7)"]);
    let Some(warned) = alone(|| assert_eq!(solved.chance(&Some(1), &2), None)) else { return };
    assert_shows(warned, &["the view Some(1) stands for 2 histories, which are played differently", "chance_after("]);
}

#[test]
fn a_view_that_both_players_have_gives_a_chance_only_if_they_play_it_alike() {
    let blind = |rows: [[f64; 2]; 2]| AtOnce(2, 2).equilibrium(|_| (), |&(row, column)| rows[row][column]).unwrap();
    assert_close(blind([[1.0, -1.0], [-1.0, 1.0]]).chance(&(), &0).unwrap(), 0.5, 1e-9);
    let uneven = blind([[3.0, 0.0], [1.0, 2.0]]);
    assert_shows(&uneven, &["0 Nothing 0: 0.250, 1: 0.750", "1 Nothing 0: 0.500, 1: 0.500"]);
    assert_close(uneven.chance_after(0, &[], &(), &0).unwrap(), 0.25, 1e-9);
    let Some(warned) = alone(|| assert_eq!(uneven.chance(&(), &0), None)) else { return };
    assert_shows(warned, &["is seen by both players"]);
}

#[test]
fn the_table_leaves_out_what_never_arises_and_the_whole_table_has_the_reply_to_a_mistake() {
    // Player 0 may stop with 1, or let player 1 choose between 0 and 5.
    let game = Rules {
        start: Vec::new(),
        player: &Vec::len,
        choices: &|_| 2,
        turn: &|chosen, choice, _| chosen.push(choice),
        outcome: &|chosen| match chosen[..] {
            [0] => Some(1),
            [1, last] => Some(5 * last as i64),
            _ => None,
        },
    };
    let solved = game.equilibrium(Vec::clone, payoff).unwrap();
    assert_shows(&solved, &["0 [] always 0 1.0\nSome turns arise only if", "To see 1 more row"]);
    assert!(!solved.chart().to_string().contains("[1]"));
    assert_shows(solved.table(), &["0 [] always 0", "\n1 [1] "]);
    assert_eq!(solved.chance(&vec![1], &1), Some(0.0));
    assert_shows(&solved, &["worth 1.0", "to player 0. Player 1 loses whatever player 0 wins."]);
}

#[test]
fn only_the_digits_that_the_gap_supports_are_shown() {
    let game = Leduc { shows_suits: false, ..Leduc::OPEN_SPIELS };
    for (gap, worth, digits) in
        [(1e-3, "worth -0.09 to", 1), (4e-5, "worth -0.0856 to", 3), (1.0, "worth between -0.", 1)]
    {
        let solved = game.equilibrium_within(gap, |hand| game.view(hand), winnings).unwrap();
        assert!(solved.gap() < gap && solved.gap() > gap / 100.0);
        assert_shows(&solved, &[worth]);
        let first_chance = solved.to_string().split("Call: ").nth(1).unwrap().split(',').next().unwrap().to_string();
        assert!((digits..=digits + 1).contains(&(first_chance.len() - 2)), "{first_chance} at a gap of {gap}");
    }
    for gap in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_error(Kuhn(3).equilibrium_within(gap, own_card, winnings), &["the gap is", "above 0"]);
    }
}

/// The gap that a refusal names.
fn advised_gap(error: &Error) -> f64 {
    error.to_string().split("equilibrium_within(").nth(1).unwrap().split(',').next().unwrap().parse().unwrap()
}

#[test]
fn at_the_limit_it_is_refused_and_names_a_gap_that_it_can_reach() {
    let leduc = || Leduc { shows_suits: false, ..Leduc::OPEN_SPIELS };
    let view = |state: &_| leduc().view(state);
    for steps in [600_000, 700_000, 900_000] {
        let hurried = leduc().adjust_limits(move |limits| limits.steps(steps));
        let error = hurried.equilibrium(view, winnings).unwrap_err();
        assert!(error.is_limit());
        assert_shows(&error, &["its limit on steps before its gap was under", "game.patiently().equilibrium(…)"]);
        let solved = hurried.equilibrium_within(advised_gap(&error), view, winnings).unwrap();
        assert!(1e-5 < solved.gap() && solved.gap() < advised_gap(&error));
        assert_close(solved.value(), -0.0856, solved.gap() + 5e-5);
        assert!(hurried.patiently().equilibrium(view, winnings).unwrap().gap() < 1e-5);
    }
}

#[test]
fn a_gap_that_rounding_would_hide_is_refused_and_huge_stakes_are_not() {
    let error = Kuhn(3).equilibrium_within(1e-30, own_card, winnings).unwrap_err();
    assert_shows(&error, &["rounding would hide it"]);
    assert!(Kuhn(3).equilibrium_within(advised_gap(&error), own_card, winnings).unwrap().gap() < 1e-12);
    assert_shows(matrix_game(&rock_pays(1e200, 2.0)).unwrap(), &["That is exact", "0: 0.250, 1: 0.500"]);

    // A constant that is scored stays in the sums.
    let turn = |chosen: &mut Vec<usize>, choice, dice: &mut Dice| {
        chosen.push(choice);
        dice.score_for(0, 1_i64 << 50);
    };
    let outcome = |chosen: &Vec<usize>| Some(rock_pays(1.0, 2.0)[*chosen.first()?][*chosen.get(1)?] as i64);
    let game = Rules { start: Vec::new(), player: &Vec::len, choices: &|_| 3, turn: &turn, outcome: &outcome };
    let error = game.equilibrium(Vec::len, payoff).unwrap_err();
    assert_shows(&error, &["rounding would hide it", "leave out of them any large amount"]);
    assert!(game.equilibrium_within(advised_gap(&error), Vec::len, payoff).is_ok());
}

#[test]
fn a_ruinous_choice_or_a_constant_changes_no_mix_and_takes_no_longer() {
    // This allows about a thousand iterations.
    let game = AtOnce(4, 4).adjust_limits(|limits| limits.steps(30_000));
    type Ruin = fn((usize, usize), f64) -> Option<f64>;
    let ruins: [Ruin; 4] = [
        |(row, column), cost| (row == 3).then_some(-cost).or((column == 3).then_some(9.0)),
        |(row, column), cost| (column == 3).then_some(cost).or((row == 3).then_some(-9.0)),
        |(row, column), cost| (row.max(column) == 3).then(|| cost * (f64::from(column == 3) - f64::from(row == 3))),
        // It is ruinous only against paper, and otherwise wins.
        |(row, column), cost| {
            (column == 3).then_some(9.0).or((row == 3).then_some(if column == 1 { -cost } else { 1.0 }))
        },
    ];
    for (kind, ruin) in ruins.into_iter().enumerate() {
        for (cost, constant) in [(1e3, 0.5), (1e8, 0.0), (1e15, 0.25), (1e100, 0.0), (9.0, 1e15), (1e15, -1e8)] {
            let won = |&pair: &(usize, usize)| {
                constant + ruin(pair, cost).unwrap_or_else(|| rock_pays(1.0, 2.0)[pair.0][pair.1])
            };
            let solved = game.equilibrium(Vec::len, won).unwrap_or_else(|error| panic!("{kind}, {cost}: {error}"));
            assert_close(solved.value(), constant, 1e-9);
            for (player, choice) in [0, 1].into_iter().flat_map(|player| (0..4).map(move |choice| (player, choice))) {
                let chance = solved.chance(&player, &choice).unwrap();
                assert!((chance - [0.25, 0.5, 0.25, 0.0][choice]).abs() < 1e-6, "{kind}, {cost}: {solved}");
            }
            if constant == 0.25 {
                assert_shows(&solved, &["worth 0.250"]);
            }
        }
    }
}

/// A game in which the mover may also resign. One time in three, that costs them a fine, and otherwise 20.
struct Resigning<G>(G, f64);

impl<G: ChoiceGame<Outcome = i32>> ChoiceGame for Resigning<G> {
    type State = (G::State, Option<i64>);
    type Choice = Option<G::Choice>;
    type Outcome = i64;

    fn start(&self, dice: &mut Dice) -> Self::State {
        (self.0.start(dice), None)
    }

    fn before_choice(&self, state: &mut Self::State, dice: &mut Dice) {
        self.0.before_choice(&mut state.0, dice);
    }

    fn player(&self, state: &Self::State) -> usize {
        self.0.player(&state.0)
    }

    fn choices(&self, state: &Self::State) -> Vec<Self::Choice> {
        self.0.choices(&state.0).into_iter().map(Some).chain([None]).collect()
    }

    fn turn(&self, state: &mut Self::State, choice: &Self::Choice, dice: &mut Dice) {
        match choice {
            Some(choice) => self.0.turn(&mut state.0, choice, dice),
            None => state.1 = Some([-1, 1][self.player(state)] * if dice.chance(1, 3) { self.1 as i64 } else { 20 }),
        }
    }

    fn outcome(&self, state: &Self::State) -> Option<i64> {
        state.1.or(self.0.outcome(&state.0).map(i64::from))
    }
}

#[test]
fn a_forfeit_on_every_turn_changes_no_poker_game() {
    let leduc = || Leduc { shows_suits: false, ..Leduc::OPEN_SPIELS };
    for fine in [1e4, 1e8, 1e15] {
        let solved = Resigning(Kuhn(3), fine).equilibrium(|state| own_card(&state.0), payoff).unwrap();
        assert_shows(&solved, &["worth -0.05556", "That is exact"]);
        assert_close(solved.chance(&(0, "p".to_string()), &Some('b')).unwrap(), 1.0 / 3.0, 1e-9);

        let game = Resigning(leduc(), fine).adjust_limits(|limits| limits.steps(8_000_000));
        let solved = game.equilibrium(|state| leduc().view(&state.0), payoff).unwrap();
        assert_close(solved.value(), -0.0856, 5e-5);
        assert!(!solved.table().to_string().contains("None:"));
    }
}

/// Player 0 takes a sure 9, or blunders into a game in which both choose at once.
fn after_a_blunder<const N: usize>(rows: &[[f64; N]]) -> Equilibrium<Vec<usize>, usize, usize> {
    let game = Rules {
        start: Vec::new(),
        player: &|chosen| usize::from(chosen.len() == 2),
        choices: &|chosen| [2, rows.len(), N][chosen.len()],
        turn: &|chosen, choice, _| chosen.push(choice),
        outcome: &|chosen| match chosen[..] {
            [0] => Some(9),
            [1, row, column] => Some(rows[row][column] as i64),
            _ => None,
        },
    };
    game.equilibrium(Vec::len, payoff).unwrap()
}

#[test]
fn play_after_a_blunder_is_sound() {
    let solved = after_a_blunder(&[[-1.0, -5.0, 2.0]]);
    assert_eq!((solved.value(), solved.gap(), solved.chance(&2, &1)), (9.0, 0.0, Some(1.0)));

    let solved = after_a_blunder(&rock_pays(1.0, 2.0));
    assert_eq!((solved.value(), solved.gap()), (9.0, 0.0));
    for (view, choice) in [1, 2].into_iter().flat_map(|view| (0..3).map(move |choice| (view, choice))) {
        assert_close(solved.chance(&view, &choice).unwrap(), [0.25, 0.5, 0.25][choice], 1e-6);
    }
}

#[test]
fn the_answer_to_a_blunder_does_not_invite_it() {
    // Player 0 sees a coin, and takes 0 or goes on. Player 1's first choice is best on average, but heads would then
    // go on. The third is always worse than the second.
    let turn = |(coin, chosen): &mut (usize, Vec<usize>), choice, dice: &mut Dice| {
        *coin = if chosen.is_empty() { dice.roll(0..2) } else { *coin };
        chosen.push(choice);
    };
    let outcome = |(coin, chosen): &(usize, Vec<usize>)| match chosen[..] {
        [_, 0] => Some(0),
        [_, 1, reply] => Some([[1, -9, -8], [-30, -2, -1]][*coin][reply]),
        _ => None,
    };
    let (player, choices) = (&|it: &(usize, Vec<usize>)| it.1.len() / 2, &|it: &(usize, Vec<usize>)| it.1.len() + 1);
    let game = Rules { start: (0, Vec::new()), player, choices, turn: &turn, outcome: &outcome };
    let solved =
        game.equilibrium(|(coin, chosen)| (chosen.len(), (chosen.len() == 1).then_some(*coin)), payoff).unwrap();
    assert_eq!((solved.value(), solved.gap(), solved.chance(&(2, None), &2)), (0.0, 0.0, Some(0.0)));
}

/// Against a player 1 who never bluffs, player 0 folds the queen to a bet and always bets the king. By hand, a jack then
/// gets -1, a queen 0 and a king 7/6, which makes 1/18.
#[test]
fn never_bluffing_gives_away_a_ninth() {
    let solved = kuhn();
    let honest = |view: &(u8, String), _: &mut Dice| (*view == (0, "p".to_string())).then_some('p');
    let reply = solved.best_reply_to(1, honest).unwrap();
    assert_close(reply.value(), 1.0 / 18.0, 1e-12);
    assert_eq!((bets(&reply, 1, "pb"), bets(&reply, 2, ""), bets(&reply, 0, "p")), (0.0, 1.0, 0.0));
    assert_shows(&reply, &["is worth 0.05556 to player 0", "gives away 0.11111 a game", "gave None for 5 views"]);
    assert_close(Kuhn(3).played_as(&reply).exact().unwrap().outcomes().mean().unwrap(), 1.0 / 18.0, 1e-12);

    let (low, high) = solved.bounds();
    assert_close(solved.best_reply_to(0, |_, _| None).unwrap().value(), low, 1e-15);
    assert_close(solved.best_reply_to(1, |_, _| None).unwrap().value(), high, 1e-15);
    // OpenSpiel gives 1/2 and 5/12 for the replies to play at random.
    let at_random = |player| solved.best_reply_to(player, |_, dice| dice.pick(&['p', 'b'])).unwrap().value();
    assert_close(at_random(1), 0.5, 1e-15);
    assert_close(at_random(0), -5.0 / 12.0, 1e-15);
    let by_state = Kuhn(3).with_dice_player(0, |_, dice| dice.pick(&['p', 'b'])).equilibrium(own_card, winnings);
    assert_close(by_state.unwrap().value(), -5.0 / 12.0, 1e-15);
}

#[test]
fn a_faulty_strategy_is_refused() {
    let solved = kuhn();
    assert_error(solved.best_reply_to(0, |_, _| 'x'), &["chose 'x' on seeing (0, \"\")", "['p', 'b']"]);
    assert_error(solved.best_reply_to(2, |_, _| 'p'), &["player 2 has no choice", "numbered from 0"]);
    assert_error(solved.best_reply_to(0, |_, dice| dice.pick::<char>(&[])), &["empty list"]);
    let rerolls = |_: &_, dice: &mut Dice| std::iter::repeat_with(|| dice.pick(&['p', 'b'])).find(|&it| it == 'b');
    assert_error(solved.best_reply_to(0, rerolls), &["too many draws"]);
}

#[test]
fn it_plays_as_its_value_says_and_nothing_beats_it() {
    let (game, solved) = (Kuhn(3), kuhn());
    let odds = game.played_as(&solved).exact().unwrap();
    assert_close(odds.outcomes().mean().unwrap(), -1.0 / 18.0, 1e-12);
    let run = game.played_as(&solved).simulate(Trials::new(100_000).seed(1)).unwrap();
    assert_sampled_from(run.outcomes(), odds.outcomes().iter());

    let play = game.played_as(&solved).play_seed(3).unwrap();
    assert!(play.transcript().contains("Turn 1: player 0 chose '") && !play.transcript().contains("chance"), "{play}");
    assert_eq!(game.played_as(&solved).replay(play.draws()).unwrap().transcript(), play.transcript());
    assert_eq!(play.states()[0].1, "");

    let tournament = game
        .tournament(winnings)
        .equilibrium_entrant("Equilibrium", &solved)
        .entrant("Bold", |_| 'b')
        .dice_entrant("Coin", |_, dice| dice.pick(&['p', 'b']))
        .random_entrant("Random");
    let (standings, simulated) =
        (tournament.exact().unwrap(), tournament.simulate(Trials::new(20_000).seed(1)).unwrap());
    for rival in ["Equilibrium", "Bold", "Coin"] {
        assert!(standings.value("Equilibrium", rival).unwrap() >= -1.0 / 18.0 - 1e-12);
        assert!(standings.value(rival, "Equilibrium").unwrap() <= -1.0 / 18.0 + 1e-12);
        // 5 standard errors.
        assert_close(
            simulated.value(rival, "Equilibrium").unwrap(),
            standings.value(rival, "Equilibrium").unwrap(),
            0.07,
        );
    }
    assert_eq!(standings.value("Coin", "Coin"), Some(0.125));
    assert_error(Kuhn(4).played_as(&solved).exact(), &["has no mix for player 0 in the state ([0, 3], \"\")"]);
}

#[test]
fn a_tournament_shows_no_noise_and_says_which_seat_a_reply_is_for() {
    let (game, rows) = (AtOnce(3, 3), rock_pays(1.0, 2.0));
    let won = |&(row, column): &(usize, usize)| rows[row][column];
    let solved = game.equilibrium_within(1e-5, Vec::len, won).unwrap();
    let reply = solved.best_reply_to(0, |_, _| 0).unwrap();
    let standings =
        game.tournament(won).equilibrium_entrant("Even", &solved).equilibrium_entrant("Sly", &reply).exact();
    let standings = standings.unwrap();
    assert_ne!(standings.value("Sly", "Even"), Some(0.0));
    assert_shows(standings, &["Even 0 0\nSly 0 -1", "Sly is a best reply only as player 1"]);
}

#[test]
fn a_mix_of_many_choices_is_played_with_its_chances() {
    // Player 0 wins row + 1 if the other guesses right, so each mix is in proportion to 1 / (row + 1).
    let game = AtOnce(40, 40);
    let solved =
        game.equilibrium(Vec::len, |&(row, column)| if row == column { row as f64 + 1.0 } else { 0.0 }).unwrap();
    let total: f64 = (1..=40).map(|row| 1.0 / f64::from(row)).sum();
    let rows = game.played_as(&solved).exact().unwrap().outcomes().map(|ending| ending.0);
    (0..40).for_each(|row| assert_close(rows.probability(&row), 1.0 / (row as f64 + 1.0) / total, 1e-4));
    assert_shows(&solved, &["and 33 more"]);
    assert!(!solved.table().to_string().contains("more"));
}

#[test]
fn the_csv_and_the_chart_have_the_mixes() {
    let solved = matrix_game(&[[1.0, 0.0], [3.0, 2.0]]).unwrap();
    let head = "\"Player\",\"View\",\"Earlier\",\"Choice\",\"Chance\",\"Times a game\"\n";
    assert!(
        solved
            .to_csv()
            .unwrap()
            .starts_with(&format!("{head}0,0,\"had no turn\",0,0.0,1.0\n0,0,\"had no turn\",1,1.0,1.0\n"))
    );
    assert_shows(kuhn().chart(), &["Player 1: (0, \"p\"): p: 0.667, b: 0.333."]);
    kuhn().save(scratch("kuhn.png")).unwrap();
    let formula = AtOnce(2, 2).equilibrium(|chosen| format!("=<b>{}", chosen.len()), |_| 0.0).unwrap();
    assert!(formula.to_csv().unwrap().contains("\"'=<b>0\""));
    formula.save(scratch("formula.html")).unwrap();
    assert!(!std::fs::read_to_string(scratch("formula.html")).unwrap().contains("<b>"));
    // Nobody has a choice.
    let forced = matrix_game(&[[7.0]]).unwrap();
    assert_eq!(forced.to_string(), "With these mixes, the game is worth 7.000. That is exact, but for rounding.");
    forced.save(scratch("forced.png")).unwrap();
}

#[test]
fn states_that_look_alike_must_have_the_same_choices() {
    // Player 1 has one more choice after player 0's second.
    let game = Rules {
        start: Vec::new(),
        player: &Vec::len,
        choices: &|chosen| 2 + chosen.iter().sum::<usize>(),
        turn: &|chosen, choice, _| chosen.push(choice),
        outcome: &|chosen| chosen.get(1).map(|&last| last as i64),
    };
    let parts =
        ["player 1 can't tell the state [0] from the state [1]", "the view 1", "[0, 1] in the first and [0, 1, 2]"];
    assert_error(game.equilibrium(Vec::len, payoff), &parts);
    assert_eq!(game.equilibrium(Vec::clone, payoff).unwrap().value(), 0.0);
}

#[test]
fn an_endless_game_and_a_third_player_are_refused_with_advice_that_works() {
    let pig = Pig { goal: 3, players: 2 };
    let parts =
        ["can go on for ever: the state ([0, 0], 0, 0) can lead to ([0, 0], 0, 1), and then back", "game.best("];
    assert_error(pig.equilibrium(|table| *table, first_wins), &parts);
    let growing =
        Rules { start: 0_u64, player: &|_| 0, choices: &|_| 2, turn: &|count, _, _| *count += 1, outcome: &|_| None };
    let growing = growing.adjust_limits(|limits| limits.states(10_000));
    assert_error(growing.equilibrium(|_| (), payoff), &["equilibrium stopped at", "go on without end"]);

    let near_the_end = |state: &(u32, usize)| state.0 > 14;
    let loses = |&loser: &usize| f64::from(loser != 0);
    let parts = ["player 2 is free to choose in the state (2, 2)", "game.with_player(2, strategy)"];
    assert_error(HotTotal(3).equilibrium(near_the_end, loses), &parts);
    let fixed = HotTotal(3).with_player(2, |_| 10);
    let solved = fixed.equilibrium_within(1e-3, near_the_end, loses).unwrap();
    assert_close(fixed.played_as(&solved).exact().unwrap().probability(&0), 1.0 - solved.value(), 1e-12);
    assert_error(HotTotal(3).played_as(&solved).exact(), &["no mix for player 2", "the same fixed players"]);
    assert_error(matrix_game(&[[f64::NAN]]), &["the payoff is NaN"]);
}

#[test]
fn too_many_histories_are_refused_with_advice_that_works() {
    // The state is the turn and the last choice, so there are twice as many histories with each turn.
    let outcome = |turns: usize| move |state: &(usize, usize)| (state.0 == turns).then_some(state.1 as i64);
    let (short, long) = (outcome(13), outcome(60));
    let game = |outcome| {
        let turn = &|state: &mut (usize, usize), choice, _: &mut Dice| *state = (state.0 + 1, choice);
        Rules { start: (0, 0), player: &|state| state.0 % 2, choices: &|_| 2, turn, outcome }
    };
    let lower: [fn(Limits) -> Limits; 3] = [|it| it.states(5_000), |it| it.steps(500_000), |it| it.megabytes(1)];
    for (lower, name) in lower.into_iter().zip(["5,000 states", "500,000 steps", "1 megabytes"]) {
        let error = game(&long).adjust_limits(lower).equilibrium(|state| *state, payoff).unwrap_err();
        assert!(error.is_limit() && !error.to_string().contains("patiently"));
        assert_shows(error, &[name, "up to 1.15e18 histories", "hides nothing, so use game.best(payoff)"]);
    }
    assert_eq!(game(&long).best(payoff).unwrap().value(), 0.0);

    let limited = game(&short).adjust_limits(lower[0]);
    assert_error(limited.equilibrium(|_| (), payoff), &["8,191 histories", "fewer rounds", "game.patiently()"]);
    assert_close(limited.patiently().equilibrium(|_| (), payoff).unwrap().value(), 1.0, 1e-5);
}
