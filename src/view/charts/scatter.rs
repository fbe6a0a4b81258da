//! A dot for each pair of a sample.

use std::sync::Arc;

use super::chart::Chart;
use super::mark::{Mark, Shape};
use super::scale::Scale;
use crate::label::Label;
use crate::stats::Sample;
use crate::text::{commas, counted};
use crate::view::canvas::colours::BLUE;
use crate::view::sheets::samples;

/// More would only make a blot.
const MOST_DOTS: usize = 2_000;

impl Sample<(f64, f64)> {
    /// A chart with a dot for each pair: the first of it across, and the second up. It draws the first 2,000 pairs.
    ///
    /// Name its axes with [`x_label`](Chart::x_label) and [`y_label`](Chart::y_label).
    pub fn scatter(&self) -> Chart {
        let all = self.some().unwrap_or_default();
        let dots = &all[..all.len().min(MOST_DOTS)];
        let label = |name: &str| self.label.overridden_by(&Label::new(name));
        let x = Scale::around(dots.iter().map(|pair| pair.0), &label("First"));
        let y = Scale::around(dots.iter().map(|pair| pair.1), &label("Second"));
        let pairs = counted(all.len() as u64, "pair");
        let mut footnote =
            self.estimate_correlation().map(|it| format!("The correlation is {it}.")).unwrap_or_default();
        if dots.len() < all.len() {
            footnote = format!("{footnote} The chart shows the first {} of all {pairs}.", commas(dots.len()));
        }
        let (shape, opacity) = if dots.len() > 200 { (Shape::Specks, 0.45) } else { (Shape::Dots, 0.8) };
        let (chart, sample) = (Chart::new(String::new(), x, y, format!("Scatter chart of {pairs}.")), self.clone());
        Chart {
            marks: vec![Mark::new(shape, dots.to_vec(), BLUE).faded(opacity)],
            footnote: footnote.trim().to_string(),
            data: Arc::new(move || samples::pairs(&sample)),
            fault: self.some().err(),
            ..chart
        }
    }
}
