//! Solved values. They are checked as far as a small solve goes, or in full if
//! `MUEHLE_FULL_TABLES` names a folder with `house-20` and `standard-0`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use crate::rows;
use crate::support::{Dialogue, lines_of, muehle};

const SMALL_SOLVE: usize = 9;
const RULES: [(&str, &str); 2] = [("house", "20"), ("standard", "0")];

static FULL: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os("MUEHLE_FULL_TABLES").map(PathBuf::from));

static FOLDER: LazyLock<String> = LazyLock::new(|| {
    let folder = FULL.clone().unwrap_or_else(|| {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("reference-tables");
        std::fs::remove_dir_all(&folder).ok();
        for (set, plies) in RULES {
            let mut solve = muehle(&["solve", "--rules", set, "--draw-plies", plies]);
            solve.args(["--max-stones", &SMALL_SOLVE.to_string(), "--out"]).arg(&folder);
            lines_of(solve.output().unwrap());
        }
        folder
    });
    folder.display().to_string()
});

fn engine((set, plies): (&str, &str)) -> Dialogue {
    let mut engine = Dialogue::start(&["--strict", "--option", "Notation=wmd"]);
    for (name, value) in [("Rules", set), ("DrawPlies", plies), ("TablePath", &FOLDER)] {
        engine.send(&format!("setoption name {name} value {value}"));
    }
    engine
}

/// Whether the stones that were taken while placing rule out every game. Placed stones do not
/// move, so each capture has left its mill on the board, unless a later one broke it.
fn no_game_reaches(fen: &str, set: &str) -> bool {
    const LINES: [[usize; 3]; 16] = [
        [0, 1, 2],
        [3, 4, 5],
        [6, 7, 8],
        [9, 10, 11],
        [12, 13, 14],
        [15, 16, 17],
        [18, 19, 20],
        [21, 22, 23],
        [0, 9, 21],
        [3, 10, 18],
        [6, 11, 15],
        [1, 4, 7],
        [16, 19, 22],
        [8, 12, 17],
        [5, 13, 20],
        [2, 14, 23],
    ];
    let fields: Vec<_> = fen.split(' ').collect();
    let board = fields[0].replace('/', "").into_bytes();
    let [white, black] = [(b'w', fields[2]), (b'b', fields[3])].map(|(stone, hand)| {
        let placed = 9 - hand.parse::<usize>().unwrap();
        let mills = LINES.iter().filter(|line| line.iter().all(|&at| board[at] == stone)).count();
        (placed, placed - board.iter().filter(|&&mark| mark == stone).count(), mills)
    });
    let is_impossible = |(placed, lost, mills): (usize, usize, usize), (_, taken, other_mills)| {
        let broken_mills = if set == "standard" { 2 * lost } else { 0 };
        let may_take_nothing = set == "house" && other_mills > 0 && lost > 0;
        taken > mills + broken_mills
            || taken > placed.saturating_sub(2)
            || (mills > 0 && taken == 0 && !may_take_nothing)
    };
    fields[3] != "0" && (is_impossible(white, black) || is_impossible(black, white))
}

/// Whether the engine knows the value of `fen`, which must be `expected` then.
fn knows(engine: &mut Dialogue, set: &str, fen: &str, expected: &str) -> bool {
    let value = engine.ask(&format!("position fen {fen}\nquery value"), "response");
    let fields: Vec<_> = fen.split(' ').collect();
    let is_small = fields[3] == "0" && fields[0].matches(['w', 'b']).count() <= SMALL_SOLVE;
    let is_solved = is_small || (FULL.is_some() && !no_game_reaches(fen, set));
    assert!(value == expected || (value == "unknown" && !is_solved), "{fen}: {value}");
    value == expected
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_value_holds() {
    for rules in RULES {
        let (mut engine, rows) =
            (engine(rules), rows(&format!("reference/values-{}.tsv", rules.0)));
        let known = rows
            .iter()
            .filter(|row| knows(&mut engine, rules.0, &row["fen"], &row["value"]))
            .count();
        println!("values-{}: {known} of {} known", rules.0, rows.len());
        assert!(known > 100);
    }
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_critical_move_keeps_the_value() {
    for rules in RULES {
        let (mut engine, mut checked) = (engine(rules), 0);
        for row in rows(&format!("reference/critical-{}.tsv", rules.0)) {
            let is_known = knows(&mut engine, rules.0, &row["fen"], &row["value"]);
            assert!(is_known || FULL.is_none(), "{row:?}");
            if is_known && (FULL.is_some() || row["fen"].split(' ').nth(3) == Some("0")) {
                let answer = engine.ask("go depth 1", "bestmove");
                let best = answer.split(' ').next().unwrap();
                assert!(
                    row["moves_that_keep_it"].split(' ').any(|mv| mv == best),
                    "{row:?}: {best}"
                );
                checked += 1;
            }
        }
        assert!(checked > 100);
    }
}

/// The position text of a row of Malom's values.
fn fen(row: &HashMap<String, String>) -> String {
    const POINTS: &str =
        "a7 d7 g7 / b6 d6 f6 / c5 d5 e5 / a4 b4 c4 e4 f4 g4 / c3 d3 e3 / b2 d2 f2 / a1 d1 g1";
    let side = if row["mover_hand"] == row["waiter_hand"] { 'w' } else { 'b' };
    let [white, black] = if side == 'w' { ["mover", "waiter"] } else { ["waiter", "mover"] };
    let mark = |point: &str| match point {
        "/" => '/',
        _ if row[white].contains(point) => 'w',
        _ if row[black].contains(point) => 'b',
        _ => '.',
    };
    let board: String = POINTS.split(' ').map(mark).collect();
    format!("{board} {side} {} {} 0", row[&format!("{white}_hand")], row[&format!("{black}_hand")])
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_value_of_malom_holds() {
    let (mut engine, rows) = (engine(RULES[1]), rows("public/malom-values.tsv"));
    let known =
        rows.iter().filter(|row| knows(&mut engine, RULES[1].0, &fen(row), &row["value"])).count();
    println!("malom-values: {known} of {} known", rows.len());
    assert!(known > 100);
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_sector_has_the_published_counts() {
    let flags = ["solve", "--counts", "--rules", "standard", "--draw-plies", "0", "--out", &FOLDER];
    let mut counted = lines_of(muehle(&flags).output().unwrap()).split_off(1);
    let is_solved = |row: &HashMap<String, String>| {
        let stones =
            ["mover_board", "waiter_board"].map(|side| row[side].parse::<usize>().unwrap());
        FULL.is_some() || stones[0] + stones[1] <= SMALL_SOLVE
    };
    let line = |row: HashMap<String, String>| {
        ["mover_board", "waiter_board", "win", "draw", "loss"].map(|name| &*row[name]).join("\t")
    };
    let mut published: Vec<_> =
        rows("public/moving-counts.tsv").into_iter().filter(is_solved).map(line).collect();
    counted.sort();
    published.sort();
    assert_eq!(counted, published);
}
