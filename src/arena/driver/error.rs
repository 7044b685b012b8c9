//! Why an engine gave no move.

/// What an engine can do wrong. Its text is the value of the `Termination` tag.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum ForfeitReason {
    #[strum(serialize = "illegal move")]
    IllegalMove,
    Crash,
    /// No answer at all.
    Hang,
    /// An answer that came too late.
    #[strum(serialize = "time forfeit")]
    Time,
}

/// What loses the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}: {detail}")]
pub struct Forfeiture {
    pub reason: ForfeitReason,
    pub detail: String,
    /// What the engine's author must know, if an illegal move shows it.
    pub advice: Option<&'static str>,
}

/// The engine runs, but plays another game than the referee.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OtherRules(pub String);

#[derive(Debug, thiserror::Error)]
pub enum DriverError {
    #[error(transparent)]
    Forfeit(Forfeiture),
    /// The engine cannot be run as asked. That is no result of a game.
    #[error(transparent)]
    Unusable(#[from] anyhow::Error),
    #[error("interrupted")]
    Stopped,
}

impl ForfeitReason {
    pub fn of(self, detail: String) -> Forfeiture {
        Forfeiture { reason: self, detail, advice: None }
    }

    pub(super) fn with(self, detail: String) -> DriverError {
        DriverError::Forfeit(self.of(detail))
    }
}
