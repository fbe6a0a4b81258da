use super::sheet::{Sheet, field, figure, quoted};
use crate::engine::Transitions;
use crate::error::Result;
use crate::view::words::midgame::{Places, Spread};

pub(crate) fn visits(Places { names, counts, .. }: &Places) -> Result<Sheet> {
    let rows = names.iter().zip(&counts.means).map(|(name, &mean)| vec![field(name), figure(mean)]);
    let mut sheet = Sheet::new(&["Place", "Mean visits"], rows.collect());
    sheet.add_column("Chance of ever", counts.chances(&Vec::from_iter(0..names.len()))?.into_iter().map(figure));
    Ok(sheet)
}

pub(crate) fn transitions(Transitions { names, moves, .. }: &Transitions) -> Sheet {
    let rows = names.iter().zip(moves).flat_map(|(from, row)| {
        row.iter().map(move |(&to, &chance)| vec![quoted(from), quoted(&names[to]), figure(chance)])
    });
    Sheet::new(&["From", "To", "Chance"], rows.collect())
}

pub(crate) fn over_time(spread: &Spread) -> Sheet {
    let row = |(turn, (mean, points)): (usize, &(f64, [i128; 5]))| {
        [turn.to_string(), figure(*mean)].into_iter().chain(points.map(|point| point.to_string())).collect()
    };
    Sheet::new(&Spread::HEAD, spread.turns.iter().enumerate().map(row).collect())
}

/// Several numbers that were read off one game, turn by turn.
pub(crate) fn by_turn(turn_name: &str, columns: &[(String, Vec<f64>)]) -> Sheet {
    let mut sheet = Sheet::new(&[turn_name], (0..columns[0].1.len()).map(|turn| vec![turn.to_string()]).collect());
    columns.iter().for_each(|(name, numbers)| sheet.add_column(name, numbers.iter().map(f64::to_string)));
    sheet
}
