use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{
    AStar, BestFirst, BreadthFirst, Budget, IteratedWidth, Progress, Puzzle, Search, Sim,
    Simulator, UniformCost,
};

use crate::games::Roads;

const TOWNS: u32 = 12;

fn maps() -> impl Strategy<Value = Roads> {
    let roads = prop::collection::vec((0..TOWNS, 0..TOWNS, 0..9u32), 0..40);
    (roads, 0..TOWNS).prop_map(|(roads, goal)| Roads {
        roads,
        goal,
        time_limit: 1_000,
    })
}

/// Each town's distance to the goal, by Bellman and Ford.
fn distances(map: &Roads, length: fn(u32) -> u64) -> Vec<Option<u64>> {
    let mut distances = vec![None; TOWNS as usize];
    distances[map.goal as usize] = Some(0);
    for &(from, to, toll) in map
        .roads
        .iter()
        .cycle()
        .take(map.roads.len() * TOWNS as usize)
    {
        let by_this_road = distances[to as usize].map(|rest| rest + length(toll));
        distances[from as usize] = distances[from as usize]
            .into_iter()
            .chain(by_this_road)
            .min();
    }
    distances
}

/// Checks that `search` answers the same in one go and a step at a time, and measures its plan.
fn plan_length(map: &Roads, mut search: impl Search<Roads>, length: fn(u32) -> u64) -> Option<u64> {
    let in_one_go = search.solve(map, &(0, 0), u64::MAX);
    let mut simulator = Simulator::new(map, Budget::steps(1), 0);
    search.begin(&(0, 0), &simulator.next_tick());
    let mut ticks = std::iter::repeat_with(|| search.resume(&mut simulator.next_tick()));
    assert_eq!(
        ticks
            .find(|progress| *progress != Progress::OutOfBudget)
            .unwrap(),
        in_one_go
    );
    let Progress::Found(plan) = in_one_go else {
        assert_eq!(in_one_go, Progress::Exhausted);
        return None;
    };
    let arrival = plan.iter().fold(0, |town, road| {
        assert_eq!(map.roads[road.unwrap()].0, town);
        map.roads[road.unwrap()].1
    });
    assert_eq!(arrival, map.goal);
    Some(
        plan.iter()
            .map(|&road| length(map.step_cost(&(0, 0), road)))
            .sum(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn breadth_first_finds_the_fewest_actions(map in maps()) {
        assert_eq!(plan_length(&map, BreadthFirst::new(), |_| 1), distances(&map, |_| 1)[0]);
    }

    #[test]
    fn iterated_width_and_best_first_find_a_win_if_there_is_one(map in maps(), blur in 1..5u32) {
        let facts = |_: &Sim<'_, Roads>, &(town, _): &(u32, u32), facts: &mut Vec<u64>| {
            facts.extend([town % blur, 9 + town % 2].map(u64::from));
        };
        let rank = |_: &mut Sim<'_, Roads>, &(town, _): &(u32, u32), _| f64::from(town % blur) - 1.5;
        let can_be_won = distances(&map, |_| 1)[0].is_some();
        assert_eq!(plan_length(&map, IteratedWidth::new(facts), |_| 1).is_some(), can_be_won);
        assert_eq!(plan_length(&map, BestFirst::new(rank), |_| 1).is_some(), can_be_won);
    }

    #[test]
    fn uniform_cost_finds_the_least_cost(map in maps()) {
        assert_eq!(plan_length(&map, UniformCost::new(), u64::from), distances(&map, u64::from)[0]);
    }

    #[test]
    fn a_star_finds_the_least_cost_with_an_inconsistent_estimate(map in maps(), blind: u16) {
        let distances = distances(&map, u64::from);
        let estimate = |_: &Sim<'_, Roads>, &(town, _): &(u32, u32)| {
            if blind >> town & 1 == 1 { 0 } else { distances[town as usize].unwrap_or(u64::MAX) }
        };
        assert_eq!(plan_length(&map, AStar::new(estimate), u64::from), distances[0]);
    }
}

#[test]
fn an_estimate_saves_steps() {
    let mut map = Roads::chain(10);
    map.roads.extend((11..200).map(|town| (0, town, 1)));
    let left =
        |_: &Sim<'_, Roads>, &(town, _): &(u32, u32)| 10u64.checked_sub(town.into()).unwrap_or(99);
    assert!(matches!(
        AStar::new(left).solve(&map, &(0, 0), 250),
        Progress::Found(_)
    ));
    assert_eq!(
        UniformCost::new().solve(&map, &(0, 0), 250),
        Progress::OutOfBudget
    );
}

#[test]
fn iterated_width_passes_over_states_that_show_nothing_new() {
    let mut map = Roads::chain(10);
    map.roads
        .extend((11..100).flat_map(|town| [(0, town, 1), (town, town + 100, 1)]));
    let side_roads_look_alike =
        |_: &Sim<'_, Roads>, &(town, _): &(u32, u32), facts: &mut Vec<u64>| {
            facts.push(town.min(11).into());
        };
    let found = IteratedWidth::new(side_roads_look_alike).solve(&map, &(0, 0), 120);
    assert!(matches!(found, Progress::Found(_)));
    assert_eq!(
        BreadthFirst::new().solve(&map, &(0, 0), 120),
        Progress::OutOfBudget
    );
}

#[test]
fn a_frontier_and_a_tree_of_many_chunks_stay_in_order() {
    let roads = (1..10_000)
        .flat_map(|town| [(0, town, 1), (town, town + 10_000, 1)])
        .collect();
    let map = Roads {
        roads,
        goal: 19_000,
        time_limit: 9,
    };
    let plan = vec![Some(2 * 8_999), Some(2 * 8_999 + 1)];
    assert_eq!(
        BreadthFirst::new().solve(&map, &(0, 0), u64::MAX),
        Progress::Found(plan)
    );
}

#[test]
fn searches_stop_at_their_memory_limit() {
    let map = Roads::chain(500);
    assert_eq!(
        BreadthFirst::new()
            .memory_limit(999)
            .solve(&map, &(0, 0), 9_999),
        Progress::OutOfMemory
    );
    assert_eq!(
        UniformCost::new()
            .memory_limit(999)
            .solve(&map, &(0, 0), 9_999),
        Progress::OutOfMemory
    );
}
