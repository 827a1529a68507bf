//! Who sits in each seat of an episode.

use std::cell::{Cell, RefCell};

use search_core::{Agent, Budget, Decision, Player, Sim};
use serde::Serialize;

use super::Notation;
use super::kind::{Kind, Playable};
use crate::Error;
use crate::agents::{AgentSpec, Guarded};

/// Someone who plays by the names of actions: a person, or a list of moves.
pub trait Person {
    /// The next word, or `None` to resign. `refusal` says why the last word was not played.
    fn choose(&mut self, picture: &dyn Fn() -> String, refusal: Option<&str>) -> Option<String>;

    /// Sees an action of another seat.
    fn watch(&mut self, _player: Player, _action: &str) {}
}

#[derive(Clone, Copy)]
pub enum Contestant<'a> {
    Agent(&'a AgentSpec),
    Person(&'a RefCell<dyn Person>),
}

/// Who plays an episode, and how.
pub struct Match<'a> {
    pub seats: Vec<Contestant<'a>>,
    pub seed: u64,
    pub budget: Budget,
    /// Asked before each decision. It replaces the game's usual limit of ticks.
    pub until: Option<&'a dyn Fn() -> bool>,
    /// Replaces the game's usual limit of ticks.
    pub max_ticks: Option<u64>,
    /// The seat whose decisions are to be explained.
    pub explained: Option<Player>,
    /// The seat whose search is to be drawn at the end, and the title of the graph.
    pub graphed: Option<(Player, String)>,
    /// Whether to write the text of an actions file.
    pub is_recorded: bool,
}

impl<'a> Match<'a> {
    pub fn between(agents: &[&'a AgentSpec], seed: u64, budget: Budget) -> Self {
        Self {
            seats: agents.iter().map(|&it| Contestant::Agent(it)).collect(),
            seed,
            budget,
            until: None,
            max_ticks: None,
            explained: None,
            graphed: None,
            is_recorded: false,
        }
    }
}

/// One decision, and what the agent says of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explained {
    /// The decisions that this seat made before.
    pub tick: usize,
    /// An action's name, `think` or `resign`.
    pub decision: String,
    pub simulations: u64,
    pub mode: Option<&'static str>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub best_line: Vec<String>,
    /// What it has learned of each type number, where that has changed since the tick before.
    pub types: Vec<(usize, String)>,
}

enum Occupant<'a, G: Playable> {
    Agent(Guarded<G>, &'a AgentSpec),
    Person(&'a RefCell<dyn Person>),
}

/// A [`Contestant`] as an agent of the game `G`.
pub(super) struct Seat<'a, G: Playable> {
    pub number: Player,
    pub explanations: Vec<Explained>,
    occupant: Occupant<'a, G>,
    game: &'a G,
    kind: &'a Kind<G>,
    setup: &'a Match<'a>,
    is_stopped: &'a Cell<bool>,
    known_types: Vec<(usize, String)>,
}

impl<'a, G: Playable> Seat<'a, G> {
    pub fn new(
        notation: &'a Notation<G>,
        setup: &'a Match<'a>,
        is_stopped: &'a Cell<bool>,
        number: Player,
    ) -> Result<Self, Error> {
        let occupant = match setup.seats[number] {
            Contestant::Agent(spec) => Occupant::Agent(notation.agent(spec, setup.budget)?, spec),
            Contestant::Person(person) => Occupant::Person(person),
        };
        Ok(Self {
            number,
            explanations: Vec::new(),
            occupant,
            game: &notation.game,
            kind: &notation.kind,
            setup,
            is_stopped,
            known_types: Vec::new(),
        })
    }

    pub fn panic(&self) -> Option<&str> {
        match &self.occupant {
            Occupant::Agent(agent, _) => agent.panic(),
            Occupant::Person(_) => None,
        }
    }

    pub fn warning(&mut self) -> Option<String> {
        match &mut self.occupant {
            Occupant::Agent(agent, _) => agent.explanation().warning,
            Occupant::Person(_) => None,
        }
    }

    pub fn graph(&mut self, title: &str) -> Option<String> {
        match &mut self.occupant {
            Occupant::Agent(agent, spec) => agent.graph(spec, title),
            Occupant::Person(_) => None,
        }
    }

    fn ask(&self, person: &mut dyn Person, state: &G::State) -> Decision<G::Action> {
        let picture = || self.kind.picture(self.game, state, self.number);
        let mut refusal = None;
        while let Some(word) = person.choose(&picture, refusal.as_deref()) {
            match self.kind.parse(self.game, state, &word) {
                Ok(action) => return Decision::Play(action),
                Err(cause) => refusal = Some(cause),
            }
        }
        Decision::Resign
    }

    fn explain(&mut self, decision: Decision<G::Action>, simulations: u64) {
        let Occupant::Agent(agent, _) = &mut self.occupant else {
            return;
        };
        let (told, name) = (agent.explanation(), self.kind.action_name);
        let is_new = |fact: &&(usize, String)| !self.known_types.contains(fact);
        self.explanations.push(Explained {
            tick: self.explanations.len(),
            decision: match decision {
                Decision::Play(action) => name(action),
                Decision::Think => "think".into(),
                _ => "resign".into(),
            },
            simulations,
            mode: told.mode,
            nodes: told.nodes,
            depth: told.depth,
            best_line: told.best_line.into_iter().map(name).collect(),
            types: told.types.iter().filter(is_new).cloned().collect(),
        });
        self.known_types = told.types;
    }
}

impl<G: Playable> Agent<G> for Seat<'_, G> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        let (agent, spec) = match &mut self.occupant {
            Occupant::Agent(agent, spec) => (agent, spec),
            &mut Occupant::Person(person) => return self.ask(&mut *person.borrow_mut(), state),
        };
        if spec.stop.as_ref().is_some_and(|stop| stop()) || self.setup.until.is_some_and(|it| it())
        {
            self.is_stopped.set(true);
            return Decision::Resign;
        }
        let steps = sim.steps();
        let decision = agent.act(state, sim);
        if self.setup.explained == Some(self.number) {
            self.explain(decision, sim.steps() - steps);
        }
        decision
    }

    fn watch(&mut self, player: Player, action: G::Action) {
        match &mut self.occupant {
            Occupant::Agent(agent, _) => agent.watch(player, action),
            Occupant::Person(_) if player == self.number => {}
            Occupant::Person(person) => person
                .borrow_mut()
                .watch(player, &(self.kind.action_name)(action)),
        }
    }
}
