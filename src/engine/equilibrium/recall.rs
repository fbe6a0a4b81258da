//! Gives the players perfect recall, by following every history through the model.
//!
//! All that a player remembers is told by their last sequence, so a history is a node and a pair of sequences. The
//! nodes are taken in order. Histories that differ only in luck that nobody saw meet at a node, and go on as one.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::sequence_form::{EMPTY, History, InformationSet, Payoff, SequenceForm, Side};
use super::survey::{NO_VIEW, Survey};
use crate::engine::best::{Model, Owner, START};
use crate::engine::explore::Budget;

const STEPS_PER_HISTORY: usize = 100;
const STEPS_PER_MOVE: usize = 30;
/// Each with its share of what solving takes.
const BYTES_PER_SET: usize = 100;
const BYTES_PER_SEQUENCE: usize = 80;
const BYTES_PER_PAYOFF: usize = 40;

/// Why the game can't be put in sequence form.
pub enum Obstacle {
    /// The player to move can't tell these two nodes apart, but they have different choices.
    DifferentChoices([usize; 2]),
    /// The limit that was met, and its name.
    TooLarge(u64, &'static str),
}

/// Whether the choices of two rows are equal.
pub type SameChoice<'a> = &'a dyn Fn(usize, usize) -> bool;

/// A history that has reached a node.
#[derive(Clone, Copy)]
struct Arrival {
    sequences: [u32; 2],
    chance: f64,
}

/// The choices of the first node that was met in some information set.
pub struct Menu {
    node: usize,
    /// Without repeats, such as a second card of the same kind.
    pub rows: Vec<usize>,
}

pub struct Recall<'a> {
    model: &'a Model,
    survey: &'a Survey,
    same_choice: SameChoice<'a>,
    /// Payoffs are divided by this.
    unit: f64,
    sides: [Side; 2],
    menus: Vec<Menu>,
    payoffs: Vec<Payoff>,
    /// For each node that is still to be taken.
    arrivals: Vec<Vec<Arrival>>,
    waiting: usize,
    unpaid_steps: usize,
}

impl<'a> Recall<'a> {
    pub fn new(model: &'a Model, survey: &'a Survey, same_choice: SameChoice<'a>, unit: f64) -> Self {
        let (sides, menus, payoffs) = Default::default();
        let mut arrivals = vec![Vec::new(); model.nodes().len()];
        arrivals[START].push(Arrival { sequences: [EMPTY; 2], chance: 1.0 });
        Recall { model, survey, same_choice, unit, sides, menus, payoffs, arrivals, waiting: 1, unpaid_steps: 0 }
    }

    /// `other_bytes` are in use already.
    pub fn follow_all(
        mut self,
        views: &[u32],
        other_bytes: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(SequenceForm, Vec<Menu>), Obstacle> {
        let other_bytes = other_bytes + self.arrivals.len() * size_of::<Vec<Arrival>>();
        for node in self.survey.order.iter().map(|&node| node as usize) {
            // For each menu that a history here has, this node's row for each of its choices.
            let mut rows_by_menu = FxHashMap::default();
            let mut own_menu = None;
            for arrival in self.take_arrivals(node) {
                if views[node] == NO_VIEW {
                    self.follow(self.model.rows_of(node).start, arrival);
                } else {
                    let player = usize::from(self.model.owner(node) == Owner::Min);
                    let set = self.enter_set(player, arrival, views[node], |recall| {
                        *own_menu.get_or_insert_with(|| recall.add_menu(node))
                    });
                    let rows = match rows_by_menu.entry(set.menu) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(new) => new.insert(self.rows_for(set.menu, node)?),
                    };
                    for (&row, sequence) in rows.iter().zip(set.first_sequence..) {
                        let mut sequences = arrival.sequences;
                        sequences[player] = sequence;
                        self.follow(row, Arrival { sequences, ..arrival });
                    }
                }
                self.check_limits(other_bytes, budget)?;
            }
        }
        let least_size = self.survey.grain.min(self.survey.size) / self.unit;
        Ok((SequenceForm::new(self.sides, self.payoffs, least_size), self.menus))
    }

    fn take_arrivals(&mut self, node: usize) -> Vec<Arrival> {
        let mut arrivals = std::mem::take(&mut self.arrivals[node]);
        self.waiting -= arrivals.len();
        arrivals.sort_by_key(|arrival| arrival.sequences);
        arrivals.dedup_by(|next, kept| {
            let is_same = next.sequences == kept.sequences;
            kept.chance += if is_same { next.chance } else { 0.0 };
            is_same
        });
        arrivals
    }

    /// The information set that a history is in, which is made if it is new.
    fn enter_set(
        &mut self,
        player: usize,
        arrival: Arrival,
        view: u32,
        menu: impl FnOnce(&mut Self) -> u32,
    ) -> InformationSet {
        let (parent, new) = (arrival.sequences[player], self.sides[player].sets.len() as u32);
        let set = *self.sides[player].by_recall.entry((parent, view)).or_insert(new);
        if set == new {
            let (menu, first_sequence) = (menu(self), self.sides[player].sequence_count() as u32);
            let choices = self.menus[menu as usize].rows.len() as u32;
            self.sides[player].sets.push(InformationSet { parent, first_sequence, choices, view, menu });
        }
        let side = &mut self.sides[player];
        side.histories.push(History { set, rival_sequence: arrival.sequences[1 - player], chance: arrival.chance });
        self.unpaid_steps += STEPS_PER_HISTORY;
        side.sets[set as usize]
    }

    fn add_menu(&mut self, node: usize) -> u32 {
        let mut rows: Vec<usize> = Vec::new();
        for row in self.model.rows_of(node) {
            self.unpaid_steps += rows.len();
            if rows.iter().all(|&earlier| !(self.same_choice)(earlier, row)) {
                rows.push(row);
            }
        }
        self.menus.push(Menu { node, rows });
        self.menus.len() as u32 - 1
    }

    /// A node's row for each choice of a menu. The order doesn't matter, since it may follow something hidden.
    fn rows_for(&mut self, menu: u32, node: usize) -> Result<Vec<usize>, Obstacle> {
        let (Menu { node: first, rows: wanted }, rows) = (&self.menus[menu as usize], self.model.rows_of(node));
        let is_same = |(&wanted, row): (&usize, usize)| wanted == row || (self.same_choice)(wanted, row);
        if rows.len() == wanted.len() && wanted.iter().zip(rows.clone()).all(is_same) {
            return Ok(rows.collect());
        }
        self.unpaid_steps = self.unpaid_steps.saturating_add(rows.len().saturating_mul(wanted.len()));
        let has_no_more = rows.clone().all(|row| wanted.iter().any(|wanted| is_same((wanted, row))));
        let found: Option<_> = wanted.iter().map(|wanted| rows.clone().find(|&row| is_same((wanted, row)))).collect();
        found.filter(|_| has_no_more).ok_or(Obstacle::DifferentChoices([*first, node]))
    }

    fn follow(&mut self, row: usize, Arrival { sequences, chance }: Arrival) {
        let mut gain = self.model.reward(row).mean;
        for (target, share) in self.model.moves(row) {
            if self.survey.is_settled[target] {
                gain += share * self.survey.values[target];
            } else {
                // Most nodes are reached just once.
                let arrivals = &mut self.arrivals[target];
                arrivals.reserve_exact(usize::from(arrivals.is_empty()));
                arrivals.push(Arrival { sequences, chance: chance * share });
                self.waiting += 1;
            }
        }
        self.unpaid_steps += STEPS_PER_MOVE * self.model.targets(row).len();
        if gain != 0.0 {
            self.payoffs.push(Payoff { sequences, amount: chance * (gain / self.unit) });
        }
    }

    fn check_limits(&mut self, other_bytes: usize, budget: &mut Budget<'_>) -> Result<(), Obstacle> {
        let total = |count: fn(&Side) -> usize| count(&self.sides[0]) as u64 + count(&self.sides[1]) as u64;
        let histories = total(|side| side.histories.len());
        let parts = [
            (histories + 2 * self.waiting as u64, size_of::<History>()),
            (total(|side| side.sets.len()) + self.menus.len() as u64, BYTES_PER_SET),
            (total(Side::sequence_count), BYTES_PER_SEQUENCE),
            (self.payoffs.len() as u64, BYTES_PER_PAYOFF),
        ];
        let bytes = parts.iter().fold(other_bytes as u64, |bytes, &(count, each)| bytes + count * each as u64);
        let (limits, steps) = (budget.limits, std::mem::take(&mut self.unpaid_steps));
        if histories > budget.most_states() {
            Err(Obstacle::TooLarge(budget.most_states(), "states"))
        } else if steps as u64 > budget.steps_left() {
            Err(Obstacle::TooLarge(limits.steps, "steps"))
        } else if bytes > budget.most_bytes() as u64 || budget.spend(steps).is_err() {
            Err(Obstacle::TooLarge(limits.megabytes, "megabytes"))
        } else {
            Ok(())
        }
    }
}
