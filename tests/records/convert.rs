use crate::support::{Dialogue, lines_of, muehle};
use crate::{THREE_GAMES, run, stderr, stdout};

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
fn assumed_rules_are_said_and_written() {
    for (flags, rules) in [(&[][..], "house"), (&["--rules", "standard"], "standard")] {
        let output = run("convert", flags, "a7");
        assert!(stderr(&output).contains(&format!("read under {rules} rules")));
        assert!(stdout(&output).contains(&format!("[Rules \"{rules}\"]")));
        let again = run("convert", &[], stdout(&output));
        assert_eq!((stdout(&again), stderr(&again)), (stdout(&output), ""));
    }
}

#[test]
fn what_is_no_file_of_games_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("empty"), "\n").unwrap();
    for (name, cause) in [("missing", "cannot read"), ("", "is a folder"), ("empty", "no game")] {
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
    assert_eq!(dialogue.line(), "1:1");
}
