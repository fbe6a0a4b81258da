//! Draws the pictures in the README and the manual: `cargo run --example pictures FOLDER`
use std::path::PathBuf;

use impish::prelude::*;

fn main() -> Result<(), Error> {
    let folder = std::env::args_os().nth(1).map_or_else(std::env::temp_dir, PathBuf::from);
    let (college, career) = (Strife::college(), Strife::career());
    Histogram::new()
        .series("College", college.simulate(Trials::new(10_000).seed(1))?.outcomes())
        .series("Career", career.simulate(Trials::new(10_000).seed(2))?.outcomes())
        .title("The Game of Strife: 10,000 games each way")
        .save(folder.join("strife.png"))?;
    Board::new().lane("College", &college).lane("Career", &career).save(folder.join("board.png"))?;

    let chase = Chase::default();
    chase.play_seed(1)?.watch()?.save(folder.join("chase.svg"))?;
    convergence(&chase, Trials::new(1_000_000).seed(1), |fate| *fate == Fate::Escaped)?
        .save(folder.join("convergence.png"))?;
    println!("The pictures are in {}", folder.display());
    Ok(())
}
