//! What happens when a game outgrows a limit during play.

use gridgame::{GridGame, JavaRandom, Snapshot};
use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::{Game, Status};

use crate::support::{after, load};

const RUNAWAY: &str =
    "BasicGame square_size=10\nSpriteSet\n cell > SpawnPoint stype=cell\nLevelMapping\n c > cell";

fn sprites_after(game: &GridGame, ticks: usize) -> usize {
    game.sprites(&after(game, &vec![Action::Nil; ticks]))
        .count()
}

#[test]
fn a_runaway_spawner_stops_at_10_001_sprites_and_the_game_goes_on() {
    let game = load(RUNAWAY, "Awwc").unwrap();
    assert_eq!(
        [5, 20, 40].map(|ticks| sprites_after(&game, ticks)),
        [3 + 32, 10_001, 10_001]
    );
    let (state, dice) = (
        after(&game, &[Action::Nil; 40]),
        JavaRandom::seed_from_u64(0),
    );
    assert!(!state.status().is_over() && game.state_bytes(&state) < 200_000);
    assert_eq!(
        Snapshot::take(&game, &state, &dice).restore(&game),
        Ok((state, dice))
    );
}

#[test]
fn in_a_level_that_starts_above_that_the_immobile_sprites_do_not_count() {
    let walls = ("w".repeat(200) + "\n").repeat(60);
    let game = load(RUNAWAY, &format!("{walls}Ac")).unwrap();
    assert_eq!(sprites_after(&game, 20), 200 * 60 + 20_000);
}

#[test]
fn sprites_that_clone_on_contact_stop_there_too() {
    let rules = "BasicGame\nSpriteSet\n germ > Passive\nLevelMapping\n A > avatar germ\n\
        InteractionSet\n germ avatar > cloneSprite";
    assert_eq!(sprites_after(&load(rules, "A").unwrap(), 16), 10_001);
}

#[test]
fn in_a_heap_every_pair_meets() {
    let rules = "BasicGame\nSpriteSet\n hen > SpawnPoint stype=egg\n egg > Passive\nLevelMapping\n h > hen\n\
        InteractionSet\n egg egg > stepBack scoreChange=1";
    let state = after(&load(rules, "Ah").unwrap(), &[Action::Nil; 100]);
    assert_eq!(state.score(), (1..=100).map(|eggs| eggs * (eggs - 1)).sum());
}

#[test]
fn a_tick_that_passes_the_limit_on_work_ends_the_game_with_a_message() {
    let rules = "BasicGame\nSpriteSet\n slime > Passive\nLevelMapping\n s > slime slime\nInteractionSet\n slime slime > cloneSprite";
    let game = load(rules, "As").unwrap();
    assert_eq!(after(&game, &[Action::Nil; 3]).limit_met(), None);
    let (state, dice) = (
        after(&game, &[Action::Nil; 10]),
        JavaRandom::seed_from_u64(0),
    );
    assert_eq!((state.status(), state.ticks_played()), (Status::Lost, 4));
    assert!(state.limit_met().unwrap().contains("limit of 500,000"));
    assert_eq!(
        Snapshot::take(&game, &state, &dice).restore(&game),
        Ok((state, dice))
    );
}

#[test]
fn at_most_10_000_timers_run_at_once() {
    let rules = "BasicGame\nLevelMapping\n A > avatar wall\nInteractionSet\n\
        avatar wall > addTimer timer=150 ftype=undoAll scoreChange=1 repeat=100";
    // Each `addTimer` scores, and so does each timer when it runs out.
    let state = after(&load(rules, "A").unwrap(), &[Action::Nil; 300]);
    assert_eq!(state.score(), 300 * 100 + 10_000);
}
