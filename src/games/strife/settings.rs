use std::collections::BTreeMap;
use std::fmt;

use super::arguments::{Dollars, List};
use super::tiles::{Layout, Tile};
use crate::games::whole::Whole;
use crate::integer::Integer;

const COLLEGE_TITLES: [&str; 5] =
    ["Dragon Dentist", "Moat Engineer", "Potion Chemist", "Goblin Attorney", "Royal Astronomer"];
const CAREER_TITLES: [&str; 5] =
    ["Gargoyle Polisher", "Drawbridge Operator", "Troll Toll Collector", "Broom Mechanic", "Dungeon Decorator"];

/// The Game of Strife: one player walks a board, earning and spending. The outcome is the final money, in dollars.
///
/// Each turn the player rolls and moves, but stops on reaching a red tile: CAREER, HOUSE or RETIRE. Landing on or
/// passing a PAYDAY pays one salary. Landing on a STRIFE tile draws a card, with replacement. CAREER gives a salary to
/// a player who has none, HOUSE buys a house, and RETIRE pays half a salary (rounded toward zero) and ends the game.
///
/// | Setting | [`college`](Self::college) | [`career`](Self::career) |
/// |---|---|---|
/// | [`starting_money`](Self::starting_money) | -20,000 | 5,000 |
/// | [`salaries`](Self::salaries), in thousands | 50, 70, 90, 110, 130 | 40, 50, 60, 70, 80 |
/// | [`salary_at_start`](Self::salary_at_start) | `false` | `true` |
/// | [`strife_tiles`](Self::strife_tiles) | 1, 4, 7, 13, 18, 23, 29 | 2, 7, 13, 18, 23, 29 |
/// | [`payday_tiles`](Self::payday_tiles) | 10, 16, 27 | 5, 10, 16, 27 |
/// | [`cards`](Self::cards), in thousands | 5, 10, -1, -2, -5 | the same |
/// | [`house_prices`](Self::house_prices), in thousands | 25, 40, 55, 70 | the same |
/// | [`career_tile`](Self::career_tile), [`house_tile`](Self::house_tile), [`retire_tile`](Self::retire_tile) | 9, 17, 30 | the same |
/// | [`die`](Self::die) | 6 | the same |
///
/// Each setter gives a changed copy, and leaves the original as it was. Settings are checked when the game is played:
/// an empty list, a die with no sides, a tile off the board or listed twice, a payday before there is a salary, and
/// amounts that could overflow are errors. A tile of several kinds does them all, in the order told above.
///
/// ```
/// # use impish::prelude::*;
/// let dearer = Strife::college().starting_money(-60_000);
/// assert!(dearer.exact()?.outcomes().mean()? < Strife::career().exact()?.outcomes().mean()?);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[must_use]
pub struct Strife {
    pub(crate) starting_money: i64,
    pub(crate) salaries: Vec<i64>,
    /// The places in `salaries`, for the dice to pick from, so that a salary keeps its title.
    pub(super) jobs: Vec<usize>,
    pub(super) job_titles: Vec<String>,
    pub(crate) salary_at_start: bool,
    pub(crate) cards: Vec<i64>,
    pub(crate) house_prices: Vec<i64>,
    pub(crate) die: u32,
    pub(crate) layout: Layout,
    /// The layout, tile by tile.
    pub(super) tiles: Vec<Tile>,
    /// The settings that were given a number which doesn't fit, for the check to refuse.
    pub(super) misfits: BTreeMap<&'static str, Whole>,
}

impl Strife {
    /// The player starts in debt, and draws a higher salary on the CAREER tile.
    pub fn college() -> Strife {
        Strife {
            starting_money: -20_000,
            salaries: vec![50_000, 70_000, 90_000, 110_000, 130_000],
            jobs: Vec::new(),
            job_titles: COLLEGE_TITLES.map(String::from).to_vec(),
            salary_at_start: false,
            cards: vec![5_000, 10_000, -1_000, -2_000, -5_000],
            house_prices: vec![25_000, 40_000, 55_000, 70_000],
            die: 6,
            layout: Layout {
                strife: vec![1, 4, 7, 13, 18, 23, 29],
                paydays: vec![10, 16, 27],
                career: 9,
                house: 17,
                retire: 30,
            },
            tiles: Vec::new(),
            misfits: BTreeMap::new(),
        }
        .with(|_| {})
    }

    /// The player starts with a little money and a lower salary, and meets one more payday.
    pub fn career() -> Strife {
        Strife::college()
            .starting_money(5_000)
            .salaries([40_000, 50_000, 60_000, 70_000, 80_000])
            .job_titles(CAREER_TITLES)
            .salary_at_start(true)
            .strife_tiles([2, 7, 13, 18, 23, 29])
            .payday_tiles([5, 10, 16, 27])
    }

    /// The money at the start. A loan is negative.
    pub fn starting_money(&self, dollars: impl Dollars) -> Strife {
        self.with_money(dollars.dollars())
    }

    /// The salaries, each equally likely.
    pub fn salaries(&self, dollars: impl List<i64>) -> Strife {
        self.with(|game| game.salaries = dollars.as_ref().to_vec())
    }

    /// The job titles in the transcript, in the order of the salaries. If there are too few, they are used again.
    pub fn job_titles<Title: ToString>(&self, titles: impl AsRef<[Title]>) -> Strife {
        self.with(|game| game.job_titles = titles.as_ref().iter().map(Title::to_string).collect())
    }

    /// Whether the salary is drawn at the start, and not on the CAREER tile.
    pub fn salary_at_start(&self, at_start: bool) -> Strife {
        self.with(|game| game.salary_at_start = at_start)
    }

    /// What the STRIFE cards add to the money, each equally likely. A loss is negative.
    pub fn cards(&self, dollars: impl List<i64>) -> Strife {
        self.with(|game| game.cards = dollars.as_ref().to_vec())
    }

    /// What a house can cost, each equally likely.
    pub fn house_prices(&self, dollars: impl List<i64>) -> Strife {
        self.with(|game| game.house_prices = dollars.as_ref().to_vec())
    }

    /// The number of sides on the die.
    pub fn die(&self, sides: impl Integer) -> Strife {
        self.with_number("die", sides.widen(), |game| &mut game.die)
    }

    /// The tiles that draw a card when landed on.
    pub fn strife_tiles(&self, tiles: impl List<u32>) -> Strife {
        self.with(|game| game.layout.strife = tiles.as_ref().to_vec())
    }

    /// The tiles that pay a salary when landed on or passed.
    pub fn payday_tiles(&self, tiles: impl List<u32>) -> Strife {
        self.with(|game| game.layout.paydays = tiles.as_ref().to_vec())
    }

    /// The red tile where a player with no salary draws one.
    pub fn career_tile(&self, tile: impl Integer) -> Strife {
        self.with_number("career_tile", tile.widen(), |game| &mut game.layout.career)
    }

    /// The red tile where the player buys a house.
    pub fn house_tile(&self, tile: impl Integer) -> Strife {
        self.with_number("house_tile", tile.widen(), |game| &mut game.layout.house)
    }

    /// The last tile, at most 10,000.
    pub fn retire_tile(&self, tile: impl Integer) -> Strife {
        self.with_number("retire_tile", tile.widen(), |game| &mut game.layout.retire)
    }

    fn with_money(&self, dollars: i64) -> Strife {
        self.with(|game| game.starting_money = dollars)
    }

    fn with_number(&self, name: &'static str, number: i128, field: fn(&mut Strife) -> &mut u32) -> Strife {
        self.with(|game| match u32::try_from(number) {
            Ok(number) => {
                *field(game) = number;
                game.misfits.remove(name);
            }
            Err(_) => _ = game.misfits.insert(name, Whole(number)),
        })
    }

    /// A changed copy, with the look-up tables brought up to date.
    fn with(&self, change: impl FnOnce(&mut Strife)) -> Strife {
        let mut game = self.clone();
        change(&mut game);
        game.rebuild_tables();
        game
    }

    fn rebuild_tables(&mut self) {
        self.jobs = (0..self.salaries.len()).collect();
        self.tiles = self.layout.tiles();
    }
}

impl fmt::Debug for Strife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strife")
            .field("starting_money", &self.starting_money)
            .field("salaries", &self.salaries)
            .field("salary_at_start", &self.salary_at_start)
            .field("cards", &self.cards)
            .field("house_prices", &self.house_prices)
            .field("die", &self.die)
            .field("layout", &self.layout)
            .finish_non_exhaustive()
    }
}
