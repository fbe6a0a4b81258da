//! Every way for the dice to fall in one turn, visited like the readings of an odometer.

use std::sync::Arc;

use dashu_int::UBig;

use super::ask::{Ask, Question};
use super::fault;
use super::hand::{Hand, Stock};
use super::weights::Weights;
use crate::error::{Error, Overrun};
use crate::text::{commas, counted};

/// The most branches that `patiently` follows in one turn: about an hour's work.
pub(crate) const PATIENT_BRANCHES: u64 = 10_000_000_000;

const MOST_SPARES: usize = 20;

/// One draw on the way down to the current branch.
struct Fork {
    ask: Ask,
    index: u64,
    is_even: bool,
    /// The weight of the first branch, as floats.
    first: (f64, f64),
    /// The chance of getting to this draw.
    reached: f64,
    /// The chance of getting here and drawing this index.
    taken: f64,
    /// For one throw of a die, whose face is the index.
    die: Option<Arc<Weights>>,
    /// For several dice, or cards.
    hand: Option<Box<Hand>>,
}

impl Fork {
    /// The weight of its branch, exactly.
    fn ways(&self) -> (UBig, UBig) {
        if let Some(die) = &self.die {
            return (die.each[self.index as usize].clone(), die.total.clone());
        }
        let share = self.ask.share(self.index);
        self.hand.as_ref().map_or_else(|| (share.times.into(), share.out_of().into()), |hand| hand.ways())
    }

    fn few_ways(&self) -> Option<(u64, u64)> {
        if let Some(die) = &self.die {
            return die.small_weight(self.index as usize);
        }
        self.hand.as_ref().map_or_else(
            || Some((self.ask.share(self.index).times, self.ask.last.checked_add(1)?)),
            |hand| hand.few_ways(),
        )
    }

    /// Moves to the next branch of a draw whose branches differ in weight, if there is one.
    #[inline(always)]
    fn advance_unevenly(&mut self) -> bool {
        let Some(die) = &self.die else { return self.advance_slowly() };
        let Some(chance) = die.chances.get(self.index as usize + 1) else { return false };
        (self.index, self.taken) = (self.index + 1, self.reached * chance);
        true
    }

    #[inline(never)]
    fn advance_slowly(&mut self) -> bool {
        if let Some(hand) = &mut self.hand {
            let has_next = hand.advance();
            self.taken = if has_next { self.reached * hand.remembered_chance() } else { 0.0 };
            return has_next;
        }
        let width = self.ask.share(self.index).times;
        let has_next = self.ask.last - self.index >= width;
        if has_next {
            self.index += width;
            let (factor, divisor) = self.ask.share(self.index).as_floats();
            self.taken = self.reached * factor / divisor;
        }
        has_next
    }
}

#[derive(Default)]
pub(crate) struct Branches {
    /// The forks of the current branch, and after them those of earlier ones, which the next often meets again.
    forks: Vec<Fork>,
    /// What forks have done with, the oldest first. Rules often go back and forth between a few dice.
    #[allow(clippy::vec_box, reason = "they move to and from forks")]
    spare_hands: Vec<Box<Hand>>,
    spare_dice: Vec<Arc<Weights>>,
    live: usize,
    depth: usize,
    chance: f64,
    /// Branches finished in this turn.
    finished: u64,
    /// The work of hands, which is more than that of other draws.
    unpaid_steps: usize,
    branch_limit: u64,
    draw_limit: u64,
    /// For a listing, the depth at which it is given up.
    stop: Option<usize>,
}

impl Branches {
    pub(super) fn new(branch_limit: u64, draw_limit: u64) -> Branches {
        Branches { chance: 1.0, branch_limit, draw_limit, ..Branches::default() }
    }

    pub(super) fn stopping_at(depth: usize) -> Branches {
        Branches { stop: Some(depth), ..Branches::new(u64::MAX, u64::MAX) }
    }

    pub(super) fn is_a_listing(&self) -> bool {
        self.stop.is_some()
    }

    #[inline(always)]
    pub(super) fn is_at_its_stop(&self) -> bool {
        self.stop == Some(self.depth)
    }

    /// Leaves a turn whose branches haven't all been visited, and is ready for another.
    pub(super) fn abandon(&mut self) {
        (self.live, self.depth, self.chance, self.finished) = (0, 0, 1.0, 0);
    }

    /// The quick way to draw, if the last draw at this depth was the same.
    #[inline(always)]
    pub(super) fn draw_again(&mut self, ask: Ask) -> Option<u64> {
        let fork = self.forks.get_mut(self.depth).filter(|fork| fork.ask == ask)?;
        self.depth += 1;
        if self.depth > self.live {
            self.live = self.depth;
            (fork.index, fork.reached) = (0, self.chance);
            self.chance = self.chance * fork.first.0 / fork.first.1;
            fork.taken = self.chance;
        }
        Some(fork.index)
    }

    /// The quick way to throw, if an earlier branch of this turn made the same throw here.
    #[inline(always)]
    pub(super) fn throw_again(&mut self, die: &Arc<Weights>) -> Option<usize> {
        let fork = self.forks.get(self.depth).filter(|_| self.depth < self.live)?;
        fork.die.as_ref().filter(|ours| Arc::ptr_eq(ours, die))?;
        self.depth += 1;
        Some(fork.index as usize)
    }

    /// The place of a face among the die's.
    #[inline(never)]
    pub(super) fn throw(&mut self, die: &Arc<Weights>) -> usize {
        let (place, ask) = (self.depth, Ask { question: Question::Hand, last: 1 });
        let is_known = self
            .forks
            .get(place)
            .and_then(|fork| fork.die.as_ref())
            .is_some_and(|ours| Arc::ptr_eq(ours, die) || ours == die);
        self.unpaid_steps += 40;
        if is_known {
            self.depth += 1;
        } else {
            self.draw_anew(ask);
            if die.chances.len() as u64 > self.branch_limit {
                too_many_alone(ask, self.branch_limit, false, false);
            }
            // Counting a new reference is slow if other threads throw the same die.
            let spare = spare(&mut self.spare_dice, |ours| Arc::ptr_eq(ours, die));
            self.forks[place].die = spare.or_else(|| Some(Arc::clone(die)));
        }
        let fork = &mut self.forks[place];
        if !is_known || self.depth > self.live {
            (fork.index, fork.reached, fork.taken) = (0, self.chance, self.chance * die.chances[0]);
            (self.live, self.chance) = (self.depth, fork.taken);
        }
        fork.index as usize
    }

    /// The faces or kinds of a hand, least first.
    pub(super) fn draw_hand(&mut self, stock: Stock<'_>, size: usize) -> &[u32] {
        let ask = Ask { question: Question::Hand, last: size as u64 };
        let is_same = |fork: &Fork| fork.ask == ask && fork.hand.as_ref().is_some_and(|hand| hand.is_from(stock));
        let (place, is_known) = (self.depth, self.forks.get(self.depth).is_some_and(is_same));
        self.unpaid_steps += match stock {
            Stock::Die(_) => 24 + 6 * size,
            Stock::Deck(kinds) => 40 + 8 * size + 2 * kinds.len(),
        };
        if is_known {
            self.depth += 1;
        } else {
            self.draw_anew(ask);
        }
        let fork = &mut self.forks[place];
        let is_alike = |hand: &Hand| hand.picks.len() == size && hand.is_from(stock);
        let hand = fork.hand.get_or_insert_with(|| spare(&mut self.spare_hands, |it| is_alike(it)).unwrap_or_default());
        if !is_known || self.depth > self.live {
            hand.begin(stock, size);
            if !is_known && self.stop.is_none() && hand.is_new() && hand.has_more_than(self.branch_limit) {
                too_many_alone(ask, self.branch_limit, hand.has_more_than(PATIENT_BRANCHES), hand.is_of_cards());
            }
            (fork.reached, fork.taken) = (self.chance, self.chance * hand.remembered_chance());
            (self.live, self.chance) = (self.depth, fork.taken);
        }
        &hand.picks
    }

    pub fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.unpaid_steps)
    }

    pub(super) fn draw_anew(&mut self, ask: Ask) -> u64 {
        if self.depth < self.live {
            changed_its_mind(self.forks[self.depth].ask, ask);
        }
        if self.depth as u64 >= self.draw_limit {
            too_deep(self.draw_limit);
        }
        if ask.question != Question::Hand && ask.branches() > self.branch_limit as f64 {
            too_many_alone(ask, self.branch_limit, ask.branches() > PATIENT_BRANCHES as f64, false);
        }
        let first = if ask.question == Question::Hand { (1.0, 1.0) } else { ask.share(0).as_floats() };
        let fork =
            Fork { ask, index: 0, is_even: ask.is_even(), first, reached: 0.0, taken: 0.0, die: None, hand: None };
        match self.forks.get_mut(self.depth) {
            Some(old) => {
                self.spare_dice.extend(old.die.take());
                self.spare_hands.extend(old.hand.take());
                *old = fork;
            }
            None => self.forks.push(fork),
        }
        self.draw_again(ask).unwrap_or_default()
    }

    fn path(&self) -> &[Fork] {
        &self.forks[..self.live]
    }

    /// The chance of the current branch.
    #[inline]
    pub fn chance(&self) -> f64 {
        self.chance
    }

    /// The same, exactly: so many times in so many, not in lowest terms. `None` if that could take more bits.
    pub fn ways(&self, most_bits: f64) -> Option<(UBig, UBig)> {
        let few = self.path().iter().try_fold((1_u64, 1_u64), |so_far, fork| {
            let next = fork.few_ways()?;
            Some((so_far.0.checked_mul(next.0)?, so_far.1.checked_mul(next.1)?))
        });
        if let Some((times, out_of)) = few {
            return Some((times.into(), out_of.into()));
        }
        let of_dice = self.path().iter().filter_map(|fork| fork.die.as_ref()).map(|die| die.bits());
        let of_hands = self.path().iter().filter_map(|fork| fork.hand.as_ref()).map(|hand| hand.bits());
        if of_dice.chain(of_hands).sum::<f64>() > most_bits {
            return None;
        }
        self.path().iter().map(Fork::ways).reduce(|so_far, next| (so_far.0 * next.0, so_far.1 * next.1))
    }

    /// Whether the turn would have too many branches, if all made the same draws as this one. Those of a lone draw
    /// have been counted already.
    pub fn seem_too_many(&self) -> bool {
        let count = |fork: &Fork| match (&fork.die, &fork.hand) {
            (Some(die), _) => die.chances.len() as f64,
            (_, Some(hand)) => 1.0 / hand.chance(),
            _ => fork.ask.branches(),
        };
        self.live > 1 && self.path().iter().map(count).product::<f64>() > self.branch_limit as f64
    }

    /// Call after each run of the turn. Gives the number of draws that it made.
    #[inline]
    pub fn rewind(&mut self) -> usize {
        if self.depth < self.live {
            fault::raise(Branches::impure("made fewer draws"));
        }
        let draws = self.depth;
        if draws > 0 {
            self.depth = 0;
        }
        draws
    }

    /// Moves to the next branch. After the last it gives false, and is ready for another turn.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        self.finished += 1;
        if self.finished > self.branch_limit {
            self.followed_too_many();
        }
        while let Some(fork) = self.forks.get_mut(self.live.wrapping_sub(1)) {
            let has_next = if fork.is_even { fork.index < fork.ask.last } else { fork.advance_unevenly() };
            if has_next {
                fork.index += u64::from(fork.is_even);
                self.chance = fork.taken;
                return true;
            }
            self.live -= 1;
        }
        self.chance = 1.0;
        self.finished = 0;
        false
    }

    #[cold]
    fn followed_too_many(&self) -> ! {
        let has_cards = self.forks.iter().filter_map(|fork| fork.hand.as_ref()).any(|hand| hand.is_of_cards());
        fault::raise(Branches::too_many(
            self.branch_limit,
            "it had followed that many, and more were left",
            false,
            has_cards,
        ))
    }

    #[cold]
    pub fn impure(evidence: &str) -> Error {
        Error::new(format!(
            "exact needs rules that depend only on the state and the dice, but run again from the same state with \
             the same draws, a turn {evidence}. Do the rules use a counter, a clock or other randomness?"
        ))
    }

    #[cold]
    pub fn too_many(limit: u64, evidence: &str, is_hopeless: bool, has_cards: bool) -> Error {
        let advice = match has_cards {
            true => {
                "dice.deal only the cards that are needed, and leave out of them whatever doesn't matter, such as suits"
            }
            false => "throw identical dice together with dice.pool, or work a part out beforehand as a Die",
        };
        let message = format!(
            "its limit of {} branches in one turn: {evidence}. A branch is one way for the dice to fall. To have fewer, \
             {advice}.",
            commas(limit)
        );
        Error::overrun(if is_hopeless { Overrun::Hopeless } else { Overrun::Turn }, message)
    }
}

/// Takes a suitable spare, if there is one. Otherwise a full list drops its oldest.
fn spare<T>(spares: &mut Vec<T>, is_suitable: impl Fn(&T) -> bool) -> Option<T> {
    let found = spares.iter().rposition(is_suitable).map(|place| spares.remove(place));
    if spares.len() > MOST_SPARES {
        spares.remove(0);
    }
    found
}

#[cold]
fn too_many_alone(ask: Ask, limit: u64, is_hopeless: bool, has_cards: bool) -> ! {
    fault::raise(Branches::too_many(limit, &format!("{ask} alone has more"), is_hopeless, has_cards))
}

#[cold]
fn changed_its_mind(before: Ask, now: Ask) -> ! {
    fault::raise(Branches::impure(&format!("asked for {now} in place of {before}")))
}

#[cold]
fn too_deep(limit: u64) -> ! {
    let message = format!(
        "its limit of {} in one turn, and the turn wanted more. If it can re-roll without end, make each re-roll a \
         turn of its own: nothing else will get an exact answer.",
        counted(limit, "draw")
    );
    fault::raise(Error::overrun(Overrun::Turn, message))
}
