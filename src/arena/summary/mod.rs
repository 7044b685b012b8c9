//! The standings of a match, and rating lists.

mod data;
mod missing;
mod text;

pub use data::{CountsSummary, MatchSummary, RatingList, Standings};
