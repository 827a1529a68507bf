//! Examples that learning does not see: a test set, or one fold of the examples.

use std::path::Path;

use search_core::input::{Error, ErrorKind, Source};

use super::{Example, Examples, Task, suffixed};
use crate::hash::{Map, Set, mix};
use crate::prolog::{Dialect, Term, read_file};

impl Task {
    /// Scores each learned program on the examples in the file `path`, in place of any that the
    /// task's own files name. See [`Learned::test`](crate::Learned::test).
    ///
    /// The file holds `pos(...)` and `neg(...)` as for Popper, or facts and `:- fact.` as for
    /// Progol. For Aleph's `NAME.f` and `NAME.n`, give either one, or `NAME`.
    ///
    /// # Errors
    /// A file is missing or malformed, has no example, or has one of another predicate.
    pub fn with_test_file(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let stem = match path.extension().and_then(|extension| extension.to_str()) {
            Some("f" | "n") if path.exists() => path.with_extension(""),
            _ if !path.exists() && suffixed(path, "f").exists() => path.into(),
            _ => return self.with_test(&read_file(path)?),
        };
        self.tests = None;
        for (extension, is_positive) in [("f", true), ("n", false)] {
            let path = suffixed(&stem, extension);
            if path.exists() {
                self.add_tests(&read_file(&path)?, is_positive)?;
            }
        }
        self.with_some_test(&path.display().to_string())
    }

    /// As [`with_test_file`](Self::with_test_file), for a text.
    ///
    /// ```
    /// use ilp_lite::{Learner, Predicate, Source, Task};
    ///
    /// let task = Task::builder(Predicate::new("flies", 1))
    ///     .body(Predicate::new("bird", 1))
    ///     .rules("bird(wren). bird(owl). bird(emu).")
    ///     .positive(["wren"])
    ///     .negative(["cow"])
    ///     .build()?
    ///     .with_test(&Source::new("test", "pos(flies(owl)). neg(flies(emu))."))?;
    /// let test = Learner::new().learn(&task)?.test.unwrap();
    /// assert_eq!((test.accuracy(), test.recall()), (Some(0.5), Some(1.0)));
    /// # Ok::<(), ilp_lite::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`with_test_file`](Self::with_test_file).
    pub fn with_test(mut self, source: &Source) -> Result<Self, Error> {
        self.tests = None;
        self.add_tests(source, true)?;
        self.with_some_test(source.name())
    }

    fn with_some_test(self, file: &str) -> Result<Self, Error> {
        if self.tests.iter().all(|tests| tests.all().count() == 0) {
            return Err(super::at_start(file, "no examples to test on"));
        }
        Ok(self)
    }

    /// Adds the examples of `source` to the test set. A bare fact has the label `is_positive`.
    pub(super) fn add_tests(&mut self, source: &Source, is_positive: bool) -> Result<(), Error> {
        let (targets, mut found) = (self.targets(), Examples::default());
        self.engine
            .consult_with(source, Dialect::Progol, &mut |engine, clause, origin| {
                let is_example = |atom: &Term| {
                    let functor = engine.terms.functor(*atom);
                    functor.is_some_and(|functor| targets.contains(&functor))
                };
                let (atom, is_positive) = match engine.directive_of(clause) {
                    Some(atom) if is_example(&atom) => (atom, false),
                    _ if !is_example(&clause) && found.take_labelled(engine, clause, origin)? => {
                        return Ok(true);
                    }
                    Some(_) => return Ok(false),
                    None => (clause, is_positive),
                };
                found.labelled(is_positive).push(Example { atom, origin });
                Ok(true)
            })?;
        found.check(&mut self.engine, &targets)?;
        let known = Set::from_iter(self.examples.all().map(|example| example.atom));
        let repeated = Vec::from_iter(found.all().filter(|example| known.contains(&example.atom)));
        if let Some(first) = repeated.first() {
            let (atom, count) = (self.engine.quote(first.atom), repeated.len());
            let message = format!("{count} test example(s), such as {atom}, are also learned from");
            self.engine.warn(first.origin, message);
        }
        let tests = self.tests.get_or_insert_default();
        tests.positives.extend(found.positives);
        tests.negatives.extend(found.negatives);
        Ok(())
    }

    /// For each of `count` folds, the examples to learn from and those to test on. The folds have
    /// about the same share of positive examples, and copies of an example stay together.
    pub(crate) fn folds(
        &self,
        count: usize,
        seed: u64,
    ) -> Result<impl Iterator<Item = [Examples; 2]>, Error> {
        let (mut fold_of, mut positives) = (Map::default(), 0);
        for examples in [&self.examples.positives, &self.examples.negatives] {
            positives = fold_of.len();
            let mut order = Vec::from_iter(0..examples.len());
            order.sort_by_key(|&index| mix(mix(0, seed), index as u64));
            for index in order {
                let next = fold_of.len() % count.max(1);
                fold_of.entry(examples[index].atom).or_insert(next);
            }
        }
        let fault = match fold_of.len() {
            _ if count < 2 => "cross-validation needs at least 2 folds".into(),
            _ if positives < 2 => {
                "cross-validation needs at least 2 distinct positive examples".into()
            }
            all if all < count => format!("{all} distinct examples are too few for {count} folds"),
            _ => String::new(),
        };
        if !fault.is_empty() {
            let file = self.engine.place(self.examples.positives[0].origin).file;
            return Err(Error::in_file(file, ErrorKind::Unsupported, fault));
        }
        Ok((0..count).map(move |fold| {
            [false, true].map(|is_held_out| {
                let part = |all: &[Example]| {
                    let is_in =
                        |example: &&Example| (fold_of[&example.atom] == fold) == is_held_out;
                    all.iter().filter(is_in).copied().collect()
                };
                Examples {
                    positives: part(&self.examples.positives),
                    negatives: part(&self.examples.negatives),
                }
            })
        }))
    }
}
