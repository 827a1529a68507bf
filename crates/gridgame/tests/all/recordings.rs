//! Every form of action log that GVGAI has written.

use gridgame::{Recording, Source, builtin};

use search_core::{Episode, RandomAgent};

use crate::support::{actions, after, load};

fn read(text: &str) -> Recording {
    Recording::parse(&Source::new("moves.txt", text)).unwrap()
}

#[test]
fn each_header_gives_its_seed() {
    for header in [
        "5",
        "5 0 0.0 1",
        "\n# saved\n5 1 1.0E1 1",
        "5 0\n0.0 2.0 \n0 1 ",
    ] {
        let recording = read(&format!("{header}\nACTION_UP ACTION_NIL \n"));
        assert_eq!(
            (recording.seed, recording.actions),
            (Some(5), actions("up nil")),
            "{header}"
        );
    }
}

#[test]
fn play_ends_where_a_player_gave_up() {
    let recording = read("5 0 -1000.0 1\nACTION_RIGHT\nACTION_ESCAPE\n");
    assert_eq!(
        (recording.gave_up, recording.actions),
        (true, actions("right"))
    );
}

#[test]
fn the_actions_of_dead_players_are_filled_in() {
    let recording = read("1 2\n0.0 0.0 \n0 0 \nACTION_UP ACTION_USE \nACTION_LEFT \n\n\n");
    assert_eq!(recording.actions, actions("up,use left,left nil,nil"));
}

#[test]
fn a_header_with_another_result_is_contradicted() {
    let game = load("BasicGame\nTerminationSet\n Timeout limit=1 win=True", "A").unwrap();
    let warning = |header: &str| {
        let recording = read(&format!("{header}\nNIL\nNIL"));
        recording.contradiction(&game, &after(&game, &recording.actions))
    };
    assert_eq!(
        ["", "5", "5 1 0.0 1", "5 1 1.0 1", "5 0 -1000.0 1"].map(warning),
        [const { None }; 5]
    );
    let expected = "the header says no win with score 9 at tick 2, but the replay gives a win with score 0 at tick 1";
    assert!(warning("5 0 9.0 2").unwrap().starts_with(expected));
}

#[test]
fn a_recording_for_two_replays_to_the_result_in_its_header() {
    let game = builtin::find("joust").unwrap().load(0).unwrap();
    let (mut first, mut second) = (RandomAgent, RandomAgent);
    let record = Episode::new(&game)
        .seed(3)
        .play_all(&mut [&mut first, &mut second])
        .unwrap();
    let recording = read(&Recording::write(&record, 3));
    assert_eq!(
        (recording.seed, &recording.actions),
        (Some(3), &record.actions)
    );
    assert_eq!(recording.contradiction(&game, &record.state), None);
    assert!(recording.contradiction(&game, game.start_state()).is_some());
}
