//! Questions for the student's program, and its answers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The processor time for the answers to one question. The tests stay fair however many there are by then.
const PATIENCE: f64 = 20.0;

/// Why a program doesn't pass.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trouble {
    /// It is wrong, and this is the evidence.
    Fault(String),
    /// The check could not run it, or read what it printed.
    Unclear(String),
}

impl Trouble {
    pub(crate) fn after(self, words: &str) -> Trouble {
        match self {
            Trouble::Fault(why) => Trouble::Fault(format!("{words} {why}")),
            Trouble::Unclear(why) => Trouble::Unclear(format!("{words} {why}")),
        }
    }
}

pub(crate) type Reply<T> = Result<T, Trouble>;

/// Whatever runs the program.
pub trait Student {
    /// It gives at least one answer, and no more than were asked for.
    fn answer(&mut self, request: Request) -> Result<Answers, Trouble>;
}

#[derive(Clone, Copy, Serialize)]
pub struct Request {
    pub question: Question,
    pub times: u64,
}

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Question {
    /// Whether `chaseSimple` says that the imp escapes, as "true" or "false".
    Chase { imp: (u32, u32), golem: (u32, u32), head_start: u32, exit: u32 },
    /// What the whole program prints.
    Picture,
    /// What `moveMario` or `moveBowser` returns.
    Move { runner: &'static str, position: i64 },
    /// What `printResult` prints.
    Result { positions: [i64; 2] },
    /// What `startRace` prints.
    Race,
    /// What one of the task's calls returns.
    Call { place: usize },
    /// The same for a call that gives one figure, which may take longer.
    Figure { place: usize },
}

#[derive(Default, Deserialize)]
pub struct Answers {
    /// Each answer, and how often it came. What a program printed comes run by run, in order.
    pub counts: Vec<(String, u64)>,
    /// The processor time that they took.
    pub seconds: f64,
}

impl Answers {
    pub(crate) fn one_by_one(self) -> Vec<String> {
        self.counts.into_iter().flat_map(|(answer, count)| std::iter::repeat_n(answer, count as usize)).collect()
    }
}

/// `times` answers, or as many as there is time for.
pub(crate) fn gather(student: &mut dyn Student, question: Question, times: u64) -> Reply<Vec<String>> {
    let (mut answers, mut spent) = (Vec::new(), 0.0);
    while (answers.len() as u64) < times && spent < PATIENCE {
        let more = student.answer(Request { question, times: times - answers.len() as u64 })?;
        spent += more.seconds;
        answers.extend(more.one_by_one());
    }
    Ok(answers)
}

/// How often each answer to one question has come.
pub(crate) struct Poll {
    question: Question,
    pub counts: BTreeMap<String, u64>,
    pub seconds: f64,
}

impl Poll {
    pub fn new(question: Question) -> Poll {
        Poll { question, counts: BTreeMap::new(), seconds: 0.0 }
    }

    pub fn runs(&self) -> u64 {
        self.counts.values().sum()
    }

    /// `runs` answers, or as many as there is time for.
    pub fn of(student: &mut dyn Student, question: Question, runs: u64) -> Reply<Poll> {
        let mut poll = Poll::new(question);
        poll.go_on(student, runs, PATIENCE).map(|()| poll)
    }

    /// Asks until there are so many runs in all, or they have taken so long.
    pub fn go_on(&mut self, student: &mut dyn Student, runs: u64, seconds: f64) -> Reply<()> {
        while let times @ 1.. = runs.saturating_sub(self.runs())
            && self.seconds < seconds
        {
            let more = student.answer(Request { question: self.question, times })?;
            more.counts.into_iter().for_each(|(answer, count)| *self.counts.entry(answer).or_default() += count);
            self.seconds += more.seconds;
        }
        Ok(())
    }
}
