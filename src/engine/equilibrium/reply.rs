//! The exact best reply to a strategy of the user's.

use std::fmt::Debug;
use std::sync::Arc;

use super::result::Equilibrium;
use super::sequence_form::{EMPTY, InformationSet, dot, highest};
use super::solved::{Reply, Solved, Summary};
use crate::dice::{Dice, caught};
use crate::error::{Error, Result, require};
use crate::rules::{IntoChoice, Limits};
use crate::text::{commas, counted};

/// The ways for a strategy's dice to fall, in one view.
const MOST_BRANCHES: usize = 100_000;

impl<State, View: Debug, Choice: Debug + PartialEq> Equilibrium<State, View, Choice> {
    /// How much a perfect opponent would win from a strategy of your own for one player, and how.
    ///
    /// The strategy is given the view and the dice, and gives a choice. It may give an `Option` instead: where that is
    /// `None`, it plays as the equilibrium does. In the result, that player uses your strategy and the other makes the
    /// best reply to it. Its `value()` is exact, and from player 0's side.
    ///
    /// A strategy that needs more than the view can read the state:
    /// `game.with_dice_player(player, strategy).equilibrium(view, payoff)`.
    ///
    /// # Errors
    /// If that player has no choices, or the strategy gives a choice that is not on offer, makes a bad draw, or has
    /// more than 100,000 ways for its dice to fall.
    pub fn best_reply_to<D: IntoChoice<Choice>>(
        &self,
        player: usize,
        strategy: impl Fn(&View, &mut Dice) -> D,
    ) -> Result<Self> {
        self.require_player(player)?;
        let mut dice = Dice::listing(Limits::new().draws_when_playing());
        let mut views_left_alone = Vec::new();
        let mut fill_mix = |set: &InformationSet, mix: &mut [f64]| {
            let (view, mut stray) = (self.names.views.state(set.view as usize), None);
            let is_whole = dice.each_way(MOST_BRANCHES, |dice| {
                let (choice, chance) = (strategy(view, dice).into_choice(), dice.branches().chance());
                match choice.as_ref().map(|choice| self.place_in(set, choice)) {
                    Some(Some(place)) => mix[place] += chance,
                    Some(None) => stray = choice,
                    None => {
                        views_left_alone.push(set.view);
                        mix.iter_mut().zip(self.solved.mix(player, set)).for_each(|(sum, it)| *sum += chance * it);
                    }
                }
            });
            if let Some(choice) = stray {
                let offered = self.menu(set);
                let words =
                    format!("the strategy chose {choice:?} on seeing {view:?}, where the choices are {offered:?}");
                return Err(Error::new(words));
            }
            require!(
                is_whole,
                "on seeing {view:?}, the strategy made too many draws, or its dice had more than {} ways to fall. One \
                 dice.chance(…) or dice.pick(…) is enough for a mix",
                commas(MOST_BRANCHES)
            );
            Ok(())
        };
        let mixes = caught(|| mixes_of(&self.solved, player, &mut fill_mix))?;
        views_left_alone.sort_unstable();
        views_left_alone.dedup();
        let mut remarks = self.remarks.clone();
        remarks.extend((!views_left_alone.is_empty()).then(|| {
            let views = counted(views_left_alone.len() as u64, "view");
            format!("Your strategy gave None for {views}, and there it plays as the equilibrium does.")
        }));
        Ok(Equilibrium { names: Arc::clone(&self.names), solved: reply_to(&self.solved, player, mixes), remarks })
    }
}

impl<State, View, Choice> Equilibrium<State, View, Choice> {
    pub(crate) fn require_player(&self, player: usize) -> Result<()> {
        require!(
            self.solved.form.sides.get(player).is_some_and(|side| side.has_a_choice()),
            "player {player} has no choice to make in the game that was solved. Players are numbered from 0, so in a \
             game for two they are 0 and 1"
        );
        Ok(())
    }
}

type FillMix<'a> = &'a mut dyn FnMut(&InformationSet, &mut [f64]) -> Result<()>;

/// The strategy is asked only where it has a choice, and where its own earlier choices can lead.
fn mixes_of(solved: &Solved, player: usize, fill_mix: FillMix<'_>) -> Result<Vec<f64>> {
    let mut mixes = solved.mixes[player].clone();
    let mut is_planned = vec![false; mixes.len()];
    is_planned[EMPTY as usize] = true;
    for set in &solved.form.sides[player].sets {
        if is_planned[set.parent as usize] {
            if set.choices > 1 {
                mixes[set.sequences()].fill(0.0);
                fill_mix(set, &mut mixes[set.sequences()])?;
            }
            set.sequences().for_each(|sequence| is_planned[sequence] = mixes[sequence] > 0.0);
        }
    }
    Ok(mixes)
}

fn reply_to(solved: &Solved, against: usize, mixes: Vec<f64>) -> Solved {
    let (Solved { form, unit, origin, .. }, replier) = (solved, 1 - against);
    let values = form.reply_values(replier, &form.sides[against].plan(&mixes));
    let best = form.sides[replier].best_mixes(&values, &solved.mixes[replier]);
    let value = origin + values[EMPTY as usize] * unit * if replier == 0 { 1.0 } else { -1.0 } + 0.0;
    let pair = if against == 0 { [mixes, best] } else { [best, mixes] };
    let reply = Solved::with(Arc::clone(form), *unit, *origin, pair, solved.summary);
    let gain = |set: &InformationSet| {
        let values = &values[set.sequences()];
        (highest(values) - dot(values, solved.mix(replier, set))).max(0.0) * reply.own_reach(replier, set) * unit
    };
    let gains = form.sides[replier].sets.iter().map(gain).collect();
    let equilibrium = solved.reply.as_ref().map_or(solved.summary, |earlier| earlier.equilibrium);
    let summary = Summary { value, bounds: (value, value), gap: 0.0, ..solved.summary };
    Solved { summary, reply: Some(Reply { against, equilibrium, gains }), ..reply }
}
