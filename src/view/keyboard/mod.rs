//! Playing a game yourself, in a notebook or a terminal.

mod as_player;
mod coach;
mod console;
mod interactive;
mod menu;
mod own_view;
mod preview;
mod review;
mod seating;
mod secret;
mod sitting;
mod verdict;

pub use as_player::AsPlayer;
pub use interactive::{Coached, Interactive};
