//! Games with loops that are slow, large or endless, against answers in closed form.

use crate::common::known_games::{gamblers_ruin, rules};
use crate::common::{assert_close, assert_error};
use impish::prelude::*;

#[test]
fn a_game_that_lasts_a_million_million_turns() {
    let turn = |ending: &mut Option<bool>, dice: &mut Dice| {
        *ending = dice.chance(1, 1_000_000_000_000_u64).then(|| dice.chance(1, 3));
    };
    let odds = rules(|_| None, turn, |ending| *ending).exact().unwrap();
    assert_close(odds.mean_turns(), 1e12, 1e-3);
    assert_close(odds.probability(&true), 1.0 / 3.0, 1e-15);
    // The list of turns stops at the limit of a million, and says what is left.
    assert_close(odds.turns().leftover(), 1.0 - 1e-6, 1e-9);
    assert_close(odds.turns().mean().unwrap(), 1e12, 1e-3);
    assert_error(odds.turns().median(), &["depends on games that"]);
}

#[test]
fn a_line_of_10_000_states() {
    let odds = gamblers_ruin(1, 2, -3_000, 7_000).exact().unwrap();
    assert_close(odds.probability(&7_000), 0.3, 1e-13);
    assert_close(odds.mean_turns() / 21e6, 1.0, 1e-13);
    // From a and b short of the ends, the variance is ab(a² + b² − 2) / 3.
    let odds = gamblers_ruin(1, 2, -30, 70).exact().unwrap();
    assert_close(odds.turns().sd().unwrap().powi(2) / (2_100.0 * 5_798.0 / 3.0), 1.0, 1e-12);

    // Against the drift, the far end's chance is 2^-500, and still has all its digits.
    let uphill = gamblers_ruin(1, 3, -1, 499).exact().unwrap();
    assert_close(uphill.probability(&499) / 0.5_f64.powi(500), 1.0, 1e-12);
}

/// A walk on a ring of `side` squares in each other dimension, until the first coordinate hits an end.
fn check_lattice<const DIMENSIONS: usize>(side: i32) {
    let step = move |place: &mut [i32; DIMENSIONS], dice: &mut Dice| {
        let axis = dice.roll(0..DIMENSIONS);
        place[axis] = (place[axis] + dice.pick(&[-1, 1])).rem_euclid(side + 1);
    };
    let odds =
        rules(|_| [5; DIMENSIONS], step, move |place| (place[0] % side == 0).then_some(place[0])).exact().unwrap();
    assert!(odds.states() > 10_000);
    assert_close(odds.probability(&side), 5.0 / f64::from(side), 1e-13);
    assert_close(odds.mean_turns() / (DIMENSIONS as f64 * 5.0 * f64::from(side - 5)), 1.0, 1e-12);
}

#[test]
fn grids_of_10_000_states() {
    check_lattice::<2>(101);
    check_lattice::<3>(21);
    check_lattice::<4>(10);
}

/// A fair walk from 1 to an end at 0 or 5, while the rest of the state jumps all over 2,500 values.
#[test]
fn a_tangle_of_10_000_states_that_is_left_fast_or_slowly() {
    for rarity in [1, 10, 1_000_000] {
        let turn = move |(place, tangle): &mut (i32, u64), dice: &mut Dice| {
            *tangle = ((*tangle * 6 + dice.roll(1..=6)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20) % 2_500;
            let step = dice.pick(&[-1, 1]);
            if (1..5).contains(&(*place + step)) || dice.chance(1, rarity) {
                *place += step;
            }
        };
        let odds = rules(|_| (1, 0), turn, |&(place, _)| (place % 5 == 0).then_some(place)).exact().unwrap();
        // As a chain of resistors: one of `rarity` at each end, and three of 1 between.
        let rarity = f64::from(rarity);
        assert_close(odds.probability(&5), rarity / (2.0 * rarity + 3.0), 1e-13);
        assert_close(odds.mean_turns() / (4.0 * rarity), 1.0, 1e-12);
    }
}

/// Two tangles joined so weakly that iteration would seem to have settled long before it had.
#[test]
fn two_tangles_that_barely_touch() {
    let turn = |(room, tangle): &mut (i32, u64), dice: &mut Dice| {
        *tangle = ((*tangle * 6 + dice.roll(1..=4)).pow(3) >> 3) % 4_999;
        if dice.chance(1, 10_u64.pow(16)) {
            *room += dice.pick(&[-1, 1]);
        }
    };
    let odds = rules(|_| (1, 0), turn, |&(room, _)| (room % 3 == 0).then_some(room)).exact().unwrap();
    assert!(odds.states() > 10_000);
    assert_close(odds.probability(&3), 1.0 / 3.0, 1e-12);
    assert_close(odds.mean_turns() / 2e16, 1.0, 1e-12);
}

#[test]
fn a_tangle_is_solved_backward_too() {
    for rarity in [3, 1_000_000] {
        let turn = move |(is_over, tangle): &mut (bool, u64), dice: &mut Dice| {
            *tangle = ((*tangle * 6 + dice.roll(1..=6)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20) % 10_000;
            *is_over = dice.chance(1, rarity);
        };
        let game = rules(|_| (false, 0), turn, |state| state.0.then_some(())).adjust_limits(|limits| limits.turns(9));
        let rarity = f64::from(rarity);
        assert_close(game.exact().unwrap().turns().sd().unwrap().powi(2) / (rarity * (rarity - 1.0)), 1.0, 1e-10);
    }
}

#[test]
fn a_very_long_game_needs_no_deep_stack() {
    let odds = rules(|_| 0, |count, _| *count += 1, |&count| (count == 900_000).then_some(())).exact().unwrap();
    assert_eq!((odds.mean_turns(), odds.turns().probability(&900_000)), (900_000.0, 1.0));
}

#[test]
fn a_game_that_can_get_stuck_keeps_that_probability_apart() {
    // From 0 it wins on a 1, and on a 2 or 3 falls into a loop of two states.
    let turn = |state: &mut u8, dice: &mut Dice| {
        *state = if *state == 0 { dice.pick(&[1, 2, 3, 0, 0, 0]) } else { 5 - *state }
    };
    let odds = rules(|_| 0, turn, |&state| (state == 1).then_some(10)).exact().unwrap();
    assert_close(odds.never_ends(), 2.0 / 3.0, 1e-15);
    assert_close(odds.probability(&10), 1.0 / 3.0, 1e-15);
    assert_close(odds.turns().leftover(), 2.0 / 3.0, 1e-11);
    assert_close(odds.turns().probability(&2), 1.0 / 12.0, 1e-15);
    assert_eq!(odds.mean_turns(), f64::INFINITY);
    assert_error(odds.outcomes().mean(), &["0.6667", "given"]);
    assert_eq!(odds.outcomes().given(|_| true).unwrap().mean().unwrap(), 10.0);
    assert!(odds.to_string().ends_with("The game never ends with a probability of 0.6667."));

    let endless = rules(|_| (), |_, _| {}, |_| None::<u8>).exact().unwrap();
    assert_eq!((endless.never_ends(), endless.turns().leftover(), endless.outcomes().iter().len()), (1.0, 1.0, 0));
}

#[test]
fn a_length_beyond_floating_point_is_an_error() {
    let turn = |height: &mut u32, dice: &mut Dice| *height = if dice.chance(1, 2) { *height + 1 } else { 0 };
    let streak = |length: u32| rules(|_| 0, turn, move |&height| (height == length).then_some(())).exact();
    assert_close(streak(900).unwrap().mean_turns() / 2_f64.powi(901), 1.0, 1e-13);
    assert_error(streak(2_000), &["10^300 turns"]);
}
