use super::categories::Categories;
use super::page::Page;
use super::results::{MOST_ROWS, as_numbers, summary, summary_table};
use super::table::Table;
use crate::stats::{Comparison, Contest, Estimate, Weighted};
use crate::text;

pub(crate) fn page(all: &Comparison) -> Page {
    let names = || all.sides.iter().map(|(name, _)| name.as_str());
    let head: Vec<&str> = [all.sides[0].1.label.name.as_str()].into_iter().chain(names()).collect();
    let is_simulated = all.sides.iter().any(|(_, data)| !data.is_exact);
    let Some(numbers) = all.sides.iter().map(|(_, data)| as_numbers(data)).collect::<Option<Vec<_>>>() else {
        let page = Page::default().table(&chances_side_by_side(&head, all));
        return if is_simulated {
            page.paragraph("In brackets: 95% intervals. Where they overlap, a difference may be luck.")
        } else {
            page
        };
    };
    let mut page = Page::default().table(&summary_table(&head, &numbers.iter().map(summary).collect::<Vec<_>>()));
    let (mut chances, mut leads) = (Vec::new(), Vec::new());
    let sides: Vec<(&str, &Weighted<i128>)> = names().zip(&numbers).collect();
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
                leads.push(format!("The mean of {first} less that of {second} is {lead}. {verdict}."));
            }
        }
    }
    page = page.table(&Table::new(
        &["In one play of each", if is_simulated { "Chance (95% interval)" } else { "Chance" }],
        chances,
    ));
    leads.iter().fold(page, |page, lead| page.paragraph(lead))
}

fn chances_side_by_side(head: &[&str], all: &Comparison) -> Table {
    let Categories { names, weights } = Categories::of(&all.sides, MOST_ROWS);
    let row = |(place, name): (usize, String)| {
        let figures = all.sides.iter().zip(&weights).map(|((_, data), weights)| match data.is_exact {
            true => text::number(weights[place]),
            false => Estimate::of_chance(weights[place] as u64, data.total as u64).short_text(),
        });
        [name].into_iter().chain(figures).collect()
    };
    Table::new(head, names.into_iter().enumerate().map(row).collect())
}
