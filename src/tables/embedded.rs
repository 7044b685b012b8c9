//! The tables within the program: the first plies and the smallest endgames.
//!
//! They are files as the solver writes them, each after its length. `muehle train` joins them.

use std::io::Cursor;

use super::container::{Damage, Identity, Reader};

static BUNDLE: &[u8] = include_bytes!("embedded.bin");

fn files() -> impl Iterator<Item = &'static [u8]> {
    let mut rest = BUNDLE;
    std::iter::from_fn(move || {
        let (length, tail) = rest.split_first_chunk()?;
        let file;
        (file, rest) = tail.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(file)
    })
}

/// The bytes of the table of `identity`.
pub fn find(identity: Identity) -> Option<&'static [u8]> {
    let header = identity.header();
    files().find(|file| file.starts_with(&header))
}

pub fn open(identity: Identity) -> Result<Option<Reader>, Damage> {
    find(identity).map(|file| Reader::new(Box::new(Cursor::new(file)), identity)).transpose()
}
