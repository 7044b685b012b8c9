//! Reads the PGN that a match writes, which a kill may have cut off at any byte.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, bail, ensure};

use super::sheet::EVENT;
use crate::record::{self, Record};

const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];
/// Bounds the memory that a file of something else can take.
const LONGEST_GAME: usize = 16 << 20;

/// A whole game.
pub struct Entry {
    pub record: Record,
    /// As it stands in the file, up to its result.
    pub text: String,
}

/// What a file holds beside whole games.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Remains {
    /// The games that were cut off. One may stand in the middle if files were joined.
    pub torn_games: u32,
    /// The offset just after the last whole game's result.
    pub sound_length: u64,
}

/// Hands each whole game to `on_game`. Text that no match has written is an error.
pub fn read(source: impl Read, mut on_game: impl FnMut(Entry) -> Result<()>) -> Result<Remains> {
    let mut source = BufReader::new(source);
    let mut splitter = Splitter::new();
    let (mut bytes, mut offset, mut sound_length) = (Vec::new(), 0, 0);
    for number in 1_u64.. {
        bytes.clear();
        if source.by_ref().take(LONGEST_GAME as u64).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let line = String::from_utf8_lossy(&bytes);
        if let Some(text) = splitter.push(&line).with_context(|| format!("line {number}"))? {
            let handled = parse(text).and_then(&mut on_game);
            handled.with_context(|| format!("the game that ends in line {number}"))?;
            sound_length = offset + bytes.trim_ascii_end().len() as u64;
        }
        offset += bytes.len() as u64;
    }
    let torn_games = splitter.torn_games + u32::from(!splitter.game.is_empty());
    Ok(Remains { torn_games, sound_length })
}

fn parse(text: String) -> Result<Entry> {
    let reading = record::Reader::new(text.as_bytes()).next().context("it is empty")??;
    Ok(Entry { record: reading.record, text })
}

/// Gathers lines into games, each from its `Event` tag to its result.
struct Splitter {
    first_line: String,
    game: String,
    torn_games: u32,
}

impl Splitter {
    fn new() -> Self {
        Self { first_line: format!("[Event \"{EVENT}\"]"), game: String::new(), torn_games: 0 }
    }

    /// Returns the game that `line` completes.
    fn push(&mut self, line: &str) -> Result<Option<String>> {
        // A power cut can leave zeros where the last write should be.
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}');
        if let Some(before) = line.strip_suffix(&self.first_line) {
            self.torn_games += u32::from(!self.game.is_empty() || !before.is_empty());
            self.game = format!("{}\n", self.first_line);
            return Ok(None);
        }
        let may_begin_a_game = self.first_line.starts_with(line);
        if !may_begin_a_game && (self.game.is_empty() || line.starts_with("[Event ")) {
            bail!("this is not a game that muehle match has written");
        }
        ensure!(self.game.len() < LONGEST_GAME, "the game has no end");
        if line.is_empty() && self.game.is_empty() {
            return Ok(None);
        }
        self.game += line;
        let last_word = line.rsplit(' ').next().unwrap_or_default();
        if !line.starts_with('[') && RESULTS.contains(&last_word) {
            return Ok(Some(std::mem::take(&mut self.game)));
        }
        self.game.push('\n');
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "[Event \"muehle match\"]\n[White \"ä 1-0 x\"]\n[Result \"1/2-1/2\"]\n\
                        [Rules \"house\"]\n\n1. 1:1 {+0.10/1 0.001s}\n1... 1:4 1/2-1/2\n\n";

    fn count(bytes: &[u8]) -> Result<(usize, Remains)> {
        let mut games = 0;
        let remains = read(bytes, |entry| {
            assert_eq!(entry.text, GAME.trim_end());
            games += 1;
            Ok(())
        })?;
        Ok((games, remains))
    }

    #[test]
    fn a_cut_at_any_byte_costs_only_the_game_that_it_hits() {
        let whole = GAME.trim_end().len();
        for cut in 1..whole {
            let file = [GAME.as_bytes(), &GAME.as_bytes()[..cut]].concat();
            let remains = Remains { torn_games: 1, sound_length: whole as u64 };
            assert_eq!(count(&file).unwrap(), (1, remains), "{cut}");
            let (games, remains) = count(&[&file, GAME.as_bytes()].concat()).unwrap();
            assert_eq!((games, remains.torn_games), (2, 1), "{cut}");
        }
    }

    #[test]
    fn line_ends_and_padding_mean_nothing() {
        let file = format!("\u{feff}{}\0\0\0", GAME.repeat(2).replace('\n', "\r\n"));
        let (games, remains) = count(file.as_bytes()).unwrap();
        assert_eq!((games, remains.torn_games), (2, 0));
    }

    #[test]
    fn other_text_is_never_taken_for_a_torn_game() {
        for other in ["[Event \"Club night\"]\n1. a1", "my notes", "1. a1 a4 1-0"] {
            assert!(count(other.as_bytes()).is_err());
            assert!(count(format!("{GAME}{other}").as_bytes()).is_err());
        }
    }
}
