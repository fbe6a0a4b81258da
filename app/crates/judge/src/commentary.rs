//! Reads a printed race, in whatever words its program chose.

use impish::Winner;

use crate::words::{is_denied, number, words_of};

/// The words that may come before a position, the plainest first. With none, it is the first number after the name.
const CUES: [&[&str]; 3] = [&["position", "pos"], &["position", "at", "to", "now", "on"], &[]];

/// A line with one of these is likely to give the gap between the runners, and not a position.
const GAPS: [&str; 7] = ["winning", "lead", "leads", "leading", "ahead", "behind", "gap"];

fn runner_named(word: &str) -> Option<usize> {
    ["mario", "bowser"].iter().position(|&name| name == word)
}

pub(crate) fn verdict(line: &str) -> Option<Winner> {
    let words = words_of(line);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    if words.iter().any(|word| matches!(*word, "tie" | "tied" | "draw")) {
        return Some(Winner::Tie);
    }
    (0..words.len()).find_map(|place| {
        let (before, after) = (&words[..place], &words[place + 1..]);
        let subject = before.iter().rev().find_map(|word| runner_named(word));
        let object = after.iter().find_map(|word| runner_named(word));
        let who = match words[place] {
            _ if is_denied(before) => None,
            "win" | "wins" | "won" if before.contains(&"both") => return Some(Winner::Tie),
            "won" | "beaten" | "defeated" if matches!(after, ["by", name, ..] if runner_named(name).is_some()) => {
                object
            }
            "wins" | "won" | "beat" | "beats" | "defeats" | "defeated" | "victorious" => subject,
            "winner" | "champion" if matches!(before, [.., "is" | "was", _]) => subject.or(object),
            "winner" | "champion" | "victory" => object.or(subject),
            "loses" | "lost" => subject.map(|loser| 1 - loser).filter(|_| {
                matches!(after, [] | ["to" | "by", ..] | ["the" | "this", "race" | "game", ..])
                    && !matches!(after, ["to", name, ..] if runner_named(name).is_none())
            }),
            _ => None,
        };
        who.map(|who| [Winner::Mario, Winner::Bowser][who])
    })
}

/// The position in the words that follow a runner's name.
fn position(words: &[String], cues: &[&str]) -> Option<i64> {
    let first_number = |from: usize| words[from..].iter().find_map(|word| number(word));
    let mut cued = (0..words.len()).rev().filter(|&place| cues.contains(&words[place].as_str()));
    if cues.is_empty() { first_number(0) } else { cued.find_map(first_number) }
}

fn positions(lines: &[&str], cues: &[&str]) -> [Vec<i64>; 2] {
    let (mut positions, mut columns) = ([Vec::new(), Vec::new()], None);
    for words in lines.iter().map(|line| words_of(line)) {
        let names: Vec<usize> = words.iter().filter_map(|word| runner_named(word)).collect();
        let phrases: Vec<&[String]> = words.split(|word| runner_named(word).is_some()).skip(1).collect();
        let numbers: Option<Vec<i64>> = words.iter().map(|word| number(word)).collect();
        if let (&[first, second], true) = (&names[..], positions.iter().all(Vec::is_empty))
            && position(phrases[0], &[]).is_none()
        {
            // A title, or the head of a table.
            columns = Some([first, second]);
        } else if let (Some([first, second]), Some(&[.., left, right])) = (columns, numbers.as_deref()) {
            positions[first].push(left);
            positions[second].push(right);
        } else {
            names.into_iter().zip(phrases).for_each(|(who, phrase)| positions[who].extend(position(phrase, cues)));
        }
    }
    positions
}

/// One way to read a race: each runner's positions, and what was printed from the verdict on.
pub(crate) type Reading = ([Vec<i64>; 2], String);

/// The ways in which the two runners get equally many positions, the plainest first.
///
/// Nothing is a verdict until someone has reached the finish. So "They are tied!" may come at any time before, and so
/// may a title that says "first to 100 wins".
pub(crate) fn readings(printed: &str, finish: i64) -> impl Iterator<Item = Reading> {
    let lines = Vec::from_iter(printed.lines());
    let verdicts = Vec::from_iter((0..lines.len()).filter(|&place| verdict(lines[place]).is_some()));
    let is_gap = |line: &&str| words_of(line).iter().any(|word| GAPS.contains(&word.as_str()));
    let mut is_remark = Vec::from_iter(lines.iter().map(is_gap));
    verdicts.iter().for_each(|&place| is_remark[place] = true);
    let ways = [false, true].into_iter().flat_map(|keeps_remarks| CUES.map(|cues| (keeps_remarks, cues)));
    ways.filter_map(move |(keeps_remarks, cues)| {
        let before = |end: usize| {
            let kept = (0..end).filter(|&place| keeps_remarks || !is_remark[place]);
            positions(&Vec::from_iter(kept.map(|place| lines[place])), cues)
        };
        let is_over = |[marios, bowsers]: &[Vec<i64>; 2]| {
            marios.len() == bowsers.len() && marios.last().max(bowsers.last()).is_some_and(|&it| it >= finish)
        };
        let mut ends = verdicts.iter().map(|&end| (before(end), end));
        let (positions, end) = ends.find(|it| is_over(&it.0)).unwrap_or_else(|| {
            let end = verdicts.last().copied().unwrap_or(lines.len());
            (before(end), end)
        });
        (!positions[0].is_empty() && positions[0].len() == positions[1].len())
            .then(|| (positions, lines[end..].join("\n")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_winner_is_read_however_it_is_put() {
        let marios = [
            "Final: Mario 100, Bowser 50. Winner: MARIO",
            "Mario beat Bowser!",
            "Bowser was defeated by Mario",
            "Mario is the winner, and Bowser is not",
            "Bowser loses",
            "Mario won by 12 over Bowser",
        ];
        marios.iter().for_each(|line| assert_eq!(verdict(line), Some(Winner::Mario), "{line}"));
        assert_eq!(verdict("Mario and Bowser both win"), Some(Winner::Tie));
        for line in ["Mario is at position 7.", "Mario lost time", "Bowser hasn't won yet", "Mario loses his footing"] {
            assert_eq!(verdict(line), None, "{line}");
        }
    }

    #[test]
    fn positions_are_read_however_they_are_put() {
        for printed in [
            "Mario vs Bowser: first to 100 wins!\nMario: 7 Bowser: 2\nMario: 7 Bowser: 3\nBowser wins",
            "Mario moved 7 and is now at 7/100\nBowser moved 2 and is now at 2/100\nMario stays at 7\n\
             Bowser went from 2 to 3\nBowser wins",
            "Mario: 7, Bowser: 2\nMario is winning by 5\nMario: 7, Bowser: 3\nMario leads by 4\nBowser wins",
            "Turn | Bowser | Mario\n---\n1 | 2 | 7\n2 | 3 | 7\nBowser wins",
            "Mario rolls 7\nMario's position: 7\nBowser's position: 2\nMario's position: 7\nBowser's position: 3\n\
             Bowser wins",
        ] {
            let expected = ([vec![7, 7], vec![2, 3]], "Bowser wins".to_string());
            assert_eq!(readings(printed, 100).next(), Some(expected), "{printed}");
        }
    }
}
