//! A state diagram, with the states round a ring.

use std::f64::consts::TAU;

use crate::engine::Transitions;
use crate::error::{Result, require};
use crate::text;
use crate::view::canvas::colours::{BLUE, INK, PAPER, SOFT_INK, blend};
use crate::view::canvas::{Align, Canvas, Picture, Point, WIDTH, font};

const MOST_STATES: usize = 12;
const RADIUS: f64 = 32.0;
const HEIGHT: f64 = 560.0;

fn toward(from: Point, angle: f64, distance: f64) -> Point {
    (from.0 + distance * angle.cos(), from.1 + distance * angle.sin())
}

impl Transitions {
    pub(crate) fn picture(&self) -> Result<Picture> {
        let states = self.names.len() - 1;
        require!(states <= MOST_STATES, "the game has {states} states, but a diagram has room for {MOST_STATES}");
        let angle = |node: usize| TAU * (0.5 + (node - 1) as f64 / states as f64);
        let centre = |node| (WIDTH / 2.0 + 260.0 * angle(node).cos(), HEIGHT / 2.0 - 8.0 + 170.0 * angle(node).sin());
        let description = format!("State diagram of {}.", text::counted(states as u64, "state"));
        Picture::sketch(HEIGHT, description, &mut |canvas| {
            let mut labels = Vec::new();
            for (node, (&target, &chance)) in
                (1..=states).flat_map(|node| self.moves[node].iter().map(move |step| (node, step)))
            {
                let curve =
                    if target == node { ring(centre(node), angle(node)) } else { arc(centre(node), centre(target)) };
                labels.push((
                    curve[curve.len() * if target == node { 5 } else { 3 } / 10],
                    text::number(chance).trim_end_matches('0').to_string(),
                ));
                arrow(canvas, &curve);
            }
            for ((x, y), words) in labels {
                let half = font::width(&words, 12.0) / 2.0 + 2.0;
                canvas.rectangle((x - half, y - 8.0), (x + half, y + 8.0), PAPER, 1.0);
                canvas.text(&words, (x, y), Align::Center, 12.0, INK);
            }
            for node in 1..=states {
                let fill = blend(BLUE, PAPER, if self.moves[0].contains_key(&node) { 0.7 } else { 1.0 });
                let rings = [(RADIUS, INK), (RADIUS - 1.5, fill), (RADIUS - 4.0, INK), (RADIUS - 5.5, fill)];
                rings[..if self.moves[node].is_empty() { 4 } else { 2 }]
                    .iter()
                    .for_each(|&(radius, colour)| canvas.disc(centre(node), radius, colour, 1.0));
                let size = if font::width(&self.names[node], 14.0) < 50.0 { 14.0 } else { 10.0 };
                canvas.text(
                    &font::wrap(&self.names[node], size, 50.0, 3).join("\n"),
                    centre(node),
                    Align::Center,
                    size,
                    INK,
                );
            }
            canvas.text(
                "A game starts in a blue state, and ends in one with two rings.",
                (16.0, HEIGHT - 16.0),
                Align::Left,
                12.0,
                SOFT_INK,
            );
        })
    }
}

/// It bends to its own left, so that it keeps clear of the way back.
fn arc(from: Point, to: Point) -> Vec<Point> {
    let (run, rise) = (to.0 - from.0, to.1 - from.1);
    let point = |step: u8| {
        let share = f64::from(step) / 100.0;
        let bend = 0.4 * share * (1.0 - share);
        (from.0 + share * run + bend * rise, from.1 + share * rise - bend * run)
    };
    let is_clear = |point: &Point| [from, to].iter().all(|end| (point.0 - end.0).hypot(point.1 - end.1) > RADIUS + 1.0);
    (0..=100).map(point).filter(is_clear).collect()
}

/// From a state back to itself, on the outside of the ring.
fn ring(centre: Point, outward: f64) -> Vec<Point> {
    let hub = toward(centre, outward, RADIUS + 14.0);
    (-22..=22).map(|step| toward(hub, outward + f64::from(step) / 9.0, 22.0)).collect()
}

fn arrow(canvas: &Canvas<'_, '_>, curve: &[Point]) {
    if let [.., before, _, _, tip] = *curve {
        let back = (before.1 - tip.1).atan2(before.0 - tip.0);
        canvas.line(curve, 1.5, SOFT_INK, 1.0);
        canvas.line(&[toward(tip, back + 0.4, 10.0), tip, toward(tip, back - 0.4, 10.0)], 1.5, SOFT_INK, 1.0);
    }
}
