//! The Rust contestants of `./lab bench`. Each line of input is one of these jobs:
//!
//! ```text
//! impish GAME GAMES THREADS
//! no-memo GAME GAMES THREADS
//! loop GAME GAMES
//! decimals GAME GAMES
//! exact GAME SIZE
//! search SEARCHES PLAYOUTS
//! strength GAME GAMES
//! equilibrium GAME GAP
//! cards JOB GAME NUMBER
//! ```
//!
//! It gets one line in reply: `SECONDS ANSWER STATES PEAK_KILOBYTES`. The last three have figures of their own.

mod best_play;
#[path = "../../tests/common/card_games.rs"]
mod card_games;
mod cards;
#[path = "../../tests/common/chains.rs"]
mod chains;
mod computer;
#[path = "../../tests/common/contests.rs"]
mod contests;
mod decimals;
#[path = "../../tests/common/decisions.rs"]
mod decisions;
mod hidden;
#[path = "../../tests/common/hidden_games.rs"]
#[allow(dead_code)]
mod hidden_games;
#[path = "../../tests/common/homework_sizes.rs"]
mod homework_sizes;
#[path = "../../tests/common/known_games.rs"]
mod known_games;
#[path = "../../tests/common/large_games.rs"]
mod large_games;
mod loops;
#[path = "../../tests/common/pools.rs"]
mod pools;
#[path = "../../tests/common/tabletop.rs"]
mod tabletop;
#[path = "../../tests/common/yahtzee.rs"]
#[allow(dead_code)]
mod yahtzee;

use std::hint::black_box;
use std::time::Instant;

use impish::prelude::*;
use known_games::{ChutesAndLadders, WithMemo};

type Failure = Box<dyn std::error::Error>;

fn simulate(game: &str, memo: bool, trials: Trials) -> Result<f64, Failure> {
    macro_rules! simulate {
        ($game:expr) => {
            WithMemo(black_box($game), memo).simulate(trials)?
        };
    }
    Ok(match game {
        "chase" => simulate!(Chase::default()).outcomes().probability(&Fate::Escaped),
        "race" => simulate!(Race::default()).outcomes().probability(&Winner::Mario),
        "strife" => simulate!(Strife::college()).outcomes().mean()?,
        "chutes" => simulate!(ChutesAndLadders::default()).turns().mean()?,
        _ => return Err(format!("there is no game {game}").into()),
    })
}

/// The answer, and the number of states.
fn solve(game: &str, size: u32) -> Result<(f64, u64), Failure> {
    Ok(match game {
        "chase" => {
            Chase::default().exit(size).exact().map(|it| (it.outcomes().probability(&Fate::Escaped), it.states()))?
        }
        "race" => {
            Race::default().finish(size).exact().map(|it| (it.outcomes().probability(&Winner::Mario), it.states()))?
        }
        "strife" => Strife::college().exact().and_then(|it| Ok((it.outcomes().mean()?, it.states())))?,
        "chutes" => ChutesAndLadders::default().exact().map(|it| (it.mean_turns(), it.states()))?,
        "best-five" => (Die::sides(10).explode(4).highest(5, 10).mean()?, 0),
        "hundred" => (Die::sides(6).sum_of(100).probability(&350), 0),
        "poker" => (tabletop::poker().fractions()?.probability(&0).to_f64(), 0),
        "poker-pool" => (pools::poker(size.try_into()?).probability(&0), 0),
        "runs" => (Pool::of(size, &Die::sides(10)).longest_run().mean()?, 0),
        "sets" => (Pool::of(size, &Die::sides(10)).sets().mean_of(|sets| sets.len() as f64)?, 0),
        "cancelling" => (pools::highest_left(12, 8).mean()?, 0),
        "cancelling-evenly" => (pools::highest_left(size as usize, size as usize).mean()?, 0),
        "mixed" => (pools::ten_mixed_dice().highest(2).mean()?, 0),
        "abilities" => (Pool::of(7, &Die::sides(6).highest(3, 4)).highest(6).mean()?, 0),
        "pair" => (Pool::dealt(15, &Vec::from_iter((0..100).map(|card| card / 2))).largest_set().probability(&2), 0),
        "poker-by-rank" => (tabletop::poker_by_rank().fractions()?.probability(&0).to_f64(), 0),
        "risk" => (tabletop::risk(10, 10).fractions()?.probability(&true).to_f64(), 0),
        "risk-by-round" => (tabletop::risk_by_round(10, 10).fractions()?.probability(&true).to_f64(), 0),
        "strife-mean-score" => (chains::strife_by_score().exact()?.mean_score()?, 0),
        "strife-scores" => (chains::strife_by_score().exact()?.scores().mean_of(|&money| money as f64)?, 0),
        "monopoly" => (chains::monopoly().long_run(|state| state.0)?.probability(&10), 0),
        "haddad-monmege" => (chains::haddad_monmege(size).exact()?.probability(&0), 0),
        "farkle" => (tabletop::farkle(size.into()).exact()?.outcomes().mean()?, 0),
        "chase-fractions" => (Chase::default().fractions()?.probability(&Fate::Escaped).to_f64(), 0),
        "cube" | "drifting-cube" => {
            let walk = homework_sizes::lattice::<3>(size.try_into()?, if game == "cube" { 5 } else { 6 }, 10);
            walk.exact().map(|it| (it.mean_turns(), it.states()))?
        }
        "rents" => {
            let odds = homework_sizes::rents().after(size.into(), |state| state.1).exact()?;
            (odds.outcomes().mean()?, odds.states())
        }
        "rents-over-time" => {
            let money = homework_sizes::rents().over_time(size.into(), "Money", |state| state.1)?;
            (money.at(size.into()).ok_or("it has no last turn")?.mean()?, 0)
        }
        "birthdays" => (Pool::of(size, &Die::sides(365)).largest_set().probability_of(|&it| it >= 3), 0),
        _ => best_play::solve(game, size)?,
    })
}

/// 0 where the system doesn't say.
fn peak_kilobytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}

fn main() -> Result<(), Failure> {
    if !std::env::args().any(|argument| argument == "--serve") {
        println!("This is one half of the benchmark. Run ./lab bench.");
        return Ok(());
    }
    for (line, seed) in std::io::stdin().lines().zip(0..) {
        let line = line?;
        let started = Instant::now();
        let (answer, states) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [name @ ("impish" | "no-memo"), game, games, threads] => (
                simulate(
                    game,
                    name == "impish",
                    Trials::new(games.parse::<u64>()?).seed(seed).threads(threads.parse()?),
                )?,
                0,
            ),
            ["loop", game, games] => (loops::play(game, games.parse()?, seed).ok_or("there is no such game")?, 0),
            ["decimals", game, games] => (decimals::play(game, games.parse()?, seed)?, 0),
            ["exact", game, size] => solve(game, size.parse()?)?,
            ["search", searches, playouts] => (computer::search(searches.parse()?, playouts.parse()?)?, 0),
            ["strength", game, games] => {
                println!("{}", computer::strength(game, games.parse()?)?);
                continue;
            }
            ["cards", job, game, number] => {
                let figures = cards::figures(job, game, number.parse()?)?;
                println!("{}", Vec::from_iter(figures.iter().map(f64::to_string)).join(" "));
                continue;
            }
            ["equilibrium", game, gap] => {
                println!("{}", hidden::solve(game, gap.parse().ok())?);
                continue;
            }
            _ => return Err(format!("there is no job {line:?}").into()),
        };
        println!("{} {answer} {states} {}", started.elapsed().as_secs_f64(), peak_kilobytes());
    }
    Ok(())
}
