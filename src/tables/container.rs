//! The envelope of every file that the solver writes: a header that says what the file is,
//! chunks of bytes, and a directory with each chunk's length and checksum.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::Layer;
use crate::rules::Rules;

const MAGIC: &[u8; 8] = b"MUEHLETB";
const FORMAT_VERSION: u32 = 1;
const HEADER_BYTES: usize = 20;
const ENTRY_BYTES: usize = 8;
/// The number of chunks, and the checksum of the header and the directory.
const TRAILER_BYTES: usize = 8;
/// Far above what the solver writes; they bound what a damaged file can make us allocate.
const MOST_CHUNKS: u32 = 1 << 20;
const MOST_CHUNK_BYTES: u32 = 1 << 24;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Values for the engine.
    Table,
    /// Results that the solver's later steps start from.
    Checkpoint,
}

/// What a file must be for us to use it.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    pub content: Content,
    pub rules: Rules,
    pub layer: Layer,
}

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a muehle table")]
    Foreign,
    #[error("it has format version {0}, and this muehle reads version {FORMAT_VERSION}")]
    Version(u32),
    #[error("it holds other rules or another part of the game")]
    Misplaced,
    #[error("it is cut short or damaged")]
    Cut,
    #[error("it is damaged: a checksum does not hold")]
    Checksum,
    #[error("it is damaged: its blocks do not fit together")]
    Malformed,
}

impl Damage {
    pub fn remedy(&self) -> &'static str {
        match self {
            Self::Version(_) => "update muehle, or remove the file and run `muehle solve`",
            _ => "`muehle solve` writes it anew",
        }
    }
}

impl Identity {
    /// The file's place in the folder of its set.
    pub fn path(self, set_folder: &Path) -> PathBuf {
        let extension = if self.content == Content::Table { "table" } else { "checkpoint" };
        set_folder.join(format!("{}.{extension}", self.layer))
    }

    /// The bytes that the file begins with.
    pub fn header(self) -> Vec<u8> {
        let set = self.rules.set() as u8;
        let what = [self.content as u8, set, self.layer.unplaced, self.layer.stones];
        [
            MAGIC.as_slice(),
            &FORMAT_VERSION.to_le_bytes(),
            &what,
            &self.rules.draw_plies().to_le_bytes(),
        ]
        .concat()
    }
}

/// Writes a file under another name, and moves it into place once it is whole.
pub struct Writer {
    file: BufWriter<File>,
    /// The header and the directory so far.
    checked: Vec<u8>,
    path: PathBuf,
}

impl Writer {
    pub fn create(set_folder: &Path, identity: Identity) -> io::Result<Self> {
        let path = identity.path(set_folder);
        let file = BufWriter::new(File::create(Self::unfinished(&path))?);
        let mut writer = Self { file, checked: identity.header(), path };
        writer.file.write_all(&writer.checked)?;
        Ok(writer)
    }

    pub fn push(&mut self, chunk: &[u8]) -> io::Result<()> {
        self.checked.extend((chunk.len() as u32).to_le_bytes());
        self.checked.extend(crc32fast::hash(chunk).to_le_bytes());
        self.file.write_all(chunk)
    }

    pub fn finish(mut self) -> io::Result<()> {
        let directory = &self.checked[HEADER_BYTES..];
        self.file.write_all(directory)?;
        self.file.write_all(&((directory.len() / ENTRY_BYTES) as u32).to_le_bytes())?;
        self.file.write_all(&crc32fast::hash(&self.checked).to_le_bytes())?;
        self.file.flush()?;
        self.file.get_ref().sync_all()?;
        fs::rename(Self::unfinished(&self.path), &self.path)
    }

    /// One name for the whole folder, so a killed run leaves one stray file, which the next reuses.
    fn unfinished(path: &Path) -> PathBuf {
        path.with_file_name("unfinished")
    }
}

impl Drop for Writer {
    /// Gives the space back after a failed write. After `finish` there is nothing to remove.
    fn drop(&mut self) {
        let _ = fs::remove_file(Self::unfinished(&self.path));
    }
}

struct Entry {
    offset: u64,
    length: u32,
    checksum: u32,
}

/// A file on disk or in memory.
pub trait Bytes: Read + Seek + Send {}

impl<T: Read + Seek + Send> Bytes for T {}

/// A file whose header and directory have been checked.
pub struct Reader {
    file: Mutex<Box<dyn Bytes>>,
    directory: Vec<Entry>,
}

impl Reader {
    /// Opens the file of `identity`; `None` if there is none.
    pub fn open(set_folder: &Path, identity: Identity) -> Result<Option<Self>, Damage> {
        let is_absent =
            |kind| matches!(kind, io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
        match File::open(identity.path(set_folder)) {
            Err(error) if is_absent(error.kind()) => Ok(None),
            opened => Self::new(Box::new(opened?), identity).map(Some),
        }
    }

    pub fn new(mut file: Box<dyn Bytes>, identity: Identity) -> Result<Self, Damage> {
        let size = file.seek(SeekFrom::End(0))?;
        if size < (HEADER_BYTES + TRAILER_BYTES) as u64 {
            return Err(Damage::Cut);
        }
        let header = read_at(&mut file, 0, HEADER_BYTES)?;
        let directory = Self::directory(&mut file, size, identity);
        // A checksum that holds for the expected header shows another one to be damage.
        if directory.is_ok() && header != identity.header() {
            return Err(Damage::Checksum);
        }
        check_header(&header, identity)?;
        Ok(Self { directory: directory?, file: Mutex::new(file) })
    }

    fn directory(
        file: &mut impl Bytes,
        size: u64,
        identity: Identity,
    ) -> Result<Vec<Entry>, Damage> {
        let after_header = size - (HEADER_BYTES + TRAILER_BYTES) as u64;
        let trailer = read_at(file, size - TRAILER_BYTES as u64, TRAILER_BYTES)?;
        let directory_bytes = word(&trailer, 0).min(MOST_CHUNKS) as usize * ENTRY_BYTES;
        let chunk_bytes = after_header.checked_sub(directory_bytes as u64).ok_or(Damage::Cut)?;
        let entries = read_at(file, HEADER_BYTES as u64 + chunk_bytes, directory_bytes)?;
        if crc32fast::hash(&[identity.header().as_slice(), &entries].concat()) != word(&trailer, 1)
        {
            return Err(Damage::Cut);
        }
        let mut end = HEADER_BYTES as u64;
        let entry = |bytes: &[u8]| {
            let entry = Entry {
                offset: end,
                length: word(bytes, 0).min(MOST_CHUNK_BYTES),
                checksum: word(bytes, 1),
            };
            end += u64::from(entry.length);
            entry
        };
        let directory = entries.chunks_exact(ENTRY_BYTES).map(entry).collect();
        if end != HEADER_BYTES as u64 + chunk_bytes {
            return Err(Damage::Cut);
        }
        Ok(directory)
    }

    pub fn chunk_count(&self) -> usize {
        self.directory.len()
    }

    /// The bytes of a chunk, once its checksum holds.
    pub fn chunk(&self, number: usize) -> Result<Vec<u8>, Damage> {
        let entry = self.directory.get(number).ok_or(Damage::Malformed)?;
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let bytes = read_at(&mut *file, entry.offset, entry.length as usize)?;
        drop(file);
        if crc32fast::hash(&bytes) == entry.checksum { Ok(bytes) } else { Err(Damage::Checksum) }
    }

    /// Reads the whole file to check every checksum.
    pub fn check(&self) -> Result<(), Damage> {
        (0..self.chunk_count()).try_for_each(|number| self.chunk(number).map(drop))
    }
}

fn check_header(header: &[u8], identity: Identity) -> Result<(), Damage> {
    match word(header, 2) {
        _ if !header.starts_with(MAGIC) => Err(Damage::Foreign),
        FORMAT_VERSION if header == identity.header() => Ok(()),
        FORMAT_VERSION => Err(Damage::Misplaced),
        version => Err(Damage::Version(version)),
    }
}

fn read_at(file: &mut impl Bytes, offset: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// The little-endian 32-bit word with this number.
fn word(bytes: &[u8], number: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[number])
}

#[cfg(test)]
mod tests {
    use super::*;

    const IDENTITY: Identity =
        Identity { content: Content::Table, rules: Rules::HOUSE, layer: Layer::moving(6) };

    fn written() -> (tempfile::TempDir, Vec<u8>) {
        let folder = tempfile::tempdir().unwrap();
        let mut writer = Writer::create(folder.path(), IDENTITY).unwrap();
        writer.push(b"first").unwrap();
        writer.push(b"second").unwrap();
        assert!(Reader::open(folder.path(), IDENTITY).unwrap().is_none());
        writer.finish().unwrap();
        let bytes = fs::read(IDENTITY.path(folder.path())).unwrap();
        (folder, bytes)
    }

    #[test]
    fn chunks_come_back_under_their_own_rules_alone() {
        let (folder, _) = written();
        assert_eq!(
            Reader::open(folder.path(), IDENTITY).unwrap().unwrap().chunk(1).unwrap(),
            b"second"
        );
        for rules in [Rules::HOUSE.with_draw_plies(40), Rules::STANDARD.with_draw_plies(20)] {
            let opened = Reader::open(folder.path(), Identity { rules, ..IDENTITY });
            assert!(matches!(opened, Err(Damage::Misplaced)));
        }
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_noticed() {
        let (folder, whole) = written();
        let cuts = (0..whole.len()).map(|length| whole[..length].to_vec());
        let flips = (0..whole.len() * 8).map(|bit| {
            let mut bytes = whole.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        });
        for bytes in cuts.chain(flips) {
            fs::write(IDENTITY.path(folder.path()), &bytes).unwrap();
            let checked =
                Reader::open(folder.path(), IDENTITY).and_then(|file| file.unwrap().check());
            assert!(!matches!(checked, Ok(()) | Err(Damage::Version(_))), "{bytes:?}");
        }
    }
}
