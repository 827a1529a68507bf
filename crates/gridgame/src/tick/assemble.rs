//! Builds a state from a list of its sprites, and takes one apart again.

use search_core::rand::SeedableRng;

use super::workspace::Workspace;
use super::{Engine, Tick};
use crate::JavaRandom;
use crate::compile::{Storage, World};
use crate::sprite::{
    Body, ChaseTarget, Clocks, Collision, Facing, Flags, Motion, Packed, Point, Stride,
};
use crate::state::{Globals, Head, RunningTimer, Standing, State};
use crate::vgdl::{KindId, Level};

/// All about one sprite.
#[derive(Clone, Debug)]
pub struct SpriteData {
    pub kind: KindId,
    pub at: Point,
    /// Only for a frozen sprite does it differ from `at`.
    pub last: Point,
    pub facing: Facing,
    pub flags: Flags,
    pub clocks: Clocks,
    pub stride: Stride,
    pub health: i32,
    /// The resources of which it holds any.
    pub holdings: Vec<(KindId, i32)>,
    pub target: ChaseTarget,
    /// For a spawner whose products can change: the types that have replaced them.
    pub products: Vec<Option<KindId>>,
    pub motion: Option<Motion>,
}

/// A state, whatever its layout.
pub struct Contents {
    /// Player 0's.
    pub avatar: SpriteData,
    /// The numbers of the removable sprites that are left.
    pub immobiles: Vec<usize>,
    /// The movable sprites and the active sprites, each oldest first. Player 1's avatar is the
    /// first active one.
    pub sprites: Vec<SpriteData>,
    /// The next due last.
    pub running_timers: Vec<RunningTimer>,
    pub collisions: Vec<Collision>,
    pub score: i32,
    pub ticks_played: u16,
    pub standing: Standing,
    pub globals: Globals,
    pub counters: Vec<i32>,
}

impl Engine {
    /// The state, and the line of the first termination that its sprites meet.
    pub fn assemble(&self, contents: &Contents) -> (State, Option<usize>) {
        let world = &self.world;
        let mut state = world.state_of_immobiles(contents);
        let (actives, sleepers): (Vec<_>, Vec<_>) = contents
            .sprites
            .iter()
            .partition(|it| world.info(it.kind).is_active());
        for sprite in sleepers {
            let mut flags = sprite.flags;
            flags.set(Flags::TOUCHING, true);
            world.append_movable(
                &mut state,
                Packed::new(sprite.kind, sprite.at, sprite.facing, flags),
            );
        }

        // A tick in which nothing happens packs the active sprites, and finds out what may sleep.
        let ending = Workspace::with(world, |space| {
            let mut no_dice = JavaRandom::seed_from_u64(0);
            let mut tick = Tick::new(self, &mut state, space, &mut no_dice);
            tick.work_left = if contents.standing == Standing::Stopped {
                -1
            } else {
                i64::MAX
            };
            for active in [&contents.avatar].into_iter().chain(actives) {
                tick.add_body_from(active);
            }
            tick.space.unpacked = tick.space.bodies.len();
            tick.space.running_timers.extend(&contents.running_timers);
            tick.space.collisions.extend(&contents.collisions);
            tick.wake_the_touching();
            tick.find_all_contacts();
            let ending = tick.first_met(None, &mut contents.globals.is_held.clone());
            tick.pack();
            ending.map(|it| it.line)
        });
        world
            .layout
            .change_globals(&mut state, |it| it.clone_from(&contents.globals));
        if ending.is_some() {
            state.head.fast_until = 0;
        }
        (state, ending)
    }
}

impl World {
    pub fn opening_contents(&self, level: &Level<'_>) -> Contents {
        let place = |&(kind, cell)| self.template(kind, self.grid.corner_of(cell));
        let is_mobile = |&&(kind, _): &&(KindId, _)| self.storage(kind) >= Storage::Movable;
        let mut running_timers = Vec::new();
        for (rule, timer) in self.timers.iter().zip(0..) {
            if let Some(due) = rule.first_due {
                RunningTimer { due, timer }.join(&mut running_timers);
            }
        }
        let second_avatar = level.avatars.get(1).map(|it| {
            let mut avatar = place(it);
            avatar.clocks.phase = 1;
            avatar
        });
        Contents {
            avatar: place(&level.avatars[0]),
            immobiles: (0..self.immobiles.all.len()).collect(),
            sprites: second_avatar
                .into_iter()
                .chain(level.sprites.iter().filter(is_mobile).map(place))
                .collect(),
            running_timers,
            collisions: Vec::new(),
            score: 0,
            ticks_played: 0,
            standing: Standing::Playing,
            globals: Globals::default(),
            counters: Vec::new(),
        }
    }

    pub fn template(&self, kind: KindId, at: Point) -> SpriteData {
        let info = self.info(kind);
        self.sprite_data(
            &Body {
                at,
                last: at,
                ..info.template
            },
            &info.template_extras,
        )
    }

    fn state_of_immobiles(&self, contents: &Contents) -> State {
        let head = Head {
            avatar: Packed(0),
            layout_hash: 0,
            full_hash: 0,
            score: contents.score,
            ticks_played: contents.ticks_played,
            fast_until: 0,
            movable: 0,
            running_timers: 0,
            collisions: 0,
            bumped: None,
            standing: contents.standing,
        };
        let mut words = Vec::with_capacity(self.layout.capacity);
        words.resize(self.layout.first_movable, 0);
        let mut state = State { head, words };
        self.layout
            .add_to_counters(&mut state, &contents.counters, 1);
        for &immobile in &contents.immobiles {
            if let Some(bit) = self.immobiles.all[immobile].life_bit {
                state.set_bit(bit as usize, true);
            }
        }
        for immobile in &self.immobiles.all {
            if state.has(immobile) {
                state
                    .head
                    .add_to_hashes(immobile.sprite, self.info(immobile.sprite.kind()));
            }
        }
        self.work_out_cell_bits(&mut state);
        state
    }

    pub fn take_apart(&self, state: &State) -> Contents {
        let unpack = |(sprite, mut words): (Packed, &[u64])| {
            let (info, mut extras) = (self.info(sprite.kind()), Vec::new());
            let mut body = info.template;
            body.unpack(sprite);
            body.flags.set(Flags::TOUCHING, false);
            body.read_rest(sprite, info.shape, &mut words, &mut extras);
            self.sprite_data(&body, &extras)
        };
        let movable = self.layout.movable(state).map(|sprite| (sprite, &[][..]));
        let immobiles = self.immobiles.all.iter().enumerate();
        let left =
            immobiles.filter(|(_, immobile)| immobile.life_bit.is_some() && state.has(immobile));
        Contents {
            avatar: unpack((state.head.avatar, self.layout.records(state))),
            immobiles: left.map(|(number, _)| number).collect(),
            sprites: movable.chain(self.actives(state)).map(unpack).collect(),
            running_timers: self.layout.running_timers(state).collect(),
            collisions: state.collisions().collect(),
            score: state.head.score,
            ticks_played: state.head.ticks_played,
            standing: state.head.standing,
            globals: self.layout.globals(state),
            counters: self.layout.counters(state).collect(),
        }
    }

    fn sprite_data(&self, body: &Body, extras: &[u64]) -> SpriteData {
        let shape = self.info(body.kind).shape;
        let products = extras[shape.products_offset()..shape.motion_offset()]
            .iter()
            .flat_map(|word| word.to_le_bytes());
        SpriteData {
            kind: body.kind,
            at: body.at,
            last: body.last,
            facing: body.facing,
            flags: body.flags,
            clocks: body.clocks,
            stride: body.stride,
            health: body.health,
            holdings: self.holdings(&extras[..shape.target_offset()]).collect(),
            target: match shape.has_target {
                true => ChaseTarget::read(&extras[shape.target_offset()..]),
                false => ChaseTarget::default(),
            },
            products: products.map(|byte| byte.checked_sub(1)).collect(),
            motion: shape
                .has_motion
                .then(|| Motion::read(&extras[shape.motion_offset()..])),
        }
    }
}

impl Tick<'_> {
    fn add_body_from(&mut self, sprite: &SpriteData) {
        let info = self.world.info(sprite.kind);
        let id = self.add_new_body(info, sprite.at);
        let body = self.body_mut(id);
        (body.last, body.facing, body.flags) = (sprite.last, sprite.facing, sprite.flags);
        (body.clocks, body.stride, body.health) = (sprite.clocks, sprite.stride, sprite.health);
        self.space.lists[usize::from(sprite.kind)].gone +=
            u32::from(sprite.flags.has(Flags::DISABLED));
        for &(resource, amount) in &sprite.holdings {
            self.set_held(id, resource, amount);
        }
        if info.shape.has_target {
            self.set_target(id, sprite.target);
        }
        let first = self.body(id).extras as usize;
        let extras = &mut self.space.extras[first..];
        let words = extras[info.shape.products_offset()..info.shape.motion_offset()].iter_mut();
        for (word, products) in words.zip(sprite.products.chunks(size_of::<u64>())) {
            *word = products.iter().rfold(0, |word, it| {
                word << 8 | it.map_or(0, |kind| u64::from(kind) + 1)
            });
        }
        if let Some(motion) = sprite.motion.filter(|_| info.shape.has_motion) {
            extras[info.shape.motion_offset()..].copy_from_slice(&motion.words());
        }
    }
}
