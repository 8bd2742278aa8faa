//! `odds`: a race's exact values, as numbers or as formulas in p.

use super::{
    game_options::{self, Variable},
    run_options::{self},
};
use crate::{
    error::{Fallible, Fault, Message, message, require},
    exact::{
        Blackboard, CheckedClaims, ClosedForms, Detail, RaceGraph, Series, generating_functions,
    },
    game::{Setup, Source},
    options::{
        BEST_OF, CONFIDENCE, EXPECT, EXPLAIN, GENERATING_FUNCTION, HEADS, JUDGING_OPTIONS, LENGTHS,
        OBSERVED, PATTERNS,
    },
    record::{Hypothesis, Judge, Record},
    report::{Extras, Findings, Format},
    request::{
        checked::{CheckedCommand, Context},
        option_values::OptionValues,
        prepared::Task,
        readers,
    },
};

struct Odds {
    patterns: Vec<String>,
    setup: Setup,
    variable: Variable,
    explain: bool,
    generating_function: bool,
    best_of: Option<usize>,
    lengths: bool,
    observed: Option<Vec<u64>>,
    judge: Judge,
}

/// The race on a coin of any bias.
struct Formulas {
    patterns: Vec<String>,
    setup: Setup,
    hypothesis: Hypothesis,
}

pub(super) fn read(options: OptionValues) -> Fallible<Box<dyn CheckedCommand>> {
    options.require(PATTERNS)?;
    options.exclude(LENGTHS, &[OBSERVED])?;
    let patterns = options.words(PATTERNS)?;
    let (setup, variable) = game_options::setup_and_variable(options)?;
    let judge = run_options::judge(options)?;
    // Formulas can be held against the exact values, with no counts.
    let compares = match variable {
        Variable::None => matches!(judge.hypothesis(), Hypothesis::Formulas(_)),
        Variable::BiasRange(..) | Variable::FlipsRange(_) => false,
        Variable::AnyBias => true,
    };
    if let Some(idle) =
        options.first_given(if compares { &[CONFIDENCE] } else { JUDGING_OPTIONS.keys })
    {
        let or_compare =
            if idle == EXPECT { message![", or ", HEADS, " p"] } else { Message::default() };
        require!(
            options.has(OBSERVED),
            about = idle,
            [idle, " judges counts; add ", OBSERVED, ", or use `sim`", or_compare]
        );
    }
    if let Some(open) = variable.key()
        && let Some(idle) =
            options.first_given(&[EXPLAIN, LENGTHS, BEST_OF, OBSERVED, GENERATING_FUNCTION])
    {
        return Err(Fault::invalid(message![
            idle,
            " needs one value of ",
            open,
            if open == HEADS { ", not a range or p" } else { ", not a range" }
        ])
        .about(idle));
    }
    if let Variable::AnyBias = variable {
        let hypothesis =
            judge.hypothesis().formulas().map_or(Hypothesis::Exact, Hypothesis::Formulas);
        return Ok(Box::new(Formulas {
            patterns,
            setup: setup.source(Source::fair_coin()),
            hypothesis,
        }));
    }
    Ok(Box::new(Odds {
        patterns,
        setup,
        variable,
        explain: options.flag(EXPLAIN)?,
        generating_function: options.flag(GENERATING_FUNCTION)?,
        best_of: options.value(BEST_OF, readers::small)?,
        lengths: options.flag(LENGTHS)?,
        observed: options.list(OBSERVED, readers::count)?,
        judge,
    }))
}

impl CheckedCommand for Odds {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let game = self.variable.make_game(&self.setup, &self.patterns)?;
        let wants_graph =
            game.is_one_race() && context.outputs.iter().any(|file| file.format == Format::Dot);
        let workers = &context.workers()?;
        let expected =
            self.judge.hypothesis().formulas_for(&game)?.filter(|_| self.observed.is_none());
        let blackboard = self.explain.then(|| Blackboard::work_out(&game)).transpose()?;
        let graph = wants_graph.then(|| RaceGraph::work_out(&game, workers)).transpose()?;
        let generating_functions =
            self.generating_function.then(|| generating_functions(&game, workers)).transpose()?;
        let record = match &self.observed {
            Some(counts) => Record::of_counts(game, counts, &self.judge, workers),
            None if self.lengths => Record::unplayed(game, Detail::LawsByOutcome, workers),
            None => Record::unplayed(game, Detail::Moments, workers),
        }?;
        let series = self
            .best_of
            .map(|games| Series::work_out(record.game(), games, workers))
            .transpose()?;
        let compare = |expected: Vec<_>| {
            let exact: Option<Vec<_>> =
                record.race().outcomes().map(|outcome| outcome.exact.clone()).collect();
            let advice = || {
                Fault::invalid(message![
                    EXPECT,
                    " has no exact fractions to compare with; use `sim`"
                ])
                .about(EXPECT)
            };
            exact
                .map(|exact| CheckedClaims::as_numbers(record.game(), &expected, &exact))
                .ok_or_else(advice)
        };
        let comparison = expected.map(compare).transpose()?;
        let extras = Extras { blackboard, series, graph, comparison, generating_functions };
        Ok(Task::Done(Findings::Record(Box::new(record), Box::new(extras))))
    }
}

impl CheckedCommand for Formulas {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let game = self.setup.make_race(&self.patterns)?;
        let expected = self.hypothesis.formulas_for(&game)?;
        let forms = ClosedForms::work_out(game, &context.workers()?)?;
        let comparison = expected
            .map(|expected| CheckedClaims::as_functions(&forms.game, &expected, &forms.chances[0]));
        Ok(Task::Done(Findings::Formulas(Box::new(forms), comparison)))
    }
}
