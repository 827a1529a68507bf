//! Compares us with traces of Java GVGAI. Those of its own games are third-party data, kept beside
//! the workspace.

use std::fs::File;
use std::path::Path;

use flate2::read::GzDecoder;
use gridgame::GridGame;

use crate::support::{arcade, gvgai_games, gvgai_level, in_workspace};

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn every_trace_is_reproduced_byte_for_byte() {
    let (mut traces, mut differences) = (0, Vec::new());
    for name in gvgai_games() {
        let folder = in_workspace("../shared/gvgai/traces").join(&name);
        for file in folder.read_dir().unwrap().map(Result::unwrap) {
            let java =
                std::io::read_to_string(GzDecoder::new(File::open(file.path()).unwrap())).unwrap();
            let level = file.file_name().to_str().unwrap()["lvl".len()..][..1].parse();
            differences.extend(first_difference(
                &gvgai_level(&name, level.unwrap()),
                &java,
                &file.path(),
            ));
            traces += 1;
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(traces >= 118 * 10, "only {traces} traces");
}

#[test]
fn our_arcade_games_play_as_they_did_in_java() {
    for name in ["siege", "harbour"] {
        let file = in_workspace(&format!("fixtures/arcade/{name}_lvl0.trace"));
        let java = std::fs::read_to_string(&file).unwrap();
        assert_eq!(first_difference(&arcade(name), &java, &file), None);
    }
}

fn first_difference(game: &GridGame, java: &str, file: &Path) -> Option<String> {
    let seed = java.split(' ').nth(1).unwrap().parse().unwrap();
    let actions = java
        .lines()
        .skip(2)
        .map(|line| line.split(' ').next().unwrap());
    let actions: Vec<_> = actions.map(|word| word.parse().unwrap()).collect();
    let ours = gridgame::trace(game, seed, &actions);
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
