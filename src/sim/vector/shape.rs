//! Fixes the number of players and the patterns' length at compile time for the usual races, so
//! that a matcher's loops unroll and its state stays in registers. The patterns are never fixed.

use super::Width;
use crate::game::Contest;

/// As a shape's parameter: known only at run time, and at most this.
pub(super) const ANY: usize = 64;
/// As a shape's length: the same for all patterns, known only at run time, and at most this.
pub(super) const EQUAL: usize = ANY - 1;

/// What a matcher needs to know of a race's patterns besides their symbols.
pub(super) struct Lengths {
    each: Vec<usize>,
    shortest: usize,
    longest: usize,
}

impl Lengths {
    pub fn of(race: &Contest) -> Self {
        Self { each: race.lengths(), shortest: race.shortest(), longest: race.longest() }
    }

    /// Runs the kernel for the most specific shape that fits.
    #[inline(always)]
    pub fn run<W: Width>(&self, width: W, kernel: impl Kernel) {
        macro_rules! first_that_fits {
            ($(($players:expr, $length:expr)),+) => {$(
                if Shape::<{ $players }, { $length }>::fits(self) {
                    return width.run(#[inline(always)] || kernel.run(Shape::<{ $players }, { $length }> { lengths: self, shortest: self.shortest }));
                }
            )+};
        }
        first_that_fits!((2, 2), (2, 3), (2, 4), (2, 5), (3, 3), (2, EQUAL), (2, ANY), (ANY, ANY));
    }
}

/// Code that is compiled once for each shape.
pub(super) trait Kernel {
    fn run<const PLAYERS: usize, const LENGTH: usize>(self, shape: Shape<PLAYERS, LENGTH>);
}

#[derive(Clone, Copy)]
pub(super) struct Shape<'a, const PLAYERS: usize, const LENGTH: usize> {
    lengths: &'a Lengths,
    /// Copied out, so that it is not read again after every store.
    shortest: usize,
}

impl<const PLAYERS: usize, const LENGTH: usize> Shape<'_, PLAYERS, LENGTH> {
    fn fits(lengths: &Lengths) -> bool {
        (PLAYERS == ANY || lengths.each.len() == PLAYERS)
            && match LENGTH {
                ANY => true,
                EQUAL => lengths.shortest == lengths.longest && lengths.longest <= EQUAL,
                _ => (lengths.shortest, lengths.longest) == (LENGTH, LENGTH),
            }
    }

    #[inline(always)]
    pub fn players(self) -> usize {
        if PLAYERS == ANY { self.lengths.each.len().min(ANY) } else { PLAYERS }
    }

    #[inline(always)]
    pub fn length(self, player: usize) -> usize {
        if LENGTH == ANY { self.lengths.each[player] } else { self.round() }
    }

    /// The steps in a round. No lane can finish twice in as few steps as the shortest pattern has.
    #[inline(always)]
    pub fn round(self) -> usize {
        if LENGTH >= EQUAL { self.shortest.clamp(1, LENGTH) } else { LENGTH }
    }

    #[inline(always)]
    pub fn longest(self) -> usize {
        if LENGTH == ANY { self.lengths.longest.min(ANY) } else { self.round() }
    }

    /// Only patterns of unequal length can finish together.
    #[inline(always)]
    pub fn can_tie(self) -> bool {
        self.round() < self.longest()
    }

    /// Hands a finished round to `sink`, once lanes where several players finished are nobody's.
    #[inline(always)]
    pub fn report<W: Width>(
        self,
        sink: &mut impl Sink<W>,
        number: usize,
        (ends, ended): (&[W::Row; LENGTH], W::Row),
        finished: &mut [W::Row; PLAYERS],
    ) {
        let won = &mut finished[..self.players()];
        if self.can_tie() {
            let (mut once, mut twice) = (ended ^ ended, ended ^ ended);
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
