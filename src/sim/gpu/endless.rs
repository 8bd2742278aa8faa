//! The shader of an endless race on a coin. A round is one step: it flips a coin in each of 64
//! lanes, matches the patterns, and counts the wins in the lanes that are `live`.

use super::program::{Program, emit};
use crate::{
    game::RaceSpec,
    sim::random::{Cut, ThrowMethod, Thrower},
};

pub(super) fn program(race: &RaceSpec) -> Program {
    let mut program = Program::default();
    let thrower = Thrower::new(race);
    program.starts_live = true;
    program.operations_per_round = 40 * (thrower.words + 1) + 8 * race.total_length();
    program.iterations_per_round = 8;
    // Without ties, the last player has won whatever the others have not.
    let counted = race.players() - usize::from(race.shortest() == race.longest());
    program.add_race(race.players(), counted);
    for prefix in Program::prefixes(race, 0) {
        program.keep(&prefix);
    }

    flip(&mut program, &thrower);
    program.step(race, 0, Some("thrown"));
    emit!(program, "total_0 = plus(total_0, Word(ones(live & thrown), 0u));");
    for player in 0..counted {
        emit!(program, "wins_0_{player} += ones(won_{player} & live);");
    }
    // Lanes that finish start again, lowest first, while games are unstarted. The others retire.
    emit!(
        program,
        "var retiring = ended & live;
        let finished = ones(retiring);
        if finished > unstarted {{
            for (; unstarted > 0u; unstarted--) {{ retiring ^= lowest_of(retiring); }}
            live ^= retiring;
        }} else {{
            unstarted -= finished;
        }}"
    );
    program
}

/// Defines `symbol_0`, `symbol_1` and `thrown`. A lane's bits of the words are the digits of a
/// number, and `reaches_k` has the lanes whose number is at least cut `k`. The first cut is between
/// tails and heads, and a lane that reaches a second stands still.
fn flip(program: &mut Program, thrower: &Thrower) {
    for place in 0..thrower.words {
        emit!(program, "let word_{place} = next(&fixed);");
    }
    for (number, cut) in thrower.cuts.iter().enumerate() {
        emit!(program, "var reaches_{number} = ALL;");
        for place in (0..thrower.words).rev() {
            emit!(
                program,
                "reaches_{number} {}= word_{place};",
                if cut.digit(place) { '&' } else { '|' }
            );
        }
    }
    if thrower.method == ThrowMethod::Refined {
        refine(program, &thrower.cuts[0], thrower.words);
    }
    let thrown = if thrower.method == ThrowMethod::StandStill { "~reaches_1" } else { "ALL" };
    emit!(
        program,
        "let thrown = {thrown}; let symbol_0 = ~reaches_0; let symbol_1 = reaches_0 & thrown;"
    );
}

/// Settles the lanes that are `level` with the cut after the main words, with words from the spare
/// generator.
fn refine(program: &mut Program, cut: &Cut, main_words: usize) {
    let half =
        |at: usize| (0..32).map(|bit| u32::from(cut.digit(32 * at + bit)) << bit).sum::<u32>();
    let halves: Vec<String> = (0..Cut::DIGITS / 32).map(|at| format!("{}u", half(at))).collect();
    program.helpers += &format!("var<private> cut_digits = array({});\n", halves.join(", "));
    let level: Vec<String> = (0..main_words)
        .map(|place| format!("{}word_{place}", if cut.digit(place) { "" } else { "~" }))
        .collect();
    emit!(
        program,
        "var level = {};
        for (var place = {main_words}u; has_any(level) && place < {}u; place++) {{
            let word = next(&spare);
            let digit = spread((cut_digits[place / 32u] >> (place % 32u)) & 1u);
            reaches_0 &= ~(level & digit & ~word);
            level &= ~(digit ^ word);
        }}",
        level.join(" & "),
        Cut::DIGITS
    );
}
