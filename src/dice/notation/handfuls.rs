//! The dice on the table, as one modifier after another changes them.
//!
//! The dice are not looked at one combination at a time. A handful says only how many dice there are of each kind,
//! where a kind is a die such as "a d10 that didn't show 10". So `5d10!` is five of those and some number of 10s, and
//! the table is a die whose faces are handfuls. Keeping is put off to the end, when each handful is asked as a
//! [`Pool`]. Only a re-roll or an explosion after a keep needs the kept dice's own faces, and that costs far more.

use std::collections::btree_map::{BTreeMap, Entry};

use super::explosions::{HitsAndMisses, Odds};
use super::tree::{Action, Condition, End, Explode, Explosion, Reroll, Step};
use crate::dice::die::{Die, narrowed};
use crate::dice::pool::{Dropped, Pool};
use crate::error::{Error, Result, require};

/// One die on the table. Modifiers look at its face, and the total adds its worth.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Piece {
    face: i64,
    worth: i64,
}

fn piece(face: i64) -> Piece {
    Piece { face, worth: face }
}

/// A place in [`Kinds`].
type Kind = usize;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Handful {
    counts: BTreeMap<Kind, u64>,
    dropped: Dropped,
}

impl Handful {
    fn and(mut self, count: u64, kind: Kind) -> Handful {
        if count > 0 {
            *self.counts.entry(kind).or_default() += count;
        }
        self
    }

    fn with(&self, other: &Handful) -> Handful {
        other.counts.iter().fold(self.clone(), |both, (&kind, &count)| both.and(count, kind))
    }

    fn size(&self) -> u64 {
        self.counts.values().sum::<u64>() - self.dropped.highest - self.dropped.lowest
    }

    fn dropping(&self, end: End, count: u64) -> Handful {
        let mut fewer = self.clone();
        *(if end == End::Highest { &mut fewer.dropped.highest } else { &mut fewer.dropped.lowest }) +=
            count.min(self.size());
        fewer
    }

    fn keeping(&self, end: End, count: u64) -> Handful {
        self.dropping(if end == End::Highest { End::Lowest } else { End::Highest }, self.size().saturating_sub(count))
    }
}

fn handful(count: u64, kind: Kind) -> Handful {
    Handful::default().and(count, kind)
}

/// What a re-roll or an explosion throws.
#[derive(Clone, Copy)]
pub(super) struct Fresh {
    kind: Kind,
    top_face: i64,
}

/// A kind, parted by a condition. A part that can't come up is the kind itself, and its count is always 0.
struct Parted {
    odds: Odds,
    hit: Kind,
    miss: Kind,
}

pub(super) struct Kinds {
    dice: Vec<Die<Piece>>,
    /// The sum of so many dice of a kind, which many handfuls share.
    sums: BTreeMap<(Kind, u64), Die<i64>>,
    /// The chance that one modifier's explosions may leave unfollowed.
    unfollowed: f64,
    pub has_cut_explosions: bool,
}

impl Kinds {
    pub fn new(unfollowed: f64) -> Kinds {
        Kinds { dice: Vec::new(), sums: BTreeMap::new(), unfollowed, has_cut_explosions: false }
    }

    fn kind(&mut self, die: Die<Piece>) -> Result<Kind> {
        die.parts()?;
        Ok(self.dice.iter().position(|known| *known == die).unwrap_or_else(|| {
            self.dice.push(die);
            self.dice.len() - 1
        }))
    }

    pub fn thrown(&mut self, counts: &Die<i64>, die: &Die<i64>, steps: &[Step]) -> Result<Die<Handful>> {
        let top_face = die.parts()?.0.last().copied().unwrap_or_default();
        let kind = self.kind(die.map(|&face| piece(face)))?;
        self.after(counts.map(|count| handful(count.unsigned_abs(), kind)), steps, Some(Fresh { kind, top_face }))
    }

    /// Totals, to be kept or counted as if each were a die.
    pub fn one_of_each(&mut self, totals: &[Die<i64>]) -> Result<Die<Handful>> {
        let add = |all: Handful, total: &Die<i64>| Ok(all.and(1, self.kind(total.map(|&face| piece(face)))?));
        totals.iter().try_fold(Handful::default(), add).map(Die::always)
    }

    /// The dice of several rolls together. Each then shows what it is worth, with the bonus added.
    pub fn gathered(&mut self, tables: &[Die<Handful>], bonus: i64) -> Result<Die<Handful>> {
        let mut all = Die::always(Handful::default());
        for table in tables {
            all = all.combine(&self.without_dropped(table), Handful::with);
        }
        self.with_each_kind(&all, |die| Ok((die.map(|it| it.worth) + bonus).map(|&face| piece(face))))
    }

    /// Braces have no fresh die, and the parser gives them no step that needs one.
    pub fn after(&mut self, mut table: Die<Handful>, steps: &[Step], mut fresh: Option<Fresh>) -> Result<Die<Handful>> {
        let top_face = fresh.map_or(0, |fresh| fresh.top_face);
        for step in steps {
            table = match (&step.action, &mut fresh) {
                (Action::Keep(end, count), _) => table.map(|handful| handful.keeping(*end, *count)),
                (Action::Drop(end, count), _) => table.map(|handful| handful.dropping(*end, *count)),
                (&Action::Clamp(End::Lowest, least), _) => {
                    self.revalued(&table, |it| (it.face < least).then_some(least))?
                }
                (&Action::Clamp(End::Highest, most), _) => {
                    self.revalued(&table, |it| (it.face > most).then_some(most))?
                }
                (Action::Count(when), _) => self.revalued(&table, |it| Some(when.holds(it.face, top_face).into()))?,
                (Action::Deduct(None), _) => self.revalued(&table, |it| (it.worth == 0).then_some(-1))?,
                (Action::Deduct(Some(when)), _) => {
                    self.revalued(&table, |it| when.holds(it.face, top_face).then_some(-1))?
                }
                (Action::Reroll(reroll), Some(fresh)) => self.rerolled(&table, reroll, fresh)?,
                (Action::Explode(explode), Some(fresh)) => self.exploded(&table, explode, *fresh)?,
                (_, None) => return Err(Error::new("totals can't be thrown again")),
            };
            table.parts()?;
        }
        Ok(table)
    }

    /// `worth` gives a piece's new worth, if it has one.
    fn revalued(&mut self, table: &Die<Handful>, worth: impl Fn(&Piece) -> Option<i64>) -> Result<Die<Handful>> {
        self.with_each_kind(table, |die| Ok(die.map(|it| Piece { worth: worth(it).unwrap_or(it.worth), ..*it })))
    }

    fn with_each_kind(
        &mut self,
        table: &Die<Handful>,
        change: impl Fn(&Die<Piece>) -> Result<Die<Piece>>,
    ) -> Result<Die<Handful>> {
        let mut changed = BTreeMap::new();
        for &kind in table.parts()?.0.iter().flat_map(|handful| handful.counts.keys()) {
            if let Entry::Vacant(entry) = changed.entry(kind) {
                entry.insert(self.kind(change(&self.dice[kind])?)?);
            }
        }
        Ok(table.map(|old| {
            let none = Handful { counts: BTreeMap::new(), dropped: old.dropped };
            old.counts.iter().fold(none, |new, (kind, &count)| new.and(count, changed[kind]))
        }))
    }

    /// Replaces the dice of each kind, given their count, with a handful.
    fn with_each_count(
        &mut self,
        table: &Die<Handful>,
        mut change: impl FnMut(&mut Kinds, u64, Kind) -> Result<Die<Handful>>,
    ) -> Die<Handful> {
        self.without_dropped(table).try_and_then(|old| {
            old.counts.iter().try_fold(Die::always(Handful::default()), |new, (&kind, &count)| {
                Ok(new.combine(&change(self, count, kind)?, Handful::with))
            })
        })
    }

    fn parted(&mut self, kind: Kind, when: &Condition, top_face: i64) -> Result<Parted> {
        let (die, is_hit) = (self.dice[kind].clone(), |it: &Piece| when.holds(it.face, top_face));
        let odds = Odds::of(&die.map(is_hit))?;
        if odds.hit.is_zero() || odds.miss.is_zero() {
            return Ok(Parted { odds, hit: kind, miss: kind });
        }
        Ok(Parted { odds, hit: self.kind(die.without(|it| !is_hit(it)))?, miss: self.kind(die.without(is_hit))? })
    }

    fn rerolled(&mut self, table: &Die<Handful>, reroll: &Reroll, fresh: &mut Fresh) -> Result<Die<Handful>> {
        let Parted { odds, miss, .. } = self.parted(fresh.kind, &reroll.when, fresh.top_face)?;
        if let Some(most) = reroll.most {
            // This is the first modifier, so all the dice are fresh ones.
            return Ok(self.with_each_count(table, |_, dice, kind| {
                let tallies = odds.tally(dice, most, reroll.is_repeated);
                Ok(tallies.map(|tally| handful(tally.misses, miss).and(dice - tally.misses, kind)))
            }));
        }
        require!(!(reroll.is_repeated && odds.miss.is_zero()), "every face is re-rolled, so this would go on for ever");
        let (new, top_face) = (self.dice[if reroll.is_repeated { miss } else { fresh.kind }].clone(), fresh.top_face);
        let is_hit = |it: &Piece| reroll.when.holds(it.face, top_face);
        let change =
            |die: &Die<Piece>| die.map(is_hit).and_then(|&hit| if hit { new.clone() } else { die.without(is_hit) });
        if reroll.covers_extra_dice {
            fresh.kind = self.kind(change(&self.dice[fresh.kind]))?;
        }
        let table = self.without_dropped(table);
        self.with_each_kind(&table, |die| Ok(change(die)))
    }

    fn exploded(&mut self, table: &Die<Handful>, explode: &Explode, fresh: Fresh) -> Result<Die<Handful>> {
        let mut extra = self.parted(fresh.kind, &explode.when, fresh.top_face)?;
        // At worst, each die's explosions are cut off apart from the others'.
        let most_dice = table.parts()?.0.iter().map(Handful::size).max().unwrap_or_default().max(1);
        let (is_repeated, unfollowed) = (explode.style != Explosion::Once, self.unfollowed / most_dice as f64);
        if is_repeated && explode.most.is_none() {
            require!(!extra.odds.miss.is_zero(), "every face explodes, so this would go on for ever");
            self.has_cut_explosions |= !extra.odds.hit.is_zero();
        }
        if explode.style == Explosion::Compounding {
            // Only re-rolls come before this, and they cover extra dice, so all the dice are fresh ones.
            let one = self.total(&extra.until_misses(1, unfollowed))?.map(|&face| piece(face));
            return self.with_each_kind(table, |_| Ok(one.clone()));
        }
        if explode.style == Explosion::Penetrating {
            let [hit, miss] = [extra.hit, extra.miss].map(|kind| self.dice[kind].map(|it| piece(it.face - 1)));
            (extra.hit, extra.miss) = (self.kind(hit)?, self.kind(miss)?);
        }
        Ok(self.with_each_count(table, |kinds, dice, kind| {
            if explode.style == Explosion::Separate && explode.most.is_none() && kind == fresh.kind {
                return Ok(extra.until_misses(dice, unfollowed));
            }
            let first = kinds.parted(kind, &explode.when, fresh.top_face)?;
            let seen = |tally: &HitsAndMisses| handful(tally.hits, first.hit).and(tally.misses, first.miss);
            if explode.most.is_some() || !is_repeated {
                let tallies = first.odds.tally(dice, explode.most.unwrap_or(dice), is_repeated);
                // With a limit this is the first modifier, so a die that wasn't looked at is a fresh one too.
                return Ok(tallies.map(|tally| seen(tally).and(dice - tally.misses, fresh.kind)));
            }
            let with_extra =
                |tally: &HitsAndMisses| extra.until_misses(tally.hits, unfollowed).map(|it| it.with(&seen(tally)));
            Ok(first.odds.tally(dice, dice, false).and_then(with_extra))
        }))
    }

    fn pool(&self, handful: &Handful) -> Result<Pool<Piece>> {
        let mut worths = BTreeMap::new();
        for &kind in handful.counts.keys() {
            require!(
                self.dice[kind].parts()?.0.iter().all(|it| *worths.entry(it.face).or_insert(it.worth) == it.worth),
                "two dice can show the same face and be worth different amounts, so it isn't clear which is kept. \
                 Put the re-rolls and explosions first"
            );
        }
        Ok(handful.counts.iter().fold(Pool::empty(), |pool, (&kind, &count)| pool.and(count, &self.dice[kind])))
    }

    /// The same table with only the kept dice. Each of those becomes a kind with one face.
    fn without_dropped(&mut self, table: &Die<Handful>) -> Die<Handful> {
        table.try_and_then(|old| {
            if old.dropped == Dropped::default() {
                return Ok(Die::always(old.clone()));
            }
            let kept = self.pool(old)?.fold_kept("", old.dropped, Vec::new(), |kept, &piece, count| {
                kept.iter().copied().chain((count > 0).then_some((piece, count as u64))).collect()
            });
            let mut kinds = BTreeMap::new();
            for &(piece, _) in kept.parts()?.0.iter().flatten() {
                if let Entry::Vacant(entry) = kinds.entry(piece) {
                    entry.insert(self.kind(Die::always(piece))?);
                }
            }
            Ok(kept
                .map(|kept| kept.iter().fold(Handful::default(), |new, (piece, count)| new.and(*count, kinds[piece]))))
        })
    }

    pub fn total(&mut self, table: &Die<Handful>) -> Result<Die<i64>> {
        table.choosing(|handful| {
            if handful.dropped != Dropped::default() {
                let pool = self.pool(handful)?;
                return Ok(Die::made(|| narrowed(pool.total_of_kept("", handful.dropped, |it| it.worth)?)));
            }
            let sums = handful.counts.iter().map(|(&kind, &count)| {
                let sum = || self.dice[kind].map(|it| it.worth).sum_of(count);
                // With one kind, no other handful is likely to need this sum.
                if handful.counts.len() == 1 {
                    sum()
                } else {
                    self.sums.entry((kind, count)).or_insert_with(sum).clone()
                }
            });
            Ok(sums.reduce(|total, sum| total + sum).unwrap_or_else(|| Die::always(0)))
        })
    }
}

impl Parted {
    /// All that is thrown, if each hit brings another die, until so many dice have missed.
    fn until_misses(&self, dice: u64, unfollowed: f64) -> Die<Handful> {
        self.odds.hits_before_misses(dice, unfollowed).map(|&hits| handful(hits, self.hit).and(dice, self.miss))
    }
}
