//! Random games over a fixed set of type names, as data and as VGDL.

use proptest::prelude::*;
use proptest::sample::select;
use search_core::grid::Action;

pub const BLOCK: i64 = 10;

/// The types that sprites can have. Each has the group before its underscore as its parent.
pub const TYPES: [&str; 7] = [
    "avatar_a", "avatar_b", "thing_a", "thing_b", "other_a", "other_b", "wall",
];
const NAMES: [&str; 11] = [
    "avatar", "avatar", "thing", "other", "avatar_a", "avatar_b", "thing_a", "thing_b", "other_a",
    "other_b", "wall",
];

#[derive(Clone, Debug)]
pub struct Type {
    pub class: &'static str,
    pub speed: Option<f64>,
    pub orientation: Option<Action>,
    pub rotate_in_place: Option<bool>,
    pub singleton: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    StepBack,
    StepBackToEdge,
    UndoAll,
    BounceForward,
    AttractGaze(f64),
    KillSprite,
    KillBoth,
    TransformTo {
        kind: usize,
        force_orientation: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub pair: (&'static str, &'static str),
    pub effect: Effect,
    pub score: i32,
    pub repeat: usize,
}

#[derive(Clone, Debug)]
pub struct Generated {
    pub types: Vec<Type>,
    pub rules: Vec<Rule>,
    /// The game is lost when none of these is left.
    pub vital: &'static str,
    /// For each cell, its sprites.
    pub cells: Vec<Vec<usize>>,
    pub width: usize,
}

fn types(classes: &'static [&'static str], speeds: &'static [f64]) -> impl Strategy<Value = Type> {
    let sometimes = 0.25;
    (
        select(classes),
        prop::option::weighted(sometimes, select(speeds)),
        prop::option::weighted(sometimes, select(&Action::ALL[..4])),
        prop::option::weighted(sometimes, any::<bool>()),
        prop::bool::weighted(0.05),
    )
        .prop_map(
            |(class, speed, orientation, rotate_in_place, singleton)| Type {
                class,
                speed,
                orientation,
                rotate_in_place,
                singleton,
            },
        )
}

fn rules() -> impl Strategy<Value = Rule> {
    use Effect::*;
    let plain = select(
        &[
            StepBack,
            StepBackToEdge,
            UndoAll,
            BounceForward,
            BounceForward,
            AttractGaze(1.0),
            AttractGaze(0.5),
            KillSprite,
            KillBoth,
        ][..],
    );
    let transform =
        (0..TYPES.len(), any::<bool>()).prop_map(|(kind, force_orientation)| TransformTo {
            kind,
            force_orientation,
        });
    let collision = (
        (select(&NAMES[..]), select(&NAMES[..])),
        prop_oneof![3 => plain, 1 => transform],
        1..=2usize,
    );
    let edge = (
        (select(&NAMES[..]), Just("EOS")),
        select(&[StepBack, StepBack, UndoAll, KillSprite][..]),
        Just(1),
    );
    (prop_oneof![5 => collision, 1 => edge], -1..3i32).prop_map(
        |((pair, mut effect, repeat), score)| {
            if let TransformTo { kind, .. } = &mut effect {
                // Only an avatar may become an avatar, and it mostly does.
                *kind = if pair.0.starts_with("avatar") && *kind < 6 {
                    *kind % 2
                } else {
                    2 + *kind % 5
                };
            }
            Rule {
                pair,
                effect,
                score: score.max(0),
                repeat,
            }
        },
    )
}

pub fn games() -> impl Strategy<Value = Generated> {
    let speeds = select(vec![&[0.0, 1.0, 2.0][..], &[0.0, 1.0], &[0.3, 0.5, 1.5]]);
    (speeds, 3..7usize, 3..6usize).prop_flat_map(|(speeds, width, height)| {
        let avatars = types(
            &[
                "MovingAvatar",
                "MovingAvatar",
                "OrientedAvatar",
                "MissileAvatar",
            ],
            speeds,
        );
        let others = types(&["Immovable", "Passive", "Passive", "Missile"], speeds);
        let cell = prop_oneof![Just(vec![]), prop::collection::vec(2..TYPES.len(), 1..3)];
        (
            (
                prop::collection::vec(avatars, 2),
                prop::collection::vec(others, 4),
            ),
            prop::collection::vec(rules(), 1..14),
            select(&NAMES[..]),
            (
                prop::collection::vec(cell, width * height),
                0..width * height,
            ),
        )
            .prop_map(
                move |((mut types, others), rules, vital, (mut cells, start))| {
                    types.extend(others);
                    types.push(Type {
                        class: "Immovable",
                        speed: None,
                        orientation: None,
                        rotate_in_place: None,
                        singleton: false,
                    });
                    cells[start].push(0);
                    Generated {
                        types,
                        rules,
                        vital,
                        cells,
                        width,
                    }
                },
            )
    })
}

impl Generated {
    pub fn vgdl(&self) -> String {
        let mut text = format!("BasicGame square_size={BLOCK}\nSpriteSet\n");
        for (name, kind) in TYPES.iter().zip(&self.types).take(6) {
            text.extend(name.strip_suffix("_a").map(|group| format!(" {group} >\n")));
            text += &format!("  {name} > {} singleton={}", kind.class, kind.singleton);
            text.extend(kind.speed.map(|speed| format!(" speed={speed}")));
            text.extend(kind.orientation.map(|way| format!(" orientation={way}")));
            text.extend(
                kind.rotate_in_place
                    .map(|turns| format!(" rotateInPlace={turns}")),
            );
            text.push('\n');
        }
        text += "LevelMapping\n";
        for (index, cell) in self.cells.iter().enumerate() {
            let names: Vec<_> = cell.iter().map(|&kind| TYPES[kind]).collect();
            text += &format!(" {} > {}\n", symbol(index), names.join(" "));
        }
        text += "InteractionSet\n";
        for Rule {
            pair: (first, second),
            effect,
            score,
            repeat,
        } in &self.rules
        {
            let effect = match effect {
                Effect::StepBackToEdge => "stepBack pixelPerfect=True".into(),
                Effect::AttractGaze(chance) => format!("attractGaze prob={chance}"),
                Effect::TransformTo {
                    kind,
                    force_orientation,
                } => {
                    format!(
                        "transformTo stype={} forceOrientation={force_orientation}",
                        TYPES[*kind]
                    )
                }
                plain => format!("{plain:?}"),
            };
            text += &format!(" {first} {second} > {effect} scoreChange={score} repeat={repeat}\n");
        }
        text + &format!(
            "TerminationSet\n SpriteCounter stype={} win=False\n",
            self.vital
        )
    }

    pub fn level(&self) -> String {
        let symbols: Vec<_> = (0..self.cells.len()).map(symbol).collect();
        symbols
            .chunks(self.width)
            .map(|row| String::from_iter(row) + "\n")
            .collect()
    }
}

fn symbol(cell: usize) -> char {
    char::from(b'0' + cell as u8)
}
