//! The jobs that measure the computer where cards are hidden.

use std::time::Instant;

use impish::prelude::*;

use crate::Failure;
use crate::card_games::{
    CardGame, KuhnForThree, LeducCards, Letters, Player, TwentyOne, WHIST, against_random_play, computer_choice,
    contest, flat_choice, own, view,
};

const PLAYOUTS: usize = 2_000;

pub fn figures(job: &str, game: &str, number: u64) -> Result<Vec<f64>, Failure> {
    match game {
        "kuhn" => measure(job, &KuhnForThree, number),
        "leduc" => measure(job, &LeducCards, number),
        "letters" => measure(job, &Letters, number),
        "whist" => measure(job, &WHIST, number),
        "twenty-one" => measure(job, &TwentyOne, number),
        _ => Err(format!("there is no game {game}").into()),
    }
}

fn measure<G: CardGame>(job: &str, game: &G, number: u64) -> Result<Vec<f64>, Failure> {
    let (started, computer) = (Instant::now(), game.computer(own).playouts(PLAYOUTS));
    let guided = computer.rule_of_thumb(|view| game.thumb(view));
    let plain: &Player<'_, G> = &|state, dice| computer_choice(game, state, PLAYOUTS, dice);
    let thumb: &Player<'_, G> = &|state, _| game.thumb(&view(game, state));
    Ok(match job {
        "payoff" => vec![against_random_play(game, PLAYOUTS, number)?],
        "rate" => {
            for seed in 0..number {
                computer.seed(seed).advice(&game.played_at_random().play_seed(seed)?.states()[0])?.to_csv()?;
            }
            vec![(number as usize * PLAYOUTS) as f64 / started.elapsed().as_secs_f64()]
        }
        "flat" => contest(game, plain, &|state, dice| flat_choice(game, state, PLAYOUTS, dice), number)?.into(),
        "thumb" => contest(game, plain, thumb, number)?.into(),
        "guided" => contest(game, &|state, dice| guided.seed(dice.roll(0..1_000)).choice(state), thumb, number)?.into(),
        "playtest" => {
            let turns = computer.playtest(number, |choice| format!("{choice:?}"))?.turns().mean()?;
            vec![started.elapsed().as_secs_f64(), turns]
        }
        _ => return Err(format!("there is no job {job}").into()),
    })
}
