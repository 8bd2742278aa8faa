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

/// Sends a signal, and returns the exit code and the JSON that was printed.
fn signal(mut child: Child, name: &str) -> (Option<i32>, serde_json::Value) {
    let _still_open = child.stdin.take();
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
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
    let (sandbox, mut moments) = (Sandbox::new(), rand_pcg::Pcg32::seed_from_u64(7));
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
#[cfg(target_os = "linux")]
fn a_full_disk_keeps_the_last_good_file() {
    let sandbox = Sandbox::new();
    sandbox.text("sim HHH THH --games 1000 --save run.json");
    let before = sandbox.read("run.json");
    std::os::unix::fs::symlink("/dev/full", sandbox.path(".run.json.draft")).unwrap();
    sandbox.assert_refuses("sim HHH THH --games 2000 --save run.json", "cannot write run.json");
    assert_eq!(sandbox.read("run.json"), before);
}
