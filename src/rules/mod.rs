//! What a game is. `Game::memo` ties `game` and `memo` together; no other two files import each other.

mod choices;
mod closures;
mod found;
mod game;
mod limits;
mod memo;
mod postscript;
mod sort_key;
mod space;
mod state_index;
mod text_from_hash;
mod wrappers;

pub use choices::{ChoiceGame, ChoiceMemo, PlayedBy, WithPlayer};
pub use closures::{Experiment, GameWithTurns, experiment, game_with_turns};
pub use game::{Game, Turn};
pub use limits::Limits;
pub use memo::Memo;
pub use postscript::Postscript;
pub use wrappers::{
    After, Ever, Limited, Mix, Patiently, PlayedAs, Remembered, ScoredFor, StartingFrom, Tracking, mix,
};

pub(crate) use choices::{
    AtRandom, IntoChoice, Plain, Recollections, Strategy, UsingDice, any_choice, any_turn, luck_before_choice, offered,
};
pub(crate) use choices::{
    Keep, Sight, has_secrets, in_random_games, require_luck_in_redeal, starts_with_secrets, view_and_stand_in, view_of,
};
pub(crate) use choices::{
    SAY_HOW_MANY, SAY_WHAT_ENDLESS_IS_WORTH, checked_worth, count_players, endless_worth, players_seen,
    require_few_players,
};
pub(crate) use found::{Footprint, Found};
pub(crate) use game::{Internal, LastWords, checked_limits, gains};
pub(crate) use limits::too_many_turns;
pub(crate) use memo::states_of;
pub(crate) use postscript::{Runner, Track};
pub(crate) use sort_key::sort_key;
pub(crate) use space::{Guide, Rules, Space, States, Step, Wander, wander_from};
pub(crate) use state_index::Tag;
