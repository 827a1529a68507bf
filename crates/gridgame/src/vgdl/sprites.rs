//! The `SpriteSet`: a tree of sprite types, each with a class and settings.

use super::dialect::Words;
use super::looks::Looks;
use super::outline::Line;
use super::reader::Reader;
use super::report::Report;
use super::settings::Settings;
use super::{CommonSettings, Vocabulary};
use crate::error::{Place, quoted};
use crate::{Error, ErrorKind};

const MAX_KINDS: usize = 250;
const MAX_DEPTH: usize = 16;
/// These concern only the screen.
const COSMETIC_SETTINGS: Words =
    "autotiling draw_arrow frameRate orientedImg randomtiling shrinkfactor";
/// GVGAI fails in play if one of these is set on a class that does not have it.
const REFUSED_SETTINGS: Words = "is_avatar is_resource";

/// A sprite type's number, as in GVGAI: `wall`, `avatar`, then in the order of declaration.
pub type KindId = u8;

pub const WALL: KindId = 0;
const AVATAR: KindId = 1;

/// A sprite type.
#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    pub line: usize,
    /// A type that only groups others has no class, and no sprite can be made of it.
    pub has_class: bool,
    pub settings: CommonSettings,
    pub looks: Looks,
    /// The types that a rule for this one applies to, in the order in which it takes them. As in
    /// GVGAI, they are its ancestors, itself and its descendants.
    pub family: Vec<KindId>,
    /// Itself and its ancestors, where declared `singleton`.
    pub singletons: Vec<KindId>,
    /// GVGAI never updates a sprite whose type has subtypes, `wall` and `avatar` aside.
    pub is_updated: bool,
}

impl Kind {
    fn new(name: &str, line: usize, id: KindId) -> Self {
        Self {
            name: name.into(),
            line,
            has_class: true,
            settings: CommonSettings::default(),
            looks: Looks::default(),
            family: vec![id],
            singletons: Vec::new(),
            is_updated: true,
        }
    }

    pub fn is_avatar(&self) -> bool {
        self.settings.controls.is_some()
    }
}

/// A game's sprite types, by number.
#[derive(Clone, Debug)]
pub struct Kinds {
    all: Vec<Kind>,
    /// The types in the order of their last declarations as leaves.
    leaves: Vec<KindId>,
}

/// A line of the `SpriteSet`, with what it inherits.
#[derive(Clone)]
struct Declaration<'a> {
    id: KindId,
    line: Line<'a>,
    class: Option<&'a str>,
    /// The class of the types indented under it.
    heirs_class: Option<&'a str>,
    settings: Settings<'a>,
}

impl Kinds {
    pub(super) fn read(
        lines: &[Line<'_>],
        vocabulary: &mut dyn Vocabulary,
        report: &mut Report,
    ) -> Result<Self, Error> {
        let mut kinds = Self {
            all: vec![Kind::new("wall", 1, WALL), Kind::new("avatar", 1, AVATAR)],
            leaves: vec![WALL],
        };
        for (id, class) in [(WALL, "Immovable"), (AVATAR, "MovingAvatar")] {
            let mut line = Reader::new(Settings::default(), Place::new("", 1), &kinds, class);
            let mut settings = vocabulary.read_class(&mut line)?;
            settings.physics.is_solid = id == WALL;
            kinds.all[usize::from(id)].settings = settings;
        }
        let mut parents: Vec<Declaration<'_>> = Vec::new();
        let mut declarations = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            line.place
                .check_limit(index + 1, MAX_KINDS, "sprite types")?;
            while let Some(parent) = parents.last() {
                if is_indented_under(line, parent.line.indent)? {
                    break;
                }
                parents.pop();
            }
            line.place
                .check_limit(parents.len() + 1, MAX_DEPTH, "levels of sprite types")?;
            let declared = kinds.declare(line, &parents, vocabulary, report);
            let Some(declared) = report.keep(declared) else {
                continue;
            };
            let next = lines.get(index + 1);
            if !next.map_or(Ok(false), |next| is_indented_under(next, line.indent))? {
                kinds.leaves.retain(|&leaf| leaf != declared.id);
                kinds.leaves.push(declared.id);
            }
            parents.push(declared.clone());
            declarations.push(declared);
        }
        // A setting may name a type that is declared further down.
        for declaration in declarations {
            let outcome = kinds.configure(declaration, vocabulary, report);
            report.keep(outcome);
        }
        Ok(kinds)
    }

    /// A fault after the `>` is only reported, so that lines that name the type do not fail too.
    fn declare<'a>(
        &mut self,
        line: &Line<'a>,
        parents: &[Declaration<'a>],
        vocabulary: &mut dyn Vocabulary,
        report: &mut Report,
    ) -> Result<Declaration<'a>, Error> {
        let place = line.place;
        let (name, definition) = line.sides("box > Passive")?;
        let name = name.trim();
        if name.is_empty() || name.contains(char::is_whitespace) {
            let message = format!("expected one name before `>`, found {}", quoted(name));
            return Err(place.syntax(message));
        }
        let id = self.id_of(name).unwrap_or(self.all.len() as KindId);
        if parents.iter().any(|parent| parent.id == id) {
            return Err(place.syntax(format!("{} is declared inside itself", quoted(name))));
        }
        let definition = report.keep(Settings::read(place, definition));
        let is_faulty = definition.is_none();
        let (word, mut own_settings) = definition.unwrap_or_default();
        let inherited = parents.last().and_then(|parent| parent.heirs_class);
        let own_class = match (word, inherited) {
            (Some(own), Some(inherited)) if !own.eq_ignore_ascii_case(inherited) => {
                let message = format!(
                    "{} keeps its parent's class {inherited}, as in GVGAI",
                    quoted(name)
                );
                report.warn(place.warning(message));
                word.filter(|word| vocabulary.check_class(place, word).is_ok())
            }
            _ => word.filter(|word| report.keep(vocabulary.check_class(place, word)).is_some()),
        };

        let mut kind = Kind::new(name, place.line, id);
        let parent_has_class = parents.last().is_some_and(|it| self[it.id].has_class);
        kind.has_class = parent_has_class || word.is_some() || is_faulty;
        kind.family
            .splice(..0, parents.iter().map(|parent| parent.id));
        if let Some(parent) = parents.last() {
            kind.singletons.clone_from(&self[parent.id].singletons);
        }
        if report.keep(own_settings.flag("singleton")) == Some(Some(true)) {
            kind.singletons.push(id);
        }
        for parent in parents {
            let ancestor = &mut self.all[usize::from(parent.id)];
            ancestor.is_updated = parent.id <= AVATAR;
            if !ancestor.family.contains(&id) {
                ancestor.family.push(id);
            }
        }
        match self.all.get_mut(usize::from(id)) {
            Some(earlier) => *earlier = kind,
            None => self.all.push(kind),
        }
        let no_settings = Settings::default();
        Ok(Declaration {
            id,
            line: *line,
            class: inherited.or(own_class),
            heirs_class: own_class.or(inherited),
            settings: own_settings.over(parents.last().map_or(&no_settings, |it| &it.settings)),
        })
    }

    fn configure(
        &mut self,
        declaration: Declaration<'_>,
        vocabulary: &mut dyn Vocabulary,
        report: &mut Report,
    ) -> Result<(), Error> {
        // The settings of a type without a class are read by its subtypes.
        let Some(class) = declaration.class else {
            return Ok(());
        };
        let mut line = Reader::new(declaration.settings, declaration.line.place, self, class);
        line.declared = Some(declaration.id);
        let mut settings = vocabulary.read_class(&mut line)?;
        settings.read(&mut line, report)?;
        let looks = Looks::read(&mut line.settings, report);
        line.settings
            .finish(COSMETIC_SETTINGS, REFUSED_SETTINGS, report);
        let kind = &mut self.all[usize::from(declaration.id)];
        (kind.settings, kind.looks) = (settings, looks);
        Ok(())
    }

    /// The types whose sprites act after the avatar, in the order in which they do.
    pub fn acting_order(&self) -> impl Iterator<Item = KindId> {
        let is_listed = |&id: &KindId| id != AVATAR;
        let order = [AVATAR].into_iter();
        order
            .chain(self.leaves.iter().copied().rev().filter(is_listed))
            .filter(|&id| self[id].is_updated && !self[id].is_avatar())
    }

    /// Of two avatars, the one whose type has the lower number here is player 0.
    pub fn seating_order(&self, id: KindId) -> usize {
        let place = self.leaves.iter().position(|&leaf| leaf == id);
        place.filter(|_| id != AVATAR).unwrap_or(usize::MAX)
    }

    pub fn is_leaf(&self, id: KindId) -> bool {
        self.leaves.contains(&id)
    }

    pub fn has_subtypes(&self, kind: &Kind) -> bool {
        kind.family
            .last()
            .is_some_and(|&last| self[last].name != kind.name)
    }

    pub fn all(&self) -> &[Kind] {
        &self.all
    }

    pub fn id_of(&self, name: &str) -> Option<KindId> {
        self.all
            .iter()
            .position(|kind| kind.name == name)
            .map(|id| id as KindId)
    }

    pub fn find(&self, place: Place<'_>, name: &str) -> Result<KindId, Error> {
        let known = self.all.iter().map(|kind| kind.name.as_str());
        self.id_of(name)
            .ok_or_else(|| place.unknown("sprite type", name, known))
    }

    /// Finds a type of which a sprite can be made.
    pub fn find_concrete(&self, place: Place<'_>, name: &str) -> Result<KindId, Error> {
        let id = self.find(place, name)?;
        if !self[id].has_class {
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
        &self.all[usize::from(id)]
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
