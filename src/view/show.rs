use std::fmt::{self, Debug, Display};

use super::page::Page;
use super::{Animation, Chart, Histogram, fit, results, sweeps, transcript};
use crate::engine::{Closest, Play, Simulation, Solution, Sweep, SweepGrid};
use crate::error::Error;
use crate::stats::{Comparison, Distribution, Estimate, Fit, HasWeights, Tally};
use crate::text::counted;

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

impl<State, Outcome> Show for Play<State, Outcome> {
    fn evcxr_display(&self) {
        transcript::page(self.transcript(), &self.postscript, self.seed()).show();
    }
}

impl Show for Estimate {
    fn evcxr_display(&self) {
        show_plainly(Ok(self));
    }
}

impl Show for Histogram {
    fn evcxr_display(&self) {
        self.chart().evcxr_display();
    }
}

impl Show for Chart {
    fn evcxr_display(&self) {
        Page::of_picture(self.picture()).show();
    }
}

impl Show for Animation {
    fn evcxr_display(&self) {
        Page::of_svg(&self.svg, &self.description).show();
    }
}

/// Gives a type its notebook form, the same as plain text for `Display`, and a short `Debug`.
macro_rules! shown_as_page {
    ([$($generics:tt)*] $type:ty, $value:ident => $page:expr, debug: $debug:expr $(, above it: $chart:expr)?) => {
        impl<$($generics)*> Show for $type {
            fn evcxr_display(&self) {
                let $value = self;
                let page = $page;
                $(let page = Page::of_picture($chart.picture()).then(&page);)?
                page.show();
            }
        }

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

shown_as_page!([T: Debug] Tally<T>, tally => results::tally(&tally.weighted().named(), tally.counts()),
    debug: format!("Tally({})", results::brief(&tally.weighted().named())));

shown_as_page!([T: Debug] Distribution<T>, odds => results::distribution(&odds.weighted().named()),
    debug: format!("Distribution({})", results::brief(&odds.weighted().named())));

shown_as_page!([T: Debug] Simulation<T>,
    run => results::simulation(&run.outcomes().weighted().named(), run.outcomes().counts(), run.turns(), run.seed()),
    debug: format!("Simulation({:?}, seed {})", run.outcomes(), run.seed()));

shown_as_page!([T: Debug] Solution<T>,
    odds => results::solution(&odds.outcomes().weighted().named(), odds.mean_turns(), odds.states()),
    debug: format!("Solution({:?})", odds.outcomes()));

shown_as_page!([] Comparison, both => results::comparison(both),
    debug: format!("Comparison(below {}, level {}, above {})", both.below(), both.level(), both.above()));

shown_as_page!([] Fit, result => fit::page(result),
    debug: format!("Fit({:?}, p = {})", result.verdict(), result.p_value()));

shown_as_page!([T] Sweep<T>, sweep => sweeps::table(&sweep.axis, &sweep.label, &sweep.figures),
    debug: format!("Sweep({})", counted(sweep.figures.len() as u64, "setting")), above it: sweep.chart());

shown_as_page!([T] Closest<T>,
    it => sweeps::closest(&it.sweep.axis, &it.sweep.label, &it.sweep.figures, it.best, it.target),
    debug: format!("Closest({}: {})", it.sweep.axis.names[it.best].text, it.figure()));

impl<X, Y> Show for SweepGrid<X, Y> {
    fn evcxr_display(&self) {
        self.chart().evcxr_display();
    }
}

impl<X, Y> Display for SweepGrid<X, Y> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sweeps::grid_table(&self.axes, &self.label, &self.figures).plain)
    }
}

impl<X, Y> Debug for SweepGrid<X, Y> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SweepGrid({} by {})", self.axes[0].names.len(), self.axes[1].names.len())
    }
}
