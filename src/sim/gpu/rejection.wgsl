// Takes words until `decks` are kept, and turns them from a deck a word into a card a word.
fn deal_by_rejection(generator: ptr<function, Generator>, square: ptr<function, array<Word, 64>>, decks: u32) {
    var kept = 0u;
    while kept < decks {
        // A word is all the cards but the last. It is kept if the last can make up the reds.
        let word = next(generator) & lowest_lanes(CARDS - 1u);
        let missing = RED - ones(word);
        (*square)[kept] = word | (spread(missing) & lowest_lanes(CARDS) & ~lowest_lanes(CARDS - 1u));
        kept += u32(missing < 2u);
    }
    // Transposes the square by swapping blocks across its diagonal, with sides of 32, 16, ... 1.
    for (var upper = 0u; upper < 32u; upper++) {
        let a = (*square)[upper];
        let b = (*square)[upper + 32u];
        (*square)[upper] = Word(a.x, b.x);
        (*square)[upper + 32u] = Word(a.y, b.y);
    }
    var low_halves = 0xffffu;
    for (var side = 16u; side > 0u; side /= 2u) {
        for (var pair = 0u; pair < 32u; pair++) {
            let upper = pair + (pair & (0u - side));
            let differs = (((*square)[upper] >> Word(side)) ^ (*square)[upper + side]) & Word(low_halves);
            (*square)[upper] ^= differs << Word(side);
            (*square)[upper + side] ^= differs;
        }
        low_halves ^= low_halves << (side / 2u);
    }
}
