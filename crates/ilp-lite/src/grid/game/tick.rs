//! One tick of a model. `file/background.pl` says the same in Prolog.

use search_core::Status;
use search_core::grid::{Action, Direction};
use smallvec::SmallVec;

use super::program::{CompiledRule, firing};
use super::{ModelGame, ModelState};
use crate::grid::frame::{Sprite, Type};
use crate::grid::rule::{
    AHEAD, AVATAR, BUMPS, COUNT, Effect, FLAGS, Facts, HERE, MODES, MOVER, MOVES, PRESENT, TIME_UP,
};
use crate::grid::step::{Board, LONGEST_ROW, Step};

pub type Steps = SmallVec<[Step; 4]>;
type Effects = SmallVec<[Effect; 4]>;

#[inline]
fn effects_of<'a>(
    rules: &'a [CompiledRule],
    step: &'a Step,
    state: &'a ModelState,
) -> impl Iterator<Item = Effect> + 'a {
    firing(rules, &step.facts, |resource| {
        if step.has(AVATAR) {
            state.held.get(resource)
        } else {
            0
        }
    })
}

/// The mover's type after a step with these effects, unless it vanishes.
#[inline]
fn type_after(step: &Step, effects: &[Effect]) -> Option<Type> {
    let change = effects.iter().find_map(|effect| match *effect {
        Effect::Vanishes => Some(None),
        Effect::Becomes(kind) => Some(Some(kind)),
        _ => None,
    });
    change.unwrap_or(Some(step.kind))
}

impl ModelGame {
    /// The avatar's step and each slider's, each followed by the steps that it pushes.
    #[inline]
    pub(in crate::grid) fn steps(&self, state: &ModelState, action: Action, steps: &mut Steps) {
        let board = Board {
            grid: self.level.grid,
            info: &self.program.info,
            content: |cell| self.level.content(state, cell),
        };
        let mut add_row = |mut step: Step| {
            let (first, mut mode) = (steps.len(), MOVES);
            loop {
                step.facts[PRESENT] = state.head.present;
                steps.push(step);
                if step.has(MODES) {
                    return;
                }
                let mut pushed = None;
                for effect in effects_of(
                    &self.program.by_mover[usize::from(step.kind)].row,
                    &step,
                    state,
                ) {
                    match effect {
                        Effect::Pushes(kind) => pushed = pushed.or(Some(kind)),
                        _ => mode = BUMPS,
                    }
                }
                let Some((kind, cell)) = pushed.zip(step.target) else {
                    break;
                };
                if steps.len() - first == LONGEST_ROW {
                    mode = BUMPS;
                    break;
                }
                step = board.pushed_step(&step, cell, kind);
            }
            steps[first..]
                .iter_mut()
                .for_each(|it| it.facts[FLAGS] |= mode);
        };
        if let Some(avatar) = state.head.avatar {
            add_row(board.avatar_step(avatar, action));
        }
        state
            .sliders
            .iter()
            .for_each(|&it| add_row(board.slider_step(it)));
    }

    #[inline]
    pub(in crate::grid) fn tick(&self, state: &mut ModelState, action: Action) {
        let mut steps = Steps::new();
        if self.avoided.is_empty() || !self.avoided.contains(&(self.position_key(state), action)) {
            self.steps(state, action, &mut steps);
        }
        let mut effects = SmallVec::<[Effects; 4]>::new();
        for step in &steps {
            let mut own = Effects::new();
            for effect in effects_of(
                &self.program.by_mover[usize::from(step.kind)].effects,
                step,
                state,
            ) {
                if own.last() != Some(&effect) {
                    own.push(effect);
                }
            }
            effects.push(own);
        }
        state.head.met = 0;
        if let Some(step) = steps.first().filter(|it| it.has(AVATAR)) {
            self.change_avatar(state, step, &effects[0]);
        }
        let is_only_a_walk = matches!((&steps[..], &effects[..]), ([step], [own]) if step.has(AVATAR) && own.is_empty());
        if !is_only_a_walk {
            self.change_objects(state, &steps, &effects);
        }
        state.head.ticks_left = state.head.ticks_left.map(|it| it.saturating_sub(1));
        state.head.status = self.ending(state);
    }

    #[inline]
    fn change_avatar(&self, state: &mut ModelState, step: &Step, effects: &[Effect]) {
        let (mut cell, mut heading) = (step.end(), None);
        let mut exit = None;
        for &effect in effects {
            match effect {
                Effect::Turns(way) => heading = heading.or(Some(Direction::ALL[usize::from(way)])),
                Effect::Teleports(kind) => {
                    exit = exit.or_else(|| self.level.cells_of(state, kind).next())
                }
                Effect::Gains(resource, gain) => {
                    state
                        .held
                        .set(resource, state.held.get(resource).saturating_add(gain));
                }
                _ => {}
            }
        }
        cell = exit.or(cell);
        let heading = heading
            .or(step.direction)
            .or(state.head.avatar.and_then(|it| it.heading));
        state.head.met = step.facts[AHEAD];
        state.head.avatar = cell
            .zip(type_after(step, effects))
            .map(|(cell, kind)| Sprite {
                cell,
                kind,
                heading,
                past: self.program.info.past_of(kind, step, effects),
            });
        if state.head.avatar.is_none() {
            state.held = Default::default();
        }
    }

    /// Takes away all that goes, and only then puts down all that comes.
    fn change_objects(&self, state: &mut ModelState, steps: &[Step], effects: &[Effects]) {
        let mut gone = SmallVec::<[(u32, Type); 8]>::new();
        let mut come = SmallVec::<[(u32, Type); 8]>::new();
        state.sliders.clear();
        for (step, effects) in steps.iter().zip(effects) {
            if !step.has(AVATAR) {
                gone.push((step.cell, step.kind));
                come.extend(step.end().zip(type_after(step, effects)));
            }
            for &effect in effects {
                match effect {
                    Effect::Removes(kind) => gone.extend(step.target.map(|it| (it, kind))),
                    Effect::RemovesHere(kind) => gone.push((step.cell, kind)),
                    Effect::Clears(kind) => {
                        gone.extend(self.level.cells_of(state, kind).map(|it| (it, kind)))
                    }
                    Effect::Replaces(old, new) => {
                        gone.extend(self.level.cells_of(state, old).map(|it| (it, old)));
                        come.extend(self.level.cells_of(state, old).map(|it| (it, new)));
                    }
                    Effect::Creates(kind) => come.extend(step.target.map(|it| (it, kind))),
                    Effect::CreatesHere(kind) => come.push((step.cell, kind)),
                    Effect::Scores(points) => {
                        state.head.score = state.head.score.saturating_add(points)
                    }
                    _ => {}
                }
            }
            step.set_going(effects, |it| {
                if self.program.info.slides(it.kind) {
                    state.sliders.push(it);
                }
            });
        }
        gone.iter()
            .for_each(|&(cell, kind)| self.level.remove(state, cell, kind));
        come.iter()
            .for_each(|&(cell, kind)| self.level.add(state, cell, kind));
        if !state.sliders.is_empty() {
            let mut sliders = std::mem::take(&mut state.sliders);
            sliders.retain(|it| self.level.content(state, it.cell) >> it.kind & 1 == 1);
            sliders.sort_by_key(|it| (it.cell, it.kind));
            sliders.dedup_by_key(|it| (it.cell, it.kind));
            state.sliders = sliders;
        }
    }

    /// A loss comes before a win, and running out of time without a win is a loss.
    #[inline]
    fn ending(&self, state: &ModelState) -> Status {
        let mut facts = Facts::default();
        facts[PRESENT] = state.head.present;
        if let Some(avatar) = state.head.avatar {
            facts[MOVER] = 1 << avatar.kind;
            facts[HERE] = self.level.content(state, avatar.cell);
            facts[FLAGS] = AVATAR;
        }
        let is_time_up = state.head.ticks_left == Some(0);
        facts[FLAGS] |= if is_time_up { TIME_UP } else { 0 };
        let amount = |quantity| match quantity {
            COUNT.. => self.level.count(state, quantity - COUNT),
            resource => state.held.get(resource),
        };
        match firing(&self.program.endings, &facts, amount).next() {
            Some(Effect::Won) => Status::Won,
            None if !is_time_up => Status::Playing,
            _ => Status::Lost,
        }
    }
}
