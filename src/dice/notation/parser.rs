//! Reads arithmetic, brackets, braces and dice, by recursive descent. `modifiers` reads what comes after the dice.

use dashu_ratio::RBig;

use super::Dialect;
use super::arrangement::single_dice;
use super::cursor::Cursor;
use super::doubts::{digit_dice, single_dice_in_braces, total_offer};
use super::text::{Mistake, OrMistake, Place, Text};
use super::tree::{End, Expression, Function, Node, Operator, Roll, Test};
use crate::dice::decimal::decimal;

const MOST_DEPTH: usize = 50;
const CHAT_COMMANDS: [&str; 11] =
    ["r", "roll", "gr", "gmr", "gmroll", "br", "blindroll", "sr", "selfroll", "pr", "publicroll"];

/// One way to settle what the sites disagree on.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// The site that was asked for. The other's spellings are then mistakes.
    pub asked: Option<Dialect>,
    /// Whose meaning a bare `<`, `>` or `r` has.
    pub signs: Dialect,
    /// Whose rules order the modifiers, and read braces and `cs`. With none, only the spellings are collected.
    pub rules: Option<Dialect>,
}

/// What the parser noticed on its way.
#[derive(Default)]
pub(super) struct Findings {
    /// The site of each spelling that only one site has.
    pub sites: Vec<Dialect>,
    /// Each bare `<`, `>` or `r`, with a spelling that has only this reading's meaning.
    pub bare_signs: Vec<(Place, String)>,
    /// Other places where the sites' rules differ.
    pub disputes: Vec<Place>,
    /// What could be read, but was probably meant in another way. There are none if a site was asked for.
    pub doubts: Vec<Mistake>,
}

/// What the modifiers come after.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    /// The top face isn't known if the number of sides is thrown.
    Dice {
        top_face: Option<i64>,
    },
    Braces,
}

impl Subject {
    pub fn top_face(self) -> Option<i64> {
        if let Subject::Dice { top_face } = self { top_face } else { None }
    }

    /// The test for the top face. Totals have none.
    pub fn top(self) -> Option<Test> {
        matches!(self, Subject::Dice { .. }).then(|| self.top_face().map_or(Test::TopFace, Test::Exactly))
    }
}

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub reading: Reading,
    pub found: Findings,
    /// Where the innermost sum starts.
    pub sum_start: usize,
    depth: usize,
}

pub(super) fn parse(text: &Text, reading: Reading) -> (OrMistake<Node>, Findings) {
    let mut parser = Parser { cursor: Cursor::new(text), reading, found: Findings::default(), sum_start: 0, depth: 0 };
    (parser.whole_text(), parser.found)
}

impl Parser<'_> {
    fn whole_text(&mut self) -> OrMistake<Node> {
        let tree = self.command()?;
        let is_number = matches!(tree.expression, Expression::Number(_));
        match self.cursor.peek() {
            Some('#') if is_number => Err(self.cursor.ahead(1).mistake(
                "some chat bots repeat a roll this way, but every repeat has the same odds. Write only what follows the #.",
            )),
            Some('(') if is_number && self.cursor.is_at_a_space() => Err(tree.place.mistake(
                "if this is the average, as in a monster's \"12 (2d8 + 3)\", leave it out. To multiply, put * after it.",
            )),
            None | Some('#') => Ok(tree),
            Some(_) => Err(self.out_of_place()),
        }
    }

    /// A sum, which may have a chat's `/r` in front.
    fn command(&mut self) -> OrMistake<Node> {
        let mut after = self.cursor;
        if (after.take("/") || after.take("!")) && CHAT_COMMANDS.contains(&after.letters().as_str()) {
            after.take(&after.letters());
            self.cursor = after;
        }
        self.sum()
    }

    fn sum(&mut self) -> OrMistake<Node> {
        let outer_start = std::mem::replace(&mut self.sum_start, self.cursor.start());
        let sum = self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Parser::product)?;
        self.sum_start = outer_start;
        self.refuse_a_condition_after(sum.place).map(|()| sum)
    }

    fn refuse_a_condition_after(&mut self, sum: Place) -> OrMistake<()> {
        if !matches!(self.cursor.peek(), Some('<' | '>' | '=')) {
            return Ok(());
        }
        let mistake = self.cursor.ahead(1).mistake("a condition must come straight after dice or braces.");
        let (test, total) = (self.test()?, self.cursor.text.at(sum));
        let place = self.cursor.since(sum.start);
        Err(mistake.offering(test.map(|test| total_offer(place, &total, test, self.reading.asked))))
    }

    fn product(&mut self) -> OrMistake<Node> {
        // An x straight after dice has been read as a modifier by now.
        self.chain(&[("*", Operator::Multiply), ("x", Operator::Multiply), ("/", Operator::Divide)], Parser::signed)
    }

    fn chain(&mut self, signs: &[(&str, Operator)], operand: fn(&mut Self) -> OrMistake<Node>) -> OrMistake<Node> {
        let (start, first, mut rest) = (self.cursor.start(), operand(self)?, Vec::new());
        while let Some(&(_, operator)) = signs.iter().find(|(sign, _)| self.cursor.take(sign)) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.node(start, Expression::Chain(Box::new(first), rest)) })
    }

    fn node(&self, start: usize, expression: Expression) -> Node {
        Node { expression, place: self.cursor.since(start) }
    }

    fn signed(&mut self) -> OrMistake<Node> {
        let (start, mut is_negative) = (self.cursor.start(), false);
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.cursor.take(sign)) {
            is_negative ^= sign == "-";
        }
        let operand = self.operand()?;
        self.pass_over_a_label()?;
        Ok(match &operand.expression {
            _ if !is_negative => operand,
            Expression::Number(number) => self.node(start, Expression::Number(-number)),
            _ => self.node(start, Expression::Function(Function::Negate, Box::new(operand))),
        })
    }

    fn pass_over_a_label(&mut self) -> OrMistake<()> {
        if self.cursor.sees("[") && !self.cursor.sees("[[") {
            let (opening, label) = (self.cursor.ahead(1), self.cursor.peek_while(|&character| character != ']'));
            if !self.cursor.take(&format!("{label}]")) {
                return Err(opening.mistake("this [ has no ] to close it."));
            }
        }
        Ok(())
    }

    fn operand(&mut self) -> OrMistake<Node> {
        let start = self.cursor.start();
        if self.cursor.sees("{") {
            return self.braces();
        }
        if let Some(call) = self.call()? {
            return Ok(call);
        }
        let count = match self.number_or_brackets()? {
            Some(number) if !self.sees_the_d_of_dice() => return Ok(number),
            Some(count) => count,
            None if self.sees_the_d_of_dice() => self.node(start, Expression::Number(RBig::ONE)),
            None => return Err(self.missing_operand()),
        };
        let d = self.cursor.start();
        self.cursor.take("d");
        self.anydice_call(d).map_or(Ok(()), Err)?;
        let sides = self.sides()?;
        let top_face = sides.as_ref().map_or(Some(1), Node::whole_number);
        let steps = self.steps(start, Subject::Dice { top_face }, count.whole_number())?;
        let roll = Roll { count: Box::new(count), sides: sides.map(Box::new), steps };
        if self.reading.asked.is_none() {
            self.found.doubts.extend(digit_dice(&roll, self.cursor.since(start), self.cursor.text));
        }
        Ok(self.node(start, Expression::Roll(roll)))
    }

    /// A `d` or `dF`, and not the start of a word such as "damage".
    fn sees_the_d_of_dice(&self) -> bool {
        self.cursor.letters() == "d" || self.cursor.sees("df")
    }

    fn sides(&mut self) -> OrMistake<Option<Node>> {
        let start = self.cursor.start();
        if self.cursor.take("f") {
            return Ok(None);
        }
        if self.cursor.take("%") {
            return Ok(Some(self.node(start, Expression::Number(RBig::from(100)))));
        }
        let missing = self.cursor.ahead(1).mistake(match self.cursor.sees("{") {
            true => {
                "notation can't list a die's faces. In Rust, Die::weighted([(1, 1), (2, 2)]) is AnyDice's d{1,2,2}."
            }
            false => "the number of sides must come after d, as in 2d6, d% or 4dF.",
        });
        self.number_or_brackets()?.map(Some).ok_or(missing)
    }

    fn number_or_brackets(&mut self) -> OrMistake<Option<Node>> {
        let start = self.cursor.start();
        if self.cursor.sees("(") {
            self.set_in_brackets().map_or(Ok(()), Err)?;
        }
        for (opening, closing) in [("(", ")"), ("[[", "]]")] {
            if self.cursor.sees(opening) {
                let inside = self.enclosed(opening, closing, Parser::command)?;
                return Ok(Some(self.node(start, inside.expression)));
            }
        }
        let digits = self.cursor.peek_while(|&character| character.is_ascii_digit() || character == '.');
        if digits.is_empty() {
            return Ok(None);
        }
        self.cursor.take(&digits);
        let number =
            decimal(&digits).ok_or_else(|| self.cursor.since(start).mistake("this can't be read as a number."))?;
        Ok(Some(self.node(start, Expression::Number(number))))
    }

    fn enclosed<T>(&mut self, opening: &str, closing: &str, inside: fn(&mut Self) -> OrMistake<T>) -> OrMistake<T> {
        let place = self.cursor.ahead(opening.len());
        if self.depth == MOST_DEPTH {
            return Err(place.mistake(format!("the brackets go deeper here than the limit of {MOST_DEPTH}.")));
        }
        self.cursor.take(opening);
        self.depth += 1;
        let contents = inside(self)?;
        self.depth -= 1;
        match self.cursor.peek() {
            _ if self.cursor.take(closing) => Ok(contents),
            None | Some('#' | ')' | '}' | ']') => {
                Err(place.mistake(format!("this {opening} has no {closing} to close it.")))
            }
            Some(_) => Err(self.out_of_place()),
        }
    }

    fn list(&mut self) -> OrMistake<Vec<Node>> {
        let mut members = vec![self.sum()?];
        while self.cursor.take(",") {
            members.push(self.sum()?);
        }
        Ok(members)
    }

    fn call(&mut self) -> OrMistake<Option<Node>> {
        let (start, name) = (self.cursor.start(), self.cursor.letters());
        let of_one = |parser: &mut Self, function| {
            Ok(Expression::Function(function, Box::new(parser.arguments(&name, Parser::sum)?)))
        };
        let expression = match name.as_str() {
            "floor" => of_one(self, Function::Floor)?,
            "ceil" => of_one(self, Function::Ceil)?,
            "round" => of_one(self, Function::Round)?,
            "abs" => of_one(self, Function::Abs)?,
            "max" => Expression::Extreme(End::Highest, self.arguments(&name, Parser::list)?),
            "min" => Expression::Extreme(End::Lowest, self.arguments(&name, Parser::list)?),
            _ => return Ok(None),
        };
        Ok(Some(self.node(start, expression)))
    }

    fn arguments<T>(&mut self, name: &str, inside: fn(&mut Self) -> OrMistake<T>) -> OrMistake<T> {
        self.cursor.take(name);
        if !self.cursor.sees("(") {
            return Err(self.cursor.ahead(1).mistake(format!("a bracket must come after {name}, as in {name}(…).")));
        }
        self.enclosed("(", ")", inside)
    }

    fn braces(&mut self) -> OrMistake<Node> {
        let start = self.cursor.start();
        let mut members = self.enclosed("{", "}", Parser::list)?;
        let (braces, is_one_sum, sum) = (self.cursor.since(start), members.len() == 1, members[0].place);
        let on_single_dice = is_one_sum && self.reading.rules == Some(Dialect::Roll20);
        let steps = self.steps(start, Subject::Braces, (!on_single_dice).then_some(members.len() as i64))?;
        if is_one_sum && !steps.is_empty() {
            self.found.disputes.push(braces);
        }
        let expression = match (is_one_sum && steps.is_empty(), on_single_dice) {
            (true, _) => members.remove(0).expression,
            (false, true) => single_dice(members.remove(0), steps)?,
            (false, false) => Expression::Totals(members, steps),
        };
        if let (Expression::SingleDice(rolls, _, steps), None) = (&expression, self.reading.asked) {
            let (place, sum) = (self.cursor.since(start), self.cursor.text.at(sum));
            self.found.doubts.extend(single_dice_in_braces(rolls, steps, place, &sum));
        }
        Ok(self.node(start, expression))
    }

    fn missing_operand(&self) -> Mistake {
        match self.cursor.peek() {
            Some('@' | '?') => self
                .cursor
                .ahead(1)
                .mistake("this takes a number from a character sheet, or asks for one. Write the number itself."),
            _ if !self.cursor.letters().is_empty() => self.unknown_word("a number or dice"),
            _ => self.anydice_call(self.cursor.start()).unwrap_or_else(|| {
                self.cursor.ahead(1).mistake("a number or some dice, such as 3 or 2d6, must come here.")
            }),
        }
    }

    /// The mistake in something that follows a finished sum.
    fn out_of_place(&self) -> Mistake {
        let message = match self.cursor.peek() {
            Some('@') => "to take the highest of three dice, as AnyDice's 1@3d6 does, write 3d6kh1.",
            Some(')' | '}' | ']') => "this bracket closes nothing.",
            Some(',') => "a comma belongs only in braces, as in {2d6, 1d12}kh1. Write numbers without commas.",
            Some('(' | '{' | '[' | '0'..='9') => "a sign such as + or * is missing before this.",
            _ if self.cursor.sees_dice() => "a sign such as + or * is missing before this.",
            Some('a'..='z' | '!') if super::spellings::are_all_known(&self.cursor.letters()) => {
                "a modifier must come straight after its dice or braces, as in 4d6kh3+2. If you meant dice here, write them \
                 with a d, as in 2d6."
            }
            _ if !self.cursor.letters().is_empty() => return self.unknown_word("dice notation"),
            Some('&') => "this is an option for Roll20's chat, which changes no odds. Leave it out.",
            _ => "this is not dice notation.",
        };
        self.cursor.ahead(1).mistake(message)
    }
}
