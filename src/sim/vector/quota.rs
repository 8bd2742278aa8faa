//! Counts an endless race's games, so that each unit plays exactly its quota.

use fearless_simd::prelude::*;

use super::{
    Width,
    shape::{ANY, Round, Sink},
};
use crate::{
    game::RaceSpec,
    masks::{lowest_bits, set_bits},
    sim::{Bins, RaceTally},
};

/// Counts games in all lanes, for each unit.
pub(super) struct Bulk<W: Width> {
    won: [W::Row; ANY],
    ended: W::Row,
    can_tie: bool,
}

impl<W: Width> Bulk<W> {
    pub fn new(width: W, race: &RaceSpec) -> Self {
        Self {
            won: [width.none(); ANY],
            ended: width.none(),
            can_tie: race.shortest() < race.longest(),
        }
    }
}

impl<W: Width> Sink<W> for Bulk<W> {
    #[inline(always)]
    fn take(&mut self, round: Round<W>) {
        // Without ties, the last player has won whatever the others have not.
        let counted = round.won.len() - usize::from(!round.can_tie);
        for player in 0..counted {
            self.won[player] += round.won[player].count_ones();
        }
        self.ended += round.ended.count_ones();
    }
}

/// One unit's progress through its quota.
pub(super) struct UnitQuota {
    pub tally: RaceTally,
    /// The lanes whose present game counts.
    pub live: u64,
    pub unstarted: u64,
    /// For a histogram: its bins, the steps so far, and the step at which each lane's game began.
    /// That start moves on whenever the lane stands still, so the difference is the game's length.
    timing: Option<(Bins, u64, Box<[u64; 64]>)>,
}

impl UnitQuota {
    pub fn new(race: &RaceSpec, games: u64, bins: Option<Bins>) -> Self {
        Self {
            tally: RaceTally::empty(race.players(), bins),
            live: lowest_bits(games),
            unstarted: games.saturating_sub(64),
            timing: bins.map(|bins| (bins, 0, Box::new([0; 64]))),
        }
    }

    pub fn add_bulk<W: Width>(&mut self, bulk: &Bulk<W>, unit: usize, symbols: u64) {
        let uncounted = self.tally.counts.len() - 2 + usize::from(bulk.can_tie);
        let mut rest = bulk.ended[unit];
        for (count, won) in self.tally.counts[..uncounted].iter_mut().zip(&bulk.won) {
            *count += won[unit];
            rest -= won[unit];
        }
        self.tally.counts[uncounted] += rest;
        self.tally.total += symbols;
        self.unstarted -= bulk.ended[unit];
    }

    /// Takes one step, in which `thrown` lanes threw and `ended` lanes finished.
    #[inline(always)]
    fn step(&mut self, thrown: u64, ended: u64, won: impl Iterator<Item = u64>) {
        self.tally.total += u64::from((thrown & self.live).count_ones());
        if let Some((_, now, began)) = &mut self.timing {
            *now += 1;
            set_bits(!thrown).for_each(|lane| began[lane] += 1);
        }
        let ended = ended & self.live;
        if ended == 0 {
            return;
        }
        let mut unclaimed = ended;
        for (outcome, won) in won.chain([u64::MAX]).enumerate() {
            let lanes = unclaimed & won;
            unclaimed ^= lanes;
            self.tally.counts[outcome] += u64::from(lanes.count_ones());
            if let Some((bins, now, began)) = &mut self.timing {
                for lane in set_bits(lanes) {
                    let length = *now - std::mem::replace(&mut began[lane], *now);
                    self.tally.add_to_histogram(outcome, length, *bins);
                }
            }
        }
        if u64::from(ended.count_ones()) > self.unstarted {
            set_bits(ended).skip(self.unstarted as usize).for_each(|lane| self.live ^= 1 << lane);
        }
        self.unstarted = self.unstarted.saturating_sub(ended.count_ones().into());
    }
}

/// Counts only the games within each unit's quota.
pub(super) struct GameByGame<'a, W: Width> {
    pub width: W,
    pub quotas: &'a mut [UnitQuota],

    /// `None` where every lane throws at every step.
    pub thrown: Option<&'a [W::Row]>,
}

impl<W: Width> Sink<W> for GameByGame<'_, W> {
    #[inline(always)]
    fn take(&mut self, round: Round<W>) {
        // A call, so that this cold code is compiled once and not for every shape.
        self.take_apart(&round);
    }
}

impl<W: Width> GameByGame<'_, W> {
    #[inline(never)]
    fn take_apart(&mut self, round: &Round<W>) {
        let steps = round.ends.len();
        self.width.run(
            #[inline(always)]
            || {
                for (unit, quota) in self.quotas.iter_mut().enumerate() {
                    // A round in which no lane retires can be taken as one step.
                    let ended = round.ended[unit] & quota.live;
                    if u64::from(ended.count_ones()) <= quota.unstarted
                        && self.thrown.is_none()
                        && quota.timing.is_none()
                    {
                        quota.tally.total +=
                            (steps as u64 - 1) * u64::from(quota.live.count_ones());
                        quota.step(u64::MAX, ended, round.won.iter().map(|won| won[unit]));
                        continue;
                    }
                    for (step, ends) in round.ends.iter().enumerate() {
                        let thrown = self
                            .thrown
                            .map_or(u64::MAX, |rows| rows[round.number * steps + step][unit]);
                        quota.step(thrown, ends[unit], round.won.iter().map(|won| won[unit]));
                    }
                }
            },
        );
    }
}
