//! A Monte Carlo engine for Penney's game: players name patterns of heads and tails, and the first
//! to appear wins. It plays billions of games a second, and puts each rate beside its exact value.
//!
//! ```
//! use penney::{Experiment, Game, Verdict};
//!
//! let record = Experiment::new(Game::new(["HHH", "THH"])?).games(1_000_000).seed(1).run()?;
//! let second = &record.race().players[1];
//! assert_eq!(second.exact.as_ref().unwrap().to_string(), "7/8");
//! assert!((second.measured.unwrap().rate.unwrap() - 0.875).abs() < 0.002);
//! assert_eq!(record.verdict(), Some(Verdict::Pass));
//! # Ok::<(), penney::Error>(())
//! ```
//!
//! | To | Start from |
//! |---|---|
//! | Do anything that the command does, by its options' names, in any format | [`Request`] |
//! | Name a game, with a biased coin, a die or a deck, or a table of all pairs | [`Setup`] |
//! | Get its exact odds | [`Record::exact`], [`Series`], [`Sweep`], [`Blackboard`], [`RaceGraph`] |
//! | Simulate it, save it, split it, or play it on recorded flips | [`Experiment`] |
//! | Add up saved results | [`Record::merge`] |
//! | Choose a pattern | [`Replies`], [`Openings`] |
//! | Test a random number generator | [`RngTest`] |
//!
//! Only `cli::run` prints or handles signals. Without default features the crate is the engine and
//! JSON; `reports`, `pictures`, `configs`, `cli` and `gpu` add the rest.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod battery;
#[cfg(feature = "cli")]
pub mod cli;
mod error;
mod exact;
mod game;
mod input;
mod limits;
mod live;
mod numbers;
mod options;
mod record;
mod report;
mod request;
mod run;
mod sim;
mod stats;
mod system;

pub use battery::{
    Look, RangeBand, RangeCounts, RngReport, RngRun, RngTest, ShuffleCounts, TestResult,
};
pub use error::{Error, Fault, Result};
pub use exact::{
    Blackboard, EvenPoint, GraphEdge, GraphState, GraphTarget, LeadingNumber, Opening, Openings,
    RaceGraph, Replies, Reply, Series, Sweep, SweepRow,
};
pub use game::{Game, Rules, Score, Setup, Source};
pub use input::{BitStream, InputFormat, Layout, ReadAs, Recording};
pub use live::{Dealer, PlayedGame, Tosses};
pub use numbers::fraction::Fraction;
pub use record::{
    Bin, Distribution, FORMAT, Judge, Measurement, Outcome, Piece, Quantity, Race, Record, RunInfo,
    Shard, WorstCell,
};
pub use report::Format;
pub use request::{Answer, Decks, Event, Request, Snapshot, Value, keywords};
pub use run::{Experiment, Plan, Progress, Size};
pub use sim::{Backend, generators::Generator};
pub use stats::Verdict;
pub use system::{location::Memory, stop::Stop};
