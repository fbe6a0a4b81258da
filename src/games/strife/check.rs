use super::tiles::LAST_TILE_ALLOWED;
use super::{Strife, StrifeState};
use crate::error::{Result, require};
use crate::slips::require_no_split_thousands;

pub(super) fn settings(game: &Strife) -> Result<()> {
    for (name, number) in &game.misfits {
        number.checked(name)?;
    }
    require!(game.die > 0, "die is 0, but a die needs at least 1 side");
    for (name, length) in [
        ("salaries", game.salaries.len()),
        ("job_titles", game.job_titles.len()),
        ("cards", game.cards.len()),
        ("house_prices", game.house_prices.len()),
    ] {
        require!(length > 0, "{name} is the empty list [], but it needs at least one entry");
    }
    for (name, dollars) in [("salaries", &game.salaries), ("cards", &game.cards), ("house_prices", &game.house_prices)]
    {
        require_no_split_thousands(name, &Vec::from_iter(dollars.iter().map(|&it| it.into())))?;
    }
    board(game)?;
    amounts(game)
}

pub(super) fn player(game: &Strife, player: &StrifeState) -> Result<()> {
    let retire = game.layout.retire;
    require!(
        player.tile <= retire,
        "the player's tile is {}, which is off the board: the last is {retire}",
        player.tile
    );
    amounts(&game.starting_money(player.money).salaries([&game.salaries[..], &[player.salary]].concat()))
        .map_err(|error| error.at("the player's state"))
}

fn board(game: &Strife) -> Result<()> {
    let layout = &game.layout;
    let (career, retire) = (layout.career, layout.retire);
    require!(
        (3..=LAST_TILE_ALLOWED).contains(&retire),
        "retire_tile is {retire}, but it must be from 3 to {LAST_TILE_ALLOWED}"
    );
    for (name, tile) in [("career_tile", career), ("house_tile", layout.house)] {
        require!(
            (1..retire).contains(&tile),
            "{name} is {tile}, which is off the board: it must lie between START (0) and retire_tile ({retire})"
        );
    }
    require!(career != layout.house, "career_tile and house_tile are both {career}, but each needs a tile of its own");
    for (name, tiles) in [("strife_tiles", &layout.strife), ("payday_tiles", &layout.paydays)] {
        for (place, tile) in tiles.iter().enumerate() {
            require!(
                (1..=retire).contains(tile),
                "{name} has {tile}, which is off the board: tiles run from 1 to retire_tile ({retire})"
            );
            require!(!tiles[..place].contains(tile), "{name} has {tile} twice");
        }
    }
    for tile in &layout.paydays {
        require!(
            game.salary_at_start || *tile > career,
            "payday_tiles has {tile}, but there is no salary to pay until after career_tile ({career})"
        );
    }
    Ok(())
}

/// Bounds the money by the worst that every tile could do.
fn amounts(game: &Strife) -> Result<()> {
    let largest = |amounts: &[i64]| amounts.iter().copied().max_by_key(|amount| amount.unsigned_abs()).unwrap_or(0);
    let parts = [
        ("starting_money is", game.starting_money, 1),
        ("salaries has", largest(&game.salaries), game.layout.paydays.len() + 1),
        ("cards has", largest(&game.cards), game.layout.strife.len()),
        ("house_prices has", largest(&game.house_prices), 1),
    ]
    .map(|(name, amount, times)| (i128::from(amount).abs() * times as i128, name, amount));
    let (_, name, amount) = parts.into_iter().fold(parts[0], Ord::max);
    require!(
        parts.iter().map(|part| part.0).sum::<i128>() <= i64::MAX.into(),
        "{name} {amount}, so the money could overflow: the limit is {} either way",
        i64::MAX
    );
    Ok(())
}
