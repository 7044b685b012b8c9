//! Patterns such as `part-*.pgn`, which the shells of Windows leave to the program.

use std::path::PathBuf;

/// `paths`, each pattern replaced by its files in order. One that fits none stays, to be named in
/// an error.
pub fn expand(paths: &[PathBuf]) -> Vec<PathBuf> {
    let files_of = |path: &PathBuf| {
        let pattern = path.to_str().filter(|_| !path.exists());
        let found = pattern.and_then(|pattern| glob::glob(pattern).ok()).into_iter().flatten();
        let files: Vec<_> =
            found.map(|file| file.unwrap_or_else(|error| error.path().into())).collect();
        if files.is_empty() { vec![path.clone()] } else { files }
    };
    paths.iter().flat_map(files_of).collect()
}
