//! The memory that a tick works in. Each thread keeps one, so that ticks do not allocate.

use std::cell::RefCell;
use std::ops::Range;

use super::classes::Targets;
use super::contacts::Contact;
use super::queue::{CollisionQueue, QueueEntry};
use super::spatial::SpatialIndex;
use crate::compile::{MAX_MOBILE_SPRITES, TypeFilter, World};
use crate::sprite::{Body, BodyId, Collision, NOBODY, Origin, Point};
use crate::state::{MovableIndex, RunningTimer};
use crate::vgdl::{EffectName, KindId, KindSet};

/// A buffer starts with room for this many items, which is enough for a puzzle.
const ROOM: usize = 64;

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace::new());
}

/// The active sprites and new sprites of one type, oldest first.
#[derive(Clone, Copy)]
pub struct TypeList {
    pub first: u32,
    pub last: u32,
    pub count: u32,
    /// How many sprites of the type, on the list or not, are killed or disabled.
    pub gone: u32,
}

impl TypeList {
    const EMPTY: Self = Self {
        first: 0,
        last: 0,
        count: 0,
        gone: 0,
    };
}

pub struct Workspace {
    /// The avatars, the other active sprites, then sprites as they are woken or made.
    pub bodies: Vec<Body>,
    /// The extra words of the bodies.
    pub extras: Vec<u64>,
    /// How many avatars are steered.
    pub players: u32,
    /// How many bodies came from the state's records. They are the first.
    pub unpacked: usize,
    /// The types of the active sprites, perhaps leaving out the first body's.
    pub active_types: KindSet,
    pub lists: [TypeList; 256],
    /// By serial number, the body of each immobile sprite and movable sprite that is awake.
    pub awake: Vec<u32>,
    /// The turns of the types that have yet to act.
    pub turns: KindSet,
    /// The unpacked bodies of each active type.
    pub runs: Vec<Range<BodyId>>,
    pub spatial: SpatialIndex,
    /// It is right only once the tick has built it.
    pub movable_index: MovableIndex,
    pub contacts: Vec<Contact>,
    pub queue: CollisionQueue,
    /// The next due is last.
    pub running_timers: Vec<RunningTimer>,
    pub collisions: Vec<Collision>,
    /// The first type, the second type and the effect that may not run between them.
    pub shields: Vec<(KindId, KindId, EffectName)>,
    /// Which body has been pulled by which line of the rules.
    pub pulls: Vec<(BodyId, u32)>,
    /// The types that have gained or lost a sprite.
    pub recount: TypeFilter,
    /// Buffers that are filled anew for each use.
    pub seconds: Vec<QueueEntry>,
    pub chosen: Vec<BodyId>,
    pub targets: Targets,
    pub active_numbers: Vec<Option<u32>>,
    pub vacated: Vec<Point>,
}

impl Workspace {
    fn new() -> Self {
        Self {
            bodies: Vec::with_capacity(ROOM),
            extras: Vec::with_capacity(ROOM),
            players: 1,
            unpacked: 0,
            active_types: KindSet::default(),
            lists: [TypeList::EMPTY; 256],
            awake: Vec::new(),
            turns: KindSet::default(),
            runs: Vec::with_capacity(ROOM),

            spatial: SpatialIndex::new(),
            movable_index: MovableIndex::default(),
            contacts: Vec::with_capacity(ROOM),
            queue: CollisionQueue::default(),
            running_timers: Vec::with_capacity(ROOM),
            collisions: Vec::with_capacity(ROOM),
            shields: Vec::with_capacity(ROOM),
            pulls: Vec::with_capacity(ROOM),
            recount: 0,
            seconds: Vec::with_capacity(ROOM),
            chosen: Vec::with_capacity(ROOM),
            targets: Targets::default(),
            active_numbers: Vec::new(),
            vacated: Vec::with_capacity(ROOM),
        }
    }

    /// Lends this thread's workspace, empty and large enough for `world`.
    #[inline]
    pub fn with<T>(world: &World, work: impl FnOnce(&mut Self) -> T) -> T {
        WORKSPACE.with_borrow_mut(|workspace| {
            workspace.reset(world);
            work(workspace)
        })
    }

    /// Undoes only what the last tick wrote, so that it costs no more in a large level.
    #[inline]
    fn reset(&mut self, world: &World) {
        self.active_types = KindSet::default();
        for run in &self.runs {
            self.lists[usize::from(self.bodies[run.start].kind)] = TypeList::EMPTY;
        }
        let after_runs = self.runs.last().map_or(0, |run| run.end);
        for avatar in self.bodies[..after_runs].iter().take(self.players as usize) {
            self.lists[usize::from(avatar.kind)] = TypeList::EMPTY;
        }
        for body in &self.bodies[after_runs..] {
            self.lists[usize::from(body.kind)] = TypeList::EMPTY;
            if matches!(body.origin, Origin::Immobile | Origin::Movable) {
                self.awake[body.serial as usize] = NOBODY;
            }
        }
        let sleepers = world.immobiles.all.len() + MAX_MOBILE_SPRITES;
        if self.awake.len() < sleepers {
            self.awake.resize(sleepers, NOBODY);
        }
        self.players = world.players as u32;
        self.unpacked = 0;
        self.runs.clear();

        self.spatial.reset();
        self.contacts.clear();
        self.queue.reset(world.interactions.len());
        self.bodies.clear();
        self.extras.clear();
        self.running_timers.clear();
        self.collisions.clear();
        self.shields.clear();
        self.pulls.clear();
        self.chosen.clear();
        self.vacated.clear();
        (self.turns, self.recount) = (KindSet::default(), 0);
    }
}
