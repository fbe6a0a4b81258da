//! The numbered choices, and what a typed line means.

use crate::text::{Name, commas};

/// Choices go on one line if they fit in this many characters.
const LINE: usize = 72;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    /// Its place among the choices.
    Choice(usize),
    Hint,
    Undo,
    Help,
    Quit,
}

const COMMANDS: [(&str, Answer); 4] =
    [("hint", Answer::Hint), ("undo", Answer::Undo), ("help", Answer::Help), ("quit", Answer::Quit)];

pub struct Menu {
    names: Vec<String>,
    /// Where a choice's name is another's number, a bare number is a name, and a place in the list needs a `#`.
    numbers_clash: bool,
    can_undo: bool,
}

/// The words and numbers of a name, so that `keep 2 3` is `Keep([2, 3])`.
fn words(text: &str) -> Vec<String> {
    let is_padding = |char: char| char.is_whitespace() || "()[]{},:!?\"'".contains(char);
    text.split(is_padding).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The same without the names of fields, so that `bet 1` is `Bet { gold: 1 }`.
fn values(name: &str) -> Vec<String> {
    words(&Vec::from_iter(name.split(' ').filter(|word| !word.ends_with(':'))).join(" "))
}

impl Menu {
    pub fn new(names: Vec<Name>) -> Menu {
        let is_anothers_number = |(number, name): (usize, &Name)| {
            name.text.parse().is_ok_and(|own: usize| own != number && (1..=names.len()).contains(&own))
        };
        let numbers_clash = (1..).zip(&names).any(is_anothers_number);
        Menu { names: names.into_iter().map(|name| name.text).collect(), numbers_clash, can_undo: true }
    }

    /// It then has no button for that.
    pub fn without_undo(self) -> Menu {
        Menu { can_undo: false, ..self }
    }

    fn number(&self, place: usize) -> String {
        format!("{}{}", if self.numbers_clash { "#" } else { "" }, place + 1)
    }

    pub fn text(&self) -> String {
        let item = |(place, name): (usize, &String)| format!("  {}) {name}", self.number(place));
        let items: Vec<String> = self.names.iter().enumerate().map(item).collect();
        let is_short = items.iter().map(|item| item.chars().count() + 2).sum::<usize>() <= LINE;
        let mut text = items.join(if is_short { "  " } else { "\n" });
        if self.numbers_clash {
            text += "\nType the choice itself, or # and its place in the list.";
        }
        for (command, _) in COMMANDS.iter().filter(|(command, _)| !self.named(command).is_empty()) {
            text += &format!("\nHere, {command} is one of the game's choices. For the command, type /{command}.");
        }
        text
    }

    /// A label for each choice and each command, with a line that can mean nothing else.
    pub fn buttons(&self) -> Vec<(String, String)> {
        let choices = (1..).zip(&self.names).map(|(number, name)| (name.clone(), format!("#{number}")));
        let commands = COMMANDS.iter().filter(|command| self.can_undo || command.1 != Answer::Undo);
        choices.chain(commands.map(|(command, _)| (command.to_string(), format!("/{command}")))).collect()
    }

    /// The choices that have this name: exactly, or else in any letter case and with any brackets.
    fn named(&self, line: &str) -> Vec<usize> {
        let places =
            |fits: &dyn Fn(&str) -> bool| Vec::from_iter((0..self.names.len()).filter(|&it| fits(&self.names[it])));
        let (exact, wanted) = (places(&|name| name == line), words(line));
        if exact.is_empty() && !wanted.is_empty() {
            places(&|name| words(name) == wanted || values(name) == wanted)
        } else {
            exact
        }
    }

    /// The error says what to type instead.
    pub fn read(&self, line: &str) -> Result<Answer, String> {
        let digits = line.strip_prefix('#').or(Some(line).filter(|_| !self.numbers_clash));
        let place = digits.and_then(|digits| digits.trim().parse::<usize>().ok()?.checked_sub(1));
        if let Some(place) = place.filter(|&place| place < self.names.len()) {
            return Ok(Answer::Choice(place));
        }
        let command = COMMANDS.iter().find(|command| command.0.eq_ignore_ascii_case(line.trim_start_matches('/')));
        let range = format!("from {} to {}", self.number(0), self.number(self.names.len() - 1));
        match (&self.named(line)[..], command) {
            (&[place], _) => Ok(Answer::Choice(place)),
            ([], Some(command)) => Ok(command.1),
            ([], None) => {
                Err(format!("{line:.40} is not a choice. Type a choice's name, or a number {range}, or help."))
            }
            (several, _) => Err(format!("{} choices have that name. Type a number {range}.", commas(several.len()))),
        }
    }
}
