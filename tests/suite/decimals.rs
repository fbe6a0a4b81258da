//! Smooth draws, and samples of decimals. Each tolerance is about five standard errors.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use impish::prelude::*;

use crate::common::{assert_close, assert_error, assert_says, expected};

fn trials(games: u64) -> Trials {
    Trials::new(games).seed(1)
}

fn sample(draw: fn(&mut Dice) -> f64) -> Sample<f64> {
    experiment(draw).sample(trials(200_000)).unwrap()
}

#[test]
fn the_known_answers_come_out() {
    let stick = experiment(|dice| {
        let [first, second] = [dice.uniform(0..1), dice.uniform(0.0..=1.0)];
        first.min(second) < 0.5 && first.max(second) > 0.5 && (first - second).abs() < 0.5
    });
    assert_close(stick.simulate(trials(200_000)).unwrap().probability(&true), 0.25, 0.005);
    let gap = sample(|dice| (dice.uniform(0..1) - dice.uniform(0..1)).abs());
    assert_close(gap.mean().unwrap(), 1.0 / 3.0, 0.003);
    assert_close(gap.median().unwrap(), 1.0 - FRAC_1_SQRT_2, 0.004);
    assert_close(sample(|dice| dice.normal(0, 1).abs()).mean().unwrap(), (2.0 / PI).sqrt(), 0.007);
    let customer =
        |wait: f64, dice: &mut Dice| (wait + dice.exponential_with_mean(1) - dice.exponential_with_mean(1.25)).max(0.0);
    let queue = experiment(|dice| (0..600).fold(0.0, |wait, _| customer(wait, dice)));
    assert_close(queue.sample(trials(10_000)).unwrap().mean().unwrap(), 4.0, 0.25);
}

/// Rolls in between put the words at every place of a simulation's batch.
#[test]
fn each_draw_has_its_law_when_played_and_when_sampled() {
    type Law = (fn(&mut Dice) -> f64, [(f64, f64); 4]);
    let laws: [Law; 3] = [
        (|dice| dice.uniform(-1.0..3.0), [(-1.0, 0.0), (0.0, 0.25), (2.96, 0.99), (3.0, 1.0)]),
        (|dice| dice.normal(10, 2), [(2.0, 0.000_031_67), (8.0, 0.158_655_25), (10.0, 0.5), (16.0, 0.998_650_1)]),
        (
            |dice| dice.exponential_with_mean(2),
            [(0.0, 0.0), (0.2, 0.095_162_58), (2.0, 0.632_120_56), (16.0, 0.999_664_54)],
        ),
    ];
    for (draw, points) in laws {
        let game = experiment(|dice| (0..dice.roll(1..=3)).map(|_| draw(dice)).fold(0.0, |_, last| last));
        let played: Sample<f64> = (0..20_000).map(|seed| *game.play_seed(seed).unwrap().outcome()).collect();
        for values in [played, game.sample(trials(400_000)).unwrap()] {
            for (value, chance) in points {
                assert_close(
                    values.cumulative(&value),
                    chance,
                    5.0 * (chance * (1.0 - chance) / values.games() as f64).sqrt(),
                );
            }
        }
    }
}

#[test]
fn a_transcript_shows_them_and_a_replay_takes_them() {
    let game = experiment(|dice| dice.uniform(0..1) + dice.normal(0, 1) + f64::from(dice.roll(1..=6)));
    let bits = |value: f64| value.to_bits() as i64;
    let play = game.replay(&[bits(0.25), bits(-1.5), 6]).unwrap();
    assert_eq!(play.to_string(), "Drew 0.2500, -1.500, rolled 6\nOutcome: 4.75");
    assert_error(game.replay(&[bits(1.0), 0, 6]), &["draw 1 of the list is 1", "uniform(0.0..1.0) can't give that"]);
    assert_error(game.replay(&[0, 1, 6]), &["draw 2 of the list is 1", "0.25_f64.to_bits() as i64"]);
    assert_error(game.replay(&[0]), &["next needs normal(0.0, 1.0)"]);
}

#[test]
fn a_bad_parameter_is_a_bad_draw() {
    type Bad = (fn(&mut Dice) -> f64, &'static str);
    let bad: [Bad; 9] = [
        (|dice| dice.uniform(1.0..1.0), "uniform(1.0..1.0) can't be drawn"),
        (|dice| dice.uniform(0.0..f64::INFINITY), "finite"),
        (|dice| dice.uniform(f64::MIN..f64::MAX), "finite"),
        (|dice| dice.uniform(0.0..), "open range"),
        (|dice| dice.normal(0, -1), "normal(0.0, -1.0)"),
        (|dice| dice.normal(f64::NAN, 1), "normal(NaN, 1.0)"),
        (|dice| dice.exponential_with_mean(0), "above 0"),
        (|dice| dice.exponential_with_mean(f64::NAN), "above 0"),
        (
            |dice| std::iter::repeat_with(|| dice.normal(0, 1)).find(|&it| it > 99.0).unwrap(),
            "limit of 1,000,000 draws",
        ),
    ];
    for (draw, words) in bad {
        assert_error(experiment(draw).play(), &[words]);
        assert_error(experiment(draw).sample(10), &[words]);
    }
}

/// Take 1 for sure, or a normal draw with this mean.
#[derive(Clone)]
struct Gamble(f64);

impl ChoiceGame for Gamble {
    type State = Option<i64>;
    type Choice = bool;
    type Outcome = i64;

    fn start(&self, _: &mut Dice) -> Option<i64> {
        None
    }
    fn choices(&self, _: &Option<i64>) -> Vec<bool> {
        vec![false, true]
    }
    fn turn(&self, cents: &mut Option<i64>, &gambles: &bool, dice: &mut Dice) {
        *cents = Some(if gambles { (100.0 * dice.normal(self.0, 1)) as i64 } else { 100 });
    }
    fn outcome(&self, cents: &Option<i64>) -> Option<i64> {
        *cents
    }
}

#[test]
fn the_solvers_refuse_them_and_what_they_advise_works() {
    let (high, cents) = (experiment(|dice| dice.normal(0, 1) > 0.0), |&cents: &i64| cents as f64);
    assert_error(high.exact(), &["exact stopped at the smooth draw normal(0.0, 1.0)", ".simulate(games)"]);
    assert_error(high.patiently().fractions(), &["smooth draw", ".simulate(games)"]);
    assert_error(Die::of(|dice| dice.uniform(0..1) > 0.5).check(), &["smooth draw", ".simulate(games)"]);
    assert_error(Gamble(2.0).best(cents), &["smooth draw", "game.computer("]);
    assert_error(Gamble(2.0).best_by_rounds(|_| true, cents), &["smooth draw", "game.computer("]);
    assert_error(Gamble(2.0).equilibrium(|_| (), cents), &["smooth draw", "game.computer("]);
    for (mean, gambles) in [(1.3, true), (0.7, false)] {
        assert_eq!(Gamble(mean).computer(|outcome, _| cents(outcome)).choice(&None), Some(gambles));
    }
    let with_memo = crate::common::known_games::WithMemo(high, true);
    assert_close(with_memo.simulate(trials(40_000)).unwrap().probability(&true), 0.5, 0.0125);
}

#[test]
fn a_sample_answers_what_a_tally_does() {
    let whole = [7, 1, 2, 2, 9, 30, 4, 4, 4, 5];
    let (tally, sample): (Tally<i32>, Sample<f64>) =
        (whole.into_iter().collect(), whole.into_iter().map(f64::from).collect());
    assert_eq!(
        (sample.games(), sample.mean().unwrap(), sample.min().unwrap(), sample.max().unwrap()),
        (10, 6.8, 1.0, 30.0)
    );
    assert_close(sample.sd().unwrap(), 64.96_f64.sqrt(), 1e-12);
    assert_eq!([0.1, 0.3, 0.5, 0.95].map(|q| sample.quantile(q).unwrap()), [1.0, 2.0, 4.0, 30.0]);
    assert_eq!((sample.probability(&4.0), sample.cumulative(&4.0), sample.count_of(|&it| it > 6.0)), (0.3, 0.6, 3));
    assert_eq!(sample.estimate_of(|&it| it > 6.0), tally.estimate_of(|&it| it > 6));
    assert_eq!(sample.estimate_mean().unwrap().to_string(), tally.estimate_mean().unwrap().to_string());
    let halves = sample.given(|&it| it > 6.0).unwrap().map(|it| it / 2.0).labelled("=Half");
    assert_eq!(halves.to_csv().unwrap(), "\"'=Half\"\n3.5\n4.5\n15.0\n");
    assert_says(
        &halves.to_string(),
        &["a sample of 3 values", "Mean 7.667 (95% interval", "Median 4.500", "Greatest 15"],
    );
    assert_error(sample.given(|&it| it > 99.0), &["no game met"]);
    assert_error(sample.map(|it| (it - 1.0).ln()).mean(), &["value 2 of the sample is -inf"]);
    assert_error(Sample::<f64>::from_iter([]).median(), &["there are no games"]);
}

#[test]
fn a_sample_is_the_same_on_any_number_of_threads_and_has_a_simulations_games() {
    let game = experiment(|dice| dice.normal(0, 1) + f64::from(dice.roll(1..=6)));
    let [one, three] = [1, 3].map(|threads| game.sample(trials(50_001).threads(threads)).unwrap());
    assert_eq!((&one, one.games(), one.seed()), (&three, 50_001, Some(1)));
    let counted = experiment(|dice| dice.normal(0, 1) + f64::from(dice.roll(1..=6)) > 4.0).simulate(trials(50_001));
    assert_eq!(one.count_of(|&it| it > 4.0), counted.unwrap().outcomes().count(&true));
}

#[test]
fn a_nan_gives_the_seed_of_such_a_game_and_too_many_games_are_refused() {
    let root = experiment(|dice| dice.normal(3.5, 1).sqrt());
    let error = root.sample(trials(100_000)).unwrap_err().to_string();
    let seed = error.split_once("play_seed(").unwrap().1.trim_end_matches(')').parse().unwrap();
    assert!(error.contains("had the outcome NaN") && root.play_seed(seed).unwrap().outcome().is_nan(), "{error}");
    assert_error(root.sample(10_000_001), &["1,000 megabytes has room for 10,000,000 games", "patiently"]);
    let small = experiment(|dice| dice.uniform(0..1)).adjust_limits(|limits| limits.megabytes(1));
    assert_eq!((small.sample(10_001).is_err(), small.patiently().sample(10_001).is_ok()), (true, true));
}

/// Each row is from, to and the first series' height.
fn bars(histogram: &Histogram) -> Vec<[f64; 3]> {
    let row = |line: &str| std::array::from_fn(|column| line.split(',').nth(column).unwrap().parse().unwrap());
    histogram.to_csv().unwrap().lines().skip(1).map(row).collect()
}

#[test]
fn a_histogram_of_decimals_has_their_density_at_any_scale() {
    for (centre, sd) in [(0.0, 1.0), (1e9, 2.0), (0.0, 1e-9), (-5e20, 1e19)] {
        let values = experiment(|dice| dice.normal(centre, sd)).sample(trials(100_000)).unwrap();
        let bars = bars(&Histogram::new().series("Normal", &values));
        assert!((15..=61).contains(&bars.len()), "{}", bars.len());
        assert_close(bars.iter().map(|[from, to, height]| (to - from) * height).sum(), 1.0, 1e-5);
        for [from, to, height] in bars {
            let z = (from.midpoint(to) - centre) / sd;
            assert_close(height * sd, (-z * z / 2.0).exp() / (2.0 * PI).sqrt(), 0.02);
        }
    }
    let flat = bars(&Histogram::new().series("Flat", &sample(|dice| dice.uniform(0.37..2.37))));
    assert!(flat.iter().all(|bar| (bar[2] - 0.5).abs() < 0.05), "{flat:?}");
    let waits = bars(&Histogram::new().series("Waits", &sample(|dice| dice.exponential_with_mean(1))));
    assert_eq!(waits[0][..2], [0.0, 0.5]);
}

/// Means of dice come in steps, and bins that straddled those would show false spikes.
#[test]
fn a_histogram_of_means_rises_and_falls_once() {
    for dice_in_a_mean in [3, 7, 30] {
        let mean = experiment(|dice| {
            (0..dice_in_a_mean).map(|_| f64::from(dice.roll(1..=6)) / f64::from(dice_in_a_mean)).sum::<f64>()
        });
        let bars = bars(&Histogram::new().series("Means", &mean.sample(trials(300_000)).unwrap()));
        let top = bars.iter().map(|bar| bar[2]).fold(0.0, f64::max);
        let is_in_order = |pair: &[[f64; 3]]| (pair[1][2] - pair[0][2]) * (3.5 - pair[0][1]).signum() > -0.04 * top;
        assert!(bars.windows(2).all(is_in_order), "{dice_in_a_mean}: {bars:?}");
    }
}

#[test]
fn a_normal_curve_has_the_series_mean_and_sd() {
    let dice = Histogram::new().series("Two dice", &Die::sides(6).sum_of(2)).normal_curve();
    assert!(dice.to_string().contains("Normal curve: mean 7, sd 2.415"), "{dice}");
    let both = dice.series("Halves", &Sample::from_iter([0.5, 1.5])).at_most().to_string();
    assert!(both.contains("Two dice (exact): median 7") && both.contains("Normal curve: mean 1, sd 0.5000"), "{both}");
    let flat = Histogram::new().series("Six", &Die::always(6)).normal_curve();
    assert!(flat.to_string().contains("its values are all the same"));
}

#[test]
fn two_samples_are_compared() {
    let (first, second) = (Sample::from_iter([0.5, 1.5, 2.5, 3.5]), Sample::from_iter([1.5, 2.0]));
    let both = compare(("A", &first), ("B", &second)).unwrap();
    assert_eq!((both.below(), both.level(), both.above()), (0.375, 0.125, 0.5));
    assert_says(&both.to_string(), &["Median 1.500 1.500", "A ends above B 0.5000", "minus the mean of B is 0.2500"]);
}

#[test]
fn convergence_needs_no_exact_line() {
    let dart = experiment(|dice| dice.uniform(0..1).hypot(dice.uniform(0..1)) < 1.0);
    let charts = [
        (convergence(&dart, trials(100_000), |&hit| hit), "the estimate is 0.78"),
        (convergence_of_mean(&experiment(|dice| dice.normal(5.55, 1)), trials(100_000)), "the estimate is 5.5"),
        (
            convergence_of_turns(&Race::default().adjust_limits(|it| it.states(9)), trials(10_000)),
            "the estimate is 37.",
        ),
    ];
    for (chart, estimate) in charts {
        assert_says(&chart.unwrap().to_string(), &[estimate, "There is no exact line"]);
    }
}

/// `./lab check` reads this file as a key.
#[test]
fn a_saved_sample_has_the_form_of_the_stored_key() {
    let stored = expected("keys/sample.csv");
    let values: Sample<f64> = stored.lines().skip(1).map(|line| line.parse().unwrap()).collect();
    assert_eq!(values.labelled("Wait").to_csv().unwrap(), stored);
}
