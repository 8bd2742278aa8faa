//! What a command found, and the verdict on it, before it is written in any format.

use crate::{
    battery::RngReport,
    exact::{Blackboard, CheckedClaims, ClosedForms, Openings, RaceGraph, Replies, Series},
    numbers::formula::FormulaInZ,
    record::Record,
    stats::{Verdict, bonferroni},
};

/// What a command found, before it is written in any format.
#[derive(Clone, Debug)]
#[cfg_attr(not(all(feature = "reports", feature = "configs")), allow(dead_code))]
pub(crate) enum Findings {
    /// Exact odds or a simulation, of one race, a table or a sweep.
    Record(Box<Record>, Box<Extras>),
    /// Chances as formulas in p, and how any formulas of the user's compare with them.
    Formulas(Box<ClosedForms>, Option<CheckedClaims>),
    /// The replies to one pattern.
    Replies(Replies),
    /// Every pattern of a length with its replies if `lists_all`, and else the optimal first picks.
    Openings { openings: Openings, lists_all: bool },
    /// The test of a generator.
    Rng(Box<RngReport>),
    /// The list of built-in generators.
    Generators,
    /// The results of a config.
    Batch(Batch),
}

/// The experiments of a config.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub title: Option<String>,
    pub text: Option<String>,
    /// Each experiment's name and report.
    pub results: Vec<(String, Report)>,
    pub notes: Vec<String>,
    /// Whether every experiment was reached.
    pub has_all: bool,
}

/// What `odds` can add to a record.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub blackboard: Option<Blackboard>,
    pub series: Option<Series>,
    pub graph: Option<RaceGraph>,
    pub comparison: Option<CheckedClaims>,
    /// Each player's, and then the draw's.
    pub generating_functions: Option<Vec<FormulaInZ>>,
}

/// What was found, and how it was asked for.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "reports"), allow(dead_code))]
pub(crate) struct Report {
    pub findings: Findings,
    /// The words after `penney`.
    pub command_line: Vec<String>,
    /// The most threads that writing the report may use.
    pub threads: Option<usize>,
    /// The user's own, for the documents and pictures. A config keeps its title in its findings.
    pub title: Option<String>,
    /// The text with which a config introduces this experiment.
    pub text: Option<String>,
}

impl From<Record> for Findings {
    fn from(record: Record) -> Self {
        Self::Record(Box::new(record), Box::default())
    }
}

impl Findings {
    /// A batch's p-value is corrected for its number of experiments.
    pub fn p_value(&self) -> Option<f64> {
        match self {
            Self::Record(record, _) => record.p_value(),
            Self::Rng(report) => Some(report.p_value),
            Self::Batch(Batch { results, .. }) => {
                bonferroni(results.iter().filter_map(|(_, report)| report.findings.p_value()))
            }
            _ => None,
        }
    }

    /// How the user's own formulas compare with the exact values.
    pub fn comparison(&self) -> Option<&CheckedClaims> {
        match self {
            Self::Record(_, extras) => extras.comparison.as_ref(),
            Self::Formulas(_, comparison) => comparison.as_ref(),
            _ => None,
        }
    }

    /// The worse of the p-value's verdict and any comparison's. A comparison is exact and raises no
    /// false alarm, so a batch takes its verdict without correction.
    pub fn verdict(&self) -> Option<Verdict> {
        let compared = |findings: &Self| findings.comparison().map(CheckedClaims::verdict);
        let certain = match self {
            Self::Batch(batch) => {
                batch.results.iter().filter_map(|(_, report)| compared(&report.findings)).max()
            }
            single => compared(single),
        };
        self.p_value().map(Verdict::of).max(certain)
    }

    /// One experiment's failure is a batch's too, even where the batch's corrected p-value would
    /// not fail.
    pub fn has_failed(&self) -> bool {
        self.reaches(Verdict::Fail)
    }

    /// Whether any verdict is this one, or worse.
    pub fn reaches(&self, level: Verdict) -> bool {
        match self {
            Self::Batch(Batch { results, .. }) => {
                results.iter().any(|(_, report)| report.findings.reaches(level))
            }
            single => single.verdict() >= Some(level),
        }
    }

    /// Whether all that was planned was played or read.
    pub fn is_complete(&self) -> bool {
        match self {
            Self::Record(record, _) => record.is_complete(),
            Self::Rng(report) => !report.run.interrupted,
            Self::Batch(batch) => {
                batch.has_all
                    && batch.results.iter().all(|(_, report)| report.findings.is_complete())
            }
            _ => true,
        }
    }

    /// The notes about the result itself, without those about how it was run.
    pub fn notes(&self) -> Vec<String> {
        match self {
            Self::Record(record, _) => record.result_notes().to_vec(),
            Self::Rng(report) => report.notes.clone(),
            Self::Batch(batch) => batch.notes.clone(),
            Self::Replies(Replies { rules, .. })
            | Self::Openings { openings: Openings { rules, .. }, .. } => {
                Vec::from_iter(rules.source().note())
            }
            Self::Formulas(..) | Self::Generators => Vec::new(),
        }
    }
}
