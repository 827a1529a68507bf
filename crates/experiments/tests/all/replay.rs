use gridgame::draw::Artist;
use gridgame::{JavaRandom, Recording, Source, builtin};
use search_core::Game;
use search_core::rand::SeedableRng;

use crate::support::{Desk, in_workspace};

const SAMPLE: &str = "fixtures/formats/recording-v1.txt";

fn desk_with_sample() -> Desk {
    let desk = Desk::new();
    desk.write("moves.txt", std::fs::read(in_workspace(SAMPLE)).unwrap());
    desk
}

/// The whole picture after each frame.
fn pictures_of(gif: &[u8]) -> Vec<Vec<u8>> {
    let mut decoder = gif::Decoder::new(gif).unwrap();
    let width = usize::from(decoder.width());
    let mut canvas = vec![0; width * usize::from(decoder.height())];
    let mut pictures = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (row, y) in frame
            .buffer
            .chunks(frame.width.into())
            .zip(usize::from(frame.top)..)
        {
            canvas[y * width + usize::from(frame.left)..][..row.len()].copy_from_slice(row);
        }
        pictures.push(canvas.clone());
    }
    pictures
}

#[test]
fn a_recording_of_version_1_opens_and_prints_its_boards_into_a_pipe() {
    let shown = desk_with_sample().run("replay moves.txt").success();
    assert!(
        shown.starts_with("0 START\n##############\n##          ##\n##@@  []  ..##\n"),
        "{shown}"
    );
    assert!(
        shown
            .ends_with("##      @@[s##\n##          ##\n##############\n\nwon: score 1, moves 3\n"),
        "{shown}"
    );
}

#[test]
fn a_recording_needs_no_other_file_and_keeps_its_dice() {
    let desk = Desk::new();
    for file in ["siege.txt", "siege_lvl0.txt"] {
        desk.write(
            &format!("games/{file}"),
            std::fs::read(in_workspace("fixtures/arcade").join(file)).unwrap(),
        );
    }
    let report = &desk.run("run --game games/siege.txt --level 0 --agent random --seed 5 --record moves.txt --json").json()[0];
    std::fs::remove_dir_all(desk.path("games")).unwrap();
    desk.write(
        "resaved.txt",
        format!(
            "\u{feff}\r\n{}",
            desk.read("moves.txt").replace('\n', "\r\n")
        ),
    );
    let result = desk.run("replay resaved.txt --gif film.gif").success();
    let moves = report["actions"].as_array().unwrap().len();
    let expected = format!(
        "{}: score {}, moves {moves}",
        report["ending"].as_str().unwrap(),
        report["score"]
    );
    assert!(result.starts_with(&expected), "{result} is not {expected}");
}

#[test]
fn the_gif_shows_every_position_once() {
    let desk = Desk::new();
    desk.run("run --game springs --level 2 --agent cluster-best --record moves.txt")
        .success();
    desk.run("replay moves.txt --gif film.gif --tile 12 --no-caption")
        .success();

    let game = builtin::find("springs").unwrap().load(2).unwrap();
    let (mut state, mut artist) = (game.start_state().clone(), Artist::new(&game));
    let mut expected = vec![artist.paint(&state, 12).pixels];
    for action in Recording::parse(&Source::read(desk.path("moves.txt")).unwrap())
        .unwrap()
        .actions
    {
        game.apply(&mut state, action, &mut JavaRandom::seed_from_u64(0));
        expected.push(artist.paint(&state, 12).pixels);
    }
    expected.dedup();
    assert!(expected.len() > 10);
    assert!(pictures_of(&std::fs::read(desk.path("film.gif")).unwrap()) == expected);
}

#[test]
fn a_plain_actions_file_needs_its_game_named() {
    let desk = Desk::new();
    desk.write("moves.txt", "right right right left");
    desk.run("replay moves.txt")
        .assert_fails(1, "moves.txt:1: the file does not say which level");
    let shown = desk
        .run("replay moves.txt --game depot --level 0")
        .success();
    assert!(shown.ends_with("won: score 1, moves 3\n"));
    desk.write("moves.txt", "");
    let ran = desk.run("replay moves.txt --game depot --level 0");
    assert_eq!(
        ran.stderr,
        "warning: moves.txt:1: the file has no actions\n"
    );
}

#[test]
fn what_cannot_be_replayed_or_written_is_refused_and_nothing_is_overwritten() {
    let desk = desk_with_sample();
    let sample = desk.read("moves.txt");
    for (from, to, mention) in [
        (
            "recording 1",
            "recording 2",
            "bad.txt:1: the recording has format 2",
        ),
        (
            "{\"game",
            "{game",
            "bad.txt:1: the game in this line is damaged",
        ),
        (
            "Passive",
            "Pasive",
            "bad.txt:1: depot.txt:6: unknown sprite class",
        ),
        ("ACTION_RIGHT", "ACTION_RIGT", "bad.txt:2: unknown action"),
    ] {
        desk.write("bad.txt", sample.replace(from, to));
        desk.run("replay bad.txt --gif film.gif")
            .assert_fails(1, mention);
    }
    desk.write("wide.txt", format!("Ap{}o", ".".repeat(97)));
    desk.run("replay moves.txt --game depot --level wide.txt --gif film.gif --tile 41")
        .assert_fails(1, "--tile 40 or less");
    desk.run("replay moves.txt --gif moves.txt")
        .assert_fails(2, "two different files");
    desk.run("run --game depot --level wide.txt --agent bfs --record wide.txt")
        .assert_fails(2, "two different files");
    assert!(desk.read("moves.txt") == sample && !desk.path("film.gif").exists());
}

/// The rows of pixels.
fn still(desk: &Desk, name: &str) -> Vec<Vec<u8>> {
    let file = std::io::Cursor::new(std::fs::read(desk.path(name)).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    pixels.chunks(width as usize).map(Vec::from).collect()
}

#[test]
fn a_still_is_the_gifs_frame_of_that_tick_with_a_caption_below_the_board() {
    let desk = desk_with_sample();
    desk.run("replay moves.txt --gif film.gif --png last.png")
        .success();
    desk.run("replay moves.txt --tick 1 --gif first.png")
        .success();
    desk.run("replay moves.txt --tick 1 --png bare.png --no-caption")
        .success();
    let frames = pictures_of(&std::fs::read(desk.path("film.gif")).unwrap());
    let [first, last, bare] = ["first.png", "last.png", "bare.png"].map(|name| still(&desk, name));
    assert!(frames.len() == 4 && frames[1] == first.concat() && frames[3] == last.concat());
    assert!(first[..bare.len()] == bare && first[bare.len()..] != last[bare.len()..]);

    let shown = desk.run("replay moves.txt --tick 2").success();
    assert!(
        shown.starts_with("2 RIGHT\n") && shown.contains("\n3 RIGHT\n"),
        "{shown}"
    );
    desk.run("replay moves.txt --tick 4")
        .assert_fails(1, "the game has ticks 0 to 3");
    desk.run("replay moves.txt --png still.gif")
        .assert_fails(2, "use --gif");
    desk.run("replay --game connect4 --agent random --png still.png")
        .assert_fails(2, "grid games");
}

#[test]
fn a_header_that_the_actions_contradict_gets_a_warning() {
    let desk = Desk::new();
    for (game, text, is_right) in [
        ("depot", "0 1 1.0 2\nright right right", true),
        ("depot", "0 0 1.0 2\nright right right", false),
        ("depot", "0 1 5 2\nright right right", false),
        ("depot", "0 1 1.0 2\nright right", false),
        ("connect4", "0 1 1.0 7\n1 2 1 2\n1 2 1", true),
        ("connect4", "0 0 0.0 7\n1 2 1 2\n1 2 1", false),
        ("connect4", "1 2 1 2\n1 2 1", true),
    ] {
        desk.write("moves.txt", text);
        let ran = desk.run(&format!("replay moves.txt --game {game}"));
        assert_eq!(
            ran.stderr.contains("warning: moves.txt:1: the header"),
            !is_right,
            "{text}: {}",
            ran.stderr
        );
        ran.success();
    }
    desk.write("moves.txt", "1 2\n8");
    desk.run("replay moves.txt --game connect4")
        .assert_fails(1, "moves.txt:2: `8` cannot be played here");
}

#[test]
fn a_sokoban_solution_is_replayed_and_drawn() {
    let desk = Desk::new();
    desk.write("set.sok", "#####\n#@  #\n# $ #\n#  .#\n#####");
    desk.write("moves.txt", "dRurD");
    let result = desk
        .run("replay moves.txt --game set.sok --gif film.gif")
        .success();
    assert!(
        result.starts_with("won: ") && result.ends_with("moves 5\n"),
        "{result}"
    );
    assert_eq!(
        pictures_of(&std::fs::read(desk.path("film.gif")).unwrap()).len(),
        6
    );
}

#[test]
fn a_stored_recording_of_each_kind_of_game_opens() {
    for (kind, end) in [
        ("connect4", "won,lost: score 1,0, moves 11"),
        ("sokoban", "won: score 3, moves 6"),
        ("two-players", "won,lost: score 3,2, moves 37"),
        ("game-space", "won: score 7, moves 2"),
    ] {
        let sample = in_workspace(&format!("fixtures/formats/recording-v1-{kind}.txt"));
        let ran = Desk::new().run_with("replay", &[("--", sample)]);
        assert_eq!(ran.stderr, "");
        assert_eq!(ran.success().lines().last(), Some(end));
    }
}
