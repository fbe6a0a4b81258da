//! Games in which players choose.

mod choice_game;
mod defaults;
mod hiding;
mod keep;
mod played_by;
mod random_games;
mod strategy;
mod with_player;
mod worth;

pub use choice_game::{ChoiceGame, ChoiceMemo};
pub use played_by::PlayedBy;
pub use with_player::WithPlayer;

pub(crate) use choice_game::luck_before_choice;
pub(crate) use hiding::{Sight, has_secrets, require_luck_in_redeal, starts_with_secrets, view_and_stand_in, view_of};
pub(crate) use keep::Keep;
pub(crate) use random_games::in_random_games;
pub(crate) use strategy::{
    AtRandom, IntoChoice, Plain, Recollections, Strategy, UsingDice, any_choice, any_turn, offered,
};
pub(crate) use worth::{
    SAY_HOW_MANY, SAY_WHAT_ENDLESS_IS_WORTH, checked_worth, count_players, endless_worth, players_seen,
    require_few_players,
};
