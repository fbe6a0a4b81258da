//! The Rust half of `./lab check`. It checks a function that lives in another process.
//!
//! It prints `play COUNT` and the six numbers of a call, and reads a line of 1s and 0s, or `!` and a reason. At the
//! end it prints `report`, the reading, the likely mistake and then the report, each on lines of its own.
use impish::prelude::*;

const LARGEST_BATCH: usize = 2_500;

fn main() {
    let (mut last_call, mut batch, mut answers) = (String::new(), 0, String::new());
    let report = exercise::check_chase_simple(move |imp, golem, head_start, exit| {
        let call = format!("{} {} {} {} {head_start} {exit}", imp.0, imp.1, golem.0, golem.1);
        if call != last_call {
            (last_call, batch, answers) = (call, 1, String::new());
        }
        if answers.is_empty() {
            batch = LARGEST_BATCH.min(3 * batch);
            println!("play {batch} {last_call}");
            let line = std::io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
            if let Some(reason) = line.strip_prefix('!') {
                return Err(reason.to_string());
            }
            answers = line;
        }
        answers.pop().map(|answer| answer == '1').ok_or_else(|| "./lab check stopped answering".to_string())
    });
    println!("report\n{}\n{}\n{report:#}", report.reading().unwrap_or(""), report.likely_mistake().unwrap_or(""));
}
