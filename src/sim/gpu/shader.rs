//! Which files and constants make a game's shader, and what a turn of it costs.

use super::{records::pattern_bits, source::Source};
use crate::{
    game::{Game, RaceSpec, SourceKind},
    sim::random::{Cut, Dealing, MAIN_DIGITS, ThrowMethod, Thrower, words_per_deck},
};

pub(super) const WORKGROUP: usize = 64;
/// Mesa's software driver silently leaves every loop once an invocation has done 65,535 iterations
/// (`LP_MAX_TGSI_LOOP_ITERATIONS`). The shader reports it if this margin ever proves too small.
pub(super) const MOST_SOFTWARE_ITERATIONS: usize = 48_000;

/// A turn of an endless race is unrolled to about this many operations, if a step has no more.
const UNROLLED_OPERATIONS: usize = 1000;
/// Longer rounds save next to nothing, and take longer to compile.
const LONGEST_ROUND: usize = 16;
/// What a generator's word costs.
const WORD_OPERATIONS: usize = 24;
/// One deal serves at most this many races. By then dealing is a twentieth of the work, and more
/// slices fill a card sooner.
const LARGEST_SLICE: usize = 128;
/// Rejection tries this many words between two looks at whether to go on.
const TRIES_AT_ONCE: usize = 8;
/// It gives up once it should have kept this many decks, for 32 lanes. An empty lane wastes more
/// in a table, where scoring is most of the work.
const DECKS_TRIED_FOR: f64 = 31.0;
const DECKS_TRIED_FOR_IN_A_TABLE: f64 = 40.0;

#[derive(Debug)]
pub(super) struct Shader {
    pub source: Source,
    pub layout: Layout,
}

/// How a shader shares out its work, and what that takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// The invocations that one unit takes, each for a slice of the races.
    pub slices: usize,
    /// The bytes of `scratch` that one invocation needs.
    pub scratch_bytes: usize,
    /// Upper estimates, by which dispatches are kept short.
    pub operations_per_turn: usize,
    pub iterations_per_turn: usize,
}

impl Shader {
    pub fn of(game: &Game, has_64_bit_integers: bool) -> Self {
        // A table's races differ only in their patterns' symbols, so the first stands for all.
        let race = game.race(&game.lineups().next().unwrap_or_default());
        let mut source = Source::default();
        source.add_file(include_str!("wgsl/main.wgsl"));
        source.add_file(if has_64_bit_integers {
            include_str!("wgsl/long_native.wgsl")
        } else {
            include_str!("wgsl/long_halves.wgsl")
        });
        source.add_file(include_str!("wgsl/generator.wgsl"));
        add_matcher(&mut source, &race);
        let layout = match game.rules().source_kind() {
            SourceKind::Independent(_) => add_endless(&mut source, game, &race),
            SourceKind::Markov(_) => unreachable!("a memory is an obstacle"),
            SourceKind::Deck { red, black } => add_cards(&mut source, game, &race, red, black),
        };
        source.define("IS_TABLE", game.is_table());
        source.define_number("RACES", game.race_count());
        source.define_number("SLICE", game.race_count().div_ceil(layout.slices));
        source.define_number("WORKGROUP", WORKGROUP);
        Self { source, layout }
    }
}

fn add_matcher(source: &mut Source, race: &RaceSpec) {
    source.add_file(include_str!("wgsl/matcher.wgsl"));
    source.define_number("PLAYERS", race.players());
    source.define_number("SHORTEST", race.shortest());
    source.define_number("LONGEST", race.longest());
    source
        .define_array("LENGTHS", race.patterns.iter().map(|pattern| format!("{}u", pattern.len())));
    let patterns = race.patterns.iter().map(|pattern| pattern_bits(pattern));
    source.define_array(
        "PATTERNS",
        patterns.map(|bits| format!("Pattern({}u, {}u)", bits as u32, bits >> 32)),
    );
}

/// What matching one step costs, in rows of 64 lanes.
fn matching_operations(race: &RaceSpec) -> usize {
    2 * race.total_length() + 8 * race.players()
}

fn add_endless(source: &mut Source, game: &Game, race: &RaceSpec) -> Layout {
    source.add_file(include_str!("wgsl/rows_of_64.wgsl"));
    source.add_file(include_str!("wgsl/endless.wgsl"));
    let thrower = Thrower::new(race);
    add_coin(source, &thrower);

    let step_operations = WORD_OPERATIONS * thrower.words + matching_operations(race);
    let most_steps = (UNROLLED_OPERATIONS / step_operations).clamp(1, LONGEST_ROUND);
    let round = race.shortest().min(most_steps);
    let rounds = most_steps / round;
    source.define_number("ROUND", round);
    source.define_number("ROUNDS", rounds);
    // The careful loop has a loop within it, and so has a refined flip.
    let step_iterations = if thrower.method == ThrowMethod::Refined { 8 } else { 2 };
    Layout {
        // Each race has flips of its own, so they have nothing to share.
        slices: game.race_count(),
        scratch_bytes: 0,
        operations_per_turn: rounds * round * step_operations,
        iterations_per_turn: rounds * round * step_iterations,
    }
}

fn add_coin(source: &mut Source, thrower: &Thrower) {
    source.add_file(include_str!("wgsl/coin.wgsl"));
    source.define_number("WORDS", thrower.words);
    source.define("STANDS_STILL", thrower.method == ThrowMethod::StandStill);
    source.define("IS_REFINED", thrower.method == ThrowMethod::Refined);
    source.define_number("CUT_DIGITS", Cut::DIGITS);
    let last = thrower.cuts.len() - 1;
    for (name, cut) in [("HEADS_CUT", thrower.cuts[0]), ("STILL_CUT", thrower.cuts[last])] {
        let entry = |at: usize| (0..32).map(move |bit| u32::from(cut.digit(32 * at + bit)) << bit);
        let entries = (0..Cut::DIGITS / 32).map(|at| format!("{}u", entry(at).sum::<u32>()));
        source.define_array(name, entries);
    }
}

/// What a way of dealing asks of the scorer, and what one deal costs.
struct Dealer {
    /// Whether the rows are in registers, which only unrolled code can index.
    needs_unrolling: bool,
    /// The largest number that its own counters hold.
    largest_count: usize,
    scratch_bytes: usize,
    operations: usize,
    iterations: usize,
}

fn add_cards(
    source: &mut Source,
    game: &Game,
    race: &RaceSpec,
    red: usize,
    black: usize,
) -> Layout {
    source.add_file(include_str!("wgsl/cards.wgsl"));
    source.add_file(include_str!("wgsl/counter.wgsl"));
    let cards = red + black;
    source.define_number("RED", red);
    source.define_number("CARDS", cards);
    let dealer = match Dealing::of(red, black) {
        Dealing::ByRejection => add_rejection(source, words_per_deck(red, black), game.is_table()),
        Dealing::CardByCard => add_card_by_card(source, cards, game.is_table()),
    };

    let by_cards = race.rules.score().counts_piles();
    let most_points = if by_cards { cards } else { race.most_tricks(cards) };
    // One plane more than the largest number needs is for its sign.
    let planes = most_points.max(dealer.largest_count).max(1).ilog2() as usize + 2;
    let round = race.shortest().min(if dealer.needs_unrolling { LONGEST_ROUND } else { 4 });
    let looped_rounds = if dealer.needs_unrolling { 0 } else { cards / round };
    source.define("BY_CARDS", by_cards);
    source.define_number("PLANES", planes);
    source.define_number("CONTENDERS", race.players().max(2));
    source.define_number("ROUND", round);
    source.define_number("LOOPED_CARDS", looped_rounds * round);
    source.define_number("UNROLLED_ROUNDS", cards.div_ceil(round) - looped_rounds);

    let race_iterations = looped_rounds + 3;
    let largest_slice = (MOST_SOFTWARE_ITERATIONS - dealer.iterations) / race_iterations;
    let slices = game.race_count().div_ceil(largest_slice.clamp(1, LARGEST_SLICE));
    let slice = game.race_count().div_ceil(slices);
    let race_operations = cards * (matching_operations(race) + 6 * planes * race.players() / round);
    Layout {
        slices,
        scratch_bytes: dealer.scratch_bytes,
        operations_per_turn: dealer.operations + slice * race_operations,
        iterations_per_turn: dealer.iterations + slice * race_iterations,
    }
}

fn add_rejection(source: &mut Source, words_per_deck: f64, is_table: bool) -> Dealer {
    source.add_file(include_str!("wgsl/rows_of_32.wgsl"));
    source.add_file(include_str!("wgsl/rejection.wgsl"));
    let decks = if is_table { DECKS_TRIED_FOR_IN_A_TABLE } else { DECKS_TRIED_FOR };
    let most_tries = (decks * words_per_deck) as usize;
    source.define_number("MOST_TRIES", most_tries);
    source.define_number("TRIES_AT_ONCE", TRIES_AT_ONCE);
    Dealer {
        needs_unrolling: true,
        largest_count: 0,
        scratch_bytes: 0,
        operations: most_tries * WORD_OPERATIONS + 1000,
        iterations: most_tries / TRIES_AT_ONCE + 4,
    }
}

fn add_card_by_card(source: &mut Source, cards: usize, is_table: bool) -> Dealer {
    source.add_file(include_str!("wgsl/rows_of_64.wgsl"));
    source.add_file(include_str!("wgsl/card_by_card.wgsl"));
    source.define_number("MAIN_DIGITS", MAIN_DIGITS);
    let division = 6 * (cards.ilog2() as usize + 2);
    Dealer {
        needs_unrolling: false,
        largest_count: cards,
        scratch_bytes: if is_table { 8 * cards } else { 0 },
        operations: cards * (MAIN_DIGITS * (WORD_OPERATIONS + division) + 300),
        iterations: 8 * cards,
    }
}
