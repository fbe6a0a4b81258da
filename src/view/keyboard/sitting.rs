//! The conversation with the people at the keyboard.

use std::fmt::Debug;

use super::coach::AnyCoach;
use super::console::{ask, say};
use super::menu::{Answer, Menu};
use super::own_view::OwnView;
use super::preview::preview;
use super::review::Review;
use super::seating::Seating;
use super::secret;
use super::verdict::verdict;
use crate::dice::caught;
use crate::engine::{ByHand, Play};
use crate::error::{Error, Result};
use crate::rules::{ChoiceGame, offered, require_luck_in_redeal, starts_with_secrets};
use crate::text::{Name, counted};

const WELCOME: &str = "Type a choice's number or its name. You can also type hint, undo, help or quit.";
const HELP: &str = "\
A number  makes that choice from the list. So does the choice's name, in small or capital letters.
hint      shows what the coach thinks of each choice, or else where each can lead.
undo      takes back the last choice that was typed. The same choice will meet the same luck again.
help      shows this list.
quit      leaves the game.";
const GET_A_COACH: &str = "needs a coach, who knows what each outcome is worth. Put \
    .coached_by(&game.computer(|outcome, player| …)) or .coached_by(&game.best(|outcome| …)?) before .play_yourself().";

pub struct Sitting<'a, G: ChoiceGame> {
    game: &'a G,
    coach: Option<&'a AnyCoach<'a, G>>,
    played: ByHand<'a, G>,
    seed: u64,
    hints: u64,
    undos: u64,
}

impl<'a, G: ChoiceGame<State: Clone, Outcome: Debug>> Sitting<'a, G> {
    pub fn play(game: &'a G, coach: Option<&'a AnyCoach<'a, G>>, seed: u64) -> Result<Play<G::State, G::Outcome>> {
        game.check()?;
        game.limits().check()?;
        let seating = Seating::of(game);
        if starts_with_secrets(game, seed)? {
            require_luck_in_redeal(game)?;
            return secret::play(game, &mut OwnView::new(game, coach, seating.players), seating, seed);
        }
        say(WELCOME);
        let played = ByHand::start(game, seed, seating.you, &say)?;
        let mut sitting = Sitting { game, coach, played, seed, hints: 0, undos: 0 };
        loop {
            if let Some(outcome) = sitting.played.play_on(&say)? {
                if game.ending(&outcome, seating.you).is_none() {
                    let worth = coach.and_then(|coach| coach.worth(sitting.played.state(), &outcome, seating.players));
                    say(&verdict(worth, sitting.played.points(), seating));
                }
                sitting.look_back(Some(&outcome));
                return Ok(sitting.played.finish(outcome));
            }
            if let Some(ending) = sitting.take_an_order()? {
                sitting.look_back(None);
                let turns = counted(sitting.played.turns() as u64, "turn");
                return Err(Error::quit(format!("{ending} after {turns}, so there is no outcome.")));
            }
        }
    }

    /// Asks until a choice is made or taken back. If the game is left instead, says how.
    fn take_an_order(&mut self) -> Result<Option<&'static str>> {
        let state = self.played.state();
        let mut choices = caught(|| Ok(offered(self.game, state)))?;
        let menu = Menu::new(choices.iter().map(|choice| Name::of(choice)).collect());
        say(&format!("\nPosition: {state:?}"));
        if let Some(standing) = self.played.standing() {
            say(&standing);
        }
        say(&format!("Player {} can choose:\n{}", self.game.player(state), menu.text()));
        loop {
            let Some(line) = ask(&menu) else { return Ok(Some("The input ended")) };
            match menu.read(&line) {
                Ok(Answer::Choice(place)) => {
                    self.played.choose(choices.swap_remove(place));
                    return Ok(None);
                }
                Ok(Answer::Undo) if self.undo() => return Ok(None),
                Ok(Answer::Undo) => say("There is no choice to take back."),
                Ok(Answer::Hint) => self.hint(),
                Ok(Answer::Help) => say(HELP),
                Ok(Answer::Quit) => return Ok(Some("You left the game")),
                Err(advice) => say(&advice),
            }
        }
    }

    fn undo(&mut self) -> bool {
        let Some(choice) = self.played.undo() else { return false };
        self.undos += 1;
        say(&format!("Took back {}, on turn {}.", Name::of(&choice).text, self.played.turns() + 1));
        true
    }

    fn hint(&mut self) {
        let state = self.played.state();
        let hint = match self.coach {
            None => preview(self.game, state).map(|preview| format!("{preview}\nTo say which is best {GET_A_COACH}")),
            Some(coach) if coach.is_exact() && self.game.player(state) > 0 => coach
                .hint(state)
                .map(|hint| format!("{hint}\nThese values are player 0's, so lower is better for you.")),
            Some(coach) => coach.hint(state).map(|hint| hint.to_string()),
        };
        self.hints += u64::from(hint.is_ok());
        say(&hint.unwrap_or_else(|error| format!("There is no hint, because {error}.")));
    }

    fn look_back(&self, outcome: Option<&G::Outcome>) {
        if self.played.moves().iter().any(|turn| turn.was_asked) {
            let review = self.coach.map(|coach| Review::new(self.game, coach, &self.played).text(outcome));
            say(&match review {
                Some(Ok(review)) => format!("\n{review}"),
                Some(Err(error)) => format!("\nThere is no review, because {error}."),
                None => format!("\nA review of your choices {GET_A_COACH}"),
            });
        } else if outcome.is_some() {
            say("\nYou had no choice to make: every turn was forced, or belonged to a player who has a strategy.");
        }
        if self.hints + self.undos > 0 {
            let foresight = if self.undos > 0 { " What you learnt by going back counts as luck." } else { "" };
            say(&format!("You took {} and {}.{foresight}", counted(self.hints, "hint"), counted(self.undos, "undo")));
        }
        say(&format!("To meet the same dice again, use .play_yourself_seed({}).", self.seed));
    }
}
