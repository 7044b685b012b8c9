//! What is wrong is said, and no move is lost in silence.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn slips_are_faults() {
    for (text, fault) in [
        ("1. a7 b6 2. d4", "\"d4\": d4 is not a point"),
        ("1. a7 b6 2. d7 banana", "move 2 of Black, \"banana\": not a move"),
        ("1. a7 b6\n2. foo bar", "line 2, move 2 of White, \"2. foo bar\""),
        ("1. a7 b6\n2. dd7 d6", "\"dd7\""),
        ("1. d6 f4; 2. d2 b4; 3. al a4; 4. g7 g1 1-0", "\"al\""),
        ("1. d6 f4; 2. d2 b4; 3. a1 aa", "\"aa\""),
        ("d6; f4; d2; b4; al; a4; g7; g1", "\"al\""),
        ("1. a7 b6 2. d7-", "\"d7-\""),
        ("1. a7 b6 2. a7-d7", "must be placed"),
        ("1. a7 b6 2. d7xb6 d6", "move 2 of White, \"d7xb6\": the move closes no mill"),
        ("1. a7 b6 3 d7", "3 is not a point"),
        ("No,White,Black,Note\n1,d6,f4,\n2,al,a4,so so", "line 3"),
        ("1. a7 b6 2. d7 d6 3. g7 f6 4. a1", "a stone must be taken first"),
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
        ("[Rules \"chess\"]\n1. a7", "\"chess\" is not a preset"),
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
    for open in ["d6 (", "1. d6 {"] {
        assert_eq!(read(format!("{open}\n1. a1 a4 *"))[1..], ["a1 a4"]);
    }
    for bracket in ["{", "(", "["] {
        for game in ["1. d6 f4 2. d2 {c} (2. b4) *", "1) d6 f4 2) d2", "d6 f4 d2"] {
            let read = read(format!("a7 b6 d7 {bracket} d6\n{}", format!("{game}\n").repeat(300)));
            assert!(read[0].contains("closes this"), "{read:?}");
            assert_eq!(read[1..], ["d6 f4 d2"; 300], "{bracket} {game}");
        }
    }
}

#[test]
fn numbers_colours_and_results_are_checks() {
    for (text, fault) in [
        ("1. a7 b6 2. d7 3. g1 g4", "\"3.\": this number does not fit"),
        ("1. a7 b6\n3. g1 g4", "line 2"),
        ("2. a7 b6", "does not fit"),
        ("1. a7 b6 d7 2. d6", "does not fit"),
        ("Black to move\n1. a7", "not Black's turn"),
        ("W:a7,d2 B:b6,f4\n1. g1", "not White's turn"),
        ("1... a7", "does not fit"),
        ("1. a7 2. b6 d7", "does not fit"),
        ("1. a7 b6   3. g1 g4\n2. d7 d6   4. c5 c4", "line 1"),
        ("1. a7 b6\n2. d7 d6\n14", "the number of this move is missing"),
        ("Black: a7\nWhite: b6", "not Black's turn"),
        ("White: a7 d2\nBlack: b6 f4\n1. g1", "line 1, move 1 of Black, \"d2\""),
        ("[Result \"0-1\"]\n1. a7 1-0", "the result is 1-0, but"),
        ("ww./bb./..b/....../.../.../..w w 0 0\ng1-g7xb6 0-1", "the result is 0-1, but"),
        ("[MuehleFormat \"1\"]\n[Result \"0-1\"]\n1. a7 b6", "cut off"),
    ] {
        let read = read(text);
        assert!(read.len() == 1 && read[0].contains(fault), "{text}: {read:?}");
    }
}

#[test]
fn where_two_readings_fit_or_none_the_cause_is_named() {
    let malom = format!("{}0,0,0,1,0,0,0,0,False,60,-1,-1,0", "-1,".repeat(24));
    for (text, fault) in [
        ("1. a7 b6 2. d7 d6 3. g7 d6", "mark a capture with x"),
        ("1. a7 b6 2. d7 d6 3. g7 d6 4. a1", "mark a capture with x"),
        ("1. a7 {oops b6 {fine}", "no } closes"),
        ("a7\nb6\nd7 wins", "these words stand among moves"),
        ("a7 nice\nb6\nd7", "these words stand among moves"),
        ("1. a7 b6\nand so 2. d7", "these words stand among moves"),
        ("W..B....................;W;1;1\n1. g4", "line 1, \"W..B"),
        ("W---.---B\n1. g4", "line 1"),
        ("White has a7 and Black has d7\n1. g4", "looks like a position"),
        ("{w../.../.../....../.../.../... b 8 9}\ng4", "looks like a position"),
        ("(2,1) (2,3)", "these brackets follow no move"),
        ("1. 6d 4f", "the letter of a point comes before"),
        ("(;FF[4]GM[9];W[d6];B[f4])", "this is SGF"),
        (&malom, "Malom's clipboard"),
        ("1\0.\0 \0a\x007\0", "UTF-16"),
        ("[Variant \"Dooz\"]\n1. a7", "does not play the variant Dooz"),
        ("Six Men's Morris, game 2\n1. a7", "does not play the variant Six Men"),
        ("1. d6 f4\n2. d2 b4\n3. g4\n1:1", "line 4, \"1:1\": this may be a score"),
    ] {
        let read = read(text);
        assert!(read.len() == 1 && read[0].contains(fault), "{text}: {read:?}");
    }
}

#[test]
fn remarks_that_name_moves_are_noted_and_never_played() {
    let position = "w../.b./.../....../.../.../... w 8 8";
    for remark in ["d7 wins", "then came d7 and so on", "Better was 1. d6 f4", "better: d7 g7 a1"] {
        let reading = only_game(&format!("1. a7 b6\n{remark}"));
        assert_eq!(reading.record.line.plies[1].comments, [remark]);
        assert!(reading.notes().contains("read as a comment"));
    }
    for text in
        ["1. a7 b6\nAfter 2. d7 White is better", "position startpos moves a7 b6\nbestmove d7"]
    {
        assert_eq!(read(text), ["a7 b6"]);
    }
    for text in ["1;d6;f4\n2;d2;b4\n3;al;a4", "1. d6 f4 2. d2 b4 [3. a1 a4]"] {
        assert!(only_game(text).notes().contains("read as a comment"), "{text}");
    }
    assert_eq!(read(format!("1. a7 b6\nFinal position: {position}")), ["a7 b6"]);
    let text = "1. a7 b6 (1... a7\n2. d7) 2. d7";
    assert!(only_game(text).notes().contains("a7 is occupied; the variation is kept as a comment"));
    assert_eq!(movetext(text), "1. a7 b6 {1... a7 2. d7} 2. d7 *");
}

#[test]
fn huge_input_is_refused_and_the_next_game_read() {
    let nested = |depth| format!("1. a7 {}{}", "(a7 ".repeat(depth), ")".repeat(depth));
    assert_eq!(movetext(&nested(100)).matches('(').count(), 100);
    for (huge, fault) in [
        (nested(101), "nest 100 deep"),
        (format!("1. a7 {}{} *", "(1. d6 ".repeat(100_000), ")".repeat(100_000)), "nest 100 deep"),
        (format!("1. a7\n{}{} *", "(1. d6\n".repeat(100_000), ")\n".repeat(100_000)), "nest 100"),
        (format!("1. a7\n{}", "{c} {d}\n".repeat(300_000)), "too long"),
        (format!("1. a7 {{{}", "a comment\n".repeat(20_000)), "no } closes"),
        ("a7\n".repeat(50_000), "occupied"),
    ] {
        let read = read(format!("{huge}\n[Event \"next\"]\n1. d6"));
        assert!(read[0].contains(fault), "{}", read[0]);
        assert_eq!(read[1..], ["d6"]);
    }
    let endless: Vec<_> = Reader::new(std::io::repeat(b' ')).collect();
    assert!(
        matches!(&endless[..], [Err(fault)] if fault.to_string().contains("longer than 1 MiB"))
    );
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
