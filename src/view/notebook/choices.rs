//! Best play, equilibria and tournaments in a notebook.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use super::exhibit::{drawn, drawn_above, shown, shown_as_page};
use crate::engine::{Best, BestByRounds, Computer, Equilibrium, Extent, Playtest, Seats, Standings};
use crate::rules::ChoiceGame;
use crate::text::counted;
use crate::view::charts::{StrategyGrid, chart_of_mixes};
use crate::view::words::{choices, mixes};

shown_as_page!([State: Debug, Choice: Debug] Best<State, Choice>, best => choices::best(best), debug: format!("Best({})", best.value()));
shown_as_page!([State, Choice] BestByRounds<State, Choice>, best => choices::by_rounds(best), debug: format!("BestByRounds({})", best.value()));
shown_as_page!([] Standings, standings => choices::standings(standings), debug: format!("Standings({:?})", standings.names));
shown_as_page!([] Seats, seats => choices::seats(seats), debug: format!("Seats({:?})", seats.chances()));
shown_as_page!([] Playtest, it => choices::playtest(it), debug: format!("Playtest({:?})", it.seats().chances()), above it: it);
shown_as_page!([G: ChoiceGame] Computer<'_, G>, it => choices::computer(it.playouts), debug: format!("Computer({} playouts)", it.playouts));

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

shown!([] StrategyGrid, grid => drawn(grid));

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
