//! Requests: as data, from memory, in every format, and what their faults say.

use penney::{Error, Experiment, Format, Game, Memory, Request, Setup, Verdict};
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::{coin, counts, portable_json, request};

fn json_of(request: &Request) -> serde_json::Value {
    portable_json(request.run().unwrap().record().unwrap())
}

#[test]
fn a_request_is_plain_data_and_gives_what_the_library_does() {
    let expected = Experiment::new(coin("3/5").race(["HHH", "THH"]).unwrap())
        .games(1000)
        .seed(1)
        .lengths(true);
    let expected = portable_json(&expected.run().unwrap());
    let built = Request::new("sim")
        .set("patterns", ["HHH", "THH"])
        .set("heads", 0.6)
        .set("games", 5)
        .set("games", 1e3)
        .set("seed", 1)
        .set("lengths", true)
        .set("save_decks", None::<&str>);
    let given = json!({"command": "sim", "patterns": ["HHH", "THH"], "heads": 0.6, "games": "1k", "seed": 1, "lengths": true, "rng": null});
    for data in [given, serde_json::to_value(&built).unwrap()] {
        assert_eq!(json_of(&serde_json::from_value(data).unwrap()), expected);
    }
    assert_eq!(json_of(&built), expected);
}

/// Each request, and the option that its fault is about.
const FAULTS: &str = "
sim HHH HXH                         => patterns
sim                                 => patterns
sim HHH THH gmaes=5                 => gmaes
sim HHH THH games=1.5               => games
sim HHH THH games=1e19              => games
sim HHH THH precision=1e-12         => precision
sim HHH THH games=5 time=1s         => games
sim HHH THH heads=2                 => heads
sim BBB RBB flips=9                 => flips
sim HHH THH weights=1,2             => weights
sim HHH THH score=cards             => score
sim HHH THH lengths=perhaps         => lengths
sim HHH THH threads=0               => threads
sim HHH THH expect=1/4,1/4          => expect
sim HHH THH rng=os seed=1           => seed
sim HHH THH rng=pcg32 shard=0/2     => shard
sim HHH THH input=missing.txt       => input
sim HHH THH input=Cargo.toml        => input
sim HHH THH save=missing/run.json   => save
sim HHH THH output=missing/run.json => output
sim HHH THH output=run.xlsx         => output
odds BBB RBB deck=4096 score=cards  => deck
odds HHH THH HTH best-of=3          => best-of
table 11                            => length
table 3 seed=1                      => seed
best HXH                            => pattern
rng-test missing.bin                => file
rng-test Cargo.toml word=24         => word
merge Cargo.toml                    => files
simulate HHH                        => command
";

#[test]
fn a_fault_names_its_option_as_data_and_leaves_the_spelling_to_the_front_end() {
    for (line, option) in FAULTS.lines().filter_map(|line| line.split_once("=> ")) {
        let fault = request(line).run().unwrap_err();
        assert_eq!(fault.option(), Some(option), "{line}: {fault}");
        let respelled = fault.message(|name| format!("<{name}>"));
        assert!(!respelled.contains("--") && !respelled.contains('\0'), "{respelled}");
        assert_eq!(fault.to_string(), Error::from(fault).to_string());
    }
}

#[test]
fn decks_refuse_an_option_that_they_do_not_have() {
    for (option, hint) in [("sed", "`seed`"), ("heads", "`threads`")] {
        let fault =
            penney::Decks::new(&Request::new("decks").set("games", 1).set(option, 1)).unwrap_err();
        assert_eq!(fault.option(), Some(option));
        assert!(fault.to_string().ends_with(&format!("did you mean {hint}?")), "{fault}");
    }
}

#[cfg(feature = "pictures")]
#[test]
fn an_html_fragment_is_the_body_of_the_page() {
    let answer = request("table 2").run().unwrap();
    let [page, fragment] = ["html", "html-fragment"].map(|format| {
        let mut bytes = Vec::new();
        answer.write(format.parse().unwrap(), &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    });
    let (title, body) = fragment.split_once('\n').unwrap();
    assert!(title.starts_with("<h3>") && !body.contains("<style") && !body.contains("</body>"));
    assert!(
        page.contains(&body.replace(r#"<svg style="max-width: 100%; height: auto" "#, "<svg "))
    );
    assert!(body.contains("<svg style="));
}

#[test]
fn a_users_text_is_never_taken_for_an_option() {
    let fault = request("sim HH HT input=--seed").run().unwrap_err();
    assert_eq!(fault.option(), Some("input"));
    assert!(fault.message(str::to_uppercase).starts_with("cannot read --seed"));
}

#[test]
fn released_functions_keep_their_kinds_of_error() {
    let invalid = Setup::new().flips(0).race(["HH", "HT"]).unwrap_err();
    assert!(matches!(invalid, Error::Invalid(text) if text == "--flips 0 is not from 1 to 100000"));
    assert!(matches!(penney::Recording::new(["missing.txt"]), Err(Error::Io { .. })));
    assert!(matches!(penney::RngReport::open("Cargo.toml"), Err(Error::Input { .. })));
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    let experiment =
        Experiment::new(Game::new(["HH", "HT"]).unwrap()).backend(foreign.parse().unwrap());
    assert!(matches!(experiment.run(), Err(Error::Backend(text)) if text.starts_with("--backend")));
}

#[test]
fn decks_come_from_memory_in_every_form_that_a_file_has() {
    let from = |input: penney::Value| {
        counts(request("sim BRB RRB").set("input", input).run().unwrap().record().unwrap())
    };
    for entry in std::fs::read_dir("tests/fixtures/decks").unwrap() {
        let path = entry.unwrap().path();
        assert_eq!(
            from(Memory::file("decks", std::fs::read(&path).unwrap()).into()),
            from(path.into())
        );
    }
    let cards = std::fs::read("tests/fixtures/decks/int8.npy").unwrap().split_off(128);
    let rows = Memory::rows("decks", cards.clone(), 52);
    assert_eq!(from(rows.clone().into()), [0, 19, 1]);
    assert_eq!(from(serde_json::from_value(json!(penney::Value::from(rows))).unwrap()), [0, 19, 1]);
    let cut_off =
        request("sim BRB RRB").set("input", Memory::rows("my decks", cards[..100].to_vec(), 52));
    assert!(cut_off.run().unwrap_err().to_string().starts_with("my decks, row 2"));
}

#[test]
fn words_and_saved_results_come_from_memory() {
    let saved = |request: Request| {
        let mut json = Vec::new();
        request.run().unwrap().write(Format::Json, &mut json).unwrap();
        Memory::file("saved", json)
    };
    let mut words = vec![0u8; 50_000];
    rand_pcg::Pcg32::seed_from_u64(1).fill(&mut words[..]);
    let tested = saved(request("rng-test").set("file", Memory::file("words", words)));
    let reopened = request("merge").set("files", tested).run().unwrap();
    assert_eq!(
        (reopened.rng_report().unwrap().bytes, reopened.verdict()),
        (50_000, Some(Verdict::Pass))
    );

    let whole = request("sim HHH THH games=5000 seed=1");
    let shards = ["0/2", "1/2"].map(|shard| saved(whole.clone().set("shard", shard)));
    assert_eq!(json_of(&request("merge").set("files", shards)), json_of(&whole));
}

#[test]
#[cfg(feature = "pictures")]
fn an_answer_writes_itself_in_every_format_to_any_sink() {
    let answer = request("odds HHH THH lengths=true").run().unwrap();
    let starts = [
        ("text", "HHH v THH"),
        ("json", "{"),
        ("csv", "pattern,"),
        ("md", "### HHH"),
        ("html", "<!doctype"),
        ("svg", "<svg"),
        ("png", "\u{fffd}PNG"),
        ("dot", "digraph"),
    ];
    for (format, start) in starts {
        let mut sink = Vec::new();
        answer.write(format.parse().unwrap(), &mut sink).unwrap();
        assert!(String::from_utf8_lossy(&sink).starts_with(start), "{format}");
        assert!(answer.write(format.parse().unwrap(), &mut [0; 9][..]).is_err());
    }
    let replies = request("best HTH").run().unwrap();
    assert!(
        replies.write(Format::Svg, Vec::new()).is_err()
            && replies.write(Format::Dot, Vec::new()).is_err()
    );
}

#[test]
#[cfg(feature = "configs")]
fn a_config_comes_from_memory_and_its_fault_has_the_line_and_the_option() {
    let run =
        |toml: &'static str| Request::new("run").set("config", Memory::file("lab", toml)).run();
    assert_eq!(
        run("[[experiment]]\npatterns = ['H', 'T']\ngames = 9\nseed = 1").unwrap().verdict(),
        Some(Verdict::Pass)
    );
    let fault =
        run("[[experiment]]\nseed = 1\npatterns = ['H', 'T']\ninput = '--seed'").unwrap_err();
    assert_eq!(fault.option(), Some("input"));
    assert!(
        fault.to_string().starts_with("lab, line 4 (experiment 'experiment 1'): cannot read"),
        "{fault}"
    );
}
