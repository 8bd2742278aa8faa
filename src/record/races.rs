//! Works out the races of a record, for showing.

use super::{Bin, Distribution, Measurement, Outcome, Quantity, Race, Record};
use crate::{numbers::fraction::Fraction, sim::RaceTally, stats::normal_quantile};

/// A bound on an error, to one digit. Half is added first, so that rounding cannot shrink it.
fn rounded_up(error: f64) -> f64 {
    format!("{:.0e}", 1.5 * error).parse().unwrap_or(error)
}

impl Record {
    /// The race; of a table or a sweep, the first.
    pub fn race(&self) -> Race {
        self.race_at(0, &self.game().lineups().next().unwrap_or_default())
    }

    /// Every race. A table has one for each unordered pair, and a sweep for each of its
    /// [biases](crate::Game::biases) or [flips](crate::Game::swept_flips).
    pub fn races(&self) -> impl Iterator<Item = Race> {
        self.game().lineups().enumerate().map(|(number, lineup)| self.race_at(number, &lineup))
    }

    /// A table's race of two different patterns, given by their places in the game's patterns, with
    /// the players in that order.
    pub fn race_between(&self, first: usize, second: usize) -> Option<Race> {
        let game = self.game();
        if !game.is_table() || first == second || first.max(second) >= game.player_count() {
            return None;
        }
        let lineup = [first.min(second), first.max(second)];
        let mut race = self.race_at(game.race_number(first, second), &lineup);
        if first > second {
            race.players.swap(0, 1);
        }
        Some(race)
    }

    /// Race `number`, whose patterns are `lineup`.
    fn race_at(&self, number: usize, lineup: &[usize]) -> Race {
        let game = &self.exact_values.game;
        let theory = self.exact_values.theory();
        let tally = self.measured.as_ref().map(|measured| &measured.tally.races[number]);
        let is_one_race = game.is_one_race();
        let is_endless = game.rules().horizon().is_none();
        let expected = self.measured.as_ref().and_then(|measured| measured.judge.expected.as_ref());
        let error = theory.and_then(|theory| theory.error);
        let outcome = |outcome: usize| {
            let player = lineup.get(outcome).copied();
            let chance = theory.map(|theory| &theory.chances[number][outcome]);
            let exact = chance.filter(|_| error.is_none()).cloned();
            Outcome {
                pattern: player.map(|player| game.name_of(player)),
                probability: chance.map(Fraction::to_f64),
                error: error.map(rounded_up),
                odds: exact
                    .as_ref()
                    .filter(|_| is_one_race && player.is_some())
                    .map(Fraction::odds),
                exact,
                waiting_time: theory.and_then(|theory| theory.waiting_times.get(outcome)?.clone()),
                mean_length: theory.and_then(|theory| theory.mean_lengths.get(outcome).cloned()),
                conway: self.exact_values.conway.as_ref().map(|chances| chances[outcome].clone()),
                expect: expected.and_then(|races| races[number][outcome].clone()),
                measured: tally.map(|tally| {
                    Measurement::new(tally.counts[outcome], tally.games(), self.confidence())
                }),
            }
        };
        let quantity = is_one_race.then(|| self.quantity(tally.filter(|_| self.has_totals())));
        let (length, tricks) = if is_endless { (quantity, None) } else { (None, quantity) };
        let players = (0..lineup.len()).map(outcome).collect();
        Race {
            games: tally.map(RaceTally::games),
            players,
            draw: outcome(lineup.len()),
            length,
            tricks,
        }
    }

    /// The length or the tricks of a game. `tally` is `None` where they were not measured.
    fn quantity(&self, tally: Option<&RaceTally>) -> Quantity {
        let moments = self.exact_values.theory().and_then(|theory| theory.moments.as_ref());
        let played = tally.filter(|tally| tally.games() > 0);
        let mean = played.map(|tally| tally.total as f64 / tally.games() as f64);
        let interval = mean.zip(played).zip(moments).map(|((mean, tally), moments)| {
            let spread = normal_quantile(self.confidence())
                * (moments.variance.to_f64() / tally.games() as f64).sqrt();
            [(mean - spread).max(0.0), mean + spread]
        });
        let exact = moments.filter(|moments| moments.error.is_none());
        Quantity {
            exact: exact.map(|moments| moments.mean.clone()),
            expected: moments.map(|moments| moments.mean.to_f64()),
            error: moments.and_then(|moments| moments.error).map(rounded_up),
            variance: exact.map(|moments| moments.variance.clone()),
            total: tally.map(|tally| tally.total),
            mean,
            interval,
            distribution: self.distribution(tally),
        }
    }

    fn distribution(&self, tally: Option<&RaceTally>) -> Option<Distribution> {
        let bins = self.exact_values.bins?;
        let chances = self.exact_values.bin_chances();
        let split = self.exact_values.bin_chances_by_outcome();
        let law = self.exact_values.theory().and_then(|theory| theory.law.as_ref());
        let bin = |(at, (from, through)): (usize, (u64, Option<u64>))| {
            let counts = tally.and_then(|tally| tally.histogram.chunks(tally.counts.len()).nth(at));
            Bin {
                from,
                through,
                probability: chances.as_ref().map(|chances| chances[at]),
                by_winner: split.as_ref().map(|split| split[at].clone()),
                count: counts.map(|counts| counts.iter().sum()),
                count_by_winner: counts.map(<[u64]>::to_vec),
                cumulative: chances
                    .as_ref()
                    .map(|chances| chances[..=at].iter().sum::<f64>().min(1.0)),
            }
        };
        let [median, percentile_99] =
            [0.5, 0.99].map(|share| law.map(|law| law.quantile(share) as u64));
        Some(Distribution {
            median,
            percentile_99,
            bins: bins.ranges().enumerate().map(bin).collect(),
        })
    }
}
