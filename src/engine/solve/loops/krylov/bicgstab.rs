//! One rough solve, by van der Vorst's BiCGSTAB (1992). The preconditioner is the system's incomplete factorisation,
//! which costs nothing extra by Eisenstat's trick (1981).

use super::system::{Rows, System};
use crate::engine::explore::Budget;
use crate::error::Result;

/// The system in units of each figure's own size, with each row divided by its pivot.
struct Scaled<'a> {
    lower: (&'a Rows, Vec<f64>),
    upper: (&'a Rows, Vec<f64>),
    /// The diagonal, less 2.
    middle: Vec<f64>,
    scratch: [Vec<f64>; 2],
}

#[inline(always)]
fn along((rows, entries): &(&Rows, Vec<f64>), node: usize, figures: &[f64]) -> f64 {
    let range = rows.range(node);
    rows.columns[range.clone()]
        .iter()
        .zip(&entries[range])
        .fold(0.0, |sum, (&other, it)| sum + it * figures[other as usize])
}

impl<'a> Scaled<'a> {
    fn new(system: &'a System<'_>, sizes: &[f64]) -> Self {
        let scaled = |rows: &'a Rows| {
            let mut entries = Vec::with_capacity(rows.columns.len());
            for (node, (size, pivot)) in sizes.iter().zip(&system.pivots).enumerate() {
                entries.extend(rows.of(node).map(|(other, chance)| chance * sizes[other] / (size * pivot)));
            }
            (rows, entries)
        };
        let middle = system.diagonal.iter().zip(&system.pivots).map(|(whole, pivot)| whole[0] / pivot - 2.0).collect();
        let scratch = [(); 2].map(|()| vec![0.0; sizes.len()]);
        Scaled { lower: scaled(&system.lower), upper: scaled(&system.upper), middle, scratch }
    }

    /// The preconditioned matrix times a vector.
    #[inline(never)]
    fn apply(&mut self, vector: &[f64], product: &mut [f64]) {
        let [down, up] = &mut self.scratch;
        for node in (0..vector.len()).rev() {
            down[node] = vector[node] + along(&self.upper, node, down);
        }
        for node in 0..vector.len() {
            up[node] = vector[node] + self.middle[node] * down[node] + along(&self.lower, node, up);
            product[node] = down[node] + up[node];
        }
    }
}

/// Four sums side by side, which the processor can overlap.
fn dot(first: &[f64], second: &[f64]) -> f64 {
    let ((first, first_rest), (second, second_rest)) = (first.as_chunks::<4>(), second.as_chunks::<4>());
    let sums = first.iter().zip(second).fold([0.0; 4], |sums, (a, b)| [0, 1, 2, 3].map(|it| sums[it] + a[it] * b[it]));
    sums.iter().sum::<f64>() + first_rest.iter().zip(second_rest).map(|(a, b)| a * b).sum::<f64>()
}

fn add_scaled(sums: &mut [f64], scale: f64, terms: &[f64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += scale * term);
}

/// Figures for these loads, whose residual is smaller by `reduction` if all goes well. Nothing here is to be trusted.
/// `None` if it ran out of iterations.
pub fn solve(
    system: &System<'_>,
    sizes: &[f64],
    loads: &[f64],
    reduction: f64,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<f64>>> {
    let (mut scaled, count) = (Scaled::new(system, sizes), sizes.len());
    let mut residual = vec![0.0; count];
    for node in 0..count {
        residual[node] = loads[node] / (sizes[node] * system.pivots[node]) + along(&scaled.lower, node, &residual);
    }
    // A residual that sits on a few nodes would make a poor shadow.
    let shadow = Vec::from_iter(
        (0..count as u64).map(|it| 0.5 + (it.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as f64 / 1024.0),
    );
    let enough = dot(&residual, &residual) * reduction * reduction;
    let [mut figures, mut pushed, mut smoothed] = [(); 3].map(|()| vec![0.0; count]);
    let (mut direction, mut overlap) = (residual.clone(), dot(&shadow, &residual));
    for iteration in 0.. {
        if iteration == system.most_iterations {
            return Ok(None);
        }
        budget.spend(2 * system.steps_for_a_pass())?;
        scaled.apply(&direction, &mut pushed);
        let step = overlap / dot(&shadow, &pushed);
        if !step.is_finite() {
            break;
        }
        add_scaled(&mut figures, step, &direction);
        add_scaled(&mut residual, -step, &pushed);
        scaled.apply(&residual, &mut smoothed);
        let smoothing = dot(&smoothed, &residual) / dot(&smoothed, &smoothed);
        if !smoothing.is_normal() {
            break;
        }
        add_scaled(&mut figures, smoothing, &residual);
        add_scaled(&mut residual, -smoothing, &smoothed);
        if dot(&residual, &residual) <= enough {
            break;
        }
        let last_overlap = std::mem::replace(&mut overlap, dot(&shadow, &residual));
        let kept = overlap / last_overlap * step / smoothing;
        for ((direction, residual), pushed) in direction.iter_mut().zip(&residual).zip(&pushed) {
            *direction = residual + kept * (*direction - smoothing * pushed);
        }
    }
    for node in (0..count).rev() {
        figures[node] += along(&scaled.upper, node, &figures);
    }
    figures.iter_mut().zip(sizes).for_each(|(figure, size)| *figure *= size);
    Ok(Some(figures))
}
