//! The props: sprites that never leave the cell where the level puts them.

use std::ops::Range;

use search_core::grid::{Cell, Object};

use super::body::Body;
use super::geometry::{Cells, Grid};

use super::traits::{Sieve, Traits, sieve_of};
use super::{Packed, Storage};
use crate::Error;
use crate::level::Level;
use crate::vgdl::KindId;

/// Each of these is looked at in every tick.
const MAX_TOUCHING: usize = 10_000;

/// A fixed or anchored sprite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prop {
    pub sprite: Packed,
    /// If it can vanish, the bit of a state that says whether it is still there.
    pub life_bit: Option<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Scenery {
    /// In reading order.
    pub props: Vec<Prop>,
    /// Cell `i` holds `props[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    /// For each cell, the types in it; in it and the next; in it and the one below; in all four.
    sieves: Vec<[Sieve; 4]>,
    by_kind: Vec<Vec<u32>>,
    pub anchored_count: usize,
    /// The pairs of props that share a cell and have a rule between them.
    pub touching: Vec<[usize; 2]>,
    /// Those that are not hidden, as an agent sees them.
    pub visible: Vec<(Prop, Object)>,
}

impl Scenery {
    pub fn new(level: &Level<'_>, grid: &Grid, traits: &[Traits]) -> Result<Self, Error> {
        let mut scenery = Self {
            sieves: vec![[0; 4]; grid.cells()],
            by_kind: vec![Vec::new(); traits.len()],
            ..Self::default()
        };
        for &(kind, cell) in &level.sprites {
            let traits = &traits[usize::from(kind)];
            let Some(index) = grid
                .index_of(cell)
                .filter(|_| traits.storage < Storage::Loose)
            else {
                continue;
            };
            let (number, at) = (scenery.props.len(), grid.corner_of(cell));
            let prop = Prop {
                sprite: Body {
                    at,
                    ..traits.newborn
                }
                .pack(),
                life_bit: (traits.storage == Storage::Anchored)
                    .then_some(scenery.anchored_count as u32),
            };
            scenery.anchored_count += usize::from(prop.life_bit.is_some());
            scenery.starts.resize(index + 1, number as u32);
            for other in scenery.starts[index] as usize..number {
                if traits.meets.contains(scenery.props[other].sprite.kind()) {
                    scenery.touching.push([other, number]);
                }
            }
            let what = "pairs of unmoving sprites that touch under a rule";
            level
                .first_row
                .check_limit(scenery.touching.len(), MAX_TOUCHING, what)?;
            scenery.props.push(prop);
            scenery.add_to_sieves(grid, cell, kind);
            scenery.by_kind[usize::from(kind)].push(number as u32);
            if !traits.nature.is_hidden {
                scenery
                    .visible
                    .push((prop, Object::new(cell, kind.into(), traits.nature.category)));
            }
        }
        scenery
            .starts
            .resize(grid.cells() + 1, scenery.props.len() as u32);
        Ok(scenery)
    }

    fn add_to_sieves(&mut self, grid: &Grid, cell: Cell, kind: KindId) {
        for reach in 0..4 {
            let (x, y) = (cell.x - (reach & 1), cell.y - (reach >> 1));
            if let Some(first) = grid.index_of(Cell { x, y }) {
                let shapes = self.sieves[first].iter_mut().zip(0..);
                for (sieve, _) in shapes.filter(|&(_, shape)| shape & reach == reach) {
                    *sieve |= sieve_of(kind);
                }
            }
        }
    }

    pub fn cells(&self) -> usize {
        self.starts.len() - 1
    }

    /// The numbers of the props in cell number `cell`.
    #[inline]
    pub fn in_cell(&self, cell: usize) -> Range<usize> {
        self.starts[cell] as usize..self.starts[cell + 1] as usize
    }

    /// The numbers of the props of just this type.
    #[inline]
    pub fn of_kind(&self, kind: KindId) -> &[u32] {
        &self.by_kind[usize::from(kind)]
    }

    #[inline]
    pub fn kinds_in(&self, cells: Cells) -> Sieve {
        self.sieves[cells.first][usize::from(cells.is_wide) + 2 * usize::from(cells.is_tall)]
    }
}
