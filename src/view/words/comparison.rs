use super::categories::Categories;
use super::page::Page;
use super::results::{MOST_ROWS, as_decimals, as_numbers, summary, summary_table};
use super::table::Table;
use super::whole::{ONLY_NAMES, add_chances, without_columns};
use crate::stats::{Comparison, Contest, Estimate, Quantity, Weighted};
use crate::text;
use crate::view::cumulative::Wanted;

pub(crate) fn page(all: &Comparison) -> Page {
    let sides = || all.sides.iter().map(|(_, data)| data);
    let page = if let Some(numbers) = sides().map(as_numbers).collect::<Option<Vec<_>>>() {
        contests(all, &numbers)
    } else if let Some(decimals) = sides().map(as_decimals).collect::<Option<Vec<_>>>() {
        contests(all, &decimals)
    } else {
        with_intervals_explained(&chances_side_by_side(all, MOST_ROWS), all)
    };
    with_remarks(page, all)
}

pub(crate) fn whole(all: &Comparison, wanted: Wanted) -> Page {
    let mut table = chances_side_by_side(all, usize::MAX);
    let columns = wanted.columns_of_sides(&all.sides, &Categories::lined_up(&all.sides).0);
    columns.iter().for_each(|column| add_chances(&mut table, column, text::number));
    let page = with_intervals_explained(&table, all);
    with_remarks(if columns.is_empty() { without_columns(page, wanted, ONLY_NAMES) } else { page }, all)
}

fn with_remarks(page: Page, all: &Comparison) -> Page {
    page.notes(all.sides.iter().flat_map(|(_, data)| &data.remarks))
}

fn is_simulated(all: &Comparison) -> bool {
    all.sides.iter().any(|(_, data)| !data.is_exact)
}

fn head(all: &Comparison) -> Vec<&str> {
    [&all.sides[0].1.label.name].into_iter().chain(all.sides.iter().map(|(name, _)| name)).map(String::as_str).collect()
}

fn with_intervals_explained(table: &Table, all: &Comparison) -> Page {
    let page = Page::default().table(table);
    if !is_simulated(all) {
        return page;
    }
    page.paragraph(
        "The figures in brackets are 95% intervals. Where two of them overlap, the difference may be just luck.",
    )
}

fn contests<T: Quantity>(all: &Comparison, numbers: &[Weighted<T>]) -> Page {
    let head = head(all);
    let mut page = Page::default().table(&summary_table(&head, &numbers.iter().map(summary).collect::<Vec<_>>()));
    let (mut chances, mut leads) = (Vec::new(), Vec::new());
    let sides: Vec<(&str, &Weighted<T>)> = head[1..].iter().copied().zip(numbers).collect();
    for (place, &(first, ours)) in sides.iter().enumerate() {
        for &(second, theirs) in &sides[place + 1..] {
            let contest = Contest::between(ours, theirs);
            for (how, chance) in [("above", contest.above), ("level with", contest.level), ("below", contest.below)] {
                let figure =
                    if ours.is_exact && theirs.is_exact { text::number(chance.value()) } else { chance.short_text() };
                chances.push(vec![format!("{first} ends {how} {second}"), figure]);
            }
            if let Some(lead) = Estimate::of_lead(ours, theirs) {
                let verdict = if lead.contains(0.0) { "That could be luck" } else { "That is unlikely to be luck" };
                leads.push(format!("The mean of {first} minus the mean of {second} is {lead}. {verdict}."));
            }
        }
    }
    page = page.table(&Table::new(
        &["If each is played once", if is_simulated(all) { "Chance (95% interval)" } else { "Chance" }],
        chances,
    ));
    leads.iter().fold(page, |page, lead| page.paragraph(lead))
}

fn chances_side_by_side(all: &Comparison, most_rows: usize) -> Table {
    let Categories { names, weights } = Categories::of(&all.sides, most_rows);
    let row = |(place, name): (usize, String)| {
        let figures = all.sides.iter().zip(&weights).map(|((_, data), weights)| match data.is_exact {
            true => text::number(weights[place]),
            false => Estimate::of_chance(weights[place] as u64, data.total as u64).short_text(),
        });
        [name].into_iter().chain(figures).collect()
    };
    Table::new(&head(all), names.into_iter().enumerate().map(row).collect())
}
