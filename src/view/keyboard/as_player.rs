//! A game with hidden things, from one seat.
//!
//! Until the game is over, all that is printed comes from that player's information set. So the rules' own narration,
//! their notes and scores, the draws, the count of turns and the other player's choices are all held back.

use std::cell::Cell;
use std::fmt::{self, Debug};
use std::hash::Hash;

use super::console::{ask, say};
use super::menu::{Answer, Menu};
use super::seating::Seating;
use super::verdict::{Worth, verdict};
use crate::dice::{Dice, fresh_seed};
use crate::engine::{ByHand, Equilibrium, Play, Prospects};
use crate::error::{Error, Result, require};
use crate::rules::{ChoiceGame, Internal, Recollections, Strategy, WithPlayer};
use crate::text::{Name, counted};
use crate::view::words::Table;
use crate::view::words::mixes::{Precision, chance_text};

const HELP: &str = "\
A number  makes that choice from the list. So does the choice's name, in small or capital letters.
hint      shows how the equilibrium would play in your place. It knows only what you know.
help      shows this list.
quit      leaves the game.";
const NO_UNDO: &str =
    "You can't undo in a game with hidden things, because trying another choice could give them away.";
const ON_COSTS: &str = "A cost is what the choice loses on average against this opponent, who never adapts. A choice \
    that costs 0 can still be a mistake if you make it more often than the equilibrium does, and someone notices.";

/// A seat in a game with hidden things, from [`as_player`](crate::Interactive::as_player).
#[must_use]
pub struct AsPlayer<'a, G: ChoiceGame, View> {
    pub(super) game: &'a G,
    pub(super) player: usize,
    pub(super) equilibrium: &'a Equilibrium<G::State, View, G::Choice>,
}

impl<G: ChoiceGame<State: Clone + Eq + Hash, Outcome: Debug>, View: Debug + Hash> AsPlayer<'_, G, View> {
    /// Plays one game against the equilibrium, and shows only your own view until it is over.
    ///
    /// Type a choice's number or name, or `hint`, `help` or `quit`. There is no `undo`. At the end you see the whole
    /// game, and what each of your choices cost.
    ///
    /// # Errors
    /// As for [`Interactive::play_yourself`](crate::Interactive::play_yourself); and if your player has no choices, or
    /// the game is not the one that was solved.
    pub fn play_yourself(&self) -> Result<Play<G::State, G::Outcome>> {
        self.play_yourself_seed(fresh_seed())
    }

    /// The same, from a seed. The same seed and the same choices give the same game.
    ///
    /// # Errors
    /// As for `play_yourself`.
    pub fn play_yourself_seed(&self, seed: u64) -> Result<Play<G::State, G::Outcome>> {
        let AsPlayer { game, player, equilibrium } = *self;
        equilibrium.require_player(player)?;
        let rival = Rival { strategy: equilibrium, memory: Cell::default() };
        let table = WithPlayer::new(game, 1 - player, rival).who_may_have_no_turn();
        let mut played = ByHand::start(&table, seed, Some(player), &|_| ())?;
        say(&format!(
            "You are player {player}. Type a choice's number or its name. You can also type hint, help or quit."
        ));
        let (mut memory, mut turns_seen, mut chosen) = (0, 0, Vec::new());
        let again = format!("To meet the same luck again, use .play_yourself_seed({seed}).");
        loop {
            let outcome = played.play_on(&|_| ())?;
            let is_yours = |state: &G::State| !table.is_fixed(state, Internal);
            for forced in played.moves()[turns_seen..].iter().filter(|turn| is_yours(turn.state)) {
                let prospects = self.prospects(memory, forced.state)?;
                say(&format!(
                    "\nYou see: {}\nThere is only one choice: {}",
                    prospects.view.text, prospects.mix[0].0.text
                ));
                memory = prospects.memory_after(0);
            }
            if let Some(outcome) = outcome {
                let verdict = game.ending(&outcome, Some(player)).is_none().then(|| {
                    let worth = equilibrium.payoff_at(played.state()).map(|(it, range)| Worth::Payoff(it, range));
                    verdict(worth, played.points(), Seating { you: Some(player), ..Seating::of(game) })
                });
                let play = played.finish(outcome);
                say(&format!("\nThe game is over, and this is all that happened:\n{play}"));
                say(&verdict.unwrap_or_default());
                say(&(review(&chosen) + &again));
                return Ok(play);
            }
            let prospects = self.prospects(memory, played.state())?;
            let place = take_an_order(&prospects).map_err(|ending| {
                say(&again);
                let choices = counted(chosen.len() as u64, "choice");
                Error::quit(format!("{ending} after you had made {choices}, so there is no outcome."))
            })?;
            (memory, turns_seen) = (prospects.memory_after(place), played.turns() + 1);
            played.choose(prospects.choices[place].clone());
            chosen.push((prospects, place));
        }
    }

    fn prospects(&self, memory: u32, state: &G::State) -> Result<Prospects<G::Choice>> {
        let mover = self.game.player(state);
        require!(
            mover == self.player,
            "player {mover} has no strategy. Fix that player with with_player, as in the game that was solved"
        );
        self.equilibrium.prospects(mover, memory, state)
    }
}

impl<G: ChoiceGame, View> Debug for AsPlayer<'_, G, View> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AsPlayer(player {}'s seat, ready for .play_yourself())", self.player)
    }
}

/// A strategy that keeps its own memory, which serves for one game that is never wound back.
struct Rival<S> {
    strategy: S,
    memory: Cell<Recollections>,
}

impl<G: ChoiceGame, S: Strategy<G>> Strategy<G> for Rival<S> {
    fn propose(
        &self,
        game: &G,
        state: &G::State,
        offered: &[G::Choice],
        _: &mut Recollections,
        dice: &mut Dice,
    ) -> Option<G::Choice> {
        let mut memory = self.memory.get();
        let choice = self.strategy.propose(game, state, offered, &mut memory, dice);
        self.memory.set(memory);
        choice
    }
}

/// Asks until a choice is made, and gives its place. The error says how the game was left.
fn take_an_order<Choice>(prospects: &Prospects<Choice>) -> std::result::Result<usize, &'static str> {
    let menu = Menu::new(prospects.mix.iter().map(|(name, _)| name.clone()).collect()).without_undo();
    say(&format!("\nYou see: {}\nYou can choose:\n{}", prospects.view.text, menu.text()));
    loop {
        match menu.read(&ask(&menu).ok_or("The input ended")?) {
            Ok(Answer::Choice(place)) => return Ok(place),
            Ok(Answer::Undo) => say(NO_UNDO),
            Ok(Answer::Hint) => say(&hint(prospects)),
            Ok(Answer::Help) => say(HELP),
            Ok(Answer::Quit) => return Err("You left the game"),
            Err(advice) => say(&advice),
        }
    }
}

/// What a choice loses, beside the best one there.
fn cost<Choice>(Prospects { costs, reach, summary, .. }: &Prospects<Choice>, place: usize) -> String {
    let precision = Precision::within(summary.gap / reach, summary);
    costs.as_ref().map_or_else(|| "unknown".to_string(), |costs| precision.text(costs[place]))
}

fn hint<Choice>(prospects: &Prospects<Choice>) -> String {
    let row = |(place, (choice, chance)): (usize, &(Name, f64))| {
        vec![choice.text.clone(), chance_text(*chance, prospects.places), cost(prospects, place)]
    };
    let rows = prospects.mix.iter().enumerate().map(row).collect();
    Table::new(&["Choice", "The equilibrium's chance", "What it costs"], rows).plain()
}

fn review<Choice>(chosen: &[(Prospects<Choice>, usize)]) -> String {
    if chosen.is_empty() {
        return "You had no choice to make in this game.\n".to_string();
    }
    let row = |&(ref prospects, place): &(Prospects<Choice>, usize)| {
        let (choice, chance) = &prospects.mix[place];
        let chance = chance_text(*chance, prospects.places);
        vec![prospects.view.text.clone(), choice.text.clone(), chance, cost(prospects, place)]
    };
    let head = ["You saw", "You chose", "The equilibrium's chance", "What it cost"];
    let table = Table::new(&head, chosen.iter().map(row).collect()).plain();
    let on_costs =
        if chosen[0].0.summary.has_two_players { ON_COSTS } else { "A cost is what the choice loses on average." };
    format!("\nReview, against the equilibrium:\n{table}\n{on_costs}\n")
}
