//! The means of giving a result its form. The files beside this one use them, a family of results each.

use crate::error::Result;
use crate::view::charts::{Chart, ToChart};
use crate::view::words::Page;

/// One of impish's own results. It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a chart, a table or another of impish's results. Is a `?` missing?"
)]
pub trait Exhibit {
    fn exhibit(&self) -> Result<Page>;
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

/// Gives a type its notebook form, the same as plain text for `Display`, and a short `Debug`.
macro_rules! shown_as_page {
    ([$($generics:tt)*] $type:ty, $value:ident => $page:expr, debug: $debug:expr $(, above it: $chart:expr)?) => {
        $crate::view::notebook::shown!([$($generics)*] $type, $value => {
            let page = $page;
            $(let page = $crate::view::notebook::exhibit::drawn_above($chart.chart(), &page)?;)?
            Ok(page)
        });

        impl<$($generics)*> std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $value = self;
                f.write_str(&$page.plain)
            }
        }

        impl<$($generics)*> std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $value = self;
                f.write_str(&$debug)
            }
        }
    };
}
pub(super) use shown_as_page;

pub(super) fn drawn(chart: &dyn ToChart) -> Result<Page> {
    chart.to_chart()?.picture().map(Page::of_picture)
}

/// The table has the notes, so the chart leaves them out.
pub(super) fn drawn_above(chart: Chart, table: &Page) -> Result<Page> {
    Ok(Page::of_picture(Chart { remarks: Vec::new(), ..chart }.picture()?).then(table))
}
