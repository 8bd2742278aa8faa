//! Turns the evidence of all the views into p-values.

use super::{TestResult, report::p_values, views::Evidence};
use crate::numbers::sorting::sort_by;

/// What one view has found so far, and in how much.
pub(super) struct Standing<'a> {
    pub name: String,
    /// Its name's share of the false alarms, against those of the other names.
    pub weight: u32,
    pub peak: Option<&'a Evidence>,
    pub bytes: Option<u64>,
}

/// Makes `now` the `peak`, unless that is stronger. A peak that is no evidence at all is not worth
/// keeping over a later, fuller finding.
pub(super) fn raise_peak(peak: &mut Option<Evidence>, now: Evidence) {
    if !peak.as_ref().is_some_and(|peak| peak.log > now.log.max(0.0)) {
        *peak = Some(now);
    }
}

/// The strongest finding of each name, worst first. The views share the false alarms: by weight
/// among the names, and equally within a name.
pub(super) fn results(views: &[Standing]) -> Vec<TestResult> {
    let mut first_of_each_name: Vec<&Standing> = Vec::new();
    for view in views {
        if first_of_each_name.iter().all(|first| first.name != view.name) {
            first_of_each_name.push(view);
        }
    }
    let all_weights: u32 = first_of_each_name.iter().map(|first| first.weight).sum();
    let weighed = |first: &&Standing| {
        let named = || views.iter().filter(|view| view.name == first.name);
        let peak = named()
            .filter_map(|view| view.peak)
            .reduce(|best, next| if next.log > best.log { next } else { best })?;
        let share = f64::from(first.weight) / f64::from(all_weights) / named().count() as f64;
        let log = peak.log + share.ln();
        let (p_value, log10_p_value) = p_values(log);
        let result = TestResult {
            name: first.name.clone(),
            p_value,
            log10_p_value,
            finding: peak.finding.clone(),
            bytes: first.bytes,
        };
        Some((log, result))
    };
    // The logs rank even the findings whose p-values are all 1.
    let mut weighed: Vec<_> = first_of_each_name.iter().filter_map(weighed).collect();
    sort_by(&mut weighed, |(log, _), (other_log, _)| other_log.total_cmp(log));
    weighed.into_iter().map(|(_, result)| result).collect()
}
