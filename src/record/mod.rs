//! A result: exact values beside counts, their verdict, and saving, loading and merging them.
//!
//! A [`Record`] is a game's [`ExactValues`] and any number of [`Part`]s, each the tallies of one
//! run or shard. Only the game, the parts and what they were judged against are read back from a
//! saved file. The verdict and the [`Race`]s that are shown are always worked out from those.
//!
//! Saved files must keep opening, so no serialised name may change.

mod doublings;
mod exact_values;
mod format;
mod history;
mod hypothesis;
mod json;
mod judge;
mod load;
mod merge;
pub(crate) mod order;
mod part;
mod piece;
mod race;
mod races;
mod reading;
mod result;
mod run_info;
mod save;
mod shard;
mod units;

pub(crate) use doublings::Doublings;
pub(crate) use exact_values::ExactValues;
pub(crate) use hypothesis::Hypothesis;
pub(crate) use judge::CheckedJudge;
pub use judge::{Judge, WorstCell};
pub(crate) use load::{Saved, SavedText};
pub(crate) use part::{Origin, Part};
pub use piece::Piece;
pub use race::{Bin, Distribution, Measurement, Outcome, Quantity, Race};
pub(crate) use reading::{Reading, SymbolCounts, Unfinished};
pub use result::Record;
pub use run_info::RunInfo;
pub(crate) use save::SaveFile;
pub use shard::Shard;
pub(crate) use units::{Share, Units};

pub use format::FORMAT;
pub(crate) use format::{NEWEST_FORMAT, format_of_game, format_of_rules};
