//! A histogram's series, as marks.

use super::mark::{Key, Mark, Shape};
use crate::stats::bins::Bins;
use crate::view::canvas::colours::{self, INK, PAPER};

pub(super) struct Heights<'a> {
    pub name: &'a str,
    pub is_exact: bool,
    pub of_bins: Vec<f64>,
}

/// Where each value has a bin, bars stand apart and side by side. Otherwise each series is translucent.
///
/// A distribution among tallies is drawn over the tally that it goes with, in a darker shade of its colour.
pub(super) fn marks(series: &[Heights<'_>], bins: &Bins, are_apart: bool) -> (Vec<Key>, Vec<Mark>) {
    let has_tallies = series.iter().any(|it| !it.is_exact);
    let is_overlay = |it: &Heights<'_>| it.is_exact && has_tallies;
    let filled = series.iter().filter(|it| !is_overlay(it)).count();
    let opacity = if are_apart {
        0.8
    } else if filled > 4 {
        0.3
    } else {
        0.5
    };
    let (mut legend, mut bars, mut overlays) = (Vec::new(), Vec::new(), Vec::new());
    for (index, it) in series.iter().enumerate() {
        let place = series[..index].iter().filter(|earlier| earlier.is_exact == it.is_exact).count();
        let colour = colours::blend(colours::series(place), INK, if is_overlay(it) { 0.6 } else { 0.0 });
        // Where series overlap, each has an outline with dashes of its own, to follow it by in grey print.
        let has_outline = !are_apart && (is_overlay(it) || filled > 1);
        legend.push(match (is_overlay(it), has_outline) {
            (true, _) => Key::line(it.name, colour),
            (false, true) => Key::patch(it.name, colour, opacity).dashed(place),
            (false, false) => Key::patch(it.name, colour, opacity),
        });
        let sides = |bin: usize| {
            let (left, right) = (bins.edge(bin), bins.edge(bin + 1));
            let at = |slot: usize| left + (right - left) * (0.1 + 0.8 * slot as f64 / filled as f64);
            if are_apart { (at(place % filled), at(place % filled + 1)) } else { (left, right) }
        };
        let tops = it.of_bins.iter().enumerate().map(|(bin, &height)| [(sides(bin).0, height), (sides(bin).1, height)]);
        let raised = tops.clone().filter(|top| top[0].1 > 0.0);
        match (is_overlay(it), are_apart) {
            (false, _) => bars.extend(
                raised.map(|[left, right]| Mark::new(Shape::Bar, vec![(left.0, 0.0), right], colour).faded(opacity)),
            ),
            (true, true) => overlays.extend(raised.map(|top| Mark::line(top.to_vec(), 2.5, colour))),
            (true, false) => {}
        }
        if has_outline {
            let mut outline: Vec<_> = tops.flatten().skip_while(|point| point.1 == 0.0).collect();
            outline.truncate(outline.iter().rposition(|point| point.1 > 0.0).map_or(0, |last| last + 1));
            if let [first, .., last] = outline[..] {
                let points = [vec![(first.0, 0.0)], outline, vec![(last.0, 0.0)]].concat();
                overlays.push(match is_overlay(it) {
                    true => Mark::line(points, 2.0, colour),
                    false => Mark::new(Shape::Outline, points, colour).dashed(place),
                });
            }
        }
    }
    if filled > 1 && !are_apart {
        // Without these gaps, the overlap reads as the shaded face of a solid.
        let tallest =
            |bin: usize| series.iter().filter(|it| !is_overlay(it)).map(|it| it.of_bins[bin]).fold(0.0, f64::max);
        let gap = |bin| {
            Mark::line(vec![(bins.edge(bin), 0.0), (bins.edge(bin), tallest(bin).max(tallest(bin - 1)))], 1.0, PAPER)
        };
        bars.extend((1..bins.count).filter(|&bin| tallest(bin) > 0.0).map(gap));
    }
    (legend, [bars, overlays].concat())
}
