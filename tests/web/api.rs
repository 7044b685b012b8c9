//! What the routes answer.

use serde_json::{Value, json};

use crate::client::{Server, answer, game};
use crate::support::{muehle, solve_small_tables};

const WIN_IN_ONE: &str = "ww./b.b/.b./.....w/.../.../..w w 0 0 0";

fn import(server: &Server, text: &str) -> Value {
    answer(server.post_with(&server.host(), "import", text)).json()["games"][0]["record"].take()
}

#[test]
fn a_mill_and_its_capture_become_one_move() {
    let server = Server::start();
    let owing = server.ask("view", json!({"game": game(None, "11 22 14 b4"), "entry": "g7"}));
    assert_eq!(owing["position"]["owesCapture"], true);
    assert_eq!(owing["legal"].as_array().unwrap().len(), 2);
    let taken = server.ask("view", json!({"game": owing["game"], "entry": "42"}));
    assert_eq!(taken["game"], game(None, "1:1 2:2 1:4 4:2 1:7*4:2"));
    assert_eq!(taken["position"]["hands"], json!({"white": 6, "black": 7}));
}

#[test]
fn refusals_come_in_parts() {
    let server = Server::start();
    let entry = server.ask("view", json!({"game": game(Some(WIN_IN_ONE), ""), "entry": "1171"}));
    assert_eq!(entry["refusal"]["code"], "notAdjacent");
    assert_eq!(entry["refusal"]["details"], json!(["1:1", "7:1"]));
    assert_eq!(server.ask("view", json!({"game": game(None, "11 14 11")}))["refusal"]["ply"], 3);
}

#[test]
fn analysis_rates_every_move_with_the_best_first() {
    let server = Server::start();
    let game = game(Some(WIN_IN_ONE), "");
    let legal = server.ask("view", json!({"game": game}))["legal"].as_array().unwrap().len();
    let rated = server.ask("analyse", json!({"game": game, "millis": 200, "everyMove": true}));
    assert_eq!(rated["moves"].as_array().unwrap().len(), legal);
    assert!(rated["moves"][0]["move"].as_str().unwrap().contains("-1:7*"));
    assert_eq!(rated["whiteScore"], json!({"kind": "win", "turns": 1}));
}

#[test]
fn a_written_game_is_read_back() {
    let server = Server::start();
    let mut played = game(Some(WIN_IN_ONE), "7:7-7:4");
    played["rules"] = json!("standard");
    played["drawPlies"] = json!(30);
    played["ending"] = json!("$quit");
    let names = json!({"white": "<b>\"Jörg\"]</b>", "black": "\\"});
    let written = server.ask("write", json!({"game": played, "names": names, "notation": "wmd"}));
    let pgn = written["pgn"].as_str().unwrap();
    assert!(pgn.contains("g1-d1"), "{pgn}");
    let read = answer(server.post_with(&server.host(), "read", pgn)).json();
    assert_eq!(
        read["games"],
        json!([{"game": played, "names": names, "result": "1-0", "notes": []}])
    );
}

#[test]
fn a_record_comes_back_whole_from_its_tree() {
    let server = Server::start();
    let moves = "{first} 1. d6! {good} 1... d2 ({or} 1... f4 $14 2. b4 (2. d2) 2... d2) 2. f4 1-0";
    let text = format!("[Event \"Club\"]\n[Termination \"time\"]\n\n{moves}");
    let mut record = import(&server, &text);
    let written = server.ask("export", json!({"record": record, "format": "wmd"}));
    let pgn = written["pgn"].as_str().unwrap().replace('\n', " ");
    for part in [moves, "[Event \"Club\"]", "[Termination \"time\"]"] {
        assert!(pgn.contains(part), "{pgn}");
    }

    let plies = record["plies"].as_array_mut().unwrap();
    plies.push(json!({"parent": 1, "move": "2:4"}));
    let refused = server.ask("export", json!({"record": record, "format": "wmd"}));
    assert_eq!(refused["refusal"]["code"], "occupied");
    assert_eq!(refused["refusal"]["ply"], 2);
}

#[test]
fn a_game_may_play_on_after_a_repetition() {
    let server = Server::start();
    let moves = "6:4-6:2 1:4-1:7 6:2-6:4 1:7-1:4 ".repeat(2) + "6:4-6:6";
    let record =
        import(&server, &format!("[FEN \"bb./w.w/.w./b...../.../.w./..b w 0 0\"] {moves}"));
    let view = server.ask("view", json!({"game": record["game"]}));
    assert_eq!(view["game"]["moves"].as_array().unwrap().len(), 9);
    assert_eq!(view["outcome"], json!(null));
}

#[test]
fn a_win_that_allows_a_third_repetition_is_a_draw() {
    let server = Server::start();
    let value = |moves| {
        let game = game(Some("bbb/.w./.../w....w/..w/.w./b.. w 0 0 0"), moves);
        let asked = json!({"game": game, "millis": 3000, "everyMove": true});
        server.ask("analyse", asked)["whiteScore"]["kind"].clone()
    };
    assert_eq!(value("6:4-6:2 7:1-7:4 6:2-6:4 7:4-7:1"), "win");
    assert_eq!(value("6:4-6:2 7:1-7:4 6:2-6:4 7:4-7:1 6:4-6:2 7:1-7:4"), "draw");
}

#[test]
fn the_command_line_presets_only_what_the_page_does_not_choose() {
    for (option, cause) in [("skill=3", "Skill is chosen on the page"), ("Hash=lots", "Hash")] {
        let output = muehle(&["serve", "--no-open", "--option", option]).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
    let server = Server::with_flags(&["--option", "SplitCaptures=true"]);
    let best = server.ask("move", json!({"game": game(Some(WIN_IN_ONE), ""), "millis": 50}));
    assert!(best["move"].as_str().unwrap().ends_with("-1:7"), "{best}");
}

#[test]
fn tables_named_on_the_command_line_prove_every_move() {
    let folder = tempfile::tempdir().unwrap();
    let tables = solve_small_tables(folder.path());
    let mut quiet = game(Some("w../b../.wb/..b..b/w../.../..w w 0 0 0"), "");
    quiet["drawPlies"] = json!(19);
    let kinds = |server: Server| -> Vec<_> {
        let rated =
            server.ask("analyse", json!({"game": quiet, "millis": 2000, "everyMove": true}));
        rated["moves"].as_array().unwrap().iter().map(|mv| mv["score"]["kind"].clone()).collect()
    };
    let (proven, searched) =
        (kinds(Server::with_flags(&["--option", &tables])), kinds(Server::start()));
    assert_eq!((proven.len(), &proven[0]), (searched.len(), &json!("draw")));
    assert!(!proven.contains(&json!("estimate")) && searched.contains(&json!("estimate")));
}
