//! The agent `rules:FILE`.

use ilp_lite::daifugo::{Daifugo, Move, Rules, Table};
use mcts::Mcts;
use search_core::rand::RngExt;
use search_core::{Agent, Budget, Decision, Explanation, Player, Sim, Simulator};

/// Plans with MCTS in the Daifugo that its rules describe. It never steps the real game.
pub struct Believer {
    rules: Rules,
    search: Mcts<Daifugo>,
    budget: Budget,
    has_moved: bool,
}

impl Believer {
    pub fn new(rules: &Rules, budget: Budget) -> Self {
        Self {
            rules: rules.clone(),
            search: Mcts::open_loop(),
            budget,
            has_moved: false,
        }
    }
}

impl Agent<Daifugo> for Believer {
    fn act(&mut self, table: &Table, real: &mut Sim<'_, Daifugo>) -> Decision<Move> {
        let Ok(believed) = Daifugo::new(self.rules.clone(), real.players()) else {
            return Decision::Resign;
        };
        let mut model = Simulator::new(&believed, self.budget, real.rng().random());
        if std::mem::replace(&mut self.has_moved, true) {
            // A new simulator's first tick has the larger first allowance.
            model.next_tick();
        }
        self.search.act(table, &mut model.next_tick())
    }

    fn watch(&mut self, player: Player, action: Move) {
        self.search.watch(player, action);
    }

    fn explain(&self) -> Explanation<Move> {
        self.search.explain()
    }
}
