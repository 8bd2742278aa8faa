// Where every shader begins. An invocation plays one unit, for a slice of the game's races. It may
// need many dispatches to finish, and saves its progress between them.
//
// `shader.rs` joins the files of this folder, defines the constants that they leave open, and
// unrolls every `for`. A game's file gives `Progress`, `begin`, `play` and `is_finished`.

struct Dispatch {
    // Of the whole batch.
    units: u32,
    invocations: u32,
    // How long each invocation plays. A game's file says what a turn is.
    turns: u32,
    is_first: u32,
}

struct UnitRange {
    first_number: vec2<u32>,
    stride: u32,
    units: u32,
    games: u32,
}

struct Race {
    keys: array<Keys, 2>,
    patterns: array<Pattern, PLAYERS>,
}

struct Saved {
    main: Generator,
    spare: Generator,
    progress: Progress,
}

// What one invocation has counted for one race, in this dispatch.
struct Counts {
    games: u32,
    // The flips, or the tricks.
    total: u32,
    wins: array<u32, PLAYERS>,
}

struct Results {
    is_unfinished: atomic<u32>,
    was_cut_short: atomic<u32>,
    // For each range, and each race in it, the sum of each field of `Counts`, low half first.
    sums: array<array<atomic<u32>, 2>>,
}

@group(0) @binding(0) var<uniform> dispatch: Dispatch;
@group(0) @binding(1) var<storage> ranges: array<UnitRange>;
@group(0) @binding(2) var<storage> races: array<Race>;
@group(0) @binding(3) var<storage, read_write> saved: array<Saved>;
@group(0) @binding(4) var<storage, read_write> results: Results;
// `SCRATCH_ROWS` for each invocation, which need not outlast a turn.
@group(0) @binding(5) var<storage, read_write> scratch: array<Row>;

var<private> invocation: u32;
// Which of the `ranges` holds the invocation's unit.
var<private> range: u32;
var<private> main_generator: Generator;
var<private> spare_generator: Generator;
var<private> progress: Progress;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    // Only what a shader mentions can be bound.
    _ = &scratch;
    invocation = id.x;
    if invocation >= dispatch.invocations {
        return;
    }
    let first_race = invocation / dispatch.units * SLICE;
    var place = invocation % dispatch.units;
    while place >= ranges[range].units {
        place -= ranges[range].units;
        range++;
    }

    if dispatch.is_first != 0u {
        let units = ranges[range];
        let number = plus(long(units.first_number), times(widened(place), widened(units.stride)));
        main_generator = seeded(races[first_race].keys[0], number);
        spare_generator = seeded(races[first_race].keys[1], number);
        begin(units.games);
    } else {
        main_generator = saved[invocation].main;
        spare_generator = saved[invocation].spare;
        progress = saved[invocation].progress;
    }
    play(first_race);
    saved[invocation] = Saved(main_generator, spare_generator, progress);

    if !is_finished() {
        atomicStore(&results.is_unfinished, 1u);
    }
    if !loops_still_run() {
        atomicStore(&results.was_cut_short, 1u);
    }
}

fn add_to_sums(race: u32, counts: Counts) {
    let first = (range * RACES + race) * (2u + PLAYERS);
    add_to_sum(first, counts.games);
    add_to_sum(first + 1u, counts.total);
    for (var player = 0u; player < PLAYERS; player++) {
        add_to_sum(first + 2u + player, counts.wins[player]);
    }
}

fn add_to_sum(at: u32, count: u32) {
    if count > 0u && atomicAdd(&results.sums[at][0], count) > ~count {
        atomicAdd(&results.sums[at][1], 1u);
    }
}

// Mesa's software driver allows an invocation only so many iterations, and then silently leaves
// each loop after its first. The bound here is one that a compiler cannot know.
fn loops_still_run() -> bool {
    var laps = 0u;
    while laps < min(dispatch.turns + 2u, 4u) {
        laps++;
    }
    return laps >= 3u;
}
