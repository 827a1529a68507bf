//! The built-in agents, each composed of parts from the libraries.
//!
//! `yolobot`, `asimov` and `clmcts` are written anew from descriptions of the originals.

use cluster_search::{AnytimeAgent, BestSearch, ClusterAgent, Fifo, SkipBlockedMoves};
use gridgame::{GridGame, GridPuzzle, State};
use mcts::{GridMcts, Mcts};
use search_core::rand::RngExt;
use search_core::{
    AStar, Agent, BestFirst, BestFirstAgent, BreadthFirst, Fallback, FixedDice, Game,
    IteratedWidth, Planner, RandomAgent, Sim, Status, UniformCost, grid_features,
};

use crate::agents::roster::Roster;

/// How far the MCTS of GVGAI's agents looks ahead.
const SAMPLE_DEPTH: usize = 10;
/// A grid game lasts too long for a playout to reach its end.
const GRID_DEPTH: usize = 30;

pub fn built_in() -> Roster {
    let mut roster = Roster::default();
    roster.add(
        "cluster",
        "Cluster Search as in the thesis, breadth first from each record score",
        || FixedDice(ClusterAgent::new()),
    );
    roster.add(
        "cluster-best",
        "Cluster Search by novelty, which thinks on for a better win",
        || FixedDice(AnytimeAgent::new(BestSearch::for_grid())),
    );
    roster.add(
        "cluster-fifo",
        "Cluster Search with a single queue, by the letter of the thesis's section 5.1.4",
        || FixedDice(ClusterAgent::with_order(Fifo::default())),
    );
    roster.add(
        "yolobot",
        "YOLOBOT: best first, skipping the moves that it knows are blocked",
        yolobot,
    );
    roster.add(
        "asimov",
        "Asimov Conform: greedy for score, improving its win while it plays",
        asimov,
    );
    roster.add("clmcts", "GVGAI's sample closed-loop MCTS", clmcts);
    roster.add(
        "mcts",
        "Open-loop MCTS that keeps its tree from tick to tick",
        || Mcts::open_loop().max_depth(GRID_DEPTH),
    );
    roster.add(
        "general",
        "cluster-best in a puzzle, and otherwise MCTS that learns what objects do",
        || {
            Fallback::if_restless_or_random(
                AnytimeAgent::new(BestSearch::for_grid()),
                GridMcts::default(),
            )
        },
    );
    roster.add("bfs", "Breadth-first search for the shortest win", || {
        FixedDice(Planner::new(BreadthFirst::new()))
    });
    roster.add("ucs", "Uniform-cost search for the cheapest win", || {
        FixedDice(Planner::new(UniformCost::new()))
    });
    roster.add(
        "astar",
        "A*, by the distance to the nearest portal or object",
        || FixedDice(Planner::new(AStar::new(grid_features::distance_to_goal()))),
    );
    roster.add(
        "iw",
        "Iterated width: breadth first over the states that show something new",
        || FixedDice(Planner::new(IteratedWidth::new(grid_features::facts()))),
    );
    roster.add("random", "A random action in every tick", || RandomAgent);
    roster
}

fn yolobot() -> impl Agent<GridGame> {
    let rank = |sim: &mut Sim<'_, GridPuzzle>, state: &State, ticks: u32| {
        0.1 * f64::from(ticks) - sim.score(state, 0)
    };
    let search = BestFirst::with_pruning(rank, SkipBlockedMoves::default());
    Fallback::if_restless_or_random(
        BestFirstAgent::new(search).commit_after(0.75),
        GridMcts::default(),
    )
}

fn asimov() -> impl Agent<GridGame> {
    let rank = |sim: &mut Sim<'_, GridPuzzle>, state: &State, ticks: u32| {
        let win = f64::from(sim.status(state, 0) == Status::Won);
        let noise = 1e-3 * f64::from(sim.rng().random_range(0..8));
        -(1e6 * win + 100.0 * sim.score(state, 0) - 0.1 * f64::from(ticks) + noise)
    };
    let search = BestFirst::new(rank).fast_forward().cull_above(45_000);
    Fallback::if_restless(
        BestFirstAgent::new(search).improve_while_playing(),
        Mcts::open_loop().max_depth(SAMPLE_DEPTH).reuse_tree(false),
    )
}

pub fn clmcts<G: Game>() -> Mcts<G> {
    Mcts::closed_loop()
        .max_depth(SAMPLE_DEPTH)
        .reuse_tree(false)
        .prove(false)
}
