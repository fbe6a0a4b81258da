//! One Game of Strife, then 10,000 each way: `cargo run --example strife [histogram.png]`
use std::path::PathBuf;

use impish::prelude::*;

fn main() -> Result<(), Error> {
    println!("{}\n", Strife::college().play()?);

    let college = Strife::college().simulate(10_000)?;
    let career = Strife::career().simulate(10_000)?;
    println!("{}\n", compare(("College", college.outcomes()), ("Career", career.outcomes()))?);

    let path = std::env::args_os().nth(1).map_or_else(|| std::env::temp_dir().join("strife.png"), PathBuf::from);
    Histogram::new()
        .series("College", college.outcomes())
        .series("Career", career.outcomes())
        .title("Money at retirement, 10,000 games each way")
        .save(&path)?;
    println!("The histogram is in {}", path.display());
    Ok(())
}
