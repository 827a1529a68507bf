//! Progress that need not score: fewer objects of a type than ever before. Simulated endings tell
//! which types have to go, and which have to stay.

use search_core::Status;
use search_core::grid::{Category, GridView};

/// In points of score, for each fall of a type's count by a factor of e.
const USUAL: f32 = 2.0;
const ENDS_IN_A_WIN: f32 = 5.0;
const ENDS_IN_A_LOSS: f32 = -3.0;
/// A type decides an ending if it was gone in this share of those seen.
const AGREEMENT: f32 = 0.9;

#[derive(Clone, Copy, Default)]
struct Kind {
    /// In the real game: how many there are, and the fewest that there have been.
    count: u32,
    fewest: u32,
    /// The simulated wins and losses in which none was left.
    gone_in: [u32; 2],
    weight: f32,
}

#[derive(Default)]
pub(super) struct Progress {
    kinds: Vec<Kind>,
    counts: Vec<u32>,
    /// The simulated wins, and the losses that the avatar outlived.
    endings: [u32; 2],
    most_resources: i32,
    /// The ticks since the real game set a record.
    pub stalled: u32,
}

impl Progress {
    fn count(&mut self, view: &GridView) {
        self.counts.clear();
        self.counts.resize(view.kinds.into(), 0);
        for object in view.objects() {
            if let Some(count) = self.counts.get_mut(usize::from(object.kind)) {
                *count += u32::from(object.category != Category::FromAvatar);
            }
        }
    }

    /// Takes in the real state.
    pub fn see(&mut self, view: &GridView, resources: i32) {
        self.count(view);
        let unseen = Kind {
            fewest: u32::MAX,
            ..Kind::default()
        };
        self.kinds.resize(self.counts.len(), unseen);
        let mut is_record = resources > self.most_resources;
        self.most_resources = self.most_resources.max(resources);
        for (kind, &count) in self.kinds.iter_mut().zip(&self.counts) {
            is_record |= count < kind.fewest;
            (kind.count, kind.fewest) = (count, count.min(kind.fewest));
            let decides = |i: usize| kind.gone_in[i] as f32 > AGREEMENT * self.endings[i] as f32;
            kind.weight = match (decides(0), decides(1)) {
                (true, _) => ENDS_IN_A_WIN,
                (_, true) => ENDS_IN_A_LOSS,
                _ => USUAL,
            };
        }
        self.stalled = if is_record { 0 } else { self.stalled + 1 };
    }

    /// Only the difference between two measures means anything.
    pub fn measure(&mut self, view: &GridView) -> f32 {
        self.count(view);
        let terms = self.kinds.iter().zip(&self.counts).map(|(kind, &count)| {
            let counted = match kind.weight == USUAL {
                true => count.min(kind.fewest),
                false => count,
            };
            -kind.weight * libm::logf(1.0 + counted as f32)
        });
        terms.sum()
    }

    /// Learns from a simulated end of the game, other than by the time limit.
    pub fn learn(&mut self, view: &GridView, status: Status) {
        let ending = match status {
            Status::Won => 0,
            Status::Lost if view.avatar.is_some() => 1,
            _ => return,
        };
        self.count(view);
        self.endings[ending] += 1;
        for (kind, &count) in self.kinds.iter_mut().zip(&self.counts) {
            kind.gone_in[ending] += u32::from(count == 0 && kind.count > 0);
        }
    }

    /// Whether the game can be lost far from the avatar.
    pub fn has_distant_losses(&self) -> bool {
        self.endings[1] > 0
    }

    /// The types that decide an ending, and how, in words.
    pub fn describe(&self) -> impl Iterator<Item = (usize, &'static str)> {
        let deciding = (self.kinds.iter().enumerate()).filter(|(_, kind)| kind.weight != USUAL);
        deciding.map(|(number, kind)| match kind.weight > 0.0 {
            true => (number, "none left: wins"),
            false => (number, "none left: loses"),
        })
    }
}
