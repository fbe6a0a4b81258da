use std::fmt::Debug;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::hidden;
use super::settings::{RuleOfThumb, Settings, Worth};
use super::thought::Thought;
use super::thought_cache::ThoughtCache;
use crate::dice::{Dice, caught, derived_seed, raise_or_warn};
use crate::engine::playtest::{Playtest, playtest};
use crate::engine::seats::{Seats, Seen};
use crate::engine::trials::Trials;
use crate::error::{Error, Result, require};
use crate::integer::Integer;
use crate::progress::Meter;
use crate::rules::{
    ChoiceGame, IntoChoice, Limits, PlayedBy, UsingDice, has_secrets, offered, require_luck_in_redeal,
    starts_with_secrets, view_and_stand_in,
};
use crate::text::commas;

const PLAYOUTS: i128 = 2_000;
const MOST_PLAYOUTS: i128 = 10_000_000;
/// Its memory of past searches may take this share of the game's limit.
const MEMORY_SHARE: u64 = 5;
/// `seats` draws from this many seeds. With one, a mistake in an early state would count against a seat in every game.
const PANEL: u64 = 64;

/// A strategy in which one of several computers makes each choice.
type Panel<'a, G> = dyn Fn(&<G as ChoiceGame>::State, &mut Dice) -> Option<<G as ChoiceGame>::Choice> + Sync + 'a;

fn cache_for<State: Clone + Eq + Hash>(limits: &Limits, computers: u64) -> ThoughtCache<State> {
    let bytes = limits.megabytes.saturating_mul(1_000_000 / MEMORY_SHARE) / computers;
    ThoughtCache::new(bytes.try_into().unwrap_or(usize::MAX))
}

/// A player for any [`ChoiceGame`], from [`computer`](crate::Choosable::computer).
///
/// Before each choice it plays the rest of the game out many times, and spends more of these *playouts* on the choices
/// that do well. What it finds is an estimate, so it can be wrong where [`best`](crate::Choosable::best) can't.
///
/// **It sees the whole state, unless the rules [`hide`](ChoiceGame::hide) some of it.** Then it is given only the mover's
/// view, and each playout begins with a [`redeal`](ChoiceGame::redeal). It doesn't bluff on purpose, or read cards from how
/// others have played. Its playouts must all end, and it samples all luck.
///
/// The same state, or the same view, always gets the same choice, on any thread. So `|state| computer.choice(state)` is a
/// strategy like any other.
///
/// The rest is about games that hide nothing. For the luck that follows straight on its choice, it tries every way for the dice to fall, so it sees a loss at
/// `roll(1..=10_000) == 1`. It can do that for about 100,000 ways, if they lead to at most 64 states in which the game
/// goes on. Wider luck is sampled, and so is most luck further ahead.
///
/// In a game that is small enough to see whole, it stops early, and even a few visits then give a sound estimate.
/// There, playing for ever counts as worse than any ending, unless the rules give an `endless_worth`.
#[must_use]
pub struct Computer<'a, G: ChoiceGame> {
    pub(crate) game: &'a G,
    pub(crate) worth: Arc<Worth<'a, G>>,
    rule_of_thumb: Option<Arc<RuleOfThumb<'a, G>>>,
    /// Wide and signed, so that a negative number reaches the error message whole.
    pub(crate) playouts: i128,
    seed: u64,
    limits: Limits,
    cache: ThoughtCache<G::State>,
    /// Whether one of its searches found no way for the game to end.
    has_found_no_end: AtomicBool,
    has_secrets: OnceLock<Result<bool>>,
}

impl<'a, G: ChoiceGame<State: Clone + Eq + Hash>> Computer<'a, G> {
    pub(crate) fn new(game: &'a G, worth: Arc<Worth<'a, G>>) -> Self {
        let limits = game.limits();
        Computer {
            game,
            worth,
            rule_of_thumb: None,
            playouts: PLAYOUTS,
            seed: 0,
            cache: cache_for(&limits, 1),
            limits,
            has_found_no_end: AtomicBool::new(false),
            has_secrets: OnceLock::new(),
        }
    }

    /// The same settings, with nothing remembered.
    fn afresh(&self) -> Self {
        let (rule_of_thumb, blank) = (self.rule_of_thumb.clone(), Computer::new(self.game, Arc::clone(&self.worth)));
        Computer {
            rule_of_thumb,
            playouts: self.playouts,
            seed: self.seed,
            has_secrets: self.has_secrets.clone(),
            ..blank
        }
    }

    /// Sets the playouts for each choice, from 1 to 10,000,000. More are stronger and slower. Default: 2,000.
    ///
    /// Every choice on offer gets at least one. A search that has seen every way for the game to go ends early.
    pub fn playouts(&self, playouts: impl Integer) -> Self {
        Computer { playouts: playouts.widen(), ..self.afresh() }
    }

    /// Gives another computer of the same strength, whose playouts fall differently. Default: 0.
    pub fn seed(&self, seed: u64) -> Self {
        Computer { seed, ..self.afresh() }
    }

    /// Has every player choose by this strategy in the playouts. Where it gives `None`, they choose at random.
    ///
    /// A sensible rule makes the computer stronger, above all in a long game. If the rules hide things, it is
    /// given only the mover's view.
    pub fn rule_of_thumb<D: IntoChoice<G::Choice>>(
        &self,
        strategy: impl Fn(&G::State) -> D + Send + Sync + 'a,
    ) -> Self {
        Computer { rule_of_thumb: Some(Arc::new(move |state| strategy(state).into_choice())), ..self.afresh() }
    }

    /// Its choice, or `None` where the game is over.
    ///
    /// While a game is being played or solved, a fault in the rules or the settings ends that with an error. At other
    /// times the error is printed as a warning, and the answer is `None`.
    pub fn choice(&self, state: &G::State) -> Option<G::Choice> {
        let choose = || {
            let mut choices = offered(self.game, state);
            if choices.len() == 1 {
                return Ok(choices.pop());
            }
            self.think(state, &|thought, choices| choices.get(thought.chosen).cloned())
        };
        self.game.outcome(state).is_none().then(|| caught(choose).map_err(raise_or_warn).ok())??
    }

    /// Each choice, and its estimate of what the rest of the game is then worth to the player who chooses.
    ///
    /// [`advice`](Self::advice) shows the same as a table. The list is empty where `choice` gives `None`.
    pub fn worths(&self, state: &G::State) -> Vec<(G::Choice, f64)> {
        if self.game.outcome(state).is_some() {
            return Vec::new();
        }
        let options = self.options(state, self.game.player(state)).map_err(raise_or_warn).unwrap_or_default();
        options.into_iter().map(|(choice, worth, _)| (choice, worth)).collect()
    }

    /// Does going first matter? Plays games with the computer in every seat, and gives each player's chance of winning.
    ///
    /// Each choice is made by one of 64 computers like this one, with different seeds, so that no seat always suffers
    /// the same mistake. If the rules hide things, each choice has a new seed, since a few views make up much of
    /// the play, and the quirks of those 64 would not even out.
    ///
    /// # Errors
    /// As for [`PlayedBy::seats`].
    pub fn seats(&self, trials: impl Into<Trials>) -> Result<Seats>
    where
        G: ChoiceGame<State: Send, Outcome: Ord + Hash + Send> + Sync,
    {
        let has_secrets = self.has_secrets(&|| starts_with_secrets(self.game, 0))?;
        self.with_panel(if has_secrets { 0 } else { PANEL }, |played| {
            played.seats_seeing(Seen::View, &*self.worth, trials.into())
        })
    }

    /// What a designer asks of a game: each seat's chance, its length, and how each kind of choice fares.
    ///
    /// Each choice is made with a new seed. `kind` names the kind of a choice, as in `|play| play.card`. The
    /// kinds are listed in their own order, and there may be up to 1,000.
    ///
    /// # Errors
    /// As for `seats`, and for more than 1,000 kinds.
    pub fn playtest<Kind: Debug + Ord + Send>(
        &self,
        trials: impl Into<Trials>,
        kind: impl Fn(&G::Choice) -> Kind + Sync,
    ) -> Result<Playtest>
    where
        G: ChoiceGame<State: Send, Outcome: Ord + Hash + Send> + Sync,
    {
        self.has_secrets(&|| starts_with_secrets(self.game, 0))?;
        self.with_panel(0, |played| playtest(played, &*self.worth, trials.into(), &kind))
    }

    /// With no members, each choice has a computer to itself.
    fn with_panel<T>(&self, members: u64, play: impl FnOnce(&PlayedBy<'_, G, UsingDice<&Panel<'_, G>>>) -> T) -> T
    where
        G: ChoiceGame<State: Send> + Sync,
    {
        let panel = Vec::from_iter((0..members).map(|member| Computer {
            seed: derived_seed(self.seed, member),
            cache: cache_for(&self.limits, PANEL),
            ..self.afresh()
        }));
        let strategy = |state: &G::State, dice: &mut Dice| {
            let member = match members {
                0 => &self.seed(derived_seed(self.seed, dice.roll(0..u64::MAX))),
                _ => &panel[dice.roll(0..panel.len())],
            };
            let choice = member.choice(state);
            // Otherwise the limit of turns would come only after a million searches, each as slow as can be.
            if member.has_found_no_end.load(Relaxed) && member.think(state, &|it, _| !it.has_endings) == Ok(true) {
                Dice::refuse(Error::at_a_limit(format!(
                    "none of the computer's playouts from the state {state:?} ever ended, so it can't find a winner. If \
                     the game can end, give the computer a .rule_of_thumb(…) that leads to the end"
                )));
            }
            choice
        };
        play(&PlayedBy { game: self.game, strategy: UsingDice(&strategy) })
    }

    /// Each choice, its estimate for one player, and whether it is the one that the computer makes.
    pub(crate) fn options(&self, state: &G::State, player: usize) -> Result<Vec<(G::Choice, f64, bool)>> {
        let read = |thought: &Thought, choices: &[G::Choice]| {
            require!(
                !thought.is_from_a_view || player == thought.mover,
                "the computer's game hides things, so it can speak only for the player to move"
            );
            let option = |(place, choice)| (choice, thought.estimate(place, player), place == thought.chosen);
            Ok(choices.iter().take(thought.visits.len()).cloned().enumerate().map(option).collect())
        };
        // Near the end of a game, a search may never meet that player.
        let has_met = |thought: &Thought| thought.is_from_a_view || player < thought.players;
        self.think(state, &|thought, choices| has_met(thought).then(|| read(thought, choices)))?
            .unwrap_or_else(|| read(&self.search(state, Some(player + 1))?, &self.game.choices(state)))
    }

    /// Reads what it thinks of a state in which the game goes on, with the choices in the order that it knows them by.
    pub(crate) fn think<T>(&self, state: &G::State, read: &dyn Fn(&Thought, &[G::Choice]) -> T) -> Result<T> {
        let recall = |key: &G::State, state: &G::State, players: Option<usize>| {
            let slot = self.cache.recall(key, &|| self.search(state, players));
            slot.wait().as_ref().map(|thought| read(thought, &self.game.choices(state))).map_err(Error::clone)
        };
        if !self.has_secrets(&|| has_secrets(self.game, state.clone()))? {
            return recall(state, state, Some(1));
        }
        let (view, stand_in) = caught(|| Ok(view_and_stand_in(self.game, state, 1, G::State::eq)))?;
        recall(&view, &stand_in, None)
    }

    /// The game is checked, and `find_out` is asked, only the first time.
    fn has_secrets(&self, find_out: &dyn Fn() -> Result<bool>) -> Result<bool> {
        let check = || {
            self.game.check()?;
            self.limits.check()?;
            if find_out()? { require_luck_in_redeal(self.game).map(|()| true) } else { Ok(false) }
        };
        self.has_secrets.get_or_init(check).clone()
    }

    /// It keeps values for at least so many players. With `None`, it searches from the mover's view.
    fn search(&self, state: &G::State, players: Option<usize>) -> Result<Thought> {
        require!(
            (1..=MOST_PLAYOUTS).contains(&self.playouts),
            "playouts is {}, but it must be from 1 to {}",
            commas(self.playouts),
            commas(MOST_PLAYOUTS)
        );
        let settings = Settings {
            game: self.game,
            worth: &*self.worth,
            rule_of_thumb: self.rule_of_thumb.as_deref(),
            playouts: self.playouts as u64,
            seed: self.seed,
            limits: self.limits.clone(),
        };
        let search = |meter: &Meter| match players {
            Some(players) => settings.search(state, players, meter),
            None => hidden::search(&settings, state, meter),
        };
        let thought = caught(|| settings.with_meter(search))?;
        self.has_found_no_end.fetch_or(!thought.has_endings, Relaxed);
        Ok(thought)
    }
}
