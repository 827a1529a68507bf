//! The ways to solve one level within a limit of CPU time.

use std::time::Duration;

use anyhow::Result;
use cluster_search::{BestSearch, FewestMoves};
use gridgame::sokoban::{Position, Sokoban};
use search_core::clock::thread_cpu_time;
use search_core::grid::Action;
use search_core::{
    Agent, Budget, Decision, Ending, Episode, Player, Playthrough, Progress, Search, Sim, Simulator,
};

use super::Options;
use crate::agents::Guarded;
use crate::terminal::output;
use crate::{AgentSpec, Level};

/// A budget's first tick has this many times the allowance of the others.
const FIRST_TICK_FACTOR: u32 = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Solved,
    Unsolvable,
    OutOfBudget,
    /// An agent stopped by itself, which proves nothing.
    GaveUp,
    Invalid,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::OutOfBudget => "out-of-budget",
            Self::GaveUp => "gave-up",
            Self::Invalid => "invalid",
        }
    }
}

pub struct Answer {
    pub status: Status,
    pub plan: Vec<Action>,
    pub is_shortest: bool,
}

impl Answer {
    pub fn without_plan(status: Status) -> Self {
        Self {
            status,
            plan: Vec::new(),
            is_shortest: false,
        }
    }

    fn solved(plan: Vec<Action>) -> Self {
        Self {
            plan,
            ..Self::without_plan(Status::Solved)
        }
    }

    fn of(progress: Progress<Action>) -> Self {
        match progress {
            Progress::Found(plan) => Self::solved(plan),
            Progress::Exhausted => Self::without_plan(Status::Unsolvable),
            _ => Self::without_plan(Status::OutOfBudget),
        }
    }
}

fn simulator(game: &Sokoban, limit: Duration) -> Simulator<'_, Sokoban> {
    Simulator::new(game, Budget::cpu(limit / FIRST_TICK_FACTOR), 0)
}

pub fn at_all(game: &Sokoban, limit: Duration) -> Answer {
    let mut simulator = simulator(game, limit);
    let (mut search, mut sim) = (BestSearch::for_grid(), simulator.next_tick());
    search.begin(game.start_state(), &sim);
    Answer::of(search.resume(&mut sim))
}

pub fn in_fewest_moves(game: &Sokoban, limit: Duration) -> Answer {
    let mut simulator = simulator(game, limit);
    let (mut search, mut sim) = (FewestMoves::new(), simulator.next_tick());
    search.begin(game.start_state(), &sim);
    let mut answer = Answer::of(search.resume(&mut sim));
    while answer.status == Status::Solved {
        match search.resume(&mut sim) {
            Progress::Found(plan) => answer.plan = plan,
            last => {
                return Answer {
                    is_shortest: last == Progress::Exhausted,
                    ..answer
                };
            }
        }
    }
    answer
}

/// Plays an episode. An agent that is stopped while it has a win in mind is credited with that.
pub fn by_agent(
    game: &Sokoban,
    level: &Level,
    spec: &AgentSpec,
    options: &Options,
) -> Result<Answer> {
    level.check(spec)?;
    let budget = options.budget.unwrap_or_default();
    let notation = level
        .notation::<Sokoban>()
        .map(|it| std::sync::Arc::new(it.clone()) as _);
    let mut timed = Timed {
        deadline: thread_cpu_time().saturating_add(options.seconds),
        agent: Guarded::new(|| spec.build_with(budget, notation))?,
    };
    let record = Episode::new(game)
        .budget(budget)
        .seed(options.seed)
        .play(&mut timed)?;
    if let Some(message) = timed.agent.panic() {
        output::warn(format_args!("the agent panicked: {message}"));
    }
    let status = match record.ending {
        Ending::Resigned(_) | Ending::Foul(_) if !timed.is_out_of_time() => Status::GaveUp,
        _ => Status::OutOfBudget,
    };
    let (mut replay, mut plan) = (Playthrough::new(game.clone(), 0), Vec::new());
    for action in record
        .actions
        .into_iter()
        .chain(timed.agent.explanation().best_line)
    {
        if replay.step(action).is_err() {
            break;
        }
        plan.push(action);
    }
    Ok(if replay.is_over() {
        Answer::solved(plan)
    } else {
        Answer::without_plan(status)
    })
}

/// An agent that resigns at a deadline.
struct Timed {
    deadline: Duration,
    agent: Guarded<Sokoban>,
}

impl Timed {
    fn is_out_of_time(&self) -> bool {
        thread_cpu_time() >= self.deadline
    }
}

impl Agent<Sokoban> for Timed {
    fn act(&mut self, state: &Position, sim: &mut Sim<'_, Sokoban>) -> Decision<Action> {
        if self.is_out_of_time() {
            return Decision::Resign;
        }
        self.agent.act(state, sim)
    }

    fn watch(&mut self, player: Player, action: Action) {
        self.agent.watch(player, action);
    }
}
