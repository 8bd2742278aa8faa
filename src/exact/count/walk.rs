//! Deals or throws every sequence at once, a symbol at a time.

use dashu_int::UBig;

use super::keys::Keys;
use crate::{
    error::Fallible,
    game::{Automaton, SourceKind},
    numbers::{bytes::word_of, fraction::Fraction},
    system::workers::Workers,
};

/// A stop is looked for whenever about this many words have been added up.
const WORDS_A_CHECK: usize = 1 << 16;

/// The numbers that sequences are counted in.
pub(super) trait Arithmetic {
    /// A count for each key.
    type Cell: Clone + Default;

    /// A count of 1 for key 0.
    fn one(&self) -> Self::Cell;

    /// Gets a cell ready to be added to others, and returns its size in words: 0 if it is empty.
    fn settle(&mut self, cell: &mut Self::Cell) -> usize;

    /// Adds `cell` times `weight`, with `gain` added to each of its keys.
    fn add(&mut self, sum: &mut Self::Cell, cell: &Self::Cell, gain: i64, weight: Weight);

    fn clear(cell: &mut Self::Cell);

    /// May give up, with so many steps still to come.
    fn end_step(&mut self, _steps_left: usize) -> Fallible<()> {
        Ok(())
    }
}

/// What a move multiplies counts by: a whole number's words, lowest first, or else its chance.
#[derive(Clone, Copy)]
pub(super) struct Weight<'a> {
    pub words: &'a [u64],
    pub chance: f64,
}

struct WeightedMove {
    next: usize,
    finishers: u64,
    words: Vec<u64>,
    /// A card's is still to be multiplied by its colour's share of those that are left.
    chance: f64,
    /// The colour that this move takes from a deck.
    card: Option<u8>,
}

/// The cells of one step, by the cards of the scarcer colour used, the state and the pile.
pub(super) struct Walk<'a> {
    keys: &'a Keys<'a>,
    /// Out of each state. Under `first`, a last state holds the games already decided.
    moves: Vec<Vec<WeightedMove>>,
    piles: usize,
    /// The red and black cards. Throws count as black.
    colours: (usize, usize),
}

impl<'a> Walk<'a> {
    pub fn new(keys: &'a Keys<'a>) -> Self {
        Self {
            keys,
            moves: weighted_moves(keys),
            piles: if keys.follows_piles() { keys.horizon + 1 } else { 1 },
            colours: match keys.race.rules.source_kind() {
                SourceKind::Independent(_) => (0, keys.horizon),
                SourceKind::Deck { red, black } => (red, black),
            },
        }
    }

    pub fn cells(&self) -> usize {
        (self.colours.0.min(self.colours.1) + 1).saturating_mul(self.moves.len() * self.piles)
    }

    /// No cell gets more terms than this in a step.
    pub fn most_terms(&self) -> usize {
        self.moves.iter().map(Vec::len).sum::<usize>() * self.piles
    }

    /// The count of each key when the game is over.
    pub fn run<A: Arithmetic>(&self, arithmetic: &mut A, workers: &Workers) -> Fallible<A::Cell> {
        let &Self { keys, ref moves, piles, colours: (red, black) } = self;
        let cell =
            |used: usize, state: usize, pile: usize| (used * moves.len() + state) * piles + pile;
        let scarce = red.min(black);
        let plenty = red.max(black);
        let scarce_symbol = u8::from(red <= black);
        let mut layer = vec![A::Cell::default(); self.cells()];
        let mut next = layer.clone();
        layer[0] = arithmetic.one();
        let mut unchecked_words = 0;
        for played in 0..keys.horizon {
            workers.advance(played, keys.horizon)?;
            let left = keys.horizon - played;
            for used in played.saturating_sub(plenty)..=played.min(scarce) {
                for (state, moves) in moves.iter().enumerate() {
                    for pile in 0..piles.min(played + 1) {
                        let counts = &mut layer[cell(used, state, pile)];
                        let words = arithmetic.settle(counts);
                        for step in moves.iter().filter(|_| words > 0) {
                            let is_scarce = step.card == Some(scarce_symbol);
                            let alike =
                                if is_scarce { scarce - used } else { plenty + used - played };
                            if alike == 0 {
                                continue;
                            }
                            let kept = if step.finishers == 0 && piles > 1 { pile + 1 } else { 0 };
                            let sum =
                                &mut next[cell(used + usize::from(is_scarce), step.next, kept)];
                            let chance = step.chance * (alike as f64 / left as f64);
                            let gain = keys.gain(step.finishers, pile + 1);
                            arithmetic.add(
                                sum,
                                counts,
                                gain,
                                Weight { words: &step.words, chance },
                            );
                        }
                        unchecked_words += words;
                        A::clear(counts);
                    }
                    if unchecked_words >= WORDS_A_CHECK {
                        unchecked_words = 0;
                        workers.check()?;
                    }
                }
            }
            arithmetic.end_step(left - 1)?;
            std::mem::swap(&mut layer, &mut next);
        }
        let mut total = A::Cell::default();
        for counts in &mut layer {
            if arithmetic.settle(counts) > 0 {
                arithmetic.add(&mut total, counts, 0, Weight { words: &[1], chance: 1.0 });
            }
        }
        Ok(total)
    }
}

fn weighted_moves(keys: &Keys) -> Vec<Vec<WeightedMove>> {
    let rules = keys.race.rules;
    let automaton = Automaton::new(keys.race);
    let decided = automaton.states().len();
    let stops = !keys.score.plays_on();
    let throw_weights = match rules.source_kind() {
        SourceKind::Independent(weights) => Some(weights.whole_numbers()),
        SourceKind::Deck { .. } => None,
    };
    let weigh = |next: usize, finishers: u64, symbols: &[u8]| -> Vec<WeightedMove> {
        let next = if stops && finishers != 0 { decided } else { next };
        let step = |words, chance, card| WeightedMove { next, finishers, words, chance, card };
        let Some(weights) = &throw_weights else {
            return symbols.iter().map(|&card| step(vec![1], 1.0, Some(card))).collect();
        };
        let total: UBig = weights.iter().sum();
        let weight: UBig = symbols.iter().map(|&symbol| &weights[usize::from(symbol)]).sum();
        let words = weight.to_le_bytes().chunks(8).map(|bytes| word_of(bytes, false)).collect();
        vec![step(words, Fraction::new(weight, total).to_f64(), None)]
    };
    let from = |state| {
        let moves = automaton.moves_from(state).into_iter();
        moves.flat_map(|(step, symbols)| weigh(step.next, step.finishers, &symbols)).collect()
    };
    let any_symbol: Vec<u8> = (0..rules.symbol_count() as u8).collect();
    (0..decided).map(from).chain(stops.then(|| weigh(decided, 0, &any_symbol))).collect()
}
