//! The walk over the states. Its inner loop is generic, unlike the explorer's: full Yahtzee runs it 10¹⁰ times.

use std::fmt::Debug;
use std::hash::Hash;
use std::mem::needs_drop;

use super::batch::Batch;
use super::places::{Places, Stage};
use super::refusal::{Reached, any_peek, hidden_from, remedy, third_player};
use crate::dice::{Branches, Dice, Points, catch_faults};
use crate::engine::best::builder::{Builder, Room};
use crate::engine::best::model::{Model, Owner};
use crate::engine::explore::{Budget, Progress, Watch, is_repeated, probe};
use crate::error::{Error, Result};
use crate::rules::{ChoiceGame, Internal, Tag, has_secrets, offered, view_of};

const STEPS_PER_STATE: usize = 50;
const STEPS_PER_BRANCH: usize = 12;
const STEPS_PER_DRAW: usize = 4;
/// A move to a state found much earlier or later than the current one waits on main memory.
const NEARBY_STATES: usize = 250_000;
const STEPS_PER_CACHE_MISS: usize = 30;
/// Moves are numbered with 32 bits.
const MOST_MOVES: usize = 4_000_000_000;

/// The turns of the first states run twice. In each of many small parts, that would be most of them.
const NOT_REPEATED_IN_A_PART: usize = 56;
/// A part with more branches than this gains little from habits.
const MOST_TRACED: usize = 100_000;

const USE_ROUNDS: &str = "If the game is played in rounds, game.patiently().best_by_rounds(begins_round, payoff) \
    needs far less memory.";

pub enum Origin<'a, State> {
    Start,
    /// These become nodes 1, 2 and so on.
    States(&'a [State], Stage),
}

/// How to unfold a game.
pub struct Unfolding<'a, G> {
    pub game: &'a G,
    pub keeps_choices: bool,
    /// Whether an afterstate and its position share a node where they can. That depends on which is found first.
    pub merges: bool,
    pub habits: Habits,
    /// What a refusal advises, if there are too many states.
    pub fewer_states: &'a str,
    /// The refusal of a player past 1 who is free to choose in some state.
    pub on_third_player: fn(usize, &dyn Debug) -> Error,
    /// Whether it is an error if the rules hide something from a player who is free to choose.
    pub refuses_secrets: bool,
}

/// What one part of a game tells about the next. Rounds are mostly alike, so it saves time. It changes no result.
#[derive(Default)]
pub struct Habits {
    room: Room,
    /// The node that each branch led to, in order.
    trace: Vec<u32>,
    /// Whether the rules have `hide` and `redeal`, once that is known.
    has_secrets: Option<bool>,
}

pub struct Unfolded<G: ChoiceGame> {
    pub model: Model,
    pub places: Places<G::State>,
    /// The nodes that end the game, and those on the border.
    pub leaves: Vec<u32>,
    /// For each row, if they were to be kept.
    pub choices: Vec<Option<G::Choice>>,
    pub habits: Habits,
    pub points: Points,
}

/// Says whether to stop at a node, since its value is known or will be found elsewhere.
type Border<'a, State> = &'a dyn Fn(&Places<State>, usize) -> bool;

impl<'a, G: ChoiceGame<State: Clone + Eq + Hash>> Unfolding<'a, G> {
    pub fn of(game: &'a G) -> Self {
        Unfolding {
            game,
            keeps_choices: false,
            merges: true,
            habits: Habits::default(),
            fewer_states: USE_ROUNDS,
            on_third_player: third_player,
            refuses_secrets: true,
        }
    }

    #[inline(never)]
    pub fn from(
        self,
        origin: Origin<'_, G::State>,
        is_border: Border<'_, G::State>,
        budget: &mut Budget<'_>,
    ) -> Result<Unfolded<G>> {
        let has_heap = needs_drop::<G::State>() || (self.keeps_choices && needs_drop::<G::Choice>());
        let mut walk = Walk {
            places: Places::with_capacity(self.habits.room.nodes),
            builder: Builder::with_room(self.habits.room),
            choices: Vec::new(),
            leaves: Vec::new(),
            dice: Dice::branching(budget.limits.branches, budget.limits.draws_when_solving()),
            watch: Watch::begin(budget, has_heap),
            node: 0,
            next: Vec::new(),
            next_stage: Stage::Afterstate,
            batch: Batch::default(),
            tags: Vec::new(),
            targets: Vec::new(),
            branches: 0,
            steps_per_branch: STEPS_PER_BRANCH + size_of::<G::State>() / 16,
            is_repeated: true,
            how: self,
        };
        catch_faults(&mut || walk.run(&origin, is_border, budget)).map_err(|error| {
            if let Some(peek) =
                (walk.how.refuses_secrets && error.as_overrun().is_some()).then(|| any_peek(walk.how.game)).flatten()
            {
                return peek;
            }
            let place = |node: usize| (walk.places.state(node).clone(), walk.places.stage(node));
            let has_too_many_states = budget.found as u64 > budget.limits.states;
            let remedy = || Some(remedy(walk.builder.layout(), walk.how.fewer_states, has_too_many_states));
            budget.explained(error, &Reached { game: walk.how.game, place: &place }, &remedy)
        })?;
        budget.end_exploring();
        let Walk { places, builder, choices, leaves, dice, how: Unfolding { mut habits, .. }, .. } = walk;
        habits.room = if builder.size().moves > MOST_TRACED { Room::default() } else { builder.size() };
        Ok(Unfolded { model: builder.finish(), places, leaves, choices, habits, points: dice.points().clone() })
    }
}

struct Walk<'a, G: ChoiceGame> {
    how: Unfolding<'a, G>,
    places: Places<G::State>,
    builder: Builder,
    choices: Vec<Option<G::Choice>>,
    leaves: Vec<u32>,
    dice: Dice,
    watch: Watch,
    /// The one whose rows are being made.
    node: usize,
    /// Where the batch's branches lead, all at one stage; and room for their tags and nodes.
    next: Vec<G::State>,
    next_stage: Stage,
    batch: Batch,
    tags: Vec<Tag>,
    targets: Vec<u32>,
    /// How many have been looked up.
    branches: usize,
    steps_per_branch: usize,
    is_repeated: bool,
}

impl<G: ChoiceGame<State: Clone + Eq + Hash>> Walk<'_, G> {
    /// One more state may be any size if it owns memory, so those are taken singly.
    const BATCH: usize = if needs_drop::<G::State>() || size_of::<G::State>() > 256 { 1 } else { 256 };

    fn run(
        &mut self,
        origin: &Origin<'_, G::State>,
        is_border: Border<'_, G::State>,
        budget: &mut Budget<'_>,
    ) -> Result<()> {
        let (game, skipped) = (self.how.game, if matches!(origin, Origin::Start) { 0 } else { NOT_REPEATED_IN_A_PART });
        match *origin {
            Origin::Start => {
                self.add_row(
                    Stage::Afterstate,
                    None,
                    |next, dice| next.push(dice.starting(|dice| game.start(dice))),
                    budget,
                )?;
                self.keep(None);
            }
            Origin::States(states, stage) => states.iter().for_each(|state| _ = self.places.find_or_add(state, stage)),
        }
        self.batch.end_node(self.next.len(), Owner::Chance);
        loop {
            if self.node == self.places.count() || self.watch.is_due() {
                self.look_up_batch(budget)?;
                if self.node == self.places.count() {
                    return self.check_limits(budget);
                }
            }
            self.node += 1;
            self.is_repeated = is_repeated(self.node + skipped);
            self.watch.unpaid_steps += STEPS_PER_STATE;
            let owner = self.add_rows(is_border, budget)?;
            self.batch.end_node(self.next.len(), owner);
        }
    }

    fn add_rows(&mut self, is_border: Border<'_, G::State>, budget: &mut Budget<'_>) -> Result<Owner> {
        let (game, state) = (self.how.game, self.places.state(self.node).clone());
        let (is_over, is_afterstate) =
            (game.outcome(&state).is_some(), self.places.stage(self.node) == Stage::Afterstate);
        if is_over || is_border(&self.places, self.node) {
            if is_over && is_afterstate && self.how.merges {
                self.places.merge(self.node);
            }
            self.leaves.push(self.node as u32);
            return Ok(Owner::Chance);
        }
        if is_afterstate && self.add_luck(&state, budget)? {
            self.keep(None);
            return Ok(Owner::Chance);
        }
        let player = game.player(&state);
        self.dice.involve(player);
        if game.is_fixed(&state, Internal) {
            return self.add_fixed_turn(&state, budget).map(|()| Owner::Max);
        }
        if self.how.habits.has_secrets != Some(false) && self.how.refuses_secrets {
            self.require_nothing_hidden(&state, player)?;
        }
        let choices = offered(game, &state);
        if player > 1 {
            return Err((self.how.on_third_player)(player, &state));
        }
        self.add_choices(&state, &choices, budget)?;
        if self.how.keeps_choices {
            self.choices.extend(choices.into_iter().map(Some));
        }
        Ok(if player == 0 { Owner::Max } else { Owner::Min })
    }

    #[inline(never)]
    fn require_nothing_hidden(&mut self, state: &G::State, mover: usize) -> Result<()> {
        let (game, known) = (self.how.game, &mut self.how.habits.has_secrets);
        if known.is_none() {
            *known = Some(has_secrets(game, state.clone())?);
        }
        let view = view_of(game, state, mover);
        if view == *state { Ok(()) } else { Err(hidden_from(mover, state, &view)) }
    }

    /// False if the luck does nothing here, and the node has become a position.
    #[inline(never)]
    fn add_luck(&mut self, state: &G::State, budget: &mut Budget<'_>) -> Result<bool> {
        let game = self.how.game;
        let luck = |next: &mut Vec<G::State>, dice: &mut Dice| game.before_choice(copied(state, next), dice);
        self.add_row(Stage::Position, Some(state), luck, budget)
    }

    #[inline(never)]
    fn add_choices(&mut self, state: &G::State, choices: &[G::Choice], budget: &mut Budget<'_>) -> Result<()> {
        let game = self.how.game;
        let done =
            if choices.len() > 2 && !self.is_repeated { self.add_sure_choices(state, choices, budget)? } else { 0 };
        for choice in &choices[done..] {
            self.add_row(Stage::Afterstate, None, |next, dice| game.turn(copied(state, next), choice, dice), budget)?;
        }
        Ok(())
    }

    /// A quicker way through the first choices, as far as they need no dice. Gives how many it has dealt with.
    #[inline(always)]
    fn add_sure_choices(&mut self, state: &G::State, choices: &[G::Choice], budget: &mut Budget<'_>) -> Result<usize> {
        if self.next_stage != Stage::Afterstate || self.next.len() + choices.len() > Self::BATCH {
            self.look_up_batch(budget)?;
            self.next_stage = Stage::Afterstate;
        }
        let (game, first) = (self.how.game, self.next.len());
        self.next.extend(std::iter::repeat_n(state, choices.len().min(Self::BATCH - 1)).cloned());
        for (done, (next, choice)) in self.next[first..].iter_mut().zip(choices).enumerate() {
            game.turn(next, choice, &mut self.dice);
            if self.dice.branches().rewind() > 0 {
                self.dice.take_score();
                self.next.truncate(first + done);
                break;
            }
            if self.dice.score_so_far() != 0 {
                self.batch.score(first + done, self.dice.take_score());
            }
        }
        Ok(self.next.len() - first)
    }

    #[inline(never)]
    fn add_fixed_turn(&mut self, state: &G::State, budget: &mut Budget<'_>) -> Result<()> {
        let game = self.how.game;
        let turn = |next: &mut Vec<G::State>, dice: &mut Dice| {
            let choice = game.fixed_choice(state, dice, Internal);
            let choice = choice.unwrap_or_else(|| Dice::refuse(Branches::impure("was another player's")));
            game.turn(copied(state, next), &choice, dice);
        };
        self.add_row(Stage::Afterstate, None, turn, budget)?;
        self.keep(<[G::Choice; 1]>::try_from(game.choices(state)).ok().map(|[choice]| choice));
        Ok(())
    }

    fn keep(&mut self, choice: Option<G::Choice>) {
        if self.how.keeps_choices {
            self.choices.push(choice);
        }
    }

    /// Runs a rule, which adds a state to a list, for each way that the dice can fall. It adds no row, and gives false,
    /// if the rule only gives `unchanged` back and the node in hand can stand for that position.
    #[inline(always)]
    fn add_row(
        &mut self,
        stage: Stage,
        unchanged: Option<&G::State>,
        rule: impl Fn(&mut Vec<G::State>, &mut Dice),
        budget: &mut Budget<'_>,
    ) -> Result<bool> {
        let (mut first, mut has_probed, mut all_draws) = (None, false, 0);
        loop {
            rule(&mut self.next, &mut self.dice);
            let (score, draws) = (self.dice.score_so_far(), self.dice.branches().rewind());
            if score != 0 {
                self.dice.take_score();
            }
            let is_idle = draws == 0 && score == 0 && unchanged.is_some() && unchanged == self.next.last();
            if is_idle && self.how.merges && self.places.merge(self.node) {
                self.next.pop();
                return Ok(false);
            }
            if self.is_repeated {
                self.require_same_again(&rule, score)?;
            }
            if stage != self.next_stage {
                self.change_stage(stage, budget)?;
            }
            let place = self.next.len() - 1;
            if score != 0 {
                self.batch.score(place, score);
            }
            if draws == 0 {
                return if place + 1 < Self::BATCH { Ok(true) } else { self.look_up_batch(budget).map(|()| true) };
            }
            all_draws += draws;
            self.batch.chances.push(self.dice.branches().chance());
            let (first_place, is_full) = (*first.get_or_insert(place), place + 1 >= Self::BATCH);
            if is_full && !has_probed && self.dice.branches().seem_too_many() {
                has_probed = true;
                self.probe(&rule, budget)?;
            }
            let is_last = !self.dice.branches().advance();
            if is_last || is_full {
                self.batch.cover(first_place..place + 1, is_last);
                self.watch.unpaid_steps += STEPS_PER_DRAW * all_draws;
                (first, all_draws) = (None, 0);
            }
            if is_full {
                self.look_up_batch(budget)?;
            }
            if is_last {
                return Ok(true);
            }
        }
    }

    /// Runs the last branch once more, to catch rules that aren't pure.
    #[inline(never)]
    fn require_same_again(&mut self, rule: &dyn Fn(&mut Vec<G::State>, &mut Dice), score: i64) -> Result<()> {
        rule(&mut self.next, &mut self.dice);
        self.dice.branches().rewind();
        let is_same = self.next.pop().as_ref() == self.next.last() && self.dice.take_score() == score;
        if is_same { Ok(()) } else { Err(Branches::impure("led to a different state or score")) }
    }

    /// The newest state is the first of a batch at another stage.
    #[inline(never)]
    fn change_stage(&mut self, stage: Stage, budget: &mut Budget<'_>) -> Result<()> {
        let newest = self.next.pop();
        self.look_up_batch(budget)?;
        self.next.extend(newest);
        self.next_stage = stage;
        Ok(())
    }

    #[inline(never)]
    fn look_up_batch(&mut self, budget: &mut Budget<'_>) -> Result<()> {
        let before = self.places.count();
        self.targets.clear();
        let (trace, branches) = (&mut self.how.habits.trace, self.branches..self.branches + self.next.len());
        self.branches = branches.end;
        if let Some(guesses) = trace.get_mut(branches.clone()) {
            self.places.correct(&self.next, self.next_stage, guesses);
            self.targets.extend_from_slice(guesses);
        } else {
            self.places.guess(&self.next, self.next_stage, &mut self.tags, &mut self.targets);
            self.places.correct(&self.next, self.next_stage, &mut self.targets);
            if branches.end <= MOST_TRACED {
                trace.truncate(branches.start);
                trace.extend_from_slice(&self.targets);
            }
        }
        self.next.clear();
        self.builder.allow_for(self.places.count() + 1);
        self.batch.empty_into(&mut self.builder, &self.targets);
        self.watch.unpaid_steps += self.steps_per_branch * self.targets.len() + self.dice.branches().take_steps();
        if before > NEARBY_STATES {
            let far = self.targets.iter().filter(|&&target| (target as usize).abs_diff(self.node) > NEARBY_STATES);
            self.watch.unpaid_steps += STEPS_PER_CACHE_MISS * far.count();
        }
        let may_have_grown_much = Self::BATCH == 1 && self.places.count() > before;
        if self.watch.is_due() || may_have_grown_much { self.check_limits(budget) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn probe(&mut self, rule: &dyn Fn(&mut Vec<G::State>, &mut Dice), budget: &mut Budget<'_>) -> Result<()> {
        probe(budget.limits, &mut |dice, steps_per_draw| {
            rule(&mut Vec::new(), dice);
            budget.spend(self.steps_per_branch + steps_per_draw * dice.drawn_this_turn())
        })
    }

    #[inline(never)]
    fn check_limits(&mut self, budget: &mut Budget<'_>) -> Result<()> {
        let choices = self.choices.len() * size_of::<Option<G::Choice>>();
        let footprint = self.places.footprint().plus(choices, self.how.keeps_choices && needs_drop::<G::Choice>());
        self.steps_per_branch = STEPS_PER_BRANCH + footprint.steps_per_copy;
        if self.builder.size().moves > MOST_MOVES {
            let message =
                format!("the game has over 4 billion moves, more than can be held. {}", self.how.fewer_states);
            return Err(Error::at_a_limit(message));
        }
        let other_bytes = self.builder.bytes() + LEAF_BYTES * self.leaves.len();
        let (found, explored, endings) = (self.places.count(), self.node, self.leaves.len());
        self.watch.check(Progress { footprint, other_bytes, found, explored, endings }, budget)?;
        if self.watch.is_time_to_look_for_growth(budget) {
            let place = |node: usize| (self.places.state(node).clone(), self.places.stage(node));
            budget.warn_of_growth(&Reached { game: self.how.game, place: &place });
        }
        Ok(())
    }
}

/// A leaf's number, and what it is worth.
const LEAF_BYTES: usize = 44;

/// Adds a copy of a state to a list, where the rules can change it in place.
#[inline(always)]
fn copied<'a, State: Clone>(state: &State, list: &'a mut Vec<State>) -> &'a mut State {
    let place = list.len();
    list.push(state.clone());
    &mut list[place]
}
