//! Fixes the number of players and the patterns' length at compile time for the usual races, so
//! that a matcher's loops unroll and its state stays in registers. The patterns are never fixed.

use super::Width;
use crate::game::RaceSpec;

/// As a shape's parameter: known only at run time, and at most this.
pub(super) const ANY: usize = 64;
/// As a shape's length: known only at run time, and from [`LONG_ROUND`] to this.
pub(super) const LONG: usize = ANY - 1;
const LONG_ROUND: usize = 8;

/// What a matcher needs to know of a race's patterns besides their symbols.
pub(super) struct Lengths {
    each: Vec<usize>,
    shortest: usize,
    longest: usize,
}

impl Lengths {
    pub fn of(race: &RaceSpec) -> Self {
        Self { each: race.lengths(), shortest: race.shortest(), longest: race.longest() }
    }

    /// The steps in a round. No lane can finish twice in as few steps as the shortest pattern has.
    pub fn round(&self) -> usize {
        if Shape::<2, LONG>::fits(self) { LONG_ROUND } else { self.shortest }
    }

    /// Runs the kernel for the most specific shape that fits.
    #[inline(always)]
    pub fn run<W: Width>(&self, width: W, kernel: impl Kernel) {
        macro_rules! first_that_fits {
            ($(($players:expr, $length:expr)),+) => {$(
                if Shape::<{ $players }, { $length }>::fits(self) {
                    return width.run(#[inline(always)] || kernel.run(Shape::<{ $players }, { $length }>::new(self)));
                }
            )+};
        }
        first_that_fits!(
            (2, 2),
            (2, 3),
            (2, 4),
            (2, 5),
            (2, 6),
            (3, 3),
            (2, LONG),
            (2, ANY),
            (ANY, ANY)
        );
    }
}

/// Code that is compiled once for each shape.
pub(super) trait Kernel {
    fn run<const PLAYERS: usize, const LENGTH: usize>(self, shape: Shape<PLAYERS, LENGTH>);
}

#[derive(Clone, Copy)]
pub(super) struct Shape<'a, const PLAYERS: usize, const LENGTH: usize> {
    lengths: &'a Lengths,
    /// Copied out, so that they are not read again after every store.
    first_two: [usize; 2],
}

impl<'a, const PLAYERS: usize, const LENGTH: usize> Shape<'a, PLAYERS, LENGTH> {
    #[inline(always)]
    fn new(lengths: &'a Lengths) -> Self {
        Self { lengths, first_two: [lengths.each[0], lengths.each[lengths.each.len().min(2) - 1]] }
    }

    fn fits(lengths: &Lengths) -> bool {
        (PLAYERS == ANY || lengths.each.len() == PLAYERS)
            && match LENGTH {
                ANY => true,
                LONG => lengths.shortest >= LONG_ROUND && lengths.longest <= LONG,
                _ => (lengths.shortest, lengths.longest) == (LENGTH, LENGTH),
            }
    }

    #[inline(always)]
    pub fn players(self) -> usize {
        if PLAYERS == ANY { self.lengths.each.len().min(ANY) } else { PLAYERS }
    }

    #[inline(always)]
    pub fn length(self, player: usize) -> usize {
        // The clamps change nothing, but let the compiler drop its bounds checks.
        match (LENGTH, PLAYERS) {
            (LONG, _) => self.first_two[player].clamp(LONG_ROUND, LONG),
            (ANY, 2) => self.first_two[player],
            (ANY, _) => self.lengths.each[player],
            _ => LENGTH,
        }
    }

    /// See [`Lengths::round`].
    #[inline(always)]
    pub fn round(self) -> usize {
        match LENGTH {
            LONG => LONG_ROUND,
            ANY => self.lengths.shortest.clamp(1, ANY),
            _ => LENGTH,
        }
    }

    #[inline(always)]
    pub fn longest(self) -> usize {
        if LENGTH >= LONG { self.lengths.longest.min(LENGTH) } else { LENGTH }
    }

    /// Only patterns of unequal length can finish together.
    #[inline(always)]
    pub fn can_tie(self) -> bool {
        LENGTH >= LONG && self.lengths.shortest < self.lengths.longest
    }

    /// Hands a finished round to `sink`, once lanes where several players finished are nobody's.
    #[inline(always)]
    pub fn report<W: Width>(
        self,
        width: W,
        sink: &mut impl Sink<W>,
        number: usize,
        (ends, ended): (&[W::Row; LENGTH], W::Row),
        finished: &mut [W::Row; PLAYERS],
    ) {
        let won = &mut finished[..self.players()];
        if self.can_tie() {
            let (mut once, mut twice) = (width.none(), width.none());
            for &lanes in won.iter() {
                twice |= once & lanes;
                once |= lanes;
            }
            for lanes in won.iter_mut() {
                *lanes &= !twice;
            }
        }
        sink.take(Round {
            number,
            ends: &ends[..self.round()],
            ended,
            won,
            can_tie: self.can_tie(),
        });
    }
}

/// What happened in a few steps, in which each lane ended at most one game or trick.
pub(super) struct Round<'a, W: Width> {
    /// Counted from the start of the block.
    pub number: usize,
    /// The lanes that ended one at each step, and at any.
    pub ends: &'a [W::Row],
    pub ended: W::Row,
    /// The lanes that each player won.
    pub won: &'a [W::Row],
    pub can_tie: bool,
}

/// Takes a matcher's rounds.
pub(super) trait Sink<W: Width> {
    fn take(&mut self, round: Round<W>);
}
