//! Intervals, p-values and verdicts. Numbers only.

mod binomial;
mod evidence;
mod excess;
mod interval;
mod law;
mod table;
mod total;
mod urn;
pub(crate) mod verdict;

pub(crate) use binomial::{Chance, count_p_value};
pub(crate) use evidence::{fair_bets_log_evidence, histogram_log_evidence};
pub(crate) use excess::Excess;
pub(crate) use interval::{normal_quantile, rate_interval};
pub(crate) use law::{GeometricTail, Law};
#[cfg(test)]
pub(crate) use table::table_log_wealth;
pub(crate) use table::{Hits, table_log_evidence};
pub(crate) use total::Total;
pub(crate) use urn::Urn;
pub use verdict::Verdict;
pub(crate) use verdict::bonferroni;
