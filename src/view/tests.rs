//! Every display of a result shows its remarks once, and owns up to games whose values are unknown.

use super::charts::ToChart;
use super::notebook::Exhibit;
use super::{BarChart, Histogram, slider};
use crate::engine::Playable;
use crate::label::Label;
use crate::rules::game_with_turns;
use crate::stats::{Distribution, Missing, Tally, compare};

#[test]
fn every_display_shows_a_remark_once() {
    let remarks = || vec!["A <note>.".to_string(); 2];
    let game = game_with_turns(|_| 0, |at: &mut u8, dice| *at += dice.roll(1..=2), |&at| (at > 1).then_some(at));
    let tally = [1, 2].into_iter().collect::<Tally<u8>>().remarking(&remarks());
    let odds = game.exact().unwrap().outcomes().clone().remarking(&remarks());
    let fractions = game.fractions().unwrap().remarking(&remarks());
    let both = compare(("A", &tally), ("B", &odds)).unwrap();

    macro_rules! each {
        ($($shown:expr),*) => {$(
            let page = $shown.exhibit().unwrap();
            assert_eq!(page.plain.matches("Note: A <note>.").count(), 1, "{}", stringify!($shown));
            assert_eq!(page.html.matches("Note: A &lt;note&gt;.").count(), 1, "{}", stringify!($shown));
        )*};
    }
    macro_rules! each_with_its_table {
        ($($shown:expr),*) => {$(
            each!($shown, $shown.table());
            assert_eq!($shown.to_string().matches("Note: A <note>.").count(), 1, "{}", stringify!($shown));
        )*};
    }
    each_with_its_table!(tally, odds, fractions, both);
    each!(Histogram::new().series("A", &tally).series("B", &odds), BarChart::new().series("A", &tally));
    each!(slider(("N", [1]), |_| Ok(Histogram::new().series("A", &tally))).unwrap());
}

#[test]
fn a_long_note_is_drawn_to_its_end() {
    let tally = [1].into_iter().collect::<Tally<u8>>().remarking(&["Many words. ".repeat(200) + "Last."]);
    let picture = Histogram::new().series("", &tally).to_chart().unwrap().picture().unwrap();
    assert!(picture.texts.iter().any(|(text, _)| text.ends_with("Last.")));
}

#[test]
fn games_that_could_have_any_value_give_a_range() {
    let missing = Missing { anywhere: 0.25, never_ends: 0.125, ..Missing::default() };
    let odds = Distribution::merged(vec![1, 2], &[0.5, 0.125], missing, Label::new("Score"));
    let curve = Histogram::new().series("Mine", &odds).at_least();
    let chart = curve.to_chart().unwrap();
    assert_eq!(chart.marks[0].points, [(1.0, 0.625), (2.0, 0.125), (2.0, 0.375), (1.0, 0.875)]);
    assert!(chart.footnote.contains("too low by up to 0.2500") && chart.footnote.contains("games that never end"));
    let csv = curve.to_csv().unwrap();
    assert!(csv.ends_with("bound)\"\n1,1,0.625,0.875\n2,2,0.125,0.375\n\"Cut off\",,0.25,\n\"Never ends\",,0.125,\n"));

    let table = odds.table().at_most();
    let words = table.to_string();
    assert!(["0.5000 to 0.7500", "could have any value", "games that never end"].iter().all(|it| words.contains(it)));
    assert!(
        table
            .to_csv()
            .unwrap()
            .contains("\"At most\",\"At most (upper bound)\"\n1,0.5,0.5,0.75\n2,0.125,0.625,0.875\n")
    );
}
