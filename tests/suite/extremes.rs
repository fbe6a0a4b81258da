//! Near ties, very large hands, and dice with few faces far apart.

use impish::prelude::*;

use crate::common::{assert_close, assert_error};

const HUGE: u64 = 1_000_000_000_000_000_000;

#[test]
fn a_near_tie_is_settled_in_whole_numbers() {
    for (first, median) in [(HUGE - 1, 2), (HUGE, 1), (HUGE + 1, 1)] {
        let weights = [(1, first), (2, 2 * HUGE - first)];
        let die = Die::weighted(weights);
        assert_eq!(die.median().unwrap(), median);
        assert_eq!(die.fractions().unwrap().median().unwrap(), median);
        assert_eq!(Tally::from_counts(weights).unwrap().median().unwrap(), median);
    }
    for (q, parts) in [(0.1, 10), (1.0 / 3.0, 3), (1.0 - 0.95, 20), (0.000_001, 1_000_000)] {
        let with_first =
            |weight: u128| Die::weighted([(1, weight), (2, (parts - 1) * u128::from(HUGE))]).quantile(q).unwrap();
        assert_eq!([with_first(u128::from(HUGE) - 1), with_first(HUGE.into())], [2, 1], "{q}");
    }
}

#[test]
fn a_few_faces_far_apart_are_a_small_job() {
    // No two ways to share 100 dice among these faces have the same sum.
    let sums = Die::weighted([0, 1, 101, 5_000_000].map(|face: i64| (face, 1))).sum_of(100);
    assert_eq!(sums.iter().count(), 103 * 102 * 101 / 6);
    assert_close(sums.probability(&5_000_102) * 4_f64.powi(100), 100.0 * 99.0 * 98.0, 1e-6);

    let die = Die::weighted([(-7, 2), (3, 1), (13, 5), (4_000_003_i64, 3)]);
    assert_eq!(die.sum_of(12), (1..12).fold(die.clone(), |sum, _| sum.plus(&die)));
}

#[test]
fn a_large_pool_gets_an_answer_or_a_refusal() {
    let coin = Die::weighted([(0, 1), (1, 1)]);
    let heads = |coins: u32| {
        let coin = coin.clone();
        experiment(move |dice| dice.pool(coins, &coin).iter().sum::<u32>())
    };
    let odds = heads(1_000).fractions().unwrap();
    assert_eq!(odds.mean().unwrap().to_string(), "500");
    assert_close(odds.probability(&500).to_f64(), 0.025_225_018_178_360_8, 1e-15);
    for coins in [10_000, 1_000_000] {
        assert_error(
            heads(coins).adjust_limits(|limits| limits.steps(100_000_000)).fractions(),
            &["100,000,000 steps"],
        );
    }
}

#[test]
fn half_of_a_huge_deck_is_dealt_or_refused() {
    let half_of = |kinds: u32| {
        experiment(move |dice| {
            let mut deck: Vec<u32> = (0..300_000).map(|card| card / (300_000 / kinds)).collect();
            let hand = dice.deal(150_000, &mut deck);
            assert!(hand.is_sorted() && deck.is_sorted() && deck.len() == 150_000);
            hand.iter().chain(&deck).map(|&card| u64::from(card)).sum::<u64>()
        })
    };
    assert_eq!(half_of(300_000).simulate(2).unwrap().probability(&(300_000 * 299_999 / 2)), 1.0);
    for kinds in [4, 1_000, 300_000] {
        assert_error(half_of(kinds).exact(), &["branches"]);
    }
    assert_error(half_of(2).adjust_limits(|limits| limits.steps(100_000_000)).exact(), &["100,000,000 steps"]);
    assert_error(half_of(2).adjust_limits(|limits| limits.steps(100_000_000)).fractions(), &["100,000,000 steps"]);
}

#[test]
fn the_hands_of_a_deck_are_counted_exactly() {
    // Poker by rank has 6,175 hands, and so has what it leaves.
    for size in [5, 47] {
        let game = experiment(|dice| dice.deal(size, &mut (0..52).map(|card| card / 4).collect()));
        assert_eq!(game.adjust_limits(|limits| limits.branches(6_175)).exact().unwrap().states(), 6_175);
        assert_error(game.adjust_limits(|limits| limits.branches(6_174)).exact(), &["alone has more"]);
    }
}

#[test]
fn integers_of_different_types_are_compared_by_value() {
    let signed: Tally<i8> = [-1, 1].into_iter().collect();
    let unsigned: Tally<u128> = [1, u128::MAX].into_iter().collect();
    let both = compare(("Signed", &signed), ("Unsigned", &unsigned)).unwrap();
    assert_eq!((both.below(), both.level(), both.above()), (0.75, 0.25, 0.0));
    let top: Tally<i128> = [i128::MAX].into_iter().collect();
    assert_eq!(compare(("Unsigned", &unsigned), ("Top", &top)).unwrap().above(), 0.5);
}
