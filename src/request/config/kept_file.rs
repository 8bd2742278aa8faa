//! The file that `run` keeps for an experiment that cannot be resumed. It is written at the end,
//! and never at the cost of what it held.

use std::path::PathBuf;

use crate::{
    battery::RngReport,
    error::{Fallible, Fault, message},
    game::Game,
    options::SAVE,
    record::{Origin, Saved, SavedText},
    report::{Findings, Format, Report},
    request::{outputs::OutputFile, prepared::Task},
    system::location::Location,
};

pub(in crate::request) struct KeptFile {
    pub path: PathBuf,
    /// In a run of shards, whose pages are otherwise made by merging, it has a page beside it.
    pub has_page: bool,
    /// The seed that the experiment asks for.
    pub seed: Option<u64>,
}

/// The games, bytes, decks or values of the measurement that the file holds.
#[derive(Clone, Copy)]
pub(in crate::request) struct KeptSize(u64);

/// What a measurement is of.
struct Measured {
    /// `None` for a generator test.
    game: Option<Game>,
    /// A generator's name, or else whether it is the engine or a recording.
    sources: Vec<String>,
}

fn source_of(origin: &Origin) -> String {
    match origin {
        Origin::Units(_) => "the engine".into(),
        Origin::Rng { rng, bit, .. } => {
            bit.map_or(rng.clone(), |bit| format!("bit {bit} of {rng}"))
        }
        Origin::Input { .. } | Origin::Observed => RECORDED.into(),
    }
}

const RECORDED: &str = "a recording";

impl Measured {
    fn of(task: &Task) -> Option<Self> {
        let (game, source) = match task {
            Task::Simulate(planned) => {
                let (game, origin) = planned.game_and_origin();
                (Some(game.clone()), source_of(origin))
            }
            Task::TestGenerator(_, streams) => {
                (None, streams.first()?.rng.unwrap_or(RECORDED).into())
            }
            Task::TestValues(..) => (None, RECORDED.into()),
            Task::Done(_) | Task::Batch(_) => return None,
        };
        Some(Self { game, sources: vec![source] })
    }

    fn is(&self, other: &Self) -> bool {
        self.sources == other.sources
            && match (&self.game, &other.game) {
                (Some(ours), Some(theirs)) => ours.places_in(theirs).is_some(),
                (ours, theirs) => ours.is_none() && theirs.is_none(),
            }
    }
}

impl KeptFile {
    pub fn outputs(&self) -> impl Iterator<Item = OutputFile> + use<> {
        let page = OutputFile { path: self.path.with_extension("html"), format: Format::Html };
        let has_page = self.has_page && page.format.missing_feature().is_none();
        [OutputFile { path: self.path.clone(), format: Format::Json }]
            .into_iter()
            .chain(has_page.then_some(page))
    }

    /// Refuses a file that is no result, or that holds another measurement than `task` makes.
    pub fn check(&self, task: &Task) -> Fallible<Option<KeptSize>> {
        self.outputs().try_for_each(|file| file.check_path())?;
        let Some((subject, seed, size)) = self.measurement().map_err(|fault| fault.about(SAVE))?
        else {
            return Ok(None);
        };
        if Measured::of(task).is_some_and(|ours| ours.is(&subject))
            && self.seed.is_none_or(|ours| Some(ours) == seed)
        {
            return Ok(Some(KeptSize(size)));
        }
        let problem = message![
            "it holds a measurement that this experiment would not give again; remove it, or ",
            SAVE,
            " to another folder"
        ];
        Err(Fault::input(self.path.display(), problem).about(SAVE))
    }

    /// What was measured, its seed and its size. Exact values can be had again, and do not count.
    fn measurement(&self) -> Fallible<Option<(Measured, Option<u64>, u64)>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let text = SavedText::read(&Location::Path(self.path.clone()))?;
        if let Some(report) = RngReport::from_saved(&text)? {
            let subject =
                Measured { game: None, sources: vec![report.rng.unwrap_or(RECORDED.into())] };
            return Ok(Some((subject, report.seed, report.count.unwrap_or(report.bytes))));
        } else if ["odds", "best"].contains(&&*text.command) || text.has_formulas {
            return Ok(None);
        }
        let Saved { game, parts, .. } = Saved::new(text)?;
        let games = parts.iter().map(|part| part.games()).sum();
        let subject = Measured {
            game: Some(game),
            sources: parts.iter().map(|part| source_of(&part.origin)).collect(),
        };
        Ok((games > 0).then(|| (subject, parts[0].seed(), games)))
    }

    /// Returns a note if the file is left as it was. A recording that has changed is played anew,
    /// and a failure is news, so either may replace a larger result.
    pub fn write(&self, report: &Report, kept_size: Option<KeptSize>) -> Fallible<Option<String>> {
        let (size, is_generated) = match &report.findings {
            Findings::Record(record, _) => (
                record.games().unwrap_or(0),
                record.pieces().iter().all(|piece| piece.input.is_empty()),
            ),
            Findings::Rng(test) => (test.count.unwrap_or(test.bytes), test.rng.is_some()),
            _ => (0, false),
        };
        let is_less =
            !report.findings.is_complete() || (is_generated && !report.findings.has_failed());
        if is_less && kept_size.is_some_and(|KeptSize(before)| size < before) {
            return Ok(Some(format!(
                "kept {}, which holds more than this run measured",
                self.path.display()
            )));
        }
        self.outputs().try_for_each(|file| file.write(report)).map(|()| None)
    }
}
