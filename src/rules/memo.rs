use std::fmt;
use std::hash::{Hash, Hasher};

use super::game::{Game, Internal};
use super::space::{Rules, Space, States};
use crate::dice::Dice;

/// Shows a game's states to an explorer, and then gives the outcome of each state that was found to end the game.
type WithStates<G> = fn(&G, &mut dyn FnMut(&mut dyn Space)) -> Vec<<G as Game>::Outcome>;

/// `Clone`, `Eq` and `Hash` for a game's state, kept as values, so that a wrapper needn't ask for them itself.
pub(crate) struct Keys<G: Game + ?Sized> {
    pub copy: fn(&G, &G::State) -> G::State,
    pub are_equal: fn(&G, &G::State, &G::State) -> bool,
    pub hash: fn(&G, &G::State, &mut dyn Hasher),
}

impl<G: Game> Keys<G> {
    pub fn of(game: &G) -> Keys<G> {
        game.memo().parts.expect("keys are used only for a game whose memo is on").0
    }
}

/// Whether a large simulation may remember a game's moves. Return it from [`Game::memo`].
///
/// With it on, `simulate` runs `turn` once for each state and each way that the dice can fall, and notes where that
/// leads. It then plays every game turn by turn, with the same odds, but looks each move up. That is several times
/// faster. If the game is too large for such a table, or the run too short to repay it, the rules are run as usual.
/// So they are if learning meets a bad draw or a panic, which real games may never reach; and always in a program
/// built with `panic = "abort"`, where those could not be caught. A game that scores gets no table either.
///
/// Too large is over 65,534 states, over 65,535 equally likely slots for one state's moves, or over 4 million for all.
/// Too short is 10,000 games or fewer, or fewer games than there are ways for all the turns to go.
///
/// It is off by default because it asks more of the rules: what [`exact`](crate::Playable::exact) does.
pub struct Memo<G: Game + ?Sized> {
    pub(crate) parts: Option<(Keys<G>, WithStates<G>)>,
}

impl<G: Game + ?Sized> Memo<G> {
    /// Run the rules for every turn of every game.
    pub fn off() -> Self {
        Memo { parts: None }
    }

    /// Remember moves where that is faster. The rules must depend on nothing but the state and the dice.
    pub fn on() -> Self
    where
        G::State: Clone + Eq + Hash,
    {
        let keys = Keys::<G> {
            copy: |_, state: &G::State| state.clone(),
            are_equal: |_, a, b| a == b,
            hash: |_, state, mut hasher| state.hash(&mut hasher),
        };
        Memo { parts: Some((keys, |game, explore| States::new(game).explored_by(explore))) }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.parts.is_some()
    }
}

impl<G: Game> Memo<G> {
    pub(crate) fn with_keys(keys: Keys<G>) -> Self {
        Memo { parts: Some((keys, |game, explore| States::new(ByKeys(game)).explored_by(explore))) }
    }
}

impl<G: Game + ?Sized> fmt::Debug for Memo<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_on() { "Memo::on()" } else { "Memo::off()" })
    }
}

pub(crate) fn states_of<G: Game<State: Clone + Eq + Hash> + ?Sized>(game: &G) -> States<&G> {
    States::new(game)
}

impl<G: Game<State: Clone + Eq + Hash> + ?Sized> Rules for &G {
    type State = G::State;
    type Outcome = G::Outcome;

    #[inline]
    fn start(&self, dice: &mut Dice) -> G::State {
        G::start(self, dice)
    }

    #[inline(always)]
    fn turn(&self, state: &mut G::State, dice: &mut Dice) {
        G::turn(self, state, dice);
    }

    #[inline]
    fn outcome(&self, state: &G::State) -> Option<G::Outcome> {
        G::outcome(self, state)
    }

    fn describe(&self, state: &G::State) -> Option<String> {
        G::describe(self, state, Internal)
    }
}

/// A game whose states are told apart by its [`Keys`].
struct ByKeys<'a, G>(&'a G);

struct Keyed<'a, G: Game>(&'a G, G::State);

impl<G: Game> Clone for Keyed<'_, G> {
    fn clone(&self) -> Self {
        Keyed(self.0, (Keys::of(self.0).copy)(self.0, &self.1))
    }
}

impl<G: Game> PartialEq for Keyed<'_, G> {
    fn eq(&self, other: &Self) -> bool {
        (Keys::of(self.0).are_equal)(self.0, &self.1, &other.1)
    }
}

impl<G: Game> Eq for Keyed<'_, G> {}

impl<G: Game> Hash for Keyed<'_, G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (Keys::of(self.0).hash)(self.0, &self.1, hasher);
    }
}

impl<'a, G: Game> Rules for ByKeys<'a, G> {
    type State = Keyed<'a, G>;
    type Outcome = G::Outcome;

    fn start(&self, dice: &mut Dice) -> Self::State {
        Keyed(self.0, G::start(self.0, dice))
    }

    fn turn(&self, state: &mut Self::State, dice: &mut Dice) {
        G::turn(self.0, &mut state.1, dice);
    }

    fn outcome(&self, state: &Self::State) -> Option<G::Outcome> {
        G::outcome(self.0, &state.1)
    }
}
