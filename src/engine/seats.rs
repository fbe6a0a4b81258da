//! How often each seat wins, when all play alike.

use std::hash::Hash;

use super::playable::Playable;
use super::trials::Trials;
use crate::dice::Dice;
use crate::error::{Result, require};
use crate::rules::{
    ChoiceGame, Game, Limits, PlayedBy, SAY_HOW_MANY, Strategy, checked_worth, count_players, players_seen,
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
    pub(crate) remarks: Vec<String>,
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

/// The same game, with an outcome that also has each player's points, and the lowest and highest seats that had a turn.
struct Seated<'a, 'g, G, S>(&'a PlayedBy<'g, G, S>);

impl<G: ChoiceGame, S: Strategy<G>> Game for Seated<'_, '_, G, S> {
    type State = (G::State, Vec<i128>, [usize; 2]);
    type Outcome = (G::Outcome, Vec<i128>, [usize; 2]);

    fn start(&self, dice: &mut Dice) -> Self::State {
        dice.clear_points();
        (self.0.start(dice), dice.points().each().to_vec(), [usize::MAX, 0])
    }

    fn turn(&self, (state, points, seats): &mut Self::State, dice: &mut Dice) {
        let seat = self.0.game.player(state);
        *seats = [seats[0].min(seat), seats[1].max(seat)];
        self.0.turn(state, dice);
        dice.points().each().clone_into(points);
    }

    fn outcome(&self, (state, points, seats): &Self::State) -> Option<Self::Outcome> {
        self.0.outcome(state).map(|outcome| (outcome, points.clone(), *seats))
    }

    fn check(&self) -> Result<()> {
        self.0.check()
    }

    fn limits(&self) -> Limits {
        self.0.limits()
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
        let run = Seated(self).simulate(trials)?;
        let endings = Vec::from_iter(run.outcomes().iter().map(|(ending, _)| ending));
        let own = |points: &[i128], seat: usize| points.get(seat).map_or(0.0, |&it| it as f64);
        let met = endings.iter().map(|(_, points, seats)| points.len().max(seats[1].saturating_add(1))).max();
        let seen = players_seen(self.game)?.0.checked_ilog2().unwrap_or(0) as usize + 1;
        let players = count_players(self.game, met.unwrap_or(1).max(seen), &endings, &|(outcome, points, _), seat| {
            worth(outcome, seat) + own(points, seat)
        })?;
        require!(
            players > 1,
            "only player 0 ever had a turn, so there are no seats to compare. In a game for several, the rules say whose \
             turn it is with fn player(&self, state) -> usize. If they do, {SAY_HOW_MANY}"
        );
        require!(
            self.game.players() > 0 || endings.iter().any(|ending| ending.2[0] == 0),
            "player 0 never had a turn. Number the players from 0, in the rules and in the worth. If they are, {SAY_HOW_MANY}"
        );
        let (mut wins, mut ties) = (vec![0.0; players], 0);
        for ((outcome, points, _), count) in run.outcomes().iter() {
            let result = |seat| Ok(checked_worth(worth(outcome, seat), seat)? + own(points, seat));
            let results = (0..players).map(result).collect::<Result<Vec<f64>>>()?;
            let winners: Vec<_> = (0..players).filter(|&seat| results.iter().all(|&it| it <= results[seat])).collect();
            winners.iter().for_each(|&seat| wins[seat] += count as f64 / winners.len() as f64);
            ties += if winners.len() > 1 { count } else { 0 };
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
        Ok(Seats { chances: wins.iter().map(chance).collect(), games, ties, seed: run.seed(), remarks })
    }
}
