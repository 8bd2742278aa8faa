use super::{
    Command,
    game_options::{self, Bias, GAME},
    run_options::{JUDGE, RunOptions, SIMULATION, SIZES},
};
use crate::{
    error::{Fallible, require},
    exact::{ClosedForms, Detail},
    game::Setup,
    options::{GAMES, INPUT, LENGTH, THREADS},
    record::Record,
    report::Contents,
    request::{
        options::Options,
        prepared::Task,
        question::{CheckedCommand, Context},
        readers,
    },
};

pub(super) const TABLE: Command = Command {
    name: "table",
    argument: LENGTH,
    options: &[GAME, SIZES, SIMULATION, JUDGE, &[INPUT, THREADS]],
    read,
};

struct Table {
    length: usize,
    setup: Setup,
    wants_formulas: bool,
    /// `None` for the exact table alone.
    run: Option<RunOptions>,
}

fn read(options: Options) -> Fallible<Box<dyn CheckedCommand>> {
    options.require(LENGTH)?;
    let length = options.value(LENGTH, readers::small)?.unwrap_or_default();
    let is_measured = options.first_given(SIZES).is_some() || options.has(INPUT);
    if let Some(idle) = options.first_given(&[SIMULATION, JUDGE].concat()) {
        require!(
            is_measured,
            about = idle,
            [idle, " is for a measured table; add ", GAMES, ", or drop it for the exact one"]
        );
    }
    let run = is_measured.then(|| RunOptions::read(options)).transpose()?;
    let (setup, bias) = game_options::setup_and_bias(options)?;
    bias.refuse_range()?;
    if is_measured {
        bias.refuse_any()?;
    }
    Ok(Box::new(Table { length, setup, wants_formulas: matches!(bias, Bias::Any), run }))
}

impl CheckedCommand for Table {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let make_table = |setup: &Setup| setup.make_table(self.length);
        match self.run {
            Some(run) => run.plan(self.setup, &[], make_table, context),
            None if self.wants_formulas => {
                let on_a_coin = self.setup.clone().source(crate::game::Source::fair_coin());
                let forms = ClosedForms::work_out(make_table(&on_a_coin)?, &context.workers()?)?;
                Ok(Task::Done(Contents::Formulas(Box::new(forms), None)))
            }
            None => {
                let record = Record::unplayed(
                    make_table(&self.setup)?,
                    Detail::Moments,
                    &context.workers()?,
                )?;
                Ok(Task::Done(record.into()))
            }
        }
    }
}
