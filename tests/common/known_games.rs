//! Games from outside the crate whose answers are published. The benchmark plays one of them too.
#![allow(dead_code)]

use impish::prelude::*;

#[rustfmt::skip]
pub const JUMPS: [(u32, u32); 19] = [
    (1, 38), (4, 14), (9, 31), (21, 42), (28, 84), (36, 44), (51, 67), (71, 91), (80, 100),
    (16, 6), (47, 26), (49, 11), (56, 53), (62, 19), (64, 60), (87, 24), (93, 73), (95, 75), (98, 78),
];

pub struct ChutesAndLadders {
    /// Where each square leads.
    pub leads_to: [u32; 101],
}

impl Default for ChutesAndLadders {
    fn default() -> Self {
        let mut leads_to = std::array::from_fn(|square| square as u32);
        JUMPS.iter().for_each(|&(from, to)| leads_to[from as usize] = to);
        ChutesAndLadders { leads_to }
    }
}

impl Game for ChutesAndLadders {
    type State = u32;
    type Outcome = ();

    fn start(&self, _: &mut Dice) -> u32 {
        0
    }

    fn turn(&self, square: &mut u32, dice: &mut Dice) {
        let next = *square + dice.roll(1..=6);
        if next <= 100 {
            *square = self.leads_to[next as usize];
        }
    }

    fn outcome(&self, square: &u32) -> Option<()> {
        (*square == 100).then_some(())
    }

    fn memo(&self) -> Memo<Self> {
        Memo::on()
    }
}

/// A game with its memo switched on or off.
pub struct WithMemo<G>(pub G, pub bool);

impl<G: Game<State: Clone + Eq + std::hash::Hash>> Game for WithMemo<G> {
    type State = G::State;
    type Outcome = G::Outcome;

    fn start(&self, dice: &mut Dice) -> G::State {
        self.0.start(dice)
    }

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

/// Rules as three closures, for the many small games that tests need.
pub struct Rules<Start, Turn, End>(Start, Turn, End);

pub fn rules<S, O>(
    start: impl Fn(&mut Dice) -> S + Sync,
    turn: impl Fn(&mut S, &mut Dice) + Sync,
    outcome: impl Fn(&S) -> Option<O> + Sync,
) -> impl Game<State = S, Outcome = O> + Sync {
    Rules(start, turn, outcome)
}

impl<S, O, Start, Turn, End> Game for Rules<Start, Turn, End>
where
    Start: Fn(&mut Dice) -> S,
    Turn: Fn(&mut S, &mut Dice),
    End: Fn(&S) -> Option<O>,
{
    type State = S;
    type Outcome = O;

    fn start(&self, dice: &mut Dice) -> S {
        self.0(dice)
    }

    fn turn(&self, state: &mut S, dice: &mut Dice) {
        self.1(state, dice);
    }

    fn outcome(&self, state: &S) -> Option<O> {
        self.2(state)
    }
}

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
