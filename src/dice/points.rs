//! Each player's points, and which of them make up the one score that a result reports.

use crate::error::{Error, Result};
use crate::label::Label;

/// A tournament keeps the seats that it has met in the bits of a `u64`.
pub(crate) const MOST_PLAYERS: usize = 60;

/// Whose points are the score.
#[derive(Clone, Copy, Default)]
pub(crate) enum Whose {
    /// As `Lead`, but a result has no score if a third player has points.
    #[default]
    Unsaid,
    /// Player 0's less player 1's.
    Lead,
    /// A seat's, which may have none.
    Seat(usize),
    /// Those of a player whom the user has named.
    Player(usize),
}

// It is `pub` only so that a coach can name it, and is not exported.
#[derive(Clone, Default)]
pub struct Points {
    /// As far as the last player who has scored. They are too wide to overflow, so a driver needn't clear them.
    each: Vec<i128>,
    pub(super) whose: Whose,
    /// These two last as long as the dice do, since they tell of the rules and not of one game.
    pub(super) has_bare_score: bool,
    pub(super) has_rival: bool,
}

impl Points {
    /// Gives what that adds to the score.
    #[inline]
    pub(super) fn add(&mut self, player: usize, points: i128) -> i128 {
        if player >= self.each.len() {
            self.each.resize(player + 1, 0);
        }
        self.each[player] = self.each[player].saturating_add(points);
        match (self.whose, player) {
            (Whose::Seat(wanted) | Whose::Player(wanted), _) => points * i128::from(player == wanted),
            (_, 0) => points,
            (_, 1) => -points,
            _ => 0,
        }
    }

    pub fn each(&self) -> &[i128] {
        &self.each
    }

    pub fn of(&self, player: usize) -> i128 {
        self.each.get(player).copied().unwrap_or(0)
    }

    /// The same as `each`, but empty where the rules never say whose the points are.
    pub fn named(&self) -> &[i128] {
        if self.has_bare_score { &[] } else { &self.each }
    }

    pub(super) fn clear(&mut self) {
        self.each.fill(0);
    }

    pub(crate) fn scorers(&self) -> Scorers {
        match self.whose {
            Whose::Unsaid => Scorers { count: self.each.len(), named: None },
            Whose::Player(player) => Scorers { count: self.each.len(), named: Some(player) },
            Whose::Lead | Whose::Seat(_) => Scorers::default(),
        }
    }

    #[inline(always)]
    pub(super) fn is_ambiguous(&self) -> bool {
        self.has_bare_score & self.has_rival
    }

    /// For a game whose parts are run with different dice.
    pub fn learn_from(&mut self, other: &Points) -> Result<()> {
        self.has_bare_score |= other.has_bare_score;
        self.has_rival |= other.has_rival;
        if self.is_ambiguous() { Err(whose_points()) } else { Ok(()) }
    }
}

#[cold]
pub(super) fn whose_points() -> Error {
    Error::new(
        "the rules call dice.score(points), but the game has more than one player, so it isn't clear whose points they \
         are. Write dice.score_for(player, points)",
    )
}

/// Whose points a run's score had to stand for.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Scorers {
    /// As far as the last player who has scored.
    count: usize,
    named: Option<usize>,
}

impl Scorers {
    pub fn are_several(self) -> bool {
        self.count > 1 && self.named.is_none()
    }

    /// What to call the score, if there is one.
    pub fn label(self) -> Result<Label> {
        match (self.count, self.named) {
            (count @ 1.., Some(player)) if player >= count => Err(Error::new(format!(
                "scored_for({player}) asks for a player who never scored. Players are numbered from 0, and the last who \
                 scored is player {}",
                count - 1
            ))),
            (0 | 1, _) | (_, Some(_)) => Ok(Label::new("Score")),
            (2, None) => Ok(Label::new("Player 0's points less player 1's")),
            _ => Err(Error::new(
                "three or more players have points, so the game has no one score. Say whose you want, as in \
                 game.scored_for(2).exact() or game.scored_for(2).simulate(games)",
            )),
        }
    }
}
