//! Drives an engine process in any dialect, and trusts nothing that it says.

mod connection;
mod error;
mod options;
mod output;
mod pipes;
mod player;
mod program;
mod proto;
mod sanmill;
mod spec;
mod transcript;

pub use error::{DriverError, ForfeitReason, Forfeiture};
pub use output::ReportedScore;
pub use player::{MoveReport, Player};
pub use program::Build;
pub use spec::{Conditions, EngineSpec};
pub use transcript::DialogueLog;
