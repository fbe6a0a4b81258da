//! Where each turn ends, among the draws and notes that the dice keep.

use crate::dice::{Dice, Draw};
use crate::error::{Result, require};
use crate::rules::Limits;
use crate::text::{commas, counted};

#[derive(Clone, Copy)]
pub(crate) enum DrawsFrom<'a> {
    Seed(u64),
    Script(&'a [i64]),
}

impl DrawsFrom<'_> {
    pub fn dice(self, limits: &Limits) -> Dice {
        match self {
            DrawsFrom::Seed(seed) => Dice::seeded(seed, limits.draws_when_playing()),
            DrawsFrom::Script(script) => Dice::scripted(script, limits.draws_when_playing()),
        }
    }

    pub fn require_all_used(self, dice: &Dice) -> Result<()> {
        let (DrawsFrom::Script(script), used) = (self, dice.recorded().0.len()) else { return Ok(()) };
        require!(
            script.len() == used,
            "the list of draws is too long: it has {}, but the game ended after {used}",
            counted(script.len() as u64, "draw")
        );
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Log {
    /// How many draws and notes there were at the end of each turn, and the score.
    ends: Vec<(usize, usize, i64)>,
    /// Each player's points then, if the rules say whose they are.
    points: Vec<Box<[i128]>>,
}

impl Log {
    pub fn end_turn(&mut self, dice: &Dice) {
        let (draws, notes) = dice.recorded();
        self.ends.push((draws.len(), notes.len(), dice.score_so_far()));
        self.points.push(dice.points().named().into());
    }

    pub fn forget_after(&mut self, number: usize) {
        self.ends.truncate(number + 1);
        self.points.truncate(number + 1);
    }

    pub fn score(&self, number: usize) -> i64 {
        self.ends[number].2
    }

    pub fn points(&self, number: usize) -> &[i128] {
        &self.points[number]
    }

    /// The score in words, if there has been any.
    pub fn standing(&self, number: usize) -> Option<String> {
        let each =
            self.points[number].iter().enumerate().map(|(player, it)| format!("player {player} has {}", commas(it)));
        match self.points[number].len() {
            0 => self.ends.iter().any(|end| end.2 != 0).then(|| format!("Score: {}", commas(self.score(number)))),
            _ => Some(format!("Points: {}", Vec::from_iter(each).join(", "))),
        }
    }

    pub fn turn<'d>(&self, dice: &'d Dice, number: usize) -> (&'d [Draw], &'d [String]) {
        let start = number.checked_sub(1).map_or((0, 0, 0), |previous| self.ends[previous]);
        let (end, (draws, notes)) = (self.ends[number], dice.recorded());
        (&draws[start.0..end.0], &notes[start.1..end.1])
    }
}
