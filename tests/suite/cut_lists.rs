//! Each reader of a list that was cut is right, or refuses.

use impish::prelude::*;

use crate::common::known_games::rules;
use crate::common::{alone, assert_close, assert_error};

/// Each turn scores one of the points, and then ends the game with one chance in `out_of`.
fn scoring(points: &'static [i64], out_of: u32) -> impl Game<State = bool, Outcome = ()> {
    let turn = move |is_over: &mut bool, dice: &mut Dice| {
        let gain = dice.pick(points);
        dice.score(gain);
        *is_over = dice.chance(1, out_of);
    };
    rules(|_| false, turn, |is_over| is_over.then_some(()))
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert_close(actual / expected, 1.0, 1e-9);
}

#[test]
fn a_slow_game_that_scores_a_d4_has_every_score() {
    // Those still going after a turn, and then those that end on it, by their totals.
    let (end, mut going, mut ended) = (1.0 / 20_000.0, vec![1.0], vec![0.0]);
    for total in 1..=50_000_usize {
        let arriving = going[total.saturating_sub(4)..].iter().sum::<f64>() / 4.0;
        going.push(arriving * (1.0 - end));
        ended.push(arriving * end);
    }
    let odds = scoring(&[1, 2, 3, 4], 20_000).exact().unwrap();
    let scores = odds.scores();
    assert!(scores.leftover() < 1e-12);
    assert_near(scores.probability_of(|&score| score >= 1), 1.0);
    assert_near(scores.probability(&50_000), ended[50_000]);
    assert_near(scores.cumulative(&50_000), ended.iter().sum());
    assert_near(scores.mean_of(|&score| score as f64).unwrap(), 50_000.0);
}

#[test]
fn scores_that_the_limits_cut_are_whole_as_far_as_they_go() {
    for sign in [1, -1] {
        let game =
            scoring(if sign > 0 { &[0, 1] } else { &[0, -1] }, 20_000).adjust_limits(|limits| limits.steps(4_000_000));
        let odds = game.exact().unwrap();
        let scores = odds.scores();
        assert!(scores.leftover() > 0.1);
        // A point comes before the end with a chance of 20,000 in 20,001 at first, and 19,999 in 20,001 afterwards.
        let at_least = |points: i32| 20_000.0 / 20_001.0 * (19_999.0_f64 / 20_001.0).powi(points - 1);
        assert_near(scores.probability(&(sign * 100)), at_least(100) - at_least(101));
        let far_side = if sign > 0 { 1.0 - scores.cumulative(&99) } else { scores.cumulative(&-100) };
        assert_near(far_side, at_least(100));
        assert_near(
            scores.given(|score| score.abs() <= 1).unwrap().probability(&0),
            (1.0 - at_least(1)) / (1.0 - at_least(2)),
        );
        assert_error(scores.mean_of(|&score| score as f64), &["cut off", "game.patiently().exact()"]);
        assert_near(
            game.patiently().exact().unwrap().scores().mean_of(|&score| score as f64).unwrap(),
            10_000.0 * sign as f64,
        );
    }
}

#[test]
fn a_figure_that_is_large_only_past_the_cut_is_counted() {
    let odds = scoring(&[0], 2).exact().unwrap();
    let turns = odds.turns();
    assert!(turns.iter().all(|(&length, _)| length < 60));
    let jackpot = |&length: &u64| if length > 60 { 1e20 } else { 0.0 };
    assert_near(turns.mean_of(jackpot).unwrap(), 1e20 * 0.5_f64.powi(60));
    assert_near(turns.mean_of(|length| 1.0 + jackpot(length)).unwrap(), 1.0 + 1e20 * 0.5_f64.powi(60));
    assert_near(turns.mean_of(|&length| 1.5_f64.powi(length as i32)).unwrap(), 3.0);
    assert_error(turns.mean_of(|&length| 2_f64.powi(length as i32)), &["cut off"]);
    assert_near(turns.probability(&100), 0.5_f64.powi(100));
    assert_near(turns.probability_of(|&length| length > 35), 0.5_f64.powi(35));
    assert_eq!(turns.probability_of(|&length| length == 0), 0.0);

    // These can't follow the game, so they refuse.
    let prizes = turns.map(|length| jackpot(length) as i128);
    assert_error(prizes.mean(), &["cut off", "cap"]);
    assert_error(prizes.sd(), &["cut off"]);
    assert_error(turns.map(|&length| length < 100).min(), &["cut off"]);
    assert_error(turns.given(|&length| length > 1).unwrap().mean_of(jackpot), &["cut off"]);
    assert_error(scoring(&[1], 2).exact().unwrap().scores().mean_of(|&score| jackpot(&(score as u64))), &["cut off"]);
    assert_error(
        scoring(&[1, -1], 2).exact().unwrap().scores().mean_of(|&score| f64::from(score < -70) * 1e40),
        &["cut off"],
    );
}

#[test]
fn a_closure_that_panics_only_past_the_cut_still_works() {
    let odds = rules(|_| false, |is_over, dice| *is_over = dice.chance(9, 10), |is_over| is_over.then_some(()))
        .exact()
        .unwrap();
    let doubling = |&turns: &u64| 2_u64.checked_pow(turns as u32).unwrap();
    assert_close(odds.turns().mean_of(|turns| doubling(turns) as f64).unwrap(), 2.25, 1e-7);
    assert_close(odds.turns().map(doubling).mean().unwrap(), 2.25, 1e-7);
}

#[test]
fn a_limit_on_turns_does_not_change_a_probability() {
    let odds = scoring(&[0], 10).adjust_limits(|limits| limits.turns(5)).exact().unwrap();
    assert_near(odds.turns().probability_of(|&turns| turns > 8), 0.9_f64.powi(8));
    assert_near(odds.turns().cumulative(&8), 1.0 - 0.9_f64.powi(8));
    assert_near(odds.turns().mean_of(|&turns| (turns * turns) as f64).unwrap(), 190.0);
}

#[test]
fn a_plain_number_that_cannot_be_given_is_nan_with_its_cause() {
    let said = alone(|| {
        assert!(Die::sides(0).probability(&1).is_nan());
        assert_eq!(Die::sides(6).highest(3, 2).iter().count(), 0);
        assert!(scoring(&[i64::MAX], 2).exact().unwrap().scores().cumulative(&0).is_nan());
        let odds = scoring(&[0], 10).adjust_limits(|limits| limits.turns(5)).exact().unwrap();
        let is_long = odds.turns().map(|&turns| turns > 8);
        (0..3).for_each(|_| assert!(is_long.probability(&true).is_nan()));
        let (least, most) = is_long.bounds_of(|&is_long| is_long);
        assert!((least..=most).contains(&0.9_f64.powi(8)));
        assert!(Chase::default().exact().unwrap().turns().probability(&10) > 0.0);
    });
    let Some(said) = said else { return };
    // All the games that outlast five turns are unlisted, and 0.9^5 is 0.59049.
    let causes = ["sides is 0", "keeps 3 dice", "the score overflows", "cut off, which have a probability of 0.5905"];
    assert!(said.lines().count() == 4 && said.lines().zip(causes).all(|(line, cause)| line.contains(cause)), "{said}");
}

#[test]
fn a_lottery_never_gives_a_part_of_the_sum() {
    let said = alone(|| {
        // With fewer steps, the refusals come sooner.
        let lottery = scoring(&[0], 13_983_816).adjust_limits(|limits| limits.steps(400_000_000)).exact().unwrap();
        let (tickets, unwon) = (lottery.turns(), |tickets: f64| (tickets * (-1.0 / 13_983_816.0_f64).ln_1p()).exp());
        assert!(tickets.probability_of(|&it| it > 10_000_000).is_nan());
        assert!(tickets.probability_of(|it| (10_000_001..10_000_100).contains(it) || *it == 1).is_nan());
        assert_close(1.0 - tickets.cumulative(&10_000_000), 0.48914, 5e-6);
        assert_close(tickets.probability(&2_000_000) * 13_983_816.0, unwon(1_999_999.0), 1e-9);
    });
    assert!(said.is_none_or(|said| said.contains("is NaN") && said.contains("cumulative(&turns)")));
}

#[test]
fn a_slow_game_answers_what_does_not_depend_on_the_cut() {
    let limited = scoring(&[1], 100_000).adjust_limits(|limits| limits.turns(1_000).steps(2_000_000));
    let odds = limited.exact().unwrap();
    assert_near(odds.turns().probability_of(|&turns| turns <= 100), 1.0 - 0.99999_f64.powi(100));
    assert!(odds.scores().probability_of(|&score| score > 200_000).is_nan());
    let patient = limited.patiently().exact().unwrap();
    assert_close(patient.scores().probability_of(|&score| score > 200_000), 0.99999_f64.powi(200_000), 1e-9);
    // Too little is cut off to matter to most questions, but here it is all of the answer.
    assert!(scoring(&[1], 2).exact().unwrap().scores().probability_of(|&score| score > 100).is_nan());
}
