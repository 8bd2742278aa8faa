//! Tidy CSV: one row an outcome, with the JSON's names as columns.

mod cells;
mod formulas;
mod generators;
mod records;
mod strategy;

use std::{io, iter::once};

use cells::{CsvRow, CsvRows, text};

use crate::{
    report::{Findings, Report},
    system::threads::Threads,
};

pub fn write(report: &Report, out: &mut impl io::Write) -> io::Result<()> {
    let threads = &Threads::new(report.threads).map_err(io::Error::other)?;
    let columns = columns(&report.findings, threads);
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(&columns).map_err(io_error)?;
    for row in rows(&report.findings, threads) {
        let written = if row.iter().map(|(column, _)| column).eq(&columns) {
            writer.write_record(row.iter().map(|(_, cell)| cell))
        } else {
            // The experiments of a batch differ in their columns.
            writer.write_record(columns.iter().map(|column| cell_under(column, &row)))
        };
        written.map_err(io_error)?;
    }
    writer.flush()
}

/// The csv crate's own conversion would hide a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}

fn cell_under<'a>(wanted: &str, row: &'a CsvRow) -> &'a str {
    row.iter().find(|(column, _)| *column == wanted).map_or("", |(_, cell)| cell)
}

/// The columns of the first row. A batch has those of all its experiments, each only once.
fn columns(findings: &Findings, threads: &Threads) -> Vec<&'static str> {
    let mut names = Vec::new();
    if let Findings::Batch(batch) = findings {
        names.push("experiment");
        for (_, report) in &batch.results {
            names.extend(columns(&report.findings, threads));
        }
    } else if let Some(first_row) = rows(findings, threads).next() {
        names.extend(first_row.into_iter().map(|(column, _)| column));
    }
    let mut distinct = Vec::new();
    for name in names {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    distinct
}

fn rows<'a>(findings: &'a Findings, threads: &'a Threads) -> CsvRows<'a> {
    match findings {
        Findings::Record(record, extras) => records::rows(record, extras, threads),
        Findings::Formulas(forms, _) if forms.game.is_table() => {
            Box::new(formulas::table_rows(forms).into_iter())
        }
        Findings::Formulas(forms, comparison) => {
            Box::new(formulas::race_rows(forms, comparison.as_ref()).into_iter())
        }
        Findings::Replies(replies) => strategy::reply_rows(replies),
        Findings::Openings { openings, .. } => strategy::opening_rows(openings),
        Findings::Rng(report) => generators::test_rows(report),
        Findings::Generators => generators::list_rows(),
        Findings::Batch(batch) => Box::new(batch.results.iter().flat_map(|(name, report)| {
            rows(&report.findings, threads)
                .map(|row| once(("experiment", text(name))).chain(row).collect())
        })),
    }
}
