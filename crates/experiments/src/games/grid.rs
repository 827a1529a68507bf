//! What VGDL games and Sokoban share.

use std::sync::Arc;

use search_core::grid::{Action, GridView, ParseActionError};
use search_core::input::quoted;
use search_core::rand::SeedableRng;
use search_core::{Observe, Player};

use super::kind::{Encoding, Kind, Playable};
use crate::agents::{AgentEntry, Capability, builtin};

pub const PUZZLE: &[Capability] = &[Capability::Puzzle, Capability::Grid];

pub fn agents<G: builtin::GridPuzzle>() -> Vec<AgentEntry> {
    [
        builtin::for_grids::<G>(),
        builtin::for_puzzles::<G>(),
        builtin::for_any_game::<G>(PUZZLE),
    ]
    .concat()
}

pub fn kind<G: Playable<Action = Action> + Observe<GridView>>(
    name: &str,
    capabilities: &[Capability],
) -> Kind<G> {
    Kind {
        action_name: |action: Action| action.to_string(),
        parse_action: Some(|_, _, word| {
            word.parse()
                .map_err(|known: ParseActionError| format!("{}: {known}.", quoted(word)))
        }),
        encoding: Some(Arc::new(encoding::<G>)),
        ..Kind::new(name, capabilities)
    }
}

fn view<G: Observe<GridView>>(game: &G, state: &G::State, seat: Player) -> GridView {
    let mut view = GridView::default();
    game.observe_as(state, seat, &mut view);
    view
}

/// A plane for each type number.
fn encoding<G: Playable<Action = Action> + Observe<GridView>>(game: &G) -> Encoding<G> {
    let start = game.start(&mut SeedableRng::seed_from_u64(0));
    let is_allowed = |&action: &Action| game.allows(&start, action);
    Encoding {
        actions: Action::ALL.into_iter().filter(is_allowed).collect(),
        shape: view(game, &start, 0).planes_shape().into(),
        features: |game, state, seat, out| view(game, state, seat).write_planes(out),
    }
}
