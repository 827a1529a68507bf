//! The commands on games with chance, shots and clocks.

use crate::support::{Desk, Ran, in_workspace};

fn on_siege(desk: &Desk, line: &str) -> Ran {
    let game = in_workspace("fixtures/arcade/siege.txt");
    desk.run_with(&format!("{line} --level 0"), &[("--game", game)])
}

#[test]
fn trace_prints_what_java_printed_and_another_seed_gives_another_game() {
    let desk = Desk::new();
    let java = std::fs::read_to_string(in_workspace("fixtures/arcade/siege_lvl0.trace")).unwrap();
    let first_words = java
        .lines()
        .skip(2)
        .map(|line| line.split(' ').next().unwrap());
    desk.write("moves", first_words.collect::<Vec<_>>().join("\n"));
    let traced = |seed| on_siege(&desk, &format!("trace --actions moves --seed {seed}")).success();
    let seed: i64 = java.split(' ').nth(1).unwrap().parse().unwrap();
    assert_eq!(traced(seed), java);
    assert!(!traced(seed + 1).lines().skip(1).eq(java.lines().skip(1)));
}

/// It would not if the agent's simulations drew from the game's dice.
#[test]
fn a_recording_of_a_thinking_agent_replays_to_the_same_end() {
    let desk = Desk::new();
    let run = "run --agent clmcts --budget steps=50 --seed 9 --record moves --json";
    let result = on_siege(&desk, run).json().remove(0);
    let trace = on_siege(&desk, "trace --actions moves").success();
    let end: Vec<_> = trace.lines().last().unwrap().split(' ').collect();
    assert_eq!(
        trace.lines().count() as u64,
        result["ticks"].as_u64().unwrap() + 3
    );
    assert_eq!(end[1].parse().ok(), result["score"].as_f64());
    assert_eq!(end[2], if result["won"] == true { "won" } else { "lost" });
    assert!(trace.contains("+arrow@"));
}

#[test]
fn speed_reports_on_a_game_with_chance() {
    let report = on_siege(&Desk::new(), "speed --json").json().remove(0);
    for field in ["steps_per_second", "copy_steps_per_second", "state_bytes"] {
        assert!(report[field].as_u64().unwrap() > 0, "{field}");
    }
}

#[test]
fn continuous_physics_and_two_players_are_refused_by_name() {
    let desk = Desk::new();
    desk.write("level", "wAw");
    for (game, mentions) in [
        ("BasicGame no_players=2", "game:1: two-player VGDL"),
        (
            "BasicGame\nSpriteSet\n avatar > LanderAvatar",
            "game:3: continuous physics",
        ),
        (
            "BasicGame\nSpriteSet\n ball > Missile physicstype=CONT",
            "game:3: continuous physics",
        ),
    ] {
        desk.write("game", game);
        desk.run("speed --game game --level level")
            .assert_fails(1, mentions);
    }
}
