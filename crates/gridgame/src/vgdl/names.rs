//! The words of GVGAI's VGDL, so that what is not supported can be told from a misspelling.

use crate::Error;
use crate::error::{Place, quoted};

/// Words with white space between them.
pub(super) type Words = &'static str;

/// The words of one sort that GVGAI has and the engine does not.
#[derive(Clone, Copy)]
pub(super) struct OtherWords {
    /// They belong to continuous physics.
    pub continuous: Words,
    /// No single-player grid game of GVGAI's uses them.
    pub unused: Words,
}

pub(super) const OTHER_CLASSES: OtherWords = OtherWords {
    continuous: "AimedAvatar BirdAvatar CarAvatar LanderAvatar PlatformerAvatar RandomInertial \
        SpaceshipAvatar Walker WalkerJumper WizardAvatar",
    unused: "ErraticMissile ResourcePack ShootOnlyAvatar SpriteProducer",
};

pub(super) const OTHER_EFFECTS: OtherWords = OtherWords {
    continuous: "bounceDirection killIfFast killIfNotUpright killIfSlow wallBounce wallReverse \
        wallStop waterPhysics",
    unused: "decreaseSpeedToAll halfSpeed increaseSpeedToAll removeScore spawnIfCounterSubTypes \
        updateSpawnType",
};

pub(super) const OTHER_TERMINATIONS: OtherWords = OtherWords {
    continuous: "",
    unused: "StopCounter",
};

/// GVGAI's games use these effects, but GVGAI has no code for them and stops reading there.
pub(super) const ABANDONED_EFFECTS: Words = "killIfScoreNegative";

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
    later: "",
};

pub(super) const SPRITE_SETTINGS: UnreadSettings = UnreadSettings {
    cosmetic: "autotiling draw_arrow frameRate orientedImg randomtiling shrinkfactor solid",
    later: "friction gravity hMult isFirstTick is_avatar is_from_avatar is_npc is_oriented \
        is_resource is_static jump_strength lastmove mass max_speed only_active resource_name \
        stationary wMult",
};

pub(super) const EFFECT_SETTINGS: UnreadSettings = UnreadSettings {
    cosmetic: "",
    later: "applyScore count countElse counter counterElse enabled inBatch",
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
    others: OtherWords,
) -> Result<T, Error> {
    let mut known = supported.iter();
    if let Some(&(_, found)) = known.find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        return Ok(found);
    }
    let the_word = format!("the {what} {}", quoted(name));
    Err(if contains(others.continuous, name) {
        place.unsupported(format!("continuous physics, which {the_word} needs,"))
    } else if contains(others.unused, name) {
        place.unsupported(the_word)
    } else {
        let others = [others.continuous, others.unused].map(str::split_whitespace);
        let known = supported.iter().map(|&(known, _)| known);
        place.unknown(what, name, known.chain(others.into_iter().flatten()))
    })
}
