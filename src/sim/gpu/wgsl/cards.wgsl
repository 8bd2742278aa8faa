// The card game. A turn deals up to a deck a lane, and scores each race of the slice on them.
//
// The file of a way of dealing gives `deal`, and `row_of_card`.

struct Progress {
    undealt: u32,
}

// One race, part of the way through the decks.
struct Scores {
    window: Window,
    // `LEVEL`, plus each player's lead over the last. The last's own never moves, so a pair needs
    // only one real counter. A lone player has a rival who never scores.
    leads: array<Counter, CONTENDERS>,
    // The cards turned up since the last trick.
    pile: Counter,
}

const LEVEL = 1u << (PLANES - 1u);

fn begin(games: u32) {
    progress.undealt = games;
}

fn is_finished() -> bool {
    return progress.undealt == 0u;
}

fn play(first_race: u32) {
    let race_count = min(SLICE, RACES - first_race);
    var counts: array<Counts, SLICE>;
    var games = 0u;
    var turns = dispatch.turns;
    while turns > 0u && !is_finished() {
        let decks = deal(min(progress.undealt, LANES));
        var race = 0u;
        loop {
            let scored = score_decks(patterns_of(first_race + race), lowest_lanes(decks));
            if !IS_TABLE {
                counts[race].total += scored.total;
            }
            for (var player = 0u; player < PLAYERS; player++) {
                counts[race].wins[player] += scored.wins[player];
            }
            continuing {
                race++;
                break if SLICE == 1u || race == race_count;
            }
        }
        games += decks;
        progress.undealt -= decks;
        turns--;
    }
    var race = 0u;
    while race < race_count {
        add_to_sums(first_race + race, Counts(games, counts[race].total, counts[race].wins));
        race++;
    }
}

// The tricks and wins of one race, in the lanes that were `dealt` a deck.
fn score_decks(patterns: array<Pattern, PLAYERS>, dealt: Row) -> Counts {
    var counts = Counts();
    var scores = Scores();
    scores.window = empty_window();
    for (var player = 0u; player < CONTENDERS; player++) {
        scores.leads[player] = counter_of(LEVEL);
    }

    // A deck whose rows are in registers is unrolled whole. Of any other, only the odd cards are.
    if LOOPED_CARDS > 0u {
        var card = 0u;
        while card < LOOPED_CARDS {
            counts.total += count(score_round(&scores, patterns, card, ROUND) & dealt);
            card += ROUND;
        }
    }
    for (var round = 0u; round < UNROLLED_ROUNDS; round++) {
        const card = LOOPED_CARDS + round * ROUND;
        counts.total += count(score_round(&scores, patterns, card, min(ROUND, CARDS - card)) & dealt);
    }

    for (var player = 0u; player < PLAYERS; player++) {
        var leading = dealt;
        for (var other = 0u; other < CONTENDERS; other++) {
            if other != player {
                leading &= above(scores.leads[player], scores.leads[other]);
            }
        }
        counts.wins[player] = count(leading);
    }
    return counts;
}

// Scores so few `cards` that no lane ends two tricks in them. Returns the lanes that end one.
fn score_round(
    scores: ptr<function, Scores>,
    patterns: array<Pattern, PLAYERS>,
    first_card: u32,
    cards: u32,
) -> Row {
    var window = scores.window;
    var finishers = Finishers();
    // A lane's trick splits the round's cards between the old pile and the next.
    var for_old_pile = counter_of(cards);
    var for_next_pile = counter_of(0u);
    for (var step = 0u; step < ROUND; step++) {
        if step < cards {
            let symbol = row_of_card(first_card + step);
            let ended = match_step(&window, &finishers, patterns, symbol, ALL);
            if BY_CARDS {
                for_old_pile = choose_counter(ended, counter_of(step + 1u), for_old_pile);
                for_next_pile = choose_counter(ended, counter_of(cards - step - 1u), for_next_pile);
            }
        }
    }
    scores.window = window;

    var worth = counter_of(1u);
    if BY_CARDS {
        worth = changed_by(scores.pile, for_old_pile, ALL, NONE);
        scores.pile = choose_counter(finishers.ended, for_next_pile, worth);
    }
    let last_won = select(NONE, finishers.won[PLAYERS - 1u], PLAYERS > 1u);
    for (var after = 1u; after < CONTENDERS; after++) {
        const player = after - 1u;
        let changing = finishers.won[player] | last_won;
        scores.leads[player] = changed_by(scores.leads[player], worth, changing, last_won);
    }
    return finishers.ended;
}
