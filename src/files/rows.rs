//! The items of a list or a table, as people save and type them.
//!
//! A file may have a title, then items one a line, or a header and rows. A header may come again,
//! as in joined files. Empty rows and remarks after `#` are passed over; nothing else is.

use std::io::Read;
use std::iter::{Peekable, Zip};
use std::ops::RangeFrom;
use std::sync::Arc;

use super::header::{Header, SEPARATORS, Splitter, TableError, place};
use super::lines::Lines;

/// More lines than this before the first item are no title.
const LONGEST_TITLE: u64 = 1000;

/// What a file lists.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The names that the items' column may have, in lower case and the best first.
    pub keys: &'static [&'static str],
    /// Whether a text is meant as an item, even with a slip in it, and so is no title or remark.
    pub is_item: fn(&str) -> bool,
}

impl Layout {
    pub const POSITIONS: Self = Self {
        keys: &["fen", "position", "stellung"],
        is_item: |text| {
            let text = text.to_ascii_lowercase();
            let points = text.split(' ').map(|word| word.matches(['.', '*', '@', '/']).count());
            let is_gbgp = ["w:w", "b:w", "w:b", "b:b"].iter().any(|start| text.contains(start));
            points.max() > Some(5) || is_gbgp || text.contains("startpos")
        },
    };
}

#[derive(Debug, Default)]
pub struct Row {
    /// The cell of the key column, or a list's line.
    pub item: String,
    /// The header's names and the cells under them; none in a list.
    pub names: Arc<[String]>,
    pub cells: Vec<String>,
}

impl Row {
    /// The cell under `name`, which is given in lower case.
    pub fn get(&self, name: &str) -> Option<&str> {
        place(&self.names, name).map(|place| self.cells[place].as_str())
    }

    /// The names and cells of all columns but `known`.
    pub fn others(&self, known: &[&str]) -> impl Iterator<Item = (&String, &String)> {
        let known: Vec<_> = known.iter().filter_map(|name| place(&self.names, name)).collect();
        let others = (0..self.names.len()).filter(move |place| !known.contains(place));
        others.map(|place| (&self.names[place], &self.cells[place]))
    }
}

/// Each row with the number of its line. A faulty row does not end them.
pub struct Rows<R: Read> {
    lines: Peekable<Zip<Lines<R>, RangeFrom<u64>>>,
    layout: Layout,
    /// With the place of the key column.
    header: Option<(Header, usize)>,
    has_begun: bool,
}

impl<R: Read> Rows<R> {
    pub fn new(source: R, layout: Layout) -> Self {
        let lines = Lines::new(source).zip(1..).peekable();
        Self { lines, layout, header: None, has_begun: false }
    }

    fn take_header(&mut self, line: &str) -> bool {
        let (keys, lowercase) = (self.layout.keys, line.to_lowercase());
        let is_possible = keys.iter().any(|key| lowercase.contains(key));
        let is_header = |header: &Header| {
            let is_remark = header.names.first().is_some_and(|first| first.starts_with("# "));
            let has_item = header.names.iter().any(|name| (self.layout.is_item)(name));
            header.place(keys).is_some() && !is_remark && !has_item
        };
        let Some(header) = is_possible.then(|| Header::of(line, is_header)).flatten() else {
            return false;
        };
        self.header = header.place(keys).map(|key| (header, key));
        true
    }

    /// `None` for an empty row or a remark.
    fn row(&mut self, line: &str) -> Result<Option<Row>, TableError> {
        let (is_item, is_marked) = (self.layout.is_item, line.trim_start().starts_with('#'));
        let Some((header, key)) = &mut self.header else {
            let item = listed(line);
            return Ok((!item.is_empty() && !item.starts_with('#'))
                .then(|| Row { item, ..Row::default() }));
        };
        let is_row = |header: &mut Header, line: &str| {
            header.cells(line, |_| None).is_ok_and(|cells| is_item(&cells[*key]))
        };
        // `#1` may be a row's number.
        if is_marked && (*key == 0 || !is_row(header, line)) {
            return Ok(None);
        }
        // A stray quote must not swallow the rows below it.
        let cells = header.cells(line, |header| {
            let goes_on = |(line, _): &(Result<String, _>, _)| {
                line.as_ref().is_ok_and(|line| !is_row(header, line))
            };
            self.lines.next_if(goes_on)?.0.ok()
        })?;
        let is_remark = *key == 0 && cells[0].starts_with('#');
        let is_empty = cells.iter().all(|cell| cell.trim_matches(['-', ':', '=']).is_empty());
        let row = || Row { item: cells[*key].clone(), names: header.names.clone(), cells };
        Ok((!is_remark && !is_empty).then(row))
    }
}

/// A list's line, without the quotes and the empty cells that a spreadsheet puts around it.
fn listed(line: &str) -> String {
    let line = line.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    if !line.starts_with('"') {
        return line.to_owned();
    }
    let separator = line.split('"').nth(2).and_then(|between| between.chars().next());
    let separator = separator.filter(|next| SEPARATORS.contains(next)).unwrap_or('\t');
    let Some(mut cells) = Splitter::new(separator).split(line) else { return line.to_owned() };
    cells.retain(|cell| !cell.is_empty());
    cells.join(&separator.to_string())
}

impl<R: Read> Iterator for Rows<R> {
    type Item = (u64, Result<Row, TableError>);

    fn next(&mut self) -> Option<Self::Item> {
        let mut title = None;
        while let Some((line, number)) = self.lines.next() {
            let line = match line {
                // Joined files carry a byte order mark in mid-stream.
                Ok(line) => line.replace('\u{feff}', ""),
                Err(error) => return Some((number, Err(error.into()))),
            };
            if self.take_header(&line) {
                (self.has_begun, title) = (true, None);
                continue;
            }
            let Some(row) = self.row(&line).transpose() else { continue };
            if self.has_begun || number > LONGEST_TITLE || (self.layout.is_item)(&line) {
                self.has_begun = true;
                return Some((number, row));
            }
            title.get_or_insert((number, row));
        }
        // With nothing below it, it was no title, and the caller will say what is wrong with it.
        title
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: &str = "w../.../.../....../.../.../... b 8 9";
    const GBGP: &str = "b:wa7,d7:bc5:20";

    fn read(text: &str) -> Vec<String> {
        let text = text.replace('A', A).replace('G', GBGP);
        let shown = |(number, row): (u64, Result<Row, TableError>)| match row {
            Ok(row) => format!("{number} {} {}", row.item, row.get("a_note").unwrap_or("-")),
            Err(error) => format!("{number} {error}"),
        };
        let rows = Rows::new(text.as_bytes(), Layout::POSITIONS).map(shown);
        rows.map(|row| row.replace(A, "A").replace(GBGP, "G")).collect()
    }

    #[test]
    fn a_list_may_have_a_title_remarks_quotes_and_empty_cells() {
        let rows = read("Endings 31/12/2026\n\n# A\nA;;\n;;\n\"G\",\nG\n\"A\";\"\"\nslip");
        assert_eq!(rows, ["4 A -", "6 G -", "7 G -", "8 A -", "9 slip -"]);
        assert_eq!(read("\nonly\nwords"), ["2 only -"]);
    }

    #[test]
    fn a_table_has_any_separator_and_letter_case() {
        for separator in SEPARATORS {
            let text = "Title,,\nNo, FEN ,a Note\n#1,A,\"x\ny\"\n,,\n# so, what\n2,A\nfen\nA";
            let rows = read(&text.replace(',', &separator.to_string()));
            assert_eq!(rows, ["3 A x\ny", "7 A ", "9 A -"], "{separator}");
        }
    }

    #[test]
    fn a_faulty_row_costs_no_other() {
        let rows = read("fen,a note\nA,\"open\nA,x\nA,x,y\nA,\"last");
        let open = "a quote is opened and not closed";
        let wide = "4 it has more cells than the header";
        assert_eq!(rows, [&format!("2 {open}"), "3 A x", wide, &format!("5 {open}")]);
    }

    #[test]
    fn an_endless_line_is_refused() {
        let rows: Vec<_> = Rows::new(std::io::repeat(0), Layout::POSITIONS).collect();
        assert!(matches!(rows[..], [(1, Err(TableError::Line(_)))]));
    }
}
