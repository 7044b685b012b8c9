//! The frontends, compiled outside the library. So they can use only what a stranger's program could.
//! `python` is left out, as only the library may convert its own types for pyo3.

#![allow(dead_code, unused_imports, reason = "nothing here is run")]

use muehle::*;

#[path = "../../src/files/disk.rs"]
mod files;
#[path = "../../src/lines.rs"]
mod lines;
#[path = "../../src/words.rs"]
mod words;
mod host {
    pub use std::time::Instant;
}

#[path = "../../src/play/mod.rs"]
mod play;
#[path = "../../src/protocol/mod.rs"]
mod protocol;
#[path = "../../src/web/mod.rs"]
mod web;
