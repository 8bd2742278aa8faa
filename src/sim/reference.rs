//! The reference back end: one lane and one symbol at a time, through the rolling window.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    Job, RaceTally, Tally, Unit,
    random::{Cut, Dealing, MAIN_DIGITS, Seeds, ThrowMethod, Thrower, settle_card},
};
use crate::game::{RaceSpec, Scorer, SourceKind, ThrowWeights};

const LANES: usize = 64;

/// The unit's tally, unless the job is stopped first.
pub(super) fn play(job: &Job, unit: Unit) -> Option<Tally> {
    if job.game.rules().horizon().is_none() {
        let races = job.game.races().map(|race| {
            let mut tally = RaceTally::empty(race.players(), job.bins);
            let count = |_, outcome, length| tally.add_game(outcome, length, job.bins);
            play_endless(job, &race, unit, count).map(|()| tally)
        });
        return Some(Tally { races: races.collect::<Option<_>>()? });
    }
    let mut tally = job.empty_tally();
    let mut scorers: Vec<Scorer> = job.game.races().map(|race| Scorer::new(&race)).collect();
    let coins = job.game.everyone().coins();
    for symbols in sequences(job, unit) {
        if (job.is_stopped)() {
            return None;
        }
        for (scorer, race) in scorers.iter_mut().zip(&mut tally.races) {
            scorer.restart();
            symbols.chunks(coins).for_each(|step| _ = scorer.push_each(step));
            let tricks = if job.game.is_table() { 0 } else { scorer.tricks() };
            race.add_game(scorer.outcome(), tricks, job.bins);
        }
    }
    Some(tally)
}

/// The outcomes of a unit of one race, in the order in which its games began. `None` if the job is
/// stopped first.
pub(crate) fn outcomes_in_order(job: &Job, unit: Unit) -> Option<Vec<usize>> {
    let race = job.game.everyone();
    if race.rules.horizon().is_none() {
        let mut outcomes = vec![0; unit.games as usize];
        play_endless(job, &race, unit, |number, outcome, _| outcomes[number as usize] = outcome)?;
        return Some(outcomes);
    }
    let outcome = |symbols: Vec<u8>| {
        let mut scorer = Scorer::new(&race);
        symbols.chunks(race.coins()).for_each(|step| _ = scorer.push_each(step));
        scorer.outcome()
    };
    Some(sequences(job, unit).map(outcome).collect())
}

/// One game's steps, without end, where no lane stands still. Each has a symbol for every coin.
pub(crate) fn steps_of_one_game(job: &Job) -> impl Iterator<Item = Vec<u8>> + use<> {
    let mut coins = Coins::new(job, &job.game.everyone(), Unit { number: 0, games: 1 });
    std::iter::repeat_with(move || coins.throw().swap_remove(0))
}

/// `take` gets each game's number, outcome and length.
///
/// A lane that finishes starts again, lowest lane first, until the unit's games have all been
/// started. Every game that starts is played to its end, so long games are not under-counted.
fn play_endless(
    job: &Job,
    race: &RaceSpec,
    unit: Unit,
    mut take: impl FnMut(u64, usize, u64),
) -> Option<()> {
    let mut coins = Coins::new(job, race, unit);
    let mut started = unit.games.min(LANES as u64);
    let mut lanes = Vec::from_iter((0..started).map(|number| Some((Scorer::new(race), number, 0))));
    while lanes.iter().any(Option::is_some) {
        if (job.is_stopped)() {
            return None;
        }
        for (place, (lane, symbols)) in lanes.iter_mut().zip(coins.throw()).enumerate() {
            let Some((scorer, number, length)) = lane.as_mut().filter(|_| !symbols.is_empty())
            else {
                continue;
            };
            *length += 1;
            if scorer.push_each(&symbols) != 0 {
                take(std::mem::replace(number, started), scorer.outcome(), std::mem::take(length));
                scorer.restart();
                coins.restart(place);
                if started < unit.games {
                    started += 1;
                } else {
                    *lane = None;
                }
            }
        }
    }
    Some(())
}

/// The decks, or sequences of throws, of a unit of games that end. With own coins, each step has a
/// symbol for every coin.
pub(super) fn sequences(job: &Job, unit: Unit) -> impl Iterator<Item = Vec<u8>> {
    let race = job.game.everyone();
    let next_games: Box<dyn FnMut() -> Vec<Vec<u8>>> = match race.rules.source_kind() {
        SourceKind::Independent(_) | SourceKind::Markov(_) => {
            let mut coins = Coins::new(job, &race, unit);
            let flips = race.rules.horizon().unwrap_or(0);
            Box::new(move || {
                (0..LANES).for_each(|lane| coins.restart(lane));
                let mut games = vec![Vec::new(); LANES];
                for _ in 0..flips {
                    games.iter_mut().zip(coins.throw()).for_each(|(game, step)| game.extend(step));
                }
                games
            })
        }
        SourceKind::Deck { red, black } => {
            let mut generators = Generators::new(&Seeds::new(job.seed, &race), unit);
            Box::new(move || match Dealing::of(red, black) {
                Dealing::ByRejection => vec![generators.deal_by_rejection(red, black)],
                Dealing::CardByCard => generators.deal_card_by_card(red, black),
            })
        }
    };
    std::iter::repeat_with(next_games).flatten().take(unit.games as usize)
}

/// The coins or dice of a unit: one that all share, or one for each player.
struct Coins {
    thrower: Thrower,
    weights: ThrowWeights,
    /// Each coin's generators, and the row of weights that its next throw has in each lane.
    each: Vec<(Generators, [usize; LANES])>,
}

impl Coins {
    fn new(job: &Job, race: &RaceSpec, unit: Unit) -> Self {
        let seeds = Seeds::new(job.seed, race);
        let coin = |coin: usize| (Generators::new(&seeds.of_coin(coin), unit), [0; LANES]);
        Self {
            thrower: Thrower::new(race),
            weights: race.rules.throw_weights().expect("a deck is dealt, not thrown"),
            each: (0..race.coins()).map(coin).collect(),
        }
    }

    /// For each lane, one step's symbol of each coin. A lane that stands still has none.
    fn throw(&mut self) -> Vec<Vec<u8>> {
        let mut lanes = vec![Vec::new(); LANES];
        for (generators, rows) in &mut self.each {
            for (lane, symbol) in generators.throw(&self.thrower, rows).into_iter().enumerate() {
                lanes[lane].extend(symbol);
                rows[lane] = symbol.map_or(rows[lane], |symbol| self.weights.row_after(symbol));
            }
        }
        lanes
    }

    /// A new game forgets the last one's throws.
    fn restart(&mut self, lane: usize) {
        self.each.iter_mut().for_each(|(_, rows)| rows[lane] = 0);
    }
}

struct Generators {
    main: Xoshiro256PlusPlus,
    spare: Xoshiro256PlusPlus,
}

impl Generators {
    fn new(seeds: &Seeds, unit: Unit) -> Self {
        Self { main: seeds.main(unit.number), spare: seeds.spare(unit.number) }
    }

    /// One step's throw in each lane, by that lane's row of weights; `None` where the lane stands still.
    fn throw(&mut self, thrower: &Thrower, rows: &[usize; LANES]) -> [Option<u8>; LANES] {
        let mut words: Vec<u64> = (0..thrower.words).map(|_| self.main.next_u64()).collect();
        let compare = |words: &[u64], lane: usize, cut: &Cut| {
            let digits = words.iter().map(|word| word >> lane & 1 == 1);
            digits.cmp((0..words.len()).map(|place| cut.digit(place)))
        };
        let is_open = |words: &[u64]| {
            (0..LANES).any(|lane| thrower.cuts.iter().any(|cut| compare(words, lane, cut).is_eq()))
        };
        while thrower.method == ThrowMethod::Refined && words.len() < Cut::DIGITS && is_open(&words)
        {
            words.push(self.spare.next_u64());
        }
        // Faces that no pattern names are not told apart.
        let is_named = |symbol: &u8| thrower.shares[0].iter().any(|share| share.symbol == *symbol);
        let unnamed = (0..u8::MAX).find(|symbol| !is_named(symbol));
        std::array::from_fn(|lane| {
            let below = |cut: usize| compare(&words, lane, &thrower.cuts[cut]).is_lt();
            if thrower.method == ThrowMethod::StandStill && !below(thrower.cuts.len() - 1) {
                return None;
            }
            let mut shares = thrower.shares[rows[lane]].iter();
            let share = shares
                .find(|share| !share.from.is_some_and(below) && share.until.is_none_or(below));
            share.map(|share| share.symbol).or(unnamed)
        })
    }

    fn deal_by_rejection(&mut self, red: usize, black: usize) -> Vec<u8> {
        loop {
            let word = self.main.next_u64();
            let mut deck: Vec<u8> =
                (0..red + black - 1).map(|card| (word >> card & 1) as u8).collect();
            let reds = deck.iter().filter(|&&card| card == 1).count();
            if reds == red || reds + 1 == red {
                deck.push(u8::from(reds < red));
                return deck;
            }
        }
    }

    fn deal_card_by_card(&mut self, red: usize, black: usize) -> Vec<Vec<u8>> {
        let mut decks = vec![Vec::new(); LANES];
        let mut reds_left = [red; LANES];
        for cards_left in (1..=red + black).rev() {
            let words: [u64; MAIN_DIGITS] = std::array::from_fn(|_| self.main.next_u64());
            for (lane, (deck, reds)) in decks.iter_mut().zip(&mut reds_left).enumerate() {
                let is_red = match words.iter().position(|word| word >> lane & 1 == 1) {
                    Some(place) => {
                        *reds == cards_left || ((*reds << (place + 1)) / cards_left) % 2 == 1
                    }
                    None => settle_card(*reds, cards_left, &mut self.spare),
                };
                *reds -= usize::from(is_red);
                deck.push(is_red.into());
            }
        }
        decks
    }
}
