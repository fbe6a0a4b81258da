use std::io::Cursor;
use std::path::Path;

use crate::common::known_games::one_shot;
use crate::common::{assert_error, generator, scratch};
use impish::Animation;
use impish::prelude::*;
use rand::RngExt;

/// The pixels of a saved picture, which must be twice as wide as it is shown and leave its edges blank.
#[track_caller]
fn pixels(name: &str, save: impl FnOnce(&Path) -> Result<(), Error>) -> Vec<[u8; 3]> {
    let path = scratch(&format!("{name}.png"));
    save(&path).unwrap();
    let mut decoder = png::Decoder::new(Cursor::new(std::fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut bytes).unwrap().width, 1_520);
    let pixels = bytes.as_chunks().0.to_vec();
    let sides = pixels.chunks(1_520).flat_map(|row| [&row[0], &row[1_519]]);
    let edges = sides.chain(&pixels[..1_520]).chain(&pixels[pixels.len() - 1_520..]);
    assert!(edges.into_iter().all(|&pixel| pixel == [255; 3]), "{name} is clipped");
    pixels
}

fn coloured(pixels: &[[u8; 3]]) -> usize {
    pixels.iter().filter(|[red, _, blue]| red.abs_diff(*blue) > 20).count()
}

#[test]
fn overlapping_series_both_stay_visible() {
    let (left, right): (Tally<i32>, Tally<i32>) = ((0..200).collect(), (100..300).collect());
    let picture = pixels("overlap", |path| Histogram::new().series("Left", &left).series("Right", &right).save(path));
    let fills: Tally<[u8; 3]> = picture.into_iter().collect();
    // Paper, each colour alone, and their blend.
    assert_eq!(fills.iter().filter(|(_, count)| *count > 100_000).count(), 4);
}

#[test]
fn odd_data_gives_a_chart_with_bars() {
    let odd: [&[i64]; 6] =
        [&[7], &[0, 0], &[-20_000, 1_000_000], &[i64::MIN, i64::MAX], &[i64::MAX - 1, i64::MAX], &[1, 2, 3, 1 << 50]];
    for values in odd {
        let tally: Tally<i64> = values.iter().copied().collect();
        let histogram =
            Histogram::new().series("", &tally).x_label(Label::money("Long ".repeat(200))).title("日本語\n\t<b>");
        for histogram in [histogram.counts(), histogram.probability().bins(1), histogram] {
            assert!(coloured(&pixels("odd", |path| histogram.save(path))) > 3_000, "{values:?}");
        }
    }
}

#[test]
fn any_number_of_series_fits() {
    let rng = &mut generator(1);
    let mut histogram = Histogram::new();
    for series in 0..40 {
        let tally: Tally<i64> = (0..50).map(|_| rng.random_range(-20..=1_000) * 1_000).collect();
        histogram = histogram.series(format!("Series {series} {}", "x".repeat(5 * series)), &tally);
    }
    assert!(coloured(&pixels("many", |path| histogram.save(path))) > 100_000);
}

#[test]
fn a_chart_that_cannot_be_drawn_or_saved_says_why_and_spares_the_old_file() {
    let path = scratch("kept.png");
    std::fs::write(&path, "old").unwrap();
    let (empty, some): (Tally<u8>, Tally<u8>) = ([].into_iter().collect(), [1].into_iter().collect());
    let good = Histogram::new().series("Some", &some);
    assert_error(Histogram::new().save(&path), &["no data"]);
    assert_error(good.series("Nobody", &empty).save(&path), &["Nobody", "no data"]);
    assert_error(good.bins(0).save(&path), &["bins is 0"]);
    assert_error(good.series("Huge", &some.map(|_| u128::MAX)).save(&path), &["64 bits"]);
    let exact = one_shot(|dice| dice.roll(1..=6)).exact().unwrap();
    assert_error(Histogram::new().series("Exact", exact.outcomes()).counts().save(&path), &["counts()"]);
    assert_error(good.save(scratch("no/such/folder.png")), &["no/such/folder.png", "can't be written"]);
    assert_error(good.save(scratch("chart.jpg")), &["chart.jpg", ".png"]);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "old");
}

#[test]
fn sweeps_draw_whatever_their_figures() {
    let odd: [&[f64]; 5] = [&[0.5], &[0.0, 0.0], &[1.0, f64::INFINITY, 2.0], &[f64::MIN, f64::MAX], &[1e-300, 2e-300]];
    for figures in odd {
        let line = sweep(("Setting", 0..figures.len()), "Figure", |index| Ok(figures[index])).unwrap();
        assert!(coloured(&pixels("line", |path| line.chart().save(path))) > 100, "{figures:?}");
        let map = sweep_grid(("Setting", 0..figures.len()), ("Option", [false, true]), "Figure", |index, _| {
            Ok(figures[index])
        });
        assert!(coloured(&pixels("map", |path| map.unwrap().chart().save(path))) > 100_000, "{figures:?}");
    }
}

#[test]
fn charts_of_the_chase_count_their_games() {
    for games in [1, 11, 300] {
        let chart = convergence(&Chase::default(), Trials::new(games).seed(1), |fate| *fate == Fate::Escaped).unwrap();
        assert!(chart.to_string().contains(&format!("After {games} game")));
        assert!(coloured(&pixels("convergence", |path| chart.save(path))) > 1_000);
    }
    let leads = Chase::default().imp_speed(9..=9).leads(40).unwrap();
    assert!(leads.to_string().contains("Escaped (40)."));
    assert!(coloured(&pixels("leads", |path| leads.save(path))) > 1_000);
    assert!(coloured(&pixels("no-chase", |path| Chase::default().head_start(0).leads(3)?.save(path))) > 100);
    assert_error(Chase::default().leads(2_001), &["2,001", "2,000"]);
}

#[test]
fn the_board_follows_the_games_settings() {
    let college = Strife::college();
    let board = Board::new().lane("College", &college).landing_chances();
    // Within six tiles of a stop, the chance of landing k tiles on is (7/6)^(k - 1) / 6.
    assert!(board.to_string().contains("STRIFE 1 (16.7%), 4 (26.5%)"));
    assert!(board.to_string().contains("23 (36.0%)") && board.to_string().contains("HOUSE 17 (100%)"));

    let changed = college.retire_tile(200).strife_tiles([]).house_tile(150);
    let both = board.lane("Long", &changed).path(&changed.play_seed(1).unwrap());
    assert!(
        both.to_string().contains("Long: STRIFE nowhere") && both.to_string().contains("One Long game stands on 0, ")
    );
    assert!(pixels("long-board", |path| both.save(path)).len() > 5 * pixels("board", |path| board.save(path)).len());

    let path = scratch("unwritten.png");
    assert_error(Board::new().save(&path), &["no lanes"]);
    assert_error(board.lane("Bad", &college.die(0)).save(&path), &["die is 0"]);
    assert_error(board.lane("Longer", &college.retire_tile(201)).save(&path), &["201", "200"]);
    assert_error(board.path(&Strife::career().play_seed(1).unwrap()).save(&path), &["none of the board's lanes"]);
}

#[test]
fn an_animation_shows_its_play_and_stays_small() {
    let svg = |animation: Result<Animation, Error>| {
        animation.unwrap().save(scratch("replay.svg")).unwrap();
        std::fs::read_to_string(scratch("replay.svg")).unwrap()
    };
    let chase = Chase::default();
    let play = chase.replay(&[1, 4, 1, 4]).unwrap();
    let short = svg(chase.animate(&play));
    for words in ["Second 0: Imp at 5, Golem at 0", "Second 1: Imp at 6, Golem at 4", "AFTER A 2 SECOND-CHASE."] {
        assert!(short.contains(words), "{words}");
    }
    assert!(!short.contains("<script") && !short.contains("href"));
    assert_error(chase.exit(60).animate(&play), &["other settings"]);

    for race in [Race::default().finish(0), Race::default().finish(100_000)] {
        let animation = svg(race.animate(&race.play_seed(1).unwrap()));
        assert!(animation.len() < 40_000 && animation.contains("Mario wins the race.") && !animation.contains("NaN"));
    }
}

#[test]
fn a_jackpot_that_is_left_off_is_always_mentioned() {
    let lottery =
        one_shot(|dice| if dice.chance(1, 1_000_000) { 1_000_000 } else { dice.roll(-1..=2) }).exact().unwrap();
    let words = Histogram::new().series("Mine", lottery.outcomes()).to_string();
    assert!(words.ends_with("Off the chart, for Mine: about 1 game in 1,000,000, up to 1,000,000."), "{words}");
    let data: Tally<i64> = (0..1_000).map(|n| n % 10).chain([1_000_000_000]).collect();
    assert!(
        Histogram::new()
            .series("Mine", &data)
            .to_string()
            .ends_with("Off the chart, for Mine: 1 game, up to 1,000,000,000.")
    );
}

#[test]
fn the_newer_pictures_name_their_faults_and_draw_odd_data() {
    let (chase, some) = (Chase::default(), [1].into_iter().collect::<Tally<u8>>());
    let histogram = Histogram::new().series("", &some);
    assert_error(slider(("N", 0..51), |_| Ok(histogram.clone())), &["51 values", "50"]);
    assert_error(slider(("N", [1, 0]), |bins| Ok(histogram.bins(bins))), &["at N = 0", "bins is 0"]);
    assert_error(
        slider(("Log", [true, false]), |log| Ok(if log { histogram.log_scale() } else { histogram.clone() })),
        &["one kind"],
    );
    assert_error(paths(&chase, 3, "", |_| f64::NAN), &["turn 0", "NaN"]);
    assert_error(chase.play().unwrap().animate(["Imp"], |_| [f64::INFINITY]), &["Imp is inf"]);
    assert_error(Strife::college().play().unwrap().watch(), &["animate"]);
    assert_error(Handout::new().add(&BarChart::new()).save(scratch("empty.html")), &["no data"]);
    assert_error(SweepChart::new().save(scratch("empty.png")), &["no data"]);

    for figure in [0.0, -1.0, 1e-300, f64::MAX, f64::INFINITY] {
        let bars = sweep(("Name", ["a", "b"]), "Figure", |_| Ok(figure)).unwrap().chart().reference("Line", figure);
        assert!(pixels("named", |path| bars.save(path)).iter().any(|&pixel| pixel != [255; 3]));
    }
    for curve in [histogram.at_least(), histogram.at_most().log_scale(), histogram.log_scale()] {
        assert!(coloured(&pixels("curve", |path| curve.save(path))) > 50);
    }
}

/// Whether any pixel of a saved chart is of this colour.
fn has_colour(save: &dyn Fn(&std::path::Path) -> Result<(), Error>, colour: [u8; 3]) -> bool {
    let path = scratch("coloured.png");
    save(&path).unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.chunks(3).any(|pixel| pixel == colour)
}

#[test]
fn a_series_takes_the_colour_that_is_chosen_for_it() {
    let (blue, orange, mine) = ([0, 114, 178], [230, 159, 0], [0x12, 0xab, 0x34]);
    let (d4, d6) = (Die::sides(4), Die::sides(6));
    let curves = Histogram::new().series("A", &d4).series("B", &d6).at_least();
    // The first takes the second's usual colour, and must keep it when the second changes.
    let changed = curves.colour("A", " Orange").colour("B", "#12AB34");
    assert_eq!([blue, orange, mine].map(|colour| has_colour(&|path| changed.save(path), colour)), [false, true, true]);

    let line = sweep(("N", 1..=3), "Square", |n| Ok(f64::from(n * n))).unwrap();
    assert!(has_colour(&|path| line.chart().colour("Square", "#12ab34").save(path), mine));
    assert!(has_colour(&|path| SweepChart::new().series("A", &line).colour("A", "#0f0").save(path), [0, 255, 0]));
    let leads = paths(&Chase::default(), Trials::new(4).seed(1), "Imp", |state| state.imp()).unwrap();
    assert!(has_colour(&|path| leads.colour("Escaped", "#12ab34").save(path), mine));

    let path = scratch("uncoloured.png");
    assert_error(curves.colour("C", "red").save(&path), &["no series named \"C\"", "are \"A\", \"B\""]);
    for colour in ["mauve", "#12345", "#ééé", "#+1+2+3", ""] {
        assert_error(
            BarChart::new().series("A", &d4).colour("A", colour).save(&path),
            &["is not a colour", "black, blue"],
        );
    }
    assert!(line.chart().colour("Cube", "red").to_string().starts_with("Error: the chart has no series named"));
}

#[test]
fn a_slider_can_start_at_any_of_its_values() {
    let dice = slider(("Sides", [4, 6, 8]), |sides| Ok(Histogram::new().series("D", &Die::sides(sides)))).unwrap();
    let path = scratch("started.html");
    dice.starting_at(6).unwrap().save(&path).unwrap();
    let page = std::fs::read_to_string(path).unwrap();
    assert!(page.contains("value=\"1\"") && page.contains("<strong>6</strong>") && page.contains("alt=\"Histogram"));
    assert!(dice.starting_at(8).unwrap().to_string().contains("from 4 to 8. At 8: Histogram of Outcome, showing"));
    assert_error(dice.starting_at(5), &["can't start at 5", "are 4, 6, 8"]);
}
