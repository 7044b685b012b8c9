//! Who plays: a name with one build.

use serde::{Deserialize, Serialize};

use super::driver::{Build, is_launcher};

/// PGN readers pass over a line that begins with `%`.
pub const NOTICE: &str = "% muehle match: ";

/// Of another program's player only the name is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub setup: String,
    pub build: Option<Build>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[strum(to_string = "has left; its games stay in the file but do not count")]
    Withdrawn,
    #[strum(to_string = "has changed; its old games stay in the file but do not count")]
    Replaced,
    #[strum(to_string = "is back, and its games count again")]
    Returned,
}

/// A line between games, which says whether an entrant's games above it count.
#[derive(Serialize, Deserialize)]
pub struct Notice {
    pub status: Status,
    pub entrant: Entrant,
}

impl Entrant {
    /// Whether all that is known of both agrees.
    pub fn is(&self, other: &Self) -> bool {
        let same_build = |(own, theirs): (Build, Build)| match own.whole.zip(theirs.whole) {
            Some((own, theirs)) => own == theirs,
            // Format 1 has no checksum of the whole.
            None => {
                let command = self.setup.trim_start_matches("cmd=").split(' ').next();
                let is_launched =
                    own.script.or(theirs.script).and(command).is_some_and(is_launcher);
                self.setup == other.setup
                    && own.script.zip(theirs.script).is_none_or(|(own, theirs)| own == theirs)
                    && (is_launched || own.program == theirs.program)
            }
        };
        self.name == other.name && self.build.zip(other.build).is_none_or(same_build)
    }

    /// Tells it from other builds of its name.
    pub fn checksum(&self) -> Option<String> {
        let Build { program, script, whole } = self.build?;
        let parts = program ^ script.unwrap_or(0) ^ crc32fast::hash(self.setup.as_bytes());
        Some(format!("{:08x}", whole.unwrap_or(parts)))
    }
}

impl Notice {
    pub fn line(&self) -> serde_json::Result<String> {
        Ok(format!("{NOTICE}{}\n\n", serde_json::to_string(self)?))
    }
}
