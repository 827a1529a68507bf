//! Works out which steps a tick consisted of.

use super::changes::Changes;
use super::explain::Explainer;
use super::history::Tick;
use super::tracker::Tracker;
use crate::grid::frame::{Type, Types, types_in};
use crate::grid::rule::{AHEAD, AVATAR, BUMPS, Effect, FLAGS, Facts, MODES, MOVER, MOVES, NEW};
use crate::grid::step::{Board, LONGEST_ROW, Step};

/// A step, with what has been put down to it.
pub(super) struct Explained {
    pub step: Step,
    pub effects: Vec<Effect>,
}

/// Its place in the table of what can be pushed.
pub(super) fn pusher_of(facts: &Facts) -> usize {
    if facts[FLAGS] & AVATAR == 0 {
        facts[MOVER].trailing_zeros().min(63) as usize
    } else {
        63
    }
}

impl Explainer {
    /// The avatar's step and each slider's, each followed by the steps that it pushes.
    pub(super) fn rows(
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
pub(super) fn is_tangled(rows: &[Vec<Explained>]) -> bool {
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
