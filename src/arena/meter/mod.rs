//! The error meter: how often an engine gives away value where it can.

mod measure;
mod positions;
mod report;
mod sample;

pub use measure::Meter;
pub use positions::{COLUMNS, FORMAT, FORMAT_COLUMN, read_positions};
pub use sample::Sampler;
