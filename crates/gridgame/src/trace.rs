//! A tick-by-tick account of a game, for comparing engines.

use std::collections::BTreeMap;
use std::fmt;

use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::{Game, Status};

use crate::{GridGame, JavaRandom, State};

/// Plays `actions` until they or the game end, and describes each tick in a line.
///
/// After `seed S block B`, a line holds the action (`START` for the opening position), the
/// score, `playing`, `won` or `lost`, and each item that came or went after a `+` or a `-`,
/// sorted by bytes. An item is a sprite as `type@x,y`, or the avatar's `has:resource=n` or
/// `health=n`.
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
        let now = items(game, &state);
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

/// One of the things that a line compares with the line before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item<'a> {
    Sprite(&'a str, i64, i64),
    Resource(&'a str, i32),
    Health(i32),
}

impl fmt::Display for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sprite(name, x, y) => write!(f, "{name}@{x},{y}"),
            Self::Resource(name, amount) => write!(f, "has:{name}={amount}"),
            Self::Health(points) => write!(f, "health={points}"),
        }
    }
}

fn items<'a>(game: &'a GridGame, state: &State) -> Vec<Item<'a>> {
    let sprites = game
        .sprites(state)
        .map(|it| Item::Sprite(it.name, it.x, it.y));
    let resources = game
        .resources(state)
        .map(|(name, amount)| Item::Resource(name, amount));
    let health = Some(game.health(state)).filter(|&points| points != 0);
    sprites
        .chain(resources)
        .chain(health.map(Item::Health))
        .collect()
}

fn changes(before: &[Item<'_>], now: &[Item<'_>]) -> Vec<String> {
    // Scenery comes first in both lists.
    let unchanged = before
        .iter()
        .zip(now)
        .take_while(|(before, now)| before == now)
        .count();
    let mut gains = BTreeMap::new();
    for (items, gain) in [(before, -1), (now, 1isize)] {
        for item in &items[unchanged..] {
            *gains.entry(item).or_insert(0) += gain;
        }
    }
    let mut changes = Vec::new();
    for (item, gain) in gains {
        let sign = if gain > 0 { '+' } else { '-' };
        changes.extend((0..gain.abs()).map(|_| format!("{sign}{item}")));
    }
    changes.sort_unstable();
    changes
}
