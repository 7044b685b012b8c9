//! Move counts and typed entries, through the daemon.

use std::collections::HashMap;

use muehle::{Game, Position, Rules};

use crate::rows;
use crate::support::Dialogue;

fn set_up(engine: &mut Dialogue, row: &HashMap<String, String>) {
    engine.send(&format!("ucinewgame\nsetoption name Rules value {}", row["rules"]));
    engine.send(&format!("position fen {}", row["fen"]));
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_perft_count_holds() {
    let mut engine = Dialogue::start(&["--strict"]);
    for row in rows("reference/perft.tsv") {
        set_up(&mut engine, &row);
        let total = engine.ask(&format!("go perft {}", row["depth"]), "nodes ");
        assert_eq!(total, row["nodes"], "{row:?}");
    }
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_perft_count_of_twelve_mens_morris_holds() {
    for row in rows("reference/perft-twelve.tsv") {
        let set: Rules = row["rules"].parse().unwrap();
        let rules = set.with_draw_plies(0).with_repetition(false);
        let mut game =
            Game::try_from_position(rules, Position::parse(&row["fen"], set).unwrap()).unwrap();
        let total = sequences(&mut game, row["depth"].parse().unwrap());
        assert_eq!(total.to_string(), row["nodes"], "{row:?}");
    }
}

fn sequences(game: &mut Game, depth: u32) -> usize {
    let moves = game.legal_moves();
    if depth == 1 {
        return moves.len();
    }
    let mut total = 0;
    for mv in moves {
        game.play(mv).unwrap();
        total += sequences(game, depth - 1);
        game.undo();
    }
    total
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_entry_has_its_effect() {
    let mut engine = Dialogue::start(&[]);
    for row in rows("reference/entries.tsv") {
        set_up(&mut engine, &row);
        engine.send(&(row["entries"].replace('|', "\n") + "\nisready"));
        let answers = engine.lines_through("readyok");
        let count = |prefix| answers.iter().filter(|line| line.starts_with(prefix)).count();
        let refused = count("info string error: ");
        assert_eq!(refused.to_string(), row["refused"], "{row:?}");
        assert_eq!(count("played ") + refused, row["entries"].split('|').count(), "{row:?}");
        assert_eq!(count("result "), usize::from(row["result"] != "none"), "{row:?}");
        assert_eq!(engine.ask("query result", "response"), row["result"], "{row:?}");
        if row["fen_after"] != "-" {
            assert_eq!(engine.ask("query fen", "response"), row["fen_after"], "{row:?}");
        }
    }
}
