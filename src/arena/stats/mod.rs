//! What results say about strength.
//!
//! The two games of a pair share their opening and so are not independent. All errors and
//! likelihoods are therefore taken from the pairs' points, not from single games.

mod elo;
mod rating;
mod results;
mod sprt;

pub use elo::Estimate;
pub use rating::{Anchor, MOST_PLAYERS, Rating, fit_ratings};
pub use results::{CrossTable, GameCounts, HeadToHead, PairCounts};
pub use sprt::{Sprt, SprtState};
