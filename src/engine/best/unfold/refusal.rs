//! What a refusal says would help.

use std::fmt::Debug;

use rustc_hash::FxHashSet;

use super::places::Stage;
use crate::dice::Dice;
use crate::engine::best::model::Layout;
use crate::error::Error;
use crate::rules::{
    ChoiceGame, Guide, Internal, Wander, any_turn, in_random_games, luck_before_choice, starts_with_secrets, view_of,
    wander_from,
};

const SAMPLED_ROWS: usize = 2_000_000;

const SHARE_THROWS: &str = "Most of the work went on throws that had been followed already, after another choice. \
    Make the throw in before_choice, and not in turn: it is then followed once for each state that reaches it.";

pub fn hidden_from(player: usize, state: &dyn Debug, view: &dyn Debug) -> Error {
    Error::new(format!(
        "best play would have to peek: in the state {state:?}, player {player} sees only {view:?}. Use \
         game.computer(|outcome, player| …), which can't peek. For one or two players, game.equilibrium(view, payoff) \
         finds the best play with hidden cards"
    ))
}

/// A deal may be past the limits before any player has been met. Random games then tell if that is beside the point.
pub fn any_peek<G: ChoiceGame<State: Clone + Eq>>(game: &G) -> Option<Error> {
    let mut peek = None;
    if starts_with_secrets(game, 0) == Ok(true) {
        _ = in_random_games(game, 20, &mut |state, _| {
            if game.outcome(state).is_none() && !game.is_fixed(state, Internal) {
                let (mover, view) = (game.player(state), view_of(game, state, game.player(state)));
                peek = (view != *state).then(|| hidden_from(mover, state, &view));
            }
            peek.is_some()
        });
    }
    peek
}

pub fn third_player(player: usize, state: &dyn Debug) -> Error {
    Error::new(format!(
        "best is for one player, or two with opposed aims, but player {player} is free to choose in the state {state:?}. \
         Fix them with with_player({player}, strategy), or use game.computer(|outcome, player| …), which takes any number \
         of players"
    ))
}

/// `fewer_states` is the advice for a game that has too many of them to hold.
pub fn remedy(layout: &Layout, fewer_states: &str, has_too_many_states: bool) -> String {
    if repeats_throws(layout) && !has_too_many_states { SHARE_THROWS } else { fewer_states }.to_string()
}

fn repeats_throws(Layout { rows, targets, .. }: &Layout) -> bool {
    let (mut seen, mut repeated, mut all) = (FxHashSet::default(), 0, 0);
    for pair in rows.windows(2).take(SAMPLED_ROWS) {
        let targets = &targets[pair[0].first_move as usize..pair[1].first_move as usize];
        all += targets.len();
        repeated += if targets.len() > 1 && !seen.insert(targets) { targets.len() } else { 0 };
    }
    2 * repeated > all
}

/// The states that had been found when the work was stopped.
pub struct Reached<'a, G: ChoiceGame> {
    pub game: &'a G,
    pub place: &'a dyn Fn(usize) -> (G::State, Stage),
}

impl<G: ChoiceGame> Reached<'_, G> {
    fn text_if_going_on(&self, state: &G::State) -> Option<String> {
        self.game.outcome(state).is_none().then(|| format!("{state:?}"))
    }
}

impl<G: ChoiceGame<State: Clone>> Wander for Reached<'_, G> {
    fn describe(&self, node: usize) -> Option<String> {
        self.text_if_going_on(&(self.place)(node).0)
    }

    fn wander(&self, node: usize, dice: &mut Dice, guide: Guide<'_>) {
        wander_from((self.place)(node), dice, guide, |(state, stage), dice| {
            if std::mem::replace(stage, Stage::Position) != Stage::Afterstate {
                any_turn(self.game, state, dice);
            }
            luck_before_choice(self.game, state, dice);
            self.text_if_going_on(state)
        });
    }
}
