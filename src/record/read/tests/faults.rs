//! What is wrong is said, and no move is lost in silence.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn a_fault_names_the_game_the_line_and_the_move() {
    assert_eq!(
        read("1. a7 b6\n\n1. d6 f4\n2. d2 d6\n3. a1\n\n1. g1"),
        ["a7 b6", "game 2, line 4, move 2 of Black, \"d6\": d6 is occupied", "g1"]
    );
}

#[test]
fn slips_are_faults() {
    for (text, fault) in [
        ("1. a7 b6 2. d4", "\"d4\": d4 is not a point"),
        ("1. a7 b6 2. d7 banana", "move 2 of Black, \"banana\": not a move"),
        ("1. a7 b6\n2. foo bar", "line 2, move 2 of White, \"foo\""),
        ("1. a7 b6\n2. dd7 d6", "\"dd7\""),
        ("1. a7 b6 2. d7-", "\"d7-\""),
        ("1. a7 b6 2. a7-d7", "must be placed"),
        ("1. a7 b6 2. d7xb6", "closes no mill"),
        ("1. a7 b6 2. d7 d6 3. g7 f6 4. a1", "f6 holds no opposing stone"),
        ("z9 b6 d7", "\"z9\""),
        ("11\n14\n12\n", "line 3, move 2 of White, \"12\": 12 is not a point"),
        ("11\n14\n4.4\n22", "4.4 is not a point"),
        ("11\n14\n22\n24 11\n", "closes no mill"),
        ("11\n14\n22\n24 26\n", "closes no mill"),
        ("11\n14\nundo\n22\n24\n26\n41", "line 3"),
        ("11\n14\nwhat now\n22", "line 3"),
        ("11\n14\n$quitt", "\"$quitt\""),
        ("1. a7 {oops b6\n2. d7", "no } closes"),
        ("1. a7 (1. d6 b6\n2. d7", "no ) closes"),
        ("1. a7 b6 ) 2. d7", "no ( opens"),
        ("[FEN \"w../.../... w\"]\n1. a7", "not a position"),
        ("[Rules \"lasker\"]\n1. a7", "lasker is not a rule set"),
        ("[DrawPlies \"-1\"]\n1. a7", "whole number"),
        ("[MuehleFormat \"2\"]\n1. a7", "a newer muehle"),
        ("Dear Anna,\nhow are you?", "no game"),
    ] {
        let read = read(text);
        assert!(read.len() == 1 && read[0].contains(fault), "{text}: {read:?}");
    }
}

#[test]
fn an_open_bracket_ends_with_its_game() {
    for bracket in ["{", "(1. d6", "[x"] {
        let read = read(format!("[Event \"a\"]\n1. a7 {bracket} b6\n\n[Event \"b\"]\n1. d6 f4"));
        assert!(read[0].contains("closes this"), "{read:?}");
        assert_eq!(read[1..], ["d6 f4"]);
    }
    assert_eq!(read("1. a7 (1. d6 b6\n\n1. d6 f4")[1..], ["d6 f4"]);
}

#[test]
fn what_may_be_a_lost_move_is_noted() {
    for (text, note) in [
        ("1. a7 b6 2. d7 3. g1 g4", "\"3.\": this number does not fit"),
        ("1. a7 b6\n3. g1 g4", "line 2"),
        ("1. a7 b6\nand then came d7 and so on", "read as a comment"),
        ("1. a7 {oops b6 {fine}", "may be missing"),
        ("1. a7 b6 (1... a7 2. d7) 2. d7", "a7 is occupied; the variation is kept as a comment"),
        ("[Result \"0-1\"]\n1. a7 1-0", "the result is 1-0, but"),
    ] {
        let notes = only_game(text).notes.concat();
        assert!(notes.contains(note), "{text}: {notes}");
    }
    assert_eq!(movetext("1. a7 b6 (1... a7\n2. d7) 2. d7"), "1. a7 b6 {1... a7 2. d7} 2. d7 *");
}

#[test]
fn huge_input_is_refused_and_the_next_game_read() {
    let deep = format!("1. a7 {}{}", "(a7 ".repeat(20_000), ")".repeat(20_000));
    assert_eq!(read(deep), ["a7"]);
    for (huge, fault) in [
        (format!("1. a7 {}", " ".repeat(2 << 20)), "longer than 1 MiB"),
        (format!("1. a7\n{}", "{c} {d}\n".repeat(300_000)), "too long"),
        (format!("1. a7 {{{}", "a comment\n".repeat(120_000)), "no } closes"),
        ("a7\n".repeat(50_000), "occupied"),
    ] {
        let read = read(format!("{huge}\n[Event \"next\"]\n1. d6"));
        assert!(read[0].contains(fault), "{}", read[0]);
        assert_eq!(read[1..], ["d6"]);
    }
}

const PIECES: [&str; 36] = [
    "a7",
    "b6",
    "d7",
    "d6",
    "g7",
    "xb6",
    "11",
    "2.2",
    "4",
    "1.",
    "2.",
    "1...",
    "-",
    "x",
    "*",
    " ",
    " ",
    "\n",
    "\n",
    "\n\n",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    ";",
    "1-0",
    "$quit",
    "?",
    "é→",
    "text:",
    "[Event \"e\"]",
    "position startpos ",
    "Place to ",
    "a7 b6 d7 d6\n",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_read_survives_as_pgn(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..24)) {
        for reading in Reader::new(pieces.concat().as_bytes()).flatten() {
            let pgn = reading.record.to_pgn(Notation::Grid);
            prop_assert_eq!(only_game(&pgn).record.to_pgn(Notation::Grid), pgn);
        }
    }

    #[test]
    fn any_bytes_come_to_an_end(bytes in prop::collection::vec(any::<u8>(), 0..80)) {
        prop_assert!(Reader::new(&bytes[..]).count() <= bytes.len());
    }
}
