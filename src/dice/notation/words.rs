//! A tree in words: "Throw four d6 and add the highest three."
//!
//! Two trees that mean different things must get different words, since that is how two readings are compared.

use dashu_ratio::RBig;

use super::tree::{Action, Condition, End, Explode, Explosion, Expression, Function, Node, Operator, Reroll, Roll};
use super::tree::{Step, Test};
use crate::text::{capitalised, commas};

pub(super) fn of(tree: &Node) -> String {
    let mut writer = Writer::default();
    let stages = writer.stages(tree).join(". Then ");
    writer.definitions.push(format!("{}.", capitalised(&stages)));
    writer.definitions.join(" ")
}

/// A part that is too long to name in passing gets a letter, and a sentence of its own.
#[derive(Default)]
struct Writer {
    definitions: Vec<String>,
}

impl Writer {
    /// Instructions, each of which acts on the result of the one before.
    fn stages(&mut self, node: &Node) -> Vec<String> {
        match &node.expression {
            Expression::Number(value) => vec![format!("start with {}", number(value))],
            Expression::Chain(first, rest) => {
                let mut stages = self.stages(first);
                stages.extend(rest.iter().map(|(operator, node)| format!("{} {}", verb(*operator), self.noun(node))));
                stages
            }
            Expression::Function(function, node) => [self.stages(node), vec![instruction(*function).into()]].concat(),
            Expression::Extreme(end, nodes) => vec![format!("take the {} of {}", extreme(*end), self.nouns(nodes))],
            Expression::Roll(roll) => {
                let is_one = roll.count.whole_number() == Some(1) && !roll.steps.iter().any(Step::adds_dice);
                vec![with_steps(vec![format!("throw {}", self.dice(roll))], &roll.steps, is_one, "die")]
            }
            Expression::Totals(nodes, steps) => {
                vec![with_steps(vec![format!("find the totals {}", self.nouns(nodes))], steps, false, "total")]
            }
            Expression::SingleDice(rolls, bonus, steps) => {
                let thrown: Vec<String> = rolls.iter().map(|roll| self.dice_with_steps(roll)).collect();
                let mut clauses = vec![format!("throw {}", listed(&thrown))];
                clauses.extend((*bonus != 0).then(|| format!("add {bonus} to each die")));
                vec![with_steps(clauses, steps, false, "die")]
            }
        }
    }

    fn noun(&mut self, node: &Node) -> String {
        match &node.expression {
            Expression::Number(value) => number(value),
            Expression::Roll(roll) if roll.steps.is_empty() => self.dice(roll),
            _ => self.letter(node),
        }
    }

    fn nouns(&mut self, nodes: &[Node]) -> String {
        format!("({})", nodes.iter().map(|node| self.noun(node)).collect::<Vec<_>>().join("; "))
    }

    fn letter(&mut self, node: &Node) -> String {
        let stages = self.stages(node).join(", then ");
        let count = self.definitions.len();
        let letter = ["X", "Y", "Z"].get(count).map_or_else(|| format!("X{}", count + 1), ToString::to_string);
        self.definitions.push(format!("For {letter}, {stages}."));
        letter
    }

    fn dice(&mut self, roll: &Roll) -> String {
        let count = roll.count.whole_number().map_or_else(|| self.letter(&roll.count), spelt);
        let die = if count == "one" { "die" } else { "dice" };
        match roll.sides.as_deref().map(|sides| (sides, sides.whole_number())) {
            None => format!("{count} Fudge {die}"),
            Some((_, Some(sides))) => format!("{count} d{sides}"),
            Some((sides, None)) => format!("{count} {die} of {} sides", self.letter(sides)),
        }
    }

    fn dice_with_steps(&mut self, roll: &Roll) -> String {
        let (dice, clauses) = (self.dice(roll), Vec::from_iter(roll.steps.iter().map(|step| clause(step, "die"))));
        if clauses.is_empty() { dice } else { format!("{dice} ({})", listed(&clauses)) }
    }
}

/// `thing` is what the steps act on: a die or a total.
fn with_steps(mut clauses: Vec<String>, steps: &[Step], is_one: bool, thing: &str) -> String {
    let last_count = steps.iter().rposition(Step::counts).unwrap_or(steps.len());
    clauses.extend(steps.iter().enumerate().map(|(index, step)| match step.action {
        Action::Reroll(_) | Action::Explode(_) if index > last_count => {
            format!("{} (each new die adds its face to the count)", clause(step, thing))
        }
        _ => clause(step, thing),
    }));
    match steps.last().map(|step| &step.action) {
        _ if steps.iter().any(Step::counts) => {}
        Some(&Action::Keep(end, count)) => {
            clauses.pop();
            clauses.push(format!("{} {}", if count == 1 { "take" } else { "add" }, some(end, count)));
        }
        Some(Action::Drop(..)) => clauses.push("add the rest".to_string()),
        _ if is_one => {}
        _ => clauses.push("add them".to_string()),
    }
    listed(&clauses)
}

fn clause(step: &Step, thing: &str) -> String {
    match &step.action {
        Action::Reroll(it) => reroll(it),
        Action::Explode(it) => explode(it),
        Action::Keep(end, count) => format!("keep {}", some(*end, *count)),
        Action::Drop(end, count) => format!("drop {}", some(*end, *count)),
        Action::Clamp(End::Lowest, least) => format!("count any die below {least} as {least}"),
        Action::Clamp(End::Highest, most) => format!("count any die above {most} as {most}"),
        Action::Count(when) => format!("count 1 for each {thing} that shows {}", condition(when)),
        Action::Deduct(Some(when)) => format!("count -1 for each {thing} that shows {}", condition(when)),
        Action::Deduct(None) => format!("count -1 for each other {thing}"),
    }
}

fn reroll(Reroll { when, is_repeated, most, covers_extra_dice }: &Reroll) -> String {
    let how_often = if *is_repeated { "until it doesn't" } else { "once" };
    let extra_dice = if *covers_extra_dice { " (extra dice too)" } else { "" };
    format!("re-roll any die that shows {} {how_often}{extra_dice}{}", condition(when), at_most(*most))
}

fn explode(Explode { when, style, most }: &Explode) -> String {
    let when = condition(when);
    let what = match style {
        Explosion::Separate => format!("throw an extra die whenever a die shows {when}"),
        Explosion::Once => format!("throw an extra die for each of these that shows {when}"),
        Explosion::Compounding => format!("add another throw to the same die whenever a throw shows {when}"),
        Explosion::Penetrating => format!("throw an extra die that counts 1 less whenever a die shows {when}"),
    };
    what + &at_most(*most)
}

fn at_most(most: Option<u64>) -> String {
    most.map(|most| format!(" (at most {} in all)", spelt(most))).unwrap_or_default()
}

pub(super) fn condition(condition: &Condition) -> String {
    let test = |test: &Test| match test {
        Test::Exactly(number) => number.to_string(),
        Test::AtLeast(number) => format!("{number} or more"),
        Test::AtMost(number) => format!("{number} or less"),
        Test::TopFace => "its top face".to_string(),
    };
    condition.0.iter().map(test).collect::<Vec<_>>().join(" or ")
}

fn some(end: End, count: u64) -> String {
    if count == 1 { format!("the {}", extreme(end)) } else { format!("the {} {}", extreme(end), spelt(count)) }
}

fn extreme(end: End) -> &'static str {
    if end == End::Highest { "highest" } else { "lowest" }
}

fn verb(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "add",
        Operator::Subtract => "subtract",
        Operator::Multiply => "multiply by",
        Operator::Divide => "divide by",
    }
}

fn instruction(function: Function) -> &'static str {
    match function {
        Function::Negate => "multiply by -1",
        Function::Floor => "round down",
        Function::Ceil => "round up",
        Function::Round => "round to the nearest whole number",
        Function::Abs => "drop any minus sign",
    }
}

fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if most.len() > 1 => format!("{}, and {last}", most.join(", ")),
        _ => items.join(" and "),
    }
}

fn spelt(count: impl Into<i128>) -> String {
    const NAMES: [&str; 13] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    let count = count.into();
    usize::try_from(count).ok().and_then(|count| NAMES.get(count)).map_or_else(|| commas(count), ToString::to_string)
}

fn number(value: &RBig) -> String {
    if value.denominator().is_one() { commas(value) } else { value.to_f64().value().to_string() }
}
