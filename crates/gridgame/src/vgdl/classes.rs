//! GVGAI's sprite classes: what each presets, and which settings it reads.

use search_core::grid::{Action, Category, Direction};

use super::conduct::{
    Ammo, Approach, Conduct, Controls, Gait, Hunting, Roaming, Spawning, Spread, Weapon,
};
use super::reader::Reader;
use super::{Nature, names};
use crate::Error;

pub(super) type Class = fn(&mut Reader<'_>) -> Result<Nature, Error>;

const ARROWS: &[Action] = &[Action::Left, Action::Right, Action::Down, Action::Up];
const USE_AND_ARROWS: &[Action] = &[
    Action::Use,
    Action::Left,
    Action::Right,
    Action::Down,
    Action::Up,
];

#[rustfmt::skip]
pub(super) const CLASSES: &[(&str, Class)] = &[
    ("Immovable", |_| Ok(standing(Category::Immovable))),
    ("Door", |_| Ok(standing(Category::Portal))),
    ("Portal", |line| Ok(Nature { exit: line.optional_kind("stype")?, ..standing(Category::Portal) })),
    ("Conveyor", |_| Ok(Nature { is_oriented: true, ..standing(Category::Immovable) })),
    ("Passive", |_| Ok(Nature::default())),
    ("Resource", resource),
    ("Missile", |_| Ok(missile(Conduct::Drifts))),
    ("RandomMissile", |_| Ok(missile(Conduct::DriftsAnyWay))),
    ("Flicker", |line| flicker(line, None)),
    ("OrientedFlicker", |line| Ok(Nature { is_oriented: true, ..flicker(line, None)? })),
    ("Spreader", spreader),
    ("RandomNPC", |line| roamer(line, None)),
    ("Chaser", |line| chaser(line, false, false)),
    ("Fleeing", |line| chaser(line, true, false)),
    ("LOSChaser", |line| chaser(line, false, true)),
    ("PathChaser", |line| roamer(line, Some(Approach::ByPath))),
    ("AlternateChaser", |line| hunter(line, false, false)),
    ("RandomAltChaser", |line| hunter(line, true, false)),
    ("PathAltChaser", |line| hunter(line, false, true)),
    ("RandomPathAltChaser", |line| hunter(line, true, true)),
    ("SpawnPoint", |line| spawner(line, "stype", standing(Category::Immovable))),
    ("SpawnPointMultiSprite", |line| spawner(line, "stypes", Nature { is_static: true, ..bomber(0.0) })),
    ("Bomber", |line| spawner(line, "stype", bomber(0.0))),
    ("RandomBomber", |line| spawner(line, "stype", bomber(1.0))),
    ("BomberRandomMissile", |line| spawner(line, "stypeMissile", bomber(0.0))),
    ("MovingAvatar", |_| Ok(moving_avatar())),
    ("HorizontalAvatar", |_| Ok(avatar(&ARROWS[..2], Gait::Walks, Vec::new()))),
    ("VerticalAvatar", |_| Ok(avatar(&[Action::Up, Action::Down], Gait::Walks, Vec::new()))),
    ("NullAvatar", |_| Ok(avatar(&[], Gait::Walks, Vec::new()))),
    ("FlakAvatar", |line| Ok(avatar(&USE_AND_ARROWS[..3], Gait::Walks, flak(line)?))),
    ("OrientedAvatar", |_| Ok(avatar(ARROWS, Gait::WalksAndFaces, Vec::new()))),
    ("ShootAvatar", |line| Ok(avatar(USE_AND_ARROWS, Gait::WalksAndFaces, guns(line)?))),
    ("MissileAvatar", |_| Ok(avatar(ARROWS, Gait::Flies, Vec::new()))),
    ("OngoingAvatar", |_| Ok(avatar(ARROWS, Gait::Steers, Vec::new()))),
    ("OngoingShootAvatar", |line| Ok(avatar(USE_AND_ARROWS, Gait::Steers, guns(line)?))),
    ("OngoingTurningAvatar", trailing_avatar),
];

/// The setting that GVGAI fails without, for each class that has one.
const NEEDED: [(&str, names::Words); 4] = [
    (
        "stype",
        "Bomber Chaser FlakAvatar Fleeing LOSChaser OngoingShootAvatar PathChaser RandomBomber \
         ShootAvatar SpawnPoint Spreader",
    ),
    (
        "stype1",
        "AlternateChaser PathAltChaser RandomAltChaser RandomPathAltChaser",
    ),
    ("stypes", "SpawnPointMultiSprite"),
    ("stypeMissile", "BomberRandomMissile"),
];

/// A type with subtypes may leave this setting to them.
pub(super) fn needed_setting(class: &str) -> Option<&'static str> {
    let mut needed = NEEDED.into_iter();
    needed.find_map(|(setting, classes)| names::contains(classes, class).then_some(setting))
}

pub(super) fn standing(category: Category) -> Nature {
    Nature {
        category,
        is_static: true,
        ..Nature::default()
    }
}

fn resource(line: &mut Reader<'_>) -> Result<Nature, Error> {
    Ok(Nature {
        category: Category::Resource,
        worth: Some((line.amount("value", 1)?, line.amount("limit", 2)?)),
        ..Nature::default()
    })
}

fn missile(conduct: Conduct) -> Nature {
    Nature {
        is_undecided: matches!(conduct, Conduct::DriftsAnyWay),
        conduct,
        speed: 1.0,
        is_oriented: true,
        ..Nature::default()
    }
}

fn flicker(line: &mut Reader<'_>, spread: Option<Spread>) -> Result<Nature, Error> {
    let limit = line.ticks("limit")?.unwrap_or(1);
    Ok(Nature {
        conduct: Conduct::Flickers { limit, spread },
        exit: spread.map(|spread| spread.product),
        ..Nature::default()
    })
}

fn spreader(line: &mut Reader<'_>) -> Result<Nature, Error> {
    let probability = line.chance("spreadprob", 1.0)?;
    let spread = line.optional_product("stype")?.map(|product| Spread {
        product,
        probability,
    });
    flicker(line, spread)
}

fn npc(conduct: Conduct) -> Nature {
    Nature {
        conduct,
        category: Category::Npc,
        speed: 1.0,
        ..Nature::default()
    }
}

fn roamer(line: &mut Reader<'_>, approach: Option<Approach>) -> Result<Nature, Error> {
    let aim = match approach {
        Some(approach) => line.optional_kind("stype")?.map(|kind| (kind, approach)),
        None => None,
    };
    let persistence = line.ticks("cons")?.unwrap_or(0);
    Ok(Nature {
        exit: aim.map(|(target, _)| target),
        ..npc(Conduct::Roams(Roaming { persistence, aim }))
    })
}

fn chaser(line: &mut Reader<'_>, flees: bool, needs_sight: bool) -> Result<Nature, Error> {
    let reach = line.settings.number_in("maxDistance", -1.0..=1e9f32)?;
    let approach = Approach::Direct {
        flees: line.flag("fleeing", flees)?,
        reach: reach.filter(|&reach| reach != -1.0),
        needs_sight,
    };
    roamer(line, Some(approach))
}

fn hunter(line: &mut Reader<'_>, has_whims: bool, tracks: bool) -> Result<Nature, Error> {
    // GVGAI reads these two and never uses them.
    line.settings.text("stype2");
    line.settings.text("cons");
    let target = match line.kinds("stype1")?[..] {
        [] => return roamer(line, None),
        [target] => target,
        _ => {
            let what = "a list in `stype1`, from which GVGAI picks with dice that no seed fixes,";
            return Err(line.place.unsupported(what));
        }
    };
    let whim = has_whims.then(|| line.chance("epsilon", 0.0)).transpose()?;
    Ok(npc(Conduct::Hunts(Hunting {
        target,
        whim,
        tracks,
        picks_any: tracks && line.flag("randomTarget", false)?,
    })))
}

fn bomber(speed: f64) -> Nature {
    Nature {
        category: Category::Npc,
        speed,
        facing: Some(Direction::Right),
        is_oriented: true,
        ..Nature::default()
    }
}

fn spawner(line: &mut Reader<'_>, products: &'static str, body: Nature) -> Result<Nature, Error> {
    let total = line.settings.number_in("total", 0..=i32::MAX as u32)?;
    let spawning = Spawning {
        products: match products {
            "stype" => line.optional_product(products)?.into_iter().collect(),
            _ => line.products(products)?,
        },
        picks_one: products == "stypeMissile",
        probability: line.chance("prob", 1.0)?,
        total: total
            .and_then(|total| u16::try_from(total).ok())
            .filter(|&total| total > 0),
        product_facing: line.orientation("spawnorientation")?.flatten(),
        // Only `RandomBomber` has a speed unless it is given one.
        wanders: body.speed > 0.0,
    };
    Ok(Nature {
        exit: spawning
            .products
            .first()
            .copied()
            .filter(|_| products == "stype"),
        conduct: Conduct::Spawns(spawning),
        ..body
    })
}

pub(super) fn moving_avatar() -> Nature {
    avatar(ARROWS, Gait::Walks, Vec::new())
}

fn avatar(actions: &'static [Action], gait: Gait, weapons: Vec<Weapon>) -> Nature {
    let is_oriented = gait != Gait::Walks;
    Nature {
        exit: weapons
            .first()
            .map(|weapon| weapon.shot)
            .filter(|_| !is_oriented),
        conduct: Conduct::Obeys(Controls {
            actions,
            gait,
            weapons,
            aims: is_oriented,
        }),
        category: Category::Avatar,
        speed: 1.0,
        facing: is_oriented.then_some(Direction::Right),
        is_oriented,
        turns_before_moving: is_oriented,
        ..Nature::default()
    }
}

fn trailing_avatar(line: &mut Reader<'_>) -> Result<Nature, Error> {
    let trail = line.optional_product("spawnBehind")?;
    let gait = Gait::Trails(trail.unwrap_or(super::sprites::WALL));
    Ok(avatar(ARROWS, gait, Vec::new()))
}

fn flak(line: &mut Reader<'_>) -> Result<Vec<Weapon>, Error> {
    let (reserve, cost) = (
        line.amount("minAmmo", 0)?.max(0),
        line.amount("ammoCost", 1)?,
    );
    let ammo = line.optional_kind("ammo")?.map(|resource| Ammo {
        resource,
        reserve,
        cost,
    });
    let shot = line.optional_product("stype")?;
    Ok(shot.map(|shot| Weapon { shot, ammo }).into_iter().collect())
}

fn guns(line: &mut Reader<'_>) -> Result<Vec<Weapon>, Error> {
    let mut ammo = line.kinds("ammo")?.into_iter().map(|resource| Ammo {
        resource,
        reserve: 0,
        cost: 1,
    });
    let weapon = |shot| Weapon {
        shot,
        ammo: ammo.next(),
    };
    Ok(line.products("stype")?.into_iter().map(weapon).collect())
}
