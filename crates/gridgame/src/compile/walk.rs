//! The tables of the fast path: what the fixed sprites of each cell do to an avatar that steps in.

use search_core::grid::Action;

use super::{Immobiles, Pairing, Pairs, TypeInfo};
use crate::sprite::Stride;
use crate::vgdl::{Change, Description, Gait, Interaction, KindId, KindSet};

/// With more entries than this in all, a level does without the tables.
const MAX_PASSAGES: usize = 1 << 20;

/// What an interaction's first effect does, if the fast path knows it and it earns nothing.
#[derive(Clone, Copy, Debug)]
pub enum Shortcut {
    StepsBack,
    UndoesAllBut(KindSet),
    Pushes,
    None,
}

impl Shortcut {
    pub fn of(interaction: &Interaction) -> Self {
        let effect = &interaction.effects[0];
        match effect.changes[..] {
            _ if effect.has_rewards => Self::None,
            [Change::StepsBack] => Self::StepsBack,
            [Change::UndoesAllBut(spared)] => Self::UndoesAllBut(spared),
            [Change::FollowsSecond] => Self::Pushes,
            _ => Self::None,
        }
    }

    /// Whether it takes back the step by which an `avatar` met a sprite under `pairing`.
    #[inline]
    pub fn puts_back(&self, avatar: &TypeInfo, pairing: Pairing) -> bool {
        match self {
            Self::StepsBack => pairing.a_is_first,
            Self::UndoesAllBut(spared) => {
                avatar.is_updated && !spared.contains(avatar.template.kind)
            }
            Self::Pushes | Self::None => false,
        }
    }
}

/// What the fixed sprites of a cell do to an avatar that steps in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passage {
    /// The first effect to run is with an immobile sprite of this type, and puts it back for no score.
    pub shut_by: Option<KindId>,
    pub is_eventful: bool,
}

/// How an avatar of one type gets about.
#[derive(Debug, Default)]
pub struct WalkTable {
    /// A bit for each action that it has.
    actions: u8,
    pub turns_first: bool,
    pub faces_its_way: bool,
    /// One for each cell, if it walks cell by cell. Otherwise none.
    pub passages: Vec<Passage>,
}

impl WalkTable {
    pub fn new(rules: &Description, info: &TypeInfo, pairs: &Pairs, immobiles: &Immobiles) -> Self {
        let Some(controls) = info.settings.controls else {
            return Self::default();
        };
        let (kind, stride) = (info.template.kind, info.template.stride);
        let passage = |cell: usize| {
            let immobiles = immobiles.all[immobiles.in_cell(cell)].iter();
            let fixed = immobiles
                .filter(|it| it.life_bit.is_none())
                .map(|it| it.sprite.kind());
            let met = fixed.filter_map(|other| Some((pairs.between(kind, other).first()?, other)));
            let Some((&first, other)) = met.min_by_key(|(it, _)| it.order()) else {
                return Passage::default();
            };
            let shortcut = Shortcut::of(&rules.interactions[usize::from(first.interaction)]);
            Passage {
                shut_by: Some(other),
                is_eventful: !shortcut.puts_back(info, first),
            }
        };
        let walks = matches!(controls.gait, Gait::Walks | Gait::WalksAndFaces);
        let by_cells = !info.changes_speed && [Stride::NONE, Stride(info.block)].contains(&stride);
        let avatar_kinds = rules.kinds.all().iter().filter(|it| it.is_avatar()).count();
        let cells = if walks && by_cells && avatar_kinds * immobiles.cells() <= MAX_PASSAGES {
            immobiles.cells()
        } else {
            0
        };
        Self {
            actions: controls
                .actions
                .iter()
                .map(|&action| 1 << action as u8)
                .sum(),
            turns_first: info.settings.turns_before_moving,
            faces_its_way: controls.gait == Gait::WalksAndFaces,
            passages: (0..cells).map(passage).collect(),
        }
    }

    #[inline]
    pub fn has(&self, action: Action) -> bool {
        self.actions >> action as u8 & 1 == 1
    }
}
