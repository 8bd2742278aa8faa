//! Plays units of games that end: a deck, or a fixed number of throws, in every lane at once.

use super::{
    Width, card_by_card::CardByCard, lanes::Lanes, rows::Rows, scoreboard::Scoreboard, sift::Sift,
    throws::Throws, width::MOST_UNITS,
};
use crate::{
    Game,
    masks::{lowest_bits, set_bits},
    sim::{
        Bins, Job, Tally, Unit,
        draw::{Dealing, Seeds, Thrower},
    },
};

enum Dealer<W: Width> {
    Sift(Box<Sift<W>>),
    CardByCard(CardByCard<W>),
    Throws(Throws<W>),
}

fn empty_rows<W: Width>(width: W, game: &Game) -> Rows<W> {
    Rows::new(width, &game.everyone(), game.rules().horizon().unwrap_or(0))
}

/// Deals the units' games, and hands on each block with the lanes that hold one. `None` if the
/// job is stopped first.
fn each_block<W: Width>(
    width: W,
    job: &Job,
    units: &[Unit],
    mut take: impl FnMut(&Rows<W>, W::Row),
) -> Option<()> {
    let race = job.game.everyone();
    let seeds = Seeds::new(job.seed, &race);
    let lanes = Lanes::new(width, &seeds, units);
    let mut dealer = match race.rules.deck() {
        None => Dealer::Throws(Throws::new(width, Thrower::new(&race), &seeds, units)),
        Some((red, black)) => match Dealing::of(red, black) {
            Dealing::Sifted => Dealer::Sift(Box::new(Sift::new(width, lanes, red, black))),
            Dealing::CardByCard => Dealer::CardByCard(CardByCard {
                width,
                lanes,
                spares: Lanes::<W>::spares(&seeds, units),
                red,
            }),
        },
    };
    let mut rows = empty_rows(width, job.game);
    let mut wanted: [u64; MOST_UNITS] =
        std::array::from_fn(|unit| units.get(unit).map_or(0, |unit| unit.games));
    while wanted[..W::UNITS].iter().any(|&games| games > 0) {
        if job.stop.is_set() {
            return None;
        }
        let mut live = width.row(|unit| lowest_bits(wanted[unit]));
        match &mut dealer {
            Dealer::Sift(sift) => {
                live = width.run(
                    #[inline(always)]
                    || sift.deal(&mut rows, &wanted),
                )
            }
            Dealer::CardByCard(dealer) => width.run(
                #[inline(always)]
                || dealer.deal(&mut rows),
            ),
            Dealer::Throws(throws) => throws.fill(&mut rows),
        }
        take(&rows, live);
        for (unit, wanted) in wanted[..W::UNITS].iter_mut().enumerate() {
            *wanted -= u64::from(live[unit].trailing_ones());
        }
    }
    Some(())
}

pub(super) fn play<W: Width>(width: W, job: &Job, units: &[Unit]) -> Option<Vec<Tally>> {
    let mut scoreboard = Scoreboard::new(width, job.game, job.bins);
    each_block(width, job, units, |rows, live| scoreboard.score(rows, live))?;
    let mut tallies = scoreboard.finish();
    tallies.truncate(units.len());
    Some(tallies)
}

/// Hands on each deck of one unit, in order, as a byte for each card.
pub(in crate::sim) fn deal<W: Width>(width: W, job: &Job, unit: Unit, take: &mut dyn FnMut(&[u8])) {
    let mut deck = Vec::new();
    each_block(width, job, &[unit], |rows, live| {
        for lane in set_bits(live[0]) {
            deck.clear();
            deck.extend(rows.drew(1, 0).iter().map(|red| (red[0] >> lane & 1) as u8));
            take(&deck);
        }
    });
}

/// Scores whole games that come from elsewhere, given one after another as a byte for each symbol.
pub(in crate::sim) fn score_sequences<W: Width>(
    width: W,
    game: &Game,
    bins: Option<Bins>,
    symbols: &[u8],
) -> Tally {
    let mut rows = empty_rows(width, game);
    let mut scoreboard = Scoreboard::new(width, game, bins);
    let steps = rows.steps;
    let mut words = vec![0; game.rules().symbols() * steps];
    for block in symbols.chunks(64 * W::UNITS * steps) {
        let mut live = width.none();
        for (unit, games) in block.chunks(64 * steps).enumerate() {
            live[unit] = lowest_bits((games.len() / steps) as u64);
            words.fill(0);
            for (lane, game) in games.chunks(steps).enumerate() {
                for (step, &symbol) in game.iter().enumerate() {
                    words[usize::from(symbol) * steps + step] |= 1 << lane;
                }
            }
            for (symbol, words) in words.chunks(steps).enumerate() {
                rows.track_mut(symbol as u8)
                    .iter_mut()
                    .zip(words)
                    .for_each(|(row, &word)| row[unit] = word);
            }
        }
        scoreboard.score(&rows, live);
    }
    let mut total = Tally::empty(game, bins);
    scoreboard.finish().iter().for_each(|tally| total.add(tally));
    total
}
