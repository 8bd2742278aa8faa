//! These need an adapter, and fail without one.

use crate::Sandbox;

#[test]
fn runs_move_between_gpu_and_cpu_and_their_shards_merge() {
    let sandbox = Sandbox::new();
    for game in ["sim HHH THH --heads 0.6", "table 2 --deck 52 --score cards"] {
        let run = |options: &str| sandbox.json(&format!("{game} --seed 1 {options}"));
        run("--games 5001 --backend gpu --save run.json");
        run("--games 20001 --save run.json");
        let expected = run("--games 100001");
        assert_eq!(run("--games 100001 --backend gpu --save run.json"), expected);
        run("--games 100001 --shard 0/2 --backend gpu -o a.json");
        run("--games 100001 --shard 1/2 -o b.json");
        assert_eq!(sandbox.json("merge a.json b.json"), expected);
        std::fs::remove_file(sandbox.path("run.json")).unwrap();
    }
    assert!(sandbox.text("sim HHH THH --games 100 --backend gpu").contains("(gpu: "));
}

#[test]
fn without_an_adapter_the_error_is_clear_and_saved_work_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.text("sim HHH THH --games 1000 --save run.json");
    let before = sandbox.read("run.json");
    let output = sandbox
        .command("sim HHH THH --games 2000 --save run.json --backend gpu")
        .env("WGPU_BACKEND", "gl")
        .output()
        .unwrap();
    assert_eq!((output.status.code(), sandbox.read("run.json")), (Some(2), before));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no GPU can be used"));
}
