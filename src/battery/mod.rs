//! The generator test: several views of one stream, each a set of bets that a good generator
//! makes fair.
//!
//! A view reports the wealth of its best gambler over the number of its gamblers: an e-value, which
//! stays valid however often it is looked at. The views share bits, so each gets an equal, fixed
//! share of the false alarms (Bonferroni); their e-values are never multiplied.

mod lineup;
mod panel;
mod report;
mod runner;
mod scheduled;
mod streams;
mod stretch;
mod views;
mod word;

pub use report::{Look, RngReport, RngRun, TestResult};
pub use runner::RngTest;
