//! The rows of formulas in p, and the columns that compare a user's formulas with the exact values.

use super::cells::{CsvRow, or_empty, text};
use crate::exact::{CheckedClaims, ClosedForms};

/// A row for each player, and one for the draw.
pub fn race_rows(forms: &ClosedForms, comparison: Option<&CheckedClaims>) -> Vec<CsvRow> {
    let patterns = forms.game.patterns();
    let length = forms.length.as_ref();
    let mut rows = Vec::new();
    for (outcome, chance) in forms.chances[0].iter().enumerate() {
        let pattern = patterns.get(outcome);
        let mut row = vec![
            ("pattern", pattern.map_or("draw".into(), |pattern| text(pattern))),
            ("formula", chance.to_string()),
            ("waiting_time", or_empty(forms.waiting_times.get(outcome))),
            ("length", or_empty(length.map(|length| &length.mean))),
        ];
        if let Some(comparison) = comparison {
            add_comparison(&mut row, comparison, pattern);
        }
        row.push(("variance", or_empty(length.map(|length| &length.variance))));
        row.push((
            "mean_length",
            or_empty(length.and_then(|length| length.mean_by_outcome[outcome].as_ref())),
        ));
        rows.push(row);
    }
    rows
}

/// A row for each ordered pair.
pub fn table_rows(forms: &ClosedForms) -> Vec<CsvRow> {
    let patterns = forms.game.patterns();
    let mut rows = Vec::new();
    for (first, pattern) in patterns.iter().enumerate() {
        for (second, opponent) in patterns.iter().enumerate() {
            if let Some(formula) = forms.between(first, second) {
                rows.push(vec![
                    ("pattern", text(pattern)),
                    ("opponent", text(opponent)),
                    ("formula", formula.to_string()),
                ]);
            }
        }
    }
    rows
}

/// Adds what the user expected for `pattern`, or for the draw if that is `None`.
pub fn add_comparison(row: &mut CsvRow, comparison: &CheckedClaims, pattern: Option<&String>) {
    let claim = comparison.0.iter().find(|claim| claim.pattern.as_ref() == pattern);
    let differs_at = claim.and_then(|claim| claim.differs.as_ref()?.heads.as_ref());
    row.extend([
        ("expect", text(&or_empty(claim.map(|claim| &claim.expect)))),
        ("differs_at", or_empty(differs_at)),
        ("verdict", comparison.verdict().to_string()),
    ]);
}
