//! A layer's results on disk, for the steps that build on it and for a run that resumes.

use std::io::{self, Read};

use rayon::prelude::*;

use super::plane::{Plane, Results, Role};
use super::space::Space;
use super::writer::Writer;
use crate::tables::container::{Damage, Reader};
use crate::tables::format1;

const CHUNK_BYTES: usize = 1 << 20;
/// Chunks that are compressed at once, and then written.
const BATCH: usize = 64;

pub fn save(results: &Results, mut writer: Writer) -> io::Result<()> {
    for batch in results.0.iter().flat_map(|plane| plane.bytes().chunks(BATCH * CHUNK_BYTES)) {
        let chunks: Vec<_> = batch.par_chunks(CHUNK_BYTES).map(lz4_flex::block::compress).collect();
        chunks.iter().try_for_each(|chunk| writer.push(chunk))?;
    }
    writer.finish()
}

/// The results with `mover` to move.
pub fn load(space: &Space, reader: &Reader, mover: Role) -> Result<Plane, Damage> {
    let mut plane = space.empty_plane()?;
    let parts = plane.bytes_mut().par_chunks_mut(CHUNK_BYTES);
    let first = mover as usize * parts.len();
    parts.enumerate().try_for_each(|(number, part)| {
        let chunk = reader.chunk(first + number)?;
        let length = match reader.version() {
            1 | 2 => format1::decompress(&chunk, part.len())?.as_slice().read(part).ok(),
            _ => lz4_flex::block::decompress_into(&chunk, part).ok(),
        };
        if length == Some(part.len()) { Ok(()) } else { Err(Damage::Malformed) }
    })?;
    Ok(plane)
}
