// Chutes and Ladders as a user writes it. The benchmark also runs this whole file as a notebook cell.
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
