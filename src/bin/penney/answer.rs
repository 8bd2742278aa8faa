use penney::{Blackboard, Openings, RaceGraph, Record, Replies, RngReport, Series, Sweep, Verdict};

/// What a command found, before it is written in any format.
pub enum Answer {
    Record(Box<Record>, Box<Extras>),
    Sweep(Sweep),
    Replies(Replies),
    Openings {
        openings: Openings,
        lists_all: bool,
    },
    Rng(RngReport),
    Generators,
    /// The experiments of a config, by name.
    Batch(Vec<(String, Answered)>),
}

/// What `odds` can add to a record.
#[derive(Default)]
pub struct Extras {
    pub blackboard: Option<Blackboard>,
    pub series: Option<Series>,
    pub graph: Option<RaceGraph>,
}

/// An answer, and the arguments that asked for it.
pub struct Answered {
    pub answer: Answer,
    pub typed: Vec<String>,
}

impl From<Record> for Answer {
    fn from(record: Record) -> Self {
        Self::Record(Box::new(record), Box::default())
    }
}

impl Answer {
    /// For a batch, corrected for its number of experiments.
    pub fn p_value(&self) -> Option<f64> {
        match self {
            Self::Record(record, _) => record.p_value(),
            Self::Rng(report) => Some(report.p_value),
            Self::Batch(results) => {
                let p_values: Vec<f64> =
                    results.iter().filter_map(|(_, each)| each.answer.p_value()).collect();
                let least = p_values.iter().copied().reduce(f64::min)?;
                Some((least * p_values.len() as f64).min(1.0))
            }
            _ => None,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.p_value().map(Verdict::of)
    }

    /// One experiment's failure is a batch's too, even where the corrected p-value is not quite one.
    pub fn has_failed(&self) -> bool {
        match self {
            Self::Batch(results) => results.iter().any(|(_, each)| each.answer.has_failed()),
            single => single.verdict() == Some(Verdict::Fail),
        }
    }

    pub fn notes(&self) -> &[String] {
        match self {
            Self::Record(record, _) => record.notes(),
            Self::Rng(report) => &report.notes,
            _ => &[],
        }
    }
}
