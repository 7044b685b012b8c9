//! Reads formats 2 and 3, which range-code each value with the odds that a [`Model`] gives it.
//!
//! After the census, a chunk holds the size of each [`Part`]'s blocks, as a power of two. Each part
//! then has a chunk for the model of each of its series, and chunks of blocks.

use std::cell::RefCell;
use std::sync::Arc;

use super::Layer;
use super::block::Block;
use super::cache::Cache;
use super::container::{Damage, Reader};
use super::context::{Features, NO_KINDS, Symbol, history};
use super::layer::Place;
use super::model::{LOOK_TABLES, Model};
use super::part::{MOST_BLOCK_PLACES, Part, Stretch};
use super::range::{self, Decoder, ESCAPE};
use crate::cpu::Cpu;
use crate::rules::Rules;

/// A chunk has so many blocks, each after its length: the sum of the bytes up to one below 255.
pub const CHUNK_BLOCKS: usize = 64;
/// Those of format 2 begin with all their lengths, in 32-bit words and two bytes each.
const FORMAT_2_CHUNK_BLOCKS: usize = 32;

/// Where a file's parts are.
pub struct Contents(Vec<Section>);

/// Where a value is in its file.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub chunk: u32,
    /// Its number in the chunk.
    pub block: u8,
    /// Those of the second series follow the first.
    pub place: u16,
}

struct Section {
    part: Part,
    block_places: usize,
    chunk_blocks: usize,
    first_chunk: usize,
}

impl Contents {
    pub fn new(reader: &Reader, rules: Rules, layer: Layer) -> Result<Self, Damage> {
        let (mut sizes, mut chunks) = (reader.chunk(1)?.into_iter(), 2);
        let chunk_blocks = if reader.version() == 2 { FORMAT_2_CHUNK_BLOCKS } else { CHUNK_BLOCKS };
        let section = |part: Part| {
            let size = sizes.next().filter(|&size| u32::from(size) <= MOST_BLOCK_PLACES.ilog2())?;
            let (block_places, first_chunk) = (1 << size, chunks);
            chunks += part.series() + part.places().div_ceil(block_places * chunk_blocks);
            Some(Section { part, block_places, chunk_blocks, first_chunk })
        };
        let sections: Option<_> = Part::all(rules, layer).map(section).collect();
        sections.filter(|_| chunks == reader.chunk_count()).map(Self).ok_or(Damage::Malformed)
    }

    #[inline(always)]
    pub fn spot(&self, place: Place) -> Result<Spot, Damage> {
        let found = self.0.iter().find_map(|section| Some((section, section.part.find(place)?)));
        let (section, (series, index)) = found.ok_or(Damage::Malformed)?;
        let (places, number) = (section.block_places, index / section.block_places);
        Ok(Spot {
            chunk: (section.first_blocks() + number / section.chunk_blocks) as u32,
            block: (number % section.chunk_blocks) as u8,
            place: (series * places + index % places) as u16,
        })
    }

    #[inline(always)]
    pub fn code(
        &self,
        cpu: impl Cpu,
        reader: &Reader,
        spot: Spot,
        cache: &Cache,
    ) -> Result<u16, Damage> {
        let (chunk, wanted) = (spot.chunk as usize, usize::from(spot.place));
        let key = (reader.identity().layer, chunk * CHUNK_BLOCKS + usize::from(spot.block));
        cache.symbol(key, wanted, |whole| {
            let chunk = self.chunk(reader, chunk, cache)?;
            let places = chunk.section.block_places;
            let end = if whole { chunk.models.len() * places } else { wanted + 1 };
            WORKSPACE.with_borrow_mut(|work| {
                chunk.decode::<true>(cpu, spot.block, end, work)?;
                let (offsets, series) =
                    (&work.stretch.offsets, &work.series[..end.div_ceil(places)]);
                let symbols = (0..).step_by(places).zip(series).flat_map(|(first, symbols)| {
                    offsets
                        .iter()
                        .zip(symbols)
                        .map(move |(&at, it)| (first + usize::from(at), it.code))
                });
                Ok(Block::new(symbols, series.len() * offsets.len(), end))
            })
        })
    }

    /// The codes at ascending `spots` of one chunk. It unpacks each block once, and keeps none.
    pub fn codes(
        &self,
        cpu: impl Cpu,
        reader: &Reader,
        spots: &[Spot],
        cache: &Cache,
    ) -> Result<Vec<u16>, Damage> {
        let (chunk, mut codes) =
            (self.chunk(reader, spots[0].chunk as usize, cache)?, Vec::with_capacity(spots.len()));
        let places = chunk.section.block_places;
        WORKSPACE.with_borrow_mut(|work| {
            for spots in spots.chunk_by(|a, b| a.block == b.block) {
                let last = spots[spots.len() - 1];
                chunk.decode::<false>(cpu, last.block, usize::from(last.place) + 1, work)?;
                for place in spots.iter().map(|spot| usize::from(spot.place)) {
                    let entry = work.stretch.offsets.binary_search(&((place % places) as u16));
                    codes.push(entry.map_or(0, |entry| work.series[place / places][entry].code));
                }
            }
            Ok(codes)
        })
    }

    fn chunk(&self, reader: &Reader, number: usize, cache: &Cache) -> Result<Chunk<'_>, Damage> {
        let section = self.0.iter().rfind(|it| it.first_chunk < number).ok_or(Damage::Malformed)?;
        let load = |series| Model::unpack(&reader.chunk(section.first_chunk + series)?);
        let key = (reader.identity().layer, section.first_chunk);
        Ok(Chunk {
            section,
            models: cache.models(key, || (0..section.part.series()).map(load).collect())?,
            bytes: reader.chunk(number)?,
            first_block: (number - section.first_blocks()) * section.chunk_blocks,
            is_format_2: reader.version() == 2,
        })
    }
}

impl Section {
    /// The first chunk after the models.
    fn first_blocks(&self) -> usize {
        self.first_chunk + self.part.series()
    }
}

/// A chunk of blocks, with all that it takes to unpack them.
struct Chunk<'a> {
    section: &'a Section,
    models: Arc<[Model]>,
    bytes: Vec<u8>,
    /// Its number in the part.
    first_block: usize,
    is_format_2: bool,
}

/// What a block is unpacked in. Each thread keeps one, as allocating it takes a tenth of the time.
#[derive(Default)]
struct Workspace {
    words: Vec<u32>,
    stretch: Stretch,
    features: Features,
    classes: Vec<u16>,
    series: [Vec<Symbol>; 2],
}

thread_local!(static WORKSPACE: RefCell<Workspace> = RefCell::default());

impl Chunk<'_> {
    /// Unpacks a block up to the place `end`. `COLD` says that the models are not in the CPU's cache.
    fn decode<const COLD: bool>(
        &self,
        cpu: impl Cpu,
        block: u8,
        end: usize,
        Workspace { words, stretch, features, classes, series }: &mut Workspace,
    ) -> Result<(), Damage> {
        let (Section { part, block_places: places, .. }, block) =
            (self.section, usize::from(block));
        let read = if self.is_format_2 { read_format_2_block } else { read_block };
        words.clear();
        read(&self.bytes, block, words).ok_or(Damage::Malformed)?;
        part.list(cpu, (self.first_block + block) * places, end.min(*places), stretch);
        features.describe(cpu, part.board(), stretch);
        let (mut decoder, mut twins) = (Decoder::new(words), None);
        for (first, (model, symbols)) in
            (0..end).step_by(*places).zip(self.models.iter().zip(series))
        {
            let count = stretch.offsets.partition_point(|&it| first + usize::from(it) < end);
            classes.resize(count, 0);
            model.classify(features, classes);
            if COLD {
                model.prefetch(classes);
            }
            symbols.resize(count, Symbol::default());
            decoder = decode_series(decoder, model, classes, twins, !self.is_format_2, symbols);
            twins = Some(symbols);
        }
        Ok(())
    }
}

/// The decoder goes in and out by value, so that it can stay in registers.
#[inline(never)]
fn decode_series<'a>(
    mut decoder: Decoder<'a>,
    model: &Model,
    classes: &[u16],
    twins: Option<&[Symbol]>,
    has_escapes: bool,
    symbols: &mut [Symbol],
) -> Decoder<'a> {
    let [near, far] = [0, 1].map(|number| model.table(LOOK_TABLES + number));
    let (mut in_classes, mut last, mut last_twin) = ([NO_KINDS; 256], NO_KINDS, NO_KINDS % 16);
    for (place, (symbol, &cell)) in symbols.iter_mut().zip(classes).enumerate() {
        let twin = twins.and_then(|twins| twins.get(place)).map(|twin| twin.kind);
        let (class, in_class) = (usize::from(cell >> 8), &mut in_classes[usize::from(cell >> 8)]);
        let [first, second] =
            history(*in_class, last, twin.map(|it| [it, last_twin])).map(usize::from);
        *symbol =
            decoder.decode(model.odds(far[usize::from(near[class << 8 | first]) << 8 | second]));
        if symbol.code == ESCAPE && has_escapes {
            symbol.code = decoder.decode_escaped();
        }
        (*in_class, last) = (*in_class << 4 | symbol.kind, last << 4 | symbol.kind);
        last_twin = twin.unwrap_or(0);
    }
    decoder
}

fn read_block(mut chunk: &[u8], number: usize, words: &mut Vec<u32>) -> Option<()> {
    let mut block = chunk;
    for _ in 0..=number {
        let last = chunk.iter().position(|&byte| byte < u8::MAX)?;
        let length = last * usize::from(u8::MAX) + usize::from(chunk[last]);
        (block, chunk) = chunk[last + 1..].split_at_checked(length)?;
    }
    words.extend(range::words(block));
    Some(())
}

fn read_format_2_block(chunk: &[u8], number: usize, words: &mut Vec<u32>) -> Option<()> {
    let (lengths, blocks) = chunk.split_at_checked(2 * FORMAT_2_CHUNK_BLOCKS)?;
    let mut lengths = lengths.as_chunks().0.iter().map(|&it| usize::from(u16::from_le_bytes(it)));
    let first: usize = lengths.by_ref().take(number).sum();
    let block = blocks.as_chunks().0.get(first..first + lengths.next()?)?;
    words.extend(block.iter().copied().map(u32::from_le_bytes));
    Some(())
}
