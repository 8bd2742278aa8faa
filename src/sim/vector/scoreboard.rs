//! Scores a block that is one whole game in every lane, for every race of a game.

use fearless_simd::prelude::*;

use super::{
    Width,
    appearances::Finder,
    counter::{Counter, GROUP},
    rows::Rows,
    shape::{Kernel, Lengths, Round, Shape, Sink},
    window,
};
use crate::{
    Game, Score,
    masks::set_bits,
    sim::{Bins, Tally},
};

pub(super) struct Scoreboard<'a, W: Width> {
    /// The same for every race, since a table's patterns have one length.
    lengths: Lengths,
    finder: Finder<W>,
    sheet: Sheet<'a, W>,
}

/// Rows that are counted are padded with empty ones to whole groups.
struct Sheet<'a, W: Width> {
    width: W,
    game: &'a Game,
    bins: Option<Bins>,
    /// The patterns of each race, one race after another.
    lineups: Vec<usize>,
    rounds: usize,
    /// For each pattern, where it appears: found once, however many races it is in.
    appeared: Vec<Vec<W::Row>>,
    /// In the present race: for each player the lanes won in each round, and then those ended.
    taken: Vec<W::Row>,
    /// The lanes that ended a trick at each step, and that gave each card to a player. Both are
    /// empty unless cards are counted.
    ends: Vec<W::Row>,
    cards: Vec<W::Row>,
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
        let lineups: Vec<usize> = game.lineups().flatten().collect();
        let (players, steps) = (game.players_in_a_race(), game.rules().horizon().unwrap_or(0));
        let lengths = Lengths::of(&game.race(&lineups[..players]));
        let (rounds, zero) = (steps.div_ceil(lengths.round()), Counter::constant(width, 0));
        let empty = |rows: usize| vec![width.none(); rows.next_multiple_of(GROUP)];
        let by_step = empty(rounds * lengths.round());
        let by_card =
            if game.rules().score().counts_piles() { by_step.clone() } else { Vec::new() };
        let sheet = Sheet {
            width,
            game,
            bins,
            lineups,
            rounds,
            appeared: vec![by_step; game.encoded_patterns().len()],
            taken: empty(rounds).repeat(players + 1),
            ends: by_card.clone(),
            cards: by_card,
            points: vec![zero; game.encoded_patterns().len()],
            tricks: zero,
            sums: vec![width.none(); game.race_count() * (players + 1)],
            games: width.none(),
            tallies: vec![Tally::empty(game, bins); W::UNITS],
        };
        Self { lengths, finder: Finder::new(width, &game.everyone().patterns, steps), sheet }
    }

    /// Counts the games in the `live` lanes.
    pub fn score(&mut self, rows: &Rows<W>, live: W::Row) {
        let (width, sheet) = (self.sheet.width, &mut self.sheet);
        self.finder.find(rows, &mut sheet.appeared);
        self.lengths.run(width, Races { sheet, live });
    }

    /// The tally of each unit in the vector.
    pub fn finish(self) -> Vec<Tally> {
        let Sheet { game, mut tallies, sums, games, .. } = self.sheet;
        let players = game.players_in_a_race();
        for (unit, tally) in tallies.iter_mut().enumerate() {
            for (race, sums) in tally.races.iter_mut().zip(sums.chunks(players + 1)) {
                race.counts
                    .iter_mut()
                    .zip(&sums[..players])
                    .for_each(|(count, wins)| *count = wins[unit]);
                race.counts[players] = games[unit] - race.games();
                race.total = sums[players][unit];
            }
        }
        tallies
    }
}

/// Plays every race on where the patterns appear.
struct Races<'a, 'b, W: Width> {
    sheet: &'a mut Sheet<'b, W>,
    live: W::Row,
}

impl<W: Width> Kernel for Races<'_, '_, W> {
    #[inline(always)]
    fn run<const PLAYERS: usize, const LENGTH: usize>(self, shape: Shape<PLAYERS, LENGTH>) {
        let Self { sheet, live } = self;
        let (width, score) = (sheet.width, sheet.game.rules().score());
        sheet.games += live.count_ones();
        if !score.empties_window() {
            for (points, appeared) in sheet.points.iter_mut().zip(&sheet.appeared) {
                points.count(width, appeared);
            }
        }
        for race in 0..sheet.game.race_count() {
            if score.empties_window() {
                sheet.play_tricks(shape, race);
                sheet.count_points(score, shape.players(), shape.round());
            }
            sheet.count_winners(score, shape.players(), race, live);
        }
    }
}

impl<W: Width> Sheet<'_, W> {
    #[inline(always)]
    fn play_tricks<const PLAYERS: usize, const LENGTH: usize>(
        &mut self,
        shape: Shape<PLAYERS, LENGTH>,
        race: usize,
    ) {
        let (players, rounds) = (shape.players(), self.rounds);
        let mut appeared: [&[W::Row]; PLAYERS] = [&[]; PLAYERS];
        for (slot, &pattern) in appeared.iter_mut().zip(&self.lineups[race * players..][..players])
        {
            *slot = &self.appeared[pattern][..rounds * shape.round()];
        }
        let mut log = TrickLog {
            stride: rounds.next_multiple_of(GROUP),
            ends: &mut self.ends,
            taken: &mut self.taken,
        };
        let mut recent = [self.width.all(); LENGTH];
        window::referee(
            self.width,
            shape,
            &mut recent,
            rounds,
            #[inline(always)]
            |player, step| appeared[player][step],
            &mut log,
        );
    }

    #[inline(always)]
    fn count_points(&mut self, score: Score, players: usize, round: usize) {
        let (width, stride) = (self.width, self.rounds.next_multiple_of(GROUP));
        let ended = &self.taken[players * stride..];
        for (player, points) in self.points[..players].iter_mut().enumerate() {
            let won = &self.taken[player * stride..][..stride];
            match score {
                Score::First => *points = Counter::one_in(width, first_only(width, won, ended)),
                Score::Tricks => points.count(width, won),
                Score::Cards => {
                    give_cards(width, &won[..self.rounds], &self.ends, round, &mut self.cards);
                    points.count(width, &self.cards);
                }
                Score::Matches => unreachable!("matches are counted without tricks"),
            }
        }
        if !score.plays_on() {
            self.tricks = Counter::one_in(width, first_only(width, ended, ended));
        } else if !self.game.is_table() {
            self.tricks.count(width, ended);
        }
    }

    #[inline(always)]
    fn count_winners(&mut self, score: Score, players: usize, race: usize, live: W::Row) {
        let (width, lineup, by_pattern) =
            (self.width, &self.lineups[race * players..][..players], !score.empties_window());
        let points = |player: usize| &self.points[if by_pattern { lineup[player] } else { player }];
        let tricks = if by_pattern { &self.points[..] } else { std::slice::from_ref(&self.tricks) };
        let sums = &mut self.sums[race * (players + 1)..][..players + 1];
        let mut drawn = live;
        for (player, wins) in sums[..players].iter_mut().enumerate() {
            let mut won = live;
            for other in 0..players {
                if other != player {
                    won &= points(player).exceeds(width, points(other));
                }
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
}

#[inline(never)]
fn add_to_histograms<W: Width>(
    tallies: &mut [Tally],
    bins: Bins,
    outcome: usize,
    lanes: W::Row,
    tricks: &[Counter<W>],
) {
    for (unit, tally) in tallies.iter_mut().enumerate() {
        for lane in set_bits(lanes[unit]) {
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
        let (ends, cards) =
            (&ends[number * round..][..round], &mut cards[number * round..][..round]);
        for step in (0..round).rev() {
            owned ^= (owned ^ won) & ends[step];
            cards[step] = owned;
        }
    }
}

/// Fills a sheet's `taken` and `ends`.
struct TrickLog<'a, W: Width> {
    stride: usize,
    ends: &'a mut [W::Row],
    taken: &'a mut [W::Row],
}

impl<W: Width> Sink<W> for TrickLog<'_, W> {
    #[inline(always)]
    fn take(&mut self, round: Round<W>) {
        if !self.ends.is_empty() {
            self.ends[round.number * round.ends.len()..][..round.ends.len()]
                .copy_from_slice(round.ends);
        }
        for (player, &won) in round.won.iter().enumerate() {
            self.taken[player * self.stride + round.number] = won;
        }
        self.taken[round.won.len() * self.stride + round.number] = round.ended;
    }
}
