//! Turns the LaTeX on standard input into MathML, which browsers draw with no script. The argument is `block` or `inline`.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let display = if std::env::args().any(|word| word == "block") { MathDisplay::Block } else { MathDisplay::Inline };
    let latex = std::io::read_to_string(std::io::stdin())?;
    let settings = MathCoreConfig { annotation: true, ..MathCoreConfig::default() };
    let converter = LatexToMathML::new(settings, Vec::new()).map_err(|_| "the converter's settings were refused")?;
    print!("{}", converter.convert_with_local_state(&latex, display)?.mathml);
    Ok(())
}
