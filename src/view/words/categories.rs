use rustc_hash::FxHashMap;

use super::results::cell;
use crate::stats::Weighted;
use crate::text::{Name, commas};

/// The values of several series, lined up by name.
pub(crate) struct Categories {
    pub names: Vec<String>,
    /// For each series, its weight under each name.
    pub weights: Vec<Vec<f64>>,
}

impl Categories {
    /// Past `most` names, the least likely share the last.
    pub fn of(series: &[(String, Weighted<Name>)], most: usize) -> Categories {
        let (names, weights) = Categories::lined_up(series);
        let likeliest = |place: usize| {
            series.iter().zip(&weights).map(|((_, data), weights)| weights[place] / data.total).fold(0.0, f64::max)
        };
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by(|&a, &b| likeliest(b).total_cmp(&likeliest(a)));
        let rest = order.split_off(if names.len() > most { most - 1 } else { names.len() });
        order.sort_unstable();
        let others = (!rest.is_empty()).then(|| format!("{} others", commas(rest.len())));
        let kept = |weights: &Vec<f64>| {
            let pooled = others.as_ref().map(|_| rest.iter().map(|&place| weights[place]).sum());
            order.iter().map(|&place| weights[place]).chain(pooled).collect()
        };
        let weights = weights.iter().map(kept).collect();
        Categories {
            names: order.iter().map(|&place| cell(names[place], &series[0].1.label)).chain(others).collect(),
            weights,
        }
    }

    /// Every name, in an order that agrees with each series' own, and each series' weights in that order.
    pub fn lined_up(series: &[(String, Weighted<Name>)]) -> (Vec<&Name>, Vec<Vec<f64>>) {
        let mut names: Vec<&Name> = Vec::new();
        for (_, data) in series {
            let places: FxHashMap<&str, usize> =
                names.iter().enumerate().map(|(place, name)| (name.text.as_str(), place)).collect();
            let (mut merged, mut next) = (Vec::new(), 0);
            for name in &data.values {
                match places.get(name.text.as_str()) {
                    Some(&place) if place >= next => {
                        merged.extend(&names[std::mem::replace(&mut next, place + 1)..=place])
                    }
                    Some(_) => {}
                    None => merged.push(name),
                }
            }
            merged.extend(&names[next..]);
            names = merged;
        }
        if names.iter().all(|name| name.integer().is_some()) {
            names.sort_by_key(|name| name.integer());
        }
        let places: FxHashMap<&str, usize> =
            names.iter().enumerate().map(|(place, name)| (name.text.as_str(), place)).collect();
        let weights = |(_, data): &(String, Weighted<Name>)| {
            let mut weights = vec![0.0; names.len()];
            data.values
                .iter()
                .zip(&data.weights)
                .for_each(|(name, weight)| weights[places[name.text.as_str()]] += weight);
            weights
        };
        let weights = series.iter().map(weights).collect();
        (names, weights)
    }
}
