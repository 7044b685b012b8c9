//! The value of the `TablePath` option.

use std::path::{Path, PathBuf};

use crate::words::quoted;
use crate::{Rules, Tables};

/// Where the tables are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum TablePath {
    #[default]
    Usual,
    Nowhere,
    Folder(PathBuf),
}

impl TablePath {
    const NONE: &str = "none";

    pub fn read(text: &str) -> Result<Self, String> {
        // UCI frontends send a cleared text as `<empty>`.
        if ["", "<empty>", Self::NONE].iter().any(|word| word.eq_ignore_ascii_case(text)) {
            Ok(Self::Nowhere)
        } else if text == Self::Usual.text() {
            // Frontends send the default back, also before anything is solved.
            Ok(Self::Usual)
        } else if Path::new(text).is_dir() {
            Ok(Self::Folder(text.into()))
        } else {
            Err(format!(
                "\"{}\" is not a folder; name one that `muehle solve` wrote, or none",
                quoted(text)
            ))
        }
    }

    pub fn folder(&self) -> Option<PathBuf> {
        match self {
            Self::Usual => Tables::default_folder(),
            Self::Nowhere => None,
            Self::Folder(folder) => Some(folder.clone()),
        }
    }

    /// What to tell a user who has named a folder with no set for `rules`.
    pub fn note(&self, rules: Rules) -> Option<String> {
        let Self::Folder(folder) = self else { return None };
        let (set, plies, name) = (rules.name(), rules.draw_plies(), quoted(&self.text()));
        Tables::new(Some(folder), rules).folder().is_none().then(|| {
            format!(
                "no set of tables in {name} fits {set} with {plies} draw plies; \
                 `muehle solve --rules {set} --draw-plies {plies}` makes one"
            )
        })
    }

    pub fn text(&self) -> String {
        self.folder().map_or(Self::NONE.to_owned(), |folder| folder.display().to_string())
    }
}
