// Small random games with choices, for one player or two, with scores, loops and ties.
use impish::BestByRounds;
use impish::prelude::*;
use rand::RngExt;

use super::choice_rules::payoff;
use super::generator;

/// Equally likely moves: a target and a score.
pub type Row = Vec<(usize, i64)>;

/// Targets past the last state end the game. The same numbers serve before the luck and after it.
#[derive(Clone, Debug)]
pub struct RandomGame {
    pub owners: Vec<usize>,
    pub rows: Vec<Vec<Row>>,
    pub luck: Vec<Option<Row>>,
    pub begins_round: Vec<bool>,
    pub payoffs: [i64; 2],
    /// Whether the luck is in `before_choice`, or else at the end of `start` and `turn`.
    pub is_split: bool,
    pub endless: Option<f64>,
}

impl RandomGame {
    pub fn new(seed: u64) -> RandomGame {
        let mut random = generator(seed);
        let (size, players) = (random.random_range(1..=9), 1 + seed as usize % 2);
        let scores = [&[0][..], &[0, 0, 0, -1], &[0, 0, 0, 0, 0, -7, 10]][seed as usize / 2 % 3];
        // With no way back there are no loops. With short ways back, loops are small and lead on to each other.
        let back = [-1, 0, 1, 9][seed as usize / 6 % 4];
        let shapes: Vec<_> = (0..size).map(|_| (random.random_range(1..=3), random.random_bool(0.6))).collect();
        let mut row = |state: usize| -> Row {
            let targets = (state as i64 - back).max(0) as usize..(state + 4).min(size + 2);
            let step = |_| (random.random_range(targets.clone()), scores[random.random_range(0..scores.len())]);
            (0..1 + (state + targets.end + seed as usize / 24) % 3).map(step).collect()
        };
        let rows = (0..size).map(|state| (0..shapes[state].0).map(|_| row(state)).collect()).collect();
        let luck = (0..size).map(|state| shapes[state].1.then(|| row(state))).collect();
        RandomGame {
            rows,
            luck,
            owners: (0..size).map(|_| random.random_range(0..players)).collect(),
            begins_round: (0..size).map(|_| random.random_bool(0.5)).collect(),
            payoffs: [0; 2].map(|_| random.random_range(-2..=2)),
            is_split: true,
            endless: Some([0.0, 0.0, -0.5, 1.0, -1e6][seed as usize % 5]),
        }
    }

    fn follow(row: &Row, state: &mut usize, dice: &mut Dice) {
        let (target, score) = dice.pick(row);
        // So that each player's own points are half of the difference, which is what `best` counts.
        dice.score_for(0, score);
        dice.score_for(1, -score);
        *state = target;
    }

    fn throw(&self, is_wanted: bool, state: &mut usize, dice: &mut Dice) {
        if let (true, Some(Some(row))) = (is_wanted, self.luck.get(*state)) {
            RandomGame::follow(row, state, dice);
        }
    }

    pub fn by_rounds(&self) -> Result<BestByRounds<usize, usize>, Error> {
        self.best_by_rounds(|&state| self.begins_round[state], payoff)
    }

    /// What each player gets by a strategy, if the other knows it and replies as well as they can.
    pub fn guarantees(&self, strategy: impl Fn(&usize) -> Option<usize>) -> Vec<f64> {
        let against = |player| self.with_player(player, &strategy).best(payoff).map(|reply| reply.value());
        // A reply may tie with a loop that scores for ever, and 0 on average. That has no value.
        let is_endless = |error: &Error| error.to_string().contains("goes on scoring for ever");
        [0, 1].map(against).into_iter().filter(|it| !it.as_ref().is_err_and(is_endless)).map(Result::unwrap).collect()
    }
}

impl ChoiceGame for RandomGame {
    type State = usize;
    type Choice = usize;
    type Outcome = i64;

    fn start(&self, dice: &mut Dice) -> usize {
        let mut state = 0;
        self.throw(!self.is_split, &mut state, dice);
        state
    }

    fn before_choice(&self, state: &mut usize, dice: &mut Dice) {
        assert!(*state < self.rows.len(), "the game is over");
        self.throw(self.is_split, state, dice);
    }

    fn player(&self, &state: &usize) -> usize {
        self.owners[state]
    }

    fn players(&self) -> usize {
        2
    }

    fn endless_worth(&self, player: usize) -> Option<f64> {
        self.endless.map(|worth| if player == 0 { worth } else { -worth })
    }

    fn choices(&self, &state: &usize) -> Vec<usize> {
        (0..self.rows[state].len()).collect()
    }

    fn turn(&self, state: &mut usize, &choice: &usize, dice: &mut Dice) {
        RandomGame::follow(&self.rows[*state][choice], state, dice);
        self.throw(!self.is_split, state, dice);
    }

    fn outcome(&self, state: &usize) -> Option<i64> {
        state.checked_sub(self.rows.len()).map(|ending| self.payoffs[ending])
    }
}
