//! Learning a Prolog program from examples.

use std::path::PathBuf;
use std::time::Duration;

use ilp_lite::{Ending, Learner, Method, Source, Task};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{exception, warn};
use crate::interrupt::{Stop, interruptibly};

#[derive(FromPyObject)]
pub enum TaskInput {
    /// Popper's background knowledge, examples and bias.
    Popper((String, String, String)),
    /// One text of Progol's or Aleph's.
    Progol((String,)),
    Files(PathBuf),
}

impl TaskInput {
    fn read(self, time: Duration) -> Result<Task, ilp_lite::Error> {
        match self {
            Self::Popper((background, examples, bias)) => Task::from_popper(
                &Source::new("<background>", &background),
                &Source::new("<examples>", &examples),
                &Source::new("<bias>", &bias),
            ),
            Self::Progol((text,)) => Task::from_progol(&Source::new("<task>", &text)),
            Self::Files(path) => Task::open_within(path, time),
        }
    }
}

/// The directives and clauses, their size, whether they are proven smallest and else why not, and the
/// counts tp, fn, tn and fp.
type Learned = (Vec<String>, usize, bool, Option<String>, [usize; 4]);

#[pyfunction]
pub fn learn(
    py: Python<'_>,
    task: TaskInput,
    method: &str,
    noisy: bool,
    negation: bool,
    seconds: f64,
) -> PyResult<Learned> {
    let method = match method {
        "smallest" => Method::Smallest,
        "progol" => Method::Progol,
        other => {
            return Err(PyValueError::new_err(format!(
                "method is 'smallest' or 'progol', not {other:?}"
            )));
        }
    };
    let time = Duration::try_from_secs_f64(seconds)
        .map_err(|cause| PyValueError::new_err(format!("seconds: {cause}")))?;
    let stop = Stop::default();
    let learner = Learner::new()
        .method(method)
        .noisy(noisy)
        .negation(negation)
        .time_limit(time)
        .stop_flag(stop.clone());
    let work = move || {
        let task = task.read(time)?;
        Ok::<_, ilp_lite::Error>((task.warnings().to_vec(), learner.learn(&task)?))
    };
    let (warnings, learned) = interruptibly(py, &stop, work)?.map_err(exception)?;
    warn(py, warnings.iter().chain(&learned.warnings))?;
    let it = learned.counts;
    let counts = [
        it.true_positives,
        it.false_negatives,
        it.true_negatives,
        it.false_positives,
    ];
    Ok((
        [learned.directives, learned.clauses].concat(),
        learned.size,
        learned.ending == Ending::Optimal,
        learned.doubt,
        counts,
    ))
}
