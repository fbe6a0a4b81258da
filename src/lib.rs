//! Games of chance: write a game's rules once, then watch it, simulate it, get its exact odds, or find the best play.
//!
//! ```
//! use impish::prelude::*;
//!
//! let chase = Chase::default().head_start(5);
//! println!("{}", chase.play()?); // one game, second by second
//! println!("{}", chase.simulate(100_000)?); // many, with 95% intervals
//! println!("{}", chase.exact()?); // the exact odds
//! # Ok::<(), Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Play a classroom game | [`Chase`], [`Race`], [`Strife`] |
//! | Do the exercises, and check your answers | [`exercise`] |
//! | Ask about dice or cards | [`Die::parse`], [`Die`], [`Pool`], [`experiment`], [`Fractions`] |
//! | Write your own | [`Game`], [`Dice`] |
//! | Play, simulate or solve any game | [`Playable`] |
//! | Find the best play | [`ChoiceGame`], [`Choosable`] |
//! | Bluff, in a game with hidden things | [`Choosable::equilibrium`], [`Equilibrium`] |
//! | Play against the computer | [`Computer`], [`Interactive`] |
//! | Read the results | [`Statistics`], [`Tally`], [`Sample`], [`Distribution`] |
//! | Ask what-if | [`sweep`], [`sweep_grid`], [`compare`], [`check_counts`] |
//! | Draw | [`Histogram`], [`BarChart`], [`SweepChart`], [`paths`], [`Play::animate`], [`slider`], [`Handout`] |

#![cfg_attr(not(feature = "internals"), deny(missing_docs))]

mod dice;
mod engine;
mod error;
pub mod exercise;
mod games;
mod host;
mod integer;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod label;
mod machine;
mod progress;
mod quiet;
mod rules;
mod slips;
mod stats;
mod text;
mod view;
mod warning;

pub use dice::{Dialect, Dice, Die, Pool};
pub use engine::{
    Best, BestByRounds, Choosable, Closest, Computer, Equilibrium, Forecast, OverTime, Play, Playable, Playtest, Seats,
    Simulation, Solution, Standings, Sweep, SweepGrid, Transitions, Trials, Visits, sweep, sweep_estimates, sweep_grid,
};
pub use error::Error;
pub use games::{Board, Strife, StrifeState};
pub use games::{Chase, ChaseState, Fate, chase_simple};
pub use games::{Race, RaceState, Winner, move_bowser, move_mario, print_result, start_race};
#[doc(hidden)]
pub use host::{WebPage, begin_cell};
pub use integer::Integer;
pub use label::Label;
pub use rules::{ChoiceGame, ChoiceMemo, Game, Limits, Memo, Postscript, Turn, experiment, game_with_turns, mix};
pub use stats::{
    Comparison, Distribution, Estimate, Fit, Fraction, Fractions, Sample, Statistics, Tally, Verdict, check_counts,
    compare,
};
pub use view::{
    Animation, BarChart, Chart, Handout, Histogram, Interactive, Listing, Slider, StrategyGrid, SweepChart,
};
pub use view::{convergence, convergence_of_mean, convergence_of_turns, paths, ready, slider};

/// What calls such as [`after`](Playable::after) and [`played_by`](Choosable::played_by) make of a game.
///
/// You seldom need to name these types. A notebook does, to keep one in a variable.
pub mod adaptors {
    pub use crate::engine::{Given, Tournament};
    pub use crate::rules::{
        After, Ever, Experiment, GameWithTurns, Limited, Mix, Patiently, PlayedAs, PlayedBy, Remembered, ScoredFor,
        StartingFrom, Tracking, WithPlayer,
    };
    pub use crate::view::{AsPlayer, Coached};
}

/// Every name that the manual has you type, and every method, in one import: `use impish::prelude::*;`
///
/// To name a result's type, import it too, as in `use impish::Solution;`.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        BarChart, Board, Chase, ChaseState, ChoiceGame, ChoiceMemo, Dialect, Dice, Die, Error, Fate, Game, Handout,
        Histogram, Label, Limits, Memo, Pool, Postscript, Race, RaceState, Sample, Strife, StrifeState, SweepChart,
        Tally, Trials, Turn, Winner, chase_simple, check_counts, compare, convergence, convergence_of_mean,
        convergence_of_turns, exercise, experiment, game_with_turns, mix, move_bowser, move_mario, paths, print_result,
        slider, start_race, sweep, sweep_estimates, sweep_grid,
    };
    // `Game` and `ChoiceGame` come twice: a user's own `struct Game` hides the name, but must not hide the methods.
    #[doc(no_inline)]
    pub use crate::{ChoiceGame as _, Choosable as _, Game as _, Interactive as _, Playable as _, Statistics as _};

    #[doc(hidden)]
    pub use crate::view::Show as _;
}

/// The README's examples are programs. The manual's are notebook cells, and are run on the kernel.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
