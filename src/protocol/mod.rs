//! The protocol of `protocol.md`: line → [`Command`] → session → engine → [`Reply`] → line.

mod command;
mod connection;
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

pub use command::{Command, Go, Query};
pub use connection::Connection;
pub use daemon::run_daemon;
pub use dialect::{Dialect, Style};
pub use fault::{Cause, Fault};
pub use options::Options;
pub use reply::{Domain, Played, Reply, Response};
pub use table_path::TablePath;

pub use crate::rules::Wdl as Verdict;
