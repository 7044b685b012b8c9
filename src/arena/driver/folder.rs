//! The bots in a folder: one for each program or script, and one for each folder that has any.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::program::{Program, ends_in, is_program, stem};
use crate::arena::console::{printable, warn};

/// Endings, and the words that run such a file.
const INTERPRETERS: [(&str, &str); 9] = [
    ("py", if cfg!(windows) { "python" } else { "python3" }),
    ("js mjs cjs", "node"),
    ("sh", "bash"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("lua", "lua"),
    ("php", "php"),
    ("java", "java"),
    ("jar", "java -jar"),
];
/// Of several files in a bot's folder, the first of these is run.
const MAIN_NAMES: [&str; 4] = ["run", "bot", "main", "engine"];

/// Each with its name, in the order of the names.
pub fn bots(folder: &Path) -> Result<Vec<(String, Program)>> {
    let (entries, mut entered) = (entries(folder)?, Vec::new());
    let programs = entries.iter().filter_map(|entry| program(entry));
    let modules = Vec::from_iter(programs.flat_map(|program| program.files().into_iter().skip(1)));
    let is_module = |entry: &Path| modules.iter().any(|module| module.starts_with(entry));
    for entry in &entries {
        let main = if entry.is_dir() { main_file(entry) } else { Some(entry.clone()) };
        match main.as_ref().and_then(|main| Some((program(main)?, greets(main)))) {
            Some((_, false)) if is_module(entry) => {}
            Some((program, _)) => {
                entered.push((entry, Program { owns_folder: entry.is_dir(), ..program }))
            }
            None => warn(format_args!("{} is passed over: it is nothing to run", entry.display())),
        }
    }
    let bots = Vec::from_iter(entered.iter().map(|(entry, program)| {
        let is_shared = entered.iter().filter(|(other, _)| stem(other) == stem(entry)).count() > 1;
        let whole = entry.file_name().unwrap_or_default().to_string_lossy();
        let name = if entry.is_dir() || is_shared { whole.trim().into() } else { stem(entry) };
        (printable(&name), program.clone())
    }));
    ensure!(!bots.is_empty(), "it holds no bot");
    Ok(bots)
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let entries = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<std::io::Result<Vec<_>>>()?;
    entries.retain(|entry| !stem(entry).starts_with('.') && !stem(entry).starts_with("__"));
    entries.sort();
    Ok(entries)
}

fn program(file: &Path) -> Option<Program> {
    let name = file.file_name().filter(|_| file.is_file())?.to_str()?;
    let mut words = match INTERPRETERS.iter().find(|(endings, _)| ends_in(file, endings)) {
        Some((_, interpreter)) => Vec::from_iter(interpreter.split(' ').map(String::from)),
        None => is_program(file).then(Vec::new)?,
    };
    words.push(format!("./{name}"));
    let (command, folder) = (words.remove(0), file.parent().map(Into::into));
    Some(Program { command, arguments: words, folder, owns_folder: false })
}

/// An archive that was unpacked often has the files one folder further down.
fn main_file(folder: &Path) -> Option<PathBuf> {
    let entries = entries(folder).ok()?;
    let rank = |file: &&PathBuf| {
        let named = MAIN_NAMES.iter().position(|name| stem(file).eq_ignore_ascii_case(name));
        (named.unwrap_or(MAIN_NAMES.len()), stem(file) != stem(folder), !greets(file))
    };
    let files = entries.iter().filter(|file| program(file).is_some());
    let Some(main) = files.clone().min_by_key(rank) else {
        return main_file(entries.first().filter(|it| entries.len() == 1 && !it.is_symlink())?);
    };
    if files.filter(|file| rank(file) == rank(&main)).count() > 1 {
        warn(format_args!("of several alike, {} is run; call the right one bot", main.display()));
    }
    Some(main.clone())
}

fn greets(file: &Path) -> bool {
    std::fs::read(file).is_ok_and(|bytes| bytes.windows(7).any(|word| word == b"readyok"))
}
