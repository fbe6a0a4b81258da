use super::Report;
use super::reading::READINGS;
use crate::engine::Playable;
use crate::error::Result;
use crate::games::{Chase, Fate};
use crate::stats::{LEVEL, Tally, Verdict, binomial, check_counts};
use crate::text::{self, commas, counted};
use crate::view::sheets::{Sheet, figure, quoted};
use crate::view::words::{Page, Table};

/// Holds your own counts of escapes and captures to each of the four readings of a chase's rules.
///
/// Counts at one setting miss most mistakes. [`check_chase_simple`](super::check_chase_simple) tries many.
///
/// ```
/// # use impish::prelude::*;
/// let report = exercise::check_chase_counts(&Chase::default(), 8_530, 1_470)?;
/// assert_eq!(report.reading(), Some("the golem must pass the imp, and the exit beats a capture"));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If there are no games, or the chase can't be solved.
pub fn check_chase_counts(chase: &Chase, escapes: u64, captures: u64) -> Result<Report> {
    let counts = Tally::from_counts([(Fate::Escaped, escapes), (Fate::Captured, captures)])?;
    let (mut rows, mut fitting, mut has_too_few) = (Vec::new(), Vec::new(), false);
    let head = ["Reading of the rules", "Escapes expected", "Your count"];
    let mut sheet = Sheet::new(&head, Vec::new());
    let (mut likeliest, mut chances) = (0.0_f64, Vec::new());
    for reading in READINGS {
        let odds = reading.of(chase).exact()?;
        let fit = check_counts(&counts, odds.outcomes())?;
        let verdict = match fit.verdict() {
            Verdict::Fits => "fits",
            Verdict::TooFewGames => "can't tell",
            _ => "does not fit",
        };
        likeliest = likeliest.max(fit.p_value());
        chances.push(odds.probability(&Fate::Escaped));
        has_too_few |= fit.verdict() == Verdict::TooFewGames;
        fitting.extend((fit.verdict() == Verdict::Fits).then_some((reading, fit.p_value())));
        let (name, expected) =
            (text::capitalised(&reading.name()), odds.probability(&Fate::Escaped) * counts.games() as f64);
        sheet.rows.push(vec![quoted(&name), figure(expected), quoted(verdict)]);
        rows.push(vec![name, text::decimals(expected, 0), verdict.to_string()]);
    }
    let conclusion = match fitting.iter().map(|fit| fit.0).collect::<Vec<_>>()[..] {
        _ if has_too_few => "There are too few games to tell. Play more.".to_string(),
        [] => misfit(likeliest) + &question(escapes, captures, &chances),
        [_, _, _, _] => "The counts fit every reading. More games might tell them apart.".to_string(),
        ref some => format!("The counts fit rules in which {}.", super::reading::Reading::describe(some)),
    };
    let games = counted(counts.games(), "game");
    let page = Page::default()
        .paragraph(&format!("Of {games} in all, the imp escaped in {}. {conclusion}", commas(escapes)))
        .table(&Table::new(&head, rows));
    let closest = fitting.iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| !has_too_few);
    Ok(Report {
        reading: closest.map(|fit| fit.0.name()),
        likely_mistake: None,
        in_python: page.plain.clone(),
        page,
        sheet,
    })
}

/// `p` is how often a right program is as far off, under the reading that comes closest.
fn misfit(p: f64) -> String {
    let (how_often, advice) = match p {
        0.0..1e-6 => ("less than once in a million runs".to_string(), "so this is not bad luck"),
        ..0.001 => (format!("about once in {} runs", text::decimals(1.0 / p, 0)), "so this is hardly bad luck"),
        _ => (
            format!("about once in {} runs", text::decimals(1.0 / p, 0)),
            "so try more games before you look for a mistake",
        ),
    };
    format!(
        "The counts fit no reading of the rules. Even under the closest reading, a right program is this far off \
         {how_often}, {advice}."
    )
}

/// Asks whether the two counts were meant another way. `chances` are those of an escape, by each reading.
fn question(escapes: u64, captures: u64, chances: &[f64]) -> String {
    let fits =
        |hits: u64, games: u64| chances.iter().any(|&chance| binomial::p_value(hits, games, chance) >= LEVEL / 50.0);
    let [first, second] = [escapes, captures].map(commas);
    let is_total_likely = captures > escapes && fits(escapes, captures);
    if !is_total_likely && captures > escapes && fits(captures, escapes + captures) {
        return format!(
            " Are the two counts the wrong way round? The escapes come first, and {second} of those would fit."
        );
    }
    // People play round numbers of games.
    if is_total_likely || (captures > escapes && captures.is_multiple_of(100)) {
        return format!(
            " Is {second} the number of games in all? The second number should count only the captures, so {first} \
             escapes would go with {}.",
            commas(captures - escapes)
        );
    }
    String::new()
}
