//! Whether counts fit exact odds: Pearson's chi-square test, with exact tests for two groups and for small counts.
//!
//! `check_counts` uses Pearson's chi-square test. Neighbouring outcomes are pooled until each group expects 5 games. If
//! that leaves just two groups, they get the exact binomial test instead.
//!
//! Pooling could hide a rare outcome that is far too common. So each outcome that expects fewer than 5 games also gets
//! an exact binomial test. Its p-value is multiplied by the number of such outcomes, and by a further 100 when chi-
//! square is also in use, so that it barely adds to the false alarms. Those outcomes are also tested together, by a
//! bound on their likelihood ratio with the same penalty. That catches a d100 that shows only even faces.

use std::collections::BTreeMap;
use std::fmt::Debug;

use special::Gamma;

use super::{Distribution, Fractions, HasWeights, NEGLIGIBLE, Tally, Weighted, binomial, scatter};
use crate::error::{Result, require};
use crate::label::Label;
use crate::text::Name;

/// The share of correct programs that the check objects to.
pub(crate) const LEVEL: f64 = 0.05;
/// Chi-square is trusted when every cell expects this many games.
const LEAST_EXPECTED: f64 = 5.0;
/// Pooling can hide a rare outcome that is far too common, so those are also tested apart. Each of the two
/// ways of doing so gets a hundredth of the level, which leaves the check's calibration as it was.
const RARE_OUTCOME_PENALTY: f64 = 100.0;

/// What [`check_counts`] concluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A correct program could well give these counts.
    Fits,
    /// The p-value is below 0.05. One correct program in 20 gets this verdict too.
    DoesNotFit,
    /// The counts include an outcome that the rules can't give.
    Impossible,
    /// Nothing looks wrong, but with so few games little could.
    TooFewGames,
}

/// How well some counts fit the rules, from [`check_counts`]. It prints its verdict in plain words.
#[derive(Clone)]
pub struct Fit {
    pub(crate) finding: Finding,
    p_value: f64,
    pub(crate) games: u64,
    pub(crate) label: Label,
    /// What the verdict rests on.
    pub(crate) cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Finding {
    Impossible,
    /// The counts as a whole: the p-value is how often a correct program is this far off.
    Overall,
    /// One outcome is too common. A correct program gives so many this often; the p-value allows for other tests.
    OneOutcome(f64),
    /// Rare outcomes are shared out too unevenly. A correct program does that at most this often.
    Scatter(f64),
    TooFew,
}

/// One outcome, or a pooled run of neighbouring ones.
#[derive(Clone)]
pub(crate) struct Cell {
    pub first: Name,
    pub last: Name,
    pub observed: u64,
    pub expected: f64,
}

impl Cell {
    pub fn surprise(&self) -> f64 {
        (self.observed as f64 - self.expected).powi(2) / self.expected
    }

    fn absorb(&mut self, next: &Cell) {
        self.last = next.last.clone();
        self.observed += next.observed;
        self.expected += next.expected;
    }
}

/// A distribution, a die or fractions. It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "the counts are checked against exact odds of the same type, such as a `Die` or `exact()?.outcomes()`, and `{Self}` is not that"
)]
pub trait ExactOdds<T>: HasWeights<T> {}

impl<T> ExactOdds<T> for Distribution<T> {}
impl<T> ExactOdds<T> for Fractions<T> {}
impl<T, Odds: ExactOdds<T>> ExactOdds<T> for &Odds {}

impl<T, Odds: HasWeights<T>> HasWeights<T> for &Odds {
    fn weighted(&self) -> &Weighted<T> {
        Odds::weighted(self)
    }
}

/// Checks my program: could a correct program for these rules have given these counts?
///
/// The rules are a [`Distribution`], a [`Die`](crate::Die) or [`Fractions`].
///
/// ```
/// # use impish::prelude::*;
/// use impish::Verdict;
///
/// let mine = Tally::from_counts([(Fate::Escaped, 8_530), (Fate::Captured, 1_470)])?;
/// let fit = check_counts(&mine, Chase::default().exact()?.outcomes())?;
/// assert_eq!(fit.verdict(), Verdict::DoesNotFit);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If there are no games, or more than 10⁻⁹ of the distribution is [left over](Distribution::leftover).
pub fn check_counts<T: Ord + Debug>(counts: &Tally<T>, rules: &impl ExactOdds<T>) -> Result<Fit> {
    let games = counts.games();
    require!(games > 0, "the counts add up to 0 games, so there is nothing to check");
    rules.weighted().require_whole("a check of the counts", NEGLIGIBLE)?;
    let (listed, missing) = (&rules.weighted().values, rules.weighted().missing);
    let may_be_cut_off = |value: &T| match value {
        _ if Some(value) < listed.first() => missing.may_lie_below(),
        _ if Some(value) > listed.last() => missing.above + missing.anywhere > 0.0,
        _ => missing.anywhere > 0.0,
    };
    let mut table: BTreeMap<&T, (u64, Option<f64>)> =
        rules.weighted().probabilities().map(|(value, chance)| (value, (0, Some(chance)))).collect();
    for (value, count) in counts.iter() {
        // Past the cut of an endless distribution a value is unlikely, but not impossible.
        let past_cut = may_be_cut_off(value).then_some(missing.cut());
        table.entry(value).or_insert((0, past_cut)).0 = count;
    }
    let rows = table.into_iter().map(|(value, (count, chance))| (Name::of(value), count, chance)).collect();
    Ok(judge(rows, games, rules.weighted().label.clone()))
}

/// Each row is an outcome, its count, and its chance if it is possible.
fn judge(rows: Vec<(Name, u64, Option<f64>)>, games: u64, label: Label) -> Fit {
    let fit = |finding, p_value: f64, cells| Fit { finding, p_value: p_value.clamp(0.0, 1.0), games, label, cells };
    let (mut cells, mut impossible) = (Vec::new(), Vec::new());
    for (name, observed, chance) in rows {
        let cell = Cell { first: name.clone(), last: name, observed, expected: chance.unwrap_or(0.0) * games as f64 };
        if chance.is_some() { &mut cells } else { &mut impossible }.push(cell);
    }
    if !impossible.is_empty() {
        return fit(Finding::Impossible, 0.0, impossible);
    }
    if cells.len() == 1 {
        return fit(Finding::Overall, 1.0, cells);
    }
    let pools = pooled(&cells);
    let two_groups = |first: &Cell| binomial::p_value(first.observed, games, first.expected / games as f64);
    let rarer = |groups: &[Cell]| groups[usize::from(groups[1].expected < groups[0].expected)].clone();
    if cells.len() == 2 {
        let p = two_groups(&rarer(&cells));
        return fit(if pools.len() < 2 && p >= LEVEL { Finding::TooFew } else { Finding::Overall }, p, cells);
    }
    let rare: Vec<&Cell> = cells.iter().filter(|cell| cell.expected < LEAST_EXPECTED).collect();
    let oddest = rare.iter().map(|&cell| (chance_of_so_many(cell, games), cell)).min_by(|a, b| a.0.total_cmp(&b.0));
    let (p_alone, oddest) = oddest.map_or((1.0, Vec::new()), |(p, cell)| (p, vec![cell.clone()]));
    let p_rare = p_alone * rare.len().max(1) as f64;
    if pools.len() < 2 {
        return if p_rare < LEVEL {
            fit(Finding::OneOutcome(p_alone), p_rare, oddest)
        } else {
            fit(Finding::TooFew, p_rare, cells)
        };
    }
    let p_pooled = if pools.len() == 2 {
        two_groups(&rarer(&pools))
    } else {
        let chi_square: f64 = pools.iter().map(Cell::surprise).sum();
        1.0 - (chi_square / 2.0).inc_gamma((pools.len() - 1) as f64 / 2.0)
    };
    let is_stronger = |p: f64| p * RARE_OUTCOME_PENALTY < p_pooled.min(LEVEL);
    if is_stronger(p_rare) {
        return fit(Finding::OneOutcome(p_alone), p_rare * RARE_OUTCOME_PENALTY, oddest);
    }
    let p_scatter = scatter::bound(&rare.iter().map(|cell| (cell.observed, cell.expected)).collect::<Vec<_>>());
    if is_stronger(p_scatter) {
        return fit(Finding::Scatter(p_scatter), p_scatter * RARE_OUTCOME_PENALTY, rare.into_iter().cloned().collect());
    }
    fit(Finding::Overall, p_pooled, pools)
}

/// Joins neighbours until each pool expects enough games. The counts have no say in it, which keeps the test honest.
fn pooled(cells: &[Cell]) -> Vec<Cell> {
    let mut pools: Vec<Cell> = Vec::new();
    for cell in cells {
        match pools.last_mut() {
            Some(pool) if pool.expected < LEAST_EXPECTED => pool.absorb(cell),
            _ => pools.push(cell.clone()),
        }
    }
    if let [.., previous, last] = pools.as_mut_slice()
        && last.expected < LEAST_EXPECTED
    {
        previous.absorb(last);
        pools.pop();
    }
    pools
}

/// The binomial chance of at least the observed count, or 1 if that is no more than expected.
fn chance_of_so_many(cell: &Cell, games: u64) -> f64 {
    if cell.observed as f64 <= cell.expected {
        return 1.0;
    }
    binomial::tail(cell.observed, games, cell.expected / games as f64, true)
}

impl Fit {
    /// The conclusion, at the 5% level.
    pub fn verdict(&self) -> Verdict {
        match self.finding {
            Finding::Impossible => Verdict::Impossible,
            Finding::TooFew => Verdict::TooFewGames,
            _ if self.p_value < LEVEL => Verdict::DoesNotFit,
            _ => Verdict::Fits,
        }
    }

    /// At most this often does a correct program give counts that look so wrong. Below about 10⁻¹⁵ it may read 0.
    pub fn p_value(&self) -> f64 {
        self.p_value
    }
}
