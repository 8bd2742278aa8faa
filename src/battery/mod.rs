//! The generator test: several views of one stream, each a set of bets that a good generator
//! makes fair.
//!
//! A view reports the wealth of its best gambler over the number of its gamblers: an e-value, which
//! stays valid however often it is looked at. The views share bits, so each gets a fixed
//! share of the false alarms (Bonferroni); their e-values are never multiplied.
//!
//! A gambler starts with a wealth of 1. If her bets are fair, the chance that she ever holds `w`
//! is at most `1/w`, so one over an e-value is a p-value.
//!
//! `rng_test` is the way in. Its `runner` takes the `streams` from the `bit_feed` a `stretch` at a
//! time, and hands each to the `panel`. That holds the `views` which the `lineup` lists, each
//! `scheduled` to read always or now and then, and its `reading` is cut into jobs for the threads.
//! At each doubling of the length there is a *look*: the views weigh what they have read, their
//! `standing` becomes a p-value, and the test ends if the verdict is `fail`. The result is a
//! `report`. `values` has the feed and panel for numbers in a range and for shuffles.

mod bit_feed;
mod lineup;
mod panel;
mod reading;
mod report;
mod rng_test;
mod runner;
mod scheduled;
mod standing;
mod streams;
mod stretch;
mod values;
mod views;
mod word_size;

pub use report::{Look, RangeBand, RangeCounts, RngReport, RngRun, ShuffleCounts, TestResult};
pub use rng_test::RngTest;
