//! The verdict of `check_counts`, in plain words.

use super::page::Page;
use super::results::cell;
use super::table::Table;
use crate::stats::{Cell, Finding, Fit, LEVEL, Verdict};
use crate::text::{self, commas, counted};

const MOST_ROWS: usize = 8;

pub(crate) fn page(fit: &Fit) -> Page {
    let mut cells: Vec<_> = fit.cells.iter().collect();
    let mut page = Page::default().paragraph(&verdict(fit));
    if cells.len() > MOST_ROWS {
        cells.sort_by(|a, b| b.surprise().total_cmp(&a.surprise()));
        page = page.paragraph(&format!(
            "Of the {} rows that were compared, these {MOST_ROWS} are furthest from what was expected:",
            commas(cells.len())
        ));
    }
    page.table(&rows(fit, cells.into_iter().take(MOST_ROWS)))
}

pub(crate) fn whole(fit: &Fit) -> Page {
    Page::default().table(&rows(fit, fit.cells.iter()))
}

fn rows<'a>(fit: &Fit, cells: impl Iterator<Item = &'a Cell>) -> Table {
    let rows = cells.map(|pool| {
        let (first, last) = (cell(&pool.first, &fit.label), cell(&pool.last, &fit.label));
        let name = if first == last { first } else { format!("{first} to {last}") };
        vec![name, commas(pool.observed), text::number(pool.expected)]
    });
    Table::new(&[&fit.label.name, "Your count", "Expected"], rows.collect())
}

fn verdict(fit: &Fit) -> String {
    let p = fit.p_value();
    let p_text = if p < 1e-6 { "p < 0.000001".to_string() } else { format!("p = {}", text::number(p)) };
    let how_often = |p: f64| match p {
        ..1e-6 => "less than once in a million runs".to_string(),
        ..0.1 => format!("about once in {} runs", text::decimals(1.0 / p, 0)),
        _ => format!("in {:.0}% of runs", 100.0 * p),
    };
    let first_name = || cell(&fit.cells[0].first, &fit.label);
    let allowing = "Many outcomes were checked, and allowing for that";
    let evidence = match fit.finding {
        Finding::OneOutcome(alone) => {
            format!("A correct program gives {} this often {}. {allowing}, {p_text}.", first_name(), how_often(alone))
        }
        Finding::Scatter(at_most) => {
            let how_often = how_often(at_most).replace("about", "at most");
            format!("A correct program shares its games out this unevenly {how_often}. {allowing}, {p_text}.")
        }
        _ => format!("A correct program is this far off {} ({p_text}).", how_often(p)),
    };
    match fit.verdict() {
        Verdict::Impossible => format!(
            "These counts do not fit the rules: {} is impossible, but came up {} (p = 0).",
            first_name(),
            counted(fit.cells[0].observed, "time")
        ),
        Verdict::TooFewGames => {
            format!(
                "Too few games to tell: {} would catch only a very large mistake. Play more games, and check again.",
                counted(fit.games, "game")
            )
        }
        Verdict::Fits => format!("These counts fit the rules. {evidence}"),
        Verdict::DoesNotFit => {
            let hedge = if p > LEVEL / 50.0 { " That could be bad luck: run it again with more games." } else { "" };
            format!("These counts do not fit the rules. {evidence}{hedge}")
        }
    }
}
