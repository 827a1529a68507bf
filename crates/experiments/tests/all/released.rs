//! The thesis's agents and the plain searches play the built-in levels as they did when released.

use crate::support::{Desk, in_workspace};

fn assert_unchanged(agents: &[&str]) {
    let desk = Desk::new();
    let line = format!("thesis --quick --out out --agents {}", agents.join(","));
    desk.run(&line).success();
    let released = std::fs::read_to_string(in_workspace("fixtures/released-runs.csv")).unwrap();
    let is_asked = |row: &&str| {
        let first = row.split(',').next().unwrap();
        first == "agent" || agents.contains(&first)
    };
    let expected: Vec<_> = released.split_inclusive('\n').filter(is_asked).collect();
    let runs = desk.read("out/runs.csv");
    let runs: Vec<_> = runs.split_inclusive('\n').collect();
    assert_eq!(runs.len(), 1 + 30 * agents.len());
    for (run, expected) in std::iter::zip(runs, expected) {
        assert_eq!(run, expected);
    }
}

#[test]
fn the_thesiss_agents_keep_their_results() {
    assert_unchanged(&["cluster", "cluster-fifo", "yolobot", "asimov", "clmcts"]);
}

#[test]
fn the_plain_searches_keep_their_results() {
    assert_unchanged(&["bfs", "ucs", "astar", "iw", "mcts", "random"]);
}
