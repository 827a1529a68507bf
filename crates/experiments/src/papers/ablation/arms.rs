//! `cluster-best`, and the searches that differ from it in one part or two.

use cluster_search::{
    BestSearch, BreadthFirstMacros, ClusterSearch, Clustering, Fifo, FloodMacros, GridMacros,
    MacroLearner, Novelty, ObjectLayout, Regions,
};
use gridgame::GridPuzzle;
use search_core::Search;

type AnySearch = Box<dyn Search<GridPuzzle>>;

pub struct Arm {
    pub name: &'static str,
    pub make: fn() -> AnySearch,
}

pub const WHOLE: usize = 0;
pub const WITHOUT_CLUSTERS: usize = 1;

pub const ARMS: [Arm; 10] = [
    Arm {
        name: "cluster-best",
        make: || Box::new(BestSearch::for_grid()),
    },
    Arm {
        name: "no clusters and no macros",
        make: || by_novelty(Regions::exact(), FloodMacros::exact()),
    },
    Arm {
        name: "macros but no clusters",
        make: || by_novelty(Regions::exact(), FloodMacros::new()),
    },
    Arm {
        name: "clusters without regions",
        make: || by_novelty(ObjectLayout, FloodMacros::new()),
    },
    Arm {
        name: "FIFO order",
        make: || Box::new(BestSearch::for_grid().cluster_order(Fifo::default())),
    },
    Arm {
        name: "FIFO order and no clusters",
        make: || Box::new(ClusterSearch::new(Regions::exact(), FloodMacros::exact()).live_paths()),
    },
    Arm {
        name: "macros by A*",
        make: || by_novelty(Regions::default(), GridMacros::new()),
    },
    Arm {
        name: "macros by breadth first",
        make: || by_novelty(Regions::default(), BreadthFirstMacros::new()),
    },
    Arm {
        name: "backward search",
        make: || Box::new(BestSearch::for_grid().backward_steps(100_000)),
    },
    Arm {
        name: "the path first found",
        make: || Box::new(BestSearch::for_grid().backward_steps(0)),
    },
];

fn by_novelty(
    clustering: impl Clustering<GridPuzzle> + 'static,
    learner: impl MacroLearner<GridPuzzle> + 'static,
) -> AnySearch {
    let search = ClusterSearch::new(clustering, learner).cluster_order(Novelty::default());
    Box::new(
        search
            .live_paths()
            .memory_limit(BestSearch::<GridPuzzle>::MEMORY_LIMIT),
    )
}
