//! Words of VGDL that few games use, or that other years of GVGAI had.

use gridgame::{GridGame, ParameterChoice, Rules, Source};
use search_core::Status;

use crate::support::{actions, after, load};

#[test]
fn grid_physics_is_the_grid_and_nobody_holds_any_null() {
    let rules = "BasicGame\nSpriteSet\n coin > Immovable physicstype=GridPhysics\nLevelMapping\n c > coin\nInteractionSet\n\
        coin avatar > killIfOtherHasMore resource=null limit=1 scoreChange=5\n\
        coin avatar > killIfOtherHasMore resource=null limit=0 scoreChange=1";
    assert_eq!(
        after(&load(rules, "Ac").unwrap(), &actions("right")).score(),
        1
    );
}

#[test]
fn a_resource_pack_counts_as_its_resource() {
    let rules = "BasicGame\nSpriteSet\n gold > Resource limit=5\n chest > ResourcePack resource_name=gold value=3\n\
        LevelMapping\n c > chest\nInteractionSet\n chest avatar > collectResource";
    let game = load(rules, "Acc").unwrap();
    assert_eq!(
        Vec::from_iter(game.resources(&after(&game, &actions("right right")))),
        [("gold", 5)]
    );
}

#[test]
fn a_stop_counter_holds_off_the_other_counters() {
    let rules = "BasicGame\nSpriteSet\n key > Immovable\n goal > Immovable\nLevelMapping\n k > key\n g > goal\n\
        InteractionSet\n key avatar > killSprite\n goal avatar > killSprite\n\
        TerminationSet\n StopCounter stype1=key limit=1\n SpriteCounter stype=goal win=True";
    let game = load(rules, "Agk").unwrap();
    assert_eq!(
        ["right", "right right"].map(|it| after(&game, &actions(it)).status()),
        [Status::Playing, Status::Won]
    );
}

const SPACE: &str = "GameSpace\nInteractionSet\n avatar wall > stepBack scoreChange=PRIZE\n\
    ParameterSet\n PRIZE > values=10:10:50 string=Prize";

fn prize(choice: &ParameterChoice) -> Result<i32, String> {
    let rules = Rules::parse_with(&Source::new("space.txt", SPACE), choice)
        .map_err(|all| all[0].to_string())?;
    let game = GridGame::new(&rules, &Source::new("level.txt", "Aw")).unwrap();
    let score = after(&game, &actions("right")).score();
    assert_eq!(rules.parameters()[0].value, score.to_string());
    Ok(score)
}

#[test]
fn the_seed_or_a_setting_chooses_a_game_of_a_space() {
    let seeded = (0..40).map(|seed| prize(&ParameterChoice::seeded(seed)).unwrap());
    assert!(
        std::collections::BTreeSet::from_iter(seeded)
            .into_iter()
            .eq([10, 20, 30, 40, 50])
    );
    let set = |name, value| prize(&ParameterChoice::default().set(name, value));
    assert_eq!(set("PRIZE", 20), Ok(20));
    assert!(
        set("PRIZE", 60)
            .unwrap_err()
            .starts_with("space.txt:5: `PRIZE` must be within")
    );
    assert!(
        set("PRISE", 20)
            .unwrap_err()
            .contains("did you mean `PRIZE`")
    );
}
