//! What an engine prints, in any dialect.

use crate::notation::MoveText;

/// How Sanmill begins the line that it sends in place of a move.
const SANMILL_FAILURE: &str = "sanmill_error";
const COMPLAINTS: [&str; 2] = ["error", "unsupported"];
const LONGEST_QUOTE: usize = 200;

/// A line that the driver acts on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineLine {
    Name(String),
    Option {
        name: String,
        is_button: bool,
    },
    /// `uciok`, `ugiok` or `gbgpok`.
    Greeted,
    Ready,
    /// The move's token, and what the engine said of its search.
    BestMove(String, InfoLine),
    /// An objection, after which the engine goes on.
    Complaint(String),
    /// An objection in place of an answer.
    Failure(String),
}

/// The latest depth and score of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InfoLine {
    pub depth: Option<u32>,
    pub score: Option<ReportedScore>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportedScore {
    Points(i32),
    /// The moves to the end of the game, negative for the loser.
    Mate(i32),
}

/// Folds `info` lines into the next move, so that any number of them takes no room.
#[derive(Default)]
pub struct LineParser {
    info: InfoLine,
}

impl LineParser {
    pub fn read(&mut self, line: &str) -> Option<EngineLine> {
        let mut words = line.split_whitespace();
        match (words.next()?, words.next()) {
            ("uciok" | "ugiok" | "gbgpok", _) => Some(EngineLine::Greeted),
            ("readyok", _) => Some(EngineLine::Ready),
            ("id", Some("name")) => Some(EngineLine::Name(quoted(words))),
            ("option", Some("name")) => {
                let name = line.split_once("name")?.1.trim().split(" type ").next()?;
                let is_button = line.ends_with(" type button");
                Some(EngineLine::Option { name: name.trim().to_owned(), is_button })
            }
            ("info", Some("string")) => objection(quoted(words)),
            ("info" | "bestmove", _) => self.search_line(line),
            _ => None,
        }
    }

    /// Sanmill puts its `bestmove` at the end of an `info` line.
    fn search_line(&mut self, line: &str) -> Option<EngineLine> {
        let mut words = line.split_whitespace();
        let mut info = self.info;
        while let Some(keyword) = words.next() {
            let mut number = || words.next().and_then(|word| word.parse::<i32>().ok());
            match keyword {
                "multipv" if number() != Some(1) => return None,
                "depth" => info.depth = number().and_then(|depth| depth.try_into().ok()),
                "cp" | "eval" => info.score = number().map(ReportedScore::Points),
                "mate" | "win" => info.score = number().map(ReportedScore::Mate),
                // Its `win` is not GBGP's.
                "proven" => _ = words.next(),
                "string" => break,
                "bestmove" => {
                    self.info = InfoLine::default();
                    return Some(EngineLine::BestMove(quoted(words.take(1)), info));
                }
                _ => {}
            }
        }
        self.info = info;
        None
    }
}

fn objection(text: String) -> Option<EngineLine> {
    if text.starts_with(SANMILL_FAILURE) {
        return Some(EngineLine::Failure(text));
    }
    COMPLAINTS.iter().any(|start| text.starts_with(start)).then_some(EngineLine::Complaint(text))
}

/// Whether `line` seems meant to give a move, in no form that a dialect has: `best move: b4`.
pub fn looks_like_a_move(line: &str) -> bool {
    let mut words =
        line.split(|c: char| !c.is_alphanumeric() && c != ':').map(|word| word.trim_matches(':'));
    let is_move = |word: &str| word.parse::<u32>().is_err() && word.parse::<MoveText>().is_ok();
    let is_known = matches!(line.split_whitespace().next(), Some("info" | "bestmove"));
    !is_known && (line.to_lowercase().starts_with("best") || words.any(is_move))
}

/// An engine's words, made short and safe to print.
pub fn quoted<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let text = words.collect::<Vec<_>>().join(" ");
    text.chars().filter(|c| !c.is_control()).take(LONGEST_QUOTE).collect()
}
