//! The error meter.

use serde_json::json;

use crate::workspace::Workspace;

/// Any engine takes the third stone, which the second row wrongly says is an error.
const POSITIONS: &str = "fen\tvalue\tmoves_that_keep_it\n\
    ww./.../.../.....w/.../b../b.b w 0 0 0\twin\tg4-g7xb2 g4-g7xa1 g4-g7xg1\n\
    ww./.../.../.....w/.../b../b.b w 0 0 1\twin\ta7-a4\n\
    ww./.../.../....../.../b../b.. w 1 1 0\twin\tg7xa1 g7xb2\n";

#[test]
fn errors_are_counted_by_phase_at_each_limit() {
    let here = Workspace::new();
    here.write("critical.tsv", POSITIONS);
    let engines = "--engine name=a --engine name=b proto=ugi depth=3 --each cmd=MUEHLE";
    let report = here.json(&format!("meter measure critical.tsv {engines} --limits depth=1,2"));
    let measurements = report["measurements"].as_array().unwrap();
    let limits: Vec<_> = measurements.iter().map(|one| &one["limit"]).collect();
    assert_eq!(limits, ["depth=1", "depth=2", "depth=3"]);
    for one in measurements {
        assert_eq!(one["placing"], json!({ "positions": 1, "errors": 0 }));
        assert_eq!(one["three_stones"], json!({ "positions": 2, "errors": 1 }));
        assert_eq!([&one["errors"], &one["failures"]], [1, 0]);
        assert!(one["ms_per_move"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn the_errors_can_be_listed_and_measured_again() {
    let here = Workspace::new();
    here.write("critical.tsv", POSITIONS);
    let engine = "--engine cmd=MUEHLE depth=2 --list-errors";
    let report = here.json(&format!("meter measure critical.tsv {engine} --notation grid"));
    let [wrong] = &report["measurements"][0]["wrong"].as_array().unwrap()[..] else {
        panic!("{report}")
    };
    assert_eq!(wrong["fen"], "ww./.../.../.....w/.../b../b.b w 0 0 1");
    assert_eq!(wrong["moves_that_keep_it"], json!(["1:1-4:1"]));
    assert!(wrong["played"].as_str().unwrap().starts_with("4:7-1:7*"));
    here.write("wrong.tsv", here.text(&format!("meter measure critical.tsv {engine}")));
    let again = here.json(&format!("meter measure wrong.tsv {engine}"));
    assert_eq!(["positions", "errors"].map(|key| &again["measurements"][0][key]), [1, 1]);
}

#[cfg(unix)]
#[test]
fn no_move_is_an_error() {
    let here = Workspace::new();
    here.write("critical.tsv", POSITIONS);
    let report = here.json("meter measure critical.tsv --engine MOCK arg=dying depth=1");
    assert_eq!(["errors", "failures"].map(|key| &report["measurements"][0][key]), [3, 3]);
}
