//! A die's table: the chance of each total, and of at least each total.

use super::page::Page;
use super::results::{MOST_ROWS, as_numbers, distribution, mean_text, summary};
use super::table::{MOST_ROWS_IN_HTML, Table};
use crate::stats::{Sum, Weighted};
use crate::text::{Name, commas, probability};

/// Faces that aren't numbers have no "at least", and are shown as any other odds are.
pub(crate) fn page(faces: &Weighted<Name>) -> Page {
    let Some(totals) = as_numbers(faces).filter(|totals| totals.values.len() > 1) else { return distribution(faces) };
    let page = if totals.values.len() <= MOST_ROWS { Page::default().table(&table(&totals, 1)) } else { long(&totals) };
    let mean = mean_text(&totals);
    mean.iter().fold(page, |page, mean| page.paragraph(&format!("Mean: {mean}."))).notes(&faces.remarks)
}

fn long(totals: &Weighted<i128>) -> Page {
    let (count, per_row) = (totals.values.len(), totals.values.len().div_ceil(MOST_ROWS_IN_HTML));
    let [_, sd, least, low, median, high, greatest] = &summary(totals)[..] else { unreachable!("it has seven rows") };
    let title = format!("Show the chances of all {} totals, from {least} to {greatest}", commas(count));
    let mut page = Page::default().table(&table(totals, per_row)).folded(&title);
    if per_row > 1 {
        page = page.paragraph(&format!(
            "There are more than {} totals, so each row gathers {} of them, and \"At least\" is for its first. To get a row \
             for each, add .table().at_least().save_csv(\"roll.csv\").",
            commas(MOST_ROWS_IN_HTML),
            commas(per_row)
        ));
    }
    page.paragraph(&format!(
        "The median is {median}, the 5% point is {low}, and the 95% point is {high}. The standard deviation is {sd}."
    ))
}

fn table(totals: &Weighted<i128>, per_row: usize) -> Table {
    let (count, at_least) = (totals.values.len(), totals.cumulative_chances(true));
    let row = |first: usize| {
        let last = count.min(first + per_row) - 1;
        let [from, to] = [first, last].map(|place| totals.label.whole(totals.values[place]));
        vec![
            if first == last { from } else { format!("{from} to {to}") },
            probability(Sum::of(totals.weights[first..=last].iter().copied())),
            probability(at_least[first]),
        ]
    };
    Table::new(&[&totals.label.name, "Probability", "At least"], (0..count).step_by(per_row).map(row).collect())
}
