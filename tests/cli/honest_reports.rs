//! Reports say no more than is known, and what they say reads as it was meant.

use crate::Sandbox;

/// The text with every run of spaces and line breaks made one space.
fn in_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn a_chance_that_is_lost_in_its_error_is_only_bounded() {
    let sandbox = Sandbox::new();
    let game = "HH HT --flips 10000 --score matches --heads 0.43";
    for command in [format!("odds {game} --lengths"), format!("sim {game} --games 99 --seed 1")] {
        let text = sandbox.text(&format!("{command} -o picture.svg"));
        assert!(text.contains("below 2e-11"), "{text}");
        assert!(!(text + &sandbox.read("picture.svg")).contains("e-2"), "{command}");
    }
}

#[test]
fn a_doubt_is_not_rounded_to_a_certainty() {
    let sandbox = Sandbox::new();
    let table = sandbox.text("table 3 --deck 52 --score cards -o map.svg");
    assert!(table.contains(">99.99") && table.contains("<0.01"));
    assert!(!table.contains("100.00") && !table.contains(" 0.00"));
    let map = sandbox.read("map.svg");
    assert!(map.contains("&gt;99(&lt;1)") && !map.contains("100(") && !map.contains("(0)"));

    let sweep = sandbox.text("odds HHHHH THHHH --heads 0.01..0.99 --steps 2");
    assert!(sweep.contains("<0.000001") && sweep.contains(">0.999999"));
    let all_alike = sandbox.text("sim HH TH --heads 0.99999 --games 100 --seed 1 --lengths");
    assert!(in_one_line(&all_alike).contains(" 100 1.000000 "));
    let certain = sandbox.text("odds HH HHT --heads 0.1..0.9 --steps 2");
    assert!(certain.contains(" 1.000000") && certain.contains(" 0.000000"));
}

#[test]
fn a_game_that_ends_at_its_first_trick_has_no_mean_tricks() {
    for command in ["odds", "sim --games 99"] {
        let text = Sandbox::new().text(&format!("{command} HH HT --flips 100 --score first"));
        assert!(!text.contains("Mean tricks"), "{text}");
    }
}

#[test]
fn a_picture_of_measured_games_boxes_what_was_measured_and_shows_a_failure() {
    let sandbox = Sandbox::new();
    // On decks that alternate, only BRB and RBR ever appear.
    sandbox.write("decks.txt", format!("{}\n", "RB".repeat(26)).repeat(200));
    let boxes = |name: &str| {
        let svg = sandbox.read(name);
        Vec::from_iter(svg.lines().filter(|line| line.contains("#000000")).map(String::from))
    };
    sandbox.text("table 3 --deck 52 -o exact.svg");
    sandbox.text("table 3 --deck 52 --games 1e5 --seed 1 -o fair.svg");
    assert_eq!(sandbox.run("table 3 --deck 52 --input decks.txt -o stored.svg").code, 1);
    assert!(boxes("exact.svg").len() == 8 && boxes("fair.svg") == boxes("exact.svg"));
    assert!(boxes("stored.svg").iter().all(|found| !boxes("exact.svg").contains(found)));
    assert!(!sandbox.read("fair.svg").contains("Verdict"));

    sandbox.run("sim BRB RRB --input decks.txt -o rate.svg");
    sandbox.run("sim BRB RRB --input decks.txt --lengths -o tricks.svg");
    for picture in ["stored.svg", "rate.svg", "tricks.svg"] {
        assert!(sandbox.read(picture).contains("Verdict: fail"), "{picture}");
    }
}

#[test]
fn an_explanation_shows_its_sums_and_covers_games_that_end() {
    let sandbox = Sandbox::new();
    for (game, parts) in [
        ("66 56 --die d6", &["AA = 36 + 6 = 42", "So 56 is the favourite."][..]),
        ("HH TH --heads 1/3", &["AA = 9 + 3 = 12"]),
        ("RBB BBB", &["the most tricks wins", "7/8 a trick grows", "RBB wins 99.49%"]),
        ("RBB BBB --deck 3,3", &["A whole game differs", "RBB wins 60%"]),
        ("BRB RRB --deck 40,12", &["a coin with red at 10/13"]),
        ("HHHHH --flips 100", &["appears in 81.01% of games"]),
        ("HH TTH --flips 30 --score cards", &["the race is even", "game, TTH is the favourite"]),
    ] {
        let text = in_one_line(&sandbox.text(&format!("odds {game} --explain")));
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn a_wide_table_is_split_for_latex_and_keeps_every_cell() {
    let latex = Sandbox::new().text("table 4 --format latex");
    let headings = Vec::from_iter(latex.lines().filter(|line| line.starts_with(" & ")));
    assert!(headings.iter().all(|line| line.matches('&').count() <= 6));
    assert_eq!(headings.concat().matches('&').count(), 16);
    assert_eq!(latex.matches("\nHHHH &").count(), headings.len());
}

#[test]
fn a_paragraph_never_becomes_a_list_or_code_in_markdown() {
    let sandbox = Sandbox::new();
    for (typed, written) in [
        ("1986. A good year", r"1986\. A good year"),
        ("1) First", r"1\) First"),
        ("7.", r"7\."),
        ("- a", r"\- a"),
        ("0.125 is the chance", "0.125 is the chance"),
    ] {
        let config = format!("text = '{typed}'\n[[experiment]]\ncommand = 'odds'\npatterns = 'H'");
        sandbox.write("text.toml", config);
        assert_eq!(sandbox.text("run text.toml --format markdown").lines().next(), Some(written));
    }
}

#[test]
fn one_of_a_thing_is_not_plural() {
    let sandbox = Sandbox::new();
    sandbox.write("flip.txt", "H");
    sandbox.write("one.toml", "[[experiment]]\npatterns = ['H', 'T']\ngames = 1");
    for command in [
        "odds H T --flips 1 --explain -o picture.svg",
        "odds H T --explain -o picture.svg",
        "sim H T --input flip.txt -o picture.svg",
        "sim H T --heads 0.4..0.6 --games 1 -o picture.svg",
        "table 1 --games 1 -o picture.svg",
        "run one.toml",
        "sim H T --games 1 --shard 0/1 --save run.json",
        "merge run.json run.json",
        "sim H T --input flip.txt --games 2",
        "odds H --observed 1,2,3",
        "odds a --die ab --weights 1",
    ] {
        let ran = sandbox.run(command);
        let said = format!(" {} {} {}", ran.stdout, ran.stderr, sandbox.read("picture.svg"));
        let said = in_one_line(&said.replace('>', " "));
        for things in ["flips", "games", "times", "players", "values"] {
            assert!(!said.contains(&format!(" 1 {things}")), "{command}: {said}");
        }
    }
    assert!(sandbox.text("odds HH TH --heads 0.1..0.9").contains("at each of 19 biases in turn"));
}

#[test]
fn numbers_for_only_the_first_players_are_expected_as_formulas_are() {
    let sandbox = Sandbox::new();
    for (players, chance, verdict) in
        [("HHH THH", "1/8", "pass"), ("HHH THH", "1/4", "fail"), ("THH HTH HHT", "5/12", "pass")]
    {
        let run = format!("sim {players} --games 1e5 --seed 1 --expect {chance} -o run.json");
        let (_, json) = sandbox.outcome(&run);
        assert_eq!(json["verdict"], verdict, "{run}");
        assert_eq!(sandbox.outcome("merge run.json").1["p_value"], json["p_value"], "{run}");
    }
}

#[test]
fn a_title_heads_every_picture_and_report_and_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.write("one.toml", "title = 'Theirs'\n[[experiment]]\npatterns = ['H', 'T']\ngames = 9");
    for (command, files) in [
        ("odds HH TH", &["a.svg", "a.dot", "a.html", "a.txt", "a.md", "a.tex"][..]),
        ("table 2", &["a.svg", "a.html"]),
        ("sim HH TH --games 99", &["a.svg"]),
        ("rng-test --rng pcg64 --seed 1 --bytes 64K", &["a.svg"]),
        ("run one.toml", &["a.html"]),
    ] {
        let outputs = String::from_iter(files.iter().map(|file| format!(" -o {file}")));
        sandbox.text(&format!("{command} --title 'Class 7, <b>'{outputs}"));
        for file in files {
            let written = sandbox.read(file);
            let is_markup = file.ends_with("svg") || file.ends_with("html");
            assert!(
                written.contains("Class 7, ") && !written.contains("Theirs"),
                "{command}: {file}"
            );
            assert!(!(is_markup && written.contains("<b>")), "{command}: {file}");
        }
    }
}
