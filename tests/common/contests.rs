// Games of many kinds that `best` can solve, on which the computer's strength is measured.
use std::cell::Cell;
use std::fmt::Debug;
use std::hash::Hash;
use std::time::{Duration, Instant};

use impish::prelude::*;

/// One hand of blackjack for $1,000, from an endless shoe, with no splits and no bonus for a natural.
pub struct Blackjack;

/// The total with each ace as 1, and whether there is an ace.
type Cards = (u8, bool);

fn draw((hard, has_ace): Cards, dice: &mut Dice) -> Cards {
    let card = if dice.chance(4, 13) { 10 } else { dice.roll(1..=9) };
    (hard + card, has_ace || card == 1)
}

fn total((hard, has_ace): Cards) -> u8 {
    hard + if has_ace && hard <= 11 { 10 } else { 0 }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Deal {
    /// The dealer's second card is drawn only when it is turned over.
    Open {
        ours: Cards,
        dealers: Cards,
        may_double: bool,
    },
    Paid(i32),
}

impl ChoiceGame for Blackjack {
    type State = Deal;
    type Choice = &'static str;
    type Outcome = i32;

    fn start(&self, dice: &mut Dice) -> Deal {
        Deal::Open { ours: draw(draw((0, false), dice), dice), dealers: draw((0, false), dice), may_double: true }
    }

    fn choices(&self, deal: &Deal) -> Vec<&'static str> {
        let may_double = matches!(deal, Deal::Open { may_double: true, .. });
        ["hit", "stand", "double"][..2 + usize::from(may_double)].to_vec()
    }

    fn turn(&self, deal: &mut Deal, &choice: &&'static str, dice: &mut Dice) {
        let Deal::Open { ours, mut dealers, .. } = *deal else { return };
        let ours = if choice == "stand" { ours } else { draw(ours, dice) };
        let stake = if choice == "double" { 2_000 } else { 1_000 };
        *deal = if total(ours) > 21 {
            Deal::Paid(-stake)
        } else if choice == "hit" {
            Deal::Open { ours, dealers, may_double: false }
        } else {
            while total(dealers) < 17 {
                dealers = draw(dealers, dice);
            }
            Deal::Paid(if total(dealers) > 21 { stake } else { stake * total(ours).cmp(&total(dealers)) as i32 })
        };
    }

    fn outcome(&self, deal: &Deal) -> Option<i32> {
        if let Deal::Paid(dollars) = *deal { Some(dollars) } else { None }
    }
}

/// Throw two dice, and shut tiles from 1 to 9 that add up to them, until you can't. The outcome is what is left open.
pub struct ShutTheBox;

fn sum_of_tiles(tiles: u16) -> u32 {
    (0..9).filter(|tile| tiles >> tile & 1 == 1).map(|tile| tile + 1).sum()
}

impl ChoiceGame for ShutTheBox {
    type State = (u16, u32, bool); // a bit for each open tile, the throw, and whether you are stuck
    type Choice = u16;
    type Outcome = u32;

    fn start(&self, _: &mut Dice) -> (u16, u32, bool) {
        (511, 0, false)
    }

    fn before_choice(&self, state: &mut (u16, u32, bool), dice: &mut Dice) {
        state.1 = dice.roll(1..=6) + dice.roll(1..=6);
        state.2 = self.choices(state).is_empty();
    }

    fn choices(&self, &(open, throw, _): &(u16, u32, bool)) -> Vec<u16> {
        let subsets = std::iter::successors(Some(open), |&tiles| (tiles > 0).then(|| (tiles - 1) & open));
        subsets.filter(|&tiles| sum_of_tiles(tiles) == throw).collect()
    }

    fn turn(&self, state: &mut (u16, u32, bool), tiles: &u16, _: &mut Dice) {
        *state = (state.0 - tiles, 0, state.0 == *tiles);
    }

    fn outcome(&self, &(open, _, is_over): &(u16, u32, bool)) -> Option<u32> {
        is_over.then(|| sum_of_tiles(open))
    }
}

/// Cross a frozen lake from corner to corner. So many steps in ten slip to a side, and a hole ends the walk.
pub struct Lake(pub u32);

const LAKE: [&[u8; 6]; 6] = [b"......", b".O..O.", b"...O..", b"O.....", b"..O.O.", b"....O*"];

impl ChoiceGame for Lake {
    type State = (usize, usize);
    type Choice = usize; // north, east, south or west
    type Outcome = bool;

    fn start(&self, _: &mut Dice) -> (usize, usize) {
        (0, 0)
    }

    fn choices(&self, _: &(usize, usize)) -> Vec<usize> {
        vec![0, 1, 2, 3]
    }

    fn turn(&self, (row, column): &mut (usize, usize), heading: &usize, dice: &mut Dice) {
        let slip = if dice.chance(self.0, 10) { dice.pick(&[1, 3]) } else { 0 };
        match (heading + slip) % 4 {
            0 => *row = row.saturating_sub(1),
            1 => *column = 5.min(*column + 1),
            2 => *row = 5.min(*row + 1),
            _ => *column = column.saturating_sub(1),
        }
    }

    fn outcome(&self, &(row, column): &(usize, usize)) -> Option<bool> {
        (LAKE[row][column] != b'.').then_some(LAKE[row][column] == b'*')
    }
}

/// What player 0 gets by playing at random, by the computer and at best, where any player 1 plays their best.
pub struct Strength {
    pub random: f64,
    pub computer: f64,
    /// The standard error of `computer`.
    pub error: f64,
    pub best: f64,
    pub seconds_for_a_choice: f64,
}

impl Strength {
    /// Takes what `best` says each of the computer's choices costs from the best value, which leaves out most luck.
    pub fn of<G>(game: &G, payoff: fn(&G::Outcome) -> f64, games: u64) -> Result<Strength, Error>
    where
        G: ChoiceGame<State: Clone + Eq + Hash, Outcome: Debug + Ord>,
    {
        let best = game.best(payoff)?;
        let at_random = game.played_with_dice(|state, dice| match game.player(state) {
            0 => Some(dice.pick(&game.choices(state))),
            _ => best.choice(state),
        });
        let odds = at_random.exact()?;
        let random = odds.outcomes().mean_of(payoff)? + odds.mean_score()?;
        let usual = game.computer(move |outcome, player| if player == 0 { payoff(outcome) } else { -payoff(outcome) });
        let (mut costs, choices) = (Vec::new(), Cell::new((0, Duration::ZERO)));
        for seed in 0..games {
            let (computer, cost) = (usual.seed(seed), Cell::new(0.0));
            let strategy = |state: &G::State| {
                if game.player(state) == 1 {
                    return best.choice(state);
                }
                let (started, (count, time)) = (Instant::now(), choices.get());
                let choice = computer.choice(state)?;
                choices.set((count + 1, time + started.elapsed()));
                let worth = best.worths(state).into_iter().find(|option| option.0 == choice)?.1;
                cost.set(cost.get() + best.value_of(state)? - worth);
                Some(choice)
            };
            game.played_by(strategy).play_seed(seed)?;
            costs.push(cost.get());
        }
        let mean = costs.iter().sum::<f64>() / games as f64;
        let variance = costs.iter().map(|cost| (cost - mean).powi(2)).sum::<f64>() / (games - 1) as f64;
        let error = (variance / games as f64).sqrt();
        let seconds_for_a_choice = choices.get().1.as_secs_f64() / f64::from(choices.get().0);
        Ok(Strength { random, computer: best.value() - mean, error, best: best.value(), seconds_for_a_choice })
    }

    /// How much of the way from random play to best play the computer gets.
    pub fn share(&self) -> f64 {
        (self.computer - self.random) / (self.best - self.random)
    }
}
