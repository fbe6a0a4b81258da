//! A state diagram, with the states round a ring.

use std::f64::consts::TAU;

use super::layout::{MARGIN, Paragraph, TICK_SIZE, TITLE_SIZE};
use crate::engine::Transitions;
use crate::error::{Result, require};
use crate::text;
use crate::view::canvas::colours::{Colour, INK, PAPER, SOFT_INK, blend, series};
use crate::view::canvas::{Align, Canvas, Picture, Point, WIDTH, font};

const MOST_STATES: usize = 12;
const TITLE_HEIGHT: f64 = 30.0;
const RADIUS: f64 = 30.0;
/// How far an arrow may bend from its first choice, best first.
const BENDS: [f64; 7] = [0.0, 0.25, -0.25, 0.5, -0.5, 0.8, -0.8];
const FIGURE_SIZE: f64 = 12.0;

struct Arrow {
    from: usize,
    to: usize,
    curve: Vec<Point>,
    words: String,
}

fn toward(from: Point, angle: f64, distance: f64) -> Point {
    (from.0 + distance * angle.cos(), from.1 + distance * angle.sin())
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl Transitions {
    pub(crate) fn require_room_to_draw(&self) -> Result<()> {
        let states = self.names.len() - 1;
        require!(states <= MOST_STATES, "the game has {states} states, but a diagram has room for {MOST_STATES}");
        Ok(())
    }

    pub(crate) fn picture(&self) -> Result<Picture> {
        self.require_room_to_draw()?;
        let states = self.names.len() - 1;
        let reach = (30.0 * states as f64).clamp(150.0, 300.0);
        let key = "A game starts in a shaded state, and ends in one with two rings.";
        let footnote = Paragraph::footnote(key);
        let (middle, height) = (TITLE_HEIGHT + reach + 98.0, TITLE_HEIGHT + 2.0 * reach + 206.0 + footnote.height);
        let centres: Vec<Point> = (1..=states)
            .map(|node| self.outward(node))
            .map(|angle| (WIDTH / 2.0 + 260.0 * angle.cos(), middle + reach * angle.sin()))
            .collect();
        let arrows = self.arrows(&centres);
        let spots = label_spots(&arrows);
        let description = format!("State diagram of {}.", text::counted(states as u64, "state"));
        Picture::sketch(height, description, &mut |canvas| {
            canvas.text("The chance of each move between states", (WIDTH / 2.0, 22.0), Align::Center, TITLE_SIZE, INK);
            arrows.iter().for_each(|arrow| draw_arrow(canvas, &arrow.curve, ink(arrow.from)));
            for (arrow, &(x, y)) in arrows.iter().zip(&spots) {
                let half = font::width(&arrow.words, FIGURE_SIZE) / 2.0 + 2.0;
                canvas.rectangle((x - half, y - 7.0), (x + half, y + 7.0), PAPER, 1.0);
                canvas.text(&arrow.words, (x, y), Align::Center, FIGURE_SIZE, blend(ink(arrow.from), INK, 0.3));
            }
            (1..).zip(&centres).for_each(|(node, &centre)| self.draw_state(canvas, node, centre));
            canvas.text(
                &footnote.text,
                (MARGIN, height - 9.0 - footnote.height / 2.0),
                Align::Left,
                TICK_SIZE,
                SOFT_INK,
            );
        })
    }

    fn outward(&self, node: usize) -> f64 {
        TAU * (0.5 + (node - 1) as f64 / (self.names.len() - 1) as f64)
    }

    fn arrows(&self, centres: &[Point]) -> Vec<Arrow> {
        let mut arrows: Vec<Arrow> = Vec::new();
        for (from, moves) in self.moves.iter().enumerate().skip(1) {
            for (&to, &chance) in moves {
                let way_back = arrows.iter().find(|arrow| (arrow.to, arrow.from) == (from, to));
                let curve = match from == to {
                    true => ring(centres[from - 1], self.outward(from)),
                    false => clear_arc(from - 1, to - 1, centres, way_back),
                };
                arrows.push(Arrow { from, to, curve, words: short_chance(chance) });
            }
        }
        arrows
    }

    fn draw_state(&self, canvas: &Canvas<'_, '_>, node: usize, centre: Point) {
        let has_ended = self.moves[node].is_empty();
        let edge = if has_ended { INK } else { ink(node) };
        let fill = blend(edge, PAPER, if self.moves[0].contains_key(&node) { 0.7 } else { 1.0 });
        let rings = [(RADIUS, edge), (RADIUS - 2.0, fill), (RADIUS - 4.0, edge), (RADIUS - 5.5, fill)];
        for &(radius, colour) in &rings[..if has_ended { 4 } else { 2 }] {
            canvas.disc(centre, radius, colour, 1.0);
        }
        let size = if font::width(&self.names[node], 14.0) < 48.0 { 14.0 } else { 10.0 };
        canvas.text(&font::wrap(&self.names[node], size, 48.0, 3).join("\n"), centre, Align::Center, size, INK);
    }
}

fn short_chance(chance: f64) -> String {
    let words = text::number(chance);
    if words.contains('e') { words } else { words.trim_end_matches('0').trim_end_matches('.').to_string() }
}

/// A state shares its colour with the arrows that leave it, and their chances.
fn ink(node: usize) -> Colour {
    blend(series((node - 1) % 6), INK, 0.15)
}

/// The first arc that passes no other state, and keeps apart from the way back.
fn clear_arc(from: usize, to: usize, centres: &[Point], way_back: Option<&Arrow>) -> Vec<Point> {
    // Arrows between neighbours keep to the rim. The rest go through the middle, where there is room.
    let (count, ahead) = (centres.len(), (to + centres.len() - from) % centres.len());
    let usual = match ahead {
        1 => 0.8,
        _ if ahead == count - 1 => 0.0,
        _ if count < 7 => 0.3,
        _ => 1.8 * (2.0 * ahead as f64 / count as f64 - 1.0),
    };
    let (from, to) = (centres[from], centres[to]);
    let is_clear = |curve: &Vec<Point>| {
        let mut others = centres.iter().filter(|&&centre| centre != from && centre != to);
        others.all(|&centre| curve.iter().all(|&point| distance(point, centre) > RADIUS + 12.0))
            && way_back.is_none_or(|back| distance(back.curve[back.curve.len() / 2], curve[curve.len() / 2]) > 22.0)
    };
    BENDS.iter().map(|&bend| arc(from, to, usual + bend)).find(is_clear).unwrap_or_else(|| arc(from, to, usual))
}

/// It bends to its own left.
fn arc(from: Point, to: Point, bend: f64) -> Vec<Point> {
    let (run, rise) = (to.0 - from.0, to.1 - from.1);
    let point = |step: u8| {
        let share = f64::from(step) / 100.0;
        let aside = bend * share * (1.0 - share);
        (from.0 + share * run + aside * rise, from.1 + share * rise - aside * run)
    };
    (0..=100).map(point).filter(|&point| distance(point, from).min(distance(point, to)) > RADIUS + 1.0).collect()
}

/// Each chance goes on its own arrow, where it is clearest of the other arrows and chances.
fn label_spots(arrows: &[Arrow]) -> Vec<Point> {
    let mut spots: Vec<Point> = Vec::new();
    for (index, Arrow { curve, .. }) in arrows.iter().enumerate() {
        let others = || arrows[..index].iter().chain(&arrows[index + 1..]).flat_map(|arrow| &arrow.curve);
        let merit = |step: usize| {
            // Text is wider than it is tall.
            let gap = |other: &Point| distance((other.0 / 2.5, other.1), (curve[step].0 / 2.5, curve[step].1));
            let off_centre = (step as f64 / curve.len() as f64 - 0.45).abs();
            10.0 * spots.iter().map(gap).fold(20.0, f64::min) + others().map(gap).fold(12.0, f64::min) - off_centre
        };
        let steps = (curve.len() / 6..curve.len() * 3 / 4).step_by(2).map(|step| (merit(step), step));
        let best = steps.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1);
        spots.push(curve[best]);
    }
    spots
}

/// From a state back to itself, on the outside of the ring.
fn ring(centre: Point, outward: f64) -> Vec<Point> {
    let hub = toward(centre, outward, RADIUS + 14.0);
    (-22..=22).map(|step| toward(hub, outward + f64::from(step) / 9.0, 22.0)).collect()
}

fn draw_arrow(canvas: &Canvas<'_, '_>, curve: &[Point], colour: Colour) {
    if let [.., before, _, _, tip] = *curve {
        let back = (before.1 - tip.1).atan2(before.0 - tip.0);
        canvas.line(curve, 1.5, colour, 1.0);
        canvas.line(&[toward(tip, back + 0.4, 10.0), tip, toward(tip, back - 0.4, 10.0)], 1.5, colour, 1.0);
    }
}
