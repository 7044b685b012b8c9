//! `muehle solve`, and the engine with its tables, through the real binary.

#[path = "../support/mod.rs"]
pub mod support;

mod engine;
mod old_formats;
mod solve;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;

use crate::support::{lines_of, muehle};

/// The files of `house-19`, by name.
type Set = BTreeMap<String, Vec<u8>>;

const STONES: &str = "8";
/// The embedded tables prove draws for this count, but no wins.
const DRAW_PLIES: &str = "19";
/// Five against three, and White needs three plies for a mill.
const FAR_WIN: &str = "..b/b../w../..w.b./..w/..w/.w. w 0 0";
/// Five each, and both sides can close a mill.
const TEN_STONES: &str = "ww./.b./b../...w.w/.../w.b/.bb w 0 0";

static SOLVED: LazyLock<Set> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    lines_of(solve(folder.path()).output().unwrap());
    files(folder.path())
});

fn solve(folder: &Path) -> Command {
    let mut command =
        muehle(&["solve", "--max-stones", STONES, "--draw-plies", DRAW_PLIES, "--out"]);
    command.arg(folder);
    command
}

fn files(folder: &Path) -> Set {
    files_in(&folder.join("house-19"))
}

fn files_in(set: &Path) -> Set {
    let entries = fs::read_dir(set).unwrap().map(Result::unwrap);
    entries
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect()
}

/// A copy of the solved set, whose name has a space in it.
fn copy() -> TempDir {
    let folder = TempDir::with_prefix("my tables").unwrap();
    fs::create_dir(folder.path().join("house-19")).unwrap();
    for (name, bytes) in &*SOLVED {
        fs::write(folder.path().join("house-19").join(name), bytes).unwrap();
    }
    folder
}

/// Copies whose largest table is cut, emptied, changed in every block, or another's.
fn damaged_copies() -> impl Iterator<Item = TempDir> {
    let whole = &SOLVED["moving-08.table"];
    let mut flipped = whole.clone();
    flipped[100..whole.len() - 5000].iter_mut().for_each(|byte| *byte ^= 1);
    let versions =
        [whole[..whole.len() / 2].to_vec(), Vec::new(), flipped, SOLVED["moving-07.table"].clone()];
    versions.into_iter().map(|bytes| {
        let folder = copy();
        fs::write(folder.path().join("house-19/moving-08.table"), bytes).unwrap();
        folder
    })
}
