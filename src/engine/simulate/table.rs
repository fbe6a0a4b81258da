//! A game's moves as a look-up table, learnt from its own rules.
//!
//! Each state has a row of equally likely slots, and each move fills exactly its share of them. The shares are worked
//! out in whole numbers, so the odds are those of the dice, with no rounding.
//!
//! **The memo is off unless a game asks for it.** It needs a state that can be hashed, and *pure* rules, which depend
//! on nothing but the state and the dice. A plain simulation should not demand those. The memo runs each state's turn
//! once for every way that the dice can fall, and fills a row of equally likely slots with where they lead. It then
//! plays 64 games side by side, a turn at a time. Making the table visits states that no real game may reach. So a
//! panic there is caught, and is kept quiet by a panic hook that passes every other panic on.

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use crate::dice::Branches;
use crate::engine::explore::{BEFORE_START, Budget, Driver, Graph, Scales, explore};
use crate::error::{Error, Result, require};
use crate::integer::gcd;
use crate::quiet::catch_quietly;
use crate::rules::{Limits, Space};

/// Four slots must fit in one random word.
const MOST_SLOTS: u64 = u16::MAX as u64;
const MOST_STATES: u64 = u16::MAX as u64 - 1;
/// A table of more than 8 MB misses the cache too often to gain anything.
const MOST_ENTRIES: u64 = 4_000_000;
const MOST_BITS: f64 = 10_000.0;
const MOST_MEGABYTES: u64 = 100;
/// About one run of a turn, so that a failed attempt costs less than the games do.
const STEPS_PER_GAME: u64 = 64;

pub(super) struct Table {
    /// The length of a row.
    pub slots: usize,
    /// A row for each state. The row of a state that ends the game starts the next game.
    pub next: Vec<u16>,
    /// States from this number on end the game, in the order found. There is a row for it even if none does.
    pub first_ending: u16,
    pub endings: usize,
    /// Every game starts alike, so the move out of an ending is already the next game's first turn.
    pub skips_start: bool,
}

/// So many slots, of a row that then had so many.
#[derive(Clone, Copy)]
struct Portion {
    slots: u16,
    out_of: u16,
}

/// Weighs moves in slots, and lengthens the row whenever a move needs finer ones.
struct SlotScales {
    slots: u16,
    portions: Vec<Portion>,
    rows: u64,
}

impl SlotScales {
    fn slots_in(&self, portion: Portion) -> u16 {
        portion.slots * (self.slots / portion.out_of)
    }
}

impl Scales for SlotScales {
    type Weight = Portion;

    fn weigh(&mut self, branch: &Branches) -> Result<Portion> {
        let (times, out_of) = branch.ways(MOST_BITS).ok_or_else(|| Error::new("a hand is too large for a table"))?;
        let common = if times.is_one() { UBig::ONE } else { (&times).gcd(&out_of) };
        let [times, out_of] = [times, out_of].map(|part| u128::try_from(part / &common).unwrap_or(u128::MAX));
        require!(out_of <= MOST_SLOTS.into(), "a branch is too unlikely for a table");
        if !self.slots.is_multiple_of(out_of as u16) {
            let slots = u128::from(self.slots) / gcd(self.slots.into(), out_of) * out_of;
            require!(slots <= MOST_SLOTS.into(), "a row is too long for a table");
            self.slots = slots as u16;
        }
        Ok(Portion { slots: times as u16, out_of: out_of as u16 })
    }

    fn merge(&mut self, total: &mut Portion, more: Portion) {
        *total = Portion { slots: self.slots_in(*total) + self.slots_in(more), out_of: self.slots };
    }

    fn keep(&mut self, row: &[Portion]) -> Result<()> {
        self.portions.extend(row);
        self.rows += 1;
        require!(self.rows * u64::from(self.slots) <= MOST_ENTRIES, "there are too many rows for a table");
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.portions.len() * size_of::<Portion>()
    }
}

impl Table {
    /// Gives up if the table would be too large or too slow to learn, or the rules are seen not to be pure.
    ///
    /// It also gives up on a bad draw or a panic: if the games ever get to it, they will report it themselves.
    pub fn learn(space: &mut dyn Space, games: u64, limits: &Limits) -> Option<Table> {
        let limits = limits.states(MOST_STATES).branches(MOST_SLOTS).megabytes(MOST_MEGABYTES);
        let mut scales = SlotScales { slots: 1, portions: Vec::new(), rows: 0 };
        let graph = Budget::run(&limits, Driver::EXACT, games.saturating_mul(STEPS_PER_GAME), |budget| {
            // A seed must give the same counts on every run.
            budget.may_measure = false;
            catch_quietly(|| explore(space, &mut scales, budget))?.ok()
        })?;
        (!graph.has_scores() && !graph.scorers.are_several() && graph.scorers.label().is_ok())
            .then(|| Table::of(&graph, &scales))
    }

    fn of(graph: &Graph, scales: &SlotScales) -> Table {
        let states = || BEFORE_START + 1..graph.len();
        let going_on = || states().filter(|&node| !graph.is_ending(node));
        let mut numbers = vec![0; graph.len()];
        let order = going_on().chain(states().filter(|&node| graph.is_ending(node)));
        order.zip(0..).for_each(|(node, number)| numbers[node] = number);
        let (slots, first_ending) = (usize::from(scales.slots), going_on().count());
        let endings = states().len() - first_ending;

        let mut next = Vec::with_capacity((graph.len() + 1) * slots);
        let add_row = |next: &mut Vec<u16>, node: usize| {
            for (&target, &portion) in graph.targets_of(node).iter().zip(&scales.portions[graph.moves_of(node)]) {
                next.extend(std::iter::repeat_n(numbers[target as usize], scales.slots_in(portion).into()));
            }
        };
        going_on().for_each(|node| add_row(&mut next, node));
        let only_start = Some(graph.targets_of(BEFORE_START)).filter(|starts| starts.len() == 1);
        let only_start = only_start.map(|starts| starts[0] as usize).filter(|&start| !graph.is_ending(start));
        add_row(&mut next, only_start.unwrap_or(BEFORE_START));
        (1..endings).for_each(|_| next.extend_from_within(next.len() - slots..));
        Table { slots, next, first_ending: first_ending as u16, endings, skips_start: only_start.is_some() }
    }
}
