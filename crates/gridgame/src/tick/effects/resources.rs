//! Effects on resources and health.

use super::{Outcome, Read, Table, effect};
use crate::sprite::BodyId;
use crate::tick::Tick;
use crate::vgdl::Change::{ChangesHealth, CollectsFirst, GivesResource, Kills};
use crate::vgdl::{KindId, Reader, Sprites, Who};

pub const EFFECTS: Table = &[
    ("changeResource", change_resource),
    ("collectResource", collect_resource),
    ("collectResourceIfHeld", collect_resource_if_held),
    ("addHealthPoints", |line| add_health(line, false)),
    ("addHealthPointsToMax", |line| add_health(line, true)),
    ("subtractHealthPoints", subtract_health),
];

fn change_resource(line: &mut Reader<'_>) -> Read {
    let (resource, gain) = (line.kind("resource")?, line.amount("value", 1)?);
    let kills = line.flag("killResource", false)?;
    let changes = [GivesResource(resource)]
        .into_iter()
        .chain(kills.then_some(Kills(Who::Second)));
    effect(Sprites::Both, changes, move |tick, first, second| {
        let fits = tick.gain_if_it_fits(first, resource, gain);
        if fits && kills {
            tick.remove(second);
        }
        Outcome::Acted(fits)
    })
}

/// The second sprite collects the first, or as much of it as fits.
fn collect_resource(line: &mut Reader<'_>) -> Read {
    let kills = line.flag("killResource", true)?;
    let changes = [CollectsFirst]
        .into_iter()
        .chain(kills.then_some(Kills(Who::First)));
    effect(Sprites::Both, changes, move |tick, first, second| {
        let Some((resource, worth)) = tick.info_of(first).settings.worth else {
            return Outcome::Ran;
        };
        let room = tick
            .world
            .info(resource)
            .resource_limit
            .saturating_sub(tick.held(second, resource));
        if room > 0 {
            tick.gain_if_it_fits(second, resource, worth.min(room));
            if kills {
                tick.remove(first);
            }
        }
        Outcome::Acted(room > 0)
    })
}

fn collect_resource_if_held(line: &mut Reader<'_>) -> Read {
    let (needed, least) = (line.resource("heldResource")?, line.amount("value", 1)?);
    let kills = line.flag("killResource", true)?;
    let changes = [CollectsFirst]
        .into_iter()
        .chain(kills.then_some(Kills(Who::First)));
    effect(Sprites::Both, changes, move |tick, first, second| {
        let Some((resource, worth)) = tick.info_of(first).settings.worth else {
            return Outcome::Ran;
        };
        let may_collect = tick.held(second, needed) >= least;
        if may_collect && kills {
            tick.kill(first);
        }
        Outcome::Acted(may_collect && tick.gain_if_it_fits(second, resource, worth))
    })
}

/// Unless it `tops_up`, it does nothing that would reach the limit on health.
fn add_health(line: &mut Reader<'_>, tops_up: bool) -> Read {
    let (gain, kills) = (line.amount("value", 1)?, line.flag("killSecond", false)?);
    let changes = [ChangesHealth(Who::First)]
        .into_iter()
        .chain(kills.then_some(Kills(Who::Second)));
    effect(Sprites::First, changes, move |tick, first, second| {
        let (healed, limit) = (
            tick.body(first).health.saturating_add(gain),
            tick.info_of(first).settings.health_limit,
        );
        let heals = tops_up || healed < limit;
        if heals {
            tick.body_mut(first).health = healed.min(limit);
            if kills && second != first {
                tick.kill(second);
            }
        }
        Outcome::Acted(heals)
    })
}

/// It hurts a sprite of `stype`, if there is one, and otherwise the first.
fn subtract_health(line: &mut Reader<'_>) -> Read {
    let (loss, fatal) = (line.amount("value", 1)?, line.amount("limit", 0)?);
    let family = line.optional_kind("stype")?;
    let victims = [Who::First].into_iter().chain(family.map(Who::Family));
    let changes = victims.flat_map(|who| [ChangesHealth(who), Kills(who)]);
    let (mut effect, logic) = effect(Sprites::First, changes, move |tick, first, _| {
        let victim = family
            .and_then(|it| oldest_of_last_type(tick, it))
            .unwrap_or(first);
        let body = tick.body_mut(victim);
        body.health = body.health.saturating_sub(loss);
        if body.health > fatal {
            return Outcome::Ran;
        }
        tick.kill(victim);
        Outcome::Killed
    })?;
    effect.rewards.score_if_killed = line.scores("scoreChangeIfKilled")?;
    Ok((effect, logic))
}

fn oldest_of_last_type(tick: &mut Tick<'_>, family: KindId) -> Option<BodyId> {
    tick.world.families[family]
        .members
        .iter()
        .rev()
        .find_map(|&kind| {
            let start = tick.choose_all(kind);
            tick.space.chosen.drain(start..).next()
        })
}
