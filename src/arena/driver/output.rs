//! What an engine prints, in any dialect.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::space1;
use nom::combinator::rest;
use nom::sequence::preceded;

/// How Sanmill begins the line that it sends in place of a move.
const SANMILL_FAILURE: &str = "sanmill_error";
const COMPLAINTS: [&str; 2] = ["error", "unsupported"];
const LONGEST_QUOTE: usize = 200;

/// A line that the driver acts on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Name(String),
    Option(String),
    /// `uciok`, `ugiok` or `gbgpok`.
    Greeted,
    Ready,
    /// The move's token, and what the engine said of its search.
    BestMove(String, Thought),
    /// An objection, after which the engine goes on.
    Complaint(String),
    /// An objection in place of an answer.
    Failure(String),
}

/// The latest depth and score of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thought {
    pub depth: Option<u32>,
    pub score: Option<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Points(i32),
    /// The moves to the end of the game, negative for the loser.
    Mate(i32),
}

/// Folds `info` lines into the next move, so that any number of them takes no room.
#[derive(Default)]
pub struct OutputReader {
    thought: Thought,
}

impl OutputReader {
    pub fn read(&mut self, line: &str) -> Option<Output> {
        let mut words = line.split_whitespace();
        match (words.next()?, words.next()) {
            ("uciok" | "ugiok" | "gbgpok", _) => Some(Output::Greeted),
            ("readyok", _) => Some(Output::Ready),
            ("id", Some("name")) => Some(Output::Name(quoted(words))),
            ("option", _) => option_name(line).map(|name| Output::Option(name.to_owned())),
            ("info", Some("string")) => objection(quoted(words)),
            ("info" | "bestmove", _) => self.search_line(line),
            _ => None,
        }
    }

    /// Sanmill puts its `bestmove` at the end of an `info` line.
    fn search_line(&mut self, line: &str) -> Option<Output> {
        let mut words = line.split_whitespace();
        let mut thought = self.thought;
        while let Some(keyword) = words.next() {
            let mut number = || words.next().and_then(|word| word.parse::<i32>().ok());
            match keyword {
                "multipv" if number() != Some(1) => return None,
                "depth" => thought.depth = number().and_then(|depth| depth.try_into().ok()),
                "cp" | "eval" => thought.score = number().map(Score::Points),
                "mate" | "win" => thought.score = number().map(Score::Mate),
                "string" => break,
                "bestmove" => {
                    self.thought = Thought::default();
                    return Some(Output::BestMove(quoted(words.take(1)), thought));
                }
                _ => {}
            }
        }
        self.thought = thought;
        None
    }
}

fn option_name(line: &str) -> Option<&str> {
    let name = alt((take_until::<_, _, ()>(" type "), rest));
    let (_, name) =
        preceded((tag("option"), space1, tag("name"), space1), name).parse(line).ok()?;
    Some(name.trim())
}

fn objection(text: String) -> Option<Output> {
    if text.starts_with(SANMILL_FAILURE) {
        return Some(Output::Failure(text));
    }
    COMPLAINTS.iter().any(|start| text.starts_with(start)).then_some(Output::Complaint(text))
}

/// An engine's words, made short and safe to print.
pub fn quoted<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let text = words.collect::<Vec<_>>().join(" ");
    text.chars().filter(|c| !c.is_control()).take(LONGEST_QUOTE).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(lines: &[&str]) -> Vec<Output> {
        let mut reader = OutputReader::default();
        lines.iter().filter_map(|line| reader.read(line)).collect()
    }

    fn best(token: &str, depth: Option<u32>, score: Option<Score>) -> Output {
        Output::BestMove(token.into(), Thought { depth, score })
    }

    #[test]
    fn a_move_carries_the_latest_score_of_the_main_line() {
        let lines = [
            "info depth 3 multipv 1 score mate -2 pv a1",
            "info depth 4 multipv 2 score cp 7 pv a4",
            "info string my bestmove is a secret",
            "bestmove a1 ponder a4",
            "bestmove",
            "info depth 12 score cp -5 nodes 81234 bestmove d6-d5",
        ];
        let moves = [
            best("a1", Some(3), Some(Score::Mate(-2))),
            best("", None, None),
            best("d6-d5", Some(12), Some(Score::Points(-5))),
        ];
        assert_eq!(read(&lines), moves);
    }

    #[test]
    fn option_names_may_hold_spaces() {
        let line = "option name Move Overhead type spin default 10";
        assert_eq!(read(&[line]), [Output::Option("Move Overhead".into())]);
    }
}
