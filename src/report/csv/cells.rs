//! A row of named cells, and how values are written in them.

use std::fmt::Display;

use crate::numbers::fraction::Fraction;
pub(super) use crate::system::spreadsheet::text;

/// Each cell, after the name of its column. All rows of one experiment have the same columns.
pub type CsvRow = Vec<(&'static str, String)>;
/// Rows are made as they are written, since a table of all pairs can have millions.
pub type CsvRows<'a> = Box<dyn Iterator<Item = CsvRow> + 'a>;

/// The names of the columns that describe one outcome. A row about a pair has two such sets.
pub struct OutcomeColumns {
    pub exact: &'static str,
    pub probability: &'static str,
    pub count: &'static str,
    pub rate: &'static str,
    pub interval_low: &'static str,
    pub interval_high: &'static str,
}

pub const WIN: &OutcomeColumns = &OutcomeColumns {
    exact: "exact",
    probability: "probability",
    count: "count",
    rate: "rate",
    interval_low: "interval_low",
    interval_high: "interval_high",
};

pub const DRAW: &OutcomeColumns = &OutcomeColumns {
    exact: "draw_exact",
    probability: "draw_probability",
    count: "draw_count",
    rate: "draw_rate",
    interval_low: "draw_interval_low",
    interval_high: "draw_interval_high",
};

pub fn or_empty(value: Option<impl Display>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}

/// All the digits of a float, or an empty cell if it is missing or not finite.
pub fn float(value: Option<f64>) -> String {
    value.filter(|value| value.is_finite()).map_or_else(String::new, |value| format!("{value:?}"))
}

/// Adds an exact chance, as a fraction and as a float.
pub fn add_chance(row: &mut CsvRow, columns: &OutcomeColumns, chance: &Fraction) {
    row.push((columns.exact, chance.to_string()));
    row.push((columns.probability, float(Some(chance.to_f64()))));
}
