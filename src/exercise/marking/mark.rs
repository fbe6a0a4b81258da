//! What the marking of one hand-in found.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::odds::{Counts, Odds, Value};
use super::student::Trouble;
use crate::error::Result;
use crate::stats::{Distribution, Missing, Tally};
use crate::text::{commas, counted};
use crate::view::notebook::Exhibit;
use crate::view::words::Page;
use crate::view::{BarChart, Histogram};

#[derive(Default)]
pub(super) struct Mark {
    pub wants_charts: bool,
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
    remarks: Vec<String>,
    charts: Vec<Page>,
}

impl Mark {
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
        if self.wants_charts && !counts.is_empty() {
            match chart(title, counts, odds) {
                Ok(page) => self.charts.push(page),
                Err(error) => self.remarks.push(format!("There is no chart of {title}: {error}.")),
            }
        }
    }
}

fn chart(title: &str, counts: &Counts, odds: &Odds) -> Result<Page> {
    let tally = Tally::from_counts(counts.clone())?.labelled(odds.label.clone());
    let (values, chances): (Vec<Value>, Vec<f64>) = odds.chances.clone().into_iter().unzip();
    let missing = Missing { anywhere: odds.unlisted, ..Missing::default() };
    let exact = Distribution::merged(values, &chances, missing, odds.label.clone());
    if counts.keys().chain(odds.chances.keys()).all(|value| value.whole().is_some()) {
        let whole = |value: &Value| value.whole().unwrap_or_default();
        let (yours, exact) = (tally.map(whole), exact.map(whole));
        let chart = Histogram::new().series("Yours", &yours).series("Exact", &exact);
        chart.title(title).x_label(odds.label.clone()).exhibit()
    } else {
        let name = |value: &Value| odds.show(value);
        let chart = BarChart::new().series("Yours", &tally.map(name)).series("Exact", &exact.map(name));
        chart.title(title).x_label(odds.label.clone()).exhibit()
    }
}

fn points(margin: f64) -> String {
    format!("{:.1}", (1_000.0 * margin).ceil() / 10.0)
}

pub(super) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Each line opens with a word that says what it holds.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |kind: &str, text: &str| writeln!(f, "{kind} {}", one_line(text));
        match (&self.headline, &self.doubt) {
            (Some(fault), _) => line("fail", fault)?,
            (None, Some(doubt)) => line("undecided", doubt)?,
            (None, None) => line("pass", &self.reading)?,
        }
        for (kind, texts) in [("mistake", &self.mistakes), ("detail", &self.details), ("remark", &self.remarks)] {
            texts.iter().try_for_each(|text| line(kind, text))?;
        }
        if self.headline.is_none() && self.doubt.is_none() && self.margin > 0.0 {
            let points = points(self.margin);
            line("margin", &points)?;
            line("detail", &format!("A chance that is wrong by under {points} percentage points could hide."))?;
        }
        for Page { png, plain, .. } in &self.charts {
            line("chart", &format!("{} {plain}", STANDARD.encode(png.as_deref().unwrap_or_default())))?;
        }
        Ok(())
    }
}
