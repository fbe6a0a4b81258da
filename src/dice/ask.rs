use std::fmt;

use crate::text::{number, with_article};

/// What the rules asked of the dice. Every answer is an index from 0 to `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ask {
    pub question: Question,
    pub last: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Roll {
        low: i128,
    },
    /// True for an index below `times`.
    Chance {
        times: u64,
    },
    Pick,
    /// So many dice or cards at once. Only a fork asks this, and it then has a die or a hand.
    Hand,
    /// A decimal number, whose bits are the index. Only a record has this.
    Smooth,
}

/// The weight of one branch of a draw: `times` of its equally likely indices.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Share {
    pub times: u64,
    last: u64,
}

impl Share {
    pub fn out_of(self) -> u128 {
        u128::from(self.last) + 1
    }

    /// What to multiply a chance by, and what then to divide it by, with the least rounding.
    pub(super) fn as_floats(self) -> (f64, f64) {
        let size = self.last as f64 + 1.0;
        if self.times == 1 { (1.0, size) } else { (self.times as f64 / size, 1.0) }
    }
}

impl Ask {
    /// The weight of the branch that begins at an index.
    #[inline(always)]
    pub fn share(self, index: u64) -> Share {
        let times = match self.question {
            Question::Chance { times } if index < times => times,
            Question::Chance { times } => self.last - times + 1,
            Question::Roll { .. } | Question::Pick | Question::Hand | Question::Smooth => 1,
        };
        Share { times, last: self.last }
    }

    /// Whether its branches all weigh the same.
    pub fn is_even(self) -> bool {
        matches!(self.question, Question::Roll { .. } | Question::Pick)
    }

    pub fn branches(self) -> f64 {
        match self.question {
            Question::Chance { times } => 1.0 + f64::from((1..=self.last).contains(&times)),
            Question::Roll { .. } | Question::Pick | Question::Hand | Question::Smooth => self.last as f64 + 1.0,
        }
    }

    /// The first index of a branch, by its number.
    pub fn start_of(self, branch: u64) -> u64 {
        branch * self.share(0).times
    }

    /// The index that a script means by `value`, if this draw can give it.
    pub fn index_of(self, value: i64) -> Option<u64> {
        let index = match (self.question, value) {
            (Question::Roll { low }, _) => (value as u64).wrapping_sub(low as u64),
            (Question::Chance { times: 1.. }, 1) => 0,
            (Question::Chance { times }, 0) => times,
            (Question::Chance { .. }, _) => return None,
            (Question::Pick | Question::Hand | Question::Smooth, _) => u64::try_from(value).ok()?,
        };
        (index <= self.last).then_some(index)
    }

    pub fn possible_values(self) -> String {
        match self.question {
            Question::Roll { low } => format!("{low} to {}", low + i128::from(self.last)),
            Question::Chance { times: 0 } => "only 0".to_string(),
            Question::Chance { times } if times > self.last => "only 1".to_string(),
            Question::Chance { .. } => "1 or 0".to_string(),
            Question::Pick | Question::Hand | Question::Smooth => format!("an index from 0 to {}", self.last),
        }
    }
}

impl fmt::Display for Ask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = i128::from(self.last);
        match self.question {
            Question::Roll { low } => write!(f, "roll({low}..={})", low + last),
            Question::Chance { times } => write!(f, "chance({times}, {})", last + 1),
            Question::Hand => write!(f, "a throw or deal of {last}"),
            Question::Smooth => f.write_str("a smooth draw"),
            Question::Pick if last == 0 => f.write_str("a pick from 1 item"),
            Question::Pick => write!(f, "a pick from {} items", last + 1),
        }
    }
}

/// One draw of a played game.
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    pub(super) ask: Ask,
    pub(super) index: u64,
    /// What was picked, thrown or dealt. Of a hand's draws, the last has the words for them all.
    pub(super) words: Option<Box<str>>,
}

impl Draw {
    /// For a roll or a smooth draw, the verb and the number. A transcript gives the verb once for a run of them.
    pub fn number(&self) -> Option<(&'static str, String)> {
        match self.ask.question {
            Question::Roll { low } => Some(("rolled", (low + i128::from(self.index)).to_string())),
            Question::Smooth => Some(("drew", number(f64::from_bits(self.index)))),
            _ => None,
        }
    }

    /// The draw as a script gives it.
    pub fn value(&self) -> i64 {
        match self.ask.question {
            Question::Roll { low } => (low + i128::from(self.index)) as i64,
            Question::Chance { times } => i64::from(self.index < times),
            Question::Pick | Question::Hand | Question::Smooth => self.index as i64,
        }
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(words) = &self.words {
            return f.write_str(words);
        }
        if let Some((verb, number)) = self.number() {
            return write!(f, "{verb} {number}");
        }
        let size = i128::from(self.ask.last) + 1;
        match self.ask.question {
            Question::Chance { times } if self.index < times => {
                write!(f, "hit {} in {size} chance", with_article(times))
            }
            Question::Chance { times } => write!(f, "missed {} in {size} chance", with_article(times)),
            // The rest have their `words`, or are part of a shuffle.
            _ => Ok(()),
        }
    }
}
