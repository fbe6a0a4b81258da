//! A runner's moves: their exact odds, and the usual mistakes in drawing them.

use impish::Label;

use crate::mark::Mark;
use crate::odds::{Counts, Odds, Value, likely_mistake};

#[derive(Clone, Copy)]
pub(crate) struct Runner {
    pub name: &'static str,
    /// It moves this many times in that many.
    pub moves: (u32, u32),
    pub speed: (u32, u32),
}

impl Runner {
    pub fn odds(self) -> Odds {
        let (moving, (low, top)) = (f64::from(self.moves.0) / f64::from(self.moves.1), self.speed);
        let moves = (low..=top).map(|step| (Value::Whole(step.into()), moving / f64::from(top - low + 1)));
        Odds::new(Label::new("Distance moved"), moves.chain([(Value::Whole(0), 1.0 - moving)]))
    }

    pub fn can_move(self, distance: i64) -> bool {
        let is_in_range = (i64::from(self.speed.0)..=i64::from(self.speed.1)).contains(&distance);
        (is_in_range && self.moves.0 > 0) || (distance == 0 && self.moves.0 < self.moves.1)
    }

    /// Whether the moves fit. `source` says where they were seen.
    pub fn hold(self, source: &str, moves: &Counts, level: f64, mark: &mut Mark) -> bool {
        let Some(sign) = self.odds().misfit(moves, level) else { return true };
        let sign = sign.strip_prefix("at most ").map_or(sign.clone(), |rest| format!("no more than {rest}"));
        mark.fail(format!("{source} moved {} by {sign}", self.name));
        mark.suspect(self.likely_mistake(moves));
        false
    }

    pub fn likely_mistake(self, moves: &Counts) -> Option<String> {
        let (name, (low, top)) = (self.name, self.speed);
        let ranges = [
            ("drops its top value: both ends count", (low, low.max(top.saturating_sub(1)))),
            ("goes one past its top value", (low, top + 1)),
            ("drops its lowest value", (top.min(low + 1), top)),
            ("starts one too low", (low.saturating_sub(1), top)),
            ("is one too low at both ends", (low.saturating_sub(1), top.saturating_sub(1))),
            ("is one too high at both ends", (low + 1, top + 1)),
        ];
        let ranges = ranges.map(|(slip, speed)| (format!("{name}'s range of moves {slip}"), Runner { speed, ..self }));
        let chances =
            (1..=10).map(|times| (times, 10)).chain([(1, 3), (2, 3), (1, 4), (3, 4), (5, 11), (6, 11), (4, 9), (5, 9)]);
        let (right_times, right_out_of) = self.moves;
        let chances = chances.map(|(times, out_of)| {
            let how_often =
                if times == out_of { "every turn".to_string() } else { format!("{times} times in {out_of}") };
            let words = format!("{name} moves {how_often}, not {right_times} in {right_out_of}");
            (words, Runner { moves: (times, out_of), ..self })
        });
        let right = self.odds().chances;
        let mistakes = ranges.into_iter().chain(chances).map(|(words, runner)| (words, runner.odds()));
        likely_mistake(moves, mistakes.filter(|(_, odds)| odds.chances != right))
    }
}
