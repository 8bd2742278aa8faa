// A whole number in every lane, modulo 2^PLANES. Plane k has bit k of each lane's number.

alias Counter = array<Row, PLANES>;

// The same number in every lane.
fn counter_of(number: u32) -> Counter {
    var counter: Counter;
    for (var plane = 0u; plane < PLANES; plane++) {
        counter[plane] = spread((number >> plane) & 1u);
    }
    return counter;
}

fn choose_counter(lanes: Row, in_lanes: Counter, elsewhere: Counter) -> Counter {
    var counter: Counter;
    for (var plane = 0u; plane < PLANES; plane++) {
        counter[plane] = choose(lanes, in_lanes[plane], elsewhere[plane]);
    }
    return counter;
}

// Adds `amount` in the lanes that are `changing`, but takes it off in those of them that go `down`.
fn changed_by(counter: Counter, amount: Counter, changing: Row, down: Row) -> Counter {
    var sum: Counter;
    // To take off is to add the complement, and 1.
    var carry = down;
    for (var plane = 0u; plane < PLANES; plane++) {
        let differs = counter[plane] ^ (amount[plane] & changing) ^ down;
        sum[plane] = differs ^ carry;
        carry = choose(differs, carry, counter[plane]);
    }
    return sum;
}

// The lanes in which `one` is the greater.
fn above(one: Counter, other: Counter) -> Row {
    var lanes = NONE;
    for (var plane = 0u; plane < PLANES; plane++) {
        lanes = choose(one[plane] ^ other[plane], one[plane], lanes);
    }
    return lanes;
}
