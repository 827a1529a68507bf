//! The `InteractionSet`: what happens when two sprites overlap, or one leaves the screen.

use super::outline::Line;
use super::settings::Settings;
use super::{KindId, Kinds, names};
use crate::error::{Place, quoted};
use crate::{Error, Warning};

const MAX_RULES: usize = 1_000;
const MAX_REPEAT: u16 = 100;
const MAX_SCORE_CHANGE: i32 = 1_000_000;

/// What the first sprite of an interaction meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Partner {
    Sprite(KindId),
    /// `EOS`: it is not wholly on the screen.
    Edge,
}

/// All effects between one pair of types. GVGAI runs them together, pair by pair.
#[derive(Clone, Debug)]
pub(crate) struct Interaction {
    pub first: KindId,
    pub second: Partner,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect {
    pub change: Change,
    pub score: i32,
    pub repeat: u16,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    StepBack {
        pixel_perfect: bool,
    },
    UndoAll,
    BounceForward,
    AttractGaze {
        probability: f64,
    },
    KillSprite,
    KillBoth,
    TransformTo {
        kind: KindId,
        kill_second: bool,
        force_orientation: bool,
    },
}

type ReadChange = fn(&mut Settings<'_>, Place<'_>, &Kinds) -> Result<Change, Error>;

const EFFECTS: [(&str, ReadChange); 7] = [
    ("stepBack", |settings, _, _| {
        Ok(Change::StepBack {
            pixel_perfect: settings.flag("pixelPerfect")?.unwrap_or(false),
        })
    }),
    ("undoAll", |_, _, _| Ok(Change::UndoAll)),
    ("bounceForward", |_, _, _| Ok(Change::BounceForward)),
    ("attractGaze", |settings, _, _| {
        settings.allow_only("align", "False")?;
        Ok(Change::AttractGaze {
            probability: settings.number_in("prob", 0.0..=1.0)?.unwrap_or(1.0),
        })
    }),
    ("killSprite", |_, _, _| Ok(Change::KillSprite)),
    ("killBoth", |_, _, _| Ok(Change::KillBoth)),
    ("transformTo", |settings, place, kinds| {
        let name = settings
            .text("stype")
            .ok_or_else(|| place.syntax("`transformTo` needs `stype=`"))?;
        Ok(Change::TransformTo {
            kind: kinds.find_concrete(place, name)?,
            kill_second: settings.flag("killSecond")?.unwrap_or(false),
            force_orientation: settings.flag("forceOrientation")?.unwrap_or(false),
        })
    }),
];

/// The interactions in the order in which they run: the screen's edge first.
pub(super) fn read(
    lines: &[Line<'_>],
    kinds: &Kinds,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Interaction>, Error> {
    let mut pairs: Vec<Interaction> = Vec::new();
    let mut edge_lines = Vec::new();
    let mut rules = 0;
    for line in lines {
        let (names, definition) = line.sides("box wall > undoAll")?;
        let names: Vec<_> = names.split_whitespace().collect();
        let Some((first_name, second_names @ [_, ..])) = names.split_first() else {
            return Err(line
                .place
                .syntax("an interaction needs two sprite types before `>`"));
        };
        rules += second_names.len();
        line.place.check_limit(rules, MAX_RULES, "interactions")?;
        let written = read_effect(line.place, definition, kinds, warnings)?;
        for second_name in second_names {
            let (first, second) = read_pair(line.place, [first_name, second_name], kinds)?;
            let effect = adapt(written, line.place, first, second, kinds)?;
            match pairs
                .iter_mut()
                .find(|pair| (pair.first, pair.second) == (first, second))
            {
                Some(pair) => pair.effects.push(effect),
                None => pairs.push(Interaction {
                    first,
                    second,
                    effects: vec![effect],
                }),
            }
            if second == Partner::Edge {
                edge_lines.push(first);
            }
        }
    }
    // GVGAI runs all of a type's edge effects once for each line that gives one.
    let (edges, collisions): (Vec<_>, Vec<_>) = pairs
        .into_iter()
        .partition(|pair| pair.second == Partner::Edge);
    let edges = edge_lines
        .iter()
        .filter_map(|&first| edges.iter().find(|pair| pair.first == first).cloned());
    Ok(edges.chain(collisions).collect())
}

fn read_effect(
    place: Place<'_>,
    definition: &str,
    kinds: &Kinds,
    warnings: &mut Vec<Warning>,
) -> Result<Effect, Error> {
    let (name, mut settings) = Settings::read(place, definition)?;
    let name = name.ok_or_else(|| place.syntax("an interaction needs an effect after `>`"))?;
    let read_change = names::find(place, "effect", name, &EFFECTS, names::LATER_EFFECTS)?;
    let effect = Effect {
        change: read_change(&mut settings, place, kinds)?,
        score: settings
            .number_in("scoreChange", -MAX_SCORE_CHANGE..=MAX_SCORE_CHANGE)?
            .unwrap_or(0),
        repeat: settings.number_in("repeat", 1..=MAX_REPEAT)?.unwrap_or(1),
    };
    settings.finish(names::EFFECT_SETTINGS, warnings)?;
    Ok(effect)
}

fn read_pair(
    place: Place<'_>,
    names: [&str; 2],
    kinds: &Kinds,
) -> Result<(KindId, Partner), Error> {
    let [first, second] = names.map(|name| match kinds.id_of(name) {
        None if name.eq_ignore_ascii_case("EOS") => Ok(Partner::Edge),
        None if name.eq_ignore_ascii_case("TIME") => Err(place.unsupported("a `TIME` effect")),
        _ => kinds.find(place, name).map(Partner::Sprite),
    });
    match (first?, second?) {
        (Partner::Sprite(first), second) => Ok((first, second)),
        (Partner::Edge, Partner::Sprite(sprite)) => Ok((sprite, Partner::Edge)),
        (Partner::Edge, Partner::Edge) => Err(place.syntax("`EOS` cannot meet `EOS`")),
    }
}

/// The effect as it works between this pair, if the engine supports that.
fn adapt(
    effect: Effect,
    place: Place<'_>,
    first: KindId,
    second: Partner,
    kinds: &Kinds,
) -> Result<Effect, Error> {
    if second == Partner::Edge {
        let change = match effect.change {
            Change::StepBack { .. } => Change::StepBack {
                pixel_perfect: false,
            },
            change @ (Change::UndoAll | Change::KillSprite) => change,
            _ => {
                return Err(place.unsupported(
                    "with `EOS`, an effect other than stepBack, undoAll or killSprite",
                ));
            }
        };
        return Ok(Effect {
            change,
            repeat: 1,
            ..effect
        });
    }
    if let Change::TransformTo { kind, .. } = effect.change {
        let (target, name) = (&kinds[kind], quoted(&kinds[kind].name));
        if !target.is_updated {
            return Err(
                place.unsupported(format!("transforming into {name}, a type with subtypes,"))
            );
        }
        let mut sources = kinds[first].family.iter().map(|&source| &kinds[source]);
        if target.is_avatar() && sources.any(|source| source.class.is_some() && !source.is_avatar())
        {
            return Err(place.unsupported(format!("making a second avatar, {name},")));
        }
    }
    Ok(effect)
}
