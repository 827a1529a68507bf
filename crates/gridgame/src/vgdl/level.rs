//! Reads a level file into the sprites it starts with.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use search_core::grid::Cell;

use super::mapping::Mapping;
use super::{Description, KindId, Kinds};
use crate::error::{MAX_WARNINGS, Place, quoted};
use crate::{Error, ErrorKind, Source, Warning};

const MAX_SIDE: usize = 1_000;
const MAX_CELLS: usize = 100_000;
const MAX_SPRITES: usize = 250_000;

type Row<'a> = (Place<'a>, &'a str);

pub struct Level<'a> {
    pub first_row: Place<'a>,
    pub width: u16,
    pub height: u16,
    /// One for each player.
    pub avatars: Vec<(KindId, Cell)>,
    /// The other sprites, in reading order.
    pub sprites: Vec<(KindId, Cell)>,
    /// The first character that stands for nothing: a likely cause if the level cannot be played.
    first_unmapped: Option<(Place<'a>, char)>,
    pub warnings: Vec<Warning>,
}

impl<'a> Level<'a> {
    pub fn read(source: &'a Source, rules: &Description) -> Result<Self, Error> {
        let lines: Vec<Row<'a>> = source.lines()?.collect();
        let (own_mapping, lines) = split_off_mapping(&lines)?;
        let mapping = own_mapping.as_ref().unwrap_or(&rules.mapping);
        let mut warnings = Vec::new();
        let rows = rows_of(lines, &mut warnings);
        let Some(&(first_row, _)) = rows.first() else {
            return Err(source
                .place(1)
                .error(ErrorKind::Unplayable, "the level is empty"));
        };
        let width = width_of(&rows);
        first_row.check_limit(width.max(rows.len()), MAX_SIDE, "cells on a side")?;
        first_row.check_limit(width * rows.len(), MAX_CELLS, "cells")?;
        check_first_row(&rows, mapping)?;

        let mut stacks = BTreeMap::new();
        let mut population = Population::new(&rules.kinds, rules.players);
        let mut first_unmapped = None;
        for (&(place, row), y) in rows.iter().zip(0..) {
            if visible_length(row) > width {
                warnings.push(place.warning(format!(
                    "this row is longer than the first, and is cut to {width} cells"
                )));
            }
            for (symbol, x) in row.trim_end().chars().take(width).zip(0..) {
                let stack = match stacks.entry(symbol) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        if !mapping.knows(symbol) && warnings.len() < MAX_WARNINGS {
                            warnings.push(place.warning(format!(
                                "{}, so its cells are empty",
                                not_mapped(symbol)
                            )));
                            first_unmapped.get_or_insert((place, symbol));
                        }
                        new.insert(mapping.resolve(symbol, place, &rules.kinds)?)
                    }
                };
                for &kind in &*stack {
                    population.add(kind, Cell { x, y }, place, &mut warnings)?;
                }
            }
        }
        let mut avatars = population.avatars;
        if avatars.len() < rules.players {
            let cause = match avatars.len() {
                0 => "the level has no avatar",
                _ => "the level has one avatar, and the game two players",
            };
            return Err(unplayable(first_row, first_unmapped, cause));
        }
        // As in GVGAI, of two avatars of one type the later is player 0.
        avatars.reverse();
        avatars.sort_by_key(|&(kind, _)| rules.kinds.seating_order(kind));
        Ok(Self {
            first_row,
            width: width as u16,
            height: rows.len() as u16,
            avatars,
            sprites: population.sprites,
            first_unmapped,
            warnings,
        })
    }

    pub fn unplayable(&self, cause: &str) -> Error {
        unplayable(self.first_row, self.first_unmapped, cause)
    }
}

fn unplayable(first_row: Place<'_>, unmapped: Option<(Place<'_>, char)>, cause: &str) -> Error {
    match unmapped {
        Some((place, symbol)) => place.error(
            ErrorKind::Unplayable,
            format!("{}, and {cause}", not_mapped(symbol)),
        ),
        None => first_row.error(ErrorKind::Unplayable, cause),
    }
}

fn not_mapped(symbol: char) -> String {
    format!(
        "the character {} is not in the LevelMapping",
        quoted(&symbol.to_string())
    )
}

/// GVGAI's level generators write a `LevelMapping`, then `LevelDescription`, then the rows.
fn split_off_mapping<'l, 'a>(
    lines: &'l [Row<'a>],
) -> Result<(Option<Mapping>, &'l [Row<'a>]), Error> {
    let heading = |name: &str| {
        lines
            .iter()
            .position(|(_, text)| text.trim().eq_ignore_ascii_case(name))
    };
    if let Some((place, _)) = lines.iter().find(|(_, text)| {
        ["BasicGame", "GameSpace"]
            .iter()
            .any(|it| text.trim_start().starts_with(it))
    }) {
        return Err(place.syntax("this is a game description, not a level"));
    }
    match (heading("LevelMapping"), heading("LevelDescription")) {
        (None, None) => Ok((None, lines)),
        (None, Some(rows)) => Ok((None, &lines[rows + 1..])),
        (Some(mapping), Some(rows)) if mapping < rows => Ok((
            Some(Mapping::of_level(&lines[mapping + 1..rows])?),
            &lines[rows + 1..],
        )),
        (Some(mapping), _) => Err(lines[mapping]
            .0
            .syntax("`LevelDescription` must follow a level's `LevelMapping`")),
    }
}

/// Drops blank lines. A line of spaces as long as the first visible row is a row of empty cells.
fn rows_of<'a>(lines: &[Row<'a>], warnings: &mut Vec<Warning>) -> Vec<Row<'a>> {
    let is_visible = |(_, text): &Row<'_>| !text.trim().is_empty();
    let (Some(top), Some(bottom)) = (
        lines.iter().position(is_visible),
        lines.iter().rposition(is_visible),
    ) else {
        return Vec::new();
    };
    let full_length = lines[top].1.chars().count();
    let mut rows = Vec::new();
    let mut first_gap = None;
    for (index, row) in lines.iter().enumerate() {
        let is_inside = (top..=bottom).contains(&index);
        if row.1.chars().count() == full_length || (is_inside && !row.1.is_empty()) {
            rows.push(*row);
        } else if is_inside {
            first_gap.get_or_insert(row.0);
        }
    }
    warnings.extend(first_gap.map(|place| {
        place.warning("blank lines are left out: write a row of empty cells as spaces")
    }));
    rows
}

/// The first row sets the width, but its trailing spaces count only as far as some row reaches.
fn width_of(rows: &[Row<'_>]) -> usize {
    let longest = rows
        .iter()
        .map(|(_, row)| visible_length(row))
        .max()
        .unwrap_or(0);
    longest.min(rows[0].1.chars().count())
}

fn visible_length(row: &str) -> usize {
    row.trim_end().chars().count()
}

/// A title taken for a row would set the width and move every sprite down.
fn check_first_row(rows: &[Row<'_>], mapping: &Mapping) -> Result<(), Error> {
    let [(place, first), (_, second), ..] = rows else {
        return Ok(());
    };
    let is_used_below = |symbol| rows[1..].iter().any(|(_, row)| row.contains(symbol));
    let first_symbols = first.trim().chars().take(MAX_SIDE);
    let strangers = first_symbols
        .filter(|&symbol| !mapping.knows(symbol) && !is_used_below(symbol))
        .count();
    if strangers > 0
        && (visible_length(first) != visible_length(second)
            || 2 * strangers > visible_length(first))
    {
        let message = format!(
            "{} looks like a title, and a level file holds only rows: remove it",
            quoted(first)
        );
        return Err(place.syntax(message));
    }
    Ok(())
}

/// The sprites placed so far.
struct Population<'r> {
    kinds: &'r Kinds,
    is_present: Vec<bool>,
    players: usize,
    avatars: Vec<(KindId, Cell)>,
    has_extra_avatars: bool,
    sprites: Vec<(KindId, Cell)>,
}

impl<'r> Population<'r> {
    fn new(kinds: &'r Kinds, players: usize) -> Self {
        let is_present = vec![false; kinds.all().len()];
        Self {
            kinds,
            is_present,
            players,
            avatars: Vec::new(),
            has_extra_avatars: false,
            sprites: Vec::new(),
        }
    }

    fn add(
        &mut self,
        id: KindId,
        cell: Cell,
        place: Place<'_>,
        warnings: &mut Vec<Warning>,
    ) -> Result<(), Error> {
        let kind = &self.kinds[id];
        let mut rivals = kind
            .singletons
            .iter()
            .flat_map(|&singleton| &self.kinds[singleton].family);
        if rivals.any(|&rival| self.is_present[usize::from(rival)]) {
            return Ok(());
        }
        self.is_present[usize::from(id)] = true;
        if !kind.is_avatar() {
            self.sprites.push((id, cell));
        } else if !kind.is_updated {
            return Err(place.unsupported(format!(
                "an avatar of {}, a type with subtypes,",
                quoted(&kind.name)
            )));
        } else if self.avatars.len() < self.players {
            self.avatars.push((id, cell));
        } else if !std::mem::replace(&mut self.has_extra_avatars, true) {
            warnings.push(place.warning(match self.players {
                1 => "there is more than one avatar, and only the first is kept",
                _ => "there are more than two avatars, and only the first two are kept",
            }));
        }
        place.check_limit(self.sprites.len(), MAX_SPRITES, "sprites")
    }
}
