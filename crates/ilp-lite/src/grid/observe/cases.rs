//! Makes the cases that rules are learned from.

use search_core::Status;

use crate::grid::evidence::Case;
use crate::grid::frame::{Frame, Types, types_in};
use crate::grid::rule::{
    AVATAR, COUNT, Context, Effect, FLAGS, HERE, MOVER, PRESENT, TIME_UP, Topic,
};

/// Without an effect, each context is a case of its own, which repeats more often.
pub(super) fn add_cases(
    cases: &mut Vec<Case>,
    topic: Topic,
    contexts: Vec<Context>,
    effects: Vec<Effect>,
) {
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
pub(super) fn position_case(frame: &Frame, ignored: Types) -> Option<Case> {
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
