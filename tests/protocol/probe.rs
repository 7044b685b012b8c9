//! `muehle probe`.

use serde_json::{Value, json};

use crate::support::{lines_of, muehle, pipe, run_with_input, solve_small_tables};
use crate::{START, WON};

const HEADER: &str = "fen\tvalue\tdistance\tmoves_that_keep_it";
/// Beyond the embedded tables.
const FULL: &str = "bw./bwb/.b./ww.bww/.b./wbw/wb. w 0 0 0";

fn probe(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    lines_of(run_with_input(muehle(&["probe"]).args(flags), input))
}

#[test]
fn rows_keep_their_order_and_say_what_is_unknown() {
    let rows = probe(&["--notation", "wmd"], format!("{FULL}\n\n# a remark\n{WON}\n{START}\n"));
    assert_eq!(rows[..2], [HEADER, &format!("{FULL}\tunknown\t\tunknown")]);
    assert!(rows[2].starts_with(&format!("{WON}\twin\t1\tb4-c4x")), "{rows:?}");
    assert_eq!(rows[3].split('\t').map(|cell| cell.split(' ').count()).next_back(), Some(24));
    assert_eq!(probe(&["--notation", "wmd"], rows.join("\n")), rows);
}

#[test]
fn moves_may_be_numbered() {
    let label = |line| probe(&[], line)[1].split_once('\t').unwrap().1.to_owned();
    for numbered in ["1. a7 d2 2. d7", "1.a7 1...d2 2.d7", "startpos moves 1. 1.1 d2 2.d7"] {
        assert_eq!(label(numbered), label("a7 d2 d7"));
    }
}

#[test]
fn a_spreadsheet_may_have_saved_the_table() {
    let gbgp = "b:wa7,d7,f2:bc5,b4,c3,a1:20";
    for separator in [',', ';', '\t'] {
        let saved = format!("\u{feff}Name,FEN\r\n\"a, \"\"b\"\"\",{WON}\r\n,\r\n")
            .replace(',', &separator.to_string());
        let rows = probe(&[], format!("{saved}c{separator}\"{gbgp}\""));
        let clean = probe(&[], format!("{WON}\n{gbgp}"));
        let names = [
            "Name".to_owned(),
            format!("\"a{separator} \"\"b\"\"\"").replace('\t', "\\t"),
            "c".into(),
        ];
        assert_eq!(
            rows,
            Vec::from_iter(clean.iter().zip(names).map(|(row, name)| format!("{row}\t{name}")))
        );
    }
}

#[test]
fn a_table_keeps_its_other_columns_as_text() {
    let table =
        format!("Endings\nNr;FEN;Value;Note\n#1;{WON};mine;\"a\nb\"\n;;\n#2;{FULL};;=1+1\n");
    let rows = probe(&["--values"], &table);
    let expected = [
        "fen\tvalue\tdistance\tNr\tValue_2\tNote",
        &format!("{WON}\twin\t1\t#1\tmine\ta\\nb"),
        &format!("{FULL}\tunknown\t\t#2\t\t'=1+1"),
    ];
    assert_eq!(rows, expected);
    assert_eq!(probe(&["--values"], rows.join("\n")), rows);
    let first: Value = serde_json::from_str(&probe(&["--values", "--json"], &table)[0]).unwrap();
    let columns = json!({ "Nr": "#1", "Value_2": "mine", "Note": "a\nb" });
    let expected = json!({
        "version": 1, "fen": WON, "rules": "house", "value": "win", "distance": 1, "columns": columns
    });
    assert_eq!(first, expected);
}

/// Each row's `fen` and value.
fn values(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    let row = |row: &String| row.splitn(3, '\t').take(2).collect::<Vec<_>>().join(" ");
    probe(flags, input)[1..].iter().map(row).collect()
}

#[test]
fn each_line_has_its_own_rules_and_hands_them_on() {
    let fen = ".../.../b../..b.../w../.../w.. w 7 7 0";
    let [house, standard] = ["house draw", "standard win"].map(|end| format!("{fen} rules={end}"));
    let mixed = format!("{fen} rules=standard\n{fen}\n{fen} rules=house\n");
    assert_eq!(values(&[], &mixed), [&standard[..], &format!("{fen} draw"), &house]);
    assert_eq!(values(&["--rules", "standard"], &mixed), [&standard[..], &standard, &house]);
    assert_eq!(values(&["--rules", "house", "--override-rules"], &mixed), [&house[..]; 3]);
    let labelled = probe(&["--rules", "standard"], fen);
    assert_eq!(probe(&[], labelled.join("\n")), labelled);
    let table = format!("fen,Rules\n{fen},standard");
    assert_eq!(values(&[], &table), [standard]);
    let overridden = probe(&["--rules", "house", "--override-rules"], table);
    assert_eq!(values(&[], overridden.join("\n")), [house]);
}

#[test]
fn moves_are_read_and_their_repetitions_count() {
    let won = "bbb/.w./.../w....w/..w/.w./b.. w 0 0 0";
    let blocked = format!("{won} moves 6462 7174 6264 7471 6462 7174 6264 7471");
    let repeated = blocked.strip_suffix(" 6264 7471").unwrap();
    let lines = [
        (won, "win"),
        (repeated, "draw"),
        (&blocked, "draw"),
        ("startpos moves d6", "draw"),
        ("d6 f4", "draw"),
        ("d6,f4", "draw"),
    ];
    let input = lines.map(|(line, _)| line).join("\n");
    for flags in [&[][..], &["--values"]] {
        assert_eq!(values(flags, &input), lines.map(|(line, value)| format!("{line} {value}")));
    }
}

#[test]
fn a_mate_in_one_and_a_finished_game_need_no_table() {
    let mate = "ww./.w./b../w..w.w/.w./b../b.. w 0 0";
    let input = format!("{mate}\n{mate} moves g4-g7xa1\nwww/.w./b../w..w../.w./b../b.. w* 0 0");
    for rules in ["house,draw=19", "lasker", "morabaraba"] {
        for flag in ["--values", "--notation=wmd"] {
            let rows = probe(&["--rules", rules, flag], &input);
            let value = |row: &String| row.split('\t').skip(1).take(2).collect::<String>();
            assert_eq!(Vec::from_iter(rows[1..].iter().map(value)), ["win1", "loss0", "win1"]);
        }
    }
}

#[test]
fn what_cannot_be_read_is_refused_by_its_name() {
    let mfen = "MFEN/1.0 mill24-state-v1 .W....../...B..../........ w p p 8,8 - 0 2 -".to_owned();
    for (input, cause) in [
        (
            format!("fen,rules\n{WON} rules=lasker,house"),
            "rules lasker, but its rules column house",
        ),
        (mfen, "found MFEN, which"),
        ("\0".repeat(2 << 20), "longer than 1 MiB"),
    ] {
        let output = run_with_input(&mut muehle(&["probe"]), input);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn the_output_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("list");
    std::fs::write(&path, format!("{WON}\n")).unwrap();
    let file = std::fs::File::options().append(true).open(&path).unwrap();
    let output = muehle(&["probe"]).arg(&path).stdout(file).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("the output goes to this file"));
    assert_eq!(std::fs::read_to_string(path).unwrap().matches(WON).count(), 1);
}

#[test]
fn a_bad_line_is_named_and_the_rest_goes_on() {
    let input = format!("{WON}\nno\u{1b}sense\nw 9 9\n{START}\n");
    let output = run_with_input(&mut muehle(&["probe", "-", "no such file"]), input);
    let [rows, faults] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(
        (output.status.code(), rows.lines().count(), faults.lines().count()),
        (Some(1), 3, 3)
    );
    assert!(faults.starts_with("muehle: standard input: line 2: no\u{fffd}sense: "), "{faults}");
    assert!(
        faults.contains("line 3: w 9 9: expected") && faults.contains("cannot read no such file")
    );
}

#[test]
fn a_batch_gives_what_the_protocol_gives_one_by_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = solve_small_tables(folder.path());
    let mut random = fastrand::Rng::with_seed(1);
    let position = |_| {
        let mut points = *b"wwwwbbbb................";
        random.shuffle(&mut points);
        let rows = [0, 3, 6, 9, 15, 18, 21, 24].windows(2).map(|row| &points[row[0]..row[1]]);
        let board = rows.map(String::from_utf8_lossy).collect::<Vec<_>>().join("/");
        format!("{board} {} 0 0 {}", ["w", "b"][random.usize(..2)], random.u8(..19))
    };
    let positions: Vec<_> = (0..300).map(position).collect();
    let queries: String =
        positions.iter().map(|fen| format!("position fen {fen}\nquery values\n")).collect();
    let options = format!(
        "setoption name {}\nsetoption name DrawPlies value 19\n",
        path.replacen('=', " value ", 1)
    );
    let flags = ["--json", "--draw-plies", "19", "--tables", folder.path().to_str().unwrap()];
    let rows = probe(&flags, positions.join("\n"));
    assert_eq!(rows.len(), positions.len());
    for ((row, fen), answer) in rows.iter().zip(positions).zip(pipe(options + &queries)) {
        let row: Value = serde_json::from_str(row).unwrap();
        let words = |mv: &Value| format!(" {} {} {}", mv["move"], mv["value"], mv["distance"]);
        let moves: String = row["moves"].as_array().unwrap().iter().map(words).collect();
        assert_eq!(format!("response{}", moves.replace('"', "")), answer);
        assert_eq!(
            (&row["fen"], &row["version"]),
            (&json!(format!("{fen} rules=draw=19")), &json!(1))
        );
        assert_ne!(row["value"], "unknown");
    }
}
