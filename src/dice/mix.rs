//! A draw by a list of floats, for an equilibrium's mixes.

use super::handle::Dice;

/// As fine as a float's own steps.
const OUT_OF: u64 = 1 << 53;

impl Dice {
    /// A place in a list of chances, which must not all be 0. It halves the list, so even a long one takes few draws.
    /// A transcript leaves them out, since it says what was chosen.
    pub(crate) fn mix(&mut self, chances: &[f64]) -> usize {
        let (mut places, first_draw) = (0..chances.len(), self.supply.draws.len());
        while places.len() > 1 {
            let middle = places.start + places.len() / 2;
            let [low, high] = [places.start..middle, middle..places.end].map(|half| chances[half].iter().sum::<f64>());
            let is_low = high == 0.0 || (low > 0.0 && self.chance((low / (low + high) * OUT_OF as f64) as u64, OUT_OF));
            places = if is_low { places.start..middle } else { middle..places.end };
        }
        self.supply.draws[first_draw..].iter_mut().for_each(|draw| draw.words = Some("".into()));
        places.start
    }
}
