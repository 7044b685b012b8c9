//! Several games in one source.

use std::io::{self, Read};

use super::*;
use crate::rules::Rules;
use crate::rules::testing::random_game;

fn random_games(count: usize, plies: std::ops::Range<usize>) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(2);
    let game = |_| {
        let game = random_game(Rules::HOUSE, random.usize(plies.clone()), &mut random);
        moves_of(&Record::from(&game), Notation::Wmd).join(" ")
    };
    (0..count).map(game).collect()
}

fn entries(game: &str) -> String {
    in_grid(game).replace(' ', "\n")
}

fn wrapped(game: &str) -> String {
    let moves: Vec<_> = game.split(' ').collect();
    moves.chunks(7).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n")
}

type Layout = fn(&str) -> String;

const LAYOUTS: [(Layout, &str); 13] = [
    (|game| format!("[Event \"e\"]\n\n{}", numbered_lines(game).join(" ")), "\n"),
    (|game| numbered_lines(game).join("\n"), "\n"),
    (|game| numbered_lines(game).join(" "), " "),
    (|game| format!("Next game\n{}", numbered_lines(game).join("\n\n")), "\n\n"),
    (|game| format!("position startpos moves {game}"), "\n"),
    (|game| format!("{game} *"), "\n"),
    (|game| game.to_owned(), "\n"),
    (|game| in_grid(game), "\n\n"),
    (|game| format!("Game 12: {game}"), "\n"),
    (wrapped, "\n\n"),
    (entries, "\n\n"),
    (|game| format!("Game 12\n{}", entries(game)), "\n"),
    (|game| format!("{}\n$remis", entries(game)), "\n"),
];

#[test]
fn games_are_told_apart_in_every_layout() {
    let games = random_games(150, 3..70);
    for (index, (layout, between)) in LAYOUTS.into_iter().enumerate() {
        let text = games.iter().map(|game| layout(game)).collect::<Vec<_>>().join(between);
        assert_eq!(read(text), games, "layout {index}");
    }
}

#[test]
fn a_fault_costs_only_its_own_game() {
    let games = random_games(5, 25..40);
    for (index, (layout, between)) in LAYOUTS.into_iter().enumerate() {
        for (faulty, ply) in [(0, 4), (2, 4), (2, 22), (4, 10)] {
            let mut texts: Vec<_> = games.iter().map(|game| layout(game)).collect();
            let wmd = games[faulty].split(' ').nth(ply).unwrap().to_owned();
            let grid = in_grid(&games[faulty]).split(' ').nth(ply).unwrap().to_owned();
            texts[faulty] = texts[faulty].replacen(&wmd, "d4", 1).replacen(&grid, "4:4", 1);
            let (mut read, mut expected) = (read(texts.join(between)), games.clone());
            let fault = read.remove(faulty);
            expected.remove(faulty);
            assert!(fault.starts_with(&format!("game {}, line", faulty + 1)), "{index}: {fault}");
            assert_eq!(read, expected, "layout {index}, game {faulty}, ply {ply}");
        }
    }
}

#[test]
fn entries_after_the_end_of_a_game_open_the_next() {
    let games = random_games(20, 1000..1001);
    assert_eq!(read(games.iter().map(|game| entries(game) + "\n").collect::<String>()), games);
}

#[test]
fn a_list_may_follow_a_score_sheet() {
    assert_eq!(read("No,White,Black\n1,a7,b6\n\n1. d6, f4\n2. d2, b4"), ["a7 b6", "d6 f4 d2 b4"]);
}

#[test]
fn a_doubtful_line_break_is_named() {
    assert!(read("a7 b6 d7 d6\nc5 d5 e5 e4")[0].contains("line 2, \"c5\": this may go on"));
    let split: Vec<_> = Reader::new(&b"a7 b6 d7 d6\nc5 a7 e5 e4"[..]).flatten().collect();
    assert_eq!(split.len(), 2);
    assert!(split[0].notes().contains("a new one is taken to begin"));
}

#[test]
fn text_between_games_goes_to_the_nearer_one() {
    let text = "First\n1. a7 b6\nWhite resigned here\n\nSecond\n1. d6 f4\n\nThe end";
    let pgn =
        |game: Reading| game.record.to_pgn(Notation::Wmd).trim().lines().last().unwrap().to_owned();
    let games: Vec<_> = Reader::new(text.as_bytes()).flatten().map(pgn).collect();
    assert_eq!(
        games,
        ["{First} 1. a7 b6 {White resigned here} *", "{Second} 1. d6 f4 {The end} *"]
    );
}

/// The same text for ever.
struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill_with(|| self.0.next().unwrap());
        Ok(buffer.len())
    }
}

#[test]
fn games_come_before_the_source_ends() {
    // Of the bare lists, which are read far ahead, one stands for all.
    for (layout, between) in [0, 1, 3, 4, 5, 6, 12].map(|index| LAYOUTS[index]) {
        let endless = Endless((layout(GAME) + between).into_bytes().into_iter().cycle());
        assert_eq!(Reader::new(endless).take(200).flatten().count(), 200);
    }
}
