//! Everything around a chart's marks. Text is measured first and the picture grows to fit, so none is clipped.

use super::canvas::{Align, Canvas, Point, WIDTH};
use super::chart::{Chart, Key};
use super::colours::{self, GRID, INK, SOFT_INK};
use super::font;
use super::ticks::Scale;

pub(crate) const MARGIN: f64 = 16.0;
const PLOT_HEIGHT: f64 = 300.0;
const TITLE_SIZE: f64 = 17.0;
const LABEL_SIZE: f64 = 13.5;
const TICK_SIZE: f64 = 12.0;
const LINE_SPACING: f64 = 1.35;
const SWATCH: f64 = 22.0;
const WIDEST_TICK: f64 = 190.0;
const LONGEST_LEGEND: usize = 200;

/// A line of text, and where it goes.
struct Text {
    text: String,
    at: Point,
    align: Align,
    size: f64,
}

pub(super) struct Frame<'a> {
    chart: &'a Chart,
    pub height: f64,
    left: f64,
    right: f64,
    top: f64,
    texts: Vec<Text>,
    swatches: Vec<(Point, &'a Key)>,
    x_ticks: Vec<f64>,
    y_ticks: Vec<f64>,
}

impl<'a> Frame<'a> {
    pub fn of(chart: &'a Chart) -> Frame<'a> {
        let (texts, swatches, x_ticks, y_ticks) = Default::default();
        let (left, right) = (MARGIN, WIDTH - MARGIN);
        let mut frame = Frame { chart, height: MARGIN - 4.0, left, right, top: 0.0, texts, swatches, x_ticks, y_ticks };
        frame.add_paragraph(&chart.title, (WIDTH / 2.0, Align::Centre), TITLE_SIZE, WIDTH - 2.0 * MARGIN);
        frame.add_legend();
        frame.top = frame.height + 12.0;
        frame.add_y_axis();
        if let Some(heat) = &chart.heat {
            frame.add_heat_scale(heat);
        }
        frame.add_x_axis();
        frame.add_paragraph(&chart.footnote, (MARGIN, Align::Left), TICK_SIZE, WIDTH - 2.0 * MARGIN);
        frame.height += MARGIN - 6.0;
        frame
    }

    /// Where a position on the chart's scales lies on the canvas.
    pub fn place(&self, (x, y): Point) -> Point {
        (self.left + self.chart.x.share(x) * (self.right - self.left), self.height_on(&self.chart.y, y))
    }

    fn height_on(&self, scale: &Scale, value: f64) -> f64 {
        self.top + (1.0 - scale.share(value)) * PLOT_HEIGHT
    }

    fn add_paragraph(&mut self, text: &str, (x, align): (f64, Align), size: f64, room: f64) {
        for text in font::wrap(text, size, room, 3) {
            self.texts.push(Text { text, at: (x, self.height + size * LINE_SPACING / 2.0), align, size });
            self.height += size * LINE_SPACING;
        }
    }

    /// The legend has rows of its own above the plot, where it can't cover any data.
    fn add_legend(&mut self) {
        let room = WIDTH - 2.0 * MARGIN;
        // Each row is the width used so far, and its entries with their offsets.
        let mut rows: Vec<(f64, Vec<_>)> = Vec::new();
        for key in self.chart.legend.iter().take(LONGEST_LEGEND) {
            let name = font::shorten(&key.name, LABEL_SIZE, room - SWATCH - 6.0);
            let width = SWATCH + 6.0 + font::width(&name, LABEL_SIZE);
            match rows.last_mut() {
                Some((used, row)) if *used + 20.0 + width <= room => {
                    row.push((*used + 20.0, name, key));
                    *used += 20.0 + width;
                }
                _ => rows.push((width, vec![(0.0, name, key)])),
            }
        }
        let left = (WIDTH - rows.iter().map(|(used, _)| *used).fold(0.0, f64::max)) / 2.0;
        self.height += if rows.is_empty() { 0.0 } else { 4.0 };
        for (_, row) in rows {
            for (offset, text, key) in row {
                let (x, y) = (left + offset, self.height + 10.0);
                self.swatches.push(((x, y), key));
                self.texts.push(Text { text, at: (x + SWATCH + 6.0, y), align: Align::Left, size: LABEL_SIZE });
            }
            self.height += 20.0;
        }
        if self.chart.legend.len() > LONGEST_LEGEND {
            let more = format!("and {} more", self.chart.legend.len() - LONGEST_LEGEND);
            self.add_paragraph(&more, (left, Align::Left), LABEL_SIZE, room);
        }
    }

    /// Adds a label that reads upward, from `x` rightward, and gives the width that it takes.
    fn add_upward_label(&mut self, lines: Vec<String>, x: f64) -> f64 {
        let mut used = 0.0;
        for text in lines {
            let at = (x + used + LABEL_SIZE / 2.0, self.top + PLOT_HEIGHT / 2.0);
            self.texts.push(Text { text, at, align: Align::Upward, size: LABEL_SIZE });
            used += LABEL_SIZE * LINE_SPACING;
        }
        used
    }

    /// The ticks of an upright scale that have room, as heights and texts, and the widest text's width.
    fn upright_ticks(&self, scale: &Scale) -> (Vec<(f64, String)>, f64) {
        let every = (scale.ticks.len() as f64 * 18.0 / PLOT_HEIGHT).ceil().max(1.0) as usize;
        let tick = |(value, text): &(f64, String)| {
            (self.height_on(scale, *value), font::shorten(text, TICK_SIZE, WIDEST_TICK))
        };
        let ticks: Vec<(f64, String)> = scale.ticks.iter().step_by(every).map(tick).collect();
        let widest = ticks.iter().map(|(_, text)| font::width(text, TICK_SIZE)).fold(0.0, f64::max);
        (ticks, widest)
    }

    fn add_y_axis(&mut self) {
        let label_width = self.add_upward_label(font::wrap(&self.chart.y.name, LABEL_SIZE, PLOT_HEIGHT, 3), MARGIN);
        let (ticks, widest) = self.upright_ticks(&self.chart.y);
        self.left = MARGIN + label_width + 4.0 + widest + 8.0;
        for (y, text) in ticks {
            self.y_ticks.push(y);
            self.texts.push(Text { text, at: (self.left - 8.0, y), align: Align::Right, size: TICK_SIZE });
        }
    }

    fn add_heat_scale(&mut self, scale: &Scale) {
        let lines = font::wrap(&scale.name, LABEL_SIZE, PLOT_HEIGHT, 3);
        let label_left = WIDTH - MARGIN - lines.len() as f64 * LABEL_SIZE * LINE_SPACING;
        self.add_upward_label(lines, label_left);
        let (ticks, widest) = self.upright_ticks(scale);
        let x = label_left - 8.0 - widest;
        self.texts.extend(ticks.into_iter().map(|(y, text)| Text {
            text,
            at: (x, y),
            align: Align::Left,
            size: TICK_SIZE,
        }));
        self.right = x - 34.0;
    }

    fn add_x_axis(&mut self) {
        let scale = &self.chart.x;
        let texts: Vec<String> =
            scale.ticks.iter().map(|(_, text)| font::shorten(text, TICK_SIZE, WIDEST_TICK)).collect();
        let widest = texts.iter().map(|text| font::width(text, TICK_SIZE)).fold(0.0, f64::max);
        // Pull the plot's sides in until its outer ticks' texts fit on the canvas.
        if let (Some((first, _)), Some((last, _))) = (scale.ticks.first(), scale.ticks.last()) {
            let least_width = (self.right - self.left - widest).max(0.0);
            self.left = self.left.max(6.0 + widest / 2.0 - scale.share(*first) * least_width);
            self.right = self.right.min(WIDTH - 6.0 - widest / 2.0 + (1.0 - scale.share(*last)) * least_width);
        }
        let xs: Vec<f64> = scale.ticks.iter().map(|&(value, _)| self.place((value, 0.0)).0).collect();
        let closest = xs.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min);
        let every = ((widest + 10.0) / closest).ceil().max(1.0) as usize;
        let bottom = self.top + PLOT_HEIGHT;
        for (x, text) in xs.into_iter().zip(texts).step_by(every) {
            self.x_ticks.push(x);
            self.texts.push(Text { text, at: (x, bottom + 16.0), align: Align::Centre, size: TICK_SIZE });
        }
        self.height = bottom + 28.0;
        self.add_paragraph(
            &scale.name,
            ((self.left + self.right) / 2.0, Align::Centre),
            LABEL_SIZE,
            self.right - self.left,
        );
        self.height += 2.0;
    }

    pub fn draw_behind(&self, canvas: &Canvas<'_>) {
        for &y in &self.y_ticks {
            canvas.rectangle((self.left, y - 0.5), (self.right, y + 0.5), GRID, 1.0);
        }
    }

    pub fn draw_in_front(&self, canvas: &Canvas<'_>) {
        let bottom = self.top + PLOT_HEIGHT;
        canvas.rectangle((self.left, bottom), (self.right, bottom + 1.0), SOFT_INK, 1.0);
        for &x in &self.x_ticks {
            canvas.rectangle((x - 0.5, bottom), (x + 0.5, bottom + 5.0), SOFT_INK, 1.0);
        }
        for Text { text, at, align, size } in &self.texts {
            canvas.text(text, *at, *align, *size, if *size == TICK_SIZE { SOFT_INK } else { INK });
        }
        for &((x, y), key) in &self.swatches {
            let (half_height, opacity) = key.fill.map_or((1.25, 1.0), |opacity| (6.0, opacity));
            canvas.rectangle((x, y - half_height), (x + SWATCH, y + half_height), key.colour, opacity);
        }
        if self.chart.heat.is_some() {
            for row in (0..PLOT_HEIGHT as u32).map(f64::from) {
                let (corner, opposite) =
                    ((self.right + 14.0, self.top + row), (self.right + 28.0, self.top + row + 1.0));
                canvas.rectangle(corner, opposite, colours::heat(1.0 - row / PLOT_HEIGHT), 1.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::label::Label;

    /// Left, top, right and bottom.
    fn extent(Text { text, at: (x, y), align, size }: &Text) -> [f64; 4] {
        let (width, half) = (font::width(text, *size), size / 2.0);
        match align {
            Align::Left => [*x, y - half, x + width, y + half],
            Align::Centre => [x - width / 2.0, y - half, x + width / 2.0, y + half],
            Align::Right => [x - width, y - half, *x, y + half],
            Align::Upward => [x - half, y - width / 2.0, x + half, y + width / 2.0],
        }
    }

    fn overlap(a: [f64; 4], b: [f64; 4]) -> bool {
        a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
    }

    #[test]
    fn no_text_is_clipped_or_covers_other_text_or_the_plot() {
        for name in ["Money", &"A very long name indeed ".repeat(30), &"W".repeat(300)] {
            let label = Label::money(name);
            let scales = [
                Scale::new(-20_000.0, 1_000_000.0, true, &label),
                Scale::new(0.0, 6e-6, false, &label),
                Scale::from_origin(i64::MIN.into(), 0.0, 9.0, 1, &label),
                Scale::of_names(vec![name.to_string(); 3], &label),
                Scale::of_names((0..500).map(|number| number.to_string()).collect(), &label),
            ];
            for (x, y, has_heat) in
                scales.iter().flat_map(|x| scales.iter().flat_map(move |y| [(x, y, false), (x, y, true)]))
            {
                let mut chart = Chart::new(name.to_string(), x.clone(), y.clone(), String::new());
                chart.legend = vec![Key { name: name.to_string(), colour: INK, fill: None }; 6];
                chart.heat = has_heat.then(|| scales[0].clone());
                chart.footnote = name.to_string();
                let frame = Frame::of(&chart);
                assert!(frame.right - frame.left > 200.0);
                let mut taken = vec![[frame.left, frame.top, frame.right, frame.top + PLOT_HEIGHT]];
                for text in &frame.texts {
                    let area = extent(text);
                    assert!(
                        area[0] >= 0.0 && area[1] >= 0.0 && area[2] <= WIDTH && area[3] <= frame.height,
                        "{}",
                        text.text
                    );
                    assert!(!taken.iter().any(|&other| overlap(area, other)), "{}", text.text);
                    taken.push(area);
                }
            }
        }
    }
}
