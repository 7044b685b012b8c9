//! A table's header, which splits the lines below it as programs and spreadsheets write them.

use std::io::{Cursor, SeekFrom};
use std::sync::Arc;

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use super::lines::{LONGEST_LINE, LineError};

pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// The lines of one row, where a quoted cell holds line breaks.
const MOST_LINES: usize = 200;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("it has more cells than the header")]
    TooWide,
    #[error("a quote is opened and not closed")]
    OpenQuote,
    #[error(transparent)]
    Line(#[from] LineError),
}

pub struct Header {
    /// As they are written.
    pub names: Arc<[String]>,
    splitter: Splitter,
}

impl Header {
    /// `line` as a header, if a tab, semicolon, comma or bar splits it into names that are `wanted`.
    pub fn of(line: &str, wanted: impl Fn(&Self) -> bool) -> Option<Self> {
        let is_tried = |&separator: &char| separator == '\t' || line.contains(separator);
        let headers = SEPARATORS.into_iter().rev().filter(is_tried).filter_map(|separator| {
            let mut splitter = Splitter::new(separator);
            Some(Self { names: splitter.split(line)?.into(), splitter })
        });
        headers.filter(wanted).max_by_key(|header| header.names.len())
    }

    /// The column of the first of `names` that is there, in any letter case.
    pub fn place(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| place(&self.names, name))
    }

    /// A cell for each column. While a quote is open, the row goes on with the lines of `more`.
    pub fn cells(
        &mut self,
        line: &str,
        mut more: impl FnMut(&mut Self) -> Option<String>,
    ) -> Result<Vec<String>, TableError> {
        let mut text = line.to_owned();
        for _ in 0..MOST_LINES {
            if let Some(mut cells) = self.splitter.split(&text) {
                if cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
                    return Err(TableError::TooWide);
                }
                cells.resize(self.names.len(), String::new());
                return Ok(cells);
            }
            let Some(next) = (text.len() < LONGEST_LINE).then(|| more(self)).flatten() else {
                break;
            };
            text.extend(["\n", &next]);
        }
        Err(TableError::OpenQuote)
    }
}

/// A space or a hyphen in a header may stand for an underscore in `name`.
pub(super) fn place(names: &[String], name: &str) -> Option<usize> {
    let plain = |c| if c == ' ' || c == '-' { '_' } else { c };
    names
        .iter()
        .position(|own| own.chars().flat_map(char::to_lowercase).map(plain).eq(name.chars()))
}

/// A reader is costly to make, so one is rewound for each row.
pub(super) struct Splitter(Reader<Cursor<String>>, StringRecord);

impl Splitter {
    pub fn new(separator: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator as u8).has_headers(false).flexible(true);
        Self(builder.from_reader(Cursor::default()), StringRecord::new())
    }

    /// `None` if a quote stays open, which shows in that the row swallows the line after it.
    pub fn split(&mut self, text: &str) -> Option<Vec<String>> {
        let Self(reader, row) = self;
        if text.is_empty() {
            return Some(Vec::new());
        }
        *reader.get_mut().get_mut() = [text, "\n."].concat();
        reader.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        reader.read_record(row).ok()?;
        let is_closed = reader.position().byte() <= text.len() as u64 + 1;
        is_closed.then(|| row.iter().map(|cell| cell.trim().to_owned()).collect())
    }
}
