//! Turns a route into actions, for avatars of any speed, and for those that turn before they move.

use search_core::Dice;
use search_core::grid::{Action, Avatar, Cell};
use search_core::rand::RngExt;

/// A walk ends after this many ticks in one place.
const PATIENCE: u32 = 4;
const CHANCE_TO_SHOOT_THE_TARGET: f64 = 0.4;
const CHANCE_TO_SHOOT_ON_THE_WAY: f64 = 0.15;
const LONGEST_SHOT: u32 = 6;

#[derive(Default)]
pub(super) struct Walk {
    /// The next cell last.
    pub route: Vec<Cell>,
    cell_size: i32,
    can_shoot: bool,
    shoots_on_the_way: bool,
    /// It shoots, and ends, when facing a target this many cells away.
    range: Option<usize>,
    /// The avatar before the last action, and that action.
    last: Option<(Avatar, Action)>,
    /// In pixels a tick.
    speed: i32,
    ticks_stuck: u32,
    is_done: bool,
}

impl Walk {
    pub fn begin(&mut self, cell_size: u16, can_shoot: bool, dice: &mut Dice) {
        let shoots = can_shoot && dice.random_bool(CHANCE_TO_SHOOT_THE_TARGET);
        let range = dice.random_range(0..2 * LONGEST_SHOT);
        *self = Self {
            route: std::mem::take(&mut self.route),
            cell_size: cell_size.into(),
            can_shoot,
            shoots_on_the_way: can_shoot && dice.random_bool(CHANCE_TO_SHOOT_ON_THE_WAY),
            range: shoots.then_some(if range > LONGEST_SHOT {
                1
            } else {
                range as usize
            }),
            ..Self::default()
        };
    }

    fn pixels(&self, cell: Cell, offset: (u16, u16)) -> (i32, i32) {
        let along = |cell: i32, offset| cell * self.cell_size + i32::from(offset);
        (along(cell.x, offset.0), along(cell.y, offset.1))
    }

    /// `None` once it has arrived, or is stuck or thrown off its route.
    pub fn next(&mut self, avatar: Avatar, dice: &mut Dice) -> Option<Action> {
        if self.is_done {
            return None;
        }
        let action = self.choose(avatar, dice)?;
        self.last = Some((avatar, action));
        Some(action)
    }

    fn choose(&mut self, avatar: Avatar, dice: &mut Dice) -> Option<Action> {
        let (x, y) = self.pixels(avatar.cell, avatar.offset);
        let mut is_blocked = false;
        if let Some((before, action)) = self.last {
            let (old_x, old_y) = self.pixels(before.cell, before.offset);
            let moved = (x - old_x).abs().max((y - old_y).abs());
            self.speed = self.speed.max(moved.min(self.cell_size));
            self.ticks_stuck = if moved == 0 { self.ticks_stuck + 1 } else { 0 };
            is_blocked = before == avatar && action != Action::Use;
        }
        let (dx, dy) = loop {
            let Some(&next) = self.route.last() else {
                self.is_done = true;
                return self.range.map(|_| Action::Use);
            };
            let (goal_x, goal_y) = self.pixels(next, (0, 0));
            let (dx, dy) = (goal_x - x, goal_y - y);
            if dx.abs().max(dy.abs()) > self.speed / 2 {
                break (dx, dy);
            }
            self.route.pop();
        };
        if self.ticks_stuck > PATIENCE || dx.abs() + dy.abs() > 3 * self.cell_size {
            return None;
        }
        let across = if dx < 0 { Action::Left } else { Action::Right };
        let along = if dy < 0 { Action::Up } else { Action::Down };
        let (ahead, aside) = match dx.abs() >= dy.abs() {
            true => (across, (dy != 0).then_some(along)),
            false => (along, (dx != 0).then_some(across)),
        };
        let faces = avatar.facing == ahead.direction();
        if faces && self.range.is_some_and(|range| self.route.len() <= range) {
            self.is_done = true;
            return Some(Action::Use);
        }
        Some(match aside {
            // It sticks out into the next row or column, and has caught on a corner.
            Some(aside) if is_blocked && self.ticks_stuck == 1 => aside,
            _ if is_blocked && self.can_shoot => Action::Use,
            _ if is_blocked && self.route.len() == 1 && self.ticks_stuck > 1 => return None,
            _ if self.shoots_on_the_way && dice.random_bool(0.25) => Action::Use,
            _ => ahead,
        })
    }
}
