//! A generator's words as text and as arrays. Padding must never fail a good one, nor hide a weak one.

use rand::{Rng, SeedableRng};

use crate::{Sandbox, npy};

const COUNT: usize = 20_000;

fn good() -> Vec<u64> {
    let mut generator = rand_pcg::Pcg64::seed_from_u64(1);
    (0..COUNT).map(|_| generator.next_u64()).collect()
}

/// Marsaglia's xorshift64, every bit of which follows a short recurrence.
fn weak() -> Vec<u64> {
    let step = |&state: &u64| {
        let state = state ^ state << 13;
        let state = state ^ state >> 7;
        Some(state ^ state << 17)
    };
    std::iter::successors(Some(88_172_645_463_325_252), step).take(COUNT).collect()
}

fn double(word: u64) -> f64 {
    (word >> 11) as f64 / 2f64.powi(53)
}

fn single(word: u64) -> f32 {
    (word >> 40) as f32 / 2f32.powi(24)
}

/// Each form of `words`, its options, and the bits that it carries of each.
fn forms(words: &[u64]) -> Vec<(Vec<u8>, &'static str, usize)> {
    let text = |start: &str, line: fn(u64) -> String| {
        words.iter().fold(start.to_string(), |all, &word| all + &line(word)).into_bytes()
    };
    let array = |descr, bytes: fn(u64) -> Vec<u8>| {
        npy(descr, "20000,", words.iter().flat_map(|&word| bytes(word)))
    };
    vec![
        (text("", |word| format!("{word:016x}\n")), "", 64),
        (text("Serial log\r\n", |word| format!("0x{:X}\r\n", word as u32)), "", 32),
        (text("", |word| format!("{:02x} ", word as u8)), "", 8),
        (text("", |word| format!("{word:016x}")), "", 64),
        (text("", |word| format!("{word}\n")), "", 64),
        (text("", |word| format!("{},", word as u8)), "", 8),
        (text("", |word| format!("{}\n", word as i32)), "", 32),
        (text("", |word| format!("{}\n", word >> 33)), "--bits 31", 31),
        (text("", |word| format!("{:.18e}\n", f64::from(word as u32))), "", 32),
        (text("n;Value\n", |word| format!("7;{}\n", word as u16)), "--column value", 16),
        (text("", |word| format!("{}\n", double(word))), "", 53),
        (text("", |word| format!("{:.18e}\n", double(word))), "", 53),
        (text("", |word| format!("{}\n", single(word))), "", 24),
        (text("", |word| format!("{:.6}\n", double(word))), "", 15),
        (text("", |word| format!("{:.6}\n", double(word)).replace('.', ",")), "", 15),
        (text("", |word| format!("{:.5e}\n", double(word))), "", 15),
        (text("", |word| format!("{:.6}\n", (word >> 49) as f64 / 32767.0)), "", 15),
        (text("", |word| format!("{}\n", (word >> 33) as f64 / 2_147_483_647.0)), "", 31),
        (
            text("type: x\ncount: 20000\nnumbit: 32\n", |word| format!("{:x}\n", word as u32)),
            "",
            32,
        ),
        (
            text("type: b\ncount: 20000\nnumbit: 32\n", |word| format!("{:032b}\n", word as u32)),
            "",
            32,
        ),
        (
            text("type: f\ncount: 20000\nnumbit: 32\n", |word| {
                format!("{:.10}\n", f64::from(word as u32) / 2f64.powi(32))
            }),
            "",
            32,
        ),
        (array("<u8", |word| word.to_le_bytes().into()), "", 64),
        (array(">i2", |word| (word as u16).to_be_bytes().into()), "", 16),
        (array("<i8", |word| (word >> 32).to_le_bytes().into()), "--word 64 --bits 32", 32),
        (array("<f8", |word| double(word).to_le_bytes().into()), "", 53),
        (array("<f4", |word| single(word).to_le_bytes().into()), "", 24),
    ]
}

#[test]
fn each_form_gives_its_own_bits_and_the_right_verdict() {
    let sandbox = Sandbox::new();
    for (number, ((good, options, bits), (weak, ..))) in
        forms(&good()).into_iter().zip(forms(&weak())).enumerate()
    {
        sandbox.write("good", good);
        sandbox.write("weak", weak);
        let (code, found) = sandbox.outcome(&format!("rng-test good {options}"));
        assert!(
            code == 0 && found["verdict"] == "pass" && found["bits"] == bits * COUNT,
            "form {number}: {found}"
        );
        assert_eq!(sandbox.outcome(&format!("rng-test weak {options}")).0, 1, "form {number}");
    }
}

#[test]
fn what_could_mean_two_things_is_refused_with_the_option_that_settles_it() {
    let sandbox = Sandbox::new();
    let words = good();
    let text = |line: &dyn Fn(usize, u64) -> String| {
        words.iter().enumerate().map(|(at, &word)| line(at, word)).collect::<String>().into_bytes()
    };
    let cases = [
        (text(&|_, word| format!("{}\n", word >> 33)), "--bits 31"),
        (text(&|_, word| format!("{}\n", word % 1000)), "no whole number of bits"),
        (text(&|at, word| format!("{at},{word}\n")), "--column 2-"),
        (
            text(&|at, word| if at == 500 { "reset\n".into() } else { format!("{word:x}\n") }),
            "line 501",
        ),
        (text(&|_, word| format!("{}\n", 2.0 * double(word))), "not from 0 up to 1"),
        (
            npy("<i8", "20000,", words.iter().flat_map(|word| (word >> 32).to_le_bytes())),
            "--word 64 --bits 32",
        ),
    ];
    for (contents, reason) in cases {
        sandbox.write("words", contents);
        sandbox.assert_refuses("rng-test words", reason);
    }
}
