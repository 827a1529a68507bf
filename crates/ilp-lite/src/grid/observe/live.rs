//! The real game, as a player meets it: it can be looked at and played on, and that is all.

use search_core::grid::{Action, GridView};
use search_core::{Game, Observe, Playthrough};

use super::history::{History, Tick};
use crate::grid::frame::{Frame, GameError};

pub struct LiveGame<'g, G: Game> {
    play: Playthrough<G, &'g G>,
    view: GridView,
    actions: Vec<Action>,
    pub frame: Frame,
    pub history: History,
}

impl<'g, G: Game<Action = Action> + Observe<GridView>> LiveGame<'g, G> {
    pub fn start(game: &'g G, seed: u64) -> Result<Self, GameError> {
        if game.players() != 1 {
            return Err(GameError::Players(game.players()));
        }
        let play = Playthrough::with_owner(game, seed);
        let (mut view, mut actions) = Default::default();
        let frame = look(&play, &mut view, &mut actions)?;
        let history = History::new(frame.clone());
        Ok(Self {
            play,
            view,
            actions,
            frame,
            history,
        })
    }

    pub fn is_over(&self) -> bool {
        self.frame.readout.status.is_over()
    }

    /// The actions that are on offer.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub fn allows(&self, action: Action) -> bool {
        self.play.game().allows(self.play.state(), action)
    }

    /// Plays `action`, and returns the frame from before it.
    pub fn step(&mut self, action: Action) -> Result<Frame, GameError> {
        let foul = GameError::Foul(self.history.ticks() + 1);
        self.play.step(action).map_err(|_| foul)?;
        let after = look(&self.play, &mut self.view, &mut self.actions)?;
        after.check_types(self.frame.categories.len())?;
        if after.grid != self.frame.grid {
            return Err(GameError::Resized);
        }
        self.history.push(Tick {
            before: &self.frame,
            action,
            after: &after,
        });
        Ok(std::mem::replace(&mut self.frame, after))
    }
}

fn look<G: Game<Action = Action> + Observe<GridView>>(
    play: &Playthrough<G, &G>,
    view: &mut GridView,
    actions: &mut Vec<Action>,
) -> Result<Frame, GameError> {
    play.observe(0, view);
    play.actions(actions);
    let ticks_left = play.game().ticks_left(play.state());
    Frame::new(view, actions, (play.score(0), play.status(0)), ticks_left)
}

impl History {
    /// What is seen when `actions` are played in `game` with its dice at `seed`. Actions after the
    /// end of the game are not played: [`ticks`](Self::ticks) tells how many were.
    ///
    /// # Errors
    /// A model cannot hold the game, or an action is a foul.
    pub fn watch<G: Game<Action = Action> + Observe<GridView>>(
        game: &G,
        seed: u64,
        actions: &[Action],
    ) -> Result<Self, GameError> {
        let mut live = LiveGame::start(game, seed)?;
        for &action in actions {
            if live.is_over() {
                break;
            }
            live.step(action)?;
        }
        Ok(live.history)
    }
}
