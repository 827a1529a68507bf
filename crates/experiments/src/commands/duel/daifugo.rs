//! Duels at Daifugo.

use std::path::Path;

use anyhow::Result;
use ilp_lite::daifugo::{Computer, Daifugo, Move, Table};
use mcts::Mcts;
use search_core::rand::RngExt;
use search_core::{Agent, Budget, Decision, Game, Player, Sim, Simulator};

use super::{Maker, Tally, general_agent, meet};
use crate::games::daifugo::{self as setup, TrueRules};

/// The flags that only Daifugo has.
#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// For daifugo: the true rules, as I, II, III or a rules file
    #[arg(long, default_value = "I", value_parser = TrueRules::parse)]
    rules: TrueRules,
    /// For daifugo: pairs, triples and fours may be played together
    #[arg(long)]
    groups: bool,
    /// For daifugo: how many play
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = setup::players())]
    players: u8,
}

pub fn duel(options: &super::Options) -> Result<Tally> {
    let Options {
        rules,
        groups,
        players,
    } = &options.daifugo;
    let game = Daifugo::new(rules.load(*groups)?, (*players).into())?;
    meet(&game, options, |name| {
        let (kind, file) = name.trim().split_once(':').unwrap_or_default();
        match kind.to_ascii_lowercase().as_str() {
            "rules" => planner(Path::new(file), &game, options.budget),
            "scan" => {
                let computer = Computer::proving(&setup::read_rulebook(Path::new(file))?);
                Ok(Box::new(move || Box::new(computer.clone())))
            }
            _ => general_agent(name, Mcts::open_loop),
        }
    })
}

fn planner(file: &Path, game: &Daifugo, budget: Budget) -> Result<Maker<Daifugo>> {
    let believed = Daifugo::new(setup::read_rulebook(file)?.rules().clone(), game.players())?;
    Ok(Box::new(move || {
        Box::new(Believer {
            believed: believed.clone(),
            search: Mcts::open_loop(),
            budget,
            has_moved: false,
        })
    }))
}

/// Plans with MCTS in the game that its rules describe. Of the real game it takes only dice.
struct Believer {
    believed: Daifugo,
    search: Mcts<Daifugo>,
    budget: Budget,
    has_moved: bool,
}

impl Agent<Daifugo> for Believer {
    fn act(&mut self, table: &Table, real: &mut Sim<'_, Daifugo>) -> Decision<Move> {
        let mut model = Simulator::new(&self.believed, self.budget, real.rng().random());
        if std::mem::replace(&mut self.has_moved, true) {
            // A new simulator's first tick has the larger first allowance.
            model.next_tick();
        }
        self.search.act(table, &mut model.next_tick())
    }

    fn watch(&mut self, player: Player, action: Move) {
        self.search.watch(player, action);
    }
}
