//! `chaseSimple`, put through the same check as a Rust function.

use std::time::Duration;

use impish::internals::{Call, Reading, check_untimed, margin, too_slow};
use impish::{Error, Label, Playable};

use crate::mark::Mark;
use crate::odds::{Counts, Odds, Value};
use crate::settings::Settings;
use crate::student::{Question, Request, Student, Trouble};

pub(crate) fn mark(settings: &Settings, student: &mut dyn Student, mark: &mut Mark) -> Result<(), Error> {
    let (mut last_call, mut escapes, mut answered, mut spent) = (None, Vec::new(), 0, Duration::ZERO);
    let (mut doubt, mut wanted) = (None, 0);
    let mut function = |call: Call| {
        if last_call.replace(call) != Some(call) {
            (wanted, escapes) = (call.games(), Vec::new());
        }
        // Equal answers come together, so to use only some of a batch would bias them.
        if escapes.is_empty() {
            let Call { imp, golem, head_start, exit } = call;
            let request = Request { question: Question::Chase { imp, golem, head_start, exit }, times: wanted };
            let reply =
                too_slow(answered, spent).map_or_else(|| student.answer(request), |why| Err(Trouble::Unclear(why)));
            let answers = reply.map_err(|trouble| match trouble {
                Trouble::Fault(why) => Some(why),
                unclear => {
                    doubt.get_or_insert(unclear.after(&format!("chaseSimple{call} gave no answer:")));
                    None
                }
            })?;
            spent += Duration::from_secs_f64(answers.seconds);
            escapes = answers.one_by_one();
            answered += escapes.len() as u64;
        }
        wanted -= 1;
        Ok(escapes.pop().is_some_and(|answer| answer == "true"))
    };
    let (report, escapes) = check_untimed(&mut function, settings.chase, mark.false_alarm);
    if let Some(doubt) = doubt.filter(|_| report.passes()) {
        mark.note(doubt);
        return Ok(());
    }
    mark.margin = margin(mark.false_alarm);
    mark.details = format!("{report:#}")
        .lines()
        .skip(1)
        .filter(|line| !line.starts_with("Likely mistake"))
        .map(String::from)
        .collect();
    mark.suspect(report.likely_mistake().map(String::from));
    let reading = settings.readings.iter().find(|reading| Some(reading.name().as_str()) == report.reading());
    match (reading, report.reading(), &mark.details[..]) {
        (Some(reading), ..) => mark.reading = reading.name(),
        (None, Some(other), _) => {
            let wanted = Reading::describe(&settings.readings);
            let fault = format!("It follows rules in which {other}. This class's rule is that {wanted}");
            mark.details.clear();
            mark.fail(fault);
        }
        (None, None, [proof]) => mark.headline = Some(proof.clone()),
        (None, None, _) => mark.headline = Some("it doesn't keep to one reading of the rules".to_string()),
    }
    if let Some(escapes) = escapes.filter(|_| mark.wants_charts) {
        let exact = reading.unwrap_or(&settings.readings[0]).of(&settings.chase.chase()).exact()?;
        let counts = [("escaped", escapes), ("captured", settings.chase.games() - escapes)];
        let counts: Counts = counts.into_iter().map(|(fate, count)| (Value::read(fate), count)).collect();
        mark.chart(&format!("chaseSimple{}", settings.chase), &counts, &Odds::of(Label::new("Fate"), exact.outcomes()));
    }
    Ok(())
}
