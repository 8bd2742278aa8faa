// What every shader begins with: its buffers, its generator, and operations on words of 64 lanes.

// Shaders need not have 64-bit integers, so a word is a pair: its low half, then its high half.
alias Word = vec2<u32>;

const NONE = Word(0u);
const ALL = Word(0xffffffffu);

struct Dispatch {
    units: u32,
    rounds: u32,
}

// Field f of unit u is at f * dispatch.units + u, so that neighbours read neighbouring memory.
@group(0) @binding(0) var<storage, read_write> state: array<u32>;
// Whether any unit is unfinished, and whether the driver cut a loop short.
@group(0) @binding(1) var<storage, read_write> status: array<atomic<u32>, 2>;
@group(0) @binding(2) var<uniform> dispatch: Dispatch;

struct Generator {
    a: Word,
    b: Word,
    c: Word,
    d: Word,
}

fn plus(x: Word, y: Word) -> Word {
    let low = x.x + y.x;
    return Word(low, x.y + y.y + u32(low < x.x));
}

// By 1 to 31 places.
fn rotate(x: Word, by: u32) -> Word {
    return (x << Word(by)) | (x.yx >> Word(32u - by));
}

// xoshiro256++.
fn next(generator: ptr<function, Generator>) -> Word {
    let g = *generator;
    let c = g.c ^ g.a;
    let d = g.d ^ g.b;
    let shifted = Word(g.b.x << 17u, (g.b.y << 17u) | (g.b.x >> 15u));
    *generator = Generator(g.a ^ d, g.b ^ c, c ^ shifted, rotate(d.yx, 13u));
    return plus(rotate(plus(g.a, g.d), 23u), g.a);
}

fn ones(x: Word) -> u32 {
    return countOneBits(x.x) + countOneBits(x.y);
}

fn has_any(x: Word) -> bool {
    return (x.x | x.y) != 0u;
}

// All lanes if `bit` is 1, and none if it is 0.
fn spread(bit: u32) -> Word {
    return Word(0u - bit);
}

fn lowest_lanes(count: u32) -> Word {
    let halves = min(Word(count, max(count, 32u) - 32u), Word(32u));
    return select((Word(1u) << (halves & Word(31u))) - Word(1u), ALL, halves == Word(32u));
}

// Only the lowest lane of `x`.
fn lowest_of(x: Word) -> Word {
    return x & plus(~x, Word(1u, 0u));
}
