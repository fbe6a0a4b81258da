/// Where a [`Strife`](crate::Strife) player stands, and what they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StrifeState {
    pub(super) tile: u32,
    pub(super) money: i64,
    pub(super) salary: i64,
}

impl StrifeState {
    /// A player at the end of a turn, for [`starting_from`](crate::Playable::starting_from) or a [`Forecast`](crate::Forecast).
    pub fn new(tile: u32, money: i64, salary: i64) -> StrifeState {
        StrifeState { tile, money, salary }
    }

    /// The player's tile. START is 0.
    pub fn tile(&self) -> u32 {
        self.tile
    }

    /// The player's money, in dollars.
    pub fn money(&self) -> i64 {
        self.money
    }

    /// The player's salary, or 0 before there is one.
    pub fn salary(&self) -> i64 {
        self.salary
    }
}
