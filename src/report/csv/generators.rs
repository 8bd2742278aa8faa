//! The rows of `rng-test`.

use super::cells::{CsvRows, float, or_empty};
use crate::{battery::RngReport, sim::generators::Generator};

/// A row for each test of the battery.
pub fn test_rows(report: &RngReport) -> CsvRows<'_> {
    Box::new(report.tests.iter().map(|test| {
        vec![
            ("name", test.name.clone()),
            ("p_value", float(Some(test.p_value))),
            ("log10_p_value", float(Some(test.log10_p_value))),
            ("finding", test.finding.clone()),
            ("bytes", report.bytes.to_string()),
            ("seed", or_empty(report.seed)),
            ("verdict", report.verdict.to_string()),
            ("view_bytes", or_empty(test.bytes)),
            ("battery", report.battery.to_string()),
            ("streams", report.streams.to_string()),
            ("count", or_empty(report.count)),
        ]
    }))
}

/// A row for each built-in generator.
pub fn list_rows() -> CsvRows<'static> {
    Box::new(Generator::all().iter().map(|rng| {
        vec![
            ("name", rng.to_string()),
            ("word", rng.word_bits().to_string()),
            ("description", rng.description().into()),
        ]
    }))
}
