//! A built-in agent that advises on an environment's episode.

use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};

use experiments::{AgentSpec, AnyPlaythrough, Error, Playable};
use gridgame::GridGame;
use gridgame::sokoban::Sokoban;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use search_core::grid::Action;
use search_core::{Budget, Decision, SimState};

use super::parse_budget;
use crate::errors::{ResetNeeded, exception};
use crate::interrupt::{self, Stop};
use crate::level::BUILT_IN;
use crate::play::Play;

/// One agent on a thread of its own, since an agent cannot move between threads.
struct Adviser {
    /// The episode as it stood at the last question, and the answer.
    asked: Play,
    answer: Action,
    questions: Sender<AnyPlaythrough>,
    answers: Mutex<Receiver<Result<Action, Error>>>,
    stop: Stop,
}

impl Adviser {
    fn start(py: Python<'_>, spec: AgentSpec, budget: Budget, play: &Play) -> PyResult<Self> {
        play.level.get().level.check(&spec).map_err(exception)?;
        let advise = match play.now.downcast::<GridGame>() {
            Some(_) => advise::<GridGame>,
            None => advise::<Sokoban>,
        };
        let ((questions, inbox), (outbox, answers)) = (mpsc::channel(), mpsc::channel());
        let (seed, stop) = (play.seed, Stop::default());
        let flag = stop.clone();
        interrupt::spawn(move || {
            if let Err(cause) = advise(&spec, (budget, seed), (&inbox, &outbox), &flag) {
                drop(outbox.send(Err(cause)));
            }
        })?;
        Ok(Self {
            asked: play.__copy__(py),
            answer: Action::Nil,
            questions,
            answers: Mutex::new(answers),
            stop,
        })
    }

    /// Whether `play` is the last question's episode after its answer.
    fn is_followed(&self, play: &Play) -> bool {
        let is_answer =
            |&last: &u16| play.now.action_names()[usize::from(last)] == self.answer.to_string();
        play.level.is(&self.asked.level)
            && play.seed == self.asked.seed
            && (play.history.split_last())
                .is_some_and(|(last, rest)| rest == self.asked.history && is_answer(last))
    }
}

fn advise<G: Playable<Action = Action>>(
    spec: &AgentSpec,
    (budget, seed): (Budget, u64),
    (questions, answers): (&Receiver<AnyPlaythrough>, &Sender<Result<Action, Error>>),
    stop: &Stop,
) -> Result<(), Error> {
    let (mut agent, mut sim) = (spec.build::<G>(budget)?, SimState::new(budget, seed, 0));
    for question in questions {
        let play = question.downcast::<G>().cloned();
        let mut play = play.ok_or_else(|| Error::Usage("a policy plays grid games".into()))?;
        let action = loop {
            match play.ask(&mut agent, &mut sim) {
                Decision::Play(action) => break action,
                // Where no time passes, thinking costs no step.
                Decision::Think
                    if play.game().idle(play.state()).is_none()
                        && !stop.load(Ordering::Relaxed) => {}
                _ => break Action::Nil,
            }
        };
        drop(answers.send(Ok(action)));
        agent.watch(0, action);
    }
    Ok(())
}

/// The native half of `Policy`.
#[pyclass(module = "gameplan._native")]
pub struct Policy {
    spec: AgentSpec,
    budget: Budget,
    adviser: Option<Adviser>,
}

#[pymethods]
impl Policy {
    #[new]
    fn new(agent: &str, budget: Option<&str>) -> PyResult<Self> {
        Ok(Self {
            spec: BUILT_IN.find_agent(agent).map_err(exception)?,
            budget: parse_budget(budget)?,
            adviser: None,
        })
    }

    /// The action's place in [`Action::ALL`].
    fn act(&mut self, py: Python<'_>, play: &Play) -> PyResult<usize> {
        if play.now.is_over() {
            return Err(ResetNeeded::new_err("the episode is over: call reset()"));
        }
        if play.now.players() > 1 {
            return Err(PyValueError::new_err("a policy plays games for one player"));
        }
        if let Some(adviser) = self.adviser.as_ref().filter(|it| it.asked.__eq__(play)) {
            return Ok(adviser.answer as usize);
        }
        // A plan does not survive an action that the agent did not choose, so a new agent takes over.
        let mut adviser = match self.adviser.take().filter(|it| it.is_followed(play)) {
            Some(adviser) => Adviser {
                asked: play.__copy__(py),
                ..adviser
            },
            None => Adviser::start(py, self.spec.clone(), self.budget, play)?,
        };
        drop(adviser.questions.send(play.now.clone()));
        adviser.answer =
            interrupt::wait(py, &adviser.stop, &adviser.answers)?.map_err(exception)?;
        Ok(self.adviser.insert(adviser).answer as usize)
    }
}
