//! Holds a student's `chase_simple` to the exact odds.

mod calls;
mod evidence;
mod mistakes;
mod proof;
#[cfg(feature = "internals")]
pub(crate) mod untimed;

use super::Report;
use crate::host::{end_kernel_process, is_kernel_process};
use crate::text::{commas, counted};
use crate::view::sheets::{Sheet, quoted};
use crate::view::words::Page;
pub use calls::{Call, STANDARD};
use evidence::Evidence;
use proof::{Judgement, PYTHON, RUST, Spelling};

/// What a checked function may return. It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(message = "the function must return `bool`, or a `Result` of one, not `{Self}`")]
pub trait Answer {
    fn escaped(self) -> Result<bool, String>;
}

impl Answer for bool {
    fn escaped(self) -> Result<bool, String> {
        Ok(self)
    }
}

impl<E: std::fmt::Display> Answer for Result<bool, E> {
    fn escaped(self) -> Result<bool, String> {
        self.map_err(|error| error.to_string())
    }
}

/// Is my own `chase_simple` right? It is called about 100,000 times, and held to the exact odds.
///
/// It may return a `bool` or a `Result` of one, and follow any of the four readings of the rules, as long as it keeps
/// to one. A right function fails less than once in 10,000 checks. An error, a panic or a call of over 10 seconds is a
/// failure too.
///
/// An endless loop that calls [`roll`](super::roll) is stopped. Rust can't stop any other. In a notebook, the report is
/// then printed and the cell's process is ended, which forgets each `let`, as Stop does. In a program, the loop is
/// left on its own thread until the program ends.
///
/// ```
/// # use impish::prelude::*;
/// let report = exercise::check_chase_simple(|imp, golem, head_start, _exit| chase_simple(imp, golem, head_start, 50));
/// assert_eq!(report.likely_mistake(), Some("it ignores the exit's position, and uses 50"));
/// ```
pub fn check_chase_simple<A: Answer>(
    mut function: impl FnMut((u32, u32), (u32, u32), u32, u32) -> A + Send + 'static,
) -> Report {
    let function = Box::new(move |call: Call| function(call.imp, call.golem, call.head_start, call.exit).escaped());
    check(function)
}

fn check(function: evidence::Function) -> Report {
    let evidence = evidence::gather(function, STANDARD);
    let is_still_running = evidence.is_still_running;
    let report = report(evidence, STANDARD).0;
    if is_still_running && is_kernel_process() {
        end_kernel_process(&format!(
            "{report}\nTo stop the loop, impish is ending this cell, so the kernel will say \"Subprocess terminated\". As \
             after Stop, each `let` is forgotten. Mend the loop, and run this cell again."
        ));
    }
    report
}

/// The report, and the escapes in the `standard` chase, if the function got that far.
fn report(evidence: Evidence, standard: Call) -> (Report, Option<u64>) {
    let judgement = Judgement::of(&evidence.samples);
    let (reading, likely_mistake) = match &judgement {
        Judgement::Follows(reading) => (evidence.breakdown.is_none().then(|| reading.name()), None),
        Judgement::Wrong(_) => (None, mistakes::likely(&evidence, standard)),
    };
    let page = |spelling: &Spelling| {
        let mut lines = findings(&evidence, &judgement, spelling);
        lines.extend(likely_mistake.iter().map(|mistake| sentence(&format!("Likely mistake: {mistake}"))));
        lines.iter().fold(Page::default(), |page, line| page.paragraph(line))
    };
    let sheet = Sheet::new(&["Finding"], page(&RUST).plain.lines().map(|line| vec![quoted(line)]).collect());
    let (page, in_python) = (page(&RUST), page(&PYTHON).plain);
    let escapes = evidence.samples.iter().find(|sample| sample.call == standard).map(|sample| sample.escapes);
    (Report { reading, likely_mistake, page, in_python, sheet }, escapes)
}

fn findings(evidence: &Evidence, judgement: &Judgement, spelling: &Spelling) -> Vec<String> {
    let wrong = "The function is not right yet.".to_string();
    match (&evidence.breakdown, judgement) {
        (Some((call, why)), _) => vec![wrong, sentence(&format!("{}{call} gave no answer: {why}", spelling.function))],
        (None, Judgement::Wrong(proof)) => [vec![wrong], proof.lines(spelling)].concat(),
        (None, Judgement::Follows(reading)) => vec![
            format!("The function is right, for rules in which {}.", reading.name()),
            format!(
                "It fits the exact odds over {} calls, at {}.",
                commas(evidence.calls_made),
                counted(evidence.samples.len() as u64, "setting")
            ),
        ],
    }
}

fn sentence(text: &str) -> String {
    format!("{text}{}", if text.ends_with(['.', '?']) { "" } else { "." })
}
