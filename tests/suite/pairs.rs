//! Correlation, two-way tables and scatter charts.

use std::f64::consts::FRAC_1_SQRT_2;

use impish::prelude::*;

use crate::common::{assert_close, assert_error, assert_says};

fn first_and_total(dice: &mut Dice) -> (i64, i64) {
    let first = dice.roll(1..=6);
    (first, first + dice.roll(1..=6))
}

#[test]
fn a_die_and_the_total_of_two_have_the_known_correlation() {
    let game = experiment(first_and_total);
    assert_close(game.exact().unwrap().outcomes().correlation().unwrap(), FRAC_1_SQRT_2, 1e-12);
    assert_close(game.fractions().unwrap().correlation().unwrap(), FRAC_1_SQRT_2, 1e-12);
    let far_off = Die::of(first_and_total).map(|&(first, total)| (first + (1 << 60), -total));
    assert_close(far_off.correlation().unwrap(), -FRAC_1_SQRT_2, 1e-12);
    let run = game.simulate(Trials::new(100_000).seed(1)).unwrap();
    assert!(run.outcomes().estimate_correlation().unwrap().contains(FRAC_1_SQRT_2));
    assert_close(Die::sides(2).map(|&face| (face == 1, face)).correlation().unwrap(), -1.0, 1e-12);
    assert_error(Die::sides(6).map(|&face| (face, 1)).correlation(), &["the second of the pair is always the same"]);
}

/// Anscombe's first set.
#[test]
fn decimals_have_a_correlation_and_a_scatter() {
    let across = [10.0, 8.0, 13.0, 9.0, 11.0, 14.0, 6.0, 4.0, 12.0, 7.0, 5.0];
    let up = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68];
    let pairs: Sample<(f64, f64)> = across.into_iter().zip(up).collect();
    assert_close(pairs.correlation().unwrap(), 0.816_420_5, 1e-7);
    assert_says(
        &pairs.scatter().to_string(),
        &["Scatter chart of 11 pairs", "The correlation is 0.8164 (95% interval"],
    );
    assert!(pairs.to_csv().unwrap().starts_with("\"First\",\"Second\"\n10.0,8.04\n"));
    assert_eq!(pairs.map(|pair| pair.0).mean().unwrap(), 9.0);
}

/// These pairs are far from normal, and Fisher's own interval would miss about one time in four.
#[test]
fn the_interval_for_a_correlation_holds_it_about_19_times_in_20() {
    let game = experiment(|dice| {
        let wait = dice.exponential_with_mean(1);
        (wait, wait * dice.uniform(0..1))
    });
    let estimate =
        |seed| game.sample(Trials::new(1_000).seed(seed).threads(1)).unwrap().estimate_correlation().unwrap();
    let held = (0..400).filter(|&seed| estimate(seed).contains(0.6_f64.sqrt())).count();
    assert!((358..=395).contains(&held), "{held}");
}

#[test]
fn a_two_way_table_has_margins() {
    let weather = [(("Rain", true), 3), (("Rain", false), 1), (("=Sun", false), 6)];
    let table = Tally::from_counts(weather).unwrap().two_way("Weather", "Late");
    assert_says(
        &table.to_string(),
        &["counts of games", "Weather \\ Late false true All\n=Sun 6 0 6\nRain 1 3 4\nAll 7 3 10"],
    );
    assert!(table.to_csv().unwrap().ends_with("\"'=Sun\",6,0,6\n\"Rain\",1,3,4\n\"All\",7,3,10\n"));
    let die = Die::weighted(weather);
    assert_says(&die.two_way("Weather", "Late").to_string(), &["Rain 0.1000 0.3000 0.4000\nAll 0.7000 0.3000 1"]);
    assert_says(
        &die.fractions().unwrap().two_way("Weather", "Late").to_string(),
        &["=Sun 3/5 0 3/5\nRain 1/10 3/10 2/5"],
    );
    assert_error(Die::sides(201).map(|&face| (0, face)).two_way("A", "B").to_csv(), &["200 columns", ".map("]);
}
