//! `best`: replies to a pattern, or openings of a length.

use super::game_options::{self};
use crate::{
    error::{Fallible, Fault, message, require},
    exact::{Openings, Replies},
    game::Setup,
    options::{ALL, LENGTH, PATTERN, TOP},
    report::Findings,
    request::{
        checked::{CheckedCommand, Context},
        option_values::OptionValues,
        prepared::Task,
        readers,
    },
};

const DEFAULT_TOP: usize = 3;

enum Best {
    Replies {
        setup: Setup,
        pattern: String,
        top: usize,
    },
    /// Without a `top`, only the optimal picks.
    Openings {
        setup: Setup,
        length: usize,
        top: Option<usize>,
    },
}

pub(super) fn read(options: OptionValues) -> Fallible<Box<dyn CheckedCommand>> {
    options.exclude(PATTERN, &[LENGTH, ALL])?;
    let setup = game_options::setup(options)?;
    let all = options.flag(ALL)?;
    let top = options.value(TOP, readers::small)?.unwrap_or(DEFAULT_TOP);
    if let Some(pattern) = options.text(PATTERN)? {
        return Ok(Box::new(Best::Replies { setup, pattern, top }));
    }
    let length = options.value(LENGTH, readers::small)?.ok_or_else(|| {
        let advice = message![
            "give a pattern to reply to, as in `best HTH`, or ",
            LENGTH,
            " for the best openings"
        ];
        Fault::invalid(advice).about(PATTERN)
    })?;
    require!(all || !options.has(TOP), about = TOP, [TOP, " with ", LENGTH, " needs ", ALL]);
    Ok(Box::new(Best::Openings { setup, length, top: all.then_some(top) }))
}

impl CheckedCommand for Best {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let workers = &context.workers()?;
        Ok(Task::Done(match *self {
            Self::Replies { setup, pattern, top } => {
                Findings::Replies(Replies::work_out(&setup, &pattern, top, workers)?)
            }
            Self::Openings { setup, length, top } => Findings::Openings {
                openings: Openings::work_out(&setup, length, top, workers)?,
                lists_all: top.is_some(),
            },
        }))
    }
}
