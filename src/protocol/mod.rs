//! The protocol of `protocol.md`: line → [`Command`] → session → engine → [`Reply`] → line.

mod command;
mod connection;
mod daemon;
mod diagram;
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

pub use crate::rules::Wdl as Verdict;
pub use command::{Command, Go, MoveTokens, Query};
pub use connection::Connection;
pub use daemon::run_daemon;
pub use diagram::diagram;
pub use dialect::{Dialect, Style};
pub use fault::{Cause, Fault};
pub use lines::{line_text, read_line};
pub use options::Options;
pub use parse::{parse_entry, words};
pub use reply::{Domain, Played, Reply, Response};
