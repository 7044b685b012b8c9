//! Joins the tables that the program embeds.

use std::path::Path;

use anyhow::{Context, ensure};

use crate::tables::container::{FORMAT_VERSION, Identity, Reader};
use crate::tables::{embedded, set_folder};

/// The embedded tables, as [`embedded`] reads them, from the full sets in `folder`.
pub fn bundle(folder: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bundle = Vec::new();
    for (rules, layer) in embedded::contents() {
        let (identity, set) = (Identity::table(rules, layer), set_folder(folder, rules));
        let path = identity.path(&set);
        let read = || {
            let reader = Reader::open(&set, identity)?.context("it is missing")?;
            ensure!(reader.version() == FORMAT_VERSION, "it has an older format, so remove it");
            reader.check()?;
            anyhow::Ok(std::fs::read(&path)?)
        };
        let bytes = read().with_context(|| {
            let (set, plies) = (rules.name(), rules.draw_plies());
            format!(
                "cannot use {}; `muehle solve --rules {set} --draw-plies {plies}` writes it",
                path.display()
            )
        })?;
        bundle.extend((bytes.len() as u32).to_le_bytes());
        bundle.extend(bytes);
    }
    Ok(bundle)
}
