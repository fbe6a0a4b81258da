//! Reference values are SciPy's.

use crate::common::known_games::{one_shot, rules};
use crate::common::{assert_close, assert_error};
use impish::prelude::*;

#[test]
fn a_tallys_statistics() {
    let tally: Tally<i32> = [2, 4, 4, 4, 5, 5, 7, 9].into_iter().collect();
    assert_eq!((tally.mean().unwrap(), tally.sd().unwrap()), (5.0, 2.0));
    assert_eq!([0.0, 0.125, 0.126, 0.5, 0.51, 1.0].map(|q| tally.quantile(q).unwrap()), [2, 2, 4, 4, 5, 9]);
    assert_eq!((tally.cumulative(&6), tally.probability(&3), tally.count_of(|&n| n > 4)), (0.75, 0.0, 4));
    assert_eq!(tally.map(|n| n % 2), Tally::from_counts([(1, 3), (0, 4), (1, 1), (8, 0)]).unwrap());
    for q in [-0.1, 95.0, f64::NAN] {
        assert_error(tally.quantile(q), &["quantile", &q.to_string()]);
    }
    assert_error(Tally::from_counts([(1, u64::MAX), (2, 1)]), &["overflows"]);
}

#[test]
fn rounding_does_not_move_a_quantile() {
    for sides in 1..=100 {
        let odds = one_shot(|dice| dice.roll(1..=sides)).exact().unwrap();
        let tally: Tally<u32> = (1..=sides).collect();
        for face in 1..=sides {
            let q = f64::from(face) / f64::from(sides);
            assert_eq!((odds.outcomes().quantile(q).unwrap(), tally.quantile(q).unwrap()), (face, face));
        }
    }
}

#[test]
fn huge_values_keep_their_spread_and_many_branches_their_sum() {
    let tally: Tally<i64> = [i64::MAX - 2, i64::MAX].into_iter().collect();
    assert_eq!(tally.sd().unwrap(), 1.0);
    let odds = one_shot(|dice| dice.roll(0..1_000_000) < 700_000).exact().unwrap();
    assert_close(odds.probability(&true), 0.7, 1e-15);
}

#[test]
fn an_empty_tally_gives_no_made_up_figures() {
    let empty: Tally<i32> = [].into_iter().collect();
    assert_error(empty.mean(), &["no games"]);
    assert_error(empty.median(), &["no games"]);
    assert_error(empty.min(), &["no games"]);
    assert_error(empty.estimate_mean(), &["no games"]);
    assert_eq!((empty.estimate(&1).low(), empty.estimate(&1).high()), (0.0, 1.0));
    assert_eq!(empty.to_string(), "These are the counts from 0 games.");
}

#[test]
fn wilsons_interval_holds_at_none_and_at_all() {
    for (hits, games, low, high) in [
        (0, 10, 0.0, 0.27753279986288926),
        (10, 10, 0.7224672001371109, 1.0),
        (81, 263, 0.2552885198782742, 0.36620957698280004),
        // The low end is where one hit has a chance of 4%: 1 − 0.96^(1/n).
        (1, 1_000_000_000, 4.082199451942198e-11, 5.664934243297439e-09),
    ] {
        let estimate = Tally::from_counts([(true, hits), (false, games - hits)]).unwrap().estimate(&true);
        assert_close(estimate.low(), low, 1e-12 * low);
        assert_close(estimate.high(), high, 1e-12 * high);
    }
}

#[test]
fn a_narrow_interval_shows_ends_that_differ() {
    let tally = Tally::from_counts([(true, 5_000_000_000), (false, 5_000_000_000)]).unwrap();
    assert_eq!(tally.estimate(&true).to_string(), "0.50000 (95% interval 0.49999 to 0.50001)");
}

#[test]
fn a_means_interval_is_students() {
    for (games, t) in
        [(2, 12.706204736174694), (30, 2.045229642132703), (10_000, 1.960201263621357), (10_002, 1.960201216164641)]
    {
        let estimate = Tally::from_counts([(9, games / 2), (11, games / 2)]).unwrap().estimate_mean().unwrap();
        assert_close((estimate.high() - 10.0) * (games as f64 - 1.0).sqrt(), t, 1e-7);
    }
    let one_game: Tally<u8> = [3].into_iter().collect();
    assert_eq!(one_game.estimate_mean().unwrap().to_string(), "3 (the only value seen, so there is no interval)");
}

#[test]
fn intervals_cover_the_truth_19_times_in_20() {
    let runs: Vec<_> =
        (0..2_000).map(|seed| Chase::default().simulate(Trials::new(500).seed(seed).threads(1)).unwrap()).collect();
    let chances = runs.iter().filter(|run| run.outcomes().estimate(&Fate::Escaped).contains(0.7978354681917765));
    let means = runs.iter().filter(|run| run.turns().estimate_mean().unwrap().contains(10.175064241353414));
    // 4 standard errors.
    assert_close(chances.count() as f64, 1_900.0, 39.0);
    assert_close(means.count() as f64, 1_900.0, 39.0);
}

#[test]
fn simulate_needs_nothing_of_the_state_and_runs_every_turn() {
    let calls = std::sync::atomic::AtomicU64::new(0);
    let turn = |purse: &mut f64, dice: &mut Dice| {
        calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        *purse *= dice.pick(&[0.5, 0.9]);
    };
    let run = rules(|_| 1.0, turn, |&purse| (purse < 0.1).then_some(())).simulate(50_000).unwrap();
    assert_eq!(
        run.turns().iter().map(|(turns, count)| turns * count).sum::<u64>(),
        calls.load(std::sync::atomic::Ordering::Relaxed)
    );
}
