use super::state::{ChaseState, Fate};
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

/// The imp runs down a tunnel for the exit, and the golem runs after it.
///
/// Each second the imp moves, and then the golem. Then the imp has escaped if it is at or past the exit; otherwise it
/// is caught if the golem is level with it or past it. The same verdict applies before the first second.
///
/// | Setting | Default |
/// |---|---|
/// | [`imp_speed`](Self::imp_speed) | `1..=7` |
/// | [`golem_speed`](Self::golem_speed) | `3..=4` |
/// | [`head_start`](Self::head_start) | 5 |
/// | [`exit`](Self::exit) | 50 |
/// | [`golem_must_pass`](Self::golem_must_pass) | `false` |
/// | [`capture_beats_exit`](Self::capture_beats_exit) | `false` |
///
/// Each setter gives a changed copy, and leaves the original as it was. Settings are checked when the game is played:
/// a negative number, a range that is reversed or lacks its `=`, a chase in which nobody moves, and positions
/// beyond `u32::MAX` are errors.
///
/// ```
/// # use impish::prelude::*;
/// println!("{}", Chase::default().head_start(8).play()?);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Chase {
    imp_speed: Speed,
    golem_speed: Speed,
    head_start: Whole,
    exit: Whole,
    golem_must_pass: bool,
    capture_beats_exit: bool,
}

impl Default for Chase {
    fn default() -> Chase {
        Chase {
            imp_speed: Speed::between(1, 7),
            golem_speed: Speed::between(3, 4),
            head_start: Whole(5),
            exit: Whole(50),
            golem_must_pass: false,
            capture_beats_exit: false,
        }
    }
}

impl Chase {
    /// The feet that the imp moves in a second: a range, each equally likely, or one number.
    pub fn imp_speed(&self, feet: impl IntoSpeed) -> Chase {
        Chase { imp_speed: feet.into_speed(), ..*self }
    }

    /// The feet that the golem moves in a second: a range, each equally likely, or one number.
    pub fn golem_speed(&self, feet: impl IntoSpeed) -> Chase {
        Chase { golem_speed: feet.into_speed(), ..*self }
    }

    /// Where the imp starts. The golem starts at 0.
    pub fn head_start(&self, feet: impl Integer) -> Chase {
        Chase { head_start: Whole(feet.widen()), ..*self }
    }

    /// Where the exit is. Beyond 200 feet, the transcript draws the tunnel to scale.
    pub fn exit(&self, feet: impl Integer) -> Chase {
        Chase { exit: Whole(feet.widen()), ..*self }
    }

    /// Whether a golem that is only level with the imp has yet to catch it. The transcript marks a shared foot `*`.
    pub fn golem_must_pass(&self, must_pass: bool) -> Chase {
        Chase { golem_must_pass: must_pass, ..*self }
    }

    /// Whether an imp that reaches the exit and is caught in the same second counts as caught.
    pub fn capture_beats_exit(&self, capture_wins: bool) -> Chase {
        Chase { capture_beats_exit: capture_wins, ..*self }
    }

    /// The four arguments of [`chase_simple`](crate::chase_simple): the two speeds, the head start and the exit.
    ///
    /// That function has no argument for `golem_must_pass` or `capture_beats_exit`, so they are left out.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// assert_eq!(Chase::default().head_start(9).numbers()?, ((1, 7), (3, 4), 9, 50));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the settings have a mistake.
    #[expect(clippy::type_complexity, reason = "these are the exercise's own types")]
    pub fn numbers(&self) -> Result<((u32, u32), (u32, u32), u32, u32)> {
        self.check()?;
        Ok((self.imp_speed.ends(), self.golem_speed.ends(), self.head_start.get(), self.exit.get()))
    }

    fn first_state(&self) -> ChaseState {
        ChaseState { imp: self.head_start.get(), golem: 0 }
    }
}

impl Game for Chase {
    type State = ChaseState;
    type Outcome = Fate;

    #[inline]
    fn start(&self, _dice: &mut Dice) -> ChaseState {
        self.first_state()
    }

    #[inline(always)]
    fn turn(&self, state: &mut ChaseState, dice: &mut Dice) {
        state.imp += self.imp_speed.roll(dice);
        state.golem += self.golem_speed.roll(dice);
    }

    #[inline]
    fn outcome(&self, &ChaseState { imp, golem }: &ChaseState) -> Option<Fate> {
        let is_out = imp >= self.exit.get();
        let is_caught = u64::from(golem) >= u64::from(imp) + u64::from(self.golem_must_pass);
        let escapes = is_out && !(is_caught && self.capture_beats_exit);
        (is_out || is_caught).then_some(if escapes { Fate::Escaped } else { Fate::Captured })
    }

    fn check(&self) -> Result<()> {
        self.head_start.checked("head_start")?;
        let exit = self.exit.checked("exit")?;
        self.imp_speed.check("imp_speed", "exit", exit)?;
        self.golem_speed.check("golem_speed", "exit", exit)?;
        require!(
            self.imp_speed.can_move() || self.golem_speed.can_move() || self.outcome(&self.first_state()).is_some(),
            "imp_speed and golem_speed are both 0: nobody moves, so the chase can never end"
        );
        Ok(())
    }

    fn narrate(&self, turn: &Turn<'_, ChaseState, Fate>) -> Option<String> {
        Some(transcript::line(self.exit.get(), turn))
    }

    fn postscript(&self, states: &[ChaseState]) -> Postscript {
        let ending = states.last().and_then(|state| self.outcome(state));
        ending.map(|ending| postscript::of(self.exit.get(), states, ending)).unwrap_or_default()
    }

    fn describe(&self, state: &ChaseState, _: Internal) -> Option<String> {
        Some(format!("{state:?}"))
    }

    fn memo(&self) -> Memo<Self> {
        Memo::on()
    }

    fn outcome_label(&self) -> Label {
        Label::new("Fate")
    }
}
