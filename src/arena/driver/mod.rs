//! Drives an engine process in any dialect, and trusts nothing that it says.

mod build;
mod connection;
mod error;
mod folder;
mod options;
mod output;
mod pipes;
mod player;
mod program;
mod proto;
mod sanmill;
mod spec;
mod transcript;

pub use build::{Build, Watch};
pub use connection::MoveReport;
pub use error::{DriverError, ForfeitReason, Forfeiture, OtherRules};
pub use output::ReportedScore;
pub use player::Player;
pub use program::is_launcher;
pub use spec::{Conditions, EngineSpec};
pub use transcript::DialogueLog;
