//! Move counts, typed entries, and values under other switches.

use std::collections::HashMap;

use muehle::{Engine, Game, Limits, Position, Rules};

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
    let files = ["perft", "perft-twelve", "perft-switches"];
    for row in files.into_iter().flat_map(|name| rows(&format!("reference/{name}.tsv"))) {
        set_up(&mut engine, &row);
        let total = engine.ask(&format!("go perft {}", row["depth"]), "nodes ");
        assert_eq!(total, row["nodes"], "{row:?}");
    }
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn without_tables_on_disk_no_other_value_is_proven_under_any_switch() {
    let (mut engine, mut proven) = (Engine::default(), 0);
    for row in rows("reference/values-switches.tsv") {
        let rules = row["rules"].parse::<Rules>().unwrap().with_draw_plies(0);
        let start = Position::parse(&row["fen"], rules).unwrap();
        let game = Game::try_from_position(rules, start).unwrap();
        if let Some(value) = engine.search(&game, &Limits::nodes(20_000)).verdict.proven() {
            assert_eq!(value.name(), row["value"], "{row:?}");
            proven += 1;
        }
    }
    assert!(proven > 50, "{proven}");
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
