use std::fs;

use crate::{Sandbox, counts, portable};

#[test]
fn every_shipped_config_runs() {
    let sandbox = Sandbox::new();
    sandbox.copy("configs", ".");
    let configs: Vec<_> =
        fs::read_dir(sandbox.path("")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(configs.len(), 6);
    for config in configs {
        let ran = sandbox.run(&format!(
            "run {} --games 2000 --format json -o page.html -o all.csv",
            config.display()
        ));
        let expected = if config == "generators.toml" { (1, "fail") } else { (0, "pass") };
        assert_eq!(
            (ran.code, portable(&ran.stdout)["verdict"].as_str().unwrap()),
            expected,
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn a_config_gives_what_the_command_line_does() {
    let sandbox = Sandbox::new();
    sandbox.write("lab/data/flips.txt", "HHTHHT");
    sandbox.write(
        "lab/config.toml",
        "\u{feff}[defaults]\r\ngames = '1k'\r\nseed = 5\r\nheads = 0.1\r\n
        [[experiment]]\npatterns = ['HH', 'TH']\nexpect = ['1/100', 0.99]
        [[experiment]]\npatterns = ['BRB', 'RRB']\ndeck = [13, 12]\nprecision = 0.1\nlengths = true\nsave_decks = 'decks.npy'
        [[experiment]]\npatterns = ['HHT', 'THH']\ninput = 'data/flips.txt'\nheads = '1/2'
        [[experiment]]\ncommand = 'best'\nlength = 3\nall = true",
    );
    let alone = [
        "sim HH TH --heads 0.1 --games 1000 --seed 5 --expect 0.01,0.99",
        "sim BRB RRB --deck 13,12 --precision 0.1 --seed 5 --lengths",
        "sim HHT THH --input lab/data/flips.txt",
        "best --length 3 --all --heads 0.1",
    ];
    let together = sandbox.json("run lab/config.toml");
    for (result, arguments) in together["results"].as_array().unwrap().iter().zip(alone) {
        let mut result = portable(&result.to_string());
        result.as_object_mut().unwrap().remove("name");
        assert_eq!(result, sandbox.json(arguments));
    }
    assert!(sandbox.path("lab/decks.npy").exists());
    let overridden = sandbox.json("run lab/config.toml --games 77 --seed 9");
    assert_eq!(
        (overridden["results"][1]["games"].as_u64(), overridden["results"][1]["seed"].as_u64()),
        (Some(77), Some(9))
    );
}

#[test]
fn a_mistake_anywhere_names_its_line_before_any_work_starts() {
    let sandbox = Sandbox::new();
    let cases = [
        ("gmaes = 5", "line 6: unknown key `gmaes`; did you mean `games`?"),
        ("top = 5", "line 6: for `sim`, unknown key `top`"),
        ("games = 1.5", "line 6 (experiment 'experiment 2'): invalid value '1.5' for '--games"),
        ("heads = 2", "line 6 (experiment 'experiment 2'): --heads 2 is not between"),
        ("lengths = 'yes'", "line 6"),
        ("seed = [1, 2]", "takes one value"),
        ("command = 'simm'", "did you mean `sim`?"),
        ("name = 'Experiment 1'", "too like"),
        ("input = 'missing.txt'", "cannot read missing.txt"),
        ("games = ", "line 6: this is not valid TOML"),
        ("[default]", "did you mean `defaults`?"),
        ("[defaults]\nsede = 1", "line 7: unknown key `sede`; did you mean `seed`?"),
    ];
    for (line, reason) in cases {
        sandbox.write("config.toml", format!("[[experiment]]\npatterns = ['HH', 'TH']\nsave = 'first.json'\n[[experiment]]\npatterns = ['HT', 'TT']\n{line}\n"));
        sandbox.assert_refuses("run config.toml", reason);
        assert!(!sandbox.path("first.json").exists());
    }
    sandbox.write("config.toml", "#".repeat((1 << 20) + 1));
    sandbox.assert_refuses("run config.toml", "1 MiB");
}

#[test]
fn shards_of_a_config_save_a_file_each_and_only_the_first_does_what_cannot_be_split() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "config.toml",
        "[[experiment]]\nname = '../A race'\npatterns = ['HH', 'TH']\ngames = 5000
        [[experiment]]\nname = 'Exact'\ncommand = 'table'\nlength = 2",
    );
    let done = [0, 1].map(|index| {
        sandbox.json(&format!("run config.toml --seed 1 --shard {index}/2 --save out"))["results"]
            .as_array()
            .unwrap()
            .len()
    });
    assert_eq!(done, [2, 1]);
    let merged = sandbox.json("merge out/a-race.shard-1-of-2.json out/a-race.shard-0-of-2.json");
    assert_eq!(counts(&merged), counts(&sandbox.json("sim HH TH --games 5000 --seed 1")));
    assert_eq!(sandbox.json("merge out/exact.json"), sandbox.json("table 2"));
}

#[test]
fn one_experiment_that_barely_fails_sets_the_exit_code() {
    let sandbox = Sandbox::new();
    // 31 heads in a row have a two-sided p-value of 2^-30, just under 1e-9.
    let experiment = |counts| {
        format!("[[experiment]]\ncommand = 'odds'\npatterns = ['H', 'T']\nobserved = {counts}\n")
    };
    sandbox.write("config.toml", experiment("[31, 0]") + &experiment("[5, 5]"));
    let ran = sandbox.run("run config.toml --format json");
    let json = portable(&ran.stdout);
    assert_eq!(
        (ran.code, json["results"][0]["verdict"].as_str(), json["verdict"].as_str()),
        (1, Some("fail"), Some("suspicious"))
    );
}
