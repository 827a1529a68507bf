//! The `LevelMapping`: which sprites a level's character stands for.

use std::collections::BTreeMap;

use super::outline::Line;
use super::report::Report;
use super::{KindId, Kinds};
use crate::error::{MAX_WARNINGS, Place, quoted};
use crate::{Error, Warning};

const MAX_SPRITES_IN_A_CELL: usize = 16;

#[derive(Clone, Debug)]
struct Entry {
    file: String,
    line: usize,
    names: Vec<String>,
}

impl Entry {
    /// The entry, and its character.
    fn read(line: Line<'_>) -> Result<(char, Self), Error> {
        let mut characters = line.text.chars();
        // The character may itself be a `>`.
        let (symbol, rest) = (characters.next(), characters.as_str().trim_start());
        let (Some(symbol), Some(names)) = (symbol, rest.strip_prefix('>')) else {
            let message = format!(
                "expected one character and `>`, like `b > floor box`, found {}",
                quoted(line.text)
            );
            return Err(line.place.syntax(message));
        };
        let names: Vec<_> = names.split_whitespace().map(String::from).collect();
        line.place
            .check_limit(names.len(), MAX_SPRITES_IN_A_CELL, "sprites in a cell")?;
        let (file, line) = (line.place.file.into(), line.place.line);
        Ok((symbol, Self { file, line, names }))
    }
}

#[derive(Clone, Debug)]
pub struct Mapping(BTreeMap<char, Entry>);

impl Mapping {
    pub fn read<'a>(lines: impl IntoIterator<Item = Line<'a>>, report: &mut Report) -> Self {
        let entries = lines.into_iter().map(Entry::read);
        Self(entries.filter_map(|entry| report.keep(entry)).collect())
    }

    /// Reads the mapping that a generated level brings along, on these `lines` of its file.
    pub fn of_level(lines: &[(Place<'_>, &str)]) -> Result<Self, Error> {
        let lines = lines
            .iter()
            .filter_map(|&(place, text)| Line::new(place, text));
        lines.map(Entry::read).collect::<Result<_, _>>().map(Self)
    }

    /// GVGAI's own games have such entries, which do no harm until a level uses them.
    pub fn unusable_entries(&self, kinds: &Kinds) -> impl Iterator<Item = Warning> {
        let fault = |(&symbol, entry): (&char, &Entry)| {
            let place = Place::new(&entry.file, entry.line);
            let cause = self.resolve(symbol, place, kinds).err()?.message;
            let symbol = quoted(&symbol.to_string());
            Some(place.warning(format!("{cause}, so no level can use {symbol}")))
        };
        self.0.iter().filter_map(fault).take(MAX_WARNINGS)
    }

    pub fn knows(&self, symbol: char) -> bool {
        matches!(symbol, 'w' | 'A' | ' ') || self.0.contains_key(&symbol)
    }

    /// The types that `symbol` stands for. An undeclared one is an error only here, where a
    /// level uses it at `used_at`.
    pub fn resolve(
        &self,
        symbol: char,
        used_at: Place<'_>,
        kinds: &Kinds,
    ) -> Result<Vec<KindId>, Error> {
        match (self.0.get(&symbol), symbol) {
            (Some(entry), _) => {
                let place = Place {
                    file: &entry.file,
                    line: entry.line,
                };
                entry
                    .names
                    .iter()
                    .map(|name| kinds.find_concrete(place, name))
                    .collect()
            }
            (None, 'w') => Ok(vec![kinds.find_concrete(used_at, "wall")?]),
            (None, 'A') => Ok(vec![kinds.find_concrete(used_at, "avatar")?]),
            (None, _) => Ok(Vec::new()),
        }
    }
}
