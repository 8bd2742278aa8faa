// A row is a set of lanes. Here it has 64, one for each bit of a generator's word.

alias Row = vec2<u32>;

const LANES = 64u;
const NONE = Row(0u);
const ALL = Row(0xffffffffu);

fn count(lanes: Row) -> u32 {
    return countOneBits(lanes.x) + countOneBits(lanes.y);
}

fn has_any(lanes: Row) -> bool {
    return (lanes.x | lanes.y) != 0u;
}

fn lowest_lanes(how_many: u32) -> Row {
    let in_each = min(vec2(how_many, max(how_many, 32u) - 32u), vec2(32u));
    return select((Row(1u) << (in_each % 32u)) - 1u, ALL, in_each == vec2(32u));
}

fn without_lowest(lanes: Row) -> Row {
    return lanes & (lanes - Row(1u, u32(lanes.x == 0u)));
}
