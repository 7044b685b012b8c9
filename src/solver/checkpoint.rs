//! A layer's planes on disk, for the steps that build on it and for a run that resumes.
//!
//! A chunk has the bits of the live columns in a run of words. Formats 1 and 2 have all the words,
//! in a zstd frame.

use std::io::{self, Read};

use rayon::prelude::*;

use super::plane::{Plane, Role, Words};
use super::solution::Solution;
use super::space::Space;
use super::writer::Writer;
use crate::cpu::Cpu;
use crate::rules::Rules;
use crate::tables::Layer;
use crate::tables::container::{Damage, Identity, Reader};
use crate::tables::format1;

const CHUNK_WORDS: usize = 1 << 17;
/// Chunks that are packed at once, and then written.
const BATCH: usize = 16;

/// The live columns of the plane with this `number`, for the words of one chunk after another.
fn masks(space: &Space, rules: Rules, layer: Layer, number: usize) -> Words {
    let live = space.live(rules, layer, Role::BOTH[number % 2]);
    Words::from_fn(CHUNK_WORDS.max(space.words), |word| live[word % space.words])
}

pub fn save(
    cpu: impl Cpu,
    rules: Rules,
    solution: &Solution,
    mut writer: Writer,
) -> io::Result<()> {
    let mut buffers = vec![Vec::new(); BATCH];
    for (number, plane) in solution.planes().enumerate() {
        let masks = masks(solution.space, rules, solution.layer, number);
        let chunks = plane.words().chunks(CHUNK_WORDS).zip(masks.chunks(CHUNK_WORDS).cycle());
        for batch in Vec::from_iter(chunks).chunks(BATCH) {
            batch.par_iter().zip(&mut buffers).for_each(|(&(words, masks), out)| {
                cpu.run(
                    #[inline(always)]
                    || pack(cpu, words, masks, out),
                );
            });
            buffers[..batch.len()].iter().try_for_each(|it| writer.push(it.as_flattened()))?;
        }
    }
    writer.finish()
}

#[inline(always)]
fn pack(cpu: impl Cpu, words: &[u64], masks: &[u64], out: &mut Vec<[u8; 8]>) {
    out.resize(words.len() + 1, [0; 8]);
    let (slots, mut open, mut place) = (&mut out[..], 0, 0);
    for (&word, &mask) in words.iter().zip(masks) {
        let bits = u128::from(cpu.extract_bits(word, mask)) << (place % 64) | u128::from(open);
        slots[place / 64] = (bits as u64).to_le_bytes();
        let next = place + mask.count_ones() as usize;
        open = if next / 64 > place / 64 { bits >> 64 } else { bits } as u64;
        place = next;
    }
    slots[place / 64] = u64::to_le_bytes(open);
    // A word to spare lets the reader always take two.
    out.resize(place / 64 + 2, [0; 8]);
}

#[inline(always)]
fn unpack(cpu: impl Cpu, chunk: &[u8], masks: &[u64], words: &mut [u64]) -> Option<()> {
    let mut place = 0;
    for (word, &mask) in words.iter_mut().zip(masks) {
        let bits = u128::from_le_bytes(*chunk.get(place / 64 * 8..)?.first_chunk()?);
        *word = cpu.deposit_bits((bits >> (place % 64)) as u64, mask);
        place += mask.count_ones() as usize;
    }
    Some(())
}

/// The plane with this `number`, if the file has so many.
pub fn load(
    cpu: impl Cpu,
    space: &Space,
    reader: &Reader,
    number: usize,
) -> Result<Option<Plane>, Damage> {
    let (Identity { rules, layer, .. }, mut plane) = (reader.identity(), space.scratch_plane()?);
    let (masks, parts) =
        (masks(space, rules, layer, number), plane.words_mut().par_chunks_mut(CHUNK_WORDS));
    let first = number * parts.len();
    if number >= Role::BOTH.len() && first >= reader.chunk_count() {
        return Ok(None);
    }
    parts.enumerate().try_for_each(|(place, words)| {
        let chunk = reader.chunk(first + place)?;
        if reader.version() < 3 {
            let bytes = format1::decompress(&chunk, size_of_val(words))?;
            return Ok(bytes.as_slice().read_exact(bytemuck::cast_slice_mut(words))?);
        }
        let masks = &masks[place * CHUNK_WORDS % masks.len()..];
        let unpacked = cpu.run(
            #[inline(always)]
            || unpack(cpu, &chunk, masks, words),
        );
        unpacked.ok_or(Damage::Malformed)
    })?;
    space.repeat_short_rows(&mut plane);
    Ok(Some(plane))
}
