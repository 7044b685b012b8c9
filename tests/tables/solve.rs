use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use muehle::{Position, Rules, Tables, Unknown};
use tempfile::TempDir;

use crate::support::{lines_of, muehle};
use crate::{
    DRAW_PLIES, FAR_WIN, SOLVED, TEN_STONES, copy, damaged_copies, files, files_in, solve,
};

fn error_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_with_the_same_files() {
    let folder = TempDir::new().unwrap();
    for awaited in ["lock", "moving-06.table", "moving-07.table"] {
        let mut run = solve(folder.path()).stderr(Stdio::null()).spawn().unwrap();
        while !folder.path().join("house-19").join(awaited).exists() {
            assert!(run.try_wait().unwrap().is_none_or(|status| status.success()));
            std::thread::sleep(Duration::from_millis(1));
        }
        run.kill().unwrap();
        run.wait().unwrap();
    }
    let first = folder.path().join("house-19/moving-06.table");
    let written = || first.metadata().unwrap().modified().unwrap();
    let before = written();
    let lines = lines_of(solve(folder.path()).args(["--threads", "1"]).output().unwrap());
    assert!(lines.last().unwrap().starts_with("start position: unknown"));
    assert_eq!(written(), before);
    assert!(files(folder.path()) == *SOLVED);
}

#[cfg(unix)]
#[test]
fn a_run_that_cannot_write_keeps_what_it_has_and_resumes() {
    let folder = TempDir::new().unwrap();
    let mut limited = crate::support::isolated("sh");
    // No file may grow beyond 16 blocks, and the write then fails as on a full disk.
    limited.args(["-c", "trap '' XFSZ; ulimit -f 16; exec \"$0\" \"$@\"", crate::support::MUEHLE]);
    let error = error_of(limited.args(solve(folder.path()).get_args()));
    assert!(error.contains("cannot write to") && error.contains("resumes"), "{error}");
    assert!(!files(folder.path()).contains_key("unfinished"));
    lines_of(solve(folder.path()).output().unwrap());
    assert!(files(folder.path()) == *SOLVED);
}

#[test]
fn sound_tables_pass_the_check() {
    let lines =
        lines_of(solve(copy().path()).args(["--verify", "--sample", "3000"]).output().unwrap());
    assert!(lines[0].starts_with("ok: "), "{lines:?}");
}

#[test]
fn a_damaged_table_fails_the_check_and_is_solved_anew() {
    let folders: Vec<_> = damaged_copies().collect();
    for folder in &folders {
        assert!(error_of(solve(folder.path()).arg("--verify")).contains("moving-08.table"));
    }
    lines_of(solve(folders[2].path()).output().unwrap());
    assert!(files(folders[2].path()) == *SOLVED);
}

#[test]
fn every_value_passes_the_full_check() {
    let folder = copy();
    let lines = lines_of(
        solve(folder.path()).args(["--verify", "--full", "--sample", "9"]).output().unwrap(),
    );
    assert!(lines[0].starts_with("ok: ") && lines[0].contains("a second solve"), "{lines:?}");
    assert!(files(folder.path()) == *SOLVED);
}

#[test]
fn every_instruction_set_writes_the_same_files() {
    for cpu in ["portable", "avx2"] {
        let folder = TempDir::new().unwrap();
        lines_of(solve(folder.path()).env("MUEHLE_CPU", cpu).output().unwrap());
        assert!(files(folder.path()) == *SOLVED, "{cpu}");
    }
}

#[test]
fn a_table_of_a_later_version_is_left_alone() {
    let folder = copy();
    let (path, mut bytes) =
        (folder.path().join("house-19/moving-06.table"), SOLVED["moving-06.table"].clone());
    bytes[8] = 99;
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, &bytes).unwrap();
    assert!(error_of(&mut solve(folder.path())).contains("format version 99"));
    assert!(fs::read(path).unwrap() == bytes);
}

#[test]
fn nothing_to_check_is_an_error() {
    assert!(error_of(solve(TempDir::new().unwrap().path()).arg("--verify")).contains("no tables"));
}

#[test]
fn missing_tables_are_named() {
    let folder = copy();
    let mut any_size = muehle(&["solve", "--verify", "--sample", "9", "--draw-plies", DRAW_PLIES]);
    let output = any_size.arg("--out").arg(folder.path()).output().unwrap();
    let note = String::from_utf8(output.stderr).unwrap();
    let lack = "lacks moving-09, moving-10, moving-11, and 45 more\n";
    assert!(output.status.success() && note.contains(lack), "{note}");

    fs::remove_file(folder.path().join("house-19/moving-07.table")).unwrap();
    assert!(error_of(&mut any_size).contains("lacks moving-07, moving-09"));
    fs::remove_file(folder.path().join("house-19/moving-08.table")).unwrap();
    assert!(error_of(solve(folder.path()).arg("--verify")).contains("lacks moving-07, moving-08;"));
}

#[test]
fn a_set_with_a_hole_is_not_whole() {
    let (folder, text) = (TempDir::new().unwrap(), "house,stones=3,flying=no");
    lines_of(muehle(&["solve", "--rules", text, "--out"]).arg(folder.path()).output().unwrap());
    let coverage = || Tables::new(Some(folder.path()), text.parse().unwrap()).coverage();
    assert!(coverage().is_whole);
    fs::remove_file(coverage().folder.unwrap().join("placing-04-04.table")).unwrap();
    assert!(!coverage().is_whole);
}

#[test]
fn more_stones_than_the_rules_have_are_refused() {
    assert!(error_of(&mut muehle(&["solve", "--max-stones", "19"])).contains("has 18 stones"));
}

#[test]
fn a_batch_tells_missing_from_damaged() {
    let rules = Rules::HOUSE.with_draw_plies(19);
    let texts = [FAR_WIN, "b.b/.../w../.w..../w../.b./... w 0 0", TEN_STONES];
    let positions: [Position; 3] = texts.map(|text| text.parse().unwrap());
    for folder in damaged_copies() {
        let tables = Tables::new(Some(folder.path()), rules);
        let values = tables.probe_values(&positions, &false.into());
        assert!(matches!(values[..], [Err(Unknown::Damaged), Ok(_), Err(Unknown::Missing)]));
        let faults = tables.take_faults();
        assert!(matches!(&faults[..], [fault] if fault.path().ends_with("moving-08.table")));
    }
}

/// Eight stones have the same values whether or not two mills take two, but other values without
/// flights.
#[test]
fn a_set_shares_just_the_layers_that_are_the_same() {
    let folder = copy();
    for (changes, is_shared) in [("house,captures=each", true), ("house,flying=no", false)] {
        let mut solve = solve(folder.path());
        let output = solve.args(["--rules", changes]).env("RUST_LOG", "info").output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert_eq!(log.contains("moving-08: solved"), !is_shared, "{log}");
        let table = folder.path().join(format!("{changes}-{DRAW_PLIES}/moving-08.table"));
        assert_eq!(fs::read(table).unwrap() == SOLVED["moving-08.table"], is_shared);
    }
    fs::remove_dir_all(folder.path().join("house-19")).unwrap();
    let check = ["--rules", "house,captures=each", "--verify", "--sample", "3000"];
    lines_of(solve(folder.path()).args(check).output().unwrap());
}

/// Its layers come in pairs, of which a killed run may have written one.
#[test]
fn a_killed_solve_with_early_sliding_ends_with_the_same_files() {
    let solve = |folder: &TempDir| {
        let mut command = muehle(&["solve", "--rules", "lasker,stones=3", "--out"]);
        command.arg(folder.path()).stderr(Stdio::null());
        command
    };
    let [whole, killed] = [(); 2].map(|()| TempDir::new().unwrap());
    let set = |folder: &TempDir| folder.path().join("lasker,stones=3-100");
    let lines = lines_of(solve(&whole).output().unwrap());
    assert_eq!(lines.last().unwrap(), "start position: win");
    for awaited in ["hands-01-00-05.table", "hands-02-01-03.table"] {
        let mut run = solve(&killed).stdout(Stdio::null()).spawn().unwrap();
        while !set(&killed).join(awaited).exists() {
            assert!(run.try_wait().unwrap().is_none_or(|status| status.success()));
            std::thread::sleep(Duration::from_millis(1));
        }
        run.kill().unwrap();
        run.wait().unwrap();
    }
    lines_of(solve(&killed).output().unwrap());
    assert!(files_in(&set(&killed)) == files_in(&set(&whole)));
}
