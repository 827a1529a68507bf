//! What meeting each type of object does, learned from the events of simulated steps.

use search_core::Status;
use search_core::grid::{Category, GridView};

use super::transition::Transition;

/// Rewards, in points of score.
pub(super) const MOST_POINTS_A_STEP: f32 = 3.0;
const RESOURCE_REWARD: f32 = 0.5;
const HEALTH_REWARD: f32 = 0.5;
const DISCOVERY_REWARD: f32 = 0.4;
/// Older meetings fade, because what a type does can change.
const MEETINGS_REMEMBERED: f32 = 30.0;
/// A type of which there are at most this many may be a door that waits for something.
pub(super) const RARE: u32 = 4;

/// The means over the last meetings with one type.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Meetings {
    pub count: f32,
    pub gain: f32,
    pub wins: f32,
    pub deaths: f32,
    pub stops: f32,
    /// Whether one has really happened, since the avatar last changed.
    pub is_familiar: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TypeKnowledge {
    pub touched: Meetings,
    pub shot: Meetings,
    /// How many there are now.
    pub count: u32,
    /// How many cells further away it seems, for having been chased in vain.
    pub futility: f32,
}

#[derive(Debug, Default)]
pub(super) struct Knowledge {
    /// By avatar type, then by object type.
    kinds: Vec<Vec<TypeKnowledge>>,
    avatar: u16,
    resources: i32,
    score: f64,
}

impl Knowledge {
    /// What the present avatar knows of a type.
    pub fn of(&mut self, kind: u16) -> &mut TypeKnowledge {
        self.known_to(self.avatar, kind)
    }

    pub fn known_to(&mut self, avatar: u16, kind: u16) -> &mut TypeKnowledge {
        grown_to(grown_to(&mut self.kinds, avatar), kind)
    }

    /// What the present avatar has learned of each type that it has met, in words.
    pub fn describe(&self) -> Vec<(usize, String)> {
        let known = self.kinds.get(usize::from(self.avatar));
        let described = known.into_iter().flatten().map(|kind| {
            let parts = [("touched", &kind.touched), ("shot", &kind.shot)];
            let met = parts.iter().filter(|(_, meetings)| meetings.count > 0.0);
            let texts = met.map(|(how, meetings)| format!("{how}: {}", meetings.describe()));
            texts.collect::<Vec<_>>().join("; ")
        });
        let numbered = described.enumerate();
        numbered.filter(|(_, text)| !text.is_empty()).collect()
    }

    /// Takes in the real state.
    pub fn see(&mut self, view: &GridView, score: f64) {
        let resources = view
            .resources
            .iter()
            .fold(0, |sum: i32, it| sum.saturating_add(it.1));
        let has_gained = resources > self.resources || score > self.score;
        for event in &view.events {
            let kind = self.of(event.other);
            if event.by_shot {
                &mut kind.shot
            } else {
                &mut kind.touched
            }
            .is_familiar = true;
            if has_gained {
                kind.futility = 0.0;
            }
        }
        self.avatar = view.avatar.map_or(self.avatar, |avatar| avatar.kind);
        for kind in grown_to(&mut self.kinds, self.avatar) {
            if has_gained && kind.count <= RARE && !kind.touched.is_deadly() {
                kind.touched.is_familiar = false;
                kind.futility *= 0.5;
            }
            kind.futility *= 0.998;
            kind.count = 0;
        }
        for object in view.objects() {
            let kind = self.of(object.kind);
            kind.count += 1;
            // Meeting a thing that no rule speaks of makes no event.
            kind.touched.is_familiar |= object.category == Category::FromAvatar
                || view
                    .avatar
                    .is_some_and(|avatar| avatar.cell == object.cell && !avatar.between_cells);
        }
        (self.resources, self.score) = (resources, score);
    }

    /// Learns from a simulated step, and returns its reward, the end of the game aside.
    pub fn learn(&mut self, transition: &mut Transition) -> f32 {
        let (before, after) = (transition.before, transition.after);
        let mut gain = transition
            .points
            .clamp(-MOST_POINTS_A_STEP, MOST_POINTS_A_STEP);
        if after.avatar.is_some() {
            gain += RESOURCE_REWARD * f32::from(after.resources > before.resources);
            let health =
                (after.health as f32 - before.health as f32) / (before.health as f32).max(1.0);
            gain += HEALTH_REWARD * (10.0 * health).clamp(-4.0, 1.0);
        }
        let (avatar, is_stopped) = (
            before.avatar.map_or(self.avatar, |it| it.kind),
            transition.is_stopped(),
        );
        let mut is_new = false;
        for event in &transition.events {
            let kind = self.known_to(avatar, event.other);
            let meetings = if event.by_shot {
                &mut kind.shot
            } else {
                &mut kind.touched
            };
            meetings.count = (meetings.count + 1.0).min(MEETINGS_REMEMBERED);
            let weight = meetings.count.recip();
            for (mean, value) in [
                (&mut meetings.gain, gain),
                (
                    &mut meetings.wins,
                    f32::from(transition.status == Status::Won),
                ),
                (
                    &mut meetings.deaths,
                    f32::from(transition.status == Status::Lost),
                ),
                (&mut meetings.stops, f32::from(is_stopped)),
            ] {
                *mean += (value - *mean) * weight;
            }
            is_new |= !meetings.is_familiar && gain >= 0.0;
        }
        let discovers = is_new && !transition.has_discovered;
        transition.has_discovered |= is_new;
        gain + DISCOVERY_REWARD * f32::from(discovers)
    }
}

impl Meetings {
    fn describe(&self) -> &'static str {
        match () {
            _ if self.wins > 0.1 => "wins",
            _ if self.is_deadly() => "loses",
            _ if self.pays() => "pays",
            _ if self.gain < -0.3 => "costs",
            _ if self.stops > 0.6 => "blocks",
            _ => "does nothing known",
        }
    }

    pub fn is_deadly(&self) -> bool {
        self.deaths > 0.4
    }

    pub fn pays(&self) -> bool {
        self.gain > 0.1 && !self.is_deadly()
    }
}

fn grown_to<T: Default>(list: &mut Vec<T>, index: u16) -> &mut T {
    let index = usize::from(index);
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}
