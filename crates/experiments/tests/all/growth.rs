//! Experiments that grow, are merged, or meet an agent that has changed.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use experiments::{AgentEntry, Error, Gameplan};
use search_core::{Agent, Decision, Game, RandomAgent, Sim};

use crate::support::{Desk, Ran, in_workspace, rows};

/// Plays at random, and resigns after so many ticks.
struct Quitter(usize);

impl<G: Game> Agent<G> for Quitter {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        let Some(left) = self.0.checked_sub(1) else {
            return Decision::Resign;
        };
        self.0 = left;
        RandomAgent.act(state, sim)
    }
}

fn mine(patience: impl Fn() -> usize + Send + Sync + 'static) -> AgentEntry {
    AgentEntry::new("mine", "").plays_any_game(move |_| Quitter(patience()))
}

fn try_with(agent: AgentEntry, desk: &Desk, line: &str, out: &str) -> Result<(), Error> {
    let (line, out) = (format!("{line} --quiet --out"), desk.path(out));
    Gameplan::new()
        .register(agent)
        .try_run(line.split(' ').chain(out.to_str()))
}

/// Runs `line` with `mine`, and gives the number of episodes that it played.
fn episodes(patience: usize, desk: &Desk, line: &str, out: &str) -> usize {
    let count = Arc::new(AtomicUsize::new(0));
    let made = count.clone();
    let agent = mine(move || {
        made.fetch_add(1, Ordering::Relaxed);
        patience
    });
    try_with(agent, desk, line, out).unwrap();
    count.load(Ordering::Relaxed)
}

fn assert_same_runs(desk: &Desk, a: &str, b: &str) {
    let [a, b] = [a, b].map(|folder| desk.read(&format!("{folder}/runs.csv")));
    assert_eq!(a, b);
}

fn edit_journal(desk: &Desk, folder: &str, edit: impl Fn(&mut serde_json::Value)) {
    let name = format!("{folder}/journal.jsonl");
    let edited = |line: &str| {
        let mut line = serde_json::from_str(line).unwrap();
        edit(&mut line);
        format!("{line}\n")
    };
    desk.write(
        &name,
        String::from_iter(desk.read(&name).lines().map(edited)),
    );
}

/// Sets a field of the program that wrote the journal.
fn pretend(desk: &Desk, folder: &str, field: &str, value: serde_json::Value) {
    edit_journal(desk, folder, |line| {
        for place in ["/run/1/program", "/settings/program", "/plan/program"] {
            line.pointer_mut(place)
                .into_iter()
                .for_each(|program| program[field] = value.clone());
        }
    });
}

const LINE: &str = "compare --games hedges --agents mine,random --runs 4";

#[test]
fn a_grown_experiment_plays_the_new_runs_and_equals_a_fresh_one() {
    let desk = Desk::new();
    // A stored run is played again for each game and budget, as a check.
    let mut grown = "";
    for (flags, new, checks) in [
        ("--agents mine --levels 0-1 --runs 10", 20, 0),
        ("--agents bfs mine --levels 0-1 --runs 10", 0, 1),
        ("--agents bfs mine --levels 0-2 --runs 10", 10, 1),
        ("--agents bfs mine --levels 0-2 --runs 12", 6, 1),
        (
            "--agents bfs mine --levels 0-2 --runs 12 --budget steps steps=5 --trust",
            36,
            0,
        ),
    ] {
        assert_eq!(
            episodes(
                9,
                &desk,
                &format!("compare --games hedges {flags}"),
                "grown"
            ),
            new + checks,
            "{flags}"
        );
        grown = flags;
    }
    let journal = desk.read("grown/journal.jsonl");
    assert_eq!(journal.matches("{\"run\":").count(), 2 * 72);
    episodes(
        9,
        &desk,
        &format!("compare --games hedges {grown}"),
        "fresh",
    );
    for file in ["runs.csv", "summary.csv", "pairs.csv"] {
        assert_eq!(
            desk.read(&format!("grown/{file}")),
            desk.read(&format!("fresh/{file}"))
        );
    }
}

#[test]
fn the_runs_of_an_edited_agent_are_set_aside() {
    for line in [
        LINE,
        &LINE.replace("compare", "thesis"),
        &LINE.replace("hedges", "connect4"),
    ] {
        let desk = Desk::new();
        episodes(3, &desk, line, "results");
        let old = rows(&desk.read("results/runs.csv"));
        episodes(2, &desk, line, "results");
        episodes(2, &desk, line, "fresh");
        assert_same_runs(&desk, "results", "fresh");
        let ticks = |file: &[std::collections::HashMap<String, String>]| {
            Vec::from_iter(
                file.iter()
                    .filter(|row| row["agent"] == "mine")
                    .map(|row| row["ticks"].clone()),
            )
        };
        let (mut kept, mut old) = (
            ticks(&rows(&desk.read("results/stale-runs.csv"))),
            ticks(&old),
        );
        kept.sort();
        old.sort();
        assert_eq!(kept, old);
        assert!(
            desk.read("results/report.html")
                .contains("have changed since")
        );
    }
}

#[test]
fn an_agent_that_reads_an_environment_variable_is_played_again() {
    const NAME: &str = "growth::an_agent_that_reads_an_environment_variable_is_played_again";
    if let Ok(out) = std::env::var("TEST_OUT") {
        let agent = mine(|| std::env::var("PATIENCE").unwrap().parse().unwrap());
        let line = LINE.split(' ').chain(["--out", &out]);
        return Gameplan::new().register(agent).try_run(line).unwrap();
    }
    let desk = Desk::new();
    let run = |patience: &str, out: &str| {
        let mut test = Command::new(std::env::current_exe().unwrap());
        let test = test
            .args(["--exact", NAME])
            .env("PATIENCE", patience)
            .env("TEST_OUT", desk.path(out));
        Ran::from(test.output().unwrap()).stderr
    };
    run("3", "results");
    assert!(!run("03", "results").contains("counts as changed"));
    assert!(run("2", "results").contains("warning: mine counts as changed"));
    run("2", "fresh");
    assert_same_runs(&desk, "results", "fresh");
    assert_eq!(rows(&desk.read("results/stale-runs.csv")).len(), 20);
}

#[test]
fn after_a_rebuild_or_a_release_even_one_different_run_is_found() {
    for (agent, field, value) in [
        ("mine", "executable", 1.into()),
        ("random", "gameplan", "0.0.1".into()),
    ] {
        let desk = Desk::new();
        episodes(5, &desk, LINE, "fresh");
        episodes(5, &desk, LINE, "results");
        pretend(&desk, "results", field, value);
        edit_journal(&desk, "results", |line| {
            let key = &line["run"][0];
            if key["agents"][0] == agent && key["level"] == 3 && key["seed"] == 2 {
                line["run"][1]["outcome"]["actions_checksum"] = 0.into();
            }
        });
        episodes(5, &desk, LINE, "results");
        assert_same_runs(&desk, "results", "fresh");
        let stale = rows(&desk.read("results/stale-runs.csv"));
        assert!(stale.len() == 20 && stale.iter().all(|row| row["agent"] == agent));
        assert_eq!(episodes(5, &desk, LINE, "results"), 1);
    }
}

#[test]
fn a_change_is_found_in_levels_that_were_left_out_meanwhile() {
    let desk = Desk::new();
    episodes(3, &desk, &format!("{LINE} --levels 0-2"), "results");
    episodes(4, &desk, &format!("{LINE} --levels 3-4"), "results");
    episodes(4, &desk, LINE, "results");
    episodes(4, &desk, LINE, "fresh");
    assert_same_runs(&desk, "results", "fresh");
}

#[test]
fn a_change_is_found_under_a_cpu_budget() {
    let (desk, line) = (Desk::new(), format!("{LINE} --budget cpu=1000"));
    assert_eq!(episodes(3, &desk, &line, "results"), 20 + 5);
    assert_eq!(episodes(3, &desk, &line, "results"), 1);
    episodes(2, &desk, &line, "results");
    episodes(2, &desk, &line, "fresh");
    assert_same_runs(&desk, "results", "fresh");
}

#[test]
fn another_revision_is_never_trusted() {
    let (desk, line) = (Desk::new(), format!("{LINE} --trust"));
    try_with(mine(|| 3).revision(1), &desk, &line, "results").unwrap();
    try_with(mine(|| 3).revision(2), &desk, &line, "results").unwrap();
    assert_eq!(rows(&desk.read("results/stale-runs.csv")).len(), 20);
}

#[test]
fn a_built_in_agent_does_not_get_the_runs_of_its_namesake() {
    let (desk, line) = (
        Desk::new(),
        "compare --games springs --agents osla --runs 1",
    );
    let namesake = AgentEntry::new("osla", "").plays_any_game(|_| Quitter(1));
    try_with(namesake, &desk, line, "results").unwrap();
    episodes(0, &desk, line, "results");
    episodes(0, &desk, line, "fresh");
    assert_same_runs(&desk, "results", "fresh");
}

#[test]
fn an_agent_that_does_not_repeat_is_refused_and_loses_nothing() {
    let desk = Desk::new();
    episodes(9, &desk, LINE, "results");
    let (journal, made) = (desk.read("results/journal.jsonl"), AtomicUsize::new(0));
    let refusal = try_with(
        mine(move || made.fetch_add(1, Ordering::Relaxed)),
        &desk,
        LINE,
        "results",
    );
    assert!(
        refusal
            .unwrap_err()
            .to_string()
            .contains("goes differently each time")
    );
    assert_eq!(desk.read("results/journal.jsonl"), journal);
}

#[test]
fn an_edited_level_is_played_again() {
    let desk = Desk::new();
    let line = "compare --games boxes.sok --agents bfs --runs 1";
    desk.write("boxes.sok", "#####\n#@$.#\n#####\n");
    desk.run(line).success();
    desk.write("boxes.sok", "######\n#@ $.#\n######\n");
    assert!(
        desk.run(line)
            .stderr
            .contains("the files of boxes 1 are not the same")
    );
    assert_eq!(rows(&desk.read("results/runs.csv"))[0]["ticks"], "2");
}

#[test]
fn journals_of_each_version_are_checked_and_grow() {
    for (version, command) in [("v1", "thesis"), ("v2", "compare")] {
        let desk = Desk::new();
        let sample = in_workspace(&format!("fixtures/formats/journal-{version}"));
        desk.run_with("merge --out merged", &[("--", sample.clone())])
            .success();
        assert_eq!(
            desk.read("merged/runs.csv"),
            std::fs::read_to_string(sample.join("runs.csv")).unwrap()
        );

        let journal = std::fs::read_to_string(sample.join("journal.jsonl")).unwrap();
        desk.write("results/journal.jsonl", &journal);
        let line = format!("{command} --games springs --agents cluster,random,bfs --runs 2");
        let resumed = desk.run(&line);
        assert!(
            resumed.stderr.contains("resuming: 10 of 30"),
            "{}",
            resumed.stderr
        );
        desk.run(&format!("{line} --out fresh")).success();
        assert_same_runs(&desk, "results", "fresh");
        assert!(version != "v1" || desk.read("results/journal-v1.jsonl") == journal);
    }
}

#[test]
fn a_version_1_run_that_this_release_plays_otherwise_is_set_aside() {
    let desk = Desk::new();
    let journal =
        std::fs::read_to_string(in_workspace("fixtures/formats/journal-v1/journal.jsonl")).unwrap();
    desk.write(
        "results/journal.jsonl",
        journal.replace("\"simulations\":409", "\"simulations\":400"),
    );
    let ran = desk.run("thesis --games springs --agents cluster,random --quick");
    assert!(
        ran.stderr.contains("cluster counts as changed"),
        "{}",
        ran.stderr
    );
    assert!(
        desk.read("results/runs.csv").contains(",409\n")
            && desk.read("results/stale-runs.csv").contains(",400,")
    );
}

#[test]
fn merge_joins_different_agents_and_shards() {
    let desk = Desk::new();
    let line = "compare --games springs --runs 2 --agents";
    let printed = desk
        .run(&format!("{line} random,cluster,bfs --out whole"))
        .success();
    for flags in [
        "random,cluster --out a",
        "random,bfs --shard 0/2 --out b",
        "random,bfs --shard 1/2 --out c",
    ] {
        desk.run(&format!("{line} {flags}")).success();
    }
    desk.run("merge a b --out joined")
        .assert_fails(1, "5 missing run(s)");
    assert_eq!(desk.run("merge a b c --out joined").success(), printed);
    assert_same_runs(&desk, "whole", "joined");
    desk.run("merge a --out joined")
        .assert_fails(1, "--agents is bfs,cluster,random, not cluster,random");
}

#[test]
fn merged_round_robins_need_only_the_new_pairings() {
    let desk = Desk::new();
    let line = "compare --games tictactoe --runs 2 --budget steps=50 --agents";
    for flags in [
        "random,mcts --out a",
        "random,clmcts --out b",
        "random,mcts,clmcts --out whole",
    ] {
        desk.run(&format!("{line} {flags}")).success();
    }
    desk.run("merge a b --out results")
        .assert_fails(1, "4 missing run(s)");
    desk.run("merge a b --out results --partial").success();
    assert!(
        desk.run(&format!("{line} random,mcts,clmcts"))
            .stderr
            .contains("resuming: 8 of 12")
    );
    assert_same_runs(&desk, "whole", "results");
}

#[test]
fn merge_refuses_shards_between_which_an_agent_changed() {
    let desk = Desk::new();
    episodes(3, &desk, &format!("{LINE} --shard 0/2"), "a");
    episodes(2, &desk, &format!("{LINE} --shard 1/2"), "b");
    desk.run("merge a b --out results")
        .assert_fails(1, "went differently in a and in b");
    episodes(2, &desk, &format!("{LINE} --shard 0/2"), "a");
    pretend(&desk, "a", "environment", 1.into());
    desk.run("merge a b --out results").success();
    episodes(2, &desk, LINE, "fresh");
    assert_same_runs(&desk, "results", "fresh");

    pretend(&desk, "a", "gameplan", "0.0.1".into());
    desk.run("merge a b --out other")
        .assert_fails(1, "another release of gameplan");
}
