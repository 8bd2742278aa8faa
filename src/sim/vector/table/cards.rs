//! Hands out a block's cards. A card belongs to whoever takes the next trick, so the cards are taken
//! from the last back. In one lane of RR v BR:
//!
//! ```text
//! cards             B B R  R R  B R  B
//! tricks end        . . x  . x  . x  .
//! RR appears        . . .  x x  . .  .
//! the card goes to  2 2 2  1 1  2 2  nobody
//! ```
//!
//! Everywhere here, `ends` has the lanes that take a trick at each step, and `first` those in which
//! the first player's pattern appears.

use super::lead::{Lead, Taker};
use crate::sim::vector::{Width, ternary::select};

/// Who owns the cards after the last trick.
#[inline(always)]
fn nobody<W: Width>(width: W) -> Taker<W> {
    Taker { first: width.none(), nobody: width.all() }
}

/// Who owns a card, given who owns the `next`.
#[inline(always)]
fn owner_before<W: Width>(width: W, next: Taker<W>, ends: W::Row, first: W::Row) -> Taker<W> {
    Taker { first: select(width, ends, first, next.first), nobody: next.nobody & !ends }
}

/// Adds each card to the `lead`, and returns who owns the first.
#[inline(always)]
pub(super) fn hand_out<W: Width>(
    width: W,
    ends: &[W::Row],
    first: &[W::Row],
    lead: &mut Lead<W>,
) -> Taker<W> {
    let first = &first[..ends.len()];
    let mut owner = nobody(width);
    lead.count(
        width,
        ends.len(),
        #[inline(always)]
        |from_last| {
            let card = ends.len() - 1 - from_last;
            owner = owner_before(width, owner, ends[card], first[card]);
            owner
        },
    );
    owner
}

/// Who owns the first card, and so takes the first trick.
#[inline(always)]
pub(super) fn first_owner<W: Width>(width: W, ends: &[W::Row], first: &[W::Row]) -> Taker<W> {
    let mut owner = nobody(width);
    for (&ends, &first) in ends.iter().zip(first).rev() {
        owner = owner_before(width, owner, ends, first);
    }
    owner
}

/// Adds the cards after the last trick to the `pile`.
#[inline(always)]
pub(super) fn count_unclaimed<W: Width>(width: W, ends: &[W::Row], pile: &mut Lead<W>) {
    let mut unclaimed = width.all();
    pile.count(
        width,
        ends.len(),
        #[inline(always)]
        |from_last| {
            unclaimed &= !ends[ends.len() - 1 - from_last];
            Taker { first: unclaimed, nobody: !unclaimed }
        },
    );
}
