//! Questions for the student's program, which `./lab check` passes on.
//!
//! A reply is `!` and a fault, `?` and why there is no answer, or `=` and fields with tabs between. The first field is
//! the processor time that the answers took, and there may be fewer than were asked for. In an answer, `\x1f` stands
//! for a line break. Nothing here reads a clock, so a busy machine changes no mark.

use std::collections::BTreeMap;

/// The processor time for the answers to one question. The tests stay fair however many there are by then.
const PATIENCE: f64 = 20.0;

/// Why a program doesn't pass.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Trouble {
    /// It is wrong, and this is the evidence.
    Fault(String),
    /// The check could not run it, or read what it printed.
    Unclear(String),
}

impl Trouble {
    pub fn after(self, words: &str) -> Trouble {
        match self {
            Trouble::Fault(why) => Trouble::Fault(format!("{words} {why}")),
            Trouble::Unclear(why) => Trouble::Unclear(format!("{words} {why}")),
        }
    }
}

pub(super) type Reply<T> = Result<T, Trouble>;

/// The answers, and their seconds.
pub(super) fn ask(question: &str, count: u64) -> Reply<(Vec<String>, f64)> {
    println!("ask {count} {question}");
    let line = std::io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    match line.split_at_checked(1) {
        Some(("=", fields)) => {
            let mut fields = fields.split('\t');
            let seconds = fields.next().and_then(|it| it.parse().ok()).unwrap_or(0.0);
            Ok((fields.map(|answer| answer.replace('\x1f', "\n")).collect(), seconds))
        }
        Some(("!", fault)) => Err(Trouble::Fault(fault.to_string())),
        Some(("?", reason)) => Err(Trouble::Unclear(reason.to_string())),
        _ => Err(Trouble::Unclear("./lab check stopped answering".to_string())),
    }
}

/// `count` answers, or as many as there is time for.
pub(super) fn gather(question: &str, count: u64) -> Reply<Vec<String>> {
    let (mut answers, mut spent) = (Vec::new(), 0.0);
    while (answers.len() as u64) < count && spent < PATIENCE {
        let (more, seconds) = ask(question, count - answers.len() as u64)?;
        answers.extend(more);
        spent += seconds;
    }
    Ok(answers)
}

/// How often each answer to a question has come.
#[derive(Default)]
pub(super) struct Answers {
    pub counts: BTreeMap<String, u64>,
    pub runs: u64,
    pub seconds: f64,
}

impl Answers {
    /// `runs` of them, or as many as there is time for.
    pub fn to(question: &str, runs: u64) -> Reply<Answers> {
        let mut answers = Answers::default();
        answers.go_on(question, runs, PATIENCE).map(|()| answers)
    }

    /// Asks until there are so many runs in all, or they have taken so long.
    pub fn go_on(&mut self, question: &str, runs: u64, seconds: f64) -> Reply<()> {
        while self.runs < runs && self.seconds < seconds {
            let (fields, spent) = ask(&format!("tally {question}"), runs - self.runs)?;
            for pair in fields.chunks_exact(2) {
                let count = pair[1].parse().unwrap_or(0);
                *self.counts.entry(pair[0].clone()).or_default() += count;
                self.runs += count;
            }
            self.seconds += spent;
        }
        Ok(())
    }
}
