//! Marks a program against the exact odds.
//!
//! The program lives elsewhere, behind a [`Student`], which runs it and says how long that took. Nothing here reads,
//! writes or looks at a clock. So the judge can run wherever impish does, and a busy machine changes no mark.

mod calls;
mod chase;
mod commentary;
mod mark;
mod moves;
mod odds;
mod picture;
mod race;
mod settings;
mod strife;
mod student;
mod task;
mod tunnel;
mod words;

use impish::Error;

use mark::Mark;
pub use mark::{Chart, Report, Verdict};
use settings::Settings;
pub use student::{Answers, Question, Request, Student, Trouble};
pub use task::{Exercise, HeldCall, Key, Task};

/// The chance that a right program fails, over all its tests.
const FALSE_ALARM: f64 = 1e-4;

/// Finds what is wrong with a task itself, before any program is run.
pub fn rehearse(task: &Task) -> Result<(), Error> {
    let settings = Settings::new(&task.settings)?;
    let games = Vec::from_iter(task.calls.iter().map(|call| call.odds.as_str()).chain([task.exercise.name()]));
    settings::require_use(&task.settings, &games)?;
    task.calls.iter().try_for_each(|call| calls::readings(call, &settings).map(drop))
}

/// An error is a fault in the task. Whatever goes wrong in the program is in the report.
pub fn mark(task: &Task, student: &mut dyn Student) -> Result<Report, Error> {
    let (settings, mut mark) = (Settings::new(&task.settings)?, Mark::new(task.wants_charts));
    match task.exercise {
        Exercise::Chase => chase::mark(&settings, student, &mut mark)?,
        Exercise::Picture => picture::mark(&settings, student, &mut mark)?,
        Exercise::Race => race::mark(&settings.race, student, &mut mark),
        Exercise::Calls => calls::mark(&task.calls, &settings, student, &mut mark)?,
    }
    Ok(mark.report())
}
