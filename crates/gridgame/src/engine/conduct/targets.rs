//! The sprites that the chasers of one type look at, and which of them are nearest.

use crate::engine::Point;

#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub at: Point,
    /// Its body, if it is an actor.
    pub body: Option<u32>,
    /// Its place in GVGAI's order.
    order: u32,
}

#[derive(Default)]
pub(crate) struct Targets {
    /// In GVGAI's order until the first search, and then by row.
    all: Vec<Target>,
    is_by_row: bool,
    nearest: Vec<Target>,
}

impl Targets {
    #[inline]
    pub fn clear(&mut self) {
        self.all.clear();
        self.is_by_row = false;
    }

    #[inline]
    pub fn push(&mut self, at: Point, body: Option<u32>) {
        let order = self.all.len() as u32;
        self.all.push(Target { at, body, order });
    }

    #[inline]
    pub fn all(&self) -> &[Target] {
        &self.all
    }

    /// The nearest of those that it `sees` from `at`, in GVGAI's order.
    #[inline]
    pub fn nearest(&mut self, at: Point, sees: impl Fn(Point) -> bool) -> &[Target] {
        if let [only] = self.all[..] {
            return &self.all[..sees(only.at).into()];
        }
        if !std::mem::replace(&mut self.is_by_row, true) {
            self.all.sort_unstable_by_key(|target| target.at.y);
        }
        self.nearest.clear();
        let mut least = i32::MAX;
        // Says whether targets in rows as far away as this one's can still matter.
        let mut consider = |target: &Target| {
            let distance = at.distance_to(target.at);
            if distance <= least && sees(target.at) {
                if distance < std::mem::replace(&mut least, distance) {
                    self.nearest.clear();
                }
                self.nearest.push(*target);
            }
            (target.at.y - at.y).abs() <= least
        };
        let (above, below) = self
            .all
            .split_at(self.all.partition_point(|it| it.at.y < at.y));
        let (mut above, mut below) = (above.iter().rev(), below.iter());
        loop {
            if !above.next().is_some_and(&mut consider) {
                below.all(consider);
                break;
            }
            if !below.next().is_some_and(&mut consider) {
                above.all(consider);
                break;
            }
        }
        self.nearest.sort_unstable_by_key(|target| target.order);
        &self.nearest
    }
}
