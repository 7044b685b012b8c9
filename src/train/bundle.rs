//! Joins the tables that the program embeds.

use std::path::Path;

use anyhow::Context;

use crate::tables::container::{Identity, Reader};
use crate::tables::embedded::Bundle;
use crate::tables::set_folder;

/// The bytes of `bundle`, from the full sets in `folder`.
pub fn bundle(bundle: &Bundle, folder: &Path) -> anyhow::Result<Vec<u8>> {
    let (rules, set, mut joined) = (bundle.rules, set_folder(folder, bundle.rules), Vec::new());
    for layer in bundle.layers() {
        let identity = Identity::table(rules, layer);
        let read = || {
            let reader = Reader::open(&set, identity)?.context("it is missing")?;
            anyhow::ensure!(reader.version() > 1, "the browser cannot read format 1, so remove it");
            reader.check()?;
            anyhow::Ok(std::fs::read(identity.path(&set))?)
        };
        let bytes = read().with_context(|| {
            let path = identity.path(&set);
            format!("cannot use {}; `muehle solve --rules {rules}` writes it", path.display())
        })?;
        joined.extend((bytes.len() as u32).to_le_bytes());
        joined.extend(bytes);
    }
    Ok(joined)
}
