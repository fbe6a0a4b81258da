//! Each game as a hand-written loop, with its numbers compiled in and nothing kept but one sum.

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::known_games::ChutesAndLadders;

pub fn play(game: &str, games: u64, seed: u64) -> Option<f64> {
    let leads_to = ChutesAndLadders::default().leads_to;
    Some(match game {
        "chase" => mean(games, seed, chase),
        "race" => mean(games, seed, race),
        "strife" => mean(games, seed, strife),
        "chutes" => mean(games, seed, |rng| chutes(&leads_to, rng)),
        _ => return None,
    })
}

#[inline(never)]
fn mean(games: u64, seed: u64, game: impl Fn(&mut SmallRng) -> i64) -> f64 {
    let mut rng = SmallRng::seed_from_u64(seed);
    (0..games).map(|_| game(&mut rng)).sum::<i64>() as f64 / games as f64
}

#[inline]
fn chase(rng: &mut SmallRng) -> i64 {
    let (mut imp, mut golem) = (5_u32, 0_u32);
    while imp < 50 && golem < imp {
        imp += rng.random_range(1..=7);
        golem += rng.random_range(3..=4);
    }
    i64::from(imp >= 50)
}

#[inline]
fn race(rng: &mut SmallRng) -> i64 {
    let (mut mario, mut bowser) = (0_u32, 0_u32);
    while mario < 100 && bowser < 100 {
        if rng.random() {
            mario += rng.random_range(1..=10);
        }
        bowser += rng.random_range(1..=2);
    }
    i64::from(mario >= 100)
}

#[inline]
fn strife(rng: &mut SmallRng) -> i64 {
    let (mut tile, mut money, mut salary) = (0_u32, -20_000_i64, 0_i64);
    for stop in [9, 17, 30] {
        while tile < stop {
            tile = stop.min(tile + rng.random_range(1..=6));
            if matches!(tile, 1 | 4 | 7 | 13 | 18 | 23 | 29) {
                money += [5_000, 10_000, -1_000, -2_000, -5_000][rng.random_range(0..5_u32) as usize];
            }
        }
        match stop {
            9 => salary = 50_000 + 20_000 * i64::from(rng.random_range(0..5_u32)),
            17 => money += 2 * salary - 25_000 - 15_000 * i64::from(rng.random_range(0..4_u32)),
            _ => money += salary + salary / 2,
        }
    }
    money
}

#[inline]
fn chutes(leads_to: &[u32; 101], rng: &mut SmallRng) -> i64 {
    let (mut square, mut turns) = (0, 0);
    while square != 100 {
        let next = square + rng.random_range(1..=6);
        if next <= 100 {
            square = leads_to[next as usize];
        }
        turns += 1;
    }
    turns
}
