use std::process::Stdio;

use serde_json::json;

use crate::{Sandbox, portable};

#[test]
fn the_json_of_a_simulation_has_the_documented_fields() {
    let result = Sandbox::new().json("sim h-h-h thh --games 1e6 --seed 1");
    let expected = [
        ("/format", json!(1)),
        ("/command", json!("sim")),
        ("/game", json!({"source": "coin", "heads": "1/2", "score": "first"})),
        ("/seed", json!(1)),
        ("/games", json!(1_000_000)),
        ("/confidence", json!(0.95)),
        ("/players/0/pattern", json!("HHH")),
        ("/players/1/exact", json!("7/8")),
        ("/players/1/probability", json!(0.875)),
        ("/draw/count", json!(0)),
        ("/length/exact", json!("7")),
        ("/length/expected", json!(7.0)),
        ("/verdict", json!("pass")),
    ];
    for (place, value) in expected {
        assert_eq!(result.pointer(place), Some(&value), "{place}");
    }
    let number = |place: &str| result.pointer(place).unwrap().as_f64().unwrap();
    assert_eq!(number("/players/0/rate"), number("/players/0/count") / 1e6);
    assert_eq!(number("/length/mean"), number("/length/total") / 1e6);
    let width = number("/length/interval/1") - number("/length/interval/0");
    assert!((width / (2.0 * 1.959_964 * 22e-6_f64.sqrt()) - 1.0).abs() < 1e-6);
}

#[test]
fn the_other_commands_json_has_the_documented_fields() {
    let sandbox = Sandbox::new();
    let expected = [
        ("odds HHH THH", "/players/0/waiting_time", json!("14")),
        (
            "odds 红黑红 黑黑红",
            "/game",
            json!({"source": "deck", "red": 26, "black": 26, "score": "tricks"}),
        ),
        ("odds AB BA --die AB --weights 1,2 --flips 3", "/game/weights", json!(["1", "2"])),
        (
            "odds HH HT --lengths",
            "/length/distribution/1",
            json!({"from": 2, "through": 2, "probability": 0.5, "by_winner": [0.25, 0.25, 0.0], "cumulative": 0.5}),
        ),
        ("odds HHT HTT --best-of 3", "/best_of/players/0/exact", json!("20/27")),
        ("odds HHH THH --explain", "/explanation/numbers/3/digits", json!("011")),
        ("odds HHH HTH --heads 0.05..0.95", "/sweep/9/players/0/exact", json!("2/5")),
        ("table 3", "/races/3/players/1/exact", json!("7/8")),
        ("table 2 --symbols 10", "/patterns", json!(["00", "01", "10", "11"])),
        ("best HHH", "/replies/0/exact", json!("7/8")),
        ("best --length 4", "/openings/0/exact", json!("5/14")),
        ("sim HHH THH --games 10 --seed 1 --shard 3/4", "/players/0/rate", json!(null)),
    ];
    for (arguments, place, value) in expected {
        assert_eq!(sandbox.json(arguments).pointer(place), Some(&value), "{arguments}");
    }
}

#[test]
fn text_for_short_patterns_fits_80_columns() {
    let sandbox = Sandbox::new();
    let commands = [
        "sim HHH THH --games 1e7",
        "sim BBB RBB --games 1e5 --score cards",
        "sim THH HTH HHT --heads 0.123 --games 1e5 --lengths",
        "odds BRB RRB --best-of 7",
        "odds HH HT --flips 100 --score matches",
        "odds HTTH THTH --explain",
        "table 3 --deck 52 --games 1000",
        "table 5",
        "best BRB",
        "best --length 4 --all",
        "rng-test --rng lcg32",
        "rng-test --list",
    ];
    for arguments in commands {
        let text = sandbox.run(arguments).stdout;
        assert!(
            text.lines().count() > 3
                && text.lines().all(|line| line.chars().count() <= 80)
                && !text.contains('\x1b'),
            "{text}"
        );
    }
    assert!(sandbox.text("table 5").contains("too wide"));
}

#[test]
fn a_failing_verdict_exits_1_and_a_closed_pipe_0() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("sim HHH THH --games 1e4 --expect 1/4,3/4").code, 1);
    for arguments in [
        "table 8 --format json",
        "table 8 --format csv",
        "best --length 8 --all",
        "completions bash",
    ] {
        let mut child = sandbox
            .command(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{arguments}");
    }
}

#[test]
fn notes_go_to_standard_error_unless_quiet() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("odds HH HHT").stderr, "note: HHT can never win this game\n");
    assert_eq!(sandbox.run("odds HH HHT -q").stderr, "");
}

#[test]
fn a_tables_csv_has_a_row_for_each_ordered_pair() {
    let csv = Sandbox::new().text("table 2 --games 100 --seed 1 --format csv");
    let lines: Vec<&str> = csv.lines().collect();
    assert!(lines[0].starts_with(
        "pattern,opponent,exact,probability,count,rate,interval_low,interval_high,draw_exact"
    ));
    assert!(
        lines.len() == 13
            && lines[2].starts_with("HH,TH,1/4,0.25,")
            && lines[7].starts_with("TH,HH,3/4,0.75,")
    );
}

#[test]
fn a_dies_faces_stay_text_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.text(
        "sim --die '=<b>|&' '=<b>' '|&' --games 100 --seed 1 -o a.csv -o a.md -o a.html -o a.svg",
    );
    assert!(sandbox.read("a.csv").contains("\n'=<b>,"));
    assert!(
        sandbox.read("a.md").contains(r"| \=\<b\> |") && sandbox.read("a.md").contains(r"| \|\& |")
    );
    for file in ["a.html", "a.svg"] {
        assert!(sandbox.read(file).contains("=&lt;b&gt;") && !sandbox.read(file).contains("<b>"));
    }
}

#[test]
fn every_picture_is_drawn_live_and_again_from_its_saved_result() {
    let sandbox = Sandbox::new();
    let pictures = [
        ("table 3 --deck 52", "99(&lt;1)"),
        ("table 3 --deck 52 --games 1000", "N = 1,000"),
        ("table 6", "Opponent's choice"),
        ("sim 正正正 反正正 --games 1e5", "95% funnel"),
        ("sim HH THH --games 1", "Exact: 1/4"),
        ("sim HH TH --games 30 --rng pcg32", "a filled dot is a win"),
        ("sim HH TH --games 1e5", "Distance from the exact value"),
        ("sim HH HT --flips 100 --score matches --games 30 --lengths", "HT wins 48.58%, by 5.766"),
        ("odds BRB RRB --score cards", "Margin: BRB's cards minus RRB's"),
        ("odds HHH THH", ">7/8<"),
        ("rng-test --rng randu", "Off the scale"),
        ("sim HH HHT --games 100", "Exact: 1"),
        ("sim HHH THH --games 1 --seed 1 --shard 1/2", "No game was finished"),
        ("sim BBB RBB --games 1e4 --lengths", "Tricks in a game"),
        ("odds HHHHHHHHHHHHHHHHHHHH --lengths", "bins of"),
        ("rng-test --rng minstd", "Verdict: fail"),
    ];
    for (arguments, label) in pictures {
        assert!(
            sandbox.run(&format!("{arguments} -o live.svg -o live.png -o saved.json")).code < 2,
            "{arguments}"
        );
        assert!(sandbox.read("live.svg").contains(label), "{arguments}");
        assert!(std::fs::read(sandbox.path("live.png")).unwrap().starts_with(b"\x89PNG"));
        sandbox.run("merge saved.json -o again.svg");
        assert_eq!(sandbox.read("again.svg"), sandbox.read("live.svg"), "{arguments}");
    }
    sandbox.text("odds HHH HTH --heads 0.05..0.95 -o sweep.svg -o sweep.png");
    assert!(sandbox.read("sweep.svg").contains("even at 0.618034"));
}

#[test]
fn a_pages_commands_reproduce_its_result() {
    let sandbox = Sandbox::new();
    sandbox.text("sim BBB RBB --games 500 -o a.json");
    sandbox.text("sim BBB RBB --games 5000 --seed 7 --shard 1/3 -o b.json");
    let commands = [
        "sim HHH THH --heads 0.6 --precision 0.01 --lengths --confidence 99%",
        "sim --die=-+x --weights 1,2,1/3 --flips 9 --games 100 -- -+ x-",
        "table 2 --symbols 红黑 --score cards --games 100 --rng pcg32",
        "rng-test --rng pcg32 --bytes 8K",
        "merge a.json b.json",
    ];
    for arguments in commands {
        sandbox.text(&arguments.replacen(' ', " -o page.html -o result.json ", 1));
        let page = sandbox.read("page.html");
        let lines =
            page.split("<pre class=\"command\">").nth(1).unwrap().split("</pre>").next().unwrap();
        let rerun =
            |line: &str| sandbox.text(&line["penney ".len()..].replacen(' ', " --format json ", 1));
        let printed: Vec<String> = lines.lines().map(rerun).collect();
        assert_eq!(
            portable(printed.last().unwrap()),
            portable(&sandbox.read("result.json")),
            "{lines}"
        );
    }
}

#[test]
fn play_answers_each_pattern_and_ends_with_its_input() {
    let sandbox = Sandbox::new();
    let ran = sandbox.feed("play --seed 1", "hhh\n\nHXH\nH T H\r\nBRB");
    assert_eq!(
        (ran.code, &ran.stdout),
        (0, &sandbox.feed("play --seed 1", "hhh\n\nHXH\nH T H\r\nBRB").stdout)
    );
    for (expected, times) in [
        ("I take THH. Your chance is 1/8", 2),
        ("has 'X'", 1),
        ("I take HHT", 1),
        ("I take BBR", 1),
        ("Score:", 4),
        ("Expected score: you 0.1, me 0.9", 1),
        ("Final score", 1),
    ] {
        assert_eq!(ran.stdout.matches(expected).count(), times, "{}", ran.stdout);
    }
    let lines: Vec<&str> = ran.stdout.lines().collect();
    let first_game = lines.iter().position(|line| line.starts_with("I take")).unwrap() + 1;
    let winning_pattern = if lines[first_game + 1] == "I win." { "T H H" } else { "H H H" };
    assert!(lines[first_game].trim_end().ends_with(winning_pattern));
}
