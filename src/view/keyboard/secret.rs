//! A game with hidden things, at the keyboard.
//!
//! Until the game is over, all that is printed comes from the view of the person whose turn it is. So the rules' own
//! narration, their notes and scores, the draws, the count of turns and the other players' choices are all held back.

use std::fmt::Debug;

use super::console::{ask, say};
use super::menu::{Answer, Menu};
use super::seating::Seating;
use super::verdict::{Worth, verdict};
use crate::engine::{ByHand, Play};
use crate::error::{Error, Result};
use crate::rules::{ChoiceGame, Internal};
use crate::text::{Name, counted};

const HELP: &str = "\
A number  makes that choice from the list. So does the choice's name, in small or capital letters.
hint      shows what the coach would do in your place. It knows only what you know.
help      shows this list.
quit      leaves the game.";
const NO_UNDO: &str =
    "You can't undo in a game with hidden things, because trying another choice could give them away.";
/// No one way to clear the screen serves a terminal, a notebook and a page. So many lines push a hand off it.
const SCREENFUL: usize = 80;

/// Who knows what a person may see, and advises them.
pub trait Confidant<G: ChoiceGame> {
    /// What the mover sees, in words, and their choices. The next two calls are about this turn.
    fn look(&mut self, state: &G::State) -> Result<(String, Vec<G::Choice>)>;
    fn hint(&self) -> String;
    fn hear(&mut self, place: usize, was_asked: bool);
    fn worth(&self, state: &G::State, outcome: &G::Outcome) -> Option<Worth>;
    /// For a game in which a choice was typed.
    fn review(&self) -> String;
}

pub fn play<G: ChoiceGame<State: Clone, Outcome: Debug>>(
    game: &G,
    confidant: &mut dyn Confidant<G>,
    seating: Seating,
    seed: u64,
) -> Result<Play<G::State, G::Outcome>> {
    let mut played = ByHand::start(game, seed, seating.you, &|_| ())?;
    // To skip someone's turn would tell the others that it was forced.
    played.asks_if_forced = seating.you.is_none();
    let you = seating.you.map_or_else(String::new, |you| format!("You are player {you}. "));
    say(&format!("{you}Type a choice's number or its name. You can also type hint, help or quit."));
    let (mut turns_seen, mut typed, mut at_keyboard) = (0, 0, seating.you);
    let again = format!("To meet the same luck again, use .play_yourself_seed({seed}).");
    loop {
        let outcome = played.play_on(&|_| ())?;
        for forced in played.moves()[turns_seen..].iter().filter(|turn| !game.is_fixed(turn.state, Internal)) {
            let (view, choices) = confidant.look(forced.state)?;
            if at_keyboard == Some(game.player(forced.state)) {
                say(&format!("\nYou see: {view}\nThere is only one choice: {}", Name::of(&choices[0]).text));
            }
            confidant.hear(0, false);
        }
        if let Some(outcome) = outcome {
            let has_ending = game.ending(&outcome, seating.you).is_some();
            let verdict =
                (!has_ending).then(|| verdict(confidant.worth(played.state(), &outcome), played.points(), seating));
            let play = played.finish(outcome);
            say(&format!("\nThe game is over, and this is all that happened:\n{play}"));
            say(&verdict.unwrap_or_default());
            say(&if typed == 0 { "You had no choice to make in this game.".to_string() } else { confidant.review() });
            say(&again);
            return Ok(play);
        }
        let leave = |ending: &str| {
            say(&again);
            Error::quit(format!("{ending} after you had made {}, so there is no outcome.", counted(typed, "choice")))
        };
        let mover = game.player(played.state());
        let (view, mut choices) = confidant.look(played.state())?;
        if at_keyboard != Some(mover) {
            hand_over(at_keyboard.replace(mover).is_some(), mover).map_err(leave)?;
        }
        let menu = Menu::new(choices.iter().map(|choice| Name::of(choice)).collect()).without_undo();
        say(&format!("\nYou see: {view}\nYou can choose:\n{}", menu.text()));
        let place = take_an_order(&menu, &|| confidant.hint()).map_err(leave)?;
        confidant.hear(place, true);
        (turns_seen, typed) = (played.turns() + 1, typed + 1);
        played.choose(choices.swap_remove(place));
    }
}

fn hand_over(is_a_hand_shown: bool, player: usize) -> std::result::Result<(), &'static str> {
    let menu = Menu::new(vec![Name::of(&"Ready")]).without_undo();
    let gap = ".\n".repeat(if is_a_hand_shown { SCREENFUL } else { 0 });
    say(&format!("{gap}\nPass the keyboard to player {player}. When nobody else is looking, choose:\n{}", menu.text()));
    take_an_order(&menu, &|| "Choose Ready first.".to_string()).map(drop)
}

/// Asks until a choice is made, and gives its place. The error says how the game was left.
fn take_an_order(menu: &Menu, hint: &dyn Fn() -> String) -> std::result::Result<usize, &'static str> {
    loop {
        match menu.read(&ask(menu).ok_or("The input ended")?) {
            Ok(Answer::Choice(place)) => return Ok(place),
            Ok(Answer::Undo) => say(NO_UNDO),
            Ok(Answer::Hint) => say(&hint()),
            Ok(Answer::Help) => say(HELP),
            Ok(Answer::Quit) => return Err("You left the game"),
            Err(advice) => say(&advice),
        }
    }
}
