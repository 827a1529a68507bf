use serde_json::json;

use crate::support::{Desk, in_workspace};

const GAME: &str = "BasicGame
    SpriteSet
        exit > Door
        box > Passive
    LevelMapping
        x > exit
        b > box
    InteractionSet
        box avatar > bounceForward
        exit avatar > killSprite scoreChange=1
    TerminationSet
        SpriteCounter stype=exit win=True
";

fn desk(game: &str, levels: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("maze.txt", game);
    for (number, level) in levels.iter().enumerate() {
        desk.write(&format!("maze_lvl{number}.txt"), level);
    }
    desk
}

#[test]
fn a_sound_game_passes_with_the_levels_beside_it() {
    let ran = desk(GAME, &["Abx", "xA"]).run("check maze.txt");
    assert_eq!(ran.stderr, "");
    assert_eq!(ran.success(), "maze.txt: the game and 2 levels are fine\n");
    assert!(
        Desk::new()
            .run("check dungeon")
            .success()
            .contains("5 levels")
    );
}

#[test]
fn an_error_points_at_its_word_and_offers_the_near_name() {
    let ran = desk(&GAME.replace("bounceForward", "bounceFoward"), &["Abx"]).run("check maze.txt");
    let expected = "\
error: unknown effect `bounceFoward` (did you mean `bounceForward`?)
 --> maze.txt:9:22
  |
9 |         box avatar > bounceFoward
  |                      ^^^^^^^^^^^^
";
    ran.assert_fails(1, expected);
}

#[test]
fn what_java_passes_over_is_a_warning() {
    let game = GAME
        .replace("scoreChange", "scoreChnage")
        .replace("b > box", "b > bocks");
    let desk = desk(&game, &["A?x\nwAw"]);
    let findings = desk.run("check maze.txt 0 --json").json();
    let expected = [
        (
            "maze.txt",
            7,
            "unknown sprite type `bocks`, so no level can use `b`",
        ),
        (
            "maze.txt",
            10,
            "the setting `scoreChnage` means nothing here (did you mean `scoreChange`?)",
        ),
        (
            "maze_lvl0.txt",
            1,
            "the character `?` is not in the LevelMapping, so its cells are empty",
        ),
        (
            "maze_lvl0.txt",
            2,
            "there is more than one avatar, and only the first is kept",
        ),
    ];
    let expected = expected.map(|(file, line, message)| json!({"severity": "warning", "file": file, "line": line, "message": message}));
    assert_eq!(findings, expected);
    let ran = desk.run("check maze.txt");
    assert!(
        ran.stderr.contains("--> maze_lvl0.txt:1:2"),
        "{}",
        ran.stderr
    );
    assert!(ran.success().ends_with("with 4 warnings\n"));
}

#[test]
fn each_faulty_level_is_reported() {
    let ran = desk(GAME, &["bx", "Abx", "Ab"]).run("check maze.txt 0 1 2 missing.txt");
    for mention in [
        "no avatar\n --> maze_lvl0.txt:1",
        "won before any move, by maze.txt:12",
        "missing.txt",
        "3 errors",
    ] {
        ran.assert_fails(1, mention);
    }
}

#[test]
fn all_errors_are_reported_in_the_game_and_past_a_gap_in_its_levels() {
    let faulty = GAME
        .replace("Door", "Dor")
        .replace("bounceForward", "bounceFoward");
    let ran = desk(&faulty, &["Abx"]).run("check maze.txt");
    for mention in ["maze.txt:3:", "maze.txt:9:", "2 errors"] {
        ran.assert_fails(1, mention);
    }
    let desk = desk(GAME, &["Abx"]);
    desk.write("maze_lvl12.txt", "bx");
    desk.run("check maze.txt")
        .assert_fails(1, "maze_lvl12.txt:1");
}

#[test]
fn the_type_numbers_are_those_that_agents_see() {
    let desk = desk(GAME, &["Abx"]);
    let types = desk.run("check maze.txt --types --json").json();
    let level = experiments::Gameplan::new()
        .open(desk.path("maze.txt"))
        .unwrap()
        .level(0)
        .unwrap();
    let mut planes = Vec::new();
    level.playthrough(0).observe(0, &mut planes);
    for (name, cells) in [
        ("avatar", [1.0, 0.0, 0.0]),
        ("box", [0.0, 1.0, 0.0]),
        ("exit", [0.0, 0.0, 1.0]),
    ] {
        let number = types.iter().find(|it| it["name"] == name).unwrap()["type"]
            .as_u64()
            .unwrap();
        assert_eq!(planes[3 * number as usize..][..3], cells, "{name}");
    }
}

#[test]
fn each_bad_level_of_a_sokoban_collection_is_reported() {
    let desk = Desk::new();
    desk.write(
        "set.sok",
        "#####\n#@$.#\n#####\n\n######\n#@$.@#\n######\n\n#####\n# $.#\n#####",
    );
    let ran = desk.run("check set.sok");
    ran.assert_fails(1, "second player");
    ran.assert_fails(1, "2 errors");
}

#[test]
fn a_files_text_cannot_steer_the_terminal() {
    let desk = desk(
        &GAME.replace("Passive", "Pässive\u{1b}]0;x\u{7}\t日本"),
        &[],
    );
    let ran = desk
        .command("check maze.txt")
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap();
    let message = String::from_utf8(ran.stderr).unwrap();
    assert!(
        message.contains("Pässive") && !message.contains("\u{1b}]") && !message.contains('\u{7}'),
        "{message:?}"
    );
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn every_gvgai_level_passes() {
    let examples = in_workspace("../shared/gvgai/examples");
    let files = ["gridphysics", "2player", "contphysics"]
        .into_iter()
        .flat_map(|folder| examples.join(folder).read_dir().unwrap())
        .map(|entry| entry.unwrap().path().display().to_string());
    let games = Vec::from_iter(
        files.filter_map(|file| Some(file.strip_suffix("_lvl0.txt")?.to_owned() + ".txt")),
    );
    assert_eq!(games.len(), 190);
    for game in games {
        let verdict = Desk::new()
            .run_with("check", &[("--", game.into())])
            .success();
        assert!(verdict.contains("5 levels are fine"), "{verdict}");
    }
}

#[test]
fn the_manuals_first_game_is_sound_and_can_be_won() {
    let manual = std::fs::read_to_string(in_workspace("docs/playing.md"))
        .unwrap()
        .replace('\r', "");
    let blocks = manual.split("```text\n").skip(1);
    let blocks = Vec::from_iter(blocks.map(|rest| rest.split("```").next().unwrap()));
    let desk = Desk::new();
    desk.write("cave.txt", blocks[0]);
    desk.write("cave_lvl0.txt", blocks[1]);
    assert!(desk.run("check cave.txt --json").json().is_empty());
    assert!(
        desk.run("run --game cave.txt --level 0 --agent general")
            .success()
            .starts_with("won")
    );
    desk.write("cave.txt", blocks[0].replacen("stepBack", "stepBak", 1));
    desk.run("check cave.txt").assert_fails(1, blocks[2]);
}
