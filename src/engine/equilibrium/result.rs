use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use super::lines::{Extent, Lines, are_alike, planned};
use super::names::{Names, Place};
use super::sequence_form::{EMPTY, InformationSet};
use super::solved::Solved;
use crate::warning::warn;

/// The best mix of choices for each thing that a player may see, from [`equilibrium`](crate::Choosable::equilibrium).
///
/// Neither player can gain more than the [`gap`](Self::gap) by playing in any other way, even if they know the other's
/// mixes. To play it, see [`played_as`](crate::Choosable::played_as), [`as_player`](crate::Interactive::as_player) and
/// [`equilibrium_entrant`](crate::adaptors::Tournament::equilibrium_entrant).
///
/// Shown by itself, it has the 24 views that arise most often. `table` has every view that a player can meet by
/// following the mixes, even if the other player strays from theirs. Turns with only one choice are left out of both.
/// They show only the digits that the gap supports, so the mix for a rare view gets fewer.
///
/// Some turns arise only after a choice that the mixes never make. The mixes for those turns make the most of the
/// blunder, as far as they can without giving the other player a reason to make it. The gap proves nothing more about
/// them.
#[derive(Clone)]
pub struct Equilibrium<State, View, Choice> {
    pub(super) names: Arc<Names<State, View, Choice>>,
    pub(super) solved: Solved,
    pub(crate) remarks: Vec<String>,
}

impl<State, View, Choice> Equilibrium<State, View, Choice> {
    /// The mean payoff and score when both players use these mixes, from player 0's side.
    ///
    /// The true value of the game is within the [`gap`](Self::gap) of it.
    pub fn value(&self) -> f64 {
        self.solved.summary.value
    }

    /// The least that player 0's mixes can get against any reply, and the most that player 1's can give away.
    ///
    /// Each comes from an exact best reply. The true value of the game lies between them, and so does `value()`.
    pub fn bounds(&self) -> (f64, f64) {
        self.solved.summary.bounds
    }

    /// The distance between the two [`bounds`](Self::bounds). It would be 0 for a perfect equilibrium.
    pub fn gap(&self) -> f64 {
        self.solved.summary.gap
    }

    /// How far a figure that comes from playing these mixes may be from a perfect equilibrium's.
    pub(crate) fn doubt(&self) -> f64 {
        let summary = self.solved.reply.as_ref().map_or(&self.solved.summary, |reply| &reply.equilibrium);
        summary.doubt()
    }

    /// For a best reply, the player whose strategy it answers.
    pub(crate) fn replies_to(&self) -> Option<usize> {
        self.solved.reply.as_ref().map(|reply| reply.against)
    }
}

impl<State, View: Debug + Eq + Hash, Choice: Debug + PartialEq> Equilibrium<State, View, Choice> {
    /// The chance of making a choice, on seeing a view. `None` if no player ever has that view with that choice.
    ///
    /// One view may stand for several histories, or be seen by both players. If those are played differently, by more
    /// than 0.001, it gives `None` and prints a warning. Then ask [`chance_after`](Self::chance_after).
    pub fn chance(&self, view: &View, choice: &Choice) -> Option<f64> {
        let places = planned(&self.solved, self.names.places_with(view));
        let in_place = |place: &Place| self.chance_in(place.player, self.solved.set(place.player, place.set), choice);
        let chance = places.iter().find_map(in_place)?;
        if are_alike(&self.solved, &*self.names, &places) {
            return Some(chance);
        }
        let cause = match places[0].player == places[places.len() - 1].player {
            true => format!("stands for {} histories, which are played differently", places.len()),
            false => "is seen by both players, and is not always played the same way".to_string(),
        };
        warn(format!(
            "chance gave None, because the view {view:?} {cause}. advice(&view) shows each mix, and \
             chance_after(player, &history, &view, &choice) gives one. Or put more in the view, to tell them apart"
        ));
        None
    }

    /// The same for one player and one history. That lists what the player saw and chose on each of their earlier turns.
    ///
    /// `None` if the game has no such history, or the choice is not on offer after it.
    pub fn chance_after(&self, player: usize, history: &[(View, Choice)], view: &View, choice: &Choice) -> Option<f64> {
        let set_after = |sequence: u32, view: &View| self.set_after(player, sequence, self.names.number_of(view)?);
        let sequence = history.iter().try_fold(EMPTY, |sequence, (view, choice)| {
            let set = set_after(sequence, view)?;
            Some(set.first_sequence + self.place_in(set, choice)? as u32)
        })?;
        self.chance_in(player, set_after(sequence, view)?, choice)
    }

    fn chance_in(&self, player: usize, set: &InformationSet, choice: &Choice) -> Option<f64> {
        self.place_in(set, choice).map(|place| self.solved.mix(player, set)[place])
    }

    /// The lines of its table, or just those for one view.
    pub(crate) fn lines(&self, view: Option<&View>, extent: Extent) -> Lines {
        let places = view.map_or(&self.names.places[..], |view| self.names.places_with(view));
        Lines { remarks: self.remarks.clone(), ..Lines::of(&self.solved, &*self.names, places, extent) }
    }
}

impl<State, View, Choice: PartialEq> Equilibrium<State, View, Choice> {
    /// The information set that a player is in, from their last sequence and the number of their view.
    pub(super) fn set_after(&self, player: usize, sequence: u32, view: u32) -> Option<&InformationSet> {
        let number = self.solved.form.sides.get(player)?.by_recall.get(&(sequence, view))?;
        Some(self.solved.set(player, *number))
    }

    pub(super) fn menu(&self, set: &InformationSet) -> &[Choice] {
        &self.names.menus[set.menu as usize]
    }

    pub(super) fn place_in(&self, set: &InformationSet, choice: &Choice) -> Option<usize> {
        self.menu(set).iter().position(|other| other == choice)
    }
}
