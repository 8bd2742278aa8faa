//! Intervals, p-values and verdicts. Numbers only.

mod binomial;
mod evidence;
mod interval;
mod law;
pub(crate) mod verdict;

pub(crate) use binomial::{Chance, count_p_value};
pub(crate) use evidence::{fair_bets_log_evidence, histogram_log_evidence};
pub(crate) use interval::{normal_quantile, rate_interval};
pub(crate) use law::{GeometricTail, Law};
pub use verdict::Verdict;
pub(crate) use verdict::bonferroni;
