//! Sweeps, "check my program" and CSV. Reference p-values are SciPy's.

use crate::common::known_games::{ChutesAndLadders, one_shot};
use crate::common::{assert_close, assert_error, scratch};
use impish::prelude::*;
use impish::{Distribution, Fit, Verdict};

fn check<T: Ord + std::fmt::Debug, const N: usize>(counts: [(T, u64); N], rules: &Distribution<T>) -> Fit {
    check_counts(&Tally::from_counts(counts).unwrap(), rules).unwrap()
}

#[test]
fn a_head_start_of_2_is_fairest() {
    let escapes = |feet| Ok(Chase::default().head_start(feet).exact()?.probability(&Fate::Escaped));
    let odds = sweep(("Head start", 0..=10), "Escapes", escapes).unwrap();
    let fair = odds.closest_to(0.5).unwrap();
    assert_eq!((*fair.before().unwrap().0, *fair.setting(), *fair.after().unwrap().0), (1, 2, 3));
    assert_close(fair.figure(), 0.4966, 5e-5);
    assert!(fair.to_string().starts_with("Closest to 0.5: Head start = 2 gives 0.4966.\n"));

    let edge = odds.closest_to(1.0).unwrap();
    assert!(edge.after().is_none() && edge.to_string().contains("a wider sweep may come closer"));
    assert_error(odds.closest_to(f64::NAN), &["target is NaN"]);
}

#[test]
fn a_bad_sweep_names_its_setting() {
    assert_error(
        sweep(("Die", 0..3), "Mean", |sides| Strife::career().die(sides).exact()?.outcomes().mean()),
        &["at Die = 0: die is 0"],
    );
    assert_error(sweep(("Die", 3..3), "Mean", |_| Ok(1.0)), &["Die", "no values"]);
    assert_error(sweep(("Die", 3..), "Mean", |_| Ok(1.0)), &["Die", "10,000"]);
    assert_error(sweep(("Die", [6]), "Mean", |_| Ok(f64::NAN)), &["Die = 6", "NaN"]);
    assert_error(sweep_grid(("A", 0..200), ("B", 0..200), "C", |_, _| Ok(1.0)), &["40,000", "10,000"]);
}

#[test]
fn a_grid_keeps_each_figure_with_its_settings() {
    let grid = sweep_grid(("Tens", [1, 2]), ("Units", [3, 4, 5]), "Number", |x, y| Ok(f64::from(10 * x + y))).unwrap();
    assert!(grid.iter().all(|(x, y, figure)| f64::from(10 * x + y) == figure));
    assert_eq!(
        grid.to_csv().unwrap(),
        "\"Tens\",\"Units\",\"Number\"\n1,3,13.0\n1,4,14.0\n1,5,15.0\n2,3,23.0\n2,4,24.0\n2,5,25.0\n"
    );
    assert_eq!(grid.to_string(), "Number by Tens (across) and Units (up)\n    1   2\n5  15  25\n4  14  24\n3  13  23");
}

#[test]
fn the_student_learns_which_reading_fits() {
    let counts = [(Fate::Escaped, 8_530), (Fate::Captured, 1_470)];
    let wrong = check(counts, Chase::default().exact().unwrap().outcomes());
    assert_eq!(wrong.verdict(), Verdict::DoesNotFit);
    assert!(wrong.to_string().starts_with("These counts do not fit the rules."));
    let right = check(counts, Chase::default().golem_must_pass(true).exact().unwrap().outcomes());
    assert_eq!(right.verdict(), Verdict::Fits);
    assert_close(right.p_value(), 0.988733048508, 1e-9);
}

#[test]
fn each_verdict_on_a_die() {
    let die = one_shot(|dice| dice.roll(1..=6)).exact().unwrap();
    let die = die.outcomes();
    assert_close(check([(1, 5), (2, 8), (3, 9), (4, 8), (5, 10), (6, 20)], die).p_value(), 0.01990522033477438, 1e-12);
    assert_eq!(check([(1, 2), (4, 1)], die).verdict(), Verdict::TooFewGames);

    let all_sixes = check([(6, 8)], die);
    assert_eq!(all_sixes.verdict(), Verdict::DoesNotFit);
    assert_close(all_sixes.p_value(), 3.572245084590762e-6, 1e-15);

    let off_by_one = check([(0, 3), (1, 100), (2, 100)], die);
    assert_eq!((off_by_one.verdict(), off_by_one.p_value()), (Verdict::Impossible, 0.0));
    assert!(off_by_one.to_string().contains("0 is impossible, but came up 3 times"));
    assert_error(check_counts(&Tally::from_counts([]).unwrap(), die), &["0 games"]);
}

#[test]
fn pooling_does_not_hide_a_rare_outcome_that_is_common() {
    let rules = one_shot(|dice| if dice.chance(1, 1_000_000) { 2 } else { dice.roll(0..2) }).exact().unwrap();
    assert_eq!(check([(0, 500), (1, 400), (2, 100)], rules.outcomes()).verdict(), Verdict::DoesNotFit);
    let many = check([(0, 999_994), (1, 999_994), (2, 12)], rules.outcomes());
    assert_close(many.p_value(), 100.0 * 1.3645839136517897e-6, 1e-8);

    let race = Race::default().exact().unwrap();
    assert_eq!(check([(Winner::Mario, 999), (Winner::Bowser, 1)], race.outcomes()).verdict(), Verdict::TooFewGames);
    assert_close(
        check([(Winner::Mario, 996), (Winner::Bowser, 4)], race.outcomes()).p_value(),
        0.013249943042850336,
        1e-9,
    );
}

#[test]
fn a_length_past_the_cut_is_unlikely_but_not_impossible() {
    let odds = ChutesAndLadders::default().exact().unwrap();
    assert_eq!(check([(5_000, 1)], odds.turns()).verdict(), Verdict::DoesNotFit);
    assert_eq!(check([(6, 1)], odds.turns()).verdict(), Verdict::Impossible);
}

#[test]
fn the_check_objects_to_one_correct_program_in_20() {
    fn objections<G: Game<State: Clone + Eq + std::hash::Hash> + Sync>(game: G, games: u64) -> f64
    where
        G::Outcome: Ord + std::hash::Hash + Send + std::fmt::Debug,
    {
        let odds = game.exact().unwrap();
        let verdict = |seed| {
            let run = game.simulate(Trials::new(games).seed(seed).threads(1)).unwrap();
            check_counts(run.outcomes(), odds.outcomes()).unwrap().verdict()
        };
        (0..3_000).filter(|&seed| verdict(seed) != Verdict::Fits).count() as f64 / 3_000.0
    }
    // 4 standard errors.
    assert_close(objections(Chase::default(), 1_000), 0.05, 0.016);
    assert_close(objections(Strife::college(), 200), 0.05, 0.016);
    assert_close(objections(Strife::career(), 3_000), 0.05, 0.016);
    assert_close(objections(crate::common::known_games::pig(), 100), 0.05, 0.016);
}

#[test]
fn csv_has_numbers_in_full_and_labels_as_text() {
    let odds = one_shot(|dice| if dice.chance(1, 3) { -20_000 } else { 5 }).exact().unwrap();
    assert_eq!(
        odds.outcomes().to_csv().unwrap(),
        "\"Outcome\",\"Probability\"\n-20000,0.3333333333333333\n5,0.6666666666666666\n"
    );

    let labels: Tally<&str> = ["=1+1", "-2", "a, \"b\"\nc", "Zoë"].into_iter().collect();
    let csv = "\"'@name\",\"Count\"\n\"'-2\",1\n\"'=1+1\",1\n\"Zoë\",1\n\"a, \"\"b\"\"\nc\",1\n";
    labels.labelled("@name").save_csv(scratch("labels.csv")).unwrap();
    assert_eq!(std::fs::read_to_string(scratch("labels.csv")).unwrap(), format!("\u{feff}{csv}"));

    let swept = sweep(("Speed", [1..=2]), "Turns", |_| Ok(f64::INFINITY)).unwrap();
    assert_eq!(swept.to_csv().unwrap(), "\"Speed\",\"Turns\"\n\"1..=2\",inf\n");
    assert_error(swept.save_csv(scratch("no/such/folder.csv")), &["no/such/folder.csv", "can't be written"]);
}
