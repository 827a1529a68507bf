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
fn two_players_are_run_traced_and_timed() {
    let desk = Desk::new();
    let line = "run --game joust --agent osla --seat 1 --record moves --json";
    let report = desk.run(line).json().remove(0);
    let traced = desk.run("trace --game joust --actions moves");
    assert_eq!(traced.stderr, "");
    let trace = traced.success();
    let end = Vec::from_iter(trace.lines().last().unwrap().split([' ', ',']));
    assert!(trace.contains("\nSTART 0,0 playing,playing "));
    assert_eq!(
        (end[3].parse().ok(), end[5]),
        (report["score"].as_f64(), report["ending"].as_str().unwrap())
    );
    assert_eq!(
        trace.lines().count() as u64,
        report["ticks"].as_u64().unwrap() + 3
    );

    desk.write("moves", "RIGHT,LEFT\nRIGHT");
    let ran = desk.run("replay moves --game joust");
    assert!(
        ran.stderr.contains("moves:2: the last tick is left out"),
        "{}",
        ran.stderr
    );
    assert!(ran.success().ends_with("playing: score 0,0, moves 1\n"));

    let tally = desk.run(
        "duel --game joust --level 0 --agents rhea,random --games 4 --budget steps=200 --json",
    );
    assert!(tally.json()[0]["wins"].as_u64() >= Some(3));
    for game in ["joust", "moonshot"] {
        assert!(
            desk.run(&format!("speed --game {game} --json")).json()[0]["steps_per_second"].as_u64()
                > Some(0)
        );
        assert!(
            desk.run(&format!("check {game}"))
                .success()
                .contains("5 levels are fine")
        );
    }
}

#[test]
fn a_setting_or_else_the_seed_picks_from_a_game_space() {
    let desk = Desk::new();
    let rules = "GameSpace\n SpriteSet\n  gem > Immovable\n LevelMapping\n  g > gem\n InteractionSet\n  \
        gem avatar > killSprite scoreChange=PRIZE\n TerminationSet\n  SpriteCounter stype=gem win=True\n \
        ParameterSet\n  PRIZE > values=1:1:1000\n";
    desk.write("space.txt", rules);
    desk.write("space_lvl0.txt", "wAgw");
    let score = |game: &str, seed| {
        let line = format!("run --game {game} --agent bfs --seed {seed} --record moves --json");
        let score = desk.run(&line).json()[0]["score"].as_u64().unwrap();
        assert!(
            desk.run("replay moves")
                .success()
                .ends_with(&format!("won: score {score}, moves 1\n"))
        );
        let trace = desk
            .run(&format!("trace --game {game} --actions moves"))
            .success();
        assert!(trace.contains(&format!("RIGHT {score} won")));
        score
    };
    assert_ne!(score("space.txt", 1), score("space.txt", 2));
    assert_eq!(
        [1, 2].map(|seed| score("space.txt:PRIZE=77", seed)),
        [77, 77]
    );
    desk.run("run --game space.txt:PRICE=7 --agent bfs")
        .assert_fails(1, "did you mean `PRIZE`?");
}

#[test]
fn the_limit_of_a_ticks_work_is_named() {
    let desk = Desk::new();
    let rules = "BasicGame\n SpriteSet\n  slime > Passive\n LevelMapping\n  s > slime slime\n InteractionSet\n  \
        slime slime > cloneSprite\n";
    desk.write("slime.txt", rules);
    desk.write("slime_lvl0.txt", "wAwsw");
    for line in [
        "run --agent random --record moves",
        "replay moves",
        "trace --actions moves",
    ] {
        let ran = desk.run(&format!("{line} --game slime.txt"));
        assert!(
            ran.stderr.starts_with("warning: ") && ran.stderr.contains("limit"),
            "{line}: {}",
            ran.stderr
        );
        ran.success();
    }
}
