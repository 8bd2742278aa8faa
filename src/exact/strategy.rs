//! The best reply to a pattern, and the best pattern to open with.

use std::{cmp::Ordering, collections::VecDeque};

use rayon::prelude::*;
use serde::Serialize;

use super::{Chances, Duels, Theory};
use crate::{Error, Fraction, Game, Result, Rules, Setup, error::require, game::Spelling, limits};

/// The most replies that are searched for one pattern.
const SEARCHED_REPLIES: usize = 1 << 20;
/// The longest openings on a fair coin: when only the optimal ones are wanted, and when all are.
const LONGEST_OPENING: usize = 22;
const LONGEST_LISTING: usize = 16;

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
    fn new(pattern: String, chances: Chances) -> Self {
        let [win, loss, draw] = chances.try_into().expect("two players have three outcomes");
        Self { pattern, rank: 1, win, loss, draw }
    }

    /// `Less` if this is the stronger reply.
    fn strength_order(&self, other: &Self) -> Ordering {
        other.win.cmp(&self.win).then_with(|| self.loss.cmp(&other.loss))
    }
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
fn leading(mut replies: Vec<Reply>, top: usize) -> Vec<Reply> {
    replies.sort_by(|a, b| a.strength_order(b).then_with(|| a.pattern.cmp(&b.pattern)));
    replies.truncate(top);
    replies.shrink_to_fit();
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
        require!(top > 0, "--top is at least 1");
        let (rules, spelling) = setup.resolve(&[pattern])?;
        let symbols = spelling.read(pattern)?;
        let length = symbols.len();
        let count = spelling.pattern_count(length).filter(|&count| count <= SEARCHED_REPLIES);
        require!(
            count.is_some() || rules.is_endless_fair_coin(),
            "a pattern of {length} is past the search's limit of {SEARCHED_REPLIES} replies; \
             only an endless fair coin has a shortcut"
        );
        let duels = Duels::new(&rules, length, count.unwrap_or(2))?;
        let replies = match count {
            Some(count) => search(&duels, &spelling, &symbols, count, top),
            None => shortcut(&duels, &spelling, &symbols),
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
) -> Vec<Reply> {
    let candidates =
        (0..count).into_par_iter().map(|rank| spelling.nth_pattern(against.len(), rank));
    let reply = |reply: Vec<u8>| Reply::new(spelling.spell(&reply), duels.chances(&reply, against));
    let keep = |mut kept: Vec<Reply>, reply| {
        kept.push(reply);
        if kept.len() > top.saturating_mul(2).max(64) { leading(kept, top) } else { kept }
    };
    let kept = candidates.filter(|reply| reply != against).map(reply).fold(Vec::new, keep);
    leading(kept.flatten().collect(), top)
}

/// From length 3 on a fair coin, the best reply is one symbol and then the pattern without its last.
fn shortcut(duels: &Duels, spelling: &Spelling, against: &[u8]) -> Vec<Reply> {
    let candidates = [0, 1].map(|symbol| [&[symbol], &against[..against.len() - 1]].concat());
    let rated = candidates
        .iter()
        .filter(|reply| *reply != against)
        .map(|reply| (duels.chances(reply, against), reply));
    let best = rated.max_by(|(a, _), (b, _)| a[0].cmp(&b[0]));
    best.map(|(chances, reply)| Reply::new(spelling.spell(reply), chances)).into_iter().collect()
}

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
        let (ours, theirs) = (&self.replies[0], &other.replies[0]);
        theirs.loss.cmp(&ours.loss).then_with(|| ours.win.cmp(&theirs.win))
    }

    /// Every pattern of a table, from the chances of the table's races, with its `top` replies or
    /// else with all that are equally best.
    pub(crate) fn all_in(table: &Game, chances: &[Chances], top: Option<usize>) -> Vec<Self> {
        let names = table.patterns();
        let opening = |pick: usize| {
            let race = |reply: usize| &chances[table.race_number(pick, reply)];
            let sides = |reply: usize| [usize::from(reply > pick), usize::from(reply < pick), 2];
            let reply = |reply: usize| {
                Reply::new(
                    names[reply].clone(),
                    sides(reply).map(|side| race(reply)[side].clone()).into(),
                )
            };
            let replies = (0..names.len()).filter(|&reply| reply != pick).map(reply);
            let mut replies: Vec<Reply> = replies.collect();
            let best = replies.iter().min_by(|a, b| a.strength_order(b)).cloned();
            if let (None, Some(best)) = (top, best) {
                replies.retain(|reply| reply.strength_order(&best).is_eq());
            }
            Self {
                pattern: names[pick].clone(),
                replies: leading(replies, top.unwrap_or(usize::MAX)),
            }
        };
        (0..names.len()).into_par_iter().map(opening).collect()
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
    /// Whether every reply was tried; see [`Replies::searched`].
    pub searched: bool,
}

impl Openings {
    /// Every first pick that does best against its best reply.
    pub fn optimal(setup: &Setup, length: usize) -> Result<Self> {
        Self::find(setup, length, None)
    }

    /// Every pattern, with its `top` best replies.
    pub fn all(setup: &Setup, length: usize, top: usize) -> Result<Self> {
        require!(top > 0, "--top is at least 1");
        Self::find(setup, length, Some(top))
    }

    fn find(setup: &Setup, length: usize, listing: Option<usize>) -> Result<Self> {
        require!(length > 0, "--length is at least 1");
        let (rules, spelling) = setup.resolve(&[])?;
        let count = spelling.pattern_count(length).unwrap_or(usize::MAX);
        let searched = count <= limits::TABLE_PATTERNS;
        let longest = if listing.is_some() { LONGEST_LISTING } else { LONGEST_OPENING };
        let openings = if searched {
            let table = setup.table(length)?;
            let theory = Theory::of(&table, super::Detail::Moments)?;
            let picks = Opening::all_in(&table, &theory.chances, listing);
            select_openings(picks.into_par_iter(), listing.is_some())
        } else if rules.is_endless_fair_coin() && length <= longest {
            let duels = Duels::new(&rules, length, count)?;
            let picks = (0..count).into_par_iter().map(|rank| {
                let pick = spelling.nth_pattern(length, rank);
                Opening {
                    pattern: spelling.spell(&pick),
                    replies: shortcut(&duels, &spelling, &pick),
                }
            });
            select_openings(picks, listing.is_some())
        } else {
            return Err(Error::Invalid(format!(
                "--length {length} is past the limit: {} patterns are searched, and an endless \
                 fair coin goes on to length {longest}",
                limits::TABLE_PATTERNS
            )));
        };
        Ok(Self { rules, openings, searched })
    }
}

/// All of `picks`, or else those that no other does better than.
fn select_openings(picks: impl ParallelIterator<Item = Opening>, all: bool) -> Vec<Opening> {
    if all {
        return picks.collect();
    }
    let keep_best = |mut best: Vec<Opening>, pick: Opening| {
        match best.first().map_or(Ordering::Less, |leader| pick.strength_order(leader)) {
            Ordering::Less => best = vec![pick],
            Ordering::Equal => best.push(pick),
            Ordering::Greater => {}
        }
        best
    };
    picks
        .fold(Vec::new, keep_best)
        .reduce(Vec::new, |best, more| more.into_iter().fold(best, keep_best))
}

/// A shortest list of a table's patterns in which each beats the next and the last beats the first.
pub(crate) fn shortest_cycle(table: &Game, chances: &[Chances]) -> Option<Vec<usize>> {
    let count = table.encoded_patterns().len();
    let beats = |a: usize, b: usize| {
        a != b && {
            let race = &chances[table.race_number(a, b)];
            race[usize::from(a > b)] > race[usize::from(a < b)]
        }
    };
    let mut shortest: Option<Vec<usize>> = None;
    for start in 0..count {
        let (mut paths, mut seen) = (VecDeque::from([vec![start]]), vec![false; count]);
        let can_improve = |length| shortest.as_ref().is_none_or(|cycle| length < cycle.len());
        while let Some(mut path) = paths.pop_front().filter(|path| can_improve(path.len().max(3))) {
            let last = path[path.len() - 1];
            if beats(last, start) {
                path.rotate_right(1);
                shortest = Some(path);
                break;
            }
            for (next, seen) in seen.iter_mut().enumerate() {
                if !*seen && beats(last, next) {
                    *seen = true;
                    paths.push_back([&path[..], &[next]].concat());
                }
            }
        }
    }
    shortest
}
