//! Lines from a source that may never send a line end.

use std::io::{self, BufRead, Read};

/// Reads a line without its end, and returns whether there was one. Of a line with more than
/// `longest` bytes it keeps only enough to tell that it is too long.
pub fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>, longest: usize) -> io::Result<bool> {
    let room = longest + "\r\n".len();
    line.clear();
    let length = input.by_ref().take(room as u64).read_until(b'\n', line)?;
    if line.pop_if(|last| *last == b'\n').is_some() {
        line.pop_if(|last| *last == b'\r');
    } else if length == room {
        input.skip_until(b'\n')?;
    }
    Ok(length > 0)
}
