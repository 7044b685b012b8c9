//! The envelope of every file that the solver writes: a header that says what the file is,
//! chunks of bytes, and a directory with each chunk's length and checksum.

use std::io;
use std::path::{Path, PathBuf};

use positioned_io::ReadAt;

use super::Layer;
use crate::rules::{FEWEST_STONES, FLYING_STONES, Rules};

const MAGIC: &[u8; 8] = b"MUEHLETB";
pub const FORMAT_VERSION: u32 = 2;
/// A chunk's length and checksum.
pub const LISTING_BYTES: usize = 8;
/// The number of chunks, and the checksum of the header and the directory.
const TRAILER_BYTES: usize = 8;
/// Every format begins with the magic and its version.
const PREFIX_BYTES: usize = 12;
/// Far above what the solver writes; they bound what a damaged file can make us allocate.
const MOST_CHUNKS: u32 = 1 << 20;
const MOST_CHUNK_BYTES: u32 = 1 << 24;

/// What a file holds, as its header and its name say it.
#[derive(Clone, Copy, Debug)]
pub struct Content {
    pub tag: u8,
    pub extension: &'static str,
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
        Self { content: Content { tag: 0, extension: "table" }, rules, layer }
    }

    pub fn file_name(self) -> String {
        format!("{}.{}", self.layer.name(self.rules), self.content.extension)
    }

    /// The file's place in the folder of its set.
    pub fn path(self, set_folder: &Path) -> PathBuf {
        set_folder.join(self.file_name())
    }

    /// The bytes that the file begins with. They spell out every rule on which a value rests.
    pub fn header(self) -> Vec<u8> {
        let Self { content, rules, layer } = self;
        let what = [
            content.tag,
            layer.unplaced,
            layer.stones,
            rules.stones(),
            FEWEST_STONES,
            FLYING_STONES,
            rules.board().mills().len() as u8,
            rules.spares_mills().into(),
            rules.draws_full_board().into(),
        ];
        self.header_of(FORMAT_VERSION, &what)
    }

    /// Format 1 knows two rule sets, by number.
    fn format_1_header(self) -> Option<Vec<u8>> {
        let Self { content, rules, layer } = self;
        let set = [Rules::HOUSE, Rules::STANDARD].iter().position(|&set| set == rules)?;
        Some(self.header_of(1, &[content.tag, set as u8, layer.unplaced, layer.stones]))
    }

    fn header_of(self, version: u32, what: &[u8]) -> Vec<u8> {
        [MAGIC, &version.to_le_bytes()[..], what, &self.rules.draw_plies().to_le_bytes()].concat()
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

    pub fn new(file: Box<Bytes>, size: u64, identity: Identity) -> Result<Self, Damage> {
        if size < (PREFIX_BYTES + TRAILER_BYTES) as u64 {
            return Err(Damage::Cut);
        }
        let start = read_at(&*file, 0, size.min(identity.header().len() as u64) as usize)?;
        let mut headers =
            [Some(identity.header()), identity.format_1_header()].into_iter().flatten();
        let version = word(&start, 2);
        if let Some(header) = headers.clone().find(|header| start.starts_with(header)) {
            return Ok(Self { directory: directory(&*file, size, &header)?, file, version });
        }
        // A checksum that holds for an expected header shows another one to be damage.
        Err(match version {
            _ if headers.any(|header| directory(&*file, size, &header).is_ok()) => Damage::Checksum,
            _ if !start.starts_with(MAGIC) => Damage::Foreign,
            1..=FORMAT_VERSION if start.len() < identity.header().len() => Damage::Cut,
            1..=FORMAT_VERSION => Damage::Misplaced,
            _ => Damage::Version(version),
        })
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
