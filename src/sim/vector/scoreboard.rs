//! Scores a block that is one whole game in every lane, for every race of a game.

use fearless_simd::prelude::*;

use super::{
    Width, appearances,
    counter::Counter,
    lanes_in,
    rows::{Rows, TILE},
    shape::{Kernel, Lengths, Round, Shape, Sink},
    window::{self, Recent},
};
use crate::{
    Game, Score,
    sim::{Bins, Tally},
};

pub(super) struct Scoreboard<'a, W: Width> {
    width: W,
    game: &'a Game,
    bins: Option<Bins>,
    lineups: Vec<Vec<usize>>,
    /// The same for every race, since a table's patterns have one length.
    lengths: Lengths,
    fresh: Recent<W>,
    /// For each pattern, where it appears: found once, however many races it is in.
    appeared: Vec<Vec<W::Row>>,
    log: TrickLog<W>,
    scratch: Vec<W::Row>,
    /// The points of each player in the present race or, under `matches`, of each pattern.
    points: Vec<Counter<W>>,
    tricks: Counter<W>,
    /// For each race: each player's wins and then the tricks, as a sum for each unit.
    sums: Vec<W::Row>,
    games: W::Row,
    /// One for each unit; holds only the histograms until the end.
    tallies: Vec<Tally>,
}

impl<'a, W: Width> Scoreboard<'a, W> {
    pub fn new(width: W, game: &'a Game, bins: Option<Bins>) -> Self {
        let lineups: Vec<Vec<usize>> = game.lineups().collect();
        let race = game.race(&lineups[0]);
        let rounds = game.rules().horizon().unwrap_or(0).div_ceil(race.shortest());
        let steps = vec![width.none(); (rounds * race.shortest()).next_multiple_of(TILE)];
        let zero = Counter::constant(width, 0);
        Self {
            width,
            game,
            bins,
            lengths: Lengths::of(&race),
            fresh: window::fresh(width),
            appeared: vec![steps.clone(); game.symbols().len()],
            log: TrickLog {
                rounds,
                ends: steps.clone(),
                taken: vec![width.none(); rounds * (race.players() + 1)],
            },
            scratch: steps,
            points: vec![zero; game.symbols().len()],
            tricks: zero,
            sums: vec![width.none(); lineups.len() * (race.players() + 1)],
            games: width.none(),
            tallies: vec![Tally::empty(game, bins); W::UNITS],
            lineups,
        }
    }

    /// Counts the games in the `live` lanes.
    pub fn score(&mut self, rows: &Rows<W>, live: W::Row) {
        let (width, score) = (self.width, self.game.rules().score());
        width.run(
            #[inline(always)]
            || {
                self.games += live.count_ones();
                for (number, pattern) in self.game.symbols().iter().enumerate() {
                    let appeared = &mut self.appeared[number];
                    appearances::find(width, rows, pattern, appeared);
                    appeared[rows.steps..].fill(width.none());
                    if score == Score::Matches {
                        self.points[number].count(width, &mut appeared[..rows.steps]);
                    }
                }
            },
        );
        for race in 0..self.lineups.len() {
            if score != Score::Matches {
                let (appeared, lineup) = (&self.appeared[..], &self.lineups[race][..]);
                self.lengths.run(
                    width,
                    Tricks { width, appeared, lineup, fresh: &self.fresh, log: &mut self.log },
                );
            }
            width.run(
                #[inline(always)]
                || {
                    if score != Score::Matches {
                        self.count_points(score, rows.steps);
                    }
                    self.count_winners(race, live);
                },
            );
        }
    }

    #[inline(always)]
    fn count_points(&mut self, score: Score, steps: usize) {
        let (width, rounds, players) = (self.width, self.log.rounds, self.game.players_in_a_race());
        let (won, ended) = self.log.taken.split_at_mut(players * rounds);
        for (points, won) in self.points.iter_mut().zip(won.chunks_exact_mut(rounds)) {
            match score {
                Score::First => points.count(width, &mut [first_only(width, won, ended)]),
                Score::Cards => {
                    let cards = &mut self.scratch[..steps];
                    give_cards(width, won, &self.log.ends, self.lengths.round(), cards);
                    points.count(width, cards);
                }
                Score::Tricks | Score::Matches => points.count(width, won),
            }
        }
        if score == Score::First {
            self.tricks.count(width, &mut [first_only(width, ended, ended)]);
        } else if !self.game.is_table() {
            self.tricks.count(width, ended);
        }
    }

    #[inline(always)]
    fn count_winners(&mut self, race: usize, live: W::Row) {
        let (width, lineup) = (self.width, &self.lineups[race]);
        let (players, by_pattern) = (lineup.len(), self.game.rules().score() == Score::Matches);
        let points = |player: usize| &self.points[if by_pattern { lineup[player] } else { player }];
        let tricks = if by_pattern { &self.points[..] } else { std::slice::from_ref(&self.tricks) };
        let sums = &mut self.sums[race * (players + 1)..][..=players];
        let mut drawn = live;
        for (player, wins) in sums[..players].iter_mut().enumerate() {
            let mut won = live;
            for other in (0..players).filter(|&other| other != player) {
                won &= points(player).exceeds(width, points(other));
            }
            *wins += won.count_ones();
            drawn ^= won;
            if let Some(bins) = self.bins {
                add_to_histograms(&mut self.tallies, bins, player, won, tricks);
            }
        }
        if let Some(bins) = self.bins {
            add_to_histograms(&mut self.tallies, bins, players, drawn, tricks);
        }
        if !self.game.is_table() {
            for counter in tricks {
                sums[players] += counter.sum(width, live);
            }
        }
    }

    /// The tally of each unit in the vector.
    pub fn finish(mut self) -> Vec<Tally> {
        let players = self.game.players_in_a_race();
        for (unit, tally) in self.tallies.iter_mut().enumerate() {
            for (race, sums) in tally.races.iter_mut().zip(self.sums.chunks(players + 1)) {
                race.counts
                    .iter_mut()
                    .zip(&sums[..players])
                    .for_each(|(count, wins)| *count = wins[unit]);
                race.counts[players] = self.games[unit] - race.games();
                race.total = sums[players][unit];
            }
        }
        self.tallies
    }
}

fn add_to_histograms<W: Width>(
    tallies: &mut [Tally],
    bins: Bins,
    outcome: usize,
    lanes: W::Row,
    tricks: &[Counter<W>],
) {
    for (unit, tally) in tallies.iter_mut().enumerate() {
        for lane in lanes_in(lanes[unit]) {
            let tricks = tricks.iter().map(|counter| counter.value(unit, lane)).sum();
            tally.races[0].add_to_histogram(outcome, tricks, bins);
        }
    }
}

/// The lanes whose first trick is among `won`.
#[inline(always)]
fn first_only<W: Width>(width: W, won: &[W::Row], ended: &[W::Row]) -> W::Row {
    let (mut first, mut decided) = (width.none(), width.none());
    for (&won, &ended) in won.iter().zip(ended) {
        first |= won & !decided;
        decided |= ended;
    }
    first
}

/// Writes the lanes in which each card is a player's: going backwards, it is the next trick's.
#[inline(always)]
fn give_cards<W: Width>(
    width: W,
    won: &[W::Row],
    ends: &[W::Row],
    round: usize,
    cards: &mut [W::Row],
) {
    let mut owned = width.none();
    for (number, &won) in won.iter().enumerate().rev() {
        for step in (number * round..cards.len().min((number + 1) * round)).rev() {
            owned ^= (owned ^ won) & ends[step];
            cards[step] = owned;
        }
    }
}

/// Who took which trick in one race.
struct TrickLog<W: Width> {
    rounds: usize,
    /// The lanes that ended a trick at each step.
    ends: Vec<W::Row>,
    /// The lanes that each player won in each round, player by player; then those that ended.
    taken: Vec<W::Row>,
}

/// The log, borrowed so that its bounds stay in registers.
struct LogWriter<'a, W: Width> {
    rounds: usize,
    ends: &'a mut [W::Row],
    taken: &'a mut [W::Row],
}

impl<W: Width> Sink<W> for LogWriter<'_, W> {
    #[inline(always)]
    fn take(&mut self, round: Round<W>) {
        let steps = round.ends.len();
        self.ends[round.number * steps..][..steps].copy_from_slice(round.ends);
        for (player, &won) in round.won.iter().enumerate() {
            self.taken[player * self.rounds + round.number] = won;
        }
        self.taken[round.won.len() * self.rounds + round.number] = round.ended;
    }
}

/// Plays out one race's tricks.
struct Tricks<'a, W: Width> {
    width: W,
    appeared: &'a [Vec<W::Row>],
    lineup: &'a [usize],
    fresh: &'a Recent<W>,
    log: &'a mut TrickLog<W>,
}

impl<W: Width> Kernel for Tricks<'_, W> {
    #[inline(always)]
    fn run<const PLAYERS: usize, const LENGTH: usize>(self, shape: Shape<PLAYERS, LENGTH>) {
        let rounds = self.log.rounds;
        let steps = rounds * shape.round();
        let mut appeared: [&[W::Row]; PLAYERS] = [&[]; PLAYERS];
        for player in 0..shape.players() {
            appeared[player] = &self.appeared[self.lineup[player]][..steps];
        }
        let sink = &mut LogWriter {
            rounds,
            ends: &mut self.log.ends[..steps],
            taken: &mut self.log.taken,
        };
        window::referee(
            self.width,
            shape,
            self.fresh,
            rounds,
            #[inline(always)]
            |player, step| appeared[player][step],
            sink,
        );
    }
}
