//! GVGAI's effects by name, and the settings that each reads.

use search_core::grid::Direction;

use super::effect::{Change, Effect, EffectName, Life, Manner, Movement, Site, Stock, Test};
use super::names;
use super::reader::Reader;
use crate::Error;

const MAX_REPEAT: u16 = 100;

type Read = Result<Change, Error>;
type ReadChange = fn(&mut Reader<'_>) -> Read;

#[rustfmt::skip]
const EFFECTS: &[(&str, ReadChange)] = &[
    ("stepBack", |line| moves(Movement::StepBack { pixel_perfect: line.flag("pixelPerfect", false)? })),
    ("undoAll", |line| moves(Movement::UndoAll { spared: line.kinds("notStype")?.into_iter().collect() })),
    ("bounceForward", |_| moves(Movement::BounceForward)),
    ("pullWithIt", pull),
    ("attractGaze", attract_gaze),
    ("align", |line| moves(Movement::Align { turns: line.flag("orient", true)? })),
    ("reverseDirection", |_| moves(Movement::Reverse)),
    ("flipDirection", |_| moves(Movement::FaceAnyWay)),
    ("turnAround", |_| moves(Movement::TurnAround)),
    ("wrapAround", wrap_around),
    ("teleportToExit", |_| moves(Movement::Teleport)),
    ("setSpeedForAll", set_speed),
    ("killSprite", |_| kills_if(Test::Always)),
    ("killIfHasLess", |line| kills_if(has_at_most(line)?)),
    ("killIfHasMore", |line| kills_if(has_at_least(line, 0)?)),
    ("killIfOtherHasMore", kill_if_other_has_more),
    ("killIfFromAbove", |_| kills_if(Test::SecondFromAbove)),
    ("killIfAlive", |_| kills_if(Test::SecondAlive)),
    ("killIfFrontal", |_| kills_if(Test::Frontal(true))),
    ("killIfNotFrontal", |_| kills_if(Test::Frontal(false))),
    ("killBoth", |_| Ok(Change::Life(Life::KillBoth))),
    ("killAll", |line| Ok(Change::Life(Life::KillAll(line.kind("stype")?)))),
    ("cloneSprite", |_| Ok(Change::Life(Life::Clone))),
    ("spawn", |line| spawn(line, Site::OnFirst, Test::Always)),
    ("spawnIfHasLess", |line| has_at_most(line).and_then(|test| spawn(line, Site::OnFirst, test))),
    ("spawnIfHasMore", spawn_if_has_more),
    ("spawnBehind", |line| spawn(line, Site::BySecond { behind: true, beside: None }, Test::Always)),
    ("spawnAbove", |line| spawn_beside(line, Direction::Up)),
    ("spawnBelow", |line| spawn_beside(line, Direction::Down)),
    ("spawnLeft", |line| spawn_beside(line, Direction::Left)),
    ("spawnRight", |line| spawn_beside(line, Direction::Right)),
    ("transformTo", |line| Ok(Change::Life(Life::Transform(line.product("stype")?, manner(line)?)))),
    ("transformToAll", transform_all),
    ("transformIfCount", transform_if_count),
    ("transformToRandomChild", |line| Ok(Change::Life(Life::TransformToRelative(line.kind("stype")?, manner(line)?)))),
    ("transformToSingleton", transform_to_singleton),
    ("changeResource", change_resource),
    ("collectResource", |line| Ok(Change::Stock(Stock::Collect { kills_first: line.flag("killResource", true)? }))),
    ("collectResourceIfHeld", collect_if_held),
    ("addHealthPoints", |line| heal(line, false)),
    ("addHealthPointsToMax", |line| heal(line, true)),
    ("subtractHealthPoints", hurt),
    ("shieldFrom", shield),
    // The caller reads the timer, and gives it its number.
    ("addTimer", |_| Ok(Change::StartTimer(0))),
];

impl Effect {
    /// Reads the effect that `line` names.
    pub(super) fn read(line: &mut Reader<'_>) -> Result<Self, Error> {
        let name = find(line, line.word)?;
        Ok(Self {
            name,
            change: EFFECTS[usize::from(name)].1(line)?,
            score: line.amount("scoreChange", 0)?,
            repeat: line
                .settings
                .number_in("repeat", 1..=MAX_REPEAT)?
                .unwrap_or(1),
        })
    }
}

fn find(line: &Reader<'_>, word: &str) -> Result<EffectName, Error> {
    let numbered: Vec<_> = EFFECTS.iter().map(|&(name, _)| name).zip(0..).collect();
    names::find(line.place, "effect", word, &numbered, names::OTHER_EFFECTS)
}

fn moves(movement: Movement) -> Read {
    Ok(Change::Move(movement))
}

fn pull(line: &mut Reader<'_>) -> Read {
    moves(Movement::Pull {
        line: line.place.line as u32,
        pixel_perfect: line.flag("pixelPerfect", false)?,
    })
}

fn attract_gaze(line: &mut Reader<'_>) -> Read {
    moves(Movement::AttractGaze {
        probability: line.chance("prob", 1.0)?,
        aligns: line.flag("align", false)?,
    })
}

fn wrap_around(line: &mut Reader<'_>) -> Read {
    let offset = line.settings.number_in("offset", -100.0..=100.0)?;
    moves(Movement::WrapAround {
        offset: offset.unwrap_or(0.0),
    })
}

fn set_speed(line: &mut Reader<'_>) -> Read {
    moves(Movement::SetSpeed {
        family: line.kind("stype")?,
        speed: line.speed("value", 0.0)?,
    })
}

fn kills_if(test: Test) -> Read {
    Ok(Change::Life(Life::Kill(test)))
}

fn has_at_most(line: &mut Reader<'_>) -> Result<Test, Error> {
    Ok(Test::HasAtMost {
        resource: line.kind("resource")?,
        limit: line.amount("limit", 0)?,
    })
}

fn has_at_least(line: &mut Reader<'_>, spends: i32) -> Result<Test, Error> {
    Ok(Test::HasAtLeast {
        resource: line.kind("resource")?,
        limit: line.amount("limit", 0)?,
        spends,
    })
}

fn kill_if_other_has_more(line: &mut Reader<'_>) -> Read {
    let limit = line.amount("limit", 0)?;
    kills_if(Test::SecondHasAtLeast {
        resource: line.kind("resource")?,
        limit,
        spends: if line.flag("subtract", false)? {
            limit
        } else {
            0
        },
    })
}

fn spawn(line: &mut Reader<'_>, site: Site, test: Test) -> Read {
    Ok(Change::Life(Life::Spawn {
        kind: line.product("stype")?,
        probability: line.chance("prob", 1.0)?,
        site,
        test,
    }))
}

fn spawn_if_has_more(line: &mut Reader<'_>) -> Read {
    let spends = line.amount("spend", 0)?;
    let test = has_at_least(line, spends)?;
    spawn(line, Site::OnFirst, test)
}

fn spawn_beside(line: &mut Reader<'_>, way: Direction) -> Read {
    let site = Site::BySecond {
        behind: line.flag("stepBack", false)?,
        beside: Some(way),
    };
    spawn(line, site, Test::Always)
}

fn manner(line: &mut Reader<'_>) -> Result<Manner, Error> {
    Ok(Manner {
        kills_second: line.flag("killSecond", false)?,
        keeps_facing: line.flag("forceOrientation", false)?,
    })
}

fn transform_all(line: &mut Reader<'_>) -> Read {
    Ok(Change::Life(Life::TransformAll {
        from: line.kind("stype")?,
        to: line.product("stypeTo")?,
        manner: manner(line)?,
    }))
}

fn transform_if_count(line: &mut Reader<'_>) -> Read {
    Ok(Change::Life(Life::TransformIfCount {
        counted: line.kind("stypeCount")?,
        least: line.amount("geq", 0)?,
        most: line.amount("leq", i32::MAX)?,
        then: line.product("stype")?,
        otherwise: line.optional_product("estype")?,
        manner: manner(line)?,
    }))
}

fn transform_to_singleton(line: &mut Reader<'_>) -> Read {
    Ok(Change::Life(Life::TransformToSingleton {
        kind: line.product("stype")?,
        ousted: line.product("stype_other")?,
        faces_second: line.flag("takeOrientation", false)?,
    }))
}

fn change_resource(line: &mut Reader<'_>) -> Read {
    Ok(Change::Stock(Stock::Change {
        resource: line.kind("resource")?,
        by: line.amount("value", 1)?,
        kills_second: line.flag("killResource", false)?,
    }))
}

fn collect_if_held(line: &mut Reader<'_>) -> Read {
    Ok(Change::Stock(Stock::CollectIfHeld {
        held: line.kind("heldResource")?,
        least: line.amount("value", 1)?,
        kills_first: line.flag("killResource", true)?,
    }))
}

fn heal(line: &mut Reader<'_>, tops_up: bool) -> Read {
    Ok(Change::Stock(Stock::Heal {
        by: line.amount("value", 1)?,
        tops_up,
        kills_second: line.flag("killSecond", false)?,
    }))
}

fn hurt(line: &mut Reader<'_>) -> Read {
    line.settings
        .allow_only("stype", "", "hurting a third sprite")?;
    Ok(Change::Stock(Stock::Hurt {
        by: line.amount("value", 1)?,
        fatal: line.amount("limit", 0)?,
        score_if_killed: line.amount("scoreChangeIfKilled", 0)?,
    }))
}

fn shield(line: &mut Reader<'_>) -> Read {
    let word = line.settings.text("ftype");
    Ok(Change::Shield {
        effect: find(line, word.ok_or_else(|| line.missing("ftype"))?)?,
        against: line.kind("stype")?,
    })
}
