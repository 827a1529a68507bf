//! Keeps a model up to date with all that has been seen.

use std::sync::Arc;

use crate::grid::evidence::Evidence;
use crate::grid::frame::{Types, types_in};
use crate::grid::game::Program;
use crate::grid::learn::{Schedule, learn_all};
use crate::grid::model::Model;
use crate::grid::observe::{Explainer, History, Tick, Tracker};
use crate::grid::step::TypeInfo;

/// Explaining everything again may cost this many ticks for each tick that was seen.
const REPLAYS: usize = 12;
/// Each pass can find types that slide or are pushed, which changes how earlier ticks are explained.
const MOST_PASSES: usize = 5;

/// For each type, how often it came or went, and how often no step accounted for that.
struct Tally([(u32, u32); 64]);

impl Tally {
    fn add(&mut self, changed: Types, unexplained: Types) {
        types_in(changed).for_each(|it| self.0[usize::from(it)].0 += 1);
        types_in(unexplained).for_each(|it| self.0[usize::from(it)].1 += 1);
    }

    fn erratic(&self) -> Types {
        let is_erratic =
            |&(changes, unexplained): &(u32, u32)| unexplained >= 8 && 3 * unexplained > changes;
        self.0
            .iter()
            .zip(0..)
            .fold(0, |all, (it, kind)| all | u64::from(is_erratic(it)) << kind)
    }
}

pub struct Knowledge {
    pub model: Model,
    pub program: Arc<Program>,
    pub histories: Vec<History>,
    /// Goes up whenever the rules change.
    pub revision: u32,
    explainer: Explainer,
    /// The explainer that all of the evidence came from.
    settled: Explainer,
    schedule: Schedule,
    tally: Tally,
    /// The types that some level starts with. They are never left out.
    placed: Types,
    /// The ticks that may still be explained again.
    credit: usize,
}

impl Knowledge {
    pub fn new(types: usize, histories: Vec<History>, placed: Types) -> Self {
        let model = Model::empty(types);
        let explainer = Explainer::new(TypeInfo::default(), &model.evidence);
        let mut knowledge = Self {
            program: model.compile(),
            model,
            histories,
            revision: 0,
            settled: explainer.clone(),
            explainer,
            schedule: Schedule::default(),
            tally: Tally([(0, 0); 64]),
            placed,
            credit: 50_000,
        };
        knowledge.learn_anew();
        knowledge
    }

    /// Learns from one tick of an episode that is under way.
    pub fn see(&mut self, tracker: &mut Tracker, tick: Tick<'_>, is_surprise: bool) {
        let explanation = self.explainer.explain(tracker, tick);
        self.tally.add(explanation.changed, explanation.unexplained);
        self.credit += REPLAYS;
        let mut heads = Vec::new();
        for case in explanation.cases {
            if is_surprise {
                heads.extend(self.model.add_surprise(case, 1));
            } else {
                self.model.evidence.add(case, 1);
            }
        }
        heads.sort_unstable();
        heads.dedup();
        let mut has_changed = self.model.info != self.explainer.info;
        self.model.info.clone_from(&self.explainer.info);
        for head in heads {
            has_changed |= self.model.revise(head, &mut self.schedule);
        }
        if has_changed {
            self.recompile();
        }
    }

    /// Whether earlier ticks would now be explained in another way, and there is time for that.
    pub fn is_outdated(&self) -> bool {
        let differs = self.explainer != self.settled || self.newly_erratic() != 0;
        differs && self.credit >= 3 * self.histories.iter().map(History::ticks).sum::<usize>()
    }

    fn newly_erratic(&self) -> Types {
        self.tally.erratic() & !self.placed & !self.explainer.info.ignored
    }

    /// Explains every tick again, and learns every rule again.
    pub fn learn_anew(&mut self) {
        for _ in 0..MOST_PASSES {
            // A type is not erratic merely because it was not yet known to slide.
            if self.explainer == self.settled && self.newly_erratic() != 0 {
                let ignored = self.explainer.info.ignored | self.newly_erratic();
                self.explainer = Explainer::new(
                    TypeInfo {
                        ignored,
                        ..TypeInfo::default()
                    },
                    &Evidence::default(),
                );
            }
            self.settled.clone_from(&self.explainer);
            (self.model.evidence, self.tally) = (Evidence::default(), Tally([(0, 0); 64]));
            for history in &self.histories {
                let mut tracker = Tracker::default();
                self.credit = self.credit.saturating_sub(history.ticks());
                history.replay(|tick| {
                    let explanation = self.explainer.explain(&mut tracker, tick);
                    self.tally.add(explanation.changed, explanation.unexplained);
                    for case in explanation.cases {
                        self.model.evidence.add(case, 1);
                    }
                });
            }
            if self.explainer == self.settled && self.newly_erratic() == 0 {
                break;
            }
        }
        self.model.info.clone_from(&self.explainer.info);
        self.model.rules = learn_all(&self.model.evidence);
        self.recompile();
    }

    fn recompile(&mut self) {
        self.program = self.model.compile();
        self.revision += 1;
    }
}
