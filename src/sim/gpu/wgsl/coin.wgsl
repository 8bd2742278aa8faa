// Flips a coin in every lane, by the methods of `random/thrower.rs`.
//
// A lane's bits of a few words are the binary digits of a number from 0 to 1. The lane has heads if
// that reaches `HEADS_CUT`. Where `STANDS_STILL`, it has no flip if that reaches `STILL_CUT` too.

// Digit k is bit k % 32 of entry k / 32.
alias Cut = array<u32, CUT_DIGITS / 32u>;

struct Flip {
    heads: Row,
    // The lanes that do not stand still.
    thrown: Row,
}

fn flip() -> Flip {
    var words: array<Row, WORDS>;
    for (var place = 0u; place < WORDS; place++) {
        words[place] = next(&main_generator);
    }
    var flip = Flip(reaching(words, HEADS_CUT), ALL);
    if STANDS_STILL {
        flip.thrown = ~reaching(words, STILL_CUT);
    }
    if IS_REFINED {
        flip.heads &= ~falling_short_later(words);
    }
    return flip;
}

// The lanes whose digits so far are at least the cut's.
fn reaching(words: array<Row, WORDS>, cut: Cut) -> Row {
    var reaches = ALL;
    for (var from_last = 0u; from_last < WORDS; from_last++) {
        const place = WORDS - 1u - from_last;
        let digit = spread((cut[0] >> place) & 1u);
        reaches = choose(digit, reaches & words[place], reaches | words[place]);
    }
    return reaches;
}

// The lanes that are level with `HEADS_CUT` so far, and that the spare generator puts below it.
fn falling_short_later(words: array<Row, WORDS>) -> Row {
    var level = ALL;
    for (var place = 0u; place < WORDS; place++) {
        level &= ~(words[place] ^ spread((HEADS_CUT[0] >> place) & 1u));
    }
    var below = NONE;
    var place = WORDS;
    while has_any(level) && place < CUT_DIGITS {
        let word = next(&spare_generator);
        let digit = spread((HEADS_CUT[place / 32u] >> (place % 32u)) & 1u);
        below |= level & digit & ~word;
        level &= ~(digit ^ word);
        place++;
    }
    return below;
}
