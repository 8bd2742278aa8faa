//! Adds up saved results of one game, counting every game once.
//!
//! A part holds counts and not games, so two parts can be added only if they share no game, and one
//! can be dropped only if another holds all of its games. Any other overlap is refused. Which case
//! applies is told from where the games came from: `groups` sorts the parts by generator and seed,
//! `one_seed` compares the parts of a group by their units, and `recorded` compares parts that have
//! no seed with all others, by how their games begin.
//!
//! ```text
//! a.json   seed 1, shard 0/2 of 1000 games  \  joined into the run of 1000 games
//! b.json   seed 1, shard 1/2 of 1000 games  /
//! c.json   seed 1, 500 games                   dropped: they are the first 500 of that run
//! d.json   seed 2, 300 games                   added, which makes 1300
//! ```
//!
//! Without `b.json` the merge is refused, since `a.json` holds some of `c.json`'s games but not
//! all.

mod gaps;
mod groups;
mod one_seed;
mod recorded;
mod relation;

use std::path::Path;

use relation::Relation;

use super::{ExactValues, Hypothesis, Judge, Part, Record, Saved, load::sums_fit_in_u64};
use crate::{
    error::{Fallible, Fault, Result, require},
    exact::Detail,
    game::Game,
    options::{EXPECT, LENGTHS},
    sim::Bins,
    system::{location::Location, workers::Workers},
};

/// A part, and the file that it came from.
struct FiledPart<'a> {
    file: &'a str,
    part: Part,
}

impl Record {
    /// Adds up saved results of one game, and judges the sum afresh. One file is simply opened.
    ///
    /// Games that are in several files count once. The spelling, the players' order and, unless
    /// `judge` sets one, the confidence are those of the first file. Unless `judge` has chances to
    /// expect, the sum is judged against what the files were, on which they must agree.
    ///
    /// ```
    /// use penney::{Experiment, Game, Judge, Record, Shard};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let files = [folder.path().join("0.json"), folder.path().join("1.json")];
    /// for (index, file) in (0..).zip(&files) {
    ///     let run = Experiment::new(Game::new(["HH", "TH"])?).games(1000).seed(1);
    ///     run.shard(Shard::new(index, 2)?).save(file.clone()).run()?;
    /// }
    /// let sum = Record::merge(&[&files[0], &files[1], &files[0]], &Judge::new())?;
    /// assert_eq!(sum.games(), Some(1000));
    /// assert!(sum.is_complete());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Io`](crate::Error::Io) if a file cannot be read.
    /// [`Error::Input`](crate::Error::Input) if one is damaged, is of another game, or has no
    /// games to add. [`Error::Invalid`](crate::Error::Invalid) if there are no files, if two may
    /// share only some of their games, if they disagree on counts or on what to expect, or if
    /// `judge` does not suit the game.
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
        if let [Saved { parts, has_lengths, .. }] = &files[..]
            && parts.is_empty()
        {
            let detail = if *has_lengths { Detail::LawsByOutcome } else { Detail::Moments };
            return Self::unplayed(game, detail, workers);
        }
        let mut judge = judge.clone().confidence(judge.confidence.or(first.confidence));
        let mut checked = judge.check(&game, workers)?;

        let mut notes = Vec::new();
        let bins = first.bins.filter(|_| files.iter().all(|file| file.bins == first.bins));
        if files.iter().any(|file| file.bins != bins) {
            let lengths = LENGTHS.plain();
            notes.push(format!(
                "not every file has the same {lengths}, so the histogram is left out"
            ));
        }
        let parts = take_parts(&mut files, &game, bins)?;
        let parts = groups::distinct(parts, &game, &mut notes)?;
        if judge.hypothesis.is_none() {
            judge.hypothesis = Some(common_hypothesis(&files, &game, workers)?);
            checked = judge.check(&game, workers)?;
        }
        check_sums_fit(&parts)?;

        let detail = if bins.is_some() { Detail::LawsByOutcome } else { Detail::Law };
        let mut exact_values = ExactValues::new(game, detail, workers)?;
        exact_values.bins = bins;
        let mut record = Self::measured(exact_values, parts, &checked, None);
        record.notes.extend(notes);
        Ok(record)
    }
}

/// Takes the parts out of `files`, with their players in the order of `game`, the first file's.
/// Without `bins`, their histograms are dropped.
fn take_parts<'a>(
    files: &'a mut [Saved],
    game: &Game,
    bins: Option<Bins>,
) -> Fallible<Vec<FiledPart<'a>>> {
    let first_name = files[0].name.clone();
    let mut parts = Vec::new();
    for file in files {
        if !file.rearrange_as(game) {
            let problem =
                format!("it holds another game ({}) than {first_name} ({game})", file.game);
            return Err(Fault::input(&file.name, problem));
        }
        if file.parts.is_empty() {
            let problem = "it holds exact odds and no games, so there is nothing to add";
            return Err(Fault::input(&file.name, problem));
        }
        for mut part in std::mem::take(&mut file.parts) {
            if bins.is_none() {
                for race in part.all_tallies_mut().flat_map(|tally| &mut tally.races) {
                    race.histogram.clear();
                }
            }
            parts.push(FiledPart { file: &file.name, part });
        }
    }
    Ok(parts)
}

fn check_sums_fit(parts: &[Part]) -> Fallible<()> {
    require!(sums_fit_in_u64(parts), "together the files hold more than 2^64 games or symbols");
    Ok(())
}

/// What all the files were judged against.
fn common_hypothesis(files: &[Saved], game: &Game, workers: &Workers) -> Fallible<Hypothesis> {
    let Saved { name: first, hypothesis, .. } = &files[0];
    let mut of_the_first = None;
    // Chances that were typed in other ways may still be the same.
    for file in files.iter().filter(|file| file.hypothesis != *hypothesis) {
        let (other, expected) = (&file.name, file.hypothesis.expected(game, workers)?);
        if of_the_first.is_none() {
            of_the_first = Some(hypothesis.expected(game, workers)?);
        }
        require!(
            Some(expected) == of_the_first,
            about = EXPECT,
            [
                "{first} and {other} were judged against different chances; give ",
                EXPECT,
                " with the chances for the sum, or with `exact`"
            ]
        );
    }
    Ok(hypothesis.clone())
}
