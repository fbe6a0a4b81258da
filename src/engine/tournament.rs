use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::dice::{Dice, Whose, caught, derived_seed};
use crate::engine::equilibrium::Equilibrium;
use crate::engine::playable::Playable;
use crate::engine::trials::Trials;
use crate::error::{Error, Result, require};
use crate::label::Label;
use crate::rules::{
    AtRandom, ChoiceGame, Internal, IntoChoice, Plain, PlayedAs, Recollections, SAY_WHAT_ENDLESS_IS_WORTH, ScoredFor,
    Strategy, UsingDice, count_players, endless_worth, players_seen, require_few_players,
};
use crate::stats::{Estimate, Statistics};
use crate::text;

type Entrant<'a, G> = (String, Box<dyn Strategy<G> + Sync + 'a>);
type Payoff<'a, G> = Box<dyn Fn(&<G as ChoiceGame>::Outcome, usize) -> f64 + 'a>;
/// A mean, and if it was simulated, the variance of one game and the number of games.
type Figure = (f64, Option<(f64, u64)>);

/// Where a row's strategy sits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seating {
    /// As player 0, against at most one other.
    Duel,
    /// As player 0, against all the others.
    FirstSeat,
    Rotating,
}

/// Named strategies, to be played against each other. From [`tournament`](crate::Choosable::tournament) or
/// [`rotating_tournament`](crate::Choosable::rotating_tournament).
#[must_use]
pub struct Tournament<'a, G: ChoiceGame> {
    game: &'a G,
    payoff: Payoff<'a, G>,
    entrants: Vec<Entrant<'a, G>>,
    seating: Seating,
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
    sides: [&'a (dyn Strategy<G> + Sync); 2],
    /// The first side's.
    seat: usize,
    /// A bit for each player who has had a choice. The last stands for all who have no bit.
    seats_met: &'a AtomicU64,
}

impl<G: ChoiceGame> Strategy<G> for Match<'_, G> {
    fn propose(
        &self,
        game: &G,
        state: &G::State,
        offered: &[G::Choice],
        memory: &mut Recollections,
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

/// Plays one pairing, and gives the figure of the side in that seat.
type PlayPairing<'p, G> = &'p dyn Fn(ScoredFor<'_, PlayedAs<'_, G, Match<'_, G>>>, usize) -> Result<Figure>;

/// The mean over the seats, whose games are independent and equally many.
fn over_seats(figures: &[Figure]) -> (f64, Option<Estimate>) {
    let seats = figures.len() as f64;
    let mean = figures.iter().map(|figure| figure.0).sum::<f64>() / seats;
    let samples = figures.iter().filter_map(|figure| figure.1).reduce(|a, b| (a.0 + b.0, a.1 + b.1));
    (mean, samples.map(|(variances, games)| Estimate::of_mean(mean, (variances / seats).sqrt(), games, Label::new(""))))
}

impl<'a, G: ChoiceGame> Tournament<'a, G> {
    pub(super) fn new(game: &'a G, payoff: Payoff<'a, G>, seating: Seating) -> Self {
        Tournament { game, payoff, entrants: Vec::new(), seating, gap: 0.0, remarks: Vec::new() }
    }

    /// Enters a strategy.
    pub fn entrant<D: IntoChoice<G::Choice>>(
        mut self,
        name: impl Into<String>,
        strategy: impl Fn(&G::State) -> D + Sync + 'a,
    ) -> Self {
        self.entrants.push((name.into(), Box::new(Plain(strategy))));
        self
    }

    /// Enters a strategy that uses the dice, as one that bluffs must.
    pub fn dice_entrant<D: IntoChoice<G::Choice>>(
        mut self,
        name: impl Into<String>,
        strategy: impl Fn(&G::State, &mut Dice) -> D + Sync + 'a,
    ) -> Self {
        self.entrants.push((name.into(), Box::new(UsingDice(strategy))));
        self
    }

    /// Enters an equilibrium. It sees only its own view, though the other entrants are given the whole state.
    ///
    /// Have those look at it only through the view, or they will be cheating. A best reply that is entered replies only
    /// from its own seat. In the other seat it plays the strategy that it was a reply to.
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
        self.entrants.push((name.into(), Box::new(AtRandom)));
        self
    }

    /// Has each row's strategy always be player 0, against the column's in all the other seats, however many they are.
    /// Only player 0's own points count.
    pub fn first_seat_only(self) -> Self {
        Tournament { seating: Seating::FirstSeat, ..self }
    }

    /// Solves each pairing.
    ///
    /// # Errors
    /// If there are no entrants, two share a name or a payoff isn't finite, and as for [`exact`](Playable::exact). Also
    /// for three or more players, unless the seats rotate; and for a pairing that may never end, unless the rules have
    /// an [`endless_worth`](ChoiceGame::endless_worth).
    pub fn exact(&self) -> Result<Standings>
    where
        G: ChoiceGame<State: Clone + Eq + Hash, Outcome: Ord>,
    {
        self.standings(None, &|game, seat| {
            let odds = game.exact()?;
            let payoffs = odds.outcomes().iter().map(|(outcome, chance)| chance * (self.payoff)(outcome, seat));
            let payoff = caught(|| Ok(payoffs.sum::<f64>()))? + self.of_endless_games(odds.never_ends(), seat)?;
            Ok((payoff + odds.mean_score()?, None))
        })
    }

    /// What the games that never end add to a mean.
    fn of_endless_games(&self, chance: f64, seat: usize) -> Result<f64> {
        if chance == 0.0 {
            return Ok(0.0);
        }
        let unsaid = || {
            let chance = text::probability(chance);
            Error::new(format!("the game never ends, with a probability of {chance}. {SAY_WHAT_ENDLESS_IS_WORTH}"))
        };
        Ok(chance * endless_worth(self.game, seat)?.ok_or_else(unsaid)?)
    }

    /// Simulates each pairing. Where there is both a payoff and a score, the interval errs on the wide side.
    ///
    /// # Errors
    /// As for [`exact`](Self::exact), and as for [`simulate`](Playable::simulate).
    pub fn simulate(&self, trials: impl Into<Trials>) -> Result<Standings>
    where
        G: ChoiceGame<Outcome: Ord + Hash + Send> + Sync,
    {
        let trials: Trials = trials.into();
        let seed = trials.checked()?.seed;
        self.standings(Some(seed), &|game, seat| {
            let run = game.simulate(trials.seed(if seat == 0 { seed } else { derived_seed(seed, seat as u64) }))?;
            let payoff = caught(|| run.outcomes().mean_of(|outcome| (self.payoff)(outcome, seat)))?;
            let sd = run.outcomes().mean_of(|outcome| ((self.payoff)(outcome, seat) - payoff).powi(2))?.sqrt()
                + run.scores().sd()?;
            Ok((payoff + run.scores().mean()?, Some((sd * sd, run.outcomes().games()))))
        })
    }

    /// The seats that a row's strategy takes. `met` has a bit for each player who has had a choice, and `seen` for each
    /// who may have one, however rarely.
    fn seats(&self, met: u64, seen: u64) -> Result<Vec<usize>> {
        require!(
            self.seating != Seating::Duel || met.count_ones() <= 2,
            "this game has more than two players, so each strategy should take every seat in turn. Use \
             rotating_tournament(|outcome, player| …), which says what an outcome is worth to each. To have each row's \
             strategy always be player 0, add .first_seat_only()"
        );
        if self.seating != Seating::Rotating || met == 0 {
            return Ok(vec![0]);
        }
        require_few_players(met.ilog2().max(self.game.players().saturating_sub(1) as u32) as usize)?;
        let is_there = |seat: usize| seat < self.game.players() || seen >> seat & 1 == 1;
        let is_free = |seat: usize| is_there(seat) && !self.game.has_strategy(seat, Internal);
        Ok(Vec::from_iter((0..64).filter(|&seat| met >> seat & 1 == 1 || is_free(seat))))
    }

    /// Refuses a table that leaves a seat out, or whose rows' strategies were never used.
    fn check_seats(&self, met: u64, seen: u64, outcomes: &[G::Outcome]) -> Result<()> {
        if self.seating != Seating::Rotating {
            require!(
                met == 0 || met & 1 == 1 || self.entrants.len() == 1,
                "each row's strategy is player 0's, but that player had no choice to make. Number the players from 0, \
                 or use rotating_tournament(|outcome, player| …), which puts it in each seat that is free"
            );
            return Ok(());
        }
        let players = (met | seen).checked_ilog2().unwrap_or(0) as usize + 1;
        count_players(self.game, players, outcomes, &*self.payoff).map(drop)
    }

    fn standings(&self, seed: Option<u64>, play: PlayPairing<'_, G>) -> Result<Standings> {
        require!(!self.entrants.is_empty(), "the tournament has no entrants: add some with .entrant(name, strategy)");
        for (place, (name, _)) in self.entrants.iter().enumerate() {
            require!(self.entrants[..place].iter().all(|other| other.0 != *name), "two entrants are named {name:?}");
        }
        let (seats_met, rotates) = (&AtomicU64::new(0), self.seating == Seating::Rotating);
        let (seen, outcomes) = if rotates { players_seen(self.game)? } else { (0, Vec::new()) };
        let pairing = |[row, column, seat]: [usize; 3]| {
            let ((first, ours), (second, theirs)) = (&self.entrants[row], &self.entrants[column]);
            let strategy = Match { sides: [&**ours, &**theirs], seat, seats_met };
            let whose = if self.seating == Seating::Duel { Whose::Lead } else { Whose::Seat(seat) };
            let figure = play(ScoredFor { game: &PlayedAs::new(self.game, strategy, None), whose }, seat)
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
            let seats = self.seats(met, seen)?;
            let has_rival = if rotates { seats.len() > 1 } else { met > 1 };
            let columns = if has_rival { rows } else { 1 };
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
        self.check_seats(seats_met.load(Relaxed), seen, &outcomes)?;
        let cell = |row, column| over_seats(&Vec::from_iter(seats.iter().map(|&seat| figures[&[row, column, seat]])));
        let results = (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect();
        let names = self.entrants.iter().map(|(name, _)| name.clone()).collect();
        Ok(Standings { names, results, seed, rotates, gap: self.gap, remarks: self.remarks.clone() })
    }
}
