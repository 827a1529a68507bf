//! Text that is written oddly but clearly. The command's tests cover `fixtures/as-saved`.

use gridgame::{Recording, Rules, Source, builtin, trace};
use search_core::grid::Action;

use crate::support::{actions, load, load_builtin};

#[test]
fn vgdls_own_words_may_be_in_any_case() {
    let rules = builtin::find("springs").unwrap().rules();
    let (level, moves) = ("wA>~.wr", actions("right nil nil nil nil"));
    let mut shouted = rules.text().replace("UP", "up").replace('\n', "\r");
    for word in [
        "BasicGame",
        "LevelMapping",
        "Immovable",
        "transformTo",
        "stype",
        "True",
        "SpriteCounter",
    ] {
        shouted = shouted.replace(word, &word.to_uppercase());
    }
    assert_eq!(
        trace(&load(&shouted, level).unwrap(), 0, &moves),
        trace(&load_builtin("springs", level), 0, &moves)
    );
}

#[test]
fn blank_lines_and_trailing_space_do_not_change_a_levels_size() {
    let start = |level| trace(&load("BasicGame", level).unwrap(), 0, &[]);
    for level in [
        "\n\nwww\nwAw\n\n\n\n",
        "www \t\nwAw  ",
        "www\n\nwAw\n",
        "\u{feff}www\r\nwAw\r\n \r\n",
    ] {
        assert_eq!(start(level), start("www\nwAw"), "{level:?}");
    }
    assert_eq!(
        start("w  \n   \n  A"),
        "seed 0 block 266\nSTART 0 playing +avatar@532,532 +wall@0,0\n"
    );
}

#[test]
fn likely_mistakes_draw_one_warning_each() {
    let text = "BasicGame\nSpriteSet\n a > Passive sped=1\n  b >\n  c > Missile";
    let rules = Rules::parse(&Source::new("game.txt", text)).unwrap();
    let game = load(text, "wwww\nA??A\nwwwww").unwrap();
    let warnings: Vec<_> = rules
        .warnings()
        .iter()
        .chain(game.warnings())
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        warnings,
        [
            "game.txt:3: the setting `sped` means nothing here (did you mean `speed`?)",
            "game.txt:5: `c` keeps its parent's class Passive, as in GVGAI",
            "level.txt:2: the character `?` is not in the LevelMapping, so its cells are empty",
            "level.txt:2: there is more than one avatar, and only the first is kept",
            "level.txt:3: this row is longer than the first, and is cut to 4 cells",
        ]
    );
}

#[test]
fn an_actions_file_may_have_a_header_comments_and_any_case() {
    let text = "\u{feff}# mine\r\n\r\n-1 1 5.0 2\r\nACTION_UP\tleft, Action_Nil # done";
    let recording = Recording::parse(&Source::new("moves.txt", text)).unwrap();
    assert_eq!(
        (recording.seed, recording.actions),
        (Some(u64::MAX), vec![Action::Up, Action::Left, Action::Nil])
    );
}

#[test]
fn an_effect_that_gvgai_lacks_ends_the_file_with_a_warning() {
    let text = "BasicGame\nInteractionSet\n avatar wall > killIfScoreNegative\nTerminationSet\n Timeout win=True";
    let rules = Rules::parse(&Source::new("game.txt", text)).unwrap();
    assert!(
        matches!(rules.warnings(), [only] if only.line == 3 && only.message.contains("stops reading"))
    );
    assert!(trace(&load(text, "A").unwrap(), 0, &actions("nil")).ends_with("NIL 0 playing\n"));
}

#[test]
fn a_level_is_not_won_already_if_a_spawner_makes_what_it_lacks() {
    let rules = "BasicGame\nSpriteSet\n nest > SpawnPoint stype=wasp\n wasp > Passive\nLevelMapping\n n > nest\n\
        TerminationSet\n SpriteCounter stype=wasp win=True";
    assert!(load(rules, "An").is_ok() && load(rules, "Aw").is_err());
}
