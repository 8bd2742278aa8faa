//! Writes each pattern as an AND of as few rows as it can.
//!
//! Matching is bound by loads. A *piece* is a run of symbols that the patterns have several times:
//! it is matched once, into a track of its own, and then costs them one load.

use std::{collections::BTreeMap, ops::Range};

use crate::game::RaceSpec;

/// Storing a piece's row and keeping its history costs as much as this many loads.
const PIECE_COST: usize = 3;
const LONGEST_CHUNK: usize = 5;

/// Symbols that are worth this many bits seldom appear anywhere in a tile.
const TELLING_BITS: usize = 17;

#[derive(Clone, Copy)]
pub(super) enum Track {
    Symbol(u8),
    Piece(usize),
}

/// A lane has a run of symbols where it was in each track so many steps ago.
pub(super) struct Terms {
    /// Those of its last symbols.
    pub telling: Vec<(Track, usize)>,
    /// These matter only where all the others are met.
    pub rest: Vec<(Track, usize)>,
}

pub(super) struct Cover {
    pub pieces: Vec<Terms>,
    pub patterns: Vec<Terms>,
}

fn symbol_terms(symbols: &[u8], back: usize) -> impl Iterator<Item = (Track, usize)> {
    symbols.iter().rev().zip(back..).map(|(&symbol, back)| (Track::Symbol(symbol), back))
}

/// `length` symbols in chunks of `size`, from the end. The first may overlap the second.
fn chunks(length: usize, size: usize) -> Vec<Range<usize>> {
    let chunk = |end: usize| {
        if end == 1 { 0..1 } else { end.saturating_sub(size)..end.max(size).min(length) }
    };
    (1..=length).rev().step_by(size).map(chunk).collect()
}

/// Both patterns, cut around the longest run that they share. A best reply is nearly all such a run.
fn around_shared_run(a: &[u8], b: &[u8]) -> Vec<Vec<Range<usize>>> {
    let starts = (0..a.len()).flat_map(|in_a| (0..b.len()).map(move |in_b| [in_a, in_b]));
    let length = |[in_a, in_b]: [usize; 2]| {
        a[in_a..].iter().zip(&b[in_b..]).take_while(|(a, b)| a == b).count()
    };
    let (length, starts) = starts.map(|starts| (length(starts), starts)).max().unwrap_or_default();
    let cut = |(pattern, start): (&[u8], usize)| {
        (0..pattern.len())
            .filter(|at| !(start + 1..start + length).contains(at))
            .map(|at| at..at + if at == start { length.max(1) } else { 1 })
            .collect()
    };
    [a, b].into_iter().zip(starts).map(cut).collect()
}

fn telling_symbols(race: &RaceSpec) -> usize {
    TELLING_BITS.div_ceil(race.rules.symbol_count().ilog2() as usize)
}

impl Cover {
    pub fn cheapest(race: &RaceSpec) -> Self {
        let telling = telling_symbols(race);
        let ends: Vec<&[u8]> = race
            .patterns
            .iter()
            .map(|pattern| &pattern[pattern.len().saturating_sub(telling)..])
            .collect();
        let in_chunks = (1..=LONGEST_CHUNK)
            .map(|size| ends.iter().map(|end| chunks(end.len(), size)).collect());
        let shared = if let [a, b] = ends[..] { Some(around_shared_run(a, b)) } else { None };
        let covers = in_chunks.chain(shared).map(|runs: Vec<_>| Self::of_runs(race, &ends, &runs));
        covers.min_by_key(Self::cost).expect("there is a size of chunk")
    }

    /// Each pattern is one piece, for when it is in many races or its appearances are counted.
    pub fn whole(race: &RaceSpec) -> Self {
        let piece = |pattern: &&[u8]| {
            let mut telling: Vec<_> = symbol_terms(pattern, 0).collect();
            Terms { rest: telling.split_off(telling_symbols(race).min(pattern.len())), telling }
        };
        let pattern = |piece| Terms { telling: vec![(Track::Piece(piece), 0)], rest: Vec::new() };
        Self {
            pieces: race.patterns.iter().map(piece).collect(),
            patterns: (0..race.players()).map(pattern).collect(),
        }
    }

    /// `runs` cut up the patterns' `ends`. Those that are common enough to pay become pieces.
    fn of_runs(race: &RaceSpec, ends: &[&[u8]], runs: &[Vec<Range<usize>>]) -> Self {
        let mut uses = BTreeMap::<&[u8], usize>::new();
        for (end, runs) in ends.iter().zip(runs) {
            runs.iter().for_each(|run| *uses.entry(&end[run.clone()]).or_default() += 1);
        }
        let pays = |(run, uses): (&[u8], usize)| uses * (run.len() - 1) > run.len() + PIECE_COST;
        let pieces: Vec<&[u8]> =
            uses.into_iter().filter(|&run| pays(run)).map(|(run, _)| run).collect();
        let terms = |player: usize| {
            let (pattern, end, runs) = (race.patterns[player], ends[player], &runs[player]);
            let mut telling = Vec::new();
            for (run, back) in runs.iter().map(|run| (&end[run.clone()], end.len() - run.end)) {
                match pieces.binary_search(&run) {
                    Ok(piece) => telling.push((Track::Piece(piece), back)),
                    Err(_) => telling.extend(symbol_terms(run, back)),
                }
            }
            Terms {
                telling,
                rest: symbol_terms(&pattern[..pattern.len() - end.len()], end.len()).collect(),
            }
        };
        Self {
            patterns: (0..race.players()).map(terms).collect(),
            pieces: pieces
                .iter()
                .map(|piece| Terms { telling: symbol_terms(piece, 0).collect(), rest: Vec::new() })
                .collect(),
        }
    }

    fn cost(&self) -> usize {
        PIECE_COST * self.pieces.len()
            + self
                .pieces
                .iter()
                .chain(&self.patterns)
                .map(|terms| terms.telling.len())
                .sum::<usize>()
    }
}
