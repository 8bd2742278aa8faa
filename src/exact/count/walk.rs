//! Deals or throws every sequence at once, a symbol at a time.
//!
//! A *layer* holds the cells after some number of symbols. Each move out of a cell's state adds the
//! cell to one in the next layer, multiplied by the move's weight and moved along by what the move
//! scores. Throws are treated as a deck of one colour, so that one loop serves both.

use dashu_base::UnsignedAbs;
use dashu_int::UBig;

use super::score_codes::ScoreCodes;
use crate::{
    error::Fallible,
    exact::chain::{Chain, automaton_of},
    game::{Move, RaceSpec, SourceKind},
    numbers::{bytes::word_of, fraction::Fraction},
    system::workers::Workers,
};

/// A stop is looked for whenever about this many words have been added up.
const WORDS_PER_CHECK: usize = 1 << 16;

/// The numbers that sequences are counted in.
pub(super) trait Arithmetic {
    /// A count for each code.
    type Counts: Clone + Default;

    /// A count of 1 for code 0.
    fn one(&self) -> Self::Counts;

    /// Gets a cell ready to be added to others, and returns its size in words: 0 if it is empty.
    fn settle(&mut self, cell: &mut Self::Counts) -> usize;

    /// Adds `cell` times `weight`, with `gain` added to each of its codes.
    fn add(&mut self, sum: &mut Self::Counts, cell: &Self::Counts, gain: i64, weight: Multiplier);

    /// Empties a cell.
    fn clear(&mut self, cell: &mut Self::Counts);

    /// Called after each symbol. It fails if the `steps_left` would cost too much.
    fn end_step(&mut self, _steps_left: usize) -> Fallible<()> {
        Ok(())
    }
}

/// What a move multiplies counts by, in the form that each arithmetic needs.
#[derive(Clone, Copy)]
pub(super) struct Multiplier<'a> {
    /// The move's whole weight, lowest word first.
    pub words: &'a [u64],
    pub chance: f64,
}

/// A move from a state, with its weight as a [`Multiplier`] holds it.
struct WeightedMove {
    next: usize,
    finishers: u64,
    words: Vec<u64>,
    /// For a card this is 1, and is still to be multiplied by its colour's share of the cards left.
    chance: f64,
    /// The colour that this move takes from a deck.
    card: Option<u8>,
}

/// The shape of a layer, and the moves from one to the next. A layer has a cell for each number of
/// scarce cards used, each state and each size of pile.
pub(super) struct Walk<'a> {
    codes: &'a ScoreCodes<'a>,
    /// The moves out of each state. Under `first`, a last state holds the games already decided.
    moves: Vec<Vec<WeightedMove>>,
    /// The sizes of pile that are told apart; 1 if piles are not followed.
    piles: usize,
    /// The cards of the scarcer colour, of which throws have none.
    scarce: usize,
    scarce_symbol: u8,
    /// The cards of the other colour, or all the throws.
    plenty: usize,
}

/// Which sequences a cell counts.
#[derive(Clone, Copy)]
struct Position {
    /// The cards of the scarcer colour that have been dealt.
    scarce_used: usize,
    state: usize,
    pile: usize,
}

impl<'a> Walk<'a> {
    /// It is out of reach if the race has too many states.
    pub fn new(codes: &'a ScoreCodes<'a>) -> Fallible<Self> {
        let (red, black) = match codes.race.rules.source_kind() {
            SourceKind::Independent(_) | SourceKind::Markov(_) => (0, codes.horizon),
            SourceKind::Deck { red, black } => (red, black),
        };
        Ok(Self {
            codes,
            moves: weighted_moves(codes)?,
            piles: if codes.follows_piles() { codes.horizon + 1 } else { 1 },
            scarce: red.min(black),
            scarce_symbol: u8::from(red <= black),
            plenty: red.max(black),
        })
    }

    /// The states, and the mean number of moves out of one.
    pub fn size(&self) -> (f64, f64) {
        let states = self.moves.len() as f64;
        (states, self.moves.iter().map(Vec::len).sum::<usize>() as f64 / states)
    }

    /// How many cells a layer has.
    pub fn cells(&self) -> usize {
        (self.scarce + 1).saturating_mul(self.moves.len() * self.piles)
    }

    /// Where a position's cell is in a layer.
    fn index(&self, position: Position) -> usize {
        (position.scarce_used * self.moves.len() + position.state) * self.piles + position.pile
    }

    /// No cell gets more terms than this in a step.
    pub fn most_terms(&self) -> usize {
        self.moves.iter().map(Vec::len).sum::<usize>() * self.piles
    }

    /// Gives `take` the count of each code after each number of symbols, from the `fewest` to the
    /// whole game's.
    pub fn run<A: Arithmetic>(
        &self,
        arithmetic: &mut A,
        fewest: usize,
        workers: &Workers,
        take: &mut dyn FnMut(&A, A::Counts),
    ) -> Fallible<()> {
        let horizon = self.codes.horizon;
        let mut layer = vec![A::Counts::default(); self.cells()];
        let mut next = layer.clone();
        layer[0] = arithmetic.one();
        let mut unchecked_words = 0;
        for played in 0..horizon {
            workers.advance(played, horizon)?;
            for scarce_used in played.saturating_sub(self.plenty)..=played.min(self.scarce) {
                for state in 0..self.moves.len() {
                    for pile in 0..self.piles.min(played + 1) {
                        let from = Position { scarce_used, state, pile };
                        let counts = &mut layer[self.index(from)];
                        let words = arithmetic.settle(counts);
                        if words > 0 {
                            self.spread(arithmetic, played, from, counts, &mut next);
                        }
                        unchecked_words += words;
                        arithmetic.clear(counts);
                    }
                    if unchecked_words >= WORDS_PER_CHECK {
                        unchecked_words = 0;
                        workers.check()?;
                    }
                }
            }
            arithmetic.end_step(horizon - played - 1)?;
            std::mem::swap(&mut layer, &mut next);
            if played + 1 >= fewest {
                let total = sum_of(arithmetic, &mut layer);
                take(arithmetic, total);
            }
        }
        Ok(())
    }

    /// Adds the `counts` at `from`, after `played` symbols, to each cell that one more can lead to.
    #[inline(always)]
    fn spread<A: Arithmetic>(
        &self,
        arithmetic: &mut A,
        played: usize,
        from: Position,
        counts: &A::Counts,
        next: &mut [A::Counts],
    ) {
        let left = self.codes.horizon - played;
        for step in &self.moves[from.state] {
            let is_scarce = step.card == Some(self.scarce_symbol);
            let left_of_colour = if is_scarce {
                self.scarce - from.scarce_used
            } else {
                self.plenty + from.scarce_used - played
            };
            if left_of_colour == 0 {
                continue;
            }
            let to = Position {
                scarce_used: from.scarce_used + usize::from(is_scarce),
                state: step.next,
                pile: if step.finishers == 0 && self.piles > 1 { from.pile + 1 } else { 0 },
            };
            let chance = step.chance * (left_of_colour as f64 / left as f64);
            let weight = Multiplier { words: &step.words, chance };
            let gain = self.codes.gain(step.finishers, from.pile + 1);
            arithmetic.add(&mut next[self.index(to)], counts, gain, weight);
        }
    }
}

fn sum_of<A: Arithmetic>(arithmetic: &mut A, layer: &mut [A::Counts]) -> A::Counts {
    let mut total = A::Counts::default();
    for counts in layer {
        if arithmetic.settle(counts) > 0 {
            arithmetic.add(&mut total, counts, 0, Multiplier { words: &[1], chance: 1.0 });
        }
    }
    total
}

/// What the weights of all moves out of a state add up to, in a race of throws.
pub(super) fn weight_of_a_step(race: &RaceSpec) -> Option<UBig> {
    Some(race.rules.throw_weights()?.common_total().pow(race.coins()))
}

impl WeightedMove {
    fn of_card(Move { next, finishers }: Move, colour: u8) -> Self {
        Self { next, finishers, words: vec![1], chance: 1.0, card: Some(colour) }
    }

    fn of_throw(Move { next, finishers }: Move, weight: UBig, total: &UBig) -> Self {
        let words = weight.to_le_bytes().chunks(8).map(|bytes| word_of(bytes, false)).collect();
        Self {
            next,
            finishers,
            words,
            chance: Fraction::new(weight, total.clone()).to_f64(),
            card: None,
        }
    }
}

/// The moves out of each state: the automaton's for a deck, and the chain's for throws.
fn weighted_moves(codes: &ScoreCodes) -> Fallible<Vec<Vec<WeightedMove>>> {
    let mut moves: Vec<Vec<WeightedMove>> = Vec::new();
    // A decided game is still dealt to its end, so that all counts are out of the same total.
    let staying = |decided: usize| Move { next: decided, finishers: 0 };
    let once_decided: Vec<WeightedMove>;
    if let Some(total) = weight_of_a_step(codes.race) {
        let chain = Chain::of(codes.race)?;
        for (of_state, own_total) in chain.moves.iter().zip(&chain.totals) {
            let scale = &total / own_total.unsigned_abs();
            let weighted = of_state.iter().map(|each| {
                WeightedMove::of_throw(each.step, (&each.weight).unsigned_abs() * &scale, &total)
            });
            moves.push(weighted.collect());
        }
        once_decided = vec![WeightedMove::of_throw(staying(moves.len()), total.clone(), &total)];
    } else {
        let automaton = automaton_of(codes.race)?;
        for state in 0..automaton.states().len() {
            moves.push(
                [0, 1]
                    .map(|colour| WeightedMove::of_card(automaton.step(state, colour), colour))
                    .into(),
            );
        }
        once_decided =
            [0, 1].map(|colour| WeightedMove::of_card(staying(moves.len()), colour)).into();
    }
    if !codes.score.plays_on() {
        let decided = moves.len();
        for deciding in moves.iter_mut().flatten().filter(|each| each.finishers != 0) {
            deciding.next = decided;
        }
        moves.push(once_decided);
    }
    Ok(moves)
}
