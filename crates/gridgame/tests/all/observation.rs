use gridgame::GridGame;
use search_core::grid::{Category, Cell, Direction, Event, Glance, GridView};
use search_core::{AsPuzzle, Game, Observe, Puzzle};

use crate::support::{actions, after, arcade, load, load_builtin};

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

#[test]
fn the_view_has_resources_health_and_gvgais_categories() {
    let game = arcade("siege");
    let view: GridView = seen(&game, "right use");
    assert_eq!(
        (view.health, view.health_limit, &view.resources[..]),
        (39, 50, &[(3, 2)][..])
    );
    let count = |category| view.objects_of(category).count();
    let counts = [
        Category::Resource,
        Category::Portal,
        Category::FromAvatar,
        Category::Movable,
    ]
    .map(count);
    assert_eq!(counts, [2, 1, 1, 0]);
    assert!(
        view.objects_of(Category::Npc)
            .any(|object| object.kind == 12)
    );
    let glance: Glance = seen(&game, "right use");
    assert_eq!((glance.health, glance.resources), (39, 2));
}

#[test]
fn a_sprite_between_cells_is_over_both_and_shares_them_in_the_planes() {
    let rules = "BasicGame square_size=20\nSpriteSet\n dart > Missile speed=0.25 orientation=RIGHT\nLevelMapping\n d > dart";
    let game = load(rules, "d A").unwrap();
    let view: GridView = seen(&game, "nil nil");
    let over = |x| {
        view.objects_over(Cell { x, y: 0 })
            .map(|it| it.offset)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [over(0), over(1), over(2)],
        [vec![(5, 0)], vec![(5, 0)], vec![]]
    );
    let mut planes = Vec::new();
    view.write_planes(&mut planes);
    assert_eq!(view.planes_shape(), [3, 1, 3]);
    assert_eq!(planes, [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.75, 0.25, 0.0]);
    assert_ne!(
        seen::<Glance>(&game, "nil").layout,
        seen::<Glance>(&game, "nil nil").layout
    );
}

#[test]
fn events_are_the_last_ticks_meetings_of_the_avatar_and_its_shots() {
    let rules = "BasicGame\nSpriteSet\n dart > Missile\n avatar > ShootAvatar stype=dart rotateInPlace=False\n\
        InteractionSet\n avatar wall > stepBack\n dart wall > killSprite";
    let game = load(rules, "wAw").unwrap();
    let (wall, avatar, dart, cell) = (0, 1, 2, |x| Cell { x, y: 0 });
    assert_eq!(
        seen::<Vec<Event>>(&game, "left"),
        [Event::new(avatar, wall, false, cell(1))]
    );
    assert_eq!(
        seen::<GridView>(&game, "use").events,
        [Event::new(dart, wall, true, cell(2))]
    );
    assert_eq!(seen::<Vec<Event>>(&game, "left use nil"), []);
}

#[test]
fn the_actions_are_those_of_the_avatars_class() {
    use search_core::grid::Action::*;
    let listed = |class: &str| {
        let game = load(&format!("BasicGame\nSpriteSet\n avatar > {class}"), "A").unwrap();
        let mut actions = Vec::new();
        game.actions(game.start_state(), &mut actions);
        actions
    };
    assert_eq!(listed("FlakAvatar stype=wall"), [Use, Left, Right, Nil]);
    assert_eq!(listed("OngoingAvatar"), [Left, Right, Down, Up, Nil]);
    assert_eq!(listed("NullAvatar"), [Nil]);
}

#[test]
fn a_key_has_the_time_left_on_a_timer_and_not_the_tick() {
    let rules = "BasicGame\nInteractionSet\n avatar wall > addTimer timer=3 ftype=killAll stype=wall\n avatar wall > stepBack";
    let game = load(rules, "Aw").unwrap();
    assert_eq!(key(&game, "right nil"), key(&game, "nil nil right nil"));
    assert_ne!(key(&game, "right nil"), key(&game, "nil right"));
}
