#![allow(dead_code)]

pub mod card_games;
pub mod chains;
pub mod choice_rules;
pub mod contests;
pub mod decisions;
pub mod hidden_games;
pub mod homework_sizes;
pub mod known_games;
pub mod large_games;
pub mod pools;
pub mod random_games;
pub mod tabletop;
pub mod yahtzee;

use std::fmt::Debug;
use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;

use impish::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub fn generator(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub fn expected(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/expected/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn scratch(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        actual == expected || (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_error<T: Debug>(result: Result<T, Error>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is missing from: {message}");
    }
}

/// The parts must come in this order. Spaces in a row count as one.
#[track_caller]
pub fn assert_says(said: &str, parts: &[&str]) {
    let said = Vec::from_iter(said.split(' ').filter(|word| !word.is_empty())).join(" ").replace(" \n", "\n");
    let mut rest = said.as_str();
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part:?} is missing, or out of order, in:\n{said}")).1;
    }
}

/// Holds the whole distribution of a tally to given odds: every cumulative share must lie within the
/// Dvoretzky-Kiefer-Wolfowitz bound that a correct sample breaks once in a million times.
#[track_caller]
pub fn assert_sampled_from<'a, T: Ord + Debug + 'a>(tally: &Tally<T>, odds: impl IntoIterator<Item = (&'a T, f64)>) {
    let games = tally.games() as f64;
    let tolerance = ((2.0_f64 / 1e-6).ln() / (2.0 * games)).sqrt();
    let (mut so_far, mut counted) = (0.0, 0);
    for (value, chance) in odds {
        so_far += chance;
        counted += tally.count(value);
        assert!(
            (counted as f64 / games - so_far).abs() <= tolerance,
            "up to {value:?}: {counted} of {games}, not {so_far}"
        );
    }
    assert_eq!(counted, tally.games(), "some games gave an impossible value");
}

/// Runs the test that calls it once more, in a process of its own, and gives what it printed on the error stream.
/// In that process it runs `work`, and gives `None`.
pub fn alone(work: impl FnOnce()) -> Option<String> {
    alone_under("", work)
}

/// The same, after a shell command such as a `ulimit`.
pub fn alone_under(setting: &str, work: impl FnOnce()) -> Option<String> {
    in_a_process(setting, b"", work).map(|[_, errors]| errors)
}

/// The same with this input, and gives what it printed.
pub fn typing(input: impl AsRef<[u8]>, work: impl FnOnce()) -> Option<String> {
    in_a_process("", input.as_ref(), work).map(|[said, _]| said)
}

fn in_a_process(setting: &str, input: &[u8], work: impl FnOnce()) -> Option<[String; 2]> {
    if std::env::var_os("IMPISH_TEST_ALONE").is_some() {
        work();
        return None;
    }
    let name = std::thread::current().name().unwrap().to_string();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("{setting}\nexec \"$0\" \"$@\"")]).arg(std::env::current_exe().unwrap());
    shell.args([&name, "--exact", "--nocapture", "--test-threads=2"]).env("IMPISH_TEST_ALONE", "1");
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [said, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).to_string());
    assert!(said.contains("1 passed"), "{said}{errors}");
    Some([said, errors])
}
