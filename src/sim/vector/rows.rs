use super::Width;
use crate::game::Contest;

/// Steps that are worked on together, one register each.
pub(super) const TILE: usize = 8;

/// A block of steps: for each symbol, the lanes that drew it at each step.
pub(super) struct Rows<W: Width> {
    /// For each symbol: the last `history` rows of the block before, then this block's, then
    /// padding to a whole tile. Empty for a face that no pattern names.
    tracks: Vec<Vec<W::Row>>,
    history: usize,
    /// The lanes that did not stand still at each step.
    pub thrown: Vec<W::Row>,
    pub steps: usize,
}

impl<W: Width> Rows<W> {
    pub fn new(width: W, race: &Contest, steps: usize) -> Self {
        let (history, padded) = (race.longest() - 1, steps.next_multiple_of(TILE));
        let (symbols, named) = (race.rules.symbols(), race.named_symbols());
        let track = |symbol: usize| {
            let is_kept = symbols == 2 || named.contains(&(symbol as u8));
            vec![width.none(); if is_kept { history + padded } else { 0 }]
        };
        let thrown = vec![width.all(); padded];
        Self { tracks: (0..symbols).map(track).collect(), history, thrown, steps }
    }

    /// For each step of the padded block, the lanes that drew `symbol` `back` steps before it.
    #[inline(always)]
    pub fn drew(&self, symbol: u8, back: usize) -> &[W::Row] {
        &self.tracks[usize::from(symbol)][self.history - back..][..self.thrown.len()]
    }

    /// The padded block of one symbol; empty for a face that no pattern names.
    #[inline(always)]
    pub fn track_mut(&mut self, symbol: u8) -> &mut [W::Row] {
        self.tracks[usize::from(symbol)].get_mut(self.history..).unwrap_or_default()
    }

    /// Fills the block of a two-sided source with the lanes that draw heads, or red, at each step.
    #[inline(always)]
    pub fn fill_sides(&mut self, mut ones: impl FnMut() -> W::Row) {
        let block = self.history..self.history + self.steps;
        let [tails, heads] = &mut self.tracks[..] else { unreachable!("the source has two sides") };
        for (tail, head) in tails[block.clone()].iter_mut().zip(&mut heads[block]) {
            let row = ones();
            (*tail, *head) = (!row, row);
        }
    }

    /// Makes the end of this block the history of the next.
    #[inline(always)]
    pub fn carry_over(&mut self) {
        for track in self.tracks.iter_mut().filter(|track| !track.is_empty()) {
            track.copy_within(self.steps..self.steps + self.history, 0);
        }
    }
}
