//! A game that can be played on and taken back.

use anyhow::Result;
use gridgame::{GridGame, JavaRandom, State};
use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::{Agent, Decision, Episode, Game, Record, Sim};

/// The positions between those that are kept are played again, so that large levels stay small.
const TICKS_BETWEEN_KEPT: usize = 32;

pub struct Timeline<'g> {
    game: &'g GridGame,
    seed: u64,
    actions: Vec<Action>,
    /// With the dice, so that an undo cannot roll them again.
    now: (State, JavaRandom),
    kept: Vec<(State, JavaRandom)>,
}

impl<'g> Timeline<'g> {
    pub fn new(game: &'g GridGame, seed: u64) -> Self {
        let start = (game.start_state().clone(), JavaRandom::seed_from_u64(seed));
        Self {
            game,
            seed,
            actions: Vec::new(),
            now: start.clone(),
            kept: vec![start],
        }
    }

    pub fn state(&self) -> &State {
        &self.now.0
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Does nothing once the game is over.
    pub fn play(&mut self, action: Action) {
        if self.state().status().is_over() {
            return;
        }
        self.game.apply(&mut self.now.0, action, &mut self.now.1);
        self.actions.push(action);
        if self.actions.len().is_multiple_of(TICKS_BETWEEN_KEPT) {
            self.kept.push(self.now.clone());
        }
    }

    /// Takes back all but the first `ticks` actions.
    pub fn rewind_to(&mut self, ticks: usize) {
        self.actions.truncate(ticks);
        let last_kept = self.actions.len() / TICKS_BETWEEN_KEPT;
        self.kept.truncate(last_kept + 1);
        self.now.clone_from(&self.kept[last_kept]);
        for action in self.actions.split_off(last_kept * TICKS_BETWEEN_KEPT) {
            self.play(action);
        }
    }

    /// The episode of an agent that plays these actions and then resigns.
    pub fn record(&self) -> Result<Record<GridGame>> {
        Ok(Episode::new(self.game)
            .seed(self.seed)
            .play(&mut Script(self.actions.iter()))?)
    }
}

struct Script<'a>(std::slice::Iter<'a, Action>);

impl Agent<GridGame> for Script<'_> {
    fn act(&mut self, _: &State, _: &mut Sim<'_, GridGame>) -> Decision<Action> {
        self.0
            .next()
            .map_or(Decision::Resign, |&action| Decision::Play(action))
    }
}

#[cfg(test)]
mod tests {
    use gridgame::{Rules, Source};

    use super::*;

    #[test]
    fn rewinding_restores_the_state_and_the_dice_of_any_tick() {
        let rules = "BasicGame\n SpriteSet\n  fly > RandomNPC\n LevelMapping\n  f > fly";
        let rules = Rules::parse(&Source::new("flies", rules)).unwrap();
        let game = GridGame::new(&rules, &Source::new("level", "Aff")).unwrap();
        let mut timeline = Timeline::new(&game, 3);
        let mut seen = Vec::new();
        for &action in Action::ALL.iter().cycle().take(100) {
            seen.push(timeline.now.clone());
            timeline.play(action);
        }
        for (tick, position) in seen.iter().enumerate().rev() {
            timeline.rewind_to(tick);
            assert_eq!((timeline.actions().len(), &timeline.now), (tick, position));
        }
    }
}
