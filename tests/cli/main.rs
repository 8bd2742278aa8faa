//! The program, end to end.
#![cfg(feature = "cli")]

mod bad_input;
mod configs;
mod dice;
mod docs;
mod files;
mod forms;
mod formulas;
mod gate;
#[cfg(feature = "gpu")]
mod gpu;
mod honest_reports;
mod inputs;
mod long_games;
mod merges;
mod misreadings;
mod more_races;
mod outputs;
mod presentation;
mod shuffles_and_ranges;
#[cfg(unix)]
mod signals;
mod streams;
mod sweeps;
mod verdicts;
mod words;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tempfile::TempDir;

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty folder to run penney in.
struct Sandbox(TempDir);

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies in the files of one of the project's folders.
    fn copy(&self, from: &str, to: &str) {
        for file in fs::read_dir(in_project(from))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.is_file())
        {
            self.write(
                &format!("{to}/{}", file.file_name().unwrap().display()),
                fs::read(&file).unwrap(),
            );
        }
    }

    /// `arguments` are split as a shell would.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_penney"));
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(&self.0)
            .env_remove("COLUMNS")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    fn feed(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
        let output = assert_cmd::Command::from_std(self.command(arguments))
            .write_stdin(input)
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), stdout, stderr }
    }

    fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    /// What a successful run prints.
    fn text(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.code, 0, "{arguments}: {}", ran.stderr);
        ran.stdout
    }

    /// A successful run's JSON, without what depends on the machine.
    fn json(&self, arguments: &str) -> Value {
        portable(&self.text(&format!("{arguments} --format json")))
    }

    /// The exit code and the JSON of a run that has a result, whatever its verdict.
    fn outcome(&self, arguments: &str) -> (i32, Value) {
        let ran = self.run(&format!("{arguments} --format json"));
        assert!(!ran.stdout.is_empty(), "{arguments}: {}", ran.stderr);
        (ran.code, portable(&ran.stdout))
    }

    fn assert_notes(&self, arguments: &str, note: &str) {
        let ran = self.run(arguments);
        assert!(ran.code == 0 && ran.stderr.contains(note), "{arguments}: {}", ran.stderr);
    }

    fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn assert_refuses(&self, arguments: &str, reason: &str) {
        let ran = self.run(arguments);
        assert_eq!((ran.code, &*ran.stdout), (2, ""), "{arguments}");
        assert!(
            ran.stderr.contains(reason) && ran.stderr.matches("error:").count() == 1,
            "{arguments}: {}",
            ran.stderr
        );
    }
}

fn portable(json: &str) -> Value {
    let mut json: Value = serde_json::from_str(json).unwrap();
    json["run"].take();
    json
}

/// Each player's count, then the draws.
fn counts(json: &Value) -> Vec<u64> {
    let outcomes = json["players"].as_array().unwrap().iter().chain([&json["draw"]]);
    outcomes.map(|outcome| outcome["count"].as_u64().unwrap()).collect()
}

/// `count` fair throws of a die with these faces.
fn throws(faces: &str, count: usize, seed: u64) -> String {
    let faces = Vec::from_iter(faces.chars());
    let mut generator = rand_pcg::Pcg32::seed_from_u64(seed);
    (0..count).map(|_| faces[generator.random_range(0..faces.len())]).collect()
}

/// A `.npy` file of this type and shape, as NumPy writes one.
fn npy(descr: &str, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let header = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({shape}), }}");
    let header = format!("{header:117}\n");
    [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes()].concat().into_iter().chain(data).collect()
}
