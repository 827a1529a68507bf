//! Writes what the avatar sees into an array.

use std::cell::RefCell;
use std::sync::OnceLock;

use experiments::{AnyPlaythrough, Error};
use gridgame::GridGame;
use gridgame::sokoban::Sokoban;
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use search_core::Observe;
use search_core::grid::{Cell, Direction, Glance, GridView};
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Planes,
    Types,
    Rgb { tile: u8 },
}

pub struct Layout {
    pub format: Format,
    pub types: usize,
    pub rows: usize,
    pub columns: usize,
    pub has_inventory: bool,
}

impl Layout {
    pub fn shape(&self) -> Vec<usize> {
        let Self {
            types,
            rows,
            columns,
            ..
        } = *self;
        match self.format {
            Format::Planes => vec![types, rows, columns],
            Format::Types => vec![rows, columns],
            Format::Rgb { tile } => {
                let pixels = |cells: usize| cells.saturating_mul(tile.into());
                vec![pixels(rows), pixels(columns), 3]
            }
        }
    }

    /// The observation of `grid`, whose first dimensions are `batch`, with the inventory of each of `plays`.
    pub fn observation<'py, 'v>(
        &self,
        grid: Bound<'py, PyArrayDyn<u8>>,
        batch: &[usize],
        plays: impl Iterator<Item = &'v AnyPlaythrough>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if !self.has_inventory {
            return Ok(grid.into_any());
        }
        let (mut resources, mut health, mut facing) = (Vec::new(), Vec::new(), Vec::new());
        let mut view = GridView::default();
        for play in plays {
            look(play, &mut view);
            let amount = |kind| view.resources.iter().find(|it| usize::from(it.0) == kind);
            resources.extend((0..self.types).map(|kind| amount(kind).map_or(0, |it| it.1)));
            health.push(view.health);
            let way = view.avatar.and_then(|it| it.facing);
            facing.extend(Direction::ALL.map(|it| i8::from(way == Some(it))));
        }
        let py = grid.py();
        let shape = |last: usize| [batch, &[last]].concat();
        let parts = PyDict::new(py);
        parts.set_item(
            intern!(py, "facing"),
            PyArray1::from_vec(py, facing).reshape(shape(4))?,
        )?;
        parts.set_item(intern!(py, "grid"), grid)?;
        parts.set_item(
            intern!(py, "health"),
            PyArray1::from_vec(py, health).reshape(shape(1))?,
        )?;
        let resources = PyArray1::from_vec(py, resources).reshape(shape(self.types))?;
        parts.set_item(intern!(py, "resources"), resources)?;
        Ok(parts.into_any())
    }
}

/// Overwrites `view`, if `play` is of a grid game.
#[inline]
pub fn look<View>(play: &AnyPlaythrough, view: &mut View) -> Option<()>
where
    GridGame: Observe<View>,
    Sokoban: Observe<View>,
{
    match play.downcast::<GridGame>() {
        Some(play) => play.observe(0, view),
        None => play.downcast::<Sokoban>()?.observe(0, view),
    }
    Some(())
}

/// A sprite's type, its cell, and its pixels from that cell's corner.
type Placed = (u16, Cell, (u16, u16));

/// What all episodes of a level share.
pub struct Scenery {
    width: i32,
    height: i32,
    cell_size: u16,
    /// The level's array at its start, without the avatar. Made when it is first needed.
    start: OnceLock<Vec<u8>>,
}

impl Scenery {
    pub fn new(view: &GridView) -> Self {
        Self {
            width: view.width().into(),
            height: view.height().into(),
            cell_size: view.cell_size,
            start: OnceLock::new(),
        }
    }

    #[inline(always)]
    fn mark(&self, layout: &Layout, (kind, cell, offset): Placed, is_on_top: bool, out: &mut [u8]) {
        let index = |right: bool, below: bool| {
            let (x, y) = (cell.x + i32::from(right), cell.y + i32::from(below));
            let is_on_grid = (0..self.width).contains(&x) && (0..self.height).contains(&y);
            is_on_grid.then(|| y as usize * layout.columns + x as usize)
        };
        if layout.format == Format::Types {
            let is_past_half = |offset: u16| offset >= self.cell_size.div_ceil(2).max(1);
            if let Some(index) = index(is_past_half(offset.0), is_past_half(offset.1))
                && (is_on_top
                    || usize::from(out[index]) == layout.types
                    || u16::from(out[index]) < kind)
            {
                out[index] = kind as u8;
            }
            return;
        }
        let plane = &mut out[usize::from(kind) * layout.rows * layout.columns..];
        let mut cover = |right, below| index(right, below).map(|index| plane[index] = 1);
        cover(false, false);
        if offset != (0, 0) {
            cover(offset.0 > 0, false);
            cover(false, offset.1 > 0);
            cover(offset.0 > 0, offset.1 > 0);
        }
    }
}

/// Observes one episode.
///
/// In most steps of a puzzle only the avatar moves, so the last array is kept. It is kept as its
/// differences from the level's start, so that a large batch stays in the processor's cache.
#[derive(Default)]
pub struct Observer {
    /// The hash of the objects in the kept array.
    kept: Option<u64>,
    differences: SmallVec<[(u32, u8); 8]>,
}

thread_local! {
    static VIEW: RefCell<GridView> = RefCell::default();
}

impl Observer {
    /// Call this when the level changes.
    pub fn forget(&mut self) {
        self.kept = None;
    }

    /// Overwrites all of `out`.
    #[inline]
    pub fn write(
        &mut self,
        layout: &Layout,
        scenery: &Scenery,
        play: &AnyPlaythrough,
        out: &mut [u8],
    ) -> Result<(), Error> {
        if let Format::Rgb { tile } = layout.format {
            return write_image(play, tile, layout.columns, out);
        }
        let mut glance = Glance::default();
        look(play, &mut glance);
        if let Some(start) = scenery
            .start
            .get()
            .filter(|_| self.kept == Some(glance.layout))
        {
            out.copy_from_slice(start);
            for &(index, value) in &self.differences {
                out[index as usize] = value;
            }
        } else {
            self.write_objects(layout, scenery, play, out);
            self.kept = Some(glance.layout);
        }
        if let Some(avatar) = glance.avatar {
            scenery.mark(layout, (avatar.kind, avatar.cell, avatar.offset), true, out);
        }
        Ok(())
    }

    fn write_objects(
        &mut self,
        layout: &Layout,
        scenery: &Scenery,
        play: &AnyPlaythrough,
        out: &mut [u8],
    ) {
        const CHUNK: usize = 32;
        out.fill(if layout.format == Format::Types {
            layout.types as u8
        } else {
            0
        });
        VIEW.with_borrow_mut(|view| {
            look(play, view);
            for object in view.objects() {
                scenery.mark(
                    layout,
                    (object.kind, object.cell, object.offset),
                    false,
                    out,
                );
            }
        });
        let start = scenery.start.get_or_init(|| out.to_vec());
        self.differences.clear();
        let mut compare = |first: usize, now: &[u8], then: &[u8]| {
            let cells = (first as u32..).zip(now.iter().zip(then));
            self.differences.extend(
                cells
                    .filter(|(_, (a, b))| a != b)
                    .map(|(index, (&now, _))| (index, now)),
            );
        };
        let ((now, now_rest), (then, then_rest)) =
            (out.as_chunks::<CHUNK>(), start.as_chunks::<CHUNK>());
        for (index, (now, then)) in now
            .iter()
            .zip(then)
            .enumerate()
            .filter(|(_, (a, b))| a != b)
        {
            compare(index * CHUNK, now, then);
        }
        compare(now.len() * CHUNK, now_rest, then_rest);
    }
}

fn write_image(
    play: &AnyPlaythrough,
    tile: u8,
    columns: usize,
    out: &mut [u8],
) -> Result<(), Error> {
    out.fill(0);
    if let Some(image) = play.paint(tile)? {
        let rows = out.chunks_exact_mut(3 * columns * usize::from(tile));
        for (row, pixels) in rows.zip(image.rgb.chunks_exact(3 * image.width)) {
            row[..pixels.len()].copy_from_slice(pixels);
        }
    }
    Ok(())
}
