//! Corrects the figures until their error is proved to be small.

use super::bicgstab;
use super::system::{Fine, System, fine};
use crate::engine::explore::Budget;
use crate::error::Result;
use crate::stats::Sum;

/// The most that a figure may be off, as a share of itself.
const TOLERANCE: f64 = 1e-15;
/// What rounding may hide in a residual, as a share of its node's traffic.
const HIDDEN: f64 = 1e-29;
/// The largest load is scaled to about this, and none is then taken to be under `LEAST_LOAD`. So no figure underflows
/// while it is being worked on, and what that adds is gone when they are scaled back.
const LARGEST_LOAD: f64 = 1e200;
const LEAST_LOAD: f64 = 1e-200;
/// Sweeps have found the sizes once they seem to have less than this power of e left to grow by.
const SETTLED: f64 = 6.0;
/// A figure that is below this share of the size it was solved in may be no more than noise.
const NOISE: f64 = 1e-8;
/// One solve can't be relied on for more than this.
const DEEPEST: f64 = 1e-11;
const MOST_CORRECTIONS: usize = 24;
/// It gives up after so many corrections that did little good.
const MOST_SETBACKS: usize = 2;

pub struct Refinement<'a> {
    system: &'a System<'a>,
    loads: Vec<f64>,
    figures: Vec<Fine>,
    /// Near to the figures, and above 0.
    sizes: Vec<f64>,
}

/// Some positive figures, and the loads that they answer, which are positive too.
struct Witness {
    figures: Vec<f64>,
    loads: Vec<f64>,
}

/// NaN counts as infinite.
fn greatest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, |most, value| if value >= 0.0 { most.max(value) } else { f64::INFINITY })
}

impl Refinement<'_> {
    /// No load may be below 0. `None` if the answer can't be vouched for.
    pub fn of(system: &System<'_>, loads: &[f64], budget: &mut Budget<'_>) -> Result<Option<Vec<f64>>> {
        // Only its exponent is kept, so that scaling rounds nothing.
        let power_of_two = |size: f64| f64::from_bits(size.to_bits() & f64::INFINITY.to_bits());
        let largest = greatest(loads.iter().copied());
        if largest == 0.0 {
            return Ok(Some(vec![0.0; loads.len()]));
        }
        let (unit, scale) = (power_of_two(largest.max(f64::MIN_POSITIVE)), power_of_two(LARGEST_LOAD));
        let loads =
            Vec::from_iter(loads.iter().map(|load| (load * (scale / unit.max(1.0)) / unit.min(1.0)).max(LEAST_LOAD)));
        let sizes = system.diagonal.iter().map(|moving_on| scale / moving_on[0]).collect();
        let mut it = Refinement { system, figures: vec![[0.0; 2]; loads.len()], loads, sizes };
        it.find_sizes(budget)?;
        let scaled_back = |figure: &Fine| figure[0] * unit.min(1.0) / (scale / unit.max(1.0));
        Ok(it.settle(budget)?.then(|| it.figures.iter().map(scaled_back).collect()))
    }

    fn traffic(&self, node: usize) -> f64 {
        self.sizes[node] * self.system.diagonal[node][0]
    }

    /// One solve finds the large figures. Far smaller ones come of a drift, and a strong drift lets sweeps settle soon.
    fn find_sizes(&mut self, budget: &mut Budget<'_>) -> Result<()> {
        let (system, count) = (self.system, self.loads.len());
        let first =
            bicgstab::solve(system, &self.sizes, &self.loads, DEEPEST, budget)?.unwrap_or_else(|| vec![0.0; count]);
        let least = NOISE * greatest((0..count).map(|node| first[node].abs() / self.sizes[node]));
        let sound = |(&figure, size): (&f64, &f64)| if figure > least * size { figure } else { 0.0 };
        let mut figures = Vec::from_iter(first.iter().zip(&self.sizes).map(sound));
        let mut sweeps = 0;
        let is_settled = loop {
            sweeps += 1;
            let is_settled = system.sweep(&self.loads, &mut figures, budget)?.ln() * (sweeps + 10) as f64 <= SETTLED;
            if is_settled || sweeps == system.most_iterations / 3 {
                break is_settled;
            }
        };
        for (node, figure) in figures.into_iter().enumerate() {
            self.figures[node][0] =
                if is_settled && first[node] <= least * self.sizes[node] { figure } else { first[node] };
            self.sizes[node] = if is_settled { figure } else { figure.max(least * self.sizes[node]) };
        }
        Ok(())
    }

    /// Whether the error came within the tolerance.
    fn settle(&mut self, budget: &mut Budget<'_>) -> Result<bool> {
        let (mut witness, mut least_lack, mut setbacks) = (None, f64::INFINITY, 0);
        for _ in 0..MOST_CORRECTIONS {
            let residual = self.system.residual(&self.loads, &self.figures, budget)?;
            let lack = greatest(residual.iter().enumerate().map(|(node, it)| it.abs() / self.traffic(node)));
            let has_sizes = self.figures.iter().zip(&self.sizes).all(|(figure, size)| figure[0] > size / 2.0);
            if witness.is_none() && has_sizes && lack < 1e-9 {
                witness = self.witness(budget)?;
                setbacks += MOST_SETBACKS * usize::from(witness.is_none());
            }
            let error = witness.as_ref().map_or(f64::INFINITY, |witness| self.error(&residual, witness));
            if error <= TOLERANCE {
                return Ok(true);
            }
            setbacks += usize::from(has_sizes && lack > least_lack / 10.0);
            least_lack = if has_sizes { least_lack.min(lack) } else { f64::INFINITY };
            if setbacks > MOST_SETBACKS || lack.is_infinite() {
                break;
            }
            let reduction = (0.03 * TOLERANCE / error).max(DEEPEST);
            let Some(change) = bicgstab::solve(self.system, &self.sizes, &residual, reduction, budget)? else { break };
            add(&mut self.figures, &change);
            self.sizes
                .iter_mut()
                .zip(&self.figures)
                .for_each(|(size, figure)| *size = figure[0].abs().max(NOISE * *size));
            self.system.sweep(&self.loads, &mut self.sizes, budget)?;
        }
        Ok(false)
    }

    /// Solves roughly for a load at each node that is as large as its traffic.
    fn witness(&self, budget: &mut Budget<'_>) -> Result<Option<Witness>> {
        let count = self.sizes.len();
        let (wanted, nothing) = (Vec::from_iter((0..count).map(|node| self.traffic(node))), vec![0.0; count]);
        let (mut figures, mut lack) = (vec![[0.0; 2]; count], wanted.clone());
        for reduction in [1e-3, 1e-4] {
            let Some(change) = bicgstab::solve(self.system, &self.sizes, &lack, reduction, budget)? else { break };
            add(&mut figures, &change);
            let loads = Vec::from_iter(self.system.residual(&nothing, &figures, budget)?.iter().map(|it| -it));
            let is_sound = |node: usize| {
                let figure = figures[node][0];
                figure > 0.0 && loads[node] > 0.1 * wanted[node] + 1e3 * HIDDEN * figure * self.system.diagonal[node][0]
            };
            if (0..count).all(is_sound) {
                return Ok(Some(Witness { figures: figures.iter().map(|it| it[0]).collect(), loads }));
            }
            lack = wanted.iter().zip(&loads).map(|(wanted, load)| wanted - load).collect();
        }
        Ok(None)
    }

    /// A bound on the error of every figure, as a share of that figure.
    fn error(&self, residual: &[f64], Witness { figures, loads }: &Witness) -> f64 {
        let nodes = || 0..residual.len();
        let lack = greatest(nodes().map(|node| (residual[node].abs() + HIDDEN * self.traffic(node)) / loads[node]));
        lack * greatest(nodes().map(|node| figures[node] / self.figures[node][0]))
    }
}

fn add(figures: &mut [Fine], changes: &[f64]) {
    for (figure, &change) in figures.iter_mut().zip(changes) {
        let mut sum = Sum::from(figure[0]);
        sum.add(change);
        sum.add(figure[1]);
        *figure = fine(sum);
    }
}
