//! The `SpriteSet`: a tree of sprite types, each with a class and settings.

use search_core::grid::Direction;

use super::names;
use super::outline::Line;
use super::settings::Settings;
use crate::error::{Place, quoted};
use crate::{Error, ErrorKind, Warning};

const MAX_KINDS: usize = 250;
const MAX_DEPTH: usize = 16;

/// A sprite type's number, as in GVGAI: `wall`, `avatar`, then in the order of declaration.
pub(crate) type KindId = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Immovable,
    Door,
    Passive,
    Missile,
    MovingAvatar,
    OrientedAvatar,
    MissileAvatar,
}

const CLASSES: [(&str, Class); 7] = [
    ("Immovable", Class::Immovable),
    ("Door", Class::Door),
    ("Passive", Class::Passive),
    ("Missile", Class::Missile),
    ("MovingAvatar", Class::MovingAvatar),
    ("OrientedAvatar", Class::OrientedAvatar),
    ("MissileAvatar", Class::MissileAvatar),
];

const ORIENTATIONS: [(&str, Option<Direction>); 5] = [
    ("UP", Some(Direction::Up)),
    ("DOWN", Some(Direction::Down)),
    ("LEFT", Some(Direction::Left)),
    ("RIGHT", Some(Direction::Right)),
    ("NONE", None),
];

/// A sprite type.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub name: String,
    pub line: usize,
    /// A type that only groups others has none.
    pub class: Option<Class>,
    /// The types that a rule for this one applies to, in the order in which it takes them. As in
    /// GVGAI, they are its ancestors, itself and its descendants.
    pub family: Vec<KindId>,
    /// Itself and its ancestors, where declared `singleton`.
    pub singletons: Vec<KindId>,
    /// GVGAI never updates a sprite whose type has subtypes, `wall` and `avatar` aside.
    pub is_updated: bool,
    /// In cells a tick.
    pub speed: f64,
    pub facing: Option<Direction>,
    pub is_oriented: bool,
    pub turns_before_moving: bool,
    pub is_hidden: bool,
    pub is_portal: bool,
}

impl Kind {
    fn new(name: &str, line: usize, class: Option<Class>, id: KindId) -> Self {
        let is_oriented_avatar =
            matches!(class, Some(Class::OrientedAvatar | Class::MissileAvatar));
        let is_missile = class == Some(Class::Missile);
        let has_speed = is_oriented_avatar || is_missile || class == Some(Class::MovingAvatar);
        Self {
            name: name.into(),
            line,
            class,
            family: vec![id],
            singletons: Vec::new(),
            is_updated: true,
            speed: if has_speed { 1.0 } else { 0.0 },
            facing: is_oriented_avatar.then_some(Direction::Right),
            is_oriented: is_oriented_avatar || is_missile,
            turns_before_moving: is_oriented_avatar,
            is_hidden: false,
            is_portal: class == Some(Class::Door),
        }
    }

    pub fn is_avatar(&self) -> bool {
        matches!(
            self.class,
            Some(Class::MovingAvatar | Class::OrientedAvatar | Class::MissileAvatar)
        )
    }

    fn configure(
        &mut self,
        mut settings: Settings<'_>,
        warnings: &mut Vec<Warning>,
    ) -> Result<(), Error> {
        let orientation =
            settings.parsed("orientation", "UP, DOWN, LEFT, RIGHT or NONE", |value| {
                ORIENTATIONS
                    .into_iter()
                    .find(|(name, _)| name.eq_ignore_ascii_case(value))
            })?;
        self.facing = orientation.map_or(self.facing, |(_, facing)| facing);
        self.is_oriented |= self.facing.is_some();
        self.speed = settings
            .number_in("speed", 0.0..=100.0)?
            .unwrap_or(self.speed);
        self.turns_before_moving = settings
            .flag("rotateInPlace")?
            .unwrap_or(self.turns_before_moving);
        self.is_hidden = settings.flag("hidden")?.unwrap_or(false);
        self.is_portal = settings.flag("portal")?.unwrap_or(self.is_portal);
        settings.flag("singleton")?;
        settings.allow_only("cooldown", "0 1")?;
        settings.allow_only("physicstype", "GRID 0")?;
        settings.finish(names::SPRITE_SETTINGS, warnings)
    }
}

/// A game's sprite types, by number.
#[derive(Clone, Debug)]
pub(crate) struct Kinds(Vec<Kind>);

/// What a declaration hands down to those indented under it.
struct Parent<'a> {
    id: KindId,
    indent: &'a str,
    class: Option<Class>,
    settings: Settings<'a>,
}

const BUILT_IN: [(&str, Class); 2] = [("wall", Class::Immovable), ("avatar", Class::MovingAvatar)];

impl Kinds {
    pub(super) fn read(lines: &[Line<'_>], warnings: &mut Vec<Warning>) -> Result<Self, Error> {
        let built_in = BUILT_IN
            .iter()
            .zip(0..)
            .map(|(&(name, class), id)| Kind::new(name, 1, Some(class), id));
        let mut kinds = Self(built_in.collect());
        let mut parents: Vec<Parent<'_>> = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            line.place
                .check_limit(index + 1, MAX_KINDS, "sprite types")?;
            while let Some(parent) = parents.last() {
                if is_indented_under(line, parent.indent)? {
                    break;
                }
                parents.pop();
            }
            line.place
                .check_limit(parents.len() + 1, MAX_DEPTH, "levels of sprite types")?;
            let declared = kinds.declare(line, &parents, warnings)?;
            parents.push(declared);
        }
        Ok(kinds)
    }

    fn declare<'a>(
        &mut self,
        line: &Line<'a>,
        parents: &[Parent<'a>],
        warnings: &mut Vec<Warning>,
    ) -> Result<Parent<'a>, Error> {
        let (name, definition) = line.sides("box > Passive")?;
        let name = name.trim();
        if name.is_empty() || name.contains(char::is_whitespace) {
            return Err(line.place.syntax(format!(
                "expected one name before `>`, found {}",
                quoted(name)
            )));
        }
        let id = self.id_of(name).unwrap_or(self.0.len() as KindId);
        if parents.iter().any(|parent| parent.id == id) {
            return Err(line
                .place
                .syntax(format!("{} is declared inside itself", quoted(name))));
        }
        let (class_name, mut own_settings) = Settings::read(line.place, definition)?;
        let find_class = |name| {
            names::find(
                line.place,
                "sprite class",
                name,
                &CLASSES,
                names::LATER_CLASSES,
            )
        };
        let own_class = class_name.map(find_class).transpose()?;
        let inherited = parents.last().and_then(|parent| parent.class);
        if let (Some(own), Some(inherited)) = (own_class, inherited)
            && own != inherited
        {
            let message = format!(
                "{} keeps its parent's class {inherited:?}, as in GVGAI",
                quoted(name)
            );
            warnings.push(line.place.warning(message));
        }

        let mut kind = Kind::new(name, line.place.line, inherited.or(own_class), id);
        let settings = parents.last().map_or(own_settings.clone(), |parent| {
            own_settings.over(&parent.settings)
        });
        kind.configure(settings.clone(), warnings)?;
        kind.family
            .splice(..0, parents.iter().map(|parent| parent.id));
        if let Some(parent) = parents.last() {
            kind.singletons.clone_from(&self[parent.id].singletons);
        }
        kind.singletons
            .extend(own_settings.flag("singleton")?.filter(|&is| is).map(|_| id));
        for parent in parents {
            let ancestor = &mut self.0[usize::from(parent.id)];
            ancestor.is_updated = usize::from(parent.id) < BUILT_IN.len();
            if !ancestor.family.contains(&id) {
                ancestor.family.push(id);
            }
        }
        match self.0.get_mut(usize::from(id)) {
            Some(earlier) => *earlier = kind,
            None => self.0.push(kind),
        }
        Ok(Parent {
            id,
            indent: line.indent,
            class: own_class.or(inherited),
            settings,
        })
    }

    pub fn all(&self) -> &[Kind] {
        &self.0
    }

    pub fn id_of(&self, name: &str) -> Option<KindId> {
        self.0
            .iter()
            .position(|kind| kind.name == name)
            .map(|id| id as KindId)
    }

    pub fn find(&self, place: Place<'_>, name: &str) -> Result<KindId, Error> {
        let known = self.0.iter().map(|kind| kind.name.as_str());
        self.id_of(name)
            .ok_or_else(|| place.unknown("sprite type", name, known))
    }

    /// Finds a type of which a sprite can be made.
    pub fn find_concrete(&self, place: Place<'_>, name: &str) -> Result<KindId, Error> {
        let id = self.find(place, name)?;
        if self[id].class.is_none() {
            let message = format!(
                "no sprite of type {} can be made: it has no class",
                quoted(name)
            );
            return Err(place.error(ErrorKind::Unplayable, message));
        }
        Ok(id)
    }
}

impl std::ops::Index<KindId> for Kinds {
    type Output = Kind;

    fn index(&self, id: KindId) -> &Kind {
        &self.0[usize::from(id)]
    }
}

/// GVGAI counts a tab as one column and editors show four or eight. They must agree.
fn is_indented_under(line: &Line<'_>, parent_indent: &str) -> Result<bool, Error> {
    let width = |indent: &str, tab: usize| {
        indent.chars().fold(0, |column, c| {
            if c == '\t' {
                (column / tab + 1) * tab
            } else {
                column + 1
            }
        })
    };
    let [as_read, as_shown] = [1, 4].map(|tab| width(line.indent, tab) > width(parent_indent, tab));
    if as_read != as_shown {
        return Err(line.place.syntax(
            "tabs and spaces are mixed, so it is unclear which type this one belongs under: indent with one of them",
        ));
    }
    Ok(as_read)
}
