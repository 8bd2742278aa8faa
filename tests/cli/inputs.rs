//! Recorded flips, stored decks and generators' words, as people really save them.

use std::fs;

use rand::{Rng, SeedableRng};

use crate::{Sandbox, counts, in_project};

/// HHT wins once and THH twice, in 12 flips; the last two finish no game.
const FLIPS: &str = "HHHTTHHTHTHHTH";

/// BRB v RRB on the 20 decks that each fixture holds, as scored by a separate program.
const BY_TRICKS: [u64; 3] = [0, 19, 1];
const BY_CARDS: [u64; 3] = [1, 19, 0];

fn spelled(heads: &str, tails: &str, separator: &str) -> String {
    FLIPS
        .chars()
        .map(|flip| if flip == 'H' { heads } else { tails })
        .collect::<Vec<_>>()
        .join(separator)
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn sheet(heading: &str, row: impl Fn(usize, char) -> String) -> String {
    FLIPS
        .chars()
        .enumerate()
        .fold(heading.into(), |sheet: String, (at, flip)| sheet + &row(at + 1, flip))
}

#[test]
fn flips_read_the_same_however_they_were_written_down() {
    let sandbox = Sandbox::new();
    let plain = [
        spelled("H", "T", ""),
        spelled("h", "t", " "),
        spelled("1", "0", ","),
        spelled("Heads", "TAILS", "\r\n"),
        spelled("H", "T", "\r"),
        spelled("H", "T", "-"),
        spelled("\"H\"", "\"T\"", ";"),
        spelled("正", "反", "，"),
        spelled("1.0", "0.0", "\t"),
        spelled("1,0", "0,0", ";"),
        spelled("1E+00", "0e0", ","),
        spelled("TRUE", "FALSE", "\n\n"),
        format!("\u{feff}Heads or tails, 3 May\n\nresult\n{}\n,,\n", spelled("H", "T", "\n")),
        format!("[{}]", spelled("'H'", "'T'", ", ")),
    ];
    let sheets = [
        ("result", sheet("Class 3\r\n\r\ntoss;Result \r\n", |at, flip| format!("{at};{flip}\r\n"))),
        (
            "result",
            sheet("sep=,\nnote,result\n", |_, flip| format!("\"a, \"\"b\"\"\nc\",{flip}\n,\n")),
        ),
        ("result", sheet("toss  result\n", |at, flip| format!("{at:4}  {flip}\n"))),
        ("2", sheet("toss\tresult\n", |at, flip| format!("{at}\t{flip}\n"))),
    ];
    let files = plain
        .iter()
        .map(|text| (String::new(), text))
        .chain(sheets.iter().map(|(column, text)| (format!("--column {column}"), text)));
    for (option, text) in files {
        for bytes in [text.clone().into_bytes(), utf16(text.trim_start_matches('\u{feff}'))] {
            sandbox.write("flips.csv", bytes);
            let json = sandbox.json(&format!("sim HHT THH --input flips.csv {option}"));
            assert_eq!(
                (counts(&json), json["length"]["total"].as_u64(), json["seed"].as_u64()),
                (vec![1, 2, 0], Some(12), None),
                "{text}"
            );
        }
    }
}

#[test]
fn a_skipped_title_is_named_and_anything_else_is_an_error_with_its_line() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .feed("sim HHT THH --input -", format!("My tosses\n{FLIPS}"))
            .stderr
            .contains("line 1: skipped the title line 'My tosses'")
    );
    let cases = [
        ("HHT\nHXT\n", "", "line 2: 'HXT' is not"),
        ("H T X H T\nH H\n", "", "line 1: 'X' is not"),
        ("HHT\r\n\r\nthe end\r\n", "", "line 3"),
        ("toss,result\n1,H\n2,T\n", "", "--column"),
        ("1 -1 1 1 -1\n", "", "line 1"),
        ("#REF!,1,0,1,1,0\n1,0\n", "", "line 1"),
        ("1 0 0.5 1 1\n", "", "'0.5'"),
        ("Only a title\n", "", "line 1"),
        ("", "", "no flips"),
        ("a,b\n1,H\n", "--column result", "no column is headed 'result'"),
        ("a,b\n1,H\n2,\n", "--column b", "line 3: column 'b' is empty"),
        ("a,b\n1,H\n\"2,H\n", "--column b", "line 3: a quote is not closed"),
        ("b,b\nH,H\n", "--column b", "several columns"),
        ("HHTHHT", "--games 3", "only 2 games"),
        ("HHT\nHH\n", "--flips 3", "line 2: game 2 has 2 symbols"),
        ("HHT", "-o flips.csv", "would be overwritten"),
        ("HHT", "--input ./flips.csv", "twice"),
    ];
    for (text, options, reason) in cases {
        sandbox.write("flips.csv", text);
        sandbox.assert_refuses(&format!("sim HHT THH --input flips.csv {options}"), reason);
    }
}

#[test]
fn a_stray_quote_is_an_error_or_a_note_however_many_rows_it_swallows() {
    let sandbox = Sandbox::new();
    let rows = "a,H\nb,H\nc,T\n".repeat(50_000);
    sandbox.write("flips.csv", format!("note,result\n\"oops,H\n{rows}"));
    sandbox.assert_refuses(
        "sim HH TH --input flips.csv --column result",
        "line 2: a quote is not closed",
    );
    sandbox.write(
        "flips.csv",
        format!("note,result\n\"oops,H\n{}5\",H\n{}", &rows[..1200], &rows[..24]),
    );
    sandbox
        .assert_notes("sim HH TH --input flips.csv --column result", "swallows the next 301 lines");
}

#[test]
fn games_carry_across_buffers_rows_and_files() {
    let sandbox = Sandbox::new();
    let mut generator = rand_pcg::Pcg32::seed_from_u64(1);
    let words: Vec<u32> = (0..10_000).map(|_| generator.next_u32()).collect();
    let flips: Vec<&str> = words
        .iter()
        .flat_map(|word| (0..32).map(move |bit| ["tails", "heads"][(word >> bit & 1) as usize]))
        .collect();
    sandbox.write("one-line.txt", flips.join(" "));
    sandbox.write(
        "one-run.txt",
        flips.iter().map(|&flip| if flip == "heads" { '正' } else { '反' }).collect::<String>(),
    );
    for (number, part) in flips.chunks(25_001).enumerate() {
        sandbox.write(&format!("parts/{number}.txt"), part.join("\n"));
    }
    let expected = sandbox.json("sim HHT THH --rng pcg32 --seed 1 --games 45000");
    for input in ["one-line.txt", "one-run.txt", "parts"] {
        let found = sandbox.json(&format!("sim HHT THH --input {input} --games 45000"));
        assert_eq!(
            (&found["players"], &found["length"]),
            (&expected["players"], &expected["length"])
        );
    }
}

#[test]
fn recorded_throws_of_a_die_are_played() {
    let sandbox = Sandbox::new();
    sandbox.write("throws.txt", "Throws\n5, 6, 6, 6\n1 5 6\n");
    assert_eq!(counts(&sandbox.json("sim 66 56 --die 123456 --input throws.txt")), [1, 2, 0]);
    sandbox.write("gene.txt", ">sequence one\nacgtAC\nGTTA\n");
    assert_eq!(counts(&sandbox.json("sim CG TA --die ACGT --input gene.txt")), [2, 2, 0]);
    sandbox.write("throws.txt", "5 6\n7\n");
    sandbox.assert_refuses(
        "sim 66 56 --die 123456 --input throws.txt",
        "line 2: '7' is not on the die",
    );
}

#[test]
fn stored_decks_score_the_same_in_every_form() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/decks", "decks");
    let forms: Vec<_> = fs::read_dir(sandbox.path("decks"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    assert_eq!(forms.len(), 7);
    for form in forms {
        for (score, expected) in [("tricks", BY_TRICKS), ("cards", BY_CARDS)] {
            let json = sandbox
                .json(&format!("sim BRB RRB --score {score} --input decks/{}", form.display()));
            assert_eq!(counts(&json), expected, "{}", form.display());
        }
    }
    assert_eq!(
        counts(&sandbox.json("sim BRB RRB --input decks")),
        BY_TRICKS.map(|count| 7 * count)
    );
    assert!(sandbox.run("table 2 --input decks/int8.npy").stderr.contains("add --deck 26,26"));
}

#[test]
fn a_deck_that_differs_or_a_cut_off_file_is_named() {
    let sandbox = Sandbox::new();
    let whole = fs::read(in_project("tests/fixtures/decks/int8.npy")).unwrap();
    let with_card = |card: fn(u8) -> u8| {
        let mut bytes = whole.clone();
        bytes[128 + 17 * 52] = card(bytes[128 + 17 * 52]);
        bytes
    };
    let archive = fs::read(in_project("tests/fixtures/decks/compressed.npz")).unwrap();
    let cases = [
        (with_card(|card| 1 - card), "", "row 18: deck 18 has 2"),
        (with_card(|_| 255), "", "row 18: -1 is not a symbol"),
        (whole[..128 + 5 * 52 + 9].to_vec(), "", "row 6: the file is cut off"),
        (whole[..40].to_vec(), "", "header is damaged"),
        (archive[..300].to_vec(), "", "archive is damaged"),
        (whole.clone(), "--deck 30,22", "deck 1 has 26 red and 26 black cards, not 30 and 22"),
        (b"RBRB\nRRB\n".to_vec(), "", "line 2: deck 2 has 2 red and 1 black"),
    ];
    for (bytes, options, reason) in cases {
        sandbox.write("decks.npy", bytes);
        sandbox.assert_refuses(&format!("sim BRB RRB --input decks.npy {options}"), reason);
    }
}

#[test]
fn saved_decks_score_the_same_again_and_do_not_depend_on_the_game() {
    let sandbox = Sandbox::new();
    for source in ["--deck 52", "--deck 30,5", "--deck 20 --rng pcg64"] {
        let played =
            sandbox.json(&format!("sim BRB RRB {source} --games 3001 --seed 1 --save-decks a.npy"));
        let again = sandbox.json("sim BRB RRB --input a.npy");
        assert_eq!(
            (&again["game"], &again["players"], &again["tricks"]),
            (&played["game"], &played["players"], &played["tricks"])
        );
        sandbox.text(&format!("table 2 {source} --score cards --games 3001 --seed 1 --threads 3 --backend portable --save-decks b.npy"));
        assert_eq!(
            fs::read(sandbox.path("a.npy")).unwrap(),
            fs::read(sandbox.path("b.npy")).unwrap()
        );
    }
}

#[test]
fn the_generator_test_reads_the_same_bits_in_every_format() {
    let sandbox = Sandbox::new();
    let mut generator = rand_pcg::Pcg32::seed_from_u64(1);
    let words: Vec<u32> = (0..3000).map(|_| generator.next_u32()).collect();
    let lines = |line: fn(&u32) -> String| words.iter().map(line).collect::<String>();
    let dieharder = format!(
        "# pcg32\r\ntype: d\r\ncount: 3000\r\nnumbit: 32\r\n{}",
        lines(|word| format!("{word:10}\r\n"))
    );
    let bits = lines(|word| format!("   {:032b}\n", word.reverse_bits()));
    let cases = [
        (
            words.iter().flat_map(|word| word.to_le_bytes()).collect(),
            "",
            "raw little-endian 32-bit and 64-bit",
        ),
        (
            words.iter().flat_map(|word| word.to_be_bytes()).collect(),
            "--big-endian",
            "raw big-endian",
        ),
        (
            words.iter().flat_map(|&word| u64::from(word).to_le_bytes()).collect(),
            "--word 64 --bits 32",
            "low 32 bits",
        ),
        (utf16(&dieharder), "", "dieharder"),
        (dieharder.replace('\n', "").into_bytes(), "", "dieharder"),
        (dieharder.into_bytes(), "", "dieharder"),
        (utf16(&bits), "", "as text"),
        (bits.into_bytes(), "", "as text"),
    ];
    let summary = |json: &serde_json::Value| {
        (json["bits"].clone(), json["p_value"].clone(), json["verdict"].clone())
    };
    let expected = sandbox.json("rng-test --rng pcg32 --seed 1 --bytes 12000");
    let along_the_stream = |json: &serde_json::Value| {
        json["tests"]
            .as_array()
            .unwrap()
            .iter()
            .find(|test| test["name"] == "races")
            .map(|test| test["finding"].clone())
    };
    for (bytes, options, read_as) in cases {
        sandbox.write("words", &bytes);
        let found = sandbox.json(&format!("rng-test words {options}"));
        assert!(found["source"].as_str().unwrap().contains(read_as));
        assert_eq!(
            (summary(&found), along_the_stream(&found)),
            (summary(&expected), along_the_stream(&expected))
        );
        assert!(
            sandbox.feed(&format!("rng-test - {options}"), bytes).stdout.contains("Verdict: pass")
        );
    }
}

#[test]
fn text_is_never_tested_as_raw_bytes_unless_asked() {
    let sandbox = Sandbox::new();
    sandbox.write("numbers.txt", "q3Zk+9Xw/mPzRg==\n".repeat(100));
    sandbox.assert_refuses("rng-test numbers.txt", "--input-format");
    assert_eq!(sandbox.run("rng-test numbers.txt --input-format raw").code, 1);
    sandbox.write("short.txt", "01".repeat(49));
    sandbox.assert_refuses("rng-test short.txt", "98 bits are too little data");
}

#[test]
fn a_title_is_no_gap_in_a_column_that_is_read_downwards() {
    let sandbox = Sandbox::new();
    sandbox.write("class.csv", "Our tosses\nAnn;Bo\nH;T\nH;T\nT;H\nT;\n");
    assert_eq!(
        counts(&sandbox.json("sim H T --input class.csv --column 2 --by-column")),
        [1, 2, 0]
    );
}
