//! The files that get a row for each game, in order: its deck, or its points.

use super::{Experiment, deck_writer::DeckWriter, points_writer::PointsWriter};
use crate::{
    error::Fallible,
    game::{Game, Scorer},
    numbers::bits::Bits,
    sim::{
        Engine, Job, Unit,
        stream::decode::{PartialThrow, ThrowDecoder},
    },
};

#[derive(Debug, Default)]
pub(super) struct GameFiles {
    decks: Option<DeckWriter>,
    points: Option<PointsWriter>,
    /// On a stream, the endless game and the throw that are under way.
    under_way: Option<(Scorer, PartialThrow)>,
}

/// Calls `deal` with a function that does `write` until that first fails.
fn until_a_fault<T>(
    deal: impl FnOnce(&mut dyn FnMut(&[T])),
    mut write: impl FnMut(&[T]) -> Fallible<()>,
) -> Fallible<()> {
    let mut written = Ok(());
    deal(&mut |rows| {
        if written.is_ok() {
            written = write(rows);
        }
    });
    written
}

impl GameFiles {
    pub fn create(experiment: &Experiment) -> Fallible<Self> {
        let Experiment { game, save_decks, save_points, .. } = experiment;
        let cards = game.rules().horizon().unwrap_or(0) as u64;
        Ok(Self {
            decks: save_decks.as_deref().map(|path| DeckWriter::create(path, cards)).transpose()?,
            points: save_points
                .as_deref()
                .map(|path| PointsWriter::create(path, game))
                .transpose()?,
            under_way: None,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.decks.is_none() && self.points.is_none()
    }

    /// Plays a unit again for its rows. The files must hold every game that is counted, so this goes on
    /// after a stop, unless the games are endless and so may take any time.
    pub fn write_unit(&mut self, engine: &Engine, job: Job, unit: Unit) -> Fallible<()> {
        let is_endless = job.game.rules().horizon().is_none();
        let job = &if is_endless { job } else { Job { is_stopped: &|| false, ..job } };
        if let Some(decks) = &mut self.decks {
            until_a_fault(|take| engine.deal(job, unit, take), |cards| decks.write(cards))?;
        }
        if let Some(points) = &mut self.points {
            until_a_fault(|take| engine.points(job, unit, take), |rows| points.write(rows))?;
        }
        Ok(())
    }

    /// Writes whole games that end, given as a byte for each symbol.
    pub fn write_sequences(
        &mut self,
        engine: &Engine,
        game: &Game,
        symbols: &[u8],
    ) -> Fallible<()> {
        if let Some(decks) = &mut self.decks {
            decks.write(symbols)?;
        }
        match &mut self.points {
            Some(points) => points.write(&engine.points_of_sequences(game, symbols)),
            None => Ok(()),
        }
    }

    /// Writes the endless games that a stream's next `bits` finish, up to `games` in all.
    pub fn write_stream(
        &mut self,
        game: &Game,
        decoder: &ThrowDecoder,
        bits: &Bits,
        games: u64,
    ) -> Fallible<()> {
        let Some(points) = &mut self.points else { return Ok(()) };
        let (scorer, throw) = self
            .under_way
            .get_or_insert_with(|| (Scorer::new(&game.everyone()), PartialThrow::default()));
        for symbol in (0..bits.len()).filter_map(|at| decoder.step(throw, bits.bit(at))) {
            if points.games_written() == games {
                break;
            }
            if scorer.push(symbol) != 0 {
                points.write(&Vec::from_iter(scorer.points().iter().map(|&point| point as u32)))?;
                scorer.restart();
            }
        }
        Ok(())
    }

    /// Closes each file, once `games` have been played. Each gives a fault, or any note for the user.
    pub fn finish(self, games: u64) -> Vec<Fallible<Option<String>>> {
        let decks = self.decks.map(|decks| decks.finish(games));
        decks.into_iter().chain(self.points.map(|points| points.finish(games))).collect()
    }
}
