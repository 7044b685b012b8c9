//! The error meter: how often an engine gives away value where it can.

mod measure;
mod positions;
mod report;
mod sample;

pub use measure::{Meter, limit_series};
pub use positions::{read_positions, write_positions};
pub use sample::Sampler;
