use super::{
    Look, TestResult, lineup, report::p_values, scheduled::ScheduledView, stretch::Stretch,
    word::Word,
};
use crate::{numbers::bits::Bits, stats::Verdict, system::threads};

/// All the views, which share the false alarms: equally by name, and equally within a name.
pub(super) struct Panel {
    views: Vec<ScheduledView>,
    names: Vec<&'static str>,
    stretch: Stretch,
    word: Word,
}

impl Panel {
    pub fn new(words: &[Word], streams: usize) -> Self {
        let views = lineup::views(words, streams);
        let mut names = Vec::new();
        for view in &views {
            if !names.contains(&view.name) {
                names.push(view.name);
            }
        }
        Self { views, names, stretch: Stretch::new(words), word: words[0] }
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
        let result = |name: &&str| {
            let named = || self.views.iter().filter(|view| view.name == *name);
            let peak = named()
                .filter_map(|view| view.peak.as_ref())
                .reduce(|best, next| if next.log > best.log { next } else { best })?;
            let log = peak.log - ((self.names.len() * named().count()) as f64).ln();
            let (p_value, log10_p_value) = p_values(log);
            let bytes = named().next().map(|view| self.word.bytes(view.bits_read));
            Some((
                log,
                TestResult {
                    name: name.to_string(),
                    p_value,
                    log10_p_value,
                    finding: peak.finding.clone(),
                    bytes,
                },
            ))
        };
        let mut results: Vec<(f64, TestResult)> = self.names.iter().filter_map(result).collect();
        results.sort_by(|a, b| b.0.total_cmp(&a.0));
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// The state of the test after `bytes`.
    pub fn look(&self, bytes: u64) -> Look {
        let (p_value, log10_p_value) =
            self.results().first().map_or((1.0, 0.0), |worst| (worst.p_value, worst.log10_p_value));
        Look { bytes, p_value, log10_p_value, verdict: Verdict::of(p_value) }
    }

    pub fn advice(&self) -> Option<String> {
        self.views.iter().find_map(|view| view.peak.as_ref()?.advice.clone())
    }
}
