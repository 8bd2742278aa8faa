use anyhow::{Context, Result};
use penney::{BitStream, Plan, RngTest};

use crate::{
    answer::{Answer, Answered},
    output::{OutputArgs, numbers},
    terminal::Terminal,
};

/// A command whose arguments have all been checked, with whatever long work is still to do.
pub enum Job {
    Done(Answer),
    Simulate(Box<Plan>),
    TestGenerator(RngTest, BitStream<'static>),
    Batch(Vec<Step>),
}

/// One experiment of a config.
pub struct Step {
    pub name: String,
    pub typed: Vec<String>,
    pub job: Job,
    pub outputs: OutputArgs,
}

impl Job {
    pub fn run(self, typed: Vec<String>, terminal: &Terminal) -> Result<Answered> {
        let answer = match self {
            Self::Done(answer) => answer,
            Self::Simulate(plan) => {
                terminal.catch_signals();
                let mut bar = terminal.progress("games");
                plan.run(|progress| bar.show(progress.games, progress.of, String::new()))?.into()
            }
            Self::TestGenerator(test, stream) => {
                terminal.catch_signals();
                let mut bar = terminal.progress("bytes");
                Answer::Rng(test.run_with_progress(stream, |bytes, of, looks| {
                    let last = looks.last().map(|look| {
                        format!("({} at {})", look.verdict, numbers::bytes(look.bytes))
                    });
                    bar.show(bytes, of, last.unwrap_or_default());
                })?)
            }
            Self::Batch(steps) => Answer::Batch(run_steps(steps, terminal)?),
        };
        answer.notes().iter().for_each(|note| terminal.note(note));
        Ok(Answered { answer, typed })
    }
}

fn run_steps(steps: Vec<Step>, terminal: &Terminal) -> Result<Vec<(String, Answered)>> {
    let mut results = Vec::new();
    for Step { name, typed, job, outputs } in steps {
        if terminal.stop.is_set() {
            terminal.note(&format!("stopped before the experiment '{name}'"));
            break;
        }
        let run = || {
            let answered = job.run(typed, terminal)?;
            outputs.write_files(&answered).map(|()| answered)
        };
        let answered = run().with_context(|| format!("experiment '{name}'"))?;
        results.push((name, answered));
    }
    Ok(results)
}
