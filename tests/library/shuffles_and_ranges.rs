//! The test of shuffles and of ranges: sound ones pass, and a broken one fails with its cause named.

use penney::{Memory, RngReport, Verdict};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

use crate::request;

fn report(options: &str, file: Vec<u8>) -> RngReport {
    let request = request(&format!("rng-test threads=1 {options}"));
    let answer = request.set("file", Memory::file("data", file)).run();
    answer.unwrap_or_else(|fault| panic!("{options}: {fault}")).rng_report().unwrap().clone()
}

fn of_decks(size: usize, decks: usize, mut deal: impl FnMut() -> Vec<u16>) -> RngReport {
    let cards = (0..decks).flat_map(|_| deal()).flat_map(u16::to_le_bytes).collect();
    report(&format!("shuffles=true input-format=raw word=16 deck={size}"), cards)
}

fn of_values(last: u64, count: usize, mut draw: impl FnMut() -> u64) -> RngReport {
    let words = (0..count).flat_map(|_| draw().to_le_bytes()).collect();
    report(&format!("range=0..{last} input-format=raw word=64"), words)
}

/// A p-value is valid if it is at most p in at most that share of the runs.
fn assert_no_alarm(reports: impl Iterator<Item = RngReport>) {
    let mut p_values = Vec::new();
    for report in reports {
        assert_eq!(report.verdict, Verdict::Pass, "{}: {:?}", report.source, report.tests[0]);
        p_values.push(report.p_value);
    }
    for p in [0.01, 0.1, 0.5] {
        let share = p_values.iter().filter(|&&value| value <= p).count() as f64;
        assert!(share <= p * p_values.len() as f64, "{share} were at most {p}");
    }
}

#[test]
fn sound_shuffles_of_any_size_and_with_any_copies_raise_no_alarm() {
    assert_no_alarm((0..1200).map(|seed| {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let size = match seed % 100 {
            0 => [256, 416, 1000, 4096][seed as usize / 100 % 4],
            1..60 => rng.random_range(2..9),
            _ => rng.random_range(9..70),
        };
        let items = if seed % 3 == 0 { rng.random_range(2..=size) } else { size };
        let mut deck = Vec::from_iter((0..size).map(|card| (card % items) as u16));
        of_decks(size, rng.random_range(3..5 + 4000 / size), || {
            deck.shuffle(rng);
            deck.clone()
        })
    }));
}

#[test]
fn sound_values_in_any_range_raise_no_alarm() {
    assert_no_alarm((0..1200).map(|seed| {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let last = match seed % 4 {
            0 => rng.random_range(1..10),
            1 => rng.random_range(10..3000),
            2 => u64::MAX >> rng.random_range(0..64),
            _ => (rng.random::<u64>() >> rng.random_range(0..60)).max(1),
        };
        let count = rng.random_range(10..20) << rng.random_range(0..8);
        of_values(last, count, || rng.random_range(0..=last))
    }));
}

fn assert_fails(report: &RngReport, finding: &str) {
    let worst = &report.tests[0].finding;
    assert!(report.verdict == Verdict::Fail && worst.contains(finding), "{finding}: {worst}");
}

/// Fisher and Yates's shuffle, with the `partner` that each place draws.
fn swap_down(deck: &mut [u16], mut partner: impl FnMut(usize) -> usize) {
    (1..deck.len()).rev().for_each(|place| deck.swap(place, partner(place)));
}

fn sattolo(deck: &mut [u16], rng: &mut Pcg64) {
    swap_down(deck, |place| rng.random_range(0..place));
}

fn naive(deck: &mut [u16], rng: &mut Pcg64) {
    (0..deck.len()).for_each(|place| deck.swap(place, rng.random_range(0..deck.len())));
}

fn seven_riffles(deck: &mut [u16], rng: &mut Pcg64) {
    let mut packets = Vec::from_iter((0..deck.len()).map(|place| (rng.random::<u8>() / 2, place)));
    packets.sort_unstable();
    packets.iter().zip(0..).for_each(|(&(_, place), card)| deck[place] = card);
}

#[test]
fn a_broken_shuffle_fails_soon_and_its_finding_leads_to_the_bug() {
    type Shuffle = fn(&mut [u16], &mut Pcg64);
    let cases: [(Shuffle, usize, usize, &str); 8] = [
        (sattolo, 52, 128, "expected 128 times; a swap's partner may never be the card itself"),
        (naive, 52, 2048, "drawn from the whole deck"),
        (naive, 3, 8192, "drawn from the whole deck"),
        (seven_riffles, 52, 256, "rising sequences"),
        (|deck, rng| deck[1..].shuffle(rng), 52, 128, "first place may be left out"),
        (
            |deck, rng| deck.shuffle(&mut Pcg64::seed_from_u64(rng.random::<u16>().into())),
            52,
            2048,
            "2^16 seeds",
        ),
        (
            |deck, rng| {
                swap_down(deck, |place| if place == 1 { 1 } else { rng.random_range(0..=place) })
            },
            52,
            128,
            "stops one short",
        ),
        (
            |deck, rng| swap_down(deck, |place| usize::from(rng.random::<u8>()) % (place + 1)),
            52,
            8192,
            "modulo",
        ),
    ];
    for (shuffle, size, decks, finding) in cases {
        let rng = &mut Pcg64::seed_from_u64(1);
        let deal = || {
            let mut deck = Vec::from_iter(0..size as u16);
            shuffle(&mut deck, rng);
            deck
        };
        assert_fails(&of_decks(size, decks, deal), finding);
    }
}

#[test]
fn a_fault_is_seen_in_a_deck_that_is_never_put_back_in_order_and_in_one_of_colours() {
    let rng = &mut Pcg64::seed_from_u64(1);
    let mut deck = Vec::from_iter(0..52);
    let again = || {
        sattolo(&mut deck, rng);
        deck.clone()
    };
    assert_fails(&of_decks(52, 128, again), "the one before, no card stayed in its place");
    let colours = || {
        let mut deck = Vec::from_iter((0..52).map(|card| card / 26));
        naive(&mut deck, rng);
        deck
    };
    assert_fails(&of_decks(52, 8192, colours), "");
}

#[test]
fn a_right_shuffle_fails_on_a_generator_with_a_coarse_lattice() {
    let mut state = 1u64;
    let deal = || {
        let mut deck = Vec::from_iter(0..52);
        swap_down(&mut deck, |place| {
            state = state * 65_539 % (1 << 31);
            ((state * (place as u64 + 1)) >> 31) as usize
        });
        deck
    };
    assert_fails(&of_decks(52, 8192, deal), "weak generator");
}

#[test]
fn a_broken_sampler_fails_soon_and_its_finding_leads_to_the_bug() {
    type Sampler = fn(u64, &mut Pcg64) -> u64;
    let cases: [(Sampler, u64, usize, &str); 7] = [
        (
            |_, rng| u64::from(rng.random::<u8>()) % 100,
            99,
            8192,
            "as 56 to 99, as from a byte modulo 100",
        ),
        (|_, rng| rng.random_range(0..99), 99, 8192, "99"),
        (|_, rng| (rng.random::<f64>() * 9.0).round() as u64, 9, 2048, "round"),
        (
            |_, rng| u64::from(rng.random::<u16>()) * 15_259,
            999_999_999,
            2048,
            "too few random bits",
        ),
        (|last, rng| (last + rng.random_range(1..6)) % 6, 5, 1024, "again"),
        (|last, rng| 2 * rng.random_range(0..50) + (last + 1) % 2, 99, 1024, "LCG"),
        (|_, rng| rng.random::<u64>() % (3 << 62), (3 << 62) - 1, 1024, "modulo"),
    ];
    for (sampler, last, count, finding) in cases {
        let rng = &mut Pcg64::seed_from_u64(1);
        let mut value = 0;
        let draw = || {
            value = sampler(value, rng);
            value
        };
        assert_fails(&of_values(last, count, draw), finding);
    }
}
