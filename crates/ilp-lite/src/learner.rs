//! Runs a method on a task, then runs the program that it found.

use std::time::Duration;

use search_core::input::Error;

use crate::clock::Clock;
use crate::exact::{self, Best, Tally};
use crate::outcome::{Ending, Improvement, Learned, program_size, run};
use crate::progol::{self, Evidence};
use crate::prolog::{DEFAULT_STEP_LIMIT, Engine, HIGHEST_STEP_LIMIT, Term};
use crate::task::{Task, atoms};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// A way to learn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The exact search for the smallest program. On a task with mode declarations, Progol's
    /// answer is its first bound. That answer stands alone if the modes have constants or structured
    /// terms in the head, or ask for learning from positives alone or with a `noise` setting.
    #[default]
    Smallest,
    /// Progol's greedy covering, which depends on the order of the examples.
    Progol,
}

/// The settings for learning. The [crate's example](crate) uses them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Learner {
    method: Method,
    is_noisy: bool,
    has_negation: bool,
    time_limit: Option<Duration>,
    work_limit: Option<u64>,
    step_limit: u64,
}

impl Default for Learner {
    fn default() -> Self {
        Self::new()
    }
}

impl Learner {
    /// The exact search, without noise, for at most a minute.
    pub fn new() -> Self {
        Self {
            method: Method::default(),
            is_noisy: false,
            has_negation: false,
            time_limit: Some(DEFAULT_TIME_LIMIT),
            work_limit: None,
            step_limit: DEFAULT_STEP_LIMIT,
        }
    }

    /// Sets the method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Allows wrong examples. The aim is then the least size plus errors.
    pub fn noisy(self, is_noisy: bool) -> Self {
        Self { is_noisy, ..self }
    }

    /// Allows negated literals in the bodies of clauses, whatever the task says. Each counts 1
    /// towards the size.
    pub fn negation(self, has_negation: bool) -> Self {
        Self {
            has_negation,
            ..self
        }
    }

    /// Stops after this much of the thread's CPU time. It replaces a work limit.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self {
            time_limit: Some(limit),
            work_limit: None,
            ..self
        }
    }

    /// Stops after this much work, so that the result repeats exactly. It replaces the time limit.
    /// A second is about 50 million.
    pub fn work_limit(self, limit: u64) -> Self {
        Self {
            time_limit: None,
            work_limit: Some(limit),
            ..self
        }
    }

    /// Sets the steps that one proof may take: a million by default, and 100 million at most.
    pub fn step_limit(self, steps: u64) -> Self {
        Self {
            step_limit: steps.min(HIGHEST_STEP_LIMIT),
            ..self
        }
    }

    /// Learns a program.
    ///
    /// # Errors
    /// An example is both positive and negative, and noise is not allowed.
    pub fn learn(&self, task: &Task) -> Result<Learned, Error> {
        self.learn_watching(task, |_| {})
    }

    /// As [`learn`](Self::learn), and tells `watcher` of each better program.
    ///
    /// # Errors
    /// As for [`learn`](Self::learn).
    pub fn learn_watching(
        &self,
        task: &Task,
        mut watcher: impl FnMut(Improvement),
    ) -> Result<Learned, Error> {
        let clock = &mut Clock::start(self.time_limit, self.work_limit);
        if !self.is_noisy && task.modes.noise == 0 {
            task.examples.check_consistent(&task.engine)?;
        }
        let engine = &mut task.engine.clone();
        engine.warnings.clear();
        engine.step_limit = self.step_limit;
        let mut observer = |tally: Tally| {
            watcher(Improvement {
                size: tally.size,
                errors: tally.missed + tally.wrong,
            })
        };
        let (program, mut ending) = self.search(task, engine, clock, &mut observer);
        let counts = run(engine, &program, &task.examples);
        if ending == Ending::Optimal
            && !self.is_noisy
            && counts.false_negatives + counts.false_positives > 0
        {
            ending = Ending::NoExactProgram;
        }
        let clauses = program
            .iter()
            .map(|&clause| engine.terms.show_clause(clause))
            .collect();
        Ok(Learned {
            clauses,
            size: program_size(engine, &program),
            counts,
            ending,
            warnings: std::mem::take(&mut engine.warnings),
        })
    }

    fn search(
        &self,
        task: &Task,
        engine: &mut Engine,
        clock: &mut Clock,
        observer: &mut dyn FnMut(Tally),
    ) -> (Vec<Term>, Ending) {
        let is_greedy = self.method == Method::Progol
            || task.modes.is_positive_only
            || task.modes.noise > 0 && !self.is_noisy;
        let mut bias = task.bias.clone().filter(|_| !is_greedy);
        bias.iter_mut()
            .for_each(|bias| bias.has_negation |= self.has_negation);
        let bias = bias.as_ref();
        let [positives, negatives] = [&task.examples.positives, &task.examples.negatives]
            .map(|examples| atoms(examples, bias.is_some() && !self.is_noisy));
        let mut best = Best::new(positives, negatives, self.is_noisy, observer);
        if bias.is_none() || task.has_own_modes {
            let mut modes = task.modes.clone();
            if self.is_noisy {
                (modes.noise, modes.must_compress) = (usize::MAX, true);
            }
            // As a bound, it must leave the exact search its time.
            let mut theory = clock.share(bias.is_some(), |clock| {
                let evidence = &mut Evidence::new(engine, &modes, &best.positives, &best.negatives);
                progol::learn(engine, clock, &modes, &best.positives, evidence)
            });
            if bias.is_none() {
                theory
                    .clauses
                    .extend(theory.leftovers.into_iter().filter(|_| !self.is_noisy));
                return (
                    theory.clauses,
                    if theory.was_stopped {
                        Ending::Stopped
                    } else {
                        Ending::Unproven
                    },
                );
            }
            let counts = run(engine, &theory.clauses, &task.examples);
            let tally = Tally {
                size: program_size(engine, &theory.clauses),
                missed: counts.false_negatives,
                wrong: counts.false_positives,
            };
            best.offer(tally, || theory.clauses);
            task.modes
                .heads
                .iter()
                .for_each(|head| engine.define(head.functor, &[]));
        }
        let ending = match bias.map(|bias| exact::search(engine, clock, bias, &mut best)) {
            Some(Ok(())) if best.doubt.is_none() => Ending::Optimal,
            Some(Err(_)) => Ending::Stopped,
            _ => Ending::Unproven,
        };
        (best.clauses, ending)
    }
}
