//! What `equilibrium` says of a game that it can't solve.

use std::fmt::Debug;

use rustc_hash::FxHashSet;

use super::survey::{NO_VIEW, Survey};
use crate::engine::best::{Model, Owner};
use crate::engine::explore::Driver;
use crate::error::Error;
use crate::rules::Limits;
use crate::text::{self, commas};

/// Beyond this, the histories would not fit in the memory of an ordinary machine.
const MOST_HISTORIES_WITH_PATIENCE: f64 = 3e7;

pub const FEWER_STATES: &str = "Try the game with fewer cards or fewer rounds, and leave out of the state whatever \
    doesn't matter, such as suits.";

pub fn third_player(player: usize, state: &dyn Debug) -> Error {
    Error::new(format!(
        "equilibrium is for one player, or two with opposed aims, but player {player} is free to choose in the state \
         {state:?}. Players are numbered from 0. Give this one a strategy first, with game.with_player({player}, strategy)"
    ))
}

/// Each of the nodes leads to the next, and the last to the first.
pub fn endless<'a>(nodes: &[usize], state: &dyn Fn(usize) -> &'a dyn Debug) -> Error {
    let text = |node: &usize| format!("{:?}", state(*node));
    let first = text(&nodes[0]);
    let route = match nodes.iter().map(text).find(|other| *other != first) {
        Some(other) => format!("to {other}, and then back to itself"),
        None => "straight back to itself".to_string(),
    };
    Error::new(format!(
        "equilibrium needs a game that is sure to end, but this one can go on for ever: the state {first} can lead \
         {route}. Count the rounds in the state, and end the game after some number of them. Or, if nothing is hidden, \
         use game.best(payoff), which allows loops"
    ))
}

pub fn different_choices(player: usize, view: &dyn Debug, states: [&dyn Debug; 2], choices: [&dyn Debug; 2]) -> Error {
    let ([first, second], [first_choices, second_choices]) = (states, choices);
    Error::new(format!(
        "player {player} can't tell the state {first:?} from the state {second:?}, since both have the view {view:?}. \
         But the choices are {first_choices:?} in the first and {second_choices:?} in the second. Players can see their \
         own choices, so add to the view whatever those depend on, or offer the same choices in both"
    ))
}

pub const NOTHING_HIDDEN: &str = "This view hides nothing: the player to move can always tell just what the state is. If \
    something should be secret, leave it out of the view.";

/// Whether no player has one view in two states.
pub fn hides_nothing(model: &Model, views: &[u32]) -> bool {
    let (mut seen, mut turns) = (FxHashSet::default(), model.nodes().filter(|&node| views[node] != NO_VIEW));
    turns.all(|node| seen.insert((model.owner(node) == Owner::Max, views[node])))
}

/// `reachable` is what the same search would find again.
pub fn gap_not_reached(reachable: f64, wanted: f64, is_rounding: bool, limits: &Limits) -> Error {
    let step = 10.0_f64.powf(reachable.log10().floor());
    let within = format!("{:.0e}", (reachable * 1.001 / step).ceil() * step);
    let (within, wanted) = (within.parse().unwrap_or(reachable), text::number(wanted));
    let advice = format!("It can reach a gap of {within:?}, with game.equilibrium_within({within:?}, view, payoff)");
    let stopped = |limit: &str| format!("equilibrium stopped at {limit} before its gap was under {wanted}. {advice}");
    match (is_rounding, limits.is_patient()) {
        (true, _) => Error::new(format!(
            "equilibrium can't prove a gap under {wanted}, because the payoffs and scores are so large that rounding \
             would hide it. {advice}. Or leave out of them any large amount that no choice can change"
        )),
        (false, true) => Error::at_a_limit(stopped("the end of the machine's memory")),
        (false, false) => Error::at_a_limit(format!(
            "{}. To lift all the limits and wait for the answer, use {}",
            stopped("its limit on steps"),
            Driver::EQUILIBRIUM.patiently
        )),
    }
}

pub fn too_large(limit: u64, name: &str, hides_nothing: bool, survey: &Survey, limits: &Limits) -> Error {
    let remedy = match hides_nothing {
        true => "This view hides nothing, so use game.best(payoff). It needs no histories, and finds the same value.",
        false => {
            "To have fewer, try the game with fewer rounds, cards or choices, and leave out of the view whatever \
            doesn't matter, such as suits."
        }
    };
    let patience = match limits.is_patient() || survey.paths > MOST_HISTORIES_WITH_PATIENCE {
        true => String::new(),
        false => format!(" To lift all the limits and wait for the answer, use {}.", Driver::EQUILIBRIUM.patiently),
    };
    Error::at_a_limit(format!(
        "equilibrium stopped at its limit of {} {name}. Players remember all that they saw and did, so a state counts \
         once for each history that leads to it, and this game has up to {} histories. {remedy}{patience}",
        commas(limit),
        text::number(survey.paths.min(1e300)),
    ))
}
