//! Bytes to lines, whatever the encoding and the line end.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs::WINDOWS_1252;

pub const LONGEST_LINE: usize = 1 << 20;
const SNIFFED_BYTES: u64 = 64;
const CR: u32 = '\r' as u32;
const LF: u32 = '\n' as u32;
/// Byte-order marks, which joined files hold anywhere, DOS's end of file, and what web pages
/// leave in copied text.
const INVISIBLE: [char; 7] =
    ['\u{feff}', '\u{1a}', '\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}'];

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("the line is longer than {} MiB", LONGEST_LINE >> 20)]
    TooLong,
    #[error("cannot read on: {0}")]
    Io(#[from] io::Error),
}

/// How bytes make code units: UTF-8 or Windows-1252 if one does, else UTF-16 or UTF-32.
#[derive(Clone, Copy)]
struct Encoding {
    width: usize,
    big_endian: bool,
}

impl Encoding {
    const BYTES: Self = Self { width: 1, big_endian: false };

    /// Without a byte-order mark, wide text shows in the zeros that pad its Latin letters.
    fn of(head: &[u8]) -> Self {
        let wide = [(4, false), (4, true), (2, false), (2, true)];
        let fits = |encoding: &Self| {
            let units: Vec<_> =
                head.chunks_exact(encoding.width).map(|bytes| encoding.unit(bytes)).collect();
            let latin = units.iter().filter(|unit| (1..0x100).contains(*unit)).count();
            units.first() == Some(&0xfeff) || latin * 2 > units.len()
        };
        let mut candidates = wide.into_iter().map(|(width, big_endian)| Self { width, big_endian });
        candidates.find(fits).unwrap_or(Self::BYTES)
    }

    fn unit(self, bytes: &[u8]) -> u32 {
        let shift_in = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
        if self.big_endian {
            bytes.iter().fold(0, shift_in)
        } else {
            bytes.iter().rfold(0, shift_in)
        }
    }

    /// Bytes are judged line by line, as a file may be joined from several.
    fn decode(self, bytes: &[u8]) -> String {
        let units = bytes.chunks_exact(self.width).map(|bytes| self.unit(bytes));
        match self.width {
            1 => {
                let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
                let legacy = |_| WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
                str::from_utf8(bytes).map_or_else(legacy, str::to_owned)
            }
            2 => String::from_utf16_lossy(&units.map(|unit| unit as u16).collect::<Vec<_>>()),
            _ => units.map(|u| char::from_u32(u).unwrap_or(char::REPLACEMENT_CHARACTER)).collect(),
        }
    }
}

/// No-break, thin and wide spaces, which web pages and word processors put for plain ones.
fn is_typeset_space(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
}

/// The lines of a source. They end after the first error of the source itself.
pub struct Lines<R> {
    source: BufReader<Chain<Cursor<Vec<u8>>, R>>,
    encoding: Encoding,
    early_error: Option<io::Error>,
    after_cr: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(mut source: R) -> Self {
        let mut head = Vec::new();
        let early_error = source.by_ref().take(SNIFFED_BYTES).read_to_end(&mut head).err();
        let encoding = Encoding::of(&head);
        let source = BufReader::new(Cursor::new(head).chain(source));
        Self { source, encoding, early_error, after_cr: false, ended: false }
    }

    fn read_line(&mut self) -> Result<String, TextError> {
        let (mut line, mut buffer) = (Vec::new(), [0; 4]);
        let bytes = &mut buffer[..self.encoding.width];
        let longest = LONGEST_LINE * bytes.len();
        while self.read_unit(bytes)? {
            let unit = self.encoding.unit(bytes);
            let after_cr = std::mem::replace(&mut self.after_cr, unit == CR);
            match unit {
                LF if after_cr => {}
                CR | LF => break,
                _ if line.len() > longest => {}
                _ => line.extend_from_slice(bytes),
            }
        }
        if line.len() > longest {
            return Err(TextError::TooLong);
        }
        Ok(self.encoding.decode(&line).replace(INVISIBLE, "").replace(is_typeset_space, " "))
    }

    fn read_unit(&mut self, bytes: &mut [u8]) -> io::Result<bool> {
        self.ended = true;
        self.early_error.take().map_or(Ok(()), Err)?;
        if !self.source.fill_buf()?.is_empty() {
            self.source.read_exact(bytes)?;
            self.ended = false;
        }
        Ok(!self.ended)
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.ended).then(|| self.read_line())
    }
}
