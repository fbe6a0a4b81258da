//! Solves a large, tangled loop by iteration, and proves that every figure has all its digits.
//!
//! **The method.** The equations are `A x = b`, where `A` has each node's chance of moving on along its diagonal, less
//! the moves. No entry of its inverse is negative, and the bound rests on that.
//!
//! 1. One solve, and some sweeps, find the rough size of each figure. The rest of the work is in those units, so a figure of
//!    10⁻¹⁰⁰ gets as many digits as one of 1.
//! 2. The figures are kept with twice a float's digits, and so is the residual `r = b - A x`. `bicgstab` turns that into
//!    a correction, again and again. This is iterative refinement.
//! 3. One more, rough solve finds some `u > 0` with `A u > 0`. If `|r| ≤ ρ A u` at every node, then no figure is further
//!    than `ρ u` from the truth. The answer is given only once that is under `TOLERANCE` of each.
//!
//! A loop that is very seldom left is too near to singular for that. It is cut open at its busiest node, and the parts
//! are put together with no subtraction.
//!
//! **The cost.** Each iteration is linear in the moves, and their number grows with the loop's diameter.
//!
//! **References.** Saad, *Iterative Methods for Sparse Linear Systems* (2003), chapters 7 and 10. Ogita, Oishi and Ushiro,
//! "Fast verification of solutions for sparse monotone matrix equations" (2001), for the bound.

mod bicgstab;
mod refinement;
mod system;
#[cfg(test)]
mod tests;

pub(super) use system::Tangle;

use super::node::Direction;
use crate::engine::explore::Budget;
use crate::error::Result;
use crate::stats::Sum;
use refinement::Refinement;
use system::System;

/// A loop that would last longer than this, if its nodes were all as busy, is cut open without a try.
const LONGEST_WHOLE: f64 = 1e11;

impl Tangle {
    /// `None` if the answer can't be vouched for.
    pub fn solve(&self, direction: Direction, loads: &[f64], budget: &mut Budget<'_>) -> Result<Option<Vec<f64>>> {
        // Gains and losses are solved apart, so that each is known to its own last digit.
        let mut figures = vec![0.0; loads.len()];
        for sign in [1.0, -1.0] {
            let part = Vec::from_iter(self.order.iter().map(|&node| (sign * loads[node as usize]).max(0.0)));
            if part.iter().all(|&load| load == 0.0) {
                continue;
            }
            let Some(solved) = self.solve_for_gains(direction, &part, budget)? else { return Ok(None) };
            self.order.iter().zip(solved).for_each(|(&node, figure)| figures[node as usize] += sign * figure);
        }
        Ok(Some(figures).filter(|_| loads.iter().all(|load| load.is_finite())))
    }

    fn solve_for_gains(
        &self,
        direction: Direction,
        loads: &[f64],
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<f64>>> {
        let leak = Sum::of(self.exits.iter().zip(&self.moving_on).map(|(exit, moving_on)| exit / moving_on[0]));
        if leak * LONGEST_WHOLE > loads.len() as f64
            && let Some(figures) = Refinement::of(&System::of(self, direction, None), loads, budget)?
        {
            return Ok(Some(figures));
        }
        self.solve_cut_open(direction, loads, budget)
    }

    /// Each figure is what comes of its loads without passing home, and a share of home's own figure.
    fn solve_cut_open(&self, direction: Direction, loads: &[f64], budget: &mut Budget<'_>) -> Result<Option<Vec<f64>>> {
        let home = System::of(self, Direction::Forward, None).busiest(budget)?;
        let system = System::of(self, direction, Some(home));
        let mut solve = |loads: &[f64]| Refinement::of(&system, loads, budget);
        let Some(direct) = solve(loads)? else { return Ok(None) };
        let Some(shares) = solve(&system.cut_column)? else { return Ok(None) };
        let never_back = match direction {
            Direction::Backward => solve(&self.exits)?.map(|leaving| leaving[home]),
            Direction::Forward => {
                let leaving = |node: usize| self.exits[node] * if node == home { 1.0 } else { shares[node] };
                Some(Sum::of((0..loads.len()).map(leaving)) / self.moving_on[home][0])
            }
        };
        Ok(never_back.filter(|chance| chance.is_normal()).map(|never_back| {
            let at_home = direct[home] / never_back;
            let figure = |node: usize| if node == home { at_home } else { direct[node] + shares[node] * at_home };
            (0..loads.len()).map(figure).collect()
        }))
    }
}
