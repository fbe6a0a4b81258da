use std::fmt::Debug;

use impish::prelude::*;

/// A game from closures. Choices are numbered, and the outcome is the payoff.
#[derive(Clone)]
pub struct Rules<'a, State> {
    pub start: State,
    pub player: &'a (dyn Fn(&State) -> usize + Sync),
    pub choices: &'a (dyn Fn(&State) -> usize + Sync),
    pub turn: &'a (dyn Fn(&mut State, usize, &mut Dice) + Sync),
    pub outcome: &'a (dyn Fn(&State) -> Option<i64> + Sync),
}

impl<State: Clone + Debug> ChoiceGame for Rules<'_, State> {
    type State = State;
    type Choice = usize;
    type Outcome = i64;

    fn start(&self, _: &mut Dice) -> State {
        self.start.clone()
    }

    fn player(&self, state: &State) -> usize {
        (self.player)(state)
    }

    fn choices(&self, state: &State) -> Vec<usize> {
        (0..(self.choices)(state)).collect()
    }

    fn turn(&self, state: &mut State, &choice: &usize, dice: &mut Dice) {
        (self.turn)(state, choice, dice);
    }

    fn outcome(&self, state: &State) -> Option<i64> {
        (self.outcome)(state)
    }
}

/// Rules that also say how many players there are, and what a game that never ends is worth to player 0.
#[derive(Clone)]
pub struct Saying<'a, State> {
    pub rules: Rules<'a, State>,
    pub players: usize,
    pub endless: Option<f64>,
}

impl<'a, State> Rules<'a, State> {
    pub fn for_players(self, players: usize) -> Saying<'a, State> {
        Saying { rules: self, players, endless: None }
    }

    pub fn if_endless(self, worth: f64) -> Saying<'a, State> {
        Saying { rules: self, players: 0, endless: Some(worth) }
    }
}

impl<State: Clone + Debug> ChoiceGame for Saying<'_, State> {
    type State = State;
    type Choice = usize;
    type Outcome = i64;

    fn start(&self, dice: &mut Dice) -> State {
        self.rules.start(dice)
    }

    fn player(&self, state: &State) -> usize {
        self.rules.player(state)
    }

    fn choices(&self, state: &State) -> Vec<usize> {
        self.rules.choices(state)
    }

    fn turn(&self, state: &mut State, choice: &usize, dice: &mut Dice) {
        self.rules.turn(state, choice, dice);
    }

    fn outcome(&self, state: &State) -> Option<i64> {
        self.rules.outcome(state)
    }

    fn players(&self) -> usize {
        self.players
    }

    fn endless_worth(&self, player: usize) -> Option<f64> {
        self.endless.map(|worth| if player == 0 { worth } else { -worth })
    }
}

/// For rules that `best_by_rounds` must keep.
pub fn for_good<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// Players in turn add a d6 or a d10 to one total. Whoever takes it past 20 is the outcome, and loses.
pub struct HotTotal(pub usize);

impl ChoiceGame for HotTotal {
    type State = (u32, usize);
    type Choice = u32;
    type Outcome = usize;

    fn start(&self, _: &mut Dice) -> (u32, usize) {
        (0, 0)
    }

    fn player(&self, state: &(u32, usize)) -> usize {
        state.1
    }

    fn choices(&self, _: &(u32, usize)) -> Vec<u32> {
        vec![6, 10]
    }

    fn turn(&self, (total, mover): &mut (u32, usize), sides: &u32, dice: &mut Dice) {
        (*total, *mover) = (*total + dice.roll(1..=*sides), (*mover + 1) % self.0);
    }

    fn outcome(&self, &(total, mover): &(u32, usize)) -> Option<usize> {
        (total > 20).then_some((mover + self.0 - 1) % self.0)
    }
}

pub fn not_losing(&loser: &usize, player: usize) -> f64 {
    f64::from(loser != player)
}

pub fn payoff(&outcome: &i64) -> f64 {
    outcome as f64
}
