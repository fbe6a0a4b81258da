//! What a pair of strategies is sure of, from the exact best reply to each.
//!
//! The best reply to player 0's strategy bounds the game's value from below, and the reply to player 1's bounds it from
//! above. Each takes one pass over the payoffs, and holds however the strategies were found.

use super::sequence_form::{EMPTY, SequenceForm};

/// Chances under these are tried at 0, the greatest first.
const CRUMBS: [f64; 8] = [1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-10];

#[derive(Clone)]
pub struct ProvenMixes {
    pub mixes: Vec<f64>,
    /// What the rival gains from the best reply to it.
    pub exposure: f64,
}

impl ProvenMixes {
    pub fn of(form: &SequenceForm, player: usize, mixes: Vec<f64>) -> ProvenMixes {
        let exposure = form.reply_values(1 - player, &form.sides[player].plan(&mixes))[EMPTY as usize];
        ProvenMixes { mixes, exposure }
    }

    /// The best reply to some mixes of the other player's.
    pub fn in_reply(form: &SequenceForm, player: usize, rival_mixes: &[f64]) -> ProvenMixes {
        let values = form.reply_values(player, &form.sides[1 - player].plan(rival_mixes));
        let side = &form.sides[player];
        ProvenMixes::of(form, player, side.best_mixes(&values, &side.even_mixes()))
    }
}

/// The distance between the two bounds on the value.
pub fn gap([first, second]: &[ProvenMixes; 2]) -> f64 {
    first.exposure + second.exposure
}

pub fn size(form: &SequenceForm, [first, second]: &[ProvenMixes; 2]) -> f64 {
    form.size([&first.mixes, &second.mixes])
}

/// Takes out the crumbs of chance that averaging leaves on bad choices, as far as the gap stays under `allowed`.
/// A table can then say "always" and "never", and mean it.
pub fn tidy(form: &SequenceForm, pair: &mut [ProvenMixes; 2], allowed: f64) {
    for player in 0..2 {
        let without = |crumb: f64| {
            let mut weights = pair[player].mixes.clone();
            for set in &form.sides[player].sets {
                // In a set with hundreds of choices, a small chance is no crumb.
                let least = crumb * 2.0 / f64::from(set.choices);
                weights[set.sequences()].iter_mut().filter(|chance| **chance < least).for_each(|chance| *chance = 0.0);
            }
            ProvenMixes::of(form, player, form.sides[player].mixes_from(&weights))
        };
        let is_good = |tidied: &ProvenMixes| {
            tidied.exposure <= pair[player].exposure || tidied.exposure + pair[1 - player].exposure < allowed
        };
        if let Some(tidied) = CRUMBS.into_iter().map(without).find(is_good) {
            pair[player] = tidied;
        }
    }
}
