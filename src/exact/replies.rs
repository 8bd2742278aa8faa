//! The best replies to a pattern.

use std::cmp::Ordering;

use serde::Serialize;

use super::{Chances, Duels};
use crate::{
    error::{Fallible, Result, require},
    game::{Rules, Setup, Spelling},
    numbers::fraction::Fraction,
    options::{PATTERN, TOP},
    system::workers::Workers,
};

/// The most replies that are searched for one pattern.
const SEARCHED_REPLIES: usize = 1 << 20;

/// A reply to a pattern, with its chances.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reply {
    /// The reply.
    pub pattern: String,
    /// 1 for the best. Replies that are equally good share a rank.
    pub rank: usize,
    /// The chance that the reply wins.
    pub win: Fraction,
    /// The chance that it loses.
    pub loss: Fraction,
    /// The chance of a draw.
    pub draw: Fraction,
}

impl Reply {
    pub(super) fn new(pattern: String, chances: Chances) -> Self {
        let [win, loss, draw] = chances.try_into().expect("two players have three outcomes");
        Self { pattern, rank: 1, win, loss, draw }
    }

    fn strength_order(&self, other: &Self) -> Ordering {
        reply_order([&self.win, &self.loss], [&other.win, &other.loss])
    }
}

/// `Less` if the first reply, given by its chances of winning and of losing, is the stronger.
pub(super) fn reply_order(
    [win, loss]: [&Fraction; 2],
    [other_win, other_loss]: [&Fraction; 2],
) -> Ordering {
    other_win.cmp(win).then_with(|| loss.cmp(other_loss))
}

impl Serialize for Reply {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({
            "pattern": self.pattern,
            "rank": self.rank,
            "exact": self.win,
            "probability": self.win.to_f64(),
            "odds": self.win.odds(),
            "draw": {"exact": self.draw, "probability": self.draw.to_f64()},
        })
        .serialize(serializer)
    }
}

/// The best `top` of some replies, ranked.
pub(super) fn leading(mut replies: Vec<Reply>, top: usize) -> Vec<Reply> {
    replies.sort_by(|a, b| a.strength_order(b).then_with(|| a.pattern.cmp(&b.pattern)));
    replies.truncate(top);
    replies.shrink_to_fit();
    replies.iter_mut().take(1).for_each(|best| best.rank = 1);
    for at in 1..replies.len() {
        let tied = replies[at].strength_order(&replies[at - 1]).is_eq();
        replies[at].rank = if tied { replies[at - 1].rank } else { at + 1 };
    }
    replies
}

/// The best replies of the same length to one pattern.
///
/// ```
/// let best = penney::Replies::to(&penney::Setup::new(), "HTH", 1)?;
/// assert_eq!(best.replies[0].pattern, "HHT");
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Replies {
    /// The rules played by.
    #[serde(rename = "game")]
    pub rules: Rules,
    /// The pattern replied to.
    pub pattern: String,
    /// Best first: by the chance of winning, then by fewer losses, then alphabetically.
    pub replies: Vec<Reply>,
    /// Whether every reply was tried. If not, the one reply given is the one that Guibas and
    /// Odlyzko proved best on a fair coin.
    pub searched: bool,
}

impl Replies {
    /// The `top` best replies to `pattern`.
    pub fn to(setup: &Setup, pattern: &str, top: usize) -> Result<Self> {
        Workers::unwatched(|workers| Self::work_out(setup, pattern, top, workers))
    }

    pub(crate) fn work_out(
        setup: &Setup,
        pattern: &str,
        top: usize,
        workers: &Workers,
    ) -> Fallible<Self> {
        require!(top > 0, about = TOP, [TOP, " is at least 1"]);
        let (rules, spelling) = setup.resolve(&[pattern])?;
        let symbols = spelling.read(pattern).map_err(|fault| fault.about(PATTERN))?;
        let length = symbols.len();
        let count = spelling.pattern_count(length).filter(|&count| count <= SEARCHED_REPLIES);
        require!(
            count.is_some() || rules.is_endless_fair_coin(),
            about = PATTERN,
            "a pattern of {length} is past the search's limit of {SEARCHED_REPLIES} replies; \
             only an endless fair coin has a shortcut"
        );
        let self_overlaps = super::conway::overlapping(&symbols, &symbols).count();
        let duels = Duels::new(&rules, length, self_overlaps, count.unwrap_or(2))?;
        let replies = match count {
            Some(count) => search(&duels, &spelling, &symbols, count, top, workers)?,
            None => shortcut(&duels, &spelling, &symbols, workers)?,
        };
        Ok(Self { pattern: spelling.spell(&symbols), replies, searched: count.is_some(), rules })
    }
}

fn search(
    duels: &Duels,
    spelling: &Spelling,
    against: &[u8],
    count: usize,
    top: usize,
    workers: &Workers,
) -> Fallible<Vec<Reply>> {
    let kept = workers.gather(count, |kept, rank, workers| {
        let reply = spelling.nth_pattern(against.len(), rank);
        if reply != against {
            kept.push(Reply::new(spelling.spell(&reply), duels.chances(&reply, against, workers)?));
        }
        if kept.len() > top.saturating_mul(2).max(16) {
            *kept = leading(std::mem::take(kept), top);
        }
        Ok(())
    })?;
    Ok(leading(kept, top))
}

/// From length 3 on a fair coin, the best reply is one symbol and then the pattern without its last.
pub(super) fn shortcut(
    duels: &Duels,
    spelling: &Spelling,
    against: &[u8],
    workers: &Workers,
) -> Fallible<Vec<Reply>> {
    let mut best: Option<(Chances, Vec<u8>)> = None;
    for symbol in [0, 1] {
        let reply = [&[symbol], &against[..against.len() - 1]].concat();
        if reply != against {
            let chances = duels.chances(&reply, against, workers)?;
            best = best.filter(|(best, _)| best[0] > chances[0]).or(Some((chances, reply)));
        }
    }
    Ok(best
        .map(|(chances, reply)| Reply::new(spelling.spell(&reply), chances))
        .into_iter()
        .collect())
}
