//! Iterated width (Lipovetzky and Geffner 2012): breadth-first searches that keep only the states
//! that show something new.

use super::breadth_first::{Frontier, Sieve};
use crate::store::{DEFAULT_MEMORY_LIMIT, ShardedMap};
use crate::{Progress, Puzzle, Search, Sim};

/// Marks the absence of a fact that holds at the root.
const NOT: u64 = 0x9e37_79b9_7f4a_7c15;

/// Searches breadth first, keeping only the states that are the first to show some fact. If that
/// fails it starts again, keeping those that are the first to show some pair of facts. If that
/// fails too it keeps every state, so it finds a win wherever there is one.
///
/// `facts` appends the facts of a state, as any numbers. For a grid there is
/// [`grid_features::facts`](crate::grid_features::facts).
pub struct IteratedWidth<G: Puzzle, F> {
    frontier: Frontier<G>,
    novelty: Novelty<F>,
    root: Option<G::State>,
    memory_limit: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    One,
    Two,
    Any,
}

struct Novelty<F> {
    facts_of: F,
    width: Width,
    /// Facts, as pairs with themselves, and pairs of facts.
    shown: ShardedMap<(u64, u64), ()>,
    /// The facts of the root, each with whether it has ever been false. Walls never are, and
    /// leaving them out keeps the pairs few.
    root_facts: Vec<(u64, bool)>,
    facts: Vec<u64>,
    parent_atoms: Vec<u64>,
    atoms: Vec<u64>,
}

impl<F> Novelty<F> {
    fn read_facts<G: Puzzle>(&mut self, sim: &Sim<'_, G>, state: &G::State)
    where
        F: FnMut(&Sim<'_, G>, &G::State, &mut Vec<u64>),
    {
        self.facts.clear();
        (self.facts_of)(sim, state, &mut self.facts);
        // Games tend to list facts in a few sorted runs, which this sort merges quickly.
        self.facts.sort();
        self.facts.dedup();
    }

    /// Turns the facts into those that can change, and the negations of the root's.
    fn find_atoms(&mut self) {
        self.atoms.clear();
        let mut facts = self.facts.iter().copied().peekable();
        for (root_fact, can_change) in &mut self.root_facts {
            self.atoms.extend(std::iter::from_fn(|| {
                facts.next_if(|fact| fact < root_fact)
            }));
            if facts.next_if_eq(root_fact).is_none() {
                *can_change = true;
                self.atoms.push(*root_fact ^ NOT);
            } else if *can_change {
                self.atoms.push(*root_fact);
            }
        }
        self.atoms.extend(facts);
    }
}

impl<G: Puzzle, F: FnMut(&Sim<'_, G>, &G::State, &mut Vec<u64>)> Sieve<G> for Novelty<F> {
    fn expands(&mut self, sim: &Sim<'_, G>, parent: &G::State) {
        if self.width != Width::Any {
            self.read_facts(sim, parent);
            self.find_atoms();
            std::mem::swap(&mut self.parent_atoms, &mut self.atoms);
        }
    }

    fn keeps(&mut self, sim: &Sim<'_, G>, child: &G::State) -> bool {
        if self.width == Width::Any {
            return true;
        }
        self.read_facts(sim, child);
        self.find_atoms();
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
                width: Width::Any,
                shown: ShardedMap::new(),
                root_facts: Vec::new(),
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

    fn restart(&mut self, sim: &Sim<'_, G>, width: Width) {
        (self.novelty.width, self.novelty.shown) = (width, ShardedMap::new());
        if let Some(root) = &self.root {
            self.frontier.begin(root, sim);
        }
    }
}

impl<G: Puzzle, F: FnMut(&Sim<'_, G>, &G::State, &mut Vec<u64>)> Search<G> for IteratedWidth<G, F> {
    fn begin(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        self.novelty.read_facts(sim, root);
        self.novelty.root_facts = self
            .novelty
            .facts
            .iter()
            .map(|&fact| (fact, false))
            .collect();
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
