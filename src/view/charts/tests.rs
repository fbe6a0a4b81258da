//! Holds what is drawn to the data: bars by their pixels, and text by where the backend put it.

use super::chart::{Chart, ToChart};
use super::layout::{Layout, MARGIN};
use super::mark::{Key, Shape};
use super::scale::{Scale, Spacing};
use super::{BarChart, Histogram, slider};
use crate::label::Label;
use crate::stats::Tally;
use crate::view::canvas::colours::INK;
use crate::view::canvas::{WIDTH, real};

fn tally<T: Ord>(counts: impl IntoIterator<Item = (T, u64)>) -> Tally<T> {
    Tally::from_counts(counts).unwrap()
}

/// The picture as a reader sees it: each run of blue columns, as its centre and height on the labelled axes.
fn bars_seen(chart: &Chart) -> Vec<(f64, f64)> {
    let picture = chart.picture().unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(&picture.png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    let (pixels, layout, width) = (bytes.as_chunks::<3>().0, Layout::of(chart), real(WIDTH) as usize);
    let (top, bottom) = (real(layout.top) as usize, real(layout.top + layout.plot_height) as usize);

    let ticks =
        picture.texts.iter().filter_map(|(text, area)| Some((text.replace(['$', ','], "").parse::<f64>().ok()?, area)));
    let (across, up): (Vec<_>, Vec<_>) = ticks.partition(|(_, area)| area[1] > bottom as f64);
    let read = |ticks: &[(f64, &[f64; 4])], side: usize, pixel: f64| {
        let [first, last] =
            [ticks[0], ticks[ticks.len() - 1]].map(|(value, area)| (value, area[side].midpoint(area[side + 2])));
        first.0 + (last.0 - first.0) * (pixel - first.1) / (last.1 - first.1)
    };
    let is_blue = |x: usize, y: usize| pixels[y * width + x][2].saturating_sub(pixels[y * width + x][0]) > 40;
    let tops: Vec<_> = (0..width).map(|x| (x, (top..bottom).find(|&y| is_blue(x, y)))).collect();
    let bar = |run: &[(usize, Option<usize>)]| {
        Some((read(&across, 0, run[0].0 as f64 + run.len() as f64 / 2.0), read(&up, 1, run[0].1? as f64)))
    };
    tops.chunk_by(|a, b| a.1 == b.1).filter_map(bar).collect()
}

#[track_caller]
fn assert_bars(histogram: &Histogram, expected: &[(f64, f64)]) {
    let chart = histogram.to_chart().unwrap();
    let seen = bars_seen(&chart);
    // Within 3 real pixels.
    let is_near = |a: &(f64, f64), b: &(f64, f64)| {
        (a.0 - b.0).abs() < (chart.x.high - chart.x.low) / 400.0 && (a.1 - b.1).abs() < chart.y.high / 200.0
    };
    assert!(seen.len() == expected.len() && seen.iter().zip(expected).all(|(a, b)| is_near(a, b)), "{seen:?}");
}

#[test]
fn few_values_get_separate_bars_over_them_as_high_as_their_chances() {
    let of = |data: &Tally<i64>| Histogram::new().series("", data);
    assert_bars(&of(&(1..=6).collect()), &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|face| (face, 1.0 / 6.0)));
    let bet = of(&tally([(-100, 3), (100, 1)])).x_label(Label::money("Winnings"));
    assert_bars(&bet, &[(-100.0, 0.75), (100.0, 0.25)]);
    assert_bars(&bet.counts(), &[(-100.0, 3.0), (100.0, 1.0)]);
    assert_bars(&bet.density(), &[(-100.0, 0.75 / 200.0), (100.0, 0.25 / 200.0)]);
}

#[test]
fn a_fair_die_is_level_to_its_ends_in_any_bins() {
    for sides in [97, 100, 101, 1_000] {
        let histogram = Histogram::new().series("", &(1..=sides).collect::<Tally<i32>>());
        for histogram in [histogram.bins(3), histogram] {
            assert_bars(&histogram, &[(f64::from(sides + 1) / 2.0, 1.0 / f64::from(sides))]);
        }
    }
}

#[test]
fn bins_are_as_many_as_asked_or_say_why_not() {
    let of = |sides: i32, bins| {
        Histogram::new().series("", &(1..=sides).collect::<Tally<i32>>()).bins(bins).to_chart().unwrap()
    };
    assert_eq!((of(100, 3).marks.len(), of(100, 3).footnote.as_str()), (3, ""));
    assert!(of(6, 4).footnote.starts_with("The chart has 3 bins, not 4. The values come in steps of 1"));
}

#[test]
fn series_of_different_sizes_each_have_an_area_of_one() {
    let few: Tally<u32> = (0..100).map(|n| n * n).collect();
    let many: Tally<u32> = (0..50_000).map(|n| n % 7_001).collect();
    let chart = Histogram::new().series("Few", &few).series("Many", &many).to_chart().unwrap();
    let area: f64 = chart
        .marks
        .iter()
        .filter(|mark| mark.shape == Shape::Bar)
        .map(|bar| (bar.points[1].0 - bar.points[0].0) * bar.points[1].1)
        .sum();
    assert!((area - 2.0).abs() < 1e-12);
}

#[test]
fn curves_add_up_from_their_own_end() {
    let histogram = Histogram::new().series("", &tally([(1, 1), (2, 2), (5, 5)]));
    let dots = |histogram: Histogram| histogram.to_chart().unwrap().marks.pop().unwrap().points;
    assert_eq!(dots(histogram.at_least()), [(1.0, 1.0), (2.0, 0.875), (5.0, 0.625)]);
    assert_eq!(dots(histogram.at_most().log_scale()), [(1.0, 0.125), (2.0, 0.375), (5.0, 1.0)]);
    let log = Scale::log([1e-6, 1.0].into_iter(), &Label::new(""));
    assert!((log.share(1e-3) - log.share(1e-6).midpoint(log.share(1.0))).abs() < 1e-12);
}

/// Each bar's slot and height.
fn bars_of(chart: &Chart) -> Vec<(f64, f64)> {
    chart
        .marks
        .iter()
        .filter(|mark| mark.shape == Shape::Bar)
        .map(|bar| (bar.points[0].0.round(), bar.points[1].1))
        .collect()
}

#[test]
fn named_bars_line_up_across_series_and_across_a_sliders_frames() {
    let (first, second) = (tally([("a", 1), ("c", 3)]), tally([("b", 1), ("c", 1)]));
    let chart = BarChart::new().series("1", &first).series("2", &second).to_chart().unwrap();
    let slot = |chart: &Chart, name: &str| chart.x.ticks().into_iter().find(|tick| tick.1 == name).unwrap().0;
    assert_eq!(
        bars_of(&chart),
        [("a", 0.25), ("c", 0.75), ("b", 0.5), ("c", 0.5)].map(|(name, it)| (slot(&chart, name), it))
    );

    let frames = slider(("N", [&first, &second]), |data| Ok(BarChart::new().series("", data))).unwrap().frames;
    let (before, after) = (&frames[0].1, &frames[1].1);
    assert_eq!((before.x.ticks(), before.y.high), (after.x.ticks(), after.y.high));
    assert_eq!(bars_of(after), [(slot(after, "b"), 0.5), (slot(after, "c"), 0.5)]);
}

#[test]
fn a_sliders_histograms_move_along_fixed_axes() {
    let moved = |shift: i32| Ok(Histogram::new().series("", &tally([(shift, 1), (shift + 1, 3)])));
    let frames = slider(("Shift", [0, 7]), moved).unwrap().frames;
    assert_eq!(frames[0].1.x.ticks(), frames[1].1.x.ticks());
    let seen: Vec<_> =
        frames.iter().flat_map(|frame| bars_seen(&frame.1)).map(|(x, y)| (x.round(), (4.0 * y).round())).collect();
    assert_eq!(seen, [(0.0, 1.0), (1.0, 3.0), (7.0, 1.0), (8.0, 3.0)]);
}

#[track_caller]
fn assert_text_is_apart(chart: &Chart, mut taken: Vec<[f64; 4]>) {
    let height = Layout::of(chart).height;
    for (text, a) in chart.picture().unwrap().texts {
        assert!(a[0] >= 0.0 && a[1] >= 0.0 && a[2] <= 2.0 * WIDTH && a[3] <= 2.0 * height, "{text} is clipped");
        assert!(!taken.iter().any(|b| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]), "{text} is covered");
        taken.push(a);
    }
}

#[test]
fn no_text_is_clipped_or_covers_other_text_or_the_plot() {
    for name in ["Money", &"A very long name indeed ".repeat(30), &"W".repeat(300)] {
        let label = Label::money(name);
        let scales = [
            Scale::new(-20_000.0, 1_000_000.0, true, &label),
            Scale::new(0.0, 6e-6, false, &label),
            Scale {
                low: 0.0,
                high: 9.0,
                spacing: Spacing::Whole { origin: i64::MIN.into(), anchor: 0, grid: 1 },
                label: label.clone(),
            },
            Scale::of_names(vec![name.to_string(); 3], &label),
            Scale::of_names((0..60).map(|number| number.to_string()).collect(), &label),
        ];
        for (number, (x, y)) in scales.iter().flat_map(|x| scales.iter().map(move |y| (x, y))).enumerate() {
            let mut chart = Chart::new(name.to_string(), x.clone(), y.clone(), String::new());
            chart.legend = vec![Key::line(name, INK); 6];
            chart.heat = (number % 2 == 0).then(|| scales[0].clone());
            chart.footnote = name.to_string();
            let layout = Layout::of(&chart);
            let plot = [MARGIN + layout.y.size, layout.top, WIDTH - layout.right, layout.top + layout.plot_height];
            assert!(plot[2] - plot[0] > 200.0);
            assert_text_is_apart(&chart, vec![plot.map(|side| 2.0 * side)]);
        }
        for count in [1, 3, 9, 50] {
            let data = tally((1..=count).map(|number| (format!("{number} {name}"), number)));
            assert_text_is_apart(
                &BarChart::new().series("A", &data).series("B", &data).to_chart().unwrap(),
                Vec::new(),
            );
        }
    }
}
