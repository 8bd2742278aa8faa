//! Exact values for games that end, by counting every order of the deck or sequence of throws.
//!
//! Sequences that agree in red cards used, automaton state and pile have the same future, so they
//! are counted together. What they have scored so far is a whole-number *key*. A cell keeps its
//! count for every key side by side, so that scoring a trick only moves them along.

use dashu_base::BitTest;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{
    Chances, Moments,
    packed_counts::{PackedCounts, words_of},
    sum,
};
use crate::{
    Error, Fault, Fraction, Score,
    error::Fallible,
    game::{Automaton, RaceSpec, sole_player, sole_top},
    masks::set_bits,
    stats::Law,
    workers::Workers,
};

/// The most work for one race, and for all the races of a table or a search, in rough nanoseconds.
const RACE_BUDGET: f64 = 4e9;
const SEARCH_BUDGET: f64 = 6e10;
const MEMORY_BUDGET: f64 = 1e9;
/// A stop is looked for whenever about this many words have been added up.
const WORDS_A_CHECK: usize = 1 << 16;

/// The outcome and the tricks of a finished game.
type Ending = (usize, usize);

/// How scores are packed into a key: the tricks so far, then each player's lead over the last
/// player, as digits. Under `first`, the key is just the outcome plus one, or 0 while undecided.
struct Keys<'a> {
    race: &'a RaceSpec<'a>,
    horizon: usize,
    /// The values that the tricks digit can take; 1 if tricks are not followed.
    trick_values: i64,
    /// How many leads are followed, and the largest that each can be.
    leads: u32,
    widest_lead: i64,
}

impl<'a> Keys<'a> {
    fn new(race: &'a RaceSpec, follow_winner: bool, follow_tricks: bool) -> Self {
        let horizon = race.rules.horizon().expect("only games that end are counted");
        let most_tricks = race.most_tricks(horizon) as i64;
        Self {
            race,
            horizon,
            trick_values: if follow_tricks { most_tricks + 1 } else { 1 },
            leads: if follow_winner { race.players() as u32 - 1 } else { 0 },
            widest_lead: match race.rules.score() {
                Score::Tricks => most_tricks,
                Score::First | Score::Cards | Score::Matches => horizon as i64,
            },
        }
    }

    fn follows_piles(&self) -> bool {
        self.leads > 0 && self.race.rules.score().counts_piles()
    }

    fn lead_values(&self) -> i64 {
        2 * self.widest_lead + 1
    }

    /// What one point for `player` adds to the key.
    fn point(&self, player: usize) -> i64 {
        let place = |lead: u32| self.trick_values * self.lead_values().pow(lead);
        if (player as u32) < self.leads {
            place(player as u32)
        } else {
            -(0..self.leads).map(place).sum::<i64>()
        }
    }

    /// What is added to the key when `finishers` complete a pile of `pile` symbols.
    fn gain(&self, finishers: u64, pile: usize) -> i64 {
        let trick = i64::from(self.trick_values > 1);
        let (taker, players) = (sole_player(finishers), self.race.players());
        match self.race.rules.score() {
            _ if finishers == 0 => 0,
            Score::First => taker.unwrap_or(players) as i64 + 1,
            Score::Tricks => trick + taker.map_or(0, |taker| self.point(taker)),
            Score::Cards => trick + taker.map_or(0, |taker| self.point(taker)) * pile as i64,
            Score::Matches => set_bits(finishers).map(|player| trick + self.point(player)).sum(),
        }
    }

    fn read(&self, key: i64) -> Ending {
        let draw = self.race.players();
        if !self.race.rules.score().plays_on() {
            return if key == 0 { (draw, 0) } else { (key as usize - 1, 1) };
        }
        let mut rest = key.div_euclid(self.trick_values);
        let mut points = vec![0; draw];
        for lead in &mut points[..self.leads as usize] {
            *lead = (rest + self.widest_lead).rem_euclid(self.lead_values()) - self.widest_lead;
            rest = (rest - *lead) / self.lead_values();
        }
        (sole_top(&points).unwrap_or(draw), key.rem_euclid(self.trick_values) as usize)
    }

    /// The number of sequences, each throw counted as often as its weight.
    fn sequences(&self) -> UBig {
        match self.race.rules.deck() {
            Some((red, black)) => (1..=red).fold(UBig::ONE, |ways, k| ways * (black + k) / k),
            None => self.race.rules.source().weights().iter().sum::<UBig>().pow(self.horizon),
        }
    }

    /// The time that counting takes, in rough nanoseconds, and its memory in bytes.
    fn cost(&self) -> (f64, f64) {
        let (race, horizon) = (self.race, self.horizon as f64);
        let (positions, widest, bits) = match race.rules.deck() {
            Some((red, black)) => {
                let positions = ((red + 1) * (black + 1)) as f64;
                (positions, red.min(black) as f64 + 1.0, self.sequences().bit_len() as f64)
            }
            None => {
                let total: UBig = race.rules.source().weights().iter().sum();
                (horizon, 1.0, horizon * (total - 1u8).bit_len() as f64)
            }
        };
        let keys = match race.rules.score() {
            Score::First => race.players() as f64 + 2.0,
            Score::Tricks | Score::Cards | Score::Matches => {
                self.trick_values as f64 * (self.lead_values() as f64).powi(self.leads as i32)
            }
        };
        let states = (race.total_length() + 1 - race.players()) as f64;
        let moves = race.rules.symbol_count().min(race.longest() * race.players() + 1) as f64;
        // Not every key is in use: on average a game is half played, so half of them can have been
        // reached. Where piles are followed, the cards in the pile have not been scored yet, which
        // leaves about a third.
        let (piles, filled) =
            if self.follows_piles() { (horizon / 2.0, 1.0 / 3.0) } else { (1.0, 0.5) };
        let words = keys * (bits / 64.0).ceil() * filled;
        let multiplying =
            if race.rules.deck().is_some() { 1.0 } else { (bits / horizon / 64.0).ceil() };
        let time = positions * states * piles * moves * (20.0 + words * multiplying);
        (time, 2.0 * widest * states * piles * 2.0 * (40.0 + 8.0 * words))
    }

    fn check_reach(&self, races: usize) -> Fallible<()> {
        let (time, memory) = self.cost();
        let reason = if memory > MEMORY_BUDGET {
            "need more than 1 GB".into()
        } else if time > RACE_BUDGET {
            "take more than a few seconds".into()
        } else if time * races as f64 > SEARCH_BUDGET {
            format!("take more than the limit of about a minute for these {races} races")
        } else {
            return Ok(());
        };
        let what = if self.race.rules.deck().is_some() { "order of the deck" } else { "sequence" };
        Err(Fault::from(Error::OutOfReach(format!("counting every {what} would {reason}")))
            .about(self.race.rules.size_key()))
    }

    /// Each way that a game can end, and its number of sequences.
    fn count(&self, workers: &Workers) -> Fallible<Vec<(Ending, UBig)>> {
        let slot = self.sequences().bit_len().div_ceil(64);
        let (automaton, deck) = (Automaton::new(self.race), self.race.rules.deck());
        let moves = weighted_moves(self.race, &automaton);
        let piles = if self.follows_piles() { self.horizon + 1 } else { 1 };
        let cell =
            |reds: usize, state: usize, pile: usize| (reds * moves.len() + state) * piles + pile;
        let (red, black) = deck.unwrap_or((0, self.horizon));
        // Cells are placed by the scarcer colour, which keeps lopsided decks small.
        let (scarce, plenty, scarce_symbol) =
            (red.min(black), red.max(black), u8::from(red <= black));

        let mut layer = vec![PackedCounts::default(); cell(scarce + 1, 0, 0)];
        let mut next = layer.clone();
        layer[0] = PackedCounts::one(slot);
        let mut unchecked_words = 0;
        for played in 0..self.horizon {
            workers.advance(played, self.horizon)?;
            for used in played.saturating_sub(plenty)..=played.min(scarce) {
                for (state, moves) in moves.iter().enumerate() {
                    for pile in 0..piles.min(played + 1) {
                        let counts = &mut layer[cell(used, state, pile)];
                        for step in moves.iter().filter(|_| !counts.is_empty()) {
                            let used = used + usize::from(step.card == Some(scarce_symbol));
                            if used > scarce || played + 1 - used > plenty {
                                continue;
                            }
                            let kept = if step.finishers == 0 && piles > 1 { pile + 1 } else { 0 };
                            let gain = self.gain(step.finishers, pile + 1);
                            next[cell(used, step.next, kept)].add(counts, gain, &step.weight, slot);
                        }
                        unchecked_words += counts.words();
                        counts.clear();
                    }
                    if unchecked_words >= WORDS_A_CHECK {
                        unchecked_words = 0;
                        workers.check()?;
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next);
        }
        let mut total = PackedCounts::default();
        for counts in layer.iter().filter(|counts| !counts.is_empty()) {
            total.add(counts, 0, &[1], slot);
        }
        Ok(total.entries(slot).map(|(key, ways)| (self.read(key), ways)).collect())
    }
}

struct WeightedMove {
    next: usize,
    finishers: u64,
    weight: Vec<u64>,
    /// The colour that this move takes from a deck.
    card: Option<u8>,
}

/// The moves out of each state. Under `first`, a last state holds the games already decided.
fn weighted_moves(race: &RaceSpec, automaton: &Automaton) -> Vec<Vec<WeightedMove>> {
    let (weights, decided) = (race.rules.source().weights(), automaton.states().len());
    let stops = !race.rules.score().plays_on();
    let weigh = |next: usize, finishers: u64, symbols: &[u8]| -> Vec<WeightedMove> {
        let next = if stops && finishers != 0 { decided } else { next };
        let step =
            |weight: UBig, card| WeightedMove { next, finishers, weight: words_of(&weight), card };
        if race.rules.deck().is_some() {
            symbols.iter().map(|&card| step(UBig::ONE, Some(card))).collect()
        } else {
            vec![step(symbols.iter().map(|&symbol| &weights[usize::from(symbol)]).sum(), None)]
        }
    };
    let from = |state| {
        let moves = automaton.moves_from(state).into_iter();
        moves.flat_map(|(step, symbols)| weigh(step.next, step.finishers, &symbols)).collect()
    };
    let any_symbol: Vec<u8> = (0..weights.len() as u8).collect();
    (0..decided).map(from).chain(stops.then(|| weigh(decided, 0, &any_symbol))).collect()
}

/// Refuses if the chances of `races` races like this one are out of reach.
pub(super) fn check_reach(race: &RaceSpec, races: usize) -> Fallible<()> {
    Keys::new(race, true, false).check_reach(races)
}

pub(super) fn chances(race: &RaceSpec, workers: &Workers) -> Fallible<Chances> {
    check_reach(race, 1).and_then(|()| chances_regardless(race, workers))
}

/// The chances of a race whose reach has been checked.
pub(super) fn chances_regardless(race: &RaceSpec, workers: &Workers) -> Fallible<Chances> {
    let keys = Keys::new(race, true, false);
    let mut ways = vec![UBig::ZERO; race.players() + 1];
    for ((outcome, _), count) in keys.count(workers)? {
        ways[outcome] += count;
    }
    let sequences = keys.sequences();
    Ok(ways.into_iter().map(|ways| Fraction::new(ways, sequences.clone())).collect())
}

/// The moments and the law of the number of tricks.
pub(super) fn trick_law(race: &RaceSpec, workers: &Workers) -> Fallible<(Moments, Law)> {
    let keys = Keys::new(race, false, true);
    keys.check_reach(1)?;
    let (counts, sequences) = (keys.count(workers)?, keys.sequences());
    let moment = |power: u32| {
        sum(counts.iter().map(|((_, tricks), ways)| RBig::from(ways * tricks.pow(power))))
            / &sequences
    };
    let (mean, square) = (moment(1), moment(2));
    let variance = Fraction(square - mean.sqr());
    Ok((Moments { mean: Fraction(mean), variance }, law_of(&keys, counts.iter())))
}

/// For each outcome, the chance of ending in it with each number of tricks; `None` if that is out
/// of reach.
pub(super) fn trick_laws_by_outcome(
    race: &RaceSpec,
    workers: &Workers,
) -> Fallible<Option<Vec<Law>>> {
    let keys = Keys::new(race, true, true);
    if keys.check_reach(1).is_err() {
        return Ok(None);
    }
    let counts = keys.count(workers)?;
    let law = |outcome| law_of(&keys, counts.iter().filter(|((ending, _), _)| *ending == outcome));
    Ok(Some((0..=race.players()).map(law).collect()))
}

fn law_of<'a>(keys: &Keys, counts: impl Iterator<Item = &'a (Ending, UBig)>) -> Law {
    let mut ways = vec![UBig::ZERO; keys.trick_values as usize];
    for ((_, tricks), count) in counts {
        ways[*tricks] += count;
    }
    let sequences = keys.sequences();
    let chance = |ways: UBig| dashu_ratio::Relaxed::from_parts(ways.into(), sequences.clone());
    Law { head: ways.into_iter().map(|ways| chance(ways).to_f64().value()).collect(), tail: None }
}
