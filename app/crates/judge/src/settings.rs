//! The exercises' numbers, as a teacher has changed them with `--set NAME=VALUE`.

use std::str::FromStr;

use impish::internals::{Call, READINGS, Reading, STANDARD};
use impish::{Error, Game, Race, Strife};

use crate::moves::Runner;

type Result<T> = std::result::Result<T, Error>;

macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(Error::new(format!($($message)+)));
        }
    };
}

/// Exact odds are worked out again for each hand-in, and beyond this they take too long.
const LONGEST_COURSE: u32 = 500;

const CHASE: &str = "imp_speed, golem_speed, head_start, exit, golem_must_pass, capture_beats_exit";
const RACE: &str = "finish, mario_moves, mario_speed, bowser_speed, mario_start, bowser_start, allow_ties";
const STRIFE: &str = "starting_money, salaries, salary_at_start, cards, house_prices, die, strife_tiles, payday_tiles, \
                      career_tile, house_tile, retire_tile";

pub(crate) struct Settings {
    pub chase: Call,
    /// Those that pass, the default first.
    pub readings: Vec<Reading>,
    pub race: RaceRules,
    pub college: Strife,
    pub career: Strife,
}

pub(crate) struct RaceRules {
    pub finish: u32,
    /// Mario, then Bowser.
    pub runners: [Runner; 2],
    pub starts: [u32; 2],
    pub allows_ties: Option<bool>,
}

impl RaceRules {
    pub fn game(&self) -> Race {
        let [mario, bowser] = self.runners;
        Race::default()
            .finish(self.finish)
            .mario_moves(mario.moves.0, mario.moves.1)
            .mario_speed(mario.speed.0..=mario.speed.1)
            .bowser_speed(bowser.speed.0..=bowser.speed.1)
            .mario_start(self.starts[0])
            .bowser_start(self.starts[1])
            .allow_ties(self.allows_ties == Some(true))
    }
}

impl Settings {
    pub fn new(changes: &[String]) -> Result<Settings> {
        let runners = [
            Runner { name: "Mario", moves: (1, 2), speed: (1, 10) },
            Runner { name: "Bowser", moves: (1, 1), speed: (1, 2) },
        ];
        let race = RaceRules { finish: 100, runners, starts: [0, 0], allows_ties: None };
        let (college, career) = (Strife::college(), Strife::career());
        let mut settings = Settings { chase: STANDARD, readings: READINGS.to_vec(), race, college, career };
        for change in changes {
            let (name, value) = split(change)?;
            settings.change(&name, value).map_err(|error| Error::new(format!("--set {change}: {error}")))?;
        }
        settings.check()?;
        Ok(settings)
    }

    fn change(&mut self, name: &str, value: &str) -> Result<()> {
        let race = &mut self.race;
        match name {
            "imp_speed" => self.chase.imp = pair(value)?,
            "golem_speed" => self.chase.golem = pair(value)?,
            "head_start" => self.chase.head_start = number(value)?,
            "exit" => self.chase.exit = number(value)?,
            "golem_must_pass" | "capture_beats_exit" => {
                let wanted = truth(value)?;
                let point = |it: &Reading| if name == "golem_must_pass" { it.must_pass } else { it.capture_wins };
                self.readings.retain(|reading| point(reading) == wanted);
                require!(!self.readings.is_empty(), "this rule is set to both true and false");
            }
            "finish" => race.finish = number(value)?,
            "mario_moves" => {
                require!(value.contains(['/', ',']) || value.contains(" in "), "write the chance like 6/10");
                race.runners[0].moves = pair(value)?;
            }
            "mario_speed" => race.runners[0].speed = pair(value)?,
            "bowser_speed" => race.runners[1].speed = pair(value)?,
            "mario_start" => race.starts[0] = number(value)?,
            "bowser_start" => race.starts[1] = number(value)?,
            "allow_ties" => race.allows_ties = Some(truth(value)?),
            _ => match name.split_once('.') {
                Some(("college", name)) => self.college = changed(&self.college, name, value)?,
                Some(("career", name)) => self.career = changed(&self.career, name, value)?,
                _ => {
                    (self.college, self.career) =
                        (changed(&self.college, name, value)?, changed(&self.career, name, value)?)
                }
            },
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let Call { imp, golem, head_start, exit } = self.chase;
        self.chase.chase().check()?;
        self.race.game().check()?;
        self.college.check().map_err(|error| Error::new(format!("for college, {error}")))?;
        self.career.check().map_err(|error| Error::new(format!("for career, {error}")))?;
        require!(
            0 < head_start && head_start < exit,
            "head_start is {head_start}, but must lie between 0 and the exit, {exit}"
        );
        require!(imp.0 > 0 && golem.0 > 0, "to check a chase, imp_speed and golem_speed must start at 1 or more");
        let RaceRules { finish, runners, starts, .. } = self.race;
        require!(starts.iter().all(|&start| start < finish), "Mario and Bowser must start before the finish, {finish}");
        let longest = [exit, finish, imp.1, golem.1, runners[0].speed.1, runners[1].speed.1].into_iter().max();
        require!(longest <= Some(LONGEST_COURSE), "an exit, a finish line or a speed can be at most {LONGEST_COURSE}");
        Ok(())
    }
}

fn changed(game: &Strife, name: &str, value: &str) -> Result<Strife> {
    Ok(match name {
        "starting_money" => game.starting_money(number::<i64>(value)?),
        "salaries" => game.salaries(list::<i64>(value)?),
        "salary_at_start" => game.salary_at_start(truth(value)?),
        "cards" => game.cards(list::<i64>(value)?),
        "house_prices" => game.house_prices(list::<i64>(value)?),
        "die" => game.die(number::<u32>(value)?),
        "strife_tiles" => game.strife_tiles(list::<u32>(value)?),
        "payday_tiles" => game.payday_tiles(list::<u32>(value)?),
        "career_tile" => game.career_tile(number::<u32>(value)?),
        "house_tile" => game.house_tile(number::<u32>(value)?),
        "retire_tile" => game.retire_tile(number::<u32>(value)?),
        _ => Err(Error::new(format!(
            "there is no such setting. The chase has {CHASE}. The race has {RACE}. Strife has {STRIFE}"
        )))?,
    })
}

/// A setting of a game that is not being checked would change nothing.
pub(crate) fn require_use(changes: &[String], games: &[&str]) -> Result<()> {
    for change in changes {
        let (name, _) = split(change)?;
        let is_in = |names: &str| names.split(", ").any(|known| known == name);
        let (owner, users) = match name.split_once('.') {
            Some((lane, _)) => (lane, vec![lane]),
            None if is_in(CHASE) => ("the chase", vec!["chase", "chase-seconds", "picture"]),
            None if is_in(RACE) => ("the race", vec!["race", "race-turns"]),
            None => ("Strife", vec!["college", "career"]),
        };
        require!(
            games.iter().any(|game| users.contains(game)),
            "--set {change} is a setting of {owner}, which this check doesn't use"
        );
    }
    Ok(())
}

fn split(change: &str) -> Result<(String, &str)> {
    let parts = change.split_once('=').map(|(name, value)| (name.trim().replace('-', "_"), value.trim()));
    parts.ok_or_else(|| Error::new(format!("--set {change} needs a value, as in --set exit=80")))
}

fn number<N: FromStr>(text: &str) -> Result<N> {
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    let digits = text.replace([',', '_', '$'], "");
    let number = digits.trim().parse().ok().filter(|_| is_grouped);
    number.ok_or_else(|| Error::new(format!("'{text}' is not a whole number that this setting can take")))
}

fn list<N: FromStr>(text: &str) -> Result<Vec<N>> {
    let items: Vec<&str> = text.split([',', ' ', '[', ']', '(', ')']).filter(|item| !item.is_empty()).collect();
    let is_a_group = |item: &&str| item.len() > 1 && item.starts_with('0');
    require!(
        !items.iter().any(is_a_group),
        "commas separate the numbers of a list, so put none inside a number, as in 50000,70000"
    );
    items.into_iter().map(number).collect()
}

/// Two numbers with anything between, or one that stands for both.
fn pair(text: &str) -> Result<(u32, u32)> {
    let parts: Vec<&str> =
        text.split(|letter: char| !letter.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let is_whole = !text.starts_with('-') && !text.replace("..", "").contains('.');
    require!(is_whole && matches!(parts.len(), 1 | 2), "it takes two whole numbers, as in 1..=7");
    Ok((number(parts[0])?, number(parts[parts.len() - 1])?))
}

fn truth(text: &str) -> Result<bool> {
    text.to_lowercase().parse().map_err(|_| Error::new("it takes true or false"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use impish::Chase;

    #[test]
    fn with_no_change_the_games_are_the_exercises_own() {
        let settings = Settings::new(&[]).unwrap();
        assert_eq!((settings.chase.chase(), settings.race.game()), (Chase::default(), Race::default()));
    }

    #[test]
    fn values_are_read_as_teachers_write_them() {
        let changes = [
            "imp-speed=(2, 9)",
            "golem_speed=4-5",
            "mario_moves=6 in 10",
            "career.starting_money=-$1,500",
            "cards=[1, -2]",
        ];
        let settings = Settings::new(&changes.map(String::from)).unwrap();
        assert_eq!(settings.chase.chase(), Chase::default().imp_speed(2..=9).golem_speed(4..=5));
        assert_eq!(settings.race.game(), Race::default().mario_moves(6, 10));
        assert_eq!(settings.college, Strife::college().cards([1, -2]));
        assert_eq!(settings.career, Strife::career().cards([1, -2]).starting_money(-1_500));
        for bad in
            ["exit=8,0", "exit", "imp_speed=1.5", "mario_moves=0.6", "salaries=50,000", "exits=3", "exit=3", "die=0"]
        {
            assert!(Settings::new(&[bad.to_string()]).is_err(), "{bad}");
        }
    }
}
