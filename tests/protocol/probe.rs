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
fn a_spreadsheet_may_have_saved_the_table() {
    let gbgp = "b:wa7,d7,f2:bc5,b4,c3,a1:20";
    for separator in [',', ';', '\t'] {
        let saved = format!("\u{feff}Name,FEN\r\n\"a, \"\"b\"\"\",{WON}\r\n,\r\n")
            .replace(',', &separator.to_string());
        let rows = probe(&[], format!("{saved}c{separator}\"{gbgp}\""));
        assert_eq!(rows, probe(&[], format!("{WON}\n{gbgp}")));
    }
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
        assert_eq!((&row["fen"], &row["version"]), (&json!(fen), &json!(1)));
        assert_ne!(row["value"], "unknown");
    }
}
