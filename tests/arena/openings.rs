//! Files of openings.

use crate::workspace::{TWO, Workspace};

/// The `FEN` and the opening moves of each round that `contents` gives.
fn openings(contents: impl AsRef<[u8]>, rounds: usize, words: &str) -> Vec<String> {
    let here = Workspace::new();
    here.write("book", contents);
    here.text(&format!("{TWO} --rounds {rounds} --pgn out.pgn --openings file=book {words}"));
    let games = here.games("out.pgn");
    let opening = |game: &crate::workspace::Game| {
        let moves = game.moves().into_iter().take(game.tags["OpeningPlies"].parse().unwrap());
        game.tags.get("FEN").cloned().into_iter().chain(moves).collect::<Vec<_>>().join(" ")
    };
    games.iter().step_by(2).map(opening).collect()
}

#[test]
fn each_line_is_an_opening_in_any_encoding() {
    let set_up = "w../.../.../..b.../.../.../... w 8 8 0";
    let text = format!(
        "\u{feff}# Mine\r\nd6 f4\r\n\r\n1. A7 G1\r\nstartpos\r\nstartpos moves 11 4:3\r\n{set_up}\r\n{set_up} moves d7"
    );
    let expected =
        ["2:4 4:6", "1:1 7:7", "", "1:1 4:3", set_up, &format!("{set_up} 1:4"), "2:4 4:6"];
    assert_eq!(openings(&text, 7, ""), expected);
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(openings(utf16, 7, ""), expected);
}

#[test]
fn games_are_cut_to_length() {
    let pgn = "[Event \"a\"]\n\n1. d6 f4\n2. d2 b4 *\n\n[Event \"b\"]\n\n1. a7 g1 2. a1 1-0\n";
    assert_eq!(openings(pgn, 2, "plies=3"), ["2:4 4:6 6:4", "1:1 7:7 7:1"]);
    assert_eq!(openings("1. d6 f4\n2. d2 b4\n", 1, ""), ["2:4 4:6 6:4 4:2"]);
}

#[test]
fn a_bad_opening_is_named() {
    let here = Workspace::new();
    for (contents, cause) in [
        ("# nothing\n", "holds no opening"),
        ("d6 f4\n\nd6 d6\n", "line 3"),
        ("d6 f4\nd6 z9\n", "line 2"),
        ("d6\n1. f4 b4 2. d6 3. g4 e4\n", "line 2"),
        ("d6\n(2,1) (2,3)\n", "line 2"),
        ("d6\nd6 f4 (d2) b4\n", "line 2"),
        ("d6\nd6 f4 please b4\n", "line 2"),
        ("d6\nstartpos moves d6 f4 h9\n", "line 2"),
        ("[Rules \"twelve\"]\n\n1. d6 f4 *\n", "--rules twelve"),
        (".../.../.../....../.../.../... w 12 12 0\n", "line 1"),
        ("a7 b6 d7 d6 g7\n", "capture owed"),
        ("ww./.../.../....../.../bb./b.. w 0 0 0\n", "the game is over"),
    ] {
        here.write("book", contents);
        here.refuses(&format!("{TWO} --openings book"), cause);
    }
}
