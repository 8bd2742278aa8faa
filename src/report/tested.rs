//! Words for a generator test that its documents and pictures share.

use super::numbers;
use crate::battery::RngReport;

/// How much was read: `4 MiB`, or if there is a `count`, `128 decks`.
pub fn amount(report: &RngReport, bytes: u64, count: Option<u64>) -> String {
    count.map_or_else(
        || numbers::bytes(bytes),
        |count| numbers::counted(count, report.counted_thing()),
    )
}

#[cfg(feature = "pictures")]
pub fn verdict(report: &RngReport) -> String {
    let read = amount(report, report.bytes, report.count);
    let p_value = numbers::p_value_from_log(report.log10_p_value);
    format!("Verdict: {} on {read} (p = {p_value})", report.verdict)
}
