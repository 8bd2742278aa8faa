//! Real runs that are interrupted, terminated or killed.

use std::{
    io::Write,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use rand::{RngExt, SeedableRng};

use crate::{Sandbox, counts, portable};

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    sandbox
        .command(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

fn send(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Sends a signal, and returns the exit code and the JSON that was printed.
fn signal(mut child: Child, name: &str) -> (Option<i32>, serde_json::Value) {
    let _still_open = child.stdin.take();
    send(&child, name);
    let output = child.wait_with_output().unwrap();
    (output.status.code(), portable(&String::from_utf8(output.stdout).unwrap()))
}

fn saved_games(sandbox: &Sandbox) -> Option<u64> {
    sandbox
        .path("run.json")
        .exists()
        .then(|| portable(&sandbox.read("run.json"))["games"].as_u64().unwrap())
}

fn wait_until(condition: impl Fn() -> bool) {
    assert!((0..6000).any(|_| condition() || {
        sleep(Duration::from_millis(10));
        false
    }));
}

#[test]
fn a_signal_reports_and_saves_the_whole_units_so_far() {
    for (name, code) in [("INT", 130), ("TERM", 143)] {
        let sandbox = Sandbox::new();
        let child = start(
            &sandbox,
            "sim HHH THH --games 1e15 --seed 1 --save run.json --format json --threads 1 --backend reference",
        );
        wait_until(|| saved_games(&sandbox) > Some(0));
        let (exit, reported) = signal(child, name);
        assert_eq!((exit, &reported), (Some(code), &portable(&sandbox.read("run.json"))));
        assert_eq!(
            counts(&reported),
            counts(&sandbox.json(&format!("sim HHH THH --seed 1 --games {}", reported["games"])))
        );
    }
}

#[test]
fn a_signal_ends_a_game_that_would_last_for_years() {
    let sandbox = Sandbox::new();
    let child =
        start(&sandbox, &format!("sim {} --games 1 --save run.json --format json", "H".repeat(56)));
    wait_until(|| saved_games(&sandbox).is_some());
    let (exit, reported) = signal(child, "INT");
    assert_eq!(
        (exit, reported["games"].as_u64(), reported["verdict"].as_str()),
        (Some(130), Some(0), None)
    );
}

#[test]
fn a_signal_gets_a_verdict_from_a_pipe_that_has_gone_silent() {
    let sandbox = Sandbox::new();
    let mut child = start(&sandbox, "rng-test - --format json");
    let mut bytes = vec![0u8; 3 << 20];
    rand_pcg::Pcg32::seed_from_u64(1).fill(&mut bytes[..]);
    // This is more than all buffers hold, so the test has begun once it is written.
    child.stdin.as_mut().unwrap().write_all(&bytes).unwrap();
    let (exit, reported) = signal(child, "INT");
    assert_eq!((exit, reported["verdict"].as_str()), (Some(130), Some("pass")));
}

#[test]
fn a_run_killed_at_any_moment_leaves_a_good_file_and_resumes_to_the_same_counts() {
    let sandbox = Sandbox::new();
    let mut moments = rand_pcg::Pcg32::seed_from_u64(7);
    for _ in 0..8 {
        let mut child = start(&sandbox, "table 2 --games 1e12 --save run.json --backend reference");
        let longest = if moments.random() { 30 } else { 1500 };
        sleep(Duration::from_millis(moments.random_range(0..longest)));
        child.kill().unwrap();
        child.wait().unwrap();
        if saved_games(&sandbox).is_some() {
            sandbox.text("merge run.json");
        }
    }
    let mut child = start(&sandbox, "table 2 --games 1e12 --save run.json --backend reference");
    wait_until(|| saved_games(&sandbox) > Some(0));
    child.kill().unwrap();
    child.wait().unwrap();
    let games = saved_games(&sandbox).unwrap() + 12_345;
    let resumed = sandbox.json(&format!("table 2 --games {games} --save run.json"));
    assert_eq!(
        resumed,
        sandbox.json(&format!("table 2 --games {games} --seed {}", resumed["seed"]))
    );
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn a_signal_ends_a_pipe_that_gives_only_empty_lines() {
    for arguments in ["rng-test -", "sim HH TH --input -", "table 3 --symbols RB --input -"] {
        let mut child = start(&Sandbox::new(), arguments);
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(&[b'\n'; 1 << 20]).unwrap();
        send(&child, "INT");
        while pipe.write_all(&[b'\n'; 1 << 10]).is_ok() {}
        assert_eq!(child.wait().unwrap().code(), Some(130), "{arguments}");
    }
}

#[test]
fn a_time_limit_ends_a_pipe_that_has_gone_silent() {
    let sandbox = Sandbox::new();
    let mut child = start(&sandbox, "sim HH TH --input - --time 1s --format json");
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(b"HH TH\nTTH\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(counts(&portable(&String::from_utf8(output.stdout).unwrap())), [1, 2, 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_run_leaves_no_draft_of_its_decks() {
    let sandbox = Sandbox::new();
    let mut child = start(&sandbox, "sim BRB RRB --games 1e12 --save run.json --save-decks d.npy");
    wait_until(|| saved_games(&sandbox).is_some());
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!sandbox.file_names().iter().any(|name| name.contains("d.npy")));
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_that_fails_on_the_way_is_tried_again() {
    let sandbox = Sandbox::new();
    let slow = "--threads 1 --backend reference";
    let child =
        start(&sandbox, &format!("sim HHH THH --games 1e15 --save run.json --format json {slow}"));
    let draft = sandbox.path(".run.json.draft");
    wait_until(|| {
        saved_games(&sandbox).is_some() && std::os::unix::fs::symlink("/dev/full", &draft).is_ok()
    });
    let before = saved_games(&sandbox);
    wait_until(|| !draft.is_symlink() && saved_games(&sandbox) > before);
    assert_eq!(signal(child, "INT").0, Some(130));
    assert!(sandbox.read("run.json").contains("will try again"));
}
