//! How a source's symbols depend on one another, which decides how the exact methods, back ends and
//! readers treat it.

use dashu_base::Gcd;
use dashu_int::UBig;

use crate::numbers::fraction::Fraction;

/// Match on this without a catch-all, `if let` or `matches!`. The compiler then lists every place
/// that a new kind of source must be taught to, and none takes it for independent throws.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SourceKind<'a> {
    /// A coin or a die: every throw has the same chances, whatever came before.
    Independent(Weights<'a>),
    /// A coin or a die with a memory: a throw's chances depend on the throw before.
    Markov(&'a ThrowWeights),
    /// Cards that are dealt without replacement.
    Deck { red: usize, black: usize },
}

/// The chances of one independent throw.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Weights<'a> {
    Coin { heads: &'a Fraction },
    Die(&'a [Fraction]),
}

impl Weights<'_> {
    /// Each symbol's relative frequency, in the smallest whole numbers. Tails comes first.
    pub fn whole_numbers(self) -> Vec<UBig> {
        match self {
            Self::Coin { heads } => {
                vec![heads.complement().whole_numerator(), heads.whole_numerator()]
            }
            Self::Die(weights) => Fraction::whole_proportion(weights),
        }
    }

    /// Each symbol's chance.
    pub fn chances(self) -> Vec<Fraction> {
        let weights = self.whole_numbers();
        let total: UBig = weights.iter().sum();
        weights.into_iter().map(|weight| Fraction::new(weight, total.clone())).collect()
    }
}

/// The chances of any throw of a coin or die, as *rows* of the smallest whole numbers, with a number
/// for each symbol. Row 0 is for a game's first throw. With a memory, row `1 + s` follows symbol `s`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ThrowWeights {
    pub rows: Vec<Vec<UBig>>,
}

impl ThrowWeights {
    pub fn has_memory(&self) -> bool {
        self.rows.len() > 1
    }

    /// The row for the throw after `symbol`.
    pub fn row_after(&self, symbol: u8) -> usize {
        if self.has_memory() { 1 + usize::from(symbol) } else { 0 }
    }

    /// The sum of each row.
    pub fn totals(&self) -> Vec<UBig> {
        self.rows.iter().map(|row| row.iter().sum()).collect()
    }

    /// The least number that every row's total divides.
    pub fn common_total(&self) -> UBig {
        self.totals()
            .into_iter()
            .fold(UBig::ONE, |common, total| &common / (&common).gcd(&total) * total)
    }
}
