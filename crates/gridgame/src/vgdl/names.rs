//! The words of GVGAI's VGDL, so that what is not supported can be told from a misspelling.

use crate::Error;
use crate::error::{Place, quoted};

/// Words with white space between them.
pub(super) type Words = &'static str;

pub(super) const LATER_CLASSES: Words = "\
    AimedAvatar AlternateChaser BirdAvatar Bomber BomberRandomMissile CarAvatar Chaser Conveyor \
    ErraticMissile FlakAvatar Fleeing Flicker HorizontalAvatar LOSChaser LanderAvatar NullAvatar \
    OngoingAvatar OngoingShootAvatar OngoingTurningAvatar OrientedFlicker PathAltChaser \
    PathChaser PlatformerAvatar Portal RandomAltChaser RandomBomber RandomInertial RandomMissile \
    RandomNPC RandomPathAltChaser Resource ResourcePack ShootAvatar ShootOnlyAvatar \
    SpaceshipAvatar SpawnPoint SpawnPointMultiSprite Spreader SpriteProducer VerticalAvatar \
    Walker WalkerJumper WizardAvatar";

pub(super) const LATER_EFFECTS: Words = "\
    addHealthPoints addHealthPointsToMax addTimer align bounceDirection changeResource \
    cloneSprite collectResource collectResourceIfHeld decreaseSpeedToAll flipDirection halfSpeed \
    increaseSpeedToAll killAll killIfAlive killIfFast killIfFromAbove killIfFrontal \
    killIfHasLess killIfHasMore killIfNotFrontal killIfNotUpright killIfOtherHasMore killIfSlow \
    pullWithIt removeScore reverseDirection setSpeedForAll shieldFrom spawn spawnAbove \
    spawnBehind spawnBelow spawnIfCounterSubTypes spawnIfHasLess spawnIfHasMore spawnLeft \
    spawnRight subtractHealthPoints teleportToExit transformIfCount transformToAll \
    transformToRandomChild transformToSingleton turnAround updateSpawnType wallBounce \
    wallReverse wallStop waterPhysics wrapAround";

pub(super) const LATER_TERMINATIONS: Words = "MultiSpriteCounterSubTypes StopCounter";

/// The settings of one section that the engine does not read.
#[derive(Clone, Copy)]
pub(super) struct UnreadSettings {
    /// They concern only the screen or the keyboard.
    pub cosmetic: Words,
    /// They would change play.
    pub later: Words,
}

pub(super) const GAME_SETTINGS: UnreadSettings = UnreadSettings {
    cosmetic: "key_handler",
    later: "obs",
};

pub(super) const SPRITE_SETTINGS: UnreadSettings = UnreadSettings {
    cosmetic: "autotiling color draw_arrow frameRate img invisible orientedImg randomtiling \
        shrinkfactor solid",
    later: "friction gravity hMult healthPoints isFirstTick is_avatar is_from_avatar is_npc \
        is_oriented is_resource is_static jump_strength lastmove limitHealthPoints mass \
        maxHealthPoints max_speed only_active stationary timeToLive wMult",
};

pub(super) const EFFECT_SETTINGS: UnreadSettings = UnreadSettings {
    cosmetic: "",
    later: "applyScore count countElse counter counterElse enabled inBatch notStype",
};

pub(super) const TERMINATION_SETTINGS: UnreadSettings = UnreadSettings {
    cosmetic: "",
    later: "canEnd compare count_score limits use_counter",
};

pub(super) fn contains(words: Words, name: &str) -> bool {
    words
        .split_whitespace()
        .any(|word| word.eq_ignore_ascii_case(name))
}

/// Looks `name` up among the `supported` names of a `what`, in any letter case.
pub(super) fn find<T: Copy>(
    place: Place<'_>,
    what: &str,
    name: &str,
    supported: &[(&'static str, T)],
    later: Words,
) -> Result<T, Error> {
    match supported
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
    {
        Some(&(_, found)) => Ok(found),
        None if contains(later, name) => {
            Err(place.unsupported(format!("the {what} {}", quoted(name))))
        }
        None => {
            let known = supported
                .iter()
                .map(|&(known, _)| known)
                .chain(later.split_whitespace());
            Err(place.unknown(what, name, known))
        }
    }
}
