//! The judge, in lines of JSON. `impish_lab/check/judge.py` is at the other end, of a pipe or of a page's worker.
//!
//! The first line in is an [`Order`]. Each line out is a [`Message`], and each request gets one line back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Answers, Report, Request, Student, Task, Trouble, mark, rehearse};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Order {
    Mark(Task),
    /// Only look for faults in the task.
    Rehearse(Task),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Request(Request),
    /// A rehearsal has none.
    Report(Option<Report>),
    /// A fault in the task.
    Error(String),
}

struct Wire<'a> {
    read: &'a mut dyn FnMut() -> Option<String>,
    write: &'a mut dyn FnMut(&str),
}

impl Wire<'_> {
    fn receive<T: DeserializeOwned>(&mut self) -> Result<T, String> {
        serde_json::from_str(&(self.read)().ok_or("the check stopped answering")?).map_err(|error| error.to_string())
    }

    fn send(&mut self, message: &Message) {
        (self.write)(&serde_json::to_string(message).expect("a message holds only text and numbers"));
    }
}

impl Student for Wire<'_> {
    fn answer(&mut self, request: Request) -> Result<Answers, Trouble> {
        self.send(&Message::Request(request));
        self.receive().unwrap_or_else(|why| Err(Trouble::Unclear(why)))
    }
}

/// Carries out one order.
pub fn serve(read: &mut dyn FnMut() -> Option<String>, write: &mut dyn FnMut(&str)) {
    let mut wire = Wire { read, write };
    let report = wire.receive().and_then(|order| {
        let report = match order {
            Order::Mark(task) => mark(&task, &mut wire).map(Some),
            Order::Rehearse(task) => rehearse(&task).map(|()| None),
        };
        report.map_err(|error| error.to_string())
    });
    wire.send(&report.map_or_else(Message::Error, Message::Report));
}
