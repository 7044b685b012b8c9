//! `muehle play` through a pipe.

use std::fs;
use std::path::Path;

use crate::support::{lines_of, muehle, run_with_input};
use crate::{SLIDING, WON};

fn play_in(folder: &Path, flags: &[&str], typed: impl AsRef<[u8]>) -> Vec<String> {
    let mut command = muehle(&["play"]);
    if !flags.contains(&"--movetime") {
        command.args(["--movetime", "2"]);
    }
    command.args(flags).current_dir(folder).env_remove("CLICOLOR_FORCE");
    lines_of(run_with_input(&mut command, typed))
}

fn play(flags: &[&str], typed: impl AsRef<[u8]>) -> Vec<String> {
    play_in(Path::new("."), flags, typed)
}

fn starting<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

#[test]
fn the_engine_answers_and_undo_takes_back_both_moves() {
    let lines = play(&[], "1.1\nundo\na1\nhistory\nquit\n11");
    assert_eq!(starting(&lines, "White plays "), ["1:1.", "7:1."]);
    let reply = starting(&lines, "Black plays ")[1].trim_end_matches('.');
    assert_eq!(lines.last().unwrap(), &format!("7:1 {reply}"));
    assert!(!lines.concat().contains('\u{1b}'));
}

#[test]
fn the_board_shows_the_stones_and_what_may_be_taken() {
    let lines = play(&["--fen", SLIDING, "--notation", "wmd", "--rules", "standard"], "4243\n");
    let board = &lines[lines.len() - 15..];
    assert_eq!(board[0], "7  B-----------+-----------B    White has 0 in hand");
    assert_eq!(board[4], "5  |   |   W---+---+   |   |    Plies without a mill: 0 of 100");
    assert_eq!(board[6], "4  +---+---W       +---+---+    Rules: standard");
    assert_eq!(board[13], "   a   b   c   d   e   f   g");
    assert_eq!(board[14], "White takes a stone: xf2 xd2 xg7 xa7");
}

#[test]
fn colour_is_used_where_it_is_asked_for() {
    let mut command = muehle(&["play", "--side", "both"]);
    command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    assert!(lines_of(run_with_input(&mut command, "11")).concat().contains("W\u{1b}[0m"));
}

#[test]
fn a_refusal_names_its_cause_and_the_game_goes_on() {
    let lines =
        play(&["--side", "both"], b"undo\n11\n11\n44\nposition startpos\n\xff\nundo 2\nhistory");
    let causes = ["nothing to take", "occupied", "not a point", "unknown command", "UTF-8", "undo"];
    let errors = starting(&lines, "error: ");
    assert_eq!(errors.len(), causes.len());
    assert!(errors.iter().zip(causes).all(|(error, cause)| error.contains(cause)), "{errors:?}");
    assert_eq!(lines.last().unwrap(), "1:1");
}

#[test]
fn a_hint_is_at_full_strength_and_plays_nothing() {
    let lines = play(&["--fen", WON, "--skill", "1"], "hint\nhistory");
    let hint = starting(&lines, "Hint: ")[0];
    assert!(hint.starts_with("4:2-4:3*") && hint.ends_with("(wins in 1)"), "{hint}");
    assert_eq!(lines.last().unwrap(), "None.");
}

#[test]
fn a_declared_end_keeps_the_program_running_and_can_be_undone() {
    let lines = play(&["--side", "black"], "$quit\nhint\nundo\n$remis\nnew");
    assert_eq!(starting(&lines, "Game over: "), ["1-0 (Black resigns).", "1/2-1/2 (draw agreed)."]);
    assert_eq!(starting(&lines, "error: "), ["the game is over"]);
    assert_eq!(starting(&lines, "White plays ").len(), 2);
}

#[test]
fn the_engine_plays_itself_to_the_end_and_waits_after_undo() {
    let lines = play(&["--side", "none"], "undo");
    assert_eq!(starting(&lines, "Game over: ").len(), 1);
    assert!(lines.last().unwrap().starts_with("The engine waits"));
}

#[test]
fn a_saved_game_loads_with_its_rules_and_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--side", "both", "--rules", "standard", "--fen", SLIDING];
    play_in(folder.path(), &flags, "4243\nsave owed\nsave \"my game.pgn\"\n66\n$quit\nsave");
    let loaded = |file, typed| play_in(folder.path(), &["--side", "both", "--load", file], typed);
    let lines = loaded("my game.pgn", "history");
    assert_eq!(starting(&lines, "Game over: "), ["1-0 (Black resigns)."]);
    assert!(lines.iter().any(|line| line.ends_with("Rules: standard")));
    assert_eq!(lines.last().unwrap(), "4:2-4:3*6:6");
    assert_eq!(starting(&loaded("owed", ""), "White takes a stone").len(), 1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_loaded_game_keeps_its_notes_and_its_guess_and_an_edited_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    let [list, saved] = ["list", "saved"].map(|name| folder.path().join(name));
    std::fs::write(list, "[White \"Ute\"]\n1. d6 {bold} f4").unwrap();
    let mut command = crate::support::muehle(&["play", "--side", "both", "--load", "list"]);
    let mut sitting = crate::support::Dialogue::with(command.current_dir(folder.path()));
    sitting.ask("save saved", "Saved to");
    let text = std::fs::read_to_string(&saved).unwrap();
    assert!(text.contains("[RulesGuess ") && !text.contains("[Rules "), "{text}");
    assert!(text.contains("[White \"Ute\"]") && text.contains("{bold}"), "{text}");
    std::fs::write(&saved, text + "{my note}").unwrap();
    assert!(sitting.ask("d2\nsave", "error:").contains("exists already"));
    assert!(std::fs::read_to_string(&saved).unwrap().ends_with("{my note}"));
}

#[test]
fn neither_save_nor_load_loses_anything() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("other"), "1. a7 a7").unwrap();
    let typed = "save\n11\nsave one\nnew\n77\nsave one\nsave other\nsave no/where\n\
        load other\nload missing\nhistory";
    let lines = play_in(folder.path(), &["--side", "both"], typed);
    assert_eq!(starting(&lines, "error: ").len(), 6);
    assert_eq!(lines.last().unwrap(), "7:7");
    assert!(fs::read_to_string(folder.path().join("one")).unwrap().contains("1. 1:1"));
    assert_eq!(fs::read_to_string(folder.path().join("other")).unwrap(), "1. a7 a7");
}

#[test]
fn a_hint_names_a_proven_draw_and_a_damaged_table_stops_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let tables = crate::support::solve_small_tables(folder.path());
    let fen = "w../b../.wb/..b..b/w../.../..w w 0 0 0";
    let flags = ["--fen", fen, "--option", &tables, "--option", "DrawPlies=19"];
    // A busy machine would not read the tables within the usual time.
    let lines = play(&[&flags[..], &["--movetime", "500"]].concat(), "hint");
    assert!(starting(&lines, "Hint: ")[0].ends_with("(draws against best play)"), "{lines:?}");
    std::fs::write(folder.path().join("house-19/moving-08.table"), "cut").unwrap();
    let lines = play(&flags, "77-74");
    assert!(lines.iter().any(|line| line.contains("moving-08.table is not used")), "{lines:?}");
    assert_eq!(starting(&lines, "Black plays ").len(), 1);
}
