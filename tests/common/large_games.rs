// Games that are large at their full size, as a user writes them. The benchmark solves them too.
use impish::prelude::*;

/// Zombie Dice. With two players it is a race to the goal. With one it is a single turn, which scores its brains.
#[derive(Clone)]
pub struct ZombieDice {
    players: usize,
    goal: u8,
    /// For each number of green, yellow and red dice in the hand: the footprints and the shots of each colour.
    throws: Vec<Die<[[u8; 3]; 2]>>,
}

/// Dice are counted by colour. Those that are in none of the three places show brains.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hunt {
    pub banked: [u8; 2],
    pub mover: u8,
    pub brains: u8,
    pub cup: [u8; 3],
    pub hand: [u8; 3],
    pub shots: [u8; 3],
}

const ZOMBIE_DICE: [u8; 3] = [6, 4, 3];

impl Hunt {
    fn new(banked: [u8; 2], mover: u8) -> Hunt {
        Hunt { banked, mover, brains: 0, cup: ZOMBIE_DICE, hand: [0; 3], shots: [0; 3] }
    }

    pub fn begins_turn(&self) -> bool {
        self.cup == ZOMBIE_DICE
    }
}

impl ZombieDice {
    pub fn new(players: usize, goal: u8) -> ZombieDice {
        let throw = |hand: [u8; 3]| {
            Die::of(|dice| {
                let [mut feet, mut shots] = [[0; 3]; 2];
                for colour in (0..3).flat_map(|colour| vec![colour; hand[colour].into()]) {
                    let face = dice.roll(0..6);
                    feet[colour] += u8::from(face < 2);
                    shots[colour] += u8::from(face >= 5 - colour);
                }
                [feet, shots]
            })
        };
        let hands = (0..16).map(|hand| [hand / 4, hand % 4, 3_u8.saturating_sub(hand / 4 + hand % 4)]);
        ZombieDice { players, goal, throws: hands.map(throw).collect() }
    }
}

impl ChoiceGame for ZombieDice {
    type State = Hunt;
    type Choice = &'static str;
    type Outcome = u8;

    fn start(&self, _: &mut Dice) -> Hunt {
        Hunt::new([0, 0], 0)
    }

    fn player(&self, hunt: &Hunt) -> usize {
        hunt.mover.into()
    }

    fn choices(&self, hunt: &Hunt) -> Vec<&'static str> {
        if hunt.begins_turn() { vec!["throw"] } else { vec!["throw", "stop"] }
    }

    fn turn(&self, hunt: &mut Hunt, choice: &&'static str, dice: &mut Dice) {
        if *choice == "stop" {
            dice.score(if self.players == 1 { hunt.brains } else { 0 });
            hunt.banked[usize::from(hunt.mover)] += hunt.brains;
            return *hunt = Hunt::new(hunt.banked, 1 - hunt.mover);
        }
        let wanted = 3 - hunt.hand.iter().sum::<u8>();
        if hunt.cup.iter().sum::<u8>() < wanted {
            hunt.cup = std::array::from_fn(|colour| ZOMBIE_DICE[colour] - hunt.hand[colour] - hunt.shots[colour]);
        }
        for _ in 0..wanted {
            let [green, yellow, red] = hunt.cup;
            let is_green = dice.chance(green, green + yellow + red);
            let colour = if is_green { 0 } else { 2 - usize::from(dice.chance(yellow, yellow + red)) };
            hunt.cup[colour] -= 1;
            hunt.hand[colour] += 1;
        }
    }

    fn before_choice(&self, hunt: &mut Hunt, dice: &mut Dice) {
        if hunt.hand == [0; 3] {
            return;
        }
        let [feet, shots] = dice.throw(&self.throws[usize::from(4 * hunt.hand[0] + hunt.hand[1])]);
        hunt.brains += 3 - feet.iter().chain(&shots).sum::<u8>();
        (hunt.hand, hunt.shots) = (feet, std::array::from_fn(|colour| hunt.shots[colour] + shots[colour]));
        let mover = usize::from(hunt.mover);
        if hunt.shots.iter().sum::<u8>() >= 3 {
            *hunt = Hunt::new(hunt.banked, 1 - hunt.mover);
        } else if hunt.banked[mover] + hunt.brains >= self.goal {
            dice.score(if self.players == 1 { hunt.brains } else { 0 });
            *hunt = Hunt::new([0, 1].map(|player| if player == mover { self.goal } else { 0 }), 0);
        }
    }

    fn outcome(&self, hunt: &Hunt) -> Option<u8> {
        let winner = hunt.banked.iter().position(|&banked| banked >= self.goal).map(|player| player as u8);
        winner.or((self.players == 1 && hunt.mover == 1).then_some(0))
    }
}

/// A shop orders stock each week, sells it at a profit, and pays to store the rest. The throw is in `turn`.
pub struct Shop {
    pub weeks: u32,
    pub shelves: u32,
    pub orders: u32,
    pub demand: Die<i64>,
}

impl ChoiceGame for Shop {
    type State = (u32, u32);
    type Choice = u32;
    type Outcome = ();

    fn start(&self, dice: &mut Dice) -> (u32, u32) {
        (0, dice.roll(0..self.shelves))
    }

    fn choices(&self, _: &(u32, u32)) -> Vec<u32> {
        (0..self.orders).map(|crates| 4 * crates).collect()
    }

    fn turn(&self, (week, stock): &mut (u32, u32), order: &u32, dice: &mut Dice) {
        let full = (*stock + order).min(self.shelves - 1);
        let sold = full.min(dice.throw(&self.demand) as u32);
        (*week, *stock) = (*week + 1, full - sold);
        dice.score(i64::from(10 * sold) - i64::from(4 * order + *stock));
    }

    fn outcome(&self, &(week, _): &(u32, u32)) -> Option<()> {
        (week == self.weeks).then_some(())
    }
}

/// Throw so many d6, keep any of them, and throw the rest again. The outcome is the total.
#[derive(Clone)]
pub struct KeepSome {
    pub dice: u8,
    pub throws: u8,
    /// Whether the throw is in `before_choice`, or else in `start` and `turn`.
    pub shares_throws: bool,
    pub d6: Die<i64>,
}

impl KeepSome {
    fn throw(&self, (counts, throws): &mut ([u8; 6], u8), dice: &mut Dice) {
        dice.pool(self.dice - counts.iter().sum::<u8>(), &self.d6)
            .iter()
            .for_each(|&face| counts[face as usize - 1] += 1);
        *throws += 1;
    }
}

impl ChoiceGame for KeepSome {
    type State = ([u8; 6], u8);
    type Choice = [u8; 6];
    type Outcome = u32;

    fn start(&self, dice: &mut Dice) -> ([u8; 6], u8) {
        let mut state = ([0; 6], 0);
        self.turn(&mut state, &[0; 6], dice);
        state
    }

    fn before_choice(&self, state: &mut ([u8; 6], u8), dice: &mut Dice) {
        if self.shares_throws {
            self.throw(state, dice);
        }
    }

    fn choices(&self, (counts, _): &([u8; 6], u8)) -> Vec<[u8; 6]> {
        let mut keeps = vec![[0; 6]];
        for (face, &count) in counts.iter().enumerate() {
            for place in 0..keeps.len() * usize::from(count) {
                keeps.push(keeps[place]);
                keeps.last_mut().unwrap()[face] += 1;
            }
        }
        keeps
    }

    fn turn(&self, state: &mut ([u8; 6], u8), kept: &[u8; 6], dice: &mut Dice) {
        state.0 = *kept;
        if !self.shares_throws {
            self.throw(state, dice);
        }
    }

    fn outcome(&self, &(counts, throws): &([u8; 6], u8)) -> Option<u32> {
        (throws == self.throws).then(|| (1..).zip(counts).map(|(face, count)| face * u32::from(count)).sum())
    }
}
