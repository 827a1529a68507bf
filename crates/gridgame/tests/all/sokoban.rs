use gridgame::sokoban::{self, Format, Level, Sokoban};
use gridgame::{ErrorKind, Source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::conformance;

use crate::support::in_workspace;

const BOARD: &str = "#######\n#.@ # #\n#$* $ #\n#   $ #\n# ..  #\n#  *  #\n#######\n";

fn read(text: &str) -> Vec<Level> {
    sokoban::read(&Source::new("levels.sok", text)).unwrap()
}

fn full_width(character: char) -> char {
    match character {
        ' ' => '\u{3000}',
        '\n' => '\n',
        _ => char::from_u32(character as u32 + 0xfee0).unwrap(),
    }
}

fn slc(levels: &[(&str, &str)]) -> String {
    let level = |(id, board): &(&str, &str)| {
        let rows: String = board.lines().map(|it| format!("<L>{it}</L>\n")).collect();
        format!("<Level Id=\"{id}\">\n{rows}</Level>\n")
    };
    format!(
        "<?xml version=\"1.0\"?>\n<SokobanLevels><Description>A & B<br></Description>\n{}</SokobanLevels>",
        levels.iter().map(level).collect::<String>()
    )
}

/// Each title, and its level's error if it has one.
fn entries(text: &str) -> Vec<String> {
    let entries = sokoban::read_each(&Source::new("f", text)).unwrap();
    let line = |entry: sokoban::Entry| match entry.level {
        Ok(_) => entry.title,
        Err(error) => format!("{} {error}", entry.title),
    };
    entries.into_iter().map(line).collect()
}

#[test]
fn a_bad_level_stops_only_itself() {
    for (bad, line, cause) in [
        (
            "######\n#@$.@#\n######\n",
            1,
            "the level has a second player",
        ),
        (
            "#####\n#@$.#?\n#####\n",
            1,
            "`?` is not one of # @ + $ * . or a space",
        ),
        ("999#\n#@$.#\n", 0, "more than the limit of 255 columns"),
    ] {
        let text = format!("; a\n{bad}\n; b\n{BOARD}");
        assert_eq!(entries(&text), [&format!("a f:{}: {cause}", line + 2), "b"]);
        let xml = slc(&[("a", bad), ("b", BOARD)]);
        assert_eq!(entries(&xml), [&format!("a f:{}: {cause}", line + 4), "b"]);
    }
}

#[test]
fn broken_xml_keeps_the_levels_before_it_and_says_so() {
    let whole = slc(&[("a", BOARD), ("b", BOARD)]);
    let second = whole.rfind("<Level ").unwrap();
    for end in second..whole.len() {
        let found = entries(&whole[..end]);
        assert!(
            found[0] == "a"
                && found
                    .last()
                    .unwrap()
                    .contains("no level can be read from here")
        );
    }
    let unclosed = entries(&whole.replacen("</Level>", "", 1));
    assert_eq!(unclosed, ["a f:3: this <Level> has no </Level>", "b"]);
}

#[test]
fn every_spelling_of_a_board_reads_the_same() {
    for text in [
        BOARD.replace(' ', "-"),
        BOARD.replace(' ', "_"),
        BOARD.replace(' ', "\u{a0}"),
        BOARD.replace('@', "p").replace('$', "b").replace('*', "B"),
        format!("\u{feff}{}", BOARD.replace('\n', " \t\r\n")),
        BOARD.replace('\n', " ; a note\n"),
        "7#|#.@2(-#)|#$*-$-#|#3-$-#|\n#-2.2-#|#2-*2-#|7#".into(),
        format!("##########\n# Levels #\n##########\n\n#1\n{BOARD}\nThe end. *Enjoy!*\n#####\n"),
        format!("{BOARD}Comment:\n#####\n#@$.#\n#####\nComment-End:\n"),
        format!("{BOARD}Comment:\n#####\n#@$.#\n#####\ncomment_end\n"),
        format!("{BOARD}Comment:\nnever closed\n"),
        format!("############\n# me@x.org #\n############\n\n{BOARD}"),
        BOARD.chars().map(full_width).collect(),
        slc(&[("x", BOARD)]),
        slc(&[(
            "x",
            &BOARD.replace(' ', "&#32;").replace('@', "<![CDATA[@]]>"),
        )]),
        slc(&[("x", &BOARD.chars().map(full_width).collect::<String>())]),
    ] {
        assert_eq!(
            read(&text).iter().map(Level::board).collect::<Vec<_>>(),
            [BOARD],
            "{text}"
        );
    }
}

#[test]
fn titles_are_found_above_or_below() {
    for (text, titles) in [
        (
            format!("Prose.\n\n1\n{BOARD}Author: X\nTitle: One\n\n2\n{BOARD}title: Two\n"),
            ["One", "Two"],
        ),
        (format!("; 0\n{BOARD}\n; 1: b\n\n{BOARD}"), ["0", "1: b"]),
        (
            format!("Title: A\nAuthor: X\n{BOARD}\nTitle: B\n{BOARD}"),
            ["A", "B"],
        ),
        (format!("Title: A\n{BOARD}Title: B\n{BOARD}"), ["A", "B"]),
        (format!("Level 1\n{BOARD}\n{BOARD}"), ["Level 1", ""]),
        (
            format!("{BOARD}\nTitle: A\n\n{BOARD}\nTitle: B\n"),
            ["A", "B"],
        ),
        (
            format!("Title: Set\n\n{BOARD}Title: A\n\n{BOARD}"),
            ["A", ""],
        ),
        (
            format!("Title: A\n\n{BOARD}\nTitle: B\n\n{BOARD}"),
            ["A", "B"],
        ),
        (
            format!("::::\n:: x ::\n\n{BOARD}\nBest\nR\n\n{BOARD}"),
            ["", ""],
        ),
        (
            format!("A\n{BOARD}\nSolution\n\n3r2(dL)*u\n\n{BOARD}"),
            ["A", ""],
        ),
        (
            format!("Lull\n{BOARD}rrD\n\nDull\n{BOARD}"),
            ["Lull", "Dull"],
        ),
        (
            format!("A\nAuthor: X\n{BOARD}two lines\nof notes\n\n{BOARD}"),
            ["A", ""],
        ),
        (
            format!("{BOARD}Ｔｉｔｌｅ：倉庫１\n\n{BOARD}"),
            ["倉庫１", ""],
        ),
        (
            format!("{BOARD}Title: A\nComment:\n\n{BOARD}Title: B\nComment:\nx\nComment-End\n"),
            ["A", "B"],
        ),
        (
            slc(&[("far &amp; wide", BOARD), ("A & B", BOARD)]),
            ["far & wide", "A & B"],
        ),
    ] {
        assert_eq!(
            read(&text).iter().map(Level::title).collect::<Vec<_>>(),
            titles,
            "{text}"
        );
    }
}

#[test]
fn a_bad_level_is_refused_with_its_line_and_cause() {
    let too_deep = format!("{}#{}", "2(".repeat(50), ")".repeat(50));
    for (text, kind, message) in [
        (
            "only prose",
            ErrorKind::Unplayable,
            "1: there is no Sokoban level",
        ),
        (
            "x\n#####\n# $.#\n#####",
            ErrorKind::Unplayable,
            "2: the level has no player",
        ),
        (
            "#####\n#@$.#\n#@  #\n#####",
            ErrorKind::Unplayable,
            "3: the level has a second player",
        ),
        (
            "######\n#@$$.#\n######",
            ErrorKind::Unplayable,
            "1: the level has 2 box(es) and 1 goal(s)",
        ),
        (
            "#####\n#@$.#\n## ##",
            ErrorKind::Unplayable,
            "3: the wall has a gap",
        ),
        (
            "#####\n#@$.#\n# x #\n#####",
            ErrorKind::Syntax,
            "3: `x` is not one of",
        ),
        (
            "######\n#@$.x#\n######",
            ErrorKind::Syntax,
            "2: `x` is not one of",
        ),
        ("#####\n#@$.#\n#\t#\n#####", ErrorKind::Syntax, "3: a tab"),
        ("\t#####\n\t#@$.#\n\t#####", ErrorKind::Syntax, "1: a tab"),
        ("#####\n#@$.# x\n#####", ErrorKind::Syntax, "2: `x` is not"),
        ("2(#|#@$.#", ErrorKind::Syntax, "1: the brackets"),
        (
            "99999999999999999999999#",
            ErrorKind::TooLarge,
            "1: more than the limit of 255 columns",
        ),
        (
            &"#|".repeat(300),
            ErrorKind::TooLarge,
            "1: more than the limit of 255 rows",
        ),
        (
            &too_deep,
            ErrorKind::TooLarge,
            "1: more than the limit of 16 brackets",
        ),
    ] {
        let error = sokoban::read(&Source::new("levels.sok", text)).unwrap_err();
        assert!(
            error.kind == kind
                && error
                    .to_string()
                    .starts_with(&format!("levels.sok:{message}")),
            "{error}"
        );
    }
}

#[test]
fn rows_without_a_wall_are_written_so_that_they_read_back_or_are_refused() {
    let levels = read("|-|5#|#@$.#|5#|-|#");
    assert_eq!(levels[0].board(), "#####\n#@$.#\n#####\n-\n#\n");
    assert_eq!(read(&sokoban::write(&levels, Format::Sok)), levels);

    let error = sokoban::read(&Source::new("levels.sok", "5#|#.*@#|5#|-$")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "levels.sok:1: this row has a box or a goal outside the walls"
    );
}

#[test]
fn the_stored_collection_opens() {
    let file = Source::read(in_workspace("fixtures/formats/sokoban.sok")).unwrap();
    let levels = sokoban::read(&file).unwrap();
    let found = Vec::from_iter(levels.iter().map(|level| (level.title(), level.board())));
    let expected = [
        ("First push", "######\n#@ $.#\n######\n"),
        ("Run lengths", "#####\n#.*@#\n# $ #\n#   #\n#####\n"),
    ];
    assert_eq!(found, expected);

    let file = Source::read(in_workspace("fixtures/formats/sokoban.slc")).unwrap();
    let level = sokoban::read(&file).unwrap().remove(1);
    let expected = ("far & wide", "######\n#@$ .#\n######\n");
    assert_eq!((level.title(), level.board()), expected);
}

#[test]
fn the_forward_model_keeps_the_promises_of_a_puzzle() {
    // In the second, a box on a goal stands in for the wall, and cannot be pushed out.
    for board in [BOARD, "##*##\n#@ $.#\n######"] {
        let game = Sokoban::new(&read(board)[0]);
        conformance::check_puzzle(&game, 0..3).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back(titles in prop::collection::vec("[#@$;:a-z 0-9]{0,12}", 1..4)) {
        let levels = read(&titles.iter().map(|title| format!("; {title}\n{BOARD}\n")).collect::<String>());
        for format in [Format::Sok, Format::Xsb] {
            assert_eq!(read(&sokoban::write(&levels, format)), levels);
        }
    }

    #[test]
    fn no_text_makes_the_reader_or_the_game_panic(text in "([#]{3,6}\n(#[ #@$.*+2|()x]{1,4}#\n){1,3}[#]{3,6}\n\n?){1,2}") {
        for level in sokoban::read(&Source::new("levels.sok", &text)).unwrap_or_default() {
            conformance::check_puzzle(&Sokoban::new(&level), 0..1).unwrap();
        }
    }
}
