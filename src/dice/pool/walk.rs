//! The exact odds of a summary of one or two pools, by dynamic programming over their faces.
//!
//! A state is a summary, with the dice that each pool has not placed yet. At each face, every state leads to one new
//! state for each number of dice that can show that face. For `n` dice with `f` faces and `s` summaries, that is about
//! `f × s × n² / 2` multiplications, however many combinations the dice have.
//!
//! Source: A. J. Liu, "Icepool: Efficient Computation of Dice Pool Probabilities", AIIDE 2022.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use rustc_hash::FxHashMap;

use super::side::{Move, Side, move_bytes};
use crate::dice::die::{Job, digit_bytes};
use crate::error::Result;

/// What one call of the user's closure is taken to cost, in multiplications.
const PRODUCTS_PER_STEP: f64 = 3.0;
/// The limits are checked after so many calls.
const STEPS_PER_CHECK: usize = 1_024;
const NOT_ASKED: u32 = u32::MAX;

/// The summaries, known only by their numbers. At each face they are numbered afresh, in the order that they are met.
pub(super) trait Reader {
    fn step(&mut self, summary: u32, face: usize, ours: u32, theirs: u32) -> u32;
    fn summary_bytes(&self) -> f64;
    fn finish_face(&mut self);
}

/// No weight is ever more than that of all throws together, so most pools can use machine integers.
trait Weight: Default + PartialEq + Into<UBig> {
    /// The cost of a multiplication, next to one of large numbers.
    const COST: f64;
    fn of(weight: UBig) -> Self;
    fn add_product(&mut self, a: &Self, b: &Self);
}

impl Weight for u128 {
    const COST: f64 = 0.1;

    fn of(weight: UBig) -> u128 {
        weight.try_into().expect("no weight is more than the total")
    }

    fn add_product(&mut self, a: &u128, b: &u128) {
        *self += a * b;
    }
}

impl Weight for UBig {
    const COST: f64 = 1.0;

    fn of(weight: UBig) -> UBig {
        weight
    }

    fn add_product(&mut self, a: &UBig, b: &UBig) {
        *self += a * b;
    }
}

/// The weight of each summary that the reader holds after the last face.
pub(super) fn walk(faces: usize, ours: Side, theirs: Side, reader: &mut dyn Reader, job: &Job) -> Result<Vec<UBig>> {
    if ours.total().bit_len() + theirs.total().bit_len() <= 128 {
        return walk_with::<u128>(faces, ours, theirs, reader, job);
    }
    walk_with::<UBig>(faces, ours, theirs, reader, job)
}

/// For each pair of what the two sides have left, the summaries and their weights.
type States<W> = Vec<Vec<(u32, W)>>;

fn walk_with<W: Weight>(
    faces: usize,
    mut ours: Side,
    mut theirs: Side,
    reader: &mut dyn Reader,
    job: &Job,
) -> Result<Vec<UBig>> {
    let bits = ours.bits + theirs.bits;
    let (mut states, mut summaries): (States<W>, usize) = (vec![vec![(0, W::of(UBig::ONE))]], 1);
    for face in 0..faces {
        let (height, width) = (ours.lefts(), theirs.lefts());
        let (our_moves, their_moves) = (ours.advance(face, W::of, job)?, theirs.advance(face, W::of, job)?);
        let (our_exits, their_exits) = (exits(&our_moves, height), exits(&their_moves, width));
        let products = states
            .iter()
            .enumerate()
            .map(|(place, states)| (states.len() + 2) as f64 * our_exits[place / width] * their_exits[place % width]);
        // A state's weight and a move's are together no longer than the total.
        job.spend(W::COST * products.sum::<f64>(), bits / 2.0, bits / 4.0)?;
        job.require_room(our_moves.len() as f64 * their_moves.len() as f64, bits)?;

        let mut gathered = Gathering::new(face, summaries, bits, reader, job);
        let moves = |moves: &[Vec<Move<W>>]| moves.iter().map(Vec::len).sum::<usize>() as f64;
        gathered.bytes_before +=
            moves(&our_moves) * move_bytes(ours.bits) + moves(&their_moves) * move_bytes(theirs.bits);
        gathered.states = states.iter().map(Vec::len).sum();
        let mut next = Vec::with_capacity(our_moves.len() * their_moves.len());
        for (our_arrivals, their_arrivals) in pairs(&our_moves, &their_moves) {
            for (our, their) in pairs(our_arrivals, their_arrivals) {
                gathered.add(&states[our.from * width + their.from], our, their)?;
            }
            next.push(gathered.take()?);
        }
        job.spend(PRODUCTS_PER_STEP * (gathered.steps_taken % STEPS_PER_CHECK) as f64, 0.0, 0.0)?;
        (states, summaries) = (next, gathered.weights.len());
        reader.finish_face();
    }
    let mut weights = vec![UBig::ZERO; summaries];
    states.into_iter().flatten().for_each(|(summary, weight)| weights[summary as usize] += weight.into());
    Ok(weights)
}

fn pairs<'a, T>(ours: &'a [T], theirs: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
    ours.iter().flat_map(move |our| theirs.iter().map(move |their| (our, their)))
}

/// How many moves start from each of so many places.
fn exits<W>(moves: &[Vec<Move<W>>], places: usize) -> Vec<f64> {
    let mut exits = vec![0.0; places];
    moves.iter().flatten().for_each(|it| exits[it.from] += 1.0);
    exits
}

fn require_room_for_summaries(count: usize, reader: &dyn Reader, bits: f64, other_bytes: f64, job: &Job) -> Result<()> {
    job.require_room_and(count as f64, bits, count as f64 * reader.summary_bytes() + other_bytes)
}

/// Adds up the states that have the same dice left. They are gathered in one array, so nothing is hashed for a state.
struct Gathering<'a, W> {
    face: usize,
    reader: &'a mut dyn Reader,
    job: &'a Job,
    bits: f64,
    /// For each pair of counts, what each of the old summaries becomes.
    steps: FxHashMap<(u32, u32), Vec<u32>>,
    old_summaries: usize,
    steps_taken: usize,
    /// By new summary, with a list of those that are not 0.
    weights: Vec<W>,
    reached: Vec<u32>,
    /// Those at the face before, and those made so far.
    states: usize,
    /// What the old summaries and the moves take.
    bytes_before: f64,
    /// What everything but the new summaries took, when that was last asked.
    bytes: f64,
}

impl<'a, W: Weight> Gathering<'a, W> {
    fn new(face: usize, old_summaries: usize, bits: f64, reader: &'a mut dyn Reader, job: &'a Job) -> Self {
        let (steps, weights, reached) = Default::default();
        let bytes_before = old_summaries as f64 * reader.summary_bytes();
        Gathering {
            face,
            reader,
            job,
            bits,
            steps,
            old_summaries,
            steps_taken: 0,
            weights,
            reached,
            states: 0,
            bytes_before,
            bytes: 0.0,
        }
    }

    fn require_room(&mut self) -> Result<()> {
        let steps = (self.steps.len() + 1) as f64 * self.old_summaries as f64 * size_of::<u32>() as f64;
        let state = size_of::<(u32, W)>() as f64 + digit_bytes(self.bits);
        self.bytes = self.bytes_before + steps + (self.states + self.reached.len()) as f64 * state;
        require_room_for_summaries(self.weights.len(), self.reader, self.bits, self.bytes, self.job)
    }

    fn add(&mut self, states: &[(u32, W)], ours: &Move<W>, theirs: &Move<W>) -> Result<()> {
        let (mut ways, counts) = (W::default(), (ours.count, theirs.count));
        ways.add_product(&ours.ways, &theirs.ways);
        if !self.steps.contains_key(&counts) {
            self.require_room()?;
        }
        let steps = self.steps.entry(counts).or_insert_with(|| vec![NOT_ASKED; self.old_summaries]);
        for (summary, weight) in states {
            let step = &mut steps[*summary as usize];
            if *step == NOT_ASKED {
                *step = self.reader.step(*summary, self.face, ours.count, theirs.count);
                if *step as usize == self.weights.len() {
                    self.weights.push(W::default());
                }
                self.steps_taken += 1;
                if self.steps_taken.is_multiple_of(STEPS_PER_CHECK) {
                    self.job.spend(PRODUCTS_PER_STEP * STEPS_PER_CHECK as f64, 0.0, 0.0)?;
                    require_room_for_summaries(self.weights.len(), self.reader, self.bits, self.bytes, self.job)?;
                }
            }
            let total = &mut self.weights[*step as usize];
            if *total == W::default() {
                self.reached.push(*step);
            }
            total.add_product(weight, &ways);
        }
        Ok(())
    }

    fn take(&mut self) -> Result<Vec<(u32, W)>> {
        self.require_room()?;
        self.states += self.reached.len();
        Ok(self.reached.drain(..).map(|it| (it, std::mem::take(&mut self.weights[it as usize]))).collect())
    }
}
