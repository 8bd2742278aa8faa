//! Cuts a stream of numbers or decks into stretches.

use crate::{
    battery::runner::{Fed, Feed, Moment},
    error::{Fallible, require},
    input::{Domain, Notes, ValueStream},
    numbers::digits::grouped,
    options::{COUNT, DECK},
    system::stop::Stop,
};

/// A stretch has about this many numbers or cards.
const STRETCH_VALUES: usize = 1 << 17;
/// Of an input that may never end, about this many numbers or cards are read: a few seconds' worth.
const DEFAULT_VALUES: usize = 1 << 26;

pub(in crate::battery) struct ValueFeed {
    stream: ValueStream,
    /// The most numbers or decks to read.
    pub limit: Option<u64>,
    is_limit_default: bool,
    count: u64,
}

/// How many of the domain's numbers or decks have about so many `values`, as a power of two.
fn count_for(domain: &Domain, values: usize) -> u64 {
    1 << (values / domain.width()).ilog2()
}

impl ValueFeed {
    pub fn new(stream: ValueStream, asked: Option<u64>, at_least: u64) -> Self {
        let default =
            (!stream.has_end).then(|| count_for(&stream.domain, DEFAULT_VALUES).max(at_least));
        Self { stream, limit: asked.or(default), is_limit_default: asked.is_none(), count: 0 }
    }

    /// The count at the first look, the fewest that get a verdict, and what they are called. A gross
    /// flaw shows sooner, but its finding and its picture would be vague.
    fn sizes(&self) -> (u64, u64, &'static str) {
        match self.stream.domain {
            Domain::Range(_) => (1024, 10, "values"),
            Domain::Shuffles(_) => (128, 2, "decks"),
        }
    }

    /// The notes on the input, unless there was too little of it.
    pub fn finish(mut self) -> Fallible<Notes> {
        let (_, fewest, things) = self.sizes();
        let (source, count) = (&self.stream.description, self.count);
        let too_few =
            format!("{source}: {count} is too few; the test needs at least {fewest} {things}");
        let is_one_row = count == 1 && matches!(self.stream.domain, Domain::Shuffles(_));
        require!(
            !is_one_row,
            about = DECK,
            ["{too_few}. If that row has several, give their size with ", DECK]
        );
        require!(count >= fewest, "{too_few}");
        let mut notes = self.stream.take_notes();
        if self.is_limit_default && self.limit == Some(count) {
            let note = format!(
                "stopped after {} {things}; for more, give {}",
                grouped(count),
                COUNT.plain()
            );
            notes.push(note);
        }
        Ok(notes)
    }
}

impl Feed for ValueFeed {
    type Data = Vec<u64>;

    fn read(&mut self, stop: &Stop) -> Fallible<Fed<Vec<u64>>> {
        let (first_look, ..) = self.sizes();
        let most = count_for(&self.stream.domain, STRETCH_VALUES);
        let left = self.limit.map_or(u64::MAX, |limit| limit - self.count);
        let wanted = self.count.max(first_look).min(most).min(left);
        let data = match self.stream.read(wanted as usize) {
            Err(_) if stop.is_set() => Vec::new(),
            read => read?,
        };
        let read = (data.len() / self.stream.domain.width()) as u64;
        self.count += read;
        let moment = Moment::at(self.count, read < wanted || read == left);
        Ok(Fed { data, is_empty: read == 0, moment })
    }

    /// The views of values share out one stretch at a time.
    fn batch_size(&self, _: usize) -> usize {
        1
    }
}
