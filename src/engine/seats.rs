//! How often each seat wins, when all play alike.

use std::collections::BTreeMap;
use std::hash::Hash;

use super::playable::Playable;
use super::simulate::Simulation;
use super::trials::Trials;
use crate::dice::Dice;
use crate::error::{Result, require};
use crate::rules::{
    ChoiceGame, Game, Internal, Limits, PlayedBy, Recollections, SAY_HOW_MANY, Strategy, checked_worth, count_players,
    players_seen, starts_with_secrets,
};
use crate::stats::Estimate;

/// Each player's chance of winning, from [`Computer::seats`](crate::Computer::seats) or [`PlayedBy::seats`].
///
/// The winner of a game is the player for whom its worth, with their own points, is highest. Players who tie share the win.
#[derive(Clone)]
pub struct Seats {
    pub(crate) chances: Vec<Estimate>,
    pub(crate) games: u64,
    pub(crate) ties: u64,
    seed: u64,
    pub(crate) seen: Seen,
    pub(crate) remarks: Vec<String>,
}

/// What the players were given to choose by.
#[derive(Clone, Copy)]
pub(crate) enum Seen {
    /// The rules hide nothing.
    Everything,
    View,
    /// The whole state, though the rules hide some of it.
    SecretsToo,
}

impl Seats {
    /// The chance of player 0, of player 1, and so on, each with its 95% interval.
    pub fn chances(&self) -> &[Estimate] {
        &self.chances
    }

    /// The seed that repeats this run, through [`Trials::seed`].
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

/// For a kind of choice and a seat, how often it was on offer in one game, and how often it was taken.
pub(super) type Log = BTreeMap<(usize, usize), [u32; 2]>;

/// What is kept of a game besides its outcome.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Record {
    points: Vec<i128>,
    /// The lowest and highest seats that had a turn.
    seats: [usize; 2],
    pub log: Log,
}

/// Notes a turn in a game's log, from the mover, the choices on offer and the one that was made.
type Scribe<'a, Choice> = dyn Fn(&mut Log, usize, &[Choice], &Choice) + Sync + 'a;

/// The same game, with a record beside its outcome.
pub(super) struct Seated<'a, 'g, G: ChoiceGame, S> {
    pub played: &'a PlayedBy<'g, G, S>,
    pub scribe: Option<&'a Scribe<'a, G::Choice>>,
}

impl<G: ChoiceGame, S: Strategy<G>> Game for Seated<'_, '_, G, S> {
    type State = (G::State, Record);
    type Outcome = (G::Outcome, Record);

    fn start(&self, dice: &mut Dice) -> Self::State {
        dice.clear_points();
        let state = self.played.start(dice);
        (state, Record { points: dice.points().each().to_vec(), seats: [usize::MAX, 0], log: Log::default() })
    }

    fn turn(&self, (state, Record { points, seats, log }): &mut Self::State, dice: &mut Dice) {
        let (game, seat) = (self.played.game, self.played.game.player(state));
        *seats = [seats[0].min(seat), seats[1].max(seat)];
        let offered = self.scribe.map(|_| game.free_choices(state, Internal));
        let choice = self.played.turn_with(state, &mut Recollections::default(), dice);
        if let Some((scribe, offered)) = self.scribe.zip(offered) {
            scribe(log, seat, &offered, &choice);
        }
        dice.points().each().clone_into(points);
    }

    fn outcome(&self, (state, record): &Self::State) -> Option<Self::Outcome> {
        self.played.outcome(state).map(|outcome| (outcome, record.clone()))
    }

    fn check(&self) -> Result<()> {
        self.played.check()
    }

    fn limits(&self) -> Limits {
        self.played.limits()
    }
}

impl<G: ChoiceGame<Outcome: Ord + Hash + Send> + Sync, S: Strategy<G> + Sync> PlayedBy<'_, G, S> {
    /// Does going first matter? Simulates games, and gives each player's chance of winning.
    ///
    /// `worth` says what an outcome is worth to a player, as for [`computer`](crate::Choosable::computer).
    ///
    /// # Errors
    /// If a worth isn't finite, and as for [`simulate`](Playable::simulate). Unless the rules say how many
    /// [`players`](ChoiceGame::players) there are, it is also an error if one seems to have had no turn.
    pub fn seats(&self, worth: impl Fn(&G::Outcome, usize) -> f64, trials: impl Into<Trials>) -> Result<Seats> {
        self.seats_seeing(Seen::SecretsToo, &worth, trials.into())
    }

    /// `seen` is what the strategy is given, if the rules hide things.
    pub(super) fn seats_seeing(&self, seen: Seen, worth: &Worth<'_, G>, trials: Trials) -> Result<Seats> {
        let run = Seated { played: self, scribe: None }.simulate(trials)?;
        judge(self.game, &run, seen, worth, &mut |_, _, _| ())
    }
}

type Worth<'a, G> = dyn Fn(&<G as ChoiceGame>::Outcome, usize) -> f64 + 'a;

/// Finds who won each game. `see` is shown each record, how many games had it, and each player's share of the win.
pub(super) fn judge<G: ChoiceGame<Outcome: Ord>>(
    game: &G,
    run: &Simulation<(G::Outcome, Record)>,
    seen: Seen,
    worth: &Worth<'_, G>,
    see: &mut dyn FnMut(&Record, u64, &[f64]),
) -> Result<Seats> {
    let endings = Vec::from_iter(run.outcomes().iter().map(|(ending, _)| ending));
    let own = |record: &Record, seat: usize| record.points.get(seat).map_or(0.0, |&it| it as f64);
    let met = endings.iter().map(|(_, it)| it.points.len().max(it.seats[1].saturating_add(1))).max();
    let probed = players_seen(game)?.0.checked_ilog2().unwrap_or(0) as usize + 1;
    let players = count_players(game, met.unwrap_or(1).max(probed), &endings, &|(outcome, record), seat| {
        worth(outcome, seat) + own(record, seat)
    })?;
    require!(
        players > 1,
        "only player 0 ever had a turn, so there are no seats to compare. In a game for several, the rules say whose \
         turn it is with fn player(&self, state) -> usize. If they do, {SAY_HOW_MANY}"
    );
    require!(
        game.players() > 0 || endings.iter().any(|ending| ending.1.seats[0] == 0),
        "player 0 never had a turn. Number the players from 0, in the rules and in the worth. If they are, {SAY_HOW_MANY}"
    );
    let (mut wins, mut ties) = (vec![0.0; players], 0);
    for ((outcome, record), count) in run.outcomes().iter() {
        let result = |seat| Ok(checked_worth(worth(outcome, seat), seat)? + own(record, seat));
        let results = (0..players).map(result).collect::<Result<Vec<f64>>>()?;
        let has_won = |result: &f64| results.iter().all(|it| it <= result);
        let winners = results.iter().filter(|it| has_won(it)).count();
        let shares = Vec::from_iter(results.iter().map(|it| f64::from(has_won(it)) / winners as f64));
        wins.iter_mut().zip(&shares).for_each(|(wins, share)| *wins += count as f64 * share);
        ties += if winners > 1 { count } else { 0 };
        see(record, count, &shares);
    }
    let games = run.outcomes().games();
    let chance = |wins: &f64| match ties {
        0 => Estimate::of_chance(*wins as u64, games),
        _ => Estimate::of_share(wins / games as f64, games as f64),
    };
    let mut remarks = Vec::new();
    if games > 1 && run.outcomes().iter().count() == 1 && run.turns().iter().count() == 1 {
        remarks.push(
            "Every game had the same outcome and the same length. If there is no luck in the rules or the strategy, \
             these are one game over and over, and the intervals mean nothing."
                .to_string(),
        );
    }
    let seen = if starts_with_secrets(game, 0)? { seen } else { Seen::Everything };
    Ok(Seats { chances: wins.iter().map(chance).collect(), games, ties, seed: run.seed(), seen, remarks })
}
