//! Common mistakes in the Game of Strife, each as a twist on its rules.

use crate::dice::Dice;
use crate::engine::Playable;
use crate::games::Strife;
use crate::rules::Game;
use crate::stats::Distribution;

#[derive(Clone, Copy, PartialEq)]
enum Twist {
    None,
    PaidOnLanding,
    PaidOnPassing,
    OnePayday,
    CardsOnPassing,
    FullPension,
    NoPension,
    NewSalary,
    /// Whether it runs past CAREER and past HOUSE, and whether a tile that it runs past still acts.
    RunsPast([bool; 2], bool),
}

/// The money is the score, which keeps the states few.
struct Twisted(Strife, Twist);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Player {
    tile: u32,
    salary: i64,
}

impl Game for Twisted {
    type State = Player;
    type Outcome = ();

    fn start(&self, dice: &mut Dice) -> Player {
        dice.score(self.0.starting_money);
        Player { tile: 0, salary: if self.0.salary_at_start { dice.pick(&self.0.salaries) } else { 0 } }
    }

    fn turn(&self, player: &mut Player, dice: &mut Dice) {
        let (Twisted(game, twist), from) = (self, player.tile);
        let board = &game.layout;
        let (runs_past, still_acts) =
            if let Twist::RunsPast(tiles, acts) = *twist { (tiles, acts) } else { ([false; 2], false) };
        let stops =
            [board.career, board.house].into_iter().zip(runs_past).filter(|&(tile, missed)| !missed && tile > from);
        let to = stops.map(|stop| stop.0).fold(board.retire.min(from + dice.roll(1..=game.die)), u32::min);
        let is_reached = |tile: u32| from < tile && tile <= to;
        let acts = |tile: u32| tile == to || (still_acts && is_reached(tile));
        player.tile = to;

        if acts(board.career) && (!game.salary_at_start || *twist == Twist::NewSalary) {
            player.salary = dice.pick(&game.salaries);
        }
        let pays = |&&tile: &&u32| match twist {
            Twist::PaidOnLanding => tile == to,
            Twist::PaidOnPassing => is_reached(tile) && tile != to,
            _ => is_reached(tile),
        };
        let paydays = board.paydays.iter().filter(pays).count() as i64;
        dice.score(player.salary * if *twist == Twist::OnePayday { paydays.min(1) } else { paydays });
        for _ in
            board.strife.iter().filter(|&&tile| tile == to || (*twist == Twist::CardsOnPassing && is_reached(tile)))
        {
            let card = dice.pick(&game.cards);
            dice.score(card);
        }
        if acts(board.house) {
            let price = dice.pick(&game.house_prices);
            dice.score(-price);
        }
        if to == board.retire && *twist != Twist::NoPension {
            dice.score(if *twist == Twist::FullPension { player.salary } else { player.salary / 2 });
        }
    }

    fn outcome(&self, player: &Player) -> Option<()> {
        (player.tile == self.0.layout.retire).then_some(())
    }
}

fn twisted_odds(game: Strife, twist: Twist) -> Option<Distribution<i64>> {
    game.check().ok()?;
    Some(Twisted(game, twist).exact().ok()?.scores().clone())
}

fn changed_rules() -> Vec<(&'static str, Twist)> {
    let mut twists = vec![
        ("a payday is paid only on landing, but passing it pays too", Twist::PaidOnLanding),
        ("a payday is paid only on passing, but landing on it pays too", Twist::PaidOnPassing),
        ("a move that passes two paydays pays only one", Twist::OnePayday),
        ("passing a STRIFE tile draws a card, but only landing should", Twist::CardsOnPassing),
        ("the pension is a full salary, but should be half", Twist::FullPension),
        ("the pension, half a salary, is never paid", Twist::NoPension),
        ("a career player draws a new salary on CAREER, but should keep the first", Twist::NewSalary),
    ];
    for still_acts in [false, true] {
        twists.extend([
            ("it misses the red stop on CAREER", Twist::RunsPast([true, false], still_acts)),
            ("it misses the red stop on HOUSE", Twist::RunsPast([false, true], still_acts)),
            ("it misses the red stops on CAREER and HOUSE", Twist::RunsPast([true, true], still_acts)),
        ]);
    }
    twists
}

fn changed_settings(game: &Strife) -> Vec<(String, Strife)> {
    let shifted = |by: i32| game.layout.strife.iter().map(|tile| tile.saturating_add_signed(by)).collect::<Vec<_>>();
    let mut games = vec![
        ("the die's range drops its top value: both ends count".to_string(), game.die(game.die - 1)),
        ("the die's range goes one past its top value".to_string(), game.die(game.die + 1)),
        ("the house is never paid for".to_string(), game.house_prices([0])),
        ("STRIFE cards change nothing".to_string(), game.cards([0])),
        ("the STRIFE tiles are each one too early".to_string(), game.strife_tiles(shifted(-1))),
        ("the STRIFE tiles are each one too late".to_string(), game.strife_tiles(shifted(1))),
        (
            "a card is taken from the money, but should be added".to_string(),
            game.cards(game.cards.iter().map(|card| -card).collect::<Vec<_>>()),
        ),
    ];
    for &missed in &game.layout.strife {
        let others: Vec<u32> = game.layout.strife.iter().copied().filter(|&tile| tile != missed).collect();
        games.push((format!("the STRIFE tile on {missed} draws no card"), game.strife_tiles(others)));
    }
    for (end, skipped) in [("last", 0), ("first", 1)] {
        let short = |list: &[i64]| list[skipped..list.len() - 1 + skipped].to_vec();
        let name = |list: &str| format!("a range is off by one, so the {end} {list} is never drawn");
        games.push((name("salary"), game.salaries(short(&game.salaries))));
        games.push((name("card"), game.cards(short(&game.cards))));
        games.push((name("house"), game.house_prices(short(&game.house_prices))));
    }
    games
}

/// Each mistake in words, with the final money that it gives. `other` is the other way to start.
pub fn strife_mistakes(game: &Strife, other: &Strife) -> Vec<(String, Distribution<i64>)> {
    let rules = changed_rules().into_iter().map(|(name, twist)| (name.to_string(), game.clone(), twist));
    let swapped = ("college and career are the wrong way round".to_string(), other.clone());
    let settings = changed_settings(game).into_iter().chain([swapped]).map(|(name, game)| (name, game, Twist::None));
    rules.chain(settings).filter_map(|(name, game, twist)| Some((name, twisted_odds(game, twist)?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_twist_the_odds_are_the_games_own() {
        for game in [Strife::college(), Strife::career(), Strife::career().die(9).house_tile(18).payday_tiles([9, 30])]
        {
            let (right, copy) = (game.exact().unwrap(), twisted_odds(game, Twist::None).unwrap());
            assert_eq!(right.outcomes().iter().len(), copy.iter().len());
            assert!(right.outcomes().iter().zip(copy.iter()).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-12));
        }
    }
}
