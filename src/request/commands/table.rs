//! `table`: every pair of patterns of one length.

use super::{
    game_options::{self, Variable},
    run_options::RunOptions,
};
use crate::{
    error::{Fallible, require},
    exact::{ClosedForms, Detail},
    game::{Setup, Source},
    options::{GAMES, INPUT, INPUT_OPTIONS, JUDGING_OPTIONS, LENGTH, RUN_OPTIONS, SIZES, THREADS},
    record::Record,
    report::Findings,
    request::{
        checked::{CheckedCommand, Context},
        option_values::OptionValues,
        prepared::Task,
        readers,
    },
};

struct TableOfPairs {
    length: usize,
    setup: Setup,
    wants_formulas: bool,
    /// `None` for the exact table alone.
    run: Option<RunOptions>,
}

pub(super) fn read(options: OptionValues) -> Fallible<Box<dyn CheckedCommand>> {
    options.require(LENGTH)?;
    let length = options.value(LENGTH, readers::small)?.unwrap_or_default();
    let is_measured = options.first_given(SIZES).is_some() || options.has(INPUT);
    let measuring = [RUN_OPTIONS.keys, INPUT_OPTIONS.keys, JUDGING_OPTIONS.keys].concat();
    if let Some(idle) = measuring.into_iter().find(|&key| key != THREADS && options.has(key)) {
        require!(
            is_measured,
            about = idle,
            [idle, " is for a measured table; add ", GAMES, ", or drop it for the exact one"]
        );
    }
    let run = is_measured.then(|| RunOptions::read(options)).transpose()?;
    let (setup, variable) = game_options::setup_and_variable(options)?;
    variable.refuse_range()?;
    if is_measured {
        variable.refuse_any_bias()?;
    }
    Ok(Box::new(TableOfPairs {
        length,
        setup,
        wants_formulas: matches!(variable, Variable::AnyBias),
        run,
    }))
}

impl CheckedCommand for TableOfPairs {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let make_table = |setup: &Setup| setup.make_table(self.length);
        match self.run {
            Some(run) => run.plan(self.setup, &[], make_table, context),
            None if self.wants_formulas => {
                let on_a_coin = self.setup.clone().source(Source::fair_coin());
                let forms = ClosedForms::work_out(make_table(&on_a_coin)?, &context.workers()?)?;
                Ok(Task::Done(Findings::Formulas(Box::new(forms), None)))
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
