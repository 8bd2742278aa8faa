//! The best pattern to open with.
//!
//! The second player is taken to answer each pick with its best reply, so the best picks are those
//! that fare best against theirs. Short patterns' replies come from the table of all pairs, and
//! longer ones' from the shortcut for a fair coin.

use std::cmp::Ordering;

use serde::Serialize;

use super::{
    Detail, Duels, Reply, Theory,
    replies::{best_ranked, proven_best_reply, reply_order},
};
use crate::{
    error::{Fallible, Result, require},
    game::{Game, Rules, Setup},
    limits,
    options::{LENGTH, TOP},
    system::workers::Workers,
};

/// The longest openings on a fair coin when only the optimal ones are wanted.
const LONGEST_OPENING: usize = 22;
/// The longest when all are listed.
const LONGEST_LISTING: usize = 16;

/// A first pick, with the replies to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opening {
    /// The first player's pattern.
    pub pattern: String,
    /// Its best replies, best first; never empty.
    pub replies: Vec<Reply>,
}

impl Opening {
    /// `Less` if this fares better against its best reply: more wins, then fewer losses.
    fn strength_order(&self, other: &Self) -> Ordering {
        let ours = &self.replies[0];
        let theirs = &other.replies[0];
        theirs.loss.cmp(&ours.loss).then_with(|| ours.win.cmp(&theirs.win))
    }

    /// Pattern `pick` of a table, from the table's `theory`, with its `top` replies or
    /// else with all that are equally best.
    pub(crate) fn in_table(table: &Game, theory: &Theory, pick: usize, top: Option<usize>) -> Self {
        let patterns = table.encoded_patterns();
        let name = |number: usize| table.spelling().spell(&patterns[number]);
        // The reply's chances of winning, losing and drawing.
        let chances_of = |reply: usize| {
            let race = if reply == pick {
                &theory.mirror_chances[pick]
            } else {
                &theory.chances[table.race_number(pick, reply)]
            };
            [usize::from(reply > pick), usize::from(reply <= pick), 2].map(|outcome| &race[outcome])
        };
        let order = |a: &usize, b: &usize| {
            let [win, loss, _] = chances_of(*a);
            let [other_win, other_loss, _] = chances_of(*b);
            reply_order([win, loss], [other_win, other_loss])
        };
        let is_allowed = |&reply: &usize| reply != pick || table.rules().own_coins();
        let mut replies: Vec<usize> = (0..patterns.len()).filter(is_allowed).collect();
        // Only the leading replies, and those that tie with them, are worth spelling and sorting.
        let last = top.unwrap_or(1).min(replies.len()) - 1;
        let weakest_kept = *replies.select_nth_unstable_by(last, order).1;
        replies.retain(|reply| order(reply, &weakest_kept).is_le());
        let reply =
            |reply: usize| Reply::new(name(reply), chances_of(reply).map(Clone::clone).into());
        let replies =
            best_ranked(replies.into_iter().map(reply).collect(), top.unwrap_or(usize::MAX));
        Self { pattern: name(pick), replies }
    }
}

impl Serialize for Opening {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let best = &self.replies[0];
        serde_json::json!({
            "pattern": self.pattern,
            "reply": best.pattern,
            "exact": best.loss,
            "probability": best.loss.to_f64(),
            "draw": {"exact": best.draw, "probability": best.draw.to_f64()},
            "replies": self.replies,
        })
        .serialize(serializer)
    }
}

/// First picks of one length, in alphabetical order.
///
/// ```
/// let best = penney::Openings::optimal(&penney::Setup::new(), 3)?;
/// let picks: Vec<&str> = best.openings.iter().map(|pick| pick.pattern.as_str()).collect();
/// assert_eq!(picks, ["HTH", "HTT", "THH", "THT"]);
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Openings {
    /// The rules played by.
    #[serde(rename = "game")]
    pub rules: Rules,
    /// The picks.
    pub openings: Vec<Opening>,
    /// Whether every reply was tried; see [`Replies::searched`](crate::Replies::searched).
    pub searched: bool,
}

impl Openings {
    /// Every first pick that does best against its best reply.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if the setup makes no game, or if `length` is 0 or
    /// gives more than 1,024 patterns; an endless fair coin goes on to length 22.
    /// [`Error::OutOfReach`](crate::Error::OutOfReach) if the races would take too long.
    pub fn optimal(setup: &Setup, length: usize) -> Result<Self> {
        Workers::unwatched(|workers| Self::work_out(setup, length, None, workers))
    }

    /// Every pattern, with its `top` best replies.
    ///
    /// # Errors
    ///
    /// As [`Self::optimal`], except that a fair coin goes on only to length 16, and if `top` is 0.
    pub fn all(setup: &Setup, length: usize, top: usize) -> Result<Self> {
        Workers::unwatched(|workers| Self::work_out(setup, length, Some(top), workers))
    }

    /// Every pattern with its `top` replies or, without a `top`, the optimal picks.
    pub(crate) fn work_out(
        setup: &Setup,
        length: usize,
        top: Option<usize>,
        workers: &Workers,
    ) -> Fallible<Self> {
        require!(top != Some(0), about = TOP, [TOP, " is at least 1"]);
        require!(length > 0, about = LENGTH, [LENGTH, " is at least 1"]);
        let (rules, spelling) = setup.resolve(&[])?;
        let count = spelling.pattern_count(length).unwrap_or(usize::MAX);
        let searched = count <= limits::TABLE_PATTERNS;
        let longest = if top.is_some() { LONGEST_LISTING } else { LONGEST_OPENING };
        require!(
            searched || (rules.is_endless_fair_coin() && length <= longest),
            about = LENGTH,
            [
                LENGTH,
                " {length} is past the limit: ",
                limits::TABLE_PATTERNS.to_string(),
                " patterns are searched, and an endless fair coin goes on to length {longest}"
            ]
        );
        let openings = if searched {
            let table = setup.make_table(length)?;
            if rules.own_coins() {
                // A table that was counted in floats has no races of a pattern against itself.
                Duels::new(&rules, length, 1, table.race_count())?;
            }
            let theory = Theory::of(&table, Detail::Moments, workers)?;
            select(count, top.is_some(), workers, |pick, _| {
                Ok(Opening::in_table(&table, &theory, pick, top))
            })
        } else {
            let duels = Duels::new(&rules, length, 1, count)?;
            select(count, top.is_some(), workers, |rank, workers| {
                let pick = spelling.nth_pattern(length, rank);
                let replies = proven_best_reply(&duels, &spelling, &pick, workers)?;
                Ok(Opening { pattern: spelling.spell(&pick), replies })
            })
        }?;
        Ok(Self { rules, openings, searched })
    }
}

/// All `count` picks, or else those that no other does better than.
fn select(
    count: usize,
    all: bool,
    workers: &Workers,
    pick: impl Fn(usize, &Workers) -> Fallible<Opening> + Sync,
) -> Fallible<Vec<Opening>> {
    let keep = |kept: &mut Vec<Opening>, opening: Opening| {
        let order = match kept.first() {
            Some(leader) if !all => opening.strength_order(leader),
            _ => Ordering::Equal,
        };
        match order {
            Ordering::Less => *kept = vec![opening],
            Ordering::Equal => kept.push(opening),
            Ordering::Greater => {}
        }
    };
    // Each run of picks keeps its own best, and those are then compared in the same way.
    let candidates = workers.gather(count, |kept, number, workers| {
        keep(kept, pick(number, workers)?);
        Ok(())
    })?;
    let mut kept = Vec::new();
    for opening in candidates {
        keep(&mut kept, opening);
    }
    Ok(kept)
}
