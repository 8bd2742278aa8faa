//! The shader of the card game. A round deals a deck to each of 64 lanes, and scores it forwards,
//! so that no deck has to be stored.

use super::program::{Program, emit};
use crate::{
    game::RaceSpec,
    sim::random::{Dealing, MAIN_DIGITS},
};

/// A whole number in every lane, as the names of its bit planes.
struct Counter(Vec<String>);

impl Counter {
    fn declare(program: &mut Program, name: &str, most: usize, value: usize) -> Self {
        let planes: Vec<String> =
            (0..=most.max(1).ilog2()).map(|bit| format!("{name}_{bit}")).collect();
        for (bit, plane) in planes.iter().enumerate() {
            emit!(program, "var {plane} = spread({}u);", value >> bit & 1);
        }
        Self(planes)
    }

    /// Adds 1 in `lanes` or, if not `up`, takes 1 off.
    fn count(&self, program: &mut Program, lanes: &str, up: bool) {
        emit!(program, "{{ var carry = {lanes};");
        for plane in &self.0 {
            emit!(program, "{plane} ^= carry; carry &= {}{plane};", if up { "~" } else { "" });
        }
        emit!(program, "}}");
    }

    fn add(&self, program: &mut Program, other: &Self, lanes: &str) {
        emit!(program, "{{ var carry = NONE;");
        for (plane, added) in self.0.iter().zip(&other.0) {
            emit!(program, "{{ let either = {plane} ^ ({added} & {lanes});");
            emit!(
                program,
                "let sum = either ^ carry; carry = ({plane} & ~either) | (carry & either); {plane} = sum; }}"
            );
        }
        emit!(program, "}}");
    }

    /// Narrows `lanes` to those where this is the greater.
    fn keep_if_above(&self, program: &mut Program, other: &Self, lanes: &str) {
        emit!(program, "{{ var above = NONE;");
        for (ours, theirs) in self.0.iter().zip(&other.0) {
            emit!(program, "above ^= (above ^ {ours}) & ({ours} ^ {theirs});");
        }
        emit!(program, "{lanes} &= above; }}");
    }
}

/// One race's points and, when cards are counted, its pile.
struct Scores {
    points: Vec<Counter>,
    pile: Option<Counter>,
}

impl Scores {
    fn declare(program: &mut Program, race: &RaceSpec, number: usize, cards: usize) -> Self {
        program.add_race(race.players(), race.players());
        Program::prefixes(race, number)
            .iter()
            .for_each(|prefix| emit!(program, "var {prefix} = NONE;"));
        let by_cards = race.rules.score().counts_piles();
        let most = if by_cards { cards } else { race.most_tricks(cards) };
        let points = (0..race.players())
            .map(|player| Counter::declare(program, &format!("points_{number}_{player}"), most, 0));
        Self {
            points: points.collect(),
            pile: by_cards.then(|| Counter::declare(program, &format!("pile_{number}"), most, 0)),
        }
    }

    fn award(&self, program: &mut Program) {
        let Some(pile) = &self.pile else {
            return self.points.iter().zip(0..).for_each(|(points, player)| {
                points.count(program, &format!("won_{player}"), true)
            });
        };
        pile.count(program, "ALL", true);
        self.points
            .iter()
            .zip(0..)
            .for_each(|(points, player)| points.add(program, pile, &format!("won_{player}")));
        pile.0.iter().for_each(|plane| emit!(program, "{plane} &= ~ended;"));
    }

    fn count_winners(&self, program: &mut Program, number: usize) {
        for (player, points) in self.points.iter().enumerate() {
            emit!(program, "{{ var leads = dealt;");
            for (_, other) in self.points.iter().enumerate().filter(|(other, _)| *other != player) {
                points.keep_if_above(program, other, "leads");
            }
            if self.points.len() == 1 {
                emit!(program, "leads &= {};", points.0.join(" | "));
            }
            emit!(program, "wins_{number}_{player} += ones(leads); }}");
        }
    }
}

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
    program.operations_a_round = 20_000 + cards * (500 + 150 * planes + (6 + 4 * planes) * symbols);
    program.iterations_a_round = 2000 + 8 * cards;

    emit!(
        program,
        "let decks = min(unstarted, 64u); let dealt = lowest_lanes(decks); unstarted -= decks;"
    );
    let scores: Vec<Scores> = races
        .iter()
        .enumerate()
        .map(|(number, race)| Scores::declare(&mut program, race, number, cards))
        .collect();
    if Dealing::of(red, black) == Dealing::ByRejection {
        program.helpers += include_str!("rejection.wgsl");
        emit!(program, "var square: array<Word, 64>; deal_by_rejection(&fixed, &square, decks);");
        emit!(
            program,
            "for (var left = CARDS; left > 0u; left--) {{ let symbol_1 = square[CARDS - left];"
        );
    } else {
        let reds = Counter::declare(&mut program, "reds", cards, red);
        emit!(program, "for (var left = CARDS; left > 0u; left--) {{");
        turn_card(&mut program, &reds);
    }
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
    scores
        .iter()
        .enumerate()
        .for_each(|(number, scores)| scores.count_winners(&mut program, number));
    program
}

/// Defines `symbol_1` by non-restoring division of `reds` by the cards `left`, as the CPU does.
fn turn_card(program: &mut Program, reds: &Counter) {
    let sign = reds.0.len();
    emit!(program, "var symbol_1 = NONE; var open = ALL; var digit = ALL; var rest_{sign} = NONE;");
    reds.0.iter().enumerate().for_each(|(bit, plane)| emit!(program, "var rest_{bit} = {plane};"));
    for _ in 0..MAIN_DIGITS {
        emit!(program, "{{ var doubled = NONE; var carry = digit;");
        for bit in 0..=sign {
            emit!(
                program,
                "{{ let either = doubled ^ digit ^ spread((left >> {bit}u) & 1u); let sum = either ^ carry;"
            );
            emit!(
                program,
                "carry = (doubled & ~either) | (carry & either); doubled = rest_{bit}; rest_{bit} = sum; }}"
            );
        }
        emit!(
            program,
            "digit = ~rest_{sign}; let word = next(&fixed); symbol_1 |= open & word & digit; open &= ~word; }}"
        );
    }
    let value: Vec<String> = reds
        .0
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
    reds.count(program, "symbol_1", false);
}
