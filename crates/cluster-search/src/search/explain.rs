//! Shows a person what the search has done.

use std::collections::BTreeSet;
use std::fmt::Debug;

use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, NodeIndex};
use search_core::{Explanation, Puzzle};

use super::ClusterSearch;
use crate::{ClusterOrder, Clustering, MacroLearner, MacroOrder};

/// A label shows this many runs of equal actions, the last ones.
const RUNS_SHOWN: usize = 6;

impl<G, C, L, O, M> ClusterSearch<G, C, L, O, M>
where
    G: Puzzle,
    C: Clustering<G>,
    L: MacroLearner<G>,
    O: ClusterOrder<G>,
    M: MacroOrder<G, L::Target>,
{
    /// The clusters found, the most actions that led to one, the best plan as it was first played,
    /// and what the learner knows of each type.
    pub fn explain(&self) -> Explanation<G::Action> {
        let mut explanation = Explanation::default();
        explanation.nodes = Some(self.work.graph.cluster_count() as u64);
        explanation.depth = u32::try_from(self.work.graph.depth).ok();
        explanation.best_line = self.unrefined_plan();
        explanation.types = self.learner.describe_types();
        explanation
    }

    /// The cluster graph in Graphviz's DOT language, under a `title` that stays plain text.
    ///
    /// It shows the first `max_clusters` clusters and those of the best plan, and says how many
    /// there are in all. The best plan is bold, and its win has a double border.
    ///
    /// ```
    /// use cluster_search::BestSearch;
    /// use search_core::{AsPuzzle, Search};
    ///
    /// let game = gridgame::builtin::GAMES[0].load(0)?;
    /// let mut search = BestSearch::for_grid();
    /// search.solve(game.as_puzzle(), game.start_state(), 10_000);
    /// assert!(search.to_dot("level 0", 50).starts_with("digraph {"));
    /// # Ok::<(), gridgame::Error>(())
    /// ```
    pub fn to_dot(&self, title: &str, max_clusters: usize) -> String {
        let (graph, best) = (&self.work.graph, self.work.best);
        let count = if graph.is_whole() {
            graph.cluster_count()
        } else {
            0
        };
        let plan: BTreeSet<_> = best
            .link
            .iter()
            .flat_map(|&it| graph.links_through(it))
            .collect();
        let on_plan = plan
            .iter()
            .flat_map(|&it| [graph.source_of(it), graph.destination_of(it)]);
        let first = (0..count.min(max_clusters)).map(NodeIndex::new);
        let clusters = Vec::from_iter(first.chain(on_plan).collect::<BTreeSet<_>>());

        let mut shown = DiGraph::new();
        for &cluster in &clusters {
            shown.add_node(cluster);
        }
        for (from, &cluster) in clusters.iter().enumerate() {
            for link in graph.links_out_of(cluster) {
                if let Ok(to) = clusters.binary_search(&graph.destination_of(link)) {
                    shown.add_edge(NodeIndex::new(from), NodeIndex::new(to), link);
                }
            }
        }
        let win = best
            .link
            .filter(|_| best.wins)
            .map(|it| graph.destination_of(it));
        let body = format!(
            "{:?}",
            Dot::with_attr_getters(
                &shown,
                &[
                    Config::NodeNoLabel,
                    Config::EdgeNoLabel,
                    Config::GraphContentOnly
                ],
                &|_, edge| {
                    let bold = if plan.contains(edge.weight()) {
                        " penwidth=3"
                    } else {
                        ""
                    };
                    format!(
                        "label={}{bold}",
                        quoted(&abridged(&graph.link(*edge.weight()).played))
                    )
                },
                &|_, (_, &cluster)| {
                    let tally = graph.cluster(cluster).tally;
                    let label = format!(
                        "cluster {}\npoints: {}\nactions: {}",
                        cluster.index(),
                        tally.points,
                        tally.length
                    );
                    let border = if win == Some(cluster) {
                        " peripheries=2"
                    } else {
                        ""
                    };
                    format!("label={}{border}", quoted(&label))
                },
            )
        );
        let caption = quoted(&format!("{title}\n{} of {count} clusters", clusters.len()));
        format!(
            "digraph {{\n    label={caption}\n    labelloc=t\n    node [ shape=box ]\n{body}}}\n"
        )
    }
}

/// Such as `Up*3 Left`.
fn abridged<Action: Debug + Eq>(actions: &[Action]) -> String {
    let runs = actions.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => format!("{:?}", run[0]),
        count => format!("{:?}*{count}", run[0]),
    });
    let mut runs: Vec<_> = runs.collect();
    if runs.len() > RUNS_SHOWN {
        runs.splice(..runs.len() - RUNS_SHOWN, ["...".to_owned()]);
    }
    runs.join(" ")
}

/// A DOT string. Graphviz reads both backslashes and HTML entities in a label.
fn quoted(text: &str) -> String {
    let text = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;");
    format!(
        "\"{}\"",
        text.replace('\n', "\\n").replace(char::is_control, " ")
    )
}
