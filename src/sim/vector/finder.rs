//! What the referee asks of `sides` and `terms`.

use super::Width;

/// Says where patterns appear, overlaps included, in the tile that starts at step `first`.
pub(super) trait Finder<W: Width, const TILE: usize> {
    type Pattern: Copy;

    fn pattern(&self, player: usize) -> Self::Pattern;

    #[inline(always)]
    fn begin_tile(&mut self, _first: usize) {}

    #[inline(always)]
    fn end_tile(&mut self) {}

    fn appears(&self, pattern: Self::Pattern, first: usize) -> [W::Row; TILE];

    /// For the first two players, if there are two.
    #[inline(always)]
    fn both_appear(
        &mut self,
        width: W,
        patterns: (Self::Pattern, Option<Self::Pattern>),
        first: usize,
    ) -> [[W::Row; TILE]; 2] {
        appear_apart(self, width, patterns, first)
    }

    /// Hands on where each of `players` appears, with their label.
    #[inline(always)]
    fn each_appears<T: Copy>(
        &mut self,
        players: &[(usize, T)],
        first: usize,
        mut take: impl FnMut(T, [W::Row; TILE]),
    ) {
        for &(player, label) in players {
            take(label, self.appears(self.pattern(player), first));
        }
    }

    /// Hands on the lanes that each of `players` won in each round, given the ends that were not ties.
    #[inline(always)]
    fn winners<const ROUNDS: usize>(
        &mut self,
        width: W,
        players: &[usize],
        first: usize,
        decisive: &[W::Row; TILE],
        mut take: impl FnMut(usize, [W::Row; ROUNDS]),
    ) {
        for &player in players {
            take(
                player,
                by_round::<W, TILE, ROUNDS>(
                    width,
                    &self.appears(self.pattern(player), first),
                    decisive,
                ),
            );
        }
    }
}

#[inline(always)]
pub(super) fn appear_apart<W: Width, const TILE: usize, F: Finder<W, TILE> + ?Sized>(
    finder: &F,
    width: W,
    patterns: (F::Pattern, Option<F::Pattern>),
    first: usize,
) -> [[W::Row; TILE]; 2] {
    let mut both = [finder.appears(patterns.0, first), [width.none(); TILE]];
    if let Some(pattern) = patterns.1 {
        both[1] = finder.appears(pattern, first);
    }
    both
}

/// For each round, the lanes that are in both `a` and `b` at any of its steps.
#[inline(always)]
pub(super) fn by_round<W: Width, const TILE: usize, const ROUNDS: usize>(
    width: W,
    a: &[W::Row; TILE],
    b: &[W::Row; TILE],
) -> [W::Row; ROUNDS] {
    let mut lanes = [width.none(); ROUNDS];
    for step in 0..TILE {
        lanes[step * ROUNDS / TILE] |= a[step] & b[step];
    }
    lanes
}
