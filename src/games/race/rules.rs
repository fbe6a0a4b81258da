use super::state::{RaceState, Winner};
use super::{postscript, transcript};
use crate::dice::Dice;
use crate::error::{Result, require};
use crate::games::speed::{IntoSpeed, Speed};
use crate::games::whole::Whole;
use crate::integer::Integer;
use crate::label::Label;
use crate::rules::Memo;
use crate::rules::Postscript;
use crate::rules::{Game, Internal, Turn};

/// Mario, fast but idle, races Bowser, slow but steady.
///
/// Each turn Mario stays put or moves, and then Bowser moves. Both always finish the turn, and positions are not
/// capped. The draws of a turn are whether Mario moves, how far if he does, and how far Bowser does.
///
/// | Setting | Default |
/// |---|---|
/// | [`finish`](Self::finish) | 100 |
/// | [`mario_moves`](Self::mario_moves) | 1 turn in 2 |
/// | [`mario_speed`](Self::mario_speed) | `1..=10` |
/// | [`bowser_speed`](Self::bowser_speed) | `1..=2` |
/// | [`mario_start`](Self::mario_start), [`bowser_start`](Self::bowser_start) | 0 |
/// | [`allow_ties`](Self::allow_ties) | `false` |
///
/// Each setter gives a changed copy, and leaves the original as it was. Settings are checked when the game is played:
/// a negative number, a range that is reversed or lacks its `=`, an impossible chance, a race in which nobody moves,
/// and positions beyond `u32::MAX` are errors.
///
/// ```
/// # use impish::prelude::*;
/// println!("{}", Race::default().finish(20).play()?);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Race {
    pub(super) finish: Whole,
    mario_moves: (Whole, Whole),
    mario_speed: Speed,
    bowser_speed: Speed,
    mario_start: Whole,
    bowser_start: Whole,
    allow_ties: bool,
}

impl Default for Race {
    fn default() -> Race {
        Race {
            finish: Whole(100),
            mario_moves: (Whole(1), Whole(2)),
            mario_speed: Speed::between(1, 10),
            bowser_speed: Speed::between(1, 2),
            mario_start: Whole(0),
            bowser_start: Whole(0),
            allow_ties: false,
        }
    }
}

impl Race {
    /// Where the finish line is.
    pub fn finish(&self, position: impl Integer) -> Race {
        Race { finish: Whole(position.widen()), ..*self }
    }

    /// Mario's chance of moving in a turn: `times` in `out_of`.
    pub fn mario_moves(&self, times: impl Integer, out_of: impl Integer) -> Race {
        Race { mario_moves: (Whole(times.widen()), Whole(out_of.widen())), ..*self }
    }

    /// How far Mario goes when he moves: a range, each distance equally likely, or one number.
    pub fn mario_speed(&self, steps: impl IntoSpeed) -> Race {
        Race { mario_speed: steps.into_speed(), ..*self }
    }

    /// How far Bowser goes in a turn: a range, each distance equally likely, or one number.
    pub fn bowser_speed(&self, steps: impl IntoSpeed) -> Race {
        Race { bowser_speed: steps.into_speed(), ..*self }
    }

    /// Where Mario starts.
    pub fn mario_start(&self, position: impl Integer) -> Race {
        Race { mario_start: Whole(position.widen()), ..*self }
    }

    /// Where Bowser starts.
    pub fn bowser_start(&self, position: impl Integer) -> Race {
        Race { bowser_start: Whole(position.widen()), ..*self }
    }

    /// Whether it is a tie when both reach the line in one turn. Otherwise Mario wins, as he moves first.
    pub fn allow_ties(&self, allow: bool) -> Race {
        Race { allow_ties: allow, ..*self }
    }

    #[inline]
    fn first_state(&self) -> RaceState {
        RaceState { mario: self.mario_start.get(), bowser: self.bowser_start.get() }
    }

    #[inline(always)]
    pub(super) fn marios_move(&self, dice: &mut Dice) -> u32 {
        let (times, out_of) = self.mario_moves;
        if dice.chance(times.get(), out_of.get()) { self.mario_speed.roll(dice) } else { 0 }
    }

    #[inline(always)]
    pub(super) fn bowsers_move(&self, dice: &mut Dice) -> u32 {
        self.bowser_speed.roll(dice)
    }
}

impl Game for Race {
    type State = RaceState;
    type Outcome = Winner;

    #[inline]
    fn start(&self, _dice: &mut Dice) -> RaceState {
        self.first_state()
    }

    #[inline(always)]
    fn turn(&self, state: &mut RaceState, dice: &mut Dice) {
        state.mario += self.marios_move(dice);
        state.bowser += self.bowsers_move(dice);
    }

    #[inline]
    fn outcome(&self, state: &RaceState) -> Option<Winner> {
        let finish = self.finish.get();
        if state.mario.max(state.bowser) < finish {
            return None;
        }
        Some(match (state.mario >= finish, state.bowser >= finish) {
            (true, true) if self.allow_ties => Winner::Tie,
            (true, _) => Winner::Mario,
            (false, _) => Winner::Bowser,
        })
    }

    fn check(&self) -> Result<()> {
        self.mario_start.checked("mario_start")?;
        self.bowser_start.checked("bowser_start")?;
        let finish = self.finish.checked("finish")?;
        self.mario_speed.check("mario_speed", "finish", finish)?;
        self.bowser_speed.check("bowser_speed", "finish", finish)?;
        let times = self.mario_moves.0.checked("the first number of mario_moves")?;
        let out_of = self.mario_moves.1.checked("the second number of mario_moves")?;
        require!(
            out_of > 0 && times <= out_of,
            "mario_moves is {times} in {out_of}, which is not a chance: the second number must be at least 1, and \
             at least the first"
        );
        let mario_can_move = times > 0 && self.mario_speed.can_move();
        require!(
            mario_can_move || self.bowser_speed.can_move() || self.outcome(&self.first_state()).is_some(),
            "bowser_speed is 0, mario_speed is {:?} and mario_moves is {times} in {out_of}: nobody moves, so the \
             race can never end",
            self.mario_speed
        );
        Ok(())
    }

    fn narrate(&self, turn: &Turn<'_, RaceState, Winner>) -> Option<String> {
        Some(transcript::lines(turn))
    }

    fn postscript(&self, states: &[RaceState]) -> Postscript {
        let ending = states.last().and_then(|state| self.outcome(state));
        ending.map(|ending| postscript::of(self.finish.get(), states, ending)).unwrap_or_default()
    }

    fn describe(&self, state: &RaceState, _: Internal) -> Option<String> {
        Some(format!("{state:?}"))
    }

    fn memo(&self) -> Memo<Self> {
        Memo::on()
    }

    fn outcome_label(&self) -> Label {
        Label::new("Winner")
    }
}
