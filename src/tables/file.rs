//! The table of one layer, in any format. Its first chunk is the census.

use super::cache::Cache;
use super::coded::Spot;
use super::container::{Damage, Identity, Reader};
#[cfg(not(target_family = "wasm"))]
use super::format1;
use super::layer::Place;
use super::{Sector, Value, coded};
use crate::cpu::Cpu;

/// How many positions of a sector, up to symmetry, the mover wins, draws and loses at count 0.
pub type Census = [u64; 3];

pub struct TableFile {
    reader: Reader,
    contents: Contents,
}

enum Contents {
    #[cfg(not(target_family = "wasm"))]
    Format1(format1::Contents),
    Coded(coded::Contents),
}

impl TableFile {
    pub fn new(reader: Reader) -> Result<Self, Damage> {
        let Identity { rules, layer, .. } = reader.identity();
        let contents = match reader.version() {
            #[cfg(not(target_family = "wasm"))]
            1 => Contents::Format1(format1::Contents::new(&reader, rules, layer)?),
            2.. => Contents::Coded(coded::Contents::new(&reader, rules, layer)?),
            version => return Err(Damage::Version(version)),
        };
        Ok(Self { reader, contents })
    }

    #[inline(always)]
    pub fn value(&self, cpu: impl Cpu, place: Place, cache: &Cache) -> Result<Value, Damage> {
        let code = match &self.contents {
            #[cfg(not(target_family = "wasm"))]
            Contents::Format1(contents) => contents.code(&self.reader, place, cache),
            Contents::Coded(contents) => {
                contents.code(cpu, &self.reader, contents.spot(place)?, cache)
            }
        };
        code.map(Value::from_code)
    }

    /// Sorted by these, values are read quickest. Format 1 is read row by row.
    #[inline(always)]
    pub fn spot(&self, place: Place) -> Result<Spot, Damage> {
        match &self.contents {
            #[cfg(not(target_family = "wasm"))]
            Contents::Format1(_) => Ok(Spot { chunk: place.row as u32, ..Spot::default() }),
            Contents::Coded(contents) => contents.spot(place),
        }
    }

    /// The codes at ascending `spots` of one chunk; `None` in format 1, where a spot is not enough.
    pub fn codes(
        &self,
        cpu: impl Cpu,
        spots: &[Spot],
        cache: &Cache,
    ) -> Option<Result<Vec<u16>, Damage>> {
        match &self.contents {
            #[cfg(not(target_family = "wasm"))]
            Contents::Format1(_) => None,
            Contents::Coded(contents) => Some(contents.codes(cpu, &self.reader, spots, cache)),
        }
    }

    /// The census of each sector that is [counted](super::Layer::counted).
    pub fn census(&self) -> Result<Vec<(Sector, Census)>, Damage> {
        let bytes = self.reader.chunk(0)?;
        let (sectors, _) = bytes.as_chunks().0.as_chunks();
        let counts = sectors.iter().map(|counts| counts.map(u64::from_le_bytes));
        let Identity { rules, layer, .. } = self.reader.identity();
        Ok(layer.counted(rules).flat_map(|it| it.sectors(rules)).zip(counts).collect())
    }

    /// Checks every checksum of the file.
    pub fn check(&self) -> Result<(), Damage> {
        self.reader.check()
    }
}
