//! What a live page is handed. Each test has a process of its own, since a page can't be taken back.

use std::sync::Mutex;
use std::time::Duration;

use impish::prelude::*;
use impish::{WebPage, begin_cell};

use crate::common::alone;
use crate::common::choice_rules::HotTotal;

/// Keeps the last result's HTML, and whether it was an error. Its reader leaves every game.
struct Recorder(Mutex<Option<(String, bool)>>);

static PAGE: Recorder = Recorder(Mutex::new(None));

impl WebPage for Recorder {
    fn clock(&self) -> Duration {
        Duration::ZERO
    }
    fn random_bits(&self) -> u64 {
        1
    }
    fn bytes_in_use(&self) -> usize {
        0
    }
    fn show(&self, _: &str, html: &str, is_error: bool) {
        *self.0.lock().unwrap() = Some((html.to_string(), is_error));
    }
    fn warn(&self, _: &str) {}
    fn wants_progress(&self) -> bool {
        false
    }
    fn progress(&self, _: &str) {}
    fn save(&self, _: &str, _: &[u8]) {}
    fn ask(&self, _: &[(String, String)]) -> Option<String> {
        Some("quit".to_string())
    }
}

macro_rules! shown {
    ($value:expr) => {{
        begin_cell(&PAGE);
        $value.evcxr_display();
        PAGE.0.lock().unwrap().take().expect(stringify!($value))
    }};
}

#[test]
fn every_failure_is_marked_as_an_error_and_a_quit_is_not() {
    macro_rules! assert_marked {
        ($is_error:expr; $($value:expr,)*) => {$(assert_eq!(shown!($value).1, $is_error, "{}", stringify!($value));)*};
    }
    alone(|| {
        let (bad, blank) = (Chase::default().head_start(-5), Die::sides(0));
        let three_scorers = experiment(|dice| dice.score_for(2, 1));
        assert_marked!(true;
            Error::new("no"), bad.play(), bad.simulate(9), bad.exact(), bad.leads(9), bad.check(), bad.numbers(),
            bad.exact().map(|odds| odds.mean_turns()), bad.play().map(|play| play.seed()),
            bad.play().map(|play| play.draws().to_vec()),
            blank, blank.table(), Pool::of(-1, &Die::sides(6)), Die::parse("2d"),
            Histogram::new(), BarChart::new().series("", &blank), Handout::new().add(&blank),
            Board::new().lane("", &Strife::college().die(-1)),
            three_scorers.simulate(9).unwrap().scores(), three_scorers.exact().unwrap().scores(),
        );
        assert_marked!(false;
            Chase::default().play(), Chase::default().numbers(), Die::parse("8d6"), Pool::of(2, &Die::sides(6)),
            HotTotal(2).play_yourself(), HotTotal(2).play_yourself().unwrap_err(),
        );
    });
}

#[test]
fn only_a_long_table_of_totals_is_folded() {
    alone(|| {
        assert!(!shown!(Die::parse("4d6kh3")).0.contains("<details>"));
        let (html, _) = shown!(Die::parse("8d6"));
        let (folded, after) = html.split_once("<details>").unwrap().1.split_once("</details>").unwrap();
        assert!(folded.contains("all 41 totals, from 8 to 48</summary><table"), "{folded}");
        assert_eq!(folded.matches("<tr>").count(), 42);
        assert!(after.contains("<p>Mean: 28.</p>") && !html.contains("<script"));
    });
}
