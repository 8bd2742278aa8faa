use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    ExactValues, Hypothesis, Judge, Measurement, Origin, Part, Shard, WorstCell,
    judge::{Judgement, have_totals},
};
use crate::{
    error::{Fallible, Fault, Result, message, require},
    exact::{Curves, Detail, Margins, Opening, Theory, shortest_cycle},
    game::Game,
    input::Selection,
    options::{GAMES, OBSERVED},
    sim::{RaceTally, Tally},
    stats::Verdict,
    system::workers::Workers,
};

/// How a run went. Nothing else in a record depends on the machine.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunInfo {
    /// The back end's name, or `stream` for flips read in order.
    pub backend: String,
    /// The GPU's name, if one was used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adapter: Option<String>,
    /// The threads that it had.
    pub threads: usize,
    /// How long it played.
    pub seconds: f64,
    /// The games that it played, without any that it resumed.
    pub games: u64,
    /// Whether it was stopped early.
    pub interrupted: bool,
    /// Those of the record's notes that are about this run and not its result.
    pub notes: Vec<String>,
}

impl RunInfo {
    /// For a run that has not begun.
    pub(crate) fn new(backend: String, adapter: Option<String>, threads: usize) -> Self {
        Self {
            backend,
            adapter,
            threads,
            seconds: 0.0,
            games: 0,
            interrupted: false,
            notes: Vec::new(),
        }
    }
}

/// Where some of a record's games came from: enough to play them again.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Piece {
    /// The size to ask for.
    pub games: u64,
    /// The seed, if there was one.
    pub seed: Option<u64>,
    /// The shard, if it was not a whole run.
    pub shard: Option<Shard>,
    /// The generator's name, if it was read as a stream.
    pub rng: Option<String>,
    /// The paths of a recording.
    pub input: Vec<String>,
    /// The column that was read from it.
    pub column: Option<String>,
    /// Any further columns.
    pub more_columns: Vec<String>,
    /// Whether its columns were read downwards.
    pub by_column: bool,
    /// The marks that were dropped from it.
    pub skip: Vec<String>,
    /// Its form, if it held a generator's words.
    pub input_format: Option<crate::input::InputFormat>,
    /// The bits in one of those, if that was given.
    pub word: Option<usize>,
    /// The one bit that was read of each word.
    pub bit: Option<usize>,
}

/// The measured side of a record.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub parts: Vec<Part>,
    pub tally: Tally,
    pub judge: Judge,
    pub judgement: Judgement,
    pub run: Option<RunInfo>,
}

/// A game's exact values and, if it was played, its counts and their verdict.
///
/// It serialises as the JSON that the command line prints and saves.
///
/// ```
/// let record = penney::Record::exact(penney::Game::new(["HHH", "THH"])?)?;
/// assert_eq!(record.race().players[1].odds.as_deref(), Some("7:1"));
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) exact_values: ExactValues,
    pub(crate) sample: Option<Sample>,
    pub(crate) notes: Vec<String>,
}

impl Record {
    /// The exact values alone; [`Error::OutOfReach`](crate::Error::OutOfReach) where counting them would take too long, even
    /// in floating point.
    pub fn exact(game: Game) -> Result<Self> {
        Workers::unwatched(|workers| Self::unplayed(game, Detail::Moments, workers))
    }

    /// The same, with the distribution of the game's length or tricks.
    pub fn exact_with_lengths(game: Game) -> Result<Self> {
        Workers::unwatched(|workers| Self::unplayed(game, Detail::LawsByOutcome, workers))
    }

    pub(crate) fn unplayed(game: Game, detail: Detail, workers: &Workers) -> Fallible<Self> {
        let exact_values = ExactValues::new(game, detail, workers)?;
        if let Err(reason) = &exact_values.theory {
            let instead = if exact_values.game.is_table() {
                message!["add ", GAMES, " to simulate it"]
            } else {
                "use `penney sim` instead".into()
            };
            let fault = Fault::out_of_reach(message!["{reason}; ", instead]);
            return Err(fault.about(exact_values.game.rules().size_key()));
        }
        Ok(Self { notes: exact_values.notes(), exact_values, sample: None })
    }

    /// Judges counts from elsewhere: each player's wins, and optionally the draws.
    pub fn observed(game: Game, counts: &[u64], judge: &Judge) -> Result<Self> {
        Workers::unwatched(|workers| Self::of_counts(game, counts, judge, workers))
    }

    pub(crate) fn of_counts(
        game: Game,
        counts: &[u64],
        judge: &Judge,
        workers: &Workers,
    ) -> Fallible<Self> {
        require!(
            game.is_one_race(),
            about = OBSERVED,
            [OBSERVED, " is for one race, not a table or a sweep"]
        );
        judge.check(&game)?;
        let given = counts.len();
        let players = game.encoded_patterns().len();
        require!(
            given == players || given == players + 1,
            about = OBSERVED,
            [OBSERVED, " has {given} counts for {players} players; give one each, then the draws"]
        );
        let games = counts.iter().try_fold(0u64, |games, &count| games.checked_add(count));
        require!(
            games.is_some_and(|games| games > 0),
            about = OBSERVED,
            ["the counts in ", OBSERVED, " must add up to between 1 and 2^64"]
        );
        let mut race = RaceTally::empty(players, None);
        race.counts[..given].copy_from_slice(counts);
        let part = Part::new(Origin::Observed, Tally { races: vec![race] });
        Ok(Self::measured(
            Self::unplayed(game, Detail::Moments, workers)?.exact_values,
            vec![part],
            judge,
            None,
        ))
    }

    pub(crate) fn measured(
        exact_values: ExactValues,
        parts: Vec<Part>,
        judge: &Judge,
        run: Option<RunInfo>,
    ) -> Self {
        let mut tally = Tally::empty(&exact_values.game, exact_values.bins);
        parts.iter().flat_map(Part::pieces).for_each(|piece| tally.add(piece));
        let judgement = judge.judge(&exact_values, &parts, &tally);
        let mut notes: Vec<String> = run.iter().flat_map(|run| run.notes.clone()).collect();
        notes.extend(
            parts.iter().flat_map(|part| &part.reading).flat_map(|reading| reading.notes.clone()),
        );
        notes.extend(exact_values.notes());
        let sample = Sample { parts, tally, judge: judge.clone(), judgement, run };
        Self { notes, exact_values, sample: Some(sample) }
    }

    /// What was played.
    pub fn game(&self) -> &Game {
        &self.exact_values.game
    }

    /// Floats cannot tell a tie from a narrow win.
    fn exact_table(&self) -> Option<&Theory> {
        self.exact_values.theory().filter(|theory| self.game().is_table() && theory.error.is_none())
    }

    pub(crate) fn margins(&self) -> Option<&Margins> {
        self.exact_values.theory()?.margins.as_ref()
    }

    pub(crate) fn curves(&self) -> Option<&Curves> {
        self.exact_values.theory()?.curves.as_ref()
    }

    /// What the counts were held to, if that was not the exact chances.
    pub(crate) fn own_hypothesis(&self) -> Option<&Hypothesis> {
        Some(self.sample.as_ref()?.judge.hypothesis())
            .filter(|&hypothesis| *hypothesis != Hypothesis::Exact)
    }

    /// Each pattern of a table, with its best reply or all that are equally best.
    pub fn best_replies(&self) -> Option<Vec<Opening>> {
        let theory = self.exact_table()?;
        let opening = |pick| Opening::in_table(self.game(), &theory.chances, pick, None);
        Some((0..self.game().encoded_patterns().len()).map(opening).collect())
    }

    /// A shortest list of a table's patterns in which each beats the next, and the last the first.
    pub fn cycle(&self) -> Option<Vec<String>> {
        let theory = self.exact_table()?;
        let names = self.game().patterns();
        Some(
            shortest_cycle(self.game(), &theory.chances)?
                .into_iter()
                .map(|at| names[at].clone())
                .collect(),
        )
    }

    /// The games of each race, if any were measured. Where races differ, the fewest.
    pub fn games(&self) -> Option<u64> {
        self.sample.as_ref().map(|sample| sample.tally.games())
    }

    /// The games that were planned, if every part had a size. A shard's plan is the whole run's.
    pub fn planned_games(&self) -> Option<u64> {
        let mut by_seed = BTreeMap::new();
        let mut others = 0u64;
        for part in &self.sample.as_ref()?.parts {
            match (part.units(), &part.reading) {
                (Some(units), _) => {
                    let planned = by_seed.entry(units.seed).or_insert(0);
                    *planned = units.planned.max(*planned);
                }
                (None, Some(reading)) if reading.cut_short || reading.planned.is_some() => {
                    others = others.saturating_add(reading.planned?)
                }
                (None, _) => others = others.saturating_add(part.games()),
            }
        }
        Some(by_seed.into_values().fold(others, u64::saturating_add))
    }

    /// `false` if games that were planned are missing: the run was cut short, or these are only
    /// some of its shards.
    pub fn is_complete(&self) -> bool {
        self.sample.as_ref().is_none_or(|sample| {
            !sample.parts.is_empty()
                && self.planned_games().is_some_and(|planned| sample.tally.games() >= planned)
        })
    }

    pub(crate) fn judgement(&self) -> Option<&Judgement> {
        self.sample.as_ref().map(|sample| &sample.judgement)
    }

    /// For what is found out about a run after its record was made.
    pub(crate) fn add_run_notes(&mut self, notes: &[String]) {
        if let Some(run) = self.sample.as_mut().and_then(|sample| sample.run.as_mut()) {
            self.notes.splice(run.notes.len()..run.notes.len(), notes.iter().cloned());
            run.notes.extend_from_slice(notes);
        }
    }

    /// The notes that are about the result, and so the same however it was run.
    pub(crate) fn result_notes(&self) -> &[String] {
        &self.notes[self.run_info().map_or(0, |run| run.notes.len())..]
    }

    /// The seed, if all the games come from one.
    pub fn seed(&self) -> Option<u64> {
        let parts = &self.sample.as_ref()?.parts;
        parts.first()?.seed().filter(|&seed| parts.iter().all(|part| part.seed() == Some(seed)))
    }

    /// The confidence of each interval.
    pub fn confidence(&self) -> f64 {
        self.sample.as_ref().map_or(&Judge::new(), |sample| &sample.judge).confidence_or_default()
    }

    /// The chance of counts at least this far off if the simulation and the theory are both right,
    /// corrected for the number of comparisons. `None` with nothing to compare.
    pub fn p_value(&self) -> Option<f64> {
        self.judgement()?.p_value
    }

    /// What the p-value says.
    pub fn verdict(&self) -> Option<Verdict> {
        self.p_value().map(Verdict::of)
    }

    /// The outcome that is furthest from its chance.
    pub fn worst_cell(&self) -> Option<&WorstCell> {
        self.judgement()?.worst.as_ref()
    }

    /// How the run went, unless the record was merged or typed in.
    pub fn run_info(&self) -> Option<&RunInfo> {
        self.sample.as_ref()?.run.as_ref()
    }

    /// What a user should be told: a pattern that cannot win, a skipped line, a missing shard.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The runs that the games came from.
    pub fn pieces(&self) -> Vec<Piece> {
        let piece = |part: &Part| {
            let piece = Piece { games: part.games(), seed: part.seed(), ..Piece::default() };
            match &part.origin {
                Origin::Units(units) if units.shard == Shard::WHOLE => Some(piece),
                Origin::Units(units) => {
                    let is_done = part.games() == units.games();
                    let reached = || units.schedule().games_before(units.number(units.done));
                    let games = if is_done { units.planned } else { reached() };
                    Some(Piece { games, shard: Some(units.shard), ..piece })
                }
                Origin::Rng { rng, bit, .. } => {
                    Some(Piece { rng: Some(rng.clone()), bit: *bit, ..piece })
                }
                Origin::Input { input, selection, bit } => {
                    let Selection { column, more_columns, by_column, skip, input_format, word } =
                        selection.clone();
                    Some(Piece {
                        input: input.clone(),
                        column,
                        more_columns,
                        by_column,
                        skip,
                        input_format,
                        word,
                        bit: *bit,
                        ..piece
                    })
                }
                Origin::Observed => None,
            }
        };
        self.sample.iter().flat_map(|sample| &sample.parts).filter_map(piece).collect()
    }

    /// The first race as its games doubled: the games so far, and each outcome's rate by then.
    pub fn history(&self) -> Vec<(u64, Vec<Measurement>)> {
        let Some(sample) = &self.sample else { return Vec::new() };
        let steps = sample.parts.iter().map(|part| part.doublings.len()).max().unwrap_or(0);
        let counts_at = |times: usize| {
            let mut counts = vec![0; self.game().players_in_a_race() + 1];
            for part in &sample.parts {
                let tally = part.doublings.get(times).unwrap_or(&part.tally);
                counts
                    .iter_mut()
                    .zip(&tally.races[0].counts)
                    .for_each(|(sum, count)| *sum += count);
            }
            counts
        };
        let mut history: Vec<Vec<u64>> =
            (0..steps).map(counts_at).chain([sample.tally.races[0].counts.clone()]).collect();
        history.dedup();
        let measure = |counts: Vec<u64>| {
            let games = counts.iter().sum();
            (
                games,
                counts
                    .into_iter()
                    .map(|count| Measurement::new(count, games, self.confidence()))
                    .collect(),
            )
        };
        history.into_iter().map(measure).filter(|(games, _)| *games > 0).collect()
    }

    pub(crate) fn has_totals(&self) -> bool {
        self.sample.as_ref().is_some_and(|sample| have_totals(&sample.parts))
    }
}
