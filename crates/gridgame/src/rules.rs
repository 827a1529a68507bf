//! A game description, read and ready for its levels.

use crate::tick::Logic;
use crate::vgdl::Description;
use crate::{Error, Parameter, ParameterChoice, Source, Warning};

/// A VGDL game without a level. [`GridGame::new`](crate::GridGame::new) adds one.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) description: Description,
    pub(crate) logic: Logic,
}

impl Rules {
    /// Reads a game description. Of a game space, it gives the game that seed 0 chooses.
    ///
    /// # Errors
    /// The first fault: it is not VGDL, or uses a word that GVGAI lacks.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        Self::parse_with(source, &ParameterChoice::default()).map_err(|mut all| all.swap_remove(0))
    }

    /// Reads a game description, with a `choice` of its parameters if it is a game space.
    ///
    /// ```
    /// use gridgame::{ParameterChoice, Rules, Source};
    ///
    /// let space = Source::new("space.txt", "
    /// GameSpace
    ///     SpriteSet
    ///         rock > Missile speed=PACE
    ///     ParameterSet
    ///         PACE > values=0.1:0.1:1.0
    /// ");
    /// let rules = Rules::parse_with(&space, &ParameterChoice::seeded(7).set("PACE", 0.5)).unwrap();
    /// assert_eq!(rules.parameters()[0].value, "0.5");
    /// ```
    ///
    /// # Errors
    /// One for each faulty line, in the order of the lines: at least one, and at most 100.
    pub fn parse_with(source: &Source, choice: &ParameterChoice) -> Result<Self, Vec<Error>> {
        let mut logic = Logic::default();
        let description = Description::read(source, choice, &mut logic)?;
        Ok(Self { description, logic })
    }

    /// Likely mistakes that do not stop the game from being played.
    pub fn warnings(&self) -> &[Warning] {
        &self.description.warnings
    }

    /// The number of players: 1 or 2.
    pub fn players(&self) -> usize {
        self.description.players
    }

    /// The parameters of a game space, with their values in this game. Other games have none.
    pub fn parameters(&self) -> &[Parameter] {
        &self.description.parameters
    }

    /// The names of the sprite types, in the order of the numbers by which agents know them.
    pub fn type_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.description
            .kinds
            .all()
            .iter()
            .map(|kind| kind.name.as_str())
    }
}
