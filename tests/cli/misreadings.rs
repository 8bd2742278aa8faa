//! Files that are easily misread. Each is read rightly, or refused with advice that is then followed.

use rand::{Rng, RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

use crate::{Sandbox, counts, npy, throws};

fn lines(count: usize, mut line: impl FnMut(usize, &mut Pcg64) -> String) -> String {
    let rng = &mut Pcg64::seed_from_u64(1);
    (0..count).map(|at| line(at, rng) + "\n").collect()
}

/// The options that a refusal gives, between `before` and the next comma or full stop.
fn advice(sandbox: &Sandbox, arguments: &str, before: &str) -> String {
    sandbox.assert_refuses(arguments, before);
    let error = sandbox.run(arguments).stderr;
    error.split_once(before).unwrap().1.split([',', ';', '\n']).next().unwrap().into()
}

fn flips_read(sandbox: &Sandbox, options: &str) -> u64 {
    let json = sandbox.json(&format!("sim H T --input data {options}"));
    json["games"].as_u64().unwrap()
}

#[test]
fn a_report_says_how_its_file_was_read_and_keeps_that_when_saved() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "data",
        format!("Run 7\nn,Word\n{}", lines(500, |at, rng| format!("{at},{}", rng.next_u32()))),
    );
    let read_as = sandbox.json("rng-test data --column word -o saved.json")["read_as"][0].clone();
    let first = Pcg64::seed_from_u64(1).next_u32().to_string();
    assert_eq!((&read_as["lines_before_data"], &read_as["bits"]), (&2.into(), &32.into()));
    assert_eq!(read_as["first_values"][0], first);
    assert!(
        sandbox
            .text("merge saved.json")
            .contains("Read data from line 3, column 'word', as decimal numbers")
    );

    sandbox.write("data", "heads\ntails\ntails\nheads\n");
    sandbox.text("sim H T --input data -o flips.json");
    assert!(sandbox.text("merge flips.json").contains("Read data as flips: H T T H"));
}

#[test]
fn a_column_of_labels_is_refused_wherever_it_stands() {
    let sandbox = Sandbox::new();
    let labels: [fn(usize) -> String; 6] = [
        |at| (1_700_000_000 + at / 40).to_string(),
        |at| format!("12:{:02}:{:02}", at / 180, at / 3 % 60),
        |_| "7".into(),
        |at| (at % 2).to_string(),
        |at| (at % 100).to_string(),
        |at| (5000 - at).to_string(),
    ];
    let rows: [fn(String, u32, u32) -> String; 3] = [
        |label, a, b| format!("{label},{a},{b}"),
        |label, a, b| format!("{a} {label} {b}"),
        |label, a, b| format!("{a};{b};{label}"),
    ];
    for (label, row) in labels.iter().flat_map(|label| rows.iter().map(move |row| (label, row))) {
        sandbox
            .write("data", lines(1000, |at, rng| row(label(at), rng.next_u32(), rng.next_u32())));
        let options = advice(&sandbox, "rng-test data", "leave it out with");
        let json = sandbox.json(&format!("rng-test data {options}"));
        assert_eq!((&json["verdict"], &json["bytes"]), (&"pass".into(), &8000.into()), "{options}");
    }
    sandbox.write("data", lines(100, |_, rng| format!("1,{}", rng.random_range(0..2))));
    assert_eq!(
        flips_read(&sandbox, &advice(&sandbox, "sim H T --input data", "leave it out with")),
        100
    );
}

#[test]
fn columns_that_are_all_regular_or_all_biased_are_data() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "data",
        lines(1000, |at, _| format!("{:08x} {:08x}", at * 4_294_001, at * 4_294_003)),
    );
    assert_eq!(sandbox.run("rng-test data").code, 1);
    for heads in [0.5, 0.9, 0.99] {
        let row = |_, rng: &mut Pcg64| {
            Vec::from_iter((0..50).map(|_| ["T", "H"][usize::from(rng.random_bool(heads))]))
                .join(",")
        };
        sandbox.write("data", lines(60, row));
        assert_eq!(flips_read(&sandbox, &format!("--heads {heads}")), 3000);
    }
}

#[test]
fn headings_that_look_like_data_are_skipped_and_data_is_not() {
    let sandbox = Sandbox::new();
    for (heading, flips) in [
        ("Heads/Tails", "H\nH\nT\nH"),
        ("H/T", "H\nH\nT\nH"),
        ("0", "H\nH\nT\nH"),
        ("Heads", "1\n1\n0\n1"),
        ("Red", "R\nB\nB\nR"),
    ] {
        sandbox.write("data", format!("{heading}\n{flips}"));
        assert_eq!(flips_read(&sandbox, ""), 4, "{heading}");
    }
    for flips in ["0\n1\n1\n0", "HT\nH\nT", "0,1\n1,1"] {
        sandbox.write("data", flips);
        assert_eq!(flips_read(&sandbox, ""), 4, "{flips}");
    }
    sandbox.write("data", "1,2,3,4,5\n6,1,3,3,2\n4,4,1,6,5\n");
    assert_eq!(sandbox.json("sim 1 2 3 4 5 6 --die d6 --input data")["games"], 10);
    sandbox.write("data", "Seat,A,B,C,D\n\"Front\nleft\",H,H,T,T\nBack,T,H,H,T\n");
    assert_eq!(flips_read(&sandbox, "--column 2-5"), 8);
    sandbox.write("data", "n,toss\n1,J\n2,H\n3,T\n");
    for column in ["toss", "2"] {
        sandbox.assert_refuses(&format!("sim H T --input data --column {column}"), "line 2: 'J'");
    }
}

#[test]
fn what_is_not_random_bytes_is_not_tested_as_them_in_silence() {
    let sandbox = Sandbox::new();
    let mut bytes = vec![0; 20_000];
    Pcg64::seed_from_u64(1).fill(&mut bytes[..]);
    for (start, reason) in [
        (&b"BZh91AY&SY"[..], "bzip2"),
        (b"\x80\x02]q\x00(", "pickle"),
        (b"\x80\x03cnumpy", "pickle"),
    ] {
        sandbox.write("data", [start, &bytes].concat());
        sandbox.assert_refuses("rng-test data", reason);
    }
    let text = lines(1000, |_, rng| rng.next_u32().to_string());
    sandbox.write("data", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    sandbox.assert_refuses("rng-test data", "UTF-8");

    sandbox.write("data", [b"Generator 2.1, ready\r\n", &bytes[..]].concat());
    assert!(sandbox.run("rng-test data").stderr.contains("begins with 22 bytes of text"));
    let packet = |at: usize, _: &mut Pcg64| {
        String::from_iter(bytes[32 * at..][..28 + at % 5].iter().map(|byte| format!("{byte:02x}")))
    };
    sandbox.write("data", lines(600, packet));
    assert_eq!(sandbox.json("rng-test data")["bytes"], 18_000);
}

#[test]
fn a_one_gets_a_note_unless_rounding_explains_it() {
    let sandbox = Sandbox::new();
    let rng = &mut Pcg64::seed_from_u64(1);
    let numbers =
        Vec::from_iter((1..=6000).map(|at| if at == 5001 { 1.0 } else { rng.random::<f64>() }));
    sandbox
        .write("data", npy("<f8", "6000,", numbers.iter().flat_map(|number| number.to_le_bytes())));
    sandbox.assert_notes("rng-test data", "value 5001 is exactly 1");
    sandbox.assert_notes("sim HH TH --input data --input-format float", "value 5001 is exactly 1");
    sandbox.write("data", lines(6000, |at, _| format!("{:.4}", numbers[at])));
    assert_eq!(sandbox.run("rng-test data").stderr, "");
}

#[test]
fn cards_by_name_or_by_number_play_as_their_colours_do() {
    let sandbox = Sandbox::new();
    let decks = |name: &dyn Fn(usize) -> String, joint: &str| {
        lines(30, |_, rng| {
            let mut deck = Vec::from_iter(0..52);
            deck.shuffle(rng);
            Vec::from_iter(deck.into_iter().map(name)).join(joint)
        })
    };
    let play = |text: String, options: &str| {
        sandbox.write("data", text);
        counts(&sandbox.json(&format!("sim BRB RRB --input data {options}")))
    };
    let expected = play(decks(&|card| ["R", "B"][card / 26].into(), ""), "");
    let rank = |card: usize| "A 2 3 4 5 6 7 8 9 10 J Q K".split(' ').nth(card % 13).unwrap();
    let suit = |card: usize, suits: &str| suits.split(' ').nth(card / 13).unwrap().to_string();
    assert_eq!(
        play(decks(&|card| rank(card).replace("10", "T") + &suit(card, "H D S C"), " "), ""),
        expected
    );
    assert_eq!(play(decks(&|card| suit(card, "h d s c") + rank(card), ","), ""), expected);
    assert_eq!(
        play(
            format!(
                "My decks\n{}",
                decks(&|card| rank(card).to_string() + &suit(card, "♥ ♦ ♠ ♣"), ";")
            ),
            ""
        ),
        expected
    );
    assert_eq!(
        play(
            decks(
                &|card| format!("{} of {}", rank(card), suit(card, "Hearts Diamonds Spades Clubs")),
                ", "
            ),
            ""
        ),
        expected
    );

    for first in [0, 1] {
        sandbox.write("data", decks(&|card| (card + first).to_string(), " "));
        let options = advice(&sandbox, "sim BRB RRB --input data", "which are red, as in");
        assert_eq!(play(sandbox.read("data"), &options), expected);
    }
}

#[test]
fn advice_leads_to_the_right_result() {
    let sandbox = Sandbox::new();
    let flips = throws("HT", 200, 1);
    sandbox.write("data", &flips);
    let expected = counts(&sandbox.json("sim HHT THH --input data"));

    sandbox.write("data", flips.replace('H', "Red\n").replace('T', "Black\n"));
    let patterns = advice(&sandbox, "sim RRB BRR --input data", "T for black:");
    assert_eq!(counts(&sandbox.json(&format!("sim {patterns} --input data"))), expected);

    let column =
        Vec::from_iter(flips.chars().enumerate().map(|(at, flip)| format!(r#""{at}":"{flip}""#)))
            .join(",");
    sandbox.write("data", format!(r#"{{"toss":{{{column}}},"name":{{"0":"Ann"}}}}"#));
    sandbox.assert_refuses("sim HHT THH --input data", "'toss'");
    assert_eq!(counts(&sandbox.json("sim HHT THH --input data --column toss")), expected);
    sandbox.write("data", format!("{{{column}}}"));
    assert_eq!(counts(&sandbox.json("sim HHT THH --input data")), expected);
    sandbox.write("data", flips.replace('H', "+1 ").replace('T', "-1 "));
    assert_eq!(counts(&sandbox.json("sim HHT THH --input data")), expected);

    let d6 = throws("012345", 600, 1);
    for file in [d6.bytes().map(|face| face - b'0').collect(), d6.into_bytes()] {
        sandbox.write("data", file);
        let options = advice(&sandbox, "sim 66 56 --die d6 --input data", "; give");
        assert_eq!(sandbox.json(&format!("sim 55 45 --input data {options}"))["verdict"], "pass");
    }

    for (line, before) in [
        (lines(3000, |_, rng| format!("{:b}", rng.random::<u8>())), "leading zeros; add"),
        (lines(3000, |_, rng| (rng.next_u32() >> 1).to_string()), "random bits, add"),
    ] {
        sandbox.write("data", line);
        let command = if before.contains("zeros") {
            "sim HHT THH --input data"
        } else {
            "sim HHT THH --input data --input-format decimal"
        };
        let options = advice(&sandbox, command, before);
        assert_eq!(sandbox.json(&format!("{command} {options}"))["verdict"], "pass");
    }
}

#[test]
fn what_programs_write_by_default_is_read_or_refused() {
    let sandbox = Sandbox::new();
    let log = |at: usize, rng: &mut Pcg64| {
        format!(
            "2024-01-01 12:{:02}:{:02},{:03} INFO {}",
            at / 60,
            at % 60,
            rng.random_range(0..1000),
            rng.next_u32()
        )
    };
    sandbox.write("data", lines(1000, log));
    let options = advice(&sandbox, "rng-test data", "leave it out with");
    assert_eq!(sandbox.json(&format!("rng-test data {options}"))["bytes"], 4000);
    sandbox.write(
        "data",
        format!(
            "id v\n{}",
            lines(1000, |_, rng| format!("{} {}", rng.random::<u8>(), rng.next_u32()))
        ),
    );
    assert_eq!(sandbox.json("rng-test data --column v")["bytes"], 4000);
    for steps in [6, 37, 999, 10_007] {
        sandbox.write(
            "data",
            lines(9000, |_, rng| {
                (f64::from(rng.random_range(0..steps)) / f64::from(steps)).to_string()
            }),
        );
        assert!(sandbox.text("rng-test data").contains(&format!("steps of 1/{steps}")));
    }
    for (text, reason) in [
        (
            lines(1000, |_, rng| format!("{:.18e}", f64::from(rng.next_u32() as f32))),
            "all their digits",
        ),
        (
            lines(1000, |_, rng| (rng.next_u64() / 100_000 * 100_000).to_string()),
            "all their digits",
        ),
        (
            lines(1000, |_, rng| {
                format!("\"{},{:03}\"", rng.random_range(1..1000), rng.random_range(0..1000))
            }),
            "thousands",
        ),
        ("[1 0 1 ... 1 0 1]".into(), "numpy.save"),
    ] {
        sandbox.write("data", text);
        sandbox.assert_refuses("rng-test data", reason);
    }
    sandbox.write(
        "data",
        format!(
            "player,toss\n{}",
            lines(99, |_, rng| format!("{},{}", rng.random_range(1..3), rng.random_range(0..2)))
        ),
    );
    sandbox.assert_refuses("sim H T --input data", "pick one with --column");
    sandbox.write(
        "data",
        Vec::from_iter(
            throws("01", 500, 1).bytes().flat_map(|flip| u64::from(flip - b'0').to_le_bytes()),
        ),
    );
    assert_eq!(flips_read(&sandbox, ""), 500);
    sandbox.write("data", "0\nTrue\nFalse\nTrue\n");
    assert_eq!(flips_read(&sandbox, ""), 3);
}

#[test]
fn a_die_is_not_taken_letter_by_letter() {
    let sandbox = Sandbox::new();
    let wait = |arguments: &str| {
        sandbox.json(&format!("odds {arguments}"))["players"][0]["waiting_time"].clone()
    };
    assert_eq!(wait("66 --die 1d6"), "42");
    assert_eq!(wait("7 --die 2d6"), "6");
    assert_eq!(wait("AB --die A-Z"), "676");
    assert_eq!(wait("00 --die 00,0-36"), "38");
    sandbox.assert_notes("odds 66 --die 6-1", "'6', '-', '1'");
    sandbox.assert_refuses("odds 7 --die 2d6 --weights 1,2", "--weights");
}
