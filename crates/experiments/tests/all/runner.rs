use std::process::{Command, ExitCode, Stdio};

use experiments::Gameplan;
use gridgame::{GridGame, State};
use search_core::grid::Action;
use search_core::rand::RngExt;
use search_core::{Agent, Decision, RandomAgent, Sim};

use crate::support::{Desk, in_workspace, rows};

const SMALL: &str = "thesis --agents random,asimov,mcts --games springs --runs 3 --budget steps=20";

fn assert_same_results(desk: &Desk, a: &str, b: &str) {
    for file in [
        "runs.csv",
        "table-mcts.tex",
        "figures/springs-ticks.svg",
        "report.html",
    ] {
        assert!(
            desk.read(&format!("{a}/{file}")) == desk.read(&format!("{b}/{file}")),
            "{file}"
        );
    }
}

#[test]
fn merged_shards_give_the_files_of_one_run() {
    let desk = Desk::new();
    let printed = desk.run(&format!("{SMALL} --jobs 1 --out whole")).success();
    for shard in 0..4 {
        desk.run(&format!("{SMALL} --jobs 2 --shard {shard}/4 --out {shard}"))
            .success();
    }
    let missing = desk.run("merge 0 1 3 --out joined");
    missing.assert_fails(
        1,
        "11 missing run(s):\n  asimov on springs 0, seed 2 (shard 2/4)",
    );
    let twice = desk.run("merge 0 1 2 3 1 --out joined");
    twice.assert_fails(
        1,
        "11 duplicate run(s):\n  asimov on springs 0, seed 1 (in 1 and 1)",
    );
    desk.run(&format!("{SMALL} --seed 1 --shard 2/4 --out other"))
        .success();
    desk.run("merge 0 1 other 3 --out joined")
        .assert_fails(1, "--seed is 1, not 0");
    desk.run("merge 0 nowhere --out joined")
        .assert_fails(1, "journal.jsonl: cannot read");
    assert!(!desk.path("joined").exists());

    assert_eq!(desk.run("merge 3 1 0 2 --out joined").success(), printed);
    assert_same_results(&desk, "whole", "joined");
}

#[test]
fn a_killed_run_resumes_and_plays_only_what_is_missing() {
    let desk = Desk::new();
    let line = "thesis --agents mcts --games springs --runs 8 --budget steps=100";
    desk.run(&format!("{line} --out whole")).success();
    let mut running = desk.command(line).stdout(Stdio::null()).spawn().unwrap();
    let journal =
        || std::fs::read_to_string(desk.path("results/journal.jsonl")).unwrap_or_default();
    while journal().matches('\n').count() < 3 && running.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    running.kill().unwrap();
    running.wait().unwrap();

    // Tear the last line too, as a kill in the middle of a write would.
    let saved = journal();
    let torn = &saved[..saved.len() - 9];
    desk.write("results/journal.jsonl", torn);
    let resumed = desk.run(line);
    let done = torn.matches('\n').count() - 1;
    assert!(
        resumed.stderr.contains(&format!("resuming: {done} of 40")),
        "{}",
        resumed.stderr
    );
    assert_eq!(journal().lines().count(), 41);
    assert_same_results(&desk, "whole", "results");
}

#[test]
fn settings_that_would_drop_results_are_refused_by_name_and_change_nothing() {
    let desk = Desk::new();
    desk.write(
        "gvgai/examples/gridphysics/hedges.txt",
        gridgame::builtin::find("hedges").unwrap().rules().text(),
    );
    desk.write("gvgai/examples/gridphysics/hedges_lvl0.txt", "wA.fw\n");
    let line = "thesis --gvgai gvgai --games hedges --agents bfs";
    desk.run(line).success();
    let saved = desk.read("results/journal.jsonl");
    for (change, named) in [
        ("--runs 2", "--runs is 25, not 2"),
        ("--budget cpu", "--budget is steps=1000, not cpu=40"),
        ("--seed 3", "--seed is 0, not 3"),
        ("--shard 1/2", "--shard is 0/1, not 1/2"),
    ] {
        desk.run(&format!("{line} {change}")).assert_fails(1, named);
    }
    desk.run(&line.replace("bfs", "ucs"))
        .assert_fails(1, "--agents is bfs, not ucs");
    desk.run("thesis --games hedges --agents bfs")
        .assert_fails(1, "--gvgai is given, not left out");
    desk.write("gvgai/examples/gridphysics/hedges_lvl0.txt", "wA.fw\r\n");
    desk.run(&format!("{line} --budget STEPS=1000 --jobs 1"))
        .success();
    desk.write("gvgai/examples/gridphysics/hedges_lvl0.txt", "wA..fw\n");
    desk.run(line)
        .assert_fails(1, "the files of hedges 0 are not the same");
    assert_eq!(desk.read("results/journal.jsonl"), saved);
}

#[test]
fn what_cannot_be_resumed_is_left_as_it_is() {
    let sample =
        std::fs::read_to_string(in_workspace("fixtures/formats/journal-v1/journal.jsonl")).unwrap();
    for (file, contents, cause) in [
        ("runs.csv", "mine".into(), "no journal.jsonl to resume from"),
        (
            "journal.jsonl",
            "my notes\n".into(),
            "journal.jsonl:1: this is not a gameplan journal",
        ),
        (
            "journal.jsonl",
            sample.replace("\"version\":1", "\"version\":9"),
            "a later gameplan",
        ),
        (
            "journal.jsonl",
            sample.replace("\"number\":1,", "\"number\":x,"),
            "journal.jsonl:3: the line is damaged",
        ),
        (
            "journal.jsonl",
            sample.replace("\"number\":1,", "\"number\":99,"),
            "journal.jsonl:3: the line is damaged",
        ),
        (
            "journal.jsonl",
            sample.replace("\"random\"", "\"../x\""),
            "cannot name an agent",
        ),
        (
            "journal.jsonl",
            "{".repeat(17 << 20),
            "journal.jsonl:1: more than the limit",
        ),
    ] {
        let desk = Desk::new();
        desk.write(&format!("results/{file}"), &contents);
        desk.run("thesis --quick").assert_fails(1, cause);
        assert_eq!(desk.read(&format!("results/{file}")), contents);
    }
}

/// Panics in its third tick, for about half of all seeds.
struct Fragile(u32);

impl Agent<GridGame> for Fragile {
    fn act(&mut self, _: &State, sim: &mut Sim<'_, GridGame>) -> Decision<Action> {
        self.0 += 1;
        assert!(self.0 != 3 || sim.rng().random(), "a <b>ug");
        Decision::Think
    }
}

#[test]
fn a_panic_fails_its_own_run_and_a_resume_tries_it_again() {
    let desk = Desk::new();
    let out = desk.path("results");
    let line = || {
        "thesis --games depot --runs 4 --agents mine,cluster --out"
            .split(' ')
            .chain(out.to_str())
    };
    assert_eq!(
        Gameplan::new().agent("mine", "", || Fragile(0)).run(line()),
        ExitCode::SUCCESS
    );
    let runs = rows(&desk.read("results/runs.csv"));
    let failed = runs
        .iter()
        .filter(|run| run["agent"] == "mine" && run["ticks"] != "2000")
        .count();
    assert!(runs.len() == 40 && (1..20).contains(&failed));
    assert_eq!(
        desk.read("results/report.html")
            .matches("panicked: a &lt;b&gt;ug")
            .count(),
        failed
    );
    assert!(
        desk.read("results/table-mine.md")
            .contains(&format!("{failed} run(s) FAILED"))
    );
    assert!(!desk.read("results/table-cluster.md").contains("FAILED"));

    Gameplan::new().agent("mine", "", || Fragile(9)).run(line());
    assert!(!desk.read("results/report.html").contains("panicked"));
    assert_eq!(
        desk.read("results/journal.jsonl").lines().count(),
        41 + failed
    );
}

#[test]
fn an_agents_name_must_be_plain_and_new() {
    for (name, status) in [
        ("my-2", ExitCode::SUCCESS),
        ("../up", ExitCode::FAILURE),
        ("bfs", ExitCode::FAILURE),
    ] {
        assert_eq!(
            Gameplan::new()
                .agent(name, "", || RandomAgent)
                .run(["list"]),
            status
        );
    }
}

#[cfg(unix)]
fn run_script(desk: &Desk, name: &str, arguments: &str, task: usize) {
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_gameplan"))
        .parent()
        .unwrap();
    let output = Command::new(in_workspace("examples/shards").join(name))
        .current_dir(desk.path(""))
        .env(
            "PATH",
            format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()),
        )
        .env("SLURM_ARRAY_TASK_ID", task.to_string())
        .args(arguments.split_whitespace())
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[cfg(unix)]
#[test]
fn the_slurm_script_plays_its_shard() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} --out whole")).success();
    (0..8).for_each(|task| run_script(&desk, "slurm.sh", &SMALL.replace("thesis", ""), task));
    let shards: Vec<_> = (0..8).map(|task| format!("shards/{task}")).collect();
    desk.run(&format!("merge {} --out results", shards.join(" ")))
        .success();
    assert_same_results(&desk, "whole", "results");
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn the_gnu_parallel_script_gives_the_whole_report() {
    let desk = Desk::new();
    desk.run(&format!(
        "{} --out whole",
        SMALL.replace("thesis", "compare")
    ))
    .success();
    run_script(
        &desk,
        "parallel.sh",
        &SMALL.replace("thesis", "3 compare"),
        0,
    );
    assert_eq!(
        desk.read("whole/report.html"),
        desk.read("results/report.html")
    );
}
