mod board;
mod check;
mod drawing;
mod rules;
mod settings;
mod tiles;

pub use board::Board;
pub use rules::StrifeState;
pub use settings::Strife;
