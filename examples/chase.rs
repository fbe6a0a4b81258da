//! One chase: `cargo run --example chase`
use impish::prelude::*;

fn main() -> Result<(), Error> {
    let chase = Chase::default().imp_speed(1..=7).golem_speed(3..=4).head_start(5).exit(50);
    println!("{}", chase.play()?);
    Ok(())
}
