use std::path::{Path, PathBuf};
use std::process::Command;

use ilp_lite::{Error, Learned, Learner, Source, Task};
use proptest::test_runner::{Config, RngSeed};

pub fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn popper(background: &str, examples: &str, bias: &str) -> Result<Task, Error> {
    let sources = [
        ("bk.pl", background),
        ("exs.pl", examples),
        ("bias.pl", bias),
    ];
    let [background, examples, bias] = sources.map(|(name, text)| Source::new(name, text));
    Task::from_popper(&background, &examples, &bias)
}

pub fn learner() -> Learner {
    Learner::new().work_limit(100_000_000)
}

pub fn learn(background: &str, examples: &str, bias: &str) -> Learned {
    learner()
        .learn(&popper(background, examples, bias).unwrap())
        .unwrap()
}

pub fn errors(learned: &Learned) -> usize {
    learned.counts.false_negatives + learned.counts.false_positives
}

/// What SWI-Prolog prints for `goal`, after loading `files` and `text`.
pub fn swipl(files: &[PathBuf], text: &str, goal: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("program.pl");
    std::fs::write(&program, text).unwrap();
    let mut command = Command::new("swipl");
    let output = command
        .args(["-q", "-g", goal, "-t", "halt"])
        .args(files)
        .arg(program)
        .output()
        .unwrap();
    [output.stdout, output.stderr]
        .map(|bytes| String::from_utf8(bytes).unwrap())
        .into()
}
