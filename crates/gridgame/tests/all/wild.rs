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
    BomberRandomMissile stypeMissile=T,t0 prob=0.1; SpawnPointMultiSprite stypes=T,t1 prob=0.05; \
    RandomAltChaser stype1=N,t0; PathAltChaser stype1=N,a1; ResourcePack resource_name=gem";
const AVATARS: &str = "MovingAvatar; OrientedAvatar; ShootAvatar stype=T; MissileAvatar; \
    ShootAvatar stype=T,t0 ammo=gem; FlakAvatar stype=T ammo=gem ammoCost=2; OngoingAvatar; \
    OngoingShootAvatar stype=T; OngoingTurningAvatar spawnBehind=T; VerticalAvatar; NullAvatar; \
    ShootOnlyAvatar stype=T,t0";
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
    N N > shieldFrom stype=N ftype=stepBack; N N > removeScore killSecond=True; \
    N N > updateSpawnType spawnPoint=N stype=T; N N > subtractHealthPoints stype=N; \
    N avatar > spawnIfCounterSubTypes stype=gem estype=t3 stypeCount=N limit=1 subTypesNum=1";

/// Some games also draw on these, any one of which calls for exact velocities.
const EXACT_CLASSES: &str = "Walker; Walker airsteering=True; WalkerJumper; RandomInertial";
const EXACT_AVATARS: &str = "AimedAvatar stype=T; BirdAvatar; CarAvatar; LanderAvatar; \
    SpaceshipAvatar stype=T; PlatformerAvatar; WizardAvatar stype=T";
const EXACT_SETTINGS: &str = "physicstype=CONT; physicstype=CONT gravity=1 speed=3; solid=True; \
    physicstype=CONT friction=0.1 mass=0.3 max_speed=7; stationary=True; wMult=2.5; hMult=0.5";
const EXACT_RULES: &str = "N N > wallStop; N N > wallBounce; N N > wallReverse; \
    N N > bounceDirection; N N > killIfFast; N N > killIfSlow; N N > killIfNotUpright; \
    N N > waterPhysics; N N > halfSpeed; N N > increaseSpeedToAll stype=N; N N > decreaseSpeedToAll stype=N";

const MADE: &[&str] = &["t0", "t1", "t2", "t3", "wall", "gem", "group"];
const NAMES: &[&str] = &[
    "avatar", "avatar", "a0", "a1", "group", "t0", "t1", "t2", "t3", "wall", "gem",
];

/// From the first list, or also from the second if the game `is_exact`.
fn one_of([plain, exact]: [&'static str; 2], is_exact: bool) -> impl Strategy<Value = String> {
    let more = exact.split(';').filter(|_| is_exact);
    let list: Vec<_> = plain.split(';').chain(more.clone()).chain(more).collect();
    let names = (
        select(MADE),
        select(NAMES),
        select(NAMES),
        select(&["a0", "a1"][..]),
    );
    (select(list), names).prop_map(|(text, (made, first, second, avatar))| {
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
    })
}

fn kind(classes: [&'static str; 2], is_exact: bool) -> impl Strategy<Value = String> {
    let setting = || one_of([SETTINGS, EXACT_SETTINGS], is_exact);
    (one_of(classes, is_exact), setting(), setting()).prop_map(|(a, b, c)| format!("{a} {b} {c}"))
}

/// A game and a level.
pub fn games() -> impl Strategy<Value = (String, String)> {
    (1..=2usize, any::<bool>()).prop_flat_map(|(players, is_exact)| games_for(players, is_exact))
}

fn games_for(players: usize, is_exact: bool) -> impl Strategy<Value = (String, String)> {
    let row = prop::collection::vec(select(&b"......w0123gp"[..]), 5);
    (
        [(); 2].map(|()| kind([AVATARS, EXACT_AVATARS], is_exact)),
        [(); 3].map(|()| kind([CLASSES, EXACT_CLASSES], is_exact)),
        prop::collection::vec(one_of([RULES, EXACT_RULES], is_exact), 1..12),
        prop::collection::vec(row, 4),
    )
        .prop_map(move |([a0, a1], [group, t2, t3], rules, mut rows)| {
            rows[1][2] = b'A';
            if players == 2 {
                let are_alike = rules.len() % 2 == 0 && !a0.contains("singleton");
                rows[2][2] = if are_alike { b'A' } else { b'B' };
            }
            let game = format!(
                "BasicGame square_size=10 obs=wall no_players={players}\nSpriteSet\n avatar >\n  a0 > {a0}\n  a1 > {a1}\n \
                 group > {group}\n  t0 >\n  t1 > orientation=LEFT\n t2 > {t2}\n t3 > {t3}\n gem > Resource\n\
                 LevelMapping\n . >\n A > a0\n B > a1\n 0 > t0\n 1 > t1 t2\n 2 > t2\n 3 > t3\n g > gem\n p > group\n\
                 InteractionSet\n{}",
                rules.join(" scoreChange=1\n")
            );
            (game, String::from_utf8(rows.join(&b'\n')).unwrap())
        })
}
