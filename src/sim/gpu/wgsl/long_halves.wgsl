// 64-bit integers, on an adapter that lacks them: the low half, then the high half.

alias Long = vec2<u32>;

fn long(x: vec2<u32>) -> Long {
    return x;
}

fn halves(x: Long) -> vec2<u32> {
    return x;
}

fn plus(x: Long, y: Long) -> Long {
    let low = x.x + y.x;
    return Long(low, x.y + y.y + u32(low < x.x));
}

// The high half of the low halves' product is worked out from their 16-bit quarters.
fn times(x: Long, y: Long) -> Long {
    let a = vec2(x.x & 0xffffu, x.x >> 16u);
    let b = vec2(y.x & 0xffffu, y.x >> 16u);
    let one_middle = a.y * b.x + ((a.x * b.x) >> 16u);
    let other_middle = a.x * b.y + (one_middle & 0xffffu);
    let carried = a.y * b.y + (one_middle >> 16u) + (other_middle >> 16u);
    return Long(x.x * y.x, carried + x.x * y.y + x.y * y.x);
}

// By 1 to 63 places.
fn shift_left(x: Long, by: u32) -> Long {
    if by >= 32u {
        return Long(0u, x.x << (by - 32u));
    }
    return Long(x.x << by, (x.y << by) | (x.x >> (32u - by)));
}

// By 1 to 63 places.
fn shift_right(x: Long, by: u32) -> Long {
    if by >= 32u {
        return Long(x.y >> (by - 32u), 0u);
    }
    return Long((x.x >> by) | (x.y << (32u - by)), x.y >> by);
}
