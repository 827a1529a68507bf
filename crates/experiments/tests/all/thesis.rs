use gridgame::builtin;

use crate::support::{Desk, in_workspace, rows};

/// Lays out a checkout whose `games` are a short corridor.
fn desk_with_checkout(games: &[&str]) -> Desk {
    let desk = Desk::new();
    for game in games {
        desk.write(
            &format!("gvgai/examples/gridphysics/{game}.txt"),
            builtin::find("hedges").unwrap().rules().text(),
        );
        desk.write(
            &format!("gvgai/examples/gridphysics/{game}_lvl0.txt"),
            "wwwww\nwA.fw\nwwwww",
        );
    }
    desk
}

#[test]
fn the_built_in_report_says_that_its_levels_are_not_the_thesiss() {
    let desk = Desk::new();
    let printed = desk.run("thesis --agents cluster --quick").success();
    assert_eq!(printed, desk.read("results/table-cluster.md"));
    assert!(desk.read("results/runs.csv").starts_with(
        "agent,game,level,seed,won,score,ticks,simulations\ncluster,depot,0,0,1,1,2,"
    ));
    assert_eq!(rows(&desk.read("results/runs.csv")).len(), 30);
    for report in [printed, desk.read("results/table-cluster.tex")] {
        assert!(
            report.contains("not the thesis's")
                && report.contains("gameplan fetch")
                && !report.contains("A.1")
        );
    }
    assert!(
        rows(&desk.read("results/table-cluster.csv"))
            .iter()
            .all(|row| row["level_set"] == "built-in")
    );
}

#[test]
fn runs_repeat_for_any_number_of_jobs_and_one_by_one() {
    let desk = Desk::new();
    for jobs in [1, 3] {
        desk.run(&format!("thesis --agents random,cluster --games springs,hedges --runs 3 --seed 4 --jobs {jobs} --out {jobs}")).success();
    }
    for file in ["runs.csv", "table-random.md"] {
        assert_eq!(
            desk.read(&format!("1/{file}")),
            desk.read(&format!("3/{file}"))
        );
    }
    let runs = rows(&desk.read("1/runs.csv"));
    assert!(
        runs.len() == 60
            && runs.is_sorted_by_key(
                |row| ["agent", "game", "level", "seed"].map(|key| row[key].clone())
            )
    );
    for row in runs.iter().step_by(7) {
        let flags = ["agent", "game", "level", "seed"].map(|key| format!("--{key} {}", row[key]));
        let report = &desk.run(&format!("run --json {}", flags.join(" "))).json()[0];
        for key in ["score", "ticks", "simulations"] {
            assert_eq!(report[key].to_string(), row[key]);
        }
    }

    let mut ticks: Vec<u32> = runs[30..33]
        .iter()
        .map(|row| row["ticks"].parse().unwrap())
        .collect();
    ticks.sort_unstable();
    let first_row = &rows(&desk.read("1/table-random.csv"))[0];
    let [mean, least, most] =
        ["ticks_mean", "ticks_min", "ticks_max"].map(|key| first_row[key].parse::<f64>().unwrap());
    assert!(least < most && [least, most] == [ticks[0], ticks[2]].map(f64::from));
    assert!((mean - f64::from(ticks.iter().sum::<u32>()) / 3.0).abs() < 0.01);
}

#[test]
fn the_published_figures_stand_beside_ours() {
    let desk = desk_with_checkout(&["catapults", "mine"]);
    let table = desk
        .run("thesis --gvgai gvgai --agents cluster --games all --json")
        .json();
    assert_eq!(
        (&table[0]["wins"], &table[0]["thesis_simulations_mean"]),
        (&25.0.into(), &1527.32.into())
    );
    assert!(table[1]["thesis_wins"].is_null());
    let markdown = desk.read("results/table-cluster.md");
    assert!(
        markdown.contains("Table A.1")
            && markdown.contains("1527.32 (1484, 1569)")
            && markdown.contains("Hecker")
    );
    let report = desk.read("results/report.html");
    assert_eq!(report.matches("<svg").count(), 2 + 4 + 4 + 4);
    assert!(
        report.contains("87% to 100%") && report.contains("reproduce 0 and do not reproduce 0")
    );
    assert!(!report.contains("src=") && !report.contains("<link"));
    let figure = desk.read("results/figures/6.12-catapults-simulations.svg");
    assert!(
        figure.contains(">level 0<") && figure.contains(">10k<") && !figure.contains(">Figure")
    );
}

#[cfg(unix)]
#[test]
fn a_games_name_stays_text_in_every_format() {
    let desk = desk_with_checkout(&["=<b>|a_b&50%,x"]);
    desk.run("thesis --gvgai gvgai --games all --quick")
        .success();
    for file in ["results/runs.csv", "results/table-cluster.csv"] {
        assert_eq!(rows(&desk.read(file))[0]["game"], "'=<b>|a_b&50%,x");
    }
    for file in [
        "report.html",
        "figures/~3d~3cb~3e~7ca_b~2650~25~2cx-wins.svg",
    ] {
        let markup = desk.read(&format!("results/{file}"));
        assert!(markup.contains("=&lt;b&gt;|a_b&amp;50%,x") && !markup.contains("<b>"));
    }
    assert!(
        desk.read("results/table-cluster.md")
            .contains(r"| \=&lt;b&gt;\|a\_b&amp;50\%\,x |")
    );
    assert!(
        desk.read("results/table-cluster.tex")
            .contains(r"=\textless{}b\textgreater{}\textbar{}a\_b\&50\%,x &")
    );
}

#[test]
fn a_long_name_gets_a_short_file() {
    let name = "倉庫番".repeat(20);
    let desk = desk_with_checkout(&[&name, &format!("{name}2")]);
    desk.run("thesis --gvgai gvgai --games all --agents mcts:c=1 --quick")
        .success();
    let figures = std::fs::read_dir(desk.path("results/figures")).unwrap();
    assert_eq!(figures.count(), 2 * (2 + 4 + 4));
    assert!(desk.read("results/table-mcts~3ac~3d1.md").contains(&name));
}

#[test]
fn levels_after_a_gap_are_played() {
    let desk = desk_with_checkout(&["mine"]);
    desk.write("gvgai/examples/gridphysics/mine_lvl3.txt", "wA.fw");
    let table = desk
        .run("thesis --gvgai gvgai --games all --agents bfs --quick --json")
        .json();
    assert_eq!(
        Vec::from_iter(table.iter().map(|row| &row["level"])),
        [0, 3]
    );
}

#[test]
fn a_bad_level_stops_the_experiment_before_it_touches_earlier_results() {
    let desk = desk_with_checkout(&["mine"]);
    desk.write("results/runs.csv", "earlier");
    desk.write("gvgai/examples/gridphysics/mine_lvl2.txt", "www\nwfw");
    desk.run("thesis --gvgai gvgai --games mine")
        .assert_fails(1, "mine_lvl2.txt:1: the level has no avatar");
    assert_eq!(desk.read("results/runs.csv"), "earlier");
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn cluster_wins_every_level_that_it_won_in_the_thesis_and_scores_330() {
    let table = Desk::new()
        .run_with(
            "thesis --agents cluster --quick --json",
            &[("--gvgai", in_workspace("../shared/gvgai"))],
        )
        .json();
    let sum = |key| {
        table
            .iter()
            .map(|row| row[key].as_f64().unwrap())
            .sum::<f64>()
    };
    assert_eq!((table.len(), sum("thesis_wins")), (30, 23.0 * 25.0));
    for row in &table {
        assert!(row["wins"] == 1.0 || row["thesis_wins"] == 0.0, "{row}");
    }
    assert!(sum("score_mean") >= 330.0);
}
