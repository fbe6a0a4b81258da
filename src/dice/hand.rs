//! Several dice or cards as one draw. Each multiset is one branch, in whatever order it fell.

use std::sync::Arc;

use dashu_int::UBig;

use super::binomial::choose;
use super::weights::Weights;

const MOST_REMEMBERED: usize = 32_768;

/// What a hand is drawn from.
#[derive(Clone, Copy)]
pub(super) enum Stock<'a> {
    Die(&'a Arc<Weights>),
    /// How many cards there are of each kind.
    Deck(&'a [u32]),
}

/// One hand, which can be stepped through all that there are.
#[derive(Default)]
pub(super) struct Hand {
    die: Option<Arc<Weights>>,
    deck: Vec<u32>,
    /// The cards of each kind or a later one, and then 0.
    from_kind: Vec<u32>,
    /// The faces or kinds, least first.
    pub picks: Vec<u32>,
    /// How many hands came before this one, and the chances of the first few. Most turns go through the same ones.
    number: usize,
    chances: Vec<f64>,
}

impl Hand {
    #[inline]
    pub fn is_from(&self, stock: Stock<'_>) -> bool {
        match (stock, &self.die) {
            (Stock::Die(theirs), Some(ours)) => Arc::ptr_eq(theirs, ours) || theirs == ours,
            (Stock::Deck(deck), None) => deck == self.deck,
            _ => false,
        }
    }

    pub fn is_of_cards(&self) -> bool {
        self.die.is_none()
    }

    /// Goes to the first hand. A deck must have enough cards.
    pub fn begin(&mut self, stock: Stock<'_>, size: usize) {
        let is_same = self.picks.len() == size && self.is_from(stock);
        self.number = 0;
        if !is_same {
            self.chances.clear();
        }
        match stock {
            _ if is_same => {}
            Stock::Die(die) => self.die = Some(Arc::clone(die)),
            Stock::Deck(deck) => {
                (self.die, self.deck, self.from_kind) = (None, deck.to_vec(), [deck, &[0]].concat());
                (0..deck.len()).rev().for_each(|kind| self.from_kind[kind] += self.from_kind[kind + 1]);
            }
        }
        self.picks.resize(size, 0);
        self.fill(0, 0);
    }

    /// From a place on, takes the least picks that are `kind` or later.
    fn fill(&mut self, from: usize, mut kind: u32) {
        if self.die.is_some() {
            return self.picks[from..].fill(kind);
        }
        let mut taken = 0;
        for pick in &mut self.picks[from..] {
            if taken == self.deck[kind as usize] {
                (kind, taken) = (kind + 1, 0);
            }
            (*pick, taken) = (kind, taken + 1);
        }
    }

    /// Goes to the next hand, if there is one.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        self.number += 1;
        match (&self.die, self.picks.last_mut()) {
            (Some(die), Some(last)) if *last as usize + 1 < die.chances.len() => *last += 1,
            _ => return self.carry(),
        }
        true
    }

    #[inline(never)]
    fn carry(&mut self) -> bool {
        let can_rise = |place: usize| match &self.die {
            Some(die) => self.picks[place] as usize + 1 < die.each.len(),
            None => self.from_kind[self.picks[place] as usize + 1] as usize >= self.picks.len() - place,
        };
        let Some(place) = (0..self.picks.len()).rfind(|&place| can_rise(place)) else { return false };
        self.fill(place, self.picks[place] + 1);
        true
    }

    /// Each pick, with its number in the hand and its number among its own kind, both from 1.
    fn numbered(&self) -> impl Iterator<Item = (usize, u64, u64)> {
        let (mut kind, mut among_kind) = (0, 0);
        self.picks.iter().zip(1..).map(move |(&pick, number)| {
            (kind, among_kind) = (pick, if pick == kind { among_kind + 1 } else { 1 });
            (pick as usize, number, among_kind)
        })
    }

    /// The chance of a card, and the number of places in the hand that it could have come in, as a fraction.
    fn card_factor(&self, (kind, number, among_kind): (usize, u64, u64)) -> (u64, u64) {
        (
            number * (u64::from(self.deck[kind]) + 1 - among_kind),
            among_kind * (u64::from(self.from_kind[0]) + 1 - number),
        )
    }

    /// Whether it has not been gone through before.
    pub fn is_new(&self) -> bool {
        self.chances.is_empty()
    }

    /// The chance of a hand that has been stepped to.
    #[inline(always)]
    pub fn remembered_chance(&mut self) -> f64 {
        self.chances.get(self.number).copied().unwrap_or_else(|| self.remember_chance())
    }

    #[inline(never)]
    fn remember_chance(&mut self) -> f64 {
        let chance = self.chance();
        if self.number == self.chances.len() && self.number < MOST_REMEMBERED {
            self.chances.push(chance);
        }
        chance
    }

    pub fn chance(&self) -> f64 {
        const RESCALE: f64 = 1e100;
        // A large hand's chance can pass through the least float on the way to an ordinary size.
        let (mut chance, mut rescaled) = (1.0, 0);
        for pick @ (face, number, among_kind) in self.numbered() {
            chance *= match &self.die {
                Some(die) => die.chances[face] * number as f64 / among_kind as f64,
                None => {
                    let (times, out_of) = self.card_factor(pick);
                    times as f64 / out_of as f64
                }
            };
            if chance < 1.0 / RESCALE {
                (chance, rescaled) = (chance * RESCALE, rescaled + 1);
            } else if chance > RESCALE {
                (chance, rescaled) = (chance / RESCALE, rescaled - 1);
            }
        }
        (0..rescaled.min(6)).fold(chance, |chance, _| chance / RESCALE)
    }

    /// Its exact chance as so many times in so many, quickly, if the numbers are small.
    pub fn few_ways(&self) -> Option<(u64, u64)> {
        let (mut ways, mut repeats, mut total, mut orders) = (1_u64, 1_u64, 1_u64, 1_u64);
        for (face, number, among_kind) in self.numbered() {
            let (times, out_of) = match &self.die {
                Some(die) => die.small_weight(face)?,
                None => (u64::from(self.deck[face]) + 1 - among_kind, u64::from(self.from_kind[0]) + 1 - number),
            };
            (ways, total) = (ways.checked_mul(times)?, total.checked_mul(out_of)?);
            (orders, repeats) = (orders.checked_mul(number)?, repeats.checked_mul(among_kind)?);
        }
        Some((ways.checked_mul(if repeats == 1 { orders } else { orders / repeats })?, total))
    }

    /// The same at any size.
    pub fn ways(&self) -> (UBig, UBig) {
        let (mut ways, mut placed) = (UBig::ONE, 0);
        for run in self.picks.chunk_by(|a, b| a == b) {
            let (kind, alike) = (run[0] as usize, run.len() as u64);
            placed += alike;
            ways *= match &self.die {
                Some(die) => choose(placed, alike) * die.each[kind].pow(run.len()),
                None => choose(self.deck[kind].into(), alike),
            };
        }
        (
            ways,
            self.die
                .as_ref()
                .map_or_else(|| choose(self.from_kind[0].into(), placed), |die| die.total.pow(self.picks.len())),
        )
    }

    /// About the size of the numbers that `ways` works with.
    pub fn bits(&self) -> f64 {
        let each = self.die.as_ref().map_or_else(|| f64::from(self.from_kind[0]).log2(), |die| die.bits());
        let cards = self.from_kind.first().filter(|_| self.die.is_none());
        (each * self.picks.len() as f64).min(cards.map_or(f64::INFINITY, |&cards| cards.into()))
    }

    /// Whether there are surely more hands than this.
    pub fn has_more_than(&self, most: u64) -> bool {
        let size = self.picks.len();
        let kinds = self.die.as_ref().map_or(self.deck.len(), |die| die.each.len());
        let if_plenty = (0..size.min(kinds - 1))
            .fold(1.0, |ways, taken| ways * (kinds + size - 1 - taken) as f64 / (taken + 1) as f64);
        if self.die.is_some() || if_plenty.round() <= most as f64 {
            return if_plenty.round() > most as f64;
        }
        // Up to half of the deck, more cards make more hands. So a smaller hand, which is quick to count, gives a bound.
        let size = size.min(self.from_kind[0] as usize - size).min(10_000_000 / kinds);
        let mut hands = vec![0_u128; size + 1];
        hands[0] = 1;
        for &cards in &self.deck {
            let mut window: u128 = hands[size.saturating_sub(cards as usize)..].iter().sum();
            for total in (1..=size).rev() {
                window -= std::mem::replace(&mut hands[total], window.min(u128::from(most) + 1));
                window += (total - 1).checked_sub(cards as usize).map_or(0, |entering| hands[entering]);
            }
        }
        hands[size] > most.into()
    }
}
