//! Other programs' spellings. impish doesn't read them, but its refusal gives its own.
//!
//! They are those of Avrae's d20 library, of Dice Maiden, and of AnyDice.

use super::parser::Parser;
use super::text::{Mistake, Offer, Place};
use super::tree::{Condition, Test};
use super::words;

impl Parser<'_> {
    /// The mistake in some letters that come after dice, and are no modifier.
    pub fn unknown_modifier(&mut self) -> Mistake {
        let (unknown, start, name) =
            (self.unknown_word("a modifier that impish knows"), self.cursor.start(), self.cursor.letters());
        self.cursor.take(&name);
        let Ok(test) = self.test() else { return unknown };
        let place = self.cursor.since(start);
        match modifier_offers(&name, test, place) {
            offers if offers.is_empty() => unknown,
            offers => place.mistake(ANOTHERS).offering(offers),
        }
    }

    pub fn unknown_word(&self, expected: &str) -> Mistake {
        let (name, rest) = (self.cursor.letters(), Place { start: self.cursor.start(), end: self.cursor.text.0.len() });
        let place = self.cursor.ahead(name.chars().count());
        let advice = match name.as_str() {
            "output" => {
                let dice = self.cursor.text.at(Place { start: place.end, ..rest });
                return place.mistake(ANOTHERS).offering([rest.offer("get the odds", [dice.trim().to_string()])]);
            }
            "named" => {
                let comment = format!("# {}", self.cursor.text.at(place));
                return place.mistake(ANOTHERS).offering([place.offer("keep the name as a comment", [comment])]);
            }
            "adv" | "advantage" => "For advantage, write 2d20kh1 in place of 1d20.",
            "dis" | "disadv" | "disadvantage" => "For disadvantage, write 2d20kl1 in place of 1d20.",
            "keep" | "best" | "highest" => "To keep the highest three of four dice, write 4d6kh3.",
            "drop" | "l" | "lowest" => "To drop the lowest of four dice, write 4d6dl1.",
            "h" => "To drop the highest of four dice, write 4d6dh1.",
            "explode" | "exploding" => "To explode each die on its top face, write 3d6!.",
            "reroll" => "To re-roll each 1 once, write 4d6ro1.",
            "vs" | "dc" | "ac" => "To get 1 if a total reaches 15, and otherwise 0, write {1d20+5}cs>=15.",
            _ => "If it is only a label, put it in square brackets, as in 2d6[fire].",
        };
        place.mistake(format!("\"{}\" is not {expected}. {advice}", self.cursor.text.at(place)))
    }

    /// Avrae's `(1d6, 1d8)kh1`, if that comes next.
    pub fn set_in_brackets(&self) -> Option<Mistake> {
        let (start, text) = (self.cursor.start(), self.cursor.text);
        let (mut depth, mut has_comma) = (0, false);
        let length = text.0[start..].iter().position(|character| {
            depth += i32::from("({[".contains(*character)) - i32::from(")}]".contains(*character));
            has_comma |= depth == 1 && *character == ',';
            depth == 0
        })?;
        let (place, inside) =
            (Place { start, end: start + length + 1 }, Place { start: start + 1, end: start + length });
        (has_comma && text.0.get(place.end).is_some_and(char::is_ascii_alphabetic)).then(|| {
            let braces = format!("{{{}}}", text.at(inside).trim_end_matches([',', ' ']));
            place.mistake("a list of totals goes in braces.").offering([place.offer("choose among them", [braces])])
        })
    }

    /// AnyDice's `[highest 3 of 4d6]` and the like, if one comes next. `start` is at the d of `3d[explode d6]`.
    pub fn anydice_call(&self, start: usize) -> Option<Mistake> {
        let call = self.cursor.peek_while(|&character| character != ']');
        let place = Place { start, end: self.cursor.ahead(call.chars().count() + 1).end };
        let words = Vec::from_iter(
            call.strip_prefix('[').filter(|_| place.end <= self.cursor.text.0.len())?.split_whitespace(),
        );
        let (purpose, spelling) = match words[..] {
            ["explode", die] => ("add each extra throw to the die that earned it", format!("{die}!!")),
            _ if start < self.cursor.start() => return None,
            ["highest", count, "of", dice] => ("add the highest dice", format!("{dice}kh{count}")),
            ["lowest", count, "of", dice] => ("add the lowest dice", format!("{dice}kl{count}")),
            ["highest", "of", one, "and", other] => ("take the higher total", format!("max({one}, {other})")),
            ["lowest", "of", one, "and", other] => ("take the lower total", format!("min({one}, {other})")),
            ["absolute", total] => ("drop a minus sign", format!("abs({total})")),
            ["count", face, "in", dice] if face.parse::<u64>().is_ok() => {
                ("count those dice", format!("{dice}={face}"))
            }
            _ => return None,
        };
        let is_sound = start == self.cursor.start() || spelling.starts_with('d');
        is_sound.then(|| place.mistake(ANOTHERS).offering([place.offer(purpose, [spelling])]))
    }
}

const ANOTHERS: &str = "this is another program's spelling, which impish doesn't read.";

/// Where the sites spell a modifier differently, each spelling is given, so that one will suit the rest of the text.
fn modifier_offers(name: &str, test: Option<Test>, place: Place) -> Vec<Offer> {
    let offer = |purpose: &str, test: Test, names: &[&str]| {
        let purpose = purpose.replace('…', &words::condition(&Condition(vec![test])));
        place.offer(purpose, names.iter().map(|name| format!("{name}{test}")))
    };
    let plain = |purpose: String, name: &str, number: i64| vec![place.offer(purpose, [format!("{name}{number}")])];
    let (again, once) = ("re-roll … for as long as it comes up", "re-roll … once");
    match (name, test) {
        ("ie", None) => vec![place.offer("explode on the top face", ["!", "x"].map(String::from))],
        ("e", None) => vec![
            place.offer("explode on the top face", ["!", "x"].map(String::from)),
            place.offer("explode only the first dice, as Dice Maiden does", ["xo".to_string()]),
        ],
        ("e", Some(test @ Test::Exactly(face))) => vec![
            place.offer(format!("explode on {face}, as Avrae does"), [format!("!{face}"), format!("x{test}")]),
            offer("explode only the first dice, on …, as Dice Maiden does", Test::AtLeast(face), &["xo"]),
        ],
        ("e", Some(test)) => vec![offer("explode on …", test, &["!", "x"])],
        ("ra", Some(test)) => vec![offer("add at most one extra die, on …", test, &["x1"])],
        (_, Some(Test::Exactly(number))) => match name {
            "mi" => plain(format!("count any die below {number} as {number}"), "min", number),
            "ma" => plain(format!("count any die above {number} as {number}"), "max", number),
            "pl" => plain(format!("drop the lowest {number}"), "dl", number),
            "ph" => plain(format!("drop the highest {number}"), "dh", number),
            "ie" => vec![offer("explode on …", Test::AtLeast(number), &["!", "x"])],
            "ir" => vec![offer(again, Test::AtMost(number), &["rr", "r"])],
            "irg" => vec![offer(again, Test::AtLeast(number), &["rr", "r"])],
            "rg" => vec![offer(once, Test::AtLeast(number), &["ro", "r"])],
            "t" => vec![offer("count the dice that show …", Test::AtLeast(number), &["", "cs"])],
            "tl" => vec![offer("count the dice that show …", Test::AtMost(number), &["", "cs"])],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}
