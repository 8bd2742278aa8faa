//! Races on a generator's words: named, or piped in; whole, or one bit of each.

use rand::{Rng, SeedableRng};
use serde_json::Value;

use crate::{Sandbox, counts};

fn words(count: usize) -> Vec<u32> {
    let mut generator = rand_pcg::Pcg32::seed_from_u64(1);
    (0..count).map(|_| generator.next_u32()).collect()
}

fn raw(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn measured(json: &Value) -> [&Value; 3] {
    [&json["parts"][0]["tally"], &json["parts"][0]["doublings"], &json["parts"][0]["reading"]]
}

#[test]
fn raw_words_play_as_their_generator_does_on_any_threads() {
    let sandbox = Sandbox::new();
    let bytes = raw(&words(400_000));
    sandbox.write("all.bin", &bytes);
    sandbox.write("a.bin", &bytes[..10_001]);
    sandbox.write("b.bin", &bytes[10_001..]);
    let games = [
        "sim HHT THH --games 2e5",
        "sim HHT THH TT --heads 0.501 --lengths --games 2e4",
        "sim 66 56 --die d6 --games 2e4",
        "table 2 --games 3e4",
        "sim BRB RRB --games 2e4",
        "sim HH HT --flips 99 --games 9000",
        "sim HH HT --flips 9 --heads 0.6 --games 9000",
    ];
    for game in games {
        let expected = sandbox.json(&format!("{game} --rng pcg32 --seed 1 --threads 1"));
        for input in ["all.bin --threads 3", "a.bin --input b.bin"] {
            let found = sandbox.json(&format!("{game} --input-format raw --input {input}"));
            assert_eq!(measured(&found), measured(&expected), "{game}, {input}");
        }
    }
}

#[test]
fn one_bit_of_each_word_is_a_flip() {
    let sandbox = Sandbox::new();
    let words = words(9000);
    sandbox.write("hex.txt", String::from_iter(words.iter().map(|word| format!("{word:08x}\n"))));
    for bit in [0, 31] {
        sandbox.write(
            "flips.txt",
            String::from_iter(words.iter().map(|word| ['T', 'H'][(word >> bit & 1) as usize])),
        );
        let expected = sandbox.json("sim HHT THH --games 1000 --input flips.txt");
        for source in [
            "--rng pcg32 --seed 1",
            "--input - --input-format raw",
            "--input hex.txt --input-format hex",
        ] {
            let ran = sandbox.feed(
                &format!("sim HHT THH --games 1000 {source} --bit {bit} --format json"),
                raw(&words),
            );
            assert_eq!(measured(&crate::portable(&ran.stdout)), measured(&expected), "{source}");
        }
    }
    assert_eq!(sandbox.run("sim HHT THH --rng lcg32 --seed 1 --bit 0").code, 1);
}

#[test]
fn options_for_words_are_refused_where_there_are_none() {
    let sandbox = Sandbox::new();
    sandbox.write("words.bin", raw(&words(100)));
    let cases = [
        ("--bit 0", "--rng"),
        ("--rng pcg32 --bit 32", "0 to 31"),
        ("--rng pcg32 --word 64", "--input"),
        ("--input words.bin", "--input-format raw"),
        ("--input words.bin --word 64", "--input-format raw"),
        ("--input words.bin --input-format raw --word 8 --bit 8", "0 to 7"),
        ("--input words.bin --input-format raw --games 1e4", "holds only"),
    ];
    for (options, reason) in cases {
        sandbox.assert_refuses(&format!("sim HHT THH {options}"), reason);
    }
}

#[test]
fn different_bits_of_one_seed_add_up_but_not_to_its_whole_words() {
    let sandbox = Sandbox::new();
    let game = "sim HHT THH --rng pcg32 --seed 1 --games 100";
    for (name, bit) in [("low", "--bit 0"), ("high", "--bit 31"), ("whole", "")] {
        sandbox.text(&format!("{game} {bit} -o {name}.json"));
    }
    assert_eq!(
        counts(&sandbox.json("merge low.json high.json low.json -o page.html")).iter().sum::<u64>(),
        200
    );
    assert!(sandbox.read("page.html").contains("--bit 31"));
    sandbox.assert_refuses("merge low.json whole.json", "share some games");
}
