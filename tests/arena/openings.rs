//! Files of openings.

use std::collections::HashSet;

use muehle::{Game, Rules};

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

/// What `muehle openings` makes of a file.
fn listed(contents: &str, words: &str) -> String {
    let here = Workspace::new();
    here.write("book", contents);
    here.text(&format!("openings book {words}")).replace("startpos moves ", "")
}

#[test]
fn a_spreadsheet_may_have_saved_the_openings() {
    for book in [
        "Club book 2026\nd6 f4 d2\nb4 d6\n",
        "d6;f4;d2\n;;\nb4;d6;\n",
        "\"d6\",\"f4\",\"d2\"\n,,\nb4,d6,\n",
        "Book,\nOpening,MOVES\n\"One,\nlong\",d6 f4 d2\n#2,b4 d6\n",
    ] {
        assert_eq!(listed(book, ""), "d6 f4 d2\nb4 d6", "{book}");
    }
}

#[test]
fn each_variation_is_an_opening() {
    let book = "[Event \"a\"]\n\n1. d6 f4 (1... b4 2. d2) 2. d2 (2. b4) *\n";
    assert_eq!(listed(book, "plies=2"), "d6 f4\nd6 b4");
    assert_eq!(listed(book, "").lines().count(), 3);
    assert_eq!(listed(book, "variations=no"), "d6 f4 d2");
}

#[test]
fn openings_carry_their_rules() {
    let here = Workspace::new();
    let texts = ["lasker,flying=late", "morabaraba", "tournament", "house,stones=6"];
    let made = texts
        .map(|rules| here.text(&format!("openings random plies=11 --count 40 --rules {rules}")));
    let mixed = made.join("\n");
    assert!(
        mixed
            .lines()
            .zip(0..)
            .all(|(line, n)| line.ends_with(&format!(" rules={}", texts[n / 40])))
    );
    here.write("mixed", &mixed);
    assert_eq!(here.text("openings mixed"), mixed);
    here.write("probed", here.text("probe mixed --values"));
    assert_eq!(here.text("openings probed"), mixed);
    assert_eq!(listed("d6 rules=twelve", "--rules lasker --override-rules"), "d6 rules=lasker");
    let banned = "www/w.w/.../b...../.../bb./..b w 0 0 0 ban=d7-d6 rules=morabaraba";
    assert_eq!(listed(banned, ""), banned);
    assert_eq!(listed("d6 rules=twelve", "--bare"), "d6");

    here.write("lasker", &made[0]);
    here.text(&format!("{TWO} --rounds 1 --pgn out.pgn --openings lasker"));
    assert_eq!(here.games("out.pgn")[0].tags["Rules"], texts[0]);
}

#[test]
fn generated_openings_differ_up_to_symmetry_and_follow_the_seed() {
    let here = Workspace::new();
    let lines = |words: &str| {
        Vec::from_iter(here.text(&format!("openings {words}")).lines().map(String::from))
    };
    let counts = ["plies=0", "plies=1", "plies=2", "random", "--rules twelve"];
    assert_eq!(
        counts.map(|words| lines(&format!("{words} --count 300")).len()),
        [1, 4, 46, 300, 300]
    );
    for words in ["random plies=9", "sharp"] {
        let first = lines(&format!("{words} --count 7"));
        assert_eq!(first, lines(&format!("{words} --count 40"))[..7]);
        assert_ne!(first, lines(&format!("{words} --count 7 --seed 2")));
    }
    assert_eq!(lines("sharp start=3")[0], lines("sharp")[2]);
    assert_eq!(lines("startpos --rules twelve"), ["startpos rules=twelve"]);
}

#[test]
fn the_sharp_openings_are_legal_and_distinct() {
    for rules in [Rules::HOUSE, Rules::STANDARD] {
        let end = |line: &str| {
            let mut game = Game::new(rules);
            line.split(' ').skip(2).for_each(|mv| game.enter(mv.parse().unwrap()).unwrap());
            game.position().canonical()
        };
        let lines = Workspace::new().text(&format!("openings --bare --rules {rules}"));
        assert_eq!(lines.lines().map(end).collect::<HashSet<_>>().len(), 1000);
    }
}

#[test]
fn contradictory_words_are_refused() {
    for (words, cause) in [
        ("sharp value=draw", "for random openings only"),
        ("random order=random", "for sharp and files only"),
        ("random file=x", "only one of"),
        ("plies=-1", "a whole number"),
        ("sharp start=1001", "past the last"),
        ("sharp --rules tournament", "tournament has no sharp set"),
        ("random plies=16 value=draw", "muehle solve --rules house"),
        ("no\u{1b}file", r"no\u{1b}file"),
    ] {
        Workspace::new().refuses(&format!("openings {words}"), cause);
    }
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
        ("d6\nd6 f4 please b4\n", "line 2"),
        ("d6\nstartpos moves d6 f4 h9\n", "line 2"),
        ("d6 rules=twelve\nd6 rules=lasker\n", "for twelve and for lasker"),
        ("a7 e5 d7 d1 g4 b4 g1 d6 g7xe5xd1 d2\n", "needs --rules tournament"),
        ("Only a title\n", "line 1"),
        (".../.../.../....../.../.../... w 12 12 0\n", "line 1"),
        ("a7 b6 d7 d6 g7\n", "capture owed"),
        ("ww./.../.../....../.../bb./b.. w 0 0 0\n", "the game is over"),
    ] {
        here.write("book", contents);
        here.refuses(&format!("{TWO} --openings book"), cause);
    }
}
