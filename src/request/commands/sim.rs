use super::{
    Command,
    game_options::{self, Bias, GAME},
    run_options::{JUDGE, RunOptions, SIMULATION, SIZES},
};
use crate::{
    error::Fallible,
    game::Setup,
    options::{INPUT, LENGTHS, PATTERNS, STEPS, THREADS},
    request::{
        options::Options,
        prepared::Task,
        question::{CheckedCommand, Context},
    },
};

pub(super) const SIM: Command = Command {
    name: "sim",
    argument: PATTERNS,
    options: &[&[LENGTHS, STEPS], GAME, SIZES, SIMULATION, JUDGE, &[INPUT, THREADS]],
    read,
};

struct Sim {
    patterns: Vec<String>,
    setup: Setup,
    bias: Bias,
    run: RunOptions,
}

fn read(options: Options) -> Fallible<Box<dyn CheckedCommand>> {
    options.require(PATTERNS)?;
    let patterns = options.words(PATTERNS)?;
    let (setup, bias) = game_options::setup_and_bias(options)?;
    bias.refuse_any()?;
    Ok(Box::new(Sim { patterns, setup, bias, run: RunOptions::read(options)? }))
}

impl CheckedCommand for Sim {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let patterns: Vec<&str> = self.patterns.iter().map(String::as_str).collect();
        self.run.plan(
            self.setup,
            &patterns,
            |setup| self.bias.make_game(setup, &self.patterns),
            context,
        )
    }
}
