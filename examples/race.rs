//! One race: `cargo run --example race`
use impish::prelude::*;

fn main() -> Result<(), Error> {
    println!("{}", Race::default().finish(100).play()?);
    Ok(())
}
