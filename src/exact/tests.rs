//! The exact methods against independent ones: the Markov chain, and playing every sequence.

use dashu_int::UBig;
use proptest::prelude::*;

use super::*;
use crate::{
    game::{
        Scorer, Setup, Source, SourceKind,
        testing::{endless_races, finite_races, races, seeded},
    },
    numbers::formula::Formula,
};

/// Solves `x = moves x + gains` by plain Gauss-Jordan elimination.
fn fixed_point(moves: &[Vec<RBig>], gains: &[RBig]) -> Vec<RBig> {
    let size = gains.len();
    let row = |at: usize| -> Vec<RBig> {
        let left = (0..size).map(|to| RBig::from(u8::from(at == to)) - &moves[at][to]);
        left.chain([gains[at].clone()]).collect()
    };
    let mut rows: Vec<Vec<RBig>> = (0..size).map(row).collect();
    for column in 0..size {
        let pivot: Vec<RBig> = rows[column].iter().map(|x| x / &rows[column][column]).collect();
        for row in &mut rows {
            let factor = row[column].clone();
            for (x, y) in row.iter_mut().zip(&pivot) {
                *x -= &factor * y;
            }
        }
        rows[column] = pivot;
    }
    rows.into_iter().map(|row| row[size].clone()).collect()
}

/// The chances from each window, and the moments, by a chain built without the automaton.
fn markov_chain(race: &RaceSpec) -> (Vec<(Vec<u8>, Chances)>, Moments) {
    let prefixes = race.patterns.iter().flat_map(|p| (0..p.len()).map(|k| p[..k].to_vec()));
    let mut windows: Vec<Vec<u8>> = prefixes.collect();
    windows.sort();
    windows.dedup();
    let size = windows.len();
    let solver = ConwaySolver::new(race.rules);
    let mut moves = vec![vec![RBig::ZERO; size]; size];
    let mut exits = vec![vec![RBig::ZERO; size]; race.players() + 1];
    for (from, window) in windows.iter().enumerate() {
        for symbol in 0..race.rules.symbol_count() as u8 {
            let seen = [&window[..], &[symbol]].concat();
            let chance = solver.chance(&[symbol]).0;
            let done: Vec<_> =
                (0..race.players()).filter(|&p| seen.ends_with(race.patterns[p])).collect();
            let endings = (0..size).filter(|&to| seen.ends_with(&windows[to]));
            match done[..] {
                [] => moves[from][endings.max_by_key(|&to| windows[to].len()).unwrap()] += chance,
                [winner] => exits[winner][from] += chance,
                _ => exits[race.players()][from] += chance,
            }
        }
    }
    let wins: Vec<Vec<RBig>> = exits.iter().map(|exits| fixed_point(&moves, exits)).collect();
    let means = fixed_point(&moves, &vec![RBig::ONE; size]);
    let gains: Vec<RBig> = means.iter().map(|mean| mean + mean - RBig::ONE).collect();
    let variance = Fraction(&fixed_point(&moves, &gains)[0] - means[0].sqr());
    let chances = |at: usize| wins.iter().map(|wins| Fraction(wins[at].clone())).collect();
    let by_window = windows.into_iter().enumerate().map(|(at, window)| (window, chances(at)));
    (by_window.collect(), Moments { mean: Fraction(means[0].clone()), variance, error: None })
}

/// The chance of each outcome with each number of tricks, by playing every sequence.
fn brute_force(race: &RaceSpec) -> Vec<Vec<RBig>> {
    let horizon = race.rules.horizon().unwrap();
    let symbols = race.rules.symbol_count();
    let weights = match race.rules.source_kind() {
        SourceKind::Independent(weights) => weights.whole_numbers(),
        SourceKind::Deck { .. } => Vec::new(),
    };
    let mut ways = vec![vec![UBig::ZERO; race.most_tricks(horizon) + 1]; race.players() + 1];
    for number in 0..symbols.pow(horizon as u32) {
        let sequence = (0..horizon as u32).map(|at| number / symbols.pow(at) % symbols);
        let mut scorer = Scorer::new(race);
        for symbol in sequence.clone() {
            scorer.push(symbol as u8);
        }
        ways[scorer.outcome()][scorer.tricks() as usize] += match race.rules.source_kind() {
            SourceKind::Deck { red, .. } => UBig::from(sequence.sum::<usize>() == red),
            SourceKind::Independent(_) => sequence.map(|symbol| &weights[symbol]).product(),
        };
    }
    let total: UBig = ways.iter().flatten().sum();
    let chance = |ways: &UBig| Fraction::new(ways.clone(), total.clone()).0;
    ways.iter().map(|ways| ways.iter().map(chance).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn conway_equals_the_markov_chain_from_every_state(game in endless_races(4, 5)) {
        let (by_window, moments) = markov_chain(&game.everyone());
        let theory = Theory::of(&game, Detail::Moments, &Workers::alone()).unwrap();
        prop_assert_eq!(&theory.chances[0], &by_window[0].1);
        prop_assert_eq!(theory.moments.as_ref(), Some(&moments));
        for state in RaceGraph::new(&game).unwrap().states {
            let same = by_window.iter().find(|(w, _)| game.spelling().spell(w) == state.window);
            prop_assert_eq!(&state.chances, &same.unwrap().1);
        }
        if let [a, b] = game.encoded_patterns() && a.len() == b.len() {
            let solver = ConwaySolver::new(game.rules());
            let duel = solver.duel(a, b);
            prop_assert_eq!(&duel.chance_of_a, &theory.chances[0][0]);
            prop_assert_eq!(duel.mean_length(), moments.mean);
        }
    }

    #[test]
    fn formulas_equal_the_markov_chain_at_any_bias(
        heads in 1..97u8, fair in races(Setup::new(), Source::fair_coin(), 5, 6),
    ) {
        let heads = Fraction::new(heads, 97u8);
        let workers = Workers::alone();
        let rules = fair.rules().with_heads(heads.clone());
        let (by_window, moments) = markov_chain(&RaceSpec { rules: &rules, ..fair.everyone() });
        let at = |formula: &Formula| Fraction(formula.at(&heads.0).unwrap());
        let found = ClosedForms::work_out(fair.clone(), &workers).unwrap();
        prop_assert_eq!(&Vec::from_iter(found.chances[0].iter().map(at)), &by_window[0].1);
        prop_assert_eq!(at(&found.mean_length.unwrap()), moments.mean);
        let first = &fair.encoded_patterns()[0];
        prop_assert_eq!(at(&found.waiting_times[0]), ConwaySolver::new(&rules).waiting_time(first));
        let shares = shares::Shares::of(&fair.everyone(), &workers).unwrap();
        prop_assert_eq!(&shares.chances_at(&heads.0), &by_window[0].1);
    }

    #[test]
    fn the_length_law_has_conways_chances_and_mean(game in endless_races(4, 7)) {
        let theory = Theory::of(&game, Detail::LawsByOutcome, &Workers::alone()).unwrap();
        for (law, chance) in theory.laws_by_outcome.unwrap().iter().zip(&theory.chances[0]) {
            prop_assert!((law.between(0.0, f64::INFINITY) - chance.to_f64()).abs() < 1e-10);
        }
        let law = theory.law.unwrap();
        let head: f64 = law.head.iter().enumerate().map(|(length, p)| length as f64 * p).sum();
        let tail = law.tail.map_or(0.0, |t| t.mass * (law.head.len() as f64 - 1.0 + 1.0 / t.hazard));
        prop_assert!(((head + tail) / theory.moments.unwrap().mean.to_f64() - 1.0).abs() < 1e-9);
    }

    #[test]
    fn counting_equals_playing_every_sequence(game in finite_races(4, 3, 8)) {
        let played = brute_force(&game.everyone());
        let theory = Theory::of(&game, Detail::LawsByOutcome, &Workers::alone()).unwrap();
        let laws = theory.laws_by_outcome.unwrap();
        for ((by_tricks, chance), law) in played.iter().zip(&theory.chances[0]).zip(laws) {
            prop_assert_eq!(&sum(by_tricks.iter().cloned()), &chance.0);
            let floats: Vec<f64> = by_tricks.iter().map(|chance| chance.to_f64().value()).collect();
            prop_assert_eq!(floats, law.head);
        }
        let cells = || played.iter().flat_map(|by_tricks| by_tricks.iter().enumerate());
        let mean = sum(cells().map(|(tricks, chance)| chance * UBig::from(tricks)));
        let variance = sum(cells().map(|(tricks, chance)| chance * (RBig::from(tricks) - &mean).sqr()));
        prop_assert_eq!(theory.moments, Some(Moments { mean: Fraction(mean), variance: Fraction(variance), error: None }));
    }
}
