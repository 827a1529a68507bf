//! The backward search for the best path through the cluster graph (4.4).
//!
//! A link was learned from its cluster's entry. A path that comes in by another link stands
//! elsewhere in the cluster, and needs the macro relearned from there. So the search runs over
//! links: it keeps, for each, the best known *suffix* from the state where that link arrives.
//! The way by which a link was first reached, the link and its suffix make a whole plan, so the
//! search can stop at any time. It takes the most promising plan first.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use petgraph::graph::EdgeIndex;
use search_core::store::ShardedMap;
use search_core::{OutOfBudget, Puzzle, Sim, Status};

use crate::graph::{ClusterGraph, Tally};
use crate::macros::Actions;
use crate::{Clustering, Macro, MacroLearner, Run};

/// A way to the goal from where `link` arrives: `actions`, then the suffix numbered `rest`.
struct Suffix<Action> {
    link: EdgeIndex,
    actions: Actions<Action>,
    rest: Option<usize>,
    tally: Tally,
}

/// A candidate that comes by `link` and goes on with the link of the suffix numbered `rest`.
#[derive(Clone, Copy)]
struct Splice {
    /// The whole plan's worth, if the relearned macro is as good as the known one.
    promise: f64,
    link: EdgeIndex,
    rest: usize,
}

enum Stage<G: Puzzle, Target> {
    Choosing,
    /// Replaying the splice's link, because the graph keeps no state but a cluster's entry.
    Arriving(Splice),
    Relearning(Splice),
    /// Running the relearned macro from this state.
    Trying(Splice, G::State, Macro<G::Action, Target>),
    /// Replaying the best plan, because keys that were taken as equal may have collided.
    Verifying(Vec<G::Action>),
}

pub(crate) struct BackwardSearch<G: Puzzle, Target> {
    suffixes: Vec<Suffix<G::Action>>,
    worth_after: ShardedMap<EdgeIndex, f64>,
    splices: BinaryHeap<Splice>,
    /// The worth of the best whole plan, and its suffix unless it is the plan we began with.
    best: (f64, Option<usize>),
    must_win: bool,
    /// Each step and each splice takes one.
    effort_left: u64,
    stage: Stage<G, Target>,
    run: Run<G>,
}

impl<G: Puzzle, Target: Clone> BackwardSearch<G, Target> {
    /// Looks for a better way into the cluster where `last_link` ends.
    pub fn new(
        graph: &ClusterGraph<G, Target>,
        root: &G::State,
        last_link: EdgeIndex,
        must_win: bool,
        effort: u64,
    ) -> Self {
        let goal = graph.destination_of(last_link);
        let mut search = Self {
            suffixes: Vec::new(),
            worth_after: ShardedMap::new(),
            splices: BinaryHeap::new(),
            best: (graph.tally_through(last_link).worth(), None),
            must_win,
            effort_left: effort,
            stage: Stage::Choosing,
            run: Run::new(root),
        };
        for link in graph.links_into(goal).filter(|_| effort > 0) {
            search.offer(
                graph,
                Suffix {
                    link,
                    actions: Actions::new(),
                    rest: None,
                    tally: Tally::default(),
                },
            );
        }
        search
    }

    /// A better plan than the one it began with, if it finds one.
    pub fn resume(
        &mut self,
        sim: &mut Sim<'_, G>,
        graph: &ClusterGraph<G, Target>,
        clustering: &mut impl Clustering<G>,
        learner: &mut impl MacroLearner<G, Target = Target>,
    ) -> Result<Option<Vec<G::Action>>, OutOfBudget> {
        while !matches!(self.stage, Stage::Verifying(_)) {
            let steps_before = sim.steps();
            let advanced = self.advance(sim, graph, clustering, learner);
            self.effort_left = self.effort_left.saturating_sub(sim.steps() - steps_before);
            advanced?;
        }
        let (Stage::Verifying(plan), Some(root), (worth, Some(_))) =
            (&mut self.stage, graph.root(), self.best)
        else {
            return Ok(None);
        };
        self.run.play_rest_of(sim, plan)?;
        let expected = if self.must_win {
            Status::Won
        } else {
            Status::Playing
        };
        let replayed = self.tally_of_run(sim, root);
        let holds = sim.status(self.run.state(), 0) == expected && replayed.worth() >= worth - 1e-6;
        Ok(holds.then(|| self.run.played().to_vec()))
    }

    /// Finishes the present stage.
    fn advance(
        &mut self,
        sim: &mut Sim<'_, G>,
        graph: &ClusterGraph<G, Target>,
        clustering: &mut impl Clustering<G>,
        learner: &mut impl MacroLearner<G, Target = Target>,
    ) -> Result<(), OutOfBudget> {
        self.stage = match &self.stage {
            Stage::Choosing => {
                sim.check_budget()?;
                self.choose(sim, graph)
            }
            &Stage::Arriving(splice) => {
                self.run
                    .play_rest_of(sim, &graph.link(splice.link).played)?;
                Stage::Relearning(splice)
            }
            &Stage::Relearning(splice) => {
                let target = &graph.link(self.suffixes[splice.rest].link).target;
                let relearned = learner.relearn(sim, clustering, self.run.state(), target)?;
                let arrival = self.run.state().clone();
                self.run.restart(&arrival);
                relearned.map_or(Stage::Choosing, |planned| {
                    Stage::Trying(splice, arrival, planned)
                })
            }
            Stage::Trying(splice, arrival, planned) => {
                learner.run(sim, arrival, planned, &mut self.run)?;
                if sim.key(self.run.state()) == graph.link(self.suffixes[splice.rest].link).arrival
                {
                    self.join(
                        graph,
                        *splice,
                        self.run.played().into(),
                        self.tally_of_run(sim, arrival),
                    );
                }
                Stage::Choosing
            }
            Stage::Verifying(_) => return Ok(()),
        };
        Ok(())
    }

    fn choose(&mut self, sim: &Sim<'_, G>, graph: &ClusterGraph<G, Target>) -> Stage<G, Target> {
        let Some(splice) = self.splices.pop().filter(|_| self.effort_left > 0) else {
            graph.root().inspect(|root| self.run.restart(root));
            return Stage::Verifying(
                self.best
                    .1
                    .map(|suffix| self.whole_plan(graph, suffix))
                    .unwrap_or_default(),
            );
        };
        self.effort_left -= 1;
        let rest = &self.suffixes[splice.rest];
        if self.worth_after.get(&rest.link) > Some(&rest.tally.worth()) {
            return Stage::Choosing;
        }
        let ends = [
            graph.source_of(splice.link),
            graph.destination_of(splice.link),
        ];
        let [Some(source), Some(entry)] = ends.map(|end| graph.cluster(end).entry.as_ref()) else {
            return Stage::Choosing;
        };
        if graph.link(splice.link).arrival == sim.key(entry) {
            let known = graph.link(rest.link);
            self.join(graph, splice, known.played.clone(), known.tally());
            return Stage::Choosing;
        }
        self.run.restart(source);
        Stage::Arriving(splice)
    }

    fn join(
        &mut self,
        graph: &ClusterGraph<G, Target>,
        splice: Splice,
        actions: Actions<G::Action>,
        tally: Tally,
    ) {
        let tally = tally + self.suffixes[splice.rest].tally;
        self.offer(
            graph,
            Suffix {
                link: splice.link,
                actions,
                rest: Some(splice.rest),
                tally,
            },
        );
    }

    /// Keeps `suffix` if it is the best for its link, and queues the links that lead to that one.
    fn offer(&mut self, graph: &ClusterGraph<G, Target>, suffix: Suffix<G::Action>) {
        if self.worth_after.get(&suffix.link) >= Some(&suffix.tally.worth()) {
            return;
        }
        self.worth_after.insert(suffix.link, suffix.tally.worth());
        let number = self.suffixes.len();
        let worth = (graph.tally_through(suffix.link) + suffix.tally).worth();
        if worth > self.best.0 {
            self.best = (worth, Some(number));
        }
        let onwards = graph.link(suffix.link).tally() + suffix.tally;
        for link in graph.links_into(graph.source_of(suffix.link)) {
            self.splices.push(Splice {
                promise: (graph.tally_through(link) + onwards).worth(),
                link,
                rest: number,
            });
        }
        self.suffixes.push(suffix);
    }

    fn whole_plan(&self, graph: &ClusterGraph<G, Target>, suffix: usize) -> Vec<G::Action> {
        let mut plan = graph.actions_through(self.suffixes[suffix].link);
        for suffix in std::iter::successors(Some(suffix), |&suffix| self.suffixes[suffix].rest) {
            plan.extend_from_slice(&self.suffixes[suffix].actions);
        }
        plan
    }

    fn tally_of_run(&self, sim: &Sim<'_, G>, start: &G::State) -> Tally {
        Tally {
            points: sim.score(self.run.state(), 0) - sim.score(start, 0),
            length: self.run.played().len(),
        }
    }
}

impl Ord for Splice {
    fn cmp(&self, other: &Self) -> Ordering {
        let tie_break = |splice: &Self| (splice.rest, Reverse(splice.link));
        self.promise
            .total_cmp(&other.promise)
            .then_with(|| tie_break(self).cmp(&tie_break(other)))
    }
}

impl PartialOrd for Splice {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Splice {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Splice {}
