//! The standings of any games, as text, JSON, CSV and a page.

mod data;
mod export;
mod missing;
mod text;

pub use data::{CountsSummary, Standings, Summary};
pub use export::StandingsFiles;
