//! Lists what a state holds, for agents and for traces.

use search_core::Player;
use search_core::grid::{Action, Avatar, Cell, Event, Glance, GridView, Object};

use super::State;
use crate::compile::World;
use crate::sprite::{Flags, Packed, Point};
use crate::vgdl::KindId;

impl World {
    /// Every live sprite: the immobile ones in reading order, the movable ones, the active ones,
    /// then player 0's avatar.
    pub fn sprites(&self, state: &State) -> impl Iterator<Item = Packed> {
        let avatar = Some(state.head.avatar).filter(is_alive);
        self.sleepers(state)
            .chain(self.live_actives(state, 0))
            .chain(avatar)
    }

    fn sleepers(&self, state: &State) -> impl Iterator<Item = Packed> {
        let immobiles = self.immobiles.all.iter().filter(|it| state.has(it));
        immobiles
            .map(|it| it.sprite)
            .chain(self.layout.movable(state))
    }

    /// Every live active sprite but the avatar of `player`.
    #[inline(always)]
    fn live_actives(&self, state: &State, player: Player) -> impl Iterator<Item = Packed> {
        // Player 1's is the first, and gives way to player 0's.
        let mut opponent = (player > 0 && self.players > 1).then_some(state.head.avatar);
        self.actives(state)
            .map(move |(sprite, _)| opponent.take().unwrap_or(sprite))
            .filter(is_alive)
    }

    /// The avatar of `player`, dead or alive, and words that begin with the rest of its record.
    #[inline(always)]
    fn avatar<'s>(&self, state: &'s State, player: Player) -> (Packed, &'s [u64]) {
        let second = (player > 0 && self.players > 1)
            .then(|| self.actives(state).next())
            .flatten();
        second.unwrap_or_else(|| (state.head.avatar, self.layout.records(state)))
    }

    /// The resources of which an `inventory` holds any.
    pub fn holdings(&self, inventory: &[u64]) -> impl Iterator<Item = (KindId, i32)> {
        let amounts = inventory.iter().map(|&word| word as i32);
        let all = self.resources.iter().copied().zip(amounts);
        all.filter(|&(_, amount)| amount != 0)
    }

    /// The health of a player's live avatar, and the resources of which it holds any.
    #[inline(always)]
    pub fn belongings(
        &self,
        state: &State,
        player: Player,
    ) -> (i32, impl Iterator<Item = (KindId, i32)>) {
        let (avatar, words) = self.avatar(state, player);
        let info = self.info(avatar.kind());
        let (health, inventory) = match is_alive(&avatar) {
            true => info.shape.health_and_inventory(words),
            false => (Some(0), &[][..]),
        };
        (
            health.unwrap_or(info.settings.health),
            self.holdings(inventory),
        )
    }

    /// Who chooses an action next.
    #[inline]
    pub fn turn(&self, state: &State) -> Player {
        usize::from(self.players > 1 && self.layout.globals(state).pending.is_some())
    }

    /// Those of the present type of a player's avatar, without `NIL`.
    #[inline]
    pub fn actions(&self, state: &State, player: Player) -> &'static [Action] {
        let avatar = if player == 0 {
            state.head.avatar
        } else {
            self.avatar(state, player).0
        };
        let controls = self.info(avatar.kind()).settings.controls;
        controls.map_or(&[], |controls| controls.actions)
    }

    #[inline(always)]
    pub fn glance(&self, state: &State, viewer: Player, glance: &mut Glance) {
        glance.avatar = self.seen_avatar(state, viewer);
        let hash = |sprite: Packed| self.info(sprite.kind()).layout_hash(sprite, viewer);
        let asleep = match viewer > 0 && self.hides_unequally {
            true => self.sleepers(state).map(hash).fold(0, u64::wrapping_add),
            false => state.head.layout_hash,
        };
        let actives = self.live_actives(state, viewer);
        glance.layout = actives.map(hash).fold(asleep, u64::wrapping_add);
        let (health, holdings) = self.belongings(state, viewer);
        glance.health = health;
        glance.resources = holdings.fold(0, |total, (_, amount)| total.saturating_add(amount));
    }

    pub fn view(&self, state: &State, viewer: Player, view: &mut GridView) {
        view.reset(self.grid.width, self.grid.height);
        (view.cell_size, view.kinds) = (self.grid.block as u16, self.names.len() as u16);
        view.avatar = self.seen_avatar(state, viewer);
        let (health, holdings) = self.belongings(state, viewer);
        view.health = health;
        view.health_limit = self
            .info(self.avatar(state, viewer).0.kind())
            .settings
            .health_limit;
        view.resources
            .extend(holdings.map(|(kind, amount)| (kind.into(), amount)));
        self.events(state, &mut view.events);
        for &(immobile, object) in &self.immobiles.visible[viewer] {
            if state.has(&immobile) {
                view.add(object);
            }
        }
        let mobiles = self
            .layout
            .movable(state)
            .chain(self.live_actives(state, viewer));
        mobiles.for_each(|sprite| {
            let info = self.info(sprite.kind());
            if !info.settings.is_hidden[viewer] {
                let (cell, offset) = self.cell_and_offset(sprite.point());
                let mut object = Object::new(cell, sprite.kind().into(), info.category(sprite));
                object.offset = offset;
                view.add(object);
            }
        });
    }

    pub fn events(&self, state: &State, events: &mut Vec<Event>) {
        events.clear();
        events.extend(state.collisions().map(|it| {
            Event::new(
                it.own.into(),
                it.other.into(),
                it.by_shot,
                self.grid.cell_of(it.at),
            )
        }));
    }

    #[inline(always)]
    fn seen_avatar(&self, state: &State, player: Player) -> Option<Avatar> {
        let sprite = Some(self.avatar(state, player).0).filter(is_alive)?;
        let (cell, offset) = self.cell_and_offset(sprite.point());
        let mut avatar = Avatar::new(cell, sprite.kind().into());
        avatar.facing = sprite.facing().direction();
        (avatar.offset, avatar.between_cells) = (offset, offset != (0, 0));
        Some(avatar)
    }

    #[inline]
    fn cell_and_offset(&self, point: Point) -> (Cell, (u16, u16)) {
        let cell = self.grid.cell_of(point);
        let corner = self.grid.corner_of(cell);
        (
            cell,
            ((point.x - corner.x) as u16, (point.y - corner.y) as u16),
        )
    }
}

#[inline]
fn is_alive(sprite: &Packed) -> bool {
    !sprite.has(Flags::DISABLED)
}
