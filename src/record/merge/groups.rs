//! Sorts parts into groups by what generated their games, and drops the repeats in each group.

use std::collections::BTreeMap;

use super::{FiledPart, Relation, one_seed, recorded};
use crate::{
    error::Fallible,
    game::{Fingerprint, Game},
    numbers::{bits::Bits, sorting::sort_by_key},
    record::{Origin, Part},
    sim::generators::Generator,
};

/// A named generator's stream is known by this many of its first words.
const WORDS_COMPARED: usize = 32;

/// What generated a part's games. Parts of different generators or seeds have none in common.
///
/// The order of the variants and fields is that in which groups are visited.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum GeneratedBy {
    Engine {
        seed: u64,
    },
    /// A named generator is known by its first words, since two seeds can start it alike. `bit` is
    /// the one bit that was read of each word.
    Named {
        name: String,
        first_words: Vec<u64>,
        bit: Option<usize>,
    },
    /// A generator without a seed never repeats, so only copies of one part share a group.
    Unseeded {
        fingerprints: Vec<Fingerprint>,
        tally: String,
    },
}

impl GeneratedBy {
    /// `None` for games that were recorded or typed in.
    fn of(part: &Part) -> Option<Self> {
        Some(match &part.origin {
            Origin::Units(units) => Self::Engine { seed: units.seed },
            Origin::Rng { rng, seed: Some(seed), bit, .. } => {
                Self::Named { name: rng.clone(), first_words: first_words(rng, *seed), bit: *bit }
            }
            Origin::Rng { seed: None, .. } => {
                let fingerprints =
                    part.reading.iter().flat_map(|reading| reading.fingerprints.clone());
                Self::Unseeded {
                    fingerprints: fingerprints.collect(),
                    tally: format!("{:?}", part.tally),
                }
            }
            Origin::Input { .. } | Origin::Observed => return None,
        })
    }

    /// Whether this read whole words, and `other` read the same words or one bit of each.
    fn holds_the_bits_of(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Named { name, first_words, bit: None },
                Self::Named { name: other_name, first_words: other_words, .. },
            ) => name == other_name && first_words == other_words,
            _ => false,
        }
    }
}

/// How a named generator starts. The seed stands in where this version does not know the name.
fn first_words(name: &str, seed: u64) -> Vec<u64> {
    let Ok(generator) = name.parse::<Generator>() else { return vec![seed] };
    let mut start = Bits::default();
    generator.words(Some(seed)).append_to(&mut start, generator.word_bits(), WORDS_COMPARED);
    start.words().into()
}

/// The parts without repeats, in an order that does not depend on that of the files.
pub(super) fn distinct(
    parts: Vec<FiledPart>,
    game: &Game,
    notes: &mut Vec<String>,
) -> Fallible<Vec<Part>> {
    let games_given: u128 = parts.iter().map(|filed| u128::from(filed.part.games())).sum();
    let mut groups: BTreeMap<GeneratedBy, Vec<FiledPart>> = BTreeMap::new();
    let mut recorded = Vec::new();
    for filed in parts {
        match GeneratedBy::of(&filed.part) {
            Some(generated_by) => groups.entry(generated_by).or_default().push(filed),
            None => recorded.push(filed),
        }
    }
    // Whole words sort just before single bits of the same words, so only neighbours are compared.
    for ((by, group), (next_by, next_group)) in groups.iter().zip(groups.iter().skip(1)) {
        if by.holds_the_bits_of(next_by) {
            Relation::Overlapping.adds_games(&next_group[0], &group[0])?;
        }
    }

    let mut generated = Vec::new();
    for group in groups.into_values() {
        generated.extend(one_seed::distinct(group, notes)?);
    }
    sort_by_key(&mut generated, |FiledPart { part, .. }| {
        let name =
            if let Origin::Rng { rng, .. } = &part.origin { Some(rng.clone()) } else { None };
        (part.seed().is_none(), name, part.seed())
    });
    let kept = recorded::add_to(generated, recorded, game)?;

    let games_kept: u128 = kept.iter().map(|filed| u128::from(filed.part.games())).sum();
    let repeated = games_given - games_kept;
    match repeated {
        0 => {}
        1 => notes.push("1 game was given more than once, and counts once".into()),
        _ => notes.push(format!("{repeated} games were given more than once, and count once")),
    }
    Ok(kept.into_iter().map(|filed| filed.part).collect())
}
