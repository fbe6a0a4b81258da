//! What each choice cost, and how much of the result was luck.
//!
//! A game's value changes twice in a turn: with the choice, and then with the dice. So the value at the start, plus
//! the changes that choices made, leaves luck as the rest of the result. Backgammon programs measure it the same way.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use super::coach::AnyCoach;
use crate::engine::{ByHand, Move};
use crate::error::{Error, Result};
use crate::rules::ChoiceGame;
use crate::text::{self, Name};
use crate::view::words::Table;
use crate::view::words::choices::estimate;

pub struct Review<'a, G: ChoiceGame> {
    game: &'a G,
    coach: &'a AnyCoach<'a, G>,
    played: &'a ByHand<'a, G>,
    moves: Vec<Move<'a, G>>,
    people: BTreeSet<usize>,
}

/// A sum of many values carries rounding, which must not show as 1e-17.
fn figure(value: f64, among: f64) -> String {
    estimate(if value.abs() <= 1e-6 * among.abs() { 0.0 } else { value })
}

impl<'a, G: ChoiceGame<State: Clone, Outcome: Debug>> Review<'a, G> {
    pub fn new(game: &'a G, coach: &'a AnyCoach<'a, G>, played: &'a ByHand<'a, G>) -> Self {
        let moves = played.moves();
        let people = moves.iter().filter(|it| it.was_asked).map(|it| game.player(it.state)).collect();
        Review { game, coach, played, moves, people }
    }

    /// A game that was left has no outcome, and so no luck to speak of.
    pub fn text(&self, outcome: Option<&G::Outcome>) -> Result<String> {
        let mut parts = vec![match self.coach.is_exact() {
            true => "Review, against the best strategy:".to_string(),
            false => "Review, against the computer. Every figure but the result is an estimate:".to_string(),
        }];
        parts.push(self.choices()?.plain());
        if let Some(outcome) = outcome {
            let sides = if self.coach.is_exact() { vec![0] } else { self.people.iter().copied().collect() };
            for side in sides {
                parts.push(format!("\n{}", self.account(outcome, side)?.plain()));
            }
            if self.coach.is_exact() && self.people.contains(&1) {
                parts.push("These values are player 0's, so lower is better for player 1.".to_string());
            }
        }
        Ok(parts.join("\n"))
    }

    /// What a choice did to one side's value, and the coach's own choice if that is better for the player who chose.
    fn change(
        &self,
        Move { state, choice, was_asked, .. }: &Move<'_, G>,
        side: usize,
    ) -> Result<(f64, Option<G::Choice>)> {
        let opinion = self.coach.opinion(state, side)?;
        match opinion.options.iter().find(|option| option.0 == *choice) {
            Some((_, _, true)) => Ok((0.0, None)),
            Some((_, value, _)) => {
                let best = opinion.options.iter().find(|option| option.2);
                Ok((value - opinion.value, best.map(|option| option.0.clone())))
            }
            // The coach's game has this player fixed, so it counts the strategy as part of the luck.
            None if !was_asked => Ok((0.0, None)),
            None => Err(Error::new(format!("the coach's game has no choice {choice:?} in the state {state:?}"))),
        }
    }

    fn choices(&self) -> Result<Table> {
        let row = |turn: &Move<'_, G>| {
            let player = self.game.player(turn.state);
            let (change, better) = self.change(turn, player)?;
            let who = if self.people.len() > 1 { format!(", player {player}") } else { String::new() };
            Ok(vec![
                format!("{}{who}", turn.number),
                format!("{:?}", turn.state),
                Name::of(&turn.choice).text,
                better.map_or_else(String::new, |better| Name::of(&better).text),
                text::number(change.abs()),
            ])
        };
        let rows = self.moves.iter().filter(|turn| turn.was_asked).map(row).collect::<Result<_>>()?;
        Ok(Table::new(&["Turn", "Position", "You chose", "Better", "What it cost"], rows))
    }

    fn account(&self, outcome: &G::Outcome, side: usize) -> Result<Table> {
        let start = self.coach.opening(side)?;
        let result = self.coach.result(self.played.state(), outcome, self.played.points(), side)?;
        let mut by_player = BTreeMap::<usize, f64>::new();
        for turn in &self.moves {
            *by_player.entry(self.game.player(turn.state)).or_default() += self.change(turn, side)?.0;
        }
        let luck = result - start - by_player.values().sum::<f64>();
        let signed = |change: f64| {
            let words = figure(change, start.abs() + result.abs());
            if change > 0.0 && words != "0" { format!("+{words}") } else { words }
        };
        let mut rows = vec![vec!["Expected at the start".to_string(), figure(start, result)]];
        for (player, change) in by_player {
            let is_you = self.people.len() == 1 && self.people.contains(&player);
            let whose = if is_you { "Your".to_string() } else { format!("Player {player}'s") };
            rows.push(vec![format!("{whose} choices"), signed(change)]);
        }
        let name = if self.coach.is_exact() { "Luck" } else { "Luck, and the computer's own error" };
        rows.push(vec![name.to_string(), signed(luck)]);
        rows.push(vec!["Result".to_string(), text::number(result)]);
        Ok(Table::new(&["Choices and luck", &format!("Worth to player {side}")], rows))
    }
}
