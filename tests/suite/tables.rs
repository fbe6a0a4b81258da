//! What tables say, and what they leave out.

use crate::common::known_games::one_shot;
use crate::common::{assert_close, assert_error, scratch};
use impish::prelude::*;

fn tally<T: Ord, const N: usize>(counts: [(T, u64); N]) -> Tally<T> {
    Tally::from_counts(counts).unwrap()
}

fn words(shown: impl ToString) -> String {
    shown.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(shown: impl ToString, part: &str) {
    let text = words(shown);
    assert!(text.contains(part), "{part:?} is not in: {text}");
}

#[test]
fn three_dice_show_whole_and_any_table_can() {
    let odds = one_shot(|dice| (0..3).map(|_| dice.roll(1..=6)).sum::<u32>()).exact().unwrap();
    assert!(words(&odds).starts_with("These are exact odds. Outcome Probability 3 0.00463 4 0.0139"));
    assert!(words(&odds).ends_with("18 0.00463 Mean: 10.50."), "{odds}");
    assert_says(odds.outcomes().table().at_least().at_most(), "11 0.1250 0.5000 0.6250");
    assert_eq!((1..=500).collect::<Tally<u32>>().table().to_string().lines().count(), 501);
}

#[test]
fn a_roll_shows_every_total_and_at_least_each() {
    let shown = words(Die::parse("2d6").unwrap());
    assert_says(&shown, "Outcome Probability At least 2 0.0278 1 3 0.0556 0.9722");
    assert!(shown.ends_with("12 0.0278 0.0278 Mean: 7."), "{shown}");
    // Of 1,679,616 throws, 135,954 make 28. By symmetry, half of the others make more.
    let fireball = words(Die::parse("8d6").unwrap());
    assert_says(&fireball, " 28 0.0809 0.5405 ");
    assert_says(&fireball, " 48 5.95e-7 5.95e-7 The median is 28,");
    assert!(fireball.ends_with("The standard deviation is 4.830. Mean: 28."), "{fireball}");
    // To make 4, no die explodes: 3 throws of 216.
    assert_says(Die::parse("3d6!").unwrap(), "At least 3 0.00463 1 4 0.0139 0.9954");
    assert!(!Die::weighted([("hit", 1), ("miss", 2)]).to_string().contains("At least"));
}

#[test]
fn a_huge_roll_gathers_its_rows() {
    assert_says(Die::sides(5_000), " 4,999 0.000200 0.000400 5,000 0.000200 0.000200 The median");
    let huge = words(Die::sides(10_000));
    assert_says(&huge, "At least 1 to 2 0.000200 1 3 to 4 0.000200 0.9998 ");
    assert_says(&huge, " 9,999 to 10,000 0.000200 0.000200 There are more than 5,000 totals, so each row gathers 2");
    assert_says(Die::sides(5_001), " 5,001 0.000200 0.000200 There are more");
}

#[test]
fn numbers_keep_what_matters() {
    assert_says(one_shot(|dice| dice.roll(2_000..=2_001)).exact().unwrap(), "Mean: 2,000.5.");
    assert_says(one_shot(|dice| dice.roll(7_000_000..=7_000_001)).exact().unwrap(), "Mean: 7,000,000.5.");
    let fair = one_shot(|dice| if dice.roll(1..=37) == 1 { 36 * 7 } else { -7 }).exact().unwrap();
    assert_says(fair, "Mean: 0.");
    let edge = one_shot(|dice| i32::from(dice.chance(1, 250))).exact().unwrap();
    assert_says(edge.outcomes().labelled(Label::money("Prize")), "Mean: $0.0040.");
}

#[test]
fn names_get_no_mean_and_no_ranking() {
    let winners = tally([(0, 6), (1, 4)]).labelled(Label::names("Winner"));
    assert!(!winners.to_string().contains("Mean"));
    let fates = Chase::default().exact().unwrap();
    assert!(!compare(("A", fates.outcomes()), ("B", fates.outcomes())).unwrap().to_string().contains("above"));
    assert!(!compare(("A", &winners), ("B", &winners)).unwrap().to_string().contains("above"));
    assert!(!one_shot(|dice| dice.roll(1..=2)).simulate(9).unwrap().to_string().contains("Turns"));
}

#[test]
fn a_comparison_takes_more_sides_and_owns_up_to_luck() {
    let (low, near, high) = (tally([(0, 50), (2, 50)]), tally([(0, 45), (2, 55)]), tally([(2, 50), (4, 50)]));
    let all = compare(("Low", &low), ("Near", &near)).unwrap().and(("High", &high)).unwrap();
    // Welch: 1.972 × √(200 / 9,900 - 1 / 9,900) = 0.2796, and 1.972 × √(200 / 9,900) = 0.2803.
    assert_says(&all, "Low minus the mean of Near is -0.1000 (95% interval -0.3796 to 0.1796). That could be luck");
    assert_says(&all, "Low minus the mean of High is -2 (95% interval -2.280 to -1.720). That is unlikely to be luck");
    // DeLong's variance is 2 × (1/16) / 100, which is that of 150 single games.
    assert_says(&all, "Low ends below High 0.7500 (0.6750 to 0.8125)");
    assert_eq!(
        all.to_csv().unwrap(),
        "\"Outcome\",\"Low\",\"Near\",\"High\"\n0,0.5,0.45,0.0\n2,0.5,0.55,0.5\n4,0.0,0.0,0.5\n"
    );
}

#[test]
fn a_sweeps_best_setting_does_not_depend_on_their_order() {
    for settings in [[1, 2, 3, 4], [4, 3, 2, 1], [3, 1, 4, 2]] {
        let swept = sweep(("N", settings), "F", |n: i32| Ok(f64::from((2 * n - 5).abs()))).unwrap();
        let closest = swept.closest_to(0.0).unwrap();
        assert_eq!((closest.before(), *closest.setting(), closest.after()), (Some((&1, 3.0)), 2, Some((&3, 1.0))));
        assert_eq!((*swept.lowest().setting(), *swept.highest().setting()), (2, 1));
    }
    let long = sweep(("N", 0..=100), "F", |n| Ok(f64::from(n))).unwrap();
    assert_says(&long, "98 98 100 100 The table has one in 7");
    assert_eq!(long.table().to_string().lines().count(), 102);
}

#[test]
fn simulations_and_histograms_save_as_csv() {
    let run = Chase::default().imp_speed(9..=9).simulate(7).unwrap();
    assert_eq!(run.to_csv().unwrap(), "\"Quantity\",\"Value\",\"Count\"\n\"Fate\",\"Escaped\",7\n\"Turns\",5,7\n");
    let histogram = Histogram::new().series("=Mine", &tally([(1, 1), (2, 1), (4, 2)])).bins(2);
    assert_eq!(
        histogram.counts().to_csv().unwrap(),
        "\"From\",\"To\",\"'=Mine: Count of games per bin of 2\"\n1,2,2.0\n3,4,2.0\n"
    );
    assert_error(Histogram::new().save_csv(scratch("none.csv")), &["no data"]);
}

#[test]
fn a_running_mean_closes_in_with_the_right_interval() {
    let chart =
        convergence_of_mean(&one_shot(|dice| dice.roll(1..=6)), Trials::new(35_000).seed(1)).unwrap().to_string();
    let figures: Vec<f64> = chart.split([' ', ')']).filter_map(|word| word.parse().ok()).collect();
    // A die's variance is 35/12.
    assert_close(figures[2] - figures[1], 2.0 * 1.96 / 12_000_f64.sqrt(), 0.0015);
    assert_close(figures[0], 3.5, 0.04);
}
