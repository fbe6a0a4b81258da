//! How each kind of choice fares, in games between computers.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use super::playable::Playable;
use super::seats::{Log, Seated, Seats, Seen, judge};
use super::trials::Trials;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::rules::{ChoiceGame, PlayedBy, Strategy};
use crate::stats::{Estimate, Ratio, Tally};
use crate::text::{Name, commas};

const MOST_KINDS: usize = 1_000;

/// What a designer asks of a game, from [`Computer::playtest`](crate::Computer::playtest).
///
/// Every turn counts, a forced one too. A kind is on offer once in a turn, however many of its choices are. Choices within
/// one game are related, so each 95% interval comes from how the figure varies between whole games.
#[derive(Clone)]
pub struct Playtest {
    seats: Seats,
    turns: Tally<u64>,
    pub(crate) kinds: Vec<Fortune>,
    /// How often the taker of any choice won. Winners often have more turns, so it may be above a fair share.
    pub(crate) usual: f64,
}

/// How one kind of choice fared.
#[derive(Clone)]
pub(crate) struct Fortune {
    pub name: Name,
    pub offered: Estimate,
    pub taken: Estimate,
    /// `None` if it was never taken.
    pub won: Option<Estimate>,
}

impl Playtest {
    /// Each player's chance of winning.
    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    /// How long the games lasted.
    pub fn turns(&self) -> &Tally<u64> {
        &self.turns
    }

    /// How many times a game a kind of choice was on offer. The kind is named as the table shows it.
    ///
    /// # Errors
    /// If no such kind was ever on offer.
    pub fn offered(&self, kind: &str) -> Result<Estimate> {
        Ok(self.fortune(kind)?.offered.clone())
    }

    /// The share of those times on which it was taken.
    ///
    /// # Errors
    /// As for [`offered`](Self::offered).
    pub fn taken(&self, kind: &str) -> Result<Estimate> {
        Ok(self.fortune(kind)?.taken.clone())
    }

    /// The share of its takings after which the taker won. A strong choice and one made when ahead look alike here.
    ///
    /// # Errors
    /// If no such kind was ever taken.
    pub fn won(&self, kind: &str) -> Result<Estimate> {
        self.fortune(kind)?.won.clone().ok_or_else(|| Error::new(format!("{kind:?} was never taken")))
    }

    fn fortune(&self, kind: &str) -> Result<&Fortune> {
        self.kinds.iter().find(|it| it.name.text == kind).ok_or_else(|| {
            let some = Vec::from_iter(self.kinds.iter().take(12).map(|it| &it.name.text));
            Error::new(format!("no choice of the kind {kind:?} was ever on offer. The kinds include {some:?}"))
        })
    }
}

pub(super) fn playtest<G, S, Kind>(
    played: &PlayedBy<'_, G, S>,
    worth: &dyn Fn(&G::Outcome, usize) -> f64,
    trials: Trials,
    kind: &(dyn Fn(&G::Choice) -> Kind + Sync),
) -> Result<Playtest>
where
    G: ChoiceGame<Outcome: Ord + Hash + Send> + Sync,
    S: Strategy<G> + Sync,
    Kind: Debug + Ord + Send,
{
    // Kinds are numbered as the threads meet them.
    let numbers = Mutex::new(BTreeMap::new());
    let number = |choice: &G::Choice| {
        let (kind, mut numbers) = (kind(choice), numbers.lock().unwrap_or_else(PoisonError::into_inner));
        let next = numbers.len();
        *numbers.entry(kind).or_insert(next)
    };
    let scribe = |log: &mut Log, seat: usize, offered: &[G::Choice], choice: &G::Choice| {
        note_turn(log, seat, offered.iter().map(number).collect(), number(choice));
    };
    let run = Seated { played, scribe: Some(&scribe) }.simulate(trials)?;
    let numbers = numbers.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut counts = vec![Counts::default(); numbers.len()];
    let seats = judge(played.game, &run, Seen::View, worth, &mut |record, games, shares| {
        count_games(&mut counts, &record.log, games, shares);
    })?;
    let kinds = numbers.iter().map(|(kind, &number)| counts[number].fortune(Name::of(kind), seats.games)).collect();
    let [wins, takings] = [0, 1].map(|part| numbers.values().map(|&kind| counts[kind].won.totals()[part]).sum::<f64>());
    Ok(Playtest { seats, turns: run.turns().clone(), kinds, usual: wins / takings.max(1.0) })
}

fn note_turn(log: &mut Log, seat: usize, mut offered: Vec<usize>, taken: usize) {
    offered.sort_unstable();
    offered.dedup();
    if offered.last() >= Some(&MOST_KINDS) {
        Dice::refuse(Error::at_a_limit(format!(
            "the playtest met over {} kinds of choice. Give alike choices one name, such as the card without its target",
            commas(MOST_KINDS)
        )));
    }
    for kind in offered {
        let [offers, takings] = log.entry((kind, seat)).or_default();
        (*offers, *takings) = (offers.saturating_add(1), takings.saturating_add(u32::from(kind == taken)));
    }
}

#[derive(Clone, Default)]
struct Counts {
    taken: Ratio,
    won: Ratio,
}

fn count_games(counts: &mut [Counts], log: &Log, games: u64, shares: &[f64]) {
    let mut totals = BTreeMap::<usize, [f64; 3]>::new();
    for (&(kind, seat), times) in log {
        let ([offered, taken, won], [offers, takings]) = (totals.entry(kind).or_default(), times.map(f64::from));
        (*offered, *taken, *won) = (*offered + offers, *taken + takings, *won + takings * shares[seat]);
    }
    for (kind, [offered, taken, won]) in totals {
        counts[kind].taken.add(taken, offered, games);
        counts[kind].won.add(won, taken, games);
    }
}

impl Counts {
    fn fortune(&self, name: Name, games: u64) -> Fortune {
        let taken = self.taken.estimate().expect("a kind has a number only once it has been on offer");
        Fortune { name, offered: self.taken.tries_a_game(games), taken, won: self.won.estimate() }
    }
}
