//! The sprites that never leave the cell where the level puts them.

use std::ops::Range;

use super::geometry::Grid;
use super::pairs::Pairs;
use super::traits::Traits;
use super::{Packed, Storage};
use crate::Error;
use crate::level::Level;

/// Each of these is looked at in every tick.
const MAX_TOUCHING: usize = 1_000;

/// A fixed or anchored sprite.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prop {
    pub sprite: Packed,
    /// If it can vanish, the bit of a state that says whether it is still there.
    pub life_bit: Option<u32>,
}

#[derive(Debug)]
pub(super) struct Scenery {
    /// In reading order.
    pub props: Vec<Prop>,
    /// Cell `i` holds `props[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    pub anchored_count: usize,
    /// The props that share their cell with another that a rule pairs them with.
    pub touching: Vec<usize>,
}

impl Scenery {
    pub fn new(
        level: &Level<'_>,
        grid: &Grid,
        traits: &[Traits],
        pairs: &Pairs,
    ) -> Result<Self, Error> {
        let mut scenery = Self {
            props: Vec::new(),
            starts: Vec::new(),
            anchored_count: 0,
            touching: Vec::new(),
        };
        for &(kind, cell) in &level.sprites {
            let traits = &traits[usize::from(kind)];
            if let (Storage::Fixed | Storage::Anchored, Some(index)) =
                (traits.storage, grid.index_of(cell))
            {
                let life_bit =
                    (traits.storage == Storage::Anchored).then_some(scenery.anchored_count as u32);
                scenery.anchored_count += usize::from(life_bit.is_some());
                scenery.starts.resize(index + 1, scenery.props.len() as u32);
                scenery.props.push(Prop {
                    sprite: traits.create(kind, grid.corner_of(cell)),
                    life_bit,
                });
            }
        }
        scenery
            .starts
            .resize(grid.cells() + 1, scenery.props.len() as u32);

        let kind_of = |prop: usize| scenery.props[prop].sprite.kind();
        let touching = (0..grid.cells())
            .map(|cell| scenery.in_cell(cell))
            .flat_map(|stack| {
                stack.clone().filter(move |&a| {
                    stack
                        .clone()
                        .any(|b| a != b && !pairs.between(kind_of(a), kind_of(b)).is_empty())
                })
            });
        scenery.touching = touching.collect();
        level.first_row.check_limit(
            scenery.touching.len(),
            MAX_TOUCHING,
            "unmoving sprites that touch under a rule",
        )?;
        Ok(scenery)
    }

    /// The numbers of the props in cell number `cell`.
    #[inline]
    pub fn in_cell(&self, cell: usize) -> Range<usize> {
        self.starts[cell] as usize..self.starts[cell + 1] as usize
    }
}
