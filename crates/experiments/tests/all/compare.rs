//! `compare`: what it plays, and what it reports.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use experiments::{Error, Gameplan};
use gridgame::builtin;
use search_core::{Agent, Decision, Explanation, Game, Sim};

use crate::support::{Desk, rows};

const CORRIDOR: &str = "wwwww\nwA.fw\nwwwww";
const BOXES: &str = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n";

fn write_game(desk: &Desk, stem: &str, levels: &[usize]) {
    desk.write(
        &format!("{stem}.txt"),
        builtin::find("hedges").unwrap().rules().text(),
    );
    for level in levels {
        desk.write(&format!("{stem}_lvl{level}.txt"), CORRIDOR);
    }
}

/// The given columns of each row, joined by spaces.
fn columns(desk: &Desk, file: &str, names: &[&str]) -> Vec<String> {
    let line =
        |row: &HashMap<String, String>| Vec::from_iter(names.iter().map(|&it| &*row[it])).join(" ");
    rows(&desk.read(file)).iter().map(line).collect()
}

#[test]
fn folders_files_collections_and_names_are_played_by_their_own_level_numbers() {
    let desk = Desk::new();
    write_game(&desk, "levels/maze", &[0, 1, 3, 10]);
    desk.write("levels/boxes.sok", BOXES);
    write_game(&desk, "other", &[2, 4]);
    let ran = desk.run("compare --games levels other.txt,depot --agents bfs --levels 1-3 --runs 1");
    assert!(
        ran.stderr.contains("maze.txt has no level 2"),
        "{}",
        ran.stderr
    );
    assert_eq!(
        columns(&desk, "results/runs.csv", &["game", "level"]),
        [
            "boxes 1", "boxes 2", "depot 1", "depot 2", "depot 3", "maze 1", "maze 3", "other 2"
        ]
    );
}

#[test]
fn the_thesis_is_a_preset() {
    let desk = Desk::new();
    let flags = "--games springs,depot --agents random,cluster --runs 2 --seed 7";
    for command in ["thesis", "compare"] {
        desk.run(&format!("{command} {flags} --out {command}"))
            .success();
    }
    assert_eq!(desk.read("thesis/runs.csv"), desk.read("compare/runs.csv"));
    let page = desk.read("compare/report.html");
    assert!(!page.contains("Hecker") && !page.contains("thesis"));
    for page in [page, desk.read("thesis/report.html")] {
        assert!(page.find("<svg").unwrap() < page.find("<table").unwrap());
    }

    desk.run(&format!("compare {flags} --out thesis")).success();
    assert!(!desk.path("thesis/table-cluster.md").exists());
}

#[test]
fn the_statistics_follow_from_the_runs() {
    let desk = Desk::new();
    let summary = desk
        .run("compare --games springs --agents random cluster bfs --runs 3 --json")
        .json();
    let wins = columns(&desk, "results/runs.csv", &["won"]).concat();
    assert_eq!(wins, "1".repeat(30) + &"0".repeat(15));
    assert_eq!(
        columns(
            &desk,
            "results/summary.csv",
            &["agent", "win_rate", "win_rate_low", "win_rate_high"]
        ),
        [
            "random 0.0 0.0 0.0",
            "cluster 1.0 1.0 1.0",
            "bfs 1.0 1.0 1.0"
        ]
    );
    assert_eq!(
        (&summary[0]["agent"], &summary[0]["f1_points"]),
        (&"random".into(), &15.into())
    );
    // Five levels to none is 2 in 32, however many runs each has, and Holm triples the least.
    for (row, expected) in rows(&desk.read("results/pairs.csv")).iter().zip([
        [0.0625, 0.1875],
        [0.0625, 0.1875],
        [1.0, 1.0],
    ]) {
        assert_eq!(row["measure"], "wins");
        for (column, expected) in ["p", "p_holm"].into_iter().zip(expected) {
            assert!(
                (row[column].parse::<f64>().unwrap() - expected).abs() < 1e-12,
                "{row:?}"
            );
        }
    }
    let latex = desk.read("results/table-wins.tex");
    assert!(
        latex.contains(r"\label{tab:wins}") && latex.contains(r"game & random & cluster & bfs \\")
    );
    assert!(latex.contains(r"springs & 0.0 $\pm$ 0.0 & \textbf{100.0 $\pm$ 0.0}"));
    assert!(
        std::fs::read(desk.path("results/figures/summary.pdf"))
            .unwrap()
            .starts_with(b"%PDF")
    );
}

#[test]
fn a_round_robin_changes_seats_and_rates_the_agents() {
    let desk = Desk::new();
    let line = "compare --games tictactoe --agents random,mcts,clmcts --runs 6 --budget steps=300";
    let summary = desk.run(&format!("{line} --json")).json();
    let mut seatings = columns(&desk, "results/runs.csv", &["agent", "opponent", "seat"]);
    assert_eq!(seatings.len(), 72);
    seatings.dedup();
    assert_eq!(seatings.len(), 12);
    assert_eq!(desk.read("results/journal.jsonl").lines().count(), 1 + 36);
    let elo = |agent: usize, field: &str| summary[agent][field].as_f64().unwrap();
    assert!(elo(0, "elo_high") < elo(1, "elo_low") && elo(1, "elo_low") < elo(1, "elo"));
    assert!(desk.path("results/figures/elo.svg").exists());

    desk.run("compare --games daifugo:players=3 --agents random,mcts --runs 1 --budget steps=20 --out three").success();
    assert_eq!(
        columns(&desk, "three/runs.csv", &["seat"]).concat(),
        "012012"
    );
}

#[test]
fn each_player_of_a_vgdl_game_gets_its_own_result() {
    let desk = Desk::new();
    desk.run("compare --games joust --levels 0 --agents mcts,random --runs 2 --budget steps=100")
        .success();
    let (runs, commands) = (
        rows(&desk.read("results/runs.csv")),
        desk.read("results/replay.txt"),
    );
    assert_eq!(runs.len(), 8);
    for (row, command) in runs.iter().zip(commands.lines().skip(1)) {
        let again = &desk
            .run(&command.replace("gameplan replay", "run --json"))
            .json()[0];
        assert_eq!(
            (again["score"].to_string(), again["won"] == true),
            (row["score"].clone(), row["won"] == "1")
        );
    }
    let wins = columns(&desk, "results/games.csv", &["wins"]);
    assert!(wins[0] > wins[1], "{wins:?}");
}

struct Doubter;

impl<G: Game> Agent<G> for Doubter {
    fn act(&mut self, _: &G::State, _: &mut Sim<'_, G>) -> Decision<G::Action> {
        Decision::Resign
    }

    fn explain(&self) -> Explanation<G::Action> {
        let mut explanation = Explanation::default();
        explanation.warning = Some("my model is <wrong>".into());
        explanation
    }
}

#[test]
fn an_agents_own_warning_reaches_the_report() {
    let desk = Desk::new();
    let (line, out) = (
        "compare --quiet --games springs --agents doubter --runs 2 --out",
        desk.path("results"),
    );
    Gameplan::new()
        .agent("doubter", "", || Doubter)
        .try_run(line.split(' ').chain(out.to_str()))
        .unwrap();
    assert!(
        desk.read("results/report.html")
            .contains("in 10 run(s). In doubter on springs 0, seed 0: my model is &lt;wrong&gt;")
    );
}

#[test]
fn several_budgets_give_a_curve_which_goes_when_they_do() {
    let desk = Desk::new();
    let line = "compare --games springs --levels 0 --agents mcts --runs 2 --budget steps=100";
    desk.run(&format!("{line} steps=20")).success();
    assert_eq!(
        columns(&desk, "results/summary.csv", &["budget"]),
        ["steps=20", "steps=100"]
    );
    assert!(
        desk.read("results/figures/budget-steps.svg")
            .contains("steps a tick")
    );
    desk.run(line).success();
    assert!(!desk.path("results/figures/budget-steps.svg").exists());
}

#[test]
fn each_row_has_the_command_that_replays_it() {
    let desk = Desk::new();
    desk.write("boxes.sok", BOXES);
    let line = "compare --games springs boxes.sok connect4 --levels 1 --agents random mcts:depth=3 --runs 1";
    desk.run(&format!("{line} --budget steps=30 cpu=1"))
        .success();
    let (runs, commands) = (
        rows(&desk.read("results/runs.csv")),
        desk.read("results/replay.txt"),
    );
    assert_eq!((runs.len(), commands.lines().count()), (16, 17));
    for (row, command) in runs.iter().zip(commands.lines().skip(1)) {
        let command = command.strip_prefix("gameplan ").unwrap();
        desk.run(command).success();
        assert_eq!(
            command.contains("results/actions"),
            row["budget"] == "cpu=1"
        );
        if row["budget"] != "cpu=1" {
            let again = &desk.run(&command.replace("replay", "run --json")).json()[0];
            for field in ["score", "ticks", "simulations"] {
                assert_eq!(again[field].to_string(), row[field], "{command}");
            }
        }
    }
}

#[test]
fn mistakes_are_errors_before_the_first_run() {
    let desk = Desk::new();
    desk.write("empty/notes.md", "");
    write_game(&desk, "broken/maze", &[0]);
    desk.write("broken/maze_lvl2.txt", "www\nwfw");
    write_game(&desk, "depot", &[0]);
    for (flags, code, cause) in [
        ("--games empty --agents bfs", 1, "the folder has no game"),
        ("--games hedges broken --agents bfs", 1, "maze_lvl2.txt:1"),
        (
            "--games hedges --agents bfs mcts:dept=3",
            2,
            "unknown setting",
        ),
        (
            "--games hedges --agents bfs --levels 7",
            1,
            "none of these --levels",
        ),
        (
            "--games hedges --agents bfs --levels 3-1",
            2,
            "a range such as",
        ),
        (
            "--games depot depot.txt --agents bfs",
            1,
            "would both be named depot",
        ),
        (
            "--games connect4 --agents mcts bfs",
            2,
            "does not play connect4",
        ),
        ("--games connect4 --agents mcts", 2, "needs two agents"),
        (
            "--games hedges --agents bfs --runs 1000000",
            1,
            "more than the limit",
        ),
    ] {
        desk.run(&format!("compare {flags}"))
            .assert_fails(code, cause);
        assert!(!desk.path("results").exists(), "{flags}");
    }
}

#[cfg(unix)]
#[test]
fn a_games_name_stays_text_in_every_format() {
    let desk = Desk::new();
    write_game(&desk, "levels/=<b>|a_b&50%,'(x", &[0]);
    desk.run("compare --games levels --agents bfs,random")
        .success();
    for file in ["results/runs.csv", "results/games.csv"] {
        assert_eq!(rows(&desk.read(file))[0]["game"], "'=<b>|a_b&50%,'(x");
    }
    for (file, text) in [
        ("report.html", "=&lt;b&gt;|a_b&amp;50%,'(x"),
        ("figures/games.svg", "=&lt;b&gt;|a_b&amp;50%,'(x"),
        ("table-wins.md", r"| \=&lt;b&gt;\|a\_b&amp;50\%\,\'\(x |"),
        (
            "table-wins.tex",
            r"=\textless{}b\textgreater{}\textbar{}a\_b\&50\%,'(x &",
        ),
    ] {
        let written = desk.read(&format!("results/{file}"));
        assert!(written.contains(text) && !written.contains("<b>"), "{file}");
    }
    assert!(
        desk.read("results/replay.txt")
            .contains(r"--game 'levels/=<b>|a_b&50%,'\''(x.txt' ")
    );
}

#[test]
fn an_agent_keeps_its_colour_in_any_company() {
    let desk = Desk::new();
    let colours = |agents: &str, out: &str| {
        desk.run(&format!("compare --games springs --levels 0 --runs 1 --budget steps=9 --agents {agents} --out {out}")).success();
        let figure = desk.read(&format!("{out}/figures/summary.svg"));
        let markers = figure.lines().filter(|line| line.starts_with("<polygon"));
        Vec::from_iter(markers.map(|line| line.split("fill=").nth(1).unwrap()[..9].to_owned()))
    };
    let (two, three) = (
        colours("mcts,random", "a"),
        colours("random,mcts:c=1,mcts", "b"),
    );
    assert_eq!([&two[0], &two[1]], [&three[2], &three[0]]);
    assert!(!two.contains(&three[1]));
}

#[test]
fn a_quiet_comparison_prints_nothing_and_a_stopped_one_resumes() {
    let desk = Desk::new();
    let line = "compare --quiet --games springs --agents random --runs 9 --jobs 1 --out";
    let whole = desk.run(&format!("{line} whole"));
    assert_eq!(whole.stderr.clone() + &whole.success(), "");

    let (out, made) = (desk.path("results"), Arc::new(AtomicUsize::new(0)));
    let asked = made.clone();
    let stopping = Gameplan::new().stop_when(move || asked.fetch_add(1, Ordering::Relaxed) > 100);
    assert_eq!(
        stopping.try_run(line.split(' ').chain(out.to_str())),
        Err(Error::Stopped)
    );
    assert!(!desk.path("results/runs.csv").exists());
    desk.run(&format!("{line} results")).success();
    assert_eq!(desk.read("results/runs.csv"), desk.read("whole/runs.csv"));
}

#[test]
fn drafts_that_a_kill_left_are_removed() {
    let desk = Desk::new();
    let drafts = ["results/.tmpAb3xYz", "results/figures/.tmpAb3xYz"];
    drafts.iter().for_each(|draft| desk.write(draft, "half"));
    desk.run("compare --games springs --agents random")
        .success();
    assert!(drafts.iter().all(|draft| !desk.path(draft).exists()));
}
