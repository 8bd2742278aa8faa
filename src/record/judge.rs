//! One p-value for all the counts of a record.

use serde::Serialize;

use super::exact_values::ExactValues;
use crate::{
    Fraction, Game,
    error::{Fallible, require},
    keys::{CONFIDENCE, EXPECT},
    sim::{RaceTally, Tally},
    stats::{Chance, bonferroni, count_p_value},
};

const DEFAULT_CONFIDENCE: f64 = 0.95;

/// How counts are judged: the confidence of their intervals, and the chances they are held to.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Judge {
    pub(crate) confidence: Option<f64>,
    expected: Option<Vec<Fraction>>,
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

    /// Tests the counts against these chances instead: each player's, and optionally the draw's.
    pub fn expect(self, chances: impl Into<Option<Vec<Fraction>>>) -> Self {
        Self { expected: chances.into(), ..self }
    }

    pub(crate) fn confidence_or_default(&self) -> f64 {
        self.confidence.unwrap_or(DEFAULT_CONFIDENCE)
    }

    pub(crate) fn check(&self, game: &Game) -> Fallible<()> {
        let confidence = self.confidence_or_default();
        require!(
            0.0 < confidence && confidence < 1.0,
            "{CONFIDENCE} {confidence} is not between 0 and 1; try 0.99 or 99%"
        );
        let Some(expected) = &self.expected else { return Ok(()) };
        require!(!game.is_table(), "{EXPECT} is for one race, not a table; use `sim`");
        let (given, players) = (expected.len(), game.encoded_patterns().len());
        require!(
            given == players || given == players + 1,
            "{EXPECT} has {given} chances for {players} players; give one each, and perhaps one for the draw"
        );
        let total = total(expected);
        let race = game.everyone();
        let can_tie =
            race.patterns.iter().any(|a| race.patterns.iter().any(|b| a != b && a.ends_with(b)));
        let rest_is_drawn = given == players && (can_tie || game.rules().horizon().is_some());
        require!(
            total == Fraction::ONE || (rest_is_drawn && total < Fraction::ONE),
            "the chances in {EXPECT} add up to {total}, not 1; fractions such as 1/3 are exact"
        );
        Ok(())
    }

    /// The user's chance for each of `outcomes`.
    pub(crate) fn expected(&self, outcomes: usize) -> Option<Vec<Fraction>> {
        let given = self.expected.as_ref()?;
        Some(given.iter().cloned().chain([total(given).complement()]).take(outcomes).collect())
    }

    /// The counts, the mean and the histogram each get an equal share of the false alarms.
    pub(crate) fn judge(
        &self,
        exact_values: &ExactValues,
        tally: &Tally,
        has_totals: bool,
    ) -> (Option<f64>, Option<WorstCell>) {
        let expected =
            self.expected(exact_values.game.players_in_a_race() + 1).map(|chances| vec![chances]);
        let Some(chances) =
            expected.as_ref().or(exact_values.theory().map(|theory| &theory.chances))
        else {
            return (None, None);
        };
        let mut cells = Vec::new();
        for (number, (race, chances)) in
            tally.races.iter().zip(chances).enumerate().filter(|(_, (race, _))| race.games() > 0)
        {
            // Of two possible outcomes, either says all; an impossible one counts once it happens.
            let mut is_implied = chances.iter().filter(|chance| !chance.is_zero()).count() == 2;
            for (outcome, (&count, chance)) in race.counts.iter().zip(chances).enumerate().rev() {
                let is_tested =
                    if chance.is_zero() { count > 0 } else { !std::mem::take(&mut is_implied) };
                if is_tested {
                    cells.push((
                        count_p_value(count, race.games(), chance_of(chance)),
                        number,
                        outcome,
                    ));
                }
            }
        }
        let mut families: Vec<f64> =
            bonferroni(cells.iter().map(|cell| cell.0)).into_iter().collect();
        if has_totals && expected.is_none() && tally.games() > 0 {
            families.extend(mean_p_value(exact_values, &tally.races[0]));
            families.extend(histogram_p_value(exact_values, &tally.races[0]));
        }
        let worst = cells.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(
            |(p_value, number, outcome)| {
                let (lineup, names) = (
                    exact_values.game.lineups().nth(number).unwrap_or_default(),
                    exact_values.game.patterns(),
                );
                let patterns: Vec<String> =
                    lineup.iter().map(|&pattern| names[pattern].clone()).collect();
                let race = &tally.races[number];
                WorstCell {
                    winner: patterns.get(outcome).cloned(),
                    patterns,
                    probability: chances[number][outcome].to_f64(),
                    rate: race.counts[outcome] as f64 / race.games() as f64,
                    p_value,
                }
            },
        );
        (bonferroni(families), worst)
    }
}

fn total(chances: &[Fraction]) -> Fraction {
    chances.iter().fold(Fraction::ZERO, |total, chance| Fraction(total.0 + &chance.0))
}

fn mean_p_value(exact_values: &ExactValues, race: &RaceTally) -> Option<f64> {
    let (moments, law) =
        (exact_values.theory()?.moments.as_ref()?, exact_values.theory()?.law.as_ref()?);
    Some(law.total_p_value(
        moments.mean.to_f64(),
        moments.variance.to_f64(),
        race.total,
        race.games(),
    ))
}

fn histogram_p_value(exact_values: &ExactValues, race: &RaceTally) -> Option<f64> {
    let chances = exact_values.bin_chances()?.into_iter().flatten();
    let cells = chances.zip(&race.histogram).filter(|&(chance, &count)| chance > 0.0 || count > 0);
    // A float next to 1 says too little of its complement to test against.
    let testable = cells.filter(|(chance, _)| *chance < 1.0 - 1e-6);
    bonferroni(
        testable.map(|(chance, &count)| count_p_value(count, race.games(), Chance::of(chance))),
    )
}
