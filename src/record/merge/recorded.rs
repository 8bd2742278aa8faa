//! Parts that were recorded or typed in. No seed says which games they hold, so they are told from
//! other parts by their fingerprints.

use std::cmp::Reverse;

use super::{FiledPart, Relation};
use crate::{
    error::Fallible,
    game::{Fingerprint, Game, LONGEST_FINGERPRINT, Rules, SourceKind},
    input::RandomBits,
    numbers::sorting::sort_by_key,
    record::{Origin, Part},
    sim::{Backend, Engine, Job, Unit, generators::Generator, stream::decode::DecodedSymbols},
};

/// A part with its fingerprints; `None` where nothing is known of how its games begin.
struct Fingerprinted<'a> {
    filed: FiledPart<'a>,
    fingerprints: Option<Vec<Fingerprint>>,
}

/// The `generated` parts, followed by each `recorded` part whose games no earlier part holds.
pub(super) fn add_to<'a>(
    generated: Vec<FiledPart<'a>>,
    mut recorded: Vec<FiledPart<'a>>,
    game: &Game,
) -> Fallible<Vec<FiledPart<'a>>> {
    if recorded.is_empty() {
        return Ok(generated);
    }
    // The largest come first. The text breaks ties, so that the files' order does not matter.
    sort_by_key(&mut recorded, |FiledPart { part, .. }| {
        (
            Reverse((part.games(), part.symbols_read())),
            format!("{:?}", (&part.origin, &part.reading)),
        )
    });
    let with_fingerprints = |filed: FiledPart<'a>| {
        fingerprints(&filed.part, game).map(|fingerprints| Fingerprinted { filed, fingerprints })
    };
    let mut kept: Vec<Fingerprinted> =
        generated.into_iter().map(with_fingerprints).collect::<Fallible<_>>()?;
    'parts: for filed in recorded {
        let fingerprinted = with_fingerprints(filed)?;
        for other in &kept {
            if !relation(&fingerprinted, other, game)
                .adds_games(&fingerprinted.filed, &other.filed)?
            {
                continue 'parts;
            }
        }
        kept.push(fingerprinted);
    }
    Ok(kept.into_iter().map(|fingerprinted| fingerprinted.filed).collect())
}

/// Of the engine's own games, only decks can be saved and come back as a recording.
fn can_be_saved_and_replayed(rules: &Rules) -> bool {
    match rules.source_kind() {
        SourceKind::Independent(_) | SourceKind::Markov(_) => false,
        SourceKind::Deck { .. } => true,
    }
}

/// A part's saved fingerprints or, if it has none, that of the first games that its seed gives.
fn fingerprints(part: &Part, game: &Game) -> Fallible<Option<Vec<Fingerprint>>> {
    let rules = game.rules();
    let mut symbols = Vec::new();
    match (&part.reading, &part.origin) {
        (Some(reading), _) => return Ok(Some(reading.fingerprints.clone())),
        (None, Origin::Units(_)) if !can_be_saved_and_replayed(rules) => {}
        (None, Origin::Units(units)) => {
            let job = Job { game, seed: units.seed, bins: None, is_stopped: &|| false };
            let first = Unit { number: 0, games: units.schedule().size(0) };
            Engine::new(Backend::Portable, game, None, None)?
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
fn relation(recorded: &Fingerprinted, other: &Fingerprinted, game: &Game) -> Relation {
    let ours = &recorded.filed.part;
    let theirs = &other.filed.part;
    let is_empty = |part: &Part| part.games() == 0 && part.symbols_read() == 0;
    if is_empty(ours) || is_empty(theirs) {
        return Relation::Disjoint;
    }
    // Parts that may share games are taken for copies if all their counts agree.
    let copy_or = |otherwise| {
        if ours.whole_tally() == theirs.whole_tally() { Relation::Within } else { otherwise }
    };
    if let (Some(our_starts), Some(their_starts)) = (&recorded.fingerprints, &other.fingerprints) {
        let is_shared =
            |start: &Fingerprint| their_starts.iter().any(|other| start.begins_like(other));
        return if our_starts.iter().any(is_shared) {
            copy_or(Relation::SameStart)
        } else {
            Relation::Disjoint
        };
    }
    let both_are_recorded = matches!(theirs.origin, Origin::Input { .. } | Origin::Observed);
    let may_be_saved_decks =
        can_be_saved_and_replayed(game.rules()) && ours.origin != Origin::Observed;
    if both_are_recorded || may_be_saved_decks {
        copy_or(Relation::Unknown)
    } else {
        Relation::Disjoint
    }
}
