//! The facts of a record that depend on the machine: its back end, threads and time.

use serde::Serialize;

/// How a run went. Nothing else in a record depends on the machine.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunInfo {
    /// The back end's name, or `stream` for flips read in order.
    pub backend: String,
    /// The GPU's name, if one was used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adapter: Option<String>,
    /// The threads that it had.
    pub threads: usize,
    /// How long it played.
    pub seconds: f64,
    /// The games that it played, without any that it resumed.
    pub games: u64,
    /// Whether it was stopped early.
    pub interrupted: bool,
    /// Those of the record's notes that are about this run and not its result.
    pub notes: Vec<String>,
}

impl RunInfo {
    /// For a run that has not begun.
    pub(crate) fn new(backend: String, adapter: Option<String>, threads: usize) -> Self {
        Self {
            backend,
            adapter,
            threads,
            seconds: 0.0,
            games: 0,
            interrupted: false,
            notes: Vec::new(),
        }
    }
}
