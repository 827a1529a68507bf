//! Effects that move or turn sprites.

use search_core::grid::Direction;

use crate::engine::body::{BodyId, Stride};
use crate::engine::tick::Tick;
use crate::engine::{Facing, Point};
use crate::vgdl::{KindSet, Movement};

impl Tick<'_> {
    #[inline]
    pub(super) fn apply_movement(&mut self, what: &Movement, id: BodyId, second: Option<BodyId>) {
        let other = second.unwrap_or(id);
        match *what {
            Movement::StepBack {
                pixel_perfect: true,
            } if second.is_some() => self.step_back_to_edge_of(id, other),
            Movement::StepBack { .. } => self.place(id, self.body(id).last),
            Movement::UndoAll { spared } => self.undo_all(spared),
            Movement::BounceForward => self.bounce_forward(id, other),
            Movement::Pull {
                line,
                pixel_perfect,
            } => self.pull(id, other, line, pixel_perfect),
            Movement::AttractGaze {
                probability,
                aligns,
            } => self.attract_gaze(id, other, probability, aligns),
            Movement::Align { turns } => {
                if turns {
                    self.body_mut(id).facing = self.body(other).facing;
                }
                self.place(id, self.body(other).at);
            }
            Movement::Reverse => self.body_mut(id).facing = self.body(id).facing.reversed(),
            Movement::FaceAnyWay => self.body_mut(id).facing = self.any_way(),
            Movement::TurnAround => self.turn_around(id),
            Movement::WrapAround { offset } => self.wrap_around(id, offset),
            Movement::Teleport => self.teleport(id, other),
            Movement::SetSpeed { family, speed } => {
                let stride = Stride::new(speed, self.world.grid.block);
                for &kind in self.world.census.members(family) {
                    self.for_each_of(kind, |tick, id| tick.body_mut(id).stride = stride);
                }
            }
        }
    }

    /// Steps back only as far as it takes to clear `obstacle`, if it came along a row or column.
    fn step_back_to_edge_of(&mut self, id: BodyId, obstacle: BodyId) {
        let (body, other) = (self.body(id), self.body(obstacle).at);
        let point = body.heading().direction().map_or(body.last, |way| {
            let level_with_obstacle = match way {
                Direction::Left | Direction::Right => Point {
                    x: other.x,
                    ..body.at
                },
                Direction::Up | Direction::Down => Point {
                    y: other.y,
                    ..body.at
                },
            };
            level_with_obstacle.moved(way.opposite(), self.world.grid.block)
        });
        self.place(id, point);
    }

    fn undo_all(&mut self, spared: KindSet) {
        if self.undone_but == Some(spared) {
            return;
        }
        let start = self.space.chosen.len();
        for (id, body) in self.space.bodies.iter_mut().enumerate() {
            if body.at != body.last
                && !spared.contains(body.kind)
                && self.world.traits(body.kind).is_updated
            {
                body.at = body.last;
                self.space.chosen.push(id);
            }
        }
        for index in start..self.space.chosen.len() {
            self.arrive(self.space.chosen[index]);
        }
        self.space.chosen.truncate(start);
        self.undone_but = Some(spared);
    }

    /// Pushes it the way that `pusher` came, or the other way if `pusher` faces backwards.
    #[inline]
    fn bounce_forward(&mut self, id: BodyId, pusher: BodyId) {
        let (pusher, traits) = (self.body(pusher), self.traits_of(id));
        let forwards = |went: i16, faces: i16| {
            if went.signum() * faces.signum() < 0 {
                -went
            } else {
                went
            }
        };
        let (heading, stride) = (pusher.heading(), pusher.stride);
        let way = Facing {
            x: forwards(heading.x, pusher.facing.x),
            y: forwards(heading.y, pusher.facing.y),
        };
        let body = self.body_mut(id);
        let has_moved = body.push(traits, way, stride);
        body.facing = way;
        if has_moved {
            self.arrive(id);
        }
    }

    fn pull(&mut self, id: BodyId, carrier: BodyId, line: u32, pixel_perfect: bool) {
        let was_pulled = std::mem::replace(&mut self.body_mut(id).was_pulled, true);
        if was_pulled
            && self
                .space
                .pulls
                .iter()
                .rev()
                .any(|&pull| pull == (id, line))
        {
            return;
        }
        self.space.pulls.push((id, line));
        let (carrier, traits) = (*self.body(carrier), self.traits_of(id));
        let body = self.body_mut(id);
        body.advance(traits, carrier.heading(), carrier.stride);
        if pixel_perfect {
            body.at = carrier.at;
        }
        self.arrive(id);
    }

    fn attract_gaze(&mut self, id: BodyId, other: BodyId, probability: f64, aligns: bool) {
        let (at, other) = (self.body(id).at, *self.body(other));
        // The dice roll even for a certainty, as GVGAI's do.
        if !(self.body(id).is_oriented()
            && other.is_oriented()
            && self.dice.next_fraction() < probability)
        {
            return;
        }
        self.body_mut(id).facing = other.facing;
        if aligns {
            let in_line = match other.facing.direction() {
                Some(Direction::Left | Direction::Right) => Point {
                    y: other.at.y,
                    ..at
                },
                _ => Point {
                    x: other.at.x,
                    ..at
                },
            };
            self.place(id, in_line);
        }
    }

    /// It steps back, drops by two moves whatever its cooldown, and faces the other way.
    fn turn_around(&mut self, id: BodyId) {
        let (traits, body) = (self.traits_of(id), self.body_mut(id));
        body.at = body.last;
        for _ in 0..2 {
            body.clocks.wait = 0;
            body.push(traits, Facing::of(Direction::Down), Stride::NONE);
        }
        body.facing = body.facing.reversed();
        self.arrive(id);
    }

    /// It comes in at the edge that it faces away from, `offset` cells inside.
    fn wrap_around(&mut self, id: BodyId, offset: f64) {
        let (grid, traits, body) = (&self.world.grid, self.traits_of(id), self.body_mut(id));
        let block = f64::from(grid.block);
        let entry = |way: i16, last_corner: i32| match way {
            1.. => (offset * block) as i32,
            _ => (f64::from(last_corner) + block - block * (1.0 + offset)) as i32,
        };
        body.clocks.wait = traits.nature.cooldown;
        let point = match body.facing {
            Facing::NONE => body.at,
            Facing { x: 0, y } => Point {
                y: entry(y, grid.last_corner.y),
                ..body.at
            },
            Facing { x, .. } => Point {
                x: entry(x, grid.last_corner.x),
                ..body.at
            },
        };
        self.place(id, point);
    }

    /// It goes to any exit of `portal`, and dies if the level has none.
    fn teleport(&mut self, id: BodyId, portal: BodyId) {
        let Some(kind) = self.traits_of(portal).nature.exit else {
            return;
        };
        let start = self.choose_all(kind);
        let exits = &self.space.chosen[start..];
        if exits.is_empty() {
            return self.kill(id);
        }
        let exit = self.space.bodies[exits[self.dice.next_below(exits.len())]];
        self.space.chosen.truncate(start);
        let (traits, body) = (self.traits_of(id), self.body_mut(id));
        body.clocks.wait = traits.nature.cooldown;
        if exit.is_oriented() {
            body.facing = exit.facing;
        }
        self.place(id, exit.at);
    }
}
