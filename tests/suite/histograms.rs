//! A histogram's bins are equal, and their heights can be compared, whatever steps its series come in.

use impish::prelude::*;

use crate::common::assert_close;
use crate::common::known_games::rules;

struct Bin {
    from: f64,
    width: f64,
    heights: Vec<f64>,
}

/// For values with a grid of 1, and with the rows that are off the chart.
fn rows(histogram: &Histogram) -> Vec<Bin> {
    let bin = |line: &str| {
        let fields: Vec<f64> = line.split(',').map(|field| field.parse().unwrap()).collect();
        Bin { from: fields[0], width: fields[1] - fields[0] + 1.0, heights: fields[2..].to_vec() }
    };
    histogram.to_csv().unwrap().lines().skip(1).map(bin).collect()
}

/// The mean of so many d6, times 100.
fn mean(dice: u32) -> Die<i64> {
    Die::sides(6).sum_of(dice).map(|sum| sum * 100 / i64::from(dice))
}

fn means(dice: &[u32]) -> Histogram {
    dice.iter().fold(Histogram::new(), |histogram, &dice| histogram.series("", &mean(dice)))
}

#[test]
fn means_of_2_dice_and_of_30_share_bins_that_are_centred_on_the_coarser_values() {
    let bins = rows(&means(&[2, 30]));
    assert_eq!(bins.len(), 11);
    for (place, bin) in (0..).zip(&bins) {
        let place = f64::from(place);
        assert_eq!((bin.from, bin.width), (75.0 + 50.0 * place, 50.0));
        assert_close(bin.heights[0], (6.0 - (place - 5.0).abs()) / 36.0 / 50.0, 1e-15);
    }
    // The sums from 98 to 112, by the normal curve with a variance of 87.5.
    assert_close(bins[5].heights[1] * 50.0, 0.5773, 0.003);

    let simulated = |dice| mean(dice).simulate(Trials::new(2_000).seed(1)).unwrap().outcomes().clone();
    let sampled = rows(&Histogram::new().series("", &simulated(2)).series("", &simulated(30)));
    assert!(sampled.iter().map(|bin| (bin.from, bin.width)).eq(bins.iter().map(|bin| (bin.from, bin.width))));
    assert!(means(&[2, 30]).bins(40).to_string().contains("has 11 bins, not 40. The values come in steps of 50,"));
}

#[test]
fn means_of_any_number_of_dice_follow_the_normal_curve_with_no_comb() {
    for dice in (7..=95).filter(|dice| 100 % dice != 0) {
        let variance = 35.0 / 12.0 * 10_000.0 / f64::from(dice);
        let density =
            |at: f64| (-(at - 350.0).powi(2) / 2.0 / variance).exp() / (std::f64::consts::TAU * variance).sqrt();
        let bins = rows(&means(&[dice]).density());
        // The first and last rows may be off the chart. A comb is out by a fifth or more.
        for bin in &bins[1..bins.len() - 1] {
            let error = (bin.heights[0] - density(bin.from + bin.width / 2.0)) / density(350.0);
            assert!(bin.width == bins[1].width && error.abs() < 0.08, "{dice} dice, from {}: {error}", bin.from);
        }
    }
}

#[test]
fn any_two_means_rise_and_fall_once_with_no_gaps() {
    for pair in [[1, 30], [2, 7], [2, 10], [2, 29], [3, 4], [3, 30], [5, 12], [10, 100]] {
        let bins = rows(&means(&pair).log_scale());
        assert!(bins.len() >= 5 && bins.iter().all(|bin| bin.width == bins[0].width), "{pair:?}");
        for series in 0..2 {
            let mut rises: Vec<bool> =
                bins.windows(2).map(|two| two[1].heights[series] > two[0].heights[series]).collect();
            rises.dedup();
            assert!(rises == [true, false] || pair[series] == 1 && rises == [false], "{pair:?}");
        }
    }
}

#[test]
fn a_mean_that_is_cut_down_from_a_float_has_the_same_steps() {
    // 2.3 times 100 is a little under 230.
    let cut = Die::sides(6).sum_of(10).map(|&sum| (sum as f64 / 10.0 * 100.0) as i64);
    assert!(cut.probability(&229) > 0.0);
    let bins = rows(&Histogram::new().series("", &cut).log_scale());
    assert!(bins.len() > 20 && bins.iter().all(|bin| bin.heights[0] > 0.0 && bin.width % 10.0 == 0.0));
}

#[test]
fn a_few_values_keep_a_bar_each_and_so_do_more_if_asked() {
    let d6 = Die::sides(6);
    let doubled = Histogram::new().series("", &d6.map(|pips| 2 * pips)).series("", &d6.sum_of(2));
    assert_eq!([rows(&doubled).len(), rows(&doubled.density()).len()], [11, 6]);
    assert_eq!(rows(&means(&[2, 10]).probability().log_scale()).len(), 51);
}

#[test]
fn the_last_bin_is_never_wider_and_is_narrower_only_where_the_data_stops_dead() {
    let equal =
        [Die::sides(61), Die::sides(101), Die::sides(1_001), Die::sides(100).sum_of(2), Die::sides(71).sum_of(3)];
    for die in equal {
        let bins = rows(&Histogram::new().series("", &die).log_scale());
        assert!(bins.iter().all(|bin| bin.width == bins[0].width));
    }
    let prime = rows(&Histogram::new().series("", &Die::sides(1_009)));
    assert!((0.9..1.0).contains(&(prime[prime.len() - 1].width / prime[0].width)));
    prime.iter().for_each(|bin| assert_close(bin.heights[0], 1.0 / 1_009.0, 1e-15));
}

#[test]
fn strife_has_bins_of_10_000_dollars_whatever_the_luck() {
    let widths = |histogram: Histogram| -> Tally<i64> {
        let bins = rows(&histogram);
        bins[1..bins.len() - 1].iter().map(|bin| bin.width as i64).collect()
    };
    let (college, career) = (Strife::college(), Strife::career());
    for loan in (0..=120_000).step_by(20_000) {
        let odds = college.starting_money(-loan).exact().unwrap();
        assert_eq!(widths(Histogram::new().series("", odds.outcomes())).probability(&9_001), 1.0, "{loan}");
    }
    for (seed, games) in (0..150).zip([2_000, 4_000, 10_000].into_iter().cycle()) {
        let [first, second] = [&college, &career].map(|game| game.simulate(Trials::new(games).seed(seed)).unwrap());
        let both = Histogram::new().series("", first.outcomes()).series("", second.outcomes());
        assert_eq!(widths(both).probability(&9_001), 1.0, "{seed}");
    }
}

#[test]
fn games_that_never_end_are_in_their_columns_unit_or_say_theirs() {
    let odds = rules(|dice| dice.roll(0..4), |_, _| {}, |&roll| (roll > 0).then_some(roll)).exact().unwrap();
    let histogram = Histogram::new().series("", odds.outcomes());
    let counted = histogram.series("", &Tally::from_counts([(1, 200)]).unwrap()).counts();
    assert!(counted.to_csv().unwrap().ends_with("3,3,50.0,0.0\n\"Never ends\",,50.0,0.0\n"));
    assert!(histogram.density().to_csv().unwrap().ends_with("\"Never ends\",\"(probability)\",0.25\n"));
}
