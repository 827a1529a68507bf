//! The built-in agents, by what they need of a game. A new agent is one entry here.
//!
//! `yolobot`, `asimov` and `clmcts` are written anew from descriptions of the originals.

use std::f64::consts::SQRT_2;
use std::path::Path;

use cluster_search::{AnytimeAgent, BestSearch, ClusterAgent, Fifo, SeenAsGrid, SkipBlockedMoves};
use ilp_lite::daifugo::{Computer, Daifugo, Planner as CardPlanner, Rulebook};
use mask_tree_ga::{Board, MnkGame, Tree};
use mcts::baselines::{Olets, OneStepLookAhead, RandomSearch, Rhea};
use mcts::{GridMcts, GridPlanner, Mcts, Uct, Watchable};
use search_core::input::Source;
use search_core::rand::RngExt;
use search_core::{
    AStar, Agent, AsPuzzle, BestFirst, BestFirstAgent, BreadthFirst, Fallback, FixedDice, Game,
    Planner, RandomAgent, Sim, Status, UniformCost, grid_features,
};

use super::Capability::{self, Grid, PerfectInformation, Puzzle};
use super::{AgentEntry, Settings};
use crate::Error;

/// How far the MCTS of GVGAI's agents looks ahead.
const SAMPLE_DEPTH: usize = 10;
/// A grid game lasts too long for a playout to reach its end.
const GRID_DEPTH: usize = 30;
/// The share of the ticks in which `general` tries its planner on a puzzle that is not solved.
const SECOND_TRY: f64 = 0.4;
/// More make a graph that nobody can read.
const CLUSTERS_DRAWN: usize = 200;
const MAX_DEPTH: usize = 1_000_000;
const MAX_SEQUENCE: usize = 10_000;
const MAX_RULES_BYTES: usize = 128 << 20;

/// A grid game for one player, as the agents of the thesis need it.
pub trait GridPuzzle: AsPuzzle<Puzzle: SeenAsGrid + 'static> + Watchable + 'static {}

impl<G: AsPuzzle<Puzzle: SeenAsGrid + 'static> + Watchable + 'static> GridPuzzle for G {}

pub fn for_grids<G: GridPuzzle>() -> Vec<AgentEntry> {
    let agent = |name, summary| AgentEntry::new(name, summary).needs(&[Puzzle, Grid]);
    vec![
        agent(
            "cluster",
            "Cluster Search as in the thesis, breadth first from each record score",
        )
        .plays_with_graph::<G, _>(
            |_| FixedDice(ClusterAgent::new()),
            |agent, title| agent.0.search().to_dot(title, CLUSTERS_DRAWN),
        ),
        agent(
            "cluster-best",
            "Cluster Search by novelty, which thinks on for a better win",
        )
        .revision(2)
        .plays_with_graph::<G, _>(
            |_| FixedDice(AnytimeAgent::new(BestSearch::for_grid())),
            |agent, title| agent.0.search().to_dot(title, CLUSTERS_DRAWN),
        ),
        agent(
            "cluster-fifo",
            "Cluster Search with a single queue, by the letter of the thesis's section 5.1.4",
        )
        .plays_with_graph::<G, _>(
            |_| FixedDice(ClusterAgent::with_order(Fifo::default())),
            |agent, title| agent.0.search().to_dot(title, CLUSTERS_DRAWN),
        ),
        agent(
            "general",
            "cluster-best in a puzzle, and otherwise a planner that learns what objects do",
        )
        .needs(&[Grid])
        .revision(2)
        .setting_in(
            "horizon",
            GridPlanner::<G>::DEFAULT_HORIZON,
            1..=1_000,
            "The ticks that a line of play has to survive to count as safe",
        )
        .setting_in(
            "caution",
            GridPlanner::<G>::DEFAULT_CAUTION,
            0.0..=1e6,
            "What a certain loss in the next ticks costs, in points",
        )
        .plays::<G, _>(general),
        agent(
            "yolobot",
            "YOLOBOT: best first, skipping the moves that it knows are blocked",
        )
        .setting_in(
            "commit",
            0.75,
            0.0..=1.0,
            "The share of the ticks after which it plays its best score",
        )
        .plays::<G, _>(yolobot),
        agent(
            "astar",
            "A*, by the distance to the nearest portal or object",
        )
        .plays::<G, _>(|_| FixedDice(Planner::new(AStar::new(grid_features::distance_to_goal())))),
        agent(
            "iw",
            "Iterated width: breadth first over the states that show something new",
        )
        .plays::<G, _>(|_| FixedDice(Planner::new(grid_features::iterated_width()))),
    ]
}

pub fn for_puzzles<G: AsPuzzle<Puzzle: 'static> + 'static>() -> Vec<AgentEntry> {
    let agent = |name, summary| AgentEntry::new(name, summary).needs(&[Puzzle]);
    vec![
        agent(
            "asimov",
            "Asimov Conform: greedy for score, improving its win while it plays",
        )
        .setting_in(
            "queue",
            45_000,
            2..=1_000_000_000,
            "Drops the worse half of a longer queue",
        )
        .plays::<G, _>(asimov),
        agent("bfs", "Breadth-first search for the shortest win")
            .plays::<G, _>(|_| FixedDice(Planner::new(BreadthFirst::new()))),
        agent("ucs", "Uniform-cost search for the cheapest win")
            .plays::<G, _>(|_| FixedDice(Planner::new(UniformCost::new()))),
    ]
}

/// `offered` tells `mcts` which of its forms suits the game.
pub fn for_any_game<G: Game + 'static>(offered: &[Capability]) -> Vec<AgentEntry> {
    let (is_grid, is_certain) = (
        offered.contains(&Grid),
        offered.contains(&PerfectInformation),
    );
    vec![
        AgentEntry::new(
            "mcts",
            "MCTS that keeps its tree from tick to tick, and proves wins in board games",
        )
        .setting_in(
            "depth",
            GRID_DEPTH,
            1..=MAX_DEPTH,
            "Actions in a playout. Off the grid, the default is 1000",
        )
        .setting_in("c", SQRT_2, 0.0..=1e6, "UCT's exploration constant")
        .setting("reuse", true, "Whether it keeps its tree")
        .plays::<G, _>(move |settings| mcts(settings, is_grid, is_certain)),
        AgentEntry::new("clmcts", "GVGAI's sample closed-loop MCTS")
            .setting_in("depth", SAMPLE_DEPTH, 1..=MAX_DEPTH, "Actions in a playout")
            .setting_in("c", SQRT_2, 0.0..=1e6, "UCT's exploration constant")
            .plays::<G, _>(clmcts),
        AgentEntry::new(
            "olets",
            "Open-loop expectimax tree search, which won GVGAI 2014",
        )
        .setting_in("depth", 100, 1..=MAX_DEPTH, "The most actions in a line")
        .setting_in("c", SQRT_2, 0.0..=1e6, "The exploration constant")
        .plays::<G, _>(|it| {
            Olets::default()
                .max_depth(it.get("depth"))
                .exploration(it.get("c"))
        }),
        AgentEntry::new("rhea", "Rolling-horizon evolution of action sequences")
            .setting_in(
                "population",
                10,
                2..=MAX_SEQUENCE,
                "Sequences in a generation",
            )
            .setting_in("length", 10, 1..=MAX_SEQUENCE, "Actions in a sequence")
            .setting(
                "shift",
                false,
                "Whether a tick starts from the last one's sequences",
            )
            .plays::<G, _>(|it| {
                Rhea::default()
                    .population(it.get("population"))
                    .length(it.get("length"))
                    .shift_buffer(it.get("shift"))
            }),
        AgentEntry::new(
            "rs",
            "Random search: the best of many random action sequences",
        )
        .setting_in("length", 10, 1..=MAX_SEQUENCE, "Actions in a sequence")
        .plays::<G, _>(|it| RandomSearch::default().length(it.get("length"))),
        AgentEntry::new("osla", "One-step look-ahead")
            .plays::<G, _>(|_| OneStepLookAhead::default()),
        AgentEntry::new("random", "A random action in every tick").plays::<G, _>(|_| RandomAgent),
    ]
}

pub fn for_one_game() -> Vec<AgentEntry> {
    vec![
        super::model::entry(),
        AgentEntry::new("tree", "A mask tree, as `evolve` writes it")
            .file(|path| Ok(Tree::parse_for(&Source::read(path)?, Board::TIC_TAC_TOE)?))
            .plays::<MnkGame, _>(|settings| settings.file::<Tree>().clone()),
        AgentEntry::new(
            "rules",
            "Looks ahead in the rules that `daifugo learn` wrote",
        )
        .revision(2)
        .file(read_rulebook)
        .plays::<Daifugo, _>(|it| CardPlanner::new(it.file::<Rulebook>().rules(), it.budget())),
        AgentEntry::new(
            "scan",
            "The paper's player: its weakest card that the learned rules allow",
        )
        .file(read_rulebook)
        .plays::<Daifugo, _>(|settings| Computer::proving(settings.file())),
    ]
}

pub fn read_rulebook(path: &Path) -> Result<Rulebook, Error> {
    Ok(Rulebook::parse(&Source::read_up_to(
        path,
        MAX_RULES_BYTES,
    )?)?)
}

fn general<G: GridPuzzle>(settings: &Settings) -> impl Agent<G> + use<G> {
    let planner = GridPlanner::default()
        .horizon(settings.get("horizon"))
        .caution(settings.get("caution"));
    Fallback::if_restless_or_random(AnytimeAgent::new(BestSearch::for_grid()), planner)
        .reserve(SECOND_TRY)
}

fn yolobot<G: GridPuzzle>(settings: &Settings) -> impl Agent<G> + use<G> {
    let rank = |sim: &mut Sim<'_, G::Puzzle>, state: &G::State, ticks: u32| {
        0.1 * f64::from(ticks) - sim.score(state, 0)
    };
    let search = BestFirst::with_pruning(rank, SkipBlockedMoves::default());
    Fallback::if_restless_or_random(
        BestFirstAgent::new(search).commit_after(settings.get("commit")),
        GridMcts::default(),
    )
}

fn asimov<G: AsPuzzle>(settings: &Settings) -> impl Agent<G> + use<G> {
    let rank = |sim: &mut Sim<'_, G::Puzzle>, state: &G::State, ticks: u32| {
        let win = f64::from(sim.status(state, 0) == Status::Won);
        let noise = 1e-3 * f64::from(sim.rng().random_range(0..8));
        -(1e6 * win + 100.0 * sim.score(state, 0) - 0.1 * f64::from(ticks) + noise)
    };
    let search = BestFirst::new(rank)
        .fast_forward()
        .cull_above(settings.get("queue"));
    Fallback::if_restless(
        BestFirstAgent::new(search).improve_while_playing(),
        Mcts::open_loop().max_depth(SAMPLE_DEPTH).reuse_tree(false),
    )
}

fn mcts<G: Game>(settings: &Settings, is_grid: bool, is_certain: bool) -> Mcts<G> {
    let search = if is_certain {
        Mcts::closed_loop()
    } else {
        Mcts::open_loop()
    };
    let search = search
        .tree_policy(Uct::new(settings.get("c")))
        .reuse_tree(settings.get("reuse"));
    if is_grid || settings.is_given("depth") {
        return search.max_depth(settings.get("depth"));
    }
    search
}

fn clmcts<G: Game>(settings: &Settings) -> Mcts<G> {
    Mcts::closed_loop()
        .tree_policy(Uct::new(settings.get("c")))
        .max_depth(settings.get("depth"))
        .reuse_tree(false)
        .prove(false)
}
