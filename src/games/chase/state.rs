/// Where the two stand in a [`Chase`](crate::Chase), in feet from the golem's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChaseState {
    pub(super) imp: u32,
    pub(super) golem: u32,
}

/// How a [`Chase`](crate::Chase) ends for the imp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Fate {
    /// It got out of the tunnel.
    Escaped,
    /// The golem caught it.
    Captured,
}

impl ChaseState {
    /// Two positions, for [`starting_from`](crate::Playable::starting_from) or a [`Forecast`](crate::Forecast).
    pub fn new(imp: u32, golem: u32) -> ChaseState {
        ChaseState { imp, golem }
    }

    /// The imp's position.
    pub fn imp(&self) -> u32 {
        self.imp
    }

    /// The golem's position.
    pub fn golem(&self) -> u32 {
        self.golem
    }
}
