use gridgame::{GridGame, JavaRandom, Recording, Snapshot, SnapshotError, Source, builtin};
use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::{Game, Status};

use crate::support::{actions, after, arcade, in_workspace, load_builtin, solved_levels};

fn rink() -> GridGame {
    load_builtin("rink", "wwwwwwwww\nwA*s..xfw\nwwwwwwwww")
}

/// It has shots, spawners, a tracking chaser, resources, health and two running timers.
const SIEGE_MOVES: &str = "right nil nil nil nil nil nil left left left left use nil";

fn siege_sample() -> Vec<u8> {
    std::fs::read(in_workspace("fixtures/formats/state-v2.bin")).unwrap()
}

fn sample() -> Vec<u8> {
    std::fs::read(in_workspace("fixtures/formats/state-v1.bin")).unwrap()
}

#[test]
fn play_goes_on_from_a_save_at_any_tick_of_any_solution() {
    for (name, game, solution) in solved_levels() {
        let (mut state, mut dice) = (game.start_state().clone(), JavaRandom::seed_from_u64(0));
        for &action in &solution {
            let bytes = Snapshot::take(&game, &state, &dice).to_bytes();
            (state, dice) = Snapshot::from_bytes(&bytes)
                .unwrap()
                .restore(&game)
                .unwrap();
            game.apply(&mut state, action, &mut dice);
        }
        assert_eq!(state, after(&game, &solution), "{name}");
    }
}

#[test]
fn a_version_1_state_opens_in_mid_slide() {
    let game = rink();
    let (mut state, mut dice) = Snapshot::from_bytes(&sample())
        .unwrap()
        .restore(&game)
        .unwrap();
    assert_eq!(state, after(&game, &actions("right right nil nil")));
    assert!(
        game.sprites(&state)
            .any(|sprite| (sprite.name, sprite.x) == ("slider", 4 * 32))
    );
    actions("nil right right right right right")
        .iter()
        .for_each(|&action| game.apply(&mut state, action, &mut dice));
    assert_eq!((state.status(), state.score()), (Status::Won, 12));
}

#[test]
fn a_version_2_state_opens_in_mid_fight() {
    let game = arcade("siege");
    let (mut state, mut dice) = Snapshot::from_bytes(&siege_sample())
        .unwrap()
        .restore(&game)
        .unwrap();
    assert_eq!(game.resources(&state).collect::<Vec<_>>(), [("quiver", 2)]);
    assert!(game.sprites(&state).any(|sprite| sprite.name == "dazed"));
    let mut moves = actions(SIEGE_MOVES);
    for _ in 0..60 {
        game.apply(&mut state, Action::Nil, &mut dice);
        moves.push(Action::Nil);
    }
    assert_eq!(state, after(&game, &moves));
}

/// Two players, a pending action, exact velocities, a counter, a changed spawner and second dice.
const CIRCUS_MOVES: &str =
    "right,left nil,use right,up use,left right,left nil,use right,nil nil,nil use";

fn circus_sample() -> Vec<u8> {
    std::fs::read(in_workspace("fixtures/formats/state-v3.bin")).unwrap()
}

#[test]
fn a_version_3_state_opens_in_mid_flight_with_an_action_pending() {
    let game = arcade("circus");
    let (mut state, mut dice) = Snapshot::from_bytes(&circus_sample())
        .unwrap()
        .restore(&game)
        .unwrap();
    assert_eq!((game.turn(&state), state.ticks_played()), (1, 8));
    let mut moves = actions(CIRCUS_MOVES);
    for _ in 0..99 {
        game.apply(&mut state, Action::Right, &mut dice);
        moves.push(Action::Right);
    }
    assert_eq!(state, after(&game, &moves));
}

#[test]
fn a_state_that_version_2_can_hold_is_saved_in_that() {
    let game = arcade("siege");
    let (state, dice) = Snapshot::from_bytes(&siege_sample())
        .unwrap()
        .restore(&game)
        .unwrap();
    assert_eq!(
        Snapshot::take(&game, &state, &dice).to_bytes(),
        siege_sample()
    );
}

#[test]
fn a_recording_in_gvgais_format_opens() {
    let file = Source::read(in_workspace("fixtures/formats/recording.txt")).unwrap();
    let recording = Recording::parse(&file).unwrap();
    assert_eq!(recording.seed, Some(7));
    assert_eq!(
        after(
            &builtin::find("depot").unwrap().load(0).unwrap(),
            &recording.actions
        )
        .status(),
        Status::Won
    );
}

#[test]
fn a_cut_or_changed_file_is_refused() {
    let bytes = sample();
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 0x10;
        assert!(
            Snapshot::from_bytes(&changed).is_err()
                && Snapshot::from_bytes(&bytes[..index]).is_err()
        );
    }
    assert_eq!(
        Snapshot::from_bytes(b"wwww"),
        Err(SnapshotError::NotASnapshot)
    );
    assert_eq!(
        Snapshot::from_bytes(b"GPSTATE\n\x04\x00"),
        Err(SnapshotError::NewerVersion(4))
    );
}

#[test]
fn changed_contents_with_a_right_checksum_are_refused_or_playable() {
    assert_changes_are_refused_or_playable(&rink(), &sample());
    assert_changes_are_refused_or_playable(&arcade("siege"), &siege_sample());
    assert_changes_are_refused_or_playable(&arcade("circus"), &circus_sample());
}

fn assert_changes_are_refused_or_playable(game: &GridGame, bytes: &[u8]) {
    let mut refused = 0;
    for (index, value) in
        (10..bytes.len() - 4).flat_map(|index| (0..=255).map(move |value| (index, value)))
    {
        let mut changed = bytes[..bytes.len() - 4].to_vec();
        changed[index] = value;
        changed.extend(crc32fast::hash(&changed).to_le_bytes());
        match Snapshot::from_bytes(&changed).and_then(|snapshot| snapshot.restore(game)) {
            Ok((mut state, mut dice)) => actions("right up nil")
                .iter()
                .for_each(|&action| game.apply(&mut state, action, &mut dice)),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 200 * bytes.len() / 2, "{refused}");
}

#[test]
fn a_state_of_another_level_is_refused() {
    let other = load_builtin("rink", "wwwwwwwww\nwA*.s.xfw\nwwwwwwwww");
    assert_eq!(
        Snapshot::from_bytes(&sample()).unwrap().restore(&other),
        Err(SnapshotError::OtherLevel)
    );
}
