//! Checks against values that were computed without this engine. They are not part of the
//! project, so these tests run only on request:
//!
//!     MUEHLE_REFERENCE=FOLDER cargo test --test reference -- --ignored

#[path = "../support/mod.rs"]
pub mod support;

mod records;
mod rules;
mod tables;
mod verdicts;

use std::collections::HashMap;
use std::path::PathBuf;

/// The path of `name` in the reference folder.
fn file(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("MUEHLE_REFERENCE").expect("set MUEHLE_REFERENCE")).join(name)
}

/// The rows of a tab-separated file, each by the names in its header.
fn rows(name: &str) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(file(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    let rows: Vec<_> = lines.map(|fields| header.clone().zip(fields).collect()).collect();
    assert!(!rows.is_empty());
    rows
}
