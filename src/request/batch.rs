//! Prepares all the experiments of a config, and then runs them one after another.

use super::{
    Answer, Event,
    config::{ConfigEntry, KeptSize, Preface},
    event::Host,
    prepared::Prepared,
};
use crate::{
    error::{Fallible, Fault, Salvageable},
    options::OUTPUT,
    report::{Batch, Findings, Report},
};

/// A prepared experiment may hold a few files open, and a process has only so many. Past this
/// many such experiments, each is let go once it is found sound, and prepared again in its turn.
const MOST_HOLDING_FILES: usize = 12;

/// Each experiment is `None` if it was let go, and is to be prepared again.
pub(super) struct Experiments(Vec<(ConfigEntry, Option<Ready>)>);

/// A prepared experiment, and the size of the measurement that its kept file already holds.
type Ready = (Prepared, Option<KeptSize>);

fn prepare(entry: &ConfigEntry, host: &mut Host) -> Fallible<Ready> {
    let mut prepare = || {
        let prepared = entry.checked()?.prepare(host)?;
        let kept_size =
            entry.kept_file.as_ref().map(|file| file.check(&prepared.task)).transpose()?;
        Ok((prepared, kept_size.flatten()))
    };
    prepare().map_err(|fault| entry.blame(fault))
}

impl Experiments {
    pub fn prepare(entries: Vec<ConfigEntry>, host: &mut Host) -> Fallible<Self> {
        let mut experiments = Vec::new();
        let mut holding = 0;
        for entry in entries {
            let ready = prepare(&entry, host)?;
            let holds_files = entry.file_uses.iter().any(|file| file.key != OUTPUT);
            holding += usize::from(holds_files);
            let keeps = !holds_files
                || holding <= MOST_HOLDING_FILES
                || entry.file_uses.iter().any(|file| file.is_pipe());
            if entry.is_ours {
                experiments.push((entry, keeps.then_some(ready)));
            }
        }
        Ok(Self(experiments))
    }

    /// A fault in one experiment ends the batch, and keeps the results before it.
    pub fn run(
        self,
        Preface { title, text }: Preface,
        host: &mut Host,
    ) -> Fallible<Salvageable<Findings>> {
        let mut batch =
            Batch { title, text, results: Vec::new(), notes: Vec::new(), has_all: true };
        let mut fault = None;
        for (entry, ready) in self.0 {
            let name = &entry.name;
            if !host.stop.is_set() && fault.is_none() {
                let ran = ready
                    .map_or_else(|| prepare(&entry, host), Ok)
                    .and_then(|ready| run(&entry, ready, host));
                match ran {
                    Ok(Salvageable { result, fault: late }) => {
                        batch
                            .results
                            .push((name.clone(), Report { text: entry.text(), ..result.report }));
                        fault = late;
                        continue;
                    }
                    Err(failure) => fault = Some(failure).filter(|failure| !failure.is_stop()),
                }
            }
            batch.notes.push(format!("stopped before the experiment '{name}'"));
            batch.has_all = false;
            break;
        }
        match fault {
            Some(fault) if batch.results.is_empty() => Err(fault),
            fault => Ok(Salvageable { result: Findings::Batch(batch), fault }),
        }
    }
}

/// Runs one experiment, and writes its own files.
fn run(
    entry: &ConfigEntry,
    (prepared, kept_size): Ready,
    host: &mut Host,
) -> Fallible<Salvageable<Answer>> {
    let named = |fault: Fault| fault.within(format!("experiment '{}'", entry.name));
    let Salvageable { result, fault } = prepared.run(host).map_err(named)?;
    let written = result.write_files();
    let kept =
        entry.kept_file.as_ref().map_or(Ok(None), |file| file.write(&result.report, kept_size));
    if let Ok(Some(note)) = &kept {
        host.tell(Event::Note(note));
    }
    Ok(Salvageable { fault: fault.or(written.err()).or(kept.err()).map(named), result })
}
