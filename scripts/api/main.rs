//! Usage: impish-api RUSTDOC_JSON. Prints one public item on each line.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args_os().nth(1).ok_or("name rustdoc's JSON file")?;
    print!("{}", public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?);
    Ok(())
}
