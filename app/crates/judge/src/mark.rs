//! What the marking of one hand-in found.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use impish::internals::{commas, counted, distribution, drawn};
use impish::{BarChart, Error, Histogram, Tally};
use serde::Serialize;

use crate::odds::{Counts, Odds, Value};
use crate::student::Trouble;

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Fail,
    Undecided,
    Pass,
}

#[derive(Serialize)]
pub struct Report {
    pub verdict: Verdict,
    /// For a pass, the reading of the rules that it follows. Otherwise the first fault, or why there is no verdict.
    pub finding: String,
    pub mistakes: Vec<String>,
    pub details: Vec<String>,
    pub remarks: Vec<String>,
    pub charts: Vec<Chart>,
    /// For a pass, how many percentage points a chance could be wrong by, and not be caught.
    pub margin: Option<String>,
}

#[derive(Serialize)]
pub struct Chart {
    /// In base64.
    pub png: String,
    pub words: String,
}

/// A report in the making.
#[derive(Default)]
pub(crate) struct Mark {
    pub wants_charts: bool,
    /// The chance that a right program fails, over all the tests.
    pub false_alarm: f64,
    /// What a program that passes was found to do.
    pub reading: String,
    /// The first fault, in a line.
    pub headline: Option<String>,
    /// The first thing that could not be checked. The program passes if there is neither.
    pub doubt: Option<String>,
    /// How wrong a chance could be, and yet not be caught.
    pub margin: f64,
    pub mistakes: Vec<String>,
    pub details: Vec<String>,
    pub remarks: Vec<String>,
    charts: Vec<Chart>,
}

impl Mark {
    pub fn new(wants_charts: bool, false_alarm: f64) -> Mark {
        Mark { wants_charts, false_alarm, ..Mark::default() }
    }

    pub fn fail(&mut self, fault: String) {
        self.note(Trouble::Fault(fault));
    }

    pub fn note(&mut self, trouble: Trouble) {
        let (first, words) = match trouble {
            Trouble::Fault(words) => (&mut self.headline, words),
            Trouble::Unclear(words) => (&mut self.doubt, words),
        };
        let words = if words.ends_with(['.', '?']) { words } else { words + "." };
        first.get_or_insert_with(|| words.clone());
        self.details.push(words);
    }

    pub fn suspect(&mut self, mistake: Option<String>) {
        self.mistakes.extend(mistake.filter(|mistake| !self.mistakes.contains(mistake)));
    }

    /// Takes note of how wrong a chance could be after so many runs. If a slow program made fewer than were wanted, they
    /// must still catch what the manual promises.
    pub fn weigh(&mut self, what: &str, [made, wanted]: [u64; 2], margin: f64, promised: f64) {
        self.margin = self.margin.max(margin);
        if made < wanted && margin > promised {
            let (made, wanted, points) = (counted(made, "time"), commas(wanted), points(margin));
            self.note(Trouble::Unclear(format!(
                "{what} is slow, so it ran {made}, not {wanted}. A chance could be wrong by {points} percentage points \
                 and not be caught"
            )));
        }
    }

    pub fn chart(&mut self, title: &str, counts: &Counts, odds: &Odds) {
        if !counts.is_empty() {
            self.draw(title, || chart(title, counts, odds));
        }
    }

    /// `chart` gives a PNG, and the same in words.
    pub fn draw(&mut self, title: &str, chart: impl FnOnce() -> Result<(Vec<u8>, String), Error>) {
        match self.wants_charts.then(chart) {
            Some(Ok((png, words))) => self.charts.push(Chart { png: STANDARD.encode(png), words }),
            Some(Err(error)) => self.remarks.push(format!("There is no chart of {title}: {error}.")),
            None => {}
        }
    }

    pub fn report(self) -> Report {
        let Mark { mistakes, mut details, remarks, charts, .. } = self;
        let (verdict, finding) = match (self.headline, self.doubt) {
            (Some(fault), _) => (Verdict::Fail, fault),
            (None, Some(doubt)) => (Verdict::Undecided, doubt),
            (None, None) => (Verdict::Pass, self.reading),
        };
        let margin = (verdict == Verdict::Pass && self.margin > 0.0).then(|| points(self.margin));
        details.extend(
            margin.iter().map(|it| format!("A chance that is wrong by under {it} percentage points could hide.")),
        );
        Report { verdict, finding, mistakes, details, remarks, charts, margin }
    }
}

fn chart(title: &str, counts: &Counts, odds: &Odds) -> Result<(Vec<u8>, String), Error> {
    let tally = Tally::from_counts(counts.clone())?.labelled(odds.label.clone());
    let (values, chances): (Vec<Value>, Vec<f64>) = odds.chances.clone().into_iter().unzip();
    let exact = distribution(values, &chances, odds.unlisted, odds.label.clone());
    if counts.keys().chain(odds.chances.keys()).all(|value| value.whole().is_some()) {
        let whole = |value: &Value| value.whole().unwrap_or_default();
        let (yours, exact) = (tally.map(whole), exact.map(whole));
        let chart = Histogram::new().series("Yours", &yours).series("Exact", &exact);
        drawn(&chart.title(title).x_label(odds.label.clone()))
    } else {
        let name = |value: &Value| odds.show(value);
        let chart = BarChart::new().series("Yours", &tally.map(name)).series("Exact", &exact.map(name));
        drawn(&chart.title(title).x_label(odds.label.clone()))
    }
}

fn points(margin: f64) -> String {
    format!("{:.1}", (1_000.0 * margin).ceil() / 10.0)
}
