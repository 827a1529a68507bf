//! Continuous physics, in cases small enough to work out on paper.

use gridgame::{GridGame, builtin};
use search_core::Status;
use search_core::grid::Action;

use crate::support::{actions, after, in_workspace, load};

fn ball_game(ball: &str, rule: &str, level: &str) -> GridGame {
    let rules = format!(
        "BasicGame square_size=20\nSpriteSet\n ball > Missile physicstype=CONT {ball}\n\
         LevelMapping\n o > ball\nInteractionSet\n {rule}"
    );
    load(&rules, level).unwrap()
}

/// Where the ball is after each tick.
fn flight(game: &GridGame, ticks: usize) -> Vec<(i64, i64)> {
    let place = |ticks| {
        let state = after(game, &vec![Action::Nil; ticks]);
        let ball = game.sprites(&state).find(|it| it.name == "ball").unwrap();
        (ball.x, ball.y)
    };
    (1..=ticks).map(place).collect()
}

#[test]
fn a_sprite_waits_a_tick_and_then_falls_ever_faster() {
    let game = ball_game("orientation=DOWN speed=1 gravity=2", "", "oA");
    assert_eq!(flight(&game, 5), [(0, 0), (0, 1), (0, 4), (0, 9), (0, 16)]);
}

#[test]
fn friction_slows_it_and_no_part_of_a_pixel_carries_over() {
    let game = ball_game("orientation=RIGHT speed=7 friction=0.5", "", "oA");
    assert_eq!(
        flight(&game, 6),
        [(0, 0), (7, 0), (10, 0), (11, 0), (11, 0), (11, 0)]
    );
}

#[test]
fn a_wall_stops_it_flush_or_sends_it_back() {
    let path = |rule| flight(&ball_game("orientation=RIGHT speed=15", rule, "o wA"), 4);
    assert_eq!(
        path("ball wall > wallStop"),
        [(0, 0), (15, 0), (20, 0), (20, 0)]
    );
    assert_eq!(
        path("ball wall > wallBounce"),
        [(0, 0), (15, 0), (15, 0), (0, 0)]
    );
}

#[test]
fn a_wider_sprite_meets_the_wall_sooner() {
    let game = ball_game(
        "orientation=RIGHT speed=15 wMult=2",
        "ball wall > wallStop",
        "o  wA",
    );
    assert_eq!(flight(&game, 3), [(0, 0), (15, 0), (20, 0)]);
}

#[test]
fn the_fastest_fall_ends_at_the_limit_of_the_coordinates() {
    let game = ball_game("orientation=DOWN speed=1000 gravity=100", "", "oA");
    let state = after(&game, &[Action::Nil; 2_000]);
    assert!(
        game.sprites(&state)
            .any(|it| (it.name, it.y) == ("ball", 4_094_303))
    );
}

#[test]
fn half_speed_halves_it_at_each_contact() {
    let game = ball_game(
        "orientation=RIGHT speed=16",
        "ball wall > halfSpeed",
        "owwA",
    );
    assert_eq!(
        flight(&game, 5),
        [(0, 0), (16, 0), (24, 0), (26, 0), (26, 0)]
    );
}

#[test]
fn every_level_of_moonshot_can_be_won() {
    for level in 0..5 {
        let game = builtin::find("moonshot").unwrap().load(level).unwrap();
        let file = in_workspace(&format!("fixtures/solutions/moonshot_lvl{level}.actions"));
        let solution = actions(&std::fs::read_to_string(file).unwrap());
        assert_eq!(after(&game, &solution).status(), Status::Won, "{level}");
    }
}
