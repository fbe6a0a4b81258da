//! The jobs that find an equilibrium.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;
use std::time::Instant;

use impish::prelude::*;

use crate::hidden_games::{Leduc, LiarsDice, winnings};
use crate::{Failure, peak_kilobytes};

/// The seconds from the rules to the answer, the value, the gap, the number of views and the peak of memory.
pub fn solve(game: &str, gap: Option<f64>) -> Result<String, Failure> {
    let leduc = |game: Leduc| measured(&game, gap, |hand| game.view(hand));
    match game {
        "leduc" => leduc(Leduc::OPEN_SPIELS),
        "big-leduc" => leduc(Leduc { ranks: 21, raises: 3, shows_suits: false }),
        "liars-dice" => measured(&LiarsDice(6), gap, |state| LiarsDice(6).view(state)),
        _ => Err(format!("there is no game {game}").into()),
    }
}

fn measured<G: ChoiceGame<State: Clone + Eq + Hash, Outcome = i32>, View: Clone + Debug + Eq + Hash>(
    game: &G,
    gap: Option<f64>,
    view: impl Fn(&G::State) -> View,
) -> Result<String, Failure> {
    let started = Instant::now();
    let solved = match gap {
        Some(gap) => game.equilibrium_within(gap, &view, winnings)?,
        None => game.equilibrium(&view, winnings)?,
    };
    let (seconds, peak) = (started.elapsed().as_secs_f64(), peak_kilobytes());
    let best = game.best(winnings)?;
    let views: HashSet<_> = best.states().iter().filter(|state| game.outcome(state).is_none()).map(view).collect();
    Ok(format!("{seconds} {} {} {} {peak}", solved.value(), solved.gap(), views.len()))
}
