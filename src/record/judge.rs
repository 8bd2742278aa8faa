//! One p-value for all the counts of a record.

use serde::Serialize;

use super::{Origin, Part, SymbolCounts, Unfinished, exact_values::ExactValues};
use crate::{
    Fraction, Game, Verdict,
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
    /// `None` leaves it to what a saved result was judged against, and else to the exact values.
    pub(crate) standard: Option<Standard>,
}

/// What counts are held to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Standard {
    Exact,
    /// A user's own: each player's chance, and perhaps the draw's.
    Chances(Vec<Fraction>),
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
    /// Without them, a result that is merged or resumed is tested against what it was before.
    pub fn expect(self, chances: impl Into<Option<Vec<Fraction>>>) -> Self {
        Self { standard: chances.into().map(Standard::Chances), ..self }
    }

    fn own_chances(&self) -> Option<&[Fraction]> {
        match self.standard.as_ref()? {
            Standard::Exact => None,
            Standard::Chances(chances) => Some(chances),
        }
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
        let Some(expected) = self.own_chances() else { return Ok(()) };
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
        let given = self.own_chances()?;
        Some(given.iter().cloned().chain([total(given).complement()]).take(outcomes).collect())
    }

    /// The counts, the mean, the histogram, the symbols and the unfinished game each get an equal
    /// share of the false alarms.
    pub(super) fn judge(
        &self,
        exact_values: &ExactValues,
        parts: &[Part],
        tally: &Tally,
    ) -> Judgement {
        let trusts_source = self.own_chances().is_none();
        let (of_counts, worst) = self.judge_counts(exact_values, tally);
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

    fn judge_counts(
        &self,
        exact_values: &ExactValues,
        tally: &Tally,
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
        let p_value = bonferroni(cells.iter().map(|cell| cell.0));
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
        (p_value, worst)
    }
}

/// Counts that were typed in come without lengths or tricks.
pub(super) fn have_totals(parts: &[Part]) -> bool {
    parts.iter().all(|part| part.origin != Origin::Observed)
}

pub(super) fn total(chances: &[Fraction]) -> Fraction {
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
    let (chances, counts) = match exact_values.bin_chances_by_outcome() {
        Some(split) => (split.concat(), race.histogram.clone()),
        None => {
            let bins = race.histogram.chunks(race.counts.len());
            (exact_values.bin_chances()?, bins.map(|counts| counts.iter().sum()).collect())
        }
    };
    let cells =
        chances.into_iter().zip(&counts).filter(|&(chance, &count)| chance > 0.0 || count > 0);
    // A float next to 1 says too little of its complement to test against.
    let testable = cells.filter(|(chance, _)| *chance < 1.0 - 1e-6);
    bonferroni(
        testable.map(|(chance, &count)| count_p_value(count, race.games(), Chance::of(chance))),
    )
}
