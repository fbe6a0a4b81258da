use std::hash::Hash;

use crate::engine::explore::Driver;
use crate::engine::solve::{explored, long_run_shares};
use crate::error::Result;
use crate::label::Label;
use crate::rules::Game;
use crate::stats::{Distribution, Missing};

pub(crate) fn long_run<G: Game<State: Clone + Eq + Hash>, T: Ord>(
    game: &G,
    read: impl Fn(&G::State) -> T,
) -> Result<Distribution<T>> {
    let (states, solved) = explored(game, Driver::LONG_RUN)?;
    let shares = solved.within_limits(&mut |budget| long_run_shares(&solved.chain, &solved.flow, budget))?;
    let (values, shares): (Vec<T>, Vec<f64>) =
        shares.into_iter().map(|(node, share)| (read(states.found.state(node)), share)).unzip();
    Ok(Distribution::merged(
        values,
        &shares,
        Missing { underflow: 1e-300, ..Missing::default() },
        Label::new("In the long run"),
    ))
}
