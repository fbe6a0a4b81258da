//! Among choices that are equally good, the quicker win and the slower loss.

use impish::prelude::*;
use rand::RngExt;

use crate::common::choice_rules::{Rules, for_good, payoff};
use crate::common::{assert_close, generator};

/// The first choice says how many turns the game will take. It always ends in the same payoff.
fn fixed_result(lengths: [i64; 3], result: i64) -> Rules<'static, i64> {
    let turn =
        move |left: &mut i64, choice: usize, _: &mut Dice| *left = if *left < 0 { lengths[choice] } else { *left } - 1;
    let outcome = for_good(move |&left: &i64| (left == 0).then_some(result));
    Rules { start: -1, player: &|_| 0, choices: &|&left| if left < 0 { 3 } else { 1 }, turn: for_good(turn), outcome }
}

#[test]
fn alone() {
    for (lengths, quickest, slowest) in [([3, 1, 5], 1, 2), ([5, 3, 1], 2, 0), ([1, 5, 3], 0, 1), ([3, 9_000, 1], 2, 0)]
    {
        // A game of over 5,000 turns is too long to be weighed, so the first choice stands there.
        for (result, choice) in [(1, quickest), (-1, slowest)] {
            let game = fixed_result(lengths, result);
            let best = game.best(payoff).unwrap();
            assert_eq!((best.choice(&-1), best.choices(&-1).len()), (Some(choice), 3), "{lengths:?}, {result}");
            assert_eq!(game.best_by_rounds(|_| true, payoff).unwrap().choice(&-1), Some(choice));
        }
    }
}

#[test]
fn a_sure_win_takes_the_fewest_turns_on_average() {
    // Each try wins with a chance of 1, 5 or 2 in 6.
    let turn = |has_won: &mut bool, choice: usize, dice: &mut Dice| *has_won = dice.chance([1, 5, 2][choice], 6);
    let game = Rules { start: false, player: &|_| 0, choices: &|_| 3, turn: &turn, outcome: &|it| it.then_some(1) };
    let best = game.best(payoff).unwrap();
    assert_close(game.played_by(|it| best.choice(it)).exact().unwrap().mean_turns(), 1.2, 1e-14);
}

/// The winner from each state and the turns to that win, by working back from the two endings, as a chess tablebase does.
fn distances_to_mate(owners: &[usize], moves: &[Vec<usize>]) -> Vec<Option<(usize, u64)>> {
    let mut known = [vec![None; moves.len()], vec![Some((0, 0)), Some((1, 0))]].concat();
    for turns in 1..=moves.len() as u64 {
        let before = known.clone();
        for state in (0..moves.len()).filter(|&state| before[state].is_none()) {
            let winners = Vec::from_iter(moves[state].iter().map(|&next| before[next].map(|it| it.0)));
            if winners.contains(&Some(owners[state])) {
                known[state] = Some((owners[state], turns));
            } else if !winners.contains(&None) {
                known[state] = Some((1 - owners[state], turns));
            }
        }
    }
    known
}

#[test]
fn random_contests_against_a_tablebase() {
    let mut checked = 0;
    for seed in 0..1_500 {
        let mut luck = generator(seed);
        let size = luck.random_range(3..=12);
        let has_loops = seed % 2 == 0;
        let owners = for_good(Vec::from_iter((0..size).map(|_| luck.random_range(0..2))));
        let mut targets =
            |state| Vec::from_iter((0..3).map(|_| luck.random_range(if has_loops { 0 } else { state + 1 }..size + 2)));
        let moves = for_good(Vec::from_iter((0..size).map(&mut targets)));
        let payoffs = [[1, -1], [1, 0], [12, 10]][seed as usize / 2 % 3];
        let game = Rules {
            start: 0,
            player: for_good(move |&state: &usize| owners[state]),
            choices: &|_| 3,
            turn: for_good(move |state: &mut usize, choice: usize, _: &mut Dice| *state = moves[*state][choice]),
            outcome: for_good(move |state: &usize| state.checked_sub(size).map(|winner| payoffs[winner])),
        };
        let game = game.if_endless((payoffs[0] + payoffs[1]) as f64 / 2.0);
        let (best, by_rounds) = (game.best(payoff).unwrap(), game.best_by_rounds(|it| it % 2 == 0, payoff).unwrap());
        let known = distances_to_mate(owners, moves);
        for &state in best.states().iter().filter(|&&state| state < size) {
            let Some((winner, turns)) = known[state] else { continue };
            for choice in [best.choice(&state), by_rounds.choice(&state)] {
                assert_eq!(
                    known[moves[state][choice.unwrap()]],
                    Some((winner, turns - 1)),
                    "seed {seed}, state {state}"
                );
            }
            checked += usize::from(best.choices(&state).len() > 1);
        }
    }
    assert!(checked > 2_000, "{checked}");
}
