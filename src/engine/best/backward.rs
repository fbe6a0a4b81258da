//! Solves a model from its leaves back to its start: a node on no loop by backward induction, and a loop as a whole.

use super::component::{Component, Settled};
use super::evaluation::{Evaluation, Prospect};
use super::model::Model;
use super::pieces::{Loop, Piece, pieces};
use super::policy::Policy;
use super::terms::Terms;
use super::tolerances::ROUNDING;
use crate::engine::cores::made_ahead;
use crate::engine::explore::Budget;
use crate::error::{Error, Result};
use crate::rules::SAY_WHAT_ENDLESS_IS_WORTH;

/// The bias of a node that hasn't been solved. It spreads to any sum that needs it.
const UNSOLVED: f64 = f64::NAN;
/// With so many nodes, finding and copying the loops takes about as long as solving them.
const WORTH_A_THREAD: usize = 100_000;

/// What the solver may ask about the states behind the nodes.
pub trait Names {
    /// Where a loop is, for an error: "through the state 7".
    fn of_loop(&self, node: usize) -> String;

    /// A key for each node, to put a loop in the order that settles its ties. With none, it is the order in which they
    /// were found, which suits the warm start.
    fn keys(&self) -> Vec<u64> {
        Vec::new()
    }
}

/// A model, its best policy, and what that is worth.
pub struct Solved {
    pub model: Model,
    pub policy: Policy,
    pub evaluation: Evaluation,
    pub has_loops: bool,
    /// Empty until its ties have been settled by their turns.
    pub(super) turns_left: Vec<f64>,
}

impl Solved {
    /// `leaves` says what each leaf is worth.
    pub fn of(
        model: Model,
        leaves: &[(u32, Prospect)],
        terms: &Terms,
        names: &dyn Names,
        budget: &mut Budget<'_>,
    ) -> Result<Solved> {
        let (mut wins, mut losses) = model.score_signs();
        let endless = terms.endless.map(Prospect::of_ending);
        for Prospect { bias, size, .. } in leaves.iter().map(|leaf| &leaf.1).chain(&endless) {
            (wins, losses) = (wins || -bias < *size, losses || bias < size);
        }
        let mut evaluation = Evaluation::level(model.nodes().len(), UNSOLVED, wins && losses);
        leaves.iter().for_each(|&(node, prospect)| evaluation.set(node as usize, prospect));
        budget.spend(model.steps())?;
        let mut it = Induction { model: &model, terms, policy: Policy::first(&model), evaluation, has_loops: false };
        // Many games lead only to states that were found later, and need no search for components.
        if let Some(last_open) = model.nodes().rev().find(|&node| !model.is_leaf(node) && !it.back_up(node)) {
            it.solve_components(last_open, names, budget)?;
        }
        let Induction { policy, evaluation, has_loops, .. } = it;
        Ok(Solved { model, policy, evaluation, has_loops, turns_left: Vec::new() })
    }
}

/// The same while it is being solved.
struct Induction<'m> {
    model: &'m Model,
    terms: &'m Terms,
    policy: Policy,
    evaluation: Evaluation,
    has_loops: bool,
}

impl Induction<'_> {
    fn solve_components(&mut self, last_open: usize, names: &dyn Names, budget: &mut Budget<'_>) -> Result<()> {
        let (model, keys) = (self.model, names.keys());
        let mut pieces = pieces(model, last_open, &keys);
        let solve = |pieces: Vec<Piece>| pieces.into_iter().try_for_each(|piece| self.solve(piece, names, budget));
        if last_open < WORTH_A_THREAD { pieces.try_for_each(solve) } else { made_ahead(pieces, solve) }
    }

    fn solve(&mut self, piece: Piece, names: &dyn Names, budget: &mut Budget<'_>) -> Result<()> {
        let Loop { model, nodes, first_rows } = match piece {
            Piece::Node(node) => {
                self.back_up(node as usize);
                return Ok(());
            }
            Piece::Loop(copy) => *copy,
        };
        self.has_loops = true;
        budget.check_memory(self.model.bytes() + model.own_bytes())?;
        let component = Component::of(model, &nodes, &self.evaluation, *self.terms);
        let Some(Settled { policy, evaluation, stall }) = component.solve(budget)? else {
            return Err(Error::new(format!(
                "best can't be sure of its answer: in the loop {}, choices differ by less than rounding can tell",
                names.of_loop(nodes[0] as usize)
            )));
        };
        if let Some(place) = stall {
            return Err(Error::new(format!(
                "the best play depends on what a game that never ends is worth: a player may do best to stay for ever in \
                 a loop {}. {SAY_WHAT_ENDLESS_IS_WORTH}",
                names.of_loop(nodes[place] as usize)
            )));
        }
        for (place, (&node, &first_row)) in nodes.iter().zip(&first_rows).enumerate() {
            let choice = policy.row(place) - component.model.rows_of(place).start;
            self.policy.set(node as usize, first_row as usize + choice);
            self.evaluation.set(node as usize, evaluation.prospect(place));
        }
        Ok(())
    }

    /// One step of backward induction. False if the node leads to one that is unsolved.
    #[inline]
    fn back_up(&mut self, node: usize) -> bool {
        let Induction { model, policy, evaluation, .. } = self;
        let (rows, sign) = (model.rows_of(node), model.owner(node).sign());
        let (mut row, mut most, mut first, mut is_open) = (rows.start, f64::NEG_INFINITY, 0.0, false);
        model.each_row_value(node, evaluation.biases(), |other, value| {
            let worth = sign * value;
            is_open |= worth.is_nan();
            first = if other == rows.start { worth } else { first };
            row = std::hint::select_unpredictable(worth > most, other, row);
            most = if worth > most { worth } else { most };
        });
        if is_open {
            return false;
        }
        let size = |row, worth: f64| {
            if evaluation.has_both_signs() { evaluation.size_of_row(model, row) } else { worth.abs() }
        };
        let own_size = size(row, most);
        let is_clear = row == rows.start || most - first > 4.0 * ROUNDING * (own_size + size(rows.start, first));
        if is_clear && !evaluation.has_gains() && evaluation.can_end_after(model, row) {
            policy.set(node, row);
            evaluation.set(node, Prospect { gain: 0.0, bias: sign * most, size: own_size, can_end: true });
        } else {
            self.back_up_with_care(node);
        }
        true
    }

    /// The same where there are gains or near ties. A tie goes to the first choice, or the first that can end the game.
    #[cold]
    fn back_up_with_care(&mut self, node: usize) {
        let Induction { model, policy, evaluation, .. } = self;
        let mut taken = model.rows_of(node).start;
        evaluation.set(node, evaluation.after(model, node, taken));
        for by_gain in [true, false] {
            if let Some(row) = evaluation.better_row(model, node, taken, by_gain) {
                taken = row;
                evaluation.set(node, evaluation.after(model, node, taken));
            }
        }
        let leads_on =
            |&row: &usize| evaluation.can_end_after(model, row) && evaluation.is_strict_tie(model, node, taken, row);
        let row = [taken].into_iter().chain(model.rows_of(node)).find(leads_on);
        policy.set(node, row.unwrap_or(taken));
        evaluation.set(node, Prospect { can_end: row.is_some(), ..evaluation.prospect(node) });
    }
}
