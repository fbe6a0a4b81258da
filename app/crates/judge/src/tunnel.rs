//! Reads a printed chase. The exercise asks only that it closely resemble its own format.

use std::collections::BTreeSet;

use crate::student::{Reply, Trouble};
use impish::Fate;
use impish::internals::counted;

use crate::words::{is_denied, number, pattern_of, words_of};

const FLOOR: [char; 8] = ['-', '_', '.', '=', '~', '·', '─', '—'];

/// One line of the tunnel.
pub(crate) struct Frame {
    pub line: String,
    /// The columns of the letters, where they show.
    pub golem: Option<i64>,
    pub imp: Option<i64>,
    pub exit: Option<i64>,
    pub second: Option<i64>,
}

pub(crate) struct Printed {
    pub frames: Vec<Frame>,
    pub fate: Fate,
    /// The line that names the fate, and all the last words without their numbers.
    pub verdict: String,
    pub ending: String,
    pub seconds: i64,
}

/// A number that is marked as a time, as in "3s" or "t=3".
fn marked_seconds(words: &[String]) -> Option<i64> {
    let is_unit = |word: &str| matches!(word, "s" | "sec" | "secs" | "second" | "seconds");
    let before_unit = words.windows(2).find_map(|pair| number(&pair[0]).filter(|_| is_unit(&pair[1])));
    let is_label = |word: &str| matches!(word, "t" | "time") || is_unit(word);
    before_unit.or_else(|| words.windows(2).find_map(|pair| number(&pair[1]).filter(|_| is_label(&pair[0]))))
}

fn verdicts_seconds(line: &str) -> Option<i64> {
    let words = words_of(line);
    marked_seconds(&words).or_else(|| words.iter().find_map(|word| number(word)))
}

fn frame(line: &str) -> Option<Frame> {
    let is_spaced = FLOOR.iter().any(|floor| line.contains(&format!("{floor} {floor} {floor}")));
    let compact = if is_spaced { line.replace(' ', "") } else { line.to_string() };
    let length = |run: &&str| run.matches(FLOOR).count();
    let run = compact.split(|letter: char| !FLOOR.contains(&letter) && !"GIX*".contains(letter)).max_by_key(length)?;
    let column = |letters: &str| run.chars().position(|letter| letters.contains(letter)).map(|column| column as i64);
    let (golem, imp) = (column("G*"), column("I*"));
    // A heading such as "-----IMP AND GOLEM-----" is mostly words.
    let is_tunnel = length(&run) >= 3
        && golem.or(imp).is_some()
        && 2 * run.chars().count() > compact.trim().chars().count().min(30);
    let (_, after) = compact.split_once(run)?;
    let word: String = after.chars().take_while(|letter| letter.is_alphabetic()).collect();
    let is_heading = run.ends_with(['G', 'I']) && word.len() > 1 && !["EXIT", "END"].contains(&&*word.to_uppercase());
    let second = match &words_of(&compact.replacen(run, " ", 1))[..] {
        [only] => number(only),
        words => marked_seconds(words),
    };
    (is_tunnel && !is_heading && run.matches('*').count() < 2).then(|| Frame {
        line: line.trim().to_string(),
        golem,
        imp,
        exit: column("X"),
        second,
    })
}

/// Each fate that a line names, and whether it does so by denying the other, as in "never caught".
fn claims(line: &str) -> Vec<(Fate, bool)> {
    let clauses = line.split(['.', '!', '?', ',', ';', ':']).map(words_of);
    let claims_of = |words: Vec<String>| {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let claim = |place: usize| {
            let (before, word) = (&words[..place], words[place]);
            let has_escaped = match word {
                "freedom" | "free" => true,
                "away" if matches!(before, [.., "got" | "gets" | "get"]) => true,
                "exit" if matches!(before, [.., "reached" | "reaches", _] | [.., "it", "to", _]) => true,
                "wins" | "won" if words.get(place + 1) != Some(&"t") => {
                    *before.iter().rfind(|word| matches!(**word, "imp" | "golem"))? == "imp"
                }
                "tower" if !before.iter().any(|word| word.starts_with("escap")) => false,
                "caught" => false,
                _ if word.starts_with("escap") => true,
                _ if ["captur", "catch", "grab", "nab", "seiz", "snatch"].iter().any(|it| word.starts_with(it)) => {
                    false
                }
                _ => return None,
            };
            Some((if has_escaped == is_denied(before) { Fate::Captured } else { Fate::Escaped }, is_denied(before)))
        };
        Vec::from_iter((0..words.len()).filter_map(claim))
    };
    clauses.flat_map(claims_of).collect()
}

/// What is said outright counts for more than what is denied.
fn fate(line: &str) -> Option<Fate> {
    let claims = claims(line);
    claims.iter().find(|claim| !claim.1).or(claims.first()).map(|claim| claim.0)
}

/// A line of tunnel, and the other lines before the next.
type Second<'a> = (Frame, Vec<&'a str>);

/// The first chase that a program printed. Another has begun where the golem is back, after some words.
fn first_chase(printed: &str) -> Vec<Second<'_>> {
    let mut seconds: Vec<Second<'_>> = Vec::new();
    for line in printed.lines().filter(|line| !line.trim().is_empty()) {
        let is_lone = seconds.len() == 1;
        match (frame(line), seconds.last_mut()) {
            (None, None) => {}
            (None, Some((_, said))) => said.push(line),
            (Some(next), Some((last, said)))
                if (is_lone || !said.is_empty()) && next.golem.is_some() && next.golem <= last.golem =>
            {
                if !is_lone {
                    break;
                }
                // A lone line was only a key to the picture.
                seconds = vec![(next, Vec::new())];
            }
            (Some(next), _) => seconds.push((next, Vec::new())),
        }
    }
    seconds
}

/// The verdict follows the last line of tunnel. A program that draws the deciding second may give it just before.
fn with_verdict(mut seconds: Vec<Second<'_>>, commentary: &BTreeSet<String>) -> Reply<Printed> {
    let last = seconds[seconds.len() - 1].0.line.clone();
    let is_news = |line: &&str| !commentary.contains(&pattern_of(line));
    let is_silent = !seconds[seconds.len() - 1].1.iter().any(is_news);
    for _ in 0..2 {
        let said = Vec::from_iter(seconds.last().iter().flat_map(|second| second.1.iter().copied().filter(is_news)));
        if let Some((place, fate)) = (0..).zip(&said).find_map(|(place, line)| Some((place, fate(line)?))) {
            let line = format!("{:.80}", said[place].trim());
            let marked = said[place..].iter().chain(&said[..place]).find_map(|line| marked_seconds(&words_of(line)));
            let time = marked.or_else(|| said[place..].iter().take(2).find_map(|line| verdicts_seconds(line)));
            let untimed = || {
                Trouble::Unclear(format!("Its verdict, \"{line}\", gives no number of seconds that the check can read"))
            };
            let time = time.ok_or_else(untimed)?;
            let ending = pattern_of(&said.concat());
            let frames = seconds.into_iter().map(|second| second.0).collect();
            return Ok(Printed { frames, fate, seconds: time, verdict: line, ending });
        }
        seconds.pop();
    }
    Err(match is_silent && commentary.is_empty() {
        true => Trouble::Fault(format!("After \"{last:.200}\" it prints no verdict")),
        false => Trouble::Unclear(format!(
            "After \"{last:.200}\" the check found no words that say the imp escaped or was caught"
        )),
    })
}

/// A first line that is always the same shows the start, where the golem is at foot 0. What is left of that is no floor.
fn drop_margin(chases: &mut [Vec<Second<'_>>]) {
    let [first, _, ..] = &*chases else { return };
    let is_start = chases.iter().all(|chase| chase[0].0.line == first[0].0.line);
    let margin = first[0].0.golem.filter(|_| is_start).unwrap_or(0);
    for (Frame { golem, imp, exit, .. }, _) in chases.iter_mut().flatten() {
        [golem, imp, exit].into_iter().flatten().for_each(|column| *column -= margin);
    }
}

/// The first chase of each run. Whatever is ever said while a chase goes on is no verdict, whatever its words.
pub(crate) fn read(runs: &[String]) -> Reply<Vec<Printed>> {
    let mut chases = Vec::from_iter(runs.iter().map(|run| first_chase(run)));
    if let Some(run) = chases.iter().position(Vec::is_empty) {
        let example = "which is a line like \"G----I--------X 0s\"";
        return Err(match runs.iter().all(|run| run.trim().lines().count() == 1) {
            true => Trouble::Fault(format!("It prints no tunnel, {example}")),
            false => Trouble::Unclear(format!(
                "The check found no tunnel, {example}, in the {} that it printed",
                counted(runs[run].lines().count() as u64, "line")
            )),
        });
    }
    drop_margin(&mut chases);
    let early = chases.iter().flat_map(|chase| &chase[..chase.len().saturating_sub(2)]);
    let commentary = early.flat_map(|second| &second.1).map(|line| pattern_of(line)).collect();
    chases.into_iter().map(|chase| with_verdict(chase, &commentary)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_is_read_however_it_is_put() {
        let escapes = [
            "Never caught! It escaped",
            "The golem failed to catch it",
            "It reached the exit",
            "Imp wins!",
            "The imp escaped the tower",
        ];
        escapes.iter().for_each(|line| assert_eq!(fate(line), Some(Fate::Escaped), "{line}"));
        let captures = [
            "It didn't escape",
            "Golem wins!",
            "Oh no, caught!",
            "Before it could escape, it was caught",
            "No escape! The golem caught the imp",
            "The golem grabbed the imp",
        ];
        captures.iter().for_each(|line| assert_eq!(fate(line), Some(Fate::Captured), "{line}"));
        assert_eq!(fate("38 feet to the exit"), None);
        assert_eq!(verdicts_seconds("Caught at foot 31 after 9 seconds"), Some(9));
    }

    #[test]
    fn a_tunnel_is_read_whatever_else_is_on_its_line() {
        for (end, second) in [("E 3s", Some(3)), ("EXIT t=3", Some(3)), (" 3", Some(3)), (" G: 4 I: 7", None)] {
            let frame = frame(&format!("--G-----------------I{end}")).unwrap();
            assert_eq!((frame.golem, frame.imp, frame.second), (Some(2), Some(20), second), "{end}");
        }
    }
}
