//! The dice of one pool that have not been placed yet, and the ways for some of them to show the next face.
//!
//! Dice are in the same class at a face if their weights from that face on are in the same proportions. So a d12 that
//! showed neither 12 nor 11 joins the class of the d10s, and a mixed pool costs little more than a plain one.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};
use rustc_hash::FxHashMap;

use crate::dice::binomial::choose;
use crate::dice::die::{Job, digit_bytes};
use crate::error::Result;

/// What listing one move costs, in multiplications.
const PRODUCTS_PER_MOVE: f64 = 6.0;

const BYTES_PER_MOVE: f64 = 64.0;

/// A move's weight is on average under half as long as the total.
pub(super) fn move_bytes(bits: f64) -> f64 {
    BYTES_PER_MOVE + digit_bytes(bits / 2.0)
}

/// So many of one die, or so many cards from one deck.
pub(super) struct Source {
    pub count: u64,
    /// For each face of the whole pool, in the order of reading. A deck's are its numbers of cards.
    pub weights: Vec<UBig>,
    pub is_deck: bool,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Class {
    /// The weight of this face.
    showing: UBig,
    /// What the next class's weights are multiplied by in this one.
    scale: UBig,
    /// The weight of this face and all later ones.
    total: UBig,
    /// Its class at the next face.
    next: usize,
    /// Each deck is a class of its own.
    deck: Option<usize>,
}

fn small(number: &UBig) -> u64 {
    number.try_into().expect("a deck has at most a million cards")
}

impl Class {
    /// The weight of all the ways for so many dice to fall on this face and later ones.
    fn all_ways(&self, dice: u32) -> UBig {
        if self.deck.is_some() { choose(small(&self.total), dice.into()) } else { self.total.pow(dice as usize) }
    }

    fn bits(&self, dice: u32) -> f64 {
        let bits = f64::from(dice) * if self.total.is_one() { 0.0 } else { self.total.bit_len() as f64 };
        if self.deck.is_some() { bits.min(small(&self.total) as f64) } else { bits }
    }

    /// The fewest and the most of so many dice that can show this face.
    fn range(&self, dice: u32) -> (u32, u32) {
        match self.deck {
            Some(_) => {
                let (showing, total) = (small(&self.showing) as u32, small(&self.total) as u32);
                (dice.saturating_sub(total - showing), dice.min(showing))
            }
            None if self.showing.is_zero() => (0, 0),
            None => (if self.scale.is_zero() { dice } else { 0 }, dice),
        }
    }

    /// The weight of each number of them showing it, from `fewest` up to but not including `end`.
    fn ways(&self, dice: u32, fewest: u32, end: u32) -> Vec<UBig> {
        let first = match self.deck {
            Some(_) => choose(small(&self.showing), fewest.into()),
            None => self.scale.pow((dice - fewest) as usize),
        };
        let mut ways = vec![first];
        for count in fewest + 1..end {
            let last = &ways[ways.len() - 1];
            ways.push(match self.deck {
                Some(_) => last * (small(&self.showing) + 1 - u64::from(count)) / count,
                None => last * (&self.showing * (dice + 1 - count)) / (&self.scale * count),
            });
        }
        ways
    }
}

/// How many dice of each class are left.
type Left = Vec<u32>;

/// One way to reach a `Left` from one at the face before.
pub(super) struct Move<W> {
    pub from: usize,
    /// How many dice show the face.
    pub count: u32,
    pub ways: W,
}

pub(super) struct Side {
    /// The classes at each face, and after the last.
    classes: Vec<Vec<Class>>,
    lefts: Vec<Left>,
    /// How many dice come after the last one that matters.
    unread: Option<u32>,
    /// At least the size of any weight.
    pub bits: f64,
}

impl Side {
    /// With `first`, only the first so many dice are read.
    pub fn new(sources: &[Source], faces: usize, first: Option<u64>, job: &Job) -> Result<Side> {
        let mut classes = vec![vec![Class::default()]];
        // Each source's class, and the common factor of its weights, from the face in hand to the last.
        let mut places = vec![(0, UBig::ZERO); sources.len()];
        for face in (0..faces).rev() {
            let (mut found, mut here) = (FxHashMap::default(), Vec::new());
            for (index, (source, (place, common))) in sources.iter().zip(&mut places).enumerate() {
                let weight = &source.weights[face];
                job.spend(PRODUCTS_PER_MOVE, weight.bit_len() as f64, common.bit_len() as f64)?;
                let factor = match source.is_deck {
                    true => UBig::ONE,
                    false if weight.is_zero() => common.clone(),
                    false => weight.gcd(&*common),
                };
                let divided = |number: &UBig| if factor.is_zero() { UBig::ZERO } else { number / &factor };
                let (showing, scale) = (divided(weight), divided(common));
                let total = &showing + &scale * &classes[classes.len() - 1][*place].total;
                let class = Class { showing, scale, total, next: *place, deck: source.is_deck.then_some(index) };
                *place = *found.entry(class).or_insert_with_key(|class| {
                    here.push(class.clone());
                    here.len() - 1
                });
                *common = factor;
            }
            here.shrink_to_fit();
            let bytes = |class: &Class| size_of::<Class>() as f64 + 2.0 * digit_bytes(class.total.bit_len() as f64);
            job.hold(size_of::<Vec<Class>>() as f64 + here.iter().map(bytes).sum::<f64>());
            job.require_room(0.0, 0.0)?;
            classes.push(here);
        }
        classes.reverse();
        let mut left = vec![0; classes[0].len()];
        sources.iter().zip(&places).for_each(|(source, (place, _))| left[*place] += source.count as u32);
        let bits = classes[0].iter().zip(&left).map(|(class, &dice)| class.bits(dice)).sum();
        job.require_room(1.0, bits)?;
        let unread = first.map(|first| left.iter().sum::<u32>() - first as u32);
        Ok(Side { classes, lefts: vec![left], unread, bits })
    }

    /// The weight of all throws together. Ask before the first face is read.
    pub fn total(&self) -> UBig {
        self.all_ways(0, &self.lefts[0])
    }

    fn all_ways(&self, face: usize, left: &Left) -> UBig {
        self.classes[face].iter().zip(left).map(|(class, &dice)| class.all_ways(dice)).product()
    }

    pub fn lefts(&self) -> usize {
        self.lefts.len()
    }

    /// Goes on past a face. For each `Left` that there may then be, it gives the moves that lead to it.
    pub fn advance<W>(&mut self, face: usize, convert: fn(UBig) -> W, job: &Job) -> Result<Vec<Vec<Move<W>>>> {
        let (mut places, mut lefts, mut arrivals) = (FxHashMap::default(), Vec::new(), Vec::new());
        let mut moves = 0.0;
        for (from, left) in self.lefts.iter().enumerate() {
            for (count, next, ways) in self.moves(face, left, job)? {
                let place = *places.entry(next).or_insert_with_key(|next: &Left| {
                    lefts.push(next.clone());
                    arrivals.push(Vec::new());
                    lefts.len() - 1
                });
                arrivals[place].push(Move { from, count, ways: convert(ways) });
                moves += 1.0;
            }
            let left_bytes = 2.0 * size_of_val(&left[..]) as f64 + BYTES_PER_MOVE;
            let bytes = lefts.len() as f64 * left_bytes + moves * move_bytes(self.bits);
            job.require_room_and(lefts.len() as f64, self.bits, bytes)?;
        }
        self.lefts = lefts;
        Ok(arrivals)
    }

    /// Each number of dice that can show the face, what is then left, and the weight of that.
    fn moves(&self, face: usize, left: &Left, job: &Job) -> Result<Vec<(u32, Left, UBig)>> {
        let (none_left, dice) = (vec![0; self.classes[face + 1].len()], left.iter().sum::<u32>());
        // With this many on the face, the reading is over.
        let enough = self.unread.filter(|_| dice > 0).map(|unread| dice - unread);
        let mut moves = vec![(0, none_left.clone(), UBig::ONE)];
        for (class, &dice) in self.classes[face].iter().zip(left).filter(|(_, dice)| **dice > 0) {
            let (fewest, most) = class.range(dice);
            let end = (most + 1).min(enough.unwrap_or(u32::MAX));
            let pairs = moves.len() as f64 * f64::from(end.saturating_sub(fewest));
            job.require_room_and(
                pairs,
                self.bits,
                pairs * (2.0 * BYTES_PER_MOVE + size_of_val(&none_left[..]) as f64),
            )?;
            job.spend(pairs * (PRODUCTS_PER_MOVE + none_left.len() as f64 / 8.0), self.bits, self.bits / 8.0)?;
            let mut longer = Vec::with_capacity(pairs as usize);
            for (count, ways) in (fewest..end).zip(class.ways(dice, fewest, end)) {
                for (so_far, next, earlier_ways) in &moves {
                    let mut next = next.clone();
                    next[class.next] += dice - count;
                    longer.push((so_far + count, next, earlier_ways * &ways));
                }
            }
            moves = if moves.len() > 1 { merged(longer) } else { longer };
        }
        if let Some(enough) = enough {
            moves.retain(|(count, _, _)| *count < enough);
            job.spend(PRODUCTS_PER_MOVE * (moves.len() + 1) as f64, self.bits, self.bits / 8.0)?;
            let too_few: UBig = moves.iter().map(|(_, next, ways)| ways * self.all_ways(face + 1, next)).sum();
            let rest = self.all_ways(face, left) - too_few;
            moves.extend((!rest.is_zero()).then_some((enough, none_left, rest)));
        }
        Ok(moves)
    }
}

fn merged(moves: Vec<(u32, Left, UBig)>) -> Vec<(u32, Left, UBig)> {
    let mut merged = FxHashMap::<(u32, Left), UBig>::default();
    moves.into_iter().for_each(|(count, left, ways)| *merged.entry((count, left)).or_default() += ways);
    merged.into_iter().map(|((count, left), ways)| (count, left, ways)).collect()
}
