//! Whether a saved result's counts are possible. What passes can be added up without overflow.

use super::Contents;
use crate::{
    game::Game,
    limits,
    record::{
        Reading, Shard,
        order::Order,
        part::{Origin, Part},
    },
    sim::{Bins, RaceTally, Tally},
};

const MOST_BINS: usize = 4096;

type Check = Result<(), &'static str>;

fn ensure(holds: bool, otherwise: &'static str) -> Check {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn wide_sum<'a>(counts: impl IntoIterator<Item = &'a u64>) -> u128 {
    counts.into_iter().map(|&count| u128::from(count)).sum()
}

/// Whether the parts' games and symbols can be added up without overflow.
pub(in crate::record) fn fit_together(parts: &[Part]) -> bool {
    let pieces = || parts.iter().flat_map(Part::pieces);
    parts.iter().map(Part::symbols_read).sum::<u128>() <= u64::MAX.into()
        && (0..pieces().next().map_or(0, |tally| tally.races.len())).all(|race| {
            let games = wide_sum(pieces().flat_map(|tally| &tally.races[race].counts));
            games.max(wide_sum(pieces().map(|tally| &tally.races[race].total))) <= u64::MAX.into()
        })
}

impl Contents {
    pub(super) fn check(&self, game: &Game) -> Check {
        let are_bins = |bins: Bins| {
            let end = bins.width.checked_mul(bins.count as u64).filter(|&end| end < 1 << 63);
            let starts_well = match game.rules().horizon() {
                Some(horizon) => {
                    bins.first != 1 && bins.first <= game.everyone().most_tricks(horizon) as u64
                }
                None => bins.first == 1,
            };
            game.is_one_race()
                && starts_well
                && (1..=MOST_BINS).contains(&bins.count)
                && end > Some(0)
        };
        ensure(self.bins.is_none_or(are_bins), "the bins are not valid")?;
        ensure(
            self.confidence.is_none_or(|level| 0.0 < level && level < 1.0),
            "the confidence is not between 0 and 1",
        )?;
        for part in &self.parts {
            let is_observed = part.origin == Origin::Observed;
            for tally in part.pieces().chain(part.doublings.iter()) {
                self.check_tally(game, tally, is_observed)?;
            }
            ensure(fit_together(std::slice::from_ref(part)), "they add up to more than 2^64")?;
            check_coverage(part)?;
            check_reading(part, game)?;
        }
        ensure(fit_together(&self.parts), "they add up to more than 2^64")?;
        self.check_summary(game)
    }

    fn check_tally(&self, game: &Game, tally: &Tally, is_observed: bool) -> Check {
        let empty = RaceTally::empty(game.players_in_a_race(), self.bins);
        let race = game.everyone();
        ensure(tally.races.len() == game.race_count(), "a tally has the wrong number of races")?;
        for counts in &tally.races {
            let outcomes = empty.counts.len();
            let has_shape =
                (counts.counts.len(), counts.histogram.len()) == (outcomes, empty.histogram.len());
            ensure(has_shape, "a tally has the wrong number of counts")?;
            let games = wide_sum(&counts.counts);
            let total = u128::from(counts.total);
            ensure(games <= u64::MAX.into(), "they add up to more than 2^64")?;
            let is_possible = match race.rules.horizon() {
                _ if is_observed || games == 0 => total == 0,
                Some(horizon) => total <= games * race.most_tricks(horizon) as u128,
                None => total >= games * race.shortest() as u128,
            };
            ensure(is_possible, "the games cannot have that total of symbols or tricks")?;
            let binned =
                |outcome: usize| wide_sum(counts.histogram.iter().skip(outcome).step_by(outcomes));
            let agree =
                (0..outcomes).all(|outcome| binned(outcome) == counts.counts[outcome].into());
            ensure(self.bins.is_none() || agree, "a histogram does not add up to its counts")?;
        }
        Ok(())
    }

    /// The counts that are shown must be those of the parts.
    fn check_summary(&self, game: &Game) -> Check {
        if self.parts.is_empty() {
            return ensure(self.games.unwrap_or(0) == 0, "it has games but no parts");
        }
        let mut tally = Tally::empty(game, self.bins);
        self.parts.iter().flat_map(Part::pieces).for_each(|piece| tally.add(piece));
        let in_races = self
            .races
            .iter()
            .chain(&self.sweep)
            .flat_map(|race| race.players.iter().chain([&race.draw]));
        let shown =
            self.players.iter().chain(&self.draw).chain(in_races).map(|outcome| outcome.count);
        let counted = tally.races.iter().flat_map(|race| &race.counts).map(|&count| Some(count));
        let total = self.length.as_ref().and_then(|length| length.total);
        let agree = shown.eq(counted)
            && self.games == Some(tally.games())
            && total.is_none_or(|total| total == tally.races[0].total);
        ensure(agree, "the totals are not those of the parts")
    }
}

/// The symbols that were read must be those of the part's games.
fn check_reading(part: &Part, game: &Game) -> Check {
    let Some(reading) = &part.reading else { return Ok(()) };
    let rules = game.rules();
    let read = part.symbols_read();
    let symbols = Reading::symbols_counted(rules);
    let races = if rules.horizon().is_some() { 0 } else { game.race_count() };
    let has_shape = part.units().is_none()
        && !game.is_sweep()
        && (reading.symbols.len(), reading.unfinished.len()) == (symbols, races);
    ensure(has_shape, "a reading has the wrong number of counts")?;
    let is_order =
        |order: &Order| game.is_one_race() && order.adds_up_to(&part.tally.races[0].counts);
    ensure(
        reading.order.as_ref().is_none_or(is_order),
        "the games in order are not those that were counted",
    )?;
    let played = match rules.horizon() {
        Some(_) if symbols == 0 => Some(0),
        Some(flips) => Some(u128::from(part.games()) * flips as u128),
        None => part
            .tally
            .races
            .iter()
            .zip(&reading.unfinished)
            .map(|(race, rest)| wide_sum([&race.total, rest]))
            .max(),
    };
    ensure(played == Some(read), "the symbols that were read are not those of the games")
}

/// A part must hold exactly the games of the units that it names.
fn check_coverage(part: &Part) -> Check {
    let in_order = part.doublings.iter().chain([&part.tally]);
    let cells = |tally: &'_ Tally| {
        tally.races.iter().flat_map(|race| race.counts.clone()).collect::<Vec<u64>>()
    };
    let grows = in_order
        .map(cells)
        .is_sorted_by(|earlier, later| earlier.iter().zip(later).all(|(a, b)| a <= b));
    ensure(grows, "a count falls as the games go on")?;
    let Some(units) = part.units() else {
        return ensure(part.partial.is_none(), "only units can be partial");
    };
    let is_plan = Shard::new(units.shard.index, units.shard.count).is_ok()
        && units.schedule().is_valid()
        && units.seed < limits::SEEDS
        && units.planned <= 1 << 63;
    ensure(is_plan, "a part's seed, shard or unit size is not valid")?;
    let holds = |tally: &Tally, games: u128| {
        tally.races.iter().all(|race| u128::from(race.games()) == games)
    };
    let (whole, rest) = units.share();
    let is_covered = units.done <= whole
        && holds(&part.tally, units.games_in(units.done))
        && part
            .partial
            .as_ref()
            .is_none_or(|partial| units.done == whole && rest > 0 && holds(partial, rest.into()))
        && part
            .doublings
            .iter()
            .enumerate()
            .all(|(times, tally)| holds(tally, units.games_in(units.before_doubling(times))));
    ensure(is_covered, "a tally does not have the games of its units")
}
