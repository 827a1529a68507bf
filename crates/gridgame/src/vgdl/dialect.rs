//! Looks VGDL's words up, and tells another dialect's word from a misspelling.

use crate::error::{Place, quoted};
use crate::{Error, ErrorKind};

/// Words with white space between them.
pub type Words = &'static str;

/// Classes, effects, terminations and physics of py-vgdl and its EMPA fork that GVGAI lacks.
const PY_VGDL: Words = "AStarChaser AimedFlakAvatar ContinuousPhysics FrostbiteAvatar \
    GravityPhysics InertialAvatar MarioAvatar NoFrictionPhysics NoisyRotatingFlippingAvatar \
    NoveltyTermination ResourceCounter RotatingAvatar RotatingFlippingAvatar \
    ShootEverywhereAvatar WalkJumper changeScore conveySprite killIfOtherHasLess killIfTooFast \
    killSpriteOnLanding nothing slipForward stepBackIfHasLess transformToOnLanding trigger \
    triggerOnLanding windGust";

pub fn contains(words: Words, name: &str) -> bool {
    words
        .split_whitespace()
        .any(|word| word.eq_ignore_ascii_case(name))
}

/// Looks `name` up among the `known` names of a `what`, in any letter case. Gives its place among
/// them too.
pub fn find_word<'t, T: Copy + 't>(
    place: Place<'_>,
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'t (&'static str, T), IntoIter: Clone>,
) -> Result<(usize, T), Error> {
    let known = known.into_iter();
    let mut numbered = known.clone().enumerate();
    match numbered.find(|(_, (word, _))| word.eq_ignore_ascii_case(name)) {
        Some((number, &(_, found))) => Ok((number, found)),
        None if contains(PY_VGDL, name) => Err(place.error(
            ErrorKind::Unsupported,
            format!(
                "the {what} {} belongs to the dialect of py-vgdl and its EMPA fork, whose games \
                 play by other rules than GVGAI's",
                quoted(name)
            ),
        )),
        None => Err(place.unknown(what, name, known.map(|&(word, _)| word))),
    }
}
