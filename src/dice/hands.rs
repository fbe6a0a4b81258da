//! Throws, pools and deals.

use std::fmt::Debug;
use std::sync::Arc;

use super::die::Die;
use super::handle::Dice;
use super::weights::Weights;
use super::{fault, hand::Stock};
use crate::integer::Integer;
use crate::text::{commas, counted};

/// In a pool, or in a deck.
const MOST_PIECES: usize = 1_000_000;
/// For more cards than this, one pass through the deck is quicker than closing the gap after each.
const SMALL_HAND: usize = 16;
/// The last hand from a deck takes all that is left. One that is larger than this is taken for a whole deck.
const LARGEST_LAST_HAND: usize = 30;

impl Dice {
    /// One throw of a [`Die`]. It is one draw however the die was made, and exactly fair.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let damage = Die::sides(6).sum_of(8);
    /// let kills = experiment(|dice| dice.throw(&damage) >= 30);
    /// assert!((kills.exact()?.probability(&true) - 0.3802).abs() < 1e-4);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// A die with a fault is a bad draw. In a [`replay`](crate::Playable::replay), a throw is its face's place among
    /// the die's faces, least first, from 0.
    #[inline]
    pub fn throw<T: Clone + Debug>(&mut self, die: &Die<T>) -> T {
        let (faces, weights) = die.parts().unwrap_or_else(|error| fault::raise(error));
        if let Some(face) = self.supply.branches.throw_again(weights) {
            return faces[face].clone();
        }
        let face = &faces[self.throw_anew(weights)];
        self.tell("threw", face);
        face.clone()
    }

    #[inline]
    fn throw_anew(&mut self, weights: &Arc<Weights>) -> usize {
        match weights.last_ticket().and_then(|last| self.simulated(last)) {
            Some(ticket) => weights.face_with(ticket),
            None if self.supply.goes_on_branching() => self.supply.branches.throw(weights),
            None => self.supply.hand(Stock::Die(weights), 1)[0] as usize,
        }
    }

    /// Throws so many of a die at once. The faces come sorted, least first, so `exact` follows each set of them once.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let d6 = Die::sides(6);
    /// let all_alike = experiment(|dice| dice.pool(5, &d6).windows(2).all(|pair| pair[0] == pair[1]));
    /// assert_eq!(all_alike.fractions()?.probability(&true).to_string(), "1/1296");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// More than 1,000,000 dice are a bad draw. In a replay, it is a throw for each die.
    #[inline]
    pub fn pool<T: Clone + Debug>(&mut self, count: impl Integer, die: &Die<T>) -> Vec<T> {
        let (faces, weights) = die.parts().unwrap_or_else(|error| fault::raise(error));
        die.extra_dice.allow_counting("dice.pool(…)").unwrap_or_else(|error| fault::raise(error));
        let count = pool_size(count.widen());
        let picks = self.supply.hand(Stock::Die(weights), count);
        // `collect` isn't inlined here, and `exact` runs this for every branch.
        let mut pool = Vec::with_capacity(count);
        pool.extend(picks.iter().map(|&pick| faces[pick as usize].clone()));
        if count > 0 {
            self.tell("threw", &pool);
        }
        pool
    }

    /// Takes so many cards out of a deck, at random. The hand and what is left of the deck both come sorted.
    ///
    /// `exact` follows each hand once. Equal cards count as one kind, so leave out of a card whatever doesn't matter.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let two_aces = experiment(|dice| dice.deal(2, &mut [vec!["ace"; 4], vec!["other"; 48]].concat()) == ["ace"; 2]);
    /// assert_eq!(two_aces.fractions()?.probability(&true).to_string(), "1/221");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// Too short a deck is a bad draw, as is one of more than 1,000,000 cards. In a replay, each card is its place in
    /// what is then left of the sorted deck, from 0.
    ///
    /// To deal a whole deck would only sort it, and is nearly always meant as a [`shuffle`](Self::shuffle). So it is a
    /// bad draw as the first deal of an experiment or a game's `start`, and at any time for more than 30 cards.
    pub fn deal<T: Ord + Debug>(&mut self, count: impl Integer, deck: &mut Vec<T>) -> Vec<T> {
        let count = hand_size(count.widen(), deck.len());
        let mut kinds = std::mem::take(&mut self.supply.kinds);
        kinds.sort_and_count(deck);
        let is_first = count > 0 && std::mem::take(&mut self.supply.is_before_first_deal);
        if count == deck.len() && (is_first || count > LARGEST_LAST_HAND) && kinds.counts.len() > 1 {
            whole_deck(count);
        }
        let picks = self.supply.hand(Stock::Deck(&kinds.counts), count);
        // From the top down, so that taking a card leaves the places of the others as they were.
        let places = picks.iter().rev().scan(deck.len(), |next, &pick| {
            *next = kinds.end_of(pick as usize).min(*next) - 1;
            Some(*next)
        });
        let mut hand = Vec::with_capacity(count);
        if count <= SMALL_HAND {
            hand.extend(places.map(|place| deck.remove(place)));
            hand.reverse();
        } else {
            let mut is_dealt = vec![false; deck.len()];
            places.for_each(|place| is_dealt[place] = true);
            let mut is_dealt = is_dealt.into_iter();
            hand.extend(deck.extract_if(.., |_| is_dealt.next() == Some(true)));
        }
        (self.supply.kinds, self.supply.has_cards) = (kinds, true);
        if count > 0 {
            self.tell("dealt", &hand);
        }
        hand
    }
}

#[cold]
fn whole_deck(cards: usize) -> ! {
    fault::bad_draw(format!(
        "deal was asked for all {} cards of a deck. A hand comes sorted, so there would be no luck in that. For a \
         random order, write dice.shuffle(&mut deck). If you do want all the cards, write std::mem::take(&mut deck)",
        commas(cards)
    ))
}

#[inline]
fn pool_size(count: i128) -> usize {
    match usize::try_from(count) {
        Ok(count @ ..=MOST_PIECES) => count,
        _ => {
            fault::bad_draw(format!("pool got {} dice, but it takes from 0 to {}", commas(count), commas(MOST_PIECES)))
        }
    }
}

fn hand_size(count: i128, cards: usize) -> usize {
    let deck = || counted(cards as u64, "card");
    match usize::try_from(count) {
        _ if cards > MOST_PIECES => {
            fault::bad_draw(format!("deal got a deck of {}, but the limit is {}", deck(), commas(MOST_PIECES)))
        }
        Ok(count) if count <= cards => count,
        _ => fault::bad_draw(format!("deal was asked for {} from a deck of {}", commas(count), deck())),
    }
}
