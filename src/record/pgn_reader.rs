//! The strict reader: PGN as it stands, cut into games by its syntax alone.

use std::io::{self, Read};

use super::problem::{LONGEST_GAME, Note, Problem};
use super::read::interpret::interpret;
use super::read::scan::Scan;
use super::read::words::tag_pair;
use super::tags::{MOST_TAGS, Tags};
use super::tree::{GameResult, Record};
use super::write::FIRST_TAG;
use crate::files::Lines;

/// The games of a PGN file. It changes and guesses nothing, and looks at no move until it is asked
/// to, so the file may hold games of any variant, or games that a crash has cut off.
///
/// ```
/// use muehle::record::PgnReader;
///
/// let file = "[White \"Anna\"]\n\n1. d6 f4 1-0\n\n[White \"Ben\"]\n\n1. d";
/// let games = PgnReader::new(file.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(games[0].record()?.line.plies.len(), 2);
/// assert_eq!((games[1].tags.get("White"), games[1].result), (Some("Ben"), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PgnReader<R> {
    lines: Lines<R>,
    line: u64,
    /// The part of the last line that is not yet in a game, and the offset of its end.
    rest: Option<(String, u64)>,
}

/// One game of a PGN file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnGame {
    /// All its tags, as they are written.
    pub tags: Tags,
    /// The result that closes the moves; `None` if the game is cut off, or the text is no PGN.
    pub result: Option<GameResult>,
    /// Its lines, without the space around each.
    pub text: String,
    /// The number of its first line, from 1.
    pub line: u64,
    /// The offset just after its text.
    pub end: u64,
    has_moves: bool,
    in_comment: bool,
}

impl<R: Read> PgnReader<R> {
    /// Reads UTF-8 or Windows-1252, and gives offsets into `source`.
    pub fn new(source: R) -> Self {
        Self { lines: Lines::with_utf16(source, false), line: 0, rest: None }
    }

    /// Reads UTF-16 with its byte-order mark too, for which the offsets mean nothing.
    pub fn decoding(source: R) -> Self {
        Self { lines: Lines::new(source), line: 0, rest: None }
    }

    /// The next line, or the part of it before a game that was appended to a cut-off one.
    fn next_piece(&mut self) -> Result<Option<(String, u64)>, Problem> {
        if let Some(rest) = self.rest.take() {
            return Ok(Some(rest));
        }
        self.line += 1;
        let Some(line) = self.lines.next().transpose()? else { return Ok(None) };
        let trimmed = |text: &str, end: u64| {
            // A power cut can leave zeros where the last write should be.
            let kept = text.trim_end_matches(|c: char| c.is_ascii_whitespace() || c == '\0');
            let padding = |c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}';
            (kept.trim_start_matches(padding).to_owned(), end - (text.len() - kept.len()) as u64)
        };
        let (line, end) = trimmed(&line, self.lines.end());
        let appended = line.rfind(FIRST_TAG).filter(|&at| at > 0 && is_first_tag(&line[at..]));
        let Some(at) = appended else { return Ok(Some((line, end))) };
        self.rest = Some((line[at..].to_owned(), end));
        let length = (line.len() - at) as u64;
        Ok(Some(trimmed(line[..at].trim_end_matches('\u{feff}'), end.saturating_sub(length))))
    }

    fn read_game(&mut self) -> Result<Option<PgnGame>, Problem> {
        let mut game = PgnGame::default();
        while game.result.is_none()
            && let Some((line, end)) = self.next_piece()?
        {
            if game.is_ended_by(&line) {
                self.rest = Some((line, end));
                break;
            }
            if game.text.is_empty() {
                game.line = self.line;
            } else {
                game.text.push('\n');
            }
            if !line.is_empty() {
                game.end = end;
                game.add(&line)?;
            }
        }
        game.text.truncate(game.text.trim_end().len());
        Ok((!game.text.is_empty()).then_some(game))
    }
}

fn is_first_tag(line: &str) -> bool {
    line.starts_with(FIRST_TAG) && tag_pair(line).is_ok_and(|(rest, _)| rest.is_empty())
}

impl<R: Read> Iterator for PgnReader<R> {
    type Item = io::Result<PgnGame>;

    fn next(&mut self) -> Option<Self::Item> {
        let placed = |problem, line| Note { line: Some(line), ..Note::from(problem) };
        self.read_game().map_err(|problem| io::Error::other(placed(problem, self.line))).transpose()
    }
}

impl PgnGame {
    /// The game with its moves checked. Any word that is not PGN is an error.
    pub fn record(&self) -> Result<Record, Box<Note>> {
        let cut_off = || Note { line: Some(self.line), ..Problem::CutOff.into() };
        self.result.ok_or_else(cut_off)?;
        let tokens = Scan::new(self.text.as_str().into(), self.line).all();
        interpret(&tokens, Default::default())
            .map(|(record, _)| record)
            .map_err(|stumble| stumble.note.into())
    }

    fn is_ended_by(&self, line: &str) -> bool {
        tag_pair(line).is_ok_and(|(_, (name, _))| match is_first_tag(line) {
            true => self.has_moves || self.tags.get(&name).is_some(),
            false => self.has_moves && !self.in_comment,
        })
    }

    fn add(&mut self, mut line: &str) -> Result<(), Problem> {
        self.text += line;
        if self.text.len() > LONGEST_GAME || self.tags.iter().len() > MOST_TAGS {
            return Err(Problem::GameTooLong);
        }
        while !self.has_moves
            && let Ok((rest, (name, value))) = tag_pair(line)
        {
            self.tags.set(&name, value);
            line = rest.trim_start();
        }
        let mut outside = String::new();
        for c in line.chars() {
            match c {
                ';' if !self.in_comment => break,
                '{' | '}' => self.in_comment = c == '{',
                _ => {}
            }
            outside.push(if self.in_comment || c == '}' { ' ' } else { c });
        }
        self.has_moves |= !line.is_empty();
        // A tag that is cut off may end like a result.
        let last_word = outside.split_whitespace().last().filter(|_| !outside.starts_with('['));
        self.result = last_word.and_then(GameResult::of_score);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "[Event \"e\"]\n[White \"ä\u{a0}1-0 x\"]\n[Result \"1/2-1/2\"]\n\n\
                        1. 1:1 {a 1-0\n[b \"c\"]\nd} 1... 1:4 1/2-1/2";

    fn games(bytes: &[u8]) -> Vec<PgnGame> {
        PgnReader::new(bytes).collect::<Result<_, _>>().unwrap()
    }

    #[test]
    fn a_cut_at_any_byte_costs_only_the_game_that_it_hits() {
        let whole = format!("{GAME}\n\n").into_bytes();
        for cut in 1..=GAME.len() {
            let read = games(&[&whole, &whole[..cut], b"\0\0", &whole].concat());
            let texts: Vec<_> = read.iter().map(|game| game.result.map(|_| &*game.text)).collect();
            assert_eq!(texts, [Some(GAME), (cut == GAME.len()).then_some(GAME), Some(GAME)]);
            assert_eq!(read[0].end, GAME.len() as u64);
            assert_eq!(read[2].end, (whole.len() + cut + 2 + GAME.len()) as u64);
        }
    }

    #[test]
    fn line_ends_and_a_mark_move_only_the_offsets() {
        let file = format!("\u{feff}{GAME}\n").replace('\n', "\r\n");
        let [game] = &games(file.as_bytes())[..] else { panic!() };
        assert_eq!((&*game.text, game.end), (GAME, file.len() as u64 - 2));
        let record = game.record().unwrap();
        assert_eq!(record.tags.get("White"), Some("ä\u{a0}1-0 x"));
        assert_eq!(record.line.plies[0].comments, ["a 1-0 [b \"c\"] d"]);
    }

    #[test]
    fn tags_are_there_whatever_the_moves() {
        let file = "[white \"a\"]\n[Result \"1-0\"]\n1. e4 Nf6 1-0\n[white \"b\"]\n1. d6 nice *";
        let wide: Vec<_> =
            format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let read: Vec<_> = PgnReader::decoding(&wide[..]).map(Result::unwrap).collect();
        assert_eq!(
            (read[0].tags.get("Result"), read[1].tags.get("White")),
            (Some("1-0"), Some("b"))
        );
        let faults = read.iter().map(|game| game.record().unwrap_err());
        let faults: Vec<_> = faults.map(|note| (note.line.unwrap(), note.text)).collect();
        assert_eq!(faults, [(3, "Nf6".to_owned()), (5, "nice".to_owned())]);
    }
}
