//! Random games that draw on every sprite class and effect. Nothing says how they should play, but
//! every promise about states must hold in them.

use proptest::prelude::*;
use proptest::sample::select;

/// In these, `T` stands for a type that can be made, `N` for any name, and `A` for an avatar type.
const CLASSES: &str = "Immovable; Passive; Passive; Missile; Conveyor; Portal stype=T; RandomMissile; \
    Flicker limit=4; OrientedFlicker limit=7; Spreader stype=T spreadprob=0.2; RandomNPC cons=2; \
    Chaser stype=N maxDistance=25; Fleeing stype=N; LOSChaser stype=N; PathChaser stype=N; \
    AlternateChaser stype1=N; PathAltChaser stype1=N randomTarget=True; \
    RandomPathAltChaser stype1=N epsilon=0.2; SpawnPoint stype=T prob=0.2 total=2; \
    Bomber stype=T prob=0.1; RandomBomber stype=T prob=0.1; \
    BomberRandomMissile stypeMissile=T,t0 prob=0.1; SpawnPointMultiSprite stypes=T,t1 prob=0.05";
const AVATARS: &str = "MovingAvatar; OrientedAvatar; ShootAvatar stype=T; MissileAvatar; \
    ShootAvatar stype=T,t0 ammo=gem; FlakAvatar stype=T ammo=gem ammoCost=2; OngoingAvatar; \
    OngoingShootAvatar stype=T; OngoingTurningAvatar spawnBehind=T; VerticalAvatar; NullAvatar";
const SETTINGS: &str = "; ; ; orientation=UP; orientation=NONE; speed=0; speed=2; speed=0.3; \
    speed=0.01; cooldown=3; singleton=True; rotateInPlace=True; timeToLive=5; healthPoints=2; hidden=True";
const RULES: &str = "N N > stepBack; N N > stepBack pixelPerfect=True; N EOS > stepBack; \
    N N > undoAll notStype=T; N N > bounceForward; N avatar > bounceForward; N N > pullWithIt; \
    N N > attractGaze align=True; N N > align; N N > reverseDirection; N EOS > flipDirection; \
    N EOS > turnAround; N EOS > wrapAround; N N > teleportToExit; \
    N N > setSpeedForAll stype=N value=0.5; N N > killSprite; N N > killBoth; N N > killAll stype=T; \
    N N > killIfHasLess resource=gem; N N > killIfOtherHasMore resource=gem limit=1 subtract=True; \
    N N > killIfFrontal; N N > killIfFromAbove; N N > killIfAlive; N N > spawn stype=T prob=0.05; \
    N avatar > spawnBehind stype=T; N avatar > spawnLeft stype=A prob=0.05; \
    N N > spawnIfHasMore stype=T resource=gem limit=1 spend=1; N N > transformTo stype=T killSecond=True; \
    avatar N > transformTo stype=A forceOrientation=True; N TIME > transformTo stype=T timer=4 repeating=True; \
    A N > transformIfCount stype=A stypeCount=N geq=2; N N > transformToRandomChild stype=group; \
    N avatar > transformToSingleton stype=T stype_other=wall takeOrientation=True; \
    avatar N > addTimer timer=3 ftype=transformToAll stype=a0 stypeTo=a1; \
    avatar N > transformToAll stype=t0 stypeTo=t2; N N > changeResource resource=gem; \
    gem N > collectResource; N N > addHealthPoints; N N > subtractHealthPoints; \
    N N > shieldFrom stype=N ftype=stepBack";

const MADE: &[&str] = &["t0", "t1", "t2", "t3", "wall", "gem", "group"];
const NAMES: &[&str] = &[
    "avatar", "avatar", "a0", "a1", "group", "t0", "t1", "t2", "t3", "wall", "gem",
];

fn one_of(list: &'static str) -> impl Strategy<Value = String> {
    let names = (
        select(MADE),
        select(NAMES),
        select(NAMES),
        select(&["a0", "a1"][..]),
    );
    (select(list.split(';').collect::<Vec<_>>()), names).prop_map(
        |(text, (made, first, second, avatar))| {
            let mut names = [first, second].into_iter().cycle();
            let words = text.split_inclusive([' ', '=', ',']).map(|word| {
                let name = match word.trim_end_matches([' ', ',']) {
                    "T" => made,
                    "A" => avatar,
                    "N" => names.next().unwrap(),
                    _ => return word.into(),
                };
                format!("{name}{}", &word[1..])
            });
            words.collect()
        },
    )
}

fn kind(classes: &'static str) -> impl Strategy<Value = String> {
    (one_of(classes), one_of(SETTINGS), one_of(SETTINGS))
        .prop_map(|(a, b, c)| format!("{a} {b} {c}"))
}

/// A game and a level.
pub fn games() -> impl Strategy<Value = (String, String)> {
    let row = prop::collection::vec(select(&b"......w0123gp"[..]), 5);
    (
        [kind(AVATARS), kind(AVATARS)],
        [kind(CLASSES), kind(CLASSES), kind(CLASSES)],
        prop::collection::vec(one_of(RULES), 1..12),
        prop::collection::vec(row, 4),
    )
        .prop_map(|([a0, a1], [group, t2, t3], rules, mut rows)| {
            rows[1][2] = b'A';
            let game = format!(
                "BasicGame square_size=10 obs=wall\nSpriteSet\n avatar >\n  a0 > {a0}\n  a1 > {a1}\n \
                 group > {group}\n  t0 >\n  t1 > orientation=LEFT\n t2 > {t2}\n t3 > {t3}\n gem > Resource\n\
                 LevelMapping\n . >\n A > a0\n 0 > t0\n 1 > t1 t2\n 2 > t2\n 3 > t3\n g > gem\n p > group\n\
                 InteractionSet\n{}",
                rules.join(" scoreChange=1\n")
            );
            (game, String::from_utf8(rows.join(&b'\n')).unwrap())
        })
}
