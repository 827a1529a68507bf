//! The memory that a tick works in. Each thread keeps one, so that ticks do not allocate.

use std::cell::RefCell;

use super::agenda::{Agenda, Turn};
use super::body::{Body, BodyId, Home, NOBODY};
use super::conduct::Targets;
use super::contacts::Contact;
use super::crowd::Crowd;
use super::packed::Meeting;
use super::probe::LooseIndex;
use super::timers::Alarm;
use super::traits::Sieve;
use super::{Point, World};
use crate::vgdl::{EffectName, KindId, KindSet};

/// A buffer starts with room for this many items, which is enough for a puzzle.
const ROOM: usize = 64;

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace::new());
}

/// The actors and new sprites of one type, oldest first.
#[derive(Clone, Copy)]
pub(super) struct Roster {
    pub first: u32,
    pub last: u32,
    pub count: u32,
    /// How many sprites of the type, on the roster or not, are killed or disabled.
    pub gone: u32,
}

impl Roster {
    const EMPTY: Self = Self {
        first: 0,
        last: 0,
        count: 0,
        gone: 0,
    };
}

pub(super) struct Workspace {
    /// The avatar, the other actors, then sprites as they are woken or made.
    pub bodies: Vec<Body>,
    /// The purses and quarries of the bodies.
    pub extras: Vec<u64>,
    /// How many bodies came from the state's records. They are the first.
    pub unpacked: usize,
    /// The types of the actors, perhaps leaving out the first body's.
    pub cast: KindSet,
    pub rosters: [Roster; 256],
    /// By serial number, the body of each prop and loose sprite that is awake.
    pub awake: Vec<u32>,
    /// The turns of the types that have yet to act.
    pub turns: KindSet,
    pub crowd: Crowd,
    /// It is right only once the tick has built it.
    pub loose_index: LooseIndex,
    pub contacts: Vec<Contact>,
    pub agenda: Agenda,
    /// The next due is last.
    pub alarms: Vec<Alarm>,
    pub meetings: Vec<Meeting>,
    /// The first type, the second type and the effect that may not run between them.
    pub shields: Vec<(KindId, KindId, EffectName)>,
    /// Which body has been pulled by which line of the rules.
    pub pulls: Vec<(BodyId, u32)>,
    /// The types that have gained or lost a sprite.
    pub recount: Sieve,
    /// Buffers that are filled anew for each use.
    pub seconds: Vec<Turn>,
    pub chosen: Vec<BodyId>,
    pub targets: Targets,
    pub actor_numbers: Vec<Option<u32>>,
    pub vacated: Vec<Point>,
}

impl Workspace {
    fn new() -> Self {
        Self {
            bodies: Vec::with_capacity(ROOM),
            extras: Vec::with_capacity(ROOM),
            unpacked: 0,
            cast: KindSet::default(),
            rosters: [Roster::EMPTY; 256],
            awake: Vec::new(),
            turns: KindSet::default(),
            crowd: Crowd::new(),
            loose_index: LooseIndex::default(),
            contacts: Vec::with_capacity(ROOM),
            agenda: Agenda::default(),
            alarms: Vec::with_capacity(ROOM),
            meetings: Vec::with_capacity(ROOM),
            shields: Vec::with_capacity(ROOM),
            pulls: Vec::with_capacity(ROOM),
            recount: 0,

            seconds: Vec::with_capacity(ROOM),
            chosen: Vec::with_capacity(ROOM),
            targets: Targets::default(),
            actor_numbers: Vec::new(),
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
        while let Some(kind) = self.cast.pop_first() {
            self.rosters[usize::from(kind)] = Roster::EMPTY;
        }
        if let Some(avatar) = self.bodies.first() {
            self.rosters[usize::from(avatar.kind)] = Roster::EMPTY;
        }
        for body in &self.bodies[std::mem::take(&mut self.unpacked)..] {
            self.rosters[usize::from(body.kind)] = Roster::EMPTY;
            if matches!(body.home, Home::Prop | Home::Loose) {
                self.awake[body.serial as usize] = NOBODY;
            }
        }
        let sleepers = world.scenery.props.len() + super::MAX_MOBILE_SPRITES;
        if self.awake.len() < sleepers {
            self.awake.resize(sleepers, NOBODY);
        }
        self.crowd.reset();
        self.contacts.clear();
        self.agenda.reset(world.interactions.len());
        self.bodies.clear();
        self.extras.clear();
        self.alarms.clear();
        self.meetings.clear();
        self.shields.clear();
        self.pulls.clear();
        self.chosen.clear();
        self.vacated.clear();
        (self.turns, self.recount) = (KindSet::default(), 0);
    }
}
