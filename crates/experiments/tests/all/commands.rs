use gridgame::builtin;
use serde_json::json;

use crate::support::Desk;

#[test]
fn run_reports_an_episode_and_trace_replays_its_recording() {
    let desk = Desk::new();
    let report = &desk
        .run("run --game depot --level 0 --agent bfs --seed 7 --record moves.txt --json")
        .json()[0];
    let expected = json!({
        "won": true, "score": 1, "ticks": 2, "simulations": 22, "overruns": 0, "ending": "won",
        "actions": ["RIGHT", "RIGHT", "RIGHT"],
    });
    assert_eq!(*report, expected);
    // Java GVGAI takes four words from the first line, and an action from each other line.
    let recording = desk.read("moves.txt");
    let (first_line, actions) = recording.split_once('\n').unwrap();
    assert!(first_line.starts_with("7 1 1.0 2 # "));
    assert_eq!(actions, "ACTION_RIGHT\nACTION_RIGHT\nACTION_RIGHT\n");

    let trace = desk
        .run("trace --game depot --level 0 --actions moves.txt")
        .success();
    assert!(trace.starts_with("seed 7 block 32\nSTART 0 playing +aisle@"));
    assert!(
        trace.ends_with("RIGHT 1 won +avatar@128,64 +stowed@160,64 -avatar@96,64 -loose@128,64\n")
    );
    assert!(
        desk.run("trace --game depot --level 0 --actions moves.txt --seed -3")
            .success()
            .starts_with("seed -3 ")
    );
}

#[test]
fn a_numbered_level_lies_beside_its_game_and_a_win_scores_at_least_1() {
    let desk = Desk::new();
    desk.write(
        "mine/maze.txt",
        builtin::find("hedges")
            .unwrap()
            .rules()
            .text()
            .replace("Change=2", "Change=-5"),
    );
    desk.write("mine/maze_lvl7.txt", "wAfw");
    assert!(
        desk.run("run --game mine/maze.txt --level 7 --agent ucs")
            .success()
            .starts_with("won: score 1, 0 ticks")
    );
}

#[test]
fn a_lost_game_is_a_result_and_the_budget_is_kept() {
    let report = &Desk::new()
        .run("run --game depot --level 4 --agent bfs --budget steps=3 --json")
        .json()[0];
    assert_eq!(
        (&report["won"], &report["ticks"], &report["simulations"]),
        (&json!(false), &json!(2000), &json!(75 + 2000 * 3))
    );
}

#[test]
fn list_names_agents_that_run_and_games_that_load() {
    let desk = Desk::new();
    let listed = desk.run("list --json").json();
    let names = |key| {
        listed
            .iter()
            .filter_map(|object| object.get(key)?.as_str())
            .collect::<Vec<_>>()
    };
    assert!(names("agent").len() >= 13 && names("game").len() >= 9);
    let text = desk.run("list").success();
    for (agent, game) in names("agent").iter().zip(names("game")[..6].iter().cycle()) {
        assert!(text.contains(agent) && text.contains(game));
        desk.run(&format!(
            "run --game {game} --level 0 --agent {agent} --budget steps=50"
        ))
        .success();
    }
}

#[test]
fn speed_reports_its_three_figures() {
    let report = &Desk::new()
        .run("speed --game depot --level 1 --json")
        .json()[0];
    assert!(
        report["steps_per_second"].as_u64() > Some(0)
            && report["copy_steps_per_second"].as_u64() > Some(0)
    );
    assert!((8..100).contains(&report["state_bytes"].as_u64().unwrap()));
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    let desk = Desk::new();
    desk.write("moves.txt", "UP\nSIDEWAYS");
    desk.write("image.png", b"\x89PNG\n\0\0");
    desk.write("huge.txt", "w".repeat(2 << 20));
    for (line, code, mentions) in [
        (
            "trace --game depot --level 0 --actions moves.txt",
            1,
            "moves.txt:2: unknown action `SIDEWAYS`",
        ),
        (
            "trace --game depot --level 0 --actions missing.txt",
            1,
            "missing.txt: cannot read",
        ),
        (
            "speed --game image.png --level 0",
            1,
            "image.png:2: this is not text",
        ),
        (
            "speed --game depot --level huge.txt",
            1,
            "huge.txt:1: more than the limit",
        ),
        ("speed --game . --level 0", 1, "cannot read"),
        ("speed --game chess --level 0", 1, "chess: no such file"),
        ("speed --game depot --level 5", 1, "0 to 4"),
        (
            "run --game depot --level 0 --agent bfs --record nowhere/moves.txt",
            1,
            "nowhere/moves.txt: cannot write",
        ),
        ("thesis --gvgai nowhere", 1, "GVGAI checkout"),
        ("thesis --games bait", 1, "--gvgai"),
        ("thesis --out moves.txt", 1, "moves.txt"),
        ("thesis --shard 2/2", 2, "counts from 0"),
        ("thesis --runs 0", 2, "--runs"),
        ("run --game depot --level 0 --agent genius", 2, "cluster"),
        (
            "run --game depot --level 0 --agent bfs --budget lots",
            2,
            "steps=N",
        ),
    ] {
        desk.run(line).assert_fails(code, mentions);
    }
    assert_eq!(desk.path("").read_dir().unwrap().count(), 3);
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_and_agents() {
    let script = Desk::new().run("completions bash").success();
    for (line, expected) in [
        ("gameplan the", "thesis"),
        ("gameplan run --agent yo", "yolobot"),
    ] {
        let ask = format!(
            "COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _gameplan gameplan ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[@]}}"
        );
        let bash = std::process::Command::new("bash")
            .arg("-c")
            .arg(format!("{script}\n{ask}"))
            .output();
        assert_eq!(
            String::from_utf8(bash.unwrap().stdout).unwrap().trim(),
            expected
        );
    }
}
