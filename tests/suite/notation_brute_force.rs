//! Random dice notation for both sites, against playing the rules on every way that the dice can fall.

use crate::common::generator;
use crate::notation_oracle::{Again, Condition, Dice, Modifier, Odds, Roll, counts, odds};
use impish::prelude::*;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

/// Makes up rolls for one site, and writes them in its spellings.
struct Author {
    site: Dialect,
    luck: Xoshiro256PlusPlus,
    wrote_something_left_open: bool,
}

impl Author {
    fn on_roll20(&self) -> bool {
        self.site == Dialect::Roll20
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.luck.random_ratio(1, times)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.luck.random_range(0..items.len())]
    }

    fn condition(&mut self, top: i64) -> Condition {
        let number = self.luck.random_range(1..=top);
        // A Fudge die's top face is 1, and its conditions need 0 too.
        let number = if top == 1 && self.one_in(2) { 0 } else { number };
        self.pick(&[Condition::Is(number), Condition::AtLeast(number), Condition::AtMost(number)])
    }

    fn selection(&mut self) -> Modifier {
        let keep = self.one_in(2);
        let count = if keep { self.pick(&[1, 2, 2, 3]) } else { self.pick(&[1, 1, 1, 2]) };
        Modifier::Select { keep, highest: self.one_in(2), count }
    }

    /// A count of successes or of failures, or one and then the other.
    fn counting(&mut self, top: i64) -> Vec<Modifier> {
        let (success, failure) = (self.condition(top), self.condition(top));
        // Roll20 leaves open a face that is both, so few are wanted there.
        let is_wanted = !self.on_roll20() || !overlap(success, failure) || self.one_in(10);
        match self.luck.random_range(0..if self.on_roll20() { 2 } else { 4 }) {
            1 if is_wanted => vec![Modifier::Successes(success), Modifier::DeductFailures(failure)],
            0 | 1 => vec![Modifier::Successes(success)],
            2 => vec![Modifier::Successes(success), Modifier::DeductFailures(Condition::Usual)],
            _ => vec![Modifier::CountFailures(failure)],
        }
    }

    /// A re-roll or an explosion, unless it is too dear to list. Endless explosions share a few `spare_faces`.
    fn throw(&mut self, top: i64, spare_faces: &mut usize, before: &[Modifier]) -> Option<Modifier> {
        use Again::*;
        let limit = (!self.on_roll20() && before.is_empty() && self.one_in(2)).then(|| self.luck.random_range(1..=3));
        let when = if limit.is_none() && self.one_in(4) { Condition::Usual } else { self.condition(top) };
        let again = match self.site {
            Dialect::Roll20 => self.pick(&[RerollOnce, Reroll, Explode, Explode, Compound, Penetrate]),
            _ => self.pick(&[RerollOnce, Reroll, ExplodeOnce, Explode, Explode]),
        };
        let throw = Modifier::Throw { again, when, limit };
        let faces = (if top == 1 { -1 } else { 1 }..=top).filter(|&face| when.holds(face, top)).count();
        // Foundry goes over all the extra dice again for each later throw, so only one narrow one may follow.
        let mut since_explosion = before.iter().skip_while(|it| !explodes_endlessly(it));
        if !self.on_roll20() && since_explosion.next().is_some() {
            let is_first = !since_explosion.any(|it| matches!(it, Modifier::Throw { .. }));
            return (is_first && faces == 1 && (again.is_reroll() || top == 4) && !explodes_endlessly(&throw))
                .then_some(throw);
        }
        if explodes_endlessly(&throw) {
            *spare_faces = spare_faces.checked_sub(faces)?;
        }
        Some(throw)
    }

    fn modifiers(&mut self, top: i64, most: usize, mut spare_faces: usize, mut may_count: bool) -> Vec<Modifier> {
        use Modifier::*;
        let mut modifiers = vec![];
        for _ in 0..self.luck.random_range(most / 4..=most) {
            let face = self.luck.random_range(1..=top);
            match self.luck.random_range(0..11) {
                0..5 => modifiers.extend(self.throw(top, &mut spare_faces, &modifiers)),
                5..7 if may_count => {
                    modifiers.extend(self.counting(top));
                    may_count = !self.on_roll20();
                }
                7 if self.on_roll20() => modifiers.push(Cosmetic(self.pick(&["cs>2", "cf<1", "cs2"]))),
                7 if self.one_in(4) => {
                    modifiers.push(self.pick(&[Successes(Condition::Usual), CountFailures(Condition::Usual)]))
                }
                7 => modifiers.push(self.pick(&[Min(face), Max(face)])),
                _ => modifiers.push(self.selection()),
            }
        }
        // With no condition between them, `!` and `>3` would run together, and so would `r` and `r1`.
        for place in 1..modifiers.len() {
            if let [Throw { again, when: when @ Condition::Usual, .. }, next] = &mut modifiers[place - 1..=place] {
                let is_alike = matches!(next, Throw { again: other, .. } if other.is_reroll() == again.is_reroll());
                if is_alike || self.on_roll20() && matches!(next, Successes(_)) {
                    *when = Condition::Is(top);
                }
            }
        }
        if self.on_roll20() && self.one_in(20) {
            modifiers.push(Cosmetic("s"));
        }
        modifiers
    }

    fn dice(&mut self, most_modifiers: usize, may_run_on: bool, may_count: bool) -> Dice {
        let plain = |sides| {
            Roll::Dice(Dice {
                count: Roll::Number(1).into(),
                sides: Some(Roll::Number(sides).into()),
                modifiers: vec![],
            })
        };
        let plus = |roll: Roll, number| Roll::Arithmetic(roll.into(), '+', Roll::Number(number).into());
        let count = match self.luck.random_range(0..12) {
            0 => plain(3),
            1 => plus(plain(3), -1),
            _ => Roll::Number(self.pick(&[1, 2, 3])),
        };
        let (sides, top) = match self.pick(&[0, 1, 2, 3, 3, 3, 4, 4, 4, 4]) {
            0 => (None, 1),
            1 => (Some(plus(plain(2), 2)), 4),
            sides => (Some(Roll::Number(sides)), sides),
        };
        let spare_faces = usize::from(may_run_on) + usize::from(may_run_on && matches!(count, Roll::Number(1)));
        let modifiers = self.modifiers(top, most_modifiers, spare_faces, may_count);
        Dice { count: count.into(), sides: sides.map(Box::new), modifiers }
    }

    fn braces(&mut self) -> Roll {
        let mut modifiers: Vec<_> = (0..self.pick(&[0, 1, 1, 2])).map(|_| self.selection()).collect();
        if self.one_in(2) {
            let place = self.luck.random_range(0..=modifiers.len());
            modifiers.splice(place..place, self.counting(5));
        }
        if self.one_in(2) {
            return Roll::Totals((0..self.pick(&[2, 3])).map(|_| self.whole(0)).collect(), modifiers);
        }
        let terms = self.pick(&[1, 2, 2]);
        let terms = (0..terms).map(|_| self.dice(1, terms == 1, false)).collect();
        Roll::Sum(terms, self.pick(&[0, 0, 1, 2, -1]), modifiers)
    }

    /// A roll whose totals are whole numbers.
    fn whole(&mut self, depth: u32) -> Roll {
        match self.luck.random_range(0..if depth == 0 { 4 } else { 12 }) {
            0 => Roll::Number(self.luck.random_range(-2..=5)),
            1..4 => Roll::Dice(self.dice(1, true, true)),
            4 => self.braces(),
            5..8 => Roll::Function(self.pick(&["floor", "ceil", "round"]), vec![self.quotient(depth - 1)]),
            _ => self.calculation(depth - 1, Self::whole),
        }
    }

    fn quotient(&mut self, depth: u32) -> Roll {
        if depth > 0 && self.one_in(2) {
            return self.calculation(0, Self::quotient);
        }
        let divisor = if self.one_in(3) {
            Roll::Dice(self.dice(0, false, false))
        } else {
            Roll::Number(self.pick(&[2, 3, 4, -2]))
        };
        Roll::Arithmetic(self.whole(depth).into(), '/', divisor.into())
    }

    fn calculation(&mut self, depth: u32, part: fn(&mut Self, u32) -> Roll) -> Roll {
        match self.luck.random_range(0..6) {
            0 => Roll::Function("abs", vec![part(self, depth)]),
            1 => {
                Roll::Function(self.pick(&["min", "max"]), (0..self.pick(&[2, 3])).map(|_| part(self, depth)).collect())
            }
            _ => Roll::Arithmetic(part(self, depth).into(), self.pick(&['+', '-', '*']), part(self, depth).into()),
        }
    }

    fn write_condition(&mut self, condition: Condition, needs_sign: bool) -> String {
        // A bare < or > includes its number on Roll20, and leaves it out on Foundry.
        let (is_bare, gap) = (self.on_roll20() || self.one_in(2), i64::from(!self.on_roll20()));
        match condition {
            Condition::Usual => String::new(),
            Condition::Is(number) if !needs_sign && self.one_in(2) => format!("{number}"),
            Condition::Is(number) => format!("={number}"),
            Condition::AtLeast(number) if is_bare && number >= gap => format!(">{}", number - gap),
            Condition::AtLeast(number) => format!(">={number}"),
            Condition::AtMost(number) if is_bare => format!("<{}", number + gap),
            Condition::AtMost(number) => format!("<={number}"),
        }
    }

    fn write_modifier(&mut self, modifier: Modifier) -> String {
        let roll20 = self.on_roll20();
        let spelt = |on_roll20, on_foundry| if roll20 { on_roll20 } else { on_foundry };
        match modifier {
            Modifier::Throw { again, when, limit } => {
                let name = match again {
                    Again::RerollOnce => spelt("ro", "r"),
                    Again::Reroll => spelt("r", "rr"),
                    Again::ExplodeOnce => "xo",
                    Again::Explode => spelt("!", "x"),
                    Again::Compound => "!!",
                    Again::Penetrate => "!p",
                };
                let when = self.write_condition(when, limit.is_some());
                format!("{name}{}{when}", limit.map_or(String::new(), |limit| limit.to_string()))
            }
            Modifier::Select { keep, highest, count } => match (keep, highest) {
                (true, true) => format!("{}{count}", self.pick(&["k", "kh"])),
                (true, false) => format!("kl{count}"),
                (false, true) => format!("dh{count}"),
                (false, false) => format!("{}{count}", self.pick(&["d", "dl"])),
            },
            Modifier::Successes(when) => format!("{}{}", spelt("", "cs"), self.write_condition(when, roll20)),
            Modifier::CountFailures(when) => format!("cf{}", self.write_condition(when, false)),
            Modifier::DeductFailures(when) => format!("{}{}", spelt("f", "df"), self.write_condition(when, false)),
            Modifier::Min(least) => format!("min{least}"),
            Modifier::Max(most) => format!("max{most}"),
            Modifier::Cosmetic(text) => text.to_string(),
        }
    }

    fn write_modifiers(&mut self, modifiers: &[Modifier]) -> String {
        self.wrote_something_left_open |= is_left_open(self.site, modifiers);
        let written: Vec<String> = modifiers.iter().map(|&modifier| self.write_modifier(modifier)).collect();
        if !self.on_roll20() {
            let is_bare = |text: &String| text.ends_with(char::is_alphabetic);
            let is_bare_count = written.iter().any(|text| text == "cs" || text == "cf");
            // Foundry itself misreads these, so impish may refuse them.
            self.wrote_something_left_open |= is_bare_count || written.iter().rev().skip(1).any(is_bare);
        }
        written.concat()
    }

    fn write_dice(&mut self, dice: &Dice) -> String {
        let mut size = |roll: &Roll| match roll {
            Roll::Number(number) => number.to_string(),
            _ => format!("({})", self.write(roll)),
        };
        let (count, sides) = (size(&dice.count), dice.sides.as_deref().map_or("F".to_string(), size));
        format!("{count}d{sides}{}", self.write_modifiers(&dice.modifiers))
    }

    fn write_list(&mut self, rolls: &[Roll]) -> String {
        rolls.iter().map(|roll| self.write(roll)).collect::<Vec<_>>().join(", ")
    }

    /// Uses brackets only where they are needed, so that the order of operations is tested too.
    fn write(&mut self, roll: &Roll) -> String {
        let tightness = |roll: &Roll| match roll {
            Roll::Arithmetic(_, '+' | '-', _) => 0,
            Roll::Arithmetic(..) => 1,
            _ => 2,
        };
        let bracketed = |text: String, is_needed: bool| if is_needed { format!("({text})") } else { text };
        match roll {
            Roll::Number(number) => number.to_string(),
            Roll::Dice(dice) => self.write_dice(dice),
            Roll::Arithmetic(left, sign, right) => {
                let left = bracketed(self.write(left), tightness(left) < tightness(roll));
                format!("{left}{sign}{}", bracketed(self.write(right), tightness(right) <= tightness(roll)))
            }
            Roll::Function(name, rolls) => format!("{name}({})", self.write_list(rolls)),
            Roll::Totals(rolls, modifiers) => {
                format!("{{{}}}{}", self.write_list(rolls), self.write_modifiers(modifiers))
            }
            Roll::Sum(terms, bonus, modifiers) => {
                // Roll20 doesn't say to which dice the number is added, when it counts dice of several kinds.
                self.wrote_something_left_open |=
                    self.on_roll20() && terms.len() > 1 && *bonus != 0 && counts(modifiers);
                let terms: Vec<_> = terms.iter().map(|dice| self.write_dice(dice)).collect();
                let bonus = if *bonus == 0 { String::new() } else { format!("{bonus:+}") };
                format!("{{{}{bonus}}}{}", terms.join("+"), self.write_modifiers(modifiers))
            }
        }
    }
}

/// Whether these modifiers make one of "the few combinations that a site's manual leaves open".
fn is_left_open(site: Dialect, modifiers: &[Modifier]) -> bool {
    use Modifier::*;
    let clash = |first: usize, second: usize| match (site, modifiers[first], modifiers[second]) {
        // Two kinds of re-roll, or two kinds of explosion.
        (Dialect::Roll20, Throw { again: a, .. }, Throw { again: b, .. }) => a != b && a.is_reroll() == b.is_reroll(),
        (Dialect::Roll20, Successes(success), DeductFailures(failure)) => overlap(success, failure),
        (Dialect::Foundry, CountFailures(_), DeductFailures(_)) => true,
        // A new die can tie with an old one that is worth something else, and then only one of them may be kept.
        (Dialect::Foundry, Successes(_) | CountFailures(_) | Min(_) | Max(_), Throw { .. }) => {
            modifiers[second..].iter().any(|it| matches!(it, Select { .. }))
        }
        _ => false,
    };
    (0..modifiers.len()).any(|second| (0..second).any(|first| clash(first, second)))
}

fn explodes_endlessly(modifier: &Modifier) -> bool {
    matches!(modifier, Modifier::Throw { again, limit: None, .. } if again.repeats() && !again.is_reroll())
}

fn overlap(first: Condition, second: Condition) -> bool {
    (-1..=5).any(|face| first.holds(face, 1) && second.holds(face, 1))
}

/// The oracle's chances are too low by `given_up` in all, so impish's may be higher by that much, but never lower.
/// The rest of the tolerance is for rounding, and for the 1e-12 at which impish stops following each explosion.
#[track_caller]
fn assert_agrees(die: &Die<i64>, expected: &Odds<i64>, context: &str) {
    const SLACK: f64 = 1e-11;
    let given_up = 1.0 - expected.values().sum::<f64>();
    assert!(given_up < 1e-4, "{context}: the oracle gave up on {given_up}");
    let actual: Odds<i64> = die.iter().map(|(&total, chance)| (total, chance)).collect();
    for total in actual.keys().chain(expected.keys()) {
        let [got, least] = [&actual, expected].map(|odds| odds.get(total).copied().unwrap_or(0.0));
        assert!((-SLACK..=given_up + SLACK).contains(&(got - least)), "{context}: {total} has {got}, not {least}");
    }
}

fn check_random_rolls(site: Dialect) {
    const ROLLS: u64 = 800;
    let (mut compared, mut compared_without_a_site) = (0, 0);
    for seed in 0..ROLLS {
        let mut author = Author { site, luck: generator(seed), wrote_something_left_open: false };
        let roll = match seed % 4 {
            0 => author.whole(2),
            1 if author.one_in(10) => author.quotient(0),
            1 => author.braces(),
            _ => Roll::Dice(author.dice(4, true, true)),
        };
        let text = author.write(&roll);
        let context = format!("{text} on {site:?}");
        match (Die::parse_as(site, &text), odds(site, &roll)) {
            (Ok(die), Ok(expected)) => {
                assert_agrees(&die, &expected, &context);
                compared += 1;
                // With no site named, impish may refuse a text but must not take it in another way.
                if let Ok(die) = Die::parse(&text) {
                    assert_agrees(&die, &expected, &format!("{context}, with no site named"));
                    compared_without_a_site += 1;
                }
            }
            (Ok(_), Err(reason)) => panic!("{context} has no odds ({reason:?}), but was accepted"),
            (Err(_), _) if author.wrote_something_left_open => {}
            (Err(error), Ok(_)) => panic!("{context} was refused: {error}"),
            (Err(error), Err(_)) => {
                // A roll can have several faults, and either side may meet any of them first.
                let faults = ["for ever", "divided by 0", "not a whole number"];
                assert!(faults.iter().any(|fault| error.to_string().contains(fault)), "{context}: {error}");
            }
        }
    }
    assert!(compared > ROLLS * 4 / 5, "only {compared} rolls were compared");
    assert!(compared_without_a_site > ROLLS / 3, "only {compared_without_a_site} rolls were read with no site named");
}

#[test]
fn random_roll20_notation() {
    check_random_rolls(Dialect::Roll20);
}

#[test]
fn random_foundry_notation() {
    check_random_rolls(Dialect::Foundry);
}
