//! Proven values: the index, the file format and probing. `docs/tables.md` describes the format.

#[cfg(not(target_family = "wasm"))]
mod address;
#[cfg(not(target_family = "wasm"))]
mod batch;
mod bench;
mod block;
mod cache;
pub mod container;
pub mod context;
pub mod embedded;
pub mod file;
#[cfg(not(target_family = "wasm"))]
mod format1;
pub mod format2;
pub mod index;
pub mod layer;
pub mod model;
pub mod part;
mod probe;
mod stand_in;
pub mod store;
mod value;

use std::path::{Path, PathBuf};

#[cfg(not(target_family = "wasm"))]
pub use address::Address;
pub use bench::probe_times;
pub use layer::{Layer, Sector};
pub use probe::{Coverage, Deadline, NO_DEADLINE, Tables};
pub use store::{TableFault, Unknown};
pub use value::{Value, keeping_moves};

use self::container::{Identity, Reader};
use crate::rules::{Rules, Switch};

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
    let is_the_set =
        || folder.ends_with(&name) || matches!(Reader::open(folder, first), Ok(Some(_)));
    if !inner.exists() && is_the_set() { folder.to_owned() } else { inner }
}

/// A switch of `rules` whose value no file of tables can state.
pub fn unsolved_switch(rules: Rules) -> Option<Switch> {
    let spares_with_diagonals = rules.spares_mills() && rules.has_diagonals();
    rules
        .changes_from(rules.classic())
        .next()
        .or(spares_with_diagonals.then_some(Switch::Protection))
}
