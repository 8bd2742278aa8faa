//! Compares a user's formulas with the exact chances, with no simulation.

use dashu_ratio::RBig;
use serde::Serialize;

use crate::{
    game::Game,
    numbers::{formula::Formula, fraction::Fraction},
    stats::Verdict,
};

/// One outcome's chance, as the user gave it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Claim {
    /// `None` for the draw.
    pub pattern: Option<String>,
    pub expect: Formula,
    /// `None` if it is right.
    pub differs: Option<Difference>,
}

/// A bias at which a claim is wrong. Its values are fractions, and the claim's may be negative.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Difference {
    /// `None` without a coin.
    pub heads: Option<Fraction>,
    pub exact: String,
    /// `None` where it divides by 0.
    pub expect: Option<String>,
}

/// Each chance that the user claimed, and whether it is right.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub(crate) struct CheckedClaims(pub Vec<Claim>);

impl CheckedClaims {
    /// `expected` has a place for each outcome. `differs` gets an outcome's number and its claim.
    fn new(
        game: &Game,
        expected: &[Option<Formula>],
        differs: impl Fn(usize, &Formula) -> Option<Difference>,
    ) -> Self {
        let patterns = game.patterns();
        let claim = |(outcome, expect): (usize, &Option<Formula>)| {
            let expect = expect.clone()?;
            let differs = differs(outcome, &expect);
            Some(Claim { pattern: patterns.get(outcome).cloned(), expect, differs })
        };
        Self(expected.iter().enumerate().filter_map(claim).collect())
    }

    /// Holds each claim to being the very same function as the exact one. Where it is not, the
    /// simplest bias that shows it is named.
    pub fn as_functions(game: &Game, expected: &[Option<Formula>], exact: &[Formula]) -> Self {
        Self::new(game, expected, |outcome, expect| {
            if exact[outcome] == *expect {
                return None;
            }
            // 1/2, 1/3, 2/3, 1/4, ...
            let mut biases =
                (2u32..).flat_map(|below| (1..below).map(move |above| Fraction::new(above, below)));
            let differs = |heads: Fraction| {
                let exact = exact[outcome].at(&heads.0)?;
                let expect = expect.at(&heads.0)?;
                (exact != expect).then(|| Difference::new(Some(heads), &exact, Some(expect)))
            };
            // Two different formulas agree at only so many biases, so the search ends.
            biases.find_map(differs)
        })
    }

    /// Holds each claim to being right on the game's own source.
    pub fn as_numbers(game: &Game, expected: &[Option<Formula>], exact: &[Fraction]) -> Self {
        Self::new(game, expected, |outcome, expect| {
            let heads = game.rules().heads();
            let exact = &exact[outcome].0;
            let expect = expect.at(&heads.unwrap_or(&Fraction::ZERO).0);
            (expect.as_ref() != Some(exact)).then(|| Difference::new(heads.cloned(), exact, expect))
        })
    }

    pub fn verdict(&self) -> Verdict {
        if self.0.iter().all(|claim| claim.differs.is_none()) {
            Verdict::Pass
        } else {
            Verdict::Fail
        }
    }
}

impl Difference {
    fn new(heads: Option<Fraction>, exact: &RBig, expect: Option<RBig>) -> Self {
        Self { heads, exact: exact.to_string(), expect: expect.map(|value| value.to_string()) }
    }
}
