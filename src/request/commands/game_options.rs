//! The options that say what is played.

use crate::{
    Fault, Fraction, Result, Setup, Source,
    error::{Fallible, require},
    keys::{DECK, DIE, FLIPS, HEADS, Key, SCORE, SYMBOLS, WEIGHTS},
    request::{options::Options, readers},
};

pub(super) const GAME: &[Key] = &[HEADS, DIE, WEIGHTS, DECK, FLIPS, SCORE, SYMBOLS];

/// One bias, or the ends of a range of them.
fn biases(text: &str) -> Result<Vec<Fraction>> {
    text.splitn(2, "..").map(str::parse).collect()
}

/// The setup, and the range of biases if `heads` is one. The setup then has no source.
pub(super) fn setup_and_range(options: Options) -> Fallible<(Setup, Option<[Fraction; 2]>)> {
    options.exclude(HEADS, &[DIE, DECK])?;
    options.exclude(DIE, &[DECK])?;
    let setup = Setup::new()
        .flips(options.value(FLIPS, readers::small)?)
        .score(options.value(SCORE, str::parse)?)
        .symbols(options.text(SYMBOLS)?.as_deref());
    let (biases, weights) = (options.value(HEADS, biases)?, options.list(WEIGHTS, str::parse)?);
    let source = match (biases.as_deref(), options.text(DIE)?, weights) {
        (_, None, Some(_)) => return Err(Fault::invalid(format!("{WEIGHTS} needs {DIE}"))),
        (Some([from, to]), ..) => return Ok((setup, Some([from.clone(), to.clone()]))),
        (Some([heads]), ..) => Some(Source::Coin { heads: heads.clone() }),
        (_, Some(faces), weights) => Some(Source::typed_die(&faces, weights)?),
        (_, None, None) => options.value(DECK, readers::deck)?,
    };
    Ok((setup.source(source), None))
}

pub(super) fn setup(options: Options) -> Fallible<Setup> {
    let (setup, range) = setup_and_range(options)?;
    require!(range.is_none(), "a range of {HEADS} is swept only by `odds`; give one value");
    Ok(setup)
}
