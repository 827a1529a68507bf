//! Where the avatar should head for, given what it knows.

use search_core::grid::{Avatar, Category, Cell, Direction, GridView, Object};

use super::distance_map::DistanceMap;
use super::knowledge::{Knowledge, RARE, TypeKnowledge};

/// How many cells further away each kind of target seems.
const WINNING: f32 = 0.0;
const PAYING: f32 = 15.0;
const UNTRIED: f32 = 20.0;
const NEVER_SHOT: f32 = 30.0;
const UNVISITED: f32 = 70.0;
const NO_KNOWN_USE: f32 = 80.0;
/// What it costs to walk through things. A wall may yet be dug away.
pub(super) const WALL: u32 = 25;
pub(super) const HAZARD: u32 = 40;
const MOVING_HAZARD: u32 = 3;
/// A target that gets no nearer for this many ticks begins to seem further away.
const PATIENCE: u32 = 6;
/// The label of a target that is only a cell.
const NO_KIND: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Targets {
    map: DistanceMap,
    /// By cell, how much further away it seems for having been visited or chased in vain.
    visits: Vec<f32>,
    /// The label of the target being chased, its least distance so far, and the ticks since.
    chase: (u32, f32, u32),
}

impl Targets {
    pub fn update(&mut self, view: &GridView, knowledge: &mut Knowledge, can_shoot: bool) {
        self.map.reset(view);
        self.visits.resize(self.map.entry_costs.len(), 0.0);
        let cells = (0..i32::from(view.height()))
            .flat_map(|y| (0..i32::from(view.width())).map(move |x| Cell { x, y }));
        for object in view.objects() {
            let Some(index) = view.index_of(object.cell) else {
                continue;
            };
            let kind = *knowledge.of(object.kind);
            self.map.entry_costs[index] =
                self.map.entry_costs[index].max(entry_cost(object, &kind));
            let Some(extra_distance) = extra_distance(object, &kind, can_shoot) else {
                continue;
            };
            let extra_distance =
                (extra_distance + kind.futility + 0.25 * self.visits[index]) as u32;
            self.map
                .add_target(view, object.cell, extra_distance, object.kind.into());
            // The entry cost of the target itself must not make it seem far.
            for direction in Direction::ALL {
                self.map.add_target(
                    view,
                    object.cell.step(direction),
                    extra_distance + 1,
                    object.kind.into(),
                );
            }
        }
        for (index, cell) in cells.enumerate() {
            if self.map.entry_costs[index] == 1 {
                self.map.add_target(
                    view,
                    cell,
                    (UNVISITED + 4.0 * self.visits[index]) as u32,
                    NO_KIND,
                );
            }
        }
        self.map.solve(view);
        if let Some(avatar) = view.avatar {
            self.watch_progress(view, avatar, knowledge);
        }
    }

    fn watch_progress(
        &mut self,
        view: &GridView,
        avatar: Avatar,
        knowledge: &mut Knowledge,
    ) -> Option<()> {
        self.visits.iter_mut().for_each(|it| *it *= 0.999);
        self.visits[view.index_of(avatar.cell)?] += 2.0;
        let (_, label) = self.map.walk_from(view, avatar.cell)?;
        let futility = u16::try_from(label)
            .ok()
            .map(|kind| &mut knowledge.of(kind).futility);
        let distance =
            self.distance(view, avatar)? - futility.as_deref().map_or(0.0, |it| it.floor());
        let (chased, least, ticks) = self.chase;
        self.chase = match label == chased && distance > least - 0.1 {
            true => (label, least + 0.05, ticks + 1),
            false => (label, distance, 0),
        };
        if self.chase.2 > PATIENCE {
            *futility? += 1.0;
        }
        Some(())
    }

    /// The cells of the cheapest walk from `start` to the best target.
    pub fn walk(&self, view: &GridView, start: Cell) -> impl Iterator<Item = Cell> {
        let cost = |cell| Some(self.map.walk_from(view, cell)?.0);
        let next = move |&cell: &Cell| {
            let own = cost(cell)?;
            let nearer = Direction::ALL.into_iter().filter_map(|direction| {
                let next = cell.step(direction);
                let rest = cost(next).filter(|&rest| rest < own)?;
                Some((rest + self.map.entry_costs[view.index_of(next)?], next))
            });
            Some(nearer.min_by_key(|it| it.0)?.1)
        };
        std::iter::successors(Some(start), next).skip(1)
    }

    /// How far the best target seems from `avatar`, which may be between cells.
    pub fn distance(&self, view: &GridView, avatar: Avatar) -> Option<f32> {
        let at = |cell| self.map.walk_from(view, cell).map(|(cost, _)| cost as f32);
        let own = at(avatar.cell)?;
        let towards = |direction, offset: u16| match offset {
            0 => 0.0,
            _ => {
                (at(avatar.cell.step(direction)).unwrap_or(own) - own) * f32::from(offset)
                    / f32::from(view.cell_size.max(1))
            }
        };
        Some(
            own + towards(Direction::Right, avatar.offset.0)
                + towards(Direction::Down, avatar.offset.1),
        )
    }
}

pub(super) fn entry_cost(object: &Object, kind: &TypeKnowledge) -> u32 {
    let stays = matches!(
        object.category,
        Category::Immovable | Category::Portal | Category::Resource
    );
    match kind.touched {
        touched if touched.is_deadly() || touched.gain < -0.3 => {
            if stays {
                HAZARD
            } else {
                MOVING_HAZARD
            }
        }
        touched if touched.stops > 0.6 && object.category != Category::Npc => WALL,
        _ => 1,
    }
}

/// `None` for what is no target at all.
pub(super) fn extra_distance(
    object: &Object,
    kind: &TypeKnowledge,
    can_shoot: bool,
) -> Option<f32> {
    let TypeKnowledge {
        touched,
        shot,
        count,
        ..
    } = kind;
    let is_scenery = object.category == Category::Immovable && *count > RARE;
    Some(match () {
        _ if object.category == Category::FromAvatar && !touched.pays() => return None,
        _ if touched.wins > 0.1 || (can_shoot && shot.wins > 0.1) => WINNING,
        _ if touched.pays() || (can_shoot && shot.pays()) => PAYING,
        _ if !touched.is_familiar && !touched.is_deadly() && touched.gain >= 0.0 => UNTRIED,
        _ if can_shoot && !shot.is_familiar && !is_scenery => NEVER_SHOT,
        _ if is_scenery || (touched.is_deadly() && shot.count == 0.0) => return None,
        _ => NO_KNOWN_USE,
    })
}
