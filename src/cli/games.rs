//! Game records as the input of a command.

use std::fs::DirEntry;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};

use super::flags::note;
use super::patterns;
use crate::analysis::Origin;
use crate::files::{self, printable};
use crate::record::{Note, Reader, Record};
use crate::rules::RulesChoice;

pub const STANDARD_INPUT: &str = "-";

/// Files of games.
#[derive(Clone)]
pub struct Files {
    pub paths: Vec<PathBuf>,
    is_several: bool,
    choice: RulesChoice,
}

/// A game of the input.
pub struct Found {
    pub origin: Origin,
    pub record: Record,
    notes: Vec<Note>,
}

impl Files {
    /// `arguments`, with each folder replaced by the games' files below it.
    pub fn new(arguments: &[PathBuf], choice: RulesChoice) -> Self {
        let arguments = patterns::expand(arguments);
        let is_several = arguments.len() > 1 || arguments.iter().any(|path| path.is_dir());
        Self {
            paths: arguments.iter().flat_map(|path| files_in(path)).collect(),
            is_several,
            choice,
        }
    }

    /// Each game, or the fault of a game or a file.
    pub fn games(self) -> impl Iterator<Item = Result<Found>> {
        self.paths.into_iter().flat_map(move |path| {
            games_in(name_of(&path), open(&path), self.is_several, self.choice)
        })
    }
}

/// The games' files in a folder and below it, or else `path`, to be read or named in an error.
fn files_in(path: &Path) -> Vec<PathBuf> {
    let files = files_below(path).unwrap_or_default();
    if files.is_empty() { vec![path.to_owned()] } else { files }
}

/// Links to folders are not followed, as they may lead in a circle.
fn files_below(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(DirEntry::file_name);
    let mut files = Vec::new();
    for entry in entries {
        let path = entry.path();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if entry.file_type()?.is_dir() {
            files.extend(files_below(&path).unwrap_or_else(|_| vec![path]));
        } else if files::is_standard_output(&path) {
            continue;
        } else if path.is_file() && ["", "pgn", "txt"].iter().any(|&known| extension == known) {
            files.push(path);
        } else {
            note(Some(format_args!("{path:?} is passed over; name it to have it read")));
        }
    }
    Ok(files)
}

/// What messages call a file.
pub fn name_of(path: &Path) -> String {
    match path == Path::new(STANDARD_INPUT) {
        true => "standard input".to_owned(),
        false => printable(&path.display().to_string()),
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    // A folder is left only if it has no files of games.
    if path.is_dir() {
        path.read_dir().map(|_| Box::new(io::empty()) as _)
    } else {
        files::open(path)
    }
}

/// The games of one source. It is a fault if there are none.
pub fn games_in(
    file: String,
    source: io::Result<impl Read + Send + 'static>,
    is_among_several: bool,
    choice: RulesChoice,
) -> Box<dyn Iterator<Item = Result<Found>> + Send> {
    let mut games = match source.with_context(|| format!("cannot read {file}")) {
        Ok(source) => Reader::new(source).choosing(choice).peekable(),
        Err(error) => return Box::new([Err(error)].into_iter()),
    };
    let empty = games.peek().is_none().then(|| Err(anyhow!("{file} holds no game")));
    Box::new(empty.into_iter().chain(games.map(move |game| {
        let reading = game.with_context(|| file.clone())?;
        let origin = Origin { file: file.clone(), game: reading.number, is_among_several };
        Ok(Found { origin, record: reading.record, notes: reading.notes })
    })))
}

impl Found {
    /// `file: game 3`
    pub fn place(&self) -> String {
        format!("{}: game {}", self.origin.file, self.origin.game)
    }

    pub fn print_notes(&self) {
        for text in &self.notes {
            note(Some(printable(&format!("{}: {text}", self.place()))));
        }
    }

    /// `record` with a tag for the file that this game came from, if there are several.
    pub fn tagged(&self, mut record: Record) -> Record {
        if self.origin.is_among_several {
            record.tags.set("SourceFile", &self.origin.file);
        }
        record
    }
}

/// The exit status of a command that goes on after a faulty game.
#[derive(Default)]
pub struct Faults(bool);

impl Faults {
    /// The value of `result`, unless it is a fault, which is then named on stderr.
    pub fn unless<T>(&mut self, result: Result<T>) -> Option<T> {
        self.0 |= result.is_err();
        // The games matter more than their faults, so a closed stderr stops nothing.
        result
            .map_err(|fault| writeln!(io::stderr(), "muehle: {}", printable(&format!("{fault:#}"))))
            .ok()
    }

    pub fn status(self) -> ExitCode {
        ExitCode::from(u8::from(self.0))
    }
}
