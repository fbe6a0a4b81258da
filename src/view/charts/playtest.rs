//! A playtest's choices: how often each was taken, and how often its taker won.

use std::sync::Arc;

use super::bars::{self, Bar, MOST_NAMES};
use super::chart::Chart;
use crate::engine::{Fortune, Playtest};
use crate::label::Label;
use crate::stats::Estimate;
use crate::text::counted;
use crate::view::sheets;

impl Playtest {
    /// The chart that a notebook shows, to give it another title. It has room for 60 kinds of choice.
    pub fn chart(&self) -> Chart {
        let shown = &self.kinds[..self.kinds.len().min(MOST_NAMES)];
        let series = |name: &str, figure: fn(&Fortune) -> Option<&Estimate>| {
            let bar = |it: &Estimate| Bar { figure: it.value(), interval: Some((it.low(), it.high())) };
            (name.to_string(), shown.iter().map(|kind| figure(kind).map(bar)).collect())
        };
        let series =
            [series("Taken, when on offer", |it| Some(&it.taken)), series("Its taker won", |it| it.won.as_ref())];
        let mut names = Vec::from_iter(shown.iter().map(|kind| kind.name.text.clone()));
        names.extend(names.is_empty().then(|| "No choices".to_string()));
        let mut chart = bars::chart(names, &series, &Label::new("Choice"), &Label::new("Share"));
        if shown.len() < self.kinds.len() {
            let rest = counted((self.kinds.len() - shown.len()) as u64, "more kind");
            chart.footnote += &format!(" The chart has no room for {rest}.");
        }
        let sheet = sheets::choices::playtest(self);
        Chart { title: "How each choice fared".to_string(), data: Arc::new(move || Ok(sheet.clone())), ..chart }
            .reference("Any choice's taker won", self.usual)
    }
}
