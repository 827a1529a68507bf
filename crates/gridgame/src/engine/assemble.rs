//! Builds a state from a list of its sprites, and takes one apart again.

use search_core::Status;
use search_core::rand::SeedableRng;

use super::body::{Body, Clocks, Stride};
use super::packed::{Flags, Meeting};
use super::record::Quarry;
use super::state::Head;
use super::tick::Tick;
use super::timers::Alarm;
use super::workspace::Workspace;
use super::{Facing, Packed, Point, State, Storage, World};
use crate::JavaRandom;
use crate::level::Level;
use crate::vgdl::{KindId, Termination};

/// All about one sprite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dossier {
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
    pub quarry: Quarry,
}

/// A state, whatever its layout.
pub(crate) struct Contents {
    pub avatar: Dossier,
    /// The numbers of the anchored props that are left.
    pub props: Vec<usize>,
    /// The loose sprites and the actors, each oldest first.
    pub sprites: Vec<Dossier>,
    /// The next due last.
    pub alarms: Vec<Alarm>,
    pub meetings: Vec<Meeting>,
    pub score: i32,
    pub ticks_played: u16,
    pub status: Status,
}

impl World {
    pub(super) fn opening_contents(&self, level: &Level<'_>) -> Contents {
        let place = |&(kind, cell)| self.newborn(kind, self.grid.corner_of(cell));
        let is_mobile = |&&(kind, _): &&(KindId, _)| self.storage(kind) >= Storage::Loose;
        let mut alarms = Vec::new();
        for (rule, timer) in self.timers.iter().zip(0..) {
            if let Some(due) = rule.first_due {
                Alarm { due, timer }.join(&mut alarms);
            }
        }
        Contents {
            avatar: place(&level.avatar),
            props: (0..self.scenery.props.len()).collect(),
            sprites: level.sprites.iter().filter(is_mobile).map(place).collect(),
            alarms,
            meetings: Vec::new(),
            score: 0,
            ticks_played: 0,
            status: Status::Playing,
        }
    }

    pub fn newborn(&self, kind: KindId, at: Point) -> Dossier {
        let body = self.traits(kind).newborn;
        self.dossier(
            &Body {
                at,
                last: at,
                ..body
            },
            &[],
        )
    }

    /// The state, and the first termination that its sprites meet.
    pub fn assemble(&self, contents: &Contents) -> (State, Option<Termination>) {
        let mut state = self.state_of_props(contents);
        let (sleepers, actors): (Vec<_>, Vec<_>) = contents
            .sprites
            .iter()
            .partition(|sprite| !self.traits(sprite.kind).is_actor());
        for sprite in sleepers {
            let mut flags = sprite.flags;
            flags.set(Flags::TOUCHING, true);
            self.append_loose(
                &mut state,
                Packed::new(sprite.kind, sprite.at, sprite.facing, flags),
            );
        }

        // A tick in which nothing happens packs the actors, and finds out what may sleep.
        let ending = Workspace::with(self, |space| {
            let mut no_dice = JavaRandom::seed_from_u64(0);
            let mut tick = Tick::new(self, &mut state, space, &mut no_dice);
            for actor in [&contents.avatar].into_iter().chain(actors) {
                tick.enrol_from(actor);
            }
            tick.space.unpacked = tick.space.bodies.len();
            tick.space.alarms.extend(&contents.alarms);
            tick.space.meetings.extend(&contents.meetings);
            tick.wake_the_touching();
            tick.find_all_contacts();
            let ending = tick.first_met(None).cloned();
            tick.commit();
            ending
        });
        if ending.is_some() {
            state.head.calm_until = 0;
        }
        (state, ending)
    }

    fn state_of_props(&self, contents: &Contents) -> State {
        let head = Head {
            avatar: Packed(0),
            layout_hash: 0,
            full_hash: 0,
            score: contents.score,
            ticks_played: contents.ticks_played,
            calm_until: 0,
            loose: 0,
            alarms: 0,
            meetings: 0,
            bumped: None,
            status: contents.status,
        };
        let mut words = Vec::with_capacity(self.layout.capacity);
        words.resize(self.layout.first_loose, 0);
        let mut state = State { head, words };
        for &prop in &contents.props {
            if let Some(bit) = self.scenery.props[prop].life_bit {
                state.set_bit(bit as usize, true);
            }
        }
        for prop in &self.scenery.props {
            if state.has(prop) {
                state
                    .head
                    .add_to_hashes(prop.sprite, self.traits(prop.sprite.kind()));
            }
        }
        self.work_out_cell_bits(&mut state);
        state
    }

    pub fn take_apart(&self, state: &State) -> Contents {
        let unpack = |(sprite, mut words): (Packed, &[u64])| {
            let (traits, mut extras) = (self.traits(sprite.kind()), Vec::new());
            let mut body = traits.newborn;
            body.unpack(sprite);
            body.flags.set(Flags::TOUCHING, false);
            body.read_rest(sprite, traits.shape, &mut words, &mut extras);
            self.dossier(&body, &extras)
        };
        let loose = self.layout.loose(state).map(|sprite| (sprite, &[][..]));
        let props = self.scenery.props.iter().enumerate();
        let left = props.filter(|(_, prop)| prop.life_bit.is_some() && state.has(prop));
        Contents {
            avatar: unpack((state.head.avatar, self.layout.records(state))),
            props: left.map(|(number, _)| number).collect(),
            sprites: loose.chain(self.actors(state)).map(unpack).collect(),
            alarms: self.layout.alarms(state).collect(),
            meetings: state.meetings().collect(),
            score: state.head.score,
            ticks_played: state.head.ticks_played,
            status: state.head.status,
        }
    }

    fn dossier(&self, body: &Body, extras: &[u64]) -> Dossier {
        let purse_words = usize::from(self.traits(body.kind).shape.purse_words);
        let (purse, quarry) = extras.split_at(purse_words.min(extras.len()));
        Dossier {
            kind: body.kind,
            at: body.at,
            last: body.last,
            facing: body.facing,
            flags: body.flags,
            clocks: body.clocks,
            stride: body.stride,
            health: body.health,
            holdings: self.holdings(purse).collect(),
            quarry: match quarry {
                [] => Quarry::default(),
                words => Quarry::read(words),
            },
        }
    }
}

impl Tick<'_> {
    fn enrol_from(&mut self, sprite: &Dossier) {
        let traits = self.world.traits(sprite.kind);
        let id = self.add_newborn(traits, sprite.at);
        let body = self.body_mut(id);
        (body.last, body.facing, body.flags) = (sprite.last, sprite.facing, sprite.flags);
        (body.clocks, body.stride, body.health) = (sprite.clocks, sprite.stride, sprite.health);
        self.space.rosters[usize::from(sprite.kind)].gone +=
            u32::from(sprite.flags.has(Flags::DISABLED));
        for &(resource, amount) in &sprite.holdings {
            self.set_held(id, resource, amount);
        }
        if traits.shape.has_quarry {
            self.set_quarry(id, sprite.quarry);
        }
    }
}
