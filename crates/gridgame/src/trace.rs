//! A tick-by-tick account of a game, for comparing engines.

use std::collections::BTreeMap;

use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::{Game, Status};

use crate::{GridGame, JavaRandom, Sprite};

/// Plays `actions` until they or the game end, and describes each tick in a line.
///
/// After `seed S block B`, a line holds the action (`START` for the opening position), the
/// score, `playing`, `won` or `lost`, and each sprite that came or went as `+type@x,y` or
/// `-type@x,y`, sorted by bytes.
pub fn trace(game: &GridGame, seed: u64, actions: &[Action]) -> String {
    let mut text = format!("seed {} block {}\n", seed.cast_signed(), game.block_size());
    let mut dice = JavaRandom::seed_from_u64(seed);
    let mut state = game.start_state().clone();
    let mut before = Vec::new();
    for action in std::iter::once(None).chain(actions.iter().map(Some)) {
        if let Some(&action) = action {
            game.apply(&mut state, action, &mut dice);
        }
        let standing = match state.status() {
            Status::Playing => "playing",
            Status::Won => "won",
            Status::Lost | Status::Drawn => "lost",
        };
        let label = action.map_or("START".into(), Action::to_string);
        text += &format!("{label} {} {standing}", state.score());
        let now: Vec<_> = game.sprites(&state).collect();
        for change in changes(&before, &now) {
            text.push(' ');
            text += &change;
        }
        text.push('\n');
        before = now;
        if state.status().is_over() {
            break;
        }
    }
    text
}

fn changes(before: &[Sprite<'_>], now: &[Sprite<'_>]) -> Vec<String> {
    // Scenery comes first in both lists.
    let unchanged = before
        .iter()
        .zip(now)
        .take_while(|(before, now)| before == now)
        .count();
    let mut gains = BTreeMap::new();
    for (sprites, gain) in [(before, -1), (now, 1isize)] {
        for sprite in &sprites[unchanged..] {
            *gains.entry((sprite.name, sprite.x, sprite.y)).or_insert(0) += gain;
        }
    }
    let mut changes = Vec::new();
    for ((name, x, y), gain) in gains {
        let sign = if gain > 0 { '+' } else { '-' };
        changes.extend((0..gain.abs()).map(|_| format!("{sign}{name}@{x},{y}")));
    }
    changes.sort_unstable();
    changes
}
