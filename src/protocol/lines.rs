//! Cuts a stream of bytes into commands, in bounded memory.

use std::borrow::Cow;
use std::io::{self, BufRead};

use super::parse::{parse, remedy};
use super::{Cause, Command, Fault};
use crate::words::word;

/// The most bytes that a line may have, without its line end.
pub const LONGEST_LINE: usize = 1 << 20;

/// The commands of `input`. A read error ends them as the end of input does.
pub fn commands(mut input: impl BufRead) -> impl Iterator<Item = Command> {
    let mut line = Vec::new();
    std::iter::from_fn(move || {
        let more = read_line(&mut input, &mut line)
            .inspect_err(|error| log::warn!("cannot read the input: {error}"));
        more.ok()?.then(|| decode(&line))
    })
    .flatten()
}

/// Reads a line, of which it keeps only enough to tell that it is too long. Returns whether
/// there was one.
pub fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    crate::lines::read_line(input, line, LONGEST_LINE)
}

/// The text of a line from [`read_line`].
fn line_text(line: &[u8]) -> Result<&str, Fault> {
    let cause = match str::from_utf8(line) {
        _ if line.len() > LONGEST_LINE => Cause::LineTooLong,
        Err(_) => Cause::NotUtf8,
        Ok(text) => return Ok(text),
    };
    Err(Fault::new(word(&head(line)).map_or("input", |(_, first)| first), cause))
}

/// Enough of an unreadable line to tell its command.
fn head(line: &[u8]) -> Cow<'_, str> {
    const LENGTH: usize = 256;
    let line = line.trim_ascii_start();
    String::from_utf8_lossy(line.get(..LENGTH).unwrap_or(line))
}

fn decode(line: &[u8]) -> Option<Command> {
    let text = line_text(line);
    log::debug!("< {}", text.as_deref().unwrap_or(&head(line)));
    text.map_or_else(|fault| Some(Command::faulty(fault, remedy(&head(line)))), parse)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::command::Remedy;

    fn padded(command: &str, length: usize) -> String {
        command.to_owned() + &" ".repeat(length - command.len())
    }

    #[test]
    fn the_limit_is_exact_under_either_line_end() {
        for end in ["\n", "\r\n"] {
            let lines = [0, 1, 2, 9].map(|over| padded("undo", LONGEST_LINE + over) + end);
            let input = lines.concat() + "help";
            let long = Command::faulty(Fault::new("undo", Cause::LineTooLong), Remedy::Nothing);
            let expected = [Command::Undo, long.clone(), long.clone(), long, Command::Help];
            assert_eq!(commands(input.as_bytes()).collect::<Vec<_>>(), expected);
        }
    }
}
