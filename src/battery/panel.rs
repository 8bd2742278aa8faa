//! All the views together: feeding them, and turning their evidence into p-values.

use super::{
    Look, TestResult, lineup, report::p_values, scheduled::ScheduledView, stretch::Stretch,
    word_size::WordSize,
};
use crate::{
    numbers::{bits::Bits, sorting::sort_by},
    stats::Verdict,
    system::threads,
};

/// All the views, which share the false alarms: equally by name, and equally within a name.
pub(super) struct Panel {
    views: Vec<ScheduledView>,
    /// Each name once, in the lineup's order.
    names: Vec<&'static str>,
    stretch: Stretch,
    word_size: WordSize,
}

impl Panel {
    pub fn new(word_sizes: &[WordSize], streams: usize) -> Self {
        let views = lineup::views(word_sizes, streams);
        let mut names = Vec::new();
        for view in &views {
            if !names.contains(&view.name) {
                names.push(view.name);
            }
        }
        Self { views, names, stretch: Stretch::new(word_sizes), word_size: word_sizes[0] }
    }

    /// Reads the next part of each stream.
    pub fn read(&mut self, streams: Vec<Bits>, is_look: bool) {
        self.stretch.advance(streams, is_look);
        let stretch = &self.stretch;
        threads::for_each(&mut self.views, |(_, view)| {
            view.read(stretch);
            if is_look {
                view.look();
            }
        });
    }

    /// The strongest finding of each name, worst first.
    pub fn results(&self) -> Vec<TestResult> {
        let mut weighed: Vec<_> =
            self.names.iter().filter_map(|name| self.result_of(name)).collect();
        sort_by(&mut weighed, |(log, _), (other_log, _)| other_log.total_cmp(log));
        weighed.into_iter().map(|(_, result)| result).collect()
    }

    /// The log e-value and the result of the strongest finding of the views called `name`. The log
    /// ranks even the findings whose p-values are all 1.
    fn result_of(&self, name: &str) -> Option<(f64, TestResult)> {
        let named = || self.views.iter().filter(|view| view.name == name);
        let peak = named()
            .filter_map(|view| view.peak.as_ref())
            .reduce(|best, next| if next.log > best.log { next } else { best })?;
        let shares = self.names.len() * named().count();
        let log = peak.log - (shares as f64).ln();
        let (p_value, log10_p_value) = p_values(log);
        let result = TestResult {
            name: name.to_string(),
            p_value,
            log10_p_value,
            finding: peak.finding.clone(),
            bytes: named().next().map(|view| self.word_size.bytes(view.bits_read)),
        };
        Some((log, result))
    }

    /// The state of the test after `bytes`.
    pub fn look(&self, bytes: u64) -> Look {
        let (p_value, log10_p_value) =
            self.results().first().map_or((1.0, 0.0), |worst| (worst.p_value, worst.log10_p_value));
        Look { bytes, p_value, log10_p_value, verdict: Verdict::of(p_value) }
    }

    /// What the user might do, from the first view that has anything to suggest.
    pub fn advice(&self) -> Option<String> {
        self.views.iter().find_map(|view| view.peak.as_ref()?.advice.clone())
    }
}
