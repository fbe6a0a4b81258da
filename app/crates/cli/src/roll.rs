//! `./lab roll`: the odds of some dice notation, side by side, as plain text.

use impish::internals::parse;
use impish::{Dialect, Error};

use crate::totals;

/// Prints the odds of each piece of dice notation, side by side: ./lab roll '4d6kh3' '3d6+2'
#[derive(clap::Args)]
pub struct Options {
    /// Put each in single quotes, since the shell has its own meanings for ! > < * and brackets
    #[arg(required = true, allow_hyphen_values = true, value_parser = notation)]
    dice: Vec<String>,
    /// Read the notation as Roll20 does
    #[arg(long, conflicts_with = "foundry")]
    roll20: bool,
    /// Read the notation as Foundry does
    #[arg(long)]
    foundry: bool,
    /// Give every total a row of its own, however many there are
    #[arg(long)]
    all: bool,
}

/// It may start with one minus sign, as `-1d4+10` does.
fn notation(text: &str) -> Result<String, String> {
    if text.starts_with("--") { Err(format!("roll has no option {text}")) } else { Ok(text.to_string()) }
}

pub fn answer(options: &Options) -> Result<String, Error> {
    if options.dice.len() > 1 && options.dice.iter().any(|text| matches!(text.as_str(), "+" | "-" | "/")) {
        return Err(Error::new("a roll that has spaces in it needs quotes around it, as in: ./lab roll '2d6 + 3'"));
    }
    let dialect = options.roll20.then_some(Dialect::Roll20).or(options.foundry.then_some(Dialect::Foundry));
    let (mut names, mut dice, mut meanings) = (Vec::new(), Vec::new(), String::new());
    for text in &options.dice {
        let (name, (die, words)) = (text.trim().replace(char::is_control, " "), parse(dialect, text, command)?);
        meanings += &format!("{name}: {words}\n");
        names.push(name);
        dice.push(die);
    }
    totals::table(&names, &dice, &meanings, options.all)
}

fn command(dialect: Option<Dialect>, notation: &str) -> String {
    let option = dialect.map(|site| format!(" --{site:?}").to_lowercase()).unwrap_or_default();
    format!("./lab roll{option} '{}'", notation.replace('\'', r"'\''"))
}
