use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) const SUSPICIOUS_BELOW: f64 = 1e-4;
pub(crate) const FAIL_BELOW: f64 = 1e-9;

/// What a p-value says of the counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The p-value is 1e-4 or more.
    Pass,
    /// The p-value is below 1e-4.
    Suspicious,
    /// The p-value is below 1e-9.
    Fail,
}

impl Verdict {
    /// The verdict on a p-value that already covers all its comparisons.
    pub fn of(p_value: f64) -> Self {
        match p_value {
            ..FAIL_BELOW => Self::Fail,
            FAIL_BELOW..SUSPICIOUS_BELOW => Self::Suspicious,
            _ => Self::Pass,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// One p-value for several, however they depend on each other; `None` for none.
pub(crate) fn bonferroni(p_values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (count, least) =
        p_values.into_iter().fold((0.0, 1.0_f64), |(count, least), p| (count + 1.0, least.min(p)));
    (count > 0.0).then(|| (least * count).min(1.0))
}
