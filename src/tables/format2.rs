//! Reads format 2, which range-codes each value with the odds that a [`Model`] gives it.
//!
//! After the census, a chunk holds the size of each [`Part`]'s blocks, as a power of two. Each part
//! then has a chunk for the model of each of its series, and chunks of blocks.

use std::cell::RefCell;
use std::sync::Arc;

use constriction::stream::Decode;
use constriction::stream::queue::DefaultRangeDecoder;

use super::Layer;
use super::block::Block;
use super::cache::Cache;
use super::container::{Damage, Reader};
use super::context::{Features, Symbol, with_history};
use super::layer::Place;
use super::model::Model;
use super::part::{MOST_BLOCK_PLACES, Part, Stretch};
use crate::cpu::Cpu;
use crate::rules::Rules;

/// A chunk begins with the lengths of so many blocks, in 32-bit words and two bytes each.
pub const CHUNK_BLOCKS: usize = 32;

/// Where a file's parts are.
pub struct Contents(Vec<Section>);

struct Section {
    part: Part,
    block_places: usize,
    first_chunk: usize,
}

impl Contents {
    pub fn new(reader: &Reader, rules: Rules, layer: Layer) -> Result<Self, Damage> {
        let (mut sizes, mut chunks) = (reader.chunk(1)?.into_iter(), 2);
        let section = |part: Part| {
            let size = sizes.next().filter(|&size| u32::from(size) <= MOST_BLOCK_PLACES.ilog2())?;
            let (block_places, first_chunk) = (1 << size, chunks);
            chunks += part.series() + part.places().div_ceil(block_places * CHUNK_BLOCKS);
            Some(Section { part, block_places, first_chunk })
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
        let number = index / section.block_places;
        let layer = place.sector.layer;
        let block = cache.block((layer, section.first_chunk * CHUNK_BLOCKS + number), || {
            let models = cache.models((layer, section.first_chunk), || section.models(reader))?;
            WORKSPACE.with_borrow_mut(|work| section.decode(cpu, reader, &models, number, work))
        })?;
        Ok(block.symbol(series * section.block_places + index % section.block_places))
    }
}

/// What a block is unpacked in. Each thread keeps one, as allocating it takes a tenth of the time.
#[derive(Default)]
struct Workspace {
    stretch: Stretch,
    features: Features,
    classes: Vec<u8>,
    series: [Vec<Symbol>; 2],
}

thread_local!(static WORKSPACE: RefCell<Workspace> = RefCell::default());

impl Section {
    fn decode(
        &self,
        cpu: impl Cpu,
        reader: &Reader,
        models: &[Model],
        number: usize,
        Workspace { stretch, features, classes, series }: &mut Workspace,
    ) -> Result<Block, Damage> {
        let chunk = reader.chunk(self.first_chunk + self.part.series() + number / CHUNK_BLOCKS)?;
        let words = words_of_block(&chunk, number % CHUNK_BLOCKS).ok_or(Damage::Malformed)?;
        let Ok(mut decoder) = DefaultRangeDecoder::from_compressed(words);
        self.part.list(cpu, number * self.block_places, self.block_places, stretch);
        features.describe(cpu, self.part.board(), stretch);
        let mut twins = None;
        for (model, symbols) in models.iter().zip(&mut *series) {
            model.classify(features, classes);
            symbols.resize(classes.len(), Symbol::default());
            decoder = decode_series(decoder, model, classes, twins, symbols)?;
            twins = Some(symbols);
        }
        let series = series[..self.part.series()].iter().map(|it| it.iter().map(|it| it.code));
        Ok(Block::scattered(series, &stretch.offsets, self.block_places))
    }

    fn models(&self, reader: &Reader) -> Result<Arc<[Model]>, Damage> {
        let load = |series| Model::unpack(&reader.chunk(self.first_chunk + series)?);
        (0..self.part.series()).map(load).collect()
    }
}

/// The decoder goes in and out by value, so that it can stay in registers.
#[inline(never)]
fn decode_series(
    decoder: DefaultRangeDecoder,
    model: &Model,
    classes: &[u8],
    twins: Option<&[Symbol]>,
    symbols: &mut [Symbol],
) -> Result<DefaultRangeDecoder, Damage> {
    let (mut decoder, mut is_sound) = (decoder, true);
    let twins = twins.map(|twins| twins.iter().map(|twin| twin.kind));
    with_history(
        symbols.iter_mut(),
        classes,
        twins,
        #[inline(always)]
        |symbol, class, history| {
            match decoder.decode_symbol(model.odds(model.refine(class, history))) {
                Ok(decoded) => *symbol = decoded,
                Err(_) => is_sound = false,
            }
            symbol.kind
        },
    );
    if is_sound { Ok(decoder) } else { Err(Damage::Malformed) }
}

fn words_of_block(chunk: &[u8], number: usize) -> Option<Vec<u32>> {
    let (lengths, words) = chunk.split_at_checked(2 * CHUNK_BLOCKS)?;
    let mut lengths = lengths.as_chunks().0.iter().map(|&it| usize::from(u16::from_le_bytes(it)));
    let first: usize = lengths.by_ref().take(number).sum();
    let words = words.as_chunks().0.get(first..first + lengths.next()?)?;
    Some(words.iter().copied().map(u32::from_le_bytes).collect())
}
