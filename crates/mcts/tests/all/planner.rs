//! A small game for each way in which a short-sighted search loses.

use gridgame::{GridGame, Rules, Source};
use mcts::GridPlanner;
use proptest::prelude::*;
use search_core::{Agent, Budget, Decision, Episode, RandomAgent, Record, Simulator, Status};

fn game(sprites: &str, interactions: &str, endings: &str, level: &str) -> GridGame {
    let indent = |lines: &str| {
        String::from_iter(
            lines
                .split(';')
                .map(|it| format!("        {}\n", it.trim())),
        )
    };
    let names = sprites
        .split(';')
        .filter_map(|it| it.split_whitespace().next());
    let mapping = names.filter(|&name| name != "avatar");
    let mapping = Vec::from_iter(mapping.map(|name| format!("{} > {name}", &name[..1])));
    let rules = format!(
        "BasicGame\n    SpriteSet\n{}    LevelMapping\n{}    InteractionSet\n{}    TerminationSet\n{}",
        indent(sprites),
        indent(&mapping.join(";")),
        indent(&format!("avatar wall > stepBack; {interactions}")),
        indent(&format!("SpriteCounter stype=avatar win=False; {endings}")),
    );
    let rules = Rules::parse(&Source::new("rules", &rules)).unwrap();
    GridGame::new(&rules, &Source::new("level", level)).unwrap()
}

fn play(game: &GridGame, agent: &mut dyn Agent<GridGame>, seed: u64) -> Record<GridGame> {
    Episode::new(game).seed(seed).play(agent).unwrap()
}

fn wins(game: &GridGame, seeds: u64) -> u64 {
    let status = |seed| play(game, &mut GridPlanner::default(), seed).seats[0].status;
    (0..seeds)
        .filter(|&seed| status(seed) == Status::Won)
        .count() as u64
}

/// The nearer way to the door is too long to survive without the food.
fn hunger() -> GridGame {
    game(
        "food > Immovable; door > Immovable; avatar > MovingAvatar healthPoints=4 limitHealthPoints=30",
        "avatar TIME > subtractHealthPoints timer=5 repeating=True; \
         avatar food > addHealthPoints value=20 killSecond=True; door avatar > killSprite",
        "SpriteCounter stype=door win=True",
        "
wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
wf            A                         dw
wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww",
    )
}

fn eggs() -> GridGame {
    game(
        "hen > Bomber stype=egg prob=0.1 cooldown=6 speed=0.4; \
         egg > Missile orientation=DOWN speed=0.2; mess > Immovable; avatar > HorizontalAvatar",
        "hen wall > reverseDirection; egg wall > transformTo stype=mess; egg avatar > killSprite",
        "MultiSpriteCounter stype1=mess limit=1 win=False; Timeout limit=200 win=True",
        &format!(
            "w h{0}w\n{1}w{0} Aw\n{2}",
            " ".repeat(18),
            format!("w{:20}w\n", "").repeat(8),
            "w".repeat(22)
        ),
    )
}

#[test]
fn a_moving_game_without_chance_is_planned_exactly() {
    let (game, mut agent) = (hunger(), GridPlanner::default());
    let record = play(&game, &mut agent, 0);
    assert_eq!(record.seats[0].status, Status::Won);
    assert_eq!(agent.explain().mode, Some("following an exact win"));
    assert!(
        record.seats[0].simulations <= 25_000,
        "it searches only in the first tick"
    );
}

#[test]
fn it_sees_a_loss_that_is_far_away_in_time_and_space() {
    let game = eggs();
    assert_eq!(wins(&game, 3), 3);
    let aimless = play(&game, &mut RandomAgent, 0);
    assert_eq!(aimless.seats[0].status, Status::Lost);
}

#[test]
fn it_digs_where_digging_only_costs_points() {
    let game = game(
        "rock > Immovable; shovel > Flicker limit=1 singleton=True; door > Immovable; \
         lemming > Chaser stype=door cooldown=8; avatar > ShootAvatar stype=shovel",
        "avatar rock > stepBack; lemming wall rock > stepBack; \
         rock shovel > killSprite scoreChange=-1; lemming door > killSprite",
        "SpriteCounter stype=lemming win=True; Timeout limit=900 win=False",
        "
wwwwwwwwwwwwwwwwww
wl  rrr  rrr     w
w   rrr  rrr     w
w   rrr Arrr    dw
wwwwwwwwwwwwwwwwww",
    );
    assert_eq!(wins(&game, 2), 2);
}

#[test]
fn it_clears_a_type_that_scores_nothing_and_says_what_it_has_learned() {
    let game = game(
        "gold > Immovable; bat > RandomNPC cooldown=4; avatar > MovingAvatar",
        "gold avatar > killSprite; bat wall > stepBack; avatar bat > killSprite",
        "SpriteCounter stype=gold win=True; Timeout limit=250 win=False",
        "
wwwwwwwwwwwwwwwwwwwwwwww
wg   g   w  g    g    gw
w  w   g w    wwww  b  w
wg w  b       g  w g   w
w  wwww  g  A    w    gw
wg    g     g  g    g  w
wwwwwwwwwwwwwwwwwwwwwwww",
    );
    let mut agent = GridPlanner::default();
    assert_eq!(play(&game, &mut agent, 0).seats[0].status, Status::Won);
    let texts = Vec::from_iter(agent.explain().types.into_iter().map(|it| it.1));
    for expected in ["touched: blocks", "touched: loses", "none left: wins"] {
        assert!(texts.iter().any(|it| it.contains(expected)), "{texts:?}");
    }
}

#[test]
fn caution_keeps_it_from_a_prize_that_sometimes_kills() {
    let game = game(
        "trap > SpawnPoint stype=spike prob=0.15; spike > Flicker limit=1; avatar > MovingAvatar",
        "avatar spike > killSprite; trap avatar > stepBack scoreChange=2",
        "Timeout limit=300 win=True",
        "wwwwww\nwA  tw\nwwwwww",
    );
    let rash = |seed| play(&game, &mut GridPlanner::default().caution(0.0), seed).seats[0].status;
    assert!((0..3).all(|seed| rash(seed) == Status::Lost));
    assert_eq!(wins(&game, 3), 3);
}

#[test]
fn the_best_line_begins_with_the_action_and_reaches_the_horizon() {
    let (game, mut agent) = (eggs(), GridPlanner::default().horizon(40));
    let mut simulator = Simulator::new(&game, Budget::default(), 0);
    let decision = agent.act(game.start_state(), &mut simulator.next_tick());
    let explanation = agent.explain();
    assert_eq!(decision, Decision::Play(explanation.best_line[0]));
    assert!(explanation.best_line.len() >= 40 && explanation.nodes > Some(100));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(0),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_budget_gives_a_game_that_repeats(
        first in 0..700u64, later in 0..40u64, horizon in 0..50usize, seed: u64, has_chance: bool,
    ) {
        let game = if has_chance { eggs() } else { hunger() };
        let episode = Episode::new(&game).budget(Budget::steps_with_first(first, later)).seed(seed);
        let actions = || episode.play(&mut GridPlanner::default().horizon(horizon)).unwrap().actions;
        prop_assert_eq!(actions(), actions());
    }
}

#[test]
fn it_beats_a_random_player_from_either_seat() {
    let joust = gridgame::builtin::find("joust").unwrap();
    let wins = (0..4).filter(|&level| {
        let (game, seat) = (joust.load(level).unwrap(), level % 2);
        let (mut planner, mut random) = (GridPlanner::default(), RandomAgent);
        let mut agents: [&mut dyn Agent<GridGame>; 2] = [&mut planner, &mut random];
        agents.rotate_left(seat);
        let seats = Episode::new(&game).play_all(&mut agents).unwrap().seats;
        seats[seat].status == Status::Won && seats[1 - seat].status == Status::Lost
    });
    assert_eq!(wins.count(), 4);
}

#[test]
fn it_wins_a_game_with_physics() {
    let moonshot = gridgame::builtin::find("moonshot").unwrap();
    assert_eq!(wins(&moonshot.load(0).unwrap(), 1), 1);
}
