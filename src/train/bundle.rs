//! Joins the tables that the program embeds.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Context;

use crate::cpu::Portable;
use crate::tables::container::{Identity, Reader};
use crate::tables::embedded::{Bundle, COUNTED_DRAWS, UNCOUNTED, draw_key};
use crate::tables::index::{Rows, columns};
use crate::tables::{Tables, Value, set_folder};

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

/// The bytes of [`COUNTED_DRAWS`], from the two sets in `folder`.
pub fn counted_draws(folder: &Path) -> anyhow::Result<Vec<u8>> {
    let (rules, mut keys) = (COUNTED_DRAWS.rules, BTreeSet::new());
    let sets = [rules, UNCOUNTED].map(|rules| Tables::open(folder, rules));
    for sector in COUNTED_DRAWS.layers().flat_map(|layer| layer.sectors(rules)) {
        let columns = columns(sector.layer.stones, sector.mover);
        for row in Rows::with(sector.layer.stones).all() {
            let movers = columns.iter().map(|&column| row.stones(Portable, column));
            let covered = movers.filter(|&mover| sector.covers(rules, mover, row.0 - mover));
            for position in covered.filter_map(|it| sector.layer.position(it, row.0 - it)) {
                let [counted, uncounted] = sets.each_ref().map(|set| set.try_probe(&position));
                let context = || format!("solve {rules} and {UNCOUNTED} first");
                if counted.with_context(context)? != uncounted.with_context(context)? {
                    anyhow::ensure!(counted == Ok(Value::DRAW), "the count changes {position}");
                    keys.insert(draw_key(&position));
                }
            }
        }
    }
    Ok(keys.into_iter().flatten().collect())
}
