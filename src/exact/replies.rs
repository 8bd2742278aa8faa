//! The best replies to a pattern.
//!
//! Every pattern of the same length is tried, where there are few enough. Beyond that, only a fair
//! coin has an answer: Guibas and Odlyzko proved that the best reply is one symbol followed by the
//! pattern without its last, which leaves two to try.

use std::cmp::Ordering;

use serde::Serialize;

use super::{Chances, Duels, conway::overlapping};
use crate::{
    error::{Fallible, Result, require},
    game::{Rules, Setup, Spelling},
    numbers::{fraction::Fraction, sorting::sort_by},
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
pub(super) fn best_ranked(mut replies: Vec<Reply>, top: usize) -> Vec<Reply> {
    sort_by(&mut replies, |a, b| a.strength_order(b).then_with(|| a.pattern.cmp(&b.pattern)));
    replies.truncate(top);
    replies.shrink_to_fit();
    if let Some(best) = replies.first_mut() {
        best.rank = 1;
    }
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
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if `top` is 0, if the setup and the pattern make
    /// no game, or if there are more than 2^20 replies on anything but an endless fair coin.
    /// [`Error::OutOfReach`](crate::Error::OutOfReach) if the search would take too long.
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
        let self_overlaps = overlapping(&symbols, &symbols).count();
        let duels = Duels::new(&rules, length, self_overlaps, count.unwrap_or(2))?;
        let replies = match count {
            Some(count) => search(&duels, &rules, &spelling, &symbols, count, top, workers)?,
            None => proven_best_reply(&duels, &spelling, &symbols, workers)?,
        };
        Ok(Self { pattern: spelling.spell(&symbols), replies, searched: count.is_some(), rules })
    }
}

/// Tries all `count` patterns as long as `against`, and keeps the `top` best. With own coins, a
/// pattern may be its own reply.
fn search(
    duels: &Duels,
    rules: &Rules,
    spelling: &Spelling,
    against: &[u8],
    count: usize,
    top: usize,
    workers: &Workers,
) -> Fallible<Vec<Reply>> {
    let kept = workers.gather(count, |kept, number, workers| {
        let reply = spelling.nth_pattern(against.len(), number);
        if reply != against || rules.own_coins() {
            kept.push(Reply::new(spelling.spell(&reply), duels.chances(&reply, against, workers)?));
        }
        // Pruning now and then keeps the memory small without a sort for every reply.
        if kept.len() > top.saturating_mul(2).max(16) {
            *kept = best_ranked(std::mem::take(kept), top);
        }
        Ok(())
    })?;
    Ok(best_ranked(kept, top))
}

/// The one best reply on a fair coin, from length 3: a symbol, then `against` without its last.
pub(super) fn proven_best_reply(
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
            if best.as_ref().is_none_or(|(best, _)| chances[0] >= best[0]) {
                best = Some((chances, reply));
            }
        }
    }
    let (chances, reply) = best.expect("only one of the two can be the pattern itself");
    Ok(vec![Reply::new(spelling.spell(&reply), chances)])
}
