//! The wrappers that leave a `ChoiceGame`.

use std::ops::Deref;
use std::sync::OnceLock;

use super::choice_game::{ChoiceGame, ChoiceMemo, left_to_game};
use super::keep::Keep;
use super::random_games::in_random_games;
use super::strategy::{Recollections, Strategy};
use super::worth::SAY_HOW_MANY;
use crate::dice::Dice;
use crate::error::{Result, require};
use crate::rules::game::Internal;
use crate::rules::limits::Limits;
use crate::rules::wrappers::{Limited, Patiently};
use crate::text::counted;

/// A player who has no turn in so many random games is taken to be a mistake.
const GAMES_TO_LOOK_AT: usize = 2_000;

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

        #[inline]
        fn hide(&self, state: &mut G::State, viewer: usize) {
            self.game.hide(state, viewer);
        }

        #[inline]
        fn redeal(&self, state: &mut G::State, dice: &mut Dice) {
            self.game.redeal(state, dice);
        }

        fn author(&self, _: Internal) -> &'static str {
            self.game.author(Internal)
        }

        fn players(&self) -> usize {
            self.game.players()
        }

        fn endless_worth(&self, player: usize) -> Option<f64> {
            self.game.endless_worth(player)
        }

        fn ending(&self, outcome: &G::Outcome, you: Option<usize>) -> Option<String> {
            self.game.ending(outcome, you)
        }

        fn free_choices(&self, state: &G::State, _: Internal) -> Vec<G::Choice> {
            self.game.free_choices(state, Internal)
        }

        fn memo(&self) -> ChoiceMemo<G::State> {
            self.game.memo()
        }
    };
}

/// A [`ChoiceGame`] with one player's strategy fixed, from [`with_player`](crate::Choosable::with_player).
pub struct WithPlayer<Held, S> {
    /// A reference, or else a box, in the copy that `best_by_rounds` keeps.
    game: Held,
    player: usize,
    strategy: S,
    seat_check: OnceLock<Result<()>>,
}

impl<G: ChoiceGame, Held: Deref<Target = G>, S: Strategy<G>> WithPlayer<Held, S> {
    pub(crate) fn new(game: Held, player: usize, strategy: S) -> Self {
        WithPlayer { game, player, strategy, seat_check: OnceLock::new() }
    }

    pub(crate) fn who_may_have_no_turn(self) -> Self {
        WithPlayer { seat_check: OnceLock::from(Ok(())), ..self }
    }

    fn is_ours(&self, state: &G::State) -> bool {
        self.game.player(state) == self.player && !self.game.has_strategy(self.player, Internal)
    }

    /// It looks before any game is played, so that whether a call is refused never depends on its luck.
    fn check_seat(&self) -> Result<()> {
        let (game, player) = (&*self.game, self.player);
        require!(
            !game.has_strategy(player, Internal),
            "player {player} has been given two strategies, with with_player. Leave one out"
        );
        if game.players() > 0 {
            let players = counted(game.players() as u64, "player");
            require!(player < game.players(), "there is no player {player}: the game has {players}, numbered from 0");
            return Ok(());
        }
        let has_turn = &mut |state: &G::State, _: &Dice| game.outcome(state).is_none() && game.player(state) == player;
        require!(
            in_random_games(game, GAMES_TO_LOOK_AT, has_turn)?,
            "player {player} was given a strategy, but had no turn in many random games. Players are numbered from 0, so \
             in a game for two they are 0 and 1. If player {player} does take part, {SAY_HOW_MANY}"
        );
        Ok(())
    }
}

impl<G: ChoiceGame, Held: Deref<Target = G>, S: Strategy<G>> ChoiceGame for WithPlayer<Held, S> {
    choosing_left_to_game!();

    fn choices(&self, state: &G::State) -> Vec<G::Choice> {
        let foreseen = self.is_ours(state).then(|| self.strategy.foreseen(state)).flatten();
        foreseen.map_or_else(|| self.game.choices(state), |choice| vec![choice])
    }

    fn check(&self) -> Result<()> {
        self.game.check()?;
        self.seat_check.get_or_init(|| self.check_seat()).clone()
    }

    fn limits(&self) -> Limits {
        self.game.limits()
    }

    fn has_strategy(&self, player: usize, _: Internal) -> bool {
        player == self.player || self.game.has_strategy(player, Internal)
    }

    fn fixed_choice(&self, state: &G::State, dice: &mut Dice, _: Internal) -> Option<G::Choice> {
        if self.is_ours(state) {
            Some(self.strategy.choose(&self.game, state, &mut Recollections::default(), dice))
        } else {
            self.game.fixed_choice(state, dice, Internal)
        }
    }
}

impl<G: Keep, S: Strategy<G> + Strategy<G::Kept> + Clone + Send + Sync + 'static> Keep for WithPlayer<&G, S> {
    type Kept = WithPlayer<Box<G::Kept>, S>;

    fn kept(&self) -> Self::Kept {
        WithPlayer::new(Box::new(self.game.kept()), self.player, self.strategy.clone())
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

            fn check(&self) -> Result<()> {
                self.game.check()
            }

            fn has_strategy(&self, player: usize, _: Internal) -> bool {
                self.game.has_strategy(player, Internal)
            }

            fn fixed_choice(&self, state: &G::State, dice: &mut Dice, _: Internal) -> Option<G::Choice> {
                self.game.fixed_choice(state, dice, Internal)
            }
        }
    )*};
}
same_choices_under_other_limits!(Limited<G>, Patiently<'_, G>);
