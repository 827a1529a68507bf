//! The paper's genetic algorithm (section 3): the winner stays on.

use search_core::Status;
use serde::{Deserialize, Serialize};

use super::Settings;
use super::breeder::Breeder;
use crate::Tree;

/// In fitness by length, this many nodes weigh as much as one win of a streak.
const NODES_PER_WIN: i64 = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Gene {
    tree: Tree,
    /// The most games that it has won in a row.
    longest_streak: u32,
}

impl Gene {
    fn new(tree: Tree) -> Self {
        Self {
            tree,
            longest_streak: 0,
        }
    }

    /// What counts besides the game itself. It is 0 for all unless the settings ask for it.
    fn fitness(&self, settings: &Settings) -> i64 {
        i64::from(settings.by_streak) * i64::from(self.longest_streak) * NODES_PER_WIN
            - i64::from(settings.by_length) * self.tree.nodes() as i64
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tournament {
    pool: Vec<Gene>,
    champion: usize,
    streak: u32,
}

impl Tournament {
    pub fn new(breeder: &mut Breeder<'_>) -> Self {
        let genes = 0..breeder.settings.population_size();
        Self {
            pool: genes.map(|_| Gene::new(breeder.initial_tree())).collect(),
            champion: 0,
            streak: 0,
        }
    }

    pub fn champion(&self) -> &Tree {
        &self.pool[self.champion].tree
    }

    pub fn trees(&self) -> Vec<&Tree> {
        self.pool.iter().map(|gene| &gene.tree).collect()
    }

    /// Whether a stored tournament can be played on.
    pub fn is_sound(&self) -> bool {
        self.pool.len() >= 2 && self.champion < self.pool.len()
    }

    /// Plays one game, and breeds from it.
    pub fn step(&mut self, breeder: &mut Breeder<'_>) {
        let (champion, size) = (self.champion, self.pool.len());
        let challenger = (champion + 1 + breeder.below(size - 1)) % size;
        let (first, second) = if breeder.one_in(2) {
            (champion, challenger)
        } else {
            (challenger, champion)
        };
        let result = (self.pool[first].tree).play_unchecked(&self.pool[second].tree, breeder.game);
        let (winner, loser) = match result {
            Status::Won => (first, second),
            Status::Lost => (second, first),
            // There is no loser to replace, and the champion stays.
            Status::Drawn | Status::Playing => return,
        };
        self.streak = if winner == champion {
            self.streak.saturating_add(1)
        } else {
            1
        };
        self.champion = winner;
        let record = &mut self.pool[winner].longest_streak;
        *record = self.streak.max(*record);

        let fitness = |gene: usize| self.pool[gene].fitness(breeder.settings);
        if fitness(loser) > fitness(winner) && breeder.one_in(2) {
            return;
        }
        let child = offspring(&self.pool[winner].tree, &self.pool[loser].tree, breeder);
        self.pool[loser] = Gene::new(child);
    }
}

fn offspring(winner: &Tree, loser: &Tree, breeder: &mut Breeder<'_>) -> Tree {
    let child = breeder.retry(|breeder| {
        let child = match breeder.below(20) {
            0 => breeder.merge(winner, loser),
            1 => breeder.split(winner),
            // An exchange makes two children, and there is room for one.
            2..11 => breeder.cross(winner, loser),
            _ => breeder.cross(loser, winner),
        }?;
        match breeder.below(18) {
            0 => breeder.rewrite_mask(&child),
            1 => breeder.rewrite_action(&child),
            2 => breeder.graft(&child),
            3 => breeder.delete(&child),
            4 => breeder.swap(&child),
            5 => Some(child.optimised()),
            _ => Some(child),
        }
    });
    child.unwrap_or_else(|| winner.clone())
}
