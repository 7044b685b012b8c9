//! One game in many layouts.

use super::*;
use crate::board::Point;
use crate::record::GameResult;
use crate::rules::{EndReason, Position};

const SHORT: &str = "a7 b6 d7 d6 g7xb6";

#[test]
fn hand_typed_lists_are_read() {
    for text in [
        "1. a7 b6 2. d7 d6 3. g7xb6",
        "1.a7b6 2.d7d6 3.g7×b6 [resigned]",
        "1.a7b6 2.d7d6 3.g7×b6 [Black's turn, \"lost\" anyway]",
        "1.a7 b6 / 2.d7 d6 / 3.g7×b6.",
        "1. a7, b6; 2. d7, d6; 3. g7 x b6",
        "a7; b6; d7; d6; g7xb6;",
        "1) a7 b6\n2) d7 d6\n3) g7 xb6 (a mill, at last)",
        "1: A7 B6\n2: D7 D6\n3: G7XB6",
        "1. a7 - b6\n2. d7 - d6\n3. g7-/xb6",
        "1. a7 1... b6 2. d7 2. … d6 3. g7!xb6 Black resigns",
        "1. a7\n1. b6\n2. d7\n2. d6\n3. g7 b6",
        "1. a7 2. b6 3. d7 4. d6 5. g7xb6",
        "1. White: a7 Black: b6\n2. White: d7 Black: d6\n3. White: g7 takes b6",
        "1. a7 b6 2 d7 d6 3 g7xb6",
        "1. a7 = b6 +/- 2. d7+- d6 -+ 3. g7xb6 ±",
        "1. a7 b6 2. d7 d6 3. g7xb6 – Black to move.",
        "1. a7 b6\n2. d7 d6 - a very slow and careless move\n3. g7xb6 Black to move.",
        "No,White,Black,Note\n1,a7,b6,\n2,d7,d6,\"too slow,\ng7 wins\"\n3,g7xb6,,f6 next",
        "Zeit;Zug;Weiß;x;Schwarz\n1:14;1;a7;;b6\n2:22;2;d7;;d6\n;;;;\n11;3;g7;xb6;",
        "Note,Black,White,No\n,b6,a7,1\nslow,d6,d7,2\n,,g7xb6,3",
        "Move,White,Black\n1,a7,b6\n2,d7,d6\n3,g7xb6,",
        "| No | White | Black |\n|---|---|---|\n| 1 | a7 | b6 |\n| 2 | d7 | d6 |\n| 3 | g7xb6 | |",
        "> 1. a7 b6\n> 2. d7 d6\n> 3. g7xb6",
        "```\n* 1. a7 b6\n* 2. d7 d6\n* 3. g7xb6\n```",
        "[\"a7\", \"b6\", \"d7\", \"d6\", \"g7xb6\"]",
        "[\n  'a7',\n  'b6',\n  'd7',\n  'd6',\n  'g7xb6'\n]",
        "１．ａ７ ｂ６ ２．d7，d6 3. g7xb6 （好）",
        "1. a7 b6 2. d7 d6 3. g7 (xb6)",
        "1. a7 b6 2. d7 d6 3. g7 [takes b6]【好】",
        "No;White;Black\n1;a7;b6\n2;d7;d6\n3;g7xb6;",
        "W: a7\nB: b6\nW: d7\nB: d6\nW: g7xb6",
        "Moves: a7 b6 d7 d6 g7xb6",
        "Game 7: 1. a7 b6 2. d7 d6 3. g7xb6 1-0 on time",
        "1. a7 b6 ; d7 is next\n2. d7 d6 # not f6\n% skipped\n3. g7 {a\n4. a1 d1\n} xb6",
        "1. a7 b6\nNow White builds a mill.\n2. d7 d6\n3. g7xb6\nA quick game.",
        "1.11 22 2.14 24 3.17*22",
        "1. 1.1 2.2 2. 1.4 2.4 3. 1.7*2.2",
        "1.1:1 2:2 2.1:4 2:4 3.1:7 * 2:2 *",
        "1. 1 4 2. 2 5 3.\n3x4 1-0",
        "1.1 4 2.2 5 3. 3 x4",
        "position startpos moves a7 b6 d7 d6 g7 xb6\ngo depth 5",
        "position fen startpos moves 11 22 moves 14 24 17 22",
        "position pos w:w:b:1 moves a7 b6 d7 d6 g7xb6",
        "[FEN \"startpos\"]\n[white \"x\"]\n\n1. 1:1 2:2 2. 1:4 2:4 3. 1:7*2:2 *",
        "[FEN \"startpos moves a7 b6\"]\n\n1. d7 d6 2. g7xb6 *",
    ] {
        for space in [" ", "\u{a0}", "\u{202f}", "\u{3000}"] {
            assert_eq!(read(text.replace(' ', space)), [SHORT], "{text} with {space:?}");
        }
        let notes = only_game(text).notes();
        assert!(!notes.contains("line"), "{text}: {notes}");
    }
}

#[test]
fn slides_are_read_with_any_sign_or_none() {
    let list = numbered_lines(GAME).join("\n");
    for sign in ["-", "", " ", "–", "→", " → ", "->", " -> ", " - ", " to ", "?"] {
        assert_eq!(read(list.replace('-', sign)), [GAME], "{sign}");
    }
    assert_eq!(read(list.replace(' ', "")), [GAME]);
}

#[test]
fn a_title_is_no_move() {
    for title in [
        "Club evening",
        "Game 1",
        "Partie 11",
        "1. Runde",
        "2024 Open, round 14",
        "12.03.2024",
        "11 March 2024",
        "Anna (GER) - Ben 1-0",
        "White: Anna\nBlack: Ben\nTime: 11:14",
        "The a7 opening :(",
        "# 1. d6 f4",
        "Final\n=====",
        "对局",
    ] {
        for body in
            [numbered_lines(GAME).join("\n"), GAME.to_owned(), in_grid(GAME).replace(' ', "\n")]
        {
            for gap in ["\n", "\n\n"] {
                assert_eq!(read(format!("{title}{gap}{body}")), [GAME], "{title}");
                assert_eq!(read(format!("{title}{gap}[Event \"e\"]\n{body}")), [GAME], "{title}");
            }
        }
    }
}

#[test]
fn entries_may_have_spaces_anywhere() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut text = String::new();
        for c in in_grid(GAME).chars() {
            let choices: &[&str] = match c {
                ':' => &[":", ".", ""],
                '-' => &["-", ""],
                '*' => &["*", "x", "", "\n", "\n*"],
                ' ' => &["\n", "\n\n"],
                _ => &[],
            };
            text += random.choice(choices).map_or(&*c.to_string(), |choice| choice);
            text += ["", "", " ", "\t"][random.usize(..4)];
        }
        assert_eq!(read(&text), [GAME], "{text}");
    }
}

#[test]
fn typed_endings_give_the_result() {
    for (ending, score, reason) in [
        ("$quit", "0-1", EndReason::Resignation),
        ("17\n$ QUIT", "0-1", EndReason::Resignation),
        ("17\n22\n$quit", "1-0", EndReason::Resignation),
        ("$remis", "1/2-1/2", EndReason::Agreement),
    ] {
        let record = only_game(&format!("11\n22\n14\n24\n{ending}")).record;
        assert_eq!(record.result.score(), score);
        assert_eq!(record.game().outcome().unwrap().reason, reason);
    }
}

#[test]
fn results_have_many_spellings() {
    for draw in ["1/2-1/2", "½-½", "½ – ½", "0.5-0.5", "0,5:0,5"] {
        assert_eq!(only_game(&format!("1. a7 b6 {draw}")).record.result, GameResult::Drawn);
    }
    for win in ["1-0", "1:0", "1 - 0", "1–0."] {
        assert_eq!(only_game(&format!("1. a7 b6 {win}")).record.result.score(), "1-0");
    }
}

#[test]
fn goldtoken_lists_are_read() {
    let turns: Vec<_> = GAME
        .split(' ')
        .map(|mv| {
            let place = if mv.contains('-') { "" } else { "Place to " };
            format!("{place}{}", mv.replace('-', " -> ").replace('x', ", take "))
        })
        .collect();
    for per_line in [1, 2] {
        let rows =
            turns.chunks(per_line).zip(1..).map(|(row, n)| format!("{n}\t{}\n", row.join("\t")));
        let text = format!("GoldToken game 1234567\n{}Quick Jump\nHome", rows.collect::<String>());
        assert_eq!(read(&text), [GAME], "{text}");
    }
}

#[test]
fn the_whole_record_decides_what_bare_numbers_mean() {
    let mut playok = numbered_lines(GAME).join(" ");
    for (point, number) in Point::READING_ORDER.into_iter().zip(1..) {
        playok = playok.replace(&point.display(Notation::Wmd).to_string(), &number.to_string());
    }
    assert_eq!(read(&playok), [GAME]);
    assert_eq!(read(playok.replace(' ', "\n")), [GAME]);
    assert!(read("1. 11 14 2. 22 24")[0].contains("as grid points and as PlayOK's"));
    assert_eq!(read("1\t5\t14\n\n2\t20\t11\n\n3\t13"), ["d6 f4 d2 b4 e4"]);
    assert_eq!(read("1. 11 14 2. 22 23"), ["b4 f4 a1 d1"]);
    assert_eq!(read("[Site \"PlayOK\"]\n1. 11 14 2. 22 24"), ["b4 f4 a1 g1"]);
}

#[test]
fn a_set_up_may_be_a_tag_or_a_line() {
    let own = "ww./bb./..b/b...../.../.../..w b 0 0 3";
    let position: Position = own.parse().unwrap();
    for text in [own.to_owned(), position.to_sanmill_fen(Default::default())] {
        for layout in [
            "[FEN \"@\"]\n1... #",
            "[FEN @]\n1. #",
            "@\n#",
            "@ 30... #",
            "FEN: @\n#",
            "We began from: @\n1... #",
            "[Position \"@\"]\n#",
            "position fen @ moves #",
        ] {
            let text = layout.replace('@', &text).replace('#', "d6-f6 g1-g7xa4");
            for text in [text.to_uppercase(), text.to_lowercase()] {
                assert_eq!(read(&text), ["d6-f6 g1-g7xa4"], "{text}");
                assert_eq!(only_game(&text).record.start, position);
            }
        }
    }
}

#[test]
fn every_encoding_and_line_end_gives_the_same() {
    let text =
        format!("[White \"Jürgen – €\"]\n\n{}", numbered_lines(GAME).join("\n").replace('x', "×"));
    let expected = only_game(&text);
    for line_end in ["\n", "\r\n", "\r", "\r\r\n", "\n\n"] {
        let plain = text.replace('\n', line_end);
        let mut files = vec![encoding_rs::WINDOWS_1252.encode(&plain).0.into_owned()];
        let marked = format!("\u{feff}{plain}");
        files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        files.extend([marked.into_bytes(), plain.into_bytes()]);
        for file in files {
            assert_eq!(Reader::new(&file[..]).collect::<Vec<_>>(), [Ok(expected.clone())]);
        }
    }
}

#[test]
fn tags_are_read_as_programs_write_them() {
    let text = r#"[Event "a \"b\" \\ c"][site "C:\games\"]
        [White "the "best" one"]
        [Black “Ben”]
        1. a7"#;
    let tags = only_game(text).record.tags;
    let values = ["Event", "Site", "White", "Black"].map(|name| tags.get(name).unwrap());
    assert_eq!(values, [r#"a "b" \ c"#, r"C:\games\", r#"the "best" one"#, "Ben"]);
}

#[test]
fn labelled_names_become_the_players() {
    for head in ["Weiss: Ute\nSchwarz: von Au, Max", "White: Ute, Black: von Au, Max"] {
        let tags = only_game(&format!("{head}\nd6\nf4\nd2")).record.tags;
        assert_eq!((tags.get("White"), tags.get("Black")), (Some("Ute"), Some("von Au, Max")));
    }
}

#[test]
fn comments_glyphs_and_variations_are_kept() {
    let text = "{intro} 1. a7!? $14 {one} {two} 1... b6 (1... d7? {no} 2. g7 (2. a4) 2... g4) \
        ({or} 1... a4) 2. d7 d6 3. g7xb6 (3. g7xd6) *";
    assert_eq!(movetext(text), text);
    assert_eq!(movetext("1. d6 +- f4 =+ – well met"), "1. d6 $18 f4 $15 {well met} *");
    assert_eq!(
        movetext("1. d6 (1. d2 (1... f2 2. b2) 1... f4)"),
        "1. d6 (1. d2 f4 (1... f2 2. b2)) *"
    );
    assert_eq!(
        movetext("a7 b6 d7 d6 g7 {m} xb6 (xd6 f6)"),
        "1. a7 b6 2. d7 d6 3. g7xb6 {m} (3. g7xd6 f6) *"
    );
    assert_eq!(
        movetext("My game\n1. a7 (12 s, book) b6 ; a {b}"),
        "{My game} 1. a7 {12 s, book} 1... b6 {a (b)} *"
    );
}
