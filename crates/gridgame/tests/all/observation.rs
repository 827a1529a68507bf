use gridgame::GridGame;
use search_core::grid::{Category, Cell, Direction, Glance, GridView};
use search_core::{AsPuzzle, Observe, Puzzle};

use crate::support::{actions, after, load, load_builtin};

fn seen<View: Default>(game: &GridGame, moves: &str) -> View
where
    GridGame: Observe<View>,
{
    let mut view = View::default();
    game.observe(&after(game, &actions(moves)), &mut view);
    view
}

fn key(game: &GridGame, moves: &str) -> u64 {
    game.as_puzzle().key(&after(game, &actions(moves)))
}

#[test]
fn the_view_has_type_numbers_and_categories_but_no_hidden_sprite() {
    let view: GridView = seen(&load_builtin("depot", "wAp.o"), "right");
    let at = |x| {
        view.objects_at(Cell { x, y: 0 })
            .map(|object| (object.kind, object.category))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (view.width(), view.height(), view.avatar.unwrap().cell),
        (5, 1, Cell { x: 2, y: 0 })
    );
    assert_eq!(at(0), [(0, Category::Immovable)]);
    assert_eq!([at(1), at(2), at(9)], [[], [], []]);
    assert_eq!(
        [at(3), at(4)],
        [[(5, Category::Movable)], [(2, Category::Immovable)]]
    );
}

#[test]
fn the_layout_changes_with_the_objects_and_not_with_the_avatar() {
    let game = load_builtin("depot", ".Ap...o");
    let layout = |moves| seen::<Glance>(&game, moves).layout;
    assert_eq!(layout(""), layout("left"));
    assert_ne!(layout(""), layout("right"));
    assert_eq!(layout(""), layout("right up right right down left"));
}

#[test]
fn a_slow_avatar_is_seen_between_cells_and_a_dead_one_not_at_all() {
    let game = load("BasicGame\nSpriteSet\n avatar > OrientedAvatar speed=0.5\nInteractionSet\n avatar wall > killSprite", "A w").unwrap();
    let avatar = seen::<Glance>(&game, "right").avatar.unwrap();
    assert_eq!(
        (avatar.cell.x, avatar.between_cells, avatar.facing),
        (0, true, Some(Direction::Right))
    );
    assert_eq!(seen::<Glance>(&game, "right right right").avatar, None);
}

#[test]
fn a_key_tells_a_new_missile_from_one_about_to_move() {
    let game = load_builtin("rink", "As...xf");
    assert_eq!(
        seen::<Glance>(&game, "right"),
        seen::<Glance>(&game, "right nil")
    );
    assert_ne!(key(&game, "right"), key(&game, "right nil"));
}

#[test]
fn a_key_has_the_tick_only_if_time_can_win() {
    let game = |win| {
        load(
            &format!("BasicGame\nTerminationSet\n Timeout limit=9 win={win}"),
            "A",
        )
        .unwrap()
    };
    assert_eq!(key(&game(false), ""), key(&game(false), "nil"));
    assert_ne!(key(&game(true), ""), key(&game(true), "nil"));
}
