use mask_tree_ga::{CheckpointError, Evolution, Gains, Goal, Method, Reading, Settings};
use search_core::Status;

use crate::naive::{self, EMPTY};

fn evolve(settings: Settings, evaluations: u64) -> Evolution {
    let mut evolution = Evolution::new(settings).unwrap();
    evolution.run_to(evaluations);
    evolution
}

fn never_loses(evolution: &Evolution) -> bool {
    let tree = naive::Tree::parse(&evolution.leader().to_string());
    tree.loss_chance(&EMPTY, true) + tree.loss_chance(&EMPTY, false) == 0.0
}

#[test]
fn a_hundred_seeds_each_reach_no_loss_within_4000_evaluations() {
    for seed in 0..100 {
        let evolution = evolve(Settings::default().seed(seed), 4_000);
        assert!(never_loses(&evolution), "seed {seed}");
        let first = evolution.curve()[0];
        assert!(
            first.leader_loss_chance > 0.5 && !first.goal_reached,
            "seed {seed}"
        );
    }
}

#[test]
fn evaluations_to_goal_is_the_first_count_that_gives_a_tree_without_loss() {
    let needed = evolve(Settings::default(), 4_000)
        .evaluations_to_goal()
        .unwrap();
    let [early, in_time] = [needed - 1, needed].map(|count| evolve(Settings::default(), count));
    assert_eq!(
        (early.evaluations_to_goal(), never_loses(&early)),
        (None, false)
    );
    assert!(never_loses(&in_time));
}

#[test]
fn no_loss_trees_shrink_to_17_nodes() {
    for seed in 0..3 {
        let settings = Settings::default().seed(seed);
        let evolution = evolve(settings, settings.usual_evaluations());
        assert!(
            never_loses(&evolution) && evolution.leader().nodes() <= 17,
            "seed {seed}"
        );
    }
}

#[test]
fn an_optimal_tree_of_at_most_41_nodes_plays_best_in_all_4520_positions() {
    let evolution = evolve(Settings::default().goal(Goal::Optimal), 500_000);
    let (tree, solved) = (evolution.leader(), naive::solve());
    let wrong = naive::Tree::parse(&tree.to_string()).wrong_moves(&solved);
    assert_eq!((solved.len(), wrong), (4_520, 0));
    assert!(tree.nodes() <= 41, "{tree}");
}

#[test]
fn the_other_reading_and_look_ahead_reach_no_loss_too() {
    let independent = evolve(Settings::default().reading(Reading::Independent), 10_000);
    assert!(never_loses(&independent) && independent.leader().reading() == Reading::Independent);
    let ahead = evolve(Settings::default().look_ahead(true), 50_000);
    assert!(never_loses(&ahead) && ahead.leader().to_string().contains("(AHEAD"));
}

#[test]
fn on_4_4_3_the_first_player_wins_every_game_with_5_nodes() {
    let evolution = evolve(Settings::default().board("4,4,3".parse().unwrap()), 15_000);
    let verdict = evolution.judge().verdict(evolution.leader()).unwrap();
    let seats = verdict.seats.map(|seat| (seat.worst, seat.best_play));
    assert_eq!(
        seats,
        [(Status::Won, Status::Won), (Status::Lost, Status::Lost)]
    );
    assert_eq!(evolution.leader().nodes(), 5);
}

#[test]
fn tiny_boards_and_populations_end_with_a_solution() {
    for board in ["1,1,1", "1,2,2", "2,2,2", "3,1,3"] {
        for method in [Method::Best, Method::Paper] {
            let settings = Settings::default()
                .board(board.parse().unwrap())
                .method(method);
            let trees = if method == Method::Best { 0 } else { 100 };
            let evolution = evolve(settings.population(trees), 3_000);
            assert_eq!(
                evolution.judge().faults(evolution.leader(), Goal::NoLoss),
                Ok(0),
                "{settings}"
            );
            assert!(evolution.evaluations_to_goal().is_some());
        }
    }
}

#[test]
fn the_papers_method_learns_to_foul_less_but_not_to_stop_losing() {
    let evolution = evolve(Settings::default().method(Method::Paper), 100_000);
    let curve = evolution.curve();
    let [first, last] = [curve[0], curve[curve.len() - 1]].map(|it| it.rates.fouls.rate());
    assert!(last < first / 2.0, "{first} to {last}");
    assert!(Gains::along(&curve).rise > 0.1);
    assert_eq!(
        (evolution.evaluations_to_goal(), never_loses(&evolution)),
        (None, false)
    );
}

#[test]
fn fitness_by_length_gives_smaller_trees_and_by_streak_other_ones() {
    let paper = Settings::default().method(Method::Paper);
    let size = |settings: Settings| -> f64 {
        let curves = (0..5).flat_map(|seed| evolve(settings.seed(seed), 20_000).curve());
        curves.map(|sample| sample.mean_nodes).sum()
    };
    assert!(size(paper.fitness_by_length(true)) < size(paper) / 2.0);
    assert_ne!(size(paper.fitness_by_streak(true)), size(paper));
}

#[test]
fn a_run_resumed_at_any_points_ends_as_an_unbroken_one() {
    let paper = Settings::default()
        .method(Method::Paper)
        .fitness_by_streak(true);
    let optimal = Settings::default().goal(Goal::Optimal).look_ahead(true);
    for settings in [Settings::default().seed(u64::MAX), paper, optimal] {
        let mut evolution = Evolution::new(settings).unwrap();
        for count in [0, 7, 50, 333, 2_001, 9_999, 21_000, 30_000] {
            evolution.run_to(count);
            evolution = Evolution::resume(evolution.checkpoint().as_bytes()).unwrap();
        }
        assert_eq!(
            evolution.checkpoint(),
            evolve(settings, 30_000).checkpoint()
        );
    }
}

#[test]
fn a_changed_or_cut_checkpoint_is_refused() {
    let good = evolve(Settings::default(), 3).checkpoint().into_bytes();
    for place in 0..good.len() - 1 {
        let mut changed = good.clone();
        changed[place] ^= 1;
        assert!(Evolution::resume(&changed).is_err(), "byte {place}");
        assert!(Evolution::resume(&good[..place]).is_err(), "length {place}");
    }
    let refusal = |bytes: &[u8]| Evolution::resume(bytes).unwrap_err();
    assert_eq!(refusal(b"(action 5)"), CheckpointError::NotACheckpoint);
    assert_eq!(
        refusal(b"GPEVOLVE 2 anything"),
        CheckpointError::NewerVersion(2)
    );
    assert_eq!(refusal(&good[..good.len() / 2]), CheckpointError::Damaged);
}

#[test]
fn a_checkpoint_with_a_right_checksum_and_impossible_contents_is_refused() {
    let paper = Settings::default().method(Method::Paper);
    for (settings, from, to) in [
        (paper, "\"champion\":0", "\"champion\":100"),
        (paper, "\"paper\",", "\"best\","),
        (paper, "\"3,3,3\"", "\"3,4,3\""),
        (paper, "\"3,3,3\"", "\"8,8,5\""),
        (Settings::default(), "\"best\",", "\"paper\","),
        (Settings::default(), "\"narrowing\"", "\"independent\""),
    ] {
        let good = Evolution::new(settings).unwrap().checkpoint();
        let json = good.lines().nth(1).unwrap().replacen(from, to, 1);
        let forged = format!(
            "GPEVOLVE 1 {:08x}\n{json}\n",
            crc32fast::hash(json.as_bytes())
        );
        assert_eq!(
            Evolution::resume(forged.as_bytes()).err(),
            Some(CheckpointError::Damaged),
            "{to}"
        );
    }
}

#[test]
fn the_stored_checkpoints_of_version_1_open_and_go_on() {
    for (stage, evaluations) in [("paper", 100), ("reach", 100), ("shrink", 5_000)] {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/formats");
        let bytes = std::fs::read(format!("{folder}/evolution-{stage}-v1.txt")).unwrap();
        let mut evolution = Evolution::resume(&bytes).unwrap();
        assert_eq!(evolution.evaluations(), evaluations);
        evolution.run_to(10_000);
        assert_eq!(never_loses(&evolution), stage != "paper");
    }
}
