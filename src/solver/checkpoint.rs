//! A layer's results on disk, for the steps that build on it and for a run that resumes.

use std::io;

use rayon::prelude::*;

use super::plane::{ByRole, Results};
use super::space::Space;
use super::writer::Writer;
use crate::tables::container::{Content, Damage, Reader};

pub const CHECKPOINT: Content = Content { tag: 1, extension: "checkpoint" };

const CHUNK_BYTES: usize = 1 << 20;
/// Chunks that are compressed at once, and then written.
const BATCH: usize = 64;
const COMPRESSION_LEVEL: i32 = 1;

pub fn save(results: &Results, mut writer: Writer) -> io::Result<()> {
    for batch in results.0.iter().flat_map(|plane| plane.bytes().chunks(BATCH * CHUNK_BYTES)) {
        let chunks = batch
            .par_chunks(CHUNK_BYTES)
            .map(|bytes| zstd::bulk::compress(bytes, COMPRESSION_LEVEL));
        chunks.collect::<io::Result<Vec<_>>>()?.iter().try_for_each(|chunk| writer.push(chunk))?;
    }
    writer.finish()
}

pub fn load(space: &Space, reader: &Reader) -> Result<Results, Damage> {
    let mut results = ByRole::try_from_fn(|_| space.empty_plane())?;
    let parts: Vec<_> =
        results.0.iter_mut().flat_map(|plane| plane.bytes_mut().chunks_mut(CHUNK_BYTES)).collect();
    parts.into_par_iter().enumerate().try_for_each(|(number, part)| {
        match zstd::bulk::decompress_to_buffer(&reader.chunk(number)?, part) {
            Ok(length) if length == part.len() => Ok(()),
            _ => Err(Damage::Malformed),
        }
    })?;
    Ok(results)
}
