/// Where the two stand in a [`Race`](crate::Race).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RaceState {
    pub(super) mario: u32,
    pub(super) bowser: u32,
}

/// Who wins a [`Race`](crate::Race).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Winner {
    /// Mario reached the line first, or in the same turn as Bowser if ties are not allowed.
    Mario,
    /// Bowser reached the line first.
    Bowser,
    /// Both reached it in one turn, and [`allow_ties`](crate::Race::allow_ties) is on.
    Tie,
}

impl RaceState {
    /// Two positions, for [`starting_from`](crate::Playable::starting_from) or a [`Forecast`](crate::Forecast).
    pub fn new(mario: u32, bowser: u32) -> RaceState {
        RaceState { mario, bowser }
    }

    /// Mario's position.
    pub fn mario(&self) -> u32 {
        self.mario
    }

    /// Bowser's position.
    pub fn bowser(&self) -> u32 {
        self.bowser
    }
}
