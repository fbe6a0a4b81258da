use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use super::transcript;
use crate::dice::Die;
use crate::engine::{
    Best, BestByRounds, Closest, Computer, Equilibrium, Extent, Forecast, OverTime, Play, Seats, Simulation, Solution,
    Standings, Sweep, SweepGrid, Transitions, Visits,
};
use crate::error::Error;
use crate::integer::Integer;
use crate::rules::ChoiceGame;
use crate::stats::{Comparison, Distribution, Estimate, Fit, Fraction, Fractions, HasWeights, Tally, Weighted};
use crate::text::{self, Name, counted};
use crate::view::charts::{
    Animation, BarChart, Chart, Histogram, Slider, StrategyGrid, SweepChart, ToChart, chart_of_mixes, chart_of_values,
};
use crate::view::listing::Listing;
use crate::view::words::midgame::Places;
use crate::view::words::{Page, choices, comparison, fit, fractions, midgame, mixes, results, sweeps};

/// Lets a notebook cell end in a result, and show it: a transcript, a table, a chart or a readable error.
///
/// The kernel calls this by itself. It works for a `Result` too, so a cell's last line needs no `?`.
pub trait Show {
    /// Prints the value in the form that the evcxr kernel reads.
    fn evcxr_display(&self);
}

impl Show for Error {
    fn evcxr_display(&self) {
        Page::error(self).show();
    }
}

impl<T: Show + ?Sized> Show for &T {
    fn evcxr_display(&self) {
        T::evcxr_display(self);
    }
}

impl<T: Show> Show for Result<T, Error> {
    fn evcxr_display(&self) {
        match self {
            Ok(value) => value.evcxr_display(),
            Err(error) => error.evcxr_display(),
        }
    }
}

impl Show for Result<(), Error> {
    fn evcxr_display(&self) {
        if let Err(error) = self {
            error.evcxr_display();
        }
    }
}

fn show_plainly(result: Result<&dyn Display, &Error>) {
    result.map_or_else(Page::error, |value| Page::verbatim(&value.to_string())).show();
}

// Only inside a `Result`: on their own, these types keep the kernel's usual display.
macro_rules! show_results_of {
    ($($type:ty),*) => {$(
        impl Show for Result<$type, Error> {
            fn evcxr_display(&self) {
                show_plainly(self.as_ref().map(|value| value as &dyn Display));
            }
        }
    )*};
}
show_results_of!(bool, char, String, &str, f32, f64, u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl<T: Debug> Show for Result<Vec<T>, Error> {
    fn evcxr_display(&self) {
        self.as_ref().map_or_else(Page::error, |values| Page::verbatim(&format!("{values:?}"))).show();
    }
}

/// One of impish's own results. It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a chart, a table or another of impish's results. Is a `?` missing?"
)]
pub trait Exhibit {
    fn exhibit(&self) -> Result<Page, Error>;
}

/// Gives a type its form in a notebook and in a handout.
macro_rules! shown {
    ([$($generics:tt)*] $type:ty, $value:ident => $page:expr) => {
        impl<$($generics)*> $crate::view::notebook::Exhibit for $type {
            fn exhibit(&self) -> $crate::error::Result<$crate::view::words::Page> {
                let $value = self;
                $page
            }
        }

        impl<$($generics)*> $crate::view::notebook::Show for $type {
            fn evcxr_display(&self) {
                $crate::view::words::Page::or_error($crate::view::notebook::Exhibit::exhibit(self)).show();
            }
        }
    };
}
pub(crate) use shown;

fn drawn(chart: &dyn ToChart) -> Result<Page, Error> {
    chart.to_chart()?.picture().map(Page::of_picture)
}

/// The table has the notes, so the chart leaves them out.
fn drawn_above(chart: Chart, table: &Page) -> Result<Page, Error> {
    Ok(Page::of_picture(Chart { remarks: Vec::new(), ..chart }.picture()?).then(table))
}

shown!([State, Outcome] Play<State, Outcome>, play => Ok(transcript::of(play)));
shown!([] Estimate, estimate => Ok(Page::verbatim(&estimate.to_string())));
shown!([] Chart, chart => drawn(chart));
shown!([] Animation, animation => Ok(animation.page()));
shown!([] Slider, slider => slider.page());
shown!([X, Y] SweepGrid<X, Y>, grid => drawn(grid));

/// A chart that is still being put together prints as the finished one does, or as its error.
macro_rules! shown_as_charts {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        shown!([$($generics)*] $type, chart => drawn(chart));

        impl<$($generics)*> Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.to_chart() {
                    Ok(chart) => Display::fmt(&chart, f),
                    Err(error) => write!(f, "Error: {error}"),
                }
            }
        }

        impl<$($generics)*> Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({:?})", stringify!($type), self.to_string())
            }
        }
    )*};
}
shown_as_charts!(
    [] Histogram, [] BarChart, [] SweepChart, [N: Integer] OverTime<Distribution<N>>, [N: Integer] OverTime<Tally<N>>
);

/// Gives a type its notebook form, the same as plain text for `Display`, and a short `Debug`.
macro_rules! shown_as_page {
    ([$($generics:tt)*] $type:ty, $value:ident => $page:expr, debug: $debug:expr $(, above it: $chart:expr)?) => {
        shown!([$($generics)*] $type, $value => {
            let page = $page;
            $(let page = drawn_above($chart.chart(), &page)?;)?
            Ok(page)
        });

        impl<$($generics)*> Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $value = self;
                f.write_str(&$page.plain)
            }
        }

        impl<$($generics)*> Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $value = self;
                f.write_str(&$debug)
            }
        }
    };
}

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

shown!([] Fraction, fraction => Ok(Page::verbatim(&fraction.to_string())));
shown!([T: Debug] Die<T>, die => die_with_chart(&die.weighted().named()).map(|page| below(die.words.as_deref(), page)));

/// Puts what a die's notation means above its odds.
fn below(words: Option<&str>, odds: Page) -> Page {
    let Some(words) = words else { return odds };
    let mut page = Page::default().paragraph(words).then(&odds);
    page.png = odds.png;
    page
}

fn die_with_chart(faces: &Weighted<Name>) -> Result<Page, Error> {
    faces.require_sound()?;
    let table = results::distribution(faces);
    match results::as_numbers(faces).filter(|numbers| numbers.values.len() > 1) {
        Some(_) => drawn_above(chart_of_values(faces)?, &table),
        None => Ok(table),
    }
}

impl<T: Debug> Display for Die<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&below(self.words.as_deref(), results::distribution(&self.weighted().named())).plain)
    }
}

impl<T: Debug> Debug for Die<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Die({})", results::brief(&self.weighted().named()))
    }
}

shown_as_page!([T: Debug] Visits<T>,
    visits => midgame::visits(&Places::of(visits), midgame::MOST_ROWS),
    debug: format!("Visits({})", counted(visits.places.len() as u64, "place")), above it: visits);

shown_as_page!([T] Forecast<T>,
    it => Page::default().paragraph(&format!(
        "A forecast for {}. From the start, the chance is {}, with {} turns to go on average.",
        counted(it.chances.len() as u64 - 1, "state"), text::number(it.chances[0]), text::number(it.turns_left[0]),
    )),
    debug: format!("Forecast({})", it.chances[0]));

shown!([] Transitions, chain => {
    let diagram = match chain.require_room_to_draw() {
        Ok(()) => Page::of_picture(chain.picture()?),
        Err(why) => Page::default().paragraph(&format!("No diagram: {why}.")),
    };
    Ok(diagram.then(&midgame::transitions(chain)))
});

impl Display for Transitions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&midgame::transitions(self).plain)
    }
}

impl Debug for Transitions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Transitions({})", counted(self.names.len() as u64 - 1, "state"))
    }
}

shown_as_page!([State: Debug, Choice: Debug] Best<State, Choice>, best => choices::best(best), debug: format!("Best({})", best.value()));
shown_as_page!([State, Choice] BestByRounds<State, Choice>, best => choices::by_rounds(best), debug: format!("BestByRounds({})", best.value()));
shown_as_page!([] Standings, standings => choices::standings(standings), debug: format!("Standings({:?})", standings.names));
shown_as_page!([] Seats, seats => choices::seats(seats), debug: format!("Seats({:?})", seats.chances()));
shown_as_page!([G: ChoiceGame] Computer<'_, G>, it => choices::computer(it.playouts), debug: format!("Computer({} playouts)", it.playouts));
shown!([] StrategyGrid, grid => drawn(grid));

shown!([State, View: Debug + Eq + Hash, Choice: Debug + PartialEq] Equilibrium<State, View, Choice>, it => {
    let lines = it.lines(None, Extent::Arising(mixes::MOST_LINES));
    let table = mixes::page(&lines);
    if lines.lines.is_empty() { Ok(table) } else { drawn_above(chart_of_mixes(lines), &table) }
});

impl<State, View: Debug + Eq + Hash, Choice: Debug + PartialEq> Display for Equilibrium<State, View, Choice> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&mixes::page(&self.lines(None, Extent::Arising(mixes::MOST_LINES))).plain)
    }
}

impl<State, View, Choice> Debug for Equilibrium<State, View, Choice> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Equilibrium({}, with a gap of {:e})", self.value(), self.gap())
    }
}

impl Display for StrategyGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.page().plain)
    }
}

impl Debug for StrategyGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StrategyGrid({})", counted(self.cells.len() as u64, "cell"))
    }
}

shown_as_page!([] Comparison, both => comparison::page(both),
    debug: format!("Comparison(below {}, level {}, above {})", both.below(), both.level(), both.above()));

shown_as_page!([] Fit, result => fit::page(result),
    debug: format!("Fit({:?}, p = {})", result.verdict(), result.p_value()));

shown_as_page!([] Listing, listing => listing.page(), debug: format!("Listing({} lines)", listing.page().plain.lines().count()));

shown_as_page!([T] Sweep<T>, sweep => sweeps::table(&sweep.series),
    debug: format!("Sweep({})", counted(sweep.series.figures.len() as u64, "setting")), above it: sweep);

shown_as_page!([T] Closest<T>, it => sweeps::chosen(&it.sweep.series, it.around, it.best, it.aim),
    debug: format!("Closest({}: {})", it.sweep.series.axis.names[it.best].text, it.figure()));

impl<X, Y> Display for SweepGrid<X, Y> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sweeps::grid(&self.axes, &self.label, &self.figures).plain)
    }
}

impl<X, Y> Debug for SweepGrid<X, Y> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SweepGrid({} by {})", self.axes[0].names.len(), self.axes[1].names.len())
    }
}
