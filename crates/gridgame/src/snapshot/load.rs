//! From the stored form to a state's contents. It refuses whatever the engine could not play on.

use super::saved::{Details, Pixels, STATUSES, Saved, SavedSprite, TypeIndex};
use crate::State;
use crate::engine::{
    Alarm, Clocks, Contents, Dossier, Facing, Flags, MAX_ALARMS, MAX_COORDINATE,
    MAX_MOBILE_SPRITES, Meeting, Point, Quarry, Storage, Stride, World,
};
use crate::vgdl::{KindId, KindSet};

/// Above any age, tally or slant in play, and far enough from overflow for a whole game more.
const MAX_COUNT: u16 = 32_500;
const MAX_SPEED: i32 = 100;

pub(super) struct Loader<'a> {
    world: &'a World,
    saved: &'a Saved,
    /// The game's number for each saved type.
    kinds: Vec<KindId>,
}

impl<'a> Loader<'a> {
    /// There is none if the game lacks one of the types.
    pub fn new(world: &'a World, saved: &'a Saved) -> Option<Self> {
        let find = |(name, _): &(String, _)| world.names.iter().position(|known| known == name);
        let kinds = saved.types.iter().map(|it| Some(find(it)? as KindId));
        Some(Self {
            world,
            saved,
            kinds: kinds.collect::<Option<_>>()?,
        })
    }

    pub fn contents(&self, start: &State) -> Option<Contents> {
        let (world, saved) = (self.world, self.saved);
        let listed = self.kinds.iter().zip(&saved.types).filter(|(_, it)| it.1);
        let listed: KindSet = listed.map(|(&kind, _)| kind).collect();
        let mut sprites = world.take_apart(start).sprites;
        sprites.retain(|sprite| !listed.contains(sprite.kind));
        let mut is_left: Vec<_> = world
            .props()
            .iter()
            .map(|it| !listed.contains(it.sprite.kind()))
            .collect();

        // For the avatar and then each saved sprite, its number among the actors.
        let mut numbers = vec![Some(0)];
        let is_actor = |sprite: &Dossier| world.storage(sprite.kind) == Storage::Actor;
        let mut actors = sprites.iter().filter(|it| is_actor(it)).count() as u32;
        for listed in &saved.sprites {
            let sprite = self.dossier(listed)?;
            actors += u32::from(is_actor(&sprite));
            numbers.push(is_actor(&sprite).then_some(actors));
            match listed
                .twin
                .and_then(|twin| self.find_prop(&sprite, twin, &is_left))
            {
                Some(prop) => is_left[prop] = true,
                None if world.storage(sprite.kind) >= Storage::Loose
                    || world.can_make(sprite.kind) =>
                {
                    sprites.push(sprite)
                }
                None => return None,
            }
        }
        let mut avatar = self
            .dossier(&saved.avatar)
            .filter(|it| world.is_avatar(it.kind))?;
        for sprite in sprites.iter_mut().chain([&mut avatar]) {
            if let Some(followed) = &mut sprite.quarry.actor {
                *followed = (*numbers.get(*followed as usize)?)?;
            }
        }
        let fits = sprites.len() < MAX_MOBILE_SPRITES
            && saved.alarms.len() <= MAX_ALARMS
            && saved.events.len() <= u8::MAX.into();
        fits.then_some(Contents {
            avatar,
            props: (0..is_left.len()).filter(|&prop| is_left[prop]).collect(),
            sprites,
            alarms: saved
                .alarms
                .iter()
                .map(|&it| self.alarm(it))
                .collect::<Option<_>>()?,
            meetings: saved
                .events
                .iter()
                .map(|&it| self.meeting(it))
                .collect::<Option<_>>()?,
            score: saved.score,
            ticks_played: saved.ticks_played,
            status: *STATUSES.get(usize::from(saved.status))?,
        })
    }

    /// The first prop like `sprite` that is not yet taken, from number `twin` of those in its cell.
    fn find_prop(&self, sprite: &Dossier, twin: u8, is_taken: &[bool]) -> Option<usize> {
        let (props, at) = (self.world.props(), sprite.at);
        let point = |prop: usize| props[prop].sprite.point();
        let first =
            props.partition_point(|it| (it.sprite.point().y, it.sprite.point().x) < (at.y, at.x));
        let in_cell = (first..props.len()).take_while(|&prop| point(prop) == at);
        let twins = in_cell.filter(|&prop| props[prop].sprite.kind() == sprite.kind);
        twins.skip(twin.into()).find(|&prop| !is_taken[prop])
    }

    fn dossier(&self, saved: &SavedSprite) -> Option<Dossier> {
        let mut sprite = self
            .world
            .newborn(self.kind(saved.kind)?, point(saved.pixels)?);
        if let Some(details) = &saved.details {
            self.add_details(&mut sprite, details)?;
        }
        let (x, y) = saved.facing;
        sprite.facing = Facing { x, y };
        sprite.flags.set(Flags::FRESH, saved.is_fresh);
        sprite.flags.set(Flags::DISABLED, saved.is_disabled);
        if let Some((last, wait)) = saved.frozen {
            (sprite.last, sprite.clocks.wait) = (point(last)?, wait);
        }
        let grid = &self.world.grid;
        let keeps_to_cells = [sprite.at, sprite.last]
            .iter()
            .all(|&it| grid.corner_of(grid.cell_of(it)) == it)
            && sprite.stride.0 % grid.block == 0
            && !sprite.facing.is_slanted();
        let is_possible = (keeps_to_cells || !grid.is_whole_cells)
            && x.unsigned_abs().max(y.unsigned_abs()) <= MAX_COUNT
            && (!saved.is_disabled || self.world.is_avatar(sprite.kind));
        is_possible.then_some(sprite)
    }

    fn add_details(&self, sprite: &mut Dossier, details: &Details) -> Option<()> {
        let [wait, age, tally, phase] = details.clocks;
        let (at, actor, reachable) = details.quarry;
        let optional = |pixels: Option<Pixels>| pixels.map_or(Some(None), |it| point(it).map(Some));
        let holding = |&(kind, amount)| Some((self.kind(kind)?, amount));
        sprite.flags.set(Flags::ORIENTED, details.is_oriented);
        sprite.flags.set(Flags::FROM_AVATAR, details.is_from_avatar);
        sprite.clocks = Clocks {
            wait,
            age,
            tally,
            phase,
        };
        (sprite.stride, sprite.health) = (Stride(details.stride), details.health);
        sprite.holdings = details
            .resources
            .iter()
            .map(holding)
            .collect::<Option<_>>()?;
        sprite.quarry = Quarry {
            at: optional(at)?,
            actor,
            reachable: optional(reachable)?,
        };
        let strides = Stride::UNDER_A_PIXEL.0..=MAX_SPEED * self.world.grid.block;
        (age.max(tally) <= MAX_COUNT && strides.contains(&details.stride)).then_some(())
    }

    fn alarm(&self, (due, timer): (u16, u16)) -> Option<Alarm> {
        (usize::from(timer) < self.world.timers.len()).then_some(Alarm { due, timer })
    }

    fn meeting(
        &self,
        (own, other, by_shot, at): (TypeIndex, TypeIndex, bool, Pixels),
    ) -> Option<Meeting> {
        Some(Meeting {
            own: self.kind(own)?,
            other: self.kind(other)?,
            by_shot,
            at: point(at)?,
        })
    }

    fn kind(&self, index: TypeIndex) -> Option<KindId> {
        self.kinds.get(usize::from(index)).copied()
    }
}

fn point((x, y): Pixels) -> Option<Point> {
    let range = -MAX_COORDINATE - 1..=MAX_COORDINATE;
    (range.contains(&x) && range.contains(&y)).then_some(Point { x, y })
}
