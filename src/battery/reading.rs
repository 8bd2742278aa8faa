//! Cuts a view's reading of a batch into jobs that any thread can take.
//!
//! Most views read their pieces in order, as one job. The few that take most of the time would
//! then hold all the other threads up. But they only add to tables of counts, so a few pieces are a
//! job, each thread counts in a copy of the view, and the copies are added up at a look.
//!
//! A copy keeps its counts, but forgets how one piece ended before it takes the next. So the sums are
//! the same whichever thread had which piece, and on any number of threads.

use std::{
    borrow::Cow,
    sync::{Mutex, PoisonError},
};

use super::views::{Additive, Evidence, View};
use crate::{numbers::bits::Bits, system::threads};

/// The first pieces are too short to stand alone, so this many bits are read in order.
const BITS_IN_ORDER: usize = 8 << 20;

/// Fewer would spend more on bringing the tables into the cache, and more would share out less evenly.
const PIECES_A_JOB: usize = 2;

/// Bounds the memory. Further threads share the copies, and seldom want one at the same time.
const MOST_COPIES: usize = 16;

/// It is called once.
pub(super) type Job<'a> = Box<dyn FnMut() + Send + 'a>;

/// A view, and the way that it reads.
pub(super) trait Reading: Send {
    /// As [`View::start_at`]. An additive view gives no places, and is not told.
    fn start_at(&mut self, _bits: u64) {}

    /// The jobs that read the next `pieces`. They may run in any order, and at the same time.
    fn jobs<'a>(&'a mut self, pieces: Vec<Cow<'a, Bits>>) -> Vec<Job<'a>>;

    /// As [`View::evidence`].
    fn evidence(&mut self) -> Option<Evidence>;
}

fn job_in_order<'a>(view: &'a mut dyn View, pieces: Vec<Cow<'a, Bits>>) -> Option<Job<'a>> {
    if pieces.is_empty() {
        return None;
    }
    Some(Box::new(move || pieces.iter().for_each(|piece| view.read(piece))))
}

pub(super) struct InOrder(pub Box<dyn View>);

impl Reading for InOrder {
    fn start_at(&mut self, bits: u64) {
        self.0.start_at(bits);
    }

    fn jobs<'a>(&'a mut self, pieces: Vec<Cow<'a, Bits>>) -> Vec<Job<'a>> {
        Vec::from_iter(job_in_order(&mut *self.0, pieces))
    }

    fn evidence(&mut self) -> Option<Evidence> {
        self.0.evidence()
    }
}

pub(super) struct SideBySide<V> {
    /// Reads the first pieces, and takes in the counts of the copies.
    total: V,
    bits_in_order: usize,
    /// One for each thread, made when it is first needed.
    copies: [Mutex<Option<V>>; MOST_COPIES],
    make: Box<dyn Fn() -> V + Send + Sync>,
}

impl<V> SideBySide<V> {
    pub fn new(make: impl Fn() -> V + Send + Sync + 'static) -> Self {
        Self { total: make(), bits_in_order: 0, copies: Default::default(), make: Box::new(make) }
    }
}

impl<V: Additive> Reading for SideBySide<V> {
    fn jobs<'a>(&'a mut self, pieces: Vec<Cow<'a, Bits>>) -> Vec<Job<'a>> {
        let Self { total, bits_in_order, copies, make } = self;
        let mut first_pieces = Vec::new();
        let mut groups: Vec<Vec<Cow<Bits>>> = Vec::new();
        for piece in pieces {
            if *bits_in_order < BITS_IN_ORDER {
                *bits_in_order += piece.len();
                first_pieces.push(piece);
            } else if let Some(group) = groups.last_mut().filter(|last| last.len() < PIECES_A_JOB) {
                group.push(piece);
            } else {
                groups.push(vec![piece]);
            }
        }
        let (copies, make) = (&*copies, &*make);
        let job_of_a_copy = |group: Vec<Cow<'a, Bits>>| -> Job<'a> {
            Box::new(move || {
                let copy = &copies[threads::own_number() % MOST_COPIES];
                let mut copy = copy.lock().unwrap_or_else(PoisonError::into_inner);
                let view = copy.get_or_insert_with(make);
                for piece in &group {
                    view.read(piece);
                    view.cut();
                }
            })
        };
        let job_of_the_total = job_in_order(total, first_pieces);
        job_of_the_total.into_iter().chain(groups.into_iter().map(job_of_a_copy)).collect()
    }

    fn evidence(&mut self) -> Option<Evidence> {
        for copy in &mut self.copies {
            if let Some(copy) = copy.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
                self.total.absorb(&copy);
            }
        }
        self.total.evidence()
    }
}
