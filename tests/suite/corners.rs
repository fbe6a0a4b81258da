//! Answers at the edges: far tails, cut lists and underflow. Each is right, or refused with the true reason.

use crate::common::known_games::{one_shot, rules};
use crate::common::{assert_close, assert_error};
use impish::prelude::*;
use impish::{Estimate, Solution, Verdict};

/// Ends one turn in `odds`.
fn until_hit(odds: u64) -> Solution<()> {
    rules(|_| false, move |is_hit, dice| *is_hit = dice.chance(1, odds), |is_hit| is_hit.then_some(())).exact().unwrap()
}

fn coins(count: u32) -> Solution<u32> {
    let toss = |(tossed, heads): &mut (u32, u32), dice: &mut Dice| {
        (*tossed, *heads) = (*tossed + 1, *heads + dice.roll(0..=1))
    };
    rules(|_| (0, 0), toss, move |&(tossed, heads)| (tossed == count).then_some(heads)).exact().unwrap()
}

fn dice_up_to(goal: u32) -> Solution<()> {
    rules(|_| 0, |sum, dice| *sum += dice.roll(1..=6), move |&sum: &u32| (sum >= goal).then_some(())).exact().unwrap()
}

#[test]
fn a_condition_lost_to_underflow_says_so() {
    assert_close(
        coins(1_000).outcomes().given(|&heads| heads >= 999).unwrap().probability(&1_000),
        1.0 / 1_001.0,
        1e-15,
    );
    let odds = coins(1_100);
    for least in [1_099, 1_095] {
        assert_error(odds.outcomes().given(|&heads| heads >= least), &["underflow"]);
    }
    assert_error(odds.outcomes().given(|&heads| heads > 1_100), &["probability of 0"]);
}

#[test]
fn the_shortest_game_is_known_however_unlikely() {
    let odds = dice_up_to(3_000);
    assert_eq!((odds.turns().min().unwrap(), odds.turns().max().unwrap()), (500, 3_000));
    assert_error(odds.turns().given(|&turns| turns == 500), &["underflow"]);
    let costly = dice_up_to(12_000);
    assert_eq!(costly.turns().quantile(0.0).unwrap(), 2_000);
    assert_error(costly.turns().max(), &["cut off"]);
}

#[test]
fn a_condition_reaches_past_the_cut() {
    let odds = until_hit(2);
    for after in [0, 20, 38, 50, 800] {
        let late = odds.turns().given(|&turns| turns > after).unwrap();
        assert_close(late.mean().unwrap(), after as f64 + 2.0, 1e-9);
        assert_close(late.probability(&(after + 1)), 0.5, 1e-11);
        assert_error(late.max(), &["cut off"]);
    }
    assert_eq!(odds.turns().given(|&turns| turns <= 39).unwrap().max().unwrap(), 39);
    assert_error(odds.turns().given(|&turns| turns > 5_000), &["underflow"]);
    // A mapped list can't be followed any further.
    assert_error(odds.turns().map(|turns| 2 * turns).given(|&twice| twice > 76), &["cut off"]);
}

#[test]
fn a_rare_pit_counts_in_the_mean_and_the_spread() {
    let turn = |place: &mut u8, dice: &mut Dice| {
        *place = match *place {
            0 => 2 - u8::from(dice.chance(1, 10_u64.pow(10))),
            _ => 1 + u8::from(dice.chance(1, 10_u64.pow(12))),
        }
    };
    let odds = rules(|_| 0, turn, |&place| (place == 2).then_some(())).exact().unwrap();
    assert_close(odds.turns().mean().unwrap(), 101.0, 1e-12);
    // The extra turns have a mean square of 10⁻¹⁰ × (2 × 10²⁴ − 10¹²).
    assert_close(odds.turns().sd().unwrap() / (2e14_f64 - 1e2 - 1e4).sqrt(), 1.0, 1e-13);
    assert_error(odds.turns().map(|turns| turns + 1).mean(), &["cut off"]);
}

#[test]
fn a_mapped_tail_is_not_taken_to_lie_above() {
    let odds = until_hit(1_000_000);
    let negated = odds.turns().map(|&turns| -(turns as i64));
    assert_eq!((odds.turns().median().unwrap(), negated.median().unwrap()), (693_147, -693_147));
    assert_error(negated.quantile(0.1), &["depends on games that"]);
    assert_error(negated.min(), &["cut off"]);
    let (least, most) = odds.turns().bounds_of(|&turns| turns > 2_000_000);
    assert_eq!(least, 0.0);
    assert_close(most, (-1.0_f64).exp(), 1e-6);

    let odds = until_hit(2);
    assert_close(odds.turns().map(|turns| turns * turns).mean().unwrap(), 6.0, 1e-8);
    assert_eq!(odds.turns().map(|turns| 2 * turns).min().unwrap(), 2);
    // The St Petersburg game's mean is infinite.
    assert_error(odds.turns().map(|&turns| 1_u64 << turns).mean(), &["cut off"]);
}

#[test]
fn a_quantile_far_out_in_either_tail() {
    let odds = coins(50);
    // All heads has a chance of 2⁻⁵⁰, and one tail 50 times that.
    let all = 0.5_f64.powi(50);
    let quantiles = [all, 2.0 * all, 1.0 - 51.0 * all, 1.0 - 50.0 * all, 1.0 - all, 1.0 - all / 2.0];
    assert_eq!(quantiles.map(|q| odds.outcomes().quantile(q).unwrap()), [0, 1, 48, 49, 49, 50]);
    let tally = Tally::from_counts([(0, 10_u64.pow(14) - 1), (1, 10_u64.pow(14) + 1)]).unwrap();
    assert_eq!(tally.median().unwrap(), 1);
}

#[test]
fn a_far_first_value_costs_the_spread_no_digits() {
    let draw =
        |dice: &mut Dice| if (0..3).all(|_| dice.chance(1, 10_u64.pow(18))) { i64::MIN } else { dice.pick(&[1, 3]) };
    assert_close(one_shot(draw).exact().unwrap().outcomes().sd().unwrap(), 1.0, 1e-15);
}

#[test]
fn getting_stuck_is_never_said_to_have_no_chance() {
    let turn = |(heads, is_over): &mut (u32, bool), dice: &mut Dice| {
        if *heads < 1_200 {
            *is_over = dice.chance(1, 2);
            *heads += 1;
        }
    };
    let odds = rules(|_| (0, false), turn, |state| state.1.then_some(1)).exact().unwrap();
    assert!(odds.never_ends() > 0.0 && odds.mean_turns().is_infinite());
    assert!(odds.to_string().ends_with("never ends with a probability of less than 1e-300."), "{odds}");
    assert_error(odds.turns().mean(), &["never end"]);
    assert_close(odds.turns().given(|_| true).unwrap().mean().unwrap(), 2.0, 1e-12);
    let counts = Tally::from_counts([(1, 99), (2, 1)]).unwrap();
    assert_eq!(check_counts(&counts, odds.outcomes()).unwrap().verdict(), Verdict::Impossible);
}

#[test]
fn two_groups_get_the_exact_binomial_test() {
    let coin = one_shot(|dice| dice.chance(1, 2)).exact().unwrap();
    let fit = |heads, tails| {
        check_counts(&Tally::from_counts([(true, heads), (false, tails)]).unwrap(), coin.outcomes()).unwrap()
    };
    assert_eq!(fit(60, 40).verdict(), Verdict::Fits);
    assert_close(fit(60, 40).p_value(), 0.056_887_933_640_980_78, 1e-12);
    assert!(
        fit(8, 0)
            .to_string()
            .contains("do not fit the rules. A correct program is this far off about once in 128 runs")
    );
}

#[test]
fn pooling_hides_no_pattern_among_rare_outcomes() {
    let d100 = one_shot(|dice| dice.roll(1..=100)).exact().unwrap();
    let evens = Tally::from_counts((1..=50).map(|half| (2 * half, 8))).unwrap();
    assert_eq!(check_counts(&evens, d100.outcomes()).unwrap().verdict(), Verdict::DoesNotFit);
    let game = one_shot(|dice| dice.roll(1..=100));
    let fits = (0..1_000).map(|seed| {
        check_counts(game.simulate(Trials::new(400).seed(seed).threads(1)).unwrap().outcomes(), d100.outcomes())
    });
    // 4 standard errors.
    assert_close(fits.filter(|fit| fit.as_ref().unwrap().verdict() != Verdict::Fits).count() as f64, 50.0, 28.0);
}

#[test]
fn a_penalty_is_not_given_as_a_frequency() {
    let odds = one_shot(|dice| if dice.chance(1, 1_000_000) { 9 } else { dice.roll(1..=2) }).exact().unwrap();
    let fit = check_counts(&Tally::from_counts([(1, 50), (2, 49), (9, 1)]).unwrap(), odds.outcomes()).unwrap();
    assert!(fit.to_string().contains("gives 9 this often about once in 10,000 runs. Many outcomes were"), "{fit}");
}

/// Coverage is lowest just outside an interval's end, so those chances are the ones to try.
#[test]
fn a_chances_interval_holds_every_chance_92_times_in_100() {
    for games in (1..=60).chain([100, 250, 1_000]) {
        let estimate = |hits| Tally::from_counts([(true, hits), (false, games - hits)]).unwrap().estimate(&true);
        let intervals: Vec<Estimate> = (0..=games).map(estimate).collect();
        let ends = intervals.iter().flat_map(|interval| [interval.low() - 1e-9, interval.high() + 1e-9]);
        for chance in ends.filter(|chance| (0.0..1.0).contains(chance)) {
            let (mut ln_ways, mut covered) = (0.0, 0.0);
            for (hits, interval) in (0..).map(f64::from).zip(&intervals) {
                if interval.contains(chance) {
                    covered += (ln_ways + hits * chance.ln() + (games as f64 - hits) * (-chance).ln_1p()).exp();
                }
                ln_ways += ((games as f64 - hits) / (hits + 1.0)).ln();
            }
            assert!(covered >= 0.92, "{covered} at {chance} in {games} games");
        }
    }
}

#[test]
fn games_that_all_agree_claim_no_certainty() {
    let mean = Tally::from_counts([(0, 1_000)]).unwrap().estimate_mean().unwrap();
    assert!(mean.contains(1e6));
    assert_eq!(mean.to_string(), "0 (the only value seen, so there is no interval)");
}

#[test]
fn a_users_type_may_have_the_name_of_a_trait() {
    mod cell {
        use impish::prelude::*;
        pub struct Show;
        pub struct Statistics;
        pub fn mean(_: Show, _: Statistics) -> Result<f64, Error> {
            Ok::<(), Error>(()).evcxr_display();
            Die::sides(6).mean()
        }
    }
    assert_eq!(cell::mean(cell::Show, cell::Statistics), Ok(3.5));
}
