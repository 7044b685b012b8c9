//! Good records with a word dropped, doubled or swapped, or a remark added.

use super::*;
use crate::rules::Rules;
use crate::rules::testing::random_game;

const REMARKS: [&str; 6] =
    ["nice", "what a move", "wins", "{d7 wins}", "(a slip)", "Black resigns"];

/// A word, and the moves that it stands for.
type Word = (String, Option<String>);

/// The game's words, with line breaks as words of their own.
fn words(moves: &[String], layout: usize) -> Vec<Word> {
    let (numbered, per_line) =
        [(true, 2), (true, 7), (true, 999), (false, 1), (false, 999)][layout];
    let mut words = Vec::new();
    for (ply, mv) in moves.iter().enumerate() {
        words.extend((ply > 0 && ply % per_line == 0).then(|| ("\n".to_owned(), None)));
        words.extend((numbered && ply % 2 == 0).then(|| (format!("{}.", ply / 2 + 1), None)));
        words.push((mv.clone(), Some(mv.clone())));
    }
    words.extend(numbered.then(|| ("*".to_owned(), None)));
    words
}

#[test]
fn a_damaged_record_is_the_game_as_it_is_now_written_or_a_fault() {
    let mut random = fastrand::Rng::with_seed(13);
    let (mut faults, mut games) = (0, 0);
    for round in 0..6_000 {
        let record = Record::from(&random_game(Rules::HOUSE, random.usize(4..50), &mut random));
        let notation = Notation::ALL[round % 2];
        let mut words = words(&moves_of(&record, notation), round % 5);
        let at = random.usize(..words.len() - 1);
        match random.u8(..4) {
            0 => drop(words.remove(at)),
            1 => words.insert(at, words[at].clone()),
            2 => words.swap(at, at + 1),
            _ => words.insert(at + random.usize(..3), (REMARKS[round % 6].to_owned(), None)),
        }
        let text = Vec::from_iter(words.iter().map(|(text, _)| text.as_str())).join(" ");
        let written: Vec<_> = words.iter().filter_map(|(_, mv)| mv.clone()).collect();
        match Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>() {
            Ok(read) => {
                games += 1;
                // A dropped entry leaves an empty line, which may well separate two games.
                assert!(read.len() == 1 || read[0].notes().contains("a new one"), "{text}");
                let read: Vec<_> =
                    read.iter().flat_map(|game| moves_of(&game.record, notation)).collect();
                // A capture may be written as a word of its own, and without its sign.
                let points = |moves: &[String]| moves.join(" ").replace(['x', '*'], " ");
                assert_eq!(points(&read), points(&written), "{text}");
            }
            Err(_) => faults += 1,
        }
    }
    assert!(faults > 1500 && games > 600, "{faults} faults and {games} games");
}
