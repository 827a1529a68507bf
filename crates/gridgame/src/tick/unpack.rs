//! Turns a state's active sprites, and those that touch something, into bodies.

use super::Tick;
use super::workspace::Workspace;
use crate::compile::TypeInfo;
use crate::sprite::{Body, Clocks, Flags, Origin, Packed};

impl Tick<'_> {
    /// Other sprites follow when something meets them.
    #[inline(always)]
    pub(super) fn unpack(&mut self) {
        let world = self.world;
        let (space, mut words) = (&mut *self.space, world.layout.records(self.state));
        let (avatar, sleepers) = (self.state.head.avatar, self.sleepers);
        space.unpack_active(avatar, &mut words, sleepers, world.info(avatar.kind()));
        if world.players > 1 {
            let second = Packed(words[0]);
            words = &words[1..];
            space.unpack_active(second, &mut words, sleepers, world.info(second.kind()));
        }
        while let Some(&word) = words.first() {
            let info = world.info(Packed(word).kind());
            space.unpack_run(&mut words, sleepers, info);
        }
        space.unpacked = space.bodies.len();
        self.listed = space.unpacked;
        // An avatar that is steered is younger than any that it replaced.
        let first_free = sleepers + space.unpacked as u32;
        if world.players > 1 {
            self.list_two_avatars(first_free);
        } else {
            space.bodies[0].serial = first_free - 1;
            space.append_to_list(0..1, world.info(avatar.kind()));
        }
        if self.state.head.running_timers > 0 {
            self.space
                .running_timers
                .extend(world.layout.running_timers(self.state));
        }
        if self.state.head.fast_until == 0 {
            self.wake_the_touching();
        }
    }

    #[inline(never)]
    fn list_two_avatars(&mut self, first_free: u32) {
        let first_is_older = self.world.layout.globals(self.state).first_is_older;
        for (id, serial) in if first_is_older { [0, 1] } else { [1, 0] }
            .into_iter()
            .zip(first_free - 2..)
        {
            self.body_mut(id).serial = serial;
            self.space.append_to_list(id..id + 1, self.info_of(id));
        }
    }

    pub(super) fn wake_the_touching(&mut self) {
        let (world, mut from) = (self.world, 0);
        while let Some(offset) = world.layout.movable_words(self.state)[from..]
            .iter()
            .position(|&word| Packed(word).has(Flags::TOUCHING))
        {
            self.wake_movable(from + offset);
            from += offset + 1;
        }
        for &pair in &world.immobiles.touching {
            if pair
                .iter()
                .all(|&it| self.state.has(&world.immobiles.all[it]))
            {
                self.wake_immobile(pair[0]);
            }
        }
    }
}

impl Workspace {
    /// Unpacks the active sprites of one type from the front of `words`. They take the serial
    /// numbers from `sleepers` on, and leave the last ones to the avatars.
    #[inline(never)]
    fn unpack_run(&mut self, words: &mut &[u64], sleepers: u32, info: &TypeInfo) {
        let (first, mut left) = (self.bodies.len(), *words);
        match (info.shape.words(), info.shape.has_clocks) {
            (0, _) => self.unpack_short::<1>(&mut left, sleepers, info),
            (1, true) => self.unpack_short::<2>(&mut left, sleepers, info),
            _ => {}
        }
        while let [word, rest @ ..] = left
            && Packed(*word).kind() == info.template.kind
        {
            left = rest;
            self.unpack_active(
                Packed(*word),
                &mut left,
                sleepers + self.bodies.len() as u32 - self.players,
                info,
            );
        }
        *words = left;
        self.runs.push(first..self.bodies.len());
        self.append_to_list(first..self.bodies.len(), info);
    }

    /// Most records are one word, or that and the clocks. This takes such ones, as far as they go.
    #[inline(always)]
    fn unpack_short<const WORDS: usize>(
        &mut self,
        words: &mut &[u64],
        sleepers: u32,
        info: &TypeInfo,
    ) {
        let (template, records) = (&info.template, words.as_chunks::<WORDS>().0);
        let count = records
            .iter()
            .take_while(|it| Packed(it[0]).is_usual(template.kind))
            .count();
        let first = self.bodies.len() as u32;
        let first_serial = sleepers + first - self.players;
        self.bodies
            .extend(records[..count].iter().enumerate().map(|(index, record)| {
                let sprite = Packed(record[0]);
                Body {
                    at: sprite.point(),
                    last: sprite.point(),
                    facing: sprite.facing(),
                    flags: sprite.flags(),
                    clocks: Clocks::unpack(record.get(1).copied().unwrap_or(0)),
                    origin: Origin::Active,
                    serial: first_serial + index as u32,
                    next: first + index as u32 + 1,
                    ..*template
                }
            }));
        *words = &words[count * WORDS..];
    }

    #[inline(always)]
    fn unpack_active(&mut self, sprite: Packed, rest: &mut &[u64], serial: u32, info: &TypeInfo) {
        let id = self.bodies.len();
        self.add_body(info, Origin::Active, serial).unpack(sprite);
        self.bodies[id].read_rest(sprite, info.shape, rest, &mut self.extras);
    }
}
