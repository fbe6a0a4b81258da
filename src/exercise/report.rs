use std::fmt;
use std::path::Path;

use crate::error::Result;
use crate::view::Listing;
use crate::view::notebook::shown;
use crate::view::sheets::Sheet;
use crate::view::words::Page;

/// What a check found, in plain words. Printed with `{:#}`, it spells calls and answers as Python does.
#[derive(Clone)]
#[must_use]
pub struct Report {
    pub(super) reading: Option<String>,
    pub(super) likely_mistake: Option<String>,
    pub(super) page: Page,
    pub(super) in_python: String,
    pub(super) sheet: Sheet,
}

impl Report {
    /// Whether the answers fit some reading of the rules.
    pub fn passes(&self) -> bool {
        self.reading.is_some()
    }

    /// The reading that they fit, in words. For counts that fit several, it is the closest.
    pub fn reading(&self) -> Option<&str> {
        self.reading.as_deref()
    }

    /// A common mistake that explains the answers, if there is one.
    pub fn likely_mistake(&self) -> Option<&str> {
        self.likely_mistake.as_deref()
    }

    /// The report as a table.
    pub fn table(&self) -> Listing {
        Listing::finished(self.page.clone(), self.sheet.clone())
    }

    /// For counts, each reading and how they fit it; for a function, each finding. It is CSV with a header row.
    ///
    /// # Errors
    /// As for [`Listing::to_csv`].
    pub fn to_csv(&self) -> Result<String> {
        self.table().to_csv()
    }

    /// Saves [`to_csv`](Self::to_csv) in a file.
    ///
    /// # Errors
    /// As for [`Listing::save_csv`].
    pub fn save_csv(&self, path: impl AsRef<Path>) -> Result<()> {
        self.table().save_csv(path)
    }
}

shown!([] Report, report => Ok(report.page.clone()));

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if f.alternate() { &self.in_python } else { &self.page.plain })
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Report({})", if self.passes() { "passes" } else { "fails" })
    }
}
