//! Tests two generators of one's own: `cargo run --release --example own_generator`.

use penney::{BitStream, RngTest, Verdict};
use rand::SeedableRng;

fn main() -> penney::Result<()> {
    let mut state = 88_172_645_463_325_252_u64;
    let xorshift64 = BitStream::from_fn(64, move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state
    })?;
    let from_rand = BitStream::from_rng(rand::rngs::StdRng::seed_from_u64(1));

    for (name, stream) in [("xorshift64", xorshift64), ("StdRng", from_rand)] {
        let report = RngTest::new().bytes(16 << 20).run(stream)?;
        println!("{name}: {} on {} bytes", report.verdict, report.bytes);
        if report.verdict != Verdict::Pass {
            println!("  {}", report.tests[0].finding);
        }
    }
    Ok(())
}
