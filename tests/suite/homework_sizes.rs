//! Large loops, games that are stopped after many turns, and pools of dice with many faces.

use std::f64::consts::PI;

use impish::prelude::*;
use rand::RngExt;

use crate::common::homework_sizes::{lattice, rents};
use crate::common::known_games::rules;
use crate::common::{alone, assert_close, assert_error, generator};

/// The walk's eigenvectors are products of cosines, which give the time from corner to corner as one sum.
#[test]
fn a_walk_in_a_cube_takes_the_time_that_its_spectrum_gives() {
    let side = 30;
    let waves = (0..side).flat_map(|x| (0..side).flat_map(move |y| (0..side).map(move |z| [x, y, z])));
    let term = |wave: [u16; 3]| {
        let angles = wave.map(|it| PI * f64::from(it) / f64::from(2 * side));
        let at_corner: f64 = angles.iter().map(|&it| if it == 0.0 { 1.0 } else { 2.0 * it.cos().powi(2) }).product();
        2.0 * at_corner / angles.iter().map(|it| 2.0 * it.sin().powi(2) / 3.0).sum::<f64>()
    };
    let time: f64 = waves.filter(|wave| wave.iter().sum::<u16>() % 2 == 1).map(term).sum();
    assert_close(lattice::<3>(side, 1, 2).exact().unwrap().mean_turns() / time, 1.0, 1e-12);
}

/// Only the first axis ends the game, so that is a gambler's ruin, however the others drift.
#[test]
fn walks_with_a_drift_keep_the_digits_of_their_least_chances() {
    for odds in [1.5_f64, 4.0, 999.0] {
        let step = move |place: &mut [u8; 3], dice: &mut Dice| {
            let along = &mut place[dice.roll(0..3)];
            *along = if dice.chance_of(1.0 / (1.0 + odds)) { (*along + 1).min(25) } else { along.saturating_sub(1) };
        };
        let game = rules(|_| [2, 9, 20], step, |place| (place[0] % 25 == 0).then_some(place[0]));
        let far_end = (odds.powi(2) - 1.0) / (odds.powi(25) - 1.0);
        assert_close(game.exact().unwrap().probability(&25) / far_end, 1.0, 1e-11);
        let forecast = game.forecast(|&end| end == 25).unwrap();
        assert_close(forecast.chance(&[2, 9, 20]).unwrap() / far_end, 1.0, 1e-11);
    }
}

/// By Kac's lemma, the mean time between visits to a state is one over its share of the long run.
#[test]
fn a_corner_that_the_drift_leads_away_from() {
    let step = |(place, has_left): &mut ([u8; 3], bool), dice: &mut Dice| {
        let along = &mut place[dice.roll(0..3)];
        *along = if dice.chance(1, 3) { (*along + 1).min(21) } else { along.saturating_sub(1) };
        *has_left = true;
    };
    let game = rules(|_| ([21; 3], false), step, |state| (*state == ([21; 3], true)).then_some(()));
    assert_close(game.exact().unwrap().mean_turns() / (2_f64.powi(22) - 1.0).powi(3), 1.0, 1e-12);
}

/// Six places, of which the last two end the game, with random weights for the moves.
fn random_moves(seed: u64) -> Vec<Die<usize>> {
    let mut luck = generator(seed);
    let mut die = |_| Die::weighted((0..6).map(|place| (place, luck.random_range(0..4) + i32::from(place == 5))));
    (0..4).map(&mut die).collect()
}

#[test]
fn a_random_game_is_the_same_inside_a_tangle_as_in_fractions() {
    for seed in 0..5 {
        let moves = random_moves(seed);
        let game = |size: u64| {
            let moves = &moves;
            let turn = move |(place, tangle): &mut (usize, u64), dice: &mut Dice| {
                *place = dice.throw(&moves[*place]);
                *tangle = ((*tangle * 3 + dice.roll(1..=3)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20) % size;
                dice.score(*place as i64 - 2);
            };
            rules(|_| (0, 0), turn, |&(place, _)| (place >= 4).then_some(place))
        };
        let (right, odds) = (game(1).fractions().unwrap(), game(3_000).exact().unwrap());
        assert_close(odds.probability(&4), right.probability(&4).to_f64(), 1e-14);
        assert_close(odds.mean_turns(), right.mean_turns().unwrap().to_f64(), 1e-13);
        assert_close(odds.mean_score().unwrap(), game(1).exact().unwrap().mean_score().unwrap(), 1e-13);
    }
}

#[test]
fn a_stopped_game_has_the_odds_of_its_fractions() {
    for seed in 0..40 {
        let (moves, turns) = (random_moves(seed), seed % 8);
        let turn = |(place, money): &mut (usize, i64), dice: &mut Dice| {
            *place = dice.throw(&moves[*place]);
            *money += *place as i64 - 2;
        };
        let game = rules(|dice| (dice.roll(0..5), 0), turn, |&(place, _)| (place >= 4).then_some(()));
        let stopped = game.after(turns, |state| state.1);
        let (right, over_time) = (stopped.fractions().unwrap(), game.over_time(7, "Money", |state| state.1).unwrap());
        let (odds, with_each_turn_apart) =
            (stopped.patiently().exact().unwrap(), stopped.given(|_| true).exact().unwrap());
        for listed in [odds.outcomes(), over_time.at(turns).unwrap()] {
            assert!(listed.iter().map(|it| it.0).eq(with_each_turn_apart.outcomes().iter().map(|it| it.0)));
            listed.iter().for_each(|(money, chance)| assert_close(chance, right.probability(money).to_f64(), 1e-15));
        }
        assert_close(odds.mean_turns(), right.mean_turns().unwrap().to_f64(), 1e-14);
        assert_close(odds.turns().sd().unwrap(), with_each_turn_apart.turns().sd().unwrap(), 1e-7);
        assert_eq!((odds.mean_score().unwrap(), odds.scores().probability(&0), odds.never_ends()), (0.0, 1.0, 0.0));
    }
}

#[test]
fn the_memory_of_a_stopped_game_does_not_grow_with_its_turns() {
    let ring = rules(|_| 0, |square, dice| *square = (*square + dice.roll(1..=6)) % 40, |_| None::<()>);
    let odds =
        ring.after(200_000, |&square| square).adjust_limits(|limits| limits.states(40).megabytes(1)).exact().unwrap();
    assert_close(odds.probability(&7), 1.0 / 40.0, 1e-12);
    assert_eq!(odds.mean_turns(), 200_000.0);
    let endless = ring.after(u64::MAX, |&square| square).adjust_limits(|limits| limits.steps(100_000));
    assert_error(endless.exact(), &["100,000 steps", ".simulate(games)"]);
    // A separate program in NumPy gives this.
    assert_close(rents().after(30, |state| state.1).exact().unwrap().outcomes().mean().unwrap(), 472.775_172_216, 1e-8);
}

#[test]
fn a_stopped_game_reads_only_the_states_where_it_stops_and_keeps_its_score() {
    let climb = |height: &mut u32, dice: &mut Dice| *height += dice.roll(1..=2);
    assert_eq!(
        rules(|_| 0, climb, |_| None::<()>).after(3, |height| height - 3).exact().unwrap().probability(&0),
        0.125
    );
    let scoring = rules(|_| (), |_, dice| _ = dice.chance(1, 2).then(|| dice.score(1)), |_| None::<()>);
    assert_eq!(scoring.after(3, |_| ()).exact().unwrap().scores().probability(&2), 0.375);
}

/// Diaconis and Mosteller (1989) give 88 and 187 as the fewest people for three and four to share a birthday.
#[test]
fn birthdays_shared_by_three_and_by_four() {
    let shared = |people: u32, by: i64| Pool::of(people, &Die::sides(365)).largest_set().probability_of(|&it| it >= by);
    assert_close(shared(88, 3), 0.511_065, 1e-6);
    assert!(shared(87, 3) < 0.5 && shared(186, 4) < 0.5 && shared(187, 4) > 0.5);
    let leap_year = Die::weighted((0..366).map(|day| (day, if day == 59 { 1 } else { 4 })));
    let apart = |people: i32| (0..people).map(|taken| f64::from(4 * (365 - taken)) / 1_461.0).product::<f64>();
    assert_close(Pool::of(23, &leap_year).largest_set().probability(&1), apart(23) + 23.0 / 1_461.0 * apart(22), 1e-14);
    assert_error(Pool::of(100_000, &Die::sides(365)).largest_set().check(), &["largest_set() goes past"]);
}

#[test]
fn the_largest_set_is_the_same_when_it_is_read_face_by_face() {
    for seed in 0..60 {
        let mut luck = generator(seed);
        let die = Die::weighted((0..luck.random_range(1..9)).map(|face| (face, luck.random_range(1..4))));
        let pool = Pool::of(seed % 13, &die);
        assert!(pool.largest_set() == pool.face_by_face(0, |&most, _, count| i64::max(most, count as i64)));
    }
}

#[test]
fn patient_work_says_early_that_a_state_grows_without_end() {
    let Some(said) = alone(|| {
        let climb =
            |end: u32| rules(|_| 0, |height, dice| *height += dice.roll(1..=2), move |&it| (it >= end).then_some(()));
        climb(400_000).patiently().exact().unwrap();
        eprintln!("Then:");
        assert!(climb(u32::MAX).patiently().adjust_limits(|limits| limits.states(700_000)).exact().is_err());
    }) else {
        return;
    };
    let (finite, endless) = said.split_once("Then:").unwrap();
    assert!(
        !finite.contains("Warning") && endless.contains("exact may never finish") && endless.contains("keeps growing")
    );
}
