//! Turns the evidence of all the views into p-values.

use super::{TestResult, report::p_values, views::Evidence};
use crate::numbers::sorting::sort_by;

/// What one view has found so far, and in how much.
pub(super) struct Standing<'a> {
    pub name: String,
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

/// The strongest finding of each name, worst first. The views share the false alarms: equally by
/// name, and equally within a name.
pub(super) fn results(views: &[Standing]) -> Vec<TestResult> {
    let mut names = Vec::new();
    for view in views {
        if !names.contains(&&view.name) {
            names.push(&view.name);
        }
    }
    let weighed = |name: &&String| {
        let named = || views.iter().filter(|view| view.name == **name);
        let peak = named()
            .filter_map(|view| view.peak)
            .reduce(|best, next| if next.log > best.log { next } else { best })?;
        let log = peak.log - ((names.len() * named().count()) as f64).ln();
        let (p_value, log10_p_value) = p_values(log);
        let result = TestResult {
            name: name.to_string(),
            p_value,
            log10_p_value,
            finding: peak.finding.clone(),
            bytes: named().next()?.bytes,
        };
        Some((log, result))
    };
    // The logs rank even the findings whose p-values are all 1.
    let mut weighed: Vec<_> = names.iter().filter_map(weighed).collect();
    sort_by(&mut weighed, |(log, _), (other_log, _)| other_log.total_cmp(log));
    weighed.into_iter().map(|(_, result)| result).collect()
}
