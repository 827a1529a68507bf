use search_core::rand::seq::IndexedRandom;
use search_core::rand::{Rng, RngExt};
use search_core::{Agent, Decision, Dice, Explanation, Game, OutOfBudget, RandomAgent, Sim};

use super::line::{Gene, Line, random_genes};

/// Rolling-horizon evolution: evolves sequences of actions in each tick, and plays the first action
/// of the best.
///
/// A generation keeps its best sequence. Each other one is a uniform crossover of two winners of
/// tournaments of two, with one action drawn anew.
pub struct Rhea<G: Game> {
    population_size: usize,
    length: usize,
    keeps_population: bool,
    /// Best first, between generations.
    population: Vec<Individual<G::Action>>,
    evaluations: u64,
}

struct Individual<Action> {
    genes: Vec<Gene>,
    fitness: f64,
    actions: Vec<Action>,
}

impl<G: Game> Default for Rhea<G> {
    fn default() -> Self {
        Self {
            population_size: 10,
            length: 10,
            keeps_population: false,
            population: Vec::new(),
            evaluations: 0,
        }
    }
}

impl<G: Game> Rhea<G> {
    /// Sets the sequences in a generation, 2 at least. The default is 10.
    #[must_use]
    pub fn population(mut self, sequences: usize) -> Self {
        self.population_size = sequences.max(2);
        self
    }

    /// Sets the actions in a sequence, 1 at least. The default is 10.
    #[must_use]
    pub fn length(mut self, actions: usize) -> Self {
        self.length = actions.max(1);
        self
    }

    /// Whether a tick starts from the last one's sequences, each moved on by one action. By default
    /// it starts from random ones.
    #[must_use]
    pub fn shift_buffer(mut self, keeps_population: bool) -> Self {
        self.keeps_population = keeps_population;
        self
    }

    /// Ends only when the budget does.
    fn evolve(&mut self, line: &mut Line<'_, G>, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        let mut last_tick = std::mem::take(&mut self.population).into_iter();
        while self.population.len() < self.population_size {
            let genes = match last_tick.next().filter(|_| self.keeps_population) {
                Some(old) => [&old.genes[1..], &[sim.rng().next_u32()]].concat(),
                None => random_genes(self.length, sim.rng()),
            };
            self.add(genes, line, sim)?;
        }
        loop {
            self.sort();
            for _ in 1..self.population_size {
                let child = self.breed(sim.rng());
                self.add(child, line, sim)?;
            }
            self.population.drain(1..self.population_size);
        }
    }

    fn add(
        &mut self,
        genes: Vec<Gene>,
        line: &mut Line<'_, G>,
        sim: &mut Sim<'_, G>,
    ) -> Result<(), OutOfBudget> {
        let fitness = line.evaluate(&genes, sim)?;
        self.evaluations += 1;
        self.population.push(Individual {
            genes,
            fitness,
            actions: line.played.clone(),
        });
        Ok(())
    }

    fn sort(&mut self) {
        self.population
            .sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
    }

    fn breed(&self, dice: &mut Dice) -> Vec<Gene> {
        let parents = [(); 2].map(|()| {
            let [a, b] = [(); 2].map(|()| dice.random_range(0..self.population_size));
            &self.population[a.min(b)].genes
        });
        let mut child: Vec<_> = (0..self.length)
            .filter_map(|place| Some(parents.choose(dice)?[place]))
            .collect();
        child[dice.random_range(0..self.length)] = dice.next_u32();
        child
    }

    fn best_line(&self) -> &[G::Action] {
        self.population.first().map_or(&[], |best| &best.actions)
    }
}

impl<G: Game> Agent<G> for Rhea<G> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        let mut line = Line::new(state, sim);
        if line.legal.is_empty() {
            return Decision::Resign;
        }
        self.evaluations = 0;
        let _out_of_budget = self.evolve(&mut line, sim);
        self.sort();
        match self.best_line().first() {
            Some(&action) => Decision::Play(action),
            None => RandomAgent.act(state, sim),
        }
    }

    fn explain(&self) -> Explanation<G::Action> {
        let mut explanation = Explanation::default();
        explanation.mode = Some("rolling-horizon evolution");
        explanation.nodes = Some(self.evaluations);
        explanation.depth = Some(self.best_line().len() as u32);
        explanation.best_line = self.best_line().to_vec();
        explanation
    }
}
