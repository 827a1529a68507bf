use gridgame::{GridGame, Rules, Source};
use mcts::{GridMcts, Mcts};
use search_core::{Agent, Budget, Decision, Episode, Simulator, Status};

/// Fetch the key from one far corner, past the bats, and take it to the door in another.
const RULES: &str = "
BasicGame
    SpriteSet
        key > Resource limit=1
        door > Immovable
        bat > RandomNPC cooldown=3
        avatar > MovingAvatar
    LevelMapping
        k > key
        d > door
        b > bat
    InteractionSet
        avatar wall > stepBack
        bat wall door > stepBack
        avatar bat > killSprite
        key avatar > collectResource
        door avatar > killIfOtherHasMore resource=key limit=1
    TerminationSet
        SpriteCounter stype=door win=True
        SpriteCounter stype=avatar win=False
        Timeout limit=200 win=False
";

const LEVEL: &str = "
wwwwwwwwwwwwwwwwwwww
wA       w        kw
w   b    w   b     w
wwwwww   w   wwwwwww
w                  w
wd       b         w
wwwwwwwwwwwwwwwwwwww";

fn wins<A: Agent<GridGame>>(make: fn() -> A) -> usize {
    let rules = Rules::parse(&Source::new("bats", RULES)).unwrap();
    let game = GridGame::new(&rules, &Source::new("level", LEVEL)).unwrap();
    let play = |seed| {
        Episode::new(&game)
            .budget(Budget::steps(500))
            .seed(seed)
            .play(&mut make())
    };
    (0..10)
        .filter(|&seed| play(seed).unwrap().seats[0].status == Status::Won)
        .count()
}

#[test]
fn guidance_wins_where_a_plain_search_wanders() {
    let (plain, learning) = (
        wins(|| Mcts::open_loop().max_depth(10)),
        wins(GridMcts::default),
    );
    assert!(plain <= 2 && learning >= 9, "{plain} {learning}");
}

#[test]
fn settings_limit_the_tree_and_the_explanation_tells_of_it() {
    let rules = Rules::parse(&Source::new("bats", RULES)).unwrap();
    let game = GridGame::new(&rules, &Source::new("level", LEVEL)).unwrap();
    let explain = |mut agent: GridMcts| {
        let mut simulator = Simulator::new(&game, Budget::steps(200), 0);
        let decision = agent.act(game.start_state(), &mut simulator.next_tick());
        let explanation = Agent::<GridGame>::explain(&agent);
        assert_eq!(decision, Decision::Play(explanation.best_line[0]));
        explanation
    };
    let (usual, shallow) = (GridMcts::default(), GridMcts::default().max_depth(2));
    let (usual, shallow) = (explain(usual), explain(shallow));
    assert!(usual.depth > Some(2) && shallow.depth == Some(2));
    assert!(usual.nodes > Some(30) && shallow.nodes <= Some(30));
    let texts: Vec<_> = usual.types.iter().map(|it| it.1.as_str()).collect();
    assert!(texts.contains(&"touched: blocks"), "{texts:?}");
    assert!(texts.contains(&"touched: loses"), "{texts:?}");
}
