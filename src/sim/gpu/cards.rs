//! The shader of the card game. A round deals a deck to each of 64 lanes, and scores it forwards,
//! so that no deck has to be stored. In outline, it is:
//!
//! ```text
//! for each card:
//!     turn it up in every lane, as `symbol_1` (red) and `symbol_0` (black)
//!     for each race: match the patterns, and award the trick in the lanes where one `ended`
//! for each race and player: count the lanes in which that player leads
//! ```
//!
//! The functions here do none of that themselves. Each writes the WGSL that does.

use super::program::{Program, emit};
use crate::{
    game::RaceSpec,
    sim::random::{Dealing, MAIN_DIGITS},
};

/// A whole number in every lane. Plane `k` is a word with bit `k` of each lane's number.
struct ShaderCounter {
    /// The names of the planes' variables, lowest first.
    planes: Vec<String>,
}

impl ShaderCounter {
    /// Declares a counter that starts at `value`, and has room for `most`.
    fn declare(program: &mut Program, name: &str, most: usize, value: usize) -> Self {
        let planes: Vec<String> =
            (0..=most.max(1).ilog2()).map(|bit| format!("{name}_{bit}")).collect();
        for (bit, plane) in planes.iter().enumerate() {
            emit!(program, "var {plane} = spread({}u);", value >> bit & 1);
        }
        Self { planes }
    }

    /// Adds 1 in `lanes` or, if not `up`, takes 1 off.
    fn count(&self, program: &mut Program, lanes: &str, up: bool) {
        emit!(program, "{{ var carry = {lanes};");
        for plane in &self.planes {
            emit!(program, "{plane} ^= carry; carry &= {}{plane};", if up { "~" } else { "" });
        }
        emit!(program, "}}");
    }

    /// Adds `other` in `lanes`.
    fn add(&self, program: &mut Program, other: &Self, lanes: &str) {
        emit!(program, "{{ var carry = NONE;");
        for (plane, added) in self.planes.iter().zip(&other.planes) {
            emit!(program, "{{ let either = {plane} ^ ({added} & {lanes});");
            emit!(
                program,
                "let sum = either ^ carry; \
                 carry = ({plane} & ~either) | (carry & either); {plane} = sum; }}"
            );
        }
        emit!(program, "}}");
    }

    /// Narrows `lanes` to those where this is the greater.
    fn keep_if_above(&self, program: &mut Program, other: &Self, lanes: &str) {
        emit!(program, "{{ var above = NONE;");
        for (ours, theirs) in self.planes.iter().zip(&other.planes) {
            emit!(program, "above ^= (above ^ {ours}) & ({ours} ^ {theirs});");
        }
        emit!(program, "{lanes} &= above; }}");
    }
}

/// One race's points and, when cards are counted, its pile.
struct Scores {
    points: Vec<ShaderCounter>,
    pile: Option<ShaderCounter>,
}

impl Scores {
    fn declare(program: &mut Program, race: &RaceSpec, number: usize, cards: usize) -> Self {
        program.add_race(race.players(), race.players());
        for prefix in Program::prefixes(race, number) {
            emit!(program, "var {prefix} = NONE;");
        }
        let by_cards = race.rules.score().counts_piles();
        let most = if by_cards { cards } else { race.most_tricks(cards) };
        let points = (0..race.players()).map(|player| {
            ShaderCounter::declare(program, &format!("points_{number}_{player}"), most, 0)
        });
        Self {
            points: points.collect(),
            pile: by_cards
                .then(|| ShaderCounter::declare(program, &format!("pile_{number}"), most, 0)),
        }
    }

    /// Scores one card: a trick's winner gets a point or, when cards are counted, the pile.
    fn award(&self, program: &mut Program) {
        let Some(pile) = &self.pile else {
            for (player, points) in self.points.iter().enumerate() {
                points.count(program, &format!("won_{player}"), true);
            }
            return;
        };
        pile.count(program, "ALL", true);
        for (player, points) in self.points.iter().enumerate() {
            points.add(program, pile, &format!("won_{player}"));
        }
        for plane in &pile.planes {
            emit!(program, "{plane} &= ~ended;");
        }
    }

    /// Gives each deck to the player with the most points. One who plays alone needs any point.
    fn count_winners(&self, program: &mut Program, number: usize) {
        for (player, points) in self.points.iter().enumerate() {
            emit!(program, "{{ var leads = dealt;");
            for (_, other) in self.points.iter().enumerate().filter(|(other, _)| *other != player) {
                points.keep_if_above(program, other, "leads");
            }
            if self.points.len() == 1 {
                emit!(program, "leads &= {};", points.planes.join(" | "));
            }
            emit!(program, "wins_{number}_{player} += ones(leads); }}");
        }
    }
}

/// The shader that plays all of `races` on the same decks.
pub(super) fn program(
    races: &[RaceSpec],
    red: usize,
    black: usize,
    counts_tricks: bool,
) -> Program {
    let mut program = Program::default();
    let cards = red + black;
    let planes = cards.ilog2() as usize + 2;
    let symbols = races.iter().map(RaceSpec::total_length).sum::<usize>();
    program.helpers = format!("const RED = {red}u;\nconst CARDS = {cards}u;\n");
    program.operations_per_round =
        20_000 + cards * (500 + 150 * planes + (6 + 4 * planes) * symbols);
    program.iterations_per_round = 2000 + 8 * cards;

    emit!(
        program,
        "let decks = min(unstarted, 64u); let dealt = lowest_lanes(decks); unstarted -= decks;"
    );
    let scores: Vec<Scores> = races
        .iter()
        .enumerate()
        .map(|(number, race)| Scores::declare(&mut program, race, number, cards))
        .collect();
    begin_loop_over_cards(&mut program, red, black);
    emit!(program, "let symbol_0 = ~symbol_1;");
    for (number, (race, scores)) in races.iter().zip(&scores).enumerate() {
        emit!(program, "{{");
        program.step(race, number, None);
        scores.award(&mut program);
        if counts_tricks {
            emit!(program, "total_{number} = plus(total_{number}, Word(ones(ended & dealt), 0u));");
        }
        emit!(program, "}}");
    }
    emit!(program, "}}");
    for (number, scores) in scores.iter().enumerate() {
        scores.count_winners(&mut program, number);
    }
    program
}

/// Opens the loop over the cards that are `left`, and defines `symbol_1` in it. The caller closes
/// the loop.
fn begin_loop_over_cards(program: &mut Program, red: usize, black: usize) {
    match Dealing::of(red, black) {
        Dealing::ByRejection => {
            program.helpers += include_str!("rejection.wgsl");
            emit!(
                program,
                "var square: array<Word, 64>; deal_by_rejection(&fixed, &square, decks);"
            );
            emit!(
                program,
                "for (var left = CARDS; left > 0u; left--) {{ let symbol_1 = square[CARDS - left];"
            );
        }
        Dealing::CardByCard => {
            let reds = ShaderCounter::declare(program, "reds", red + black, red);
            emit!(program, "for (var left = CARDS; left > 0u; left--) {{");
            turn_card(program, &reds);
        }
    }
}

/// Defines `symbol_1`, as the CPU does. Non-restoring division gives the binary digits of `reds`
/// over the cards `left`. A lane is `open` until a random word has a 1 in it, and its card is then
/// that word's digit.
fn turn_card(program: &mut Program, reds: &ShaderCounter) {
    let sign = reds.planes.len();
    emit!(program, "var symbol_1 = NONE; var open = ALL; var digit = ALL; var rest_{sign} = NONE;");
    for (bit, plane) in reds.planes.iter().enumerate() {
        emit!(program, "var rest_{bit} = {plane};");
    }
    for _ in 0..MAIN_DIGITS {
        emit!(program, "{{ var doubled = NONE; var carry = digit;");
        for bit in 0..=sign {
            emit!(
                program,
                "{{ let either = doubled ^ digit ^ spread((left >> {bit}u) & 1u); \
                 let sum = either ^ carry;"
            );
            emit!(
                program,
                "carry = (doubled & ~either) | (carry & either); \
                 doubled = rest_{bit}; rest_{bit} = sum; }}"
            );
        }
        emit!(
            program,
            "digit = ~rest_{sign}; let word = next(&fixed); \
             symbol_1 |= open & word & digit; open &= ~word; }}"
        );
    }
    settle_open_lanes(program, reds);
    reds.count(program, "symbol_1", false);
}

/// Turns the card in each lane that is still `open`, lowest first, as `settle_card` does.
fn settle_open_lanes(program: &mut Program, reds: &ShaderCounter) {
    let value: Vec<String> = reds
        .planes
        .iter()
        .enumerate()
        .map(|(bit, plane)| format!("(u32(has_any({plane} & lane)) << {bit}u)"))
        .collect();
    emit!(
        program,
        "while has_any(open) {{
            let lane = lowest_of(open);
            let reds = {};
            let remainder = select((reds << {MAIN_DIGITS}u) % left, left, reds == left);
            let candidate = next(&spare).y >> countLeadingZeros(left);
            symbol_1 |= lane & spread(u32(candidate < remainder));
            open ^= lane & spread(u32(candidate < left));
        }}",
        value.join(" | ")
    );
}
