//! Random games against brute force that shares no code with the crate.

use std::collections::BTreeMap;

use crate::common::known_games::{WithMemo, rules};
use crate::common::{assert_close, assert_sampled_from, generator};
use impish::prelude::*;
use rand::RngExt;

type Matrix = Vec<Vec<f64>>;

/// In each state a chance picks one of two lists, and a die picks the next state from that list.
struct RandomGame {
    starts: Vec<usize>,
    chances: Vec<(u32, u32)>,
    lists: Vec<[Vec<usize>; 2]>,
    outcomes: Vec<Option<u8>>,
}

impl RandomGame {
    fn new(seed: u64, has_loops: bool) -> RandomGame {
        let rng = &mut generator(seed);
        let size = rng.random_range(2..=16);
        let outcomes = (0..size)
            .map(|state| (state == size - 1 || rng.random_ratio(1, 6)).then(|| rng.random_range(0..3)))
            .collect();
        let chances = (0..size).map(|_| rng.random_range(1..=4)).collect::<Vec<u32>>();
        let chances = chances.into_iter().map(|out_of| (rng.random_range(0..=out_of), out_of)).collect();
        let mut list =
            |least: usize| (0..rng.random_range(1..=3)).map(|_| rng.random_range(least.min(size - 1)..size)).collect();
        let lists = (0..size).map(|state| [(); 2].map(|_| list(if has_loops { 0 } else { state + 1 }))).collect();
        RandomGame { starts: list(0), chances, lists, outcomes }
    }

    fn game(&self) -> impl Game<State = usize, Outcome = u8> + Sync {
        let turn = |state: &mut usize, dice: &mut Dice| {
            let (times, out_of) = self.chances[*state];
            let list = &self.lists[*state][usize::from(dice.chance(times, out_of))];
            *state = list[dice.roll(0..list.len())];
        };
        rules(|dice| dice.pick(&self.starts), turn, |&state| self.outcomes[state])
    }

    fn matrix(&self) -> Matrix {
        let mut matrix = vec![vec![0.0; self.lists.len()]; self.lists.len()];
        for (state, row) in matrix.iter_mut().enumerate() {
            if self.outcomes[state].is_some() {
                row[state] = 1.0;
                continue;
            }
            let hit = f64::from(self.chances[state].0) / f64::from(self.chances[state].1);
            for (list, chance) in self.lists[state].iter().zip([1.0 - hit, hit]) {
                list.iter().for_each(|&next| row[next] += chance / list.len() as f64);
            }
        }
        matrix
    }

    /// The chance of being, after the matrix's turns, in a state whose outcome is wanted.
    fn chance(&self, matrix: &Matrix, wanted: impl Fn(Option<u8>) -> bool) -> f64 {
        let cells = self.starts.iter().flat_map(|&start| matrix[start].iter().zip(&self.outcomes));
        cells.filter(|(_, outcome)| wanted(**outcome)).map(|(chance, _)| chance).sum::<f64>() / self.starts.len() as f64
    }
}

fn product(a: &Matrix, b: &Matrix) -> Matrix {
    let row = |row: &Vec<f64>| {
        let cells: Vec<f64> = (0..b.len()).map(|to| row.iter().zip(b).map(|(p, via)| p * via[to]).sum()).collect();
        let total: f64 = cells.iter().sum();
        cells.into_iter().map(|cell| cell / total).collect()
    };
    a.iter().map(row).collect()
}

#[test]
fn exact_agrees_with_matrix_powers_and_simulate_with_exact() {
    let (mut stuck, mut slow) = (0, 0);
    for seed in 0..600 {
        let random = RandomGame::new(seed, seed % 3 != 0);
        let odds = random.game().exact().unwrap();

        // Squaring 40 times plays 2^40 turns.
        let mut power = random.matrix();
        let mut turns: Vec<f64> = random.outcomes.iter().map(|outcome| f64::from(outcome.is_none())).collect();
        for _ in 0..40 {
            let later = |row: &Vec<f64>| row.iter().zip(&turns).map(|(p, turns)| p * turns).sum::<f64>();
            turns = power.iter().zip(&turns).map(|(row, so_far)| so_far + later(row)).collect();
            power = product(&power, &power);
        }
        for outcome in 0..3 {
            assert_close(odds.probability(&outcome), random.chance(&power, |it| it == Some(outcome)), 1e-12);
        }
        let never_ends = random.chance(&power, |it| it.is_none());
        assert_close(odds.never_ends(), never_ends, 1e-12);

        let (mut so_far, step) = (random.matrix(), random.matrix());
        for turn in 1..10 {
            assert_close(odds.turns().cumulative(&turn), random.chance(&so_far, |it| it.is_some()), 1e-11);
            so_far = product(&so_far, &step);
        }
        if never_ends > 0.0 {
            assert_eq!(odds.mean_turns(), f64::INFINITY);
            stuck += 1;
            continue;
        }
        let mean = random.starts.iter().map(|&start| turns[start]).sum::<f64>() / random.starts.len() as f64;
        assert_close(odds.mean_turns(), mean, 1e-12 * mean);
        slow += usize::from(mean > 10.0);

        let run = WithMemo(random.game(), seed % 2 == 0).simulate(Trials::new(12_000).seed(seed)).unwrap();
        assert_sampled_from(run.outcomes(), odds.outcomes().iter());
        assert_sampled_from(run.turns(), odds.turns().iter());
    }
    assert!(stuck >= 5 && slow >= 5, "the games are too tame: {stuck} can stick and {slow} are slow");
}

#[test]
fn random_chases_agree_with_plain_recursion() {
    fn escapes(
        imp: u32,
        golem: u32,
        rules @ (speeds, exit, must_pass, capture_wins): ([u32; 4], u32, bool, bool),
    ) -> f64 {
        let caught = if must_pass { golem > imp } else { golem >= imp };
        if imp >= exit || caught {
            return f64::from(imp >= exit && !(caught && capture_wins));
        }
        let steps = (speeds[0]..=speeds[1]).flat_map(|a| (speeds[2]..=speeds[3]).map(move |b| (a, b)));
        steps.clone().map(|(a, b)| escapes(imp + a, golem + b, rules)).sum::<f64>() / steps.count() as f64
    }
    let rng = &mut generator(1);
    for _ in 0..300 {
        let (imp, golem) = (rng.random_range(1..3), rng.random_range(0..3));
        let speeds = [imp, imp + rng.random_range(0..3), golem, golem + rng.random_range(0..3)];
        let (start, rules) = (rng.random_range(0..5), (speeds, rng.random_range(0..10), rng.random(), rng.random()));
        let chase =
            Chase::default().imp_speed(speeds[0]..=speeds[1]).golem_speed(speeds[2]..=speeds[3]).head_start(start);
        let chase = chase.exit(rules.1).golem_must_pass(rules.2).capture_beats_exit(rules.3);
        assert_close(chase.exact().unwrap().probability(&Fate::Escaped), escapes(start, 0, rules), 1e-13);
        let play = chase.play_seed(rng.random()).unwrap();
        let tunnels = play.transcript().lines().take(play.turns() as usize);
        assert!(tunnels.zip(0..).all(|(line, second)| line[rules.1 as usize..] == format!("X {second}s")));
    }
}

#[test]
fn random_races_end_when_and_as_their_rules_say() {
    let rng = &mut generator(2);
    for _ in 0..500 {
        let (finish, top, ties) = (rng.random_range(0..30), rng.random_range(1..6), rng.random());
        let race = Race::default().finish(finish).mario_moves(rng.random_range(0..=3), 3).mario_speed(2..=5);
        let race = race.bowser_speed(0..=top).mario_start(rng.random_range(0..5)).allow_ties(ties);
        let play = race.play_seed(rng.random()).unwrap();
        for pair in play.states().windows(2) {
            assert!(pair[0].mario().max(pair[0].bowser()) < finish);
            assert!(
                matches!(pair[1].mario() - pair[0].mario(), 0 | 2..=5) && pair[1].bowser() - pair[0].bowser() <= top
            );
        }
        let end = play.states().last().unwrap();
        let both = end.mario().min(end.bowser()) >= finish;
        assert!(end.mario().max(end.bowser()) >= finish);
        let winner = if both && ties {
            Winner::Tie
        } else if end.mario() >= finish {
            Winner::Mario
        } else {
            Winner::Bowser
        };
        assert_eq!(*play.outcome(), winner);
    }
}

#[test]
fn random_strife_boards_agree_with_walking_tile_by_tile() {
    let rng = &mut generator(3);
    for _ in 0..150 {
        let (retire, die, at_start) = (rng.random_range(5..12_u32), rng.random_range(1..5), rng.random());
        let career = rng.random_range(1..retire - 1);
        let house = (career + rng.random_range(0..retire - 2)) % (retire - 1) + 1;
        let strife: Vec<u32> = (1..=retire).filter(|_| rng.random_ratio(1, 3)).collect();
        let paydays: Vec<u32> =
            (if at_start { 1 } else { career + 1 }..=retire).filter(|_| rng.random_ratio(1, 3)).collect();
        let [salaries, cards, prices] = [(); 3].map(|_| {
            let mut pair = [(); 2].map(|_| rng.random_range(-50..100_i64));
            // [50, 0] is refused, as it is how 50,000 is read.
            pair.sort_by_key(|&amount| amount != 0);
            pair
        });

        let mut expected = BTreeMap::new();
        // The salary has no effect before it is drawn, so it may as well be drawn first.
        let mut players: Vec<(u32, i64, i64, f64)> = salaries.iter().map(|&salary| (0, 7, salary, 0.5)).collect();
        while let Some((from, money, salary, chance)) = players.pop() {
            if from == retire {
                *expected.entry(money + salary / 2).or_insert(0.0) += chance;
                continue;
            }
            for roll in 1..=die {
                let to =
                    (from + 1..).find(|tile| *tile == from + roll || [career, house, retire].contains(tile)).unwrap();
                let pay = salary * (from + 1..=to).filter(|tile| paydays.contains(tile)).count() as i64;
                let (cards, prices): (&[i64], &[i64]) =
                    (if strife.contains(&to) { &cards } else { &[0] }, if to == house { &prices } else { &[0] });
                let share = chance / f64::from(die) / (cards.len() * prices.len()) as f64;
                players.extend(
                    cards.iter().flat_map(|card| {
                        prices.iter().map(move |price| (to, money + pay + card - price, salary, share))
                    }),
                );
            }
        }

        let game = Strife::college().starting_money(7).die(die).salaries(salaries).cards(cards).house_prices(prices);
        let game = game.salary_at_start(at_start).career_tile(career).house_tile(house).retire_tile(retire);
        let odds = game.strife_tiles(strife).payday_tiles(paydays).exact().unwrap();
        assert_eq!(odds.outcomes().iter().len(), expected.len());
        expected.iter().for_each(|(money, &chance)| assert_close(odds.probability(money), chance, 1e-12));
    }
}
