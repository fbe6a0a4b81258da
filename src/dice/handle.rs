use std::fmt;
use std::ops::{Bound, RangeBounds};

use super::ask::Draw;
use super::branches::Branches;
use super::fault;
use super::points::{MOST_PLAYERS, Points, Whose, whose_points};
use super::random::{self, BATCH_SIZE};
use super::script::Script;
use super::supply::{Mode, Supply};
use crate::integer::{Integer, fits_64_bits};

/// Any range. It is a trait of our own only for its message, and can't be named outside this crate.
#[diagnostic::on_unimplemented(
    message = "a roll takes a range: for a die with six sides, write dice.roll(1..=6)",
    note = "for a decimal number, write dice.uniform(0.0..1.0)",
    label = "not a range"
)]
pub trait Span<T>: RangeBounds<T> {}

#[diagnostic::do_not_recommend]
impl<T, R: RangeBounds<T>> Span<T> for R {}

/// All the chance in a [`Game`](crate::Game): rolls, chances, picks, throws, deals, shuffles and smooth draws.
///
/// A bad draw, such as a roll of an empty range, ends the turn on the spot, and `play`, `simulate` or `exact`
/// returns it as an error. The turn is left by unwinding, so a program built with `panic = "abort"` prints the
/// message and aborts instead.
pub struct Dice {
    // The slow paths get only the `supply`, never `self`, so that these two can stay in registers.
    /// The next unused bits in the batch. Only a simulation fills the batch; for other drivers it is always used up.
    pub(super) cursor: usize,
    pub(super) keeps_notes: bool,
    pub(super) supply: Box<Supply>,
}

impl Dice {
    /// A whole number from the range, each equally likely: `dice.roll(1..=6)`, or `dice.roll(0..cards.len())`.
    ///
    /// Any integer type works, as long as the values fit in 64 bits. An empty or open range is a bad draw.
    #[inline(always)]
    pub fn roll<T: Integer>(&mut self, range: impl Span<T>) -> T {
        let (low, end, end_is_included) = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(low), Bound::Included(high)) => (low.widen(), high.widen(), true),
            (Bound::Included(low), Bound::Excluded(end)) => (low.widen(), end.widen(), false),
            _ => fault::open_range(),
        };
        let high = end.wrapping_sub(i128::from(!end_is_included));
        if high < low || !fits_64_bits(low) || !fits_64_bits(high) || high.wrapping_sub(low) > u64::MAX.into() {
            fault::bad_range(low, end, end_is_included);
        }
        let last = (high as u64).wrapping_sub(low as u64);
        let index = match self.batched(last) {
            Some(index) => index,
            None => self.with_supply(|supply, cursor| supply.roll(cursor, low, last)),
        };
        T::wrapping_from(low.wrapping_add(index.into()))
    }

    /// True `times` times in `out_of`: `dice.chance(1, 4)`.
    ///
    /// For `exact` this is two branches however large `out_of` is. It is a bad draw unless
    /// `0 <= times <= out_of` and `out_of >= 1`.
    #[inline(always)]
    pub fn chance<T: Integer>(&mut self, times: T, out_of: T) -> bool {
        let (times, out_of) = (times.widen(), out_of.widen());
        if times < 0 || times > out_of || out_of == 0 || !fits_64_bits(out_of) {
            fault::bad_chance(times, out_of);
        }
        let (times, last) = (times as u64, (out_of as u64).wrapping_sub(1));
        let index = match self.batched(last) {
            Some(index) => index,
            None => self.with_supply(|supply, cursor| supply.chance(cursor, times, last)),
        };
        index < times
    }

    /// A clone of one of the items, each equally likely: `dice.pick(&["heads", "tails"])`. An empty list is a bad draw.
    ///
    /// A transcript names the item, so a type of your own needs `#[derive(Clone, Debug)]`.
    #[inline(always)]
    pub fn pick<T: Clone + fmt::Debug>(&mut self, items: &[T]) -> T {
        let Some(last) = (items.len() as u64).checked_sub(1) else { fault::empty_pick() };
        let index = match self.batched(last) {
            Some(index) => index,
            None => {
                let index = self.with_supply(|supply, cursor| supply.pick(cursor, last));
                self.tell("picked", &items[index as usize]);
                index
            }
        };
        items[index as usize].clone()
    }

    /// Puts the items in a random order, with every order equally likely: `dice.shuffle(&mut deck)`.
    ///
    /// `exact` follows each order, which it can do for up to 10 items. To take a hand, [`deal`](Self::deal) is far less
    /// work. In a replay, each item but the last is its place among the items that are then left, from 0. It changes
    /// places with the first of those.
    #[inline]
    pub fn shuffle<T: fmt::Debug>(&mut self, items: &mut [T]) {
        for (place, last) in (1..items.len() as u64).rev().enumerate() {
            let index = self.batched(last).unwrap_or_else(|| self.with_supply(|it, cursor| it.pick(cursor, last)));
            items.swap(place, place.wrapping_add(index as usize));
        }
        if items.len() > 1 {
            self.supply.has_cards = true;
            self.tell("shuffled to", &items);
        }
    }

    /// Adds to the score of a game for one player. It may go below 0: `dice.score(-10)`.
    ///
    /// The score lives outside the state, as the turn count does, so it costs `exact` no states. A total beyond an
    /// `i64` is a bad draw. So is any score here in a game where a second player has a turn: use
    /// [`score_for`](Self::score_for) there.
    #[inline]
    pub fn score(&mut self, points: impl Integer) {
        if points.widen() != 0 {
            self.supply.points.has_bare_score = true;
            self.score_for(0, points);
        }
    }

    /// Adds to one player's points: `dice.score_for(1, 10)`. Players are numbered from 0 to 59.
    ///
    /// [`best`](crate::Choosable::best), [`equilibrium`](crate::Choosable::equilibrium) and a result's score count
    /// player 0's points less player 1's. The computer, `seats` and rotating tournaments give each player their own,
    /// and so does [`scored_for`](crate::Playable::scored_for).
    #[inline]
    pub fn score_for(&mut self, player: usize, points: impl Integer) {
        let (so_far, points) = (self.supply.score, points.widen());
        if player >= MOST_PLAYERS {
            fault::no_such_player(player);
        }
        self.involve(player);
        if !fits_64_bits(points) {
            fault::score_overflows(so_far, points);
        }
        let gain = self.supply.points.add(player, points);
        self.supply.score =
            i64::try_from(gain + i128::from(so_far)).unwrap_or_else(|_| fault::score_overflows(so_far, gain));
    }

    /// Adds a remark to this turn's line of the transcript: `dice.note(|| format!("climbs to {top}"))`.
    ///
    /// The closure runs only when a transcript is being written, never in `simulate` or `exact`.
    #[inline(always)]
    pub fn note<Text: Into<String>>(&mut self, remark: impl FnOnce() -> Text) {
        if self.keeps_notes {
            self.supply.note(remark);
        }
    }

    /// Says what the last draw gave, if a transcript is being written.
    #[inline(always)]
    pub(super) fn tell(&mut self, verb: &str, what: &dyn fmt::Debug) {
        if self.keeps_notes {
            self.supply.put_in_words(verb, what);
        }
    }

    /// The fast path of a simulation: an index up to `last` from 16 batched bits, unless they need a closer look.
    #[inline(always)]
    fn batched(&mut self, last: u64) -> Option<u64> {
        let index = random::surely_fair(u16::from_le_bytes(*self.supply.batch.get(self.cursor)?), last)?;
        self.cursor = self.cursor.wrapping_add(1);
        Some(index)
    }

    /// An index up to `last`, if these are a simulation's dice.
    #[inline(always)]
    pub(super) fn simulated(&mut self, last: u64) -> Option<u64> {
        let is_simulation = |dice: &Dice| matches!(dice.supply.mode, Mode::Batched(_));
        self.batched(last)
            .or_else(|| is_simulation(self).then(|| self.with_supply(|supply, cursor| supply.pick(cursor, last))))
    }

    #[inline(always)]
    fn with_supply(&mut self, draw: impl FnOnce(&mut Supply, usize) -> (u64, usize)) -> u64 {
        seldom();
        let (index, cursor) = draw(&mut self.supply, self.cursor);
        self.cursor = cursor;
        index
    }
}

/// Marks a path as rare in a simulation. The functions on it aren't `#[cold]` themselves, since `exact` lives in them.
#[cold]
#[inline]
fn seldom() {}

pub(crate) struct Bookmark {
    generator: random::Generator,
    draws: usize,
    notes: usize,
    score: i64,
    points: Points,
}

/// What the drivers do with dice.
impl Dice {
    #[inline]
    pub(super) fn new(supply: Box<Supply>, keeps_notes: bool) -> Dice {
        Dice { cursor: BATCH_SIZE, keeps_notes, supply }
    }

    /// Dice that keep a record, and fall the same way for a seed in every release.
    pub(crate) fn seeded(seed: u64, draw_limit: u64) -> Dice {
        Dice::new(Supply::new(Mode::Seeded(random::generator(seed)), draw_limit), true)
    }

    /// Dice that keep a record, and fall as the script says.
    pub(crate) fn scripted(script: &[i64], draw_limit: u64) -> Dice {
        Dice::new(Supply::new(Mode::Script(Script::new(script)), draw_limit), true)
    }

    /// Fast dice that keep no record.
    #[inline]
    pub(crate) fn for_simulation(seed: u64, draw_limit: u64) -> Dice {
        Dice::new(Supply::batched(seed, draw_limit), false)
    }

    /// Dice that fall every possible way, one after another.
    pub(crate) fn branching(branch_limit: u64, draw_limit: u64) -> Dice {
        let mut supply = Supply::new(Mode::Branches, draw_limit);
        supply.branches = Branches::new(branch_limit, draw_limit);
        Dice::new(supply, false)
    }

    /// Dice that take a random branch, to see how many there are.
    pub(crate) fn probing(draw_limit: u64) -> Dice {
        let mode = Mode::Probe { generator: random::generator(0), count_if_all_alike: 1.0 };
        Dice::new(Supply::new(mode, draw_limit), false)
    }

    /// How many branches a probed turn would have, if all made the same draws as the one just taken.
    pub(crate) fn take_count_if_all_alike(&mut self) -> f64 {
        match &mut self.supply.mode {
            Mode::Probe { count_if_all_alike, .. } => std::mem::replace(count_if_all_alike, 1.0),
            _ => unreachable!("only probing dice are asked"),
        }
    }

    /// The same dice, keeping no draws or notes.
    pub(crate) fn without_record(mut self) -> Dice {
        self.supply.keeps_draws = false;
        Dice { keeps_notes: false, ..self }
    }

    /// Runs a game's `start`.
    #[inline(always)]
    pub(crate) fn starting<State>(&mut self, start: impl FnOnce(&mut Dice) -> State) -> State {
        self.supply.is_before_first_deal = true;
        let state = start(self);
        self.supply.is_before_first_deal = false;
        state
    }

    #[inline(always)]
    pub(crate) fn begin_turn(&mut self) {
        self.supply.drawn = 0;
    }

    #[inline]
    pub(crate) fn drawn_this_turn(&self) -> usize {
        self.supply.drawn as usize
    }

    #[inline(always)]
    pub(crate) fn score_so_far(&self) -> i64 {
        self.supply.score
    }

    #[inline(always)]
    pub(crate) fn take_score(&mut self) -> i64 {
        std::mem::take(&mut self.supply.score)
    }

    #[inline]
    pub(crate) fn points(&self) -> &Points {
        &self.supply.points
    }

    /// Sets the score, and each player's points, back to 0.
    #[inline]
    pub(crate) fn clear_points(&mut self) {
        self.supply.score = 0;
        self.supply.points.clear();
    }

    #[inline]
    pub(crate) fn count_as_score(&mut self, whose: Whose) {
        // The outermost wrapper asks first.
        if matches!(self.supply.points.whose, Whose::Unsaid) {
            self.supply.points.whose = whose;
        }
    }

    /// Every driver says whose turn it is, since a bare score is a bad draw in a game for several.
    #[inline(always)]
    pub(crate) fn involve(&mut self, player: usize) {
        self.supply.points.has_rival |= player > 0;
        if self.supply.points.is_ambiguous() {
            fault::raise(whose_points());
        }
    }

    /// Ends the turn with an error, as a bad draw does.
    pub(crate) fn refuse(error: crate::error::Error) -> ! {
        fault::raise(error)
    }

    /// A note that comes before the draws in a transcript. A game that makes one must make one on every turn.
    #[inline(always)]
    pub(crate) fn open_with(&mut self, remark: impl FnOnce() -> String) {
        if self.keeps_notes {
            seldom();
            self.supply.has_openings = true;
            self.supply.notes.push(remark());
        }
    }

    pub(crate) fn has_cards(&self) -> bool {
        self.supply.has_cards
    }

    pub(crate) fn has_openings(&self) -> bool {
        self.supply.has_openings
    }

    /// Where seeded dice have got to.
    pub(crate) fn bookmark(&self) -> Bookmark {
        let Supply { mode: Mode::Seeded(generator), draws, notes, score, points, .. } = &*self.supply else {
            unreachable!("only seeded dice are asked")
        };
        Bookmark {
            generator: generator.clone(),
            draws: draws.len(),
            notes: notes.len(),
            score: *score,
            points: points.clone(),
        }
    }

    /// Forgets all since then, so that the same draws will come again.
    pub(crate) fn return_to(&mut self, Bookmark { generator, draws, notes, score, points }: Bookmark) {
        (self.supply.mode, self.supply.score, self.supply.points) = (Mode::Seeded(generator), score, points);
        self.supply.draws.truncate(draws);
        self.supply.notes.truncate(notes);
    }

    /// The draws and notes so far.
    pub(crate) fn recorded(&self) -> (&[Draw], &[String]) {
        (&self.supply.draws, &self.supply.notes)
    }

    #[inline]
    pub(crate) fn branches(&mut self) -> &mut Branches {
        &mut self.supply.branches
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dice").finish_non_exhaustive()
    }
}
