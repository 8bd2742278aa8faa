//! What a reader is shown and told.

use crate::{Sandbox, counts};

const FILLED: &str = r##"r="3" fill="#d55e00""##;
const HOLLOW: &str = r##"r="3" fill="#ffffff""##;

/// Whether each game in a picture of a short run was won.
fn dots(svg: &str) -> Vec<bool> {
    svg.lines()
        .filter(|line| line.contains(FILLED) || line.contains(HOLLOW))
        .map(|line| line.contains(FILLED))
        .collect()
}

#[test]
fn a_short_run_shows_every_game_in_the_order_played() {
    let sandbox = Sandbox::new();
    for game in [
        "HHT HTT",
        "BRB RBR",
        "HH HT --flips 9 --heads 0.6",
        "HHT HTT --rng pcg32",
        "BRB RBR --rng pcg32",
    ] {
        sandbox.text(&format!("sim {game} --seed 1 --games 90 -o all.svg"));
        let wins = dots(&sandbox.read("all.svg"));
        assert_eq!(wins.len(), 90, "{game}");
        for games in [1, 7, 64, 65, 90] {
            let won = counts(&sandbox.json(&format!("sim {game} --seed 1 --games {games}")))[0];
            assert_eq!(wins[..games].iter().filter(|&&win| win).count() as u64, won, "{game}");
        }
    }
}

#[test]
fn recorded_games_keep_their_order_through_a_merge() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "HH TH TH".replace(' ', ""));
    sandbox.write("b.txt", "TH HH HH HH".replace(' ', ""));
    sandbox.text("sim HH TH --input a.txt -o a.json");
    sandbox.text("sim TH HH --input b.txt -o b.json");
    sandbox.text("merge a.json b.json -o both.svg");
    let a = &[true, false, false][..];
    let b = &[false, true, true, true][..];
    let both = dots(&sandbox.read("both.svg"));
    assert!(both == [a, b].concat() || both == [b, a].concat(), "{both:?}");
    sandbox.write("edited.json", sandbox.read("a.json").replace("\"011\"", "\"001\""));
    sandbox.assert_refuses("merge edited.json", "games in order");
}

#[test]
fn a_pages_table_is_turned_as_its_map_is() {
    let sandbox = Sandbox::new();
    sandbox.text("table 3 --deck 52 -o page.html");
    let page = sandbox.read("page.html");
    let row = page.lines().find(|line| line.starts_with("<tr><td>BBB")).unwrap();
    assert!(row.split("</td>").nth(5).unwrap().ends_with("*99.49"), "{row}");
    assert!(page.contains(">My choice</th>") && page.contains("<th>Opponent's choice</th>"));
}

#[test]
fn a_config_makes_a_handout_with_its_workings_folded_away() {
    let sandbox = Sandbox::new();
    let config = "title = 'Who <i>wins</i>?'\n[[experiment]]\npatterns = ['HHH', 'THH']\ngames = 100\nseed = 12345\n\
                  text = '''\nGuess <b>first</b>.\n\nThen play.'''\n\
                  [[experiment]]\ncommand = 'odds'\npatterns = ['HHH', 'THH']\nexplain = true";
    sandbox.write("c.toml", config);
    let text = sandbox.text("run c.toml -o page.html -o all.json");
    assert!(
        text.starts_with("Who <i>wins</i>?\n")
            && text.contains("\nGuess <b>first</b>.\n\nThen play.\n")
    );
    assert!(sandbox.read("all.json").contains(r#""title": "Who <i>wins</i>?""#));
    let page = sandbox.read("page.html");
    let (shown, folded) = page.split_once("<details>").unwrap();
    assert!(
        shown.contains("<h1>Who &lt;i&gt;wins&lt;/i&gt;?</h1>")
            && shown.contains("<p>Then play.</p>")
    );
    assert!(
        shown.contains("Once a T falls")
            && shown.contains("The states of the race")
            && !page.contains("<b>")
    );
    for working in ["seed 12345", "games a second", "penney sim"] {
        assert!(folded.contains(working) && !shown.contains(working), "{working}");
    }
    sandbox.write("c.toml", "[[experiment]]\npatterns = ['H', 'T']\ntitle = 'x'");
    sandbox.assert_refuses("run c.toml", "line 3: `title` goes on the first line");
}

#[test]
fn a_small_p_value_or_a_missed_interval_is_explained() {
    let said = |counts: &str| {
        Sandbox::new().run(&format!("odds HHH THH --observed {counts}")).stdout.replace('\n', " ")
    };
    assert!(said("20,52").contains("at most 1 run in 1,300: unusual, but no proof of a fault; \"suspicious\" begins below p = 0.0001"));
    assert!(
        said("12,60 --confidence 0.5")
            .contains("An interval misses its value, as about 1 in 2 does")
    );
    assert!(
        said("24,48").contains("try again on new data")
            && said("40,32").contains("something is wrong")
    );
    assert!(!said("9,63").contains("suspicious"));
}

#[test]
fn words_fit_the_game_and_empty_columns_are_left_out() {
    let sandbox = Sandbox::new();
    let litt = sandbox.text("sim HH HT --flips 100 --score matches --games 100 --seed 1 --lengths");
    assert!(
        litt.contains("Mean matches")
            && !["ricks", "digits", "endless"].iter().any(|word| litt.contains(word))
    );
    assert!(sandbox.text("odds BRB RRB --best-of 7").contains("7 whole decks"));
    assert!(sandbox.feed("play", "Help\n").stdout.contains("The first pattern to"));
    let help = sandbox.command("sim --help").env("COLUMNS", "70").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    assert!(
        help.lines().all(|line| line.chars().count() <= 70) && help.contains("matches: Every"),
        "{help}"
    );
}
