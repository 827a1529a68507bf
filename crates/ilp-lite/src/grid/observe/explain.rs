//! Works out which steps a tick consisted of, and which change is due to which step.

use search_core::Status;
use search_core::grid::{Action, Direction};

use super::changes::Changes;
use super::history::Tick;
use super::tracker::Tracker;
use crate::grid::evidence::{Case, Evidence};
use crate::grid::frame::{Frame, Keys, Past, Sprite, Type, Types, types_in};
use crate::grid::rule::{
    AHEAD, AVATAR, BUMPS, COUNT, Context, EDGE, Effect, FLAGS, HERE, MODES, MOVER, MOVES, NEW,
    PRESENT, PUSHED, TIME_UP, Topic,
};
use crate::grid::step::{Board, LONGEST_ROW, Step, TypeInfo};

/// Explains ticks. It gets better at that as it sees what can slide and be pushed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explainer {
    pub info: TypeInfo,
    /// What each type of object has pushed. The last entry is for any avatar.
    pushable: [Types; 64],
    /// The types that have gone from the whole grid at once.
    cleared: Types,
}

pub struct Explanation {
    pub cases: Vec<Case>,
    /// The types that appeared or went in the tick.
    pub changed: Types,
    /// Those of them for which no step accounts.
    pub unexplained: Types,
}

/// A step, with what has been put down to it.
struct Explained {
    step: Step,
    effects: Vec<Effect>,
}

fn pusher_of(context: &[u64]) -> usize {
    if context[FLAGS] & AVATAR == 0 {
        context[MOVER].trailing_zeros().min(63) as usize
    } else {
        63
    }
}

impl Explainer {
    /// One that knows what `evidence` shows.
    pub fn new(info: TypeInfo, evidence: &Evidence) -> Self {
        let (mut pushable, mut cleared) = ([0; 64], 0);
        for example in evidence.examples() {
            for &effect in example.effects() {
                match effect {
                    Effect::Pushes(kind) => {
                        pushable[pusher_of(&example.contexts[0].facts)] |= 1 << kind
                    }
                    Effect::Clears(kind) | Effect::Replaces(kind, _) => cleared |= 1 << kind,
                    _ => {}
                }
            }
        }
        Self {
            info,
            pushable,
            cleared,
        }
    }

    /// Explains `tick`, and moves `tracker` on to its end.
    pub fn explain(&mut self, tracker: &mut Tracker, tick: Tick<'_>) -> Explanation {
        self.notice_avatar(tick);
        let mut changes = Changes::new(tick, self.info.ignored);
        let changed = changes.types();
        let rows = self.rows(tracker, tick, &changes);
        let context = |step: &Step| {
            let held = step.has(AVATAR).then_some(&tick.before.readout.held);
            Context {
                facts: step.facts,
                amounts: held.cloned().unwrap_or_default(),
            }
        };

        let (mut cases, is_tangled) = (Vec::new(), is_tangled(&rows));
        for row in rows.iter().filter(|row| row[0].step.has(MOVES | BUMPS)) {
            let mut contexts: Vec<_> = row.iter().map(|it| context(&it.step)).collect();
            contexts.iter_mut().for_each(|it| it.facts[FLAGS] &= !MODES);
            let stopped = row[0].step.has(BUMPS).then_some(Effect::Stopped);
            add_cases(&mut cases, Topic::Row, contexts, Vec::from_iter(stopped));
        }
        let mut steps: Vec<_> = rows.into_iter().flatten().collect();
        attribute(&mut steps, &mut changes);
        if let Some(first) = steps.first_mut().filter(|it| it.step.has(AVATAR)) {
            self.attribute_to_avatar(first, tick);
        }
        let mut unexplained = changes.types();
        let shared = self.shared_effects(&mut changes, tick);
        // `Clears` also fits a flash that fades, so it accounts for nothing here.
        for effect in shared
            .iter()
            .filter(|it| matches!(it, Effect::Replaces(..)))
        {
            unexplained &= !effect.changed_types();
        }
        self.track(tracker, &steps, &mut changes, tick);

        let mut contexts: Vec<_> = steps.iter().map(|it| context(&it.step)).collect();
        for (Explained { mut effects, .. }, context) in steps.into_iter().zip(&contexts) {
            effects.sort_unstable();
            add_cases(&mut cases, Topic::Step, vec![context.clone()], effects);
        }
        if self.cleared != 0 {
            let present = tick.before.present() & self.cleared;
            contexts
                .iter_mut()
                .for_each(|it| it.facts[PRESENT] = present);
        }
        add_cases(&mut cases, Topic::Tick, contexts, shared);
        if is_tangled {
            cases.clear();
        }
        if !tracker.has_lost_sight || tick.after.readout.status.is_over() {
            cases.extend(position_case(tick.after, self.info.ignored));
        }
        Explanation {
            cases,
            changed,
            unexplained,
        }
    }

    /// Notes the avatar's keys, and whether it slides or wraps around.
    fn notice_avatar(
        &mut self,
        Tick {
            before,
            action,
            after,
        }: Tick<'_>,
    ) {
        let Some(old) = before.readout.avatar else {
            return;
        };
        let keys = &mut self.info.keys[usize::from(old.kind)];
        if *keys != Some(Keys::NONE) {
            *keys = Some(before.readout.keys);
        }
        let pressed = self.info.keys_of(old.kind).filter(action);
        let Some(new) = after.readout.avatar.filter(|new| new.cell != old.cell) else {
            return;
        };
        let leads_there = |&way: &Direction| before.grid.next(old.cell, way).0 == new.cell;
        let pressed_way = pressed.direction().filter(leads_there);
        let Some(way) = pressed_way.or(old.heading.filter(leads_there)) else {
            return;
        };
        self.info.wraps |= before.grid.next(old.cell, way).1;
        if pressed == Action::Nil {
            self.info.sliding |= 1 << old.kind;
        } else if pressed_way.is_none() && pressed != Action::Use && self.info.slides(old.kind) {
            // The game offers keys that a sliding avatar does not obey.
            self.info.keys[usize::from(old.kind)] = Some(Keys::NONE);
        }
    }

    /// The avatar's step and each slider's, each followed by the steps that it pushes.
    fn rows(
        &mut self,
        tracker: &Tracker,
        tick: Tick<'_>,
        changes: &Changes<'_>,
    ) -> Vec<Vec<Explained>> {
        let board = Board {
            grid: tick.before.grid,
            info: &self.info,
            content: |cell| tick.before.cells[cell as usize] & !self.info.ignored,
        };
        let avatar = tracker.avatar(tick.before).map(|avatar| {
            let has_moved = tick
                .after
                .readout
                .avatar
                .is_none_or(|it| it.cell != avatar.cell);
            (board.avatar_step(avatar, tick.action), has_moved)
        });
        let sliders = tracker.sliders.iter().map(|&slider| {
            let step = board.slider_step(slider);
            let (bit, here) = (1 << slider.kind, changes.whole(slider.cell));
            // In a line of sliders, only the two ends change.
            let was_leaving = |cell| {
                tracker
                    .sliders
                    .iter()
                    .any(|it| (it.cell, it.kind) == (cell, slider.kind))
            };
            let has_arrived = step.target.is_some_and(|it| {
                changes.whole(it).extra() & bit != 0
                    || tick.after.cells[it as usize] & bit != 0 && was_leaving(it)
            });
            (
                step,
                has_arrived || here.missing() & bit != 0 && here.extra() == 0,
            )
        });
        let mut rows = Vec::new();
        for (mut step, has_moved) in avatar.into_iter().chain(sliders) {
            let mode = match (step.has(MODES), has_moved) {
                (true, _) => 0,
                (false, true) => MOVES,
                (false, false) => BUMPS,
            };
            let mut row = Vec::new();
            loop {
                step.facts[FLAGS] |= mode;
                let known = &mut self.pushable[pusher_of(&step.facts)];
                let pushed = match mode {
                    MOVES => pushed_by(&step, known, &board, changes, tracker.sliders.is_empty()),
                    BUMPS => types_in(step.facts[AHEAD] & *known).next(),
                    _ => None,
                };
                let effects = Vec::from_iter(pushed.filter(|_| mode == MOVES).map(Effect::Pushes));
                row.push(Explained { step, effects });
                match pushed.zip(step.target).filter(|_| row.len() < LONGEST_ROW) {
                    Some((kind, cell)) => step = board.pushed_step(&step, cell, kind),
                    None => break,
                }
            }
            rows.push(row);
        }
        rows
    }

    fn attribute_to_avatar(&self, Explained { step, effects }: &mut Explained, tick: Tick<'_>) {
        let Some(new) = tick.after.readout.avatar else {
            return effects.push(Effect::Vanishes);
        };
        if new.kind != step.kind {
            effects.push(Effect::Becomes(new.kind));
        }
        if self.info.slides(new.kind) && step.direction.is_some() && new.heading != step.direction {
            effects.extend(new.heading.map(|it| Effect::Turns(it as u8)));
        }
        if new.cell != step.cell && Some(new.cell) != step.target {
            let cells = &tick.before.cells;
            let count = |kind: &Type| cells.iter().filter(|it| *it >> kind & 1 == 1).count();
            let rarest = types_in(cells[new.cell as usize] & !self.info.ignored).min_by_key(count);
            effects.extend(rarest.map(Effect::Teleports));
        }
        let (old, new) = (&tick.before.readout.held, &tick.after.readout.held);
        let resources = old
            .iter()
            .chain(new.iter())
            .fold(0, |all, it| all | 1 << it.0);
        for resource in types_in(resources) {
            let gain = new.get(resource).saturating_sub(old.get(resource));
            effects.extend((gain != 0).then_some(Effect::Gains(resource, gain)));
        }
    }

    /// The effects that any step of the tick may have had.
    fn shared_effects(&mut self, changes: &mut Changes<'_>, tick: Tick<'_>) -> Vec<Effect> {
        let (mut effects, mut settled) = (Vec::new(), Vec::new());
        for kind in types_in(changes.cells.iter().fold(0, |all, it| all | it.missing())) {
            let mut pairs = tick.before.cells.iter().zip(&tick.after.cells);
            if pairs.any(|(old, new)| (old & new) >> kind & 1 == 1) {
                continue;
            }
            let left = changes
                .cells
                .iter()
                .filter(|it| it.missing() >> kind & 1 == 1);
            let successor = types_in(left.clone().fold(!0, |all, it| all & it.extra())).next();
            // An object that has only moved is extra somewhere.
            if successor.is_some() || tick.after.present() >> kind & 1 == 0 {
                self.cleared |= 1 << kind;
                effects
                    .push(successor.map_or(Effect::Clears(kind), |it| Effect::Replaces(kind, it)));
                settled.extend(left.map(|it| it.cell));
            }
        }
        for cell in settled {
            changes.at(cell).settle();
        }
        let points = tick
            .after
            .readout
            .score
            .saturating_sub(tick.before.readout.score);
        effects.extend((points != 0).then_some(Effect::Scores(points)));
        effects.sort_unstable();
        effects
    }

    fn track(
        &mut self,
        tracker: &mut Tracker,
        steps: &[Explained],
        changes: &mut Changes<'_>,
        tick: Tick<'_>,
    ) {
        let mut sliders = Vec::new();
        // An object that is missing here and extra next door has moved by itself.
        for arrival in changes.cells.clone() {
            for kind in types_in(arrival.extra()) {
                let origin = |it: Direction| tick.before.grid.next(arrival.cell, it.opposite()).0;
                let has_left = |&it: &Direction| {
                    let (cell, was_tracked) = (origin(it), self.info.slides(kind));
                    let change = if was_tracked {
                        changes.whole(cell)
                    } else {
                        *changes.at(cell)
                    };
                    change.missing() >> kind & 1 == 1
                };
                if let Some(heading) = Direction::ALL.into_iter().find(has_left) {
                    self.info.sliding |= 1 << kind;
                    sliders.push(Sprite {
                        cell: arrival.cell,
                        kind,
                        heading: Some(heading),
                        past: Past::Old,
                    });
                }
            }
        }
        for Explained { step, effects } in steps {
            step.set_going(effects, |it| {
                if self.info.slides(it.kind)
                    && tick.after.cells[it.cell as usize] >> it.kind & 1 == 1
                {
                    sliders.push(it);
                }
            });
        }
        sliders.sort_by_key(|it| (it.cell, it.kind));
        sliders.dedup_by_key(|it| (it.cell, it.kind));
        let avatar = steps
            .first()
            .filter(|it| it.step.has(AVATAR))
            .zip(tick.after.readout.avatar);
        let avatar_past = avatar.map_or(Past::Old, |(it, new)| {
            self.info.past_of(new.kind, &it.step, &it.effects)
        });
        let goes_off = |it: &Explained| {
            it.step.has(PUSHED) && it.step.has(EDGE) && it.effects.contains(&Effect::Vanishes)
        };
        let has_lost_sight = tracker.has_lost_sight || steps.iter().any(goes_off);
        *tracker = Tracker {
            sliders,
            avatar_past,
            has_lost_sight,
        };
    }
}

/// The type that a step that moved has pushed. If it `is_alone`, a type that leaves the cell ahead
/// while something appears past it joins the `known` ones.
fn pushed_by(
    step: &Step,
    known: &mut Types,
    board: &Board<'_, impl Fn(u32) -> Types>,
    changes: &Changes<'_>,
    is_alone: bool,
) -> Option<Type> {
    let (target, direction) = step.target.zip(step.direction)?;
    // In a row of one type, only the two ends change.
    let replaced = step.facts[AHEAD] & step.facts[MOVER];
    let candidates = changes.whole(target).missing() | replaced;
    let past_row = |kind: Type| {
        let cells = std::iter::successors(Some(target), |&it| board.next(it, direction));
        let end = cells
            .take(LONGEST_ROW)
            .find(|&it| (board.content)(it) >> kind & 1 == 0);
        end.filter(|_| is_alone)
            .map_or(0, |it| changes.whole(it).extra())
    };
    let kind = (types_in(candidates).find(|&it| past_row(it) >> it & 1 == 1))
        .or_else(|| types_in(candidates & *known).next())
        .or_else(|| types_in(candidates).find(|&it| candidates == 1 << it && past_row(it) != 0))?;
    *known |= 1 << kind;
    Some(kind)
}

/// Whether two rows may have got in each other's way. Rules are about one row, and would take what
/// then happens for an exception.
fn is_tangled(rows: &[Vec<Explained>]) -> bool {
    if rows.len() < 2 {
        return false;
    }
    let mut cells = Vec::new();
    for row in rows {
        let own = row.iter().map(|it| it.step.cell);
        cells.extend(
            own.chain(
                row.last()
                    .and_then(|it| it.step.target.filter(|&to| to != it.step.cell)),
            ),
        );
    }
    cells.sort_unstable();
    let stopped = rows
        .iter()
        .filter(|row| row[0].step.has(BUMPS) && !row[0].step.has(NEW));
    cells.windows(2).any(|pair| pair[0] == pair[1]) || stopped.count() > 1
}

/// Puts the changes in the steps' own cells down to them: first the moves, then what became of the
/// movers, and then the rest.
fn attribute(steps: &mut [Explained], changes: &mut Changes<'_>) {
    let is_moving_object = |it: &&Explained| it.step.has(MOVES) && !it.step.has(AVATAR);
    for Explained { step, .. } in steps.iter().filter(is_moving_object) {
        changes.at(step.cell).expect(step.kind, false);
    }
    for Explained { step, .. } in steps.iter().filter(is_moving_object) {
        if let Some(target) = step.target {
            changes.at(target).expect(step.kind, true);
        }
    }
    for Explained { step, effects } in steps.iter_mut().filter(|it| !it.step.has(AVATAR)) {
        let Some(change) = step.end().map(|it| changes.at(it)) else {
            effects.push(Effect::Vanishes);
            continue;
        };
        if change.missing() >> step.kind & 1 == 1 {
            change.expect(step.kind, false);
            let successor = types_in(change.extra()).next();
            successor.inspect(|&kind| change.expect(kind, true));
            effects.push(successor.map_or(Effect::Vanishes, Effect::Becomes));
        }
    }
    for Explained { step, effects } in steps.iter_mut() {
        if let Some(target) = step.target {
            let (missing, extra) = changes.at(target).settle();
            effects.extend(types_in(missing & step.facts[AHEAD]).map(Effect::Removes));
            effects.extend(types_in(extra).map(Effect::Creates));
        }
    }
    for Explained { step, effects } in steps {
        let (missing, extra) = changes.at(step.cell).settle();
        effects.extend(types_in(missing & step.facts[HERE]).map(Effect::RemovesHere));
        effects.extend(types_in(extra).map(Effect::CreatesHere));
    }
}

/// Without an effect, each context is a case of its own, which repeats more often.
fn add_cases(cases: &mut Vec<Case>, topic: Topic, contexts: Vec<Context>, effects: Vec<Effect>) {
    let case = |contexts, effects| Case {
        topic,
        contexts,
        effects,
    };
    if effects.is_empty() {
        cases.extend(contexts.into_iter().map(|it| case(vec![it], Vec::new())));
    } else if !contexts.is_empty() {
        cases.push(case(contexts, effects));
    }
}

/// Whether the game is over in `frame`. An avatar that has walked off the grid teaches nothing.
fn position_case(frame: &Frame, ignored: Types) -> Option<Case> {
    let effects = match frame.readout.status {
        Status::Playing => frame.readout.avatar.map(|_| Vec::new())?,
        Status::Won => vec![Effect::Won],
        Status::Lost | Status::Drawn => vec![Effect::Lost],
    };
    let mut context = Context {
        amounts: frame.readout.held.clone(),
        ..Context::default()
    };
    let mut counts = [0; 64];
    for kind in frame
        .cells
        .iter()
        .flat_map(|types| types_in(types & !ignored))
    {
        counts[usize::from(kind)] += 1;
        context.facts[PRESENT] |= 1 << kind;
    }
    for kind in types_in(context.facts[PRESENT]) {
        context.amounts.set(COUNT + kind, counts[usize::from(kind)]);
    }
    if let Some(avatar) = frame.readout.avatar {
        context.facts[MOVER] = 1 << avatar.kind;
        context.facts[HERE] = frame.cells[avatar.cell as usize] & !ignored;
        context.facts[FLAGS] = AVATAR;
    }
    if frame.readout.ticks_left == Some(0) {
        context.facts[FLAGS] |= TIME_UP;
    }
    Some(Case {
        topic: Topic::Position,
        contexts: vec![context],
        effects,
    })
}
