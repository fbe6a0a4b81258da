//! The hint that needs no coach: where each choice can lead in one turn.

use std::fmt::Debug;

use crate::dice::{Dice, caught};
use crate::error::Result;
use crate::rules::{ChoiceGame, gains, luck_before_choice, offered};
use crate::text::{self, Name};

const MOST_BRANCHES: usize = 2_000;
const MOST_LINES: usize = 60;

pub fn preview<G: ChoiceGame<State: Clone, Outcome: Debug>>(game: &G, state: &G::State) -> Result<String> {
    caught(|| {
        let (choices, mut dice) = (offered(game, state), Dice::listing(game.limits().draws_when_playing()));
        let (mut lines, most) = (Vec::new(), (MOST_LINES / choices.len()).clamp(1, 6));
        for choice in choices.iter().take(MOST_LINES) {
            let mut results = Vec::<(String, f64)>::new();
            let is_whole = dice.each_way(MOST_BRANCHES, |dice| {
                let mut next = state.clone();
                game.turn(&mut next, choice, dice);
                luck_before_choice(game, &mut next, dice);
                let ending = game.outcome(&next).map(|outcome| format!("the outcome {}", Name::of(&outcome).text));
                let mut result = ending.unwrap_or_else(|| format!("{next:?}"));
                let scored = gains((0, dice.score_so_far()), (&[], dice.points().named()));
                result.extend(scored.iter().map(|gain| format!(", {}", gain.replace("scored", "scoring"))));
                dice.clear_points();
                match results.iter_mut().find(|known| known.0 == result) {
                    Some(known) => known.1 += dice.branches().chance(),
                    None => results.push((result, dice.branches().chance())),
                }
            });
            lines.push(format!("{} can lead to:", Name::of(choice).text));
            lines.extend(if is_whole {
                likeliest(results, most)
            } else {
                vec!["  too many results to list".to_string()]
            });
        }
        lines.extend((choices.len() > MOST_LINES).then(|| format!("These are the first {MOST_LINES} choices.")));
        Ok(lines.join("\n"))
    })
}

fn likeliest(mut results: Vec<(String, f64)>, most: usize) -> Vec<String> {
    results.sort_by(|a, b| b.1.total_cmp(&a.1));
    let rest = results.split_off(most.min(results.len()));
    results.extend((!rest.is_empty()).then(|| ("something else".to_string(), rest.iter().map(|it| it.1).sum())));
    results.iter().map(|(result, chance)| format!("  {result}, with chance {}", text::number(*chance))).collect()
}
