//! The whole picture of a grid game.

use super::{Avatar, Category, Cell, Event, Object};

/// The whole visible grid. Keep one and let [`Observe`](crate::Observe) refill it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GridView {
    /// The avatar, while it lives.
    pub avatar: Option<Avatar>,
    /// The avatar's health points: 0 if it is dead or the game has none.
    pub health: i32,
    /// The most health that the avatar can gain.
    pub health_limit: i32,
    /// The type number and amount of each resource that the avatar holds.
    pub resources: Vec<(u16, i32)>,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    /// The pixels along the side of a cell, and of every object.
    pub cell_size: u16,
    /// Every type number of the game is below this one.
    pub kinds: u16,
    width: u16,
    height: u16,
    objects: Vec<Object>,
    /// For each cell, the last object added to it.
    top: Vec<u32>,
    /// For each object, the one added to its cell before it.
    below: Vec<u32>,
}

const NO_OBJECT: u32 = u32::MAX;
/// From an object's own cell to each of the four that it can cover.
const CORNERS: [(i32, i32); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

impl GridView {
    /// Empties the view and gives it a size.
    pub fn reset(&mut self, width: u16, height: u16) {
        (self.avatar, self.width, self.height) = (None, width, height);
        (self.health, self.health_limit) = (0, 0);
        self.resources.clear();
        self.events.clear();
        self.objects.clear();
        self.below.clear();
        self.top.clear();
        self.top
            .resize(usize::from(width) * usize::from(height), NO_OBJECT);
    }

    /// Adds an object. One that is off the grid cannot be seen, and is left out.
    #[inline]
    pub fn add(&mut self, object: Object) {
        if let Some(index) = self.index_of(object.cell) {
            self.below.push(std::mem::replace(
                &mut self.top[index],
                self.objects.len() as u32,
            ));
            self.objects.push(object);
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// The number of `cell` in reading order, if it is on the grid.
    #[inline]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as u32, cell.y as u32);
        let (width, height) = (u32::from(self.width), u32::from(self.height));
        (x < width && y < height).then(|| (y * width + x) as usize)
    }

    /// Every object.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The objects whose top left corner is in `cell`.
    #[inline]
    pub fn objects_at(&self, cell: Cell) -> impl Iterator<Item = &Object> {
        let mut next = self
            .index_of(cell)
            .map_or(NO_OBJECT, |index| self.top[index]) as usize;
        std::iter::from_fn(move || {
            let object = self.objects.get(next)?;
            next = self.below[next] as usize;
            Some(object)
        })
    }

    /// The objects that cover any part of `cell`, as in GVGAI's observation grid.
    pub fn objects_over(&self, cell: Cell) -> impl Iterator<Item = &Object> {
        CORNERS.into_iter().flat_map(move |(dx, dy)| {
            let (x, y) = (cell.x.wrapping_sub(dx), cell.y.wrapping_sub(dy));
            let reaches =
                move |it: &&Object| (dx == 0 || it.offset.0 > 0) && (dy == 0 || it.offset.1 > 0);
            self.objects_at(Cell { x, y }).filter(reaches)
        })
    }

    /// The objects of one `category`.
    pub fn objects_of(&self, category: Category) -> impl Iterator<Item = &Object> {
        self.objects
            .iter()
            .filter(move |object| object.category == category)
    }

    /// The shape of [`write_planes`](Self::write_planes)'s array: types, rows and columns.
    pub fn planes_shape(&self) -> [usize; 3] {
        [self.kinds, self.height, self.width].map(usize::from)
    }

    /// Overwrites `planes` with the view as a dense array, row-major, for training models.
    ///
    /// There is a plane for each type number, the avatar's too. A value is how much of the cell
    /// that type's objects cover: 1 for one that stands squarely on it, 0.5 for one half way in.
    ///
    /// ```
    /// use search_core::grid::{Category, Cell, GridView, Object};
    ///
    /// let mut view = GridView::default();
    /// view.reset(2, 1);
    /// (view.kinds, view.cell_size) = (2, 20);
    /// let mut shot = Object::new(Cell { x: 0, y: 0 }, 1, Category::Movable);
    /// shot.offset = (5, 0);
    /// view.add(shot);
    ///
    /// let mut planes = Vec::new();
    /// view.write_planes(&mut planes);
    /// assert_eq!((view.planes_shape(), planes), ([2, 1, 2], vec![0.0, 0.0, 0.75, 0.25]));
    /// ```
    pub fn write_planes(&self, planes: &mut Vec<f32>) {
        planes.clear();
        planes.resize(self.planes_shape().iter().product(), 0.0);
        let shares = |offset: u16| {
            let beyond = f32::from(offset) / f32::from(self.cell_size.max(1));
            [1.0 - beyond, beyond]
        };
        let objects = self.objects.iter().map(|it| (it.kind, it.cell, it.offset));
        for (kind, cell, offset) in
            objects.chain(self.avatar.map(|it| (it.kind, it.cell, it.offset)))
        {
            for (dx, dy) in CORNERS {
                let (x, y) = (cell.x.wrapping_add(dx), cell.y.wrapping_add(dy));
                if let Some(index) = self.index_of(Cell { x, y })
                    && let Some(value) = planes.get_mut(usize::from(kind) * self.top.len() + index)
                {
                    *value += shares(offset.0)[dx as usize] * shares(offset.1)[dy as usize];
                }
            }
        }
    }
}
