/// What one search found.
pub(crate) struct Thought {
    /// The place of the choice that was made, among those on offer.
    pub chosen: usize,
    pub mover: usize,
    /// How many players the search met, or was told of.
    pub players: usize,
    /// For each choice in turn, its estimate for each player.
    pub(super) estimates: Vec<f64>,
    pub visits: Vec<u32>,
    pub playouts: u64,
    /// Whether it saw the whole game, so that its estimates owe nothing to playouts.
    pub(super) is_exact: bool,
    pub has_endings: bool,
    /// Whether it was given only the mover's view. It then has only the mover's estimates.
    pub is_from_a_view: bool,
}

impl Thought {
    pub(super) fn from_a_view(
        chosen: usize,
        mover: usize,
        estimates: Vec<f64>,
        visits: Vec<u32>,
        playouts: u64,
    ) -> Self {
        let (players, is_exact) = (mover + 1, false);
        Thought {
            chosen,
            mover,
            players,
            estimates,
            visits,
            playouts,
            is_exact,
            has_endings: true,
            is_from_a_view: true,
        }
    }

    /// What a player can expect after a choice.
    pub fn estimate(&self, choice: usize, player: usize) -> f64 {
        self.estimates[if self.is_from_a_view { choice } else { choice * self.players + player }]
    }

    /// With its slot in the computer's memory.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Thought>() + 64 + 8 * self.estimates.len() + 4 * self.visits.len()
    }
}
