//! The table of one layer.
//!
//! Its first chunk is the census. Each sector follows with its predictor and then its blocks,
//! which list the stored rows in order, and in each row the sector's columns in ascending order.

use std::sync::OnceLock;

use super::block::{BLOCK_POSITIONS, Block};
use super::cache::Cache;
use super::container::{Damage, Reader};
use super::index::{BINOMIALS, Rows};
use super::prediction::Predictor;
use super::{Layer, Sector, Value};
use crate::rules::RuleSet;

/// How many positions of a sector, up to symmetry, the mover wins, draws and loses at count 0.
pub type Census = [u64; 3];

pub struct TableFile {
    layer: Layer,
    reader: Reader,
    parts: Vec<Part>,
}

/// A sector's share of the file.
struct Part {
    sector: Sector,
    columns: usize,
    predictor_chunk: usize,
    predictor: OnceLock<Predictor>,
}

/// A position as a file knows it.
#[derive(Clone, Copy)]
pub struct Place {
    pub sector: Sector,
    pub row: usize,
    pub column_rank: usize,
    pub context: u16,
}

impl TableFile {
    pub fn new(reader: Reader, set: RuleSet, layer: Layer) -> Result<Self, Damage> {
        let mut chunks = 1;
        let part = |sector: Sector| {
            let rows = Rows::with(layer.stones).stored(sector).len();
            let columns = BINOMIALS[usize::from(layer.stones)][usize::from(sector.mover)] as usize;
            let part =
                Part { sector, columns, predictor_chunk: chunks, predictor: OnceLock::new() };
            chunks += 1 + (rows * columns).div_ceil(BLOCK_POSITIONS);
            part
        };
        let parts = layer.sectors(set).map(part).collect();
        if chunks != reader.chunk_count() {
            return Err(Damage::Malformed);
        }
        Ok(Self { layer, reader, parts })
    }

    #[inline(always)]
    pub fn value(&self, place: Place, cache: &Cache) -> Result<Value, Damage> {
        let part =
            self.parts.iter().find(|part| part.sector == place.sector).ok_or(Damage::Malformed)?;
        let index = place.row * part.columns + place.column_rank;
        let chunk = part.predictor_chunk + 1 + index / BLOCK_POSITIONS;
        let load = || Block::decompress(&self.reader.chunk(chunk)?);
        let symbol = cache.symbol((self.layer, chunk as u32), index % BLOCK_POSITIONS, load)?;
        Ok(self.predictor(part)?.value(place.context, symbol))
    }

    /// The census of each sector of the moving phase; a placing layer has none.
    pub fn census(&self) -> Result<Vec<(Sector, Census)>, Damage> {
        let bytes = self.reader.chunk(0)?;
        let counts = bytes
            .as_chunks::<8>()
            .0
            .as_chunks()
            .0
            .iter()
            .map(|counts| counts.map(u64::from_le_bytes));
        Ok(self.parts.iter().map(|part| part.sector).zip(counts).collect())
    }

    /// Checks every checksum of the file.
    pub fn check(&self) -> Result<(), Damage> {
        self.reader.check()
    }

    fn predictor<'a>(&self, part: &'a Part) -> Result<&'a Predictor, Damage> {
        if let Some(predictor) = part.predictor.get() {
            return Ok(predictor);
        }
        let predictor = Predictor::from_chunk(&self.reader.chunk(part.predictor_chunk)?)?;
        Ok(part.predictor.get_or_init(|| predictor))
    }
}
