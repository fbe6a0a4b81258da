//! What a piece of notation means, with the differences between dialects already settled.

use std::fmt;

use dashu_ratio::RBig;

use super::text::{Place, Text};

pub(super) struct Node {
    pub expression: Expression,
    pub place: Place,
}

pub(super) enum Expression {
    Number(RBig),
    /// Worked out from left to right. A list, and not a nest of pairs, keeps a long sum from being deep.
    Chain(Box<Node>, Vec<(Operator, Node)>),
    Function(Function, Box<Node>),
    /// `max(…)` or `min(…)`.
    Extreme(End, Vec<Node>),
    Roll(Roll),
    /// Braces whose steps act on totals.
    Totals(Vec<Node>, Vec<Step>),
    /// Roll20's braces around one sum, whose steps act on its single dice. The number is added to each die.
    SingleDice(Vec<Roll>, i64, Vec<Step>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy)]
pub(super) enum Function {
    Negate,
    Floor,
    Ceil,
    Round,
    Abs,
}

pub(super) struct Roll {
    pub count: Box<Node>,
    /// Fudge dice have none.
    pub sides: Option<Box<Node>>,
    pub steps: Vec<Step>,
}

/// What a modifier does to the dice on the table.
pub(super) struct Step {
    pub action: Action,
    pub place: Place,
}

pub(super) enum Action {
    Reroll(Reroll),
    Explode(Explode),
    Keep(End, u64),
    Drop(End, u64),
    /// A die beyond this number, at that end, is worth the number.
    Clamp(End, i64),
    /// A die is worth 1 if it meets the condition, and otherwise 0.
    Count(Condition),
    /// A die is worth -1 if it meets the condition or, with no condition, if it wasn't counted.
    Deduct(Option<Condition>),
}

pub(super) struct Reroll {
    pub when: Condition,
    pub is_repeated: bool,
    /// For all the dice together.
    pub most: Option<u64>,
    /// Whether the extra dice of a later explosion are re-rolled too.
    pub covers_extra_dice: bool,
}

pub(super) struct Explode {
    pub when: Condition,
    pub style: Explosion,
    /// For all the dice together.
    pub most: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Explosion {
    Separate,
    Once,
    Compounding,
    Penetrating,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Highest,
    Lowest,
}

/// It holds if any of its tests does.
pub(super) struct Condition(pub Vec<Test>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Test {
    Exactly(i64),
    AtLeast(i64),
    AtMost(i64),
    /// For a die whose number of sides is itself thrown.
    TopFace,
}

/// In the spelling that means the same on both sites.
impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Test::Exactly(number) => write!(f, "={number}"),
            Test::AtLeast(number) => write!(f, ">={number}"),
            Test::AtMost(number) => write!(f, "<={number}"),
            Test::TopFace => Ok(()),
        }
    }
}

impl Condition {
    pub fn holds(&self, face: i64, top_face: i64) -> bool {
        self.0.iter().any(|test| match *test {
            Test::Exactly(number) => face == number,
            Test::AtLeast(number) => face >= number,
            Test::AtMost(number) => face <= number,
            Test::TopFace => face == top_face,
        })
    }

    /// The numbers that its tests name.
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.0.iter().filter_map(|test| match *test {
            Test::Exactly(number) | Test::AtLeast(number) | Test::AtMost(number) => Some(number),
            Test::TopFace => None,
        })
    }
}

impl Node {
    pub fn whole_number(&self) -> Option<i64> {
        if let Expression::Number(number) = &self.expression { whole(number) } else { None }
    }

    /// Whether this is the sum of one die and the extra dice that it brings.
    pub fn is_one_exploded_die(&self) -> bool {
        matches!(&self.expression, Expression::Roll(roll) if roll.count.whole_number() == Some(1)
            && roll.steps.iter().any(Step::adds_dice)
            && roll.steps.iter().all(|step| !matches!(step.action, Action::Keep(..) | Action::Count(_))))
    }

    /// How many steps, here and below, would go on without end if they weren't cut off.
    pub fn endless_explosions(&self) -> usize {
        let of_all = |nodes: &[Node]| nodes.iter().map(Node::endless_explosions).sum();
        match &self.expression {
            Expression::Number(_) => 0,
            Expression::Chain(first, rest) => {
                first.endless_explosions() + rest.iter().map(|(_, node)| node.endless_explosions()).sum::<usize>()
            }
            Expression::Function(_, node) => node.endless_explosions(),
            Expression::Extreme(_, nodes) | Expression::Totals(nodes, _) => of_all(nodes),
            Expression::Roll(roll) => roll.endless_explosions(),
            Expression::SingleDice(rolls, ..) => rolls.iter().map(Roll::endless_explosions).sum(),
        }
    }
}

impl Roll {
    fn endless_explosions(&self) -> usize {
        let is_endless = |step: &&Step| matches!(&step.action, Action::Explode(it) if it.most.is_none() && it.style != Explosion::Once);
        let below = self.sides.iter().chain([&self.count]).map(|node| node.endless_explosions());
        self.steps.iter().filter(is_endless).count() + below.sum::<usize>()
    }
}

impl Step {
    pub fn adds_dice(&self) -> bool {
        matches!(&self.action, Action::Explode(explode) if explode.style != Explosion::Compounding)
    }

    pub fn counts(&self) -> bool {
        matches!(self.action, Action::Count(_))
    }

    /// As it was written, with any number that was left out, so that it can't run into the next modifier.
    pub fn spelt_out(&self, text: &Text) -> String {
        let written = text.at(self.place);
        match &self.action {
            _ if written.ends_with(|last: char| last.is_ascii_digit()) => written,
            Action::Keep(_, count) | Action::Drop(_, count) => format!("{written}{count}"),
            Action::Reroll(Reroll { when, .. }) | Action::Explode(Explode { when, .. }) | Action::Count(when) => {
                format!("{written}{}", when.0[0]).replace("!=", "!")
            }
            Action::Clamp(..) | Action::Deduct(_) => written,
        }
    }
}

pub(super) fn whole(number: &RBig) -> Option<i64> {
    i64::try_from(number.numerator()).ok().filter(|_| number.denominator().is_one())
}
