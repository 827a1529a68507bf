//! The plainest stepper that we could write: one list of sprites, and every pair compared.

use gridgame::JavaRandom;
use search_core::grid::Action;
use search_core::rand::{Rng, SeedableRng};

use crate::generated::{BLOCK, Effect, Generated, Rule, TYPES, Type};

type Pixels = (i64, i64);

#[derive(Clone, Copy, Default)]
struct Sprite {
    kind: usize,
    at: Pixels,
    last: Pixels,
    facing: Pixels,
    has_waited: bool,
    may_move: bool,
    is_killed: bool,
    is_disabled: bool,
}

pub struct Naive<'a> {
    game: &'a Generated,
    sprites: Vec<Sprite>,
    dice: JavaRandom,
    pub score: i32,
    pub is_lost: bool,
}

fn vector(action: Action) -> Pixels {
    action
        .direction()
        .map_or((0, 0), |way| (way.delta().0.into(), way.delta().1.into()))
}

impl Type {
    fn is_turning_avatar(&self) -> bool {
        matches!(self.class, "OrientedAvatar" | "MissileAvatar")
    }

    fn is_oriented(&self) -> bool {
        self.is_turning_avatar() || self.class == "Missile" || self.orientation.is_some()
    }

    fn stride(&self) -> Option<i64> {
        let usual = if matches!(self.class, "Immovable" | "Passive") {
            0.0
        } else {
            1.0
        };
        Some((self.speed.unwrap_or(usual) * BLOCK as f64) as i64).filter(|&stride| stride > 0)
    }
}

impl Sprite {
    fn is_avatar(&self) -> bool {
        TYPES[self.kind].starts_with("avatar")
    }

    fn shift(&mut self, way: Pixels, stride: i64) -> bool {
        let moves = way != (0, 0) && std::mem::take(&mut self.may_move);
        if moves {
            self.at = (self.at.0 + way.0 * stride, self.at.1 + way.1 * stride);
        }
        moves
    }

    fn push(&mut self, kind: &Type, way: Pixels, stride: Option<i64>) -> bool {
        let turns = kind.rotate_in_place.unwrap_or(kind.is_turning_avatar()) && kind.is_oriented();
        if turns && way != (0, 0) && way != self.facing {
            self.facing = way;
            return false;
        }
        self.shift(way, stride.or(kind.stride()).unwrap_or(BLOCK))
    }

    fn heading(&self) -> Pixels {
        (
            (self.at.0 - self.last.0).signum(),
            (self.at.1 - self.last.1).signum(),
        )
    }

    fn kill(&mut self) {
        *if self.is_avatar() {
            &mut self.is_disabled
        } else {
            &mut self.is_killed
        } = true;
    }
}

impl<'a> Naive<'a> {
    pub fn new(game: &'a Generated, seed: u64) -> Self {
        let mut naive = Self {
            game,
            sprites: Vec::new(),
            dice: JavaRandom::seed_from_u64(seed),
            score: 0,
            is_lost: false,
        };
        for (index, cell) in game.cells.iter().enumerate() {
            for &kind in cell {
                naive.create(
                    kind,
                    (
                        (index % game.width) as i64 * BLOCK,
                        (index / game.width) as i64 * BLOCK,
                    ),
                );
            }
        }
        naive
    }

    pub fn picture(&self) -> Vec<(&'static str, i64, i64)> {
        let live = self.sprites.iter().filter(|sprite| !sprite.is_disabled);
        live.map(|sprite| (TYPES[sprite.kind], sprite.at.0, sprite.at.1))
            .collect()
    }

    pub fn step(&mut self, action: Action) {
        for sprite in self.sprites.iter_mut().filter(|sprite| !sprite.is_disabled) {
            (sprite.last, sprite.may_move) = (sprite.at, true);
            let kind = &self.game.types[sprite.kind];
            if matches!(kind.class, "MovingAvatar" | "OrientedAvatar") {
                let has_moved = sprite.push(kind, vector(action), None);
                if has_moved && kind.class == "OrientedAvatar" {
                    sprite.facing = vector(action);
                }
            } else if let Some(stride) = kind.stride()
                && kind.class != "Immovable"
                && std::mem::replace(&mut sprite.has_waited, true)
                && kind.is_oriented()
            {
                sprite.shift(sprite.facing, stride);
            }
        }

        let rules = &self.game.rules;
        let edges = rules.iter().filter(|rule| rule.pair.1 == "EOS");
        let is_first_of_pair = |&(index, rule): &(usize, &Rule)| {
            rules[..index]
                .iter()
                .all(|earlier| earlier.pair != rule.pair)
        };
        let collisions = rules
            .iter()
            .enumerate()
            .filter(is_first_of_pair)
            .map(|(_, rule)| rule);
        for opener in edges.chain(collisions.filter(|rule| rule.pair.1 != "EOS")) {
            for rule in rules.iter().filter(|rule| rule.pair == opener.pair) {
                (0..rule.repeat).for_each(|_| self.run(rule));
            }
        }
        self.sprites.retain(|sprite| !sprite.is_killed);
        self.is_lost = self
            .named(self.game.vital)
            .iter()
            .all(|&index| self.sprites[index].is_disabled);
    }

    fn named(&self, name: &str) -> Vec<usize> {
        let mut found: Vec<_> = (0..self.sprites.len())
            .filter(|&index| TYPES[self.sprites[index].kind].starts_with(name))
            .collect();
        found.sort_by_key(|&index| self.sprites[index].kind);
        found
    }

    fn overlap(&self, a: usize, b: usize) -> bool {
        let (at, other) = (self.sprites[a].at, self.sprites[b].at);
        a != b && (at.0 - other.0).abs() < BLOCK && (at.1 - other.1).abs() < BLOCK
    }

    fn run(&mut self, rule: &Rule) {
        let (width, height) = (
            self.game.width as i64,
            (self.game.cells.len() / self.game.width) as i64,
        );
        let seconds = self.named(rule.pair.1);
        for first in self.named(rule.pair.0) {
            let Sprite {
                at: (x, y),
                is_killed,
                is_disabled,
                ..
            } = self.sprites[first];
            let is_inside =
                x >= 0 && y >= 0 && x <= (width - 1) * BLOCK && y <= (height - 1) * BLOCK;
            if rule.pair.1 == "EOS" && !(is_inside || is_killed || is_disabled) {
                self.apply(rule, first, first);
            }
            let met: Vec<_> = seconds
                .iter()
                .filter(|&&second| self.overlap(first, second))
                .collect();
            for &second in met {
                if !self.sprites[first].is_killed && self.overlap(first, second) {
                    self.apply(rule, first, second);
                }
            }
        }
    }

    fn apply(&mut self, rule: &Rule, first: usize, second: usize) {
        self.score += rule.score;
        let (before, other) = (self.sprites[first], self.sprites[second]);
        let [kind, other_kind] = [before, other].map(|sprite| &self.game.types[sprite.kind]);
        let sprite = &mut self.sprites[first];
        match rule.effect {
            Effect::StepBack => sprite.at = sprite.last,
            Effect::StepBackToEdge => match sprite.heading() {
                (0, 0) => {}
                (0, down) => sprite.at.1 = other.at.1 - down * BLOCK,
                (right, _) => sprite.at.0 = other.at.0 - right * BLOCK,
            },
            Effect::UndoAll => self
                .sprites
                .iter_mut()
                .for_each(|sprite| sprite.at = sprite.last),
            Effect::BounceForward => {
                let (x, y) = other.heading();
                let way = if other.facing == (-x, -y) {
                    other.facing
                } else {
                    (x, y)
                };
                sprite.push(kind, way, other_kind.stride());
                sprite.facing = way;
            }
            Effect::AttractGaze(chance) if kind.is_oriented() && other_kind.is_oriented() => {
                // A Java double takes two draws, and the first gives its top bits.
                let [top, _] = [self.dice.next_u32(), self.dice.next_u32()];
                if f64::from(top) / 2f64.powi(32) < chance {
                    sprite.facing = other.facing;
                }
            }
            Effect::AttractGaze(_) => {}
            Effect::KillSprite => sprite.kill(),
            Effect::KillBoth => [first, second]
                .iter()
                .for_each(|&index| self.sprites[index].kill()),
            Effect::TransformTo {
                kind: new_kind,
                force_orientation,
            } => {
                let inherits_facing = kind.is_oriented() && self.game.types[new_kind].is_oriented();
                let Some(new) = (!before.is_disabled)
                    .then(|| self.create(new_kind, before.at))
                    .flatten()
                else {
                    return;
                };
                new.last = before.last;
                if force_orientation || (inherits_facing && new.facing == (0, 0)) {
                    new.facing = before.facing;
                }
                if new.is_avatar() {
                    self.sprites[first].is_killed = true
                } else {
                    self.sprites[first].kill()
                }
            }
        }
    }

    fn create(&mut self, kind: usize, at: Pixels) -> Option<&mut Sprite> {
        let declared = &self.game.types[kind];
        if declared.singleton && !self.named(TYPES[kind]).is_empty() {
            return None;
        }
        let facing = declared
            .orientation
            .or(declared.is_turning_avatar().then_some(Action::Right));
        self.sprites.push(Sprite {
            kind,
            at,
            last: at,
            facing: facing.map_or((0, 0), vector),
            ..Sprite::default()
        });
        self.sprites.last_mut()
    }
}
