use std::any::type_name;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};

use super::defaults::note_default;
use crate::dice::Dice;
use crate::error::Result;
use crate::label::Label;
use crate::rules::game::{Internal, Turn};
use crate::rules::limits::Limits;
use crate::rules::postscript::Postscript;

/// The rules of a game in which each turn begins with a choice.
///
/// Every `ChoiceGame` is [`Choosable`](crate::Choosable): with a strategy it is an ordinary [`Game`](crate::Game), and
/// [`best`](crate::Choosable::best) finds the best strategy. Players see the whole state, unless the rules
/// [`hide`](Self::hide) some of it. What it shares with `Game` is explained there.
///
/// ```
/// use impish::prelude::*;
///
/// /// Roll a die, and keep it or roll once more.
/// struct SecondChance;
///
/// impl ChoiceGame for SecondChance {
///     type State = (u32, bool);
///     type Choice = &'static str;
///     type Outcome = u32;
///
///     fn start(&self, dice: &mut Dice) -> (u32, bool) {
///         (dice.roll(1..=6), false)
///     }
///
///     fn choices(&self, _state: &(u32, bool)) -> Vec<&'static str> {
///         vec!["keep", "roll"]
///     }
///
///     fn turn(&self, state: &mut (u32, bool), choice: &&'static str, dice: &mut Dice) {
///         *state = (if *choice == "roll" { dice.roll(1..=6) } else { state.0 }, true);
///     }
///
///     fn outcome(&self, &(face, is_final): &(u32, bool)) -> Option<u32> {
///         is_final.then_some(face)
///     }
/// }
///
/// let best = SecondChance.best(|&face| face.into())?;
/// assert!((best.value() - 4.25).abs() < 1e-12);
/// assert_eq!(best.choice(&(3, false)), Some("roll"));
/// # Ok::<(), Error>(())
/// ```
pub trait ChoiceGame {
    /// As [`Game::State`](crate::Game::State). The players know nothing that isn't in it.
    ///
    /// A state of numbers and fixed-size arrays is solved several times faster than one with a `Vec` or a `String`.
    type State: Debug;

    /// What a player can do. A type of your own needs `#[derive(Clone, Debug, PartialEq)]`.
    type Choice: Clone + Debug + PartialEq;

    /// As [`Game::Outcome`](crate::Game::Outcome).
    type Outcome;

    /// As [`Game::start`](crate::Game::start).
    fn start(&self, dice: &mut Dice) -> Self::State;

    /// The luck that comes before each choice, such as throwing the dice that weren't kept. By default there is none.
    ///
    /// It runs after `start` and after each `turn`, unless the game is over, and it may end the game. The same code at
    /// the end of `turn` would give the same game. But here, [`best`](crate::Choosable::best) follows a throw once,
    /// however many choices lead to it.
    ///
    /// If a throw leaves the player with no move, either end the game there, or offer a single choice such as `Pass`.
    /// In a transcript, the throw is shown on the line of the turn before it.
    fn before_choice(&self, state: &mut Self::State, dice: &mut Dice) {
        let _ = (state, dice);
    }

    /// Whose choice it is, from 0. By default every choice is player 0's.
    fn player(&self, state: &Self::State) -> usize {
        let _ = state;
        0
    }

    /// How many players there are. It is needed only if one of them seldom or never has a turn.
    ///
    /// The default is 0, which stands for all who are seen to have a turn.
    fn players(&self) -> usize {
        0
    }

    /// What that player may do. There must be at least one choice, unless the game is over.
    fn choices(&self, state: &Self::State) -> Vec<Self::Choice>;

    /// Plays one turn, once the choice is made.
    fn turn(&self, state: &mut Self::State, choice: &Self::Choice, dice: &mut Dice);

    /// As [`Game::outcome`](crate::Game::outcome).
    fn outcome(&self, state: &Self::State) -> Option<Self::Outcome>;

    /// Takes out of a state what one player can't see, such as the other hands. By default they see it all.
    ///
    /// What is left is that player's *view*. It is all that the [computer](crate::Choosable::computer) is given, and all
    /// that [`play_yourself`](crate::Interactive::play_yourself) shows. Two states that look alike to the player must
    /// leave equal views, so sort the cards that go back into a deck. A player remembers only what the view holds.
    ///
    /// It needs [`redeal`](Self::redeal) beside it.
    fn hide(&self, state: &mut Self::State, viewer: usize) {
        let _ = (state, viewer);
        note_default::<Self>();
    }

    /// Puts back at random what [`hide`](Self::hide) took out, so that the view is a whole state again.
    ///
    /// The player to move must then have the same view and the same choices as before. Both are checked as the game runs.
    fn redeal(&self, state: &mut Self::State, dice: &mut Dice) {
        let _ = (state, dice);
        note_default::<Self>();
    }

    /// What a game that never ends is worth to a player, in the unit of the payoff. Its scores add to that.
    ///
    /// [`best`](crate::Choosable::best) asks for player 0's. With `None`, the default, it refuses a game in which a
    /// player would do best never to finish. Give the payoff of a draw. In a game for one, it may be worse than any ending.
    fn endless_worth(&self, player: usize) -> Option<f64> {
        let _ = player;
        None
    }

    /// As [`Game::check`](crate::Game::check).
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// As [`Game::check_state`](crate::Game::check_state).
    fn check_state(&self, state: &Self::State) -> Result<()> {
        let _ = state;
        Ok(())
    }

    /// As [`Game::narrate`](crate::Game::narrate). The turn's first note says what was chosen.
    fn narrate(&self, turn: &Turn<'_, Self::State, Self::Outcome>) -> Option<String> {
        let _ = turn;
        None
    }

    /// How the game ended, as a sentence in the players' words: "You lost 2 chips."
    ///
    /// A transcript then ends with `After 3 turns: ` and that sentence. `you` is the player at the keyboard, if there is
    /// exactly one. With `None`, the default, the transcript gives the outcome as it is.
    fn ending(&self, outcome: &Self::Outcome, you: Option<usize>) -> Option<String> {
        let _ = (outcome, you);
        None
    }

    /// As [`Game::postscript`](crate::Game::postscript).
    fn postscript(&self, states: &[Self::State]) -> Postscript {
        let _ = states;
        Postscript::new()
    }

    /// As [`Game::outcome_label`](crate::Game::outcome_label).
    fn outcome_label(&self) -> Label {
        Label::new("Outcome")
    }

    /// As [`Game::limits`](crate::Game::limits).
    fn limits(&self) -> Limits {
        Limits::new()
    }

    /// As [`Game::memo`](crate::Game::memo), with [`ChoiceMemo::on()`]. Strategies must then be pure, as the rules are.
    fn memo(&self) -> ChoiceMemo<Self::State> {
        ChoiceMemo::off()
    }

    /// The type that has the user's own methods.
    #[doc(hidden)]
    fn author(&self, _: Internal) -> &'static str {
        type_name::<Self>()
    }

    /// Whether `with_player` has given this player a strategy.
    #[doc(hidden)]
    fn has_strategy(&self, _player: usize, _: Internal) -> bool {
        false
    }

    /// Whether it has taken this state's choice over.
    #[doc(hidden)]
    fn is_fixed(&self, state: &Self::State, _: Internal) -> bool {
        self.has_strategy(self.player(state), Internal)
    }

    /// The choice there, if it has.
    #[doc(hidden)]
    fn fixed_choice(&self, _: &Self::State, _: &mut Dice, _: Internal) -> Option<Self::Choice> {
        None
    }

    /// The choices that there would be if it hadn't.
    #[doc(hidden)]
    fn free_choices(&self, state: &Self::State, _: Internal) -> Vec<Self::Choice> {
        self.choices(state)
    }
}

/// What follows the start and each turn.
#[inline(always)]
pub(crate) fn luck_before_choice<G: ChoiceGame>(game: &G, state: &mut G::State, dice: &mut Dice) {
    if game.outcome(state).is_none() {
        game.before_choice(state, dice);
    }
}

/// A [`Memo`](crate::Memo) for a [`ChoiceGame`].
pub struct ChoiceMemo<State>(pub(super) Option<StateKeys<State>>);

pub(super) struct StateKeys<State> {
    pub copy: fn(&State) -> State,
    pub are_equal: fn(&State, &State) -> bool,
    pub hash: fn(&State, &mut dyn Hasher),
}

impl<State> ChoiceMemo<State> {
    /// Run the strategy and the rules for every turn of every game.
    pub fn off() -> Self {
        ChoiceMemo(None)
    }

    /// Remember moves where that is faster.
    pub fn on() -> Self
    where
        State: Clone + Eq + Hash,
    {
        ChoiceMemo(Some(StateKeys {
            copy: State::clone,
            are_equal: State::eq,
            hash: |state, mut hasher| state.hash(&mut hasher),
        }))
    }
}

impl<State> Debug for ChoiceMemo<State> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "ChoiceMemo::on()" } else { "ChoiceMemo::off()" })
    }
}

/// The methods that every wrapper of a `ChoiceGame` leaves to its `game`.
macro_rules! left_to_game {
    () => {
        type State = G::State;
        type Outcome = G::Outcome;

        #[inline]
        fn outcome(&self, state: &G::State) -> Option<G::Outcome> {
            self.game.outcome(state)
        }

        fn check_state(&self, state: &G::State) -> $crate::error::Result<()> {
            self.game.check_state(state)
        }

        fn narrate(&self, turn: &$crate::rules::game::Turn<'_, G::State, G::Outcome>) -> Option<String> {
            self.game.narrate(turn)
        }

        fn postscript(&self, states: &[G::State]) -> $crate::rules::postscript::Postscript {
            self.game.postscript(states)
        }

        fn outcome_label(&self) -> $crate::label::Label {
            self.game.outcome_label()
        }
    };
}
pub(super) use left_to_game;
