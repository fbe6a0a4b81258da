use std::sync::Arc;

use super::chart::{Chart, ToChart, title_of};
use super::mark::{Mark, Shape};
use super::scale::{self, Scale};
use super::sweep_chart::infinity_note;
use crate::engine::{Axis, SweepGrid};
use crate::error::Result;
use crate::label::Label;
use crate::text;
use crate::view::canvas::colours::GRID;
use crate::view::sheets;
use crate::view::words::setting_names;

impl<X, Y> SweepGrid<X, Y> {
    /// The figures as a heat map.
    pub fn chart(&self) -> Chart {
        heat_map(&self.axes, &self.label, &self.figures)
    }
}

impl<X, Y> ToChart for SweepGrid<X, Y> {
    fn to_chart(&self) -> Result<Chart> {
        Ok(self.chart())
    }
}

/// Short, but never a round number that the figure is not.
fn cell_text(figure: f64, places: usize) -> String {
    let unit = 0.1_f64.powi(places as i32);
    let (text, rounded) = (text::decimals(figure, places), (figure / unit).round() * unit);
    let is_exact = (figure - rounded).abs() <= 1e-12 * figure.abs();
    match figure {
        _ if is_exact || places == 0 || !text.ends_with(&"0".repeat(places.min(2))) => text,
        _ if rounded == 0.0 && figure > 0.0 => format!("<{}", text::decimals(unit, places)),
        _ if (1.0 - unit..1.0).contains(&figure) => format!(">{}", text::decimals(1.0 - unit, places)),
        _ => format!("≈{text}"),
    }
}

fn heat_map([x, y]: &[Axis; 2], label: &Label, figures: &[f64]) -> Chart {
    let finite: Vec<f64> = figures.iter().copied().filter(|figure| figure.is_finite()).collect();
    let (low, high) = scale::bounds(&finite);
    // Three digits of the range, or none after the point for whole numbers.
    let are_whole = finite.iter().all(|figure| figure.fract() == 0.0);
    let places = if are_whole { 0.0 } else { (3.0 - (high - low).log10().ceil()).clamp(0.0, 12.0) } as usize;
    let words = label.among(figures);
    let mark = |(index, &figure): (usize, &f64)| {
        let centre = ((index / y.names.len()) as f64, (index % y.names.len()) as f64);
        let text = if label.is_money || !(1e-9..1e15).contains(&(high - low)) || figure.is_infinite() {
            words(figure)
        } else {
            cell_text(figure, places)
        };
        Mark::new(Shape::Cell { figure, text }, vec![centre], GRID)
    };
    let extreme = |pick: fn(f64, f64) -> f64| words(figures.iter().copied().fold(figures[0], pick));
    let (across, up) = (&x.label.name, &y.label.name);
    let summary = format!(
        "Heat map of {} by {across} and {up}, from {} to {}.",
        label.name,
        extreme(f64::min),
        extreme(f64::max)
    );
    let [x_scale, y_scale] = [x, y].map(|axis| Scale::of_names(setting_names(axis), &axis.label));
    let grid = ([x.clone(), y.clone()], label.clone(), figures.to_vec());
    Chart {
        data: Arc::new(move || Ok(sheets::sweeps::grid(&grid.0, &grid.1, &grid.2))),
        marks: figures.iter().enumerate().map(mark).collect(),
        heat: Some(Scale::new(low, high, false, label)),
        footnote: infinity_note(figures.iter()),
        ..Chart::new(title_of(&label.name, &format!("{across} and {up}")), x_scale, y_scale, summary)
    }
}
