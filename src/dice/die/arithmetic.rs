use dashu_int::UBig;

use super::extra_dice::ExtraDice;
use super::faces::Die;
use super::sums::Sums;
use crate::error::{Error, Result, require};
use crate::integer::{Integer, fits_64_bits};

/// A number, a die, or a reference to a die. It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(message = "this needs a number or `&die`, of the same type as the die's faces")]
pub trait Term<T> {
    fn into_die(self) -> Die<T>;
}

impl<T: Integer> Term<T> for T {
    fn into_die(self) -> Die<T> {
        Die::always(self)
    }
}

impl<T> Term<T> for Die<T> {
    fn into_die(self) -> Die<T> {
        self
    }
}

impl<T> Term<T> for &Die<T> {
    fn into_die(self) -> Die<T> {
        self.clone()
    }
}

pub(in crate::dice) fn how_many(name: &str, count: impl Integer) -> Result<u64> {
    let count = count.widen();
    u64::try_from(count).map_err(|_| Error::new(format!("{name} is {count}, but it must be from 0 to 2^64 - 1")))
}

impl<T: Integer> Die<T> {
    /// The sum of this and a number or another die: `d6.plus(2)`, `d6.plus(&d4)`.
    pub fn plus(&self, other: impl Term<T>) -> Die<T> {
        self.worked_out_with(other, |ours, theirs| ours.plus(&theirs, &self.job("plus(…)".to_string())))
    }

    /// The difference of this and a number or another die.
    pub fn minus(&self, other: impl Term<T>) -> Die<T> {
        self.worked_out_with(other, |ours, theirs| ours.plus(&theirs.negated(), &self.job("minus(…)".to_string())))
    }

    /// The sum of so many throws: `d6.sum_of(3)` is 3d6. No throws make 0.
    pub fn sum_of(&self, count: impl Integer) -> Die<T> {
        self.worked_out(|sums| {
            how_many("the number of dice", count)
                .and_then(|count| sums.times(count, &self.job(format!("sum_of({count})"))))
        })
    }

    /// On its top face the die is thrown again and added, at most so many times.
    ///
    /// The total is one face, as with `!!` in notation, so [`highest`](Self::highest) keeps the highest totals. Counting
    /// or matching such dice is refused, since most games count each extra die. Use [`Die::parse`] for that, or
    /// [`as_one_die`](Self::as_one_die) to count the totals.
    pub fn explode(&self, times: impl Integer) -> Die<T> {
        let mut die = self.worked_out(|sums| {
            how_many("the number of explosions", times)
                .and_then(|times| sums.exploded(times, &self.job(format!("explode({times})"))))
        });
        die.extra_dice = ExtraDice::Added;
        die
    }

    pub(in crate::dice) fn sums(&self) -> Result<Sums> {
        let (faces, weights) = self.parts()?;
        require!(
            faces.iter().all(|face| fits_64_bits(face.widen())),
            "a die's arithmetic needs faces that fit in 64 bits"
        );
        Ok(Sums(faces.iter().map(|face| face.widen()).zip(weights.each.iter().cloned()).collect()))
    }

    pub(super) fn worked_out_with(&self, other: impl Term<T>, work: impl FnOnce(Sums, Sums) -> Result<Sums>) -> Die<T> {
        let other = other.into_die();
        let mut die = self.worked_out(|sums| work(sums, other.sums()?)).made_from(&other);
        // A die with a bonus is still one die.
        if [self, &other].iter().any(|die| die.parts().is_ok_and(|(faces, _)| faces.len() == 1)) {
            die.extra_dice = self.extra_dice.max(other.extra_dice);
        }
        die
    }

    pub(super) fn worked_out(&self, work: impl FnOnce(Sums) -> Result<Sums>) -> Die<T> {
        self.derived(|| narrowed(self.sums().and_then(work)?))
    }
}

#[inline(never)]
pub(in crate::dice) fn narrowed<T: Integer>(sums: Sums) -> Result<(Vec<T>, Vec<UBig>)> {
    let (faces, weights): (Vec<i128>, _) = sums.0.into_iter().unzip();
    let narrowed = |face: i128| {
        require!(
            T::wrapping_from(face).widen() == face,
            "a face of {face} overflows the die's type, {}",
            std::any::type_name::<T>()
        );
        Ok(T::wrapping_from(face))
    };
    Ok((faces.into_iter().map(narrowed).collect::<Result<_>>()?, weights))
}
