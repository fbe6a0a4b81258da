//! The chase's first task: a program that prints the tunnel, second by second.

use impish::internals::{Call, Reading, commas};
use impish::{ChaseState, Error, Fate, Game, Label, Playable};

use crate::mark::Mark;
use crate::moves::Runner;
use crate::odds::{self, Counts, Odds, Value};
use crate::settings::Settings;
use crate::student::{Question, Reply, Student, Trouble, gather};
use crate::tunnel::{self, Frame, Printed};

const RUNS: u64 = 3_000;
/// What so many runs are sure to catch.
const PROMISED: f64 = 0.07;
/// The tests are of each runner's moves, the verdicts and the seconds.
const TESTS: f64 = 4.0;
/// How many columns right of its foot the imp and the golem are drawn. A letter may push the next along, or feet may
/// be counted from 1.
const DRAWINGS: [[i64; 2]; 4] = [[0, 0], [1, 0], [-1, -1], [0, -1]];

/// One way to understand the printed chases.
#[derive(Clone, Copy)]
struct View {
    call: Call,
    reading: Reading,
    drawing: [i64; 2],
    /// The chance that a right program fails one test.
    level: f64,
}

/// The imp's foot and the golem's.
type Feet = [i64; 2];

impl View {
    fn runners(self) -> [Runner; 2] {
        [("the imp", self.call.imp), ("the golem", self.call.golem)].map(|(name, speed)| Runner {
            name,
            moves: (1, 1),
            speed,
        })
    }

    fn fate(self, [imp, golem]: Feet) -> Option<Fate> {
        self.reading.of(&self.call.chase()).outcome(&ChaseState::new(imp as u32, golem as u32))
    }

    /// How the next second can end, with `None` if the chase can go on.
    fn futures(self, [imp, golem]: Feet) -> [Option<Fate>; 4] {
        let Call { imp: (slow, fast), golem: (least, most), .. } = self.call;
        // The imp's best chance of being caught is its longest move that stays short of the exit.
        let short = (i64::from(self.call.exit) - 1 - imp).clamp(slow.into(), fast.into());
        [(slow.into(), most), (short, most), (fast.into(), least), (fast.into(), most)]
            .map(|(step, stride): (i64, u32)| self.fate([imp + step, golem + i64::from(stride)]))
    }

    /// A letter that is missing shares the other's foot.
    fn feet(self, frame: &Frame) -> Feet {
        let imp = frame.imp.map(|column| column - self.drawing[0]);
        let golem = frame.golem.map(|column| if column == 0 { 0 } else { column - self.drawing[1] });
        [imp.or(golem).unwrap_or(0), golem.or(imp).unwrap_or(0)]
    }

    /// Where the runners stood before each second, if the chase keeps to the rules.
    fn follow(self, chase: &Printed, all: &[Printed]) -> Reply<Vec<Feet>> {
        let (path, last) = self.steps(chase).map_err(Trouble::Fault)?;
        if self.futures(path[path.len() - 1]).contains(&Some(chase.fate)) {
            return Ok(path);
        }
        let (line, fate) = (&chase.verdict, if chase.fate == Fate::Escaped { "escapes" } else { "is caught" });
        let claim = format!("that the imp {fate}, which can't happen one second after {last}");
        Err(match self.may_be_misread(chase, all) {
            true => Trouble::Unclear(format!("\"{line}\" may or may not say {claim}")),
            false => Trouble::Fault(format!("\"{line}\" says {claim}")),
        })
    }

    /// Words that only ever come with the other fate may well mean that, as "Escape failed" does. But not if the
    /// program also says "escaped" of its captures, and so has its two endings the wrong way round.
    fn may_be_misread(self, chase: &Printed, all: &[Printed]) -> bool {
        let can_be = |chase: &Printed, is_as_read: bool| {
            let futures = self.steps(chase).map(|(path, _)| self.futures(path[path.len() - 1]));
            futures.is_ok_and(|futures| futures.iter().flatten().any(|&fate| (fate == chase.fate) == is_as_read))
        };
        let is_false = |it: &&Printed| can_be(it, false) && !can_be(it, true);
        let says_escaped = |it: &Printed| it.fate == Fate::Escaped && it.verdict.to_lowercase().contains("escaped");
        let is_swapped = all.iter().filter(is_false).any(says_escaped)
            && all.iter().filter(is_false).any(|it| it.fate == Fate::Captured);
        !is_swapped && all.iter().filter(|it| it.ending == chase.ending).all(|it| can_be(it, false))
    }

    /// The same for the tunnel alone, with the last line in which the chase is still on.
    fn steps(self, chase: &Printed) -> Result<(Vec<Feet>, String), String> {
        let (exit, start) = (i64::from(self.call.exit), [self.call.head_start.into(), 0]);
        let first = &chase.frames[0];
        if let Some(column) = first.exit.filter(|column| !(-1..=2).contains(&(column - exit))) {
            return Err(format!("\"{}\" has the exit at foot {column}, not {exit}", first.line));
        }
        let shows_start = self.feet(first)[1] == 0;
        if shows_start && self.feet(first) != start {
            return Err(format!("\"{}\" starts the imp at foot {}, not {}", first.line, self.feet(first)[0], start[0]));
        }
        let (mut path, mut before) = (vec![start], "the start".to_string());
        let frames = &chase.frames[usize::from(shows_start)..];
        for (second, frame) in (1..).zip(frames) {
            let (line, at, next) = (&frame.line, path[path.len() - 1], self.feet(frame));
            // The deciding second may be drawn too, as well as the tunnel allows.
            let looks_over = next[0] >= exit - 1 || next[1] >= next[0] - 1;
            if second == chase.seconds && second == frames.len() as i64 && looks_over {
                break;
            }
            if let Some(label) = frame.second.filter(|&label| label != second) {
                return Err(format!("\"{line}\" is second {second} of the chase, but is marked {label}"));
            }
            if self.fate(next).is_some() {
                let late = if second == frames.len() as i64 {
                    format!("the verdict says {}", chase.seconds)
                } else {
                    "it goes on".to_string()
                };
                return Err(format!("The chase is over at \"{line}\", after {second} s, but {late}"));
            }
            if let Some(who) = (0..2).find(|&who| !self.runners()[who].can_move(next[who] - at[who])) {
                let Runner { name, speed: (low, top), .. } = self.runners()[who];
                return Err(format!(
                    "From {before} to \"{line}\", {name} moves {} feet, not {low} to {top}",
                    next[who] - at[who]
                ));
            }
            path.push(next);
            before = format!("\"{line}\"");
        }
        if chase.seconds != path.len() as i64 {
            let (last, said) = (path.len() - 1, chase.seconds);
            return Err(format!(
                "The chase is still on at {before}, after {last} s, so it ends after {}; the verdict says {said}",
                last + 1
            ));
        }
        Ok((path, before))
    }

    /// Each runner's moves, from wherever no move ends the chase. Elsewhere, the moves that end it would be missing.
    fn moves(self, paths: &[Vec<Feet>]) -> [Counts; 2] {
        let steps = paths.iter().flat_map(|path| path.windows(2)).filter(|step| self.futures(step[0]) == [None; 4]);
        [0, 1].map(|who| odds::count(steps.clone().map(|step| Value::Whole(step[1][who] - step[0][who]))))
    }

    fn tallies(self, chases: &[Printed]) -> Result<[(Counts, Odds); 2], Error> {
        let exact = self.reading.of(&self.call.chase()).exact()?;
        let fates = odds::count(chases.iter().map(|chase| Value::read(&format!("{:?}", chase.fate))));
        let seconds = odds::count(chases.iter().map(|chase| Value::Whole(chase.seconds)));
        Ok([
            (fates, Odds::of(Label::new("Fate"), exact.outcomes())),
            (seconds, Odds::of(Label::new("Seconds"), exact.turns())),
        ])
    }

    /// How many chases keep to the rules before one doesn't, and what the marking finds.
    fn judge(self, chases: &[Printed]) -> Result<(usize, Mark), Error> {
        let (mut mark, mut paths) = (Mark::default(), Vec::new());
        for chase in chases {
            match self.follow(chase, chases) {
                Ok(path) => paths.push(path),
                Err(trouble) => {
                    mark.note(trouble);
                    mark.suspect(self.likely_mistake(chases));
                    return Ok((paths.len(), mark));
                }
            }
        }
        for (runner, moves) in self.runners().iter().zip(self.moves(&paths)) {
            runner.hold("The program", &moves, self.level, &mut mark);
        }
        if mark.headline.is_none() {
            for (name, (counts, odds)) in ["Fate", "Seconds"].iter().zip(self.tallies(chases)?) {
                odds.misfit(&counts, self.level)
                    .into_iter()
                    .for_each(|sign| mark.fail(format!("{name}: it gave {sign}")));
            }
        }
        Ok((paths.len(), mark))
    }

    /// Looks at the moves that were drawn while the runners were far apart and far from the exit, legal or not.
    fn likely_mistake(self, chases: &[Printed]) -> Option<String> {
        let (imp, golem) = (self.call.imp, self.call.golem);
        let wider =
            View { call: Call { imp: (imp.0 - 1, imp.1 + 2), golem: (golem.0, golem.1 + 1), ..self.call }, ..self };
        let paths: Vec<Vec<Feet>> =
            chases.iter().map(|chase| chase.frames.iter().map(|frame| self.feet(frame)).collect()).collect();
        let runners = self.runners().into_iter().zip(wider.moves(&paths));
        runners
            .filter(|(runner, moves)| runner.odds().misfit(moves, self.level).is_some())
            .find_map(|(runner, moves)| runner.likely_mistake(&moves))
    }
}

fn printed_chases(student: &mut dyn Student) -> Reply<Vec<Printed>> {
    let runs =
        gather(student, Question::Picture, RUNS).map_err(|trouble| trouble.after("The program can't be run:"))?;
    let chases = tunnel::read(&runs)?;
    if runs.len() > 20 && runs.iter().all(|run| *run == runs[0]) {
        let why = "It prints the same chase each time that the check runs it, so its odds can't be tested";
        return Err(Trouble::Unclear(why.to_string()));
    }
    Ok(chases)
}

pub(crate) fn mark(settings: &Settings, student: &mut dyn Student, mark: &mut Mark) -> Result<(), Error> {
    let chases = match printed_chases(student) {
        Ok(chases) => chases,
        Err(trouble) => {
            mark.note(trouble);
            return Ok(());
        }
    };
    let level = mark.false_alarm / TESTS;
    let view = |drawing, reading| View { call: settings.chase, reading, drawing, level };
    let mut views =
        DRAWINGS.iter().flat_map(|&drawing| settings.readings.iter().map(move |&reading| view(drawing, reading)));
    let mut best = view(DRAWINGS[0], settings.readings[0]);
    let (mut furthest, mut found) = best.judge(&chases)?;
    while let Some(other) = views.next().filter(|_| found.headline.is_some() || found.doubt.is_some()) {
        let (kept, theirs) = other.judge(&chases)?;
        // A fault is told by the plainest view, unless another plainly understands the program better.
        if (theirs.headline.is_none() && kept >= furthest) || kept > 2 * furthest + 20 {
            (best, furthest, found) = (other, kept, theirs);
        }
    }
    (mark.headline, mark.doubt, mark.details, mark.mistakes) =
        (found.headline, found.doubt, found.details, found.mistakes);
    if mark.headline.is_none() && mark.doubt.is_none() {
        let [(_, fates), _] = best.tallies(&chases)?;
        mark.weigh("The program", [chases.len() as u64, RUNS], fates.margin(chases.len() as u64, level), PROMISED);
        mark.reading = "every step is legal, and the odds fit".to_string();
        let (runs, reading) = (commas(chases.len()), best.reading.name());
        mark.details.push(format!("Its {runs} chases fit rules in which {reading}."));
    }
    if mark.wants_charts {
        for (title, (counts, odds)) in ["How the chases ended", "How long they took"].iter().zip(best.tallies(&chases)?)
        {
            mark.chart(title, &counts, &odds);
        }
    }
    Ok(())
}
