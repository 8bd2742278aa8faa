//! Dice whose faces are numbered or named.

use serde_json::{Value, json};

use crate::{Sandbox, counts, npy};

#[test]
fn numbered_dice_have_their_waiting_times() {
    let sandbox = Sandbox::new();
    let cases = [
        ("66 --die d6", "42"),
        ("6,6 --die 1-6", "42"),
        ("20,20 --die d20", "420"),
        ("'12 2' --die 2-12", "121"),
        ("red,RED --die red,black,green --weights 18,18,1", "2035/324"),
        ("22 --die 20", "6"),
    ];
    for (game, flips) in cases {
        assert_eq!(sandbox.json(&format!("odds {game}"))["length"]["exact"], flips, "{game}");
    }
    sandbox.assert_notes("odds 22 --die 20", "d20");
    sandbox.assert_refuses("odds 66 --die 6", "d6");
    sandbox.assert_refuses("odds 2020 --die d20", "commas");
}

#[test]
fn long_names_play_as_single_letters_do_in_every_command() {
    let sandbox = Sandbox::new();
    let chances = |json: &Value| {
        json.to_string()
            .split("\"probability\":")
            .skip(1)
            .map(|rest| rest.split([',', '}']).next().unwrap().to_string())
            .collect::<Vec<_>>()
    };
    for command in [
        "odds A B --explain",
        "odds A B --flips 9 --lengths",
        "best A",
        "best --length 2",
        "table 2",
        "sim A B --games 1e4 --seed 1",
    ] {
        let [named, lettered] =
            [("ant,cat", "cat,cat", "ant,bee,cat"), ("ac", "cc", "abc")].map(|(a, b, die)| {
                sandbox.json(&format!(
                    "{} --die {die} -o page.html",
                    command.replace('A', a).replace('B', b)
                ))
            });
        assert!(!chances(&named).is_empty() && chances(&named) == chances(&lettered), "{command}");
        assert_eq!(named["game"]["names"], json!(["ant", "bee", "cat"]));
    }
    sandbox.text("odds 10,1 1,10 --die d10 -o race.dot");
    assert!(sandbox.read("race.dot").contains("10,1 wins"));
    assert!(sandbox.feed("play --die d10 --seed 1", "10,10\n").stdout.contains("10,10"));
    sandbox.write("a.toml", "[[experiment]]\ncommand = \"odds\"\ndie = [\"red\", \"black\"]\npatterns = [\"red,red\"]\n");
    assert_eq!(sandbox.json("run a.toml")["results"][0]["length"]["exact"], "6");
}

#[test]
fn named_dice_are_saved_resumed_and_merged() {
    let sandbox = Sandbox::new();
    let game = "sim 20,20 1,20 --die d20 --seed 1";
    sandbox.text(&format!("{game} --games 1e3 --save a.json"));
    let whole = sandbox.json(&format!("{game} --games 3e4"));
    assert_eq!(sandbox.json(&format!("{game} --games 3e4 --save a.json")), whole);
    for shard in 0..2 {
        sandbox.text(&format!("{game} --games 3e4 --shard {shard}/2 --save {shard}.json"));
    }
    assert_eq!(counts(&sandbox.json("merge 0.json 1.json -o page.html")), counts(&whole));
    assert!(sandbox.read("page.html").contains("--die d20"));
}

#[test]
fn a_saved_die_of_the_faces_d_and_6_stays_that() {
    let sandbox = Sandbox::new();
    let saved = sandbox.json("sim 66 d6 --die d,6 --games 100 --seed 1 --save a.json");
    assert_eq!(saved["game"]["faces"], "d6");
    assert_eq!(sandbox.json("merge a.json -o page.html")["game"], saved["game"]);
    assert!(sandbox.read("page.html").contains("d,6"));
}

#[test]
fn each_field_of_a_log_is_one_throw() {
    let sandbox = Sandbox::new();
    let rolls = [10u8, 1, 1, 10, 1, 2, 1, 10, 1, 2];
    let joined = |separator| rolls.map(|roll| roll.to_string()).join(separator).into_bytes();
    for log in [
        joined("\r\n"),
        joined(", "),
        joined(";"),
        json!(rolls).to_string().into_bytes(),
        npy("|u1", "10,", rolls),
    ] {
        sandbox.write("rolls", log);
        assert_eq!(counts(&sandbox.json("sim 1,1 1,2 --die d10 --input rolls")), [1, 2, 0]);
    }
    sandbox.write("rolls", joined("\n"));
    sandbox.assert_refuses("sim 11 12 --die 0123456789 --input rolls", "d10");
}
