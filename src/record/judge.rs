//! One p-value for all the counts of a record.
//!
//! Up to five families are tested: the outcomes' counts, the mean length or tricks, the histogram,
//! the symbols that were read, and the game left unfinished. Bonferroni's rule, the smallest
//! p-value times the number of them, is applied within a family and then across the families.

use std::sync::Arc;

use serde::Serialize;

use super::{
    Hypothesis, Origin, Part, SymbolCounts, Unfinished, exact_values::ExactValues,
    hypothesis::Expected,
};
use crate::{
    error::{Fallible, require},
    game::Game,
    numbers::fraction::Fraction,
    options::CONFIDENCE,
    sim::{RaceTally, Tally},
    stats::{Chance, Verdict, bonferroni, count_p_value},
    system::workers::Workers,
};

const DEFAULT_CONFIDENCE: f64 = 0.95;
/// A float nearer to 1 than this says too little of its complement to test against.
const LEAST_COMPLEMENT: f64 = 1e-6;

/// How counts are judged: the confidence of their intervals, and the chances they are held to.
///
/// ```
/// use penney::{Fraction, Game, Judge, Record, Verdict};
///
/// // These counts are far from the exact 1/8 and 7/8, but they fit even chances.
/// let half: Fraction = "1/2".parse()?;
/// let judge = Judge::new().confidence(0.99).expect(vec![half.clone(), half]);
/// let record = Record::observed(Game::new(["HHH", "THH"])?, &[50, 50], &judge)?;
/// assert_eq!(record.verdict(), Some(Verdict::Pass));
/// assert_eq!(record.confidence(), 0.99);
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Judge {
    pub(crate) confidence: Option<f64>,
    /// `None` leaves it to what a saved result was judged against, and else to the exact values.
    pub(crate) hypothesis: Option<Hypothesis>,
}

/// A [`Judge`] that suits one game. A user's formulas can take seconds to evaluate over a sweep, so
/// that is done once, here.
#[derive(Clone, Debug)]
pub(crate) struct CheckedJudge {
    pub confidence: f64,
    pub hypothesis: Hypothesis,
    /// For each race, if the counts are held to a user's own chances.
    pub expected: Option<Arc<[Expected]>>,
}

/// What was found of a record's counts.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    pub p_value: Option<f64>,
    pub worst: Option<WorstCell>,
    pub symbols: Option<SymbolCounts>,
    pub unfinished: Option<Unfinished>,
}

/// The outcome that is furthest from its chance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WorstCell {
    /// The patterns of its race.
    pub patterns: Vec<String>,
    /// The pattern that wins in it; `None` for the draw.
    pub winner: Option<String>,
    /// Its chance.
    pub probability: f64,
    /// Its measured rate.
    pub rate: f64,
    /// Its own p-value, not corrected for the other cells.
    pub p_value: f64,
    /// In a sweep, the chance of heads in its race.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heads: Option<Fraction>,
}

fn chance_of(fraction: &Fraction) -> Chance {
    Chance { yes: fraction.to_f64(), no: fraction.complement().to_f64() }
}

impl Judge {
    /// Intervals at 95%, and tests against the exact values.
    pub fn new() -> Self {
        Self::default()
    }

    /// The confidence of each interval, between 0 and 1.
    pub fn confidence(self, confidence: impl Into<Option<f64>>) -> Self {
        Self { confidence: confidence.into(), ..self }
    }

    /// Tests the counts against these chances instead: the players' in order, and then the draw's.
    /// The last ones may be left out.
    /// Without them, a result that is merged or resumed is tested against what it was before.
    pub fn expect(self, chances: impl Into<Option<Vec<Fraction>>>) -> Self {
        Self { hypothesis: chances.into().map(Hypothesis::Chances), ..self }
    }

    pub(crate) fn hypothesis(&self) -> &Hypothesis {
        self.hypothesis.as_ref().unwrap_or(&Hypothesis::Exact)
    }

    pub(crate) fn confidence_or_default(&self) -> f64 {
        self.confidence.unwrap_or(DEFAULT_CONFIDENCE)
    }

    pub(crate) fn check(&self, game: &Game, workers: &Workers) -> Fallible<CheckedJudge> {
        let confidence = self.confidence_or_default();
        require!(
            0.0 < confidence && confidence < 1.0,
            about = CONFIDENCE,
            [CONFIDENCE, " {confidence} is not between 0 and 1; try 0.99 or 99%"]
        );
        let hypothesis = self.hypothesis().clone().fitted_to(game);
        let expected = hypothesis.expected(game, workers)?.map(Arc::from);
        Ok(CheckedJudge { confidence, hypothesis, expected })
    }
}

impl CheckedJudge {
    /// For a run that was stopped before it had any games.
    pub fn of_nothing(judge: &Judge) -> Self {
        let confidence = judge.confidence_or_default();
        Self { confidence, hypothesis: Hypothesis::Exact, expected: None }
    }

    /// The counts, the mean, the histogram, the symbols and the unfinished game each get an equal
    /// share of the false alarms.
    pub(super) fn judge(
        &self,
        exact_values: &ExactValues,
        parts: &[Part],
        tally: &Tally,
    ) -> Judgement {
        let trusts_source = self.expected.is_none();
        let tests = test_outcomes(exact_values, self.expected.as_deref(), tally);
        let of_counts = bonferroni(tests.iter().map(|test| test.p_value));
        let worst = tests
            .iter()
            .min_by(|a, b| a.p_value.total_cmp(&b.p_value))
            .map(|test| test.describe(&exact_values.game, tally));
        let symbols = SymbolCounts::of(exact_values, parts, trusts_source);
        let unfinished = Unfinished::of(exact_values, parts, trusts_source);
        let mut families = vec![
            of_counts,
            symbols.as_ref().and_then(|symbols| symbols.p_value),
            unfinished.and_then(|game| game.p_value),
        ];
        if have_totals(parts) && trusts_source && tally.games() > 0 {
            let race = &tally.races[0];
            families
                .extend([mean_p_value(exact_values, race), histogram_p_value(exact_values, race)]);
        }
        // The symbols can fail a result whose games were not judged, but not pass it.
        let p_value = bonferroni(families.into_iter().flatten())
            .filter(|&p_value| of_counts.is_some() || Verdict::of(p_value) != Verdict::Pass);
        Judgement { p_value, worst, symbols, unfinished }
    }
}

/// The test of one outcome's count in one race.
struct OutcomeTest<'a> {
    race_number: usize,
    outcome: usize,
    chance: &'a Fraction,
    p_value: f64,
}

impl OutcomeTest<'_> {
    fn describe(&self, game: &Game, tally: &Tally) -> WorstCell {
        let race = &tally.races[self.race_number];
        let lineup = game.lineups().nth(self.race_number).unwrap_or_default();
        let names = game.patterns();
        let patterns: Vec<String> = lineup.iter().map(|&pattern| names[pattern].clone()).collect();
        WorstCell {
            winner: patterns.get(self.outcome).cloned(),
            patterns,
            probability: self.chance.to_f64(),
            rate: race.counts[self.outcome] as f64 / race.games() as f64,
            p_value: self.p_value,
            heads: game.biases().map(|biases| biases[self.race_number].clone()),
        }
    }
}

/// Tests each outcome whose chance is known, in each race that has games.
fn test_outcomes<'a>(
    exact_values: &'a ExactValues,
    expected: Option<&'a [Expected]>,
    tally: &Tally,
) -> Vec<OutcomeTest<'a>> {
    let chance_in = |race_number: usize, outcome: usize| match expected {
        Some(expected) => expected[race_number][outcome].as_ref(),
        None => exact_values.theory().map(|theory| &theory.chances[race_number][outcome]),
    };
    let mut tests = Vec::new();
    for (race_number, race) in tally.races.iter().enumerate().filter(|(_, race)| race.games() > 0) {
        let chances = || (0..race.counts.len()).map(|outcome| chance_in(race_number, outcome));
        // Of just two possible outcomes, one's count implies the other's, so the last is skipped.
        let mut skips_one = chances().all(|chance| chance.is_some())
            && chances().flatten().filter(|chance| !chance.is_zero()).count() == 2;
        for (outcome, chance) in chances().enumerate().rev() {
            let Some(chance) = chance else { continue };
            let count = race.counts[outcome];
            // An impossible outcome is tested only once it happens.
            if chance.is_zero() && count == 0 {
                continue;
            }
            if !chance.is_zero() && skips_one {
                skips_one = false;
                continue;
            }
            let p_value = count_p_value(count, race.games(), chance_of(chance));
            tests.push(OutcomeTest { race_number, outcome, chance, p_value });
        }
    }
    tests
}

/// Counts that were typed in come without lengths or tricks.
pub(super) fn have_totals(parts: &[Part]) -> bool {
    parts.iter().all(|part| part.origin != Origin::Observed)
}

fn mean_p_value(exact_values: &ExactValues, race: &RaceTally) -> Option<f64> {
    let moments = exact_values.theory()?.moments.as_ref()?;
    let law = exact_values.theory()?.law.as_ref()?;
    Some(law.total_p_value(
        moments.mean.to_f64(),
        moments.variance.to_f64(),
        race.total,
        race.games(),
    ))
}

fn histogram_p_value(exact_values: &ExactValues, race: &RaceTally) -> Option<f64> {
    let (chances, counts) = match exact_values.bin_chances_by_outcome() {
        Some(split) => (split.concat(), race.histogram.clone()),
        None => {
            let bins = race.histogram.chunks(race.counts.len());
            (exact_values.bin_chances()?, bins.map(|counts| counts.iter().sum()).collect())
        }
    };
    let cells =
        chances.into_iter().zip(&counts).filter(|&(chance, &count)| chance > 0.0 || count > 0);
    let testable = cells.filter(|(chance, _)| *chance < 1.0 - LEAST_COMPLEMENT);
    bonferroni(
        testable.map(|(chance, &count)| count_p_value(count, race.games(), Chance::of(chance))),
    )
}
