//! From the stored form to a state's contents. It refuses whatever the engine could not play on.

use super::saved::{ACTIONS, Details, More, Pixels, STATUSES, Saved, SavedSprite, TypeIndex};
use crate::State;
use crate::compile::{MAX_MOBILE_SPRITES, Storage, World};
use crate::sprite::{
    ChaseTarget, Clocks, Collision, Facing, Flags, MAX_COORDINATE, Motion, Point, Stride, Vector,
};
use crate::state::{Globals, MAX_RUNNING_TIMERS, RunningTimer, Standing};
use crate::tick::{Contents, SpriteData};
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
            .immobiles
            .all
            .iter()
            .map(|it| !listed.contains(it.sprite.kind()))
            .collect();

        // For the avatar and then each saved sprite, its number among the active sprites.
        let mut numbers = vec![Some(0)];
        let is_active = |sprite: &SpriteData| world.storage(sprite.kind) == Storage::Active;
        let mut actives = sprites.iter().filter(|it| is_active(it)).count() as u32;
        for (listed, number) in saved.sprites.iter().zip(1..) {
            let sprite = self.sprite_data(listed, number)?;
            actives += u32::from(is_active(&sprite));
            numbers.push(is_active(&sprite).then_some(actives));
            match listed
                .twin
                .and_then(|twin| self.find_immobile(&sprite, twin, &is_left))
            {
                Some(immobile) => is_left[immobile] = true,
                None if world.storage(sprite.kind) >= Storage::Movable
                    || world.info(sprite.kind).can_be_made =>
                {
                    sprites.push(sprite)
                }
                None => return None,
            }
        }
        let mut avatar = self
            .sprite_data(&saved.avatar, 0)
            .filter(|it| world.info(it.kind).is_avatar)?;
        for sprite in sprites.iter_mut().chain([&mut avatar]) {
            if let Some(followed) = &mut sprite.target.active {
                *followed = (*numbers.get(*followed as usize)?)?;
            }
        }
        let more = saved.more.clone().unwrap_or_default();
        let standing = *STATUSES.get(usize::from(saved.status))?;
        let globals = self.globals(&more, standing)?;
        let second_avatar = sprites.iter().find(|it| is_active(it));
        let has_avatars = avatar.clocks.phase == 0
            && (world.players == 1
                || second_avatar
                    .is_some_and(|it| world.info(it.kind).is_avatar && it.clocks.phase == 1));
        let fits = has_avatars
            && sprites.len() < MAX_MOBILE_SPRITES
            && saved.running_timers.len() <= MAX_RUNNING_TIMERS
            && saved.events.len() <= u8::MAX.into();
        fits.then_some(Contents {
            avatar,
            immobiles: (0..is_left.len())
                .filter(|&immobile| is_left[immobile])
                .collect(),
            sprites,
            running_timers: saved
                .running_timers
                .iter()
                .map(|&it| self.running_timer(it))
                .collect::<Option<_>>()?,
            collisions: saved
                .events
                .iter()
                .map(|&it| self.collision(it))
                .collect::<Option<_>>()?,
            score: saved.score,
            ticks_played: saved.ticks_played,
            standing,
            globals,
            counters: more.counters,
        })
    }

    /// The first immobile sprite like `sprite` that is not yet taken, from number `twin` of those in its cell.
    fn find_immobile(&self, sprite: &SpriteData, twin: u8, is_taken: &[bool]) -> Option<usize> {
        let (immobiles, at) = (&self.world.immobiles.all, sprite.at);
        let point = |immobile: usize| immobiles[immobile].sprite.point();
        let first = immobiles
            .partition_point(|it| (it.sprite.point().y, it.sprite.point().x) < (at.y, at.x));
        let in_cell = (first..immobiles.len()).take_while(|&immobile| point(immobile) == at);
        let twins = in_cell.filter(|&immobile| immobiles[immobile].sprite.kind() == sprite.kind);
        twins
            .skip(twin.into())
            .find(|&immobile| !is_taken[immobile])
    }

    fn sprite_data(&self, saved: &SavedSprite, number: u32) -> Option<SpriteData> {
        let mut sprite = self
            .world
            .template(self.kind(saved.kind)?, point(saved.pixels)?);
        if let Some(details) = &saved.details {
            self.add_details(&mut sprite, details)?;
        }
        if let Some(more) = &self.saved.more {
            self.add_more(&mut sprite, more, number)?;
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
            && match self.world.info(sprite.kind).is_avatar {
                true => usize::from(sprite.clocks.phase) < self.world.players,
                false => !saved.is_disabled,
            };
        is_possible.then_some(sprite)
    }

    /// Player 0 has the standing `first`.
    fn globals(&self, more: &More, first: Standing) -> Option<Globals> {
        let (score, status) = more.second_player;
        let globals = Globals {
            score,
            standing: *STATUSES.get(usize::from(status))?,
            pending: match more.pending {
                Some(index) => Some(*ACTIONS.get(usize::from(index))?),
                None => None,
            },
            first_is_older: more.first_is_older,
            is_held: more.is_held,
            is_resampled: more.is_resampled,
            second_dice: more.second_dice.clone(),
            repeated_kills: more.repeated_kills.min(Globals::MAX_REPEATED_KILLS),
        };
        let is_possible = match self.world.players {
            1 => (score, globals.standing, globals.pending) == (0, Standing::Playing, None),
            _ => globals.standing.status().is_over() == first.status().is_over(),
        };
        is_possible.then_some(globals)
    }

    /// Adds what `more` has for the sprite with this `number`.
    fn add_more(&self, sprite: &mut SpriteData, more: &More, number: u32) -> Option<()> {
        if let Ok(index) = more.products.binary_search_by_key(&number, |it| it.0) {
            let product =
                |&index: &Option<TypeIndex>| index.map_or(Some(None), |it| self.kind(it).map(Some));
            sprite.products = more.products[index]
                .1
                .iter()
                .map(product)
                .collect::<Option<_>>()?;
        }
        if let Ok(index) = more.motions.binary_search_by_key(&number, |it| it.0) {
            let (_, bits, [is_on_ground, is_in_water]) = more.motions[index];
            let [x, y, speed, rotation] = bits.map(f64::from_bits);
            sprite.motion = Some(Motion {
                direction: Vector::new(x, y),
                speed,
                rotation,
                is_on_ground,
                is_in_water,
            });
        }
        sprite.motion.is_none_or(Motion::is_possible).then_some(())
    }

    fn add_details(&self, sprite: &mut SpriteData, details: &Details) -> Option<()> {
        let [wait, age, tally, phase] = details.clocks;
        let (at, active, reachable) = details.target;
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
        sprite.target = ChaseTarget {
            at: optional(at)?,
            active,
            reachable: optional(reachable)?,
        };
        let strides = Stride::UNDER_A_PIXEL.0..=MAX_SPEED * self.world.grid.block;
        (age.max(tally) <= MAX_COUNT && strides.contains(&details.stride)).then_some(())
    }

    fn running_timer(&self, (due, timer): (u16, u16)) -> Option<RunningTimer> {
        (usize::from(timer) < self.world.timers.len()).then_some(RunningTimer { due, timer })
    }

    fn collision(
        &self,
        (own, other, by_shot, at): (TypeIndex, TypeIndex, bool, Pixels),
    ) -> Option<Collision> {
        Some(Collision {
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
