//! The arithmetic of numbered dice. It isn't generic, so a notebook doesn't compile it again.

use std::collections::BTreeMap;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::cost::Job;
use super::room::digit_bytes;
use crate::error::{Error, Result, require};
use crate::integer::gcd;

/// Faces, least first, with their weights. There is at least one, and each fits in 64 bits.
#[derive(Clone)]
pub(in crate::dice) struct Sums(pub Vec<(i128, UBig)>);

type Tallied = FxHashMap<i128, UBig>;

/// What an entry of a map takes, at worst, while the map grows.
const BYTES_PER_ENTRY: f64 = 80.0;

fn require_room_to_tally(sums: usize, bits: f64, job: &Job) -> Result<()> {
    job.require_room_and(sums as f64, bits, sums as f64 * BYTES_PER_ENTRY)
}

fn add(sums: &mut Tallied, face: i128, weight: UBig) {
    *sums.entry(face).or_default() += weight;
}

fn sorted(sums: Tallied) -> Sums {
    let mut faces: Vec<_> = sums.into_iter().filter(|(_, weight)| !weight.is_zero()).collect();
    faces.sort_unstable_by_key(|face| face.0);
    Sums(faces)
}

impl Sums {
    pub fn only(face: i128) -> Sums {
        Sums(vec![(face, UBig::ONE)])
    }

    fn total(&self) -> UBig {
        self.0.iter().map(|face| &face.1).sum()
    }

    fn bits(&self) -> f64 {
        self.total().bit_len() as f64
    }

    fn bytes(&self) -> f64 {
        self.0.len() as f64 * (size_of::<(i128, UBig)>() as f64 + digit_bytes(self.bits()))
    }

    fn top(&self) -> &(i128, UBig) {
        &self.0[self.0.len() - 1]
    }

    /// The step that all faces lie on, and how many steps there are from the least to the greatest.
    fn grid(&self) -> (i128, i128) {
        let low = self.0[0].0;
        let step = self.0.iter().fold(0, |step, face| gcd(step, face.0.abs_diff(low))).max(1) as i128;
        (step, (self.top().0 - low) / step)
    }

    /// Refuses a sum of so many faces if it could pass 64 bits.
    fn require_no_overflow(&self, count: u64) -> Result<()> {
        let fits = |face: i128| face.checked_mul(count.into()).is_some_and(crate::integer::fits_64_bits);
        let culprit = [self.0[0].0, self.top().0].into_iter().find(|&face| !fits(face));
        culprit.map_or(Ok(()), |face| Err(Error::new(format!("the sum of {count} faces of {face} overflows"))))
    }

    pub fn negated(mut self) -> Sums {
        self.0.reverse();
        self.0.iter_mut().for_each(|face| face.0 = -face.0);
        self
    }

    pub fn plus(&self, other: &Sums, job: &Job) -> Result<Sums> {
        match (self, other) {
            // Adding a number moves the faces and merges none.
            (die, Sums(number)) | (Sums(number), die) if number.len() == 1 => {
                job.require_room(die.0.len() as f64, die.bits())?;
                Ok(Sums(die.0.iter().map(|(face, weight)| (face + number[0].0, weight * &number[0].1)).collect()))
            }
            _ => self.paired(other, job, |ours, theirs| ours + theirs),
        }
    }

    pub fn multiplied(&self, other: &Sums, job: &Job) -> Result<Sums> {
        let [ours, theirs] = [self, other].map(|sums| sums.0[0].0.abs().max(sums.top().0.abs()));
        require!(ours.checked_mul(theirs).is_some(), "the product of {ours} and {theirs} overflows");
        self.paired(other, job, |ours, theirs| ours * theirs)
    }

    fn paired(&self, other: &Sums, job: &Job, join: impl Fn(i128, i128) -> i128) -> Result<Sums> {
        let bits = [self.bits(), other.bits()];
        job.require_time(self.0.len() as f64 * other.0.len() as f64, bits[0], bits[1])?;
        job.hold(self.bytes() + other.bytes());
        require_room_to_tally(other.0.len(), bits[0] + bits[1], job)?;
        let mut sums = Tallied::default();
        for (ours, our_weight) in &self.0 {
            other.0.iter().for_each(|(theirs, weight)| add(&mut sums, join(*ours, *theirs), our_weight * weight));
            require_room_to_tally(sums.len(), bits[0] + bits[1], job)?;
        }
        Ok(sorted(sums))
    }

    pub fn times(&self, count: u64, job: &Job) -> Result<Sums> {
        self.require_no_overflow(count)?;
        let (step, steps) = self.grid();
        if count == 0 || steps == 0 {
            return Ok(Sums::only(self.0[0].0 * i128::from(count)));
        }
        if count == 1 {
            return job.require_room(self.0.len() as f64, self.bits()).map(|()| self.clone());
        }
        let (faces, bits) = (self.0.len() as f64, (self.bits() - 0.5) * count as f64);
        // There are at least this many sums.
        job.require_room(count as f64 * (faces - 1.0) + 1.0, bits)?;
        let length = count as f64 * steps as f64 + 1.0;
        // With few gaps between the faces, nearly every sum in the range comes up.
        if steps as f64 > 2.0 * faces {
            return self.sparse_power(count, step, bits, job);
        }
        job.require_room(length, bits)?;
        let is_plain = steps + 1 == self.0.len() as i128 && self.0.iter().all(|face| face.1.is_one());
        if is_plain && (count as f64) < faces {
            job.require_time(length * count as f64, bits, 0.0)?;
            return Ok(self.plain_power(count, step));
        }
        job.require_time(length * faces, bits, self.bits() + 64.0)?;
        Ok(self.power(count as usize, step, length as usize))
    }

    /// For a few fair dice with many faces. One more die makes each weight the sum of a window of the old ones.
    fn plain_power(&self, count: u64, step: i128) -> Sums {
        let (width, mut weights) = (self.0.len(), vec![UBig::ONE]);
        for _ in 0..count {
            let mut window = UBig::ZERO;
            let slide = |place: usize| {
                window += weights.get(place).unwrap_or(&UBig::ZERO);
                window -= place.checked_sub(width).map_or(&UBig::ZERO, |leaving| &weights[leaving]);
                window.clone()
            };
            weights = (0..weights.len() + width - 1).map(slide).collect();
        }
        Sums((0..).map(|place| self.0[0].0 * i128::from(count) + place * step).zip(weights).collect())
    }

    /// The same recurrence as `power`, at only the sums that come up. Each passes its share on to those after it.
    fn sparse_power(&self, count: u64, step: i128, bits: f64, job: &Job) -> Result<Sums> {
        const PRODUCTS_PER_LOOK_UP: f64 = 5.0;
        let ((low, first), rest) = (&self.0[0], &self.0[1..]);
        let (mut sums, mut ahead) = (Vec::new(), BTreeMap::<i128, IBig>::new());
        let (mut next, face_bits) = (Some((0, first.pow(count as usize))), self.bits() + 64.0);
        while let Some((place, weight)) = next {
            if !weight.is_zero() {
                for (offset, face_weight) in rest.iter().map(|(face, weight)| ((face - low) / step, weight)) {
                    *ahead.entry(place + offset).or_default() +=
                        IBig::from(i128::from(count) * offset - place) * face_weight * &weight;
                }
                sums.push((low * i128::from(count) + place * step, weight));
                job.require_room_and(
                    sums.len() as f64,
                    bits,
                    ahead.len() as f64 * (BYTES_PER_ENTRY + digit_bytes(bits)),
                )?;
                job.require_time(PRODUCTS_PER_LOOK_UP * sums.len() as f64 * rest.len() as f64, bits, face_bits)?;
            }
            next = ahead.pop_first().map(|(place, sum)| (place, sum.into_parts().1 / (first * place as u128)));
        }
        Ok(Sums(sums))
    }

    /// Miller's recurrence for a power of a polynomial: each weight follows from the few before it.
    fn power(&self, count: usize, step: i128, length: usize) -> Sums {
        let ((low, first), rest) = (&self.0[0], &self.0[1..]);
        let mut weights = vec![first.pow(count)];
        for place in 1..length {
            let mut sum = IBig::ZERO;
            for (offset, weight) in rest
                .iter()
                .map(|(face, weight)| (((face - low) / step) as usize, weight))
                .take_while(|it| it.0 <= place)
            {
                sum += IBig::from(((count + 1) * offset) as i64 - place as i64) * weight * &weights[place - offset];
            }
            weights.push(sum.into_parts().1 / (first * place));
        }
        Sums(
            (0..)
                .map(|place| low * count as i128 + place * step)
                .zip(weights)
                .filter(|face| !face.1.is_zero())
                .collect(),
        )
    }

    /// The sum of the highest few. It goes down the faces, deciding how many dice show each, until enough are kept.
    pub fn highest(&self, keep: u64, count: u64, job: &Job) -> Result<Sums> {
        if keep == count || keep == 0 || self.0.len() == 1 {
            return self.times(keep, job);
        }
        let bits = self.bits() * count as f64;
        job.hold(self.bytes());
        job.require_room(keep as f64 * (self.0.len() - 1) as f64 + 1.0, bits)?;
        let (keep, count) = (keep as usize, count as usize);
        // For each number of dice that show a higher face than the one in hand, the weight of each sum of them.
        let mut partial = vec![Tallied::default(); keep];
        partial[0].insert(0, UBig::ONE);
        let (mut done, mut lower, mut products) = (Tallied::default(), self.total(), 0.0);
        for (face, weight) in self.0.iter().rev() {
            let this_or_lower = lower.clone();
            lower -= weight;
            for used in (0..keep).rev() {
                let (sums, left) = (std::mem::take(&mut partial[used]), count - used);
                products += (keep - used) as f64 * (sums.len() + 4) as f64;
                job.require_time(products, bits, bits / 8.0)?;
                // The ways for enough of the dice that are left to show this face, and the rest to be lower.
                let (mut enough, mut ways) = (this_or_lower.pow(left), UBig::ONE);
                let mut lower_ways = lower.pow(left);
                for showing in 0..keep - used {
                    enough -= &ways * &lower_ways;
                    sums.iter().for_each(|(sum, so_far)| {
                        add(&mut partial[used + showing], sum + face * showing as i128, so_far * &ways)
                    });
                    ways = ways * (left - showing) / (showing + 1) * weight;
                    lower_ways = if lower.is_zero() { lower_ways } else { lower_ways / &lower };
                }
                sums.iter()
                    .for_each(|(sum, so_far)| add(&mut done, sum + face * (keep - used) as i128, so_far * &enough));
                let waiting = partial.iter().map(Tallied::len).sum::<usize>() as f64;
                let bytes = waiting * digit_bytes(bits) / 2.0 + (waiting + done.len() as f64) * BYTES_PER_ENTRY;
                job.require_room_and(done.len() as f64, bits, bytes)?;
            }
        }
        Ok(sorted(done))
    }

    pub fn exploded(&self, times: u64, job: &Job) -> Result<Sums> {
        let ((top, top_weight), total) = (self.top(), self.total());
        if self.0.len() == 1 {
            return self.times(times.saturating_add(1), job);
        }
        let faces = (times as f64 + 1.0) * (self.0.len() - 1) as f64;
        job.require_room_and(faces, (times as f64 + 1.0) * self.bits(), faces * BYTES_PER_ENTRY + self.bytes())?;
        let (mut sums, mut scale) = (Tallied::default(), total.pow(times as usize));
        for explosions in 0..=times {
            let last_faces = &self.0[..self.0.len() - usize::from(explosions < times)];
            last_faces
                .iter()
                .for_each(|(face, weight)| add(&mut sums, top * i128::from(explosions) + face, weight * &scale));
            scale = scale / &total * top_weight;
        }
        Ok(sorted(sums))
    }
}
