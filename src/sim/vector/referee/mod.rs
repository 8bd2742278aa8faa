//! Decides which appearances of the patterns end a game or a trick, and who won it.
//!
//! A [`Finder`](super::finder::Finder) says where each pattern *appears*, overlaps included. An
//! appearance counts unless a game ended inside it, for the next game starts afresh. In one lane of
//! HH v TH:
//!
//! ```text
//! flips       H H H H T H H
//! HH appears  . x x x . . x
//! TH appears  . . . . . x .
//! ends        . x . x . x .      the 3rd and the 7th flips come too soon after an end
//! ```
//!
//! Only the *length* of the pattern matters to that rule. So the ends are found first, for all
//! patterns of one length together, and the winners are picked out afterwards.
//!
//! Steps are taken a *round* at a time. A round is no longer than the shortest pattern, so a lane
//! ends at most once in it, and winners are logged once a round and not once a step. A *tile* is the
//! few rounds whose rows fit in registers together.
//!
//! | File | Case |
//! |---|---|
//! | `equal_pair` | One or two players whose patterns have one length. Read this first |
//! | `equal_crowd` | More players of one length |
//! | `unequal_lengths` | Any plain players, with `ties` where one pattern is the ending of another |
//!
//! `shape` chooses among them. `general` is a slower referee of its own, for every other race.
//! The referee needs every lane to throw at every step; where lanes may
//! stand still, `prefixes` plays instead.

mod crowd;
mod ends;
mod equal_crowd;
mod equal_pair;
mod general;
mod log_writer;
mod recent_ends;
mod roster;
mod shape;
mod ties;
mod unequal_lengths;

pub(super) use general::GeneralReferee;
use recent_ends::RecentEnds;
use roster::Roster;
use shape::KernelShape;
pub(super) use shape::Sizes;

use super::{
    Width,
    finder::{FinderKind, Search},
    log::Log,
    rows::{LONGEST_TILE, Rows},
};
use crate::game::RaceSpec;

/// One race's referee, which remembers from block to block where games have just ended.
pub(super) struct Referee<W: Width> {
    width: W,
    shape: KernelShape<W>,
    roster: Roster,
    recent_ends: RecentEnds<W>,
    /// For each of the roster's `other_classes`, where its patterns appear in the present tile.
    class_appearances: Vec<[W::Row; LONGEST_TILE]>,
    /// The steps since any pattern appeared in any lane.
    quiet_steps: usize,
}

impl<W: Width> Referee<W> {
    pub fn new(width: W, race: &RaceSpec, finder: FinderKind) -> Self {
        let roster = Roster::new(race);
        Self {
            width,
            shape: KernelShape::for_race(race, finder),
            class_appearances: vec![[width.none(); LONGEST_TILE]; roster.other_classes.len()],
            roster,
            recent_ends: RecentEnds::new(width, race.longest()),
            quiet_steps: 0,
        }
    }

    /// What the rows and the log must be laid out for.
    pub fn sizes(&self) -> Sizes {
        self.shape.sizes
    }

    /// Starts a new game in every lane.
    #[inline(always)]
    pub fn restart(&mut self) {
        self.recent_ends.restart(self.width);
        self.quiet_steps = 0;
    }

    /// Plays one block. The log has whole tiles, though the rows may end within the last.
    #[inline(always)]
    pub fn play(&mut self, rows: &mut Rows<W>, search: Search<W>, log: &mut Log<W>) {
        (self.shape.kernel)(self, rows, search, log);
    }
}
