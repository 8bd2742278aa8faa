// xoshiro256++, seeded as in `random/seeding.rs`.

alias Keys = array<vec2<u32>, 4>;

struct Generator {
    a: Long,
    b: Long,
    c: Long,
    d: Long,
}

fn widened(x: u32) -> Long {
    return long(vec2(x, 0u));
}

fn rotate_left(x: Long, by: u32) -> Long {
    return shift_left(x, by) | shift_right(x, 64u - by);
}

fn mixed(key: vec2<u32>, offset: Long) -> Long {
    var x = plus(long(key), offset);
    x = times(x ^ shift_right(x, 30u), long(vec2(0x1ce4e5b9u, 0xbf58476du)));
    x = times(x ^ shift_right(x, 27u), long(vec2(0x133111ebu, 0x94d049bbu)));
    return x ^ shift_right(x, 31u);
}

fn seeded(keys: Keys, unit: Long) -> Generator {
    let offset = times(unit, long(vec2(0x7f4a7c15u, 0x9e3779b9u)));
    return Generator(
        mixed(keys[0], offset),
        mixed(keys[1], offset),
        mixed(keys[2], offset),
        mixed(keys[3], offset),
    );
}

// The next word, low half first.
fn next(generator: ptr<private, Generator>) -> vec2<u32> {
    let old = *generator;
    let c = old.c ^ old.a;
    let d = old.d ^ old.b;
    *generator = Generator(old.a ^ d, old.b ^ c, c ^ shift_left(old.b, 17u), rotate_left(d, 45u));
    return halves(plus(rotate_left(plus(old.a, old.d), 23u), old.a));
}
