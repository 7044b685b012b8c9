//! The protocol of `protocol.md`: line → [`Command`] → session → engine → [`Reply`] → line.

mod command;
mod daemon;
mod dialect;
mod fault;
mod inbox;
mod lines;
mod options;
mod parse;
mod print;
mod reply;
mod session;
mod table_path;

use command::{Command, Go, Query};
pub use daemon::run_daemon;
use dialect::{Dialect, Style};
use fault::Cause;
pub use fault::Fault;
pub use options::Options;
use reply::{Domain, Played, Reply, Response};
pub use table_path::TablePath;
