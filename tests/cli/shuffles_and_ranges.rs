//! Shuffles and ranges as users save them, and what happens if they are given as bits.

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use serde_json::Value;

use crate::{Sandbox, npy, throws};

const DECKS: usize = 200;

fn decks() -> Vec<Vec<u8>> {
    let rng = &mut rand_pcg::Pcg32::seed_from_u64(1);
    let deal = |_| {
        let mut deck = Vec::from_iter(0..52);
        deck.shuffle(rng);
        deck
    };
    (0..DECKS).map(deal).collect()
}

fn written(name: impl Fn(u8) -> String, joint: &str) -> Vec<String> {
    let line = |deck: &Vec<u8>| Vec::from_iter(deck.iter().map(|&card| name(card))).join(joint);
    decks().iter().map(line).collect()
}

fn numbers(joint: &str) -> Vec<String> {
    written(|card| card.to_string(), joint)
}

fn card_name(card: u8) -> String {
    let ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
    format!("{}{}", ranks[usize::from(card % 13)], ["S", "h", "D", "c"][usize::from(card / 13)])
}

fn colours() -> Vec<String> {
    written(|card| ["R", "B"][usize::from(card / 26)].into(), "")
}

fn rolls() -> Vec<i16> {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    (0..3000).map(|_| rng.random_range(-50..50)).collect()
}

fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(usize, T) -> String) -> String {
    items.into_iter().enumerate().map(|(at, item)| line(at, item) + "\n").collect()
}

/// What each form gives, from a file and from a pipe, must be what `measure` takes from the first.
fn assert_all_alike(options: &str, forms: Vec<(Vec<u8>, &str)>, measure: fn(&Value) -> Value) {
    let sandbox = Sandbox::new();
    let mut first = None;
    for (at, (form, more)) in forms.into_iter().enumerate() {
        sandbox.write("form", &form);
        let json = sandbox.json(&format!("rng-test form {options} {more}"));
        assert!(measure(&json) == *first.get_or_insert_with(|| measure(&json)), "form {at}");
        let piped = sandbox.feed(&format!("rng-test - {options} {more} --format json"), form);
        assert!(measure(&crate::portable(&piped.stdout)) == measure(&json), "form {at}");
    }
}

#[test]
fn decks_in_every_form_have_the_same_counts() {
    let headings = Vec::from_iter((0..52).map(|column| column.to_string())).join(",");
    let texts = [
        (numbers(" ").join("\n"), ""),
        (written(|card| format!("{:02}", card + 1), ";").join("\r\n\r\n"), ""),
        (format!("Dealt on 3 May\n{}\n", written(card_name, " ").join("\n")), ""),
        (format!(",{headings}\n{}", lines(numbers(","), |at, deck| format!("{at},{deck}"))), ""),
        (lines(written(card_name, "', '"), |_, deck| format!("['{deck}']")), ""),
        (format!("[[{}]]", numbers(",").join("],\n[")), ""),
        (
            lines(numbers(","), |at, deck| format!(r#"{{"n": {at}, "deck": [{deck}]}}"#)),
            "--column deck",
        ),
        (
            format!("n,deck\n{}", lines(numbers(" "), |at, deck| format!("{at},{deck}"))),
            "--column deck",
        ),
        (lines(numbers("\t"), |at, deck| format!("{at}\t{deck}")), "--column 2-53"),
        (numbers("\n").join("\n"), "--deck 52"),
    ];
    let cards = decks().concat();
    let mut forms = Vec::from_iter(texts.map(|(text, options)| (text.into_bytes(), options)));
    let floats = cards.iter().flat_map(|&card| f32::from(card).to_le_bytes());
    forms.push((npy("<f4", "200, 52", floats), ""));
    forms.push((npy("|u1", "10400,", cards.clone()), "--deck 52"));
    forms.push((
        cards.iter().flat_map(|&card| [0, card]).collect(),
        "--word 16 --big-endian --deck 52",
    ));
    forms.push((cards, "--word 8 --deck 52"));
    assert_all_alike("--shuffles", forms, |json| {
        assert_eq!(json["count"], DECKS);
        json["shuffles"]["counts"].clone()
    });
}

#[test]
fn values_in_every_form_have_the_same_findings() {
    let listed = |joint| Vec::from_iter(rolls().iter().map(i16::to_string)).join(joint);
    let texts = [
        (listed("\n"), ""),
        (format!("My rolls\n{}", listed(" ")), ""),
        (format!("[{}]", listed(", ")), ""),
        (lines(rolls(), |_, roll| format!("{:.18e}", f64::from(roll))), ""),
        (format!("n;Roll\n{}", lines(rolls(), |at, roll| format!("{at};{roll}"))), "--column roll"),
        (format!(",roll\n{}", lines(rolls(), |at, roll| format!("{at},{roll}"))), ""),
        (lines(rolls(), |_, roll| format!(r#"{{"roll": {roll}}}"#)), "--column roll"),
        (listed(" x "), "--skip x"),
    ];
    let words = Vec::from_iter(rolls().into_iter().flat_map(i16::to_le_bytes));
    let mut forms = Vec::from_iter(texts.map(|(text, options)| (text.into_bytes(), options)));
    forms.extend([(npy("<i2", "30, 100", words.clone()), ""), (words, "--word 16")]);
    assert_all_alike("--range -50..49", forms, |json| json["tests"].clone());
}

#[test]
fn a_die_has_named_faces_and_a_count_limits_what_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("bases.txt", throws("ACGT", 5000, 1));
    let json = sandbox.json("rng-test bases.txt --die ACGT --count 3e3");
    assert_eq!((&json["count"], &json["range"]["bands"][3]["first"]), (&3000.into(), &"T".into()));
    sandbox.write("loaded.txt", throws("ACGTT", 5000, 1));
    let (code, json) = sandbox.outcome("rng-test loaded.txt --die ACGT");
    assert!(code == 1 && json["tests"][0]["finding"].as_str().unwrap().contains('T'));
}

#[test]
fn what_does_not_belong_is_refused_with_its_place() {
    let sandbox = Sandbox::new();
    let refuses = |contents: &str, options: &str, reason: &str| {
        sandbox.write("data", contents);
        sandbox.assert_refuses(&format!("rng-test data {options}"), reason);
    };
    let good = "b a c\nc a b\na c b\nb c a\n";
    refuses(&format!("{good}a b d\n"), "--shuffles", "line 5: deck 5 has 'd'");
    refuses(&format!("{good}a b b\n"), "--shuffles", "line 5: deck 5 has 'b' twice");
    refuses(&format!("{good}a b\n"), "--shuffles", "lacks 'c'");
    refuses("1\n2\n3\n", "--shuffles", "--deck");
    refuses("", "--shuffles", "data");
    refuses(good, "--shuffles --deck 4097", "4096");
    refuses(good, "--shuffles --range 1..3", "--range");
    refuses(good, "--shuffles --bytes 1M", "--count");
    refuses("3\n100\n101\n", "--range 1..100", "line 3: 101 is outside");
    refuses("3\n2.5\n", "--range 1..100", "line 2");
    refuses("3\n2\n", "--range 1..100", "too few");
    refuses("1 166\n523\n", "--range 1..2000", "thousands");
    refuses("1,166\n523\n", "--range 1..2000", "thousands");
    let long = lines(throws("123456", 200_000, 1).chars(), |at, face| {
        format!("{face}{}", ["", "\r"][at % 2])
    });
    refuses(&(long + "0\n"), "--range 1..6", "line 200001: 0 is outside");
    refuses("3\n", "--range 3..3", "--range");
    refuses("3\n", "--range -1..18446744073709551615", "2^64");
}

#[test]
fn cards_are_never_read_as_their_parts() {
    let sandbox = Sandbox::new();
    let rank = |card: u8| card_name(card).replace(char::is_lowercase, "").replace(['S', 'D'], "");
    let refused = [
        (written(|card| format!("('{}', '{}')", rank(card), card / 13 + 20), ", "), "in parts"),
        (written(card_name, ""), "in parts"),
        (written(|card| card_name(card).replace("10", "T"), ""), "in parts"),
        (numbers(" ").iter().map(|deck| format!("deck: {deck}")).collect(), "'deck:'"),
    ];
    for (rows, reason) in refused {
        sandbox.write("data", rows.join("\n"));
        sandbox.assert_refuses("rng-test data --shuffles", reason);
    }

    let rng = &mut rand_pcg::Pcg32::seed_from_u64(1);
    for (cards, joint) in [
        ("1000,100,10,1", ","),
        ("CAB,ABC,BCA", ","),
        ("1 1,5 1,5 4,4 1", ","),
        ("treatment_a,treatment_a,treatment_a,treatment_a,treatment_b", " "),
        ("Ann,Bob,Eve", "\n"),
        ("3 of Hearts,4 of Hearts,3 of Clubs", "\n"),
    ] {
        let mut deck = Vec::from_iter(cards.split(','));
        let size = deck.len();
        let row = |_| {
            deck.shuffle(rng);
            deck.join(joint) + "\n"
        };
        sandbox.write("data", (0..DECKS).map(row).collect::<String>());
        let option = if joint == "\n" { "--deck 3" } else { "" };
        let json = sandbox.json(&format!("rng-test data --shuffles {option}"));
        assert_eq!(json["shuffles"]["band_starts"].as_array().unwrap().len(), size, "{cards}");
    }
}

/// The advice is followed as it stands, and must then pass what is sound.
#[test]
fn decks_and_dice_given_as_bits_get_no_verdict_but_the_right_options() {
    let sandbox = Sandbox::new();
    let bits = Vec::from_iter(decks().concat().into_iter().map(|card| card / 26));
    let d6 = throws("123456", 2000, 1);
    let cases: [(Vec<u8>, &str); 10] = [
        (numbers(" ").join("\n").into(), "--shuffles"),
        (written(card_name, ",").join("\n").into(), "--shuffles"),
        (colours().join("\n").into(), "--shuffles"),
        (colours().concat().into(), "--shuffles --deck 52"),
        (npy("|u1", "200, 52", bits), "--shuffles"),
        (decks().concat(), "--shuffles --deck 52 --word 8"),
        (lines(d6.chars(), |_, face| face.into()).into(), "--range 1..6"),
        (d6.bytes().map(|face| face - b'0').collect(), "--range 1..6 --word 8"),
        (d6.clone().into(), "--die 123456"),
        (
            lines(throws("uvw", 500, 1).chars(), |_, face| format!("{face}x")).into(),
            "--die ux,vx,wx",
        ),
    ];
    for (contents, options) in cases {
        sandbox.write("data", contents);
        sandbox.assert_refuses("rng-test data", options);
        assert_eq!(sandbox.json(&format!("rng-test data {options}"))["verdict"], "pass");
    }
}

#[test]
fn a_game_on_stored_decks_or_dice_says_that_it_tests_only_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write("decks.txt", colours().join("\n"));
    sandbox.write("d6.txt", throws("123456", 2000, 1));
    assert!(sandbox.text("sim BBB RBB --input decks.txt").contains("--shuffles"));
    assert!(sandbox.text("table 2 --deck 52 --input decks.txt").contains("--shuffles"));
    assert!(sandbox.text("sim 66 56 --die d6 --input d6.txt").contains("--die"));
    assert!(!sandbox.text("sim BBB RBB --games 100 --seed 1").contains("rng-test"));
}

#[test]
fn a_saved_report_opens_again_and_its_labels_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("decks", written(|card| format!("<b>&{card}"), " ").join("\n"));
    let json = sandbox.json("rng-test decks --shuffles -o saved.json -o first.svg");
    assert_eq!(sandbox.json("merge saved.json -o again.svg -o page.html"), json);
    assert_eq!(sandbox.read("again.svg"), sandbox.read("first.svg"));
    assert!(!sandbox.read("page.html").contains("<b>&"));
    assert!(sandbox.read("first.svg").contains("&lt;b&gt;"));
}
