//! What needs tables, with those of three stones against three.

use serde_json::json;

use crate::workspace::Workspace;

/// White wins with a4-g7. After a4-b4, Black wins with a1-f2.
const MILL_OR_LOSE: &str = "ww./.../.../w...../.../bb./b.. w 0 0 0";
const ENGINES: &str =
    "--engine cmd=MUEHLE name=good --engine MOCK arg=stubborn arg=a4-b4 name=bad --each depth=2";

/// A folder with the tables, and with a pair of games from [`MILL_OR_LOSE`] in `out.pgn`.
fn after_a_judged_match() -> Workspace {
    let here = Workspace::new();
    here.text("solve --max-stones 6 --threads 1 --out tables");
    here.write("start.txt", MILL_OR_LOSE);
    here.text(&format!(
        "match {ENGINES} --rounds 1 --openings start.txt --tables tables --pgn out.pgn"
    ));
    here
}

#[test]
fn moves_that_lose_value_are_counted_and_marked() {
    let here = after_a_judged_match();
    let summary = here.json("report out.pgn");
    let both = |key: &str| [0, 1].map(|place| summary["engines"][place][key].clone());
    assert_eq!([both("judged_moves"), both("value_losing_moves")], [[2, 1], [0, 1]]);
    let [good, bad] = both("by_opening");
    assert_eq!([&good["won"]["wins"], &good["lost"]["wins"], &bad["won"]["losses"]], [1; 3]);
    let games = here.games("out.pgn");
    assert!(games.iter().all(|game| game.tags["OpeningValue"] == "1-0"));
    assert_eq!([0, 1].map(|game| games[game].movetext.matches("??").count()), [0, 1]);
}

#[test]
fn the_meter_measures_on_what_it_has_sampled() {
    let here = after_a_judged_match();
    let sample = here.text("meter sample out.pgn --tables tables");
    let mut rows: Vec<Vec<_>> = sample.lines().map(|row| row.split('\t').collect()).collect();
    rows.sort();
    assert_eq!(rows.len(), 3, "a header, and the start only once");
    assert_eq!(rows[2][..2], [&format!("{MILL_OR_LOSE} rules=house"), "win"]);
    let keeps = |mv| rows[2][2].split(' ').any(|keeping| keeping == mv);
    assert_eq!(["a4-g7xa1", "a4-b4"].map(keeps), [true, false]);
    here.write("more.pgn", "[Rules \"twelve\"]\n\n1. d6 *\n\n[Event \"b\"]\n\n1. d6 d6 *\n");
    let with_faults = "meter sample more.pgn out.pgn --tables tables";
    here.refuses(with_faults, "d6 is occupied");
    let mixed = String::from_utf8(here.run(with_faults).stdout).unwrap();
    let (of_twelve, others): (Vec<_>, _) =
        mixed.lines().partition(|row| row.contains(" rules=twelve\t"));
    assert!(of_twelve.len() == 2 && others.len() == 3, "{mixed}");
    assert!(sample.lines().all(|row| others.contains(&row)), "{mixed}");
    here.write("critical.tsv", &sample);
    let report = here.json(&format!("meter measure critical.tsv {ENGINES}"));
    let errors = [0, 1].map(|place| &report["measurements"][place]["three_stones"]);
    assert_eq!(errors, [0, 2].map(|errors| json!({ "positions": 2, "errors": errors })).each_ref());
}

#[test]
fn a_value_that_no_table_has_names_the_remedy() {
    Workspace::new().refuses("meter sample", "muehle solve --rules house");
}
