//! What the user reads: news on stderr, and text in columns.

use std::fmt::Display;
use std::io::Write;

use comfy_table::CellAlignment::{Left, Right};
use comfy_table::{Table, presets};

pub use crate::files::printable;

/// Tells the user a line beside the result. A closed stderr is no reason to stop a match.
pub fn tell(news: impl Display) {
    let _ = std::io::stderr().write_all((printable(&news.to_string()) + "\n").as_bytes());
}

pub fn warn(warning: impl Display) {
    tell(format_args!("warning: {warning}"));
}

/// Lines of columns, the first set flush left and the others flush right.
pub fn table(headings: &[impl ToString], rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings.iter().map(ToString::to_string));
    table.add_rows(rows.map(|row| Vec::from_iter(row.iter().map(|cell| printable(cell)))));
    for column in table.column_iter_mut() {
        let (gap, side) = if column.index == 0 { (0, Left) } else { (2, Right) };
        column.set_padding((gap, 0)).set_cell_alignment(side);
    }
    table.trim_fmt() + "\n"
}

/// `part` of `whole` in per cent.
pub fn percentage(part: f64, whole: u64) -> String {
    if whole == 0 { "-".to_owned() } else { format!("{:.1} %", 100.0 * part / whole as f64) }
}
