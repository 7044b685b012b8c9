//! Tables with a header, as programs and spreadsheets write them. They are read line by line, so
//! that an open quote cannot swallow the rows below it.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord, Trim};

/// Where the `N` columns that are wanted stand.
pub struct Columns<const N: usize> {
    reader: Reader<Cursor<String>>,
    places: [usize; N],
    width: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum RowError {
    #[error("it has more cells than the header")]
    TooWide,
    #[error(transparent)]
    Csv(#[from] csv::Error),
}

impl<const N: usize> Columns<N> {
    /// The columns, if `line` has all of `names` between tabs, semicolons or commas.
    pub fn of_header(line: &str, names: [&str; N]) -> Option<Self> {
        let lowercase = line.to_ascii_lowercase();
        let separators =
            b"\t;,".iter().filter(|_| names.iter().all(|name| lowercase.contains(name)));
        let header = |&separator: &u8| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
            let mut reader = builder.from_reader(Cursor::default());
            let row = split(&mut reader, &lowercase).ok()?;
            let places = names.iter().map(|&name| row.iter().position(|cell| cell == name));
            let places = places.collect::<Option<Vec<_>>>()?.try_into().ok()?;
            Some(Self { reader, places, width: row.len() })
        };
        separators.into_iter().find_map(header)
    }

    /// The wanted cells of a row; `None` if the whole row is empty.
    pub fn cells(&mut self, line: &str) -> Result<Option<[String; N]>, RowError> {
        let row = split(&mut self.reader, line)?;
        if row.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            return Err(RowError::TooWide);
        }
        let cells = self.places.map(|place| row.get(place).unwrap_or_default().to_owned());
        Ok(row.iter().any(|cell| !cell.is_empty()).then_some(cells))
    }
}

/// A reader is costly to make, so one is rewound for each line.
fn split(reader: &mut Reader<Cursor<String>>, line: &str) -> csv::Result<StringRecord> {
    line.clone_into(reader.get_mut().get_mut());
    reader.seek_raw(SeekFrom::Start(0), Position::new())?;
    let mut row = StringRecord::new();
    reader.read_record(&mut row).map(|_| row)
}
