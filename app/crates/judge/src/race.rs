//! The race's four functions.

use std::collections::BTreeMap;

use impish::internals::commas;
use impish::{Label, Playable, Winner};

use crate::commentary::{self, verdict};
use crate::mark::Mark;
use crate::odds::{self, Counts, Odds, Value};
use crate::settings::RaceRules;
use crate::student::{Poll, Question, Reply, Student, Trouble, gather};

const MOVES: u64 = 30_000;
const RACES: u64 = 1_000;
/// What so many of each are sure to catch.
const PROMISED: f64 = 0.03;
/// Each runner's moves are tested from three positions, and in the printed races.
const TESTS: f64 = 8.0;

/// Who wins when both reach the line in one turn.
#[derive(Clone, Copy, PartialEq)]
enum Ties {
    ToMario,
    Allowed,
    /// Whoever is further on wins; if they are level, this.
    ToFurther(Winner),
}

impl Ties {
    fn winner(self, [mario, bowser]: [i64; 2], finish: i64) -> Winner {
        match self {
            _ if bowser < finish => Winner::Mario,
            _ if mario < finish => Winner::Bowser,
            Ties::ToMario => Winner::Mario,
            Ties::Allowed => Winner::Tie,
            Ties::ToFurther(level) if mario == bowser => level,
            Ties::ToFurther(_) if mario > bowser => Winner::Mario,
            Ties::ToFurther(_) => Winner::Bowser,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Ties::ToMario => "Mario wins if both finish together",
            Ties::Allowed => "it is a tie if both finish together",
            Ties::ToFurther(_) => "whoever is further on wins if both finish together",
        }
    }
}

pub(crate) fn mark(rules: &RaceRules, student: &mut dyn Student, mark: &mut Mark) {
    let mut ties = match rules.allows_ties {
        Some(true) => vec![Ties::Allowed],
        Some(false) => vec![Ties::ToMario],
        None => vec![Ties::ToMario, Ties::Allowed, Ties::ToFurther(Winner::Tie), Ties::ToFurther(Winner::Mario)],
    };
    let faults = [moves(rules, 0, student, mark), moves(rules, 1, student, mark), results(rules, student, &mut ties)];
    faults.into_iter().filter_map(Result::err).for_each(|trouble| mark.note(trouble));
    // A race is made of the other three, so it would only show their faults again.
    if mark.headline.is_none() {
        races(rules, student, &mut ties, mark).unwrap_or_else(|trouble| mark.note(trouble));
    }
    mark.reading = ties[0].name().to_string();
}

/// A move may give the new position, or the distance.
fn moves(rules: &RaceRules, who: usize, student: &mut dyn Student, mark: &mut Mark) -> Reply<()> {
    let (runner, finish, level) = (rules.runners[who], i64::from(rules.finish), mark.false_alarm / TESTS);
    let mut samples = Vec::new();
    for position in [0, finish * 37 / 100, finish - 1] {
        let call = format!("move{}({position})", runner.name);
        let answers = Poll::of(student, Question::Move { runner: runner.name, position }, MOVES);
        let answers = answers.map_err(|trouble| trouble.after(&format!("{call} gave no answer:")))?;
        let whole = |(answer, &count): (&String, &u64)| match answer.parse::<i32>() {
            Ok(answer) => Ok((i64::from(answer), count)),
            Err(_) => Err(Trouble::Fault(format!("{call} gave {answer}, which is not a whole number"))),
        };
        samples.push((position, answers.counts.iter().map(whole).collect::<Reply<BTreeMap<i64, u64>>>()?, call));
    }
    let gives_distance = samples[2].1.keys().next() == samples[0].1.keys().next();
    for (place, (position, answers, call)) in samples.iter().enumerate() {
        let from = if gives_distance { 0 } else { *position };
        let counts: Counts = answers.iter().map(|(answer, &count)| (Value::Whole(answer - from), count)).collect();
        if place == 0 {
            mark.chart(call, &counts, &runner.odds());
        }
        if place == 2
            && runner.speed.1 > 1
            && answers.keys().all(|answer| (finish - 1..=finish).contains(answer))
            && answers.values().sum::<u64>() > 1_000
        {
            mark.suspect(Some(format!("it holds {} at the finish line, but a move may go past it", runner.name)));
            return Err(Trouble::Fault(format!("{call} never gave more than {finish}")));
        }
        if !runner.hold(call, &counts, level, mark) {
            return Ok(());
        }
        let runs = counts.values().sum();
        mark.weigh(call, [runs, MOVES], runner.odds().margin(runs, level), PROMISED);
    }
    mark.details.push(format!("move{} fits the exact odds from three positions.", runner.name));
    Ok(())
}

fn results(rules: &RaceRules, student: &mut dyn Student, ties: &mut Vec<Ties>) -> Reply<()> {
    let line = i64::from(rules.finish);
    let alone = [
        [line, line / 2],
        [line / 2, line],
        [line + 4, line - 1],
        [line - 1, line + 1],
        [line, line - 1],
        [line - 1, line],
    ];
    for positions in alone.into_iter().chain([[line, line], [line + 5, line], [line, line + 1]]) {
        let call = format!("printResult({}, {})", positions[0], positions[1]);
        let printed = gather(student, Question::Result { positions }, 1);
        let printed = printed.map_err(|trouble| trouble.after(&format!("{call} gave no answer:")))?;
        hold_verdict(&printed.concat(), positions, line, ties).map_err(|trouble| trouble.after(&call))?;
    }
    Ok(())
}

/// Keeps the readings of a tie that agree with what was printed.
fn hold_verdict(printed: &str, positions: [i64; 2], finish: i64, ties: &mut Vec<Ties>) -> Reply<()> {
    let words =
        |winner: Winner| if winner == Winner::Tie { "it is a tie".to_string() } else { format!("{winner:?} wins") };
    let expected = words(ties[0].winner(positions, finish));
    let mut verdicts: Vec<Winner> = printed.lines().filter_map(verdict).collect();
    // "They are tied!" may be a remark on the last turn, before the verdict.
    if verdicts.iter().any(|&it| it != Winner::Tie) && positions[0] == positions[1] {
        verdicts.retain(|&it| it != Winner::Tie);
    }
    let example = format!("as in \"Mario wins the race.\"; expected that {expected}");
    let &said = verdicts.first().ok_or_else(|| match printed.trim().lines().last() {
        None => Trouble::Fault(format!("printed no winner, {example}")),
        Some(line) => {
            Trouble::Unclear(format!("printed \"{line:.80}\", in which the check found no winner, {example}"))
        }
    })?;
    let is_right = |said: Winner| ties.iter().any(|reading| reading.winner(positions, finish) == said);
    if let Some(&other) = verdicts.iter().find(|&&other| other != said) {
        let both = format!("printed both that {} and that {}", words(said), words(other));
        // Where both are over the line, two plain `if`s give this. Elsewhere it may be the words that were misread.
        return Err(if positions.iter().all(|&it| it >= finish) {
            Trouble::Fault(both)
        } else {
            Trouble::Unclear(format!("seems to have {both}"))
        });
    }
    if !is_right(said) {
        return Err(Trouble::Fault(format!("printed that {}; expected that {expected}", words(said))));
    }
    ties.retain(|reading| reading.winner(positions, finish) == said);
    Ok(())
}

/// Each runner's move in one turn. It is left out near the line, where a program may print no more than the finish.
type Moves = [Option<i64>; 2];

/// The moves of one printed race, if any reading of it keeps to the rules. Otherwise the plainest says what is wrong.
fn follow(printed: &str, rules: &RaceRules, ties: &mut Vec<Ties>, mark: &mut Mark) -> Reply<Vec<Moves>> {
    let readings = || commentary::readings(printed, rules.finish.into());
    let legal = readings().find_map(|it| follow_reading(it, rules, ties, &mut Mark::default()).ok());
    // Numbers that go down are more likely distances than positions.
    let plainest = || readings().find(|(positions, _)| positions.iter().all(|it| it.is_sorted()));
    legal.map(Ok).or_else(|| Some(follow_reading(plainest()?, rules, ties, mark))).unwrap_or_else(|| {
        Err(Trouble::Unclear(
            "printed what the check can't follow. Each turn should give both runners' positions, as in \"Mario is at \
             position 7.\""
                .to_string(),
        ))
    })
}

fn follow_reading(
    ([marios, bowsers], ending): commentary::Reading,
    rules: &RaceRules,
    ties: &mut Vec<Ties>,
    mark: &mut Mark,
) -> Reply<Vec<Moves>> {
    let finish = i64::from(rules.finish);
    let mut at = rules.starts.map(i64::from);
    let shows_start = [marios[0], bowsers[0]] == at && !rules.runners[1].can_move(0);
    let (mut moves, do_both_finish) = (Vec::new(), marios.last().min(bowsers.last()) >= Some(&finish));
    for next in marios.into_iter().zip(bowsers).map(<[i64; 2]>::from).skip(shows_start.into()) {
        if at[0].max(at[1]) >= finish {
            // The final positions may be given again, with the verdict.
            if next == at {
                continue;
            }
            let mistake = match at {
                [mario, _] if mario < finish => Some("the race doesn't end when Bowser reaches the line"),
                _ if do_both_finish => Some("the race goes on until both have finished"),
                [mario, _] => (mario == finish).then_some("a runner must pass the line, but reaching it is enough"),
            };
            mark.suspect(mistake.map(String::from));
            return Err(Trouble::Fault(format!(
                "went on after Mario was at {} and Bowser at {}, with the line at {finish}",
                at[0], at[1]
            )));
        }
        let is_near = |who: usize| at[who] + i64::from(rules.runners[who].speed.1) > finish;
        let is_legal =
            |who: usize| rules.runners[who].can_move(next[who] - at[who]) || (is_near(who) && next[who] == finish);
        if let Some(who) = (0..2).find(|&who| !is_legal(who)) {
            return Err(Trouble::Fault(format!(
                "moved {} from {} to {}, which is no legal move",
                rules.runners[who].name, at[who], next[who]
            )));
        }
        moves.push([0, 1].map(|who| (!is_near(who)).then(|| next[who] - at[who])));
        at = next;
    }
    let end = format!("Mario at {} and Bowser at {}", at[0], at[1]);
    if at[0].max(at[1]) < finish {
        return Err(Trouble::Fault(format!("stopped printing with {end}, before either reached {finish}")));
    }
    if ending.is_empty() {
        return Err(Trouble::Unclear(format!("ended with {end}, and the check found no winner in what followed")));
    }
    hold_verdict(&ending, at, finish, ties).map_err(|trouble| trouble.after(&format!("ended with {end}, and")))?;
    Ok(moves)
}

fn races(rules: &RaceRules, student: &mut dyn Student, ties: &mut Vec<Ties>, mark: &mut Mark) -> Reply<()> {
    let printed =
        gather(student, Question::Race, RACES).map_err(|trouble| trouble.after("startRace() gave no answer:"))?;
    let races = printed.iter().map(|race| follow(race, rules, ties, mark)).collect::<Reply<Vec<_>>>();
    let races = races.map_err(|trouble| trouble.after("startRace()"))?;
    if races.len() > 20
        && races.iter().all(|race| *race == races[0])
        && rules.runners.iter().any(|runner| runner.odds().chances.len() > 1)
    {
        mark.suspect(Some("the generator is seeded inside startRace".to_string()));
        return Err(Trouble::Fault("startRace() printed the same race every time".to_string()));
    }
    let level = mark.false_alarm / TESTS;
    for (who, runner) in rules.runners.iter().enumerate() {
        let counts = odds::count(races.iter().flatten().filter_map(|turn| turn[who].map(Value::Whole)));
        if !counts.is_empty() && runner.hold("startRace()", &counts, level, mark) && mark.doubt.is_none() {
            let margin = runner.odds().margin(counts.values().sum(), level);
            mark.weigh("startRace()", [races.len() as u64, RACES], margin, PROMISED);
        }
    }
    if let Some(Ok(exact)) = mark.wants_charts.then(|| rules.game().exact()) {
        let turns = odds::count(races.iter().map(|race| Value::Whole(race.len() as i64)));
        mark.chart("The length of startRace()'s races", &turns, &Odds::of(Label::new("Turns"), exact.turns()));
    }
    mark.details.push(format!("Every turn of {} printed races is legal.", commas(races.len())));
    Ok(())
}
