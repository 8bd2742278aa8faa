//! Whether a saved result's counts are possible. What passes can be added up without overflow.

use super::SavedJson;
use crate::{
    game::Game,
    limits,
    record::{Origin, Part, Reading, Shard, Share, order::Order},
    sim::{Bins, RaceTally, Tally},
};

const MOST_BINS: usize = 4096;
const OVERFLOW: &str = "they add up to more than 2^64";

/// The error completes "its counts are impossible: ...".
type Check = Result<(), &'static str>;

fn ensure(holds: bool, otherwise: &'static str) -> Check {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn wide_sum<'a>(counts: impl IntoIterator<Item = &'a u64>) -> u128 {
    counts.into_iter().map(|&count| u128::from(count)).sum()
}

/// Whether the parts' games and symbols can be added up without overflow.
pub(in crate::record) fn sums_fit_in_u64(parts: &[Part]) -> bool {
    let tallies = || parts.iter().flat_map(Part::counted_tallies);
    let fits = |sum: u128| sum <= u64::MAX.into();
    let race_fits = |race: usize| {
        fits(wide_sum(tallies().flat_map(|tally| &tally.races[race].counts)))
            && fits(wide_sum(tallies().map(|tally| &tally.races[race].total)))
    };
    let races = tallies().next().map_or(0, |tally| tally.races.len());
    fits(parts.iter().map(Part::symbols_read).sum()) && (0..races).all(race_fits)
}

fn are_valid_bins(bins: Bins, game: &Game) -> bool {
    let span = bins.width.checked_mul(bins.count as u64);
    // Only bins of lengths start at 1.
    let starts_well = match game.rules().horizon() {
        Some(horizon) => {
            bins.first != 1 && bins.first <= game.everyone().most_tricks(horizon) as u64
        }
        None => bins.first == 1,
    };
    game.is_one_race()
        && starts_well
        && (1..=MOST_BINS).contains(&bins.count)
        && span.is_some_and(|span| 0 < span && span < 1 << 63)
}

impl SavedJson {
    /// The order matters: later checks index and add what earlier ones have found to be safe.
    pub(super) fn check(&self, game: &Game) -> Check {
        ensure(self.bins.is_none_or(|bins| are_valid_bins(bins, game)), "the bins are not valid")?;
        ensure(
            self.confidence.is_none_or(|level| 0.0 < level && level < 1.0),
            "the confidence is not between 0 and 1",
        )?;
        for part in &self.parts {
            let is_observed = part.origin == Origin::Observed;
            for tally in part.counted_tallies().chain(part.doublings.iter()) {
                self.check_tally(game, tally, is_observed)?;
            }
            ensure(sums_fit_in_u64(std::slice::from_ref(part)), OVERFLOW)?;
            check_growth(part)?;
            check_coverage(part)?;
            check_reading(part, game)?;
        }
        ensure(sums_fit_in_u64(&self.parts), OVERFLOW)?;
        self.check_summary(game)
    }

    fn check_tally(&self, game: &Game, tally: &Tally, is_observed: bool) -> Check {
        let empty = RaceTally::empty(game.players_in_a_race(), self.bins);
        let race = game.everyone();
        ensure(tally.races.len() == game.race_count(), "a tally has the wrong number of races")?;
        for counts in &tally.races {
            let outcomes = empty.counts.len();
            let has_shape =
                counts.counts.len() == outcomes && counts.histogram.len() == empty.histogram.len();
            ensure(has_shape, "a tally has the wrong number of counts")?;
            let games = wide_sum(&counts.counts);
            let total = u128::from(counts.total);
            ensure(games <= u64::MAX.into(), OVERFLOW)?;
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
        let tally = Part::sum(&self.parts, game, self.bins);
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
        && rules.is_plain()
        && reading.symbols.len() == symbols
        && reading.unfinished.len() == races;
    ensure(has_shape, "a reading has the wrong number of counts")?;
    let is_order =
        |order: &Order| game.is_one_race() && order.adds_up_to(&part.tally.races[0].counts);
    ensure(
        reading.order.as_ref().is_none_or(is_order),
        "the games in order are not those that were counted",
    )?;
    let played = match rules.horizon() {
        // A deck's cards are not counted.
        Some(_) if symbols == 0 => Some(0),
        Some(flips) => Some(u128::from(part.games()) * flips as u128),
        // The symbols are those of the race that read furthest.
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

/// No count may fall from one doubling to the next, or from the last to the whole tally.
fn check_growth(part: &Part) -> Check {
    let in_order = part.doublings.iter().chain([&part.tally]);
    let all_counts = |tally: &Tally| {
        tally.races.iter().flat_map(|race| race.counts.clone()).collect::<Vec<u64>>()
    };
    let grows = in_order
        .map(all_counts)
        .is_sorted_by(|earlier, later| earlier.iter().zip(later).all(|(a, b)| a <= b));
    ensure(grows, "a count falls as the games go on")
}

/// A part must hold exactly the games of the units that it names.
fn check_coverage(part: &Part) -> Check {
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
    let Share { whole_units, partial_games } = units.share();
    let is_last_unit = |partial: &Tally| {
        units.done == whole_units && partial_games > 0 && holds(partial, partial_games.into())
    };
    let is_doubling = |(doubling, tally): (usize, &Tally)| {
        holds(tally, units.games_in(units.before_doubling(doubling)))
    };
    let is_covered = units.done <= whole_units
        && holds(&part.tally, units.games_in(units.done))
        && part.partial.as_ref().is_none_or(is_last_unit)
        && part.doublings.iter().enumerate().all(is_doubling);
    ensure(is_covered, "a tally does not have the games of its units")
}
