//! The table of one layer, in either format. Its first chunk is the census.

use super::cache::Cache;
use super::container::{Damage, Reader};
#[cfg(not(target_family = "wasm"))]
use super::format1;
use super::layer::Place;
use super::{Layer, Sector, Value, format2};
use crate::cpu::Cpu;
use crate::rules::Rules;

/// How many positions of a sector, up to symmetry, the mover wins, draws and loses at count 0.
pub type Census = [u64; 3];

pub struct TableFile {
    rules: Rules,
    layer: Layer,
    reader: Reader,
    contents: Contents,
}

enum Contents {
    #[cfg(not(target_family = "wasm"))]
    Format1(format1::Contents),
    Format2(format2::Contents),
}

impl TableFile {
    pub fn new(reader: Reader, rules: Rules, layer: Layer) -> Result<Self, Damage> {
        let contents = match reader.version() {
            #[cfg(not(target_family = "wasm"))]
            1 => Contents::Format1(format1::Contents::new(&reader, rules, layer)?),
            2 => Contents::Format2(format2::Contents::new(&reader, rules, layer)?),
            version => return Err(Damage::Version(version)),
        };
        Ok(Self { rules, layer, reader, contents })
    }

    #[inline(always)]
    pub fn value(&self, cpu: impl Cpu, place: Place, cache: &Cache) -> Result<Value, Damage> {
        let code = match &self.contents {
            #[cfg(not(target_family = "wasm"))]
            Contents::Format1(contents) => contents.code(&self.reader, place, cache),
            Contents::Format2(contents) => contents.code(cpu, &self.reader, place, cache),
        };
        code.map(Value::from_code)
    }

    /// The census of each sector of the moving phase; a placing layer has none.
    pub fn census(&self) -> Result<Vec<(Sector, Census)>, Damage> {
        let bytes = self.reader.chunk(0)?;
        let (sectors, _) = bytes.as_chunks().0.as_chunks();
        let counts = sectors.iter().map(|counts| counts.map(u64::from_le_bytes));
        Ok(self.layer.sectors(self.rules).zip(counts).collect())
    }

    /// Checks every checksum of the file.
    pub fn check(&self) -> Result<(), Damage> {
        self.reader.check()
    }
}
