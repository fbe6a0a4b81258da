//! A game's moves as a look-up table, learnt from its own rules.
//!
//! Each state has a row of equally likely slots, and each branch of its turn fills exactly its share of them. The
//! shares are worked out in whole numbers, so the odds are those of the dice, with no rounding.

use crate::dice::{Dice, catch_faults};
use crate::limits::Limits;
use crate::space::Space;

/// Eight slots must fit in one random word.
const MOST_SLOTS: u64 = 255;
const MOST_STATES: usize = u16::MAX as usize;
/// A table of more than 8 MB misses the cache too often to gain anything.
const MOST_ENTRIES: usize = 4_000_000;
const MOST_STATE_BYTES: usize = 50_000_000;

pub(super) struct Moves {
    /// The length of a row.
    pub slots: usize,
    /// A row for each state. The row of a state that ends the game starts the next game.
    pub next: Vec<u16>,
    /// States from this number on end the game, in the order found. There is a row for it even if none does.
    pub first_ending: u16,
    pub endings: usize,
    /// Every game starts alike, so the move out of an ending is already the next game's first turn.
    pub skips_start: bool,
}

/// One way for a turn to go: it leads to `target`, `times` times in `out_of`.
struct Branch {
    target: u16,
    times: u8,
    out_of: u8,
}

/// All that has been seen of a game. Node 0 is before the start.
#[derive(Default)]
struct Survey {
    branches: Vec<Branch>,
    goes_on: Vec<bool>,
    slots: u64,
}

impl Moves {
    /// Gives up if the table would be too large, or would take more than `most_branches` runs of a turn.
    ///
    /// It also gives up on a bad draw: if the games ever get to it, they will report it themselves.
    pub fn learn(space: &mut dyn Space, most_branches: u64, limits: &Limits) -> Option<Moves> {
        let mut survey = None;
        let faults = catch_faults(&mut || {
            survey = Survey::of(space, most_branches, limits);
            Ok(())
        });
        faults.ok().and(survey).map(Survey::into_table)
    }
}

impl Survey {
    fn of(space: &mut dyn Space, most_branches: u64, limits: &Limits) -> Option<Survey> {
        let mut dice = Dice::branching(MOST_SLOTS, limits.draws_when_solving());
        let mut survey = Survey { slots: 1, ..Survey::default() };
        let mut next = Some(true);
        while let Some(goes_on) = next {
            survey.goes_on.push(goes_on);
            let mut has_more = goes_on;
            while has_more {
                let target = space.follow(&mut dice) as usize;
                let branches = dice.branches();
                branches.rewind();
                let (times, out_of) = branches.fraction().filter(|&(_, out_of)| out_of <= MOST_SLOTS)?;
                let slots = survey.slots;
                survey.slots = (slots..=MOST_SLOTS).step_by(slots as usize).find(|slots| slots % out_of == 0)?;
                (target < MOST_STATES).then_some(())?;
                survey.branches.push(Branch { target: target as u16, times: times as u8, out_of: out_of as u8 });
                has_more = branches.advance();
            }
            let is_affordable = survey.branches.len() as u64 <= most_branches
                && survey.goes_on.len() * survey.slots as usize <= MOST_ENTRIES
                && space.bytes().0 <= MOST_STATE_BYTES;
            is_affordable.then_some(())?;
            next = space.advance();
        }
        Some(survey)
    }

    fn into_table(self) -> Moves {
        let first_ending = self.goes_on[1..].iter().filter(|&&goes_on| goes_on).count() as u16;
        let mut next_numbers = [first_ending, 0];
        let mut numbers = vec![0];
        for &goes_on in &self.goes_on[1..] {
            numbers.push(next_numbers[usize::from(goes_on)]);
            next_numbers[usize::from(goes_on)] += 1;
        }
        let slots = self.slots as usize;
        let mut next = Vec::with_capacity(numbers.len() * slots);
        for Branch { target, times, out_of } in self.branches {
            let share = usize::from(slots as u8 / out_of * times);
            next.extend(std::iter::repeat_n(numbers[usize::from(target)], share));
        }
        let mut start: Vec<u16> = next.drain(..slots).collect();
        let skips_start = first_ending > 0 && start.iter().all(|&state| state == 0);
        if skips_start {
            start = next[..slots].to_vec();
        }
        let endings = usize::from(next_numbers[0] - first_ending);
        next.extend(start.repeat(endings.max(1)));
        Moves { slots, next, first_ending, endings, skips_start }
    }
}
