use std::collections::HashSet;

use gridgame::{Source, sokoban};
use serde_json::Value;

use crate::support::{Desk, in_workspace};

/// Plays `lurd` on the characters of `board`, with none of the product's rules.
fn solves(board: &str, lurd: &str) -> bool {
    let cells = |wanted: &str| -> HashSet<(i32, i32)> {
        let rows = board.lines().zip(0..);
        let all = rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(it, x)| (it, (x, y))));
        all.filter(|(it, _)| wanted.contains(*it))
            .map(|(_, cell)| cell)
            .collect()
    };
    let (walls, mut boxes) = (cells("#"), cells("$*"));
    let mut player = cells("@+").into_iter().next().unwrap();
    for letter in lurd.chars() {
        let (dx, dy) =
            [(-1, 0), (0, -1), (1, 0), (0, 1)]["lurd".find(letter.to_ascii_lowercase()).unwrap()];
        player = (player.0 + dx, player.1 + dy);
        let (pushes, beyond) = (boxes.remove(&player), (player.0 + dx, player.1 + dy));
        if walls.contains(&player)
            || pushes != letter.is_uppercase()
            || (pushes && (walls.contains(&beyond) || !boxes.insert(beyond)))
        {
            return false;
        }
    }
    boxes == cells(".*+")
}

fn count_solved(file: &str, flags: &str) -> usize {
    let path = in_workspace(file);
    let levels = sokoban::read(&Source::read(&path).unwrap()).unwrap();
    let reports = Desk::new()
        .run_with(&format!("sokoban --json {flags}"), &[("--", path)])
        .json();
    let solved = reports.iter().filter(|report| report["status"] == "solved");
    let check = |report: &&Value| {
        let board = levels[report["level"].as_u64().unwrap() as usize - 1].board();
        assert!(solves(board, report["lurd"].as_str().unwrap()), "{report}");
    };
    assert!(
        reports
            .iter()
            .all(|report| report["status"] != "unsolvable")
    );
    solved.inspect(check).count()
}

#[test]
fn the_replayer_refuses_wrong_solutions() {
    let verdicts =
        ["rR", "rr", "RR", "r", "lrrR", "rRR"].map(|lurd| solves("######\n#@ $.#\n######", lurd));
    assert_eq!(verdicts, [true, false, false, false, false, false]);
}

#[test]
fn each_level_gets_its_title_and_status() {
    let desk = Desk::new();
    let open_floor = format!(
        "{}\n#@$ $ $ $ $ $ $#\n{}#.......       #\n#$           . #\n{0}",
        "#".repeat(16),
        "#              #\n".repeat(6)
    );
    desk.write("set.xsb", format!("; a\n######\n#@ $.#\n######\n\n; b\n######\n#@ .$#\n######\n\n####\n#@*#\n####\n\n{open_floor}"));
    let reports = desk.run("sokoban set.xsb --seconds 0.2 --json").json();
    assert_eq!(
        reports[0],
        serde_json::json!({"level": 1, "title": "a", "status": "solved", "lurd": "rR"})
    );
    let statuses: Vec<_> = reports.iter().map(|report| &report["status"]).collect();
    // The last has a box in a corner, but far too many positions to prove that hopeless.
    assert_eq!(
        statuses,
        ["solved", "unsolvable", "solved", "out-of-budget"]
    );
    assert_eq!(
        desk.run("sokoban set.xsb --levels 2,1-1").success(),
        "1 a: solved rR\n2 b: unsolvable\n"
    );
    desk.run("sokoban set.xsb --levels 3-9")
        .assert_fails(1, "set.xsb: there is no level 5");
    desk.run("sokoban set.xsb --levels 0")
        .assert_fails(2, "from 1");
    desk.run("sokoban set.xsb --seconds nan")
        .assert_fails(2, "above 0");
}

const TWO_BOXES: &str = "#######\n#.  $ #\n#  #  #\n#@$  .#\n#######\n";

#[test]
fn any_agent_can_be_asked() {
    let desk = Desk::new();
    desk.write("set.xsb", format!("{TWO_BOXES}\n######\n#@ .$#\n######\n"));
    for agent in [
        "general",
        "yolobot",
        "asimov",
        "cluster",
        "bfs",
        "mcts:depth=20",
    ] {
        let report = desk
            .run(&format!(
                "sokoban set.xsb --levels 1 --agent {agent} --json"
            ))
            .json()
            .remove(0);
        assert!(
            solves(TWO_BOXES, report["lurd"].as_str().unwrap()),
            "{agent}: {report}"
        );
    }
    let second = |agent| {
        desk.run(&format!(
            "sokoban set.xsb --levels 2 --seconds 0.05 --agent {agent}"
        ))
    };
    assert_eq!(second("random").success(), "2 : out-of-budget\n");
    assert_eq!(second("bfs").success(), "2 : gave-up\n");
    assert_eq!(second("cluster-best").success(), "2 : unsolvable\n");
    second("bfs --optimal moves").assert_fails(2, "takes no other --agent");
}

#[test]
fn a_shortest_solution_is_marked_as_such() {
    let desk = Desk::new();
    desk.write("set.xsb", TWO_BOXES);
    let line = desk.run("sokoban set.xsb --optimal moves").success();
    assert_eq!(line, "1 : solved RRRuruLLL (9 moves, the fewest)\n");
    assert_eq!(
        desk.run("sokoban set.xsb --optimal moves --json").json()[0]["optimal"],
        true
    );
    desk.run("sokoban set.xsb --optimal pushes")
        .assert_fails(2, "moves");
}

#[test]
fn a_bad_level_stops_only_itself_and_fails_only_if_asked_for() {
    let desk = Desk::new();
    desk.write("set.xsb", format!("######\n#@$.@#\n######\n\n{TWO_BOXES}"));
    assert_eq!(
        desk.run("sokoban set.xsb --levels 2 --json").json()[0]["status"],
        "solved"
    );
    let ran = desk.command("sokoban set.xsb").output().unwrap();
    let [out, err] = [ran.stdout, ran.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(out.starts_with("1 : invalid\n2 : solved "), "{out}");
    assert!(
        err.contains("set.xsb:2: the level has a second player"),
        "{err}"
    );
    assert_eq!(ran.status.code(), Some(1));
}

#[test]
fn it_stops_when_nobody_reads() {
    let desk = Desk::new();
    // The bad level would be an error, if it came that far.
    desk.write("set.xsb", format!("{TWO_BOXES}\n######\n#@$.@#\n######\n"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = desk
        .command("sokoban set.xsb")
        .stdout(writer)
        .output()
        .unwrap();
    assert!(ran.status.success() && ran.stderr.is_empty(), "{ran:?}");
}

#[test]
fn a_solution_may_be_longer_than_a_gvgai_game() {
    let wall = "#".repeat(250);
    let mut rows = vec![wall.clone(), format!("#.${}#", " ".repeat(246))];
    for turn in 0..9 {
        let gap = if turn % 2 == 0 { 248 } else { 1 };
        rows.push(format!("{} {}", &wall[..gap], &wall[gap + 1..]));
        rows.push(format!(
            "#{}{}#",
            if turn == 8 { "@" } else { " " },
            " ".repeat(247)
        ));
    }
    let (desk, board) = (Desk::new(), rows.join("\n") + "\n" + &wall);
    desk.write("long.sok", &board);
    let report = desk.run("sokoban long.sok --json").json().remove(0);
    let lurd = report["lurd"].as_str().unwrap();
    assert!(lurd.len() > 2_001 && solves(&board, lurd));
}

#[test]
#[ignore = "needs the Sokoban collections in ../shared"]
fn all_hard_boxoban_levels_are_solved() {
    assert_eq!(
        count_solved("../shared/sokoban/boxoban-hard-000.txt", ""),
        1_000
    );
}

/// The search repeats exactly, and these need so little that no machine meets the limit.
#[test]
#[ignore = "needs the Sokoban collections in ../shared"]
fn microban_is_solved() {
    let levels = "--levels 1-152,154- --seconds 600";
    assert_eq!(count_solved("../shared/sokoban/microban.sok", levels), 154);
}

#[test]
#[ignore = "needs the Sokoban collections in ../shared"]
fn the_easier_third_of_xsokoban_is_solved() {
    let levels = "--levels 1-9,12,17,20,38,43,51,53-60,63-65,78-80,82 --seconds 600";
    assert_eq!(count_solved("../shared/sokoban/xsokoban.xsb", levels), 30);
}

#[test]
#[ignore = "needs the Sokoban collections in ../shared"]
fn the_fewest_moves_on_microban_are_those_of_breadth_first_search() {
    let lengths = |flags: &str| -> Vec<_> {
        let line = format!("sokoban --json --levels 1-4,8-34 --seconds 600 {flags}");
        let file = in_workspace("../shared/sokoban/microban.sok");
        let reports = Desk::new().run_with(&line, &[("--", file)]).json();
        assert!(
            reports
                .iter()
                .all(|it| it["status"] == "solved" && it["optimal"] != false)
        );
        reports
            .iter()
            .map(|it| it["lurd"].as_str().unwrap().len())
            .collect()
    };
    assert_eq!(lengths("--optimal moves"), lengths("--agent bfs"));
}
