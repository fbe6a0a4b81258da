//! Reads the modifiers that come after dice or braces, such as `kh3` and `!>=5`.

use super::Dialect::{self, Foundry, Roll20};
use super::arrangement::{arranged, require_foundry_reads};
use super::doubts::Written;
use super::parser::{Parser, Subject};
use super::spellings::{self, Modifier, Spelling, TARGET};
use super::text::{Mistake, OrMistake, Place};
use super::tree::{Action, Condition, Explode, Explosion, Reroll, Step, Test};

impl Parser<'_> {
    /// The subject begins at `subject_start`. `count` is how many dice or totals it has, if that is known.
    pub fn steps(&mut self, subject_start: usize, subject: Subject, count: Option<i64>) -> OrMistake<Vec<Step>> {
        let (first, mut steps, mut counts_failures) = (self.cursor.start(), Vec::new(), false);
        while let Some(spelling) = self.next_spelling()? {
            let start = self.cursor.start();
            self.admit(spelling, subject)?;
            counts_failures |= spelling.modifier == Modifier::CountFailures;
            if counts_failures && spelling.text == "df" {
                return Err(self.cursor.ahead(2).mistake("df takes failures off what cs counts, so leave out the cf."));
            }
            if let Some(action) = self.action(spelling, subject)? {
                steps.push(Step { action, place: self.cursor.since(start) });
            }
        }
        let Some(rules) = self.reading.rules else { return Ok(Vec::new()) };
        if steps.len() > 1 {
            self.found.disputes.push(self.cursor.since(first));
        }
        let (steps, text) = (arranged(steps, rules)?, self.cursor.text);
        match self.reading.asked {
            Some(Foundry) => require_foundry_reads(&steps, subject.top(), self.cursor.since(first), text)?,
            Some(Roll20) => {}
            None => {
                let (are_dice, top_face) = (subject.top().is_some(), subject.top_face());
                let (sum_start, place) = (self.sum_start, self.cursor.since(subject_start));
                let written = Written { text, sum_start, place, steps: &steps, count, are_dice, top_face };
                self.found.doubts.extend(written.doubt());
            }
        }
        Ok(steps)
    }

    fn next_spelling(&mut self) -> OrMistake<Option<Spelling>> {
        let letters = self.cursor.letters();
        match self.cursor.peek() {
            Some('<' | '>' | '=') => Ok(Some(TARGET)),
            Some('!') => Ok(spellings::first_in(&self.cursor.peek_while(|&next| matches!(next, '!' | 'p')))),
            // `2d6 d8` is two rolls with their + left out, and not a roll that drops eight dice.
            Some('d') if self.cursor.is_at_a_space() && self.cursor.sees_dice() => Ok(None),
            _ if spellings::are_all_known(&letters) => Ok(spellings::first_in(&letters)),
            _ => Err(self.unknown_modifier()),
        }
    }

    /// Refuses a modifier that doesn't belong here.
    fn admit(&mut self, spelling: Spelling, subject: Subject) -> OrMistake<()> {
        use Modifier::{Clamp, Explode, Reroll, RerollOnce, RerollUntilItStops};
        let place = self.cursor.ahead(spelling.text.len());
        if let Some((site, elsewhere)) = spelling.only_on {
            if let Some(asked) = self.reading.asked.filter(|&asked| asked != site) {
                return Err(place.mistake(format!("this is {site:?}'s spelling. On {asked:?}, {elsewhere}.")));
            }
            self.found.sites.push(site);
        }
        if spelling.text == "x" && self.reading.asked.is_none() {
            self.found.doubts.extend(self.x_as_times(subject));
        }
        match (subject, spelling.modifier) {
            (Subject::Braces, Clamp(_) | Explode(_) | Reroll | RerollOnce | RerollUntilItStops) => Err(place.mistake(
                "after braces, a modifier can only keep, drop or count. Put this one straight after its dice.",
            )),
            _ => Ok(()),
        }
    }

    /// Rule books write `3d6x10` for a product, and on Foundry that explodes the dice.
    fn x_as_times(&self, subject: Subject) -> Option<Mistake> {
        let (place, mut after) = (self.cursor.ahead(1), self.cursor);
        after.take("x");
        let (is_spaced, has_operand) =
            (self.cursor.is_at_a_space() || after.is_at_a_space(), after.sees("(") || after.sees_dice());
        let number = after.whole_number().ok()?.filter(|_| !matches!(after.peek(), Some('<' | '>' | '=')));
        let is_a_face = |&number: &i64| {
            subject.top().is_some() && number <= subject.top_face().unwrap_or(number) && !after.sees(".")
        };
        // No product has a modifier after it, so `7d10x10cs>=8` is plain.
        let is_plain = |number| is_a_face(&number) && !is_spaced && !after.letters().is_empty();
        if !has_operand && number.is_none_or(is_plain) {
            return None;
        }
        let explode = match (number, subject.top_face()) {
            (None, Some(top)) if !after.sees("(") => {
                Some(place.offer("explode, and then drop dice", [format!("x={top}")]))
            }
            _ => number.filter(is_a_face).map(|face| place.offer(format!("explode each {face}"), ["x=".to_string()])),
        };
        let offers = [place.offer("multiply", ["*".to_string()])].into_iter().chain(explode);
        Some(place.mistake("x may mean times, but on Foundry it explodes the dice.").offering(offers))
    }

    /// A modifier that changes no total has no action.
    fn action(&mut self, spelling: Spelling, subject: Subject) -> OrMistake<Option<Action>> {
        let place = self.cursor.ahead(spelling.text.len());
        if !spelling.text.is_empty() {
            self.cursor.take(spelling.text);
        }
        let (one, top) = (subject.top().and(Some(Test::Exactly(1))), subject.top());
        Ok(Some(match spelling.modifier {
            Modifier::Keep(end) => Action::Keep(end, self.how_many()?),
            Modifier::Drop(end) => Action::Drop(end, self.how_many()?),
            Modifier::Clamp(end) => Action::Clamp(end, self.cursor.signed_number(spelling.text)?),
            Modifier::Reroll => {
                let is_repeated = self.reading.signs == Roll20;
                self.found.bare_signs.push((place, if is_repeated { "rr" } else { "ro" }.to_string()));
                self.reroll(is_repeated, self.reading.signs)?
            }
            Modifier::RerollOnce => self.reroll(false, Roll20)?,
            Modifier::RerollUntilItStops => self.reroll(true, Foundry)?,
            Modifier::Explode(style) => self.explode(style, spelling, top)?,
            Modifier::Target => Action::Count(self.condition(None)?),
            Modifier::CountSuccesses => return self.count(place, top),
            Modifier::CountFailures => return self.count(place, one),
            Modifier::DeductFailures if spelling.text == "f" => Action::Deduct(Some(self.condition(None)?)),
            Modifier::DeductFailures => Action::Deduct(self.test()?.map(|test| Condition(vec![test]))),
            Modifier::Sort => return Ok(None),
            Modifier::Missing(purpose, advice) => {
                return Err(place.mistake(format!("{} {purpose}, and impish doesn't read it. {advice}", spelling.text)));
            }
        }))
    }

    fn how_many(&mut self) -> OrMistake<u64> {
        Ok(self.cursor.whole_number()?.map_or(1, i64::unsigned_abs))
    }

    fn reroll(&mut self, is_repeated: bool, site: Dialect) -> OrMistake<Action> {
        let (most, when) = (self.most(site)?, self.condition(Some(Test::Exactly(1)))?);
        Ok(Action::Reroll(Reroll { when, is_repeated, most, covers_extra_dice: false }))
    }

    fn explode(&mut self, style: Explosion, spelling: Spelling, top: Option<Test>) -> OrMistake<Action> {
        let most = self.most(spelling.only_on.map_or(Roll20, |(site, _)| site))?;
        Ok(Action::Explode(Explode { when: self.condition(top)?, style, most }))
    }

    /// On Foundry, a number before the condition limits how often a modifier acts: `x2>=5`.
    fn most(&mut self, site: Dialect) -> OrMistake<Option<u64>> {
        let mut after = self.cursor;
        let most = after.whole_number()?.filter(|_| site == Foundry && matches!(after.peek(), Some('<' | '>' | '=')));
        if most.is_some() {
            self.cursor = after;
        }
        Ok(most.map(i64::unsigned_abs))
    }

    /// `cs` and `cf` count dice on Foundry, and only colour them on Roll20.
    fn count(&mut self, place: Place, default: Option<Test>) -> OrMistake<Option<Action>> {
        let has_condition = matches!(self.cursor.peek(), Some('<' | '>' | '=' | '0'..='9'));
        let is_foundrys = self.cursor.sees(">=") || self.cursor.sees("<=") || !has_condition;
        let (when, whole) = (self.condition(default)?, self.cursor.since(place.start));
        if is_foundrys && self.reading.asked.is_none() {
            self.found.sites.push(Foundry);
            return Ok(Some(Action::Count(when)));
        }
        self.found.disputes.push(whole);
        Ok((self.reading.rules != Some(Roll20)).then_some(Action::Count(when)))
    }

    fn condition(&mut self, default: Option<Test>) -> OrMistake<Condition> {
        let missing = self.cursor.ahead(1).mistake("a condition, such as =1 or >=8, must come here.");
        self.test()?.or(default).map(|test| Condition(vec![test])).ok_or(missing)
    }

    pub fn test(&mut self) -> OrMistake<Option<Test>> {
        let start = self.cursor.start();
        let Some(sign) = ["<=", ">=", "<", ">", "="].into_iter().find(|sign| self.cursor.take(sign)) else {
            return Ok(self.cursor.whole_number()?.map(Test::Exactly));
        };
        let mut number = self.cursor.signed_number(sign)?;
        if matches!(sign, "<" | ">") {
            if self.reading.signs == Foundry {
                number = number.saturating_add(if sign == "<" { -1 } else { 1 });
            }
            self.found.bare_signs.push((self.cursor.since(start), format!("{sign}={number}")));
        }
        Ok(Some(match sign {
            "<" | "<=" => Test::AtMost(number),
            ">" | ">=" => Test::AtLeast(number),
            _ => Test::Exactly(number),
        }))
    }
}
