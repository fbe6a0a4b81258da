//! Holds `before_choice` and `best_by_rounds` to plain `best` on random games, with scores, loops and ties.
//! `best_play.rs` holds plain `best` to trying every strategy.

use impish::Best;
use impish::prelude::*;

use crate::common::choice_rules::payoff;
use crate::common::random_games::RandomGame;

/// A state's value, each choice's, and the best choices.
type Reading = (Option<f64>, Vec<(usize, f64)>, Vec<usize>);

fn is_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-9 * a.abs().max(1.0)
}

/// Solves many games both ways. `check` gives `Err` where its way refuses.
fn against_plain_best(check: impl Fn(u64, &RandomGame, Option<&Best<usize, usize>>) -> Result<(), Error>) {
    let (mut solved, mut refused, mut tied) = (0, 0, 0);
    // In the last two, rounding alone tells the choices apart.
    for seed in (0..4_000).chain([6_737, 69_518]) {
        let game = RandomGame::new(seed);
        let plain = RandomGame { is_split: false, ..game.clone() }.best(payoff);
        match (check(seed, &game, plain.as_ref().ok()), plain) {
            (Ok(()), Ok(plain)) => {
                solved += 1;
                tied += usize::from(plain.states().iter().any(|state| plain.choices(state).len() > 1));
            }
            (Err(error), Err(_)) if error.to_string().contains("for ever") => refused += 1,
            (ours, plain) => panic!("seed {seed}: {ours:?}, against {plain:?}"),
        }
    }
    assert!(solved > 3_000 && refused > 100 && tied > 500, "{solved}, {refused} and {tied}");
}

fn assert_same(seed: u64, plain: &Best<usize, usize>, values: &[f64], read: impl Fn(&usize) -> Reading) {
    assert!(values.iter().all(|&value| is_close(value, plain.value())), "seed {seed}: {values:?}, against {plain}");
    for state in plain.states() {
        let ((value, worths, choices), right) = (read(state), plain.worths(state));
        let place = format!("seed {seed}, state {state}: {value:?} and {worths:?}, against {right:?}");
        assert!(is_close(value.unwrap(), plain.value_of(state).unwrap()), "{place}");
        assert!(worths.len() == right.len() && worths.iter().zip(&right).all(|(a, b)| is_close(a.1, b.1)), "{place}");
        assert_eq!(choices, plain.choices(state), "{place}");
    }
}

#[test]
fn luck_before_a_choice_is_the_same_as_luck_after_a_turn() {
    against_plain_best(|seed, game, plain| {
        let best = game.best(payoff)?;
        let Some(plain) = plain else { return Ok(()) };
        let values = [vec![best.value()], game.guarantees(|state| best.choice(state))].concat();
        assert_same(seed, plain, &values, |state| (best.value_of(state), best.worths(state), best.choices(state)));
        assert_eq!(best.states().len(), plain.states().len(), "seed {seed}");
        Ok(())
    });
}

#[test]
fn rounds_give_the_same_answers_wherever_they_begin() {
    against_plain_best(|seed, game, plain| {
        let best = game.by_rounds()?;
        let Some(plain) = plain else { return Ok(()) };
        let values = [vec![best.value()], game.guarantees(|state| best.choice(state))].concat();
        let read = |state: &usize| (best.value_of(state), best.worths(state), best.choices(state));
        assert_same(seed, plain, &values, read);

        let afresh = game.by_rounds()?;
        assert_eq!(afresh.value().to_bits(), best.value().to_bits(), "seed {seed}: the threads changed the value");
        for state in plain.states().iter().rev() {
            assert_eq!(
                afresh.choice(state),
                best.choice(state),
                "seed {seed}, state {state}: the order counts in {game:?}"
            );
        }
        Ok(())
    });
}
