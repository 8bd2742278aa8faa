use super::{Evidence, Look, Stretch, TestResult, View, Word, report::p_values, views};
use crate::{Verdict, threads};

/// All the views of one stream, each with the strongest evidence that it has had at any look.
pub(super) struct Panel(Vec<(Box<dyn View>, Option<Evidence>)>);

impl Panel {
    pub fn new(word: Word) -> Self {
        Self(views(word).into_iter().map(|view| (view, None)).collect())
    }

    pub fn read(&mut self, stretch: &Stretch, is_look: bool) {
        threads::for_each(&mut self.0, |(_, (view, peak))| {
            view.read(stretch);
            if is_look {
                // A peak that is no evidence at all is not worth keeping over a later, fuller finding.
                *peak = match (peak.take(), view.evidence()) {
                    (Some(earlier), Some(now)) if earlier.log > now.log.max(0.0) => Some(earlier),
                    (earlier, now) => now.or(earlier),
                };
            }
        });
    }

    /// Each view's peak, strongest first.
    fn peaks(&self) -> Vec<(&'static str, &Evidence)> {
        let mut peaks: Vec<_> =
            self.0.iter().filter_map(|(view, peak)| Some((view.name(), peak.as_ref()?))).collect();
        peaks.sort_by(|a, b| b.1.log.total_cmp(&a.1.log));
        peaks
    }

    /// The p-value of one view's evidence, and its log, once the views have shared the false alarms.
    fn p_values(&self, log_evidence: f64) -> (f64, f64) {
        p_values(log_evidence - (self.0.len() as f64).ln())
    }

    /// The state of the test after `bytes`.
    pub fn look(&self, bytes: u64) -> Look {
        let (p_value, log10_p_value) =
            self.p_values(self.peaks().first().map_or(0.0, |(_, peak)| peak.log));
        Look { bytes, p_value, log10_p_value, verdict: Verdict::of(p_value) }
    }

    pub fn results(&self) -> Vec<TestResult> {
        let result = |(name, peak): (&str, &Evidence)| {
            let (p_value, log10_p_value) = self.p_values(peak.log);
            TestResult { name: name.into(), p_value, log10_p_value, finding: peak.finding.clone() }
        };
        self.peaks().into_iter().map(result).collect()
    }

    pub fn advice(&self) -> Option<String> {
        self.peaks().into_iter().find_map(|(_, peak)| peak.advice.clone())
    }
}
