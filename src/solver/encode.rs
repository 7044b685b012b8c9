//! Writing a solved layer as a table.

use std::io;
use std::ops::Range;

use rayon::prelude::*;
use zstd::bulk::Compressor;
use zstd::zstd_safe::CParameter;

use super::census;
use super::solution::Solution;
use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::rules::RuleSet;
use crate::tables::Sector;
use crate::tables::block::{BLOCK_POSITIONS, compress};
use crate::tables::container::Writer;
use crate::tables::index::columns;
use crate::tables::layer::count_mills;
use crate::tables::prediction::{Predictor, context};

const COMPRESSION_LEVEL: i32 = 1;
/// Shorter repeats are chance, and cost more than the bytes that they stand for.
const SHORTEST_MATCH: u32 = 7;
/// The predictor learns from one run of this length in every block.
const SAMPLE_RUN: usize = 512;
/// Blocks that are compressed at once, and then written.
const BATCH: usize = 1024;

pub fn write_table(
    cpu: impl Cpu,
    set: RuleSet,
    solution: &Solution,
    mut writer: Writer,
) -> io::Result<()> {
    let counted = solution.layer.sectors(set).filter(|_| solution.layer.is_moving());
    let counts = counted.flat_map(|sector| census::count(cpu, solution, sector));
    writer.push(&counts.flat_map(u64::to_le_bytes).collect::<Vec<_>>())?;
    for sector in solution.layer.sectors(set) {
        let columns = columns(sector.layer.stones, sector.mover);
        SectorValues { cpu, set, solution, sector, columns }.write(&mut writer)?;
    }
    writer.finish()
}

struct SectorValues<'a, C> {
    cpu: C,
    set: RuleSet,
    solution: &'a Solution<'a>,
    sector: Sector,
    columns: Vec<u32>,
}

/// A run of positions in the file's order, as lists that loops can be vectorised over.
#[derive(Default)]
struct Run {
    movers: Vec<Bitboard>,
    contexts: Vec<u16>,
    codes: Vec<u16>,
    covered: Vec<bool>,
}

impl<C: Cpu> SectorValues<'_, C> {
    fn write(&self, writer: &mut Writer) -> io::Result<()> {
        let positions = self.solution.space.rows.stored(self.sector).len() * self.columns.len();
        let blocks: Vec<_> = (0..positions)
            .step_by(BLOCK_POSITIONS)
            .map(|first| first..positions.min(first + BLOCK_POSITIONS))
            .collect();
        let predictor = Predictor::learn(
            blocks.par_iter().flat_map_iter(|block| self.samples(block)).collect(),
        );
        writer.push(&predictor.to_chunk()?)?;
        for batch in blocks.chunks(BATCH) {
            let chunks = batch.par_iter().with_min_len(16).map_init(
                || (Run::default(), Compressor::default()),
                |(run, compressor), block| {
                    self.compress(block.clone(), &predictor, run, compressor)
                },
            );
            chunks
                .collect::<io::Result<Vec<_>>>()?
                .iter()
                .try_for_each(|chunk| writer.push(chunk))?;
        }
        Ok(())
    }

    fn samples(&self, block: &Range<usize>) -> Vec<(u16, u8)> {
        let first = fastrand::Rng::with_seed(block.start as u64).usize(block.clone());
        let mut run = Run::default();
        self.read(first..block.end.min(first + SAMPLE_RUN), &mut run);
        let covered = (0..run.codes.len()).filter(|&place| run.covered[place]);
        covered
            .filter_map(|place| Some((run.contexts[place], run.codes[place].try_into().ok()?)))
            .collect()
    }

    fn compress(
        &self,
        block: Range<usize>,
        predictor: &Predictor,
        run: &mut Run,
        compressor: &mut Compressor,
    ) -> io::Result<Vec<u8>> {
        self.read(block, run);
        compressor.set_compression_level(COMPRESSION_LEVEL)?;
        compressor.set_parameter(CParameter::MinMatch(SHORTEST_MATCH))?;
        self.cpu.run(
            #[inline(always)]
            || {
                for ((code, &context), &covered) in
                    run.codes.iter_mut().zip(&run.contexts).zip(&run.covered)
                {
                    // Nobody asks for a position that is not covered, so it costs least as a hit.
                    *code = predictor.symbol(context, *code) * u16::from(covered);
                }
                compress(&run.codes, compressor)
            },
        )
    }

    fn read(&self, places: Range<usize>, run: &mut Run) {
        run.movers.resize(places.len(), Bitboard::EMPTY);
        run.contexts.resize(places.len(), 0);
        run.codes.resize(places.len(), 0);
        run.covered.resize(places.len(), true);
        let mut done = 0;
        while done < places.len() {
            let (row, rank) = (
                (places.start + done) / self.columns.len(),
                (places.start + done) % self.columns.len(),
            );
            let length = (self.columns.len() - rank).min(places.len() - done);
            self.cpu.run(
                #[inline(always)]
                || self.read_row(row, &self.columns[rank..][..length], run, done),
            );
            done += length;
        }
    }

    #[inline(always)]
    fn read_row(&self, number: usize, columns: &[u32], run: &mut Run, start: usize) {
        let (row, solved) = (self.solution.space.row(number), self.solution.row(number));
        let movers = &mut run.movers[start..][..columns.len()];
        for ((mover, code), &column) in movers.iter_mut().zip(&mut run.codes[start..]).zip(columns)
        {
            *mover = row.stones(self.cpu, column);
            *code = solved.code(column);
        }
        let placing = !self.sector.layer.is_moving();
        for (slot, &mover) in run.contexts[start..].iter_mut().zip(&*movers) {
            *slot = context(placing, mover, row.0 - mover);
        }
        if placing {
            for (slot, &mover) in run.covered[start..].iter_mut().zip(&*movers) {
                *slot =
                    self.sector.admits(self.set, count_mills(mover), count_mills(row.0 - mover));
            }
        }
    }
}
