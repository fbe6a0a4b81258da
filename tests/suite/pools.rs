//! Pools, and arithmetic on dice: known answers, and every way for small pools to fall.
use impish::prelude::*;
use rand::RngExt;

use crate::common::{assert_close, assert_error, generator, pools};

#[test]
fn known_answers() {
    let runs = Pool::of(12, &Die::sides(10)).longest_run().fractions().unwrap();
    assert_eq!(runs.probability_of(|&run| run >= 5).to_string(), "269174763/625000000");
    let left = pools::highest_left(12, 8).fractions().unwrap();
    assert_eq!(left.mean().unwrap().to_string(), "3218627004244939/609359740010496");
}

#[test]
fn every_poker_hand_has_its_published_count() {
    let five = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40];
    let seven = [23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848, 41_584];
    assert_eq!(pools::poker(5), Die::weighted((0..).zip(five)));
    assert_eq!(pools::poker(7), Die::weighted((0..).zip(seven)));
}

#[test]
fn large_pools_fit_the_default_limits() {
    let thirty = Pool::of(30, &Die::sides(10));
    assert_close(thirty.sets().probability(&vec![30]) * 1e29, 1.0, 1e-12);
    // Every face shows, by inclusion and exclusion.
    assert_close(thirty.longest_run().probability(&10), 0.629_137_189_252_738, 1e-12);
    // Ours are all cancelled only if both sides are alike, so the chance is the sum of each throw's, squared.
    assert_close(pools::highest_left(15, 15).probability(&0), 0.000_426_188_710_814, 1e-12);
    // Both d12 show 12.
    assert_close(pools::ten_mixed_dice().highest(2).probability(&24), 1.0 / 144.0, 1e-15);
    let abilities = Pool::of(6, &Die::parse("4d6kh3").unwrap());
    assert_close(abilities.highest(1).probability(&18), 1.0 - (425.0_f64 / 432.0).powi(6), 1e-14);
    let deck: Vec<u32> = (0..100).map(|card| card / 2).collect();
    let no_pair: f64 = (0..15).map(|held| f64::from(100 - 2 * held) / f64::from(100 - held)).product();
    assert_close(Pool::dealt(15, &deck).largest_set().probability(&1), no_pair, 1e-14);
}

/// Holds each of a pool's answers to one that is read from the sorted faces of every throw.
fn assert_agrees(pool: &Pool<i64>, size: usize, throw: impl Fn(&mut Dice) -> Vec<i64>) {
    let throws = Die::of(|dice| {
        let mut faces = throw(dice);
        faces.sort_unstable();
        faces
    });
    let sum = |from: usize, to: usize| throws.map(|faces| faces[from..to].iter().sum::<i64>());
    assert_eq!(pool.sum(), sum(0, size));
    for kept in 0..=size {
        assert_eq!((pool.lowest(kept), pool.highest(kept)), (sum(0, kept), sum(size - kept, size)));
        if (size - kept).is_multiple_of(2) {
            assert_eq!(pool.middle(kept), sum((size - kept) / 2, (size + kept) / 2));
        }
    }
    assert_eq!(pool.count(|&face| face > 1), throws.map(|faces| faces.iter().filter(|&&face| face > 1).count() as i64));
    let groups = throws.map(|faces| {
        let mut sizes: Vec<i64> = faces.chunk_by(i64::eq).map(|alike| alike.len() as i64).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        sizes
    });
    assert_eq!(pool.largest_set(), groups.map(|sizes| sizes.first().copied().unwrap_or(0)));
    assert_eq!(pool.sets(), groups.map(|sizes| sizes.iter().copied().filter(|&size| size > 1).collect()));
    let run_from = |faces: &[i64], start: i64| (start..).take_while(|face| faces.contains(face)).count() as i64;
    let runs = throws.map(|faces| faces.iter().map(|&start| run_from(faces, start)).max().unwrap_or(0));
    assert_eq!(pool.longest_run(), runs);
    let read = pool.face_by_face(Vec::new(), |seen, &face, count| [vec![face; count], seen.clone()].concat());
    assert_eq!(read, throws);
    let other = Die::weighted([(0, 1), (2, 2), (9, 1)]);
    let both = pool.face_by_face_against(&Pool::of(2, &other), (Vec::new(), 0), |(seen, sum), &face, ours, theirs| {
        ([vec![face; ours], seen.clone()].concat(), sum + face * theirs as i64)
    });
    assert_eq!(both, throws.combine(&other.sum_of(2), |faces, &sum| (faces.clone(), sum)));
}

#[test]
fn small_pools_agree_with_every_way_to_fall() {
    let mut random = generator(7);
    for _ in 0..60 {
        let mut faces =
            |most| Vec::from_iter((0..random.random_range(1..=most)).map(|_| random.random_range(-2..5_i64)));
        let (deck, kinds) = (faces(6), [faces(4), faces(3)]);
        let (cards, counts) =
            (random.random_range(0..=deck.len().min(3)), [0; 2].map(|_| random.random_range(0..3_usize)));
        let dice = kinds.each_ref().map(|faces| Die::weighted(faces.iter().map(|&face| (face, 1))));
        let pool = Pool::dealt(cards, &deck).and(counts[0], &dice[0]).and(counts[1], &dice[1]);
        assert_agrees(&pool, cards + counts[0] + counts[1], |dice| {
            let mut deck = deck.clone();
            let mut faces: Vec<i64> = (0..cards).map(|_| deck.remove(dice.roll(0..deck.len()))).collect();
            for (kind, count) in kinds.iter().zip(counts) {
                faces.extend((0..count).map(|_| kind[dice.roll(0..kind.len())]));
            }
            faces
        });
    }
}

#[test]
fn a_bad_pool_names_its_fault() {
    let d6 = Die::sides(6);
    assert_error(Pool::of(2, &d6).highest(3).check(), &["keeps 3", "only 2"]);
    assert_error(Pool::dealt(2, &[1, 2, 3]).lowest(3).check(), &["lowest(3) keeps 3 cards, but deals only 2"]);
    assert_error(Pool::of(4, &d6).middle(1).check(), &["no middle 1"]);
    assert_error(Pool::of(-1, &d6).sum().check(), &["-1"]);
    assert_error(Pool::of(2_000_000, &d6).throw(), &["2,000,000", "1,000,000"]);
    assert_error(Pool::dealt(3, &[1, 2]).sets().check(), &["3", "2 cards"]);
    assert_error(Pool::of(2, &Die::sides(0)).largest_set().check(), &["sides is 0"]);
    assert!(Pool::of(100_000, &d6).sets().check().unwrap_err().is_limit());
}

#[test]
fn a_refusal_speaks_of_the_call_that_was_made() {
    let coin = Die::sides(2);
    assert_error(Pool::of(600_000, &coin).lowest(1).check(), &["pool.patiently().lowest(1)"]);
    assert_error(coin.lowest(1, 600_000).check(), &["die.patiently().lowest(1, 600000)"]);
    assert_error(Pool::of(900_000, &coin).count(|&face| face == 1).check(), &["count(…) goes past a pool's"]);
    assert_error(coin.successes(900_000, |&face| face == 1).check(), &["successes(900000, …) goes past a die's"]);
    // A die may be thrown more often than a pool has room for.
    assert_eq!(coin.successes(3_000_000, |_| true), Die::always(3_000_000));
}

#[test]
fn two_hands_must_say_whether_they_share_a_deck() {
    let (deck, is_match) = ([1, 1, 2, 2], |&any: &bool, _: &i32, ours: usize, theirs: usize| any || ours * theirs > 0);
    let hand = Pool::dealt(1, &deck);
    assert_error(hand.face_by_face_against(&hand, false, is_match).check(), &["dice.deal(…)", ".with_own_deck()"]);
    assert_close(hand.face_by_face_against(&hand.with_own_deck(), false, is_match).probability(&true), 0.5, 1e-15);
    let from_one_deck = experiment(|dice| {
        let mut deck = deck.to_vec();
        dice.deal(1, &mut deck) == dice.deal(1, &mut deck)
    });
    assert_close(from_one_deck.exact().unwrap().probability(&true), 1.0 / 3.0, 1e-15);
}

#[test]
fn a_throw_is_one_that_can_happen() {
    assert_eq!(Pool::dealt(4, &[3, 1, 3, 2]).and(1, &Die::always(0)).throw().unwrap(), [0, 1, 2, 3, 3]);
    // A right die misses one of its two faces once in 2^199 runs.
    let faces: std::collections::BTreeSet<i64> = (0..200).map(|_| (Die::sides(2) * 5).throw().unwrap()).collect();
    assert_eq!(Vec::from_iter(faces), [5, 10]);
}

#[test]
fn arithmetic_throws_each_die_once() {
    let (d4, d6) = (Die::sides(4), Die::sides(6));
    let by_hand = |work: fn(i64, i64) -> i64| Die::of(|dice| work(dice.roll(1..=4), dice.roll(1..=6)));
    assert_eq!(&d4 + &d6 + 1, by_hand(|a, b| a + b + 1));
    assert_eq!(10 - &d4 - &d6, by_hand(|a, b| 10 - a - b));
    assert_eq!(2 * &d4 * -&d6, by_hand(|a, b| -2 * a * b));
    assert_eq!(
        d4.and_then(|&a| if a == 4 { &d6 * 2 } else { Die::always(a) }),
        by_hand(|a, b| if a == 4 { 2 * b } else { a })
    );
    assert_eq!((&d6 * 2 - 5).sum_of(3), Die::of(|dice| (0..3).map(|_| dice.roll(1..=6_i64) * 2 - 5).sum()));
    assert_error((&d6 * i64::MAX).check(), &["overflows"]);
    assert_error(d4.and_then(|&a| Die::sides(a - 1)).check(), &["sides is 0"]);
}
