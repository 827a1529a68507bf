//! What avatars shoot, and with what ammunition.

use crate::Error;
use crate::sprite::{BodyId, Flags, Orientation, Point};
use crate::tick::Tick;
use crate::vgdl::{Ability, KindId, Reader};

#[derive(Clone, Copy)]
pub struct Weapon {
    pub shot: KindId,
    ammo: Option<Ammo>,
}

#[derive(Clone, Copy)]
struct Ammo {
    resource: KindId,
    /// It fires only with more than this.
    reserve: i32,
    cost: i32,
}

impl Weapon {
    /// One for each type in `stype`, with the resource in the same place in `ammo`.
    pub fn read_list(line: &mut Reader<'_>) -> Result<Vec<Self>, Error> {
        line.require("stype")?;
        let mut ammo = line.kinds("ammo")?.into_iter().map(|resource| Ammo {
            resource,
            reserve: 0,
            cost: 1,
        });
        let weapon = |shot| Self {
            shot,
            ammo: ammo.next(),
        };
        Ok(line.products("stype")?.into_iter().map(weapon).collect())
    }

    pub fn read_flak(line: &mut Reader<'_>) -> Result<Option<Self>, Error> {
        line.require("stype")?;
        let (reserve, cost) = (
            line.amount("minAmmo", 0)?.max(0),
            line.amount("ammoCost", 1)?,
        );
        let ammo = line.optional_kind("ammo")?.map(|resource| Ammo {
            resource,
            reserve,
            cost,
        });
        Ok(line
            .optional_product("stype")?
            .map(|shot| Self { shot, ammo }))
    }

    pub fn ability(&self) -> Ability {
        Ability::Makes(self.shot)
    }
}

impl Tick<'_> {
    /// Fires the first of the `weapons` that is loaded, the way that the avatar faces.
    pub(super) fn shoot_ahead(&mut self, id: BodyId, weapons: &[Weapon]) {
        self.shoot(id, weapons, Some(self.orientation(id).normalised()));
    }

    /// With an `aim`, the shot starts beside the avatar and faces that way. Otherwise it starts
    /// on it.
    pub(super) fn shoot(&mut self, id: BodyId, weapons: &[Weapon], aim: Option<Orientation>) {
        let is_loaded = |weapon: &&Weapon| {
            weapon
                .ammo
                .is_none_or(|it| self.held(id, it.resource) > it.reserve)
        };
        let Some(weapon) = weapons.iter().find(is_loaded) else {
            return;
        };
        let (from, way) = (
            self.body(id).rect(),
            aim.map(Orientation::vector).unwrap_or_default(),
        );
        let muzzle = Point {
            x: (f64::from(from.x) + way.x * f64::from(from.width)) as i32,
            y: (f64::from(from.y) + way.y * f64::from(from.height)) as i32,
        };
        let Some(shot) = self.create(weapon.shot, muzzle) else {
            return;
        };
        self.body_mut(shot).flags.set(Flags::FROM_AVATAR, true);
        if let Some(aim) = aim.filter(|_| self.body(shot).is_oriented()) {
            self.turn(shot, aim);
        }
        // Unlike other spending, this can leave a debt.
        if let Some(ammo) = weapon.ammo {
            let left = self.held(id, ammo.resource).saturating_sub(ammo.cost);
            self.set_held(id, ammo.resource, left);
        }
    }
}
