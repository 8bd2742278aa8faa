//! What a request found, and how it is written out.

use std::{io::Write, path::Path};

use serde::{Serialize, Serializer};

use super::outputs::{OutputFile, check_built};
use crate::{
    battery::RngReport,
    error::Fault,
    options::OUTPUT,
    record::Record,
    report::{Findings, Format, Report, TextStyle},
    stats::Verdict,
};

/// What a [`Request`](crate::Request) found. It serialises as the JSON that the command prints.
///
/// ```
/// let answer = penney::Request::new("odds").set("patterns", ["HHH", "THH"]).run()?;
/// assert_eq!(answer.record().unwrap().race().players[0].probability, Some(0.125));
/// assert_eq!(serde_json::to_value(&answer)?["players"][1]["exact"], "7/8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) report: Report,
    pub(super) files: Vec<OutputFile>,
}

impl Answer {
    /// The race, table or sweep of `sim`, `odds`, `table` or `merge`. Formulas have none.
    pub fn record(&self) -> Option<&Record> {
        if let Findings::Record(record, _) = &self.report.findings { Some(record) } else { None }
    }

    /// What `rng-test` found.
    pub fn rng_report(&self) -> Option<&RngReport> {
        if let Findings::Rng(report) = &self.report.findings { Some(report) } else { None }
    }

    /// `None` with nothing to judge. A config's is for all its experiments together.
    pub fn verdict(&self) -> Option<Verdict> {
        self.report.findings.verdict()
    }

    /// Whether the verdict, or that of any experiment in a config, is `fail`.
    pub fn has_failed(&self) -> bool {
        self.report.findings.has_failed()
    }

    /// Writes the answer to any sink.
    ///
    /// # Errors
    ///
    /// If the sink fails, the answer has no such picture or graph, or the format needs a feature
    /// that this build lacks.
    pub fn write(&self, format: Format, mut sink: impl Write) -> Result<(), Fault> {
        self.write_styled(format, TextStyle::default(), &mut sink)
    }

    pub(crate) fn write_styled(
        &self,
        format: Format,
        style: TextStyle,
        sink: &mut dyn Write,
    ) -> Result<(), Fault> {
        check_built(format)?;
        self.report.write(format, style, sink).map_err(Fault::writing("the result"))
    }

    /// Replaces one file, whole or not at all, in the format of its extension.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write) does, and if the extension is no format's.
    pub fn write_file(&self, path: impl AsRef<Path>) -> Result<(), Fault> {
        let path = path.as_ref();
        let format = Format::of_file(path)
            .map_err(|error| Fault::from(error).within(path.display()).about(OUTPUT))?;
        check_built(format)?;
        OutputFile { path: path.into(), format }.write(&self.report)
    }

    /// Whether it holds all that was planned: no run was cut short, and no shard is missing.
    pub fn is_complete(&self) -> bool {
        self.report.findings.is_complete()
    }

    /// Writes the files that the request named under `output`: all that can be, even if one cannot.
    ///
    /// # Errors
    ///
    /// With the fault of the first file that could not be written.
    pub fn write_files(&self) -> Result<(), Fault> {
        self.files.iter().map(|file| file.write(&self.report)).fold(Ok(()), Result::and)
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.report.findings.serialize(serializer)
    }
}
