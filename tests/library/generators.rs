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
    for name in ["mt19937", "xoshiro256+", "xorshift128+", "java.util.Random"] {
        caught_at(name, 4 * MIB);
    }
    assert!(
        finding(&test("splitmix32", 1, RngTest::new()), "repeats").contains("came again 0 times")
    );
}

#[test]
fn good_generators_get_small_p_values_no_more_often_than_they_say() {
    let names = ["xoshiro256++", "pcg32", "pcg64", "chacha20"];
    let p_value = |seed: u64| {
        test(names[seed as usize % 4], seed, RngTest::new().bytes(16 * KIB).threads(1)).p_value
    };
    let p_values: Vec<f64> = (0..200).into_par_iter().map(p_value).collect();
    for level in [0.002, 0.01, 0.1, 0.5] {
        assert!(
            p_values.iter().filter(|&&p_value| p_value < level).count() as f64 <= 200.0 * level,
            "{level}"
        );
    }
}

#[test]
fn the_result_does_not_depend_on_the_threads_even_where_views_start_again() {
    let [one, three] = [1, 3].map(|threads| {
        let mut json =
            serde_json::to_value(test("pcg32", 5, RngTest::new().bytes(6 * MIB).threads(threads)))
                .unwrap();
        json["run"].take();
        json
    });
    assert_eq!(one, three);
    let read_by = |view: &str| {
        one["tests"].as_array().unwrap().iter().find(|test| test["name"] == view).unwrap()["bytes"]
            .clone()
    };
    assert_eq!([read_by("urn"), read_by("races")], [6 * MIB, 2 * MIB + 512 * KIB]);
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

fn good_words(seed: u64) -> impl FnMut() -> u64 {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    move || generator.next_u64()
}

fn good_bytes(seed: u64, count: usize) -> Vec<u8> {
    std::iter::repeat_with(good_words(seed)).flat_map(u64::to_le_bytes).take(count).collect()
}

/// The report on raw files, with no word size given.
fn test_files(files: &[&[u8]]) -> RngReport {
    let files =
        Vec::from_iter(files.iter().map(|bytes| penney::Memory::file("words", bytes.to_vec())));
    penney::Request::new("rng-test").set("file", files).run().unwrap().rng_report().unwrap().clone()
}

fn assert_caught_by(report: &RngReport, view: &str, words: &str) {
    let test = report.tests.iter().find(|test| test.name == view).unwrap();
    assert!(test.p_value < 1e-9 && test.finding.contains(words), "{test:?}");
}

#[test]
fn each_kind_of_flaw_is_caught_by_its_view_and_put_in_words() {
    let run = |bits, next: &mut dyn FnMut() -> u64| {
        RngTest::new().bytes(16 * MIB).run(BitStream::from_fn(bits, next).unwrap()).unwrap()
    };
    let mut good = good_words(1);
    let mut state = 1u64;
    let top_half = &mut || {
        state = state.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(1);
        state >> 32
    };
    assert_caught_by(&run(32, top_half), "differences", "8th difference");

    let mut ring: Vec<u64> = std::iter::repeat_with(&mut good).take(607).collect();
    let mut counter: u64 = 0;
    let lagged_with_counter = &mut || {
        ring.push(ring[ring.len() - 607].wrapping_sub(ring[ring.len() - 273]));
        counter = counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        ring[ring.len() - 1].wrapping_add(counter) >> 32
    };
    assert_caught_by(
        &run(32, lagged_with_counter),
        "sums",
        "plus the one 607 back minus the one 273 back",
    );

    let with_parity =
        &mut || Some(good()).map_or(0, |word| word ^ u64::from(word.count_ones() % 2) << 20);
    assert_caught_by(&run(64, with_parity), "rank", "were XORs of only");

    let mut last = 0;
    let same_remainder = &mut || {
        let word = good() >> 32;
        last = if !(word + last).is_multiple_of(3) && good().is_multiple_of(4) {
            good() >> 32
        } else {
            word
        };
        last
    };
    assert_caught_by(&run(32, same_remainder), "dice", "plus the one 1 back was 0 modulo 3");
}

#[test]
fn a_flaw_that_begins_late_is_seen_by_a_costly_view() {
    let mut good = good_words(1);
    let mut weak = rand_mt::Mt::new(1);
    let mut words = 0;
    let late = BitStream::from_fn(32, || {
        words += 1;
        if words < 900_000 { good() } else { weak.next_u32().into() }
    });
    assert_caught_by(
        &RngTest::new().bytes(5 * MIB).run(late.unwrap()).unwrap(),
        "recurrence",
        "19937",
    );
}

#[test]
fn raw_words_are_followed_at_both_sizes() {
    let mut weak = rand_xoshiro::Xoshiro256Plus::seed_from_u64(1);
    let bytes = Vec::from_iter((0..4096).flat_map(|_| weak.next_u64().to_le_bytes()));
    assert_caught_by(&test_files(&[&bytes]), "recurrence", "bit 0 of each 64-bit word");
    let padded =
        Vec::from_iter(good_bytes(1, 4096).chunks(4).flat_map(|word| [word, &[0; 4]].concat()));
    assert!(test_files(&[&padded]).advice.unwrap().ends_with("--word 64 --bits 32"));
}

#[test]
fn a_byte_that_is_lost_or_changed_shows_within_100_kilobytes() {
    let bytes = good_bytes(1, 100_000);
    let lost = Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != 0x11));
    assert_caught_by(&test_files(&[&lost]), "urn", "0x11");
    let changed =
        Vec::from_iter(bytes.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }));
    assert_caught_by(&test_files(&[&changed]), "urn", "0x0d");
}

#[test]
fn a_copy_shows_at_any_offset() {
    let mut bytes = good_bytes(1, 3 << 20);
    let shifted = Vec::from_iter(
        bytes[1001..][..=1 << 16].windows(2).map(|pair| pair[0] >> 3 | pair[1] << 5),
    );
    bytes.splice(3_000_002..3_000_002, shifted);
    assert_caught_by(&test_files(&[&bytes]), "copies", "came again at byte 300");
}

#[test]
fn streams_that_are_related_fail_together_and_others_pass() {
    let [a, b, c] = [1, 2, 3].map(|seed| good_bytes(seed, 1 << 18));
    let report = test_files(&[&a, &b, &c[..200_001]]);
    assert_eq!((report.verdict, report.streams, report.bytes), (Verdict::Pass, 3, 600_000));
    assert!(report.notes.concat().contains("stream 3 ended first"));
    assert_caught_by(
        &test_files(&[&a, &b, &[&a[99_999..], &c[..99_999]].concat()]),
        "copies",
        "of stream 3",
    );
    let shares_a_bit = Vec::from_iter(
        (0..a.len()).map(|at| if at % 4 == 2 { c[at] & 0xef | a[at] & 0x10 } else { c[at] }),
    );
    assert_caught_by(
        &test_files(&[&a, &b, &shares_a_bit]),
        "pairs",
        "streams 1 and 3, bit 20 of each word",
    );
    let mut weak = rand_mt::Mt::new(1);
    let weak = Vec::from_iter((0..1 << 16).flat_map(|_| weak.next_u32().to_le_bytes()));
    assert_caught_by(&test_files(&[&a, &b, &weak]), "recurrence", "in stream 3");
}

#[test]
fn neighbouring_seeds_are_tested_together() {
    let verdict = |rng: &str| {
        let request = penney::Request::new("rng-test")
            .set("rng", rng)
            .set("seed", 1)
            .set("streams", 40)
            .set("bytes", "160K");
        request.run().unwrap().verdict().unwrap()
    };
    assert_eq!(["pcg32", "msvc"].map(verdict), [Verdict::Pass, Verdict::Fail]);
}

fn test_words(bits: usize, bytes: u64, next: impl FnMut() -> u64) -> RngReport {
    RngTest::new().bytes(bytes).run(BitStream::from_fn(bits, next).unwrap()).unwrap()
}

#[test]
fn a_lattice_shows_in_its_spacings() {
    // Marsaglia's multiply-with-carry.
    let mut state = 0x1234_5678_9abc_u64;
    let report = test_words(32, 128 * MIB, || {
        state = (state & 0xffff_ffff) * 4_294_957_665 + (state >> 32);
        state
    });
    assert_caught_by(&report, "spacings", "spacings equalled another");
}

#[test]
fn a_good_multiplier_modulo_a_64_bit_prime_closes_its_parallelograms() {
    let mut state = 1u128;
    let report = test_words(64, 256 * MIB, || {
        state = state * 13_891_176_665_706_064_842 % ((1 << 64) - 59);
        state as u64
    });
    assert_caught_by(&report, "parallelograms", "so had the words after them");
}

#[test]
fn flaws_in_narrow_words_in_hashes_and_in_gaps_are_caught_by_their_views() {
    let mut good = good_words(1);
    // After a low nibble of 0 in the last 16 bits of a word, the next two low nibbles are equal.
    let mut last = 1;
    let after_zeros = || {
        let word = good();
        let copied = word & !(0xf << 16) | (word & 0xf) << 16;
        last = if last >> 48 & 0xf == 0 && good().is_multiple_of(16) { copied } else { word };
        last
    };
    assert_caught_by(&test_words(64, 64 * MIB, after_zeros), "after zeros", "after 4 zeros");

    let mut words = Vec::from_iter(std::iter::repeat_with(&mut good).take(100));
    let hidden_echo = || {
        let echo = (words[words.len() - 97] ^ words.len() as u64 >> 1) & 1;
        words.push(if good().is_multiple_of(16) { good() & !1 | echo } else { good() });
        words[words.len() - 1]
    };
    let turns = "the one 97 words back, by turns of ++--++--";
    assert_caught_by(&test_words(32, 4 * MIB, hidden_echo), "phased echoes", turns);

    let mut words = Vec::from_iter(std::iter::repeat_with(&mut good).take(4096));
    let near_or_far = || {
        let differing = if good() & 1 == 0 { good() & good() } else { good() | good() };
        let related = words[words.len() - 4096] ^ differing;
        words.push(if good().is_multiple_of(256) { related } else { good() });
        words[words.len() - 1]
    };
    assert_caught_by(&test_words(64, 16 * MIB, near_or_far), "distances", "4096 apart");

    let mut since_small = 0;
    let small_again = || {
        let is_forced = since_small == 299 && good().is_multiple_of(2);
        let word = good() >> if is_forced { 6 } else { 0 };
        since_small = if word >> 58 == 0 { 0 } else { since_small + 1 };
        word
    };
    assert_caught_by(&test_words(64, 16 * MIB, small_again), "small words", "came 300 later");
}

#[test]
fn a_word_that_keeps_coming_is_named_with_its_place() {
    for (word, view, named) in [(0, "repeats", "0"), (0xdead_beef, "recent words", "0xdeadbeef")] {
        let mut good = good_words(1);
        let mut number = 0;
        let report = test_words(32, MIB, || {
            number += 1;
            if number % 170 == 60 { word } else { good() }
        });
        assert_caught_by(&report, view, &format!("most often the word {named}: "));
        assert_caught_by(&report, view, "first at word 60");
    }
}

#[test]
fn a_byte_that_always_follows_another_is_named() {
    let bytes = good_bytes(1, 40_000);
    let offset = bytes.iter().position(|&byte| byte == b'\n').unwrap();
    for (written, said) in [
        (*b"\r\n", "the byte 0x0a always came after 0x0d"),
        (*b"\n\0", "the byte 0x0a always came before 0x00"),
    ] {
        let damaged = bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&written[..]);
        let report = test_files(&[&damaged]);
        assert_caught_by(&report, "followers", said);
        assert_caught_by(&report, "followers", &format!("first at offset {offset}"));
    }
}

#[test]
fn two_hundred_made_up_flips_do_not_pass() {
    let mut good = good_words(1);
    let mut flips = |next: &mut dyn FnMut(&[u8], u64) -> u8| {
        let mut flips = b"HTT".to_vec();
        (3..200).for_each(|_| flips.push(next(&flips, good())));
        test_files(&[&flips])
    };
    let other = |side: u8| b'H' + b'T' - side;
    let restless = flips(&mut |so_far, luck| match so_far[so_far.len() - 1] {
        side if luck % 4 == 0 => side,
        side => other(side),
    });
    let no_streaks = flips(&mut |so_far, luck| match so_far[so_far.len() - 3..] {
        [a, b, c] if a == b && b == c => other(c),
        _ => b"HT"[luck as usize % 2],
    });
    let lopsided = flips(&mut |_, luck| b"HHHT"[luck as usize % 4]);
    for (report, words) in
        [(restless, "the side changed"), (no_streaks, "after 3 equal"), (lopsided, "H came up")]
    {
        assert!(report.verdict > Verdict::Pass, "{:?}", report.tests[0]);
        assert!(report.tests[0].finding.contains(words), "{:?}", report.tests[0]);
    }
}

#[test]
fn short_fair_records_get_small_p_values_no_more_often_than_they_say() {
    let p_value = |seed: u64| {
        let flips = good_bytes(seed, 100 + seed as usize % 400);
        let flips = Vec::from_iter(flips.iter().map(|byte| b"HT"[usize::from(byte & 1)]));
        test_files(&[&flips]).p_value
    };
    let p_values: Vec<f64> = (0..500).map(p_value).collect();
    for level in [0.002, 0.01, 0.1, 0.5] {
        let alarms = p_values.iter().filter(|&&p_value| p_value < level).count();
        assert!(alarms as f64 <= 500.0 * level, "{level}");
    }
}
