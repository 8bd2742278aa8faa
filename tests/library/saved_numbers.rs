//! Good numbers, saved in every form, precision and size, never fail. Bad ones always do.

use half::{bf16, f16};
use penney::{Fault, Memory, Request, RngReport, Verdict};
use rand::{Rng, RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

const CASES: u64 = 250;

/// A number from 0 up to 1, from a word.
type Draw = fn(u64) -> f64;
const DRAWS: [(&str, Draw); 8] = [
    ("53 bits", |word| (word >> 11) as f64 / 2f64.powi(53)),
    ("64 bits", |word| word as f64 / 2f64.powi(64)),
    ("32 bits", |word| (word >> 32) as f64 / 2f64.powi(32)),
    ("32 bits, centred", |word| ((word >> 32) as f64 + 0.5) / 2f64.powi(32)),
    ("24 bits", |word| (word >> 40) as f64 / 2f64.powi(24)),
    ("31 bits, with 1", |word| (word >> 33) as f64 / 2_147_483_647.0),
    ("15 bits, with 1", |word| (word >> 49) as f64 / 32_767.0),
    ("16 bits", |word| (word >> 48) as f64 / 65_536.0),
];

/// What is done to it before it is saved, given 10 to the power of some places.
type Change = fn(f64, f64) -> f64;
const CHANGES: [(&str, Change); 8] = [
    ("kept", |number, _| number),
    ("float32", |number, _| f64::from(number as f32)),
    ("float16", |number, _| f16::from_f64(number).into()),
    ("bfloat16", |number, _| bf16::from_f64(number).into()),
    ("rounded", |number, scale| (number * scale).round() / scale),
    ("cut", |number, scale| (number * scale).floor() / scale),
    ("cut and scaled back", |number, scale| (number * scale).floor() * scale.recip()),
    ("rounded in float32", |number, scale| f64::from(((number * scale).round() / scale) as f32)),
];

fn npy(descr: &str, count: usize, data: impl Iterator<Item = u8>) -> Vec<u8> {
    let header = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({count},), }}");
    let header = format!("{header:117}\n");
    [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes()].concat().into_iter().chain(data).collect()
}

/// The shortest decimals that give this float16 back.
fn shortest_half(number: f64) -> String {
    let is_same = |text: &String| f16::from_f64(text.parse().unwrap()) == f16::from_f64(number);
    (1..).map(|places| format!("{number:.places$}")).find(is_same).unwrap()
}

/// Numbers as text, in one of the ways that programs lay them out.
fn laid_out(numbers: Vec<String>, rng: &mut Pcg64) -> (String, Vec<u8>) {
    let rows = |width: usize, joint: &str| {
        Vec::from_iter(numbers.chunks_exact(width).map(|row| row.join(joint)))
    };
    let numbered = |joint: &str| {
        Vec::from_iter(
            numbers.iter().enumerate().map(|(at, number)| format!("{at}{joint}{number}")),
        )
    };
    let layout = rng.random_range(0..8);
    let text = match layout {
        0 => numbers.join(" "),
        1 => format!("0\r\n{}", numbers.join("\r\n")),
        2 => format!("0,1,2,3\n{}", rows(4, ",").join("\n")),
        3 => format!(",value\n{}", numbered(",").join("\n")),
        4 => format!("Some numbers\n# seed 7\n\n{}", rows(3, "\t").join("\n")),
        5 => format!("[\"{}\"]", numbers.join("\", \"")),
        _ => numbers.join("\n"),
    };
    (format!("layout {layout}"), text.into())
}

fn floats(words: &[u64], rng: &mut Pcg64) -> (String, Vec<u8>) {
    let (change_name, change) = *CHANGES.choose(rng).unwrap();
    let (draw_name, draw) = *DRAWS.choose(rng).unwrap();
    let places = rng.random_range(1..10);
    let numbers = words.iter().map(|&word| change(draw(word), 10f64.powi(places)));
    let digits = rng.random_range(1..20);
    // A float is printed short, or was rounded, but not both.
    let is_rounded = change_name.starts_with("rounded") || change_name.starts_with("cut");
    let digits = if is_rounded { digits.max(places as usize) } else { digits };
    let way = rng.random_range(0..7);
    let (layout, file) = match (way, change_name) {
        (0, "float16") => (
            "<f2".into(),
            npy("<f2", words.len(), numbers.flat_map(|number| f16::from_f64(number).to_le_bytes())),
        ),
        (0, "float32" | "rounded in float32") => (
            "<f4".into(),
            npy("<f4", words.len(), numbers.flat_map(|number| (number as f32).to_le_bytes())),
        ),
        (1, "kept") => ("raw".into(), numbers.flat_map(f64::to_le_bytes).collect()),
        (1, "float32") => {
            ("raw".into(), numbers.flat_map(|number| (number as f32).to_le_bytes()).collect())
        }
        (0 | 1, _) => (">f8".into(), npy(">f8", words.len(), numbers.flat_map(f64::to_be_bytes))),
        (2, "float16") => laid_out(numbers.map(shortest_half).collect(), rng),
        (2, "float32") => {
            laid_out(numbers.map(|number| (number as f32).to_string()).collect(), rng)
        }
        (2 | 3, _) => laid_out(numbers.map(|number| format!("{number:?}")).collect(), rng),
        (4, _) => laid_out(numbers.map(|number| format!("{number:.digits$e}")).collect(), rng),
        _ => laid_out(numbers.map(|number| format!("{number:.digits$}")).collect(), rng),
    };
    (format!("{draw_name}, {change_name} ({places}), way {way} ({digits}), {layout}"), file)
}

fn integers(words: &[u64], rng: &mut Pcg64) -> (String, Vec<u8>) {
    let bits = *[8, 12, 16, 24, 31, 32, 48, 64].choose(rng).unwrap();
    let unsigned = words.iter().map(|word| word >> (64 - bits));
    let signed = words.iter().map(|&word| word as i64 >> (64 - bits));
    let signs = words.iter().map(|&word| word as i64 >> 63 | 1);
    let long = |pair: &[u64]| format!("{:x}", u128::from(pair[0]) << 64 | u128::from(pair[1]));
    let way = rng.random_range(0..12);
    let (layout, file) = match way {
        0 => ("<u8".into(), npy("<u8", words.len(), unsigned.flat_map(u64::to_le_bytes))),
        1 => ("<i8".into(), npy("<i8", words.len(), signed.flat_map(i64::to_le_bytes))),
        2 => (
            "signs".into(),
            npy("<i4", words.len(), signs.flat_map(|sign| (sign as i32).to_le_bytes())),
        ),
        3 => laid_out(signs.map(|sign| format!("{sign:+}")).collect(), rng),
        4 => laid_out(signed.map(|number| number.to_string()).collect(), rng),
        5 => laid_out(unsigned.map(|number| number.to_string()).collect(), rng),
        6 => laid_out(unsigned.map(|number| format!("{number:x}")).collect(), rng),
        7 => laid_out(unsigned.map(|number| format!("{number:#X}")).collect(), rng),
        8 => laid_out(unsigned.map(|number| format!("{number:b}")).collect(), rng),
        9 => laid_out(unsigned.map(|number| format!("{number:#b}")).collect(), rng),
        10 => laid_out(unsigned.map(|number| format!("{number:0bits$b}")).collect(), rng),
        _ => laid_out(words.chunks_exact(2).map(long).collect(), rng),
    };
    (format!("{bits} bits, way {way}, {layout}"), file)
}

/// Tests the file, and follows any advice to add a width.
fn test(file: Vec<u8>) -> Result<RngReport, Fault> {
    let request =
        Request::new("rng-test").set("file", Memory::file("saved", file)).set("threads", 1);
    let answer = request.run().or_else(|fault| {
        let message = fault.to_string();
        let Some((_, advice)) = message.split_once("random bits, add ") else { return Err(fault) };
        let words = Vec::from_iter(advice.split(';').next().unwrap().split(' '));
        words
            .chunks(2)
            .fold(request.clone(), |request, pair| request.set(&pair[0][2..], pair[1]))
            .run()
    });
    Ok(answer?.rng_report().unwrap().clone())
}

fn assert_each(verdict: Verdict, sizes: &[usize], word: fn(u64, &mut Pcg64) -> u64) {
    let mut wrong = Vec::new();
    for seed in 0..CASES {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let count = *sizes.choose(rng).unwrap();
        let mut last = 0;
        let words = Vec::from_iter((0..count).map(|_| {
            last = word(last, rng);
            last
        }));
        let (form, file) = if seed % 3 == 0 { integers(&words, rng) } else { floats(&words, rng) };
        match test(file) {
            Ok(report) if report.verdict == verdict => {}
            Ok(report) => {
                wrong.push(format!("{count} of {form}: {:?}", report.read_as[0].notation))
            }
            Err(fault) => wrong.push(format!("{count} of {form}: {fault}")),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn good_numbers_pass() {
    assert_each(Verdict::Pass, &[120, 300, 1000, 1000, 4000, 4000, 30_000], |_, rng| {
        rng.next_u64()
    });
}

#[test]
fn numbers_that_often_come_twice_running_fail() {
    assert_each(
        Verdict::Fail,
        &[6000],
        |last, rng| if rng.random_bool(0.3) { last } else { rng.next_u64() },
    );
}
