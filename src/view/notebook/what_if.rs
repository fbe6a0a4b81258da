//! Comparisons, checks of counts and sweeps in a notebook.

use std::fmt::{self, Debug, Display};

use super::exhibit::{drawn, shown, shown_as_page};
use crate::engine::{Closest, Sweep, SweepGrid};
use crate::stats::{Comparison, Fit};
use crate::text::counted;
use crate::view::words::{comparison, fit, sweeps};

shown_as_page!([] Comparison, both => comparison::page(both),
    debug: format!("Comparison(below {}, level {}, above {})", both.below(), both.level(), both.above()));

shown_as_page!([] Fit, result => fit::page(result),
    debug: format!("Fit({:?}, p = {})", result.verdict(), result.p_value()));

shown_as_page!([T] Sweep<T>, sweep => sweeps::table(&sweep.series),
    debug: format!("Sweep({})", counted(sweep.series.figures.len() as u64, "setting")), above it: sweep);

shown_as_page!([T] Closest<T>, it => sweeps::chosen(&it.sweep.series, it.around, it.best, it.aim),
    debug: format!("Closest({}: {})", it.sweep.series.axis.names[it.best].text, it.figure()));

shown!([X, Y] SweepGrid<X, Y>, grid => drawn(grid));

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
