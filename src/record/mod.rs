//! A result: exact values beside counts, their verdict, and saving, loading and merging them.

mod doublings;
mod exact_values;
mod hypothesis;
mod json;
mod judge;
mod load;
mod merge;
pub(crate) mod order;
mod part;
mod race;
mod races;
mod reading;
mod result;
mod save;

pub(crate) use doublings::Doublings;
pub(crate) use exact_values::ExactValues;
pub(crate) use hypothesis::Hypothesis;
pub use judge::{Judge, WorstCell};
pub(crate) use load::{Saved, SavedText};
pub use part::Shard;
pub(crate) use part::{Origin, Part, Units};
pub use race::{Bin, Distribution, Measurement, Outcome, Quantity, Race};
pub(crate) use reading::{Reading, SymbolCounts, Unfinished};
pub use result::{Piece, Record, RunInfo};
pub(crate) use save::SaveFile;

/// The version of the JSON that is printed and saved.
pub const FORMAT: u32 = 1;
