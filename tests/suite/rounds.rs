//! Best play by rounds: known answers, what it says of a position, and its refusals.

use std::panic::{AssertUnwindSafe, catch_unwind};

use impish::BestByRounds;
use impish::prelude::*;

use crate::common::choice_rules::{Rules, for_good, payoff};
use crate::common::decisions::{Gambler, Pig, first_wins};
use crate::common::large_games::{Hunt, KeepSome, ZombieDice};
use crate::common::yahtzee::rules::{Action, Category::*, Scorecard, Yahtzee};
use crate::common::yahtzee::words::FULL_CARD;
use crate::common::{alone, assert_close, assert_error};

fn solved(game: &Yahtzee) -> BestByRounds<Scorecard, Action> {
    game.patiently().best_by_rounds(|card| card.throws == 0, |_| 0.0).unwrap()
}

fn upper_section_with_no_bonus() -> Yahtzee {
    let mut game = Yahtzee::new(&FULL_CARD[..6], 0, false);
    game.card.upper = 63;
    game
}

#[test]
fn yahtzee_on_a_few_boxes() {
    // With 63 in hand there is no bonus to play for.
    let upper = solved(&upper_section_with_no_bonus());
    assert_close(upper.value(), 59.1632, 5e-5);
    assert_eq!(upper.rounds(), 63);
    assert_close(solved(&Yahtzee::new(&[Chance], 0, false)).value(), 5.0 * 14.0 / 3.0, 1e-12);
    assert_close(solved(&Yahtzee::new(&[FiveOfAKind], 0, false)).value(), 50.0 * 347_897.0 / 7_558_272.0, 1e-13);
    // From benches/peer_yahtzee.py, which shares no code with these rules. The bonuses and the joker all count.
    let late = Yahtzee::new(&[Fives, Sixes, FullHouse, LargeStraight, FiveOfAKind, Chance], 30, false);
    assert_close(solved(&late).value(), 120.99852804717503, 1e-10);
    let lucky = Yahtzee::new(&[Ones, ThreeOfAKind, FourOfAKind, SmallStraight], 60, true);
    assert_close(solved(&lucky).value(), 90.80076397136146, 1e-10);
}

#[test]
fn every_position_of_a_small_card_is_answered_as_best_answers_it() {
    let game = Yahtzee::new(&[Sixes, FullHouse, FiveOfAKind], 45, false);
    let (whole, best) = (game.best(|_| 0.0).unwrap(), solved(&game));
    for state in whole.states() {
        assert_close(best.value_of(state).unwrap(), whole.value_of(state).unwrap(), 1e-11);
        assert_eq!(best.choices(state), whole.choices(state));
    }
    assert_close(best.value_of_round(&game.card).unwrap(), whole.value(), 1e-11);
    let played = game.played_by(|card| best.choice(card));
    // 5 standard errors. Both threads ask at once.
    let scores = played.simulate(Trials::new(20_000).seed(1).threads(2)).unwrap();
    assert_close(scores.mean_score().unwrap(), whole.value(), 1.2);
}

#[test]
fn advice_ranks_the_choices_by_what_they_cost() {
    let game = Yahtzee::new(&[Chance], 0, false);
    let (best, now) = (solved(&game), game.showing([6, 3, 6, 6, 6], 2).unwrap());
    let advice = best.advice(&now).unwrap().to_string();
    let rows: Vec<String> = advice.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let top = ["Choice Value What it costs", "Keep [6, 6, 6, 6] 27.500 best ←", "Keep [3, 6, 6, 6, 6] 27.000 0.500"];
    assert_eq!((&rows[..3], rows.len()), (&top.map(String::from)[..], 11), "{advice}");
    assert_eq!(best.value_of_round(&now), None);
    assert_error(best.advice(&Scorecard::default()), &["nothing to choose"]);
    assert_error(game.showing([1, 2, 3, 4, 7], 1), &["from 1 to 6", "7"]);
    assert_error(game.showing([1, 2, 3, 4, 5], 4), &["from 1 to 3", "4"]);
}

#[test]
fn zombie_dice() {
    let turn = ZombieDice::new(1, 60);
    assert_close(turn.best(|_| 0.0).unwrap().value(), 2.2591, 5e-5);
    let (race, wins) = (ZombieDice::new(2, 4), |&winner: &u8| f64::from(winner == 0));
    let (whole, best) = (race.best(wins).unwrap(), race.best_by_rounds(Hunt::begins_turn, wins).unwrap());
    assert_close(best.value(), whole.value(), 1e-13);
    assert_eq!(best.rounds(), 2 * 4 * 4);
}

#[test]
fn rounds_that_lead_back_to_each_other() {
    let pig = Pig { goal: 10, players: 2 };
    let best = pig.best_by_rounds(|table| table.1 == 0, first_wins).unwrap();
    assert_close(best.value(), 0.7094243225983, 1e-12);
    assert_close(pig.played_by(|table| best.choice(table)).exact().unwrap().probability(&0), best.value(), 1e-12);

    // To stake nothing ties with the best stake, and each round must still make progress.
    let gambler = Gambler(16);
    let bold = gambler.best_by_rounds(|_| true, |&won| f64::from(won)).unwrap();
    assert_close(bold.value_of_round(&4).unwrap(), 0.16, 1e-14);
    assert!((1..16).all(|purse| bold.choices(&purse)[0] == 0 && bold.choice(&purse) > Some(0)));
}

#[test]
fn a_state_that_was_not_solved_is_refused() {
    let printed = alone(|| {
        let game = Yahtzee::new(&[Chance, Sixes], 0, false);
        let (best, now) = (solved(&game), game.showing([1, 2, 3, 4, 5], 1).unwrap());
        assert_error(best.advice(&Scorecard { upper: 1, ..now }), &["upper 1", "can't arise"]);
        assert_eq!(best.choice(&Scorecard { upper: 2, ..now }), None);
        assert!(best.advice(&Yahtzee::new(&[Chance], 0, false).showing([1, 2, 3, 4, 5], 1).unwrap()).is_ok());
    });
    assert!(printed.is_none_or(|warnings| warnings.contains("upper 2") && warnings.contains("can't arise")));
}

#[test]
fn the_answers_are_of_the_game_that_was_solved_whatever_becomes_of_it() {
    let mut pig = Pig { goal: 10, players: 2 };
    let (whole, best) = (pig.best(first_wins).unwrap(), pig.best_by_rounds(|table| table.1 == 0, first_wins).unwrap());
    let timid = |table: &([u32; 2], u32, usize)| table.1 == 0;
    let whole_reply = pig.with_player(1, timid).best(first_wins).unwrap();
    let reply = pig.with_player(1, timid).patiently().best_by_rounds(|table| table.1 == 0, first_wins).unwrap();
    pig.goal = 9;
    assert_ne!(pig.best(first_wins).unwrap().value(), whole.value());
    for (whole, best) in [(whole, best), (whole_reply, reply)] {
        for state in whole.states() {
            assert_close(best.value_of(state).unwrap(), whole.value_of(state).unwrap(), 1e-12);
        }
    }
}

#[test]
fn a_closure_that_begins_no_round_is_pointed_out() {
    let game = Yahtzee::new(&[Chance], 0, false);
    let best = game.best_by_rounds(|card| card.throws == 3, |_| 0.0).unwrap();
    assert_close(best.value(), 70.0 / 3.0, 1e-12);
    assert!(best.to_string().contains("No round ever began") && !solved(&game).to_string().contains("No round"));
}

#[test]
fn faults_in_any_round_stop_all_the_threads() {
    fn ladder(turn: impl Fn(&mut i64, usize, &mut Dice) + Sync + 'static) -> Rules<'static, i64> {
        Rules {
            start: 0,
            player: &|_| 0,
            choices: &|_| 2,
            turn: for_good(turn),
            outcome: &|&state| (state >= 40).then_some(state),
        }
    }
    let climb = |state: &mut i64, _: usize, dice: &mut Dice| *state += dice.roll(1..=3);
    let stuck = Rules { choices: &|&state| usize::from(state != 30), ..ladder(climb) };
    assert_error(stuck.best_by_rounds(|_| true, payoff), &["no choices", "state 30"]);
    let third = Rules { player: &|&state| if state == 30 { 2 } else { 0 }, ..ladder(climb) };
    assert_error(third.best_by_rounds(|_| true, payoff), &["player 2", "state 30"]);
    assert_error(ladder(climb).best_by_rounds(|_| true, |_| f64::NAN), &["NaN", "state 4"]);
    let pump = |state: &mut i64, goes: usize, dice: &mut Dice| match (*state, goes) {
        (30, 0) => dice.score(1),
        _ => *state += 1,
    };
    assert_error(ladder(pump).best_by_rounds(|_| true, payoff), &["gain score for ever", "begins with 30"]);
    let broken = |state: &mut i64, _: usize, dice: &mut Dice| *state += dice.roll(1..=3) / (30 - *state).signum().abs();
    assert!(catch_unwind(AssertUnwindSafe(|| ladder(broken).best_by_rounds(|_| true, payoff))).is_err());
}

#[test]
fn a_refusal_advises_before_choice_where_throws_are_repeated() {
    let keep = |shares_throws| {
        KeepSome { dice: 7, throws: 2, shares_throws, d6: Die::sides(6) }
            .adjust_limits(|limits| limits.steps(10_000_000))
    };
    let refusal = keep(false).best(|&total| total.into()).unwrap_err().to_string();
    assert!(refusal.contains("Make the throw in before_choice") && !refusal.contains("best_by_rounds"), "{refusal}");
    assert_close(keep(true).best(|&total| total.into()).unwrap().value(), 7.0 * 4.25, 1e-12);

    // Each round fits, and all of them together don't. The state is the number of throws, and the last one.
    let throw = |state: &mut (i64, i64), _: usize, dice: &mut Dice| {
        *state = (state.0 + 1, if state.0 % 3 == 2 { 0 } else { dice.roll(1..=50) });
    };
    let outcome = |state: &(i64, i64)| (state.0 == 3_000).then_some(0);
    let long =
        Rules { start: (0, 0), player: &|_| 0, choices: &|_| 2, turn: for_good(throw), outcome: for_good(outcome) };
    let refused = long.adjust_limits(|limits| limits.steps(10_000_000)).best_by_rounds(|state| state.1 == 0, payoff);
    assert_error(refused, &["rounds and", "Make the throw in before_choice"]);
}

#[test]
fn a_refusal_advises_rounds_where_there_are_too_many_states() {
    for limits in [Limits::new().states(20_000), Limits::new().megabytes(3)] {
        let game = upper_section_with_no_bonus().adjust_limits(|_| limits);
        let refusal = game.best(|_| 0.0).unwrap_err().to_string();
        assert!(refusal.contains("best_by_rounds(") && !refusal.contains("before_choice"), "{refusal}");
        assert_close(game.best_by_rounds(|card| card.throws == 0, |_| 0.0).unwrap().value(), 59.1632, 5e-5);
        let long_rounds = game.best_by_rounds(|card| card.open == 63 && card.throws == 0, |_| 0.0);
        assert_error(long_rounds, &["the round that begins with", "let rounds begin more often"]);
    }
}

#[test]
fn the_limits_hold_for_all_the_rounds_together() {
    let game = upper_section_with_no_bonus().adjust_limits(|limits| limits.steps(5_000_000));
    let refused = game.best_by_rounds(|card| card.throws == 0, |_| 0.0);
    assert_error(
        refused,
        &["5,000,000 steps", "A late round begins with [] after throw 0", "game.patiently().best_by_rounds("],
    );
    assert!(game.patiently().best_by_rounds(|card| card.throws == 0, |_| 0.0).is_ok());

    let counting = |cap: i64, limits: Limits| {
        let turn = move |state: &mut i64, _: usize, dice: &mut Dice| *state = dice.pick(&[-1, cap.min(*state + 1)]);
        let game = Rules {
            start: 0,
            player: &|_| 0,
            choices: &|_| 1,
            turn: for_good(turn),
            outcome: &|&it| (it < 0).then_some(1),
        };
        game.adjust_limits(|_| limits).best_by_rounds(|_| true, payoff).map(|best| best.value())
    };
    for limits in [Limits::new().states(2_000), Limits::new().megabytes(1)] {
        assert_error(counting(i64::MAX, limits.clone()), &["rounds and 1 ending", "it keeps growing. Put a cap on it"]);
        assert_close(counting(100, limits).unwrap(), 1.0, 1e-14);
    }
}

/// Rounds of pushing your luck, in which the throw can halve the pot or lose it.
#[derive(Clone)]
struct Pushing {
    cap: u32,
    /// Whether an ending keeps the number on a lottery ticket, which has no bearing on anything.
    keeps_ticket: bool,
}

impl ChoiceGame for Pushing {
    /// The round, the pot, and the face or the ticket.
    type State = (u32, u32, u32);
    type Choice = bool;
    type Outcome = ();

    fn start(&self, _: &mut Dice) -> Self::State {
        (0, 0, 0)
    }

    fn before_choice(&self, (_, pot, face): &mut Self::State, dice: &mut Dice) {
        *face = dice.roll(1..=6);
        *pot = if *face <= 2 { *pot / 2 * (*face - 1) } else { self.cap.min(*pot + *face) };
    }

    fn choices(&self, &(_, _, face): &Self::State) -> Vec<bool> {
        [true, false].into_iter().take(face as usize).collect()
    }

    fn turn(&self, state: &mut Self::State, &banks: &bool, dice: &mut Dice) {
        let (round, pot, _) = *state;
        dice.score(if banks { pot } else { 0 });
        *state = match (banks, dice.chance(1, 2)) {
            (false, _) => (round, pot, 0),
            (true, false) => (round + 1, 0, 0),
            (true, true) => (100, 0, (100 * round + dice.roll(0..100)) * u32::from(self.keeps_ticket)),
        };
    }

    fn outcome(&self, state: &Self::State) -> Option<()> {
        (state.0 == 100).then_some(())
    }

    fn limits(&self) -> Limits {
        Limits::new().states(3_000)
    }
}

#[test]
fn a_refusal_names_what_makes_the_states_too_many() {
    let (tidy, at_no_pot) = (Pushing { cap: 10, keeps_ticket: false }, |state: &(u32, u32, u32)| state.1 == 0);
    for limit in 3_000..3_010 {
        let endless = Pushing { cap: u32::MAX, ..tidy }.adjust_limits(|limits| limits.states(limit));
        assert_error(endless.best_by_rounds(at_no_pot, |_| 0.0), &["part 2 keeps growing"]);
    }
    let untidy = Pushing { keeps_ticket: true, ..tidy }.best_by_rounds(at_no_pot, |_| 0.0);
    assert_error(untidy, &["Each ending is kept, such as (100, 0, ", "wipe"]);
    let best = tidy.best_by_rounds(at_no_pot, |_| 0.0).unwrap();
    assert_error(best.advice(&(1, 0, 0)), &["before the luck", "value_of_round"]);
    assert!(best.value_of_round(&(1, 0, 0)).is_some());
}
