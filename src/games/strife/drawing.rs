//! Lays the board out as a winding road, and paints it.

use super::tiles::TileKind;
use crate::error::Result;
use crate::view::canvas::colours::{self, BLUE, Colour, GREEN, INK, ORANGE, PAPER, SOFT_INK, blend};
use crate::view::canvas::font;
use crate::view::canvas::{Align, Canvas, Picture, Point, WIDTH};

const COLUMNS: usize = 11;
const TILE: (f64, f64) = (58.0, 58.0);
const COLUMN_PITCH: f64 = 66.0;
const MARGIN: f64 = (WIDTH - COLUMN_PITCH * (COLUMNS - 1) as f64 - TILE.0) / 2.0;
/// Each row of tiles has this much room above it, for a lane's name.
const HEADROOM: f64 = 24.0;
const ROW_PITCH: f64 = TILE.1 + HEADROOM;
const STOP_RED: Colour = Colour(190, 40, 35);
const ROAD: Colour = Colour(175, 175, 175);

/// What a tile shows.
#[derive(PartialEq)]
pub(super) struct Face {
    pub kinds: Vec<TileKind>,
    pub chance: Option<String>,
}

pub(super) struct Lane<'a> {
    pub name: &'a str,
    /// The starting money and the salaries, in words that follow the name.
    pub terms: String,
    pub faces: Vec<Face>,
}

struct Road<'a> {
    lanes: &'a [Lane<'a>],
    /// From this tile on, the lanes are one.
    joined_from: usize,
}

impl Road<'_> {
    /// The lanes that have a row in a band of tiles, from the top. They swap sides round a bend, as on a real road.
    fn lanes_in(&self, band: usize) -> Vec<usize> {
        let reaches = |lane: &usize| self.lanes[*lane].faces.len() > band * COLUMNS;
        let mut lanes: Vec<usize> = (0..self.lanes.len()).filter(reaches).collect();
        if band % 2 == 1 {
            lanes.reverse();
        }
        lanes
    }

    fn rows_in(&self, band: usize) -> usize {
        if (band * COLUMNS).max(1) < self.joined_from { self.lanes_in(band).len() } else { 1 }
    }

    fn top_of(&self, band: usize) -> f64 {
        (0..band).map(|earlier| self.rows_in(earlier)).sum::<usize>() as f64 * ROW_PITCH + 4.0
    }

    fn is_shared(&self, tile: usize) -> bool {
        tile == 0 || tile >= self.joined_from
    }

    /// Bands of tiles run right and left by turns.
    fn centre(&self, lane: usize, tile: usize) -> Point {
        let (band, step) = (tile / COLUMNS, tile % COLUMNS);
        let column = if band % 2 == 0 { step } else { COLUMNS - 1 - step };
        let own_row = self.lanes_in(band).iter().position(|&other| other == lane).filter(|_| !self.is_shared(tile));
        let row = own_row.map_or((self.rows_in(band) - 1) as f64 / 2.0, |row| row as f64);
        let y = self.top_of(band) + row * ROW_PITCH + HEADROOM + TILE.1 / 2.0;
        (MARGIN + TILE.0 / 2.0 + column as f64 * COLUMN_PITCH, y)
    }

    fn draw_road(&self, canvas: &Canvas<'_, '_>, lane: usize) {
        let mut points = vec![self.centre(lane, 0)];
        for tile in 1..self.lanes[lane].faces.len() {
            let (from, to) = (self.centre(lane, tile - 1), self.centre(lane, tile));
            if tile % COLUMNS == 0 && !self.is_shared(tile - 1) {
                // Round the outside of the bend, clear of the other lanes' tiles.
                let side = if from.0 > WIDTH / 2.0 { 1.0 } else { -1.0 };
                let nesting = if side > 0.0 { self.lanes.len() - 1 - lane } else { lane };
                let x = from.0 + side * (TILE.0 / 2.0 + 4.0 + 16.0 * nesting as f64 / self.lanes.len() as f64);
                points.extend([(x, from.1), (x, to.1)]);
            } else if from.0 != to.0 && from.1 != to.1 {
                points.push(if self.is_shared(tile) { (to.0, from.1) } else { (from.0, to.1) });
            }
            points.push(to);
        }
        canvas.line(&points, 2.5, ROAD, 1.0);
    }

    fn draw_names(&self, canvas: &Canvas<'_, '_>, lane: usize) {
        let Lane { name, faces, .. } = &self.lanes[lane];
        let room = COLUMN_PITCH * 8.0;
        let write = |words: &str, tile: usize| {
            let (x, y) = self.centre(lane, tile);
            let leftward = tile / COLUMNS % 2 == 1;
            let (x, align) = if leftward { (x + TILE.0 / 2.0, Align::Right) } else { (x - TILE.0 / 2.0, Align::Left) };
            canvas.text(&font::shorten(words, 13.5, room), (x, y - TILE.1 / 2.0 - 11.0), align, 13.5, INK);
        };
        if self.joined_from > 1 {
            let bands = (0..faces.len().min(self.joined_from)).step_by(COLUMNS);
            bands.for_each(|tile| write(name, tile.max(1)));
        } else if lane == 0 {
            write(&self.lanes.iter().map(|lane| lane.name).collect::<Vec<_>>().join(", "), 0);
        }
    }
}

/// `path` is a lane, and the tiles that one game stood on from the start.
pub(super) fn picture(lanes: &[Lane<'_>], path: Option<(usize, &[u32])>, description: String) -> Result<Picture> {
    let length = lanes.iter().map(|lane| lane.faces.len()).max().unwrap_or(0);
    let differs = |tile: &usize| lanes.iter().any(|lane| lane.faces.get(*tile) != lanes[0].faces.get(*tile));
    let last_difference = (0..length).rfind(differs);
    // Lanes that differ at all stay apart until a red tile, where every player stops.
    let is_stop = |tile: &usize| lanes[0].faces.get(*tile).is_some_and(is_red);
    let joined_from = last_difference.map_or(0, |last| (last + 1..length).find(is_stop).unwrap_or(length));
    let road = Road { lanes, joined_from };

    let mut key = "Everyone stops on a red tile. PAYDAY pays when landed on or passed.".to_string();
    if lanes[0].faces[0].chance.is_some() {
        key += " Percentages are the exact chance of landing on a tile.";
    }
    if path.is_some() {
        key += " Blue discs number the turns of one game.";
    }
    let captions = lanes.iter().map(|lane| format!("{} {}", font::shorten(lane.name, 12.0, 200.0), lane.terms));
    let wrap = |text: &str, most_lines| font::wrap(text, 12.0, WIDTH - 2.0 * MARGIN, most_lines);
    let key: Vec<String> = captions.chain([key]).flat_map(|text| wrap(&text, 3)).collect();
    let bottom = road.top_of(length.div_ceil(COLUMNS));
    Picture::sketch(bottom + 22.0 + 16.0 * key.len() as f64, description, &mut |canvas| {
        (0..lanes.len()).for_each(|lane| road.draw_road(canvas, lane));
        for (lane, Lane { faces, .. }) in lanes.iter().enumerate() {
            road.draw_names(canvas, lane);
            for (tile, face) in faces.iter().enumerate().filter(|&(tile, _)| lane == 0 || !road.is_shared(tile)) {
                draw_tile(canvas, road.centre(lane, tile), tile, face);
            }
        }
        if let Some((lane, stops)) = path {
            for (turn, &tile) in stops.iter().enumerate().skip(1) {
                let (x, y) = road.centre(lane, tile as usize);
                let centre = (x + TILE.0 / 2.0 - 11.0, y - TILE.1 / 2.0 + 9.0);
                canvas.disc(centre, 12.5, PAPER, 1.0);
                canvas.disc(centre, 11.0, BLUE, 1.0);
                canvas.text(&turn.to_string(), centre, Align::Center, if turn < 100 { 12.0 } else { 9.0 }, PAPER);
            }
        }
        for (line, row) in key.iter().zip(0..) {
            canvas.text(line, (MARGIN, bottom + 20.0 + 16.0 * f64::from(row)), Align::Left, 12.0, SOFT_INK);
        }
    })
}

fn is_red(face: &Face) -> bool {
    face.kinds.iter().any(|kind| matches!(kind, TileKind::Red(_)))
}

fn draw_tile(canvas: &Canvas<'_, '_>, (x, y): Point, number: usize, face: &Face) {
    let colour = match face.kinds.first() {
        _ if is_red(face) => STOP_RED,
        Some(TileKind::Start) => SOFT_INK,
        Some(TileKind::Payday) => blend(GREEN, PAPER, 0.55),
        Some(_) => blend(ORANGE, PAPER, 0.45),
        None => Colour(244, 244, 244),
    };
    let (left, top, right, bottom) = (x - TILE.0 / 2.0, y - TILE.1 / 2.0, x + TILE.0 / 2.0, y + TILE.1 / 2.0);
    canvas.rectangle((left, top), (right, bottom), blend(colour, INK, 0.25), 1.0);
    canvas.rectangle((left + 1.0, top + 1.0), (right - 1.0, bottom - 1.0), colour, 1.0);
    let ink = colours::legible_on(colour);
    canvas.text(&number.to_string(), (left + 5.0, top + 10.0), Align::Left, 12.0, ink);
    let size = [12.0, 12.0, 10.0, 8.0][face.kinds.len().min(3)];
    for (kind, row) in face.kinds.iter().zip(0..) {
        let offset = (f64::from(row) - (face.kinds.len() - 1) as f64 / 2.0) * size;
        canvas.text(&kind.name(), (x, y + 2.0 + offset), Align::Center, size, ink);
    }
    if let Some(chance) = face.chance.as_ref().filter(|_| number > 0) {
        canvas.text(chance, (x, bottom - 9.0), Align::Center, 12.0, ink);
    }
}
