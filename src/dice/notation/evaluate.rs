//! Works out a tree's arithmetic. `handfuls` works out its dice.

use dashu_int::ops::Abs;
use dashu_ratio::RBig;

use super::handfuls::{Handful, Kinds};
use super::text::{Mistake, OrMistake, Place};
use super::tree::{End, Expression, Function, Node, Operator, Roll, Step, whole};
use crate::dice::die::{Die, Job};
use crate::dice::pool::MOST_IN_A_POOL;
use crate::error::{Error, Result};
use crate::text::commas;

/// The most that all the explosions of one text may leave unfollowed.
const UNFOLLOWED: f64 = 1e-12;
const UNFOLLOWED_NOTE: &str = "Explosions can go on without end. They were followed until the chance of any more was \
    under 1e-12 (one in a trillion), and then stopped. So the greatest total here is not a true limit.";
const MOST_SIDES: i64 = 1_000_000;
const TOO_LARGE: &str = "this has too many dice or totals to work out exactly. The limits are a few seconds' work, \
    1,000,000 totals and 200 MB. Use fewer dice, or dice with fewer sides.";

pub(super) fn total(tree: &Node) -> OrMistake<Die<i64>> {
    let mut evaluator = Evaluator { kinds: Kinds::new(UNFOLLOWED / tree.endless_explosions().max(1) as f64) };
    let (total, was_cut) = (evaluator.whole(tree)?, evaluator.kinds.has_cut_explosions);
    // Only a die that nothing else holds can take a note.
    drop(evaluator);
    Ok(if was_cut { total.noting(&[UNFOLLOWED_NOTE.to_string()]) } else { total })
}

/// Both sites keep the fraction after a division, until it is rounded.
enum Value {
    Whole(Die<i64>),
    Rational(Die<RBig>),
}

impl Value {
    fn narrowed(die: Die<RBig>) -> Result<Value> {
        let is_whole = die.parts()?.0.iter().all(|face| whole(face).is_some());
        Ok(if is_whole {
            Value::Whole(sound(die.map(|face| whole(face).unwrap_or_default()))?)
        } else {
            Value::Rational(die)
        })
    }

    fn rational(self) -> Die<RBig> {
        match self {
            Value::Whole(die) => die.map(|&face| RBig::from(face)),
            Value::Rational(die) => die,
        }
    }

    fn joined(self, other: Value, join: impl Fn(&RBig, &RBig) -> RBig) -> Result<Value> {
        /// Each result is reduced to lowest terms, and compared with others.
        const PRODUCTS_PER_PAIR: f64 = 20.0;
        let (ours, theirs) = (self.rational(), other.rational());
        let pairs = ours.parts()?.0.len() as f64 * theirs.parts()?.0.len() as f64;
        Job::new(String::new(), false).require_time(PRODUCTS_PER_PAIR * pairs, 0.0, 0.0)?;
        Value::narrowed(ours.combine(&theirs, join))
    }

    fn operated(self, operator: Operator, other: Value) -> Result<Value> {
        match (self, operator, other) {
            (Value::Whole(ours), Operator::Add, Value::Whole(theirs)) => sound(ours + theirs).map(Value::Whole),
            (Value::Whole(ours), Operator::Subtract, Value::Whole(theirs)) => sound(ours - theirs).map(Value::Whole),
            (Value::Whole(ours), Operator::Multiply, Value::Whole(theirs)) => sound(ours * theirs).map(Value::Whole),
            (ours, Operator::Add, theirs) => ours.joined(theirs, |ours, theirs| ours + theirs),
            (ours, Operator::Subtract, theirs) => ours.joined(theirs, |ours, theirs| ours - theirs),
            (ours, Operator::Multiply, theirs) => ours.joined(theirs, |ours, theirs| ours * theirs),
            (ours, Operator::Divide, theirs) => {
                let divisor = theirs.rational();
                if divisor.parts()?.0.contains(&RBig::ZERO) {
                    return Err(Error::new("this can be 0, and nothing can be divided by 0"));
                }
                ours.joined(Value::Rational(divisor), |ours, theirs| ours / theirs)
            }
        }
    }
}

fn applied(function: Function, number: &RBig) -> RBig {
    match function {
        Function::Negate => -number,
        Function::Floor => number.floor().into(),
        Function::Ceil => number.ceil().into(),
        // A half goes up, even below 0, as it does in the sites' JavaScript.
        Function::Round => (number + RBig::ONE / RBig::from(2)).floor().into(),
        Function::Abs => number.clone().abs(),
    }
}

fn plain_sum(counts: &Die<i64>, die: &Die<i64>) -> Result<Die<i64>> {
    counts.choosing(|&count| Ok(if count == 1 { die.clone() } else { die.sum_of(count) }))
}

fn sound<T>(die: Die<T>) -> Result<Die<T>> {
    die.parts()?;
    Ok(die)
}

/// A die's own refusal advises calls that notation doesn't have, so it is put in other words.
fn at(place: Place) -> impl Fn(Error) -> Mistake {
    move |error| match error.is_limit() {
        true => Mistake { is_limit: true, ..place.mistake(TOO_LARGE) },
        false => place.mistake(format!("{error}.")),
    }
}

struct Evaluator {
    kinds: Kinds,
}

impl Evaluator {
    fn whole(&mut self, node: &Node) -> OrMistake<Die<i64>> {
        let die = match self.value(node)? {
            Value::Whole(die) => return Ok(die),
            Value::Rational(die) => die,
        };
        let faces = die.parts().map_err(at(node.place))?.0;
        Err(node.place.mistake(match faces.iter().find(|face| !face.denominator().is_one()) {
            Some(fraction) => format!(
                "this can come to {fraction}, which is not a whole number. \
                 To round it down, put floor( ) around it. ceil( ) rounds up, and round( ) to the nearest."
            ),
            None => format!("this can be further from 0 than the limit of {}.", commas(i64::MAX)),
        }))
    }

    fn value(&mut self, node: &Node) -> OrMistake<Value> {
        let here = at(node.place);
        let handful = match &node.expression {
            Expression::Number(number) => return Value::narrowed(Die::always(number.clone())).map_err(here),
            Expression::Chain(first, rest) => {
                return rest.iter().try_fold(self.value(first)?, |so_far, (operator, next)| {
                    so_far.operated(*operator, self.value(next)?).map_err(at(next.place))
                });
            }
            Expression::Function(function, inside) => {
                let inside = self.value(inside)?.rational();
                return Value::narrowed(inside.map(|number| applied(*function, number))).map_err(here);
            }
            Expression::Extreme(end, nodes) => {
                let pick = if *end == End::Highest { RBig::max } else { RBig::min };
                return nodes[1..].iter().try_fold(self.value(&nodes[0])?, |so_far, next| {
                    so_far.joined(self.value(next)?, |ours, theirs| pick(ours.clone(), theirs.clone())).map_err(&here)
                });
            }
            Expression::Roll(roll) if roll.steps.is_empty() => {
                return self.for_each_die(roll, node.place, |_, counts, die| plain_sum(counts, die)).map(Value::Whole);
            }
            Expression::Roll(roll) => self.roll(roll, node.place)?,
            Expression::Totals(nodes, steps) => {
                let totals = nodes.iter().map(|node| self.whole(node)).collect::<OrMistake<Vec<_>>>()?;
                self.kinds.one_of_each(&totals).and_then(|dice| self.kinds.after(dice, steps, None)).map_err(&here)?
            }
            Expression::SingleDice(rolls, bonus, steps) => self.single_dice(rolls, *bonus, steps, node.place)?,
        };
        self.kinds.total(&handful).map(Value::Whole).map_err(here)
    }

    fn roll(&mut self, roll: &Roll, place: Place) -> OrMistake<Die<Handful>> {
        self.for_each_die(roll, place, |kinds, counts, die| kinds.thrown(counts, die, &roll.steps))
    }

    /// `throw` gets the number of dice, and each die that the roll's sides may make.
    fn for_each_die<T: Clone + Ord>(
        &mut self,
        roll: &Roll,
        place: Place,
        throw: impl Fn(&mut Kinds, &Die<i64>, &Die<i64>) -> Result<Die<T>>,
    ) -> OrMistake<Die<T>> {
        let counts = self.within(&roll.count, "the number of dice", 0, MOST_IN_A_POOL as i64)?;
        let Some(sides) = &roll.sides else {
            return throw(&mut self.kinds, &counts, &Die::fudge()).map_err(at(place));
        };
        let sides = self.within(sides, "the number of sides", 1, MOST_SIDES)?;
        sides.choosing(|&sides| throw(&mut self.kinds, &counts, &Die::sides(sides))).map_err(at(place))
    }

    fn within(&mut self, node: &Node, name: &str, least: i64, most: i64) -> OrMistake<Die<i64>> {
        let die = self.whole(node)?;
        let Some(&face) = die.parts().map_err(at(node.place))?.0.iter().find(|face| !(least..=most).contains(face))
        else {
            return Ok(die);
        };
        let is = if node.whole_number().is_some() { "is" } else { "can be" };
        let message = format!("{name} {is} {}, but it must be from {least} to {}.", commas(face), commas(most));
        Err(Mistake { is_limit: face > most, ..node.place.mistake(message) })
    }

    fn single_dice(&mut self, rolls: &[Roll], bonus: i64, steps: &[Step], place: Place) -> OrMistake<Die<Handful>> {
        let handfuls = rolls.iter().map(|roll| self.roll(roll, place)).collect::<OrMistake<Vec<_>>>()?;
        self.kinds.gathered(&handfuls, bonus).and_then(|dice| self.kinds.after(dice, steps, None)).map_err(at(place))
    }
}
