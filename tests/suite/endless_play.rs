//! Where the answer depends on what a game that never ends is worth, the rules must say.

use impish::prelude::*;

use crate::common::choice_rules::{Rules, for_good, payoff};
use crate::common::{assert_close, assert_error};

const ADVICE: [&str; 2] = ["never ends", "fn endless_worth(&self, player: usize) -> Option<f64>"];

/// Wait, or finish for one of two payoffs.
fn waiting(payoffs: [i64; 2]) -> Rules<'static, Option<i64>> {
    let turn =
        move |state: &mut Option<i64>, goes: usize, dice: &mut Dice| *state = (goes == 1).then(|| dice.pick(&payoffs));
    Rules { start: None, player: &|_| 0, choices: &|_| 2, turn: for_good(turn), outcome: &|&state| state }
}

#[test]
fn costs_with_a_choice_to_wait() {
    let errand = waiting([-3, -4]);
    assert_error(errand.best(payoff), &[ADVICE[0], ADVICE[1], "the state None"]);
    assert_error(errand.best_by_rounds(|_| true, payoff), &ADVICE);
    for (endless, value, choice) in
        [(-10.0, -3.5, 1), (-1e100, -3.5, 1), (-3.5, -3.5, 1), (-1.0, -1.0, 0), (0.0, 0.0, 0)]
    {
        let game = errand.clone().if_endless(endless);
        let (best, by_rounds) = (game.best(payoff).unwrap(), game.best_by_rounds(|_| true, payoff).unwrap());
        assert_eq!((best.value(), best.choice(&None)), (value, Some(choice)), "{endless}");
        assert_eq!((by_rounds.value(), by_rounds.choice(&None)), (value, Some(choice)), "{endless}");
    }
    assert_error(errand.if_endless(f64::NEG_INFINITY).best(payoff), &["endless_worth", "-inf", "finite"]);
}

#[test]
fn one_who_plays_alone_for_a_prize_gets_on_with_it() {
    for (payoffs, value) in [([0, 1], 0.5), ([0, 0], 0.0), ([-1, 5], 2.0)] {
        let best = waiting(payoffs).best(payoff).unwrap();
        assert_eq!((best.value(), best.choice(&None)), (value, Some(1)));
    }
}

#[test]
fn a_loser_who_can_stall_might_claim_a_draw() {
    // A toss says who is to move. They can wait, or lose. Player 0's win pays 1, and their loss 0.
    for loser in [0, 1] {
        let turn = move |state: &mut i64, choice: usize, dice: &mut Dice| {
            *state = match (*state, choice) {
                (0, _) => dice.pick(&[1, 10, 11]),
                (_, 0) => 1,
                _ => 10 + loser as i64,
            }
        };
        let player = for_good(move |&state: &i64| if state == 1 { loser } else { 1 - loser });
        let game = Rules {
            start: 0,
            player,
            choices: &|_| 2,
            turn: for_good(turn),
            outcome: &|&it| (it > 9).then_some(it - 10),
        };
        assert_error(game.best(payoff), &ADVICE);
        assert_error(game.best_by_rounds(|_| true, payoff), &ADVICE);
        assert_close(game.if_endless(0.5).best(payoff).unwrap().value(), 0.5, 1e-15);
    }
}

#[test]
fn a_tournament_does_not_guess_either() {
    let errand = waiting([-3, -4]);
    assert_error(errand.tournament(payoff).entrant("Wait", |_| 0).exact(), &ADVICE);
    let game = errand.if_endless(-10.0);
    let standings = game.tournament(payoff).entrant("Wait", |_| 0).entrant("Go", |_| 1).exact().unwrap();
    assert_eq!(["Wait", "Go"].map(|name| standings.value(name, name).unwrap()), [-10.0, -3.5]);
}

#[test]
fn the_computer_heeds_what_the_rules_say() {
    let worth = |outcome: &i64, _| payoff(outcome);
    assert_eq!(waiting([-3, -4]).computer(worth).choice(&None), Some(1));
    for (endless, choice) in [(-10.0, 1), (-3.6, 1), (-3.4, 0), (0.0, 0)] {
        let game = waiting([-3, -4]).if_endless(endless);
        assert_eq!(game.computer(worth).choice(&None), Some(choice), "{endless}");
    }
}

/// Waiting scores the first of these points, and going the second. The game then pays 10.
fn tolls(points: [i64; 2]) -> Rules<'static, Option<i64>> {
    let turn = move |state: &mut Option<i64>, goes: usize, dice: &mut Dice| {
        dice.score(points[goes]);
        *state = (goes == 1).then_some(10);
    };
    Rules { turn: for_good(turn), ..waiting([0, 0]) }
}

#[test]
fn the_computer_pays_a_toll_in_points_rather_than_wait_for_ever() {
    let worth = |outcome: &i64, _| payoff(outcome);
    for toll in [3, 1_000_000_000] {
        assert_eq!(tolls([0, -toll]).computer(worth).choice(&None), Some(1), "{toll}");
    }
    assert_eq!(tolls([0, -3]).if_endless(8.0).computer(worth).choice(&None), Some(0));
    assert_error(tolls([1, -3]).computer(worth).advice(&None), &["gain points for ever"]);
}

#[test]
fn endless_play_cannot_be_the_worst_for_both_players() {
    /// Player 0 leaves it to player 1, who can wait, or lose.
    struct Stall([f64; 2]);
    impl ChoiceGame for Stall {
        type State = usize;
        type Choice = usize;
        type Outcome = ();

        fn start(&self, _: &mut Dice) -> usize {
            0
        }
        fn player(&self, &state: &usize) -> usize {
            state
        }
        fn choices(&self, _: &usize) -> Vec<usize> {
            vec![1, 2]
        }
        fn turn(&self, state: &mut usize, &next: &usize, _: &mut Dice) {
            *state = if *state == 0 { 1 } else { next };
        }
        fn outcome(&self, &state: &usize) -> Option<()> {
            (state == 2).then_some(())
        }
        fn endless_worth(&self, player: usize) -> Option<f64> {
            Some(self.0[player])
        }
    }
    assert_error(Stall([-100.0; 2]).best(|()| 1.0), &["-100 to both players", "the opposite: 100"]);
    assert_eq!(Stall([-100.0, 100.0]).best(|()| 1.0).unwrap().value(), -100.0);
}

#[test]
fn a_game_that_never_ends_outlasts_any_number_of_turns() {
    // Half of the games are stuck. The rest toss a coin until it shows heads.
    let toss = |state: &mut u8, dice: &mut Dice| *state += u8::from(*state == 1 && dice.chance(1, 2));
    let odds = game_with_turns(|dice| dice.roll(0..=1), toss, |&it| (it == 2).then_some(())).exact().unwrap();
    assert_close(odds.turns().probability_of(|&turns| turns > 3), 0.5 + 0.5 / 8.0, 1e-11);
    assert_close(odds.turns().bounds_of(|&turns| turns > 3).0, 0.5 + 0.5 / 8.0, 1e-11);
    assert_close(odds.turns().probability_of(|&turns| turns % 2 == 0), 0.5 / 3.0, 1e-11);
}
