use super::choice_game::{ChoiceGame, StateKeys, left_to_game, luck_before_choice};
use super::strategy::{Recollections, Strategy};
use crate::dice::Dice;
use crate::error::Result;
use crate::rules::game::{Game, Internal, LastWords};
use crate::rules::limits::Limits;
use crate::rules::memo::{Keys, Memo};

/// A [`ChoiceGame`] with a strategy for every choice, from [`played_by`](crate::Choosable::played_by). It is a [`Game`].
pub struct PlayedBy<'g, G, S> {
    pub(crate) game: &'g G,
    pub(crate) strategy: S,
}

impl<G: ChoiceGame, S: Strategy<G>> PlayedBy<'_, G, S> {
    /// Gives the choice that was made.
    #[inline(always)]
    pub(crate) fn turn_with(&self, state: &mut G::State, memory: &mut Recollections, dice: &mut Dice) -> G::Choice {
        dice.involve(self.game.player(state));
        // A closure here would not be inlined, which slows a playout by a third.
        let choice = match self.game.fixed_choice(state, dice, Internal) {
            Some(choice) => choice,
            None => self.strategy.choose(self.game, state, memory, dice),
        };
        self.strategy.observe(&choice);
        dice.open_with(|| format!("player {} chose {choice:?}", self.game.player(state)));
        self.game.turn(state, &choice, dice);
        luck_before_choice(self.game, state, dice);
        choice
    }

    fn keys(&self) -> StateKeys<G::State> {
        self.game.memo().0.expect("keys are used only for a game whose memo is on")
    }
}

impl<G: ChoiceGame, S: Strategy<G>> Game for PlayedBy<'_, G, S> {
    left_to_game!();

    fn check(&self) -> Result<()> {
        self.game.check()
    }

    fn start(&self, dice: &mut Dice) -> G::State {
        let mut state = dice.starting(|dice| self.game.start(dice));
        luck_before_choice(self.game, &mut state, dice);
        state
    }

    #[inline(always)]
    fn turn(&self, state: &mut G::State, dice: &mut Dice) {
        self.turn_with(state, &mut Recollections::default(), dice);
    }

    fn limits(&self) -> Limits {
        self.game.limits()
    }

    fn describe(&self, state: &G::State, _: Internal) -> Option<String> {
        Some(format!("{state:?}"))
    }

    fn last_words(&self, state: &G::State, you: Option<usize>, _: Internal) -> Option<LastWords> {
        let sentence = self.game.ending(&self.game.outcome(state)?, you)?;
        Some(LastWords { sentence, tells_the_outcome: true })
    }

    fn memo(&self) -> Memo<Self> {
        if self.game.memo().0.is_none() {
            return Memo::off();
        }
        Memo::with_keys(Keys {
            copy: |it: &Self, state| (it.keys().copy)(state),
            are_equal: |it, first, second| (it.keys().are_equal)(first, second),
            hash: |it, state, hasher| (it.keys().hash)(state, hasher),
        })
    }
}
