use super::sheet::{Sheet, field, figure, quoted};
use crate::engine::{Lines, Playtest, Seats, Standings};
use crate::stats::Estimate;
use crate::text::Name;
use crate::view::words::choices::Decision;

pub(crate) fn best(decisions: &[Decision]) -> Sheet {
    let mut sheet = Sheet::new(&["State", "Choice", "Value", "Is best"], Vec::new());
    for Decision { state, options } in decisions {
        for (choice, worth, is_best) in options {
            sheet.rows.push(vec![field(state), field(choice), figure(*worth), is_best.to_string()]);
        }
    }
    sheet
}

pub(crate) fn rounds(values: &[(Name, f64)]) -> Sheet {
    Sheet::new(&["State", "Value"], values.iter().map(|(state, value)| vec![field(state), figure(*value)]).collect())
}

pub(crate) fn thinking(options: &[(Name, f64, u32)]) -> Sheet {
    let row = |(choice, worth, visits): &(Name, f64, u32)| vec![field(choice), figure(*worth), visits.to_string()];
    Sheet::new(&["Choice", "Estimate", "Visits"], options.iter().map(row).collect())
}

pub(crate) fn mixes(Lines { lines, reply, .. }: &Lines) -> Sheet {
    let mut sheet = Sheet::new(&["Player", "View", "Earlier", "Choice", "Chance", "Times a game"], Vec::new());
    sheet.head.extend(reply.map(|_| "Gain".to_string()));
    for line in lines {
        let earlier = line.history.as_deref().map(quoted).unwrap_or_default();
        for (choice, chance) in &line.mix {
            let names = [line.player.to_string(), field(&line.view), earlier.clone(), field(choice)];
            let figures = [*chance, line.frequency].into_iter().chain(reply.map(|_| line.gain));
            sheet.rows.push(names.into_iter().chain(figures.map(figure)).collect());
        }
    }
    sheet
}

pub(crate) fn seats(seats: &Seats) -> Sheet {
    let rows = seats.chances().iter().enumerate().map(|(player, chance)| {
        [player.to_string()].into_iter().chain([chance.value(), chance.low(), chance.high()].map(figure)).collect()
    });
    Sheet::new(&["Player", "Chance of winning", "Low", "High"], rows.collect())
}

/// A row for each figure. Where one has no interval, its ends are empty.
pub(crate) fn playtest(playtest: &Playtest) -> Sheet {
    let mut sheet = Sheet::new(&["Figure", "Player", "Choice", "Value", "Low", "High"], Vec::new());
    let mut add = |name: &str, player: String, choice: String, it: &Estimate| {
        let ends = [it.low(), it.high()].map(|end| if it.high().is_finite() { figure(end) } else { String::new() });
        sheet.rows.push([quoted(name), player, choice, figure(it.value())].into_iter().chain(ends).collect());
    };
    for (player, chance) in playtest.seats().chances().iter().enumerate() {
        add("Chance of winning", player.to_string(), String::new(), chance);
    }
    playtest.turns().estimate_mean().iter().for_each(|mean| add("Mean turns", String::new(), String::new(), mean));
    for kind in &playtest.kinds {
        add("On offer, times a game", String::new(), field(&kind.name), &kind.offered);
        add("Taken, when on offer", String::new(), field(&kind.name), &kind.taken);
        kind.won.iter().for_each(|won| add("Its taker won", String::new(), field(&kind.name), won));
    }
    sheet
}

pub(crate) fn standings(Standings { names, results, .. }: &Standings) -> Sheet {
    let mut sheet = Sheet::new(&["Strategy"], Vec::new());
    let has_rivals = results[0].len() > 1;
    sheet.head.extend(has_rivals.then(|| "Against".to_string()));
    sheet.head.push("Mean payoff".to_string());
    sheet.head.extend(results[0][0].1.iter().flat_map(|_| ["Low", "High"].map(String::from)));
    for (name, results) in names.iter().zip(results) {
        for (rival, (mean, estimate)) in names.iter().zip(results) {
            let mut row = vec![quoted(name)];
            row.extend(has_rivals.then(|| quoted(rival)));
            row.push(figure(*mean));
            row.extend(estimate.iter().flat_map(|it| [it.low(), it.high()].map(figure)));
            sheet.rows.push(row);
        }
    }
    sheet
}
