//! The options that say what is played.

use crate::{
    error::{Fallible, Fault, Result, message, require},
    game::{Game, Setup, Source},
    numbers::fraction::Fraction,
    options::{DECK, DIE, FLIPS, HEADS, SCORE, STEPS, SYMBOLS, WEIGHTS},
    request::{option_values::OptionValues, readers},
};

const DEFAULT_STEPS: usize = 19;

/// What `heads` asks for. With a range or the letter p, the setup is left without a source.
pub(super) enum Bias {
    /// One value, or no coin at all.
    Settled,
    /// A sweep's first and last bias, and its number of steps.
    Range([Fraction; 2], usize),
    /// The letter p.
    Any,
}

impl Bias {
    /// The race of these patterns, or its sweep.
    pub fn make_game(&self, setup: &Setup, patterns: &[String]) -> Fallible<Game> {
        match self {
            Self::Range(range, steps) => setup.make_sweep(patterns, range, *steps),
            Self::Settled | Self::Any => setup.make_race(patterns),
        }
    }

    pub fn refuse_range(&self) -> Fallible<()> {
        require!(
            !matches!(self, Self::Range(..)),
            about = HEADS,
            ["a range of ", HEADS, " is swept only by `odds` and `sim`; give one value"]
        );
        Ok(())
    }

    pub fn refuse_any(&self) -> Fallible<()> {
        require!(
            !matches!(self, Self::Any),
            about = HEADS,
            [HEADS, " p gives formulas, in `odds` and an exact `table`; here, give a number"]
        );
        Ok(())
    }
}

/// One bias, the ends of a range of them, or none for the letter p.
fn biases(text: &str) -> Result<Vec<Fraction>> {
    text.splitn(2, "..")
        .filter(|_| !text.trim().eq_ignore_ascii_case("p"))
        .map(str::parse)
        .collect()
}

pub(super) fn setup_and_bias(options: OptionValues) -> Fallible<(Setup, Bias)> {
    options.exclude(HEADS, &[DIE, DECK])?;
    options.exclude(DIE, &[DECK])?;
    let setup = Setup::new()
        .flips(options.value(FLIPS, readers::small)?)
        .score(options.value(SCORE, str::parse)?)
        .symbols(options.text(SYMBOLS)?.as_deref());
    let biases = options.value(HEADS, biases)?;
    let weights = options.list(WEIGHTS, str::parse)?;
    let steps = options.value(STEPS, readers::small)?;
    require!(
        steps.is_none() || matches!(biases.as_deref(), Some([_, _])),
        about = STEPS,
        [STEPS, " is for a sweep; add a range such as ", HEADS, " 0.05..0.95"]
    );
    let source = match (biases.as_deref(), options.text(DIE)?, weights) {
        (_, None, Some(_)) => {
            return Err(Fault::invalid(message![WEIGHTS, " needs ", DIE]).about(WEIGHTS));
        }
        (Some([]), ..) => return Ok((setup, Bias::Any)),
        (Some([from, to]), ..) => {
            return Ok((
                setup,
                Bias::Range([from.clone(), to.clone()], steps.unwrap_or(DEFAULT_STEPS)),
            ));
        }
        (Some([heads]), ..) => Some(Source::Coin { heads: heads.clone() }),
        (_, Some(faces), weights) => Some(Source::typed_die(&faces, weights)?),
        (_, None, None) => options.value(DECK, readers::deck)?,
    };
    Ok((setup.source(source), Bias::Settled))
}

pub(super) fn setup(options: OptionValues) -> Fallible<Setup> {
    let (setup, bias) = setup_and_bias(options)?;
    bias.refuse_range().and(bias.refuse_any()).map(|()| setup)
}
