//! Bytes to lines: UTF-8, UTF-16 with its mark, or Windows-1252, with any line end.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub const LONGEST_LINE: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("the line is longer than {} MiB", LONGEST_LINE >> 20)]
    TooLong,
    #[error("cannot read on: {0}")]
    Unreadable(io::Error),
}

/// The lines of a source. They end after the first error, as an overlong line may never end.
pub struct Lines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// The offset at which the last line ends, before its line break.
    end: u64,
    consumed: u64,
    after_cr: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self::with_utf16(source, true)
    }

    /// Without UTF-16, [`Self::end`] counts the bytes of the source.
    pub fn with_utf16(source: R, utf16: bool) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let source = decoder.bom_sniffing(utf16).utf8_passthru(true).strip_bom(utf16).build(source);
        Self { source: BufReader::new(source), end: 0, consumed: 0, after_cr: false, ended: false }
    }

    pub fn end(&self) -> u64 {
        self.end
    }

    fn read_bytes(&mut self) -> Result<Vec<u8>, LineError> {
        let mut line = Vec::new();
        loop {
            let buffer = self.source.fill_buf().map_err(LineError::Unreadable)?;
            let stop = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let length = stop.unwrap_or(buffer.len());
            let ends_crlf = self.after_cr && buffer.first() == Some(&b'\n');
            line.extend_from_slice(&buffer[..length]);
            if line.len() > LONGEST_LINE {
                return Err(LineError::TooLong);
            }
            (self.ended, self.after_cr) = (buffer.is_empty(), buffer.get(length) == Some(&b'\r'));
            self.end = self.consumed + length as u64;
            self.consumed = self.end + u64::from(stop.is_some());
            self.source.consume(length + usize::from(stop.is_some()));
            if self.ended || stop.is_some() && !ends_crlf {
                return Ok(line);
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.ended).then(|| self.read_bytes().map(decode).inspect_err(|_| self.ended = true))
    }
}

/// Each line on its own, as a game is handed on before the source ends.
fn decode(line: Vec<u8>) -> String {
    String::from_utf8(line)
        .unwrap_or_else(|other| WINDOWS_1252.decode_without_bom_handling(other.as_bytes()).0.into())
}
