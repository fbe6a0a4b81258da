//! Counts, odds, dice and whole tables in a notebook.

use std::fmt::{self, Debug, Display};

use super::exhibit::{drawn_above, shown, shown_as_page};
use crate::dice::{Die, Pool};
use crate::engine::{Simulation, Solution};
use crate::error::Result;
use crate::stats::{Decimal, Distribution, Estimate, Fraction, Fractions, HasWeights, Sample, Tally, Weighted};
use crate::text::{self, Name};
use crate::view::charts::{ToChart, chart_of_sample, chart_of_values};
use crate::view::listing::Listing;
use crate::view::words::{Page, fractions, results, roll, samples};

shown!([] Estimate, estimate => Ok(Page::verbatim(&estimate.to_string())));

shown_as_page!([] Listing, listing => listing.page(), debug: format!("Listing({} lines)", listing.page().plain.lines().count()));

shown_as_page!([T: Debug] Tally<T>, tally => results::tally(&tally.weighted().named(), tally.games()),
    debug: format!("Tally({})", results::brief(&tally.weighted().named())));

shown_as_page!([T: Debug] Distribution<T>, odds => results::distribution(&odds.weighted().named()),
    debug: format!("Distribution({})", results::brief(&odds.weighted().named())));

shown_as_page!([T: Debug] Simulation<T>,
    run => results::with_score(
        results::simulation(&run.outcomes().weighted().named(), run.turns(), run.seed()),
        run.score_label().map(|label| (label, run.scores().estimate_mean().map(|mean| mean.to_string()))),
    ).notes(&run.outcomes().weighted().remarks),
    debug: format!("Simulation({:?}, seed {})", run.outcomes(), run.seed()));

shown_as_page!([T: Debug] Solution<T>,
    odds => results::with_score(
        results::solution(&odds.outcomes().weighted().named(), odds.mean_turns(), odds.states()),
        odds.score_label().map(|label| (label, odds.mean_score().map(text::number))),
    ).notes(&odds.outcomes().weighted().remarks),
    debug: format!("Solution({:?})", odds.outcomes()));

shown_as_page!([T: Debug] Fractions<T>,
    odds => fractions::page(&odds.weighted().named(), &odds.chances, &odds.never_ends(), [odds.mean_turns().ok(), odds.mean_score().ok()])
        .notes(&odds.weighted().remarks),
    debug: format!("Fractions({})", results::brief(&odds.weighted().named())));

shown!([] Sample<f64>, sample => drawn_above(chart_of_sample(sample)?, &samples::decimals(sample)));
shown!([] Sample<(f64, f64)>, sample => drawn_above(sample.scatter().to_chart()?, &samples::pairs(sample)));

impl Display for Sample<f64> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&samples::decimals(self).plain)
    }
}

impl Display for Sample<(f64, f64)> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&samples::pairs(self).plain)
    }
}

impl<T: Decimal> Debug for Sample<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.some() {
            Ok(values) => write!(f, "Sample({}, from {:?})", text::counted(values.len() as u64, "value"), values[0]),
            Err(error) => write!(f, "Sample(Error: {error})"),
        }
    }
}

shown!([] Fraction, fraction => Ok(Page::verbatim(&fraction.to_string())));
shown!([T: Debug] Die<T>, die => die_with_chart(&die.weighted().named()).map(|page| below(die.words.as_deref(), page)));

shown!([T] Pool<T>, pool => pool.check().map(|()| Page::verbatim(&format!("{pool:?}"))));

/// Puts what a die's notation means above its odds.
fn below(words: Option<&str>, odds: Page) -> Page {
    let Some(words) = words else { return odds };
    let mut page = Page::default().paragraph(words).then(&odds);
    page.png = odds.png;
    page
}

fn die_with_chart(faces: &Weighted<Name>) -> Result<Page> {
    faces.require_sound()?;
    let table = roll::page(faces);
    match results::as_numbers(faces).filter(|numbers| numbers.values.len() > 1) {
        Some(_) => drawn_above(chart_of_values(faces)?, &table),
        None => Ok(table),
    }
}

impl<T: Debug> Display for Die<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&below(self.words.as_deref(), roll::page(&self.weighted().named())).plain)
    }
}

impl<T: Debug> Debug for Die<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Die({})", results::brief(&self.weighted().named()))
    }
}
