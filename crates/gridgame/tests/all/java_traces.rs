//! Compares us with traces of Java GVGAI. Those of its own games are third-party data, kept beside
//! the workspace.

use std::fs::File;
use std::path::Path;

use flate2::read::GzDecoder;
use gridgame::GridGame;

use crate::support::{GRID, PHYSICS, TWO_PLAYERS, Track, actions, arcade, in_workspace};

fn assert_reproduced(folder: &str, track: Track, expected: usize) {
    let (mut traces, mut differences) = (0, Vec::new());
    let entries = |path: &Path| path.read_dir().unwrap().map(|it| it.unwrap().path());
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    for game in entries(&in_workspace("../shared/gvgai").join(folder)) {
        for file in entries(&game) {
            let java = std::io::read_to_string(GzDecoder::new(File::open(&file).unwrap())).unwrap();
            let level = name(&file)["lvl".len()..][..1].parse().unwrap();
            differences.extend(first_difference(
                &track.level(&name(&game), level),
                &java,
                &file,
            ));
            traces += 1;
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(traces >= expected, "only {traces} traces");
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn every_grid_trace_is_reproduced_byte_for_byte() {
    assert_reproduced("traces", GRID, 1_372);
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn every_two_player_trace_is_reproduced_byte_for_byte() {
    assert_reproduced("traces-2player", TWO_PLAYERS, 496);
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn every_physics_trace_is_reproduced_byte_for_byte() {
    assert_reproduced("traces-physics", PHYSICS, 98);
    assert_reproduced("traces-seeded-math", PHYSICS, 2);
}

#[test]
fn our_arcade_games_play_as_they_did_in_java() {
    for name in ["siege", "harbour", "circus"] {
        let file = in_workspace(&format!("fixtures/arcade/{name}_lvl0.trace"));
        let java = std::fs::read_to_string(&file).unwrap();
        assert_eq!(first_difference(&arcade(name), &java, &file), None);
    }
}

fn first_difference(game: &GridGame, java: &str, file: &Path) -> Option<String> {
    let seed = java.split(' ').nth(1).unwrap().parse().unwrap();
    let words = java
        .lines()
        .skip(2)
        .filter_map(|line| line.split(' ').next());
    let ours = gridgame::trace(game, seed, &actions(&Vec::from_iter(words).join(" ")));
    (ours != java).then(|| {
        let same = ours
            .lines()
            .zip(java.lines())
            .take_while(|(a, b)| a == b)
            .count();
        let [ours, java] = [&*ours, java].map(|text| text.lines().nth(same).unwrap_or_default());
        format!(
            "{}:{}\n  ours {ours:.300}\n  java {java:.300}",
            file.display(),
            same + 1
        )
    })
}
