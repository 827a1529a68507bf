//! Aleph's and Progol's `set/2`. Each setting is obeyed, refused or warned of, unless it cannot
//! change a result.

use search_core::input::{Error, suggestion};

use super::bias::{CoverageLimits, MAX_BODY, MAX_CLAUSES, MAX_VARS};
use crate::prolog::{Engine, Origin, Term};

const HIGHEST_COUNT: usize = 10_000_000;

const OBEYED: &str = "i c clauselength clauses language newvars nodes noise minpos minposfrac \
    minacc minscore evalfn m posonly splitvars splitting train_pos train_neg test_pos test_neg";

/// These are about display or speed.
const WITHOUT_EFFECT: &str = "verbose verbosity print portray_examples portray_hypothesis \
    portray_literals portray_search caching cache_clauselength check_redundant check_useless \
    lazy_negs lazy_on_contradiction lazy_on_cost optimise_clauses store_bottom threads skolemvars \
    stage version cover memoing";

/// Settings that ask for another kind of result than a program, with its name.
const REFUSED: &[(&str, &str)] = &[
    ("tree_type", "learning trees"),
    ("abduce", "abduction"),
    ("interactive", "interactive use"),
];

/// Settings that are not obeyed, with the reason.
const IGNORED: &[(&str, &str)] = &[
    ("depth h r prooftime", "a proof has a step limit instead"),
    ("searchtime", "there is one time limit for all the searches"),
    (
        "search openlist explore samplesize resample best rls_type tries moves walk temperature \
         scs_percentile scs_prob scs_sample uniform_sample clauselength_distribution subsample \
         subsamplesize permute_bottom nreduce_bottom construct_bottom lookahead",
        "the order of the search cannot be set",
    ),
    ("refine", "a user's refinement operator is not supported"),
    (
        "proof_strategy updateback",
        "examples are proved as Prolog would",
    ),
    (
        "gsamplesize condition inflate",
        "the random instances and their weight cannot be set",
    ),
    (
        "classes dependent mingain confidence prune_tree",
        "learning trees is not supported",
    ),
    (
        "max_features",
        "feature construction is not supported, so a program is learned",
    ),
    ("max_abducibles", "abduction is not supported"),
    (
        "typeoverlap mode_overlap_threshold",
        "learning modes is not supported",
    ),
    (
        "record recordfile good goodfile rulefile",
        "only the final program is written",
    ),
];

/// Aleph's `evalfn`: how Progol's method ranks clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Compression,
    Coverage,
    Accuracy,
    Laplace,
    MEstimate,
    WeightedAccuracy,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// How many layers of literals a clause may have.
    pub depth: Option<usize>,
    pub max_body: usize,
    pub max_clauses: Option<usize>,
    /// The most literals of one predicate in a clause.
    pub most_uses: Option<usize>,
    /// The most variables of a clause that are not in its head.
    pub most_new_variables: Option<usize>,
    /// How many clauses one search may test.
    pub nodes: usize,
    pub coverage: CoverageLimits,
    /// Where `noise` was set, if it was.
    pub noise_origin: Option<Origin>,
    /// The least share of the uncovered positive examples that a clause has to cover.
    pub least_share: f64,
    pub least_score: Option<f64>,
    pub score: Option<Score>,
    /// Without it, the m-estimate takes the root of the examples covered.
    pub m: Option<f64>,
    /// Whether a clause has to cover more examples than its size and its mistakes.
    pub must_compress: bool,
    pub is_positive_only: bool,
    /// Whether equal arguments of an example get a variable each.
    pub splits_head: Option<bool>,
    /// Whether idle literals and redundant clauses are dropped.
    pub simplifies: bool,
    /// The names of those that were set and that steer only Progol's method.
    pub for_progol_only: Vec<(Term, Origin)>,
    /// The files of `train_pos`, `train_neg`, `test_pos` and `test_neg`.
    pub files: [Vec<(Term, Origin)>; 4],
}

impl Settings {
    /// Wide enough for most tasks.
    pub fn new() -> Self {
        Self {
            depth: None,
            max_body: 6,
            max_clauses: None,
            most_uses: None,
            most_new_variables: None,
            nodes: 5_000,
            coverage: CoverageLimits {
                most_negatives: 0,
                ..CoverageLimits::NONE
            },
            noise_origin: None,
            least_share: 0.0,
            least_score: None,
            score: None,
            m: None,
            must_compress: false,
            is_positive_only: false,
            splits_head: None,
            simplifies: false,
            for_progol_only: Vec::new(),
            files: Default::default(),
        }
    }

    /// Takes `set(name, value)`. Progol's `set(name)` has the value `true`, and its `unset` `false`.
    pub fn set(
        &mut self,
        engine: &mut Engine,
        name: Term,
        value: Term,
        origin: Origin,
    ) -> Result<(), Error> {
        let (terms, place, shown) = (&engine.terms, engine.place(origin), engine.quote(name));
        let count = |least: usize, most: usize| {
            let message = format!("{shown} needs a number from {least} to the limit of {most}");
            let number = terms.natural(value);
            let number = number.filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| place.syntax(message))
        };
        let limit = |least, most| match terms.name(value) {
            "inf" => Ok(None),
            _ => count(least, most).map(Some),
        };
        let number = |least: f64, most: f64, what: &str| {
            let number = terms.number(value);
            let number = number.filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| place.syntax(format!("{shown} needs {what}")))
        };
        let share = || number(0.0, 1.0, "a number from 0 to 1");
        let switch = || match terms.name(value) {
            word @ ("true" | "false") => Ok(word == "true"),
            _ => Err(place.syntax(format!("{shown} needs `true` or `false`"))),
        };
        let files = || Vec::from_iter(terms.listed(value).into_iter().map(|file| (file, origin)));
        match (terms.name(name), terms.name(value)) {
            ("i", _) => self.depth = Some(count(1, MAX_BODY)?),
            ("c", _) => self.max_body = count(1, MAX_BODY)?,
            ("clauselength", _) => self.max_body = count(2, MAX_BODY + 1)? - 1,
            ("clauses", _) => self.max_clauses = limit(1, MAX_CLAUSES)?,
            ("language", _) => self.most_uses = limit(1, MAX_BODY)?,
            ("newvars", _) => self.most_new_variables = limit(0, MAX_VARS * MAX_BODY)?,
            ("nodes", _) => {
                self.nodes = limit(1, HIGHEST_COUNT)?.unwrap_or(HIGHEST_COUNT);
                self.for_progol_only.push((name, origin));
            }
            ("noise", _) => {
                self.coverage.most_negatives = limit(0, HIGHEST_COUNT)?.unwrap_or(usize::MAX);
                self.noise_origin = Some(origin);
            }
            ("minpos", _) => self.coverage.fewest_positives = count(1, HIGHEST_COUNT)?,
            ("minacc", _) => self.coverage.least_accuracy = share()?,
            ("minposfrac", _) => self.least_share = share()?,
            ("minscore", "-")
                if terms.name(terms.args(value).first().map_or(value, |&a| a)) == "inf" =>
            {
                self.least_score = None
            }
            ("minscore", _) => self.least_score = Some(number(f64::MIN, f64::MAX, "a number")?),
            ("m", _) => self.m = Some(number(0.0, f64::MAX, "a number of 0 or more")?),
            ("posonly", _) => self.is_positive_only = switch()?,
            ("splitvars" | "splitting", _) => self.splits_head = Some(switch()?),
            ("train_pos", _) => self.files[0] = files(),
            ("train_neg", _) => self.files[1] = files(),
            ("test_pos", _) => self.files[2] = files(),
            ("test_neg", _) => self.files[3] = files(),
            ("evalfn", "posonly") => self.is_positive_only = true,
            ("evalfn", function) => {
                self.score = Some(match function {
                    "compression" => Score::Compression,
                    "coverage" => Score::Coverage,
                    "accuracy" => Score::Accuracy,
                    "laplace" => Score::Laplace,
                    "mestimate" | "auto_m" => Score::MEstimate,
                    "wracc" => Score::WeightedAccuracy,
                    _ => {
                        let function = engine.quote(value);
                        let reason = format!("the function {function} is not supported");
                        engine.warn(origin, format!("the setting {shown} is ignored: {reason}"));
                        return Ok(());
                    }
                });
                self.for_progol_only.push((name, origin));
            }
            _ => return tell_of(engine, name, value, origin),
        }
        Ok(())
    }
}

/// Refuses a setting that is not obeyed, or warns of it.
fn tell_of(engine: &mut Engine, name: Term, value: Term, origin: Origin) -> Result<(), Error> {
    let (word, shown) = (engine.terms.name(name), engine.quote(name));
    let is_among = |words: &str| words.split_whitespace().any(|known| known == word);
    let reason_in = |table: &[(&str, &'static str)]| {
        let row = table.iter().find(|(words, _)| is_among(words));
        row.map(|&(_, reason)| reason)
    };
    // Aleph's `search` and `updateback`, unlike the others, do something when they are false.
    let is_off = engine.terms.name(value) == "false" && !is_among("search updateback");
    let detail = match (reason_in(REFUSED), reason_in(IGNORED)) {
        _ if is_among(WITHOUT_EFFECT) => return Ok(()),
        (Some(_), _) | (_, Some(_)) if is_off => return Ok(()),
        (Some(feature), _) => {
            let what = format!("{feature} (the setting {shown})");
            return Err(engine.place(origin).unsupported(what));
        }
        (_, Some(reason)) => format!(": {reason}"),
        _ => suggestion(word, OBEYED.split_whitespace()),
    };
    engine.warn(origin, format!("the setting {shown} is ignored{detail}"));
    Ok(())
}
