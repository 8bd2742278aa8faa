//! `merge`: adds up saved results.

use super::run_options::{self};
use crate::{
    battery::RngReport,
    error::{Fallible, require},
    options::{FILES, JUDGING_OPTIONS, Key},
    record::{Judge, Record, Saved, SavedText},
    report::Findings,
    request::{
        checked::{CheckedCommand, Context},
        option_values::OptionValues,
        prepared::Task,
    },
    system::{location::Location, workers::Workers},
};

struct Merge {
    files: Vec<Location>,
    judge: Judge,
    /// The first option given that judges counts.
    judging: Option<Key>,
}

pub(super) fn read(options: OptionValues) -> Fallible<Box<dyn CheckedCommand>> {
    options.require(FILES)?;
    let files = options.locations(FILES)?;
    let judge = run_options::judge(options)?;
    Ok(Box::new(Merge { files, judge, judging: options.first_given(JUDGING_OPTIONS.keys) }))
}

impl Merge {
    fn open(&self, workers: &Workers) -> Fallible<Findings> {
        let files = if let [only] = &self.files[..] {
            let text = SavedText::read(only)?;
            if let Some(report) = RngReport::from_saved(&text)? {
                return Ok(Findings::Rng(Box::new(report)));
            }
            vec![Saved::new(text)?]
        } else {
            Saved::read_all(&self.files, workers)?
        };
        Ok(Record::add_up(files, &self.judge, workers)?.into())
    }
}

impl CheckedCommand for Merge {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let findings = self.open(&context.workers()?).map_err(|fault| fault.or_about(FILES))?;
        let has_counts =
            matches!(&findings, Findings::Record(record, _) if record.games().is_some());
        if let Some(idle) = self.judging {
            require!(
                has_counts,
                about = idle,
                [idle, " judges the counts of games, and this result has none; drop it"]
            );
        }
        Ok(Task::Done(findings))
    }
}
