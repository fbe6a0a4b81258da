mod arguments;
mod board;
mod check;
mod drawing;
mod rules;
mod settings;
mod state;
mod tiles;
mod transcript;

pub use board::Board;
pub use settings::Strife;
pub use state::StrifeState;
