use penney::{BitStream, Generator, RngReport, RngTest, Verdict};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

fn test(name: &str, seed: u64, test: RngTest) -> RngReport {
    test.run(BitStream::from_generator(name.parse::<Generator>().unwrap(), Some(seed)).unwrap())
        .unwrap()
}

fn finding<'a>(report: &'a RngReport, view: &str) -> &'a str {
    &report.tests.iter().find(|test| test.name == view).unwrap().finding
}

#[test]
fn weak_generators_are_caught_and_most_sooner_than_by_practrand() {
    // The bytes at which PractRand 0.95 first says FAIL.
    let practrand = [
        ("randu", 16 * KIB),
        ("minstd", 16 * MIB),
        ("msvc", 256 * KIB),
        ("glibc-low", MIB),
        ("glibc-high", 16 * MIB),
        ("drand48", MIB),
        ("lcg32", 4 * KIB),
        ("lcg64", 16 * KIB),
        ("xorshift32", 64 * KIB),
        ("xorshift128", 512 * KIB),
        ("r250", 2 * MIB),
        ("mwc1616", 32 * MIB),
        ("biased-coin", 2 * MIB),
        ("sticky-coin", 64 * MIB),
    ];
    let caught_at = |name: &str, limit: u64| {
        let report = test(name, 1, RngTest::new().bytes(limit));
        assert_eq!(report.verdict, Verdict::Fail, "{name}");
        report.bytes
    };
    let later: Vec<_> =
        practrand.iter().filter(|(name, theirs)| caught_at(name, 8 * MIB) >= *theirs).collect();
    assert!(later.len() <= 1, "{later:?}");
    for name in ["mt19937", "xoshiro256+"] {
        caught_at(name, 4 * MIB);
    }
}

#[test]
fn good_generators_get_small_p_values_no_more_often_than_they_say() {
    let names = ["xoshiro256++", "pcg32", "pcg64", "chacha20"];
    let p_value = |seed: u64| {
        test(names[seed as usize % 4], seed, RngTest::new().bytes(16 * KIB).threads(1)).p_value
    };
    let p_values: Vec<f64> = (0..400).into_par_iter().map(p_value).collect();
    for level in [0.002, 0.01, 0.1, 0.5] {
        assert!(
            p_values.iter().filter(|&&p_value| p_value < level).count() as f64 <= 400.0 * level,
            "{level}"
        );
    }
}

#[test]
fn the_result_does_not_depend_on_the_threads_even_where_views_read_only_samples() {
    let [one, three] = [1, 3].map(|threads| {
        let mut json =
            serde_json::to_value(test("pcg32", 5, RngTest::new().bytes(6 * MIB).threads(threads)))
                .unwrap();
        json["run"].take();
        json
    });
    assert_eq!(one, three);
    assert_eq!(
        (&one["verdict"], &one["bytes"], one["looks"].as_array().unwrap().len()),
        (&"pass".into(), &(6 * MIB).into(), 14)
    );
}

#[test]
fn findings_say_what_was_seen_and_where() {
    let lcg = test("lcg32", 1, RngTest::new());
    assert!(finding(&lcg, "races by bit").starts_with("bit "));
    assert!(
        finding(&lcg, "far echoes")
            .contains("bit 0 of each word: it repeated the one 1 word back in 0% of")
    );
    assert!(
        finding(&test("r250", 1, RngTest::new()), "gap races")
            .contains("the XOR of those 147 and 250 words back in 100%")
    );
    assert!(finding(&test("mt19937", 1, RngTest::new()), "recurrence").contains("of length 19937"));
}

#[test]
fn a_stuck_bit_is_named_with_the_option_that_helps() {
    let report = |bits, mask: u64| {
        let mut good = Xoshiro256PlusPlus::seed_from_u64(1);
        RngTest::new()
            .bytes(64 * KIB)
            .run(BitStream::from_fn(bits, move || good.next_u64() & mask).unwrap())
            .unwrap()
    };
    let advice = report(32, 0x7fff_ffff).advice.unwrap();
    assert!(advice.starts_with("Bit 31 is always 0") && advice.ends_with("--bits 31"), "{advice}");
    assert!(report(32, 0x0101_0101).advice.unwrap().ends_with("--word 8 --bits 1"));
    for bits in [1, 15, 31] {
        assert_eq!(report(bits, 0x7fff_ffff).verdict, Verdict::Pass);
    }
}
