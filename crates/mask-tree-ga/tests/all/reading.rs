use mask_tree_ga::{Board, Goal, Judge, Reading, Tree};
use proptest::prelude::*;
use search_core::input::{ErrorKind, Source};

use crate::trees::{config, tree_text};

const CLEAN: &str = "(MASK '1#0######' (action 3)\n  (action 2))";

#[test]
fn a_tree_reads_the_same_however_it_is_typed() {
    let ways = [
        "(MASK'1#0######'(action 3)(action 2))",
        "\u{feff}\r\n\r\n( mask\t\"1#0######\"\r\n\t( ACTION 3 )\r( Action 02 ) )\r\n\u{1a}",
        "(MASK ‘1#0######’ (action\u{a0}3) (action 2))",
        "（ＭＡＳＫ　’１＃０＃＃＃＃＃＃’　（action ３）（action ２））",
        "(MASK 1#0###### (action 3) (action 2))",
        "My independent study (second try)\n=====\n# notes\n(MASK '1#0######' (action 3) (action 2))",
        "Mask tree; it's for the board game\n(MASK '1#0######' (action 3) (action 2))",
        "```lisp\n(MASK '1#0######' (action 3) (action 2))\n```",
        "; a (MASK\n(MASK '1#0######' ; it's a corner)\n (action 3) (action 2)) ; done\n; end",
        "; Reading = Narrowing, board: 3x3x3\n; further reading: Kubo\n(MASK '1#0######' (action 3) (action 2))",
    ];
    for text in ways {
        assert_eq!(
            text.parse::<Tree>().map(String::from),
            Ok(CLEAN.into()),
            "{text}"
        );
    }
}

#[test]
fn comments_give_the_reading_and_the_board() {
    for header in [
        "; reading: independent\n; board: 4,4,3",
        "\n;; Independent reading, board 4, 4, 3",
        "; evolve --reading independent --board 4,4,3 --seed 2",
        "A title\n; BOARD = 4x4x3\n; READING: INDEPENDENT",
        "A title\n; masks are read independently\n; board: 4,4,3 (a win for X)",
    ] {
        let tree: Tree = format!("{header}\n(action 16)").parse().unwrap();
        let board = Board::new(4, 4, 3).unwrap();
        assert_eq!(
            (tree.reading(), tree.board()),
            (Reading::Independent, board),
            "{header}"
        );
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let papers_sample = include_str!("../../../../fixtures/trees/paper-sample.tree");
    for (text, line, cause) in [
        ("", 1, "expected a tree"),
        ("; nothing\nbut words", 1, "expected a tree"),
        (papers_sample, 3, "`###13###` holds `3`"),
        (papers_sample, 3, "has 8 cells, where the board has 9"),
        (
            "(MASK '1#0#############' (action 3) (action 2))",
            1,
            "`; board: 4,4,3`",
        ),
        (
            "(MASK '1#0###### (action 3) (action 2))",
            1,
            "lacks its closing quote",
        ),
        ("(MASK (action 3) (action 2))", 1, "expected a mask"),
        (
            "(MASK '1#0######'\n(action 3))",
            2,
            "expected the miss branch of the mask on line 1",
        ),
        (
            "(MASK '1#0######' (action 3)\n(action 2)\n",
            2,
            "but found the end of the file",
        ),
        (
            "(MASK '1#0######' (action 3) (action 2)\n(action 1))",
            2,
            "after the two branches",
        ),
        ("MASK '1#0######'\n(action 3)", 1, "but found `MASK`"),
        ("(action 3)\n(action 2)", 2, "expected the end of the file"),
        ("(action 3))", 1, "but found `)`"),
        ("(action 3 4)", 1, "expected `)` after the action"),
        ("(action)", 1, "expected the action's cell"),
        (
            "\n(action 0)",
            2,
            "`0` is off the board, whose cells are 1 to 9",
        ),
        ("(action 10)", 1, "`10` is off the board"),
        ("(action -1)", 1, "`-1` is off the board"),
        ("(action 99999999999999999999999)", 1, "is off the board"),
        ("(actoin 1)", 1, "did you mean `action`?"),
        (
            "(AHEAD '111######' (action 1)\n(action ahead))",
            2,
            "not in the match branch",
        ),
        (
            "; reading: independant\n(action 1)",
            1,
            "did you mean `independent`?",
        ),
        ("; not independent\n(action 1)", 1, "the reading is unclear"),
        (
            "; reading: narrowing\n; reading: independent\n(action 1)",
            2,
            "also given as narrowing",
        ),
        ("(action 1)\n; reading: independent", 2, "go above the tree"),
        ("; board: 4,4\n(action 1)", 1, "such as 3,3,3"),
        ("; board: 5,5,4\n(action 1)", 1, "limit of 16 cells"),
    ] {
        let error = text.parse::<Tree>().unwrap_err();
        assert!(
            error.line == Some(line) && error.message.contains(cause),
            "{text}\n{error}"
        );
    }
}

#[test]
fn the_caller_may_name_the_board_but_not_contradict_the_file() {
    let board = Board::new(4, 4, 3).unwrap();
    let parse = |text| Tree::parse_for(&Source::new("t", text), board);
    assert_eq!(parse("(action 16)").unwrap().board(), board);
    let error = parse("; board: 4,4,4\n(action 16)")
        .unwrap_err()
        .to_string();
    assert_eq!(
        error,
        "t:1: this line gives the board as 4,4,4, but it is also given as 4,4,3"
    );
}

#[test]
fn the_stored_tree_opens_and_prints_as_it_is() {
    let text = include_str!("../../../../fixtures/formats/tree.txt");
    let tree: Tree = text.parse().unwrap();
    assert_eq!((tree.nodes(), tree.board().cells()), (5, 12));
    assert_eq!(format!("{tree}\n"), text);
}

fn nested(depth: usize) -> String {
    "(MASK '#0#######'\n".repeat(depth) + "(action 2)" + &"(action 1))".repeat(depth)
}

#[test]
fn the_largest_tree_works_and_a_larger_one_is_refused() {
    let with_branches = |count: usize| {
        let branch = nested(Tree::MAX_DEPTH - 10);
        format!("(MASK '0########' {branch}\n").repeat(count) + "(action 5)" + &")".repeat(count)
    };
    let judge = Judge::new(Board::TIC_TAC_TOE).unwrap();
    for text in [nested(Tree::MAX_DEPTH), with_branches(5)] {
        let tree: Tree = text.parse().unwrap();
        assert_eq!(tree.to_string().parse().as_ref(), Ok(&tree));
        assert!(tree.optimised().nodes() < 10 && tree.to_svg().len() > tree.nodes());
        assert!(judge.faults(&tree, Goal::Optimal).unwrap() > 0);
    }
    for (text, limit) in [
        (nested(Tree::MAX_DEPTH + 1), "1000 nested masks"),
        (with_branches(6), "10000 nodes"),
        (nested(100_000), "1048576 characters"),
    ] {
        let error = text.parse::<Tree>().unwrap_err();
        assert!(
            error.kind == ErrorKind::TooLarge && error.message.ends_with(limit),
            "{error}"
        );
    }
}

proptest! {
    #![proptest_config(config(2_000))]

    #[test]
    fn a_damaged_text_gives_an_error_on_one_of_its_lines_or_a_tree_that_prints(
        text in tree_text(),
        place in any::<prop::sample::Index>(),
        cut in 0..4_usize,
        insert in "[()';\n #0-9é（İ]{0,3}|; board[:= ]{1,2}[0-9,x]{0,6}\n",
    ) {
        let (mut text, start) = (text.clone(), place.index(text.len()));
        text.replace_range(start..text.len().min(start + cut), &insert);
        match text.parse::<Tree>() {
            Ok(tree) => prop_assert_eq!(tree.to_string().parse(), Ok(tree)),
            Err(error) => prop_assert!((1..=text.split('\n').count()).contains(&error.line.unwrap())),
        }
    }
}
