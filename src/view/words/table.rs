use super::html::escape;
use crate::text::commas;

/// More would stall the browser.
pub(super) const MOST_ROWS_IN_HTML: usize = 5_000;

/// A small table. The first column names the rows; the others hold figures.
pub(crate) struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub highlighted: Option<usize>,
}

impl Table {
    pub fn new(head: &[&str], rows: Vec<Vec<String>>) -> Table {
        Table { head: head.iter().map(|name| name.to_string()).collect(), rows, highlighted: None }
    }

    pub fn plain(&self) -> String {
        let all_rows = || std::iter::once(&self.head).chain(&self.rows);
        let width = |column: usize| all_rows().map(|row| row[column].chars().count()).max().unwrap_or(0).min(200);
        let widths: Vec<usize> = (0..self.head.len()).map(width).collect();
        let line = |(index, row): (usize, &Vec<String>)| {
            let mut line = String::new();
            for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                let cell = cell.replace(char::is_control, " ");
                line += &if column == 0 { format!("{cell:<width$}") } else { format!("  {cell:>width$}") };
            }
            let is_highlighted = self.highlighted.is_some_and(|row| row + 1 == index);
            format!("{}{}", line.trim_end(), if is_highlighted { "  ←" } else { "" })
        };
        all_rows().enumerate().map(line).collect::<Vec<_>>().join("\n")
    }

    /// It sets no colours, so it takes them from the viewer's theme.
    pub fn html(&self) -> String {
        let row = |tag: &str, cells: &[String], is_bold: bool| {
            let cell = |(column, text): (usize, &String)| {
                let text = if is_bold { format!("<strong>{}</strong>", escape(text)) } else { escape(text) };
                format!("<{tag} style=\"text-align:{}\">{text}</{tag}>", if column == 0 { "left" } else { "right" })
            };
            format!("<tr>{}</tr>", cells.iter().enumerate().map(cell).collect::<String>())
        };
        let left_out = self.rows.len().saturating_sub(MOST_ROWS_IN_HTML);
        let note = format!(
            "<p>A page has room for {} rows. Printing the table, or its CSV, gives the other {}.</p>",
            commas(MOST_ROWS_IN_HTML),
            commas(left_out)
        );
        let body = self
            .rows
            .iter()
            .take(MOST_ROWS_IN_HTML)
            .enumerate()
            .map(|(index, cells)| row("td", cells, self.highlighted == Some(index)));
        format!(
            "<table style=\"margin-left:0;font-size:14px\"><thead>{}</thead><tbody>{}</tbody></table>{}",
            row("th", &self.head, false),
            body.collect::<String>(),
            if left_out > 0 { &note } else { "" }
        )
    }
}
