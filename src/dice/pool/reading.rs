//! A pool read one face at a time, into a summary of the user's own.

use std::hash::Hash;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::Pool;
use super::side::{Side, Source};
use super::walk::{Reader, walk};
use crate::dice::die::{Die, Job, face_bytes};
use crate::error::{Result, require};
use crate::stats::distinct;

const BYTES_TO_SORT_A_FACE: f64 = 40.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Order {
    #[default]
    HighestFirst,
    LowestFirst,
}

/// Which dice are read, and in what order.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    pub order: Order,
    /// Only the first so many dice are read. After them, every count is 0.
    pub first: Option<u64>,
    /// Whether it only chooses dice by their order, and doesn't count or match their faces.
    pub is_for_keeping: bool,
}

impl<T: Ord> Pool<T> {
    /// Answers any question, by reading the pool one face at a time, highest first.
    ///
    /// You keep a summary of what you have seen. It begins as `start`. For each face, `step` gets the summary, the
    /// face and how many dice show it, which may be 0, and gives the new summary. The result is a die of the last one.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// // How many different faces do five d6 show?
    /// let kinds = Pool::of(5, &Die::sides(6)).face_by_face(0, |&seen, _face, count| seen + i64::from(count > 0));
    /// assert_eq!(kinds.fractions()?.probability(&5).to_string(), "5/54");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// The work grows with the number of different summaries, so keep only what the answer needs. `step` must give
    /// the same result whenever it gets the same arguments.
    pub fn face_by_face<S: Hash + Ord>(&self, start: S, step: impl Fn(&S, &T, usize) -> S) -> Die<S> {
        self.read("face_by_face(…)", start, step)
    }

    /// Reads two pools together. `step` gets the summary, the face, our count of that face, and then their count.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// // Equal dice cancel. How many of ours are left?
    /// let (ours, theirs) = (Pool::of(2, &Die::sides(6)), Pool::of(1, &Die::sides(6)));
    /// let left = ours.face_by_face_against(&theirs, 0, |&left, _face, ours, theirs| left + ours.saturating_sub(theirs));
    /// assert_eq!(left.fractions()?.probability(&2).to_string(), "25/36");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// Two hands from decks that are alike are refused, since they may be meant to share one deck. Deal those in an
    /// [`experiment`](crate::experiment). If there are two decks, say so with [`with_own_deck`](Self::with_own_deck).
    pub fn face_by_face_against<S: Hash + Ord>(
        &self,
        other: &Pool<T>,
        start: S,
        step: impl Fn(&S, &T, usize, usize) -> S,
    ) -> Die<S> {
        self.read_against(other, "face_by_face_against(…)", Scope::default(), start, step)
    }

    pub(super) fn read<S: Hash + Ord>(&self, call: &str, start: S, step: impl Fn(&S, &T, usize) -> S) -> Die<S> {
        self.read_against(&Pool::empty(), call, Scope::default(), start, |seen, face, count, _| step(seen, face, count))
    }

    pub(super) fn read_against<S: Hash + Ord>(
        &self,
        other: &Pool<T>,
        call: &str,
        scope: Scope,
        start: S,
        step: impl Fn(&S, &T, usize, usize) -> S,
    ) -> Die<S> {
        let answer = self.answer(|| {
            if !scope.is_for_keeping {
                self.extra_dice().max(other.extra_dice()).allow_counting(call)?;
            }
            require!(
                !self.may_share_a_deck_with(other),
                "{call} got two hands from decks that are alike. To deal both from one deck, call dice.deal(…) twice in \
                 an experiment(|dice| …). If each hand has a deck to itself, put .with_own_deck() after one of them"
            );
            let (job, mut faces) = (self.job(call), Vec::new());
            for part in self.parts()?.iter().chain(other.parts()?) {
                faces.extend(part.die.parts()?.0);
                job.require_room_and(0.0, 0.0, faces.len() as f64 * BYTES_TO_SORT_A_FACE)?;
            }
            let (mut faces, mut places) = distinct(faces);
            if scope.order == Order::HighestFirst {
                faces.reverse();
                places.iter_mut().for_each(|place| *place = faces.len() - 1 - *place);
            }
            job.hold(places.len() as f64 * BYTES_TO_SORT_A_FACE);
            let mut places = places.into_iter();
            let ours = Side::new(&self.sources(&mut places, faces.len(), &job)?, faces.len(), scope.first, &job)?;
            let theirs = Side::new(&other.sources(&mut places, faces.len(), &job)?, faces.len(), None, &job)?;
            let mut reader = Summaries { faces: &faces, step, current: vec![start], next: FxHashMap::default() };
            let weights = walk(faces.len(), ours, theirs, &mut reader, &job)?;
            Ok((reader.current, weights))
        });
        other.passing_on_notes(answer)
    }

    fn may_share_a_deck_with(&self, other: &Pool<T>) -> bool {
        let mut hands = self.parts.iter().flatten().filter(|part| part.cards.is_some());
        !(self.has_own_deck || other.has_own_deck)
            && hands.any(|ours| other.parts.iter().flatten().any(|it| it.cards == ours.cards && it.die == ours.die))
    }

    /// `places` gives each part's faces their places in the order of reading.
    fn sources(&self, places: &mut dyn Iterator<Item = usize>, faces: usize, job: &Job) -> Result<Vec<Source>> {
        let mut sources = Vec::new();
        job.hold(faces as f64 * self.parts()?.len() as f64 * size_of::<UBig>() as f64);
        job.require_room(0.0, 0.0)?;
        for part in self.parts()? {
            let mut weights = vec![UBig::ZERO; faces];
            part.weights()?.zip(&mut *places).for_each(|((_, weight), place)| weights[place] = weight);
            sources.push(Source { count: part.count, weights, is_deck: part.cards.is_some() });
        }
        Ok(sources)
    }
}

/// Numbers the user's summaries, so that the walk needn't be compiled again for each type of them.
struct Summaries<'a, T, S, Step> {
    faces: &'a [&'a T],
    step: Step,
    current: Vec<S>,
    next: FxHashMap<S, u32>,
}

impl<T, S: Hash + Eq, Step: Fn(&S, &T, usize, usize) -> S> Reader for Summaries<'_, T, S, Step> {
    fn step(&mut self, summary: u32, face: usize, ours: u32, theirs: u32) -> u32 {
        let summary = (self.step)(&self.current[summary as usize], self.faces[face], ours as usize, theirs as usize);
        let unused = self.next.len() as u32;
        *self.next.entry(summary).or_insert(unused)
    }

    fn summary_bytes(&self) -> f64 {
        face_bytes::<S>()
    }

    fn finish_face(&mut self) {
        let mut numbered: Vec<Option<S>> = std::iter::repeat_with(|| None).take(self.next.len()).collect();
        self.next.drain().for_each(|(summary, number)| numbered[number as usize] = Some(summary));
        self.current = numbered.into_iter().flatten().collect();
    }
}
