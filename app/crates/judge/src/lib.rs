//! Marks a program against the exact odds.
//!
//! The program lives elsewhere, behind a [`Student`], which runs it and says how long that took. Nothing here reads,
//! writes or looks at a clock. So the judge can run wherever impish does, and a busy machine changes no mark.

mod calls;
mod chase;
mod commentary;
mod figure;
mod mark;
mod moves;
mod odds;
mod picture;
mod race;
mod sample;
mod settings;
mod strife;
mod student;
mod task;
mod tunnel;
mod wire;
mod words;

use impish::Error;
use impish::internals::FALSE_ALARM;

use mark::Mark;
pub use mark::{Chart, Report, Verdict};
use settings::Settings;
pub use student::{Answers, Question, Request, Student, Trouble};
pub use task::{Exercise, Expected, HeldCall, Key, SampleKey, Task};
pub use wire::serve;

/// Finds what is wrong with a task itself, before any program is run.
fn rehearse(task: &Task) -> Result<(), Error> {
    let settings = Settings::new(&task.settings)?;
    let odds = task.calls.iter().flat_map(|call| call.mistakes.iter().map(|it| &it.1).chain([&call.expected]));
    let games = Vec::from_iter(odds.map(Expected::name).chain([task.exercise.name()]));
    settings::require_use(&task.settings, &games)?;
    task.calls.iter().try_for_each(|call| calls::rehearse(call, &settings))
}

/// An error is a fault in the task. Whatever goes wrong in the program is in the report.
pub fn mark(task: &Task, student: &mut dyn Student) -> Result<Report, Error> {
    let settings = Settings::new(&task.settings)?;
    let mut mark = Mark::new(task.wants_charts, FALSE_ALARM / f64::from(task.questions));
    match task.exercise {
        Exercise::Chase => chase::mark(&settings, student, &mut mark)?,
        Exercise::Picture => picture::mark(&settings, student, &mut mark)?,
        Exercise::Race => race::mark(&settings.race, student, &mut mark),
        Exercise::Calls => calls::mark(&task.calls, &settings, student, &mut mark)?,
    }
    Ok(mark.report())
}
