//! `sim`: simulates one race or a sweep.

use super::{
    game_options::{self, Variable},
    run_options::RunOptions,
};
use crate::{
    error::Fallible,
    game::Setup,
    options::PATTERNS,
    request::{
        checked::{CheckedCommand, Context},
        option_values::OptionValues,
        prepared::Task,
    },
};

struct Sim {
    patterns: Vec<String>,
    setup: Setup,
    variable: Variable,
    run: RunOptions,
}

pub(super) fn read(options: OptionValues) -> Fallible<Box<dyn CheckedCommand>> {
    options.require(PATTERNS)?;
    let patterns = options.words(PATTERNS)?;
    let (setup, variable) = game_options::setup_and_variable(options)?;
    variable.refuse_any_bias()?;
    variable.refuse_flips_range()?;
    Ok(Box::new(Sim { patterns, setup, variable, run: RunOptions::read(options)? }))
}

impl CheckedCommand for Sim {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let patterns: Vec<&str> = self.patterns.iter().map(String::as_str).collect();
        self.run.plan(
            self.setup,
            &patterns,
            |setup| self.variable.make_game(setup, &self.patterns),
            context,
        )
    }
}
