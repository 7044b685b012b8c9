use std::path::Path;

use crate::support::{Dialogue, muehle};
use crate::{DRAW_PLIES, FAR_WIN, TEN_STONES, copy, damaged_copies};

const FAULT: &str = "info string error: ";

fn engine_with(folder: &Path) -> Dialogue {
    let mut engine = Dialogue::start(&["--option", &format!("DrawPlies={DRAW_PLIES}")]);
    engine.send(&format!("setoption name TablePath value {}", folder.display()));
    engine
}

fn value(engine: &mut Dialogue, position: &str) -> String {
    engine.ask(&format!("position fen {position}\nquery value"), "response")
}

/// The last `info` line of a search.
fn search(engine: &mut Dialogue, position: &str) -> String {
    engine.send(&format!("position fen {position}\ngo depth 9"));
    let mut lines = engine.lines_through("bestmove");
    lines.swap_remove(lines.len() - 2)
}

#[test]
fn tables_are_used_for_their_own_rules_alone() {
    let folder = copy();
    let mut engine = engine_with(folder.path());
    assert_eq!(value(&mut engine, FAR_WIN), "win");
    let line = search(&mut engine, FAR_WIN);
    assert!(!line.contains(" tbhits 0 "), "{line}");
    for option in ["Rules value standard", "DrawPlies value 18", "TablePath value none"] {
        let mut engine = engine_with(folder.path());
        engine.send(&format!("setoption name {option}"));
        assert_eq!(value(&mut engine, FAR_WIN), "unknown");
        assert!(search(&mut engine, FAR_WIN).contains(" tbhits 0 "));
    }
}

#[test]
fn the_default_folder_and_a_sets_own_folder_are_found() {
    let folder = copy();
    let other = copy();
    let renamed = other.path().join("renamed");
    std::fs::rename(other.path().join("house-19"), &renamed).unwrap();
    let preset = format!("DrawPlies={DRAW_PLIES}");
    let by_default =
        Dialogue::with(muehle(&["--option", &preset]).env("MUEHLE_TABLES", folder.path()));
    for mut engine in
        [by_default, engine_with(&folder.path().join("house-19")), engine_with(&renamed)]
    {
        assert_eq!(value(&mut engine, FAR_WIN), "win");
    }
}

#[test]
fn a_path_that_is_no_folder_is_a_fault_that_changes_nothing() {
    let folder = copy();
    let mut engine = engine_with(folder.path());
    assert!(
        engine.ask("setoption name TablePath value no such place", FAULT).contains("not a folder")
    );
    assert_eq!(value(&mut engine, FAR_WIN), "win");
}

#[test]
fn the_search_probes_where_captures_lead_into_a_partial_set() {
    let folder = copy();
    let mut engine = engine_with(folder.path());
    assert_eq!(value(&mut engine, TEN_STONES), "unknown");
    assert!(!search(&mut engine, TEN_STONES).contains(" tbhits 0 "));
}

#[test]
fn a_value_heeds_the_draw_count() {
    let folder = copy();
    let mut engine = engine_with(folder.path());
    let values = [0, 16, 17].map(|count| value(&mut engine, &format!("{FAR_WIN} {count}")));
    assert_eq!(values, ["win", "win", "draw"]);
}

#[test]
fn a_damaged_table_is_named_once_and_the_engine_searches() {
    for folder in damaged_copies() {
        let mut engine = engine_with(folder.path());
        engine.send(&format!(
            "position fen {FAR_WIN}\ngo depth 4\nsetoption name Hash value 1\nquery value"
        ));
        let lines = engine.lines_through("response");
        let faults: Vec<_> = lines.iter().filter(|line| line.starts_with(FAULT)).collect();
        assert!(matches!(faults[..], [fault] if fault.contains("moving-08.table")), "{lines:?}");
        assert!(lines.iter().any(|line| line.starts_with("bestmove ") && !line.ends_with("none")));
        assert_eq!(lines.last().unwrap(), "response unknown");
    }
}
