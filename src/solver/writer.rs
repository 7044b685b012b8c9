//! Writes the envelope that [`crate::tables::container`] reads.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::tables::container::{Identity, LISTING_BYTES};

/// Writes a file under another name, and moves it into place once it is whole.
pub struct Writer {
    file: BufWriter<NamedTempFile>,
    header: Vec<u8>,
    directory: Vec<u8>,
    path: PathBuf,
}

impl Writer {
    pub fn create(set_folder: &Path, identity: Identity) -> io::Result<Self> {
        // One name for the whole folder, so a killed run leaves one stray file, which the next reuses.
        let mut unfinished = tempfile::Builder::new();
        unfinished.prefix("unfinished").rand_bytes(0);
        let mut file = BufWriter::new(unfinished.make_in(set_folder, |path| File::create(path))?);
        let header = identity.header();
        file.write_all(&header)?;
        Ok(Self { file, header, directory: Vec::new(), path: identity.path(set_folder) })
    }

    pub fn push(&mut self, chunk: &[u8]) -> io::Result<()> {
        self.directory.extend((chunk.len() as u32).to_le_bytes());
        self.directory.extend(crc32fast::hash(chunk).to_le_bytes());
        self.file.write_all(chunk)
    }

    pub fn finish(mut self) -> io::Result<()> {
        let chunks = (self.directory.len() / LISTING_BYTES) as u32;
        let checksum = crc32fast::hash(&[&self.header[..], &self.directory].concat());
        self.file.write_all(&self.directory)?;
        self.file.write_all([chunks, checksum].map(u32::to_le_bytes).as_flattened())?;
        let file = self.file.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(self.path)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::rules::Rules;
    use crate::tables::Layer;
    use crate::tables::container::{Damage, Reader};

    fn identity(rules: Rules) -> Identity {
        Identity::table(rules, Layer::moving(12))
    }

    fn written(rules: Rules) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let mut writer = Writer::create(folder.path(), identity(rules)).unwrap();
        writer.push(b"first").unwrap();
        writer.push(b"second").unwrap();
        assert!(Reader::open(folder.path(), identity(rules)).unwrap().is_none());
        writer.finish().unwrap();
        folder
    }

    #[test]
    fn chunks_come_back_under_their_own_rules_alone() {
        let texts = ["house", "house,draw=0", "house,flying=no", "standard,draw=20", "morabaraba"];
        let all: [Rules; _] = texts.map(|text| text.parse().unwrap());
        for &rules in &all {
            let folder = written(rules);
            for &asked in &all {
                match Reader::open(folder.path(), identity(asked)) {
                    Ok(Some(file)) if asked == rules => {
                        assert_eq!(file.chunk(1).unwrap(), b"second")
                    }
                    opened => assert!(asked != rules && matches!(opened, Err(Damage::Misplaced))),
                }
            }
        }
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_noticed() {
        let (folder, identity) = (written(Rules::HOUSE), identity(Rules::HOUSE));
        let whole = fs::read(identity.path(folder.path())).unwrap();
        let cuts = (0..whole.len()).map(|length| whole[..length].to_vec());
        let flips = (0..whole.len() * 8).map(|bit| {
            let mut bytes = whole.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        });
        for bytes in cuts.chain(flips) {
            fs::write(identity.path(folder.path()), &bytes).unwrap();
            let checked =
                Reader::open(folder.path(), identity).and_then(|file| file.unwrap().check());
            assert!(!matches!(checked, Ok(()) | Err(Damage::Version(_))), "{bytes:?}");
        }
    }
}
