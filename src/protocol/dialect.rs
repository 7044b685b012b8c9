//! The three dialects, and how a session writes its replies.

use crate::Notation;

/// A frontend's flavour of the protocol. All read the same commands; they differ in their
/// defaults and in how replies are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Uci,
    /// The Universal Game Interface of cutegames.
    Ugi,
    /// The Generic Board Game Protocol of Nine-Morris-3D.
    Gbgp,
}

impl Dialect {
    /// The word that opens the handshake; with `ok` after it, it closes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Uci => "uci",
            Self::Ugi => "ugi",
            Self::Gbgp => "gbgp",
        }
    }
}

/// All that is needed to turn a reply into text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub dialect: Dialect,
    pub notation: Notation,
    pub shows_chances: bool,
    pub shows_fault_codes: bool,
}
