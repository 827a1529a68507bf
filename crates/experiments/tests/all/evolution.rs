//! The commands that evolve and judge strategies.

use serde_json::json;

use crate::support::{Desk, in_workspace, rows};

/// A desk with `good.tree`, which never loses, and `centre.tree`, which only plays the centre.
fn desk_with_trees() -> Desk {
    let desk = Desk::new();
    let good = std::fs::read(in_workspace("fixtures/trees/no-loss.tree")).unwrap();
    desk.write("good.tree", good);
    desk.write("centre.tree", "(action 5)");
    desk
}

#[test]
fn an_evolved_tree_passes_the_judge_and_its_curve_is_written() {
    let desk = Desk::new();
    let line = "evolve --evaluations 5000 --seed 3 --out a.tree --curve run.1.csv --json";
    let evolved = &desk.run(line).json()[0];
    let judged = &desk.run("judge a.tree --svg a.svg --json").json()[0];
    assert_eq!(judged["nodes"], evolved["nodes"]);
    assert_eq!(
        (&judged["never_loses"], &judged["foul_rate"]),
        (&json!(true), &json!(0.0))
    );
    assert!(desk.read("a.tree").starts_with("(MASK '") && desk.read("a.svg").starts_with("<svg"));

    let curve = rows(&desk.read("run.1.csv"));
    let reached = curve.iter().find(|row| row["goal_reached"] == "1").unwrap();
    assert_eq!(
        reached["evaluations"],
        evolved["evaluations_to_goal"].to_string()
    );
    assert_eq!(reached["leader_loss_chance"], "0");
    assert_eq!(curve.last().unwrap()["evaluations"], "5000");
    assert!(desk.read("run.1.svg").contains("threats blocked"));
}

#[test]
fn the_papers_method_reports_that_it_missed_the_goal() {
    let desk = Desk::new();
    let line = "evolve --method paper --fitness streak,length --reading independent \
                --evaluations 3000 --out a.tree --curve a";
    assert!(
        desk.run(line)
            .success()
            .starts_with("Did not reach the goal in 3000")
    );
    assert!(desk.run(&format!("{line} --json")).json()[0]["evaluations_to_goal"].is_null());
    assert!(desk.read("a.tree").starts_with("; reading: independent\n("));
    assert_eq!(rows(&desk.read("a.csv"))[0]["evaluations"], "0");
    assert_eq!(
        desk.run("judge a.tree --json").json()[0]["reading"],
        "independent"
    );
}

#[test]
fn a_tree_for_another_board_names_it() {
    let desk = Desk::new();
    desk.run("evolve --board 3,4,3 --evaluations 3000 --out a.tree")
        .success();
    assert!(
        desk.run("judge a.tree")
            .success()
            .contains("Moving first, it always wins.")
    );
    desk.write(
        "bare.tree",
        desk.read("a.tree").replace("; board: 3,4,3", ""),
    );
    desk.run("judge bare.tree")
        .assert_fails(1, "has 12 cells, where the board has 9");
    assert_eq!(
        desk.run("judge bare.tree --board 3,4,3 --json").json()[0]["first"]["worst"],
        "win"
    );
    desk.run("duel --game tictactoe --agents tree:a.tree,random")
        .assert_fails(1, "a.tree:1: ");
}

#[test]
fn the_judge_shows_a_lost_game() {
    let desk = desk_with_trees();
    let words = desk.run("judge centre.tree").success();
    assert!(
        words.ends_with("as X: X 5, O 1, and then it fouls on 5\nO 2 3\n4 X 6\n7 8 9\n"),
        "{words}"
    );
    let judged = &desk.run("judge centre.tree --json").json()[0];
    assert_eq!(judged["never_loses"], false);
    assert_eq!(judged["lost_game"]["moves"], json!([5, 1]));
    // It meets 1 + 8 positions moving first and 9 + 28 moving second. The centre is free in 9.
    assert_eq!(judged["foul_rate"], 37.0 / 46.0);
}

#[test]
fn a_tree_saved_as_utf_16_reads_the_same_and_a_wrong_one_is_named() {
    let desk = desk_with_trees();
    let text = format!("\u{feff}My tree\n\n{}", desk.read("good.tree")).replace('\n', "\r\n");
    desk.write(
        "wide.tree",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    assert_eq!(
        desk.run("judge wide.tree").success(),
        desk.run("judge good.tree").success()
    );
    desk.write("bad.tree", "\n(action 10)");
    desk.run("judge bad.tree")
        .assert_fails(1, "bad.tree:2: the action `10` is off the board");
    desk.run("judge none.tree")
        .assert_fails(1, "none.tree: cannot read the file");
}

#[test]
fn a_resumed_run_writes_what_an_unbroken_one_does() {
    for method in ["best", "paper"] {
        let desk = Desk::new();
        let evolve = |flags: &str| {
            desk.run(&format!("evolve --method {method} --json {flags}"))
                .success()
        };
        let unbroken = evolve("--evaluations 6000 --out a.tree --curve a");
        evolve("--evaluations 321 --checkpoint saved --out b.tree");
        assert_eq!(
            evolve("--evaluations 6000 --checkpoint saved --out b.tree --curve b"),
            unbroken
        );
        for ending in ["tree", "csv", "svg"] {
            assert_eq!(
                desk.read(&format!("a.{ending}")),
                desk.read(&format!("b.{ending}"))
            );
        }
    }
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_as_it_is() {
    let desk = Desk::new();
    desk.run("evolve --evaluations 100 --checkpoint saved --out a.tree")
        .success();
    let good = desk.read("saved");
    for (contents, seed, cause) in [
        (
            &good[..good.len() / 2],
            0,
            "saved: the checkpoint is damaged",
        ),
        (
            &good.replacen("MASK", "MASH", 1),
            0,
            "saved: the checkpoint is damaged",
        ),
        ("", 0, "saved: this is not a checkpoint"),
        (&good, 1, "saved: the checkpoint is of another run"),
    ] {
        desk.write("saved", contents);
        let line = format!("evolve --seed {seed} --checkpoint saved --out b.tree");
        desk.run(&line).assert_fails(1, cause);
        assert!(desk.read("saved") == contents && !desk.path("b.tree").exists());
    }
}

#[test]
fn bad_usage_is_refused_before_any_work() {
    let desk = desk_with_trees();
    for (line, code, cause) in [
        ("evolve --board 5,5,4 --out a", 2, "limit of 16 cells"),
        ("evolve --board 3,3 --out a", 2, "such as 3,3,3"),
        ("evolve --fitness streak --out a", 2, "needs --method paper"),
        ("evolve --out a --checkpoint ./a", 2, "two different files"),
        ("evolve --out a.svg --curve a", 2, "two different files"),
        ("evolve --out no/such/folder", 1, "cannot write the file"),
        (
            "judge centre.tree --svg centre.tree",
            2,
            "two different files",
        ),
        (
            "duel --game tictactoe --agents tree:,random",
            2,
            "needs its file",
        ),
        ("play --game tictactoe --agent astar", 2, "does not play"),
    ] {
        desk.run(line).assert_fails(code, cause);
    }
    assert_eq!(desk.read("centre.tree"), "(action 5)");
}

#[test]
fn trees_duel_with_other_agents() {
    let desk = desk_with_trees();
    let duel = |agents: &str| {
        let line = format!("duel --game tictactoe --agents {agents} --games 20 --json");
        desk.run(&line).json().remove(0)
    };
    assert_eq!(
        duel("tree:good.tree,mcts"),
        json!({"wins": 0, "draws": 20, "losses": 0, "fouls": 0})
    );
    assert_eq!(
        duel("tree:centre.tree,tree:good.tree"),
        json!({"wins": 0, "draws": 0, "losses": 20, "fouls": 20})
    );
    let against_random = duel("tree:good.tree,random");
    assert!(against_random["losses"] == 0 && against_random["wins"].as_u64() > Some(10));
}

fn play(desk: &Desk, flags: &str, typed: &[u8]) -> String {
    desk.typing(&format!("play --game tictactoe {flags}"), typed)
        .success()
}

#[test]
fn a_person_plays_through_a_pipe() {
    let desk = desk_with_trees();
    let shown = play(
        &desk,
        "--agent tree:centre.tree --second",
        b"5\r\n\nten\n\xff\n 1 \n",
    );
    for line in [
        "The agent plays 5.",
        "Cell 5 is taken.",
        "`ten` is not a cell",
    ] {
        assert!(shown.contains(line), "{shown}");
    }
    assert!(shown.ends_with(
        "O 2 3\n4 X 6\n7 8 9\nThe agent played on a stone, which is a foul. You win.\n"
    ));

    let in_order = b"1\n2\n3\n4\n5\n6\n7\n8\n9\n";
    assert!(play(&desk, "--agent mcts", in_order).ends_with("You lose.\n"));
    for leaving in [&b"1\nQ\n2\n"[..], b"1"] {
        assert!(play(&desk, "--agent random", leaving).ends_with("You left the game.\n"));
    }
}
