use std::fmt;
use std::path::Path;

use super::drawing::{self, Face, Lane};
use super::tiles::{RedTile, TileKind};
use super::{Strife, StrifeState};
use crate::engine::{Play, Playable, require_same_rules};
use crate::error::{Error, Result, require};
use crate::rules::Game;
use crate::text::dollars;
use crate::view::canvas::Picture;
use crate::view::export::save_picture;
use crate::view::notebook::shown;
use crate::view::sheets::{Sheet, figure, quoted};
use crate::view::words::Page;

const LAST_TILE_DRAWN: u32 = 200;
const MOST_LANES: usize = 6;

/// A picture of the [`Strife`] board, drawn from the games' own settings.
///
/// Each game is a lane. Lanes run side by side while they differ, and join from where they are the same.
/// A notebook shows it inline.
///
/// ```
/// # use impish::prelude::*;
/// let college = Strife::college();
/// Board::new()
///     .lane("College", &college)
///     .lane("Career", &Strife::career())
///     .path(&college.play()?)
///     .save(std::env::temp_dir().join("impish-board.png"))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Board {
    lanes: Vec<(String, Strife)>,
    path: Option<Play<StrifeState, i64>>,
    shows_chances: bool,
}

impl Board {
    /// A board with no lanes yet.
    pub fn new() -> Board {
        Board::default()
    }

    /// Adds a lane. There is room for 6 lanes of up to 200 tiles.
    pub fn lane(&self, name: impl Into<String>, game: &Strife) -> Board {
        let mut board = self.clone();
        board.lanes.push((name.into(), game.clone()));
        board
    }

    /// Marks where one game stood after each turn, on the lane whose settings played it.
    pub fn path(&self, play: &Play<StrifeState, i64>) -> Board {
        Board { path: Some(play.clone()), ..self.clone() }
    }

    /// Writes on each tile the exact chance that a game lands on it.
    pub fn landing_chances(&self) -> Board {
        Board { shows_chances: true, ..self.clone() }
    }

    /// Saves the board by the path's extension: as a `.png` 1,520 pixels wide, as an `.html` web page, or its tiles as
    /// `.csv`.
    ///
    /// # Errors
    /// If there are no lanes or too many, a lane's settings are bad or its board too long, the path is from none of
    /// the lanes, or the file can't be written or is of another kind.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save_picture(path.as_ref(), &|| self.picture(), &|| self.sheet())
    }

    /// A row for each tile of each lane.
    fn sheet(&self) -> Result<Sheet> {
        let (lane_of_path, mut parts) = (self.lane_of_path(), Vec::new());
        for (place, lane) in self.survey()?.0.iter().enumerate() {
            let row = |(tile, face): (usize, &Face)| {
                vec![
                    tile.to_string(),
                    quoted(&face.kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ")),
                ]
            };
            let mut sheet = Sheet::new(&["Tile", "Kind"], lane.faces.iter().enumerate().map(row).collect());
            if self.shows_chances {
                sheet.add_column("Chance of landing", landing_chances(&self.lanes[place].1)?.into_iter().map(figure));
            }
            if let Some(play) = self.path.as_ref().filter(|_| lane_of_path == Ok(Some(place))) {
                let turn = |tile| play.states().iter().position(|state| state.tile() as usize == tile);
                let turns = (0..lane.faces.len()).map(|tile| turn(tile).map_or(String::new(), |turn| turn.to_string()));
                sheet.add_column("Reached on turn", turns);
            }
            parts.push((quoted(lane.name), sheet));
        }
        Ok(Sheet::stacked("Lane", parts))
    }

    fn picture(&self) -> Result<Picture> {
        let (lanes, description) = self.survey()?;
        let stops = self.path.iter().flat_map(|play| play.states()).map(StrifeState::tile).collect::<Vec<_>>();
        drawing::picture(&lanes, self.lane_of_path()?.map(|lane| (lane, &stops[..])), description)
    }

    /// What is on each tile of each lane, and the same in words.
    fn survey(&self) -> Result<(Vec<Lane<'_>>, String)> {
        require!(!self.lanes.is_empty(), "the board has no lanes: add one with .lane(name, &game)");
        require!(
            self.lanes.len() <= MOST_LANES,
            "the board has {} lanes, but has room for {MOST_LANES}",
            self.lanes.len()
        );
        let (mut lanes, mut description) = (Vec::new(), "The Strife board.".to_string());
        for (name, game) in &self.lanes {
            game.check()?;
            let last = game.layout.retire;
            require!(
                last <= LAST_TILE_DRAWN,
                "retire_tile is {last}, but a picture has room for {LAST_TILE_DRAWN} tiles"
            );
            let chances = if self.shows_chances { landing_chances(game)? } else { Vec::new() };
            let face = |tile| Face {
                kinds: game.layout.kinds(tile),
                chance: chances.get(tile as usize).copied().map(percent),
            };
            let lane = Lane { name, terms: terms(game), faces: (0..=last).map(face).collect() };
            description += &in_words(&lane);
            lanes.push(lane);
        }
        if let (Some(play), Some(lane)) = (&self.path, self.lane_of_path()?) {
            let tiles: Vec<String> = play.states().iter().map(|state| state.tile().to_string()).collect();
            description += &format!(" One {} game stands on {}.", self.lanes[lane].0, tiles.join(", "));
        }
        Ok((lanes, description))
    }

    fn lane_of_path(&self) -> Result<Option<usize>> {
        let Some(play) = &self.path else { return Ok(None) };
        let lane = self.lanes.iter().position(|(_, game)| require_same_rules(game, play).is_ok());
        lane.map(Some).ok_or_else(|| Error::new("the path comes from a game that is none of the board's lanes"))
    }
}

fn terms(game: &Strife) -> String {
    let mut salaries: Vec<String> = game.salaries.iter().map(dollars).collect();
    let last = salaries.pop().unwrap_or_default();
    let others = if salaries.is_empty() { String::new() } else { salaries.join(", ") + " or " };
    format!("starts with {}, and draws a salary of {others}{last}.", dollars(game.starting_money))
}

fn percent(chance: f64) -> String {
    format!("{:.1}%", 100.0 * chance).replace("100.0", "100")
}

fn in_words(lane: &Lane<'_>) -> String {
    let tiles_of = |kind: TileKind| {
        let tiles =
            lane.faces.iter().enumerate().filter(|(_, face)| face.kinds.contains(&kind)).map(|(tile, face)| {
                face.chance.as_ref().map_or(tile.to_string(), |chance| format!("{tile} ({chance})"))
            });
        let tiles = tiles.collect::<Vec<_>>().join(", ");
        format!("{} {}", kind.name(), if tiles.is_empty() { "nowhere" } else { &tiles })
    };
    let [career, house, retire] = [RedTile::Career, RedTile::House, RedTile::Retire].map(TileKind::Red);
    let kinds = [TileKind::Strife, TileKind::Payday, career, house, retire].map(tiles_of);
    format!(" {0} {1} {0}: {2}.", lane.name, lane.terms, kinds.join("; "))
}

/// For each tile. Nobody goes back, so the mean visits to a tile are the chance of landing there.
fn landing_chances(game: &Strife) -> Result<Vec<f64>> {
    // Money has no say in where a player lands, and without it there is one state for each tile.
    let visits = game.salaries([0]).cards([0]).house_prices([0]).visits(StrifeState::tile)?;
    Ok((0..=game.layout.retire).map(|tile| visits.mean(&tile)).collect())
}

shown!([] Board, board => board.picture().map(Page::of_picture));

/// The board in words.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.survey() {
            Ok((_, description)) => f.write_str(&description),
            Err(error) => write!(f, "Error: {error}"),
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.lanes.iter().map(|(name, _)| name).collect::<Vec<_>>()).finish()
    }
}
