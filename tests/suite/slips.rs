//! A call that is valid, but probably a slip, is refused, with a way to ask for each meaning.

use std::fmt::Debug;
use std::hash::Hash;

use impish::prelude::*;

use crate::common::choice_rules::{Rules, for_good, payoff};
use crate::common::{assert_close, assert_error};

/// Players 0 and 1 each name a number, and the outcome is their sum.
#[derive(Clone)]
struct TwoNumbers;

impl ChoiceGame for TwoNumbers {
    type State = (usize, u32);
    type Choice = u32;
    type Outcome = u32;

    fn start(&self, _: &mut Dice) -> (usize, u32) {
        (0, 0)
    }

    fn player(&self, state: &(usize, u32)) -> usize {
        state.0
    }

    fn choices(&self, _: &(usize, u32)) -> Vec<u32> {
        vec![1, 2]
    }

    fn turn(&self, state: &mut (usize, u32), number: &u32, _: &mut Dice) {
        *state = (state.0 + 1, state.1 + number);
    }

    fn outcome(&self, &(player, sum): &(usize, u32)) -> Option<u32> {
        (player == 2).then_some(sum)
    }
}

/// The error from each driver of a game.
fn refusals<G: Game<State: Clone + Debug + Ord + Hash + Send, Outcome: Clone + Debug + Ord + Hash + Send> + Sync>(
    game: &G,
) -> Vec<Error> {
    vec![
        game.play().unwrap_err(),
        game.simulate(10).unwrap_err(),
        game.simulate(Trials::new(50_000).threads(2)).unwrap_err(),
        game.exact().unwrap_err(),
        game.fractions().unwrap_err(),
        game.transitions().unwrap_err(),
        game.visits(|_| 0).unwrap_err(),
        game.forecast(|_| true).unwrap_err(),
        game.long_run(|_| 0).unwrap_err(),
        game.over_time(2, "", |_| 0).unwrap_err(),
        game.simulate_over_time(10, 2, "", |_| 0).unwrap_err(),
        paths(game, 2, "", |_| 0).unwrap_err(),
    ]
}

#[track_caller]
fn assert_all_say(errors: Vec<Error>, parts: &[&str]) {
    errors.into_iter().for_each(|error| assert_error(Err::<(), _>(error), parts));
}

#[test]
fn a_strategy_for_a_player_who_never_moves() {
    let (game, sum) = (TwoNumbers.with_player(2, |_| 2), |&sum: &u32| sum.into());
    let mut errors = refusals(&game.played_at_random());
    errors.extend([
        game.best(sum).unwrap_err(),
        game.patiently().best(sum).unwrap_err(),
        game.best_by_rounds(|_| true, sum).unwrap_err(),
        game.equilibrium(|state| state.0, sum).unwrap_err(),
        game.computer(|_, _| 0.0).advice(&(0, 0)).unwrap_err(),
        game.tournament(sum).random_entrant("Any").exact().unwrap_err(),
    ]);
    assert_all_say(errors, &["player 2 was given a strategy", "they are 0 and 1", "fn players(&self) -> usize"]);
    let once = TwoNumbers.with_player(1, |_| 2);
    assert_eq!(once.best(sum).unwrap().value(), 4.0);
    assert_error(once.with_player(1, |_| 1).best(sum), &["player 1 has been given two strategies"]);
}

#[test]
fn a_player_who_seldom_or_never_moves_can_have_a_strategy() {
    let turn = |state: &mut usize, _, dice: &mut Dice| *state = if dice.chance(1, 1_000_000) { 1 } else { 9 };
    let rare =
        Rules { start: 0, player: &|&it| it, choices: &|_| 2, turn: &turn, outcome: &|&it| (it == 9).then_some(1) };
    assert!(rare.with_player(1, |_| 0).played_at_random().play().is_ok());
    assert_error(rare.with_player(2, |_| 0).played_at_random().play(), &["fn players"]);
    let for_three = rare.for_players(3);
    assert_close(for_three.with_player(2, |_| 0).best(payoff).unwrap().value(), 1.0, 1e-15);
    assert_error(for_three.with_player(3, |_| 0).best(payoff), &["no player 3", "3 players"]);
}

#[test]
#[rustfmt::skip]
#[allow(clippy::zero_prefixed_literal)]
fn amounts_typed_with_commas() {
    let college = Strife::college();
    let slipped = college.salaries([50,000, 70,000]);
    let errors = vec![
        slipped.play().unwrap_err(),
        slipped.exact().unwrap_err(),
        slipped.simulate(10).unwrap_err(),
        Board::new().lane("College", &slipped).save(crate::common::scratch("slipped.png")).unwrap_err(),
        sweep(("Loan", [50,000, 70,000]), "One", |_| Ok(1.0)).unwrap_err(),
        sweep_grid(("One", [1]), ("Loan", [50,000, 70,000]), "One", |_, _| Ok(1.0)).unwrap_err(),
    ];
    assert_all_say(errors, &["has 50 and then 0. If you meant 50,000, write it as 50_000", "zeros first"]);
    assert_error(college.cards([-1,000]).play(), &["cards", "-1_000"]);
    assert_error(college.house_prices([52,500, 67,500]).play(), &["house_prices", "52_500"]);
    for fine in [
        college.salaries([50_000, 70_000]), college.salaries([50, 70]), college.cards([5_000, 0]), college.cards([100, 500, 900]),
        college.salaries([0, 0, 70, 50]), college.cards([0, -1]), college.house_prices([500, 500, 67, 52]),
    ] {
        assert!(fine.play().is_ok());
    }
    assert!(sweep(("Lead", [-1, 0, 1]), "One", |_| Ok(1.0)).is_ok() && sweep(("Loan", [0, 0, 70, 50]), "One", |_| Ok(1.0)).is_ok());
}

#[test]
fn luck_that_is_not_from_the_games_own_dice() {
    let other_luck: [fn() -> bool; 6] = [
        || Die::sides(20).throw().unwrap_or(0) == 20,
        || Pool::of(2, &Die::sides(20)).throw().is_ok_and(|faces| faces[1] == 20),
        || exercise::roll(1..=20) == Ok(20),
        || move_mario(0) == Ok(10),
        || chase_simple((1, 7), (3, 4), 5, 50) == Ok(true),
        || Chase::default().play().is_ok_and(|chase| chase.turns() > 10),
    ];
    for luck in other_luck {
        let mut errors = refusals(&game_with_turns(|_| None, |hit, _| *hit = Some(luck()), |hit: &Option<bool>| *hit));
        let turn = for_good(move |state: &mut i64, _, _: &mut Dice| *state = 1 + i64::from(luck()));
        let game = Rules { start: 0, player: &|_| 0, choices: &|_| 2, turn, outcome: &|&it| (it > 0).then_some(it) };
        errors.extend([
            experiment(|_| luck()).replay(&[]).unwrap_err(),
            Die::of(|_| luck()).mean_of(|_| 0.0).unwrap_err(),
            Die::sides(6).map(|_| luck()).check().unwrap_err(),
            Die::sides(6).successes(3, |_| luck()).check().unwrap_err(),
            Pool::of(3, &Die::sides(6)).count(|_| luck()).check().unwrap_err(),
            game.best(payoff).unwrap_err(),
            game.best_by_rounds(|_| true, payoff).unwrap_err(),
            game.equilibrium(|&it| it, payoff).unwrap_err(),
            game.computer(|_, _| 0.0).advice(&0).unwrap_err(),
            TwoNumbers.played_by(|_| 1 + u32::from(luck())).exact().unwrap_err(),
            TwoNumbers.best(|_| luck().into()).unwrap_err(),
            TwoNumbers.tournament(|_| luck().into()).random_entrant("Any").exact().unwrap_err(),
            TwoNumbers.played_at_random().seats(|_, _| luck().into(), 10).unwrap_err(),
        ]);
        assert_all_say(errors, &["dice.throw(&die)"]);
        luck();
    }
    let d20 = Die::sides(20);
    assert_eq!(experiment(|dice| dice.throw(&d20) == 20).fractions().unwrap().probability(&true).to_string(), "1/20");
}

#[test]
fn counts_are_told_how_unlikely_they_are() {
    let shown =
        |escapes, captures| exercise::check_chase_counts(&Chase::default(), escapes, captures).unwrap().to_string();
    let far_off = shown(6_500, 3_500);
    assert!(far_off.contains("less than once in a million") && !far_off.contains(['?']), "{far_off}");
    // 2.6 standard deviations below the nearest reading's 7,956, which is about 1 run in 110.
    let near = shown(7_850, 2_150);
    let is_told = |runs| near.contains(&format!("about once in {runs} runs, so try more games"));
    assert!((100..120).any(is_told), "{near}");
    assert!(shown(6_500, 10_000).contains("Is 10,000 the number of games in all?"));
    assert!(shown(798, 1_001).contains("would go with 203"));
    assert!(shown(798, 203).contains("The counts fit"));
    let csv = exercise::check_chase_counts(&Chase::default(), 7_990, 2_010).unwrap().to_csv().unwrap();
    assert!(csv.contains("the exit beats a capture\",7978.35468") && csv.lines().count() == 5, "{csv}");
    assert!(shown(2_020, 7_980).contains("wrong way round"));
}

#[test]
fn every_simulation_tells_its_seed_and_keeps_to_the_limits() {
    let tournament = TwoNumbers.tournament(|&sum| sum.into()).random_entrant("Any").entrant("Two", |_| 2);
    let first = tournament.simulate(100).unwrap();
    let seed = first.seed().unwrap();
    assert!(first.to_string().contains(&seed.to_string()));
    assert_eq!(tournament.simulate(Trials::new(100).seed(seed)).unwrap().to_string(), first.to_string());

    let imp = |state: &ChaseState| state.imp();
    let first = Chase::default().simulate_over_time(100, 5, "Imp", imp).unwrap();
    assert!(first.to_string().contains(&first.seed().to_string()));
    let again = Chase::default().simulate_over_time(Trials::new(100).seed(first.seed()), 5, "Imp", imp).unwrap();
    assert_eq!(again.at(5), first.at(5));
    let hurried = Race::default().adjust_limits(|limits| limits.turns(5));
    assert!(hurried.simulate_over_time(10, 5, "Mario", |race| race.mario()).is_ok());
    assert_error(hurried.simulate_over_time(10, 6, "Mario", |race| race.mario()), &["5 turns"]);
}
