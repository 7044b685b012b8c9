//! Bytes to lines: UTF-8, UTF-16 with its mark, or Windows-1252, with any line end.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::problem::{LONGEST_LINE, Problem};

/// The lines of a source. They end after the first error of the source itself.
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

    /// Of an overlong line it keeps only enough to tell.
    fn read_bytes(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            let stop = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let length = stop.unwrap_or(buffer.len());
            let ends_crlf = self.after_cr && buffer.first() == Some(&b'\n');
            if line.len() <= LONGEST_LINE {
                line.extend_from_slice(&buffer[..length]);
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
    type Item = Result<String, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.ended).then(|| match self.read_bytes() {
            Ok(line) if line.len() > LONGEST_LINE => Err(Problem::LineTooLong),
            Ok(line) => Ok(decode(&line)),
            Err(error) => {
                self.ended = true;
                Err(Problem::Unreadable(error.to_string()))
            }
        })
    }
}

/// Each line on its own, as a game is handed on before the source ends.
fn decode(line: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(line, true);
    let is_utf8 = detector.guess(None, Utf8Detection::Allow) == UTF_8;
    if is_utf8 { UTF_8 } else { WINDOWS_1252 }.decode_without_bom_handling(line).0.into_owned()
}
