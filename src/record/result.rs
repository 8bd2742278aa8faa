//! [`Record`]: how one is made, and what can be asked of it.

use std::collections::BTreeMap;

use super::{
    ExactValues, Hypothesis, Judge, Origin, Part, RunInfo, WorstCell,
    judge::{CheckedJudge, Judgement, have_totals},
};
use crate::{
    error::{Fallible, Fault, Result, message, require},
    exact::{Curves, Detail, Margins, Opening, Theory, shortest_cycle},
    game::Game,
    numbers::digits::counted_plainly,
    options::{GAMES, OBSERVED},
    sim::{RaceTally, Tally},
    stats::Verdict,
    system::workers::Workers,
};

/// The games of a record, and what was found when they were judged.
#[derive(Clone, Debug)]
pub(crate) struct MeasuredSide {
    pub parts: Vec<Part>,
    /// The sum of the parts.
    pub tally: Tally,
    pub judge: CheckedJudge,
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
    pub(crate) measured: Option<MeasuredSide>,
    /// The run's own notes come first, and then those about the result.
    pub(crate) notes: Vec<String>,
}

impl Record {
    /// The exact values alone.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfReach`](crate::Error::OutOfReach) where counting them would take too long,
    /// even in floating point.
    pub fn exact(game: Game) -> Result<Self> {
        Workers::unwatched(|workers| Self::unplayed(game, Detail::Moments, workers))
    }

    /// The exact values, with the distribution of the game's length or tricks.
    ///
    /// # Errors
    ///
    /// As for [`Record::exact`]. Also [`Error::Invalid`](crate::Error::Invalid) for a table or a
    /// sweep, or if a game can well last more than about 1e17 symbols.
    pub fn exact_with_lengths(game: Game) -> Result<Self> {
        Workers::unwatched(|workers| Self::unplayed(game, Detail::LawsByOutcome, workers))
    }

    pub(crate) fn unplayed(game: Game, detail: Detail, workers: &Workers) -> Fallible<Self> {
        let exact_values = ExactValues::new(game, detail, workers)?;
        if let Err(reason) = &exact_values.theory {
            let instead = if exact_values.game.swept_flips().is_some() {
                "narrow the range".into()
            } else if exact_values.game.is_table() {
                message!["add ", GAMES, " to simulate it"]
            } else {
                "use `penney sim` instead".into()
            };
            let fault = Fault::out_of_reach(message!["{reason}; ", instead]);
            return Err(fault.about(exact_values.game.rules().option_to_blame_for_cost()));
        }
        Ok(Self { notes: exact_values.notes(), exact_values, measured: None })
    }

    /// Judges counts from elsewhere: each player's wins, and optionally the draws.
    ///
    /// ```
    /// use penney::{Game, Judge, Record, Verdict};
    ///
    /// // THH should win seven games in eight.
    /// let game = Game::new(["HHH", "THH"])?;
    /// let record = Record::observed(game, &[50, 50], &Judge::new())?;
    /// assert_eq!(record.verdict(), Some(Verdict::Fail));
    /// # Ok::<(), penney::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) for a table or a sweep, for the wrong number of
    /// counts, if their sum is 0 or overflows, or if `judge` does not suit the game. Otherwise as
    /// for [`Record::exact`].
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
        let judge = &judge.check(&game, workers)?;
        let given = counts.len();
        let players = game.player_count();
        require!(
            given == players || given == players + 1,
            about = OBSERVED,
            [
                OBSERVED,
                " has ",
                counted_plainly(given, "count"),
                " for ",
                counted_plainly(players, "player"),
                "; give one each, then the draws"
            ]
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
        let exact_values = Self::unplayed(game, Detail::Moments, workers)?.exact_values;
        Ok(Self::measured(exact_values, vec![part], judge, None))
    }

    /// Adds up `parts` and judges the sum.
    pub(crate) fn measured(
        exact_values: ExactValues,
        parts: Vec<Part>,
        judge: &CheckedJudge,
        run: Option<RunInfo>,
    ) -> Self {
        let tally = Part::sum(&parts, &exact_values.game, exact_values.bins);
        let judgement = judge.judge(&exact_values, &parts, &tally);
        let mut notes: Vec<String> = run.iter().flat_map(|run| run.notes.clone()).collect();
        for reading in parts.iter().flat_map(|part| &part.reading) {
            notes.extend_from_slice(&reading.notes);
        }
        notes.extend(exact_values.notes());
        let measured = MeasuredSide { parts, tally, judge: judge.clone(), judgement, run };
        Self { notes, exact_values, measured: Some(measured) }
    }

    /// What was played.
    pub fn game(&self) -> &Game {
        &self.exact_values.game
    }

    /// A table's chances, if they are fractions: floats cannot tell a tie from a narrow win.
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
        Some(&self.measured.as_ref()?.judge.hypothesis)
            .filter(|&hypothesis| *hypothesis != Hypothesis::Exact)
    }

    /// Each pattern of a table, with its best reply or all that are equally best.
    pub fn best_replies(&self) -> Option<Vec<Opening>> {
        let theory = self.exact_table()?;
        let opening = |pick| Opening::in_table(self.game(), theory, pick, None);
        Some((0..self.game().player_count()).map(opening).collect())
    }

    /// A shortest list of a table's patterns in which each beats the next, and the last the first.
    pub fn cycle(&self) -> Option<Vec<String>> {
        let theory = self.exact_table()?;
        let names = self.game().patterns();
        let cycle = shortest_cycle(self.game(), &theory.chances)?;
        Some(cycle.into_iter().map(|pattern| names[pattern].clone()).collect())
    }

    /// The games of each race, if any were measured. Where races differ, the fewest.
    pub fn games(&self) -> Option<u64> {
        self.measured.as_ref().map(|measured| measured.tally.games())
    }

    /// The games that were planned, if every part had a size. A shard's plan is the whole run's.
    pub fn planned_games(&self) -> Option<u64> {
        // Parts of one seed are shards of one run, so only their largest plan counts.
        let mut by_seed = BTreeMap::new();
        let mut others = 0u64;
        for part in &self.measured.as_ref()?.parts {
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
        self.measured.as_ref().is_none_or(|measured| {
            !measured.parts.is_empty()
                && self.planned_games().is_some_and(|planned| measured.tally.games() >= planned)
        })
    }

    pub(crate) fn judgement(&self) -> Option<&Judgement> {
        self.measured.as_ref().map(|measured| &measured.judgement)
    }

    /// Adds notes on what was found out about a run after its record was made.
    pub(crate) fn add_run_notes(&mut self, notes: &[String]) {
        if let Some(run) = self.measured.as_mut().and_then(|measured| measured.run.as_mut()) {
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
        let parts = &self.measured.as_ref()?.parts;
        parts.first()?.seed().filter(|&seed| parts.iter().all(|part| part.seed() == Some(seed)))
    }

    /// The confidence of each interval.
    pub fn confidence(&self) -> f64 {
        let default = Judge::new().confidence_or_default();
        self.measured.as_ref().map_or(default, |measured| measured.judge.confidence)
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
        self.measured.as_ref()?.run.as_ref()
    }

    /// What a user should be told: a pattern that cannot win, a skipped line, a missing shard.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether the games' lengths or tricks were added up, as well as their winners counted.
    pub(crate) fn has_totals(&self) -> bool {
        self.measured.as_ref().is_some_and(|measured| have_totals(&measured.parts))
    }
}
