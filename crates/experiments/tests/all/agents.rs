use serde_json::Value;

use crate::support::{Desk, in_workspace};

fn sum(table: &[Value], agent: &str, key: &str) -> f64 {
    let rows = table.iter().filter(|row| row["agent"] == agent);
    rows.map(|row| row[key].as_f64().unwrap()).sum()
}

#[test]
fn every_planner_wins_the_first_level_of_every_built_in_game() {
    let desk = Desk::new();
    for game in gridgame::builtin::GAMES.iter().map(|game| game.name()) {
        let run = |agent| {
            desk.run(&format!(
                "run --game {game} --level 0 --agent {agent} --json"
            ))
            .json()
            .remove(0)
        };
        let [bfs, ucs, others @ ..] = ["bfs", "ucs", "astar", "iw", "yolobot", "asimov"].map(run);
        assert!(bfs["won"] == true && bfs["ticks"] == ucs["ticks"], "{game}");
        assert!(others.iter().all(|report| report["won"] == true), "{game}");
    }
}

#[test]
fn knowledge_and_guidance_save_simulations_in_a_maze() {
    let desk = Desk::new();
    let [bfs, astar, yolobot] = ["bfs", "astar", "yolobot"].map(|agent| {
        let line = format!("run --game hedges --level 4 --agent {agent} --budget steps=4 --json");
        let report = desk.run(&line).json().remove(0);
        assert_eq!(report["won"], true);
        report["simulations"].as_u64().unwrap()
    });
    assert!(astar < bfs && yolobot < bfs, "{bfs} {astar} {yolobot}");
}

#[test]
fn a_duel_changes_seats_and_counts_for_the_first_agent() {
    let desk = Desk::new();
    let duel = |agents| {
        desk.run(&format!(
            "duel --game connect4 --agents {agents} --games 20 --json"
        ))
        .json()
        .remove(0)
    };
    assert_eq!(
        duel("MCTS,random"),
        serde_json::json!({"wins": 20, "draws": 0, "losses": 0, "fouls": 0})
    );
    assert_eq!(duel("random,clmcts")["losses"], 20);
    desk.run("duel --game connect4 --agents mcts")
        .assert_fails(2, "two names");
    desk.run("duel --game connect4 --agents mcts,bfs")
        .assert_fails(2, "`bfs` does not play");
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn the_thesiss_other_agents_win_what_they_should() {
    let line = "thesis --agents yolobot,asimov,clmcts --quick --json";
    let table = Desk::new()
        .run_with(line, &[("--gvgai", in_workspace("../shared/gvgai"))])
        .json();
    let [yolobot, asimov, clmcts] =
        ["yolobot", "asimov", "clmcts"].map(|agent| sum(&table, agent, "wins"));
    assert!(
        yolobot >= 22.0 && asimov >= 22.0 && clmcts <= 8.0,
        "{yolobot} {asimov} {clmcts}"
    );
    assert!(sum(&table, "clmcts", "score_mean") > 150.0);
}

/// Games that need a long horizon, digging or progress without points. It loses Boulderdash 4 and
/// Eggomania 4.
#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn general_wins_18_of_a_sample_of_20_levels_that_it_was_not_developed_on() {
    let games = "boulderdash digdug eggomania frogs hungrybirds jaws lemmings pacman painter waves";
    let folder = in_workspace("../shared/gvgai/examples/gridphysics");
    let files = (games.split(' ')).map(|game| ("--games", folder.join(format!("{game}.txt"))));
    let line = "compare --agents general --levels 3-4 --runs 1 --json";
    let table = Desk::new().run_with(line, &Vec::from_iter(files)).json();
    assert_eq!(sum(&table, "general", "runs"), 20.0);
    assert_eq!(sum(&table, "general", "win_rate"), 0.9);
}

#[test]
fn the_ablation_sets_each_search_against_cluster_best() {
    let desk = Desk::new();
    let table = desk.run("ablation --games depot --steps 100000").success();
    assert_eq!(table, desk.read("results/ablation.md"));
    assert!(
        table.contains("| cluster-best | 5 | 1.00 | 1.00 | 1.00 |")
            && table.contains("that holds here"),
        "{table}"
    );
    let trials = crate::support::rows(&desk.read("results/ablation.csv"));
    assert!(
        trials.len() == 50
            && trials
                .iter()
                .any(|it| it["actions"].is_empty() && it["steps"] == "100000")
    );
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn cluster_best_wins_the_thesiss_levels_and_their_mirror_images() {
    let (desk, source) = (
        Desk::new(),
        in_workspace("../shared/gvgai/examples/gridphysics"),
    );
    // A catapult's character says which way it throws, so Catapults cannot be mirrored as text.
    for game in ["bait", "brainman", "labyrinth", "realsokoban", "thecitadel"] {
        let copy = |name: String, turn: fn(&str) -> String| {
            let text = std::fs::read_to_string(source.join(&name)).unwrap();
            desk.write(&format!("mirror/examples/gridphysics/{name}"), turn(&text));
        };
        copy(format!("{game}.txt"), str::to_owned);
        for level in 0..5 {
            copy(format!("{game}_lvl{level}.txt"), |text| {
                text.trim_end().lines().rev().collect::<Vec<_>>().join("\n")
            });
        }
    }
    let line = "thesis --agents cluster-best --quick --json";
    let mirrored = desk
        .run(&format!("{line} --gvgai mirror --games all --out mirrored"))
        .json();
    let original = desk
        .run_with(line, &[("--gvgai", in_workspace("../shared/gvgai"))])
        .json();
    let wins = [&original, &mirrored].map(|table| sum(table, "cluster-best", "wins"));
    assert_eq!(wins, [30.0, 25.0]);
    assert_eq!(sum(&original, "cluster-best", "score_mean"), 443.0);
}

#[test]
fn planners_hand_a_game_with_chance_to_their_mcts() {
    let desk = Desk::new();
    let rules = "BasicGame\n SpriteSet\n  moth > RandomNPC cooldown=2\n LevelMapping\n  m > moth\n InteractionSet\n  \
        avatar wall > stepBack\n  moth wall > stepBack\n  moth avatar > killSprite scoreChange=1\n TerminationSet\n  \
        SpriteCounter stype=moth win=True\n  Timeout limit=100 win=False\n";
    desk.write("moths.txt", rules);
    desk.write(
        "moths_lvl0.txt",
        "wwwwwwww\nwA    mw\nw   m  w\nw m    w\nwwwwwwww",
    );
    for agent in ["yolobot", "asimov", "general"] {
        let report = desk
            .run(&format!(
                "run --game moths.txt --level 0 --agent {agent} --json"
            ))
            .json()
            .remove(0);
        assert!(
            report["won"] == true && report["score"] == 3,
            "{agent}: {report}"
        );
    }
}
