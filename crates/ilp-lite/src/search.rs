//! Chooses between Progol's method and the exact search for a task, and runs them.

use search_core::input::quoted;

use crate::clock::Clock;
use crate::exact::{self, Best, Tally};
use crate::outcome::{Ending, install, program_size, run};
use crate::progol::{self, Evidence, Theory};
use crate::prolog::{Engine, Functor, Term};
use crate::task::{Bias, Examples, Modes, Task, frozen};

pub struct Search<'a> {
    pub task: &'a Task,
    /// All of the task's, or those of some folds.
    pub examples: &'a Examples,
    /// Whether Progol's method was asked for.
    pub is_greedy: bool,
    pub is_noisy: bool,
    pub has_negation: bool,
}

pub struct Found {
    pub program: Vec<Term>,
    /// The target, if the program ends only with a table for it.
    pub tabled: Option<Functor>,
    pub ending: Ending,
    pub doubt: Option<String>,
}

impl Search<'_> {
    pub fn run(
        &self,
        engine: &mut Engine,
        clock: &mut Clock,
        observer: &mut dyn FnMut(Tally),
    ) -> Found {
        let modes = self.modes(engine);
        let has_noise = self.task.modes.settings.coverage.most_negatives > 0;
        let obstacle = match &self.task.bias {
            _ if self.is_greedy => None,
            Ok(_) if has_noise && !self.is_noisy => Some("a `noise` setting"),
            Ok(bias) => return self.exact(engine, clock, &modes, bias.clone(), observer),
            Err(obstacle) => Some(*obstacle),
        };
        let mut theory = self.progol(engine, clock, &modes);
        let settings = &modes.settings;
        let allows_facts =
            settings.coverage.fewest_positives == 1 && settings.max_clauses.is_none();
        if allows_facts && !self.is_noisy {
            theory.clauses.append(&mut theory.leftovers);
        }
        self.warn_of_unkept_bias(engine, &theory.clauses);
        Found {
            program: theory.clauses,
            tabled: None,
            ending: if theory.was_stopped {
                Ending::Stopped
            } else {
                Ending::Unproven
            },
            doubt: Some(match obstacle {
                Some(obstacle) => {
                    format!("the task has {obstacle}, so Progol's greedy method stands alone")
                }
                None => "Progol's method is greedy".into(),
            }),
        }
    }

    /// The task's modes, with the learner's settings.
    fn modes(&self, engine: &mut Engine) -> Modes {
        let mut modes = self.task.modes.clone();
        let settings = &mut modes.settings;
        (settings.simplifies, settings.must_compress) = (true, self.is_noisy);
        if self.is_noisy && settings.noise_origin.is_none() {
            settings.coverage.most_negatives = usize::MAX;
        }
        let allows_negation =
            self.has_negation || self.task.bias.as_ref().is_ok_and(|bias| bias.has_negation);
        if allows_negation && (self.is_greedy || self.task.has_own_modes) {
            modes.negate(engine);
        }
        modes
    }

    fn progol(&self, engine: &mut Engine, clock: &mut Clock, modes: &Modes) -> Theory {
        let [positives, negatives] = self.examples.atoms();
        let evidence = &mut Evidence::new(engine, modes, &positives, &negatives);
        progol::learn(engine, clock, modes, &positives, evidence)
    }

    fn exact(
        &self,
        engine: &mut Engine,
        clock: &mut Clock,
        modes: &Modes,
        mut bias: Bias,
        observer: &mut dyn FnMut(Tally),
    ) -> Found {
        bias.has_negation |= self.has_negation;
        if self
            .examples
            .all()
            .any(|example| !engine.terms.is_ground(example.atom))
        {
            bias.left_out =
                Some("the search took each variable in an example for a new constant".into());
        }
        // Prolog proves such a negative example if it proves any instance.
        let open = self
            .examples
            .negatives
            .iter()
            .filter(|example| !engine.terms.is_ground(example.atom));
        let forbidden = open
            .filter(|_| !self.is_noisy)
            .map(|example| (example.atom, example.origin));
        bias.restrictions.on_programs.extend(forbidden);
        // Copies of an example count only with noise.
        let examples = self.examples.distinct_unless(self.is_noisy);
        let [positives, negatives] = examples
            .atoms()
            .map(|atoms| Vec::from_iter(atoms.into_iter().map(|atom| frozen(engine, atom))));
        let mut best = Best::new(positives, negatives, self.is_noisy, observer);
        if self.task.has_own_modes {
            bias.coverage = modes.settings.coverage;
            if !self.is_noisy {
                bias.coverage.most_negatives = usize::MAX;
            }
            for &(name, origin) in &modes.settings.for_progol_only {
                let name = engine.quote(name);
                engine.warn(origin, format!("the setting {name} steers only Progol's method, which the exact search may improve on"));
            }
            self.offer_progols(engine, clock, modes, &examples, &mut best);
        }
        let ending = match exact::search(engine, clock, &bias, &mut best) {
            Ok(()) if best.doubt.is_none() => Ending::Optimal,
            Ok(()) => Ending::Unproven,
            Err(_) => Ending::Stopped,
        };
        Found {
            tabled: best.is_tabled.then_some(bias.head.functor),
            program: best.clauses,
            ending,
            doubt: best.doubt,
        }
    }

    /// Gives the exact search its first bound, in a part of the time.
    fn offer_progols(
        &self,
        engine: &mut Engine,
        clock: &mut Clock,
        modes: &Modes,
        examples: &Examples,
        best: &mut Best<'_>,
    ) {
        let theory = clock.share(true, |clock| self.progol(engine, clock, modes));
        install(engine, modes, &theory.clauses);
        let (counts, has_ended) = run(engine, examples);
        let tally = Tally {
            size: program_size(engine, &theory.clauses),
            missed: counts.false_negatives,
            wrong: counts.false_positives,
        };
        if has_ended && (self.is_noisy || tally.wrong == 0) {
            best.offer(tally, || theory.clauses);
        }
        install(engine, modes, &[]);
    }

    /// Progol's method knows only the predicates, types, directions and lengths of a Popper bias.
    fn warn_of_unkept_bias(&self, engine: &mut Engine, program: &[Term]) {
        let Some(bias) = self
            .task
            .bias
            .as_ref()
            .ok()
            .filter(|_| !self.task.has_own_modes)
        else {
            return;
        };
        let has_constraints = !(bias.type_counts.is_empty()
            && bias.most_uses.is_empty()
            && bias.bans.is_empty()
            && bias.bad_literals.is_empty()
            && bias.restrictions.is_empty());
        let unkept = [
            (
                program
                    .iter()
                    .any(|&clause| engine.terms.slots(clause) > bias.max_vars),
                quoted("max_vars"),
            ),
            (bias.has_invention, quoted("enable_pi")),
            (bias.most_constants != usize::MAX, quoted("max_magic")),
            (!bias.thresholds.is_empty(), "thresholds".into()),
            (has_constraints, "the bias's constraints".into()),
        ];
        for (_, what) in unkept.iter().filter(|unkept| unkept.0) {
            engine.warn(bias.head.origin, format!("Progol's method ignores {what}"));
        }
    }
}
