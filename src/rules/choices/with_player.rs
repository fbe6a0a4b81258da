//! The wrappers that leave a `ChoiceGame`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::choice_game::{ChoiceGame, ChoiceMemo, left_to_game};
use super::strategy::Strategy;
use crate::dice::Dice;
use crate::rules::game::Internal;
use crate::rules::limits::Limits;
use crate::rules::wrappers::{Limited, Patiently};

macro_rules! choosing_left_to_game {
    () => {
        left_to_game!();
        type Choice = G::Choice;

        fn start(&self, dice: &mut Dice) -> G::State {
            self.game.start(dice)
        }

        #[inline]
        fn before_choice(&self, state: &mut G::State, dice: &mut Dice) {
            self.game.before_choice(state, dice);
        }

        fn player(&self, state: &G::State) -> usize {
            self.game.player(state)
        }

        #[inline]
        fn turn(&self, state: &mut G::State, choice: &G::Choice, dice: &mut Dice) {
            self.game.turn(state, choice, dice);
        }

        fn memo(&self) -> ChoiceMemo<G::State> {
            self.game.memo()
        }
    };
}

/// A [`ChoiceGame`] with one player's strategy fixed, from [`with_player`](crate::Choosable::with_player).
pub struct WithPlayer<'g, G, S> {
    game: &'g G,
    player: usize,
    strategy: S,
    has_had_a_turn: AtomicBool,
}

impl<'g, G: ChoiceGame, S: Strategy<G>> WithPlayer<'g, G, S> {
    pub(crate) fn new(game: &'g G, player: usize, strategy: S) -> Self {
        WithPlayer { game, player, strategy, has_had_a_turn: AtomicBool::new(false) }
    }

    /// Its results then have no note to say so.
    pub(crate) fn who_may_have_no_turn(self) -> Self {
        WithPlayer { has_had_a_turn: AtomicBool::new(true), ..self }
    }

    fn is_ours(&self, state: &G::State) -> bool {
        let is_ours = self.game.player(state) == self.player && !self.game.is_fixed(state, Internal);
        // Threads that only read it don't slow each other down.
        if is_ours && !self.has_had_a_turn.load(Relaxed) {
            self.has_had_a_turn.store(true, Relaxed);
        }
        is_ours
    }
}

impl<G: ChoiceGame, S: Strategy<G>> ChoiceGame for WithPlayer<'_, G, S> {
    choosing_left_to_game!();

    fn choices(&self, state: &G::State) -> Vec<G::Choice> {
        let foreseen = self.is_ours(state).then(|| self.strategy.foreseen(state)).flatten();
        foreseen.map_or_else(|| self.game.choices(state), |choice| vec![choice])
    }

    fn limits(&self) -> Limits {
        self.game.limits()
    }

    fn slips(&self, _: Internal) -> Vec<String> {
        let (player, mut slips) = (self.player, self.game.slips(Internal));
        if !self.has_had_a_turn.load(Relaxed) {
            slips.push(format!(
                "The strategy given for player {player} was never used, because that player had no turn, or had been \
                 given a strategy already. Players are numbered from 0, so in a game for two they are 0 and 1."
            ));
        }
        slips
    }

    fn is_fixed(&self, state: &G::State, _: Internal) -> bool {
        self.is_ours(state) || self.game.is_fixed(state, Internal)
    }

    fn fixed_choice(&self, state: &G::State, dice: &mut Dice, _: Internal) -> Option<G::Choice> {
        if self.is_ours(state) {
            Some(self.strategy.choose(self.game, state, dice))
        } else {
            self.game.fixed_choice(state, dice, Internal)
        }
    }
}

macro_rules! same_choices_under_other_limits {
    ($($type:ty),*) => {$(
        impl<G: ChoiceGame> ChoiceGame for $type {
            choosing_left_to_game!();

            fn choices(&self, state: &G::State) -> Vec<G::Choice> {
                self.game.choices(state)
            }

            fn limits(&self) -> Limits {
                self.changed_limits(|| self.game.limits())
            }

            fn slips(&self, _: Internal) -> Vec<String> {
                self.game.slips(Internal)
            }

            fn is_fixed(&self, state: &G::State, _: Internal) -> bool {
                self.game.is_fixed(state, Internal)
            }

            fn fixed_choice(&self, state: &G::State, dice: &mut Dice, _: Internal) -> Option<G::Choice> {
                self.game.fixed_choice(state, dice, Internal)
            }
        }
    )*};
}
same_choices_under_other_limits!(Limited<G>, Patiently<'_, G>);
