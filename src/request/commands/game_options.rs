//! The options that say what is played.

use crate::{
    error::{Fallible, Fault, Result, message, require},
    game::{Game, Setup, Source},
    numbers::fraction::Fraction,
    options::{
        DECK, DIE, FLIPS, HEADS, Key, OWN_COINS, SCORE, STAY, STEPS, SYMBOLS, TRANSITIONS, WEIGHTS,
    },
    request::{option_values::OptionValues, readers},
};

const DEFAULT_STEPS: usize = 19;

/// What `heads` or `flips` leaves open. The setup is then left without a source, or without flips.
pub(super) enum Variable {
    None,
    /// A sweep's first and last bias, and its number of steps.
    BiasRange([Fraction; 2], usize),
    /// The letter p.
    AnyBias,
    /// A sweep's first and last number of flips.
    FlipsRange([usize; 2]),
}

impl Variable {
    /// The race of these patterns, or its sweep.
    pub fn make_game(&self, setup: &Setup, patterns: &[String]) -> Fallible<Game> {
        match self {
            Self::BiasRange(range, steps) => setup.make_sweep(patterns, range, *steps),
            Self::FlipsRange(range) => setup.make_flips_sweep(patterns, *range),
            Self::None | Self::AnyBias => setup.make_race(patterns),
        }
    }

    /// The option that is left open.
    pub fn key(&self) -> Option<Key> {
        match self {
            Self::None => None,
            Self::BiasRange(..) | Self::AnyBias => Some(HEADS),
            Self::FlipsRange(_) => Some(FLIPS),
        }
    }

    pub fn refuse_range(&self) -> Fallible<()> {
        require!(
            !matches!(self, Self::BiasRange(..)),
            about = HEADS,
            ["a range of ", HEADS, " is swept only by `odds` and `sim`; give one value"]
        );
        self.refuse_flips_range()
    }

    pub fn refuse_flips_range(&self) -> Fallible<()> {
        require!(
            !matches!(self, Self::FlipsRange(_)),
            about = FLIPS,
            ["a range of ", FLIPS, " is swept only by `odds`; give one value"]
        );
        Ok(())
    }

    pub fn refuse_any_bias(&self) -> Fallible<()> {
        require!(
            !matches!(self, Self::AnyBias),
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

pub(super) fn setup_and_variable(options: OptionValues) -> Fallible<(Setup, Variable)> {
    options.exclude(HEADS, &[DIE, DECK])?;
    options.exclude(DIE, &[DECK])?;
    options.exclude(STAY, &[TRANSITIONS, DECK])?;
    options.exclude(TRANSITIONS, &[DECK])?;
    let flips = options.value(FLIPS, readers::flips)?.unwrap_or_default();
    let setup = Setup::new()
        .score(options.value(SCORE, str::parse)?)
        .symbols(options.text(SYMBOLS)?.as_deref())
        .own_coins(options.flag(OWN_COINS)?);
    let biases = options.value(HEADS, biases)?;
    let steps = options.value(STEPS, readers::small)?;
    require!(
        steps.is_none() || matches!(biases.as_deref(), Some([_, _])),
        about = STEPS,
        [STEPS, " is for a sweep of a bias; add a range such as ", HEADS, " 0.05..0.95"]
    );
    require!(options.has(DIE) || !options.has(WEIGHTS), about = WEIGHTS, [WEIGHTS, " needs ", DIE]);
    let open_bias = match biases.as_deref() {
        Some([]) => Variable::AnyBias,
        Some([from, to]) => {
            Variable::BiasRange([from.clone(), to.clone()], steps.unwrap_or(DEFAULT_STEPS))
        }
        _ => {
            let setup = setup.source(source(options, biases.and_then(|mut only| only.pop()))?);
            return Ok(match flips[..] {
                [from, to] => (setup, Variable::FlipsRange([from, to])),
                _ => (setup.flips(flips.first().copied()), Variable::None),
            });
        }
    };
    if let Some(memory) = options.first_given(&[STAY, TRANSITIONS]) {
        let problem = message![
            "with ",
            memory,
            ", ",
            HEADS,
            " is the chance at the first flip; give one number"
        ];
        return Err(Fault::invalid(problem).about(HEADS));
    }
    require!(
        flips.len() < 2,
        about = FLIPS,
        ["a range of ", FLIPS, " needs one value of ", HEADS, ", not a range or p"]
    );
    Ok((setup.flips(flips.first().copied()), open_bias))
}

/// The coin, die or deck, if any was chosen. `heads` is that option's one value.
fn source(options: OptionValues, heads: Option<Fraction>) -> Fallible<Option<Source>> {
    let faces = options.text(DIE)?;
    let weights = options.list(WEIGHTS, str::parse)?;
    require!(
        faces.is_none() || !options.has(STAY),
        about = STAY,
        [STAY, " is for a coin; give a die its memory with ", TRANSITIONS]
    );
    let staying = options.value(STAY, readers::stay)?.map(Source::transitions_of_staying);
    let transitions = staying.transpose()?.or(options.value(TRANSITIONS, readers::rows)?);
    Ok(match (transitions, faces) {
        (Some(transitions), Some(faces)) => Some(Source::markov_die(&faces, transitions, weights)?),
        (Some(transitions), None) => Some(Source::markov_coin(transitions, heads)?),
        (None, Some(faces)) => Some(Source::typed_die(&faces, weights)?),
        (None, None) => {
            heads.map(|heads| Source::Coin { heads }).or(options.value(DECK, readers::deck)?)
        }
    })
}

pub(super) fn setup(options: OptionValues) -> Fallible<Setup> {
    let (setup, variable) = setup_and_variable(options)?;
    variable.refuse_range().and(variable.refuse_any_bias()).map(|()| setup)
}
