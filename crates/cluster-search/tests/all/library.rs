use std::cell::RefCell;

use cluster_search::{
    BreadthFirstMacros, ClusterSearch, Clustering, GridMacros, LowestFirst, Macro, MacroLearner,
    MacroOrder, ObjectLayout, ShortestFirst,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::rand::SeedableRng;
use search_core::{
    AsPuzzle, BreadthFirst, Budget, Game, OutOfBudget, Progress, Search, Sim, Simulator, Status,
};

use crate::agent::level_of;
use crate::errands::{Errands, Move, STREET, Walker};

fn shops_done(walker: &Walker) -> u8 {
    walker.done
}

fn found<A: std::fmt::Debug>(progress: Progress<A>) -> Vec<A> {
    let Progress::Found(plan) = progress else {
        panic!("{progress:?}")
    };
    plan
}

fn end_of<G: Game>(game: &G, plan: &[G::Action]) -> (Status, f64) {
    let mut dice = G::Dice::seed_from_u64(0);
    let mut state = game.start(&mut dice);
    plan.iter()
        .for_each(|&action| game.apply(&mut state, action, &mut dice));
    (game.status(&state, 0), game.score(&state, 0))
}

/// All that `search` reports, with `steps` a tick.
fn reports<G: Game>(game: &G, mut search: impl Search<G>, steps: u64) -> Vec<Progress<G::Action>> {
    let mut simulator = Simulator::new(game, Budget::steps_with_first(steps, steps), 0);
    search.begin(
        &game.start(&mut G::Dice::seed_from_u64(0)),
        &simulator.next_tick(),
    );
    let ticks = std::iter::repeat_with(|| search.resume(&mut simulator.next_tick()));
    ticks
        .filter(|progress| *progress != Progress::OutOfBudget)
        .take_while(|progress| *progress != Progress::Exhausted)
        .collect()
}

/// Notes the cluster of each call to learn, and of each to relearn.
struct Noting<'a>(BreadthFirstMacros<Errands>, &'a RefCell<[Vec<u8>; 2]>);

impl MacroLearner<Errands> for Noting<'_> {
    type Target = Walker;

    fn learn(
        &mut self,
        sim: &mut Sim<'_, Errands>,
        clustering: &mut impl Clustering<Errands>,
        from: &Walker,
    ) -> Result<Vec<Macro<Move, Walker>>, OutOfBudget> {
        self.1.borrow_mut()[0].push(from.done);
        self.0.learn(sim, clustering, from)
    }

    fn relearn(
        &mut self,
        sim: &mut Sim<'_, Errands>,
        clustering: &mut impl Clustering<Errands>,
        from: &Walker,
        target: &Walker,
    ) -> Result<Option<Macro<Move, Walker>>, OutOfBudget> {
        self.1.borrow_mut()[1].push(from.done);
        self.0.relearn(sim, clustering, from, target)
    }
}

struct LongestFirst;

impl MacroOrder<Errands, Walker> for LongestFirst {
    fn sort(&mut self, _: &Sim<'_, Errands>, _: &Walker, macros: &mut [Macro<Move, Walker>]) {
        macros.sort_by_key(|planned| std::cmp::Reverse(planned.actions().len()));
    }
}

fn errands() -> impl Strategy<Value = Errands> {
    (0..STREET, prop::collection::vec(0..STREET, 0..6))
        .prop_map(|(start, shops)| Errands { start, shops })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The first win comes by one of the last shops, and the graph holds every way to that one.
    #[test]
    fn the_backward_search_finds_the_shortest_plan_in_the_graph(game in errands()) {
        let search = ClusterSearch::new(shops_done, BreadthFirstMacros::new());
        let plan = found(search.macro_order(LongestFirst).solve(&game, &game.root(), u64::MAX));
        prop_assert_eq!(end_of(&game, &plan).0, Status::Won);

        let mut fewest = 0;
        if let Some(&Move::Call(last)) = plan.last() {
            let mut others = game.shops.clone();
            let finish = others.remove(last);
            let (low, high) = (others.iter().min().unwrap_or(&finish), others.iter().max().unwrap_or(&finish));
            let tour = |first: u8, second: u8| game.start.abs_diff(first) + first.abs_diff(second) + second.abs_diff(finish);
            fewest = usize::from(tour(*low, *high).min(tour(*high, *low))) + game.shops.len();
        }
        prop_assert_eq!(plan.len(), fewest);
    }

    #[test]
    fn pausing_at_every_step_changes_nothing(game in errands()) {
        let search = || ClusterSearch::new(shops_done, BreadthFirstMacros::new()).backward_steps(300);
        prop_assert_eq!(reports(&game, search(), 1), reports(&game, search(), u64::MAX));
    }
}

fn four_shops() -> Errands {
    Errands {
        start: 5,
        shops: vec![0, 4, 7, 11],
    }
}

#[test]
fn macros_are_learned_once_a_cluster_and_relearned_only_in_the_backward_search() {
    let game = four_shops();
    let search_with = |backward_steps| {
        let calls = RefCell::default();
        let mut search = ClusterSearch::new(shops_done, Noting(BreadthFirstMacros::new(), &calls))
            .backward_steps(backward_steps);
        let length = found(search.solve(&game, &game.root(), u64::MAX)).len();
        assert_eq!(search.statistics().clusters, 16);
        (length, calls.take())
    };
    let (first_length, [mut learned, relearned]) = search_with(0);
    assert!(learned.is_sorted_by_key(|done| done.count_ones()) && relearned.is_empty());
    learned.sort_unstable();
    assert!(
        learned.len() == 12 && learned.is_sorted_by(|a, b| a < b),
        "{learned:?}"
    );

    let (best_length, [_, relearned]) = search_with(100_000);
    assert!(best_length < first_length && !relearned.is_empty());
    // The first win ends at shop 0: six steps out, eleven back and four calls.
    assert_eq!(best_length, 21);
}

#[test]
fn the_orders_of_clusters_and_of_macros_are_pluggable() {
    let game = four_shops();
    let depth_first = || {
        let order = LowestFirst::new(|_, cluster| std::cmp::Reverse(cluster.depth));
        ClusterSearch::new(shops_done, BreadthFirstMacros::new())
            .cluster_order(order)
            .backward_steps(0)
    };
    let calls = |plan: Vec<Move>| {
        plan.into_iter()
            .filter(|action| matches!(action, Move::Call(_)))
            .collect::<Vec<_>>()
    };

    let mut nearest = depth_first().macro_order(ShortestFirst);
    assert_eq!(
        calls(found(nearest.solve(&game, &game.root(), u64::MAX))),
        [1, 2, 3, 0].map(Move::Call)
    );
    assert_eq!(nearest.statistics().macros, 4);
    let mut furthest = depth_first().macro_order(LongestFirst);
    assert_eq!(
        calls(found(furthest.solve(&game, &game.root(), u64::MAX))),
        [3, 0, 2, 1].map(Move::Call)
    );
}

#[test]
fn the_search_tells_why_it_stopped() {
    let search = || ClusterSearch::new(shops_done, BreadthFirstMacros::new());
    let closed_shop = Errands {
        start: 0,
        shops: vec![3, STREET],
    };
    assert_eq!(
        search().solve(&closed_shop, &closed_shop.root(), 1_000),
        Progress::Exhausted
    );
    assert_eq!(
        search().solve(&closed_shop, &closed_shop.root(), 10),
        Progress::OutOfBudget
    );
    assert_eq!(
        search()
            .memory_limit(500)
            .solve(&four_shops(), &four_shops().root(), 1_000),
        Progress::OutOfMemory
    );
}

#[test]
fn each_report_is_a_win_that_scores_more_however_the_ticks_fall() {
    let game = level_of("rink", "wwwwwwwwww\nw*.A.s.xfw\nw*.....www\nwwwwwwwwww");
    let game = game.as_puzzle();
    let all = reports(
        game,
        ClusterSearch::new(ObjectLayout, GridMacros::new()),
        u64::MAX,
    );
    assert_eq!(
        reports(game, ClusterSearch::new(ObjectLayout, GridMacros::new()), 1),
        all
    );
    let ends: Vec<_> = all
        .into_iter()
        .map(|progress| end_of(game, &found(progress)))
        .collect();
    assert_eq!(ends, [11.0, 12.0, 13.0].map(|score| (Status::Won, score)));
}

/// The parcel must go right, so that the avatar can get round it, and then back to where it was.
#[test]
fn clustering_by_objects_alone_is_incomplete_as_published() {
    let game = level_of("depot", "wwwwwwww\nwwww...w\nwoAp...w\nwwwwwwww");
    let (game, start) = (game.as_puzzle(), game.start_state());
    assert!(matches!(
        BreadthFirst::new().solve(game, start, 9_999),
        Progress::Found(_)
    ));
    assert_eq!(
        ClusterSearch::new(ObjectLayout, GridMacros::new()).solve(game, start, 9_999),
        Progress::Exhausted
    );
}
