//! From an experiment to its record: planning, driving units over threads, judging, saving, merging.

mod driver;
mod experiment;
mod json;
mod judge;
mod load;
mod merge;
mod part;
mod plan;
mod race;
mod record;
mod resume;
mod save;
mod schedule;
mod size;
mod streamed;

pub use experiment::Experiment;
pub use judge::{Judge, WorstCell};
pub(crate) use load::read_result;
pub use part::Shard;
pub use plan::{Plan, Progress};
pub use race::{Bin, Distribution, Measurement, Outcome, Quantity, Race};
pub use record::{Piece, Record, RunInfo};
pub use size::Size;

/// The version of the JSON that is printed and saved.
pub const FORMAT: u32 = 1;
