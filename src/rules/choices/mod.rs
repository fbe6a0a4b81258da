//! Games in which players choose.

mod choice_game;
mod played_by;
mod recalling;
mod strategy;
mod with_player;
mod worth;

pub use choice_game::{ChoiceGame, ChoiceMemo};
pub use played_by::PlayedBy;
pub use with_player::WithPlayer;

pub(crate) use choice_game::luck_before_choice;
pub(crate) use recalling::{Forgetful, InMind, Memory, Recalling};
pub(crate) use strategy::{AtRandom, Decision, Plain, Strategy, UsingDice, any_choice, any_turn, offered};
pub(crate) use worth::{checked_worth, require_few_players, score_for};
