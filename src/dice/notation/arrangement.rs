//! How modifiers combine. Foundry applies them as they are written, and Roll20 in an order of its own.

use super::Dialect;
use super::text::{OrMistake, Place, Text};
use super::tree::{Action, Expression, Node, Operator, Step, Test};

/// The steps in the order that they happen.
pub(super) fn arranged(written: Vec<Step>, rules: Dialect) -> OrMistake<Vec<Step>> {
    let steps = if rules == Dialect::Roll20 { in_roll20s_order(written)? } else { written };
    for (index, step) in steps.iter().enumerate() {
        let message = match &step.action {
            Action::Reroll(it) if it.most.is_some() && index > 0 => LIMIT_COMES_FIRST,
            Action::Explode(it) if it.most.is_some() && index > 0 => LIMIT_COMES_FIRST,
            Action::Deduct(None) if !steps[..index].last().is_some_and(Step::counts) => {
                "df needs a condition, as in df=1, unless it comes straight after cs."
            }
            _ => continue,
        };
        return Err(step.place.mistake(message));
    }
    Ok(steps)
}

const LIMIT_COMES_FIRST: &str = "the number before this condition limits how often the modifier acts, \
    and impish can work that out only for the first modifier.";

/// Roll20 re-rolls and explodes while it throws. Then it keeps, and then it counts.
fn in_roll20s_order(mut written: Vec<Step>) -> OrMistake<Vec<Step>> {
    written.sort_by_key(|step| match step.action {
        Action::Reroll(_) => 0,
        Action::Explode(_) => 1,
        Action::Keep(..) | Action::Drop(..) | Action::Clamp(..) => 2,
        Action::Count(_) => 3,
        Action::Deduct(_) => 4,
    });
    let mut steps: Vec<Step> = Vec::new();
    for mut step in written {
        let refuse = |message| Err(step.place.mistake(message));
        match (steps.last_mut().map(|last| &mut last.action), &mut step.action) {
            (Some(Action::Reroll(first)), Action::Reroll(second)) if first.is_repeated == second.is_repeated => {
                first.when.0.append(&mut second.when.0);
                continue;
            }
            (Some(Action::Explode(first)), Action::Explode(second)) if first.style == second.style => {
                first.when.0.append(&mut second.when.0);
                continue;
            }
            (Some(Action::Reroll(_)), Action::Reroll(_)) | (Some(Action::Explode(_)), Action::Explode(_)) => {
                return refuse(
                    "Roll20's manual doesn't say how two kinds of re-roll, or two kinds of explosion, combine. \
                     Use one kind.",
                );
            }
            (Some(Action::Reroll(reroll)), Action::Explode(_)) => reroll.covers_extra_dice = true,
            (Some(Action::Count(_)), Action::Count(_)) | (Some(Action::Deduct(_)), Action::Deduct(_)) => {
                return refuse("on Roll20, a roll has one condition for success, and one for failure.");
            }
            (Some(Action::Count(success)), Action::Deduct(Some(failure))) => {
                let mut edges = success.numbers().chain(failure.numbers());
                if edges.any(|face| success.holds(face, face) && failure.holds(face, face)) {
                    return refuse("a die could be both a success and a failure. Change one of the two conditions.");
                }
            }
            (Some(Action::Count(_)), Action::Deduct(None)) => {}
            (_, Action::Deduct(_)) => {
                return refuse("failures are taken off successes, so write both, as in 6d10>=8f1.");
            }
            _ => {}
        }
        steps.push(step);
    }
    Ok(steps)
}

/// What Roll20 makes of braces around one sum, such as `{2d6+1d8}kh2` and `{3d20+5}>=21`.
pub(super) fn single_dice(sum: Node, steps: Vec<Step>) -> OrMistake<Expression> {
    let place = sum.place;
    let unclear = || {
        place.mistake(
            "on Roll20, braces around one sum act on its single dice, and its manual doesn't say how for a sum like \
             this. To act on the total, give the braces a second part, as in {1d20+1d4+5, 0}>=15.",
        )
    };
    let terms = match sum.expression {
        Expression::Chain(first, rest) => std::iter::once((Operator::Add, *first)).chain(rest).collect(),
        _ => vec![(Operator::Add, sum)],
    };
    let (mut rolls, mut bonus) = (Vec::new(), 0_i64);
    for (operator, term) in terms {
        match (operator, term.whole_number(), term.expression) {
            (Operator::Add, _, Expression::Roll(roll)) => rolls.push(roll),
            (Operator::Add, Some(number), _) => bonus = bonus.checked_add(number).ok_or_else(unclear)?,
            (Operator::Subtract, Some(number), _) => bonus = bonus.checked_sub(number).ok_or_else(unclear)?,
            _ => return Err(unclear()),
        }
    }
    match (rolls.len(), bonus, steps.iter().any(Step::counts)) {
        (1.., 0, _) | (1, _, true) => Ok(Expression::SingleDice(rolls, bonus, steps)),
        (1.., _, false) => {
            let kept = Node { expression: Expression::SingleDice(rolls, 0, steps), place };
            let bonus = Node { expression: Expression::Number(bonus.into()), place };
            Ok(Expression::Chain(Box::new(kept), vec![(Operator::Add, bonus)]))
        }
        _ => Err(unclear()),
    }
}

/// Refuses what Foundry doesn't work out as its manual says. `modifiers` is the place of all the steps.
///
/// It reads a row of letters as one word. If that is several modifiers, as in `xcs>=8`, the last loses its number
/// (foundryvtt issue 13371). A `cs` or `cf` with no number then matches no face (foundryvtt issue 14581).
pub(super) fn require_foundry_reads(steps: &[Step], top: Option<Test>, modifiers: Place, text: &Text) -> OrMistake<()> {
    let is_bare = |step: &Step| text.0[step.place.end - 1].is_alphabetic();
    let needs_its_number = |step: &Step| match &step.action {
        Action::Keep(_, count) | Action::Drop(_, count) => *count != 1,
        Action::Reroll(it) => it.when.0 != [Test::Exactly(1)],
        Action::Explode(it) => it.when.0.first() != top.as_ref(),
        _ => !is_bare(step),
    };
    for (index, step) in steps.iter().enumerate() {
        let message = match step.action {
            Action::Count(_) if is_bare(step) => "Foundry counts nothing if this has no number.",
            Action::Keep(_, 0) | Action::Drop(_, 0) => "Foundry takes this 0 for a 1.",
            _ if steps[..index].last().is_some_and(is_bare) && needs_its_number(step) => {
                "Foundry loses this modifier's number, because the one before it ends in a letter."
            }
            _ => continue,
        };
        let spelt_out = String::from_iter(steps.iter().map(|step| step.spelt_out(text)));
        return Err(step.place.mistake(message).offering([modifiers.offer("get what it says", [spelt_out])]));
    }
    Ok(())
}
