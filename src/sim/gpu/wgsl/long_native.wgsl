// 64-bit integers, on an adapter that has them.

alias Long = u64;

// From the low half and the high half.
fn long(x: vec2<u32>) -> Long {
    return u64(x.x) | (u64(x.y) << 32u);
}

fn halves(x: Long) -> vec2<u32> {
    return vec2(u32(x), u32(x >> 32u));
}

fn plus(x: Long, y: Long) -> Long {
    return x + y;
}

fn times(x: Long, y: Long) -> Long {
    return x * y;
}

fn shift_left(x: Long, by: u32) -> Long {
    return x << by;
}

fn shift_right(x: Long, by: u32) -> Long {
    return x >> by;
}
