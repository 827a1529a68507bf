use gridgame::ErrorKind::{self, *};
use gridgame::{Error, ParameterChoice, Recording, Rules, Source};

use crate::support::load;

fn assert_error(error: Error, kind: ErrorKind, place: &str, cause: &str) {
    let message = error.to_string();
    assert!(
        error.kind == kind && message.starts_with(place) && message.contains(cause),
        "{:?} {message}",
        error.kind
    );
}

#[test]
fn a_faulty_line_of_a_game_is_named_with_its_cause() {
    for (section, line, kind, cause) in [
        (
            "SpriteSet",
            "ghost > AStarChaser",
            Unsupported,
            "`AStarChaser` belongs to the dialect of py-vgdl",
        ),
        (
            "SpriteSet",
            "ghost > Chaser",
            Syntax,
            "`Chaser` needs `stype=`",
        ),
        (
            "SpriteSet",
            "ghost > Chaser stype=avtar",
            UnknownName,
            "did you mean `avatar`",
        ),
        (
            "SpriteSet",
            "ghost > Passive mass=0",
            Syntax,
            "`mass` must be a number from 0.001 to 1000",
        ),
        (
            "SpriteSet",
            "ghost > Passive friction=1.5",
            Syntax,
            "`friction` must be a number from 0 to 1",
        ),
        (
            "SpriteSet",
            "ghost > Walker max_speed=inf",
            Syntax,
            "`max_speed` must be a number",
        ),
        (
            "SpriteSet",
            "ghost > Passive wMult=1e9",
            Syntax,
            "`wMult` must be a number from 0.01 to 16",
        ),
        (
            "SpriteSet",
            "ghost > CarAvatar angle_diff=NaN",
            Syntax,
            "`angle_diff` must be a number",
        ),
        (
            "SpriteSet",
            "ghost > Pasive",
            UnknownName,
            "did you mean `Passive`",
        ),
        ("SpriteSet", "ghost Passive", Syntax, "no `>`"),
        (
            "SpriteSet",
            "ghost > Missile cooldown=2.5",
            Syntax,
            "whole number",
        ),
        (
            "SpriteSet",
            "ghost > Passive gravity=NaN",
            Syntax,
            "`gravity` must be a number from 0 to 100, not `NaN`",
        ),
        (
            "SpriteSet",
            "ghost > Passive physicstype=GravityPhysics",
            Unsupported,
            "py-vgdl",
        ),
        (
            "SpriteSet",
            "ghost > Missile speed=0,5",
            Syntax,
            "`speed` must be a number",
        ),
        ("SpriteSet", "ghost > Missile speed=NaN", Syntax, "`NaN`"),
        (
            "SpriteSet",
            "ghost > Missile speed=99.999",
            TooLarge,
            "can fly further",
        ),
        (
            "SpriteSet",
            "ghost > Missile speed= hidden=True",
            Syntax,
            "`speed` has no value",
        ),
        (
            "SpriteSet",
            "ghost > Missile orientation=NORTH",
            Syntax,
            "UP, DOWN",
        ),
        ("LevelMapping", "xy > wall", Syntax, "one character"),
        (
            "LevelMapping",
            "w > wal",
            UnknownName,
            "did you mean `wall`",
        ),
        (
            "InteractionSet",
            "avatar > stepBack",
            Syntax,
            "two sprite types",
        ),
        ("InteractionSet", "avatar wall >", Syntax, "needs an effect"),
        (
            "InteractionSet",
            "avatar Wall > stepBack",
            UnknownName,
            "did you mean `wall`",
        ),
        (
            "InteractionSet",
            "avatar EOS > wallBounce",
            Syntax,
            "needs a second sprite",
        ),
        (
            "InteractionSet",
            "avatar wall > changeScore value=1",
            Unsupported,
            "py-vgdl and its EMPA fork",
        ),
        (
            "InteractionSet",
            "avatar TIME > killSprite repeating=True",
            Syntax,
            "`timer=` of 1 or more",
        ),
        (
            "InteractionSet",
            "avatar wall TIME > killSprite",
            Syntax,
            "one sprite type",
        ),
        (
            "InteractionSet",
            "EOS TIME > undoAll",
            Syntax,
            "only meet a sprite",
        ),
        (
            "InteractionSet",
            "avatar EOS > bounceForward",
            Syntax,
            "needs a second sprite, and `EOS` gives it none",
        ),
        (
            "InteractionSet",
            "avatar wall > addTimer timer=5 ftype=killSprite",
            Syntax,
            "`killSprite` needs a sprite",
        ),
        (
            "InteractionSet",
            "avatar wall > shieldFrom stype=wall ftype=kilSprite",
            UnknownName,
            "did you mean `killSprite`",
        ),
        (
            "InteractionSet",
            "avatar wall > transformTo",
            Syntax,
            "stype",
        ),
        (
            "InteractionSet",
            "avatar wall > stepBack scoreChange=0.5",
            Syntax,
            "whole number",
        ),
        (
            "InteractionSet",
            "avatar wall > stepBack repeat=101",
            Syntax,
            "1 to 100",
        ),
        ("TerminationSet", "StopCounter", Syntax, "needs `stype1=`"),
        ("TerminationSet", "SpriteCounter limit=0", Syntax, "stype"),
        (
            "TerminationSet",
            "Timeout limit=5 win=yes",
            Syntax,
            "True or False",
        ),
        (
            "TerminationSet",
            "LevelMaping",
            UnknownName,
            "did you mean `LevelMapping`",
        ),
    ] {
        let error = load(&format!("BasicGame\n  {section}\n\n    {line}\n"), "wAw").unwrap_err();
        assert_error(error, kind, "game.txt:4: ", cause);
    }
}

#[test]
fn a_faulty_game_is_refused() {
    let nested: String = (0..20)
        .map(|depth| format!("{:depth$}t{depth} >\n", ""))
        .collect();
    let many: String = (0..300)
        .map(|number| format!("t{number} > Passive\n"))
        .collect();
    for (game, kind, place, cause) in [
        (" \n# nothing".into(), Syntax, "game.txt:1:", "empty"),
        ("My game\nBasicGame".into(), Syntax, "game.txt:1:", "title"),
        (
            "BasicGame no_players=3".into(),
            Syntax,
            "game.txt:1:",
            "from 1 to 2",
        ),
        (
            "BasicGame no_players=2".into(),
            Unplayable,
            "level.txt:1:",
            "one avatar, and the game two players",
        ),
        (
            "BasicGame square_size=0".into(),
            Syntax,
            "game.txt:1:",
            "square_size",
        ),
        (
            "BasicGame\nSpriteSet\n\ta > Passive\n    b > Door".into(),
            Syntax,
            "game.txt:4:",
            "tabs and spaces",
        ),
        (
            "BasicGame\nSpriteSet\n avatar >\n  hero > MovingAvatar".into(),
            Unplayable,
            "level.txt:1:",
            "no class",
        ),
        (
            format!("BasicGame\nSpriteSet\n{nested}"),
            TooLarge,
            "game.txt:19:",
            "16",
        ),
        (
            format!("BasicGame\nSpriteSet\n{many}"),
            TooLarge,
            "game.txt:253:",
            "250",
        ),
        (
            format!(
                "BasicGame\nSpriteSet\nall >\n{}InteractionSet\n{}",
                many.lines()
                    .take(199)
                    .map(|it| format!(" {it}\n"))
                    .collect::<String>(),
                "all all > undoAll\n".repeat(26)
            ),
            TooLarge,
            "game.txt:229:",
            "1000000 pairs",
        ),
        ("#".repeat(2 << 20), TooLarge, "game.txt:1:", "1048576"),
    ] {
        assert_error(load(&game, "wAw").unwrap_err(), kind, place, cause);
    }
}

#[test]
fn one_reading_finds_every_faulty_line() {
    let game = "BasicGame\nTerminationSet\n Timeot\nSpriteSet\n box > Pasive\n  crate >\n rock > Missile speed=fast\n\
        InteractionSet\n box avatar > bounceForward\n crate wal > stepBack\n rock box > explode";
    let errors =
        Rules::parse_with(&Source::new("game.txt", game), &ParameterChoice::default()).unwrap_err();
    assert_eq!(
        Vec::from_iter(errors.iter().filter_map(|it| it.line)),
        [3, 5, 7, 10, 11]
    );
}

#[test]
fn a_faulty_level_is_refused() {
    let game = "BasicGame\nSpriteSet\n box > Passive\nLevelMapping\n b > box\n x > undeclared\n\
        InteractionSet\n box avatar > bounceForward\nTerminationSet\n SpriteCounter stype=box win=True";
    load(game, "Ab").unwrap();
    for (level, kind, place, cause) in [
        ("\n \n".into(), Unplayable, "level.txt:1:", "empty"),
        ("\nwbw".into(), Unplayable, "level.txt:2:", "no avatar"),
        (
            "www\nwba".into(),
            Unplayable,
            "level.txt:2:",
            "`a` is not in the LevelMapping",
        ),
        (
            "wAw".into(),
            Unplayable,
            "level.txt:1:",
            "won before any move, by game.txt:10",
        ),
        ("Abx".into(), UnknownName, "game.txt:6:", "`undeclared`"),
        ("; 1\nwAbw".into(), Syntax, "level.txt:1:", "title"),
        (game.into(), Syntax, "level.txt:1:", "not a level"),
        (
            "LevelMapping\n a > avatar".into(),
            Syntax,
            "level.txt:1:",
            "LevelDescription",
        ),
        (
            "w".repeat(1_001),
            TooLarge,
            "level.txt:1:",
            "1000 cells on a side",
        ),
        (
            ("w".repeat(400) + "\n").repeat(400),
            TooLarge,
            "level.txt:1:",
            "100000 cells",
        ),
        (
            ("b".repeat(101) + "A\n").repeat(101),
            TooLarge,
            "level.txt:1:",
            "10000 sprites",
        ),
    ] {
        assert_error(load(game, &level).unwrap_err(), kind, place, cause);
    }
}

#[test]
fn path_finders_need_a_smaller_level() {
    let game = "BasicGame\nSpriteSet\n dog > PathChaser stype=avatar";
    let level = |rows| ("w".repeat(99) + "A\n").repeat(rows);
    load(game, &level(100)).unwrap();
    assert_error(
        load(game, &level(101)).unwrap_err(),
        TooLarge,
        "level.txt:1:",
        "10000 cells",
    );
}

#[test]
fn a_faulty_actions_file_is_refused() {
    for (text, kind, place, cause) in [
        ("up\n\nleft JUMP", UnknownName, "moves.txt:3:", "`JUMP`"),
        (
            "12 1 5.0\nUP",
            Syntax,
            "moves.txt:1:",
            "seed win score ticks",
        ),
        (
            "My moves\nUP",
            UnknownName,
            "moves.txt:1:",
            "start a title with `#`",
        ),
        ("UP\n12 1 5.0 3", UnknownName, "moves.txt:2:", "`12`"),
        ("\u{1b}[2J", UnknownName, "moves.txt:1:", "`\\u{1b}[2J`"),
    ] {
        assert_error(
            Recording::parse(&Source::new("moves.txt", text)).unwrap_err(),
            kind,
            place,
            cause,
        );
    }
}

#[test]
fn warnings_of_unknown_names_stop_at_500() {
    let settings = String::from_iter((0..60).map(|number| format!(" odd{number}=1")));
    let game = format!(
        "BasicGame\nInteractionSet\n{}",
        format!(" avatar wall > stepBack{settings}\n").repeat(20)
    );
    assert_eq!(
        Rules::parse(&Source::new("game.txt", &game))
            .unwrap()
            .warnings()
            .len(),
        500
    );
    let row = String::from_iter(('\u{4e00}'..).take(900));
    assert_eq!(
        load("BasicGame", &format!("A{row}"))
            .unwrap()
            .warnings()
            .len(),
        500
    );
}
