//! Iterated width (Lipovetzky and Geffner 2012): breadth-first searches that keep only the states
//! that show something new.

use super::breadth_first::{Frontier, StateFilter};
use crate::store::{DEFAULT_MEMORY_LIMIT, ShardedMap};
use crate::{Game, Progress, Puzzle, Search, Sim};

/// Marks the absence of a fact that holds at the root.
const NOT: u64 = 0x9e37_79b9_7f4a_7c15;
const RECENT_STATES: usize = 16;

/// Searches breadth first, keeping only the states that are the first to show some fact. If that
/// fails it starts again, keeping those that are the first to show some pair of facts. If that
/// fails too it keeps every state, so it finds a win wherever there is one.
///
/// `facts` appends the facts of a state, as any numbers. For a grid there is
/// [`grid_features::iterated_width`](crate::grid_features::iterated_width).
pub struct IteratedWidth<G: Puzzle, F> {
    frontier: Frontier<G>,
    novelty: Novelty<G, F>,
    root: Option<G::State>,
    memory_limit: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    One,
    Two,
    Any,
}

/// A hash of all that a state's `facts` depend on, and one more fact that is cheap to read.
pub(crate) type Summary<G> = fn(&Sim<'_, G>, &<G as Game>::State) -> (u64, Option<u64>);

/// The facts of the root, each with whether it has ever been false. Walls never are, and leaving
/// them out keeps the pairs few.
#[derive(Default)]
struct RootFacts(Vec<(u64, bool)>);

impl RootFacts {
    fn new(facts: &[u64]) -> Self {
        Self(facts.iter().map(|&fact| (fact, false)).collect())
    }

    /// Appends those of the sorted `facts` that can change, and the negations of the root's.
    /// Returns whether a fact of the root is false for the first time.
    fn find_atoms(&mut self, facts: &[u64], atoms: &mut Vec<u64>) -> bool {
        let mut facts = facts.iter().copied().peekable();
        let mut is_first_change = false;
        for (root_fact, can_change) in &mut self.0 {
            atoms.extend(std::iter::from_fn(|| {
                facts.next_if(|fact| fact < root_fact)
            }));
            if facts.next_if_eq(root_fact).is_none() {
                is_first_change |= !std::mem::replace(can_change, true);
                atoms.push(*root_fact ^ NOT);
            } else if *can_change {
                atoms.push(*root_fact);
            }
        }
        atoms.extend(facts);
        is_first_change
    }
}

struct Novelty<G: Game, F> {
    facts_of: F,
    summary_of: Option<Summary<G>>,
    width: Width,
    /// Facts, as pairs with themselves, and pairs of facts.
    shown: ShardedMap<(u64, u64), ()>,
    root_facts: RootFacts,
    root_summary_fact: RootFacts,
    /// The atoms of recent states, by the hash in their summary.
    recent: Vec<(u64, Vec<u64>)>,
    facts: Vec<u64>,
    parent_atoms: Vec<u64>,
    atoms: Vec<u64>,
}

impl<G: Puzzle, F: FnMut(&Sim<'_, G>, &G::State, &mut Vec<u64>)> Novelty<G, F> {
    fn read_facts(&mut self, sim: &Sim<'_, G>, state: &G::State) {
        self.facts.clear();
        (self.facts_of)(sim, state, &mut self.facts);
        // Games tend to list facts in a few sorted runs, which this sort merges quickly.
        self.facts.sort();
        self.facts.dedup();
    }

    fn read_root(&mut self, sim: &Sim<'_, G>, root: &G::State) {
        self.read_facts(sim, root);
        self.root_facts = RootFacts::new(&self.facts);
        let fact = self.summary_of.and_then(|summary| summary(sim, root).1);
        self.root_summary_fact = RootFacts::new(fact.as_slice());
        self.recent.clear();
    }

    fn read_atoms(&mut self, sim: &Sim<'_, G>, state: &G::State) {
        self.atoms.clear();
        let (hash, fact) = self.summary_of.map(|summary| summary(sim, state)).unzip();
        if let Some(index) = self.recent.iter().position(|it| Some(it.0) == hash) {
            self.recent[..=index].rotate_right(1);
            self.atoms.extend(&self.recent[0].1);
        } else {
            self.read_facts(sim, state);
            if self.root_facts.find_atoms(&self.facts, &mut self.atoms) {
                self.recent.clear();
            }
            if let Some(hash) = hash {
                self.recent.truncate(RECENT_STATES - 1);
                self.recent.insert(0, (hash, self.atoms.clone()));
            }
        }
        self.root_summary_fact
            .find_atoms(fact.flatten().as_slice(), &mut self.atoms);
    }
}

impl<G: Puzzle, F: FnMut(&Sim<'_, G>, &G::State, &mut Vec<u64>)> StateFilter<G> for Novelty<G, F> {
    fn expands(&mut self, sim: &Sim<'_, G>, parent: &G::State) {
        if self.width != Width::Any {
            self.read_atoms(sim, parent);
            std::mem::swap(&mut self.parent_atoms, &mut self.atoms);
        }
    }

    fn keeps(&mut self, sim: &Sim<'_, G>, child: &G::State) -> bool {
        if self.width == Width::Any {
            return true;
        }
        self.read_atoms(sim, child);
        // A new state that looks like its parent is about to change, as a missile before its flight.
        let mut is_novel = self.atoms == self.parent_atoms;
        for &new in self
            .atoms
            .iter()
            .filter(|atom| !self.parent_atoms.contains(atom))
        {
            let partners = match self.width {
                Width::One => &[new][..],
                _ => &self.atoms,
            };
            for &other in partners {
                is_novel |= self
                    .shown
                    .insert((new.min(other), new.max(other)), ())
                    .is_none();
            }
        }
        is_novel
    }

    fn bytes(&self) -> usize {
        self.shown.bytes()
    }
}

impl<G: Puzzle, F: FnMut(&Sim<'_, G>, &G::State, &mut Vec<u64>)> IteratedWidth<G, F> {
    /// A search with nothing to do until it [begins](Search::begin).
    pub fn new(facts: F) -> Self {
        Self {
            frontier: Frontier::new(),
            novelty: Novelty {
                facts_of: facts,
                summary_of: None,
                width: Width::Any,
                shown: ShardedMap::new(),
                root_facts: RootFacts::default(),
                root_summary_fact: RootFacts::default(),
                recent: Vec::new(),
                facts: Vec::new(),
                parent_atoms: Vec::new(),
                atoms: Vec::new(),
            },
            root: None,
            memory_limit: DEFAULT_MEMORY_LIMIT,
        }
    }

    /// Stops the search at about this many bytes. The default is [`DEFAULT_MEMORY_LIMIT`].
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// Reads the facts only of states whose summary has a hash that no recent state had.
    pub(crate) fn with_summary(mut self, summary_of: Summary<G>) -> Self {
        self.novelty.summary_of = Some(summary_of);
        self
    }

    fn restart(&mut self, sim: &Sim<'_, G>, width: Width) {
        (self.novelty.width, self.novelty.shown) = (width, ShardedMap::new());
        if let Some(root) = &self.root {
            self.frontier.begin(root, sim);
        }
    }
}

impl<G: Puzzle, F: FnMut(&Sim<'_, G>, &G::State, &mut Vec<u64>)> Search<G> for IteratedWidth<G, F> {
    fn begin(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        self.novelty.read_root(sim, root);
        self.root = Some(root.clone());
        self.restart(sim, Width::One);
    }

    fn resume(&mut self, sim: &mut Sim<'_, G>) -> Progress<G::Action> {
        loop {
            let progress = self
                .frontier
                .resume(sim, &mut self.novelty, self.memory_limit);
            match (progress, self.novelty.width) {
                (Progress::Exhausted, Width::One) => self.restart(sim, Width::Two),
                (Progress::Exhausted, Width::Two) => self.restart(sim, Width::Any),
                (progress, _) => return progress,
            }
        }
    }
}
