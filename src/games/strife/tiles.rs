pub(super) const LAST_TILE_ALLOWED: u32 = 10_000;

/// Where the special tiles are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub strife: Vec<u32>,
    pub paydays: Vec<u32>,
    pub career: u32,
    pub house: u32,
    pub retire: u32,
}

/// What a turn needs to know of one tile, so that it searches no lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tile {
    /// The distance to the next red tile.
    pub to_next_stop: u32,
    /// The paydays up to and including this tile.
    pub paydays_so_far: u32,
    pub is_strife: bool,
    pub is_red: bool,
}

impl Layout {
    /// Copes with any layout, since a bad one is refused only when the game is played.
    pub fn tiles(&self) -> Vec<Tile> {
        let stops = [self.career, self.house, self.retire];
        let mut paydays_so_far = 0;
        let tile = |number: u32| {
            paydays_so_far += u32::from(self.paydays.contains(&number));
            Tile {
                to_next_stop: stops.into_iter().filter(|&stop| stop > number).min().map_or(0, |stop| stop - number),
                paydays_so_far,
                is_strife: self.strife.contains(&number),
                is_red: stops.contains(&number),
            }
        };
        (0..=self.retire.min(LAST_TILE_ALLOWED)).map(tile).collect()
    }

    /// A tile's kinds, in the order that they act.
    pub fn kinds(&self, tile: u32) -> Vec<Kind> {
        let kinds = [
            (Kind::Start, tile == 0),
            (Kind::Payday, self.paydays.contains(&tile)),
            (Kind::Strife, self.strife.contains(&tile)),
            (Kind::Career, tile == self.career),
            (Kind::House, tile == self.house),
            (Kind::Retire, tile == self.retire),
        ];
        kinds.into_iter().filter_map(|(kind, applies)| applies.then_some(kind)).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Start,
    Payday,
    Strife,
    Career,
    House,
    Retire,
}

impl Kind {
    pub fn name(self) -> String {
        format!("{self:?}").to_uppercase()
    }
}
