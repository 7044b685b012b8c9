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
    pub fn code(
        &self,
        cpu: impl Cpu,
        reader: &Reader,
        place: Place,
        cache: &Cache,
    ) -> Result<u16, Damage> {
        let find = |section: &'_ Section| section.part.find(place);
        let found = self.0.iter().find_map(|section| Some((section, find(section)?)));
        let (section, (series, index)) = found.ok_or(Damage::Malformed)?;
        let (layer, places) = (place.sector.layer, section.block_places);
        let (number, wanted) = (index / places, series * places + index % places);
        cache.symbol((layer, section.first_chunk * CHUNK_BLOCKS + number), wanted, |whole| {
            let models = cache.models((layer, section.first_chunk), || section.models(reader))?;
            let end = if whole { models.len() * places } else { wanted + 1 };
            WORKSPACE
                .with_borrow_mut(|work| section.decode(cpu, reader, &models, number, end, work))
        })
    }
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

impl Section {
    /// Unpacks a block up to the place `end`, where the second series follows the first.
    fn decode(
        &self,
        cpu: impl Cpu,
        reader: &Reader,
        models: &[Model],
        number: usize,
        end: usize,
        Workspace { words, stretch, features, classes, series }: &mut Workspace,
    ) -> Result<Block, Damage> {
        let (places, is_format_2) = (self.block_places, reader.version() == 2);
        let chunk = reader.chunk(self.first_chunk + models.len() + number / self.chunk_blocks)?;
        let read = if is_format_2 { read_format_2_block } else { read_block };
        words.clear();
        read(&chunk, number % self.chunk_blocks, words).ok_or(Damage::Malformed)?;
        self.part.list(cpu, number * places, places.min(end), stretch);
        features.describe(cpu, self.part.board(), stretch);
        let (mut decoder, mut twins) = (Decoder::new(words), None);
        let series = &mut series[..end.div_ceil(places)];
        for (first, (model, symbols)) in (0..).step_by(places).zip(models.iter().zip(&mut *series))
        {
            let count = stretch.offsets.partition_point(|&it| first + usize::from(it) < end);
            classes.resize(count, 0);
            model.classify(features, classes);
            model.prefetch(classes);
            symbols.resize(count, Symbol::default());
            decoder = decode_series(decoder, model, classes, twins, !is_format_2, symbols);
            twins = Some(symbols);
        }
        let symbols = (0..).step_by(places).zip(&*series).flat_map(|(first, symbols)| {
            stretch
                .offsets
                .iter()
                .zip(symbols)
                .map(move |(&at, it)| (first + usize::from(at), it.code))
        });
        Ok(Block::new(symbols, series.len() * stretch.offsets.len(), end))
    }

    fn models(&self, reader: &Reader) -> Result<Arc<[Model]>, Damage> {
        let load = |series| Model::unpack(&reader.chunk(self.first_chunk + series)?);
        (0..self.part.series()).map(load).collect()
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
