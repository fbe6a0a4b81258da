//! Each mistake gives an error that names it.
#![allow(clippy::reversed_empty_ranges)]

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::common::assert_error;
use crate::common::known_games::{WithMemo, one_shot, rules};
use impish::prelude::*;

#[track_caller]
fn every_driver_refuses<G>(game: G, parts: &[&str])
where
    G: Game<State: Clone + Debug + Eq + Hash, Outcome: Debug + Ord + Hash + Send> + Sync,
{
    assert_error(game.play(), parts);
    assert_error(game.find(10, |_| true), parts);
    assert_error(game.simulate(10), parts);
    assert_error(game.simulate(Trials::new(1_000_000_000).threads(3)), parts);
    assert_error(game.exact(), parts);
}

#[test]
fn chase_settings() {
    let chase = Chase::default();
    every_driver_refuses(chase.imp_speed(7..=1), &["imp_speed", "7..=1"]);
    every_driver_refuses(chase.golem_speed(4..=3), &["golem_speed", "4..=3"]);
    every_driver_refuses(chase.imp_speed(0..=0).golem_speed(0..=0), &["nobody moves"]);
    every_driver_refuses(chase.imp_speed(1..=u32::MAX), &["imp_speed", "4294967295", "overflow"]);
    every_driver_refuses(chase.exit(u32::MAX), &["exit", "4294967295", "overflow"]);
    assert_error(chase_simple((7, 1), (3, 4), 5, 50), &["imp_spd is (7, 1)"]);
    assert_error(chase_simple((1, 7), (3, 4), 5, u32::MAX), &["imp_spd is (1, 7)", "exit_position", "overflow"]);
    assert_error(chase_simple((0, 0), (0, 0), 5, 50), &["golem_spd", "nobody moves"]);
    assert_error(chase_simple((1, 1), (1, 1), 5, 2_000_000), &["1,000,000 seconds", "exit_position is 2000000"]);
    assert!(chase_simple((0, 0), (0, 0), 50, 50).unwrap());
    assert!(chase_simple((7, 7), (1, 1), u32::MAX - 7, u32::MAX - 6).unwrap());
}

#[test]
fn race_settings() {
    let race = Race::default();
    every_driver_refuses(race.mario_speed(10..=1), &["mario_speed", "10..=1"]);
    every_driver_refuses(race.bowser_speed(2..=1), &["bowser_speed", "2..=1"]);
    every_driver_refuses(race.mario_moves(3, 2), &["mario_moves", "3 in 2"]);
    every_driver_refuses(race.mario_moves(0, 0), &["mario_moves", "0 in 0"]);
    every_driver_refuses(race.mario_moves(0, 2).bowser_speed(0..=0), &["nobody moves"]);
    every_driver_refuses(race.finish(u32::MAX), &["finish", "overflow"]);
    assert_error(move_bowser(u32::MAX), &["bowser", "4294967295", "overflow"]);
    assert_error(print_result(99, 98), &["99", "98", "isn't over"]);
}

#[test]
fn strife_settings() {
    let game = Strife::college();
    every_driver_refuses(game.die(0), &["die", "0"]);
    every_driver_refuses(game.cards([]), &["cards", "[]"]);
    every_driver_refuses(game.salaries([]), &["salaries", "[]"]);
    every_driver_refuses(game.house_prices([]), &["house_prices", "[]"]);
    every_driver_refuses(game.job_titles([""; 0]), &["job_titles", "[]"]);
    every_driver_refuses(game.strife_tiles([31]), &["strife_tiles", "31", "off the board"]);
    every_driver_refuses(game.strife_tiles([0]), &["strife_tiles", "0", "off the board"]);
    every_driver_refuses(game.payday_tiles([10, 10]), &["payday_tiles", "10 twice"]);
    every_driver_refuses(game.payday_tiles([5]), &["payday_tiles", "5", "no salary"]);
    every_driver_refuses(game.payday_tiles([9]), &["payday_tiles", "9", "no salary"]);
    every_driver_refuses(game.house_tile(30), &["house_tile", "30"]);
    every_driver_refuses(game.career_tile(17), &["career_tile", "house_tile", "17"]);
    every_driver_refuses(game.retire_tile(u32::MAX), &["retire_tile", "4294967295"]);
    every_driver_refuses(game.starting_money(i64::MAX), &["starting_money", "9223372036854775807", "overflow"]);
    every_driver_refuses(game.salaries([1, i64::MAX / 3]), &["salaries", "overflow"]);
    every_driver_refuses(game.house_prices([i64::MIN]), &["house_prices", "overflow"]);
    assert_eq!(game.die(u32::MAX).play_seed(1).unwrap().turns(), 3);
}

#[test]
fn a_negative_or_huge_setting_is_named() {
    let (chase, race, strife) = (Chase::default(), Race::default(), Strife::college());
    let refusals = [
        ("head_start", chase.head_start(-5).check()),
        ("exit", chase.exit(-5).check()),
        ("finish", race.finish(-5).check()),
        ("mario_start", race.mario_start(-5).check()),
        ("bowser_start", race.bowser_start(-5).check()),
        ("the first number of mario_moves", race.mario_moves(-5, 2).check()),
        ("the second number of mario_moves", race.mario_moves(1, -5).check()),
        ("die", strife.die(-5).check()),
        ("career_tile", strife.career_tile(-5).check()),
        ("house_tile", strife.house_tile(-5).check()),
        ("retire_tile", strife.retire_tile(-5).check()),
        ("head_start", chase_simple((1, 7), (3, 4), -5, 50).map(drop)),
        ("exit_position", chase_simple((1, 7), (3, 4), 5, -5).map(drop)),
    ];
    for (name, refusal) in refusals {
        assert_eq!(refusal.unwrap_err().to_string(), format!("{name} is -5, but it can't be negative"));
    }
    every_driver_refuses(chase.head_start(-5), &["head_start is -5"]);
    every_driver_refuses(
        chase.head_start((1_i64 << 32) + 5),
        &["is 4294967301, but the most that it can be is 4294967295"],
    );
    every_driver_refuses(strife.die((1_i64 << 32) + 6), &["die is 4294967302"]);
    assert_eq!(chase.head_start(-5).head_start(5), chase);
    assert_eq!(strife.die(-5).die(6), strife);
}

#[test]
fn a_speed_is_one_number_or_a_range_with_both_ends() {
    let (chase, race) = (Chase::default(), Race::default());
    assert_eq!(chase.golem_speed(4), chase.golem_speed(4..=4));
    assert_eq!(race.bowser_speed(2_usize), race.bowser_speed(2..=2_u32));
    let advice = "imp_speed is 1..7, which leaves out the 7. Write 1..=7 to include it, or else 1..=6";
    every_driver_refuses(chase.imp_speed(1..7), &[advice]);
    assert!(race.mario_speed(3..3).check().unwrap_err().to_string().ends_with("Write 3..=3 to include it"));
    every_driver_refuses(chase.golem_speed(-4), &["golem_speed is -4, but a speed can't be negative"]);
    every_driver_refuses(race.mario_speed(-1..=10), &["mario_speed is -1..=10, but a speed can't be negative"]);
    every_driver_refuses(chase.imp_speed(u128::MAX), &["overflow"]);
    assert_error(chase_simple((-1, 7), (3, 4), 5, 50), &["imp_spd is (-1, 7), but a speed can't be negative"]);
}

#[test]
fn a_chase_gives_its_numbers_only_if_they_are_sound() {
    let chase = Chase::default();
    assert_eq!(chase.numbers(), Ok(((1, 7), (3, 4), 5, 50)));
    assert_eq!(chase.imp_speed(2..=9).golem_speed(4).head_start(9).exit(80).numbers(), Ok(((2, 9), (4, 4), 9, 80)));
    assert_error(chase.head_start(-5).numbers(), &["head_start is -5"]);
    assert_error(chase.imp_speed(1..7).numbers(), &["leaves out the 7"]);
}

#[test]
fn money_beyond_two_billion_needs_no_suffix() {
    let rich = Strife::college().starting_money(5_000_000_000).salaries([3_000_000_000]);
    assert!(*rich.play().unwrap().outcome() > 14_000_000_000);
}

#[test]
fn bad_draws() {
    every_driver_refuses(one_shot(|dice| dice.roll(6..=1)), &["roll(6..=1)", "empty"]);
    every_driver_refuses(one_shot(|dice| dice.roll(0..0_usize)), &["roll(0..0)", "empty"]);
    every_driver_refuses(one_shot(|dice| dice.roll(0..i128::MIN)), &["empty"]);
    every_driver_refuses(one_shot(|dice| dice.roll(1..)), &["open range"]);
    every_driver_refuses(one_shot(|dice| dice.roll(0..=u128::MAX)), &["64 bits"]);
    every_driver_refuses(one_shot(|dice| dice.chance(5, 4)), &["chance(5, 4)"]);
    every_driver_refuses(one_shot(|dice| dice.chance(-1, 4)), &["chance(-1, 4)"]);
    every_driver_refuses(one_shot(|dice| dice.chance(0, 0)), &["chance(0, 0)"]);
    every_driver_refuses(one_shot(|dice| dice.pick::<u8>(&[])), &["pick", "empty"]);
    every_driver_refuses(WithMemo(one_shot(|dice| dice.pick::<u8>(&[])), true), &["pick", "empty"]);
    every_driver_refuses(one_shot(|dice| while dice.roll(1..=6) != 7 {}), &["draws", "limit"]);
    every_driver_refuses(one_shot(|dice| while dice.roll(1..=100_000) != 0 {}), &["draws", "limit"]);
}

#[test]
fn bad_scripts() {
    let chase = Chase::default();
    assert_error(chase.replay(&[1, 4, 1]), &["too short", "3 draws", "roll(3..=4)"]);
    assert_error(chase.replay(&[1, 4, 1, 4, 1]), &["too long", "5 draws", "after 4"]);
    assert_error(chase.replay(&[1, 5]), &["draw 2", "is 5", "3 to 4"]);
    assert_error(chase.replay(&[-1]), &["draw 1", "is -1"]);
    assert_error(chase.replay(&[(1 << 32) + 1]), &["draw 1", "4294967297"]);
    assert_error(Race::default().replay(&[2]), &["is 2", "1 or 0"]);
    assert_error(Race::default().mario_moves(0, 2).replay(&[1]), &["only 0"]);
    assert_error(Race::default().mario_moves(2, 2).replay(&[0]), &["only 1"]);
    assert_error(Strife::career().replay(&[5]), &["is 5", "0 to 4"]);
}

#[test]
fn bad_trials() {
    let chase = Chase::default();
    assert_error(chase.simulate(0), &["games is 0"]);
    assert_error(chase.simulate(-5), &["games is -5, but it must be at least 1"]);
    assert_error(chase.simulate(Trials::new(-5.0).seed(1)), &["games is -5, but it must be at least 1"]);
    assert_error(chase.simulate(2.5), &["games is 2.5, but it must be a whole number"]);
    assert_error(chase.simulate(f64::NAN), &["games is NaN"]);
    assert_error(chase.simulate(1e30), &["games is 1e30, but it must be from 1 to"]);
    assert_eq!(chase.simulate(1e3).unwrap().outcomes().games(), 1_000);
    assert_error(chase.simulate(Trials::new(10).threads(0)), &["threads is 0"]);
    assert_error(chase.simulate(Trials::new(10).threads(usize::MAX)), &["threads", "1,024"]);
    assert_error(chase.find(100, |play| play.turns() > 99), &["no game met", "100 games"]);
    every_driver_refuses(chase.adjust_limits(|limits| limits.turns(0)), &["turns is 0"]);
}

#[test]
fn the_turn_limit_is_exact_and_settable() {
    for memo in [false, true] {
        for length in [1, 31, 32, 33, 100] {
            let game = |limit| {
                let game = rules(|_| 0, |count, _| *count += 1, move |&count| (count == length).then_some(()));
                WithMemo(game, memo).adjust_limits(|limits| limits.turns(limit))
            };
            assert_eq!(game(length).play().unwrap().turns(), length);
            assert_eq!(game(length).simulate(20_000).unwrap().turns().count(&length), 20_000);
            assert_error(game(length - 1).play(), &["limit"]);
            assert_error(game(length - 1).simulate(20_000), &["limit"]);
        }
        let endless = WithMemo(rules(|_| 0, |face, dice| *face = dice.roll(1..=6), |_| None::<()>), memo);
        assert_error(endless.play(), &["1,000,000 turns", "game.patiently()"]);
        assert_error(endless.simulate(1_000_000), &["1,000,000 turns"]);
    }
}

#[test]
fn an_endless_game_whose_state_grows_is_stopped_before_it_fills_the_memory() {
    // A copy of the state for each of a million turns would take 500 GB.
    let hoarder = rules(|_| Vec::new(), |rolls, dice| rolls.push(dice.roll(1..=6_u8)), |_| None::<()>);
    assert_error(hoarder.play(), &["1,000,000 turns"]);
}

#[test]
fn a_failing_simulation_gives_the_same_error_at_any_thread_count() {
    let game = one_shot(|dice| {
        let number = dice.roll(0..1_000_000);
        dice.roll(number..=999_000)
    });
    let error = |threads| game.simulate(Trials::new(1_000_000).seed(1).threads(threads)).unwrap_err();
    assert!((2..10).all(|threads| error(threads) == error(1)));
}

#[test]
#[should_panic(expected = "the rules' own bug")]
fn a_panic_in_the_rules_stays_a_panic_and_stops_every_thread() {
    let game = one_shot(|dice| assert!(!dice.chance(1, 100_000), "the rules' own bug"));
    let _ = game.simulate(Trials::new(u64::MAX).threads(4));
}

#[test]
fn exact_names_the_limit_that_stopped_it() {
    let chase = |limits: Limits| Chase::default().adjust_limits(|_| limits).exact();
    let limits = Limits::new();
    assert_error(chase(limits.states(1_000)), &["1,000 states", "simulate"]);
    assert_error(chase(limits.branches(13)), &["13 branches", "patiently"]);
    assert_error(chase(limits.draws(1)), &["1 draw in", "patiently"]);
    assert_error(chase(limits.steps(10_000)), &["10,000 steps", "simulate"]);
    assert!(chase(limits.branches(14).draws(2)).is_ok());

    assert_error(rules(|_| 0_u64, |count, _| *count += 1, |_| None::<()>).exact(), &["5,000,000 states", "simulate"]);
    assert_error(one_shot(|dice| dice.roll(0..=u64::MAX)).exact(), &["10,000,000 branches"]);
    let history = rules(|_| Vec::new(), |rolls, dice| rolls.extend([dice.roll(1..=2_u64); 1_000]), |_| None::<()>);
    assert_error(history.adjust_limits(|_| limits.megabytes(50)).exact(), &["50 megabytes", "simulate"]);
    let every_number = one_shot(|dice| dice.roll(0..=u64::MAX)).adjust_limits(|_| limits.states(1_000));
    assert_error(every_number.simulate(u64::MAX), &["1,000 different outcomes"]);
}

#[test]
fn a_limit_says_how_far_the_work_got_and_can_be_told_from_a_fault() {
    let small = Chase::default().adjust_limits(|limits| limits.states(100).turns(3));
    let error = sweep(("N", [1]), "", |_| Ok(small.exact()?.mean_turns())).unwrap_err();
    assert!(error.is_limit() && error.to_string().contains("explored"), "{error}");
    assert_eq!(small.adjust_limits(|limits| limits.states(400)).limits(), Limits::new().states(400).turns(3));
    assert!(!Strife::college().die(0).exact().unwrap_err().is_limit());
}

#[test]
fn a_turn_that_is_plainly_too_wide_is_refused_early_and_a_lopsided_one_is_not() {
    let runs = AtomicU32::new(0);
    let ten_dice =
        one_shot(|dice| (0..10).map(|_| dice.roll(1..=6)).sum::<u32>() + runs.fetch_add(1, Relaxed) / u32::MAX);
    assert_error(ten_dice.exact(), &["10,000,000 branches", "60,466,176"]);
    assert!(runs.load(Relaxed) < 20_000);
    let while_ones = one_shot(|dice| (0..40).take_while(|_| dice.roll(1..=100) == 1).count());
    assert_eq!(while_ones.exact().unwrap().states(), 41);
}

#[test]
fn exact_reports_rules_that_are_not_pure() {
    let calls = AtomicU32::new(0);
    let next = || calls.fetch_add(1, Relaxed);
    assert_error(one_shot(|dice| dice.roll(1..=6) + next()).exact(), &["different state"]);
    assert_error(one_shot(|dice| dice.roll(1..=6 + next())).exact(), &["in place of"]);
    calls.store(0, Relaxed);
    assert_error(one_shot(|dice| next() == 0 && dice.chance(0, 2)).exact(), &["fewer draws"]);
}
