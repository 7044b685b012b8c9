//! What the routes answer.

use muehle::{Game, Rules};
use serde_json::{Value, json};

use crate::client::{Server, answer, game};
use crate::support::{lines_of, muehle};

const WIN_IN_ONE: &str = "ww./b.b/.b./.....w/.../.../..w w 0 0 0";

fn import(server: &Server, text: &str) -> Value {
    answer(server.post_with(&server.host(), "import", text)).json()["games"][0]["tree"].take()
}

#[test]
fn a_mill_and_its_capture_become_one_move() {
    let server = Server::start();
    let owing = server.ask("view", json!({"game": game(None, "11 22 14 b4"), "entry": "g7"}));
    assert_eq!(owing["position"]["capturesOwed"], 1);
    assert_eq!(owing["steps"].as_array().unwrap().len(), 2);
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
    let rated = server.ask("analyse", json!({"game": game, "millis": 200}));
    let start = WIN_IN_ONE.parse().unwrap();
    let legal = Game::try_from_position(Rules::HOUSE, start).unwrap().legal_moves();
    assert_eq!(rated["moves"].as_array().unwrap().len(), legal.len());
    assert!(rated["moves"][0]["move"].as_str().unwrap().contains("-1:7*"));
    assert_eq!(rated["verdict"], json!({"score": {"mate": 1}, "value": "win", "proven": true}));
}

#[test]
fn a_review_is_taken_further_by_each_request() {
    let server = Server::start();
    let game = game(Some("ww./.b./.../b....b/..w/.../... b 0 0 0"), "2:4-6:6 5:5-1:7*6:6");
    let mut answers = std::iter::repeat_with(|| server.ask("review", game.clone()));
    let review = answers.find(|review| review["complete"] == true).unwrap();
    let values = review["verdicts"].as_array().unwrap().iter().map(|it| &it["value"]);
    assert_eq!(Vec::from_iter(values), ["draw", "win", "win"]);
    assert_eq!(review["marks"][0]["ply"], 1);
    assert_eq!(review["marks"][0]["change"], json!({"from": "draw", "to": "loss", "proven": true}));
}

#[test]
fn a_record_comes_back_whole_from_its_tree() {
    let server = Server::start();
    let moves = "{first} 1. d6! {good} 1... d2 ({or} 1... f4 $14 2. b4 (2. d2) 2... d2 {[%result 0-1 resignation]}) 2. f4 1-0";
    let text = format!("[Event \"Club\"]\n[Termination \"time\"]\n\n{moves}");
    let mut record = import(&server, &text);
    let written = server.ask("export", json!({"tree": record, "format": "wmd"}));
    let pgn = written["pgn"].as_str().unwrap().replace('\n', " ");
    for part in [moves, "[Event \"Club\"]", "[Termination \"time\"]"] {
        assert!(pgn.contains(part), "{pgn}");
    }

    let plies = record["plies"].as_array_mut().unwrap();
    let results = plies.iter().filter_map(|ply| ply["end"]["result"].as_str());
    assert_eq!(Vec::from_iter(results), ["0-1", "1-0"]);
    plies.push(json!({"parent": 1, "move": "2:4"}));
    let refused = server.ask("export", json!({"tree": record, "format": "wmd"}));
    assert_eq!(refused["refusal"]["code"], "occupied");
    assert_eq!(refused["refusal"]["ply"], 2);
}

#[test]
fn a_game_may_play_on_after_a_repetition() {
    let server = Server::start();
    let moves = "6:4-6:2 1:4-1:7 6:2-6:4 1:7-1:4 ".repeat(2) + "6:4-6:6";
    let start = "bb./w.w/.w./b...../.../.w./..b w 0 0";
    let tree = import(&server, &format!("[FEN \"{start}\"] {moves}"));
    assert_eq!(server.ask("replay", tree)["plies"].as_array().unwrap().len(), 10);
    let view = server.ask("view", json!({"game": game(Some(start), &moves)}));
    assert_eq!(view["game"]["moves"].as_array().unwrap().len(), 9);
    assert_eq!(view["outcome"], json!(null));
}

#[test]
fn a_win_that_allows_a_third_repetition_is_a_draw() {
    let server = Server::start();
    let value = |moves| {
        let game = game(Some("bbb/.w./.../w....w/..w/.w./b.. w 0 0 0"), moves);
        let asked = json!({"game": game, "millis": 3000});
        server.ask("analyse", asked)["verdict"]["value"].clone()
    };
    assert_eq!(value("6:4-6:2 7:1-7:4 6:2-6:4 7:4-7:1"), "win");
    assert_eq!(value("6:4-6:2 7:1-7:4 6:2-6:4 7:4-7:1 6:4-6:2 7:1-7:4"), "draw");
}

#[test]
fn the_command_line_presets_only_what_the_page_does_not_choose() {
    for (option, cause) in [
        ("skill=3", "chosen on the page"),
        ("Rules=lasker", "chosen on the page"),
        ("Hash=lots", "Hash"),
    ] {
        let output = muehle(&["serve", "--no-open", "--option", option]).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}

#[test]
fn games_are_kept_in_their_folder_and_nowhere_else() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games");
    let start = || Server::with_flags(&["--games", games.to_str().unwrap()]);
    let put = |server: &Server, id: &str, body: &str| {
        let head = format!("{}Content-Length: {}\r\n", server.host(), body.len());
        answer(server.send(format!("PUT /games/{id} HTTP/1.1\r\n{head}\r\n{body}"))).status
    };
    let (server, entry) = (start(), r#"{"version":2,"changed":1,"study":null}"#);
    assert_eq!(server.get("/games").json(), json!({}));
    assert_eq!([put(&server, "1-2", entry), put(&server, "1-2", entry)], [200; 2]);
    assert_eq!([put(&server, "..%2F3", entry), put(&server, "4", &entry[..20])], [400; 2]);
    std::fs::write(games.join("5.json"), "a file of the user's").unwrap();
    assert_eq!(put(&server, "5", entry), 500);
    assert_eq!(start().get("/games").body, format!(r#"{{"1-2":{entry}}}"#));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn tables_named_on_the_command_line_prove_every_move() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, tables) = ("house,flying=no,draw=0", folder.path().to_str().unwrap());
    let solve = ["solve", "--rules", rules, "--max-stones", "7", "--out", tables];
    lines_of(muehle(&solve).output().unwrap());
    let mut quiet = game(Some("w../b../.wb/..b..b/w../.../... w 0 0 0"), "");
    quiet["rules"] = json!(rules);
    let proofs = |server: Server, millis: u32| -> Vec<_> {
        let rated = server.ask("analyse", json!({"game": quiet, "millis": millis}));
        let moves = rated["moves"].as_array().unwrap().iter();
        moves.map(|mv| mv["verdict"]["proven"] == true).collect()
    };
    let searched = proofs(Server::start(), 1);
    assert!(searched.contains(&false));
    assert_eq!(proofs(Server::with_flags(&["--tables", tables]), 2000), vec![true; searched.len()]);
}
