//! Files that earlier releases wrote. Each `house-19` is from a run that was killed, and `house-20`
//! has the first five placements. The embedded tables have format 2 as well.

use std::fs;
use std::path::Path;

use muehle::{Game, Rules, Tables};
use tempfile::TempDir;

use crate::support::{Dialogue, lines_of};
use crate::{SOLVED, files, solve};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tables/format-1");
const FORMAT_2: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tables/format-2");

#[test]
fn a_killed_run_goes_on_from_its_checkpoint_and_keeps_its_tables() {
    [FOLDER, FORMAT_2].into_iter().for_each(resume);
}

fn resume(killed: &str) {
    let (folder, mut expected) = (TempDir::new().unwrap(), SOLVED.clone());
    fs::create_dir(folder.path().join("house-19")).unwrap();
    for (name, bytes) in files(Path::new(killed)) {
        fs::write(folder.path().join("house-19").join(&name), &bytes).unwrap();
        expected.entry(name).and_modify(|table| *table = bytes);
    }
    let output = solve(folder.path()).env("RUST_LOG", "info").output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(log.contains("moving-08: solved") && !log.contains("moving-07: solved"), "{log}");
    expected.insert("moving-08.table".into(), SOLVED["moving-08.table"].clone());
    let mut found = files(folder.path());
    found.remove("moving-07.checkpoint");
    assert!(found == expected);
    lines_of(solve(folder.path()).args(["--verify", "--sample", "5000"]).output().unwrap());
}

#[test]
fn placing_values_equal_the_embedded_ones() {
    let [on_disk, embedded] =
        [Some(Path::new(FOLDER)), None].map(|folder| Tables::new(folder, Rules::HOUSE));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut game = Game::new(Rules::HOUSE);
        for _ in 0..5 {
            game.play(random.choice(game.legal_moves()).unwrap()).unwrap();
            assert_eq!(on_disk.probe(&game.position()), embedded.probe(&game.position()));
        }
    }
    // The files were read, and not passed over for the embedded tables.
    let mut engine = Dialogue::start(&["--strict", "--option", &format!("TablePath={FOLDER}")]);
    engine.send("position startpos moves d6 d2 f4 b4\ngo depth 1");
    let lines = engine.lines_through("bestmove");
    assert!(!lines.iter().any(|line| line.contains("error")), "{lines:?}");
    assert!(lines.iter().any(|line| line.contains(" tbhits ") && !line.contains(" tbhits 0 ")));
}
