//! Sprites that walk on platforms and jump.

use search_core::grid::Action::{self, Left, Right, Up, Use};

use super::avatars::{avatar, way_of};
use super::{Read, Table, avatar_class, class};
use crate::compile::TypeInfo;
use crate::sprite::{BodyId, Point, Vector};
use crate::tick::Tick;
use crate::vgdl::Ability::{
    Acts, Counts, Makes, NeedsVelocity, ReadsTick, RollsSecondDice, SensesGround,
};
use crate::vgdl::{CommonSettings, Gait, Reader};
use crate::{Error, JavaRandom};

/// A jump begins with a lift of this many pixels.
const LIFT: i32 = 5;
/// The least ticks from one of a wizard's blocks to the next.
const BUILDING_TIME: u16 = 5;

pub const CLASSES: Table = &[
    ("PlatformerAvatar", platformer_avatar),
    ("WizardAvatar", wizard_avatar),
    ("Walker", walker),
    ("WalkerJumper", walker_jumper),
];

/// How hard the arrows push an avatar sideways.
#[derive(Clone, Copy)]
struct Running {
    ground_speedup: f64,
    air_slowdown: f64,
}

impl Running {
    fn read(line: &mut Reader<'_>) -> Result<Self, Error> {
        Ok(Self {
            ground_speedup: line.number("ground_speedup_factor", 0.0..=1_000.0, 1.0)?,
            air_slowdown: line.number("air_slowdown_factor", 0.001..=1_000.0, 2.0)?,
        })
    }

    fn run_or_jump(self, tick: &mut Tick<'_>, id: BodyId, info: &TypeInfo, action: Action) {
        tick.glide(id, info);
        let (way, is_on_ground) = (way_of(action).vector(), tick.motion(id).is_on_ground);
        if way != Vector::ZERO {
            let sideways = if is_on_ground {
                way.x * self.ground_speedup
            } else {
                way.x / self.air_slowdown
            };
            tick.thrust(id, Vector::new(sideways, way.y), None);
        }
        if action == Use && is_on_ground {
            tick.jump(id, info);
        }
        tick.change_motion(id, |it| it.is_on_ground = false);
    }
}

fn jumping_avatar(actions: &'static [Action], speed: f64) -> CommonSettings {
    let mut presets = CommonSettings {
        speed,
        ..avatar(actions, Gait::Other)
    };
    (presets.physics.jump_strength, presets.physics.max_speed) = (10.0, Some(30.0));
    presets.with([SensesGround])
}

fn platformer_avatar(line: &mut Reader<'_>) -> Read {
    let running = Running::read(line)?;
    avatar_class(
        jumping_avatar(&[Left, Right, Use], 1.0),
        move |tick, id, info, action| running.run_or_jump(tick, id, info, action),
    )
}

/// `UP` builds a block ahead of it. Its age keeps the tick of the last block, and its tally
/// whether it last ran left.
fn wizard_avatar(line: &mut Reader<'_>) -> Read {
    line.require("stype")?;
    let (running, blocks) = (Running::read(line)?, line.products("stype")?);
    let presets = jumping_avatar(&[Left, Right, Use, Up], 0.0).with([Counts, ReadsTick]);
    avatar_class(
        presets.with(blocks.iter().copied().map(Makes)),
        move |tick, id, info, action| {
            running.run_or_jump(tick, id, info, action);
            if action == Up && tick.body(id).clocks.age + BUILDING_TIME <= tick.number() {
                // On the grid, GVGAI makes this push at a speed of -1.
                let down = if info.settings.physics.is_continuous {
                    1.0
                } else {
                    -1.0
                };
                tick.thrust(id, Vector::new(0.0, down), (down < 0.0).then_some(1.0));
                let (from, ahead) = (
                    tick.body(id).rect(),
                    if tick.body(id).clocks.tally > 0 {
                        -1.0
                    } else {
                        1.0
                    },
                );
                let x = (f64::from(from.x) + ahead * f64::from(from.width) * 1.2) as i32;
                for &block in &blocks {
                    tick.create(block, Point { x, y: from.y });
                }
                tick.body_mut(id).clocks.age = tick.number();
            }
            if matches!(action, Left | Right) {
                tick.body_mut(id).clocks.tally = (action == Left).into();
            }
        },
    )
}

fn walking() -> CommonSettings {
    let mut presets = CommonSettings {
        speed: 5.0,
        ..CommonSettings::default()
    };
    presets.physics.max_speed = Some(5.0);
    presets.oriented().with([Acts, NeedsVelocity, SensesGround])
}

/// It keeps its top speed, and sets off sideways again whenever it has stopped going that way.
fn walker(line: &mut Reader<'_>) -> Read {
    let steers_in_air = line.flag("airsteering", false)?;
    class(walking(), move |tick, id, info| {
        tick.glide(id, info);
        let top_speed = info.settings.physics.max_speed;
        if steers_in_air || tick.body(id).at.x == tick.body(id).last.x {
            let side = match tick.orientation(id).signs().x {
                0 => [-1, 1][tick.dice.next_below(2)],
                side => side,
            };
            let way = Vector::new(side.into(), 0.0);
            tick.turn(id, way);
            tick.thrust(id, way, top_speed);
        }
        tick.change_motion(id, |it| {
            (it.speed, it.is_on_ground) = (top_speed.unwrap_or(it.speed), false)
        });
    })
}

fn walker_jumper(line: &mut Reader<'_>) -> Read {
    let probability = line.chance("probability", 0.1)?;
    line.flag("airsteering", false)?;
    let mut presets = walking().with([RollsSecondDice]);
    presets.physics.jump_strength = 1.0;
    class(presets, move |tick, id, info| {
        tick.glide(id, info);
        let motion = tick.motion(id);
        if motion.is_on_ground && tick.roll_second_dice(JavaRandom::next_fraction) < probability {
            tick.jump(id, info);
        } else {
            tick.thrust(id, motion.direction, None);
        }
        tick.change_motion(id, |it| it.is_on_ground = false);
    })
}

impl Tick<'_> {
    fn jump(&mut self, id: BodyId, info: &TypeInfo) {
        self.spring(id, info);
        self.body_mut(id).clocks.wait = 0;
        self.shift(id, Vector::new(0.0, -1.0), LIFT);
    }
}
