//! Tells one version of an engine from another, by the files that it runs.
//!
//! Those are its program or script, and all code that a script names, and so on; in a folder of its
//! own, all source code too. Data files are left out, as an engine may write them. So is an
//! interpreter, which differs between machines.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use super::program::{Program, ends_in, is_launcher, is_program};
use super::spec::EngineSpec;

const CODE: &str =
    "py js mjs cjs ts rb pl pm lua php jl r sh ps1 bat cmd java class jar go so dll wasm";
/// Not what a bot may compile as it starts.
const SOURCES: &str = "py js mjs cjs ts rb pl pm lua php jl r sh java kt go rs c cc cpp h hpp cs";
/// Among an engine's arguments, such a file is one that it reads.
const SETTINGS: &str = "bin nnue toml yaml yml ini cfg";
const MOST_FILES: usize = 1000;
const LONGEST_SCRIPT: u64 = 1 << 20;

/// CRC-32 checksums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Build {
    /// 0 if the file cannot be read.
    pub program: u32,
    pub script: Option<u32>,
    /// Of all its files and words, but not of where they lie.
    pub whole: Option<u32>,
}

/// A build, and what shows quickly that its files are untouched.
pub struct Watch {
    pub build: Build,
    stamps: Vec<(PathBuf, Option<(u64, SystemTime)>)>,
    has_changed: AtomicBool,
}

impl Watch {
    pub fn new(spec: &EngineSpec) -> Self {
        let (program, files) = (&spec.program, spec.program.files());
        let stamps = files.iter().map(|file| (file.clone(), stamp(file))).collect();
        let checksum = |file: &PathBuf| {
            file.is_file().then(|| fs::read(file).ok())?.map(|bytes| crc32fast::hash(&bytes))
        };
        let mut arguments = program.arguments.clone();
        arguments.retain(|argument| !files.contains(&program.folder().join(argument)));
        let placeless = Program { arguments, ..Program::default() };
        let mut whole = crc32fast::Hasher::new();
        whole.update(EngineSpec { program: placeless, ..spec.clone() }.setup().as_bytes());
        files.iter().filter_map(checksum).for_each(|sum| whole.update(&sum.to_be_bytes()));
        let (own, script) =
            (checksum(&program.file()), program.script().as_ref().and_then(checksum));
        let build = Build { program: own.unwrap_or(0), script, whole: Some(whole.finalize()) };
        Self { build, stamps, has_changed: AtomicBool::new(false) }
    }

    /// Whether it is known to have changed, after a `look` at the files of that engine.
    pub fn has_changed(&self, look: Option<&EngineSpec>) -> bool {
        let is_touched = || self.stamps.iter().any(|(file, earlier)| stamp(file) != *earlier);
        let differs =
            look.is_some_and(|it| is_touched() && Self::new(it).build.whole != self.build.whole);
        self.has_changed.fetch_or(differs, Ordering::Relaxed) || differs
    }
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    fs::metadata(file).and_then(|file| Ok((file.len(), file.modified()?))).ok()
}

impl Program {
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let is_launched = is_launcher(&self.command);
        let is_read =
            |file: &PathBuf| is_launched || ends_in(file, CODE) || ends_in(file, SETTINGS);
        let script = self.script().filter(is_read);
        let own = (!is_launched || script.is_none()).then(|| self.file());
        let mut files = Vec::from_iter(script.into_iter().chain(own));
        if let Some(package) = self.arguments.iter().skip_while(|word| *word != "-m").nth(1) {
            files.extend(module(self.folder(), package, "py").filter(|_| is_launched));
        }
        let (mut next, mut seen) =
            (0, HashSet::<_>::from_iter(files.iter().map(|it| it.canonicalize().ok())));
        while let Some(file) = files.get(next).filter(|_| files.len() < MOST_FILES) {
            let folders = [file.parent(), files[0].parent(), Some(self.folder())];
            let named = named_in(file, &Vec::from_iter(folders.into_iter().flatten()));
            files.extend(named.into_iter().filter(|file| seen.insert(file.canonicalize().ok())));
            next += 1;
        }
        let own = glob::Pattern::escape(&self.folder().to_string_lossy()) + "/**/*";
        let own = self.owns_folder.then(|| glob::glob(&own).ok()).flatten().into_iter().flatten();
        let sources = own.flatten().filter(|file| ends_in(file, SOURCES)).take(MOST_FILES);
        files.extend(sources.filter(|file| seen.insert(file.canonicalize().ok())));
        files
    }
}

/// The code and the programs that a script names, and the modules that it imports.
fn named_in(script: &Path, folders: &[&Path]) -> Vec<PathBuf> {
    let is_short = script.is_file() && stamp(script).is_some_and(|it| it.0 <= LONGEST_SCRIPT);
    let bytes = if is_short { fs::read(script).unwrap_or_default() } else { Vec::new() };
    let ending = script.extension().unwrap_or("py".as_ref()).to_string_lossy();
    let is_java = ends_in(script, "class java");
    let text = String::from_utf8_lossy(if is_java || !bytes.contains(&0) { &bytes } else { &[] });
    let mut files = Vec::new();
    for line in text.lines().filter(|line| is_java || !line.trim_start().starts_with('#')) {
        let imports = is_java || ["import", "require"].iter().any(|word| line.contains(word));
        for word in line.split(|c: char| !c.is_alphanumeric() && !"_-./".contains(c)) {
            for folder in folders.iter().filter(|_| word.contains(char::is_alphabetic)) {
                // What follows a shell's variable looks like an absolute path.
                let paths = [word, word.trim_start_matches('/')].map(|path| folder.join(path));
                let is_code =
                    |file: &PathBuf| ends_in(file, CODE) || is_program(file) && !is_launcher(word);
                files.extend(paths.into_iter().filter(|file| file.is_file()).filter(is_code));
                files.extend(imports.then(|| module(folder, word, &ending)).into_iter().flatten());
            }
        }
    }
    files
}

/// The files of a module or a package, such as `board`, `./lib/board` or `lib.board`.
fn module(folder: &Path, name: &str, ending: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let first = name.trim_start_matches('.').split('.').next().filter(|_| !name.contains('/'));
    let path = folder.join(first.unwrap_or(name.trim_start_matches('/')));
    let path = glob::Pattern::escape(&path.to_string_lossy());
    let patterns = [format!("{path}.{ending}"), format!("{path}/**/*.{ending}")];
    let files = patterns.into_iter().flat_map(|pattern| glob::glob(&pattern)).flatten();
    files.flatten().take(MOST_FILES)
}
