//! The parts of the planner that an ablation can leave out.

/// A part of the planner for pushing puzzles, for [`FloodMacros::without`](crate::FloodMacros::without).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PushPart {
    /// All of it.
    Planner,
    /// Macros that take a box any distance. Without them a macro is one push.
    LongMacros,
    /// The matching of boxes to goals. Without it each box counts its nearest goal.
    Matching,
    /// The order in which goals are filled.
    PackingOrder,
    /// Dead ends that are proven on the boxes around a closed region.
    Corrals,
    /// The feature that counts boxes in each other's way.
    Blocking,
    /// The searches over features.
    FeatureSearch,
    /// The searches that are greedy for the least distance.
    GreedySearch,
    /// The searches that pull boxes back from the goals.
    BackwardSearch,
}

impl PushPart {
    /// Every part.
    pub const ALL: &[Self] = &[
        Self::Planner,
        Self::LongMacros,
        Self::Matching,
        Self::PackingOrder,
        Self::Corrals,
        Self::Blocking,
        Self::FeatureSearch,
        Self::GreedySearch,
        Self::BackwardSearch,
    ];
}

/// A set of parts. The default has all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Parts {
    missing: u16,
}

impl Parts {
    pub fn remove(&mut self, part: PushPart) {
        self.missing |= 1 << part as u16;
    }

    #[inline]
    pub fn has(self, part: PushPart) -> bool {
        self.missing >> part as u16 & 1 == 0
    }
}
