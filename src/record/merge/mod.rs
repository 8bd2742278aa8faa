//! Adds up saved results of one game, counting every game once.

mod one_seed;
mod recorded;

use std::{collections::BTreeMap, path::Path};

use super::{ExactValues, Hypothesis, Judge, Origin, Part, Record, Saved, load::fit_together};
use crate::{
    error::{Fallible, Fault, Result, message, require},
    exact::Detail,
    game::{Fingerprint, Game},
    options::{EXPECT, FILES, INPUT},
    sim::generators::Generator,
    system::{location::Location, workers::Workers},
};

/// A part, and the file that it came from.
struct Filed<'a> {
    file: &'a str,
    part: Part,
}

/// How the games of one part lie among those of a larger one.
enum Relation {
    Apart,
    Within,
    Tangled,
    Contradictory,
    /// They begin with the same symbols, and are not the same.
    Alike,
    /// One has no fingerprint.
    Unknown,
}

impl Relation {
    /// Whether `smaller` adds games to `larger`; an error if only some of its games are new.
    fn adds(self, smaller: &Filed, larger: &Filed) -> Fallible<bool> {
        let problem = match self {
            Self::Apart => return Ok(true),
            Self::Within => return Ok(false),
            Self::Tangled => {
                "share some games that cannot be told from the rest; leave one out".into()
            }
            Self::Contradictory => {
                "hold the same games with different counts, so one is damaged".into()
            }
            Self::Alike => {
                "begin with the same games, so one may hold the other's; leave one out".into()
            }
            Self::Unknown => message![
                "may hold the same games, and one has no fingerprint to tell by; play each recording again with ",
                INPUT,
                ", or add typed counts up yourself"
            ],
        };
        Err(Fault::invalid(message![format!("{} and {} ", larger.file, smaller.file), problem])
            .about(FILES))
    }
}

impl Record {
    /// Adds up saved results of one game, and judges the sum afresh. One file is simply opened.
    ///
    /// Games that are in several files count once. The spelling, the players' order and, unless
    /// `judge` sets one, the confidence are those of the first file. Unless `judge` has chances to
    /// expect, the sum is judged against what the files were, on which they must agree.
    pub fn merge<P: AsRef<Path> + Sync>(paths: &[P], judge: &Judge) -> Result<Self> {
        let files: Vec<Location> =
            paths.iter().map(|path| Location::Path(path.as_ref().into())).collect();
        Workers::unwatched(|workers| {
            Self::add_up(Saved::read_all(&files, workers)?, judge, workers)
        })
    }

    pub(crate) fn add_up(
        mut files: Vec<Saved>,
        judge: &Judge,
        workers: &Workers,
    ) -> Fallible<Self> {
        let Some(first) = files.first() else {
            return Err(Fault::invalid("there is nothing to merge"));
        };
        let game = first.game.clone();
        let first_name = first.name.clone();
        if let [Saved { parts, has_lengths, .. }] = &files[..]
            && parts.is_empty()
        {
            let detail = if *has_lengths { Detail::LawsByOutcome } else { Detail::Moments };
            return Self::unplayed(game, detail, workers);
        }
        let mut judge = judge.clone().confidence(judge.confidence.or(first.confidence));
        judge.check(&game)?;

        let mut notes = Vec::new();
        let bins = first.bins.filter(|_| files.iter().all(|file| file.bins == first.bins));
        if files.iter().any(|file| file.bins != bins) {
            notes
                .push("not every file has the same --lengths, so the histogram is left out".into());
        }
        let mut parts = Vec::new();
        let mut hypotheses = Vec::new();
        for file in &mut files {
            if !file.rearrange_as(&game) {
                let problem =
                    format!("it holds another game ({}) than {first_name} ({game})", file.game);
                return Err(Fault::input(&file.name, problem));
            } else if file.parts.is_empty() {
                return Err(Fault::input(
                    &file.name,
                    "it holds exact odds and no games, so there is nothing to add",
                ));
            }
            hypotheses.push((file.name.as_str(), &file.hypothesis));
            for mut part in std::mem::take(&mut file.parts) {
                let races = part.tallies_mut().flat_map(|tally| &mut tally.races);
                races.filter(|_| bins.is_none()).for_each(|race| race.histogram.clear());
                parts.push(Filed { file: &file.name, part });
            }
        }

        let parts = distinct(parts, &game, &mut notes)?;
        judge.hypothesis =
            Some(judge.hypothesis.map_or_else(|| common_hypothesis(&hypotheses, &game), Ok)?);
        require!(fit_together(&parts), "together the files hold more than 2^64 games or symbols");
        let mut exact_values = ExactValues::new(
            game,
            if bins.is_some() { Detail::LawsByOutcome } else { Detail::Law },
            workers,
        )?;
        exact_values.bins = bins;
        let mut record = Self::measured(exact_values, parts, &judge, None);
        record.notes.extend(notes);
        Ok(record)
    }
}

/// What all the named files were judged against.
fn common_hypothesis(hypotheses: &[(&str, &Hypothesis)], game: &Game) -> Fallible<Hypothesis> {
    let (first, hypothesis) = hypotheses[0];
    let is_alike = |other: &Hypothesis| {
        other == hypothesis || other.expected(game).ok() == hypothesis.expected(game).ok()
    };
    match hypotheses.iter().find(|(_, other)| !is_alike(other)) {
        None => Ok(hypothesis.clone()),
        Some((other, _)) => Err(Fault::invalid(message![
            "{first} and {other} were judged against different chances; give ",
            EXPECT,
            " with the chances for the sum, or with `exact`"
        ])
        .about(EXPECT)),
    }
}

/// What generated a part's games. Parts of different generators or seeds have none in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Generated {
    ByTheEngine(u64),
    /// A named generator is known by its first words, since two seeds can start it alike.
    /// With it is the one bit that was read of each.
    ByName(String, Vec<u64>, Option<usize>),
    Unseeded(Vec<Fingerprint>, String),
}

impl Generated {
    fn of(part: &Part) -> Option<Self> {
        Some(match &part.origin {
            Origin::Units(units) => Self::ByTheEngine(units.seed),
            Origin::Rng { rng, seed: Some(seed), bit, .. } => {
                let words = |generator: Generator| {
                    let mut start = crate::numbers::bits::Bits::default();
                    generator.words(Some(*seed)).append_to(&mut start, generator.word_bits(), 32);
                    start.words().into()
                };
                Self::ByName(rng.clone(), rng.parse().map_or(vec![*seed], words), *bit)
            }
            Origin::Rng { seed: None, .. } => {
                let fingerprints =
                    part.reading.iter().flat_map(|reading| reading.fingerprints.clone());
                Self::Unseeded(fingerprints.collect(), format!("{:?}", part.tally))
            }
            Origin::Input { .. } | Origin::Observed => return None,
        })
    }
}

/// The parts without repeats, in an order that does not depend on that of the files.
fn distinct(parts: Vec<Filed>, game: &Game, notes: &mut Vec<String>) -> Fallible<Vec<Part>> {
    let given: u128 = parts.iter().map(|filed| u128::from(filed.part.games())).sum();
    let mut groups: BTreeMap<_, Vec<Filed>> = BTreeMap::new();
    parts
        .into_iter()
        .for_each(|filed| groups.entry(Generated::of(&filed.part)).or_default().push(filed));
    let recorded = groups.remove(&None).unwrap_or_default();
    let mut generated = Vec::new();
    // Whole words sort just before single bits of the same words, which they hold.
    for ((whole, ours), (part, theirs)) in groups.iter().zip(groups.iter().skip(1)) {
        if let (Some(Generated::ByName(a, first, None)), Some(Generated::ByName(b, second, _))) =
            (whole, part)
            && (a, first) == (b, second)
        {
            Relation::Tangled.adds(&theirs[0], &ours[0])?;
        }
    }
    for group in groups.into_values() {
        generated.extend(one_seed::distinct(group, notes)?);
    }
    let rng = |filed: &Filed| {
        if let Origin::Rng { rng, .. } = &filed.part.origin { Some(rng.clone()) } else { None }
    };
    generated
        .sort_by_cached_key(|filed| (filed.part.seed().is_none(), rng(filed), filed.part.seed()));
    let kept: Vec<Part> =
        recorded::add_to(generated, recorded, game)?.into_iter().map(|filed| filed.part).collect();
    if let repeated @ 1.. = given - kept.iter().map(|part| u128::from(part.games())).sum::<u128>() {
        notes.push(format!("{repeated} games were given more than once, and count once"));
    }
    Ok(kept)
}
