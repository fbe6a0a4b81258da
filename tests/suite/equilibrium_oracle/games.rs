//! Random games with hidden things, as plain data. Every step leads to a later layer, so different histories meet.

use impish::prelude::*;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::common::generator;

pub type View = usize;
pub type Choice = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    BeforeThrow(usize),
    Choosing(usize),
    Over(i64),
}

/// Equally likely steps, each with its score.
pub type Luck = Vec<(State, i64)>;

#[derive(Debug)]
pub struct Spot {
    pub player: usize,
    pub view: View,
    /// The numbers below `moves.len()`, in any order, and perhaps with one of them twice.
    pub offered: Vec<Choice>,
    pub moves: Vec<Luck>,
}

#[derive(Debug, Default)]
pub struct LayeredGame {
    pub start: Luck,
    pub throws: Vec<Luck>,
    pub spots: Vec<Spot>,
    pub choices_by_view: Vec<usize>,
}

struct Maker {
    random: Xoshiro256PlusPlus,
    game: LayeredGame,
    has_scores: bool,
    has_throws: bool,
    /// The spots so far, from the last layer to the earliest.
    layers: Vec<std::ops::Range<usize>>,
}

impl Maker {
    fn landing(&mut self) -> State {
        match self.layers.last() {
            Some(next) if self.random.random_bool(0.9) => State::Choosing(self.random.random_range(next.clone())),
            Some(next) if self.random.random_bool(0.4) => State::Choosing(self.random.random_range(0..next.end)),
            _ => State::Over(self.random.random_range(-5..=5)),
        }
    }

    fn luck(&mut self, steps: usize, may_throw: bool) -> Luck {
        let step = |_| {
            let throws = self.game.throws.len();
            let state = if may_throw && throws > 0 && self.random.random_bool(0.3) {
                State::BeforeThrow(self.random.random_range(throws.saturating_sub(2)..throws))
            } else {
                self.landing()
            };
            (state, if self.has_scores { self.random.random_range(-1..=1) } else { 0 })
        };
        (0..steps).map(step).collect()
    }

    fn add_spot(&mut self, player: usize, view: View) {
        let choices = self.game.choices_by_view[view];
        let mut offered = Vec::from_iter(0..choices);
        if self.random.random_bool(0.15) {
            offered.push(self.random.random_range(0..choices));
        }
        offered.shuffle(&mut self.random);
        let mut moves = vec![];
        for _ in 0..choices {
            let steps = 1 + usize::from(self.random.random_bool(0.25));
            moves.push(self.luck(steps, true));
        }
        self.game.spots.push(Spot { player, view, offered, moves });
    }

    fn end_layer(&mut self) {
        self.layers.push(self.layers.last().map_or(0, |later| later.end)..self.game.spots.len());
        if self.has_throws {
            let steps = self.random.random_range(2..=3);
            let throw = self.luck(steps, false);
            self.game.throws.push(throw);
        }
    }
}

impl LayeredGame {
    pub fn new(seed: u64) -> Self {
        let mut random = generator(seed);
        let lone_player = random.random_bool(0.12).then(|| random.random_range(0..2));
        let (views_each, shares_views) = (random.random_range(1..=3), random.random_bool(0.35));
        let choices_by_view =
            (0..2 * views_each).map(|_| [1, 2, 2, 2, 2, 2, 3, 3, 3][random.random_range(0..9)]).collect();
        let game = LayeredGame { choices_by_view, ..LayeredGame::default() };
        let (has_scores, has_throws) = (random.random_bool(0.5), random.random_bool(0.5));
        let mut maker = Maker { random: generator(random.random()), game, has_scores, has_throws, layers: vec![] };
        let first_owner = random.random_range(0..2);
        for layer in 0..random.random_range(2..=5) {
            for _ in 0..random.random_range(3..=5) {
                let player = lone_player.unwrap_or((first_owner + layer + usize::from(random.random_bool(0.15))) % 2);
                let own_views_begin = if shares_views { 0 } else { player * views_each };
                maker.add_spot(player, own_views_begin + random.random_range(0..views_each));
            }
            maker.end_layer();
        }
        maker.game.start = maker.luck(random.random_range(1..=4), true);
        maker.game
    }

    pub fn spot(&self, state: &State) -> &Spot {
        let State::Choosing(spot) = *state else { panic!("nobody chooses in {state:?}") };
        &self.spots[spot]
    }
}

pub fn payoff(won: &i64) -> f64 {
    *won as f64
}

fn follow(luck: &Luck, dice: &mut Dice) -> State {
    let (state, score) = if let [only] = luck[..] { only } else { dice.pick(luck) };
    if score != 0 {
        dice.score_for(0, score);
    }
    state
}

impl ChoiceGame for LayeredGame {
    type State = State;
    type Choice = Choice;
    type Outcome = i64;

    fn start(&self, dice: &mut Dice) -> State {
        follow(&self.start, dice)
    }

    fn before_choice(&self, state: &mut State, dice: &mut Dice) {
        if let State::BeforeThrow(throw) = *state {
            *state = follow(&self.throws[throw], dice);
        }
    }

    fn player(&self, state: &State) -> usize {
        self.spot(state).player
    }

    fn choices(&self, state: &State) -> Vec<Choice> {
        self.spot(state).offered.clone()
    }

    fn turn(&self, state: &mut State, choice: &Choice, dice: &mut Dice) {
        *state = follow(&self.spot(state).moves[*choice], dice);
    }

    fn outcome(&self, state: &State) -> Option<i64> {
        if let State::Over(won) = *state { Some(won) } else { None }
    }
}
