//! Every operation on small random dice and decks, against listing each way that they can fall.

use std::collections::BTreeMap;
use std::fmt::Debug;

use crate::common::{assert_close, assert_sampled_from, generator};
use impish::prelude::*;
use rand::RngExt;

/// Every sequence of so many of the items. A die is its faces, each listed as often as its weight.
fn sequences<T: Clone>(items: &[T], length: usize) -> Vec<Vec<T>> {
    (0..length).fold(vec![vec![]], |all, _| {
        all.iter()
            .flat_map(|start| items.iter().map(|item| [&start[..], std::slice::from_ref(item)].concat()))
            .collect()
    })
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

/// Holds a game to a list of equally likely outcomes, in fractions and in floats.
#[track_caller]
fn agrees<T: Ord + Debug>(
    game: &impl Game<State: Clone + Eq + std::hash::Hash, Outcome = T>,
    ways: impl IntoIterator<Item = T>,
) {
    let mut counts = BTreeMap::new();
    ways.into_iter().for_each(|outcome| *counts.entry(outcome).or_insert(0_u64) += 1);
    let (total, fractions, floats) = (counts.values().sum::<u64>(), game.fractions().unwrap(), game.exact().unwrap());
    assert!(fractions.iter().map(|(outcome, _)| outcome).eq(counts.keys()), "{fractions:?} against {counts:?}");
    for (outcome, count) in &counts {
        let common = (1..=*count).rfind(|factor| count % factor == 0 && total % factor == 0).unwrap();
        let chance = fractions.probability(outcome);
        assert_eq!(
            [chance.numerator(), chance.denominator()],
            [count / common, total / common].map(|it| it.to_string())
        );
        assert_close(floats.probability(outcome), *count as f64 / total as f64, 1e-14);
    }
}

fn random_faces(seed: u64) -> Vec<i64> {
    let mut luck = generator(seed);
    let (size, step) = (luck.random_range(1..=6), luck.random_range(1..=3));
    (0..size).map(|_| step * luck.random_range(-2..=3)).collect()
}

#[test]
fn a_dies_operations() {
    for seed in 0..150 {
        let (faces, others) = (random_faces(seed), random_faces(seed + 1_000));
        let [die, other] = [&faces, &others].map(|faces| Die::weighted(faces.iter().map(|&face| (face, 3))));
        let pairs = || faces.iter().flat_map(|&a| others.iter().map(move |&b| (a, b)));
        agrees(&die.plus(&other), pairs().map(|(a, b)| a + b));
        agrees(&die.minus(&other).plus(2).minus(5), pairs().map(|(a, b)| a - b - 3));
        agrees(&die.combine(&other, |a, b| (a * b, a < b)), pairs().map(|(a, b)| (a * b, a < b)));
        agrees(&die.map(|face| face.abs()), faces.iter().map(|face| face.abs()));
        agrees(&Die::of(|dice| dice.throw(&die).max(dice.pick(&others))), pairs().map(|(a, b)| a.max(b)));
        agrees(&die.without(|&face| face < faces[0]), faces.iter().copied().filter(|&face| face >= faces[0]));

        let count = seed as usize % 5;
        let throws = || sequences(&faces, count).into_iter().map(sorted);
        agrees(&die.sum_of(count), throws().map(|pool| pool.iter().sum()));
        agrees(
            &die.successes(count, |&face| face > 0),
            throws().map(|pool| pool.iter().filter(|&&face| face > 0).count() as i64),
        );
        agrees(&experiment(|dice| dice.pool(count, &die)), throws());
        for keep in 0..=count {
            agrees(&die.lowest(keep, count), throws().map(|pool| pool[..keep].iter().sum()));
            agrees(&die.highest(keep, count), throws().map(|pool| pool[count - keep..].iter().sum()));
        }

        let (times, top) = (count.min(3), *faces.iter().max().unwrap());
        let until = |is_last: &dyn Fn(i64) -> bool| {
            let used = |run: Vec<i64>| run[..=run.iter().position(|&face| is_last(face)).unwrap_or(times)].to_vec();
            sequences(&faces, times + 1).into_iter().map(used).collect::<Vec<_>>()
        };
        agrees(&die.explode(times), until(&|face| face != top).iter().map(|run| run.iter().sum()));
        agrees(&die.reroll(times, |&face| face <= 0), until(&|face| face > 0).iter().map(|run| run[run.len() - 1]));
    }
}

#[test]
fn two_deals_from_one_deck() {
    for seed in 0..100 {
        let cards = random_faces(seed);
        let first = seed as usize % cards.len().max(1);
        let second = (seed as usize / 7) % (cards.len() - first + usize::from(first > 0)).max(1);
        let game = experiment(|dice| {
            let mut deck = cards.clone();
            [dice.deal(first, &mut deck), dice.deal(second, &mut deck), deck]
        });
        let places: Vec<usize> = (0..cards.len()).collect();
        let shuffles = sequences(&places, cards.len()).into_iter().filter(|order| sorted(order.clone()) == places);
        let cut = |order: Vec<usize>| {
            [0..first, first..first + second, first + second..cards.len()]
                .map(|part| sorted(order[part].iter().map(|&place| cards[place]).collect()))
        };
        agrees(&game, shuffles.map(cut));
        assert_sampled_from(
            game.simulate(Trials::new(4_000).seed(seed).threads(1)).unwrap().outcomes(),
            game.exact().unwrap().outcomes().iter(),
        );
    }
}
