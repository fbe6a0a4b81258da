//! Notation that a site would accept, but that people often write when they mean something else.
//!
//! With no site named, each such doubt is refused, with a spelling for each meaning. A named site settles it.

use super::Dialect;
use super::text::{Mistake, Offer, Place, Text};
use super::tree::{Action, Condition, Explosion, Roll, Step, Test};
use super::words;

/// Some dice or braces with their modifiers, as they stand in the text.
pub(super) struct Written<'a> {
    pub text: &'a Text,
    /// Where the sum that they belong to starts.
    pub sum_start: usize,
    pub place: Place,
    pub steps: &'a [Step],
    /// How many dice or totals there are at first, if that is known.
    pub count: Option<i64>,
    pub are_dice: bool,
    pub top_face: Option<i64>,
}

impl Written<'_> {
    pub fn doubt(&self) -> Option<Mistake> {
        self.steps.iter().enumerate().find_map(|(index, step)| {
            let (earlier, later) = (&self.steps[..index], &self.steps[index + 1..]);
            let (left, was_counted) = (most_left(self.count, earlier), earlier.iter().any(Step::counts));
            match &step.action {
                &Action::Keep(_, asked) => left.filter(|&left| asked > left).map(|left| self.keeps_all(step, left)),
                &Action::Drop(_, asked) => left.filter(|&left| asked >= left).map(|_| self.drops_all(step, asked)),
                Action::Explode(_) | Action::Reroll(_) if was_counted && !later.iter().any(Step::counts) => {
                    Some(self.thrown_after_counting(step))
                }
                Action::Explode(explode) => self.explodes_or_counts(step, &explode.when),
                Action::Count(_) if was_counted => Some(self.counted_twice(step)),
                Action::Count(when) if self.are_dice => {
                    self.marks_a_critical(step, left).or_else(|| self.asks_about_a_total(step, when, left))
                }
                _ => None,
            }
        })
    }

    /// The text from `start` on, with some of the modifiers left out.
    fn without(&self, start: usize, is_left_out: impl Fn(&Step) -> bool) -> String {
        let is_kept = |&index: &usize| {
            !self.steps.iter().any(|step| is_left_out(step) && (step.place.start..step.place.end).contains(&index))
        };
        String::from_iter((start..self.place.end).filter(is_kept).map(|index| self.text.0[index])).trim().to_string()
    }

    fn leaving_out(&self, purpose: &str, is_left_out: impl Fn(&Step) -> bool) -> Offer {
        self.place.offer(purpose, [self.without(self.place.start, is_left_out)])
    }

    fn keeps_all(&self, step: &Step, left: u64) -> Mistake {
        let written = self.text.at(step.place);
        step.place.mistake(format!("{written} keeps more than the {left} that there can be.")).offering([
            self.leaving_out("keep them all", |it| it.place == step.place),
            Offer::as_written("allow that, as the sites do"),
        ])
    }

    fn drops_all(&self, step: &Step, asked: u64) -> Mistake {
        let (written, mut offers) = (self.text.at(step.place), Vec::new());
        if self.are_dice && asked > 0 && written.eq_ignore_ascii_case(&format!("d{asked}")) {
            let before = Place { end: step.place.start, ..self.place };
            let nested = format!("({})", self.text.at(before));
            offers.push(step.place.offer(format!("add a d{asked}"), [format!("+{written}")]));
            offers.push(before.offer(format!("let the total say how many d{asked} to throw"), [nested]));
        }
        offers.push(Offer::as_written("drop them all"));
        step.place.mistake(format!("{written} drops {asked}, which leaves nothing to add.")).offering(offers)
    }

    fn thrown_after_counting(&self, step: &Step) -> Mistake {
        let mut in_order = Vec::from_iter(self.steps);
        in_order.sort_by_key(|step| matches!(step.action, Action::Count(_) | Action::Deduct(_)));
        let in_order = String::from_iter(in_order.iter().map(|step| step.spelt_out(self.text)));
        let (modifiers, written) = (Place { start: self.steps[0].place.start, ..self.place }, self.text.at(step.place));
        let message = format!("{written} comes after the counting, so its new dice wouldn't be counted.");
        step.place.mistake(message).offering([
            modifiers.offer("count them too", [in_order]).on_foundry(),
            Offer::as_written("add their faces to the count"),
        ])
    }

    fn counted_twice(&self, step: &Step) -> Mistake {
        let (written, mut offers) = (self.text.at(step.place), Vec::new());
        if written.to_lowercase().starts_with("cf") {
            let deduction = format!("df{}", &step.spelt_out(self.text)[2..]);
            offers.push(step.place.offer("take one off for each of these failures", [deduction]));
        }
        offers.push(self.leaving_out("have only the earlier count", |it| it.place == step.place));
        offers.push(self.leaving_out("have only this count", |it| it.counts() && it.place != step.place));
        let message = format!("{written} starts the count again, so the one before it would have no effect.");
        step.place.mistake(message).offering(offers.into_iter().map(Offer::on_foundry))
    }

    /// In `7d10!>=8`, the condition belongs to the explosion.
    fn explodes_or_counts(&self, step: &Step, when: &Condition) -> Option<Mistake> {
        let [test @ Test::AtLeast(least)] = when.0[..] else { return None };
        let written = self.text.at(step.place);
        if !written.starts_with('!') || self.steps.iter().any(Step::counts) {
            return None;
        }
        let condition = Place { start: step.place.start + written.find('>')?, ..step.place };
        let (sign, scope) = (self.text.at(Place { end: condition.start, ..step.place }), self.total_scope());
        let exploding = self.text.at(Place { end: condition.start, ..scope }) + &self.text.at(self.after(condition));
        let counting = format!("explode on the top face, and count the dice that show {least} or more");
        let message = format!("{least} may be the least face that explodes, or a number to reach.");
        let can_count = sign == "!!" || self.top_face.is_none_or(|top| least <= top);
        let offers = [Offer::as_written(format!("explode on {least} or more, and add the dice"))]
            .into_iter()
            .chain(can_count.then(|| step.place.offer(counting, [format!("{test}{sign}")])))
            .chain([total_offer(scope, &exploding, test, None)]);
        Some(step.place.mistake(message).offering(offers))
    }

    fn after(&self, part: Place) -> Place {
        Place { start: part.end, ..self.place }
    }

    /// Roll20's character sheets write attacks such as `1d20cs>=19+5`.
    fn marks_a_critical(&self, step: &Step, left: Option<u64>) -> Option<Mistake> {
        let written = self.text.at(step.place);
        let is_foundrys = |step: &Step| step.adds_dice() || matches!(step.action, Action::Deduct(_));
        if left != Some(1) || !written.starts_with(['c', 'C']) || self.steps.iter().any(is_foundrys) {
            return None;
        }
        let message = format!("on Roll20, {written} only marks a critical. On Foundry, it makes the die worth 1 or 0.");
        Some(step.place.mistake(message).offering([
            self.leaving_out("keep the face that the die shows", Step::counts),
            Offer::as_written("count the die as 1 or 0"),
        ]))
    }

    /// The sum so far, unless it has conditions of its own, as `3d6>=5+2d8>=5` does.
    fn total_scope(&self) -> Place {
        let before = self.text.at(Place { start: self.sum_start, end: self.place.start });
        if before.contains(['<', '>', '=']) { self.place } else { Place { start: self.sum_start, ..self.place } }
    }

    /// `3d6>=10` and `2d6+1d8>=8` look like questions about a total.
    fn asks_about_a_total(&self, step: &Step, when: &Condition, left: Option<u64>) -> Option<Mistake> {
        let (test, number, scope) = (*when.0.first()?, when.numbers().next()?, self.total_scope());
        let is_compounded =
            |step: &Step| matches!(&step.action, Action::Explode(it) if it.style == Explosion::Compounding);
        // A Fudge die's least face is -1.
        let is_beyond_the_faces =
            self.top_face.is_some_and(|top| number > top || test == Test::AtMost(top) || number < -1)
                && !self.steps.iter().any(is_compounded);
        let ends_a_sum = scope != self.place && self.text.at(step.place).starts_with(['<', '>', '=']);
        let counting = format!("count each die that shows {}", words::condition(when));
        let counting = match is_beyond_the_faces && left != Some(1) {
            true => Offer::as_written(counting),
            false if ends_a_sum => self.place.offer(counting, [format!("({})", self.text.at(self.place))]),
            false => return None,
        };
        let total = self.without(scope.start, |it| matches!(it.action, Action::Count(_) | Action::Deduct(_)));
        Some(step.place.mistake(SINGLE_DICE).offering([total_offer(scope, &total, test, None), counting]))
    }
}

const SINGLE_DICE: &str = "this condition looks at each die by itself, and not at the total.";

/// The most dice that these steps can leave on the table, if that is known.
fn most_left(count: Option<i64>, steps: &[Step]) -> Option<u64> {
    steps.iter().fold(count.map(i64::unsigned_abs), |left, step| match step.action {
        Action::Keep(_, kept) => Some(left.map_or(kept, |left| left.min(kept))),
        Action::Drop(_, dropped) => left.map(|left| left.saturating_sub(dropped)),
        _ => left.filter(|_| !step.adds_dice()),
    })
}

/// How to ask whether `total` meets a test, in place of what is at `place`.
pub(super) fn total_offer(place: Place, total: &str, test: Test, asked: Option<Dialect>) -> Offer {
    let when = Condition(vec![test]);
    // Roll20 looks at totals only if the braces hold two, so it gets a second that never counts.
    let near = when.numbers().flat_map(|number| [0, number.saturating_sub(1), number.saturating_add(1)]);
    let never = near.into_iter().find(|&number| !when.holds(number, 0)).unwrap_or_default();
    let with_cs = (asked != Some(Dialect::Roll20)).then(|| format!("{{{total}}}cs{test}"));
    place.offer(
        format!("get 1 if the total of {total} is {}, and otherwise 0", words::condition(&when)),
        with_cs.into_iter().chain([format!("{{{total}, {never}}}{test}")]),
    )
}

/// Roll20 takes `{2d6+3}>=10` to count single dice. `sum` is what the braces hold.
pub(super) fn single_dice_in_braces(rolls: &[Roll], steps: &[Step], place: Place, sum: &str) -> Option<Mistake> {
    let [Step { action: Action::Count(when), place: condition }] = steps else { return None };
    if matches!(rolls, [roll] if most_left(roll.count.whole_number(), &roll.steps) == Some(1)) {
        return None;
    }
    Some(condition.mistake(SINGLE_DICE).offering([
        total_offer(place, sum, *when.0.first()?, None),
        Offer::as_written("count single dice, with any number in the braces added to each"),
    ]))
}

/// In rule books, a d66 is two d6 that are read as tens and units. `place` is the whole roll's.
pub(super) fn digit_dice(roll: &Roll, place: Place, text: &Text) -> Option<Mistake> {
    let sides = roll.sides.as_ref()?.place;
    let (written, dice) = (text.at(sides), text.at(Place { end: sides.start, ..place }));
    let digits = match written.as_str() {
        "66" => format!("(10*{dice}6+{dice}6)"),
        "666" => format!("(100*{dice}6+10*{dice}6+{dice}6)"),
        _ => return None,
    };
    let is_plain = roll.steps.is_empty() && roll.count.whole_number().is_some();
    let offers = is_plain.then(|| place.offer("throw a d6 for each digit", [digits]));
    let one_die = sides.offer(format!("throw a die with {written} sides"), [format!("({written})")]);
    let message = format!("in most rule books, d{written} means a d6 for each digit.");
    Some(sides.mistake(message).offering(offers.into_iter().chain([one_die])))
}
