//! The test of shuffles and ranges: its speed, and how soon it catches the usual faults.

use penney::{Memory, Request, RngReport, Verdict};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

use crate::{baselines, best_rates_of, print_header};

const CARDS: usize = 52;
const SEEDS: u64 = 5;
/// These jobs take seconds each.
const ROUNDS: usize = 3;

/// Turns the deck or the value before into the next.
type Step = fn(&mut [u8], &mut Pcg64);

#[derive(Clone, Copy)]
enum Tested {
    Shuffles,
    Range,
}

impl Tested {
    /// So many decks or values, a byte for each card or value.
    fn make(self, step: Step, count: usize, seed: u64) -> Vec<u8> {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let mut latest = vec![1; self.width()];
        let mut bytes = Vec::new();
        for _ in 0..count {
            if let Self::Shuffles = self {
                latest = Vec::from_iter(0..CARDS as u8);
            }
            step(&mut latest, rng);
            bytes.extend(&latest);
        }
        bytes
    }

    fn width(self) -> usize {
        match self {
            Self::Shuffles => CARDS,
            Self::Range => 1,
        }
    }

    fn request(self, file: Vec<u8>, is_raw: bool) -> Request {
        let request = Request::new("rng-test").set("file", Memory::file("data", file));
        let request = if is_raw { request.set("word", 8) } else { request };
        match self {
            Self::Shuffles => request.set("shuffles", true).set("deck", is_raw.then_some(CARDS)),
            Self::Range => request.set("range", "1..100"),
        }
    }
}

fn report(request: &Request) -> RngReport {
    request.run().unwrap().rng_report().unwrap().clone()
}

pub fn speed() {
    let cases: [(&str, Tested, Step, usize); 2] = [
        ("Decks of 52", Tested::Shuffles, |deck, rng| deck.shuffle(rng), 1 << 22),
        (
            "Values from 1 to 100",
            Tested::Range,
            |value, rng| value[0] = rng.random_range(1..=100),
            1 << 27,
        ),
    ];
    print_header(&["On one thread", "As", "A second", "The plain loop's flips in the time of one"]);
    for (name, tested, step, count) in cases {
        let raw = tested.make(step, count, 1);
        let line = |row: &[u8]| Vec::from_iter(row.iter().map(u8::to_string)).join(" ") + "\n";
        let text: String = raw.chunks(tested.width()).map(line).collect();
        for (form, file) in [("Raw bytes", raw), ("Text", text.into())] {
            let request = tested.request(file, form != "Text").set("threads", 1);
            let test = || report(&request).count.unwrap() as f64;
            let rates = best_rates_of(ROUNDS, &[&test, &baselines::plain_flips]);
            println!("| {name} | {form} | {:.1e} | {:.0} |", rates[0], rates[1] / rates[0]);
        }
    }
}

/// Fisher and Yates's shuffle, with the `partner` that each place draws.
fn swap_down(deck: &mut [u8], mut partner: impl FnMut(usize) -> usize) {
    (1..CARDS).rev().for_each(|place| deck.swap(place, partner(place)));
}

/// Gilbert, Shannon and Reeds's model. Several riffles are one with as many more packets.
fn riffle(deck: &mut [u8], times: u32, rng: &mut Pcg64) {
    let mut places = Vec::from_iter(0..CARDS);
    places.sort_by_cached_key(|_| rng.random_range(0..1 << times));
    places.into_iter().zip(0..).for_each(|(place, card)| deck[place] = card);
}

const BROKEN_SHUFFLES: [(&str, Step); 6] = [
    ("A swap's partner is never the card itself", |deck, rng| {
        swap_down(deck, |place| rng.random_range(0..place))
    }),
    ("Each card is swapped with any card", |deck, rng| {
        (0..CARDS).for_each(|place| deck.swap(place, rng.random_range(0..CARDS)))
    }),
    ("A swap's partner is a byte modulo the range", |deck, rng| {
        swap_down(deck, |place| usize::from(rng.random::<u8>()) % (place + 1))
    }),
    ("Seven riffles", |deck, rng| riffle(deck, 7, rng)),
    ("Twelve riffles", |deck, rng| riffle(deck, 12, rng)),
    ("A 32-bit seed for each deck", |deck, rng| {
        deck.shuffle(&mut Pcg64::seed_from_u64(rng.random::<u32>().into()))
    }),
];

const BROKEN_RANGES: [(&str, Step); 4] = [
    ("100 never comes", |value, rng| value[0] = rng.random_range(1..100)),
    ("A float is rounded", |value, rng| value[0] = rng.random_range(1.0..100f64).round() as u8),
    ("A byte modulo 100", |value, rng| value[0] = rng.random::<u8>() % 100 + 1),
    ("No value comes twice running", |value, rng| {
        value[0] = (value[0] + rng.random_range(0..99)) % 100 + 1
    }),
];

pub fn faults() {
    let groups = [
        (["52 cards", "Median decks to `fail`"], Tested::Shuffles, &BROKEN_SHUFFLES[..]),
        (["1 to 100", "Median values to `fail`"], Tested::Range, &BROKEN_RANGES),
    ];
    for ([kind, median], tested, cases) in groups {
        print_header(&[kind, median, "Most", "Strongest view"]);
        for &(name, step) in cases {
            let test = |seed| report(&tested.request(tested.make(step, 1 << 20, seed), true));
            let mut reports = Vec::from_iter((1..=SEEDS).map(test));
            reports.sort_by_key(|report| (report.count, report.verdict != Verdict::Fail));
            let shown = |report: &RngReport| match report.verdict {
                Verdict::Fail => report.count.unwrap().to_string(),
                other => other.to_string(),
            };
            let (median, most) = (&reports[reports.len() / 2], &reports[reports.len() - 1]);
            println!("| {name} | {} | {} | {} |", shown(median), shown(most), median.tests[0].name);
        }
        println!();
    }
}
