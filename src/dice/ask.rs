use std::fmt;

use crate::text::with_article;

/// What the rules asked of the dice. Every answer is an index from 0 to `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ask {
    pub kind: Kind,
    pub last: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Roll {
        low: i128,
    },
    /// True for an index below `times`.
    Chance {
        times: u64,
    },
    Pick,
}

impl Ask {
    /// The index that a script means by `value`, if this draw can give it.
    pub fn index_of(self, value: i64) -> Option<u64> {
        let index = match (self.kind, value) {
            (Kind::Roll { low }, _) => (value as u64).wrapping_sub(low as u64),
            (Kind::Chance { times: 1.. }, 1) => 0,
            (Kind::Chance { times }, 0) => times,
            (Kind::Chance { .. }, _) => return None,
            (Kind::Pick, _) => u64::try_from(value).ok()?,
        };
        (index <= self.last).then_some(index)
    }

    pub fn possible_values(self) -> String {
        match self.kind {
            Kind::Roll { low } => format!("{low} to {}", low + i128::from(self.last)),
            Kind::Chance { times: 0 } => "only 0".to_string(),
            Kind::Chance { times } if times > self.last => "only 1".to_string(),
            Kind::Chance { .. } => "1 or 0".to_string(),
            Kind::Pick => format!("an index from 0 to {}", self.last),
        }
    }
}

impl fmt::Display for Ask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = i128::from(self.last);
        match self.kind {
            Kind::Roll { low } => write!(f, "roll({low}..={})", low + last),
            Kind::Chance { times } => write!(f, "chance({times}, {})", last + 1),
            Kind::Pick if last == 0 => f.write_str("a pick from 1 item"),
            Kind::Pick => write!(f, "a pick from {} items", last + 1),
        }
    }
}

/// One draw of a played game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw {
    pub(super) ask: Ask,
    pub(super) index: u64,
}

impl Draw {
    /// The number rolled, if this was a roll.
    pub fn roll(&self) -> Option<i128> {
        if let Kind::Roll { low } = self.ask.kind { Some(low + i128::from(self.index)) } else { None }
    }

    /// The draw as a script gives it.
    pub fn value(&self) -> i64 {
        match self.ask.kind {
            Kind::Roll { low } => (low + i128::from(self.index)) as i64,
            Kind::Chance { times } => i64::from(self.index < times),
            Kind::Pick => self.index as i64,
        }
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (index, size) = (i128::from(self.index), i128::from(self.ask.last) + 1);
        match self.ask.kind {
            Kind::Roll { low } => write!(f, "rolled {}", low + index),
            Kind::Chance { times } if self.index < times => write!(f, "hit {} in {size} chance", with_article(times)),
            Kind::Chance { times } => write!(f, "missed {} in {size} chance", with_article(times)),
            Kind::Pick => write!(f, "picked item {} of {size}", index + 1),
        }
    }
}
