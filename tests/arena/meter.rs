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
    assert_eq!(wrong["fen"], "ww./.../.../.....w/.../b../b.b w 0 0 1 rules=house");
    assert_eq!(wrong["moves_that_keep_it"], json!(["1:1-4:1"]));
    assert!(wrong["played"].as_str().unwrap().starts_with("4:7-1:7*"));
    here.write("wrong.tsv", here.text(&format!("meter measure critical.tsv {engine}")));
    let again = here.json(&format!("meter measure wrong.tsv {engine}"));
    assert_eq!(["positions", "errors"].map(|key| &again["measurements"][0][key]), [1, 1]);
}

#[test]
fn a_spreadsheet_may_have_saved_the_file_and_nothing_is_passed_over() {
    let here = Workspace::new();
    let measure = "meter measure file --engine cmd=MUEHLE depth=1";
    let saved = POSITIONS.replace('\t', ";").replace('\n', ";\r\n").to_uppercase();
    here.write("file", format!("\u{feff}My positions\r\n{saved};;;\r\n"));
    let report = here.json(measure);
    assert_eq!(["positions", "errors"].map(|key| &report["measurements"][0][key]), [3, 1]);
    let (header, rows) = POSITIONS.split_once('\n').unwrap();
    for (text, cause) in [
        (POSITIONS.replace("a7-a4", "a7-d7"), "line 3: a7-d7 is not a whole legal move"),
        (POSITIONS.replace(" g7xb2", "\tg7xb2"), "line 4: it has more cells than the header"),
        (format!("{rows}{header}\n{rows}"), "line 1: no header above it"),
        (POSITIONS.replace(" 1 1 ", " 10 10 "), "line 4: no position under house rules"),
        (format!("meter_format\t{header}\n3\t{rows}"), "line 2: its format 3 needs a newer"),
    ] {
        here.write("file", text);
        here.refuses(measure, cause);
    }
}

#[test]
fn what_probe_writes_is_measured_under_each_rows_rules() {
    let here = Workspace::new();
    let lines = [
        ".../.../b../..b.../w../.../w.. w 7 7 0 rules=standard",
        "b.b/..w/..w/..bw../.../..w/b.. w 0 0 0 rules=twelve",
        "bw./w../.../....../.../.../... w 0 0",
    ];
    here.write("list", lines.join("\n"));
    here.write("labelled", here.text("probe list"));
    let report = here.json("meter measure labelled --engine cmd=MUEHLE nodes=2000");
    let brief = |one: &serde_json::Value| json!([one["rules"], one["positions"], one["errors"]]);
    let measured = Vec::from_iter(report["measurements"].as_array().unwrap().iter().map(brief));
    assert_eq!(measured, [json!(["standard", 1, 0]), json!(["twelve", 1, 0])]);
    assert!(report["rules"].is_null());
    let overridden = "--engine cmd=MUEHLE depth=1 --rules house --override-rules";
    here.refuses(&format!("meter measure labelled {overridden}"), "its values are for standard");
}

#[test]
fn a_sample_names_its_rules_and_a_hard_one_fools_a_short_search() {
    let here = Workspace::new();
    // No embedded table serves these rules.
    let rules = "--rules house,flying=no";
    here.text(&format!("solve {rules} --max-stones 7 --out tables"));
    let mut random = fastrand::Rng::with_seed(1);
    let game = |_| {
        let mut points = *b"wwwwbbb.................";
        random.shuffle(&mut points);
        let rows = [0, 3, 6, 9, 15, 18, 21, 24].windows(2).map(|row| &points[row[0]..row[1]]);
        let board = rows.map(String::from_utf8_lossy).collect::<Vec<_>>().join("/");
        format!("[FEN \"{board} b 0 0 0\"]\n\n*\n\n")
    };
    here.write("games.pgn", String::from_iter((0..1500).map(game)));
    let errors = |flag: &str| {
        let sample =
            here.text(&format!("meter sample games.pgn {rules} --tables tables --count 20 {flag}"));
        assert!(
            sample
                .lines()
                .skip(1)
                .all(|row| row.contains(" rules=house,flying=no\t") && row.ends_with("\t2"))
        );
        here.write("sample", sample);
        let report = here.json("meter measure sample --engine cmd=MUEHLE nodes=1 option.Hash=1");
        assert_eq!(
            (&report["rules"], &report["measurements"][0]["positions"]),
            (&json!("house,flying=no"), &json!(20))
        );
        report["measurements"][0]["errors"].as_u64().unwrap()
    };
    assert_eq!(errors("--hard 1"), 20);
    assert!(errors("") < 20);
}

#[test]
fn an_engines_name_stays_text_in_the_list_of_errors() {
    let here = Workspace::new();
    here.write("critical.tsv", POSITIONS);
    let engines = "--engine name==1+1 --engine name=\"x --each cmd=MUEHLE depth=1";
    let text = here.text(&format!("meter measure critical.tsv {engines} --list-errors"));
    let names = Vec::from_iter(text.lines().filter_map(|row| row.split('\t').nth(4)));
    assert_eq!(names, ["engine", "'=1+1", "\"\"\"x\""]);
}

#[cfg(unix)]
#[test]
fn no_move_is_an_error() {
    let here = Workspace::new();
    here.write("critical.tsv", POSITIONS);
    let report = here.json("meter measure critical.tsv --engine MOCK arg=dying depth=1");
    assert_eq!(["errors", "failures"].map(|key| &report["measurements"][0][key]), [3, 3]);
}
