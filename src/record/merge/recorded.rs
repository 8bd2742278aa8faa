//! Parts that were recorded or typed in. No seed says which games they hold, so they are told from
//! other parts by their fingerprints.

use std::cmp::Reverse;

use super::{Filed, Relation};
use crate::{
    error::Fallible,
    game::{Fingerprint, Game, LONGEST_FINGERPRINT, Rules, SourceKind},
    input::RandomBits,
    record::{Origin, Part},
    sim::{Backend, Engine, Job, Unit, generators::Generator, stream::decode::DecodedSymbols},
};

/// A part with its fingerprints; `None` where nothing is known of how its games begin.
struct Known<'a> {
    filed: Filed<'a>,
    fingerprints: Option<Vec<Fingerprint>>,
}

/// The `generated` parts, and those of the `recorded` ones that they and the others do not hold.
pub(super) fn add_to<'a>(
    generated: Vec<Filed<'a>>,
    mut recorded: Vec<Filed<'a>>,
    game: &Game,
) -> Fallible<Vec<Filed<'a>>> {
    if recorded.is_empty() {
        return Ok(generated);
    }
    recorded.sort_by_cached_key(|Filed { part, .. }| {
        (
            Reverse((part.games(), part.symbols_read())),
            format!("{:?}", (&part.origin, &part.reading)),
        )
    });
    let know = |filed: Filed<'a>| {
        fingerprints(&filed.part, game).map(|fingerprints| Known { filed, fingerprints })
    };
    let mut kept: Vec<Known> = generated.into_iter().map(know).collect::<Fallible<_>>()?;
    'parts: for filed in recorded {
        let known = know(filed)?;
        for other in &kept {
            if !relation(&known, other, game).adds(&known.filed, &other.filed)? {
                continue 'parts;
            }
        }
        kept.push(known);
    }
    Ok(kept.into_iter().map(|known| known.filed).collect())
}

/// Of the engine's own games, only decks can be saved and come back as a recording.
fn can_be_saved_and_replayed(rules: &Rules) -> bool {
    match rules.source_kind() {
        SourceKind::Independent(_) => false,
        SourceKind::Deck { .. } => true,
    }
}

/// Those that were saved or, for a seed, that it gives.
fn fingerprints(part: &Part, game: &Game) -> Fallible<Option<Vec<Fingerprint>>> {
    let rules = game.rules();
    let mut symbols = Vec::new();
    match (&part.reading, &part.origin) {
        (Some(reading), _) => return Ok(Some(reading.fingerprints.clone())),

        (None, Origin::Units(_)) if !can_be_saved_and_replayed(rules) => {}
        (None, Origin::Units(units)) => {
            let job = Job { game, seed: units.seed, bins: None, is_stopped: &|| false };
            let first = Unit { number: 0, games: units.schedule().size(0) };
            Engine::new(Backend::Portable, game, None, false)?
                .deal(&job, first, &mut |decks| symbols.extend(decks));
        }
        (None, Origin::Rng { rng, seed: seed @ Some(_), bit, .. }) => {
            let Ok(generator) = rng.parse::<Generator>() else { return Ok(None) };
            let rows = LONGEST_FINGERPRINT / rules.horizon().unwrap_or(1);
            DecodedSymbols::new(RandomBits::of_generator(generator, *seed, *bit), rules)
                .decode(rows, &mut symbols)?;
        }
        (None, _) => return Ok(None),
    }
    Ok(Some(vec![Fingerprint::new(rules, &symbols)]))
}

/// How a `recorded` part's games lie among those of any `other`.
fn relation(recorded: &Known, other: &Known, game: &Game) -> Relation {
    let ours = &recorded.filed.part;
    let theirs = &other.filed.part;
    let same_or = |otherwise| {
        if ours.whole_tally() == theirs.whole_tally() { Relation::Within } else { otherwise }
    };
    match (&recorded.fingerprints, &other.fingerprints) {
        _ if [ours, theirs].iter().any(|part| (part.games(), part.symbols_read()) == (0, 0)) => {
            Relation::Apart
        }
        (Some(a), Some(b)) if a.iter().any(|a| b.iter().any(|b| a.begins_like(b))) => {
            same_or(Relation::Alike)
        }
        (Some(_), Some(_)) => Relation::Apart,
        _ => {
            let is_recorded = matches!(theirs.origin, Origin::Input { .. } | Origin::Observed);
            let may_be_saved_decks =
                can_be_saved_and_replayed(game.rules()) && ours.origin != Origin::Observed;
            if is_recorded || may_be_saved_decks {
                same_or(Relation::Unknown)
            } else {
                Relation::Apart
            }
        }
    }
}
