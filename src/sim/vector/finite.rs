//! Plays units of games that end: a deck, or a fixed number of throws, in every lane at once.

use std::ops::Range;

use super::{
    Width, bytes, card_by_card::CardByCardDealer, rejection::RejectionDealer, rows::Rows,
    scoreboard::Scoreboard, table::TableScorer, throws::Throws, unit_generators::UnitGenerators,
    width::MOST_UNITS,
};
use crate::{
    game::{Game, SourceKind},
    limits,
    numbers::masks::lowest_bits,
    sim::{
        Bins, Job, Tally, Unit,
        random::{Dealing, Seeds, Thrower},
    },
};

/// A stop is looked for whenever the races have been scored for about this many steps.
const STEPS_PER_CHECK: usize = 1 << 14;

/// About the steps in each block of a game that is longer than any deck.
const LONG_GAMES_BLOCK: usize = 1000;

/// A block is a whole game of `horizon` steps, unless that is longer than any deck. Then it is a
/// `multiple` of so many.
pub(super) fn steps_in_a_block(horizon: usize, multiple: usize) -> usize {
    if horizon > limits::CARDS { LONG_GAMES_BLOCK.next_multiple_of(multiple) } else { horizon }
}

/// What scores the games in the rows.
pub(super) trait Scorer<W: Width> {
    /// Scores these `steps` of the games in the `live` lanes. If they are the last, counts the winners.
    fn score(&mut self, rows: &mut Rows<W>, steps: Range<usize>, live: W::Row);

    /// The tally of each unit in the vector.
    fn tallies(&self) -> Vec<Tally>;
}

/// The scorer that suits a game, and empty rows of the layout that it scores.
fn scorer_for<W: Width>(
    width: W,
    game: &Game,
    bins: Option<Bins>,
) -> (Box<dyn Scorer<W> + '_>, Rows<W>) {
    if game.is_table() && game.rules().score().empties_window() {
        let (scorer, rows) = TableScorer::new(width, game);
        (Box::new(scorer), rows)
    } else {
        let (scorer, rows) = Scoreboard::new(width, game, bins);
        (Box::new(scorer), rows)
    }
}

/// Is given a block, its steps within the game, and the lanes that hold a game.
type BlockTaker<'a, W> = dyn FnMut(&mut Rows<W>, Range<usize>, <W as Width>::Row) + 'a;

/// What fills the rows with a game for every lane.
enum Filler<W: Width> {
    Rejection(Box<RejectionDealer<W>>),
    CardByCard(CardByCardDealer<W>),
    /// One for each coin.
    Throws(Vec<Throws<W>>),
}

/// Deals the units' games, and hands on each block. `None` if the job is stopped first.
fn each_block<W: Width>(
    width: W,
    job: &Job,
    units: &[Unit],
    mut rows: Rows<W>,
    take: &mut BlockTaker<W>,
) -> Option<()> {
    let race = job.game.everyone();
    let seeds = Seeds::new(job.seed, &race);
    let generators = UnitGenerators::new(width, &seeds, units);
    let mut filler =
        match race.rules.source_kind() {
            SourceKind::Independent(_) | SourceKind::Markov(_) => Filler::Throws(
                Throws::of_each_coin(width, &race, &Thrower::new(&race), job.seed, units),
            ),
            SourceKind::Deck { red, black } => match Dealing::of(red, black) {
                Dealing::ByRejection => {
                    Filler::Rejection(Box::new(RejectionDealer::new(width, generators, red, black)))
                }
                Dealing::CardByCard => Filler::CardByCard(CardByCardDealer {
                    width,
                    generators,
                    spares: UnitGenerators::<W>::spares(&seeds, units),
                    red,
                }),
            },
        };

    // The games that each unit has still to play.
    let mut wanted: [u64; MOST_UNITS] =
        std::array::from_fn(|unit| units.get(unit).map_or(0, |unit| unit.games));
    let blocks_per_check = STEPS_PER_CHECK.div_ceil(rows.steps * job.game.race_count());
    let mut checks = (0..blocks_per_check).cycle();
    while wanted[..W::UNITS].iter().any(|&games| games > 0) {
        let mut live = width.row(|unit| lowest_bits(wanted[unit]));
        rows.through_game(width, race.rules.horizon().unwrap_or(0), |rows, steps| {
            if checks.next() == Some(0) && (job.is_stopped)() {
                return None;
            }
            match &mut filler {
                Filler::Rejection(dealer) => {
                    live = width.run(
                        #[inline(always)]
                        || dealer.deal(rows, &wanted),
                    )
                }
                Filler::CardByCard(dealer) => width.run(
                    #[inline(always)]
                    || dealer.deal(rows),
                ),
                Filler::Throws(coins) => {
                    for coin in coins {
                        if steps.start == 0 {
                            coin.restart();
                        }
                        coin.fill(rows);
                    }
                }
            }
            take(rows, steps, live);
            Some(())
        })?;
        for (unit, wanted) in wanted[..W::UNITS].iter_mut().enumerate() {
            *wanted -= u64::from(live[unit].trailing_ones());
        }
    }
    Some(())
}

pub(super) fn play<W: Width>(width: W, job: &Job, units: &[Unit]) -> Option<Vec<Tally>> {
    let (mut scorer, rows) = scorer_for(width, job.game, job.bins);
    each_block(width, job, units, rows, &mut |rows, steps, live| scorer.score(rows, steps, live))?;
    let mut tallies = scorer.tallies();
    tallies.truncate(units.len());
    Some(tallies)
}

/// Hands on the decks of one unit, in order and several at a time, as a byte for each card.
pub(in crate::sim) fn deal<W: Width>(width: W, job: &Job, unit: Unit, take: &mut dyn FnMut(&[u8])) {
    let mut decks = Vec::new();
    let rows =
        Rows::new(width, &job.game.everyone(), 0, 0, job.game.rules().horizon().unwrap_or(0));
    each_block(width, job, &[unit], rows, &mut |rows, _, live| {
        bytes::from_rows(rows, live[0].trailing_ones() as usize, &mut decks);
        take(&decks);
    });
}

/// Hands on the points of one unit of one race, in order and several games at a time.
pub(in crate::sim) fn points<W: Width>(
    width: W,
    job: &Job,
    unit: Unit,
    take: &mut dyn FnMut(&[u32]),
) {
    let (mut scoreboard, rows) = Scoreboard::new(width, job.game, None);
    let mut points = Vec::new();
    each_block(width, job, &[unit], rows, &mut |rows, steps, live| {
        points.clear();
        scoreboard.score_and_list(rows, steps, live, &mut points);
        take(&points);
    });
}

/// Hands on each block of whole games that come from elsewhere, given one after another as a byte
/// for each symbol.
fn each_block_of<W: Width>(
    width: W,
    game: &Game,
    symbols: &[u8],
    mut rows: Rows<W>,
    take: &mut BlockTaker<W>,
) {
    let kept = game.everyone().distinguished_symbols();
    let horizon = game.rules().horizon().unwrap_or(0);
    for games in symbols.chunks(64 * W::UNITS * horizon) {
        rows.through_game(width, horizon, |rows, steps| {
            let live = bytes::into_rows(width, games, horizon, steps.start, &kept, rows);
            take(rows, steps, live);
            Some(())
        });
    }
}

/// Scores the games that [`each_block_of`] takes.
pub(in crate::sim) fn score_sequences<W: Width>(
    width: W,
    game: &Game,
    bins: Option<Bins>,
    symbols: &[u8],
) -> Tally {
    let (mut scorer, rows) = scorer_for(width, game, bins);
    each_block_of(width, game, symbols, rows, &mut |rows, steps, live| {
        scorer.score(rows, steps, live)
    });
    let mut total = Tally::empty(game, bins);
    for tally in scorer.tallies() {
        total.add(&tally);
    }
    total
}

/// The points of the games that [`each_block_of`] takes, in one race.
pub(in crate::sim) fn points_of_sequences<W: Width>(
    width: W,
    game: &Game,
    symbols: &[u8],
) -> Vec<u32> {
    let (mut scoreboard, rows) = Scoreboard::new(width, game, None);
    let mut points = Vec::new();
    each_block_of(width, game, symbols, rows, &mut |rows, steps, live| {
        scoreboard.score_and_list(rows, steps, live, &mut points);
    });
    points
}
