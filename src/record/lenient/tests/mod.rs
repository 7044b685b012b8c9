//! The reader, from bytes to records.

mod damage;
mod faults;
mod games;
mod layouts;
mod round_trip;
mod rules;

use super::{Reader, Reading};
use crate::notation::Notation;
use crate::record::Record;

/// A game with a capture while placing and one while sliding.
const GAME: &str = "a7 b6 d7 d6 g7xb6 b6 f6 b4 b2 c4 a4 e4 d2 d1 g1 f4 c3 d3 a4-a1 b4-a4 d2-f2 \
    e4-e3 g7-g4 d3-d2 g4-g7xd2";

impl Reading {
    fn notes(&self) -> String {
        self.notes.iter().map(|note| format!("{note}\n")).collect()
    }
}

fn moves_of(record: &Record, notation: Notation) -> Vec<String> {
    record.line.moves().map(|mv| mv.display(notation).to_string()).collect()
}

/// Each game's moves, or its fault.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let moves = |reading: Reading| moves_of(&reading.record, Notation::Wmd).join(" ");
    Reader::new(text.as_ref())
        .map(|game| game.map_or_else(|fault| fault.to_string(), moves))
        .collect()
}

#[track_caller]
fn only_game(text: &str) -> Reading {
    let games: Vec<_> = Reader::new(text.as_bytes()).collect();
    assert_eq!(games.len(), 1, "{text}\n{games:?}");
    games[0].clone().unwrap_or_else(|fault| panic!("{text}\n{fault}"))
}

/// `1. a b`, `2. c d` and so on.
fn numbered_lines(moves: &str) -> Vec<String> {
    let moves: Vec<_> = moves.split(' ').collect();
    moves.chunks(2).zip(1..).map(|(pair, number)| format!("{number}. {}", pair.join(" "))).collect()
}

fn in_grid(moves: &str) -> String {
    moves_of(&only_game(moves).record, Notation::Grid).join(" ")
}

/// The moves of the game's PGN, on one line.
fn movetext(text: &str) -> String {
    let pgn = only_game(text).record.to_pgn(Notation::Wmd);
    pgn.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}
