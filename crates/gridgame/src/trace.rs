//! A tick-by-tick account of a game, for comparing engines.

use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::{Game, Status};

use crate::engine::World;
use crate::vgdl::KindId;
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
        let now = items(game.world(), &state);
        for change in changes(&before, &now, &game.world().names) {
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
enum Item {
    Sprite(i32, i32, KindId),
    Resource(KindId, i32),
    Health(i32),
}

impl Item {
    fn text(self, names: &[String]) -> String {
        match self {
            Self::Sprite(y, x, kind) => format!("{}@{x},{y}", names[usize::from(kind)]),
            Self::Resource(kind, amount) => format!("has:{}={amount}", names[usize::from(kind)]),
            Self::Health(points) => format!("health={points}"),
        }
    }
}

/// In order.
fn items(world: &World, state: &State) -> Vec<Item> {
    let (health, holdings) = world.belongings(state);
    let sprites = world
        .sprites(state)
        .map(|it| Item::Sprite(it.point().y, it.point().x, it.kind()));
    let mut items: Vec<_> = sprites.collect();
    items.extend(holdings.map(|(kind, amount)| Item::Resource(kind, amount)));
    items.extend((health != 0).then_some(Item::Health(health)));
    items.sort();
    items
}

fn changes(mut before: &[Item], mut now: &[Item], names: &[String]) -> Vec<String> {
    let mut changes = Vec::new();
    loop {
        match (before, now) {
            ([old, ..], [new, ..]) if old == new => (before, now) = (&before[1..], &now[1..]),
            ([old, rest @ ..], _) if now.first().is_none_or(|new| old < new) => {
                changes.push(format!("-{}", old.text(names)));
                before = rest;
            }
            (_, [new, rest @ ..]) => {
                changes.push(format!("+{}", new.text(names)));
                now = rest;
            }
            _ => break,
        }
    }
    changes.sort_unstable();
    changes
}
