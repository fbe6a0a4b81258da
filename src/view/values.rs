//! A tally, distribution, die or set of fractions, in a form that code which isn't generic can show.

use std::fmt::Debug;
use std::sync::Arc;

use crate::engine::{Simulation, Solution};
use crate::stats::{Fraction, Fractions, HasWeights, Tally, Weighted};
use crate::text::Name;

#[derive(Clone)]
pub(crate) struct Values {
    pub data: Weighted<Name>,
    pub figures: Figures,
}

/// The weights as their owner has them, with nothing lost to a float.
#[derive(Clone)]
pub(crate) enum Figures {
    Probabilities,
    Counts(Vec<u64>),
    Fractions { chances: Arc<Vec<Fraction>>, never_ends: Fraction },
}

impl Values {
    pub fn of<T: Debug>(data: &Weighted<T>) -> Values {
        Values { data: data.named(), figures: Figures::Probabilities }
    }

    pub fn of_tally<T: Debug>(tally: &Tally<T>) -> Values {
        Values { data: tally.weighted().named(), figures: Figures::Counts(tally.counts().to_vec()) }
    }

    pub fn of_fractions<T: Debug>(odds: &Fractions<T>) -> Values {
        let figures = Figures::Fractions { chances: Arc::clone(&odds.chances), never_ends: odds.never_ends() };
        Values { data: odds.weighted().named(), figures }
    }

    /// The outcomes, the turns, and the scores if there are any.
    pub fn of_simulation<T: Debug>(run: &Simulation<T>) -> Vec<Values> {
        let mut parts = vec![Values::of_tally(run.outcomes()), Values::of_tally(run.turns())];
        parts.extend(run.score_label().map(|_| Values::of_tally(run.scores())));
        parts
    }

    /// As for a simulation.
    pub fn of_solution<T: Debug>(odds: &Solution<T>) -> Vec<Values> {
        let mut parts = vec![Values::of(odds.outcomes().weighted()), Values::of(odds.turns().weighted())];
        parts.extend(odds.score_label().map(|_| Values::of(odds.scores().weighted())));
        parts
    }
}
