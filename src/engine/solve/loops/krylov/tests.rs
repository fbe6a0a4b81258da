//! Holds the iteration to elimination, on loops of a size that elimination is left to in real use.

use super::Tangle;
use crate::dice::Dice;
use crate::engine::explore::{Budget, Driver};
use crate::engine::solve::loops::matrix;
use crate::engine::solve::loops::node::{Direction, Node};
use crate::rules::Limits;

/// In how many directions it gave an answer. Any that it gives must be right to 13 digits, in every figure.
fn answers(nodes: &[Node]) -> usize {
    let (limits, loads) = (Limits::new(), Vec::from_iter(nodes.iter().map(|node| node.load)));
    let budget = &mut Budget::new(&limits, Driver::EXACT, limits.steps, None);
    let tangle = Tangle::new(nodes.len(), &|node, see| {
        nodes[node].moves.iter().for_each(|&(target, chance)| see(target, chance));
        nodes[node].exit
    });
    let is_answered = |&direction: &Direction| {
        let right = matrix::solve(nodes, direction, budget).unwrap();
        let Some(figures) = tangle.solve(direction, &loads, budget).unwrap() else { return false };
        for (figure, right) in figures.into_iter().zip(right) {
            assert!((figure - right).abs() <= 1e-13 * right + 1e-300, "{figure:e} is not {right:e}");
        }
        true
    };
    [Direction::Forward, Direction::Backward].into_iter().filter(is_answered).count()
}

/// Chances span so many powers of ten, and the one way out is rarer by `leak`.
fn random_loop(seed: u64, powers: i32, leak: f64) -> Vec<Node> {
    let mut dice = Dice::for_simulation(seed, u64::MAX);
    let count = dice.roll(30..120_u32);
    let node = |node: u32| {
        let mut targets = vec![(node + 1) % count, dice.roll(0..count), dice.roll(0..count), dice.roll(0..count)];
        targets.sort_unstable();
        targets.dedup();
        let mut chance = || dice.uniform(0.01..0.2) * 0.1_f64.powi(dice.roll(0..=powers));
        let moves = targets.into_iter().filter(|&target| target != node).map(|target| (target, chance())).collect();
        Node { moves, exit: if node == 7 { leak * chance() } else { 0.0 }, load: f64::from(node % 11 == 3) * chance() }
    };
    (0..count).map(node).collect()
}

#[test]
fn random_loops_that_are_left_fast_or_slowly() {
    for (powers, leak) in [(0, 1.0), (0, 1e-9), (0, 1e-40), (3, 1.0), (3, 1e-20)] {
        let answered: usize = (0..20).map(|seed| answers(&random_loop(seed, powers, leak))).sum();
        assert!(answered >= 38, "{answered} for {powers} and {leak}");
    }
}

#[test]
fn wild_loops_are_right_or_refused() {
    let answered: usize = (0..60).map(|seed| answers(&random_loop(seed, 30, 1.0))).sum();
    assert!(answered > 0);
}

/// Haddad and Monmege's chain: from the middle, each end is reached only by a long run of luck.
#[test]
fn a_chain_that_fools_iteration_is_right_or_refused() {
    for half in [5_u32, 20, 40, 100, 300] {
        let node = |node: u32| match node {
            _ if node == half => Node { moves: vec![(half - 1, 0.7), (half + 1, 0.3)], exit: 0.0, load: 1.0 },
            _ if node == 0 || node == 2 * half => {
                Node { moves: vec![(half, 0.5)], exit: 0.5, load: f64::from(node == 0) }
            }
            _ => Node {
                moves: vec![(if node < half { node - 1 } else { node + 1 }, 0.5), (half, 0.5)],
                ..Node::default()
            },
        };
        let mut nodes = Vec::from_iter((0..=2 * half).map(node));
        nodes[half as usize].load = 0.0;
        assert!(answers(&nodes) > 0 || half > 20);
    }
}

/// Small changes from one iteration to the next would say that each room has settled, whatever their shares are.
#[test]
fn two_rooms_that_barely_touch_are_right_or_refused() {
    for door in [1e-3, 1e-8, 1e-13, 1e-16, 1e-30] {
        let (mut nodes, mut second) = (random_loop(1, 0, door), random_loop(2, 0, door));
        let offset = nodes.len() as u32;
        second.iter_mut().flat_map(|node| &mut node.moves).for_each(|step| step.0 += offset);
        nodes[0].moves.push((offset, door));
        second[0].moves.push((0, door));
        nodes.extend(second);
        assert!(answers(&nodes) == 2 || door < 1e-8);
    }
}
