//! No file is written over by mistake, and no result is lost to a file that cannot be written.

use std::fs;

use crate::{Sandbox, throws};

#[test]
fn nothing_that_is_read_or_saved_is_written_over() {
    let sandbox = Sandbox::new();
    let flips = throws("HT", 300, 1);
    sandbox.write("data/flips.txt", &flips);
    let experiment = "[[experiment]]\npatterns = ['HH', 'TH']\n";
    sandbox.write("reads.txt", format!("{experiment}input = 'data'"));
    sandbox.write(
        "clash.toml",
        format!("{experiment}output = 'data/flips.txt'\n{experiment}input = 'data/flips.txt'"),
    );
    sandbox
        .write("twice.toml", format!("{experiment}output = 'a.csv'\n{experiment}output = 'a.csv'"));
    let refused = [
        "sim HH TH --input data -o data/flips.txt",
        "sim HH TH --input data/flips.txt -o data/../data/flips.txt",
        "rng-test data/flips.txt -o data/flips.txt",
        "run reads.txt -o data/flips.txt",
        "run reads.txt -o reads.txt",
        "run clash.toml",
        "run twice.toml",
        "sim HH TH --save run.txt -o run.txt",
        "sim BB RB --save d.npy --save-decks d.npy",
    ];
    for arguments in refused {
        sandbox.assert_refuses(arguments, "would be overwritten");
    }
    if cfg!(unix) {
        let mut piped = sandbox.command("sim HH TH --input - -o data/flips.txt");
        let output = piped.stdin(fs::File::open(sandbox.path("data/flips.txt")).unwrap()).output();
        assert_eq!(output.unwrap().status.code(), Some(2));
    }
    assert_eq!(sandbox.read("data/flips.txt"), flips);
    assert_eq!(sandbox.file_names(), ["clash.toml", "data", "reads.txt", "twice.toml"]);
}

#[test]
fn a_result_may_replace_itself_or_one_of_its_parts() {
    let sandbox = Sandbox::new();
    sandbox.text("sim HH TH --games 100 --seed 1 --save a.json -o a.json");
    sandbox.text("sim HH TH --games 100 --seed 2 -o b.json");
    sandbox.text("merge a.json b.json -o a.json");
    assert_eq!(sandbox.json("merge a.json")["games"], 200);
}

#[test]
fn topping_up_writes_the_decks_of_an_unbroken_run() {
    let sandbox = Sandbox::new();
    let whole = sandbox.json("sim BRB RRB --games 5000 --seed 1 --save-decks whole.npy");
    for games in [100, 1500, 5000] {
        let ran = sandbox.run(&format!(
            "sim BRB RRB --games {games} --seed 1 --save run.json --save-decks d.npy"
        ));
        assert!(ran.code == 0 && !ran.stderr.contains("replaced"), "{}", ran.stderr);
    }
    assert_eq!(sandbox.json("merge run.json"), whole);
    assert!(
        fs::read(sandbox.path("d.npy")).unwrap() == fs::read(sandbox.path("whole.npy")).unwrap()
    );
    for other in ["--games 4999 --seed 1", "--games 9000 --seed 2"] {
        sandbox
            .assert_notes(&format!("sim BRB RRB {other} --save-decks d.npy"), "held other decks");
    }
}

#[test]
fn a_configs_folder_keeps_what_was_measured_and_what_is_not_ours() {
    let sandbox = Sandbox::new();
    let run = |settings: &str| {
        sandbox.write("config.toml", format!("[[experiment]]\nname = 'a'\n{settings}"));
        sandbox.run("run config.toml --seed 1 --save out")
    };
    let table = "command = 'table'\nlength = 2\n";
    let streamed = "patterns = ['HH', 'TH']\nrng = 'pcg32'\n";
    assert_eq!(run(&format!("{table}games = 100")).code, 0);
    let measured = sandbox.read("out/a.json");
    assert_eq!((run(table).code, sandbox.read("out/a.json")), (2, measured));

    sandbox.write("out/a.json", "{\"my\": \"notes\"}");
    assert_eq!((run(table).code, &*sandbox.read("out/a.json")), (2, "{\"my\": \"notes\"}"));

    fs::remove_file(sandbox.path("out/a.json")).unwrap();
    for (asked, kept) in [(500, 500), (100, 500), (900, 900)] {
        assert_eq!(run(&format!("{streamed}games = {asked}")).code, 0);
        assert_eq!(sandbox.json("merge out/a.json")["games"], kept);
    }
}

#[test]
fn each_shard_has_its_own_output() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "config.toml",
        "[[experiment]]\npatterns = ['HH', 'TH']\ngames = 5000\noutput = 'a.json'",
    );
    for index in 0..2 {
        sandbox.text(&format!("run config.toml --seed 1 --shard {index}/2"));
    }
    assert_eq!(sandbox.json("merge a.shard-0-of-2.json a.shard-1-of-2.json")["games"], 5000);
}

#[test]
fn a_dry_run_lists_its_files_and_writes_none() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.text("sim HH TH --games 1e15 --save a.json -o b.csv --dry-run"),
        "a.json\nb.csv\n"
    );
    sandbox.assert_refuses("sim HH TH --shard 0/2 --dry-run", "needs --seed");
    assert!(sandbox.file_names().is_empty());
}

#[test]
fn an_experiment_that_breaks_keeps_the_results_before_it() {
    let sandbox = Sandbox::new();
    sandbox.write("flips.txt", "HHTT\nHXHH\n");
    let experiment = "[[experiment]]\npatterns = ['HH', 'TH']\n";
    sandbox
        .write("config.toml", format!("{experiment}games = 100\n{experiment}input = 'flips.txt'"));
    let (code, json) = sandbox.outcome("run config.toml -o report.csv");
    assert_eq!(
        (code, json["results"][0]["games"].as_u64(), json["complete"].as_bool()),
        (2, Some(100), Some(false))
    );
    assert!(sandbox.path("report.csv").exists());
}

#[test]
#[cfg(unix)]
fn links_and_modes_survive_a_write() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    sandbox.text("sim HH TH --games 100 --save real.json");
    fs::set_permissions(sandbox.path("real.json"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.json", sandbox.path("link.json")).unwrap();
    symlink("new.csv", sandbox.path("link.csv")).unwrap();
    sandbox.text("sim HH TH --games 200 --save link.json -o link.csv");
    assert!(sandbox.path("link.json").is_symlink() && sandbox.path("new.csv").is_file());
    assert_eq!(sandbox.json("merge real.json")["games"], 200);
    assert_eq!(sandbox.path("real.json").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(unix)]
fn a_config_may_have_more_experiments_than_there_are_file_handles() {
    let sandbox = Sandbox::new();
    sandbox
        .write("config.toml", "[[experiment]]\npatterns = ['HH', 'TH']\ngames = 10\n".repeat(100));
    let script = "ulimit -n 48 && exec \"$0\" run config.toml --save out";
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_penney")])
        .current_dir(sandbox.path(""))
        .output();
    assert!(output.unwrap().status.success());
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 100);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_keeps_the_last_good_file_and_the_finished_result() {
    let sandbox = Sandbox::new();
    let fill_disk = |file: &str| {
        std::os::unix::fs::symlink("/dev/full", sandbox.path(&format!(".{file}.draft"))).unwrap()
    };
    sandbox.text("sim HHH THH --games 1000 --save run.json");
    let before = sandbox.read("run.json");
    fill_disk("run.json");
    sandbox.assert_refuses("sim HHH THH --games 2000 --save run.json", "cannot write run.json");
    assert_eq!(sandbox.read("run.json"), before);

    // This kind of run saves only at its end.
    fill_disk("last.json");
    let (code, json) =
        sandbox.outcome("sim HHH THH --rng pcg32 --games 1000 --save last.json -o other.json");
    assert_eq!((code, json), (2, sandbox.json("merge other.json")));
}

#[test]
fn a_write_protected_file_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.text("sim BRB RRB --games 9 --seed 1 -o a.csv --save a.json --save-decks a.npy");
    for (option, name) in [
        ("-o", "a.csv"),
        ("--save-points", "a.csv"),
        ("--save", "a.json"),
        ("--save-decks", "a.npy"),
    ] {
        let path = sandbox.path(name);
        let before = std::fs::read(&path).unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&path, permissions).unwrap();
        let years = format!("sim BRB RRB --games 1e15 --seed 1 {option} {name}");
        sandbox.assert_refuses(&years, "write-protected");
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
    assert_eq!(sandbox.file_names(), ["a.csv", "a.json", "a.npy"]);
}
