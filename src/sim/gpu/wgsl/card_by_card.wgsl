// Deals card by card, as in `random/dealing.rs`. A single race scores each card as it is turned. A
// table's races need it again and again, so its rows are put in `scratch`.

var<private> reds_left: Counter;

// Every lane gets a deck, however few are `wanted`.
fn deal(wanted: u32) -> u32 {
    reds_left = counter_of(RED);
    if IS_TABLE {
        var card = 0u;
        while card < CARDS {
            scratch[card * dispatch.invocations + invocation] = turn_card(CARDS - card);
            card++;
        }
    }
    return wanted;
}

fn row_of_card(card: u32) -> Row {
    if IS_TABLE {
        return scratch[card * dispatch.invocations + invocation];
    }
    return turn_card(CARDS - card);
}

// Non-restoring division gives the binary digits of the reds left over the cards left. A lane is
// open until a random word has a 1 in it, and is then red if that word's digit is 1.
fn turn_card(cards_left: u32) -> Row {
    var red = NONE;
    var open = ALL;
    var rest = reds_left;
    var digit = ALL;
    for (var place = 0u; place < MAIN_DIGITS; place++) {
        rest = changed_by(doubled(rest), counter_of(cards_left), ALL, digit);
        // The top plane is the sign.
        digit = ~rest[PLANES - 1u];
        let word = next(&main_generator);
        red |= open & word & digit;
        open &= ~word;
    }
    red |= settle(open, cards_left);
    reds_left = changed_by(reds_left, counter_of(1u), red, red);
    return red;
}

fn doubled(counter: Counter) -> Counter {
    var twice = Counter();
    for (var plane = 1u; plane < PLANES; plane++) {
        twice[plane] = counter[plane - 1u];
    }
    return twice;
}

// Which of the lanes that are still open are red. Lowest first, they ask the spare generator, as
// `settle_card` does.
fn settle(still_open: Row, cards_left: u32) -> Row {
    var red = NONE;
    var open = still_open;
    while has_any(open) {
        let lane = open ^ without_lowest(open);
        var reds = 0u;
        for (var plane = 0u; plane < PLANES; plane++) {
            reds |= u32(has_any(reds_left[plane] & lane)) << plane;
        }
        let remainder = select((reds << MAIN_DIGITS) % cards_left, cards_left, reds == cards_left);
        let candidate = next(&spare_generator).y >> countLeadingZeros(cards_left);
        red |= lane & spread(u32(candidate < remainder));
        open ^= lane & spread(u32(candidate < cards_left));
    }
    return red;
}
