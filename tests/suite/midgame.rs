//! The middle of a game, and scores: known answers, and odd questions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::common::chains::{haddad_monmege, monopoly, strife_by_score};
use crate::common::known_games::{ChutesAndLadders, WithMemo, gamblers_ruin, rules};
use crate::common::{assert_close, assert_error, assert_sampled_from};
use impish::prelude::*;

#[test]
fn known_answers() {
    let chutes = ChutesAndLadders::default();
    let after_ten = chutes.after(10, |&square| square).exact().unwrap();
    assert_close(after_ten.probability(&100), 0.022189132648309032, 1e-15);
    assert_close(
        chutes.over_time(12, "Square", |&square| square).unwrap().at(10).unwrap().probability(&44),
        0.042183848371691306,
        1e-15,
    );

    let (college, career) = (Strife::college(), Strife::career());
    let in_debt = |game: &Strife| game.ever(|it| it.tile() > 17 && it.money() < 0).exact().unwrap().probability(&true);
    assert_close(in_debt(&college), 0.00047838750100935633, 1e-16);
    assert_close(in_debt(&college.payday_tiles([10, 19, 27])), 0.04119692009059161, 1e-15);
    let town = mix([(true, 3, &college), (false, 3, &career)]).exact().unwrap();
    assert_close(
        town.outcomes().given(|it| it.1 >= 300_000).unwrap().probability_of(|it| it.0),
        0.6654473800203238,
        1e-14,
    );

    let shares = monopoly().long_run(|state| state.0).unwrap();
    [(10, 0.062422), (24, 0.031838), (0, 0.030952)]
        .into_iter()
        .for_each(|(square, share)| assert_close(shares.probability(&square), share, 5e-7));
    let odds = haddad_monmege(300).exact().unwrap();
    assert_close(odds.probability(&0), 0.7, 1e-14);
    assert_close(odds.mean_turns() / (3.0 * 2_f64.powi(299)), 1.0, 1e-13);
}

#[test]
fn money_as_a_score_has_the_same_odds_from_far_fewer_states() {
    let (game, whole) = (strife_by_score(), Strife::college().exact().unwrap());
    let odds = game.exact().unwrap();
    assert!(odds.states() < 150);
    assert_close(odds.mean_score().unwrap(), 249_974.249_775_70, 1e-7);
    assert_close(game.fractions().unwrap().mean_score().unwrap().to_f64(), 249_974.249_775_70, 1e-7);
    assert_eq!((odds.scores().iter().len(), odds.scores().leftover()), (whole.outcomes().iter().len(), 0.0));
    odds.scores().iter().for_each(|(money, chance)| assert_close(chance, whole.probability(money), 1e-15));
    assert_sampled_from(
        WithMemo(game, true).simulate(Trials::new(100_000).seed(1)).unwrap().scores(),
        odds.scores().iter(),
    );
}

fn toll(score: i64, odds: u64) -> impl Game<State = bool, Outcome = ()> + Sync {
    let turn = move |is_over: &mut bool, dice: &mut Dice| {
        dice.score(score);
        *is_over = dice.chance(1, odds);
    };
    rules(|_| false, turn, |is_over| is_over.then_some(()))
}

#[test]
fn an_endless_score_is_right_or_refused() {
    let odds = toll(-10, 10).exact().unwrap();
    assert!((1e-300..1e-12).contains(&odds.scores().leftover()));
    assert_close(odds.scores().sd().unwrap(), 9_000_f64.sqrt(), 1e-11);
    assert_eq!(odds.scores().median().unwrap(), -70);
    assert_error(odds.scores().min(), &["cut off"]);
    assert_error(odds.scores().given(|&score| score < -5_000), &["cut off"]);
    assert_eq!(toll(10, 10).exact().unwrap().scores().min().unwrap(), 10);

    let slow = toll(-1, 1_000_000).adjust_limits(|limits| limits.steps(1_000_000)).exact().unwrap();
    assert_close(slow.scores().mean().unwrap(), -1e6, 1e-6);
    assert_error(slow.scores().median(), &["depends on games that"]);
    let transcript = toll(-10, 10).replay(&[0, 1]).unwrap().to_string();
    assert!(transcript.ends_with("scored -10 → true\nOutcome after 2 turns: Finished\nScore: -20"), "{transcript}");
}

#[test]
fn a_score_that_overflows_or_is_never_final_is_an_error() {
    let huge = toll(i64::MAX / 2, 1_000);
    assert_error(huge.play_seed(1), &["overflow"]);
    assert_error(huge.simulate(Trials::new(100).seed(1)), &["overflow"]);
    assert_error(huge.exact().unwrap().mean_score(), &["overflow"]);
    assert_error(huge.exact().unwrap().scores().map(|score| score / 2).median(), &["overflow"]);
    assert_error(experiment(|dice| dice.score(u128::MAX)).exact(), &["overflow"]);
    assert_error(rules(|_| (), |_, dice| dice.score(1), |_| None::<()>).exact().unwrap().mean_score(), &["stuck"]);
}

#[test]
fn wrappers_nest_and_keep_the_games_check_limits_notes_scores_and_memo() {
    let calls = AtomicU64::new(0);
    let turn = |sum: &mut u32, dice: &mut Dice| {
        calls.fetch_add(1, Relaxed);
        *sum += dice.roll(1..=2);
        dice.score(1);
    };
    let game = WithMemo(rules(|_| 0, turn, |_| None::<()>), true).adjust_limits(|limits| limits.draws(77));
    let from_five = game.starting_from(5);
    let watched = from_five.tracking(0, |evens: &mut u8, sum| *evens += u8::from(sum % 2 == 0));
    let nested = watched.after(3, |state| state.1);
    assert_eq!((nested.limits(), nested.exact().unwrap().mean_score()), (game.limits(), Ok(3.0)));
    assert_close(nested.exact().unwrap().outcomes().mean().unwrap(), 1.5, 1e-15);

    let silent = WithMemo(
        rules(|_| 0, |sum, dice| *sum += dice.roll(1..=2) + calls.fetch_add(1, Relaxed) / u64::MAX, |_| None::<()>),
        true,
    );
    mix([((), 1, &silent)]).ever(|state| state.0 > 9).after(7, |state| state.0).simulate(100_000).unwrap();
    assert!(calls.load(Relaxed) < 2_000);
    assert_error(Strife::college().die(0).after(1, |_| ()).ever(|_| false).play(), &["die is 0"]);
    assert!(Strife::career().after(1, |it| it.tile()).play().unwrap().to_string().contains("Hired as"));
}

#[test]
fn any_state_gets_its_answer_or_a_clear_error() {
    let chase = Chase::default();
    let (forecast, state) = (chase.forecast(|fate| *fate == Fate::Escaped).unwrap(), ChaseState::new(20, 18));
    assert_close(
        forecast.chance(&state).unwrap(),
        chase.starting_from(state).exact().unwrap().probability(&Fate::Escaped),
        1e-14,
    );
    assert_error(forecast.chance(&ChaseState::new(20, 1)), &["can't arise", "starting_from"]);
    assert_error(forecast.chart(&chase.head_start(30).play().unwrap()), &["can't arise"]);
    assert_eq!(chase.starting_from(ChaseState::new(3, u32::MAX)).play().unwrap().turns(), 0);
    assert_eq!(*Race::default().starting_from(RaceState::new(0, 99)).play().unwrap().outcome(), Winner::Bowser);
    assert_error(Strife::college().starting_from(StrifeState::new(31, 0, 0)).play(), &["tile is 31"]);
    assert_error(Strife::college().starting_from(StrifeState::new(9, 0, i64::MAX)).exact(), &["overflow"]);
    assert_error(mix([("", 0, &chase)]).exact(), &["mix", "weight of 0"]);
    assert_error(mix([("", 1, &chase)]).starting_from((state, 4)).exact(), &["game 4"]);
}

#[test]
fn a_long_run_with_a_strong_drift() {
    let turn = |height: &mut u32, dice: &mut Dice| {
        *height = if dice.chance(1, 3) { 2_000.min(*height + 1) } else { height.saturating_sub(1) }
    };
    for start in [0, 2_000] {
        assert_close(
            rules(|_| start, turn, |_| None::<()>).long_run(|&height| height).unwrap().probability(&3),
            1.0 / 16.0,
            1e-13,
        );
    }
}

#[test]
fn a_figure_over_time_is_the_same_simulated() {
    let chase = Chase::default();
    let exact = chase.over_time(20, "Imp", ChaseState::imp).unwrap();
    let simulated = chase.simulate_over_time(Trials::new(20_000).seed(1), 20, "Imp", ChaseState::imp).unwrap();
    (0..=20).for_each(|turn| assert_sampled_from(simulated.at(turn).unwrap(), exact.at(turn).unwrap().iter()));
    assert_eq!((exact.at(1).unwrap().median(), exact.at(21).is_none()), (Ok(9), true));
    assert_error(chase.over_time(u64::MAX, "", ChaseState::imp), &["10,000"]);
}

#[test]
fn the_chain_itself_and_figures_of_outcomes() {
    let words =
        gamblers_ruin(1, 4, -1, 2).transitions().unwrap().to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        words,
        "From \\ to -1 0 1 2 (start) 0 1 0 0 0 0.7500 0 0.2500 0 1 0 0.7500 0 0.2500 The game ends in: -1, 2."
    );
    assert_error(Chase::default().transitions(), &["more than 120 states"]);
    assert_error(
        gamblers_ruin(1, 2, -9, 9).transitions().unwrap().save(crate::common::scratch("chain.png")),
        &["19 states", "12"],
    );

    let tally = Tally::from_counts([(1, 1), (4, 2), (9, 1)]).unwrap();
    assert_eq!(tally.given(|&value| value > 1).unwrap().games(), 3);
    assert_eq!(tally.mean_of(|&value| f64::from(value).sqrt()), Ok(2.0));
    assert_error(tally.given(|_| false), &["no game"]);
    assert_error(tally.mean_of(|_| f64::NAN), &["NaN"]);
}
