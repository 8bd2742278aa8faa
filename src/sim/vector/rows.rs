use super::Width;
use crate::game::RaceSpec;

/// Steps that are worked on together, one register each.
pub(super) const TILE: usize = 8;

/// A block of steps: for each symbol, the lanes that got it at each step.
pub(super) struct Rows<W: Width> {
    /// A track for each symbol that matters: the last `history` rows of the block before, then
    /// this block's, then padding to a whole tile.
    tracks: Vec<W::Row>,
    /// Where each symbol's block begins; `None` for a face that no pattern names.
    blocks: Vec<Option<usize>>,
    history: usize,
    /// The lanes that did not stand still at each step.
    pub thrown: Vec<W::Row>,
    pub steps: usize,
}

impl<W: Width> Rows<W> {
    pub fn new(width: W, race: &RaceSpec, steps: usize) -> Self {
        let (history, padded) = (race.longest() - 1, steps.next_multiple_of(TILE));
        let (kept, stride) = (race.told_apart(), history + padded);
        let block =
            |symbol| kept.binary_search(&(symbol as u8)).ok().map(|track| track * stride + history);
        Self {
            tracks: vec![width.none(); kept.len() * stride],
            blocks: (0..race.rules.symbol_count()).map(block).collect(),
            history,
            thrown: vec![width.all(); padded],
            steps,
        }
    }

    /// The lanes that got `symbol` at each step, from `back` steps before the block to its end.
    #[inline(always)]
    pub fn track(&self, symbol: u8, back: usize) -> &[W::Row] {
        let block = self.blocks[usize::from(symbol)].expect("a pattern names the symbol");
        &self.tracks[block - back..block + self.steps]
    }

    /// The padded block of one symbol; empty for a face that no pattern names.
    #[inline(always)]
    pub fn track_mut(&mut self, symbol: u8) -> &mut [W::Row] {
        let padded = self.thrown.len();
        self.blocks[usize::from(symbol)]
            .map_or(&mut [], |block| &mut self.tracks[block..][..padded])
    }

    /// Fills the block of a two-sided source with the lanes that get heads, or red, at each step.
    #[inline(always)]
    pub fn fill_sides(&mut self, mut ones: impl FnMut() -> W::Row) {
        let (block, stride) = (self.history..self.history + self.steps, self.tracks.len() / 2);
        let (tails, heads) = self.tracks.split_at_mut(stride);
        for (tail, head) in tails[block.clone()].iter_mut().zip(&mut heads[block]) {
            let row = ones();
            (*tail, *head) = (!row, row);
        }
    }

    /// Makes the end of this block the history of the next.
    pub fn carry_over(&mut self) {
        for &block in self.blocks.iter().flatten() {
            let end = block + self.steps;
            self.tracks.copy_within(end - self.history..end, block - self.history);
        }
    }
}
