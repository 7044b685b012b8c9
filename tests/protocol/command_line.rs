//! `muehle go` and the flags.

use serde_json::{Value, json};

use crate::WON;
use crate::support::{lines_of, muehle, run_with_input};

fn printed(arguments: &[&str]) -> String {
    lines_of(run_with_input(&mut muehle(arguments), "")).join("\n")
}

fn refusal(arguments: &[&str]) -> String {
    let output = run_with_input(&mut muehle(arguments), "");
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn go_prints_the_move_alone() {
    let best = printed(&["go", "--fen", WON, "--movetime", "5", "--option", "Notation=wmd"]);
    assert!(["b4-c4xa7", "b4-c4xd7", "b4-c4xg7"].contains(&best.as_str()), "{best}");
    let capture = printed(&["go", "--moves", "11 22", "14", "24", "17", "--movetime", "-1"]);
    assert!(["*2:2", "*2:4"].contains(&capture.as_str()), "{capture}");
    assert_eq!(printed(&["go", "--fen", WON, "--moves", "424311"]), "none");
    assert_eq!(printed(&["go", "--fen", WON, "--moves", "1.", "424311"]), "none");
}

#[test]
fn go_describes_the_search_as_json() {
    let live: Value =
        serde_json::from_str(&printed(&["go", "--json", "--fen", WON, "--depth", "1"])).unwrap();
    assert_eq!((&live["version"], &live["score"]), (&json!(1), &json!({ "mate": 1 })));
    assert_eq!((&live["pv"], &live["result"]), (&json!([live["bestmove"]]), &Value::Null));
    let over = printed(&["go", "--json", "--fen", WON, "--moves", "424311"]);
    let over: Value = serde_json::from_str(&over).unwrap();
    assert_eq!((&over["bestmove"], &over["result"]), (&Value::Null, &json!("1-0")));
}

#[test]
fn go_gives_the_verdict_and_every_line() {
    let flags = ["go", "--json", "--depth", "2", "--notation", "wmd", "--option", "MultiPV=3"];
    let start: Value = serde_json::from_str(&printed(&flags)).unwrap();
    let lines = start["lines"].as_array().unwrap();
    assert_eq!((&start["proven"], lines.len()), (&json!("draw"), 3));
    assert_eq!((&lines[0]["pv"], &lines[2]["proven"]), (&start["pv"], &json!("draw")));
    let unaided = printed(&["go", "--json", "--depth", "2", "--draw-plies", "21"]);
    assert!(unaided.contains(r#""proven":null"#), "{unaided}");
}

#[test]
fn tables_that_do_not_fit_the_rules_get_one_note() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let input = format!(
        "setoption name TablePath value {path}\nsetoption name DrawPlies value 40\nisready\nquery tables"
    );
    let lines = lines_of(run_with_input(&mut muehle(&["--strict"]), input));
    assert!(lines[0].starts_with("info string note: TablePath: "), "{lines:?}");
    assert!(lines[0].contains("--rules house --draw-plies 40"));
    assert!(lines[1] == "readyok" && lines[2].starts_with("response embedded"));
    let output = run_with_input(&mut muehle(&["go", "--depth", "1", "--tables", path]), "");
    assert!(output.status.success() && output.stderr.starts_with(b"note: no set of tables"));
}

#[test]
fn bad_arguments_are_named() {
    assert_eq!(refusal(&["go", "--moves", "11", "a7"]), "muehle: a7 (move 2): a7 is occupied\n");
    assert!(refusal(&["go", "--fen", "nonsense"]).starts_with("muehle: nonsense: expected"));
    assert_eq!(refusal(&["--option", "Colour=red"]), "muehle: Colour: unknown option\n");
    assert!(refusal(&["--option", "Hash"]).contains("NAME=VALUE"));
}

#[test]
fn help_version_and_completions_describe_the_program() {
    assert!(printed(&["--help"]).contains("--strict"));
    assert_eq!(printed(&["--version"]), concat!("muehle ", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(printed(&["completions", shell]).contains("movetime"));
    }
}
