//! Among choices that are equally good, the quicker win and the slower loss.
//!
//! **The method.** The ties make a second game, whose score is the number of turns. The player who is ahead wants it
//! low, and the other wants it high. The same solver plays that game, as chess tablebases play for the distance to mate.
//! A player who could go round a loop alone is made to hurry, since waiting for ever is no tie.
//!
//! **The cost.** One more solve, of a model that has about one row for each node.

use super::backward::{Names, Solved};
use super::evaluation::Prospect;
use super::model::{Model, Owner};
use super::terms::Terms;
use super::tolerances::{LONGEST_HURRY, SAME_VALUE};
use crate::engine::explore::Budget;
use crate::engine::solve::Components;
use crate::error::Result;

const HURRIES: Owner = Owner::Max;
const DELAYS: Owner = Owner::Min;

impl Solved {
    /// The mean turns still to come from a node, where [`hasten`](Self::hasten) has settled its ties.
    pub fn turns_left(&self, node: usize) -> f64 {
        self.turns_left.get(node).copied().unwrap_or(f64::INFINITY)
    }

    pub fn has_ties(&self) -> bool {
        self.model.nodes().any(|node| self.ties(node).nth(1).is_some())
    }

    /// `leaves` says how many turns lie ahead of each leaf. Every choice that this changes was as good before, so the
    /// policy is left as it is if the second game is past the limits.
    pub fn hasten(&mut self, leaves: &[(u32, f64)], terms: &Terms, names: &dyn Names, budget: &Budget<'_>) {
        let Some(par) = terms.par else { return };
        let Ok(race) = self.race(leaves, par, terms.endless, names, &mut budget.afresh()) else { return };
        self.turns_left = turns_left(&race);
        for node in self.model.nodes().filter(|&node| self.turns_left[node].is_finite()) {
            let rows = race.model.rows_of(node);
            if rows.len() > 1 {
                let row = self.ties(node).nth(race.policy.row(node) - rows.start);
                self.policy.set(node, row.expect("the race has a row for each tie"));
            }
        }
    }

    fn ties(&self, node: usize) -> impl Iterator<Item = usize> {
        let Solved { model, policy, evaluation, .. } = self;
        model.rows_of(node).filter(move |&row| evaluation.is_strict_tie(model, node, policy.row(node), row))
    }

    fn race(
        &self,
        leaves: &[(u32, f64)],
        par: f64,
        endless: Option<f64>,
        names: &dyn Names,
        budget: &mut Budget<'_>,
    ) -> Result<Solved> {
        let ties = self.model.counting_turns(|node| self.ties(node));
        budget.check_memory(self.model.bytes() + ties.bytes())?;
        let mut roles = Vec::from_iter(ties.nodes().map(|node| match ties.owner(node) {
            Owner::Chance => Owner::Chance,
            owner if ties.rows_of(node).len() > 1 && owner != self.leader(node, par, endless) => DELAYS,
            _ => HURRIES,
        }));
        if self.has_loops && roles.contains(&DELAYS) {
            hurry_in_lone_loops(&ties, &mut roles);
        }
        let prospect = |turns: f64| match turns.is_finite() {
            true => Prospect::of_ending(-turns),
            false => Prospect { gain: -1.0, ..Prospect::default() },
        };
        let leaves = Vec::from_iter(leaves.iter().map(|&(node, turns)| (node, prospect(turns))));
        Solved::of(ties.owned_by(roles), &leaves, &Terms { endless: Some(0.0), ..Terms::default() }, names, budget)
    }

    /// Who is ahead. Whoever has more than endless play would give must be the one to press on.
    fn leader(&self, node: usize, par: f64, endless: Option<f64>) -> Owner {
        let (value, size) = (self.evaluation.bias(node), self.evaluation.size(node));
        let differs = |mark: &f64| (value - mark).abs() > SAME_VALUE * (size + mark.abs());
        if endless.into_iter().chain([par]).find(differs).is_some_and(|mark| value < mark) {
            Owner::Min
        } else {
            Owner::Max
        }
    }
}

/// A loop is lone if only one player has a choice in it.
fn hurry_in_lone_loops(ties: &Model, roles: &mut [Owner]) {
    for members in Components::among(roles.len(), |node| ties.successors(node)).last_first() {
        let nodes = || members.iter().map(|&node| node as usize);
        let chooses = |player| nodes().any(|node| ties.owner(node) == player && ties.rows_of(node).len() > 1);
        let is_loop = members.len() > 1 || ties.successors(members[0] as usize).contains(&members[0]);
        if is_loop && !(chooses(Owner::Max) && chooses(Owner::Min)) {
            nodes().filter(|&node| ties.owner(node) != Owner::Chance).for_each(|node| roles[node] = HURRIES);
        }
    }
}

/// They are infinite at each node that can lead to play which is endless or too long, even if the one who hurries does.
fn turns_left(Solved { model, policy, evaluation, .. }: &Solved) -> Vec<f64> {
    let mut turns = Vec::from_iter(model.nodes().map(|node| -evaluation.prospect(node).value()));
    if turns.iter().all(|&it| it <= LONGEST_HURRY) {
        return turns;
    }
    let onward = |node: usize| match model.owner(node) {
        HURRIES if !model.is_leaf(node) => model.targets(policy.row(node)),
        _ => model.successors(node),
    };
    for members in Components::among(turns.len(), onward).last_first() {
        let ahead = members.iter().flat_map(|&node| onward(node as usize));
        if members.iter().chain(ahead).any(|&node| turns[node as usize] > LONGEST_HURRY) {
            members.iter().for_each(|&node| turns[node as usize] = f64::INFINITY);
        }
    }
    turns
}
