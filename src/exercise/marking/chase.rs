//! `chaseSimple`, put through the same check as a Rust function.

use std::time::Duration;

use super::mark::Mark;
use super::odds::{Counts, Odds, Value};
use super::settings::Settings;
use super::student::{Trouble, ask};
use crate::engine::Playable;
use crate::error::Result;
use crate::exercise::check::{Call, gather_untimed, margin, report, too_slow};
use crate::label::Label;

pub(super) fn mark(settings: &Settings, mark: &mut Mark) -> Result<()> {
    let (mut last_call, mut answers, mut answered, mut spent) = (None, Vec::new(), 0, Duration::ZERO);
    let (mut fault, mut doubt) = (None, None);
    let mut function = |call: Call| {
        if last_call.replace(call) != Some(call) || answers.is_empty() {
            let Call { imp, golem, head_start, exit } = call;
            let question = format!("play {} {} {} {} {head_start} {exit}", imp.0, imp.1, golem.0, golem.1);
            let reply = too_slow(answered, spent)
                .map_or_else(|| ask(&question, call.games()), |why| Err(Trouble::Unclear(why)));
            let seconds;
            (answers, seconds) = reply
                .map_err(|trouble| match trouble {
                    Trouble::Fault(why) => _ = fault.get_or_insert((call, why)),
                    unclear => _ = doubt.get_or_insert(unclear.after(&format!("chaseSimple{call} gave no answer:"))),
                })
                .map_err(|()| String::new())?;
            (answered, spent) = (answered + answers.len() as u64, spent + Duration::from_secs_f64(seconds));
        }
        Ok(answers.pop().is_some_and(|answer| answer == "true"))
    };
    let mut evidence = gather_untimed(&mut function, settings.chase);
    // A call that could not be made shows nothing, but the others may still show a mistake.
    evidence.breakdown = fault;
    let (report, escapes) = report(evidence, settings.chase);
    if let Some(doubt) = doubt.filter(|_| report.passes()) {
        mark.note(doubt);
        return Ok(());
    }
    mark.margin = margin();
    mark.details =
        report.in_python.lines().skip(1).filter(|line| !line.starts_with("Likely mistake")).map(String::from).collect();
    mark.suspect(report.likely_mistake().map(String::from));
    let reading = settings.readings.iter().find(|reading| Some(reading.name().as_str()) == report.reading());
    match (reading, report.reading(), &mark.details[..]) {
        (Some(reading), ..) => mark.reading = reading.name(),
        (None, Some(other), _) => {
            let wanted = crate::exercise::reading::Reading::describe(&settings.readings);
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
