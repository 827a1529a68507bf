//! What a general search can read off a grid, knowing nothing of the game.

use crate::grid::{Avatar, Category, Cell, Glance, GridView};
use crate::{IteratedWidth, Observe, Puzzle, Sim};

fn fact(kind: u16, Cell { x, y }: Cell) -> u64 {
    u64::from(kind) << 32 | u64::from(x as u16) << 16 | u64::from(y as u16)
}

fn avatar_fact(avatar: Avatar) -> u64 {
    let facing = avatar.facing.map_or(0, |direction| direction as u64 + 1);
    facing << 48 | fact(avatar.kind, avatar.cell)
}

fn object_facts(view: &GridView) -> impl Iterator<Item = u64> {
    view.objects().iter().map(|it| fact(it.kind, it.cell))
}

/// Facts for [`IteratedWidth`]: each pair of a type and a cell that holds it. The avatar's fact
/// also tells where it looks.
pub fn facts<G: Observe<GridView>>() -> impl FnMut(&Sim<'_, G>, &G::State, &mut Vec<u64>) {
    let mut view = GridView::default();
    move |sim, state, facts| {
        sim.observe(state, &mut view);
        facts.extend(object_facts(&view));
        facts.extend(view.avatar.map(avatar_fact));
    }
}

/// [`IteratedWidth`] over the same [`facts`]. It reads the whole grid only when something other
/// than the avatar has changed, so a walk costs the same in a level of any size.
#[expect(clippy::type_complexity, reason = "a closure's type cannot be named")]
pub fn iterated_width<G: Puzzle + Observe<GridView> + Observe<Glance>>()
-> IteratedWidth<G, impl FnMut(&Sim<'_, G>, &G::State, &mut Vec<u64>)> {
    let mut view = GridView::default();
    let objects = move |sim: &Sim<'_, G>, state: &G::State, facts: &mut Vec<u64>| {
        sim.observe(state, &mut view);
        facts.extend(object_facts(&view));
    };
    IteratedWidth::new(objects).with_summary(|sim, state| {
        let mut glance = Glance::default();
        sim.observe(state, &mut glance);
        (glance.layout, glance.avatar.map(avatar_fact))
    })
}

/// An estimate for [`AStar`](crate::AStar): the cells from the avatar to the nearest portal, or
/// without one, to the nearest object that can move or be collected.
///
/// It is too high only where a win needs no such object, or the avatar outruns one cell a tick.
pub fn distance_to_goal<G: Observe<GridView>>() -> impl FnMut(&Sim<'_, G>, &G::State) -> u64 {
    let mut view = GridView::default();
    move |sim, state| {
        sim.observe(state, &mut view);
        let Some(avatar) = view.avatar else { return 0 };
        let objects = view.objects().iter();
        let ranked = objects
            .filter(|it| it.category != Category::Immovable)
            .map(|it| {
                let distance = avatar.cell.distance_to(it.cell);
                (it.category != Category::Portal, distance)
            });
        ranked.min().map_or(0, |(_, distance)| distance.into())
    }
}
