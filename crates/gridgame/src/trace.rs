//! A tick-by-tick account of a game, for comparing engines.

use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::{Game, Player, Status};

use crate::compile::World;
use crate::vgdl::KindId;
use crate::{GridGame, JavaRandom, State};

/// Plays `actions` until they or the game end, and describes each tick in a line.
///
/// After `seed S block B`, a line holds the action (`START` for the opening position), the
/// score, `playing`, `won` or `lost`, and each item that came or went after a `+` or a `-`,
/// sorted by bytes. An item is a sprite as `type@x,y`, or the avatar's `has:resource=n` or
/// `health=n`, or `counterN=n`.
///
/// With two players the `actions` come in pairs, player 0's first, and an odd last one is left out.
/// Each of a line's first three words then has both players' values, as in `NIL,LEFT 1,0 won,lost`,
/// and `has` and `health` are followed by the player's number.
pub fn trace(game: &GridGame, seed: u64, actions: &[Action]) -> String {
    let mut text = format!("seed {} block {}\n", seed.cast_signed(), game.block_size());
    let (world, mut dice) = (game.world(), JavaRandom::seed_from_u64(seed));
    let mut state = game.start_state().clone();
    let mut before = Vec::new();
    let of_each =
        |word: &dyn Fn(Player) -> String| Vec::from_iter((0..world.players).map(word)).join(",");
    for tick in std::iter::once(&[][..]).chain(actions.chunks_exact(world.players)) {
        for &action in tick {
            game.apply(&mut state, action, &mut dice);
        }
        let label = if tick.is_empty() {
            "START".into()
        } else {
            of_each(&|it| tick[it].to_string())
        };
        let scores = of_each(&|it| world.score(&state, it).to_string());
        let standings = of_each(&|it| match game.status(&state, it) {
            Status::Playing => "playing".into(),
            Status::Won => "won".into(),
            Status::Lost | Status::Drawn => "lost".into(),
        });
        text += &format!("{label} {scores} {standings}");
        let now = items(world, &state);
        for change in changes(&before, &now, world) {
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
    Resource(u8, KindId, i32),
    Health(u8, i32),
    Counter(u8, i32),
}

impl Item {
    fn text(self, world: &World) -> String {
        let name = |kind: KindId| &world.names[usize::from(kind)];
        let whose = |player: u8| {
            if world.players > 1 {
                player.to_string()
            } else {
                String::new()
            }
        };
        match self {
            Self::Sprite(y, x, kind) => format!("{}@{x},{y}", name(kind)),
            Self::Resource(player, kind, amount) => {
                format!("has{}:{}={amount}", whose(player), name(kind))
            }
            Self::Health(player, points) => format!("health{}={points}", whose(player)),
            Self::Counter(number, value) => format!("counter{number}={value}"),
        }
    }
}

/// In order.
fn items(world: &World, state: &State) -> Vec<Item> {
    let sprites = world
        .sprites(state)
        .map(|it| Item::Sprite(it.point().y, it.point().x, it.kind()));
    let mut items: Vec<_> = sprites.collect();
    for player in 0..world.players as u8 {
        let (health, holdings) = world.belongings(state, player.into());
        items.extend(holdings.map(|(kind, amount)| Item::Resource(player, kind, amount)));
        items.extend((health != 0).then_some(Item::Health(player, health)));
    }
    let counters = world
        .layout
        .counters(state)
        .zip(0..)
        .filter(|&(value, _)| value != 0);
    items.extend(counters.map(|(value, number)| Item::Counter(number, value)));
    items.sort();
    items
}

fn changes(mut before: &[Item], mut now: &[Item], world: &World) -> Vec<String> {
    let mut changes = Vec::new();
    loop {
        match (before, now) {
            ([old, ..], [new, ..]) if old == new => (before, now) = (&before[1..], &now[1..]),
            ([old, rest @ ..], _) if now.first().is_none_or(|new| old < new) => {
                changes.push(format!("-{}", old.text(world)));
                before = rest;
            }
            (_, [new, rest @ ..]) => {
                changes.push(format!("+{}", new.text(world)));
                now = rest;
            }
            _ => break,
        }
    }
    changes.sort_unstable();
    changes
}
