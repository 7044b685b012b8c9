//! Reads format 1, which guesses each value from its context and leaves the misses to zstd.
//!
//! After the census, each sector has a chunk with four guesses for each context, and then a chunk
//! for each block. A position's symbol is its value's place among the guesses, or 4 + its code.

use std::sync::OnceLock;

use super::block::Block;
use super::cache::Cache;
use super::container::{Damage, Reader};
use super::index::BINOMIALS;
use super::layer::Place;
use super::{Layer, Sector};
use crate::board::{Bitboard, Board, Direction};
use crate::rules::Rules;

const BLOCK_POSITIONS: usize = 1 << 15;
const GUESSES: usize = 4;
/// How many ways one side's stones can look.
const LOOKS: usize = 1 << 8;
/// The format knows no other.
const BOARD: Board = Board::Plain;

/// Where a file's sectors are.
pub struct Contents(Vec<Section>);

struct Section {
    sector: Sector,
    first_chunk: usize,
    guesses: OnceLock<Guesses>,
}

/// By the mover's look, unless that never occurs, and then by the waiter's.
type Guesses = Vec<Option<Box<[[u8; GUESSES]; LOOKS]>>>;

impl Contents {
    pub fn new(reader: &Reader, rules: Rules, layer: Layer) -> Result<Self, Damage> {
        let mut chunks = 1;
        let section = |sector: Sector| {
            let first_chunk = chunks;
            let positions = sector.stored_rows(rules) * columns(sector);
            chunks += 1 + positions.div_ceil(BLOCK_POSITIONS);
            Section { sector, first_chunk, guesses: OnceLock::new() }
        };
        let sections = layer.sectors(rules).map(section).collect();
        if chunks == reader.chunk_count() { Ok(Self(sections)) } else { Err(Damage::Malformed) }
    }

    #[inline(always)]
    pub fn code(&self, reader: &Reader, place: Place, cache: &Cache) -> Result<u16, Damage> {
        let Place { sector, stones: [mover, waiter], .. } = place;
        let section = self.0.iter().find(|it| it.sector == sector).ok_or(Damage::Malformed)?;
        let index = place.row * columns(sector) + place.rank;
        let chunk = section.first_chunk + 1 + index / BLOCK_POSITIONS;
        let load = |_| unpack_block(&reader.chunk(chunk)?);
        let symbol = cache.symbol((sector.layer, chunk), index % BLOCK_POSITIONS, load)?;
        if let Some(code) = symbol.checked_sub(GUESSES as u16) {
            return Ok(code);
        }
        let guesses = match section.guesses.get() {
            Some(guesses) => guesses,
            None => {
                let guesses = unpack_guesses(&reader.chunk(section.first_chunk)?)?;
                section.guesses.get_or_init(|| guesses)
            }
        };
        let placing = !sector.layer.is_moving();
        let page = guesses[look(placing, mover, waiter)].as_ref();
        Ok(page.map_or(0, |page| page[look(placing, waiter, mover)][usize::from(symbol)].into()))
    }
}

fn columns(sector: Sector) -> usize {
    BINOMIALS[usize::from(sector.layer.stones)][usize::from(sector.mover)] as usize
}

/// Eight bits on one side's threats and mobility.
#[inline(always)]
fn look(placing: bool, own: Bitboard, other: Bitboard) -> usize {
    let free = !(own | other);
    let open = own.completing_mills(BOARD) & free;
    let closable = |way| own.slid(way, BOARD) & own.completing_by_slide(way, BOARD) & free;
    let by_slide = Direction::ALL.into_iter().fold(Bitboard::EMPTY, |all, way| all | closable(way));
    let threats = if placing { open } else { by_slide };
    let has_mill = u32::from(!own.in_mills(BOARD).is_empty());
    let unguarded = u32::from(!(open - other.neighbours(BOARD)).is_empty());
    let waiting = u32::from(!(if placing { by_slide } else { open - by_slide }).is_empty());
    let reach = (own.neighbours(BOARD) & free).len().min(7);
    (threats.len().min(3) << 6 | has_mill << 5 | unguarded << 4 | waiting << 3 | reach) as usize
}

fn unpack_guesses(chunk: &[u8]) -> Result<Guesses, Damage> {
    let bytes = decompress(chunk, LOOKS * LOOKS * GUESSES)?;
    let (pages, _) = bytes.as_chunks().0.as_chunks();
    let unless_empty = |page: &[_; LOOKS]| (*page != [[0; GUESSES]; _]).then(|| Box::new(*page));
    (pages.len() == LOOKS)
        .then(|| pages.iter().map(unless_empty).collect())
        .ok_or(Damage::Malformed)
}

/// A block is the length of its first frame, a frame with the bitmap of the symbols that are not
/// 0, and one with their low bytes, followed by their high bytes if any is needed.
fn unpack_block(chunk: &[u8]) -> Result<Block, Damage> {
    let (length, frames) = chunk.split_first_chunk().ok_or(Damage::Malformed)?;
    let (bitmap, symbols) =
        frames.split_at_checked(u16::from_le_bytes(*length).into()).ok_or(Damage::Malformed)?;
    let bitmap = decompress(bitmap, BLOCK_POSITIONS / 8)?;
    let bitmap: Vec<_> = bitmap.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
    let misses = bitmap.iter().map(|word| word.count_ones() as usize).sum();
    let mut symbols = decompress(symbols, 2 * misses)?;
    if bitmap.len() != BLOCK_POSITIONS / 64 || ![misses, 2 * misses].contains(&symbols.len()) {
        return Err(Damage::Malformed);
    }
    symbols.resize(2 * misses, 0);
    let (lows, highs) = symbols.split_at(misses);
    let symbols = lows.iter().zip(highs).map(|(&low, &high)| u16::from_le_bytes([low, high]));
    let places = (0..BLOCK_POSITIONS).filter(|place| bitmap[place / 64] >> (place % 64) & 1 != 0);
    Ok(Block::new(places.zip(symbols), misses, BLOCK_POSITIONS))
}

/// Unpacks a zstd frame.
pub fn decompress(frame: &[u8], most_bytes: usize) -> Result<Vec<u8>, Damage> {
    let mut bytes = Vec::with_capacity(most_bytes);
    let decoded = ruzstd::decoding::FrameDecoder::new().decode_all_to_vec(frame, &mut bytes);
    decoded.map(|()| bytes).map_err(|_| Damage::Malformed)
}
