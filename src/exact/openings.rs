//! The best pattern to open with.

use std::cmp::Ordering;

use serde::Serialize;

use super::{
    Chances, Detail, Duels, Reply, Theory,
    replies::{leading, reply_order, shortcut},
};
use crate::{
    error::{Fallible, Result, require},
    game::{Game, Rules, Setup},
    limits,
    options::{LENGTH, TOP},
    system::workers::Workers,
};

/// The longest openings on a fair coin: when only the optimal ones are wanted, and when all are.
const LONGEST_OPENING: usize = 22;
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

    /// Pattern `pick` of a table, from the chances of the table's races, with its `top` replies or
    /// else with all that are equally best.
    pub(crate) fn in_table(
        table: &Game,
        chances: &[Chances],
        pick: usize,
        top: Option<usize>,
    ) -> Self {
        let patterns = table.encoded_patterns();
        let name = |number: usize| table.spelling().spell(&patterns[number]);
        // The reply's chances of winning, losing and drawing.
        let of = |reply: usize| {
            let race = &chances[table.race_number(pick, reply)];
            [usize::from(reply > pick), usize::from(reply < pick), 2].map(|outcome| &race[outcome])
        };
        let order = |a: &usize, b: &usize| {
            let [win, loss, _] = of(*a);
            let [other_win, other_loss, _] = of(*b);
            reply_order([win, loss], [other_win, other_loss])
        };
        let mut replies: Vec<usize> = (0..patterns.len()).filter(|&reply| reply != pick).collect();
        let last = top.unwrap_or(1).min(replies.len()) - 1;
        let weakest_kept = *replies.select_nth_unstable_by(last, order).1;
        replies.retain(|reply| order(reply, &weakest_kept).is_le());
        let reply = |reply: usize| Reply::new(name(reply), of(reply).map(Clone::clone).into());
        let replies = leading(replies.into_iter().map(reply).collect(), top.unwrap_or(usize::MAX));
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
    pub fn optimal(setup: &Setup, length: usize) -> Result<Self> {
        Workers::unwatched(|workers| Self::work_out(setup, length, None, workers))
    }

    /// Every pattern, with its `top` best replies.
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
            let theory = Theory::of(&table, Detail::Moments, workers)?;
            select(count, top.is_some(), workers, |pick, _| {
                Ok(Opening::in_table(&table, &theory.chances, pick, top))
            })
        } else {
            let duels = Duels::new(&rules, length, 1, count)?;
            select(count, top.is_some(), workers, |rank, workers| {
                let pick = spelling.nth_pattern(length, rank);
                let replies = shortcut(&duels, &spelling, &pick, workers)?;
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
    let keep = |kept: &mut Vec<Opening>, pick: Opening| match kept
        .first()
        .filter(|_| !all)
        .map_or(Ordering::Equal, |leader| pick.strength_order(leader))
    {
        Ordering::Less => *kept = vec![pick],
        Ordering::Equal => kept.push(pick),
        Ordering::Greater => {}
    };
    let candidates = workers.gather(count, |kept, number, workers| {
        pick(number, workers).map(|pick| keep(kept, pick))
    })?;
    let mut kept = Vec::new();
    candidates.into_iter().for_each(|pick| keep(&mut kept, pick));
    Ok(kept)
}
