//! The judge, on a pipe. Each line is JSON, and `impish_lab/check/judge.py` is at the other end.
//!
//! The first line in is the task. Each line out is a [`Message`], and each request gets one line back.

use std::error::Error;
use std::io::{Write, stdin, stdout};

use impish_judge::{Answers, Report, Request, Student, Task, Trouble};
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Request(Request),
    /// A rehearsal has none.
    Report(Option<Report>),
    /// A fault in the task.
    Error(String),
}

fn read<T: DeserializeOwned>() -> Result<T, Box<dyn Error>> {
    Ok(serde_json::from_str(&stdin().lines().next().ok_or("./lab check stopped answering")??)?)
}

struct Piped;

impl Student for Piped {
    fn answer(&mut self, request: Request) -> Result<Answers, Trouble> {
        let exchange = || {
            writeln!(stdout(), "{}", serde_json::to_string(&Message::Request(request))?)?;
            read()
        };
        exchange().unwrap_or_else(|error| Err(Trouble::Unclear(error.to_string())))
    }
}

/// Gives the last line.
pub fn serve(is_rehearsal: bool) -> Result<String, Box<dyn Error>> {
    let task: Task = read()?;
    let report = match is_rehearsal {
        true => impish_judge::rehearse(&task).map(|()| None),
        false => impish_judge::mark(&task, &mut Piped).map(Some),
    };
    Ok(serde_json::to_string(&report.map_or_else(|error| Message::Error(error.to_string()), Message::Report))?)
}
