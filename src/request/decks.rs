//! The decks of a seed, for a front end that wants them in memory.

use std::sync::{Mutex, PoisonError};

use super::{Event, Request, option_values::OptionValues, readers};
use crate::{
    error::{Error, Fault, require},
    game::{Game, Setup},
    limits,
    options::{Command, DECK, GAMES, SEED, START, THREADS},
    run::Progress,
    sim::{Backend, Engine, Job, Schedule, Unit},
    system::{seed, stop::Stop, workers::Workers},
};

/// Some of the decks that `sim`, `table` and `save-decks` deal for a seed, in their order.
///
/// ```
/// use penney::{Decks, Request, Stop};
///
/// let decks = Decks::new(&Request::new("decks").set("games", 3).set("seed", 1).set("start", 1e12))?;
/// let mut cards = vec![0; 3 * 52];
/// decks.deal(&mut cards, &Stop::new(), |_| {})?;
/// assert!(cards.chunks(52).all(|deck| deck.iter().sum::<u8>() == 26));
/// # Ok::<(), penney::Fault>(())
/// ```
#[derive(Clone, Debug)]
pub struct Decks {
    /// Any game on the deck, since all are dealt alike.
    game: Game,
    seed: u64,
    start: u64,
    count: usize,
    threads: Option<usize>,
}

impl Decks {
    /// Reads `games`, `seed`, `deck` and `threads` as `sim` does, and `start`: the decks to pass over.
    ///
    /// # Errors
    ///
    /// If `games` is missing, a value is not valid, or the request has any other option.
    pub fn new(request: &Request) -> Result<Self, Fault> {
        let options = OptionValues { request, command: Command::Decks };
        options.refuse_unknown()?;
        options.require(GAMES)?;
        let game = Setup::new().source(options.value(DECK, readers::deck)?).make_race(["R"])?;
        let games = options.value(GAMES, readers::count)?.unwrap_or(0);
        let start = options.value(START, readers::count)?.unwrap_or(0);
        require!(
            start == 0 || options.has(SEED),
            about = START,
            [START, " goes on from earlier decks, and needs their ", SEED]
        );
        let cards = game.rules().horizon().unwrap_or(0) as f64;
        require!(
            (start as f64 + games as f64) * cards <= limits::RUN_SYMBOLS
                && games as f64 * cards < isize::MAX as f64,
            about = GAMES,
            [GAMES, " and ", START, " are past the limit of 2^63 cards"]
        );
        let seed = seed::settle(options.value(SEED, readers::seed)?)?;
        let threads = options.value(THREADS, readers::small)?;
        Ok(Self { game, seed, start, count: games as usize, threads })
    }

    /// The decks, and the cards in each.
    pub fn shape(&self) -> [usize; 2] {
        [self.count, self.game.rules().horizon().unwrap_or(0)]
    }

    /// Fills `cards` with a byte for each: 1 for red, and 0 for black. Only the unit that `start`
    /// falls in is dealt in vain.
    ///
    /// # Errors
    ///
    /// If `cards` is not of the size that [`shape`](Self::shape) gives, or `stop` is set first.
    pub fn deal(
        &self,
        mut cards: &mut [u8],
        stop: &Stop,
        mut events: impl FnMut(Event),
    ) -> Result<(), Fault> {
        let [count, size] = self.shape();
        require!(cards.len() == count * size, "{count} decks take {} bytes", count * size);
        let schedule = Schedule::for_games_of(size as f64);
        let (mut number, mut passed) = schedule.cut(self.start);
        let mut shares = Vec::new();
        while !cards.is_empty() {
            let games = schedule.size(number).min(passed + (cards.len() / size) as u64);
            let (own, rest) = cards.split_at_mut((games - passed) as usize * size);
            shares.push((Unit { number, games }, passed as usize * size, Mutex::new(own)));
            cards = rest;
            number += 1;
            passed = 0;
        }
        let report = |done: u64, of: u64| {
            events(Event::Games(Progress {
                games: count as u64 / of * done,
                of: Some(count as u64),
            }));
        };
        let workers = Workers::new(self.threads, stop, report)?;
        let engine = Engine::new(Backend::Auto, &self.game, None, None)?;
        workers.map(shares.len(), |at, workers| {
            let (unit, mut unwanted, ref own) = shares[at];
            let mut own = own.lock().unwrap_or_else(PoisonError::into_inner);
            let job = Job {
                game: &self.game,
                seed: self.seed,
                bins: None,
                is_stopped: &|| workers.check().is_err(),
            };
            engine.deal(&job, unit, &mut |dealt| {
                let wanted = &dealt[unwanted.min(dealt.len())..];
                unwanted -= dealt.len() - wanted.len();
                own.split_off_mut(..wanted.len())
                    .into_iter()
                    .for_each(|next| next.copy_from_slice(wanted));
            });
            if own.is_empty() { Ok(()) } else { Err(Error::Stopped.into()) }
        })?;
        Ok(())
    }
}
