//! A game in progress, of any type, with numbered actions and observations as numbers.

use std::any::Any;
use std::sync::Arc;

use gridgame::draw::Artist;
use search_core::{Player, Playthrough, Status, StepError};

use super::Notation;
use super::kind::{Playable, Sprites};
use crate::Error;

/// A picture of a position, from [`AnyPlaythrough::paint`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// The pixels in a row.
    pub width: usize,
    /// The rows.
    pub height: usize,
    /// Row by row, each pixel's red, green and blue.
    pub rgb: Vec<u8>,
}

struct Typed<G: Playable> {
    play: Playthrough<G, Arc<G>>,
    notation: Notation<G>,
}

/// [`Typed`] without its type. The methods are those of [`AnyPlaythrough`].
trait Erased: Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Erased>;
    fn typed(&self) -> &dyn Any;
    fn reset(&mut self, seed: u64);
    fn players(&self) -> usize;
    fn turn(&self) -> Player;
    fn is_simultaneous(&self) -> bool;
    fn pending_actions(&self) -> usize;
    fn status(&self, seat: Player) -> Status;
    fn score(&self, seat: Player) -> f64;
    fn action_names(&self) -> &[String];
    fn legal_mask(&self, mask: &mut Vec<bool>);
    fn step(&mut self, number: usize) -> Result<(), String>;
    fn step_named(&mut self, word: &str) -> Result<String, String>;
    fn observation_shape(&self) -> Vec<usize>;
    fn observe(&self, seat: Player, out: &mut Vec<f32>);
    fn show(&self, seat: Player) -> String;
    fn sprites(&self) -> Option<Result<Sprites, Error>>;
    fn remark(&self) -> Option<String>;
}

impl<G: Playable> Erased for Typed<G> {
    fn boxed_clone(&self) -> Box<dyn Erased> {
        Box::new(Self {
            play: self.play.clone(),
            notation: self.notation.clone(),
        })
    }

    fn typed(&self) -> &dyn Any {
        &self.play
    }

    fn reset(&mut self, seed: u64) {
        self.play.reset(seed);
    }

    fn players(&self) -> usize {
        self.notation.game.players()
    }

    fn turn(&self) -> Player {
        self.play.turn()
    }

    fn is_simultaneous(&self) -> bool {
        self.notation.game.is_simultaneous(self.play.state())
    }

    fn pending_actions(&self) -> usize {
        self.notation.game.pending_actions(self.play.state())
    }

    fn status(&self, seat: Player) -> Status {
        self.play.status(seat)
    }

    fn score(&self, seat: Player) -> f64 {
        self.play.score(seat)
    }

    fn action_names(&self) -> &[String] {
        self.notation.action_names()
    }

    fn legal_mask(&self, mask: &mut Vec<bool>) {
        let mut legal = Vec::new();
        self.play.actions(&mut legal);
        mask.clear();
        mask.extend(self.notation.actions().iter().map(|it| legal.contains(it)));
    }

    fn step(&mut self, number: usize) -> Result<(), String> {
        let actions = self.notation.actions();
        let Some(&action) = actions.get(number) else {
            return Err(format!(
                "there is no action {number}: the game has {} numbered actions",
                actions.len()
            ));
        };
        let name = self.notation.kind.action_name;
        self.play
            .step(action)
            .map_err(|cause| format!("action {number} ({}): {cause}", name(action)))
    }

    fn step_named(&mut self, word: &str) -> Result<String, String> {
        if self.play.is_over() {
            return Err(StepError::Over.to_string());
        }
        let action = self
            .notation
            .kind
            .parse(&self.notation.game, self.play.state(), word)?;
        self.play.step(action).map_err(|cause| cause.to_string())?;
        Ok((self.notation.kind.action_name)(action))
    }

    fn observation_shape(&self) -> Vec<usize> {
        self.notation.observation_shape()
    }

    fn observe(&self, seat: Player, out: &mut Vec<f32>) {
        self.notation.observe(self.play.state(), seat, out);
    }

    fn show(&self, seat: Player) -> String {
        self.notation
            .kind
            .picture(&self.notation.game, self.play.state(), seat)
    }

    fn sprites(&self) -> Option<Result<Sprites, Error>> {
        Some(self.notation.kind.sprites?(
            &self.notation.game,
            self.play.state(),
        ))
    }

    fn remark(&self) -> Option<String> {
        (self.notation.kind.remark)(&self.notation.game, self.play.state())
    }
}

/// A game in progress, from [`Level::playthrough`](super::Level::playthrough). It is a
/// [`Playthrough`] of any type of game, with numbered actions and observations as numbers.
///
/// A `seat` must be below [`players`](Self::players).
///
/// ```
/// let level = experiments::Gameplan::new().open("tictactoe")?.level(0)?;
/// let (mut play, mut mask) = (level.playthrough(0), Vec::new());
/// play.step(4)?;
/// play.legal_mask(&mut mask);
/// assert_eq!((play.turn(), mask[4], play.show(1).as_str()), (1, false, "1 2 3\n4 X 6\n7 8 9\n"));
/// # Ok::<(), experiments::Error>(())
/// ```
pub struct AnyPlaythrough(Box<dyn Erased>);

impl AnyPlaythrough {
    pub(super) fn new<G: Playable>(notation: &Notation<G>, seed: u64) -> Self {
        Self(Box::new(Typed {
            play: Playthrough::with_owner(notation.game.clone(), seed),
            notation: notation.clone(),
        }))
    }

    /// Starts again with the dice at `seed`.
    pub fn reset(&mut self, seed: u64) {
        self.0.reset(seed);
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.0.players()
    }

    /// Who acts next.
    pub fn turn(&self) -> Player {
        self.0.turn()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.status(0).is_over()
    }

    /// Whether this turn is part of a tick in which all players act at once.
    pub fn is_simultaneous(&self) -> bool {
        self.0.is_simultaneous()
    }

    /// How the game stands for `seat`.
    pub fn status(&self, seat: Player) -> Status {
        self.0.status(seat)
    }

    /// The points of `seat`.
    pub fn score(&self, seat: Player) -> f64 {
        self.0.score(seat)
    }

    /// The name of each action number. A game of your own has none without
    /// [`GameEntry::encoding`](super::GameEntry::encoding).
    pub fn action_names(&self) -> &[String] {
        self.0.action_names()
    }

    /// Overwrites `mask` with whether the player to move has each numbered action.
    pub fn legal_mask(&self, mask: &mut Vec<bool>) {
        self.0.legal_mask(mask);
    }

    /// Plays a numbered action for the player to move.
    ///
    /// # Errors
    /// The game is over, or does not have or allow the action. Nothing has then changed.
    pub fn step(&mut self, number: usize) -> Result<(), Error> {
        self.0.step(number).map_err(Error::Usage)
    }

    /// The dimensions of what [`observe`](Self::observe) writes, outermost first.
    pub fn observation_shape(&self) -> Vec<usize> {
        self.0.observation_shape()
    }

    /// Overwrites `out` with what `seat` sees. The repository's `docs/registry.md` has each game's layout.
    pub fn observe(&self, seat: Player, out: &mut Vec<f32>) {
        self.0.observe(seat, out);
    }

    /// What `seat` sees, as lines of text.
    pub fn show(&self, seat: Player) -> String {
        self.0.show(seat)
    }

    pub(crate) fn pending_actions(&self) -> usize {
        self.0.pending_actions()
    }

    /// Gives the action's usual name.
    pub(crate) fn step_named(&mut self, word: &str) -> Result<String, String> {
        self.0.step_named(word)
    }

    /// The playthrough itself, if the game's type is `G`.
    pub fn downcast<G: Playable>(&self) -> Option<&Playthrough<G, Arc<G>>> {
        self.0.typed().downcast_ref()
    }

    /// `None` for a game that is not drawn with tiles.
    pub(crate) fn sprites(&self) -> Result<Option<Sprites>, Error> {
        self.0.sprites().transpose()
    }

    /// The position with `tile` pixels along the side of a cell, or `None` if it is no grid game.
    ///
    /// # Errors
    /// It would have more than 4,096 pixels on a side.
    pub fn paint(&self, tile: u8) -> Result<Option<Image>, Error> {
        let Some(sprites) = self.sprites()? else {
            return Ok(None);
        };
        sprites.check_tile(tile)?;
        let mut artist = Artist::new(&sprites.game);
        let (picture, palette) = (artist.paint(&sprites.state, tile), artist.palette());
        let rgb = picture
            .pixels
            .iter()
            .flat_map(|&it| palette[usize::from(it)])
            .collect();
        Ok(Some(Image {
            width: picture.width,
            height: picture.height,
            rgb,
        }))
    }

    /// What a user should know of the position, such as that a tick met the engine's limit of work.
    pub fn remark(&self) -> Option<String> {
        self.0.remark()
    }
}

impl Clone for AnyPlaythrough {
    fn clone(&self) -> Self {
        Self(self.0.boxed_clone())
    }
}
