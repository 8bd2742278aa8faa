// A row is a set of lanes. Here it has 32, so that a whole deck's rows fit the registers.

alias Row = u32;

const LANES = 32u;
const NONE = 0u;
const ALL = 0xffffffffu;

fn count(lanes: Row) -> u32 {
    return countOneBits(lanes);
}

fn lowest_lanes(how_many: u32) -> Row {
    return select((1u << (how_many % 32u)) - 1u, ALL, how_many == 32u);
}
