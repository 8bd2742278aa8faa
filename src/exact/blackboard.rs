//! Conway's method, worked step by step for a reader to follow.

use dashu_int::UBig;
use serde::Serialize;

use super::{ConwaySolver, conway::overlapping, reason::reason, rule::rule};
use crate::{
    error::{Fallible, Result, require},
    game::Game,
    numbers::fraction::Fraction,
    options::{EXPLAIN, LENGTHS, OUTPUT},
};

/// Conway's method worked through for one or two patterns, called A and B.
///
/// ```
/// let board = penney::Blackboard::new(&penney::Game::new(["HHH", "THH"])?)?;
/// assert_eq!(board.numbers[0].digits, "111");
/// assert_eq!(board.odds.unwrap().map(|side| side.to_string()), ["1", "7"]);
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Blackboard {
    /// AA, AB, BB and BA; for one pattern, AA alone.
    pub numbers: Vec<LeadingNumber>,
    /// Whether each value is its digits read in binary, as on a fair coin. Otherwise an overlap is
    /// worth 1 over its chance.
    pub binary: bool,
    /// The odds of A to B, (BB - BA) : (AA - AB). `None` for one pattern, and where one pattern
    /// contains the other, for then the formula does not hold.
    pub odds: Option<[Fraction; 2]>,
    /// Why the race goes as it does, in a sentence or two.
    pub reason: String,
    /// For a game that ends: its rule, and which endless race stands for one trick. All the other
    /// fields are of that race.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
}

/// How the end of one pattern overlaps the start of another.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LeadingNumber {
    /// Such as "AB".
    pub name: String,
    /// The pattern whose end is looked at.
    pub ending: String,
    /// The pattern whose start is looked at.
    pub start: String,
    /// A 1 or 0 for each alignment, from the longest overlap down to one symbol.
    pub digits: String,
    /// The overlaps' worth, added up.
    pub value: Fraction,
    /// The worth of each overlap, from the longest down.
    pub terms: Vec<Fraction>,
}

impl Blackboard {
    /// Works through a race of one or two plain patterns or, in a game that ends, one of its tricks.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) for any other game.
    pub fn new(game: &Game) -> Result<Self> {
        Ok(Self::work_out(game)?)
    }

    pub(crate) fn work_out(game: &Game) -> Fallible<Self> {
        require!(
            game.player_count() <= 2 && game.is_one_race(),
            about = EXPLAIN,
            [EXPLAIN, " shows Conway's method, which is for one or two patterns"]
        );
        require!(
            game.rules().score().empties_window(),
            about = EXPLAIN,
            [
                EXPLAIN,
                " shows Conway's method, which is for the first to appear, and not for matches; ",
                LENGTHS,
                " shows how the points fall"
            ]
        );
        require!(
            game.everyone().is_plain(),
            about = EXPLAIN,
            [
                EXPLAIN,
                " shows Conway's method, which does not hold for +, ?, a memory or own coins; ",
                OUTPUT,
                " race.svg draws the states instead"
            ]
        );
        Ok(Self::of_endless_race(&game.as_one_trick(), rule(game)))
    }

    /// The chance that `player` appears first, where Conway's formula gives it.
    #[cfg(feature = "reports")]
    pub(crate) fn chance_in_one_race(&self, player: usize) -> Option<Fraction> {
        let odds = self.odds.as_ref()?;
        Some(Fraction(&odds[player].0 / (&odds[0].0 + &odds[1].0)))
    }

    fn of_endless_race(game: &Game, rule: Option<String>) -> Self {
        let patterns = game.encoded_patterns();
        let names = game.patterns();
        let solver = ConwaySolver::new(game.rules());
        let binary = game.rules().is_endless_fair_coin();
        // On a fair coin, the gamblers' overlap is twice the number that Conway reads in binary.
        let divisor: u8 = if binary { 2 } else { 1 };
        let number = |&(a, b): &(usize, usize)| {
            let ending = &patterns[a];
            let start = &patterns[b];
            let overlaps: Vec<usize> = overlapping(ending, start).collect();
            let alignments = (1..=ending.len().min(start.len())).rev();
            let worth = |&k: &usize| Fraction(solver.payout(&start[..k]) / UBig::from(divisor));
            LeadingNumber {
                name: [a, b].map(|player| ['A', 'B'][player]).iter().collect(),
                ending: names[a].clone(),
                start: names[b].clone(),
                digits: alignments.map(|k| if overlaps.contains(&k) { '1' } else { '0' }).collect(),
                value: Fraction(solver.overlap(ending, start) / UBig::from(divisor)),
                terms: overlaps.iter().rev().map(worth).collect(),
            }
        };
        let pairs: &[(usize, usize)] =
            if patterns.len() == 1 { &[(0, 0)] } else { &[(0, 0), (0, 1), (1, 1), (1, 0)] };
        let numbers: Vec<LeadingNumber> = pairs.iter().map(number).collect();
        let contains = |whole: &[u8], part: &[u8]| whole.windows(part.len()).any(|run| run == part);
        let odds = match (&numbers[..], patterns) {
            ([aa, ab, bb, ba], [a, b]) if !contains(a, b) && !contains(b, a) => {
                let for_a = Fraction(&bb.value.0 - &ba.value.0);
                let for_b = Fraction(&aa.value.0 - &ab.value.0);
                Some([for_a, for_b])
            }
            _ => None,
        };
        Self { numbers, binary, odds, reason: reason(game, rule.is_some()), rule }
    }
}
