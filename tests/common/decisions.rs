// Games with choices, as a user writes them. The benchmark solves them too.
use impish::prelude::*;

/// Pig for one player or two. A choice is whether to roll. Alone, each of the player's turns scores -1.
#[derive(Clone)]
pub struct Pig {
    pub goal: u32,
    pub players: usize,
}

/// What each has banked, the pot, and whose turn it is.
pub type Table = ([u32; 2], u32, usize);

impl ChoiceGame for Pig {
    type State = Table;
    type Choice = bool;
    type Outcome = usize;

    fn start(&self, dice: &mut Dice) -> Table {
        dice.score(-i64::from(self.players == 1));
        ([0, 0], 0, 0)
    }

    fn player(&self, table: &Table) -> usize {
        table.2
    }

    fn choices(&self, _: &Table) -> Vec<bool> {
        vec![true, false]
    }

    fn turn(&self, (banked, pot, mover): &mut Table, &rolls: &bool, dice: &mut Dice) {
        match rolls.then(|| dice.roll(1..=6)) {
            None => banked[*mover] += *pot,
            Some(1) => {}
            Some(pips) => return *pot += pips,
        }
        dice.score(-i64::from(self.players == 1));
        (*pot, *mover) = (0, (*mover + 1) % self.players);
    }

    fn outcome(&self, &(banked, pot, mover): &Table) -> Option<usize> {
        (banked[mover] + pot >= self.goal).then_some(mover)
    }
}

/// Wins a stake two times in five, and may stake nothing.
#[derive(Clone)]
pub struct Gambler(pub u32);

impl ChoiceGame for Gambler {
    type State = u32;
    type Choice = u32;
    type Outcome = bool;

    fn start(&self, dice: &mut Dice) -> u32 {
        dice.roll(1..self.0)
    }

    fn choices(&self, &purse: &u32) -> Vec<u32> {
        (0..=purse.min(self.0 - purse)).collect()
    }

    fn turn(&self, purse: &mut u32, stake: &u32, dice: &mut Dice) {
        *purse = if dice.chance(2, 5) { *purse + stake } else { *purse - stake };
    }

    fn outcome(&self, &purse: &u32) -> Option<bool> {
        (purse % self.0 == 0).then_some(purse > 0)
    }
}

/// The payoff of a game whose outcome is its winner.
pub fn first_wins(&winner: &usize) -> f64 {
    f64::from(winner == 0)
}

/// What a game whose outcome is its winner is worth to a player.
pub fn winning(&winner: &usize, player: usize) -> f64 {
    f64::from(winner == player)
}
