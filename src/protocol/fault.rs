//! What can go wrong in a dialogue.

use super::lines::LONGEST_LINE;
use crate::words::quoted;
use crate::{PositionTextError, Reason, Refusal, Warning};

/// Something that the session refuses.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    /// A move, an entry or a position.
    #[error(transparent)]
    Game(#[from] Refusal),
    /// Anything else, with the token at fault.
    #[error("{0}: {1}")]
    Dialogue(String, Cause),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum Cause {
    #[error("the line is not UTF-8")]
    NotUtf8,
    #[error("the line is too long, over {} MiB", LONGEST_LINE >> 20)]
    LineTooLong,
    #[error("unknown command; help lists them")]
    UnknownCommand,
    #[error("expected {0}")]
    Syntax(String),
    #[error("the position is invalid; send another or start a new game")]
    NoPosition,
    #[error("there is nothing to take back")]
    NothingToUndo,
    #[error("unknown option")]
    UnknownOption,
    #[error("{0}")]
    BadOptionValue(String),
    #[error("too many commands wait behind the search, so it ends")]
    Backlog,
    #[error("{0}")]
    Shortage(String),
    #[error("{0}")]
    DamagedTable(String),
}

impl Fault {
    pub fn new(token: &str, cause: Cause) -> Self {
        Self::Dialogue(quoted(token), cause)
    }

    /// The word for this kind of fault in every release, with its points, sides and numbers.
    pub fn code(&self) -> String {
        let refusal = match self {
            Self::Dialogue(_, cause) => return <&str>::from(cause).to_owned(),
            Self::Game(refusal) => refusal,
        };
        let (code, details) = refusal.reason.code(refusal.notation());
        // Those of an unreadable position are prose.
        let is_prose =
            matches!(refusal.reason, Reason::BadPosition(PositionTextError::Field { .. }));
        details.iter().filter(|_| !is_prose).fold(code.to_owned(), |all, word| all + " " + word)
    }
}

impl From<Warning> for Fault {
    fn from(warning: Warning) -> Self {
        let text = warning.to_string();
        match warning {
            Warning::Hash { .. } => Self::new("Hash", Cause::Shortage(text)),
            Warning::Threads { .. } => Self::new("Threads", Cause::Shortage(text)),
            _ => Self::new("TablePath", Cause::DamagedTable(text)),
        }
    }
}
