//! Runs a method on a task, then runs the program that it found.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use search_core::input::Error;

use crate::clock::{Clock, deadline_after};
use crate::exact::Tally;
use crate::outcome::{CrossValidation, Ending, Improvement, Learned, install, program_size, run};
use crate::prolog::{DEFAULT_STEP_LIMIT, HIGHEST_STEP_LIMIT, Tabling};
use crate::search::Search;
use crate::task::{Examples, Task};

/// After the search, long proofs of the examples get as much time again, and at least this.
const LEAST_TIME_FOR_COUNTS: Duration = Duration::from_secs(1);
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// A way to learn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The exact search for the smallest program. On a task with mode declarations, Progol's
    /// answer is its first bound. That answer stands alone where the task asks for more than the
    /// search can express, which [`Learned::doubt`] then names.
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
    stop_flag: Option<Arc<AtomicBool>>,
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
            stop_flag: None,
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

    /// Also stops once `flag` is set, as from another thread. The best program so far is returned,
    /// with [`Ending::Stopped`].
    pub fn stop_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self {
            stop_flag: Some(flag),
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
        self.check(task)?;
        Ok(self.learn_from(task, &task.examples, task.tests.as_ref(), &mut watcher))
    }

    /// Splits the examples into `folds` parts, and scores on each a program learned from the others.
    /// The parts have about the same share of positive examples, and depend on `seed`. Each run
    /// has the whole time or work limit.
    ///
    /// ```
    /// use ilp_lite::{Learner, Predicate, Task};
    ///
    /// let mut builder = Task::builder(Predicate::new("f", 1))
    ///     .body(Predicate::new("even", 1))
    ///     .rules("even(N) :- N mod 2 =:= 0.");
    /// for n in 0..10 {
    ///     builder = builder.positive([2 * n]).negative([2 * n + 1]);
    /// }
    /// let validation = Learner::new().cross_validate(&builder.build()?, 5, 0)?;
    /// assert_eq!((validation.folds.len(), validation.test.accuracy()), (5, Some(1.0)));
    /// # Ok::<(), ilp_lite::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`learn`](Self::learn), or there are fewer than two folds, fewer than two positive
    /// examples, or more folds than examples.
    pub fn cross_validate(
        &self,
        task: &Task,
        folds: usize,
        seed: u64,
    ) -> Result<CrossValidation, Error> {
        self.check(task)?;
        let learn = |[training, tests]: [Examples; 2]| {
            self.learn_from(task, &training, Some(&tests), &mut |_| {})
        };
        let folds = Vec::from_iter(task.folds(folds, seed)?.map(learn));
        let test = folds.iter().filter_map(|fold| fold.test).sum();
        Ok(CrossValidation { folds, test })
    }

    fn check(&self, task: &Task) -> Result<(), Error> {
        match self.is_noisy || task.modes.settings.coverage.most_negatives > 0 {
            true => Ok(()),
            false => task.examples.check_consistent(&task.engine),
        }
    }

    fn learn_from(
        &self,
        task: &Task,
        examples: &Examples,
        tests: Option<&Examples>,
        watcher: &mut dyn FnMut(Improvement),
    ) -> Learned {
        let clock =
            &mut Clock::start(self.time_limit, self.work_limit).stop_flag(self.stop_flag.clone());
        let engine = &mut task.engine.clone();
        engine.warnings.clear();
        (engine.step_limit, engine.deadline) = (self.step_limit, clock.deadline());
        let search = Search {
            task,
            examples,
            is_greedy: self.method == Method::Progol,
            is_noisy: self.is_noisy,
            has_negation: self.has_negation,
        };
        let mut found = search.run(engine, clock, &mut |tally: Tally| {
            watcher(Improvement {
                size: tally.size,
                errors: tally.missed + tally.wrong,
            })
        });
        let mut directives = Vec::new();
        if let Some(target) = found.tabled {
            engine.database.declare(target).tabling = Some(Tabling::All);
            directives.push(format!(":- table {}.", engine.terms.show_functor(target)));
        }
        install(engine, &task.modes, &found.program);
        engine.deadline = deadline_after(
            self.time_limit
                .map(|limit| limit.max(LEAST_TIME_FOR_COUNTS)),
        );
        let (counts, has_ended) = run(engine, examples);
        if found.ending == Ending::Optimal && !has_ended {
            found.ending = Ending::Unproven;
            found.doubt = Some("the program does not decide every example".into());
        } else if found.ending == Ending::Optimal && !self.is_noisy && counts.errors() > 0 {
            found.ending = Ending::NoExactProgram;
        }
        let show = |&clause| engine.terms.show_clause(clause);
        Learned {
            directives,
            clauses: found.program.iter().map(show).collect(),
            size: program_size(engine, &found.program),
            counts,
            test: tests.map(|tests| run(engine, tests).0),
            ending: found.ending,
            doubt: found.doubt,
            warnings: std::mem::take(&mut engine.warnings),
        }
    }
}
