//! Writing a solved layer as a table, in the form that [`crate::tables::coded`] reads.

use std::io;

use rayon::prelude::*;

use super::census;
use super::histories::Histories;
use super::learn::{self, Sample};
use super::solution::Solution;
use super::writer::Writer;
use crate::cpu::Cpu;
use crate::rules::Rules;
use crate::tables::coded::CHUNK_BLOCKS;
use crate::tables::context::{CLASSES, CODES, Features};
use crate::tables::model::{LOOK_TABLES, Model, Share};
use crate::tables::part::{MOST_BLOCK_PLACES, Part, Stretch};
use crate::tables::range::{ESCAPE, Encoder, escaped};

/// About so many values make a block, of which a probe decodes half on average.
const BLOCK_VALUES: usize = 256;
/// Up to here they are twice as many, as these values take so little room that a block's own shows.
const MOST_SMALL_STONES: u8 = 10;
/// Models learn from one block in so many, within these bounds on the covered places.
const SPARSITY: usize = 24;
const FEWEST_SAMPLES: usize = 1 << 19;
const MOST_SAMPLES: usize = 1 << 22;
/// Chunks that are coded at once, and then written.
const BATCH: usize = 512;

/// The table has the census of those that are `counted`.
pub fn write_table<'a>(
    cpu: impl Cpu,
    rules: Rules,
    solution: &Solution,
    counted: impl Iterator<Item = &'a Solution<'a>>,
    mut writer: Writer,
) -> io::Result<()> {
    let counts = counted.flat_map(|it| census::count(cpu, rules, it)).flatten();
    writer.push(&counts.flat_map(u64::to_le_bytes).collect::<Vec<_>>())?;
    let parts: Vec<_> = Part::all(rules, solution.layer).collect();
    let coders = parts.into_par_iter().map(|part| Coder::learn(Values { cpu, solution, part }));
    let coders: Vec<_> = coders.collect::<io::Result<_>>()?;
    writer.push(&coders.iter().map(|it| it.block_places.ilog2() as u8).collect::<Vec<_>>())?;
    coders.iter().try_for_each(|coder| coder.write(&mut writer))?;
    writer.finish()
}

/// The values of a part.
struct Values<'a, C> {
    cpu: C,
    solution: &'a Solution<'a>,
    part: Part,
}

/// The positions at a run of places, with their looks and each series' codes.
#[derive(Default)]
struct Excerpt {
    stretch: Stretch,
    features: Features,
    codes: [Vec<u16>; 2],
    histories: Histories,
    /// The cells of the two tables for the history, and the classes that the last gives.
    cells: [Vec<u16>; 3],
}

impl<C: Cpu> Values<'_, C> {
    fn read(&self, first: usize, length: usize, excerpt: &mut Excerpt) {
        let Excerpt { stretch, features, codes, .. } = excerpt;
        self.part.list(self.cpu, first, length, stretch);
        features.describe(self.cpu, self.part.board(), stretch);
        let to_series = [0, self.solution.space.opposite(0)];
        for (codes, flip) in codes.iter_mut().zip(to_series).take(self.part.series()) {
            codes.resize(stretch.columns.len(), 0);
            for (row, entries) in &stretch.rows {
                let (row, columns) = (self.solution.row(*row), &stretch.columns[entries.clone()]);
                let codes = &mut codes[entries.clone()];
                self.cpu.run(
                    #[inline(always)]
                    move || row.codes(columns, flip, codes),
                );
            }
        }
    }

    /// About how many places are covered.
    fn covered(&self) -> usize {
        const PROBES: usize = 512;
        const LENGTH: usize = 256;
        let (places, mut stretch) = (self.part.places(), Stretch::default());
        let stride = places.div_ceil(PROBES).max(LENGTH);
        let found = (0..places).step_by(stride).map(|first| {
            self.part.list(self.cpu, first, LENGTH, &mut stretch);
            stretch.columns.len()
        });
        (found.sum::<usize>() * stride / LENGTH).max(1)
    }

    /// One stretch of `length` places out of every `sparsity`.
    fn sample(&self, length: usize, sparsity: usize) -> Sample {
        let mut sample = Sample { sparsity: sparsity as u64, ..Sample::default() };
        let mut excerpt = Excerpt::default();
        for (number, first) in (0..self.part.places()).step_by(length * sparsity).enumerate() {
            // A fixed stride could keep to the same few columns of each row.
            self.read(first + number % sparsity * length, length, &mut excerpt);
            sample
                .cells
                .iter_mut()
                .zip(&excerpt.features.cells)
                .for_each(|(all, new)| all.extend(new));
            sample.codes.iter_mut().zip(&excerpt.codes).for_each(|(all, new)| all.extend(new));
            sample.stretch_lengths.push(excerpt.stretch.columns.len());
        }
        sample
    }
}

struct Coder<'a, C> {
    values: Values<'a, C>,
    block_places: usize,
    series: Vec<Series>,
}

struct Series {
    packed: Vec<u8>,
    model: Model,
    /// By code and class, so that those of the common codes lie together.
    shares: Box<[Share; CODES * CLASSES]>,
}

impl<'a, C: Cpu> Coder<'a, C> {
    fn learn(values: Values<'a, C>) -> io::Result<Self> {
        let (part, covered) = (&values.part, values.covered());
        let is_small = values.solution.layer.stones <= MOST_SMALL_STONES;
        let places =
            ((BLOCK_VALUES << u8::from(is_small)) / part.series() * part.places() / covered).max(1);
        // The nearest power of two.
        let block_places = MOST_BLOCK_PLACES.min(1 << (places + places / 2).ilog2());
        let samples = (covered / SPARSITY).clamp(FEWEST_SAMPLES, MOST_SAMPLES);
        let sample = values.sample(block_places, covered.div_ceil(samples));
        let learn = |series| {
            let packed = learn::model(values.cpu, &sample, series);
            let model = Model::unpack(&packed).map_err(io::Error::other)?;
            let by_class: Vec<_> =
                (0..CLASSES).map(|class| model.odds(class as u8).shares()).collect();
            let shares = Box::new(std::array::from_fn(|it| by_class[it % CLASSES][it / CLASSES]));
            Ok(Series { packed, model, shares })
        };
        let series = (0..part.series()).into_par_iter().map(learn).collect::<io::Result<_>>()?;
        Ok(Self { values, block_places, series })
    }

    fn write(&self, writer: &mut Writer) -> io::Result<()> {
        self.series.iter().try_for_each(|series| writer.push(&series.packed))?;
        let chunk_places = self.block_places * CHUNK_BLOCKS;
        let firsts: Vec<_> = (0..self.values.part.places()).step_by(chunk_places).collect();
        for batch in firsts.chunks(BATCH) {
            let code = |excerpt: &mut _, &first| self.chunk(first, excerpt);
            let chunks: Vec<_> = batch.par_iter().map_init(Excerpt::default, code).collect();
            chunks.iter().try_for_each(|chunk| writer.push(chunk))?;
        }
        Ok(())
    }

    fn chunk(&self, first: usize, excerpt: &mut Excerpt) -> Vec<u8> {
        let (mut chunk, mut block) = (Vec::new(), Vec::new());
        let firsts = (first..self.values.part.places()).step_by(self.block_places);
        for first in firsts.take(CHUNK_BLOCKS) {
            self.values.read(first, self.block_places, excerpt);
            self.values.cpu.run(
                #[inline(always)]
                || self.block(excerpt, Encoder::new(&mut block)),
            );
            let full = usize::from(u8::MAX);
            chunk.extend(std::iter::repeat_n(u8::MAX, block.len() / full));
            chunk.push((block.len() % full) as u8);
            chunk.extend(&block);
        }
        chunk
    }

    #[inline(always)]
    fn block(&self, excerpt: &mut Excerpt, mut encoder: Encoder) {
        let Excerpt { features, codes, histories, cells, .. } = excerpt;
        cells.iter_mut().for_each(|cells| cells.resize(codes[0].len(), 0));
        let [near, far, classes] = cells;
        for (number, (Series { model, shares, .. }, codes)) in
            self.series.iter().zip(&*codes).enumerate()
        {
            model.classify(features, near);
            histories.write(number, codes, near, far);
            model.step(LOOK_TABLES, near, far);
            model.step(LOOK_TABLES + 1, far, classes);
            for (share, &code) in classes.iter_mut().zip(codes) {
                *share = code.min(ESCAPE) * CLASSES as u16 + (*share >> 8);
            }
            let (shares, has_escapes) =
                (&**shares, codes.iter().fold(0, |all, code| all | code) >= ESCAPE);
            for (place, &share) in classes.iter().enumerate() {
                encoder.encode(shares[usize::from(share) % shares.len()]);
                if has_escapes && codes[place] >= ESCAPE {
                    encoder.encode(escaped(codes[place]));
                }
            }
        }
        encoder.finish();
    }
}
