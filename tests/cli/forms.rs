//! Decks and flips in JSON, arrays, archives, bytes, and sheets with several columns.

use std::{
    fs,
    io::{Cursor, Write},
};

use serde_json::json;

use crate::{Sandbox, counts, in_project, npy, throws};

fn decks() -> Vec<String> {
    let cards = fs::read(in_project("tests/fixtures/decks/int8.npy")).unwrap();
    let letter = |card: &u8| if *card == 1 { 'R' } else { 'B' };
    cards[128..].chunks(52).map(|deck| deck.iter().map(letter).collect()).collect()
}

fn numbers(row: &str) -> Vec<u8> {
    row.chars().map(|symbol| u8::from("RH".contains(symbol))).collect()
}

fn npz(arrays: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, array) in arrays {
        archive
            .start_file(format!("{name}.npy"), zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(array).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn decks_score_the_same_as_json_strings_and_bytes() {
    let sandbox = Sandbox::new();
    let decks = decks();
    sandbox.write("plain.txt", decks.join("\n"));
    let expected = counts(&sandbox.json("sim BRB RRB --input plain.txt"));
    let lists = Vec::from_iter(decks.iter().map(|deck| numbers(deck)));
    let letters = decks.concat();
    let bytes = lists.concat();
    let wide = || letters.bytes().flat_map(|letter| [letter, 0, 0, 0]);
    let halves = bytes.chunks(520).flat_map(|half| npy("|u1", "10, 52", half.to_vec()));
    let forms = [
        ("a.json", json!(decks).to_string().into_bytes(), ""),
        ("a.json", json!(lists).to_string().into_bytes(), ""),
        ("a.json", format!("\u{feff}{:#}", json!(lists)).replace('\n', "\r\n").into_bytes(), ""),
        ("a.json", json!({"seed": 7, "decks": decks}).to_string().into_bytes(), "--column decks"),
        ("a.npy", npy("<U52", "20,", wide()), ""),
        ("a.npy", npy("<U1", "20, 52", wide()), ""),
        ("a.npy", npy("|S52", "20,", letters.bytes()), ""),
        ("a.npy", halves.collect(), ""),
        ("a.bin", bytes.clone(), "--deck 52"),
        ("a.bin", letters.clone().into_bytes(), "--deck 52"),
    ];
    for (number, (name, contents, options)) in forms.into_iter().enumerate() {
        sandbox.write(name, contents);
        let found = sandbox.json(&format!("sim BRB RRB --input {name} {options}"));
        assert_eq!(counts(&found), expected, "form {number}");
    }
    sandbox.assert_refuses("sim BRB RRB --input a.bin", "--deck 52");
}

#[test]
fn json_is_read_whatever_stands_around_it() {
    let sandbox = Sandbox::new();
    let decks = decks();
    sandbox.write("plain.txt", decks.join("\n"));
    let expected = counts(&sandbox.json("sim BRB RRB --input plain.txt"));
    let lists = Vec::from_iter(decks.iter().map(|deck| numbers(deck)));
    let objects = Vec::from_iter(decks.iter().map(|deck| json!({"deck": deck}).to_string()));
    let strings = json!(decks).to_string();
    let keyed = json!({"decks": lists});
    let forms = [
        (format!("My decks\r\n\r\n{strings}\r\n"), ""),
        (format!("# seed 7\n{}\n# end", json!(lists)), ""),
        (format!("// shuffled\n```json\n{strings}\n```\n"), ""),
        (format!("My decks\n{keyed:#}"), "--column decks"),
        (format!("{}\n{}", decks[0], json!(decks[1..])), ""),
        (format!("{}{}", json!(lists[..3]), json!(lists[3..])), ""),
        (strings.replace(']', ",]"), ""),
        (objects.join("\n"), "--column deck"),
    ];
    for (number, (contents, options)) in forms.into_iter().enumerate() {
        sandbox.write("a.json", contents);
        let found = sandbox.json(&format!("sim BRB RRB --input a.json {options}"));
        assert_eq!(counts(&found), expected, "form {number}");
    }

    let long = format!("{:#}", json!(lists));
    let faults = [
        (long[..long.len() - 1].to_string(), "cut short"),
        (long.replace("\n]", "\n}"), "line 1082: this is not valid JSON"),
        (format!("{long}\nthe end"), "line 1083: 'the' is not"),
    ];
    for (contents, reason) in faults {
        sandbox.write("a.json", contents);
        sandbox.assert_refuses("sim BRB RRB --input a.json", reason);
    }
    sandbox.write("a.json", "");
    sandbox.assert_refuses("sim BRB RRB --input a.json --column decks", "has no rows");
}

#[test]
fn a_list_on_each_line_is_a_row_at_any_length() {
    let sandbox = Sandbox::new();
    // Shorter than what is seen of a file to tell its kind, longer, and longer than a piece of a line.
    for flips in [52, 3120, 52_000] {
        let rows = [1, 2, 3].map(|seed| throws("HT", flips, seed));
        let command = format!("sim HHT THH --flips {flips} --score tricks --input flips");
        sandbox.write("flips", rows.join("\n"));
        let expected = counts(&sandbox.json(&command));
        let lists = rows.map(|row| format!("{:?}", numbers(&row)));
        for between in ["\n", ",\r\n", "\n# next\n"] {
            sandbox.write("flips", lists.join(between));
            assert_eq!(counts(&sandbox.json(&command)), expected, "{flips} {between:?}");
        }
    }
}

#[test]
fn what_is_not_read_is_named_in_plain_words() {
    let sandbox = Sandbox::new();
    let decks = decks();
    let packed =
        |deck: &String| numbers(deck).iter().fold(0, |all, &card| all << 1 | u64::from(card));
    let words = || decks.iter().flat_map(|deck| packed(deck).to_le_bytes());
    let gap = format!("{}\n{}", decks[0].replacen('R', ",", 1), decks[1]);
    let cases = [
        (words().collect(), "packed bits"),
        (npy("<i8", "20,", words()), "packed into one integer"),
        (json!({"decks": decks}).to_string().into_bytes(), "--column"),
        (b"\x1f\x8b\x08\x00\x01\x02".to_vec(), "gzip"),
        (decks.concat().into_bytes(), "20 whole decks side by side"),
        (gap.into_bytes(), "line 1: deck 1 has 25 red"),
    ];
    for (contents, reason) in cases {
        sandbox.write("decks", contents);
        sandbox.assert_refuses("sim BRB RRB --input decks", reason);
        assert!(
            sandbox
                .run("sim BRB RRB --input decks")
                .stderr
                .trim()
                .bytes()
                .all(|byte| (b' '..=b'~').contains(&byte))
        );
    }
}

#[test]
fn an_archive_with_two_arrays_of_games_needs_one_named() {
    let sandbox = Sandbox::new();
    let flips = throws("HT", 400, 1);
    sandbox.write("flips.txt", &flips);
    let arrays = [
        ("patterns", npy("|u1", "2, 3", [1, 1, 0, 0, 1, 1])),
        ("flips", npy("|u1", "400,", numbers(&flips))),
    ];
    sandbox.write("both.npz", npz(&arrays));
    sandbox.assert_refuses("sim HHT THH --input both.npz", "'patterns', 'flips'");
    let [named, plain] = ["both.npz --column flips", "flips.txt"]
        .map(|input| counts(&sandbox.json(&format!("sim HHT THH --input {input}"))));
    assert_eq!(named, plain);
}

#[test]
fn a_class_of_tossers_is_read_across_or_down() {
    let sandbox = Sandbox::new();
    let series = [1, 2, 3].map(|seed| throws("HT", 40, seed));
    sandbox.write("plain.txt", series.concat());
    let expected = counts(&sandbox.json("sim HHT THH --input plain.txt"));
    for (separator, ending) in [(",", "\n"), (";", "\r\n"), ("\t", "\r")] {
        let line = |cells: Vec<String>| cells.join(separator) + ending;
        let row = |name: &str, flips: &str| {
            line([name.into()].into_iter().chain(flips.chars().map(String::from)).collect())
        };
        let headings = line(
            ["name".into()].into_iter().chain((1..=40).map(|at| format!("toss {at}"))).collect(),
        );
        sandbox.write(
            "across.csv",
            headings
                + &row("a", &series[0])
                + &row("b", &series[1].to_lowercase())
                + &row("c", &series[2]),
        );
        let rows =
            (0..40).map(|at| line(series.iter().map(|flips| flips[at..=at].into()).collect()));
        sandbox.write(
            "down.csv",
            line(vec!["first".into(), "second".into(), "third".into()]) + &rows.collect::<String>(),
        );
        for input in [
            "across.csv --column 2-41",
            "across.csv --column 2-",
            "across.csv --column 2 --column 3-41",
            "down.csv --by-column",
            "down.csv --by-column --column first --column 2-3",
        ] {
            assert_eq!(
                counts(&sandbox.json(&format!("sim HHT THH --input {input}"))),
                expected,
                "{input}"
            );
        }
        sandbox.assert_notes("sim HHT THH --input down.csv", "--by-column");
        sandbox.assert_refuses("sim HHT THH --input across.csv --column 2-9 --column 9", "twice");
    }
}

#[test]
fn a_mark_is_dropped_and_counted_only_when_asked() {
    let sandbox = Sandbox::new();
    sandbox.write("flips.csv", "who,sequence\na,HHxHT\nb,XTHH\n");
    let command = "sim HHT THH --input flips.csv --column sequence";
    sandbox.assert_refuses(command, "--skip 'x'");
    sandbox.assert_notes(&format!("{command} --skip x"), "skipped 2 marks");
    assert_eq!(counts(&sandbox.json(&format!("{command} --skip x"))), [1, 1, 0]);
    sandbox.assert_refuses(&format!("{command} --skip x --skip h"), "one of the two sides");
}

#[test]
fn a_comment_may_stand_anywhere_unless_its_mark_is_a_face() {
    let sandbox = Sandbox::new();
    sandbox.write("throws.txt", "5 6\n# 66 66 66\n6 6\n");
    assert_eq!(counts(&sandbox.json("sim 56 66 --die d6 --input throws.txt")), [1, 1, 0]);
    sandbox.write("throws.txt", "ab\n#a\n");
    assert_eq!(counts(&sandbox.json("sim ab '#a' --die 'ab#' --input throws.txt")), [1, 1, 0]);
    sandbox.write("flips.csv", "#,result\n1,H\n2,H\n");
    assert_eq!(counts(&sandbox.json("sim HH TT --input flips.csv --column result")), [1, 0, 0]);
}
