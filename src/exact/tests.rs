//! The exact methods against independent ones: the Markov chain, and playing every sequence.

use dashu_int::UBig;
use proptest::prelude::*;

use super::*;
use crate::{
    game::{
        Scorer, Setup, Source, SourceKind,
        testing::{endless_races, finite_races, new_races, races, seeded, sequences},
    },
    numbers::formula::{Formula, FormulaInZ, Polynomial},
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
    let SourceKind::Independent(weights) = race.rules.source_kind() else { unreachable!() };
    let of_symbol = weights.chances();
    let mut moves = vec![vec![RBig::ZERO; size]; size];
    let mut exits = vec![vec![RBig::ZERO; size]; race.players() + 1];
    for (from, window) in windows.iter().enumerate() {
        for symbol in 0..race.rules.symbol_count() as u8 {
            let seen = [&window[..], &[symbol]].concat();
            let chance = &of_symbol[usize::from(symbol)].0;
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

/// Every sequence of `steps`, each step a symbol of every coin, with the chance of that sequence.
fn every_sequence(race: &RaceSpec, steps: usize) -> Vec<(Vec<u8>, RBig)> {
    let coins = race.coins();
    let weights = race.rules.throw_weights();
    let weight_of = |symbols: &[u8]| match (race.rules.source_kind(), &weights) {
        (SourceKind::Deck { red, .. }, _) => {
            RBig::from(u8::from(symbols.iter().filter(|&&card| card == 1).count() == red))
        }
        (_, weights) => {
            let weights = weights.as_ref().unwrap();
            let chance = |at: usize| {
                let row = &weights.rows
                    [at.checked_sub(coins).map_or(0, |last| weights.row_after(symbols[last]))];
                Fraction::new(row[usize::from(symbols[at])].clone(), row.iter().sum::<UBig>()).0
            };
            (0..symbols.len()).fold(RBig::ONE, |product, at| product * chance(at))
        }
    };
    let all = sequences(race.rules.symbol_count(), (steps * coins) as u32);
    let all = all.map(|symbols| Vec::from_iter(symbols.into_iter().map(|symbol| symbol as u8)));
    let weighted = Vec::from_iter(all.map(|symbols| (weight_of(&symbols), symbols)));
    let total = sum(weighted.iter().map(|(weight, _)| weight.clone()));
    weighted.into_iter().map(|(weight, symbols)| (symbols, weight / &total)).collect()
}

/// The most steps of which every sequence can be played quickly.
fn playable_steps(race: &RaceSpec) -> usize {
    5000usize.ilog(race.rules.symbol_count().pow(race.coins() as u32)) as usize
}

fn few_sequences(games: impl Strategy<Value = Game>) -> impl Strategy<Value = Game> {
    games.prop_filter("few sequences", |game| {
        game.rules().horizon() <= Some(playable_steps(&game.everyone()))
    })
}

/// The chance of each outcome with each number of tricks, by playing every sequence.
fn brute_force(race: &RaceSpec) -> Vec<Vec<RBig>> {
    let horizon = race.rules.horizon().unwrap();
    let mut chances = vec![vec![RBig::ZERO; race.most_tricks(horizon) + 1]; race.players() + 1];
    for (symbols, chance) in every_sequence(race, horizon) {
        let mut scorer = Scorer::new(race);
        symbols.chunks(race.coins()).for_each(|step| _ = scorer.push_each(step));
        chances[scorer.outcome()][scorer.tricks() as usize] += chance;
    }
    chances
}

/// For each outcome of an endless race, its chance at each length from 0 to `steps`.
fn endings_by_brute_force(race: &RaceSpec, steps: usize) -> Vec<Vec<RBig>> {
    let mut chances = vec![vec![RBig::ZERO; steps + 1]; race.players() + 1];
    for (symbols, chance) in every_sequence(race, steps) {
        let mut scorer = Scorer::new(race);
        if let Some(last) =
            symbols.chunks(race.coins()).position(|step| scorer.push_each(step) != 0)
        {
            chances[scorer.outcome()][last + 1] += chance;
        }
    }
    chances
}

/// A generating function's numerator and denominator.
fn polynomials_of(function: &FormulaInZ) -> [Polynomial; 2] {
    let json = serde_json::to_value(function).unwrap();
    let term =
        |term: &serde_json::Value| term.as_str().unwrap().parse::<dashu_int::IBig>().unwrap();
    ["numerator", "denominator"]
        .map(|part| Polynomial::new(json[part].as_array().unwrap().iter().map(term)))
}

/// The first terms of a ratio's power series.
fn series([above, below]: &[Polynomial; 2], terms: usize) -> Vec<RBig> {
    let term = |polynomial: &Polynomial, power: usize| {
        RBig::from(polynomial.coefficients().get(power).cloned().unwrap_or_default())
    };
    let mut series: Vec<RBig> = Vec::new();
    for power in 0..terms {
        let known = sum((0..power).map(|earlier| &series[earlier] * term(below, power - earlier)));
        series.push((term(above, power) - known) / term(below, 0));
    }
    series
}

fn derivative([above, below]: &[Polynomial; 2]) -> [Polynomial; 2] {
    [&(&above.derivative() * below) - &(above * &below.derivative()), below * below]
}

fn at_one(ratio: &[Polynomial; 2]) -> RBig {
    let [above, below] = ratio.each_ref().map(|polynomial| polynomial.scaled_at(&RBig::ONE));
    RBig::from_parts_signed(above, below)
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
        let length = found.length.unwrap();
        prop_assert_eq!(at(&length.mean), moments.mean);
        prop_assert_eq!(at(&length.variance), moments.variance);
        let solved = endless::solve(&RaceSpec { rules: &rules, ..fair.everyone() }, &workers).unwrap();
        prop_assert_eq!(Vec::from_iter(length.mean_by_outcome.iter().map(|mean| mean.as_ref().map(at))), solved.mean_lengths);
        let first = &fair.encoded_patterns()[0];
        prop_assert_eq!(at(&found.waiting_times[0]), ConwaySolver::new(&rules).waiting_time(first));
        let shares = shares::Shares::of(&fair.everyone(), 1, &workers).unwrap();
        prop_assert_eq!(&shares.chances_at(&heads.0), &by_window[0].1);
    }

    #[test]
    fn the_length_law_has_conways_chances_and_mean(game in endless_races(4, 7)) {
        let theory = Theory::of(&game, Detail::LawsByOutcome, &Workers::alone()).unwrap();
        for (law, chance) in theory.laws_by_outcome.unwrap().iter().zip(&theory.chances[0]) {
            prop_assert!((law.between(0.0, f64::INFINITY) - chance.to_f64()).abs() < 1e-10);
        }
        let law = theory.law.unwrap();
        prop_assert!((law.mean() / theory.moments.unwrap().mean.to_f64() - 1.0).abs() < 1e-9);
    }

    #[test]
    fn counting_equals_playing_every_sequence(game in prop_oneof![finite_races(4, 3, 8).boxed(), few_sequences(new_races(3, 3, Some(7))).boxed()]) {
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

proptest! {
    #![proptest_config(seeded(150))]

    /// The series ties the generating functions to the rules, and their derivatives give the rest.
    #[test]
    fn endless_values_follow_from_playing_every_sequence(
        game in prop_oneof![1 => endless_races(3, 4).boxed(), 3 => new_races(3, 3, None).boxed()],
    ) {
        let race = game.everyone();
        let workers = Workers::alone();
        let functions = Vec::from_iter(generating_functions(&game, &workers).unwrap().iter().map(polynomials_of));
        let steps = playable_steps(&race).min(8);
        let theory = Theory::of(&game, Detail::LawsByOutcome, &workers).unwrap();
        let mut falling_square = RBig::ZERO;
        for (outcome, played) in endings_by_brute_force(&race, steps).into_iter().enumerate() {
            let function = &functions[outcome];
            prop_assert_eq!(&series(function, steps + 1), &played);
            let chance = at_one(function);
            prop_assert_eq!(&theory.chances[0][outcome].0, &chance);
            let mean_length = (!chance.is_zero()).then(|| Fraction(at_one(&derivative(function)) / chance));
            prop_assert_eq!(&theory.mean_lengths[outcome], &mean_length);
            falling_square += at_one(&derivative(&derivative(function)));
            for law in theory.laws_by_outcome.iter().map(|laws| &laws[outcome]) {
                let last = law.between(steps as f64, steps as f64 + 1.0);
                prop_assert!((last - played[steps].to_f64().value()).abs() < 1e-12);
            }
        }
        let mean = sum(functions.iter().map(|function| at_one(&derivative(function))));
        let variance = Fraction(falling_square + &mean - mean.sqr());
        prop_assert_eq!(theory.moments, Some(Moments { mean: Fraction(mean), variance, error: None }));
    }

    #[test]
    fn the_chain_equals_conway_from_every_state(game in endless_races(4, 5)) {
        let race = game.everyone();
        let by_conway = RaceGraph::new(&game).unwrap().states.into_iter().map(|state| state.chances);
        prop_assert_eq!(chain::chances_from_each_state(&race, &Workers::alone()).unwrap(), Vec::from_iter(by_conway));
    }

    #[test]
    fn formulas_of_new_kinds_equal_their_numbers(
        heads in 1..97u8, own in any::<bool>(), players in prop::collection::btree_set("[HT?]{1,3}(\\+[HT]{2,4})?", 1..=3),
    ) {
        let heads = Fraction::new(heads, 97u8);
        let setup = Setup::new().own_coins(own);
        let workers = Workers::alone();
        let Ok(fair) = setup.race(&players) else { return Ok(()) };
        let biased = setup.source(Source::Coin { heads: heads.clone() }).race(&players).unwrap();
        let theory = Theory::of(&biased, Detail::Moments, &workers).unwrap();
        let found = ClosedForms::work_out(fair, &workers).unwrap();
        let at = |formula: &Formula| Fraction(formula.at(&heads.0).unwrap());
        let length = found.length.unwrap();
        prop_assert_eq!(&Vec::from_iter(found.chances[0].iter().map(at)), &theory.chances[0]);
        prop_assert_eq!(Vec::from_iter(found.waiting_times.iter().map(|wait| Some(at(wait)))), theory.waiting_times);
        prop_assert_eq!(Some(Moments { mean: at(&length.mean), variance: at(&length.variance), error: None }), theory.moments);
        prop_assert_eq!(Vec::from_iter(length.mean_by_outcome.iter().map(|mean| mean.as_ref().map(at))), theory.mean_lengths);
    }

    #[test]
    fn one_count_gives_the_chances_at_each_length(
        game in prop_oneof![finite_races(3, 3, 14).boxed(), new_races(3, 3, Some(9)).boxed()],
    ) {
        let race = game.everyone();
        let workers = Workers::alone();
        let Some(most) = game.rules().flips() else { return Ok(()) };
        let setup = Setup::new().source(race.rules.source().clone()).score(race.rules.score()).own_coins(race.rules.own_coins());
        let alone = |flips: usize| chances(&setup.clone().flips(flips).race(game.patterns()).unwrap().everyone(), &workers).unwrap();
        let together = count::chances_at_each_length(&race, 1, &workers).unwrap();
        prop_assert_eq!(together, ((1..=most).map(alone).collect(), None));
    }
}

#[test]
fn a_prime_that_divides_a_pivot_is_passed_over() {
    // The first prime above 2^62.
    let heads = Fraction::new(1u8, (1u64 << 62) + 135);
    let game =
        Setup::new().source(Source::Coin { heads: heads.clone() }).race(["H?", "T?"]).unwrap();
    assert_eq!(chances(&game.everyone(), &Workers::alone()).unwrap()[0], heads);
}
