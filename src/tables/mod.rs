//! Proven values: the index, the file formats and probing.
//!
//! A set is a folder with a file for each [`Layer`]: `moving-12.table` has 12 stones on the board,
//! `placing-16-15.table` has 15 after 16 placements, and where sliding is early
//! `hands-03-02-09.table` has nine, with three and two in hand. [`container`] describes their
//! envelope and [`coded`] their chunks. A set may mix formats. Two things keep the files small:
//!
//! - **Much is left to [`look_ahead`].** Black's placements from the seventh on have no file, nor
//!   has the side with the smaller hand where sliding is early. And every slide changes the number
//!   of occupied dark points of a chequered board by one, so from ten stones on only the even rows
//!   are stored, unless the mover places or flies, or the rules have bans.
//! - **The rest is predicted.** A [`range`] coder spends few bits on a likely value. The odds come
//!   from a [`model`] that each [`part`] learns from a sample of itself, given each position's
//!   [`context`]. All arithmetic is in integers, so every machine writes the same bytes.

#[cfg(not(target_family = "wasm"))]
mod address;
#[cfg(not(target_family = "wasm"))]
mod batch;
mod bench;
mod block;
pub mod cache;
pub mod coded;
pub mod container;
pub mod context;
pub mod embedded;
pub mod file;
#[cfg(not(target_family = "wasm"))]
pub mod format1;
pub mod index;
pub mod layer;
pub mod look_ahead;
pub mod model;
pub mod part;
mod probe;
pub mod range;
mod stand_in;
pub mod store;
mod value;

use std::path::{Path, PathBuf};

#[cfg(not(target_family = "wasm"))]
pub use address::Address;
pub use bench::probe_times;
pub use layer::{Layer, Sector};
pub use probe::{Coverage, Tables};
#[cfg(target_family = "wasm")]
pub use stand_in::bundles_for;
pub use store::{TableFault, Unknown};
pub use value::{Value, keeping_moves};

use self::container::{Identity, Reader};
use crate::rules::Rules;

/// Names another default folder.
const FOLDER_VARIABLE: &str = "MUEHLE_TABLES";

/// Where `muehle solve` writes and the engine looks unless they are told otherwise.
pub fn default_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| {
        Some(directories::BaseDirs::new()?.data_local_dir().join("muehle").join("tables"))
    })
}

/// The folder within `folder` that holds the set for `rules`. Users may also name it directly.
pub fn set_folder(folder: &Path, rules: Rules) -> PathBuf {
    let name = format!("{}-{}", rules.with_repetition(true).name(), rules.draw_plies());
    let inner = folder.join(&name);
    let first = Identity::table(rules, Layer::SMALLEST);
    let is_for_them = |file: Reader| file.identity().rules == rules.with_repetition(true);
    let is_the_set = || {
        folder.ends_with(&name)
            || Reader::open(folder, first).ok().flatten().is_some_and(is_for_them)
    };
    if !inner.exists() && is_the_set() { folder.to_owned() } else { inner }
}
