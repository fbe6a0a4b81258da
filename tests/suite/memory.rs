//! The limit on memory holds for real. Each case runs in a process of its own, since a peak can't be reset.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;

use crate::common::known_games::{one_shot, rules};
use crate::common::{alone, alone_under, assert_error};
use impish::prelude::*;

const LIMIT: u64 = 100;

pub fn peak_megabytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.split_whitespace().next().unwrap().parse::<u64>().unwrap() * 1_024 / 1_000_000
}

fn stays_near_the_limit(work: fn(Limits)) {
    alone(|| {
        work(Limits::new().megabytes(LIMIT));
        assert!(peak_megabytes() <= LIMIT * 3 / 2, "the peak was {} MB", peak_megabytes());
    });
}

#[test]
fn states_that_hold_maps() {
    stays_near_the_limit(|limits| {
        let turn = |maps: &mut [BTreeMap<u64, u64>; 4], dice: &mut Dice| {
            *maps[dice.roll(0..4_usize)].entry(0).or_default() += 1
        };
        let game = rules(|_| Default::default(), turn, |_| None::<()>);
        assert_error(game.adjust_limits(|_| limits).exact(), &["100 megabytes"]);
    });
}

#[test]
fn large_outcomes() {
    stays_near_the_limit(|limits| {
        let game = rules(|dice| dice.roll(1..=100_000_u64), |_, _| {}, |&number| Some(vec![number; 2_000]));
        assert_error(game.adjust_limits(|_| limits).exact(), &["100 megabytes"]);
    });
}

#[test]
fn plain_states() {
    stays_near_the_limit(|limits| {
        assert_error(Race::default().finish(9_999).adjust_limits(|_| limits).exact(), &["100 megabytes"])
    });
}

#[test]
fn many_lists_of_small_enums_fit() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    enum Lamp {
        Off,
        On,
    }
    stays_near_the_limit(|limits| {
        let lamps = |number: u128| {
            (0..100).map(|bit| if number >> bit & 1 == 1 { Lamp::On } else { Lamp::Off }).collect::<Vec<_>>()
        };
        let game = rules(|dice| lamps(dice.roll(0..300_000)), |_, _| {}, |lamps| Some(lamps[0] == Lamp::On));
        assert_eq!(game.adjust_limits(|_| limits).exact().unwrap().states(), 300_000);
    });
}

#[test]
fn threads_share_one_limit_on_outcomes() {
    stays_near_the_limit(|limits| {
        let game = one_shot(|dice| dice.roll(0..=u64::MAX)).adjust_limits(|_| limits.states(1_000_000));
        assert_error(game.simulate(Trials::new(u64::MAX).threads(64)), &["1,000,000 different outcomes"]);
    });
}

/// Each of these would take all the memory that there is. Past this limit, an allocation aborts the process.
fn is_refused_on_a_small_machine(work: fn() -> Error) {
    alone_under("export MALLOC_ARENA_MAX=1; ulimit -v 700000", || {
        let message = work().to_string();
        assert!(message.contains("this machine can spare") && !message.contains("patiently"), "{message}");
    });
}

#[test]
fn patience_with_endless_states_leaves_the_machine_standing() {
    is_refused_on_a_small_machine(|| {
        rules(|_| 0_u64, |pot, dice| *pot += dice.roll(1..=2), |_| None::<()>).patiently().exact().unwrap_err()
    });
}

#[test]
fn patience_with_states_that_own_memory_leaves_the_machine_standing() {
    is_refused_on_a_small_machine(|| {
        let turn = |seen: &mut BTreeMap<u64, u64>, dice: &mut Dice| *seen.entry(dice.roll(0..9)).or_default() += 1;
        rules(|_| BTreeMap::new(), turn, |_| None::<()>).patiently().fractions().unwrap_err()
    });
}

#[test]
fn patience_with_endless_outcomes_leaves_the_machine_standing() {
    is_refused_on_a_small_machine(|| {
        one_shot(|dice| dice.roll(0..=u64::MAX)).patiently().simulate(Trials::new(u64::MAX).threads(2)).unwrap_err()
    });
}

#[test]
fn patience_with_a_long_transcript_leaves_the_machine_standing() {
    is_refused_on_a_small_machine(|| {
        let counting = rules(|_| 0_u64, |turns, _| *turns += 1, |&turns| (turns == 100_000_000).then_some(()));
        counting.patiently().play().unwrap_err()
    });
}

#[test]
fn patience_with_a_huge_die_leaves_the_machine_standing() {
    is_refused_on_a_small_machine(|| Die::sides(6).patiently().sum_of(100_000).check().unwrap_err());
}
