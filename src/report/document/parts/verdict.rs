//! A verdict with its p-value, and what it means in plain words.

use crate::{
    report::{document::model::Block, numbers},
    stats::{
        Verdict,
        verdict::{FAIL_BELOW, SUSPICIOUS_BELOW},
    },
};

/// Below this p-value, a reader who knows other tests expects to be told something.
const CUSTOMARY_SIGNIFICANCE: f64 = 0.05;

/// `p = 0.03`, or `p below 1e-300`.
pub fn p_equals(p_value: f64) -> String {
    let equals = if p_value < numbers::SMALLEST_P_VALUE { "" } else { "= " };
    format!("p {equals}{}", numbers::p_value(p_value))
}

/// `scope` is empty, or says what the p-value covers, starting with a space.
pub fn verdict_line(p_value: f64, scope: &str) -> Block {
    Block::Verdict(Verdict::of(p_value), format!("({}{scope})", p_equals(p_value)))
}

/// Explains a small p-value, or else why an interval can miss in a run that passes.
/// `missed_at_confidence` is the confidence of an interval that missed its value, if any did.
pub fn verdict_meaning(p_value: f64, missed_at_confidence: Option<f64>) -> Option<Block> {
    let by_chance = "Chance alone strays this far";
    let suspicious = format!("\"suspicious\" begins below p = {SUSPICIOUS_BELOW}");
    Some(Block::Prose(match Verdict::of(p_value) {
        Verdict::Fail => format!(
            "{by_chance} less than once in a billion runs, so something is wrong; {suspicious}."
        ),
        Verdict::Suspicious => format!(
            "{by_chance} in at most 1 run in {}, so try again on new data; {suspicious}, and \
             \"fail\" below {FAIL_BELOW:e}.",
            one_in(p_value)
        ),
        Verdict::Pass if p_value < CUSTOMARY_SIGNIFICANCE => format!(
            "{by_chance} in at most 1 run in {}: unusual, but no proof of a fault; {suspicious}.",
            one_in(p_value)
        ),
        Verdict::Pass => format!(
            "An interval misses its value, as about 1 in {} does by chance alone; {suspicious}.",
            one_in(1.0 - missed_at_confidence?)
        ),
    }))
}

/// The N of "1 in N", to two significant digits.
fn one_in(chance: f64) -> String {
    let times: f64 = format!("{:.1e}", 1.0 / chance).parse().unwrap_or(1.0);
    numbers::grouped(times.round() as u64)
}
