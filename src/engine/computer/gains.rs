//! What each player gains along a way, kept once for all the ways that score alike.

use rustc_hash::FxHashMap;

use crate::dice::Dice;

/// The number of a list of points, one for each player.
pub type Gain = u32;

pub const NO_GAIN: Gain = 0;

pub struct Gains {
    lists: Vec<Box<[i128]>>,
    numbers: FxHashMap<Box<[i128]>, Gain>,
}

impl Gains {
    pub fn new() -> Gains {
        Gains { lists: vec![Box::default()], numbers: FxHashMap::default() }
    }

    pub fn any(&self) -> bool {
        self.lists.len() > 1
    }

    /// Takes what has been scored with these dice.
    #[inline(always)]
    pub fn take(&mut self, dice: &mut Dice) -> Gain {
        let points = dice.points().each();
        if points.iter().all(|&it| it == 0) {
            return NO_GAIN;
        }
        let gain = self.number(points);
        dice.clear_points();
        gain
    }

    pub fn sum(&mut self, first: Gain, second: Gain) -> Gain {
        if first == NO_GAIN || second == NO_GAIN {
            return first.max(second);
        }
        let lists = [first, second].map(|gain| &self.lists[gain as usize]);
        let total = |player: usize| lists.iter().filter_map(|list| list.get(player)).sum();
        self.number(&Vec::from_iter((0..lists[0].len().max(lists[1].len())).map(total)))
    }

    /// Adds a share of a gain to each player's value.
    #[inline(always)]
    pub fn add_to(&self, values: &mut [f64], gain: Gain, share: f64) {
        values.iter_mut().zip(&self.lists[gain as usize]).for_each(|(value, &points)| *value += share * points as f64);
    }

    pub fn bytes(&self) -> usize {
        self.lists.len() * 2 * (48 + self.lists.last().map_or(0, |list| size_of_val(&**list)))
    }

    #[inline(never)]
    fn number(&mut self, points: &[i128]) -> Gain {
        self.numbers.get(points).copied().unwrap_or_else(|| {
            let number = self.lists.len() as Gain;
            self.lists.push(points.into());
            self.numbers.insert(points.into(), number);
            number
        })
    }
}
