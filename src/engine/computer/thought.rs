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
}

impl Thought {
    /// What a player can expect after a choice.
    pub fn estimate(&self, choice: usize, player: usize) -> f64 {
        self.estimates[choice * self.players + player]
    }

    /// With its slot in the computer's memory.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Thought>() + 64 + 8 * self.estimates.len() + 4 * self.visits.len()
    }
}
