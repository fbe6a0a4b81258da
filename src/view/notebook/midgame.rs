//! Visits, forecasts and transitions in a notebook.

use std::fmt::{self, Debug, Display};

use super::exhibit::{shown, shown_as_page};
use crate::engine::{Forecast, Transitions, Visits};
use crate::text::{self, counted};
use crate::view::words::midgame::Places;
use crate::view::words::{Page, midgame};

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
