//! A checked function that never returns. Each test takes the check's 10 s, so its loops sleep and don't spin.

use std::process::Command;
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use exercise::check_chase_simple;
use impish::prelude::*;

use crate::common::{assert_says, scratch};

const NAP: Duration = Duration::from_millis(20);
const FINDING: &str = "gave no answer: it was still running after 10 s. Can its loop end?";

#[test]
fn a_loop_that_rolls_is_stopped_even_if_it_ignores_errors() {
    let token = Arc::new(());
    let held = Arc::clone(&token);
    let report = check_chase_simple(move |_, _, _, _| -> bool {
        loop {
            let _ = (&held, exercise::roll(1..=6));
            sleep(NAP);
        }
    });
    assert!(!report.passes() && report.to_string().contains(FINDING), "{report}");
    sleep(10 * NAP);
    assert_eq!(Arc::strong_count(&token), 1, "the function's thread has not ended");
}

/// Both processes have evcxr's variable, as a program that a cell starts would. Only one has its name.
#[test]
fn a_bare_loop_ends_a_kernels_process_and_no_other() {
    if std::env::var_os("EVCXR_IS_RUNTIME").is_some() {
        let report = check_chase_simple(|_, _, _, _| -> bool {
            loop {
                sleep(NAP);
            }
        });
        return println!("{report}\nThe program goes on.");
    }
    let (program, kernel) = (std::env::current_exe().unwrap(), scratch("evcxr_stand_in"));
    let _ = std::fs::remove_file(&kernel);
    std::fs::hard_link(&program, &kernel).unwrap();
    let name = std::thread::current().name().unwrap().to_string();
    let run = |program| {
        let mut command = Command::new(program);
        let output = command.args([&name, "--exact", "--nocapture"]).env("EVCXR_IS_RUNTIME", "1").output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    };
    let (in_kernel, in_program) = std::thread::scope(|scope| {
        let in_kernel = scope.spawn(|| run(&kernel));
        let in_program = run(&program);
        (in_kernel.join().unwrap(), in_program)
    });
    assert_says(&in_kernel.1, &["The function is not right yet.", FINDING, "impish is ending this cell"]);
    assert!(!in_kernel.0 && !in_kernel.1.contains("goes on"));
    assert_says(&in_program.1, &[FINDING, "The program goes on."]);
    assert!(in_program.0 && !in_program.1.contains("ending this cell"));
}
