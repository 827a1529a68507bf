//! Compares us with traces of Java GVGAI. They are third-party data, kept beside the workspace.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use flate2::read::GzDecoder;
use gridgame::{ErrorKind, GridGame, Rules, Source};

use crate::support::in_workspace;

/// The thesis's six, and the others that need nothing more.
const SUPPORTED: [&str; 17] = [
    "bait",
    "brainman",
    "catapults",
    "chainreaction",
    "clusters",
    "colourescape",
    "escape",
    "labyrinth",
    "modality",
    "racebet",
    "racebet2",
    "realsokoban",
    "sokoban",
    "tercio",
    "thecitadel",
    "vortex",
    "watergame",
];

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn each_game_is_reproduced_byte_for_byte_or_refused_as_unsupported() {
    let gvgai = in_workspace("../shared/gvgai");
    let read = |file: String| Source::read(gvgai.join("examples/gridphysics").join(file)).unwrap();
    let mut traces_of = BTreeMap::new();
    for folder in gvgai.join("traces").read_dir().unwrap().map(Result::unwrap) {
        let name = folder.file_name().into_string().unwrap();
        let rules = match Rules::parse(&read(format!("{name}.txt"))) {
            Ok(rules) => rules,
            Err(error) => {
                assert_eq!(error.kind, ErrorKind::Unsupported, "{error}");
                continue;
            }
        };
        for file in folder.path().read_dir().unwrap().map(Result::unwrap) {
            let file_name = file.file_name().into_string().unwrap();
            let level = file_name.split('-').next().unwrap();
            assert_reproduces(
                &GridGame::new(&rules, &read(format!("{name}_{level}.txt"))).unwrap(),
                &file.path(),
            );
            *traces_of.entry(name.clone()).or_insert(0) += 1;
        }
    }
    assert_eq!(traces_of.keys().collect::<Vec<_>>(), SUPPORTED);
    assert!(
        traces_of.values().all(|&count| count >= 10),
        "{traces_of:?}"
    );
}

fn assert_reproduces(game: &GridGame, file: &Path) {
    let java = std::io::read_to_string(GzDecoder::new(File::open(file).unwrap())).unwrap();
    let seed = java.split(' ').nth(1).unwrap().parse().unwrap();
    let actions: Vec<_> = java
        .lines()
        .skip(2)
        .map(|line| line.split(' ').next().unwrap().parse().unwrap())
        .collect();
    let ours = gridgame::trace(game, seed, &actions);
    for (number, (ours, java)) in ours.lines().zip(java.lines()).enumerate() {
        assert_eq!(ours, java, "{}:{}", file.display(), number + 1);
    }
    assert!(ours == java, "{}", file.display());
}
