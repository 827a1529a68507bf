//! `learn-game`, and the agent `model:FILE`.

use serde_json::{Value, json};

use crate::support::{Desk, in_workspace};

fn assert_wins(desk: &Desk, game: &str, level: usize) {
    let line = format!("run --game {game} --level {level} --agent model:model.pl --json");
    let result = desk.run(&line).json().remove(0);
    assert_eq!(
        (&result["won"], &result["simulations"]),
        (&json!(true), &json!(0)),
        "{game} {level}"
    );
}

fn learn(desk: &Desk, flags: &str) -> Value {
    desk.run(&format!("learn-game {flags} --out model.pl --json"))
        .json()
        .remove(0)
}

#[test]
fn exploring_three_levels_of_a_built_in_game_wins_a_fourth() {
    let desk = Desk::new();
    for game in ["depot", "dungeon", "hedges", "quarry", "rink", "springs"] {
        let learned = learn(&desk, &format!("--game {game} --levels 0-2 --steps 3000"));
        assert!(learned["steps"].as_u64().unwrap() <= 3000);
        assert!(
            learned["share"].as_f64().unwrap() > 0.9 && learned["chance"] == false,
            "{learned}"
        );
        assert_wins(&desk, game, 3);
    }
}

#[test]
fn it_learns_from_a_recording_alone_and_prints_the_rules_that_it_stores() {
    let desk = Desk::new();
    desk.run("run --game hedges --level 1 --agent bfs --record won.txt")
        .success();
    desk.run("run --game hedges --level 0 --agent random --record walk.txt")
        .success();
    let line = "learn-game --game hedges --watch won.txt walk.txt --steps 0 --out model.pl";
    let printed = desk.run(line).success();
    let rule = "% If anything steps towards wall, it is stopped.\nstopped(S) :- ahead(S, wall).\n";
    assert!(
        printed.contains(rule) && desk.read("model.pl").contains(rule),
        "{printed}"
    );
    assert!(printed.contains("2 recordings and 0 steps. The rules predict 100% of"));
    assert_wins(&desk, "hedges", 2);
}

#[test]
fn it_learns_sokoban_from_a_collection() {
    let desk = Desk::new();
    let first = "#######\n#@ $ .#\n# $  .#\n#     #\n#######\n";
    let second = "######\n#    #\n# #@ #\n# $* #\n# .* #\n#    #\n######\n";
    desk.write("set.sok", format!("{first}\n{second}"));
    desk.run("run --game set.sok --level 1 --agent bfs --record won.txt")
        .success();
    assert_eq!(
        learn(&desk, "--game set.sok --levels 1 --watch won.txt")["share"],
        1.0
    );
    assert_wins(&desk, "set.sok", 2);
}

#[test]
fn the_stored_sample_plays_and_is_refused_in_another_game() {
    let desk = Desk::new();
    let sample = std::fs::read(in_workspace("fixtures/formats/model-v1.pl")).unwrap();
    desk.write("model.pl", sample);
    assert_wins(&desk, "dungeon", 3);
    desk.run("run --game depot --agent model:model.pl")
        .assert_fails(1, "the model is of another game");
    desk.run("run --game connect4 --agent model:model.pl")
        .assert_fails(2, "does not play");
    desk.write(
        "model.pl",
        "model_format(1).\ntype(0, wall).\nstopped(S) :- ahead(S, wal).",
    );
    desk.run("run --game dungeon --agent model:model.pl")
        .assert_fails(1, "model.pl:3: unknown type `wal`");
}

#[test]
fn a_game_with_chance_gets_a_warning_with_the_share_of_ticks_predicted() {
    let (desk, game) = (
        Desk::new(),
        [("--game", in_workspace("fixtures/arcade/siege.txt"))],
    );
    let learned = desk.run_with("learn-game --steps 1000 --out model.pl", &game);
    assert!(
        learned.stderr.contains("the game has chance") && learned.stderr.contains("% of "),
        "{}",
        learned.stderr
    );
    learned.success();
    let played = desk.run_with("run --agent model:model.pl --budget steps=50", &game);
    assert!(
        played.stderr.contains("the model predicted only "),
        "{}",
        played.stderr
    );
    played.success();
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    desk.run("run --game depot --agent bfs --record depot.txt")
        .success();
    desk.write("plain.txt", "UP DOWN");
    for (flags, code, cause) in [
        ("--game dungeon --levels 3-7", 1, "there is no level 5"),
        (
            "--game dungeon --watch depot.txt",
            1,
            "depot.txt:1: the recording is of another game",
        ),
        (
            "--game dungeon --watch plain.txt",
            1,
            "plain.txt:1: the file does not say which level",
        ),
        ("--game dungeon --watch model.pl", 2, "two different files"),
        ("--game dungeon --steps 0", 2, "add --watch"),
        ("--game connect4", 2, "is for VGDL games and Sokoban"),
    ] {
        desk.run(&format!("learn-game {flags} --out model.pl"))
            .assert_fails(code, cause);
        assert!(!desk.path("model.pl").exists());
    }
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn gvgais_puzzles_are_learned_and_their_unseen_levels_won() {
    let (desk, folder) = (
        Desk::new(),
        in_workspace("../shared/gvgai/examples/gridphysics"),
    );
    for game in [
        "bait",
        "catapults",
        "iceandfire",
        "labyrinthdual",
        "modality",
        "slide",
        "watergame",
    ] {
        for end in ["", "_lvl0", "_lvl1", "_lvl2", "_lvl4"] {
            let name = format!("{game}{end}.txt");
            desk.write(&name, std::fs::read(folder.join(&name)).unwrap());
        }
        assert_eq!(
            learn(&desk, &format!("--game {game}.txt --levels 0-2"))["share"],
            1.0,
            "{game}"
        );
        assert_wins(&desk, &format!("{game}.txt"), 4);
    }
}
