//! The colours that a user chooses for a chart's series.

use super::chart::Chart;
use crate::error::{Error, Result};
use crate::view::canvas::colours::{self, Colour};

/// A series' name and a colour, as the user wrote them.
pub(super) type Wish = (String, String);

impl Chart {
    /// The same chart with another colour for one series, which is named as in the legend.
    ///
    /// The colour is a name, such as `"green"`, or a code, such as `"#009e73"`. An unknown series or colour is an error
    /// when the chart is shown or saved.
    #[doc(alias = "color")]
    pub fn colour(&self, series: impl Into<String>, colour: impl Into<String>) -> Chart {
        self.clone().coloured(&[(series.into(), colour.into())])
    }

    pub(super) fn coloured(mut self, wishes: &[Wish]) -> Chart {
        for (series, colour) in wishes {
            match self.own_colour(series).and_then(|own| Ok((own, colours::named(colour)?))) {
                Ok(change) => self.recoloured.push(change),
                Err(error) => self.fault = self.fault.or(Some(error)),
            }
        }
        self
    }

    fn own_colour(&self, series: &str) -> Result<Colour> {
        // A lone series has no legend, and an axis bears its name.
        let axis = if self.y.is_names() { &self.x } else { &self.y };
        let lone = self.marks.first().filter(|_| self.legend.is_empty() && self.heat.is_none());
        let keys = self.legend.iter().map(|key| (key.name.as_str(), key.colour));
        let known = Vec::from_iter(keys.chain(lone.map(|mark| (axis.label.name.as_str(), mark.colour))));
        // A legend may add a count, which changes from run to run.
        let has_count = |name: &str| name.strip_prefix(series).is_some_and(|rest| rest.starts_with(" ("));
        let found = known.iter().find(|it| it.0 == series).or_else(|| known.iter().find(|it| has_count(it.0)));
        found.map(|it| it.1).ok_or_else(|| {
            let names = Vec::from_iter(known.iter().map(|it| format!("{:?}", it.0))).join(", ");
            let choice =
                if known.is_empty() { "It has no series".to_string() } else { format!("Its series are {names}") };
            Error::new(format!("the chart has no series named {series:?} to colour. {choice}"))
        })
    }

    /// What to draw in place of one of the chart's own colours.
    pub(super) fn shown_colour(&self, own: Colour) -> Colour {
        self.recoloured.iter().rfind(|change| change.0 == own).map_or(own, |change| change.1)
    }
}

/// Gives `colour` to a chart that is put together from series, and keeps its wishes in a field named `colours`.
macro_rules! takes_colours {
    ($type:ident) => {
        impl $type {
            /// Chooses the colour of the series with this name: `.colour("College", "green")`.
            ///
            /// See [`Chart::colour`] for the colours.
            #[doc(alias = "color")]
            pub fn colour(&self, series: impl Into<String>, colour: impl Into<String>) -> $type {
                let mut chart = self.clone();
                chart.colours.push((series.into(), colour.into()));
                chart
            }
        }
    };
}
pub(super) use takes_colours;
