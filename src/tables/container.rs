//! The envelope of every file that the solver writes. Numbers are little-endian.
//!
//! | part | content |
//! |---|---|
//! | header | `MUEHLETB`; the format version (4 bytes); a byte each for the [`Content`], the mover's and the waiter's hand, the stones on the board and the length of the rules text; that text |
//! | chunks | any bytes |
//! | directory | each chunk's length and CRC-32 (4 bytes each) |
//! | trailer | the number of chunks, and the CRC-32 of header and directory (4 bytes each) |

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use positioned_io::ReadAt;

use super::Layer;
use crate::rules::Rules;

const MAGIC: &[u8; 8] = b"MUEHLETB";
pub const FORMAT_VERSION: u32 = 3;
/// A chunk's length and checksum.
pub const LISTING_BYTES: usize = 8;
/// The number of chunks, and the checksum of the header and the directory.
const TRAILER_BYTES: usize = 8;
/// Every format begins with the magic and its version.
const PREFIX_BYTES: usize = 12;
const MOST_HEADER_BYTES: u64 = PREFIX_BYTES as u64 + 5 + u8::MAX as u64;
/// Far above what the solver writes; they bound what a damaged file can make us allocate.
const MOST_CHUNKS: u32 = 1 << 20;
const MOST_CHUNK_BYTES: u32 = 1 << 24;

/// What a file holds, as its header and its name say it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Table,
    Checkpoint,
}

/// What a file says that it is, or what it must be for us to use it.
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
    #[error("it has format version {0}, and this muehle reads up to version {FORMAT_VERSION}")]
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
    pub fn table(rules: Rules, layer: Layer) -> Self {
        Self { content: Content::Table, rules, layer }
    }

    /// The file's place in the folder of its set.
    pub fn path(self, set_folder: &Path) -> PathBuf {
        let extension = if self.content == Content::Table { "table" } else { "checkpoint" };
        set_folder.join(format!("{}.{extension}", self.layer.name(self.rules)))
    }

    /// The bytes that the file begins with.
    pub fn header(self) -> Vec<u8> {
        let Layer { hands: [own, other], stones } = self.layer;
        let text = self.rules.with_repetition(true).to_string();
        let what = [self.content as u8, own, other, stones, text.len() as u8];
        [MAGIC, &FORMAT_VERSION.to_le_bytes()[..], &what, text.as_bytes()].concat()
    }

    /// What a file that begins with `start` says that it is.
    pub fn of_file(start: &[u8]) -> Option<Self> {
        Some(Self::read(word(start.get(..PREFIX_BYTES)?, 2), start)?.0)
    }

    /// Reads a header of this `version`, and gives its length. Formats 1 and 2 know only the sum
    /// of the hands, and a few presets with any draw count.
    fn read(version: u32, start: &[u8]) -> Option<(Self, usize)> {
        let counted = |preset: Rules, count| preset.with_draw_plies(u32::from_le_bytes(count));
        let (tag, layer, rules, rest) = match (version, start.get(PREFIX_BYTES..)?) {
            (1, &[tag, set, unplaced, stones, a, b, c, d, ref rest @ ..]) => {
                let preset = *[Rules::HOUSE, Rules::STANDARD].get(usize::from(set))?;
                (tag, Layer::in_turn(unplaced, stones), counted(preset, [a, b, c, d]), rest)
            }
            (2, &[tag, unplaced, stones, ref rest @ ..]) => {
                // A side's stones, the fewest with which it plays on and those with which it flies,
                // the mills, whether mills spare a side's only stones, and if a full board draws.
                let (preset, rest) = match rest.split_first_chunk()? {
                    ([9, 3, 3, 16, 1, 0], rest) => (Rules::HOUSE, rest),
                    ([9, 3, 3, 16, 0, 0], rest) => (Rules::STANDARD, rest),
                    ([12, 3, 3, 20, 0, 0], rest) => (Rules::TWELVE, rest),
                    ([12, 3, 3, 20, 0, 1], rest) => (Rules::TWELVE_DRAW, rest),
                    _ => return None,
                };
                let (&count, rest) = rest.split_first_chunk()?;
                (tag, Layer::in_turn(unplaced, stones), counted(preset, count), rest)
            }
            (3, &[tag, own, other, stones, length, ref rest @ ..]) => {
                let (text, rest) = rest.split_at_checked(length.into())?;
                let rules = str::from_utf8(text).ok()?.parse().ok()?;
                (tag, Layer { hands: [own, other], stones }, rules, rest)
            }
            _ => return None,
        };
        let content = *[Content::Table, Content::Checkpoint].get(usize::from(tag))?;
        Some((Self { content, rules, layer }, start.len() - rest.len()))
    }

    /// Whether such a file has all the values that `wanted` stands for.
    pub fn serves(self, wanted: Self) -> bool {
        (self.content, self.layer) == (wanted.content, wanted.layer)
            && self.layer.serves(self.rules, wanted.rules)
    }
}

/// Where a chunk is, as the directory says.
struct Listing {
    offset: u64,
    length: u32,
    checksum: u32,
}

/// A file on disk or in memory, which any number of threads can read at once.
type Bytes = dyn ReadAt + Send + Sync;

/// A file whose header and directory have been checked.
pub struct Reader {
    file: Box<Bytes>,
    version: u32,
    identity: Identity,
    directory: Vec<Listing>,
}

impl Reader {
    /// Opens the file of `identity`; `None` if there is none.
    #[cfg(any(unix, windows))]
    pub fn open(set_folder: &Path, identity: Identity) -> Result<Option<Self>, Damage> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let file = match std::fs::File::open(identity.path(set_folder)) {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(None),
            opened => opened?,
        };
        let size = file.metadata()?.len();
        let file = positioned_io::RandomAccessFile::try_new(file)?;
        Self::new(Box::new(file), size, identity).map(Some)
    }

    /// This target has no files.
    #[cfg(not(any(unix, windows)))]
    pub fn open(_: &Path, _: Identity) -> Result<Option<Self>, Damage> {
        Ok(None)
    }

    pub fn new(file: Box<Bytes>, size: u64, wanted: Identity) -> Result<Self, Damage> {
        if size < (PREFIX_BYTES + TRAILER_BYTES) as u64 {
            return Err(Damage::Cut);
        }
        let start = read_at(&*file, 0, size.min(MOST_HEADER_BYTES) as usize)?;
        let read_as = |version: u32| {
            let (identity, length) = Identity::read(version, &start)?;
            let header = [MAGIC, &version.to_le_bytes()[..], &start[PREFIX_BYTES..length]].concat();
            Some((identity, directory(&*file, size, &header).ok()?))
        };
        let (version, is_ours) = (word(&start, 2), start.starts_with(MAGIC));
        match read_as(version).filter(|_| is_ours) {
            Some((identity, directory)) if identity.serves(wanted) => {
                Ok(Self { file, version, identity, directory })
            }
            Some(_) => Err(Damage::Misplaced),
            // A checksum that holds for another prefix shows this one to be damage.
            None if (1..=FORMAT_VERSION).any(|it| read_as(it).is_some()) => Err(Damage::Checksum),
            None if !is_ours => Err(Damage::Foreign),
            None if version <= FORMAT_VERSION => Err(Damage::Cut),
            None => Err(Damage::Version(version)),
        }
    }

    /// Closes the file, and opens it at `path` for each read.
    pub fn by_path(self, path: PathBuf) -> Self {
        Self { file: Box::new(ByPath(path)), ..self }
    }

    pub fn identity(&self) -> Identity {
        self.identity
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn chunk_count(&self) -> usize {
        self.directory.len()
    }

    /// The bytes of a chunk, once its checksum holds.
    pub fn chunk(&self, number: usize) -> Result<Vec<u8>, Damage> {
        let listing = self.directory.get(number).ok_or(Damage::Malformed)?;
        let bytes = read_at(&*self.file, listing.offset, listing.length as usize)?;
        if crc32fast::hash(&bytes) == listing.checksum { Ok(bytes) } else { Err(Damage::Checksum) }
    }

    /// Reads the whole file to check every checksum.
    pub fn check(&self) -> Result<(), Damage> {
        (0..self.chunk_count()).try_for_each(|number| self.chunk(number).map(drop))
    }
}

struct ByPath(PathBuf);

impl ReadAt for ByPath {
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<usize> {
        let mut file = std::fs::File::open(&self.0)?;
        file.seek(io::SeekFrom::Start(offset))?;
        file.read(bytes)
    }
}

/// The directory of a file that should begin with `header`.
fn directory(file: &Bytes, size: u64, header: &[u8]) -> Result<Vec<Listing>, Damage> {
    let trailer = read_at(file, size - TRAILER_BYTES as u64, TRAILER_BYTES)?;
    let length = word(&trailer, 0).min(MOST_CHUNKS) as usize * LISTING_BYTES;
    let start = size.checked_sub((length + TRAILER_BYTES) as u64).ok_or(Damage::Cut)?;
    let listings = read_at(file, start, length)?;
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(header);
    checksum.update(&listings);
    let mut end = header.len() as u64;
    let listing = |bytes: &[u8]| {
        let (offset, length) = (end, word(bytes, 0).min(MOST_CHUNK_BYTES));
        end += u64::from(length);
        Listing { offset, length, checksum: word(bytes, 1) }
    };
    let directory = listings.chunks_exact(LISTING_BYTES).map(listing).collect();
    let is_whole = checksum.finalize() == word(&trailer, 1) && end == start;
    if is_whole { Ok(directory) } else { Err(Damage::Cut) }
}

fn read_at(file: &Bytes, offset: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    file.read_exact_at(offset, &mut bytes)?;
    Ok(bytes)
}

/// The little-endian 32-bit word with this number.
fn word(bytes: &[u8], number: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[number])
}
