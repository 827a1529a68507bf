//! Sprites that walk at random, chase or flee.

use search_core::grid::Direction;

use super::targets::Scope;
use super::{Read, Table, WAYS, class, npc};
use crate::compile::TypeInfo;
use crate::sprite::{BodyId, Facing, Point};
use crate::tick::Tick;
use crate::tick::logic::Shared;
use crate::vgdl::Ability::{Counts, FindsPaths, RollsSecondDice, Tracks};
use crate::vgdl::{CommonSettings, KindId, Reader};

pub const CLASSES: Table = &[
    ("RandomNPC", |line| random_npc(line, npc())),
    ("RandomInertial", random_inertial),
    ("Chaser", |line| chaser(line, false, false)),
    ("Fleeing", |line| chaser(line, true, false)),
    ("LOSChaser", |line| chaser(line, false, true)),
    ("PathChaser", path_chaser),
    ("AlternateChaser", |line| alternate_chaser(line, false)),
    ("RandomAltChaser", |line| alternate_chaser(line, true)),
    ("PathAltChaser", |line| path_alt_chaser(line, false)),
    ("RandomPathAltChaser", |line| path_alt_chaser(line, true)),
];

fn random_npc(line: &mut Reader<'_>, presets: CommonSettings) -> Read {
    roamer(line, presets, |_, _, _, _| None)
}

fn random_inertial(line: &mut Reader<'_>) -> Read {
    let mut presets = npc().oriented();
    presets.physics.is_continuous = true;
    random_npc(line, presets)
}

/// It goes straight at the nearest targets or away, whatever is between. One that `needs_sight`
/// sees only along its last random way.
fn chaser(line: &mut Reader<'_>, flees: bool, needs_sight: bool) -> Read {
    line.require("stype")?;
    let (target, flees) = (line.optional_kind("stype")?, line.flag("fleeing", flees)?);
    let reach = Some(line.number("maxDistance", -1.0..=1e9f32, -1.0)?).filter(|&it| it != -1.0);
    let presets = CommonSettings {
        exit: target,
        ..npc()
    }
    .with(needs_sight.then_some(Counts));
    roamer(line, presets, move |tick, id, info, _| {
        tick.list_targets(id, target?, Scope::OwnOrFamily);
        let (at, last_way) = (
            tick.body(id).at,
            last_random_way(tick.body(id).clocks.phase),
        );
        let sees = |target| {
            !needs_sight
                || last_way.is_some_and(|way| at.moved(way, at.distance_to(target)) == target)
        };
        tick.pick_way(at, info, flees, reach, sees)
    })
}

/// It takes a shortest path round the game's obstacles.
fn path_chaser(line: &mut Reader<'_>) -> Read {
    line.require("stype")?;
    let target = line.optional_kind("stype")?;
    let presets = CommonSettings {
        exit: target,
        ..npc()
    }
    .with([FindsPaths]);
    roamer(line, presets, move |tick, id, info, persistence| {
        tick.list_targets(id, target?, Scope::OwnOrFamily);
        let at = tick.body(id).at;
        let goal = tick.nearest_targets(at, info, |_| true).first()?.at;
        tick.body_mut(id).clocks.tally = persistence;
        Some(tick.path_step(at, goal).map_or(Facing::NONE, Facing::of))
    })
}

/// A class that walks at random, unless its `aim` gives it a way. That is also told `cons`: for
/// how many more ticks it keeps a random way. A new sprite stands still for as long.
fn roamer(
    line: &mut Reader<'_>,
    presets: CommonSettings,
    aim: impl Fn(&mut Tick<'_>, BodyId, &TypeInfo, u16) -> Option<Facing> + Shared,
) -> Read {
    let persistence = line.ticks("cons")?.unwrap_or(0);
    let presets = presets.with((persistence > 0).then_some(Counts));
    let remembers = presets.has(Counts);
    class(presets, move |tick, id, info| {
        tick.glide(id, info);
        let way = aim(tick, id, info, persistence).unwrap_or_else(|| {
            let clocks = &mut tick.space.bodies[id].clocks;
            if clocks.tally < persistence {
                clocks.tally += 1;
                return last_random_way(clocks.phase).map_or(Facing::NONE, Facing::of);
            }
            let number = tick.dice.next_below(WAYS.len());
            (clocks.tally, clocks.phase) = (0, if remembers { number as u16 + 1 } else { 0 });
            Facing::of(WAYS[number])
        });
        tick.walk(id, info, way);
    })
}

#[inline]
fn last_random_way(phase: u16) -> Option<Direction> {
    WAYS.get(usize::from(phase).wrapping_sub(1)).copied()
}

fn alternate_chaser(line: &mut Reader<'_>, has_epsilon: bool) -> Read {
    alternating(line, npc(), has_epsilon, |tick, id, info, targets| {
        tick.list_targets_of_any(id, targets);
        tick.pick_way(tick.body(id).at, info, false, None, |_| true)
    })
}

fn path_alt_chaser(line: &mut Reader<'_>, has_epsilon: bool) -> Read {
    let picks_any = line.flag("randomTarget", false)?;
    let presets = npc()
        .with([FindsPaths])
        .with(line.kinds("stype1")?.into_iter().map(Tracks));
    alternating(
        line,
        presets,
        has_epsilon,
        move |tick, id, info, targets| tick.track(id, info, targets, picks_any),
    )
}

/// GVGAI's alternating chasers never flee, as it never counts what they would flee from. They
/// move at random if `aim` gives no way, and with the chance `epsilon`.
fn alternating(
    line: &mut Reader<'_>,
    presets: CommonSettings,
    has_epsilon: bool,
    aim: impl Fn(&mut Tick<'_>, BodyId, &TypeInfo, &[KindId]) -> Option<Facing> + Shared,
) -> Read {
    line.require("stype1")?;
    // GVGAI reads these two and never uses them.
    line.settings.text("stype2");
    line.settings.text("cons");
    let targets = line.kinds("stype1")?;
    let epsilon = has_epsilon
        .then(|| line.chance("epsilon", 0.0))
        .transpose()?;
    class(
        presets.with((targets.len() > 1).then_some(RollsSecondDice)),
        move |tick, id, info| {
            let is_random = epsilon.is_some_and(|chance| tick.dice.next_fraction() < chance);
            tick.glide(id, info);
            let way = if is_random || targets.is_empty() {
                None
            } else {
                aim(tick, id, info, &targets)
            };
            let way = way.unwrap_or_else(|| tick.any_way());
            tick.walk(id, info, way);
        },
    )
}

impl Tick<'_> {
    pub(super) fn path_step(&self, from: Point, to: Point) -> Option<Direction> {
        self.world.paths.first_step(&self.world.grid, from, to)
    }

    /// Each of the nearest targets that it `sees` within `reach` pixels offers the ways that lead
    /// towards it, or away. The dice pick one of all the offers.
    #[inline]
    fn pick_way(
        &mut self,
        at: Point,
        info: &TypeInfo,
        flees: bool,
        reach: Option<f32>,
        sees: impl Fn(Point) -> bool,
    ) -> Option<Facing> {
        // A bit for each of the `WAYS`.
        let offers = |target: Point| {
            let towards = [
                target.y < at.y,
                target.x < at.x,
                target.y > at.y,
                target.x > at.x,
            ];
            let towards = towards
                .into_iter()
                .rfold(0, |bits, is| bits << 1 | u8::from(is));
            if flees { !towards & 15 } else { towards }
        };
        let first = self.nearest_targets(at, info, sees).first()?.at;
        let distance = || match info.settings.physics.is_continuous {
            true => (at.squared_distance_to(first) as f64).sqrt(),
            false => at.distance_to(first).into(),
        };
        if reach.is_some_and(|reach| distance() > f64::from(reach)) {
            return None;
        }
        let nearest = self
            .space
            .targets
            .last_found()
            .iter()
            .map(|target| offers(target.at));
        let count: u32 = nearest.clone().map(u8::count_ones).sum();
        if count == 0 {
            return None;
        }
        let mut chosen = self.dice.next_below(count as usize) as u32;
        for mut ways in nearest {
            if chosen < ways.count_ones() {
                (0..chosen).for_each(|_| ways &= ways - 1);
                return Some(Facing::of(WAYS[ways.trailing_zeros() as usize]));
            }
            chosen -= ways.count_ones();
        }
        None
    }
}
