//! Sound play in the turns that arise only after a blunder. An equilibrium asks no more of those than that the blunder
//! shouldn't pay.
//!
//! **The method.** The mixes of the turns that arise are fixed, and become luck. Each choice that they never make is a
//! blunder. The games with just one blunder are solved, which fixes more turns. Then come those with two, and so on.
//! The new mixes assume that a blunder is as likely with any hand, so they are kept only where the proof still holds.
//!
//! **The cost.** A round for each blunder that one game can hold. Together they take a share of the main search's steps.
//!
//! **Reference.** Burch, Johanson and Bowling, "Solving imperfect information games using decomposition" (2014), for
//! why the answer to a part of a game must be checked against the whole.

use super::proof::ProvenMixes;
use super::sequence_form::{EMPTY, History, InformationSet, Payoff, SequenceForm, Side};

/// A choice with less chance than this counts as never made.
const NEVER: f64 = 1e-4;
/// After so many best replies have each found a fault in the new mixes, they are all given up.
const MOST_FAULTS: usize = 16;
/// The steps for mending, one choice at a time, the mixes that had to be given up.
const STEPS_FOR_MENDING: usize = 2_000_000;

/// `solve` gives both players' mixes for a game. No exposure grows by more than `slack`.
pub fn answer_blunders(
    form: &SequenceForm,
    pair: &mut [ProvenMixes; 2],
    slack: f64,
    solve: &mut dyn FnMut(&SequenceForm) -> [ProvenMixes; 2],
) {
    let ceilings = pair.each_ref().map(|strategy| strategy.exposure + slack);
    let mut is_fixed = form.sides.each_ref().map(|side| vec![false; side.sets.len()]);
    let mut steps_left = STEPS_FOR_MENDING;
    for most_blunders in 0.. {
        if most_blunders > 0 {
            let (rest, places) = remainder(form, &Ways::of(form, pair, &is_fixed, most_blunders, false), &is_fixed);
            let solved = solve(&rest);
            for (player, (strategy, places)) in pair.iter_mut().zip(places).enumerate() {
                let mut wished = strategy.mixes.clone();
                let solved_part = wished.iter_mut().zip(&places).filter(|it| *it.1 != EMPTY);
                solved_part.for_each(|(chance, &place)| *chance = solved[player].mixes[place as usize]);
                let guard = Guard { form, player, ceiling: ceilings[player] };
                *strategy = guard.safe_part(strategy, wished.clone());
                if strategy.mixes != wished {
                    let values = rest.reply_values(player, &rest.sides[1 - player].plan(&solved[1 - player].mixes));
                    let values = Vec::from_iter(places.iter().map(|&place| values[place as usize]));
                    guard.mend(strategy, &wished, &values, &mut steps_left);
                }
            }
        }
        let (ways, mut has_fixed) = (Ways::of(form, pair, &is_fixed, most_blunders, true), false);
        for (player, side) in form.sides.iter().enumerate() {
            for history in side.histories.iter().filter(|history| ways.chance_of(player, side, history) > 0.0) {
                has_fixed |= !std::mem::replace(&mut is_fixed[player][history.set as usize], true);
            }
        }
        if is_fixed.iter().flatten().all(|&it| it) || (!has_fixed && ways.leaves_nothing_out()) {
            return;
        }
    }
}

/// The ways for a game to go with at most so many blunders, where each blunder counts as sure to be made.
struct Ways {
    /// For each player and sequence: its chance, and the blunders in it.
    sequences: [Vec<(f64, u32)>; 2],
    most_blunders: u32,
}

impl Ways {
    /// Unless it follows all the mixes, only the fixed ones count towards a chance.
    fn of(
        form: &SequenceForm,
        pair: &[ProvenMixes; 2],
        is_fixed: &[Vec<bool>; 2],
        most_blunders: u32,
        follows_all: bool,
    ) -> Ways {
        let sequences = [0, 1].map(|player| {
            let mut sequences = vec![(1.0, 0); pair[player].mixes.len()];
            for (set, &is_fixed) in form.sides[player].sets.iter().zip(&is_fixed[player]) {
                let (chance, blunders) = sequences[set.parent as usize];
                for sequence in set.sequences() {
                    let share = pair[player].mixes[sequence];
                    sequences[sequence] = match share < NEVER / f64::from(set.choices) {
                        _ if !is_fixed && !follows_all => (chance, blunders),
                        true => (if is_fixed { chance } else { 0.0 }, blunders + 1),
                        false => (chance * share, blunders),
                    };
                }
            }
            sequences
        });
        Ways { sequences, most_blunders }
    }

    fn chance(&self, player: usize, own: u32, rivals: u32) -> f64 {
        let (own, rivals) = (self.sequences[player][own as usize], self.sequences[1 - player][rivals as usize]);
        if own.1 + rivals.1 <= self.most_blunders { own.0 * rivals.0 } else { 0.0 }
    }

    fn chance_of(&self, player: usize, side: &Side, history: &History) -> f64 {
        history.chance * self.chance(player, side.sets[history.set as usize].parent, history.rival_sequence)
    }

    fn leaves_nothing_out(&self) -> bool {
        let most =
            |player: usize| self.sequences[player].iter().filter(|it| it.0 > 0.0).map(|it| it.1).max().unwrap_or(0);
        most(0) + most(1) <= self.most_blunders
    }
}

/// The game in which the fixed sets are luck, and each sequence's place in it. That is `EMPTY` if it has none.
fn remainder(form: &SequenceForm, ways: &Ways, is_fixed: &[Vec<bool>; 2]) -> (SequenceForm, [Vec<u32>; 2]) {
    let mut sides = <[Side; 2]>::default();
    let mut places = form.sides.each_ref().map(|side| vec![EMPTY; side.sequence_count()]);
    for (player, side) in form.sides.iter().enumerate() {
        let weighed = |history: &History| History { chance: ways.chance_of(player, side, history), ..*history };
        let is_kept = |history: &History| history.chance > 0.0 && !is_fixed[player][history.set as usize];
        let mut histories = Vec::from_iter(side.histories.iter().map(weighed).filter(is_kept));
        histories.sort_by_key(|history| history.set);
        for histories in histories.chunk_by_mut(|a, b| a.set == b.set) {
            let set = side.sets[histories[0].set as usize];
            let (parent, first_sequence) = (places[player][set.parent as usize], sides[player].sequence_count() as u32);
            places[player][set.sequences()].iter_mut().zip(first_sequence..).for_each(|(place, new)| *place = new);
            histories.iter_mut().for_each(|history| history.set = sides[player].sets.len() as u32);
            sides[player].sets.push(InformationSet { parent, first_sequence, ..set });
        }
        sides[player].histories = histories;
    }
    for (side, rival_places) in sides.iter_mut().zip(places.iter().rev()) {
        side.histories.iter_mut().for_each(|it| it.rival_sequence = rival_places[it.rival_sequence as usize]);
    }
    let kept = |Payoff { sequences: [first, second], amount }| {
        let sequences = [places[0][first as usize], places[1][second as usize]];
        let amount = amount * ways.chance(0, first, second);
        (amount != 0.0 && sequences != [EMPTY; 2]).then_some(Payoff { sequences, amount })
    };
    (SequenceForm::new(sides, form.payoffs().filter_map(kept).collect(), form.least_size), places)
}

/// Keeps one player's exposure under a ceiling.
struct Guard<'a> {
    form: &'a SequenceForm,
    player: usize,
    ceiling: f64,
}

impl Guard<'_> {
    /// The new mixes, but with the old ones wherever a reply that gains too much would go.
    fn safe_part(&self, old: &ProvenMixes, mut mixes: Vec<f64>) -> ProvenMixes {
        let (side, rival) = (&self.form.sides[self.player], &self.form.sides[1 - self.player]);
        for _ in 0..MOST_FAULTS {
            if mixes == old.mixes {
                break;
            }
            let plan = side.plan(&mixes);
            let values = self.form.reply_values(1 - self.player, &plan);
            let exposure = values[EMPTY as usize];
            if exposure <= self.ceiling {
                return ProvenMixes { mixes, exposure };
            }
            let reaches = side.counterfactual_reach(&rival.plan(&rival.best_mixes(&values, &rival.even_mixes())));
            for (set, _) in side.sets.iter().zip(reaches).filter(|it| it.1 > 0.0 && plan[it.0.parent as usize] > 0.0) {
                mixes[set.sequences()].copy_from_slice(&old.mixes[set.sequences()]);
            }
        }
        old.clone()
    }

    /// Where a mix still makes a choice that the wished one doesn't, gives that chance to a better choice if that is safe.
    fn mend(&self, strategy: &mut ProvenMixes, wished: &[f64], values: &[f64], steps_left: &mut usize) {
        for set in self.form.sides[self.player].sets.iter().rev() {
            let mut ranked = Vec::from_iter(set.sequences());
            ranked.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
            for &poor in ranked.iter().filter(|&&sequence| wished[sequence] == 0.0) {
                for &better in ranked.iter().take_while(|&&sequence| values[sequence] > values[poor]) {
                    if strategy.mixes[poor] == 0.0 || *steps_left == 0 {
                        break;
                    }
                    *steps_left = steps_left.saturating_sub(self.form.steps());
                    let mut mixes = strategy.mixes.clone();
                    (mixes[better], mixes[poor]) = ((mixes[better] + mixes[poor]).min(1.0), 0.0);
                    let mended = ProvenMixes::of(self.form, self.player, mixes);
                    if mended.exposure <= self.ceiling {
                        *strategy = mended;
                    }
                }
            }
        }
    }
}
