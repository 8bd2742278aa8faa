//! Words that the findings on numbers and decks share.

use crate::{numbers::digits::grouped, stats::Hits};

/// A count that is no whole number, to two digits or else to the unit: `0.031`, `7.7`, `1,300`.
pub(super) fn about(count: f64) -> String {
    if count >= 10.0 || count == 0.0 {
        grouped(count.round() as u64)
    } else if count < 1e-4 {
        format!("{count:.1e}")
    } else {
        format!("{count:.*}", (1.0 - count.log10().floor()) as usize)
    }
}

/// `what` happened so often: `7 came 1,532 times, expected 1,300`.
pub(super) fn happened(what: &str, hits: Hits) -> String {
    let times = if hits.seen == 1.0 { "time" } else { "times" };
    // Two numbers side by side would read as one.
    let colon = if what.ends_with(|last: char| last.is_ascii_digit()) { ":" } else { "" };
    format!(
        "{what}{colon} {} {times}, expected {}",
        grouped(hits.seen as u64),
        about(hits.expected)
    )
}

/// A ratio, with just enough digits to show how far it is from 1: `1.5`, `1.024`, `0.5`.
pub(super) fn ratio(ratio: f64) -> String {
    let decimals = (1.0 - (ratio - 1.0).abs().log10().floor()).clamp(0.0, 9.0) as usize;
    let digits = format!("{ratio:.decimals$}");
    if decimals > 0 { digits.trim_end_matches('0').trim_end_matches('.').into() } else { digits }
}

/// The `finding`, and then its usual `cause` if it has one.
pub(super) fn with_cause(finding: String, cause: Option<&str>) -> String {
    cause.map_or(finding.clone(), |cause| format!("{finding}; {cause}"))
}

/// The `finding`, with any `diagnosis` in place of its own cause, unless that was fitted.
pub(super) fn with_diagnosis(finding: String, diagnosis: Option<&str>) -> String {
    match (finding.split_once("; "), diagnosis) {
        (Some((_, cause)), _) if cause.starts_with("that fits") => finding,
        (Some((seen, _)), Some(diagnosis)) => format!("{seen}; {diagnosis}"),
        _ => with_cause(finding, diagnosis),
    }
}

/// The finding of an urn whose counts had `spread` times the variance that they should.
pub(super) fn unevenness(things: &str, spread: f64) -> String {
    let how = if spread < 1.0 { "evenly" } else { "unevenly" };
    let finding = format!(
        "{things} came too {how}: their counts had {} times the expected variance",
        ratio(spread)
    );
    with_cause(
        finding,
        (spread < 0.5).then_some("they may be dealt from a bag, or come in a cycle"),
    )
}
