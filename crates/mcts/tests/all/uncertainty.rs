use mcts::Mcts;

use crate::games::{Gamble, Joker, Table};

#[test]
fn an_open_loop_plays_for_the_expected_reward() {
    for seed in 0..20 {
        for (sure, best) in [(3.0, "roll"), (4.0, "take")] {
            let analysis = Mcts::open_loop().analyse(&Gamble { sure }, &None, 5_000, seed);
            let roll = analysis
                .choices
                .iter()
                .find(|it| it.action == "roll")
                .unwrap();
            assert!(analysis.best() == Some(best) && (roll.mean_reward - 3.5).abs() < 0.4);
        }
    }
}

#[test]
fn the_odds_of_a_hidden_card_decide_and_not_the_card() {
    for seed in 0..20 {
        for (chance, best) in [(0.3, "call"), (0.7, "fold")] {
            let [with, without] = [true, false].map(|has_joker| {
                let table = Table {
                    has_joker,
                    moves: Vec::new(),
                };
                Mcts::open_loop().analyse(&Joker { chance }, &table, 5_000, seed)
            });
            assert_eq!((with.best(), &with), (Some(best), &without));
        }
    }
}

#[test]
fn equal_and_unruly_rewards_give_finite_means() {
    for reward in [
        0.0,
        7.0,
        f64::NAN,
        f64::INFINITY,
        f64::MIN,
        f64::MIN_POSITIVE,
    ] {
        for search in [Mcts::open_loop, Mcts::closed_loop] {
            let mut always = search()
                .prove(false)
                .evaluator(|_: &search_core::Sim<Gamble>, _: &_, _| reward);
            let even = always.analyse(&Gamble { sure: 0.0 }, &None, 100, 0);
            assert!(
                even.choices
                    .iter()
                    .all(|it| it.visits == 50 && it.mean_reward.is_finite())
            );
            let mixed = search().analyse(&Gamble { sure: reward }, &None, 100, 0);
            assert!(
                mixed
                    .choices
                    .iter()
                    .all(|it| it.visits > 0 && it.mean_reward.is_finite())
            );
        }
    }
}
