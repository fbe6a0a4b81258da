use std::cell::Cell;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::dice::{Dice, derived_seed};
use crate::engine::equilibrium::Equilibrium;
use crate::engine::playable::Playable;
use crate::engine::trials::Trials;
use crate::error::{Result, require};
use crate::label::Label;
use crate::rules::{
    AtRandom, ChoiceGame, Decision, Forgetful, Internal, Memory, Plain, PlayedAs, Recalling, UsingDice,
    require_few_players, score_for,
};
use crate::stats::{Estimate, Statistics};
use crate::text;

type Entrant<'a, G> = (String, Box<dyn Recalling<G> + Sync + 'a>);
type Payoff<'a, G> = Box<dyn Fn(&<G as ChoiceGame>::Outcome, usize) -> f64 + 'a>;
/// A mean, and if it was simulated, the variance of one game and the number of games.
type Figure = (f64, Option<(f64, u64)>);

/// Named strategies, to be played against each other. From [`tournament`](crate::Choosable::tournament) or
/// [`rotating_tournament`](crate::Choosable::rotating_tournament).
#[must_use]
pub struct Tournament<'a, G: ChoiceGame> {
    game: &'a G,
    payoff: Payoff<'a, G>,
    entrants: Vec<Entrant<'a, G>>,
    rotates: bool,
    /// The widest gap of an equilibrium that has entered. Figures mean nothing finer.
    gap: f64,
    remarks: Vec<String>,
}

/// A tournament's table. A row's strategy has one seat, and a column's has all the others. That seat is player 0's,
/// or in a rotating tournament each in turn.
#[derive(Clone)]
pub struct Standings {
    pub(crate) names: Vec<String>,
    /// For a game with one player, each row has one entry.
    pub(crate) results: Vec<Vec<(f64, Option<Estimate>)>>,
    seed: Option<u64>,
    pub(crate) rotates: bool,
    pub(crate) gap: f64,
    pub(crate) remarks: Vec<String>,
}

impl Standings {
    /// The seed that repeats a simulated tournament, through [`Trials::seed`]. `None` for an exact one.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The mean payoff and score in one strategy's row and another's column. With one player, name it twice.
    pub fn value(&self, first: &str, second: &str) -> Option<f64> {
        let [row, column] = [first, second].map(|name| self.names.iter().position(|other| other == name));
        let results = &self.results[row?];
        results.get(column?.min(results.len() - 1)).map(|result| result.0)
    }
}

/// Two strategies at one table.
struct Match<'a, G: ChoiceGame> {
    sides: [&'a (dyn Recalling<G> + Sync); 2],
    /// The first side's.
    seat: usize,
    /// A bit for each player who has had a choice. The last stands for all who have no bit.
    seats_met: &'a AtomicU64,
}

impl<G: ChoiceGame> Recalling<G> for Match<'_, G> {
    fn propose(
        &self,
        game: &G,
        state: &G::State,
        offered: &[G::Choice],
        memory: &mut Memory,
        dice: &mut Dice,
    ) -> Option<G::Choice> {
        let player = game.player(state);
        // Threads that only read it don't slow each other down.
        if self.seats_met.load(Relaxed) >> player.min(63) & 1 == 0 {
            self.seats_met.fetch_or(1 << player.min(63), Relaxed);
        }
        self.sides[usize::from(player != self.seat)].propose(game, state, offered, memory, dice)
    }
}

type Play<'p, G> = &'p dyn Fn(PlayedAs<'_, G, Match<'_, G>>) -> Result<Figure>;

/// The mean over the seats, whose games are independent and equally many.
fn over_seats(figures: &[Figure]) -> (f64, Option<Estimate>) {
    let seats = figures.len() as f64;
    let mean = figures.iter().map(|figure| figure.0).sum::<f64>() / seats;
    let samples = figures.iter().filter_map(|figure| figure.1).reduce(|a, b| (a.0 + b.0, a.1 + b.1));
    (mean, samples.map(|(variances, games)| Estimate::of_mean(mean, (variances / seats).sqrt(), games, Label::new(""))))
}

impl<'a, G: ChoiceGame> Tournament<'a, G> {
    pub(super) fn new(game: &'a G, payoff: Payoff<'a, G>, rotates: bool) -> Self {
        Tournament { game, payoff, entrants: Vec::new(), rotates, gap: 0.0, remarks: Vec::new() }
    }

    /// Enters a strategy.
    pub fn entrant<D: Decision<G::Choice>>(
        mut self,
        name: impl Into<String>,
        strategy: impl Fn(&G::State) -> D + Sync + 'a,
    ) -> Self {
        self.entrants.push((name.into(), Box::new(Forgetful(Plain(strategy)))));
        self
    }

    /// Enters a strategy that uses the dice, as one that bluffs must.
    pub fn dice_entrant<D: Decision<G::Choice>>(
        mut self,
        name: impl Into<String>,
        strategy: impl Fn(&G::State, &mut Dice) -> D + Sync + 'a,
    ) -> Self {
        self.entrants.push((name.into(), Box::new(Forgetful(UsingDice(strategy)))));
        self
    }

    /// Enters an equilibrium. It sees only its own view, though the other entrants are given the whole state.
    pub fn equilibrium_entrant<View: Send + Sync>(
        mut self,
        name: impl Into<String>,
        equilibrium: &'a Equilibrium<G::State, View, G::Choice>,
    ) -> Self
    where
        G: ChoiceGame<State: Eq + Hash + Send + Sync, Choice: Send + Sync>,
    {
        let name = name.into();
        self.gap = self.gap.max(equilibrium.doubt());
        self.remarks.extend(equilibrium.replies_to().map(|player| {
            format!("{name} is a best reply only as player {}. As player {player}, it plays the strategy that it replies to.", 1 - player)
        }));
        self.entrants.push((name, Box::new(equilibrium)));
        self
    }

    /// Enters play at random, as a baseline.
    pub fn random_entrant(mut self, name: impl Into<String>) -> Self {
        self.entrants.push((name.into(), Box::new(Forgetful(AtRandom))));
        self
    }

    /// Solves each pairing.
    ///
    /// # Errors
    /// If there are no entrants, two share a name or a payoff isn't finite, and as for [`exact`](Playable::exact).
    pub fn exact(&self) -> Result<Standings>
    where
        G: ChoiceGame<State: Clone + Eq + Hash, Outcome: Ord>,
    {
        let never_ends = Cell::new(0.0_f64);
        let mut standings = self.standings(None, &|game| {
            let (odds, seat) = (game.exact()?, game.strategy.seat);
            never_ends.set(odds.never_ends().max(never_ends.get()));
            let payoffs = odds.outcomes().iter().map(|(outcome, chance)| chance * (self.payoff)(outcome, seat));
            Ok((payoffs.sum::<f64>() + score_for(seat, odds.mean_score()?), None))
        })?;
        if never_ends.get() > 0.0 {
            standings.remarks.push(format!(
                "Some of these games never end, with a probability of up to {}. They count as a payoff of 0.",
                text::probability(never_ends.get())
            ));
        }
        Ok(standings)
    }

    /// Simulates each pairing. Where there is both a payoff and a score, the interval errs on the wide side.
    ///
    /// # Errors
    /// If there are no entrants, two share a name or a payoff isn't finite, and as for [`simulate`](Playable::simulate).
    pub fn simulate(&self, trials: impl Into<Trials>) -> Result<Standings>
    where
        G: ChoiceGame<Outcome: Ord + Hash + Send> + Sync,
    {
        let trials: Trials = trials.into();
        let seed = trials.checked()?.seed;
        self.standings(Some(seed), &|game| {
            let seat = game.strategy.seat;
            let run = game.simulate(trials.seed(if seat == 0 { seed } else { derived_seed(seed, seat as u64) }))?;
            let payoff = run.outcomes().mean_of(|outcome| (self.payoff)(outcome, seat))?;
            let sd = run.outcomes().mean_of(|outcome| ((self.payoff)(outcome, seat) - payoff).powi(2))?.sqrt()
                + run.scores().sd()?;
            Ok((payoff + score_for(seat, run.scores().mean()?), Some((sd * sd, run.outcomes().games()))))
        })
    }

    fn standings(&self, seed: Option<u64>, play: Play<'_, G>) -> Result<Standings> {
        require!(!self.entrants.is_empty(), "the tournament has no entrants: add some with .entrant(name, strategy)");
        for (place, (name, _)) in self.entrants.iter().enumerate() {
            require!(self.entrants[..place].iter().all(|other| other.0 != *name), "two entrants are named {name:?}");
        }
        let seats_met = &AtomicU64::new(0);
        let pairing = |[row, column, seat]: [usize; 3]| {
            let ((first, ours), (second, theirs)) = (&self.entrants[row], &self.entrants[column]);
            let strategy = Match { sides: [&**ours, &**theirs], seat, seats_met };
            let figure = play(PlayedAs::new(self.game, strategy, None))
                .map_err(|error| error.at(&format!("{first} against {second}")))?;
            require!(
                figure.0.is_finite(),
                "at {first} against {second}: the mean payoff is {}, but it must be a finite number",
                figure.0
            );
            Ok(figure)
        };
        // The games tell who has a choice, and so which other games must be played.
        let (mut figures, rows) = (BTreeMap::new(), self.entrants.len());
        let (columns, seats) = loop {
            let met = seats_met.load(Relaxed);
            let has_rival = if self.rotates { met.count_ones() > 1 } else { met > 1 };
            let columns = if has_rival { rows } else { 1 };
            let seats = match self.rotates && met > 0 {
                true => Vec::from_iter((0..64).filter(|seat| met >> seat & 1 == 1)),
                false => vec![0],
            };
            seats.iter().try_for_each(|&seat| require_few_players(seat))?;
            let games =
                (0..columns * rows).flat_map(|cell| seats.iter().map(move |&seat| [cell % rows, cell / rows, seat]));
            let unplayed = Vec::from_iter(games.filter(|game| !figures.contains_key(game)));
            if unplayed.is_empty() {
                break (columns, seats);
            }
            for game in unplayed {
                figures.insert(game, pairing(game)?);
            }
        };
        let cell = |row, column| over_seats(&Vec::from_iter(seats.iter().map(|&seat| figures[&[row, column, seat]])));
        let results = (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect();
        let mut remarks = [self.game.slips(Internal), self.remarks.clone()].concat();
        if !self.rotates && seats_met.load(Relaxed).count_ones() > 2 {
            remarks.push(
                "This game has more than two players, and each row's strategy always had the first seat. For a fair \
                 table, use rotating_tournament(|outcome, player| …), which says what an outcome is worth to each."
                    .to_string(),
            );
        }
        let names = self.entrants.iter().map(|(name, _)| name.clone()).collect();
        Ok(Standings { names, results, seed, rotates: self.rotates, gap: self.gap, remarks })
    }
}
