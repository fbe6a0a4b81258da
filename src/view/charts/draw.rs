//! Hands a chart to plotters.

use plotters::prelude::*;
use plotters::series::DashedLineSeries;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_bitmap::BitMapBackendError;

use super::chart::Chart;
use super::layout::{LABEL_SIZE, LEGEND_ROW, Layout, MARGIN, SWATCH, TICK_LENGTH, TICK_SIZE, TITLE_SIZE};
use super::mark::{Dashes, Mark, Shape};
use super::scale::Axis;
use crate::view::canvas::colours::{self, Colour, GRID, INK, PAPER, SOFT_INK};
use crate::view::canvas::{Area, Backend, Canvas, Picture, WIDTH, font, real, text_style};

type Plot<'a, 'b> = ChartContext<'a, Backend<'b>, Cartesian2d<Axis, Axis>>;
type Drawn = Result<(), DrawingAreaErrorKind<BitMapBackendError>>;

const FIGURE_SIZE: f64 = 11.0;

impl Chart {
    pub(crate) fn picture(&self) -> crate::error::Result<Picture> {
        let layout = Layout::of(self);
        Picture::draw(layout.height, self.to_string(), &mut |area| {
            draw_words(&Canvas(area), &layout, self);
            self.draw_plot(area, &layout)?;
            draw_heat_scale(area, &layout)
        })
    }

    fn draw_plot(&self, area: &Area<'_>, layout: &Layout<'_>) -> Drawn {
        let mut plot = ChartBuilder::on(area)
            .margin_top(real(layout.top))
            .margin_bottom(real(layout.height.ceil() - layout.top - layout.plot_height - layout.x.size))
            .margin_left(real(MARGIN))
            .margin_right(real(layout.right))
            .x_label_area_size(real(layout.x.size))
            .y_label_area_size(real(layout.y.size))
            .build_cartesian_2d(layout.x.axis.clone(), layout.y.axis.clone())?;
        let mut mesh = plot.configure_mesh();
        match (self.x.is_names(), self.y.is_names()) {
            _ if self.has_cells() || self.has_blocks() => mesh.disable_mesh(),
            (false, true) => mesh.disable_y_mesh(),
            _ => mesh.disable_x_mesh(),
        };
        mesh.bold_line_style(GRID.stroke_width(2))
            .axis_style(SOFT_INK.stroke_width(2))
            .set_all_tick_mark_size(real(TICK_LENGTH))
            .label_style(text_style(TICK_SIZE, SOFT_INK, HPos::Center))
            .axis_desc_style(text_style(LABEL_SIZE, INK, HPos::Center))
            .x_desc(&layout.x.name.text)
            .y_desc(&layout.y.name.text)
            .draw()?;
        self.marks.iter().try_for_each(|mark| draw_mark(&mut plot, mark, self))
    }

    pub(super) fn has_blocks(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark.shape, Shape::Block { .. }))
    }

    pub(super) fn has_cells(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark.shape, Shape::Cell { .. }))
    }
}

fn draw_mark(plot: &mut Plot<'_, '_>, mark: &Mark, chart: &Chart) -> Drawn {
    let (own_colour, heat) = (chart.shown_colour(mark.colour), chart.heat.as_ref());
    let (paint, points) = (own_colour.mix(mark.opacity), &mark.points);
    // From one point to another, in pixels.
    let span = |from, to| {
        let (from, to) = (plot.backend_coord(&from), plot.backend_coord(&to));
        (to.0 - from.0, to.1 - from.1)
    };
    match &mark.shape {
        Shape::Line { thickness } => return draw_line(plot, mark, paint.stroke_width(real(*thickness) as u32)),
        Shape::Outline => return draw_line(plot, mark, outline_of(own_colour).stroke_width(real(1.5) as u32)),
        Shape::Dots => plot.draw_series(points.iter().map(|&point| Circle::new(point, real(3.5), paint.filled()))),
        Shape::Specks => plot.draw_series(points.iter().map(|&point| Circle::new(point, real(2.0), paint.filled()))),
        Shape::Band => plot.draw_series([Polygon::new(points.clone(), paint.filled())]),
        Shape::Bar => {
            let (across, down) = span(points[0], points[1]);
            let visible = |length: i32, is_forward: bool| if is_forward { length.max(3) } else { length.min(-3) };
            let corner = (visible(across, points[1].0 >= points[0].0), visible(down, points[1].1 < points[0].1));
            plot.draw_series([EmptyElement::at(points[0]) + Rectangle::new([(0, 0), corner], paint.filled())])
        }
        Shape::Cell { figure, text } => {
            let (x, y) = points[0];
            let corners = [(x - 0.5, y + 0.5), (x + 0.5, y - 0.5)];
            let colour =
                heat.filter(|_| figure.is_finite()).map_or(own_colour, |heat| colours::heat(heat.share(*figure)));
            let (width, height) = span(corners[0], corners[1]);
            let has_room = height >= real(15.0) && real(font::width(text, FIGURE_SIZE) + 4.0) <= width;
            let style = text_style(FIGURE_SIZE, colours::legible_on(colour), HPos::Center);
            plot.draw_series([Rectangle::new(corners, colour.filled())])?;
            plot.draw_series(has_room.then(|| Text::new(text.clone(), (x, y), style)))
        }
        Shape::Block { texts } => {
            let (corners, width) = ([points[0], points[1]], span(points[0], points[1]).0);
            let middle = (points[0].0.midpoint(points[1].0), points[0].1.midpoint(points[1].1));
            let style = text_style(FIGURE_SIZE, colours::legible_on(own_colour), HPos::Center);
            let text = texts.iter().find(|text| real(font::width(text, FIGURE_SIZE) + 4.0) <= width);
            plot.draw_series([Rectangle::new(corners, paint.filled())])?;
            // A line keeps neighbours apart in grey print.
            let edge = [corners[0], (corners[0].0, corners[1].1)];
            plot.draw_series((corners[0].0 > 0.0).then(|| PathElement::new(edge, PAPER.stroke_width(2))))?;
            plot.draw_series(text.map(|text| Text::new(text.clone(), middle, style)))
        }
        Shape::Figure { text, is_sideways, is_negative } => {
            let (across, up, offset) = match (is_sideways, is_negative) {
                (true, false) => (HPos::Left, VPos::Center, (8, 0)),
                (true, true) => (HPos::Right, VPos::Center, (-8, 0)),
                (false, false) => (HPos::Center, VPos::Bottom, (0, -4)),
                (false, true) => (HPos::Center, VPos::Top, (0, 4)),
            };
            let style = text_style(TICK_SIZE, INK, across).pos(Pos::new(across, up));
            plot.draw_series([EmptyElement::at(points[0]) + Text::new(text.clone(), offset, style)])
        }
    }
    .map(drop)
}

fn draw_line(plot: &mut Plot<'_, '_>, mark: &Mark, style: ShapeStyle) -> Drawn {
    let points = mark.points.iter().copied();
    match mark.dashes {
        Dashes::SOLID => plot.draw_series(LineSeries::new(points, style)),
        Dashes { length, gap } => plot.draw_series(DashedLineSeries::new(points, real(length), real(gap), style)),
    }
    .map(drop)
}

/// Dark enough to show over another series' bars, in grey print too.
fn outline_of(colour: Colour) -> Colour {
    colours::blend(colour, INK, 0.35)
}

fn draw_heat_scale(area: &Area<'_>, layout: &Layout<'_>) -> Drawn {
    const STEPS: u32 = 64;
    let Some(heat) = &layout.heat else { return Ok(()) };
    let (left, scale) = (WIDTH - layout.right + 14.0, &heat.axis.scale);
    let canvas = Canvas(area);
    for step in (0..STEPS).map(f64::from) {
        let y = |step| layout.top + layout.plot_height * (1.0 - step / f64::from(STEPS));
        canvas.rectangle(
            (left, y(step)),
            (left + 14.0, y(step + 1.0)),
            colours::heat((step + 0.5) / f64::from(STEPS)),
            1.0,
        );
    }
    for (value, text) in &heat.axis.ticks {
        let y = layout.top + layout.plot_height * (1.0 - scale.share(*value));
        canvas.text(text, (left + 20.0, y), HPos::Left, TICK_SIZE, SOFT_INK);
    }
    let at = (real(WIDTH - MARGIN - heat.name.height / 2.0), real(layout.top + layout.plot_height / 2.0));
    area.draw_text(&heat.name.text, &text_style(LABEL_SIZE, INK, HPos::Center).transform(FontTransform::Rotate270), at)
}

fn draw_words(canvas: &Canvas<'_, '_>, layout: &Layout<'_>, chart: &Chart) {
    let Layout { title, footnote, .. } = layout;
    canvas.text(&title.text, (WIDTH / 2.0, 12.0 + title.height / 2.0), HPos::Center, TITLE_SIZE, INK);
    canvas.text(
        &footnote.text,
        (MARGIN, layout.height - 10.0 - footnote.height / 2.0),
        HPos::Left,
        TICK_SIZE,
        SOFT_INK,
    );
    for (x, row, name, key) in &layout.legend {
        let y = 16.0 + title.height + (row + 0.5) * LEGEND_ROW;
        canvas.text(name, (x + SWATCH + 6.0, y), HPos::Left, LABEL_SIZE, INK);
        let Some(key) = key else { continue };
        let colour = chart.shown_colour(key.colour);
        if let Some(opacity) = key.fill {
            canvas.rectangle((*x, y - 6.0), (x + SWATCH, y + 6.0), colour, opacity);
        }
        if let Some(Dashes { length, gap }) = key.dashes {
            // A drawn dash has round ends, which add to its length.
            let (y, colour) = if key.fill.is_some() { (y - 6.0, outline_of(colour)) } else { (y, colour) };
            let mut left = 0.0;
            while left < SWATCH {
                canvas.rectangle((x + left, y - 1.25), (x + SWATCH.min(left + length + 2.0), y + 1.25), colour, 1.0);
                left += length + gap;
            }
        }
    }
}
