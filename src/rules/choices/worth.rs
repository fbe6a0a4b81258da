//! How many players a game has, and what it is worth to each.

use super::choice_game::ChoiceGame;
use super::random_games::in_random_games;
use crate::dice::{MOST_PLAYERS, caught};
use crate::error::{Result, require};
use crate::quiet::catch_quietly;
use crate::text::{commas, counted};

pub(crate) const SAY_HOW_MANY: &str = "say how many there are, by adding fn players(&self) -> usize to the rules";

pub(crate) fn require_few_players(player: usize) -> Result<()> {
    require!(
        player < MOST_PLAYERS,
        "the rules gave a turn to player {}, but there is room for {MOST_PLAYERS} players, numbered from 0",
        commas(player)
    );
    Ok(())
}

/// So many random games show who has a turn, and whether a player can win with none.
const GAMES_TO_LOOK_AT: usize = 500;

/// A bit for each player who has a turn in some random games, and those games' outcomes.
pub(crate) fn players_seen<G: ChoiceGame>(game: &G) -> Result<(u64, Vec<G::Outcome>)> {
    let (mut seen, mut last, mut outcomes) = (0, 0, Vec::new());
    in_random_games(game, GAMES_TO_LOOK_AT, &mut |state, _| {
        match game.outcome(state) {
            Some(outcome) => outcomes.push(outcome),
            None => {
                last = last.max(game.player(state));
                seen |= 1 << game.player(state).min(MOST_PLAYERS);
            }
        }
        false
    })?;
    require_few_players(last)?;
    Ok((seen, outcomes))
}

/// The number of players, of whom `met` are known to take part. Each of `endings` gives one game's result for a player.
///
/// Where the rules don't say, a worth may still tell of another: one who sometimes does best, and whose results are
/// neither another player's nor those that any stranger would get. That is only a guess, so it leads to a refusal.
pub(crate) fn count_players<Ending>(
    game: &impl ChoiceGame,
    met: usize,
    endings: &[Ending],
    result: &dyn Fn(&Ending, usize) -> f64,
) -> Result<usize> {
    let said = game.players();
    require_few_players(met.max(said).saturating_sub(1))?;
    if said > 0 {
        let players = counted(said as u64, "player");
        require!(
            met <= said,
            "the rules say that there are {players}, numbered from 0, but player {} took part",
            met - 1
        );
        return Ok(said);
    }
    // A closure that reads a list will panic for a player who isn't there.
    let column = |player| Ok(Vec::from_iter(endings.iter().map(|ending| result(ending, player))));
    let results = |player| catch_quietly(|| caught(|| column(player)))?.ok();
    let known = caught(|| (0..met).map(column).collect::<Result<Vec<_>>>())?;
    let stranger = results(MOST_PLAYERS);
    for (player, own) in (met..MOST_PLAYERS).map_while(|player| Some((player, results(player)?))) {
        let does_best = (0..own.len()).any(|game| known.iter().all(|theirs| own[game] >= theirs[game]));
        require!(
            !does_best || known.contains(&own) || stranger.as_ref() == Some(&own),
            "player {player} never had a turn, but the worth says that they can win. To count the players rightly, \
             {SAY_HOW_MANY}"
        );
    }
    Ok(met)
}

/// The bound leaves room for a sum of squares.
pub(crate) fn checked_worth(worth: f64, player: usize) -> Result<f64> {
    require!(
        worth.abs() <= 1e100,
        "the worth of an outcome to player {player} is {worth:?}, but it must be a finite number, within 10^100"
    );
    Ok(worth)
}

pub(crate) const SAY_WHAT_ENDLESS_IS_WORTH: &str = "Say what a game that never ends is worth, by adding \
    fn endless_worth(&self, player: usize) -> Option<f64> to the rules. Give Some(a draw's payoff). In a game for \
    one, it may be a payoff that is worse than any ending";

/// What the rules say that a game which never ends is worth to a player.
pub(crate) fn endless_worth(game: &impl ChoiceGame, player: usize) -> Result<Option<f64>> {
    game.endless_worth(player)
        .map(|worth| checked_worth(worth, player).map_err(|it| it.at("endless_worth")))
        .transpose()
}
