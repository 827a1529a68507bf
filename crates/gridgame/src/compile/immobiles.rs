//! The immobile sprites, which never leave the cell where the level puts them.

use std::ops::Range;

use search_core::grid::{Cell, Object};

use super::grid::{Cells, Grid};
use super::{Storage, TypeFilter, TypeInfo, filter_of};
use crate::Error;
use crate::sprite::{Body, Packed, Point, Rect};
use crate::vgdl::{KindId, Level, MAX_PLAYERS};

/// Each of these is looked at in every tick.
const MAX_TOUCHING: usize = 10_000;

/// A fixed or removable sprite.
#[derive(Clone, Copy, Debug)]
pub struct Immobile {
    pub sprite: Packed,
    /// If it can vanish, the bit of a state that says whether it is still there.
    pub life_bit: Option<u32>,
}

#[derive(Debug, Default)]
pub struct Immobiles {
    /// In reading order.
    pub all: Vec<Immobile>,
    /// Cell `i` holds `all[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    /// For each cell, the types in it; in it and the next; in it and the one below; in all four.
    filters: Vec<[TypeFilter; 4]>,
    /// The types in any cell.
    pub kinds: TypeFilter,
    by_kind: Vec<Vec<u32>>,
    pub removable_count: usize,
    /// The pairs of immobile sprites that overlap and have a rule between them.
    pub touching: Vec<[usize; 2]>,
    /// For each player, those that are not hidden, as an agent sees them.
    pub visible: [Vec<(Immobile, Object)>; MAX_PLAYERS],
    /// How many pixels the widest and the tallest reach past their own cells.
    overhang: Point,
}

impl Immobiles {
    pub fn new(level: &Level<'_>, grid: &Grid, types: &[TypeInfo]) -> Result<Self, Error> {
        let mut immobiles = Self {
            filters: vec![[0; 4]; grid.cells()],
            by_kind: vec![Vec::new(); types.len()],
            ..Self::default()
        };
        for &(kind, cell) in &level.sprites {
            let info = &types[usize::from(kind)];
            let Some(index) = grid
                .index_of(cell)
                .filter(|_| info.storage < Storage::Movable)
            else {
                continue;
            };
            let (number, at) = (immobiles.all.len(), grid.corner_of(cell));
            let immobile = Immobile {
                sprite: Body {
                    at,
                    ..info.template
                }
                .pack(),
                life_bit: (info.storage == Storage::Removable)
                    .then_some(immobiles.removable_count as u32),
            };
            immobiles.removable_count += usize::from(immobile.life_bit.is_some());
            immobiles.starts.resize(index + 1, number as u32);
            immobiles.all.push(immobile);
            immobiles.kinds |= filter_of(kind);
            immobiles.add_to_filters(grid, cell, kind);
            immobiles.by_kind[usize::from(kind)].push(number as u32);
            let (size, overhang) = (info.template.size, &mut immobiles.overhang);
            overhang.x = overhang.x.max(i32::from(size.width) - grid.block);
            overhang.y = overhang.y.max(i32::from(size.height) - grid.block);
            let object = Object::new(cell, kind.into(), info.category(immobile.sprite));
            for player in (0..level.avatars.len()).filter(|&it| !info.settings.is_hidden[it]) {
                immobiles.visible[player].push((immobile, object));
            }
        }
        immobiles
            .starts
            .resize(grid.cells() + 1, immobiles.all.len() as u32);
        immobiles.touching = immobiles.find_touching(grid, types);
        let what = "pairs of unmoving sprites that touch under a rule";
        level
            .first_row
            .check_limit(immobiles.touching.len(), MAX_TOUCHING, what)?;
        Ok(immobiles)
    }

    /// It stops once it has found too many.
    fn find_touching(&self, grid: &Grid, types: &[TypeInfo]) -> Vec<[usize; 2]> {
        let with_info = |number: usize| {
            let sprite = self.all[number].sprite;
            (sprite, &types[usize::from(sprite.kind())])
        };
        let pairs = (0..self.all.len()).flat_map(|number| {
            let (sprite, info) = with_info(number);
            let rect = info.rect(sprite);
            let touches = move |&other: &usize| {
                let (other, other_info) = with_info(other);
                info.meets.contains(other.kind()) && rect.overlaps(other_info.rect(other))
            };
            let earlier = self
                .near(grid, rect)
                .take_while(move |&other| other < number);
            earlier.filter(touches).map(move |other| [other, number])
        });
        pairs.take(MAX_TOUCHING + 1).collect()
    }

    /// In order, the numbers of those that can overlap `rect`, whatever their sizes.
    pub fn near(&self, grid: &Grid, rect: Rect) -> impl Iterator<Item = usize> {
        let area = grid.footprint_of(Rect {
            x: rect.x - self.overhang.x,
            y: rect.y - self.overhang.y,
            width: rect.width + self.overhang.x,
            height: rect.height + self.overhang.y,
        });
        let clip = |first: i32, last: i32, cells: u16| {
            [first, last + 1].map(|it| it.clamp(0, cells.into()) as usize)
        };
        let [left, right] = clip(area.first.x, area.last.x, grid.width);
        let [top, bottom] = clip(area.first.y, area.last.y, grid.height);
        (top..bottom).flat_map(move |y| {
            let row = &self.starts[y * usize::from(grid.width)..];
            row[left] as usize..row[right] as usize
        })
    }

    fn add_to_filters(&mut self, grid: &Grid, cell: Cell, kind: KindId) {
        for reach in 0..4 {
            let (x, y) = (cell.x - (reach & 1), cell.y - (reach >> 1));
            if let Some(first) = grid.index_of(Cell { x, y }) {
                let shapes = self.filters[first].iter_mut().zip(0..);
                for (filter, _) in shapes.filter(|&(_, shape)| shape & reach == reach) {
                    *filter |= filter_of(kind);
                }
            }
        }
    }

    pub fn cells(&self) -> usize {
        self.starts.len() - 1
    }

    /// The numbers of the immobile sprites in cell number `cell`.
    #[inline]
    pub fn in_cell(&self, cell: usize) -> Range<usize> {
        self.starts[cell] as usize..self.starts[cell + 1] as usize
    }

    /// The numbers of the immobile sprites of just this type.
    #[inline]
    pub fn of_kind(&self, kind: KindId) -> &[u32] {
        &self.by_kind[usize::from(kind)]
    }

    #[inline]
    pub fn kinds_in(&self, cells: Cells) -> TypeFilter {
        self.filters[cells.first][usize::from(cells.is_wide) + 2 * usize::from(cells.is_tall)]
    }
}
