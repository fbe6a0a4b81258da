//! Games from outside the crate whose answers are published. The benchmark plays one of them too.
#![allow(dead_code)]

use impish::prelude::*;

#[path = "chutes.rs"]
mod chutes;
#[allow(unused_imports)]
pub use chutes::{ChutesAndLadders, JUMPS};

/// A game with its memo switched on or off.
pub struct WithMemo<G>(pub G, pub bool);

impl<G: Game<State: Clone + Eq + std::hash::Hash>> Game for WithMemo<G> {
    type State = G::State;
    type Outcome = G::Outcome;

    fn start(&self, dice: &mut Dice) -> G::State {
        self.0.start(dice)
    }

    #[inline(always)]
    fn turn(&self, state: &mut G::State, dice: &mut Dice) {
        self.0.turn(state, dice);
    }

    fn outcome(&self, state: &G::State) -> Option<G::Outcome> {
        self.0.outcome(state)
    }

    fn memo(&self) -> Memo<Self> {
        if self.1 { Memo::on() } else { Memo::off() }
    }
}

pub use impish::game_with_turns as rules;

/// A game that is over as soon as it has made its opening draws.
pub fn one_shot<O: Clone>(draw: impl Fn(&mut Dice) -> O + Sync) -> impl Game<State = O, Outcome = O> + Sync {
    rules(draw, |_, _| {}, |value| Some(value.clone()))
}

/// One turn of Pig, holding at 20.
pub fn pig() -> impl Game<State = (u32, bool), Outcome = u32> + Sync {
    rules(
        |_| (0, false),
        |state: &mut (u32, bool), dice| match dice.roll(1..=6) {
            1 => *state = (0, true),
            pips => state.0 += pips,
        },
        |&(total, bust)| (bust || total >= 20).then_some(total),
    )
}

pub fn coupon_collector() -> impl Game<State = u8, Outcome = ()> + Sync {
    rules(|_| 0_u8, |seen, dice| *seen |= 1 << dice.roll(0..6), |&seen| (seen == 0b11_1111).then_some(()))
}

/// From 0, up `times` in `out_of` and otherwise down, until `low` or `high`.
pub fn gamblers_ruin(times: u32, out_of: u32, low: i32, high: i32) -> impl Game<State = i32, Outcome = i32> + Sync {
    rules(
        |_| 0,
        move |purse, dice| *purse += if dice.chance(times, out_of) { 1 } else { -1 },
        move |&purse| (purse == low || purse == high).then_some(purse),
    )
}
