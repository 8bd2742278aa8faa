//! One file for each command: its arguments, and the library calls that they stand for.

mod best;
mod completions;
mod merge;
mod odds;
mod play;
mod rng_test;
mod run;
mod sim;
mod table;

pub use best::Best;
pub use completions::Completions;
pub use merge::Merge;
pub use odds::Odds;
pub use play::Play;
pub use rng_test::RngTest;
pub use run::Run;
pub use sim::Sim;
pub use table::Table;
