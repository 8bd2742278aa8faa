// Deals by rejection, as in `random/dealing.rs`: a word is all the cards but the last, and is kept
// if the last can make up the reds.

// The kept words. An invocation's are `WORKGROUP` apart, so that neighbours use different banks.
var<workgroup> kept_words: array<vec2<u32>, LANES * WORKGROUP>;
// The row of card c is half c / 32 of entry c % 32.
var<private> square: array<vec2<u32>, 32>;
var<private> last_row: Row;

// Deals up to `wanted` decks, and returns how many. Invocations run in step, so waiting for the
// unluckiest to fill its lanes would cost more than scoring a few empty ones.
fn deal(wanted: u32) -> u32 {
    const IN_LOW_HALF = min(CARDS - 1u, 32u);
    let in_deck = vec2(lowest_lanes(IN_LOW_HALF), lowest_lanes(CARDS - 1u - IN_LOW_HALF));
    let first_slot = invocation % WORKGROUP;
    let end_slot = first_slot + wanted * WORKGROUP;
    var slot = first_slot;
    var tries = 0u;
    while tries < MOST_TRIES && slot < end_slot {
        for (var attempt = 0u; attempt < TRIES_AT_ONCE; attempt++) {
            if slot < end_slot {
                let word = next(&main_generator);
                let missing = RED - countOneBits(word.x & in_deck.x) - countOneBits(word.y & in_deck.y);
                // A word that is not kept is overwritten by the next.
                kept_words[slot] = word;
                slot += select(0u, WORKGROUP, missing < 2u);
            }
        }
        tries += TRIES_AT_ONCE;
    }

    for (var lane = 0u; lane < 32u; lane++) {
        square[lane] = kept_words[first_slot + lane * WORKGROUP];
    }
    transpose_square();
    // The last card is red where the others' reds are odd and `RED` is even, or the reverse.
    last_row = spread(RED % 2u);
    for (var after = 1u; after < CARDS; after++) {
        last_row ^= row_of_card(after - 1u);
    }
    return slot / WORKGROUP;
}

fn row_of_card(card: u32) -> Row {
    return select(square[card % 32u][card / 32u], last_row, card == CARDS - 1u);
}

// Turns each half from a deck an entry into a card an entry, by swapping blocks across the diagonal,
// with sides of 16, 8, 4, 2 and 1.
fn transpose_square() {
    for (var stage = 0u; stage < 5u; stage++) {
        const side = 16u >> stage;
        const low_blocks = vec2(ALL / ((1u << side) + 1u));
        for (var pair = 0u; pair < 16u; pair++) {
            const upper = pair + pair / side * side;
            let one = square[upper];
            let other = square[upper + side];
            square[upper] = (one & low_blocks) | ((other << vec2(side)) & ~low_blocks);
            square[upper + side] = ((one >> vec2(side)) & low_blocks) | (other & ~low_blocks);
        }
    }
}
