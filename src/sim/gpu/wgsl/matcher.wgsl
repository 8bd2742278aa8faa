// Finds who ends a game or a trick at each step, in all lanes at once.
//
// A pattern appears in the lanes where each of the last few rows has the pattern's symbol. That
// counts unless it reaches back to the step at which the lane's last game ended. For HTH:
//
//     done = symbols[2] & ~symbols[1] & symbols[0] & ~(ends[2] | ends[1])

// Bit k is the symbol k places before the last.
alias Pattern = vec2<u32>;

// Both arrays go back in time: entry k is for the step k before the newest.
struct Window {
    // The lanes that had symbol 1, which is heads or red.
    symbols: array<Row, LONGEST>,
    // The lanes in which a game ended.
    ends: array<Row, LONGEST + 1u>,
    // The lanes in any of `ends[1]` to `ends[SHORTEST - 1]`, where no pattern has had room yet.
    too_soon: Row,
}

// The lanes that ended a game in one round. It has at most `SHORTEST` steps, so none ends two.
struct Finishers {
    ended: Row,
    won: array<Row, PLAYERS>,
}

// All lanes if `bit` is 1, and none if it is 0.
fn spread(bit: u32) -> Row {
    return Row(0u - bit);
}

fn choose(lanes: Row, in_lanes: Row, elsewhere: Row) -> Row {
    return (in_lanes & lanes) | (elsewhere & ~lanes);
}

// A single race's patterns are constants, which the compiler folds into the code.
fn patterns_of(race: u32) -> array<Pattern, PLAYERS> {
    if IS_TABLE {
        return races[race].patterns;
    }
    return PATTERNS;
}

// As if a game had just ended in every lane.
fn empty_window() -> Window {
    var window = Window();
    window.ends[0] = ALL;
    return window;
}

// Gives a symbol to the lanes that are `moving`; the others stand still. Adds those that end a game
// to the `round`, and returns them.
fn match_step(
    window: ptr<function, Window>,
    round: ptr<function, Finishers>,
    patterns: array<Pattern, PLAYERS>,
    symbol: Row,
    moving: Row,
) -> Row {
    shift_in(window, symbol, moving);
    var done: array<Row, PLAYERS>;
    var ended = NONE;
    var tied = NONE;
    for (var player = 0u; player < PLAYERS; player++) {
        done[player] = moving & completed(window, patterns[player], LENGTHS[player]);
        // Two patterns of one length cannot end together.
        if SHORTEST < LONGEST {
            tied |= ended & done[player];
        }
        ended |= done[player];
    }
    for (var player = 0u; player < PLAYERS; player++) {
        round.won[player] |= done[player] & ~tied;
    }
    round.ended |= ended;
    window.ends[0] = choose(moving, ended, window.ends[0]);
    return ended;
}

// Leaves `ends[0]` for the caller.
fn shift_in(window: ptr<function, Window>, symbol: Row, moving: Row) {
    let old = *window;
    window.symbols[0] = choose(moving, symbol, old.symbols[0]);
    for (var back = 1u; back < LONGEST; back++) {
        window.symbols[back] = choose(moving, old.symbols[back - 1u], old.symbols[back]);
    }
    for (var back = 0u; back < LONGEST; back++) {
        window.ends[back + 1u] = choose(moving, old.ends[back], old.ends[back + 1u]);
    }
    // A lane has at most one end in the stretch, so it is flipped in once and out once.
    window.too_soon ^= moving & (window.ends[1] ^ window.ends[SHORTEST]);
}

// The lanes in which the pattern has just appeared, wholly since their last game.
fn completed(window: ptr<function, Window>, pattern: Pattern, length: u32) -> Row {
    var appears = ALL;
    // Oldest first, so that patterns which begin alike share their first operations.
    for (var age = 0u; age < LONGEST; age++) {
        const back = LONGEST - 1u - age;
        if back < length {
            let is_zero = (~pattern[back / 32u] >> (back % 32u)) & 1u;
            appears &= window.symbols[back] ^ spread(is_zero);
        }
    }
    var overlaps = window.too_soon;
    for (var back = SHORTEST; back < LONGEST; back++) {
        if back < length {
            overlaps |= window.ends[back];
        }
    }
    return appears & ~overlaps;
}
