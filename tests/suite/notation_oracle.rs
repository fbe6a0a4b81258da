//! The rules that `Dialect`'s reference gives, played on a list of dice for every way that they can fall. It uses none
//! of impish's arithmetic, and reads no text.

use std::collections::BTreeMap;

use impish::prelude::Dialect;

/// A state is given up once it is this unlikely. Its chance is then missing from the odds, so the loss can be measured.
const TINY: f64 = 1e-9;

pub type Odds<T> = BTreeMap<T, f64>;

#[derive(Clone, Debug)]
pub enum Roll {
    Number(i64),
    Dice(Dice),
    Arithmetic(Box<Roll>, char, Box<Roll>),
    Function(&'static str, Vec<Roll>),
    /// Braces around several totals.
    Totals(Vec<Roll>, Vec<Modifier>),
    /// Braces around one sum of dice and a number.
    Sum(Vec<Dice>, i64, Vec<Modifier>),
}

#[derive(Clone, Debug)]
pub struct Dice {
    pub count: Box<Roll>,
    /// `None` for Fudge dice.
    pub sides: Option<Box<Roll>>,
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    /// Left unwritten.
    Usual,
    Is(i64),
    AtLeast(i64),
    AtMost(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Again {
    RerollOnce,
    Reroll,
    ExplodeOnce,
    Explode,
    Compound,
    Penetrate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Modifier {
    Throw {
        again: Again,
        when: Condition,
        limit: Option<usize>,
    },
    Select {
        keep: bool,
        highest: bool,
        count: usize,
    },
    Successes(Condition),
    CountFailures(Condition),
    DeductFailures(Condition),
    Min(i64),
    Max(i64),
    /// Changes only how the dice look.
    Cosmetic(&'static str),
}

/// Why a roll has no odds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoOdds {
    Endless,
    DivisionByZero,
    NotWhole,
}

impl Condition {
    pub fn holds(self, face: i64, usual: i64) -> bool {
        match self {
            Condition::Usual => face == usual,
            Condition::Is(number) => face == number,
            Condition::AtLeast(number) => face >= number,
            Condition::AtMost(number) => face <= number,
        }
    }
}

impl Again {
    pub fn is_reroll(self) -> bool {
        matches!(self, Again::RerollOnce | Again::Reroll)
    }

    pub fn repeats(self) -> bool {
        !matches!(self, Again::RerollOnce | Again::ExplodeOnce)
    }

    fn is_earned(self, when: Condition, face: i64, faces: &[i64]) -> bool {
        when.holds(face, if self.is_reroll() { 1 } else { faces[faces.len() - 1] })
    }
}

/// A die on the table: what it shows, and what it adds to the total.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Thrown {
    face: i64,
    worth: i64,
}

type Table = Vec<Thrown>;

/// A numerator and a positive denominator, in lowest terms.
type Fraction = (i64, i64);

fn showing(face: i64) -> Thrown {
    Thrown { face, worth: face }
}

fn with(table: &[Thrown], more: &[Thrown]) -> Table {
    let mut table = [table, more].concat();
    table.sort();
    table
}

fn surely<T: Ord>(value: T) -> Odds<T> {
    Odds::from([(value, 1.0)])
}

fn merged<T: Ord>(ways: impl IntoIterator<Item = (T, f64)>) -> Odds<T> {
    let mut odds = Odds::new();
    ways.into_iter().for_each(|(value, chance)| *odds.entry(value).or_default() += chance);
    odds
}

fn map<T, U: Ord>(odds: &Odds<T>, change: impl Fn(&T) -> U) -> Odds<U> {
    merged(odds.iter().map(|(value, &chance)| (change(value), chance)))
}

fn then<T, U: Ord>(odds: &Odds<T>, next: impl Fn(&T) -> Odds<U>) -> Odds<U> {
    merged(odds.iter().flat_map(|(value, first)| next(value).into_iter().map(move |(it, second)| (it, first * second))))
}

fn pairs<T, U, V: Ord>(left: &Odds<T>, right: &Odds<U>, join: impl Fn(&T, &U) -> V) -> Odds<V> {
    let all = left.iter().flat_map(|a| right.iter().map(move |b| (a.0, b.0, a.1 * b.1)));
    merged(all.filter(|way| way.2 > TINY).map(|(a, b, chance)| (join(a, b), chance)))
}

/// Takes steps until every state is finished or too unlikely to follow.
fn until<T: Ord>(mut playing: Odds<T>, finished: impl Fn(&T) -> bool, step: impl Fn(&T) -> Odds<T>) -> Odds<T> {
    let mut ends = vec![];
    while !playing.is_empty() {
        let (done, going): (Odds<T>, Odds<T>) =
            playing.into_iter().filter(|way| way.1 > TINY).partition(|way| finished(&way.0));
        ends.extend(done);
        playing = then(&going, &step);
    }
    merged(ends)
}

fn one_throw(faces: &[i64]) -> Odds<i64> {
    faces.iter().map(|&face| (face, 1.0 / faces.len() as f64)).collect()
}

/// Roll20 re-rolls and explodes while it throws, wherever those modifiers are written.
fn throw_on_roll20(count: i64, faces: &[i64], modifiers: &[Modifier]) -> Result<Odds<Table>, NoOdds> {
    let earns = |kind: Again, face: i64| {
        modifiers.iter().any(|&modifier| match modifier {
            Modifier::Throw { again, when, .. } => again == kind && again.is_earned(when, face, faces),
            _ => false,
        })
    };
    let explosion = |face| [Again::Explode, Again::Compound, Again::Penetrate].into_iter().find(|&it| earns(it, face));
    if faces.iter().all(|&face| earns(Again::Reroll, face) || explosion(face).is_some()) {
        return Err(NoOdds::Endless);
    }
    let throw = one_throw(faces);
    let once = then(&throw, |&face| if earns(Again::RerollOnce, face) { throw.clone() } else { surely(face) });
    let landed = until(once, |&face| !earns(Again::Reroll, face), |_| throw.clone());

    // A state is the table, and what the next throw starts from, if one is due.
    let step = |(table, start): &(Table, Option<i64>)| {
        map(&landed, |&face| {
            let value = start.unwrap() + face;
            match explosion(face) {
                Some(Again::Compound) => (table.clone(), Some(value)),
                Some(Again::Penetrate) => (with(table, &[showing(value)]), Some(-1)),
                Some(_) => (with(table, &[showing(value)]), Some(0)),
                None => (with(table, &[showing(value)]), None),
            }
        })
    };
    Ok((0..count).fold(surely(vec![]), |tables, _| {
        let thrown = until(map(&tables, |table| (table.clone(), Some(0))), |state| state.1.is_none(), step);
        map(&thrown, |state| state.0.clone())
    }))
}

/// Foundry looks at the dice in the order thrown, and a new die joins the end of the line.
fn throw_again(
    tables: &Odds<Table>,
    faces: &[i64],
    again: Again,
    when: Condition,
    limit: Option<usize>,
) -> Odds<Table> {
    let throw = one_throw(faces);
    let step = |(seen, line, limit): &(Table, Table, Option<usize>)| {
        let (die, rest) = line.split_at(1);
        if *limit == Some(0) || !again.is_earned(when, die[0].face, faces) {
            return surely((with(seen, die), rest.to_vec(), *limit));
        }
        let seen = if again.is_reroll() { seen.clone() } else { with(seen, die) };
        map(&throw, |&face| match (again.repeats(), limit.map(|left| left - 1)) {
            (false, left) => (with(&seen, &[showing(face)]), rest.to_vec(), left),
            // Without a limit the order of the line can't matter, and sorting it merges more states.
            (true, None) => (seen.clone(), with(rest, &[showing(face)]), None),
            (true, left) => (seen.clone(), [rest, &[showing(face)]].concat(), left),
        })
    };
    let start = map(tables, |table| (vec![], table.clone(), limit));
    map(&until(start, |state| state.1.is_empty(), step), |state| state.0.clone())
}

fn throw_on_foundry(count: i64, faces: &[i64], modifiers: &[Modifier]) -> Result<Odds<Table>, NoOdds> {
    let add_die = |table: &Table, &face: &i64| [&table[..], &[showing(face)]].concat();
    let mut tables = (0..count).fold(surely(vec![]), |tables, _| pairs(&tables, &one_throw(faces), add_die));
    for &modifier in modifiers {
        tables = match modifier {
            Modifier::Throw { again, when, limit } => {
                if again.repeats() && limit.is_none() && faces.iter().all(|&face| again.is_earned(when, face, faces)) {
                    return Err(NoOdds::Endless);
                }
                throw_again(&tables, faces, again, when, limit)
            }
            _ => map(&tables, |table| changed_on_foundry(table, modifier, faces[faces.len() - 1])),
        };
    }
    Ok(tables)
}

fn selected(table: &[Thrown], modifier: Modifier) -> Table {
    let table = with(table, &[]);
    let Modifier::Select { keep, highest, count } = modifier else { return table };
    let count = count.min(table.len());
    let (low, high) = table.split_at(if highest { table.len() - count } else { count });
    if keep == highest { high.to_vec() } else { low.to_vec() }
}

fn changed_on_foundry(table: &[Thrown], modifier: Modifier, top: i64) -> Table {
    let worth = |Thrown { face, worth }| match modifier {
        Modifier::Successes(when) => when.holds(face, top).into(),
        Modifier::CountFailures(when) => when.holds(face, 1).into(),
        Modifier::DeductFailures(Condition::Usual) if worth == 0 => -1,
        Modifier::DeductFailures(when) if when != Condition::Usual && when.holds(face, 1) => -1,
        Modifier::Min(least) if face < least => least,
        Modifier::Max(most) if face > most => most,
        _ => worth,
    };
    selected(table, modifier).into_iter().map(|die| Thrown { worth: worth(die), ..die }).collect()
}

/// Roll20 keeps and drops in the order written, and counts last.
fn changed_on_roll20(table: &[Thrown], modifiers: &[Modifier]) -> Table {
    let kept = modifiers.iter().fold(table.to_vec(), |table, &modifier| selected(&table, modifier));
    let score = |face, modifier: &Modifier| match modifier {
        Modifier::Successes(when) => i64::from(when.holds(face, 0)),
        Modifier::DeductFailures(when) => -i64::from(when.holds(face, 0)),
        _ => 0,
    };
    let counted = |die: &Thrown| Thrown { worth: modifiers.iter().map(|it| score(die.face, it)).sum(), ..*die };
    if counts(modifiers) { kept.iter().map(counted).collect() } else { kept }
}

pub fn counts(modifiers: &[Modifier]) -> bool {
    modifiers.iter().any(|it| matches!(it, Modifier::Successes(_)))
}

fn tables(site: Dialect, dice: &Dice) -> Result<Odds<Table>, NoOdds> {
    let faces = match &dice.sides {
        Some(sides) => map(&odds(site, sides)?, |&sides| (1..=sides).collect()),
        None => surely(vec![-1, 0, 1]),
    };
    let mut ways = vec![];
    for ((count, faces), first) in pairs(&odds(site, &dice.count)?, &faces, |&count, faces| (count, faces.clone())) {
        let thrown = match site {
            Dialect::Roll20 => {
                map(&throw_on_roll20(count, &faces, &dice.modifiers)?, |it| changed_on_roll20(it, &dice.modifiers))
            }
            _ => throw_on_foundry(count, &faces, &dice.modifiers)?,
        };
        ways.extend(thrown.into_iter().map(|(table, second)| (table, first * second)));
    }
    Ok(merged(ways))
}

fn total(table: &[Thrown]) -> i64 {
    table.iter().map(|die| die.worth).sum()
}

/// What braces come to, given what stands in them as single dice.
fn in_braces(site: Dialect, table: &[Thrown], modifiers: &[Modifier]) -> i64 {
    match site {
        Dialect::Roll20 => total(&changed_on_roll20(table, modifiers)),
        _ => total(&modifiers.iter().fold(table.to_vec(), |table, &it| changed_on_foundry(&table, it, 0))),
    }
}

fn braced_sum(site: Dialect, terms: &[Dice], bonus: i64, modifiers: &[Modifier]) -> Result<Odds<i64>, NoOdds> {
    let mut all = surely(vec![]);
    for dice in terms {
        all = pairs(&all, &tables(site, dice)?, |a, b| with(a, b));
    }
    Ok(map(&all, |table| match site {
        Dialect::Roll20 if counts(modifiers) => {
            in_braces(site, &table.iter().map(|die| showing(die.face + bonus)).collect::<Table>(), modifiers)
        }
        Dialect::Roll20 => in_braces(site, table, modifiers) + bonus,
        _ => in_braces(site, &[showing(total(table) + bonus)], modifiers),
    }))
}

fn fraction(top: i64, bottom: i64) -> Fraction {
    let (mut common, mut rest) = (top.abs(), bottom.abs());
    while rest != 0 {
        (common, rest) = (rest, common % rest);
    }
    (top / common * bottom.signum(), bottom.abs() / common)
}

fn fractions(site: Dialect, roll: &Roll) -> Result<Odds<Fraction>, NoOdds> {
    Ok(match roll {
        Roll::Number(number) => surely((*number, 1)),
        Roll::Dice(dice) => map(&tables(site, dice)?, |table| (total(table), 1)),
        Roll::Sum(terms, bonus, modifiers) => map(&braced_sum(site, terms, *bonus, modifiers)?, |&sum| (sum, 1)),
        Roll::Totals(rolls, modifiers) => {
            let mut all = surely(vec![]);
            for roll in rolls {
                all = pairs(&all, &odds(site, roll)?, |table, &sum| with(table, &[showing(sum)]));
            }
            map(&all, |table| (in_braces(site, table, modifiers), 1))
        }
        Roll::Arithmetic(left, sign, right) => {
            let (left, right) = (fractions(site, left)?, fractions(site, right)?);
            if *sign == '/' && right.contains_key(&(0, 1)) {
                return Err(NoOdds::DivisionByZero);
            }
            pairs(&left, &right, |&(a, b), &(c, d)| match sign {
                '+' => fraction(a * d + c * b, b * d),
                '-' => fraction(a * d - c * b, b * d),
                '*' => fraction(a * c, b * d),
                _ => fraction(a * d, b * c),
            })
        }
        Roll::Function(name, rolls) => {
            let mut chosen = fractions(site, &rolls[0])?;
            for roll in &rolls[1..] {
                let choose =
                    |a: &Fraction, b: &Fraction| if (a.0 * b.1 < b.0 * a.1) == (*name == "min") { *a } else { *b };
                chosen = pairs(&chosen, &fractions(site, roll)?, choose);
            }
            map(&chosen, |&(top, bottom)| match *name {
                "floor" => (top.div_euclid(bottom), 1),
                "ceil" => (-(-top).div_euclid(bottom), 1),
                "round" => ((2 * top + bottom).div_euclid(2 * bottom), 1),
                "abs" => (top.abs(), bottom),
                _ => (top, bottom),
            })
        }
    })
}

/// The chance of each total. Each can be too low, and together they are too low by as much as they fall short of 1.
pub fn odds(site: Dialect, roll: &Roll) -> Result<Odds<i64>, NoOdds> {
    let whole = |((top, bottom), chance)| if bottom == 1 { Ok((top, chance)) } else { Err(NoOdds::NotWhole) };
    fractions(site, roll)?.into_iter().map(whole).collect()
}
