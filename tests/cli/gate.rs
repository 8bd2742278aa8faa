//! `rng-test` as a gate in CI: nothing passes that crashed, or gave too little.

use rand::{RngExt, SeedableRng};

use crate::{Sandbox, throws};

fn with_good_bytes() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut bytes = vec![0u8; 1 << 20];
    rand_pcg::Pcg64::seed_from_u64(1).fill(&mut bytes[..]);
    sandbox.write("good bytes", bytes);
    sandbox
}

#[test]
#[cfg(unix)]
fn a_producer_is_ended_when_done_and_its_failure_is_never_a_pass() {
    let sandbox = with_good_bytes();
    let run = |script: &str, options: &str| {
        sandbox.write("producer.sh", script);
        sandbox.run(&format!("rng-test --exec 'sh producer.sh \"good bytes\"' {options}"))
    };
    let endless = run("cat \"$1\" \"$1\"; exec sleep 1000", "--bytes 256K");
    assert!(endless.code == 0 && endless.stdout.contains("pass on 256 KiB"), "{}", endless.stderr);
    for ending in ["exit 3", "kill -KILL $$", "exec >&-; sleep 0.2; exit 1"] {
        let crashed = run(&format!("head -c 32768 \"$1\"; {ending}"), "--bytes 4G");
        assert!(
            crashed.code == 2
                && crashed.stdout.contains("on 32 KiB")
                && crashed.stderr.contains("sh failed"),
            "{ending}"
        );
    }
    assert!(run("exit 4", "").stderr.contains("sh failed"));
    assert_eq!(run("head -c 32768 /dev/zero; exit 3", "").code, 1);
    let short = run("head -c 32768 \"$1\"", "--bytes 4G");
    assert!(short.code == 0 && short.stderr.contains("ended after 32,768 bytes"));
    assert_eq!(run("head -c 32768 \"$1\"", "--at-least 1M").code, 2);

    sandbox
        .assert_refuses("rng-test --exec 'no-such-program | wc'", "cannot start no-such-program");
    sandbox.assert_refuses("rng-test --exec '\"open'", "quote");
    sandbox
        .write("config.toml", "[[experiment]]\ncommand = \"rng-test\"\nexec = \"touch started\"\n");
    sandbox.assert_refuses("run config.toml", "exec");
}

#[test]
fn an_input_that_ends_too_soon_is_an_error_unless_it_has_failed() {
    let sandbox = with_good_bytes();
    let code = |arguments: &str| sandbox.run(&format!("rng-test {arguments}")).code;
    assert_eq!(code("'good bytes' --at-least 1M"), 0);
    let short = sandbox.run("rng-test 'good bytes' --at-least 2M");
    assert!(
        short.code == 2
            && short.stdout.contains("pass on 1 MiB")
            && short.stderr.contains("--at-least")
    );
    sandbox.write("zeros", [0; 5000]);
    assert_eq!(code("zeros --at-least 2M"), 1);
    sandbox.write("d6", throws("123456", 2000, 1));
    assert_eq!(
        ["2000", "2k", "2001"].map(|count| code(&format!("d6 --die d6 --at-least {count}"))),
        [0, 0, 2]
    );
    sandbox.assert_refuses("rng-test 'good bytes' --at-least 2M --bytes 1M", "--at-least");
}

#[test]
fn suspicious_fails_only_where_that_is_asked_for() {
    let sandbox = Sandbox::new();
    let suspicious = "odds HHH THH --observed 180,820";
    assert_eq!(sandbox.json(&format!("{suspicious} -o saved.json"))["verdict"], "suspicious");
    for arguments in [suspicious, "merge saved.json"] {
        let codes = ["fail", "suspicious"]
            .map(|level| sandbox.run(&format!("{arguments} --fail-on {level}")).code);
        assert_eq!(codes, [0, 1]);
    }
    for arguments in ["odds HHH THH", "sim HHH THH --games 1000 --seed 1"] {
        assert_eq!(sandbox.run(&format!("{arguments} --fail-on suspicious")).code, 0);
    }
}

#[test]
#[cfg(unix)]
fn the_recipe_for_ci_passes_only_a_good_generator_that_keeps_going() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let recipes = fs::read_to_string(crate::in_project("docs/recipes.md")).unwrap();
    let step = recipes.lines().find_map(|line| line.trim().strip_prefix("- run: penney ")).unwrap();
    let sandbox = with_good_bytes();
    for (script, code) in [
        ("cat 'good bytes' 'good bytes'", 0),
        ("cat /dev/zero", 1),
        ("head -c 32768 'good bytes'", 2),
        ("head -c 32768 'good bytes'; kill -SEGV $$", 2),
    ] {
        sandbox.write("my_generator", format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(sandbox.path("my_generator"), fs::Permissions::from_mode(0o755))
            .unwrap();
        assert_eq!(sandbox.run(&step.replace("4G", "1M")).code, code, "{script}");
    }
}

#[test]
fn a_chart_of_one_point_is_left_out_of_a_page_but_still_makes_an_image() {
    let sandbox = with_good_bytes();
    let has_chart = |bytes: &str, file: &str| {
        sandbox.text(&format!("rng-test 'good bytes' --bytes {bytes} -o {file}"));
        sandbox.read(file).contains("Read so far")
    };
    assert!(!has_chart("1K", "one.html"));
    assert!(has_chart("2K", "two.html") && has_chart("1K", "one.svg"));
}
