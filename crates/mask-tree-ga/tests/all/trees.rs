use mask_tree_ga::{MnkGame, Position, Tree};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{Ending, Episode, Game, RandomAgent, Status};

use crate::game::{after, positions};
use crate::naive;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The text of any tree. Half of its plain rules play a cell that they check, so that games last.
pub fn tree_text() -> impl Strategy<Value = String> {
    let mask = || {
        let check = prop::sample::select(&b"0012########"[..]).prop_map(char::from);
        prop::collection::vec(check, 9).prop_map(String::from_iter)
    };
    let leaf = (1..=9).prop_map(|cell| format!("(action {cell})"));
    let node = leaf.prop_recursive(8, 40, 2, move |node| {
        let parts = (mask(), node.clone(), node, 1..=9_usize, 0..8);
        parts.prop_map(|(mut mask, on_match, on_miss, cell, kind)| match kind {
            0 => format!("(AHEAD '{mask}' {on_match} {on_miss})"),
            1 => format!("(AHEAD '{mask}' (MASK '0########' (action ahead) {on_match}) {on_miss})"),
            2..5 => format!("(MASK '{mask}' {on_match} {on_miss})"),
            _ => {
                mask.replace_range(cell - 1..cell, "0");
                format!("(MASK '{mask}' (action {cell}) {on_miss})")
            }
        })
    });
    let reading = prop::sample::select(&["", "; reading: independent\n"][..]);
    (reading, node).prop_map(|(reading, node)| format!("{reading}{node}"))
}

pub fn grid(game: &MnkGame, position: &Position) -> naive::Grid {
    std::array::from_fn(
        |cell| match position.owner(game.board().cell(cell + 1).unwrap()) {
            None => 0,
            Some(player) => 1 + u8::from(player != game.turn(position)),
        },
    )
}

fn choice(text: &str, moves: &[usize]) -> usize {
    let tree: Tree = text.parse().unwrap();
    let position = after(&MnkGame::new(tree.board()), moves);
    tree.choose(&position).unwrap().number()
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn print_then_parse_is_identity(text in tree_text()) {
        let tree: Tree = text.parse().unwrap();
        let printed = tree.to_string();
        prop_assert!(printed.split_whitespace().eq(text.split_whitespace()));
        prop_assert_eq!(printed.parse(), Ok(tree));
    }

    #[test]
    fn a_tree_and_its_optimised_form_move_as_the_naive_one(text in tree_text()) {
        let (tree, naive) = (text.parse::<Tree>().unwrap(), naive::Tree::parse(&text));
        let (game, optimised) = (MnkGame::tic_tac_toe(), tree.optimised());
        for position in positions(&game) {
            let grid = grid(&game, &position);
            let expected = naive.moves(&grid).next().filter(|_| naive::result(&grid).is_none());
            for tree in [&tree, &optimised] {
                prop_assert_eq!(tree.choose(&position).map(|cell| cell.number() - 1), expected);
            }
        }
    }

    #[test]
    fn a_game_of_two_trees_ends_as_an_episode_does(first in tree_text(), second in tree_text()) {
        let game = MnkGame::tic_tac_toe();
        let [mut one, mut other] = [&first, &second].map(|text| text.parse::<Tree>().unwrap());
        let status = one.play(&other, &game).unwrap();
        let record = Episode::new(&game).play_all(&mut [&mut one, &mut other]).unwrap();
        prop_assert_eq!(status, record.seats[0].status);
        let result = naive::Tree::parse(&first).play(&naive::Tree::parse(&second), &naive::EMPTY);
        prop_assert_eq!(status, [Status::Lost, Status::Drawn, Status::Won][(result + 1) as usize]);
    }
}

#[test]
fn the_action_is_read_under_the_first_symmetry_that_matched() {
    let text = "(MASK '2########' (action 2) (action 5))";
    assert_eq!(
        [1, 3, 9, 7, 2].map(|cell| choice(text, &[cell])),
        [2, 6, 8, 4, 5]
    );
}

#[test]
fn only_the_narrowing_reading_ties_nested_masks_together() {
    let text = "(MASK '2########' (MASK '#1#######' (action 3) (action 5)) (action 9))";
    assert_eq!(choice(text, &[8, 1]), 5);
    assert_eq!(
        choice(&format!("; reading: independent\n{text}"), &[8, 1]),
        7
    );
}

#[test]
fn an_oblong_board_has_mirrors_but_no_quarter_turns() {
    let text = "; board: 2,3,3\n(MASK '2#####' (action 4) (action 2))";
    assert_eq!([1, 3, 4, 6].map(|cell| choice(text, &[cell])), [4, 6, 1, 3]);
}

#[test]
fn one_look_ahead_blocks_either_gap_of_a_line() {
    let text = "(AHEAD '222######' (action ahead) (action 4))";
    assert_eq!(choice(text, &[3, 5, 9]), 6);
    assert_eq!(choice(text, &[3, 5, 6]), 9);
    assert_eq!(choice(text, &[3, 6, 9]), 4);
}

#[test]
fn the_optimiser_drops_dead_masks_and_keeps_those_that_turn_the_board() {
    for (text, nodes) in [
        ("(MASK '#########' (action 1) (action 2))", 1),
        ("(MASK '1101##020' (action 1) (action 8))", 3),
        ("(MASK '1111##020' (action 1) (action 8))", 1),
        (
            "(MASK '1########' (MASK '2########' (action 1) (action 2)) (action 3))",
            3,
        ),
        (
            "(MASK '10#######' (MASK '#0#######' (action 1) (action 2)) (action 3))",
            3,
        ),
        (
            "(MASK '1########' (action 3) (MASK '#0######1' (action 1) (action 2)))",
            3,
        ),
        ("(MASK '1########' (action 5) (action 5))", 1),
        ("(MASK '1########' (action 2) (action 2))", 3),
        ("(AHEAD '00#######' (action ahead) (action 2))", 1),
        (
            "; independent\n(MASK '1########' (MASK '2########' (action 1) (action 2)) (action 3))",
            5,
        ),
    ] {
        assert_eq!(
            text.parse::<Tree>().unwrap().optimised().nodes(),
            nodes,
            "{text}"
        );
    }
}

#[test]
fn as_an_agent_it_fouls_on_a_stone_and_resigns_on_another_board() {
    let mut tree: Tree = "(action 5)".parse().unwrap();
    for (board, ending) in [("3,3,3", Ending::Foul(0)), ("5,5,4", Ending::Resigned(0))] {
        let game = MnkGame::new(board.parse().unwrap());
        let record = Episode::new(&game).play_all(&mut [&mut tree, &mut RandomAgent]);
        assert_eq!(record.unwrap().ending, ending);
        assert_eq!(tree.play(&tree, &game).is_ok(), board == "3,3,3");
    }
}

#[test]
fn the_drawing_shows_each_node_as_a_board() {
    let tree: Tree = "(MASK '1#2##0##2' (action 6) (action 2))".parse().unwrap();
    let svg = tree.to_svg();
    let count = |class: &str| svg.matches(&format!("class=\"{class}\"")).count();
    // The legend has one of each sign.
    assert_eq!(
        ["own", "other", "play", "asked", "any", "link"].map(count),
        [2, 3, 3, 7, 22, 1]
    );
    assert!(svg.contains(">6</text>") && svg.ends_with("</svg>\n"));
}
