//! The positions or openings of a list or a table, as people save and type them.
//!
//! A file may have a title, then items one a line, or a header and rows. A header may come again,
//! as in joined files. Empty rows and remarks after `#` are passed over; nothing else is.

use std::collections::VecDeque;
use std::io::Read;
use std::iter::{Peekable, Zip};
use std::ops::RangeFrom;
use std::sync::Arc;

use super::header::{Header, SEPARATORS, Splitter, TableError, place};
use super::lines::Lines;
use crate::board::Point;
use crate::notation::RULES_WORD;

/// The names that the items' column may have, the best first.
const KEYS: [&str; 7] = ["fen", "position", "stellung", "moves", "züge", "opening", "eröffnung"];
/// More lines than this before the first item are no title.
const LONGEST_TITLE: u64 = 1000;

#[derive(Debug, Default)]
pub struct Row {
    /// The header's names; none in a list.
    pub names: Arc<[String]>,
    /// A cell for each name, or a list's line.
    pub cells: Vec<String>,
    /// The place of the item among them.
    pub key: usize,
}

impl Row {
    pub fn item(&self) -> &str {
        &self.cells[self.key]
    }

    /// The place of the column `name`, which is given in lower case.
    pub fn place(&self, name: &str) -> Option<usize> {
        place(&self.names, name)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.place(name).map(|place| self.cells[place].as_str())
    }
}

type Numbered = (u64, Result<Row, TableError>);

/// Each row with the number of its line. A faulty row does not end them.
pub struct Rows<R: Read> {
    lines: Peekable<Zip<Lines<R>, RangeFrom<u64>>>,
    /// With the place of the items' column.
    header: Option<(Header, usize)>,
    has_begun: bool,
    ready: VecDeque<Numbered>,
}

impl<R: Read> Rows<R> {
    pub fn new(source: R) -> Self {
        let lines = Lines::new(source).zip(1..).peekable();
        Self { lines, header: None, has_begun: false, ready: VecDeque::new() }
    }

    fn take_header(&mut self, line: &str) -> bool {
        let is_header =
            |header: &Header| header.place(&KEYS).is_some() && !header.names[0].starts_with("# ");
        let lowercase = line.to_lowercase();
        let is_possible = KEYS.iter().any(|key| lowercase.contains(key))
            && !has_position(line)
            && !has_point(line);
        let Some(header) = is_possible.then(|| Header::of(line, is_header)).flatten() else {
            return false;
        };
        // With one column, nothing tells the separator.
        let key = header.place(&KEYS).filter(|_| header.names.len() > 1);
        self.header = key.map(|key| (header, key));
        true
    }

    /// `None` for an empty row or a remark.
    fn row(&mut self, line: &str) -> Result<Option<Row>, TableError> {
        let is_empty = |cell: &String| cell.trim_matches(['-', ':', '=', '|', '`', ' ']).is_empty();
        let Some((header, key)) = &mut self.header else {
            let item = listed(line);
            let is_item = !is_empty(&item) && !item.starts_with('#');
            return Ok(is_item.then(|| Row { cells: vec![item], ..Row::default() }));
        };
        let is_row =
            |header: &mut Header, line: &str| match header.cells(line, |_| Some('"'.into())) {
                Ok(cells) => is_bare_item(&cells[*key]),
                Err(_) => has_position(line),
            };
        // `#1` may be a row's number.
        let is_marked = line.trim_start_matches([' ', '"']).starts_with('#');
        if is_marked && (*key == 0 || !is_row(header, line)) {
            return Ok(None);
        }
        // A stray quote must not swallow the rows below it.
        let cells = header.cells(line, |header| {
            let goes_on = |(line, _): &(Result<String, _>, _)| {
                line.as_ref().is_ok_and(|line| closes_a_quote(line) || !is_row(header, line))
            };
            self.lines.next_if(goes_on)?.0.ok()
        })?;
        let row = Row { names: header.names.clone(), cells, key: *key };
        Ok(Some(row).filter(|row| !row.cells.iter().all(is_empty)))
    }
}

/// Whether the first quote that is not doubled ends a cell.
fn closes_a_quote(line: &str) -> bool {
    let line = line.replace("\"\"", "");
    line.split_once('"')
        .is_some_and(|(_, rest)| rest.trim().is_empty() || rest.starts_with(SEPARATORS))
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

/// Whether `text` holds what is meant as a position, even with a slip in it.
fn has_position(text: &str) -> bool {
    let is_board = |word: &str| {
        word.matches('/').count() > 1 && word.matches(['.', '*', '@', '/']).count() > 5
    };
    let text = text.to_ascii_lowercase();
    text.split(' ').any(is_board)
        || ["startpos", "w:w", "b:w", "w:b", "b:b"].iter().any(|it| text.contains(it))
}

fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2)
}

/// A position, or moves with no word among them.
fn is_bare_item(text: &str) -> bool {
    let moves =
        text.split(RULES_WORD).flat_map(|it| it.split(['#', '{'])).next().unwrap_or_default();
    has_position(text)
        || !has_word(moves) && moves.contains(|c: char| c.is_ascii_digit()) && !text.contains('"')
}

fn has_point(line: &str) -> bool {
    let is_point = |word: &str| word.parse::<u8>().is_err() && word.parse::<Point>().is_ok();
    line.split(|c: char| !c.is_alphanumeric() && c != ':').any(is_point)
}

impl<R: Read> Iterator for Rows<R> {
    type Item = Numbered;

    fn next(&mut self) -> Option<Numbered> {
        let mut title = None;
        while !self.has_begun || self.ready.is_empty() {
            let (line, number) = match self.lines.next() {
                // Joined files carry a byte order mark in mid-stream.
                Some((Ok(line), number)) => (line.replace('\u{feff}', ""), number),
                Some((Err(error), number)) => return Some((number, Err(error.into()))),
                // With nothing below it, it was no title, and the caller will say what is wrong.
                None => return self.ready.pop_front().or(title),
            };
            if self.take_header(&line) {
                self.ready.clear();
                (self.has_begun, title) = (true, None);
                continue;
            }
            let Some(row) = self.row(&line).transpose() else { continue };
            self.has_begun =
                self.has_begun || number > LONGEST_TITLE || is_bare_item(&line.replace('"', ""));
            // Words with a point among them are a title only above a header.
            if self.has_begun || has_point(&line) {
                self.ready.push_back((number, row));
            } else {
                title.get_or_insert((number, row));
            }
        }
        self.ready.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: &str = "w../.../.../....../.../.../... b 8 9";
    const GBGP: &str = "b:wa7,d7:bc5:20";

    fn read(text: &str) -> Vec<String> {
        let text = text.replace('A', A).replace('G', GBGP);
        let shown = |(number, row): Numbered| match row {
            Ok(row) => format!("{number} {} {}", row.item(), row.get("a_note").unwrap_or("-")),
            Err(error) => format!("{number} {error}"),
        };
        let rows = Rows::new(text.as_bytes()).map(shown);
        rows.map(|row| row.replace(A, "A").replace(GBGP, "G")).collect()
    }

    #[test]
    fn a_list_may_have_a_title_remarks_quotes_and_empty_cells() {
        let rows = read("Endings 31/12/2026\n\n# A\nA;;\n;;\n\"G\",\nG\n\"A\";\"\"\nslip");
        assert_eq!(rows, ["4 A -", "6 G -", "7 G -", "8 A -", "9 slip -"]);
        assert_eq!(read("\nonly\nwords"), ["2 only -"]);
        assert_eq!(read("Book 2026\nMine: d6 f4\n11 14"), ["2 Mine: d6 f4 -", "3 11 14 -"]);
    }

    #[test]
    fn a_table_has_any_separator_and_letter_case() {
        for separator in SEPARATORS {
            let text = "Class b2,,\nNo, FEN ,a Note\n#1,A,\"x\ny\"\n,,\n# so, what\n2,A\nfen\nA";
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
        let rows: Vec<_> = Rows::new(std::io::repeat(0)).collect();
        assert!(matches!(rows[..], [(1, Err(TableError::Line(_)))]));
    }
}
