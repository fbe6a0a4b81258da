//! The one program behind `./lab check` and `./lab roll`.

mod roll;
mod totals;

use std::io::{Write, stdin, stdout};
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "./lab")]
enum Command {
    /// Marks one hand-in, in lines of JSON. ./lab check starts this once for each.
    Check,
    Roll(roll::Options),
}

/// A reader such as `head` may stop early, which is no failure.
fn print(line: &str) {
    _ = writeln!(stdout(), "{line}");
}

fn main() -> ExitCode {
    let mut arguments = Vec::from_iter(std::env::args_os());
    // Dice may start with a minus sign, so clap takes all that follows the first of them for dice.
    if let [_, _, rest @ ..] = &mut arguments[..] {
        rest.sort_by_key(|word| word != "-h" && !word.to_string_lossy().starts_with("--"));
    }
    let answer = match Command::try_parse_from(arguments) {
        Ok(Command::Check) => {
            impish_judge::serve(&mut || stdin().lines().next()?.ok(), &mut print);
            return ExitCode::SUCCESS;
        }
        Ok(Command::Roll(options)) => roll::answer(&options).map_err(|error| error.to_string()),
        Err(help) if !help.use_stderr() => Ok(help.to_string().trim_end().to_string()),
        Err(error) => Err(error.to_string().trim_start_matches("error: ").trim_end().into()),
    };
    match answer {
        Ok(text) => print(&text),
        Err(error) => {
            eprintln!("lab: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
