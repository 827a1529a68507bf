//! Effects that move or turn sprites.

use search_core::grid::Direction;
use smallvec::SmallVec;

use crate::JavaRandom;
use crate::engine::Point;
use crate::engine::tick::{BodyId, Tick};

impl Tick<'_> {
    pub(super) fn step_back(&mut self, body: BodyId) {
        self.place(body, self.bodies[body].last);
    }

    /// Steps back only as far as it takes to clear `obstacle`.
    pub(super) fn step_back_to_edge_of(&mut self, body: BodyId, obstacle: BodyId) {
        let (at, last, other) = (
            self.bodies[body].at,
            self.bodies[body].last,
            self.bodies[obstacle].at,
        );
        let Some(back) = at.direction_to(last) else {
            return;
        };
        let level_with_obstacle = match back {
            Direction::Left | Direction::Right => Point {
                x: other.x,
                y: at.y,
            },
            Direction::Up | Direction::Down => Point {
                x: at.x,
                y: other.y,
            },
        };
        self.place(body, level_with_obstacle.moved(back, self.world.grid.span));
    }

    pub(super) fn undo_all(&mut self) {
        let mut moved = SmallVec::<[BodyId; 64]>::new();
        for (id, body) in self
            .bodies
            .iter_mut()
            .enumerate()
            .filter(|(_, body)| body.at != body.last)
        {
            body.at = body.last;
            moved.push(id);
        }
        for &body in &moved {
            self.refresh_contacts(body);
        }
    }

    /// Pushes `body` the way that `pusher` came, or the other way if `pusher` faces backwards.
    pub(super) fn bounce_forward(&mut self, body: BodyId, pusher: BodyId) {
        let (world, pusher) = (self.world, self.bodies[pusher]);
        let direction = pusher.last.direction_to(pusher.at).map(|way| {
            if pusher.facing == Some(way.opposite()) {
                way.opposite()
            } else {
                way
            }
        });
        let pushed = &mut self.bodies[body];
        let traits = world.traits(pushed.kind);
        let stride = world
            .traits(pusher.kind)
            .stride
            .or(traits.stride)
            .unwrap_or(world.grid.span);
        let has_moved = direction.is_some_and(|direction| pushed.push(traits, direction, stride));
        pushed.facing = direction;
        if has_moved {
            self.refresh_contacts(body);
        }
    }

    pub(super) fn attract_gaze(
        &mut self,
        body: BodyId,
        other: BodyId,
        probability: f64,
        dice: &mut JavaRandom,
    ) {
        let both_oriented = [body, other]
            .iter()
            .all(|&id| self.world.traits(self.bodies[id].kind).is_oriented);
        // The dice roll even for a certainty, as GVGAI's do.
        if both_oriented && dice.next_fraction() < probability {
            self.bodies[body].facing = self.bodies[other].facing;
        }
    }

    fn place(&mut self, body: BodyId, point: Point) {
        if std::mem::replace(&mut self.bodies[body].at, point) != point {
            self.refresh_contacts(body);
        }
    }
}
