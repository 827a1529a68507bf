//! Clusters and the macros between them (4.1).

use petgraph::Direction::{Incoming, Outgoing};
use petgraph::graph::{DiGraph, Edge, EdgeIndex, Node, NodeIndex};
use petgraph::visit::EdgeRef;
use search_core::Puzzle;
use search_core::store::Arena;

use crate::Macro;
use crate::macros::Actions;

/// One point is worth this many actions (5.1.5).
const ACTIONS_A_POINT: f64 = 10.0;

/// A graph with this many links is no longer cheap to copy.
const MANY_LINKS: usize = 50_000;
const CHUNKS_SHED_AT_ONCE: usize = 12;
/// No room is set aside for more than this, whatever the memory limit.
const MOST_BYTES_RESERVED: usize = 2_000_000_000;

/// What a sequence of actions earns and takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub points: f64,
    pub length: usize,
}

impl Tally {
    /// The thesis prints `10 * points + steps`, but its text makes steps a cost.
    pub fn worth(self) -> f64 {
        ACTIONS_A_POINT * self.points - self.length as f64
    }
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            points: self.points + other.points,
            length: self.length + other.length,
        }
    }
}

pub(crate) struct Cluster<G: Puzzle, Target> {
    /// The first state to reach it. All its macros start here. It is dropped when no longer needed.
    pub entry: Option<G::State>,
    /// The link that led to `entry`. These links form a tree, whose paths were really played.
    pub entered_by: Option<EdgeIndex>,
    /// From the root to `entry`.
    pub tally: Tally,
    /// The macros not yet run, the next one last. `None` until they are learned.
    pub open_targets: Option<Vec<Macro<G::Action, Target>>>,
}

/// A macro that was run from its source's entry, and ended in another cluster.
pub(crate) struct Link<G: Puzzle, Target> {
    pub played: Actions<G::Action>,
    pub target: Target,
    pub points: f64,
    /// The key of the state that it ended in.
    pub arrival: G::Key,
}

impl<G: Puzzle, Target> Link<G, Target> {
    pub fn tally(&self) -> Tally {
        Tally {
            points: self.points,
            length: self.played.len(),
        }
    }
}

/// A cluster's successors are its outgoing edges, and its predecessors its incoming ones.
pub(crate) struct ClusterGraph<G: Puzzle, Target> {
    /// The shape alone. Were the contents in its vectors, one doubling could outlast a tick.
    graph: DiGraph<(), ()>,
    clusters: Arena<Cluster<G, Target>>,
    links: Arena<Link<G, Target>>,
    bytes: usize,
    /// The most actions that led to a cluster's entry.
    pub depth: usize,
}

impl<G: Puzzle, Target> ClusterGraph<G, Target> {
    pub fn new() -> Self {
        Self {
            graph: DiGraph::new(),
            clusters: Arena::new(),
            links: Arena::new(),
            bytes: 0,
            depth: 0,
        }
    }

    pub fn root(&self) -> Option<&G::State> {
        (!self.clusters.is_empty()).then(|| self.clusters[0].entry.as_ref())?
    }

    pub fn cluster_count(&self) -> usize {
        self.graph.node_count()
    }

    pub fn link_count(&self) -> usize {
        self.graph.edge_count()
    }

    /// False once [`shed`](Self::shed) has taken anything.
    pub fn is_whole(&self) -> bool {
        (self.clusters.len(), self.links.len()) == (self.cluster_count(), self.link_count())
    }

    /// Whether it takes more than `limit` bytes, or has run out of numbers.
    pub fn is_fuller_than(&self, limit: usize) -> bool {
        self.bytes > limit || self.link_count() >= u32::MAX as usize - 2
    }

    /// Once the graph is large, sets aside all the room that its shape can take within `limit`
    /// bytes, so that it is never copied again. Pages that stay unused cost nothing.
    pub fn prepare_to_grow(&mut self, limit: usize) {
        if self.link_count() == MANY_LINKS {
            let bytes = limit.min(MOST_BYTES_RESERVED);
            self.graph
                .reserve_nodes(bytes / size_of::<Cluster<G, Target>>());
            self.graph
                .reserve_edges(bytes / size_of::<Link<G, Target>>());
        }
    }

    pub fn add_cluster(&mut self, entry: G::State, state_bytes: usize, tally: Tally) -> NodeIndex {
        self.bytes += size_of::<(Node<()>, Cluster<G, Target>)>()
            + state_bytes.saturating_sub(size_of::<G::State>());
        self.depth = self.depth.max(tally.length);
        self.clusters.push(Cluster {
            entry: Some(entry),
            entered_by: None,
            tally,
            open_targets: None,
        });
        self.graph.add_node(())
    }

    pub fn add_link(&mut self, from: NodeIndex, to: NodeIndex, link: Link<G, Target>) -> EdgeIndex {
        self.bytes += size_of::<(Edge<()>, Link<G, Target>)>() + heap_bytes(&link.played);
        self.links.push(link);
        self.graph.add_edge(from, to, ())
    }

    /// Gives `cluster` its `macros`, the first to run first.
    pub fn open(&mut self, cluster: NodeIndex, mut macros: Vec<Macro<G::Action, Target>>) {
        self.bytes += macros.iter().map(macro_bytes).sum::<usize>();
        macros.reverse();
        self.clusters[cluster.index()].open_targets = Some(macros);
    }

    /// Takes the next macro of `cluster`.
    pub fn take_open_target(&mut self, cluster: NodeIndex) -> Option<Macro<G::Action, Target>> {
        let macros = self.clusters[cluster.index()].open_targets.as_mut()?;
        let next = macros.pop();
        if macros.is_empty() {
            macros.shrink_to_fit();
        }
        self.bytes -= next.as_ref().map_or(0, macro_bytes);
        next
    }

    /// Frees the state of a closed `cluster`, unless it is the root.
    pub fn drop_entry(&mut self, cluster: NodeIndex, state_bytes: impl FnOnce(&G::State) -> usize) {
        if let Some(entry) = self.clusters[cluster.index()]
            .entry
            .take_if(|_| cluster.index() > 0)
        {
            self.bytes -= state_bytes(&entry).saturating_sub(size_of::<G::State>());
        }
    }

    /// Gives back about a tick's worth of memory, and leaves the graph unusable. Returns false if
    /// so little is left that it can be dropped at once.
    pub fn shed(&mut self) -> bool {
        let is_large = self.links.len() > MANY_LINKS || self.graph.edge_count() > MANY_LINKS;
        if self.links.is_empty() {
            self.graph = DiGraph::new();
        }
        for _ in 0..CHUNKS_SHED_AT_ONCE {
            self.links.shed();
            if self.clusters.len() > self.links.len() / 4 {
                self.clusters.shed();
            }
        }
        is_large
    }

    pub fn set_entered_by(&mut self, cluster: NodeIndex, link: EdgeIndex) {
        self.clusters[cluster.index()].entered_by = Some(link);
    }

    pub fn cluster(&self, cluster: NodeIndex) -> &Cluster<G, Target> {
        &self.clusters[cluster.index()]
    }

    pub fn link(&self, link: EdgeIndex) -> &Link<G, Target> {
        &self.links[link.index()]
    }

    pub fn source_of(&self, link: EdgeIndex) -> NodeIndex {
        self.graph.raw_edges()[link.index()].source()
    }

    pub fn destination_of(&self, link: EdgeIndex) -> NodeIndex {
        self.graph.raw_edges()[link.index()].target()
    }

    pub fn links_into(&self, cluster: NodeIndex) -> impl Iterator<Item = EdgeIndex> {
        self.graph
            .edges_directed(cluster, Incoming)
            .map(|edge| edge.id())
    }

    pub fn links_out_of(&self, cluster: NodeIndex) -> impl Iterator<Item = EdgeIndex> {
        self.graph
            .edges_directed(cluster, Outgoing)
            .map(|edge| edge.id())
    }

    /// The tally of [`actions_through`](Self::actions_through) `link`.
    pub fn tally_through(&self, link: EdgeIndex) -> Tally {
        self.cluster(self.source_of(link)).tally + self.link(link).tally()
    }

    /// The links by which the source of `link` was first reached, and `link`, the last first.
    pub fn links_through(&self, link: EdgeIndex) -> impl Iterator<Item = EdgeIndex> {
        std::iter::successors(Some(link), |&link| {
            self.cluster(self.source_of(link)).entered_by
        })
    }

    /// The actions from the root to the entry of `link`'s source, and on along `link`.
    pub fn actions_through(&self, link: EdgeIndex) -> Vec<G::Action> {
        let mut actions: Vec<_> = self
            .links_through(link)
            .flat_map(|link| self.link(link).played.iter().rev().copied())
            .collect();
        actions.reverse();
        actions
    }
}

fn macro_bytes<Action, Target>(planned: &Macro<Action, Target>) -> usize {
    size_of_val(planned) + heap_bytes(&planned.actions)
}

fn heap_bytes<Action>(actions: &Actions<Action>) -> usize {
    if actions.spilled() {
        actions.capacity() * size_of::<Action>()
    } else {
        0
    }
}
