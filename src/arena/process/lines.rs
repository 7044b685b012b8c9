//! Lines from a source that may never send a line end.

use std::io::{BufRead, BufReader, Read};

/// No answer needs more. The rest of a longer line is skipped.
const LONGEST_LINE: u64 = 16 << 10;

/// Hands `on_line` each line that is not blank, until it returns false or the source ends.
pub fn for_each(source: impl Read, mut on_line: impl FnMut(&str) -> bool) {
    let mut source = BufReader::new(source);
    let mut bytes = Vec::new();
    while let Ok(1..) = source.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes) {
        if !bytes.ends_with(b"\n") && source.skip_until(b'\n').is_err() {
            return;
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() && !on_line(line) {
            return;
        }
        bytes.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lines_are_cut_and_any_bytes_pass() {
        let flood = std::io::repeat(b'x').take(10 * LONGEST_LINE);
        let mut lengths = Vec::new();
        for_each(flood.chain(&b"\n\r\n ok\r\n\xff"[..]), |line| {
            lengths.push(line.chars().count() as u64);
            true
        });
        assert_eq!(lengths, [LONGEST_LINE, 2, 1]);
    }
}
