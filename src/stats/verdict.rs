//! Turns p-values into a pass, a suspicion or a failure.

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) const SUSPICIOUS_BELOW: f64 = 1e-4;
pub(crate) const FAIL_BELOW: f64 = 1e-9;

/// What a p-value says of the counts.
///
/// ```
/// use penney::Verdict;
///
/// assert_eq!(Verdict::of(0.01), Verdict::Pass);
/// assert_eq!(Verdict::of(1e-6), Verdict::Suspicious);
/// assert_eq!(Verdict::of(1e-12), Verdict::Fail);
/// ```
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
    let mut count = 0.0;
    let mut least = 1.0_f64;
    for p_value in p_values {
        count += 1.0;
        least = least.min(p_value);
    }
    (count > 0.0).then(|| (least * count).min(1.0))
}
