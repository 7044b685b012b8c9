use crate::support::{Dialogue, lines_of, muehle};
use crate::{RELEASED, THREE_GAMES, run, stderr, stdout};

#[test]
fn moves_are_one_line_for_each_game_in_either_notation() {
    let games = "1. a7 b6 2. d7 d6 3. g7 xb6\n1. g1";
    assert_eq!(
        lines_of(run("convert", &["--to", "moves"], games)),
        ["1:1 2:2 1:4 2:4 1:7*2:2", "7:7"]
    );
    let wmd = run("convert", &["--to", "moves", "--notation", "wmd"], games);
    assert_eq!(lines_of(wmd), ["a7 b6 d7 d6 g7xb6", "g1"]);
}

#[test]
fn a_faulty_game_is_named_and_the_others_are_written() {
    let output = run("convert", &["--to", "moves", "--notation", "wmd"], THREE_GAMES);
    assert_eq!(stdout(&output), "a7 b6 d7\ng1 a1\n");
    assert!(stderr(&output).contains("game 2, line 4, move 2 of Black, \"d6\": d6 is occupied"));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_guess_is_said_and_never_stored_as_a_fact() {
    let guessed = run("convert", &[], "a7");
    assert!(stderr(&guessed).contains("read under house rules"));
    let pgn = stdout(&guessed);
    assert!(!pgn.contains("[Rules ") && !pgn.contains("DrawPlies"), "{pgn}");
    assert_eq!(stdout(&run("convert", &[], pgn)), pgn);
    let named = run("convert", &["--rules", "standard"], pgn);
    assert!(stdout(&named).contains("[Rules \"standard\"]") && !stdout(&named).contains("Guess"));
    let heading = |flags: &[&str], pgn| {
        lines_of(run("analyse", &[flags, &["--depth", "1"]].concat(), pgn)).remove(0)
    };
    assert!(heading(&["--rules", "standard"], pgn).contains("standard rules"));
    assert!(heading(&["--rules", "house"], stdout(&named)).contains("standard rules"));
    assert!(
        heading(&["--rules", "house", "--override-rules"], stdout(&named)).contains("house rules")
    );
}

#[test]
fn each_line_carries_the_rules_and_is_read_back() {
    let games = "[Site \"PlayOK\"]\n1. 1 9 2. 2 23 3. 15 11 4. 24 5 5. 3x9x23 20 1-0\n\
                 [Rules \"lasker,stones=6\"]\n1. d6 f4 2. d6-d5";
    let flags = ["--to", "moves", "--notation", "wmd"];
    let lines = lines_of(run("convert", &flags, games));
    assert_eq!(
        lines,
        [
            "a7 e5 d7 d1 g4 b4 g1 d6 g7xe5xd1 d2 rules=tournament",
            "d6 f4 d6-d5 rules=lasker,stones=6"
        ]
    );
    assert_eq!(lines_of(run("convert", &flags, &lines.join("\n"))), lines);
    let positions = lines_of(run("convert", &["--to", "fen"], games));
    assert_eq!(positions[14], ".../.../.w./....b./.../.../... b 5 5 1 rules=lasker,stones=6");
    assert_eq!(lines_of(run("convert", &["--to", "fen"], &positions.join("\n"))), positions);
}

#[test]
fn a_set_up_without_moves_is_kept() {
    let fen = "w../.../.../..b.../.../.../... w 8 8 0";
    let lines =
        run("convert", &["--to", "moves"], &format!("[Rules \"house\"]\n[FEN \"{fen}\"]\n\n*"));
    assert!(stdout(&lines).ends_with(&format!(" fen={}\n", fen.replace(' ', "_"))));
    assert!(stdout(&run("convert", &[], stdout(&lines))).contains(fen));
}

#[test]
fn variations_are_listed_on_request() {
    let game = "1. d6 (1. d2 f4 (1... f2)) f4 (1... b4) 2. d2";
    let lines =
        lines_of(run("convert", &["--to", "moves", "--notation", "wmd", "--variations"], game));
    assert_eq!(lines, ["d6 f4 d2", "d2 f4", "d2 f2", "d6 b4"]);
    assert_eq!(lines_of(run("convert", &["--to", "fen", "--variations"], game)).len(), 8);
    assert!(stderr(&run("convert", &["--to", "fen"], game)).contains("--variations"));
}

#[test]
fn the_output_is_never_read() {
    let folder = tempfile::tempdir().unwrap();
    let [game, all] = ["a.pgn", "z.pgn"].map(|name| folder.path().join(name));
    std::fs::write(&game, "1. a7 *").unwrap();
    for (inputs, is_clean) in [(vec![folder.path()], true), (vec![&game, &all], false)] {
        let output = std::fs::File::create(&all).unwrap();
        let output = muehle(&["convert"]).args(inputs).stdout(output).output().unwrap();
        assert_eq!(output.status.success(), is_clean, "{}", stderr(&output));
        assert_eq!(std::fs::read_to_string(&all).unwrap().matches("[Event").count(), 1);
    }
}

#[test]
fn what_is_no_file_of_games_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("empty"), "\n").unwrap();
    std::fs::create_dir(folder.path().join("bare")).unwrap();
    for (name, cause) in [("missing", "cannot read"), ("bare", "no game"), ("empty", "no game")] {
        for command in ["convert", "analyse"] {
            let output = muehle(&[command]).arg(folder.path().join(name)).output().unwrap();
            assert!(stderr(&output).contains(cause), "{}", stderr(&output));
            assert_eq!((output.status.code(), stdout(&output)), (Some(1), ""));
        }
    }
}

#[test]
fn games_are_written_while_the_input_is_still_open() {
    let mut dialogue = Dialogue::start(&["convert", "-", "--to", "moves"]);
    dialogue.send(&"[Rules \"house\"]\n1. a7 *\n".repeat(10));
    assert_eq!(dialogue.line(), "1:1 rules=house");
}

#[test]
fn what_the_release_wrote_opens_whole() {
    let output = run("convert", &[], RELEASED);
    let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_owned));
    let (mut written, mut released) = (words(stdout(&output)), words(RELEASED));
    released.iter_mut().for_each(|word| *word = word.replace("2024.3.1", "2024.03.01"));
    // One tag has moved.
    [&mut written, &mut released].into_iter().for_each(|words| words.sort());
    assert_eq!((written, stderr(&output)), (released, ""));
    let moves = lines_of(run("convert", &["--to", "moves"], RELEASED));
    assert_eq!(Vec::from_iter(moves.iter().map(|line| line.matches(' ').count())), [7, 3, 11, 2]);
}

#[test]
fn sanmill_gets_its_notation_its_fen_and_its_variant() {
    let games = "[Site \"PlayOK\"]\n1. 5 14\n\n[Rules \"twelve-draw\"]\n\
                 [FEN \"w../.../.../....../.../.../... b 11 12\"]\n1... 1:4";
    let games = &format!("{games}\n[Rules \"lasker\"]\nd6 f4 d6-d5\n[Rules \"morabaraba\"]\na1");
    let crowded = run("convert", &["--to", "sanmill"], games);
    assert!(stdout(&crowded).is_empty() && stderr(&crowded).contains("--into"));
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--to", "sanmill", "--into", folder.path().to_str().unwrap()];
    assert!(run("convert", &flags, games).status.success());
    assert!(stderr(&run("convert", &flags, "a7")).contains("exists already"));
    let file = |number| std::fs::read_to_string(folder.path().join(format!("game-00{number}.pgn")));
    let output: String = (1..=4).map(|number| file(number).unwrap()).collect();
    for part in [
        "[Site \"playok.com\"]",
        "[Variant \"Nine Men's Morris\"]\n[Rules \"tournament\"]\n\n1. d6 f4 *",
        "[Variant \"Twelve Men's Morris\"]",
        "[FEN \"********/********/*******O b p p 1 11 0 12 0 0 -1 -1 -1 -1 0 0 1 ids:nodes\"]",
        "1... d7 *",
        "[Variant \"Lasker Morris\"]\n[Rules \"lasker\"]\n\n1. d6 f4 2. d6-d5 *",
        "[Variant \"Morabaraba\"]\n\n1. a1 *",
    ] {
        assert!(output.contains(part), "{output}");
    }
}

#[test]
fn a_game_that_sanmill_would_change_is_a_fault() {
    let race = "ww./bb./..b/....../.../.../..w w 0 0";
    let rounds = "77-71 35-34 71-77 34-35 ".repeat(3);
    for (game, cause) in [
        ("a7 b6 d7 d6 g7xb6 b6 a1 c3 a4xc3 f6 g1", "Sanmill's rules forbid move 6 of White"),
        (
            &format!("{race} 99 rules=standard,draw=0\n77-71 35-34"),
            "before move 1 of Black: too many",
        ),
        (&format!("{race}\n{rounds}"), "before move 5 of White: the same position"),
        (
            &format!("{race} 99 rules=standard,draw=0\n77-71 0-1"),
            "scores the last position 1/2-1/2",
        ),
        ("a7 rules=house,stones=6", "no preset"),
    ] {
        let refused = run("convert", &["--to", "sanmill"], game);
        assert!(stderr(&refused).contains(cause), "{}", stderr(&refused));
        assert_eq!((refused.status.code(), stdout(&refused)), (Some(1), ""));
    }
    let full = "wbw/bwb/wbw/bwbbwb/wbw/bwb/w.w b 0 1 rules=twelve-draw\nd1";
    assert!(stdout(&run("convert", &["--to", "sanmill"], full)).contains("Morabaraba"));
}

#[test]
fn fen_is_every_position() {
    assert_eq!(
        lines_of(run("convert", &["--to", "fen"], "1. a7 g1")),
        [
            ".../.../.../....../.../.../... w 9 9 0",
            "w../.../.../....../.../.../... b 8 9 0",
            "w../.../.../....../.../.../..b w 8 8 0"
        ]
    );
}

#[test]
fn files_and_folders_are_read_in_order_and_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("club/may")).unwrap();
    for (name, text) in [
        ("club/b.TXT", "1. b6"),
        ("club/a.pgn", "1. a7 a7"),
        ("club/may/c.pgn", "1. c5"),
        ("club/photo.png", "1. a1"),
        ("d.log", "1. d6"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |arguments: &[&str]| {
        let mut command = muehle(arguments);
        command.args(["club", "missing", "d.log"]).current_dir(&folder).output().unwrap()
    };
    let output = run(&["convert", "--to", "moves", "--notation", "wmd"]);
    assert_eq!((stdout(&output), output.status.code()), ("b6\nc5\nd6\n", Some(1)));
    for part in ["a.pgn: game 1, line 1", "photo.png", "cannot read missing", "from line 3"] {
        assert!(stderr(&output).contains(part), "{}", stderr(&output));
    }
    assert!(stdout(&run(&["convert"])).contains("[SourceFile \"d.log\"]"));
    assert!(stdout(&run(&["analyse", "--depth", "1"])).contains("Game 1 of d.log:"));
    assert!(stdout(&run(&["analyse", "--depth", "1", "--json"])).contains("\"file\":\"d.log\""));
}
