// An endless race on a coin. A turn is `ROUNDS` rounds of `ROUND` steps.
//
// A lane that ends a game starts another while the unit has any left. So nearly all of a unit is
// played with every lane live, by a loop that needs no mask and counts once a round. A careful loop
// plays the last games, a step at a time.

struct Progress {
    unstarted: u32,
    // The lanes that are in a game.
    live: Row,
    window: Window,
}

fn begin(games: u32) {
    let started = min(games, LANES);
    progress = Progress(games - started, lowest_lanes(started), empty_window());
}

fn is_finished() -> bool {
    return !has_any(progress.live);
}

fn play(race: u32) {
    let patterns = patterns_of(race);
    var window = progress.window;
    var counts = Counts();
    var turns = dispatch.turns;

    while turns > 0u && progress.unstarted >= ROUNDS * LANES {
        for (var round = 0u; round < ROUNDS; round++) {
            var finishers = Finishers();
            for (var step = 0u; step < ROUND; step++) {
                counts.total += count(flip_and_match(&window, &finishers, patterns));
            }
            progress.unstarted -= count_games(&counts, finishers, ALL);
        }
        turns--;
    }

    var steps = turns * ROUNDS * ROUND;
    while steps > 0u && !is_finished() {
        var finishers = Finishers();
        counts.total += count(flip_and_match(&window, &finishers, patterns) & progress.live);
        count_games(&counts, finishers, progress.live);
        restart_or_retire(finishers.ended & progress.live);
        steps--;
    }

    progress.window = window;
    add_to_sums(race, with_last_players_wins(counts));
}

// Returns the lanes that had a flip.
fn flip_and_match(
    window: ptr<function, Window>,
    round: ptr<function, Finishers>,
    patterns: array<Pattern, PLAYERS>,
) -> Row {
    let flip = flip();
    match_step(window, round, patterns, flip.heads, flip.thrown);
    return flip.thrown;
}

// Returns how many games ended.
fn count_games(counts: ptr<function, Counts>, finishers: Finishers, live: Row) -> u32 {
    for (var player = 0u; player < PLAYERS; player++) {
        counts.wins[player] += count(finishers.won[player] & live);
    }
    let games = count(finishers.ended & live);
    counts.games += games;
    return games;
}

// The lowest of the lanes that `ended` get the games that are left.
fn restart_or_retire(ended: Row) {
    if count(ended) <= progress.unstarted {
        progress.unstarted -= count(ended);
        return;
    }
    var retiring = ended;
    while progress.unstarted > 0u {
        retiring = without_lowest(retiring);
        progress.unstarted--;
    }
    progress.live ^= retiring;
}

// Where there are no ties, the last player has won what the others have not. Working that out here
// lets the compiler drop that player's counting from the loops.
fn with_last_players_wins(counted: Counts) -> Counts {
    var counts = counted;
    if SHORTEST == LONGEST {
        counts.wins[PLAYERS - 1u] = counts.games;
        for (var player = 1u; player < PLAYERS; player++) {
            counts.wins[PLAYERS - 1u] -= counts.wins[player - 1u];
        }
    }
    return counts;
}
