use super::{
    Command,
    game_options::{self, GAME},
    run_options::{self, JUDGE},
};
use crate::{
    Blackboard, Fault, Format, Fraction, Judge, RaceGraph, Record, Series, Setup, Sweep,
    error::{Fallible, require},
    exact::Detail,
    keys::{BEST_OF, EXPLAIN, HEADS, LENGTHS, OBSERVED, PATTERNS, STEPS},
    report::{Contents, Extras},
    request::{
        options::Options,
        prepared::Task,
        question::{Ask, Context},
        readers,
    },
};

const DEFAULT_STEPS: usize = 19;

pub(super) const ODDS: Command = Command {
    name: "odds",
    argument: PATTERNS,
    options: &[&[EXPLAIN, BEST_OF, LENGTHS, STEPS, OBSERVED], JUDGE, GAME],
    read,
};

struct OneRace {
    patterns: Vec<String>,
    setup: Setup,
    explain: bool,
    best_of: Option<usize>,
    lengths: bool,
    observed: Option<Vec<u64>>,
    judge: Judge,
}

struct RangeOfBiases {
    patterns: Vec<String>,
    setup: Setup,
    range: [Fraction; 2],
    steps: usize,
}

fn read(options: Options) -> Fallible<Box<dyn Ask>> {
    options.require(PATTERNS)?;
    options.exclude(LENGTHS, &[OBSERVED])?;
    if let Some(idle) = options.first_given(JUDGE) {
        require!(options.has(OBSERVED), "{idle} judges counts; add {OBSERVED}, or use `sim`");
    }
    let (patterns, (setup, range)) =
        (options.words(PATTERNS)?, game_options::setup_and_range(options)?);
    let steps = options.value(STEPS, readers::small)?;
    if let Some(range) = range {
        if let Some(idle) = options.first_given(&[EXPLAIN, LENGTHS, BEST_OF, OBSERVED]) {
            return Err(Fault::invalid(format!("{idle} needs one value of {HEADS}, not a range")));
        }
        return Ok(Box::new(RangeOfBiases {
            patterns,
            setup,
            range,
            steps: steps.unwrap_or(DEFAULT_STEPS),
        }));
    }
    require!(steps.is_none(), "{STEPS} is for a sweep; add a range such as {HEADS} 0.05..0.95");
    Ok(Box::new(OneRace {
        patterns,
        setup,
        explain: options.flag(EXPLAIN)?,
        best_of: options.value(BEST_OF, readers::small)?,
        lengths: options.flag(LENGTHS)?,
        observed: options.list(OBSERVED, readers::count)?,
        judge: run_options::judge(options)?,
    }))
}

impl Ask for OneRace {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let wants_graph = context.outputs.iter().any(|file| file.format == Format::Dot);
        let (game, workers) = (self.setup.make_race(&self.patterns)?, &context.workers()?);
        let blackboard = self.explain.then(|| Blackboard::work_out(&game)).transpose()?;
        let graph = wants_graph.then(|| RaceGraph::work_out(&game, workers)).transpose()?;
        let record = match &self.observed {
            Some(counts) => Record::of_counts(game, counts, &self.judge, workers),
            None if self.lengths => Record::unplayed(game, Detail::LawsByOutcome, workers),
            None => Record::unplayed(game, Detail::Moments, workers),
        }?;
        let series = self
            .best_of
            .map(|games| Series::work_out(record.game(), games, workers))
            .transpose()?;
        Ok(Task::Done(Contents::Record(
            Box::new(record),
            Box::new(Extras { blackboard, series, graph }),
        )))
    }
}

impl Ask for RangeOfBiases {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let sweep = Sweep::work_out(
            &self.setup,
            &self.patterns,
            self.range,
            self.steps,
            &context.workers()?,
        )?;
        Ok(Task::Done(Contents::Sweep(sweep)))
    }
}
