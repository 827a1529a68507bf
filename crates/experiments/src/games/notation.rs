//! A game's actions as names and numbers, and its states as features.

use std::sync::{Arc, OnceLock};

use search_core::{Budget, Player};

use super::kind::{Encoding, Kind, Playable};
use crate::Error;
use crate::agents::{AgentSpec, Guarded, Settings};

/// How a level's actions are named and its states observed. With it, one agent for all games can
/// use the same features as an [`AnyPlaythrough`](super::AnyPlaythrough).
pub struct Notation<G: Playable> {
    pub(super) game: Arc<G>,
    pub(super) kind: Arc<Kind<G>>,
    /// With the name of each action. Worked out when it is first needed.
    encoding: Arc<OnceLock<(Encoding<G>, Vec<String>)>>,
}

impl<G: Playable> Notation<G> {
    pub(super) fn new(game: Arc<G>, kind: Arc<Kind<G>>) -> Self {
        Self {
            game,
            kind,
            encoding: Arc::default(),
        }
    }

    /// The notation of the level that an agent is being made for. There is none if the agent is
    /// made by [`AgentSpec::build`].
    pub fn of(settings: &Settings) -> Option<Self> {
        settings.notation.as_ref()?.downcast_ref().cloned()
    }

    /// The name of an action, as people type it and results list it.
    pub fn action_name(&self, action: G::Action) -> String {
        (self.kind.action_name)(action)
    }

    /// Every action that may ever be legal. An action's number is its index.
    pub fn actions(&self) -> &[G::Action] {
        &self.encoding().0.actions
    }

    /// The dimensions of what [`observe`](Self::observe) writes, outermost first.
    pub fn observation_shape(&self) -> Vec<usize> {
        self.encoding().0.shape.clone()
    }

    /// Overwrites `out` with what `seat` sees of `state`.
    pub fn observe(&self, state: &G::State, seat: Player, out: &mut Vec<f32>) {
        out.clear();
        (self.encoding().0.features)(&self.game, state, seat, out);
    }

    pub(super) fn action_names(&self) -> &[String] {
        &self.encoding().1
    }

    /// A new agent for this level.
    pub(crate) fn agent(&self, spec: &AgentSpec, budget: Budget) -> Result<Guarded<G>, Error> {
        spec.check(&self.kind.offer, &*self.game)?;
        Guarded::new(|| spec.build_with(budget, Some(Arc::new(self.clone()))))
    }

    fn encoding(&self) -> &(Encoding<G>, Vec<String>) {
        self.encoding.get_or_init(|| {
            let encoding = match &self.kind.encoding {
                Some(encode) => encode(&self.game),
                None => Encoding {
                    actions: Vec::new(),
                    shape: vec![0],
                    features: |_, _, _, _| {},
                },
            };
            let names = encoding
                .actions
                .iter()
                .copied()
                .map(self.kind.action_name)
                .collect();
            (encoding, names)
        })
    }
}

impl<G: Playable> Clone for Notation<G> {
    fn clone(&self) -> Self {
        Self {
            game: self.game.clone(),
            kind: self.kind.clone(),
            encoding: self.encoding.clone(),
        }
    }
}
