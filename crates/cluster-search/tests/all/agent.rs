use cluster_search::{ClusterAgent, Fifo};
use gridgame::{GridGame, Rules, Source, builtin};
use search_core::grid::Action;
use search_core::{Budget, Episode, FixedDice, Record, Status};

fn load(rules: &str, level: &str) -> GridGame {
    let rules = Rules::parse(&Source::new("game", rules)).unwrap();
    GridGame::new(&rules, &Source::new("level", level)).unwrap()
}

pub fn level_of(name: &str, level: &str) -> GridGame {
    load(builtin::find(name).unwrap().rules().text(), level)
}

/// A built-in level, under rules with one passage replaced.
fn variant(name: &str, level: usize, (passage, replacement): (&str, &str)) -> GridGame {
    let game = builtin::find(name).unwrap();
    assert!(game.rules().text().contains(passage));
    load(
        &game.rules().text().replace(passage, replacement),
        game.level(level).unwrap().text(),
    )
}

fn play(game: &GridGame, budget: Budget) -> Record<GridGame> {
    Episode::new(game)
        .budget(budget)
        .play(&mut FixedDice(ClusterAgent::new()))
        .unwrap()
}

fn result(game: &GridGame) -> (Status, i32) {
    let state = play(game, Budget::default()).state;
    (state.status(), state.score())
}

fn transposed(level: &str) -> String {
    let rows: Vec<_> = level.lines().map(str::as_bytes).collect();
    let swap = |symbol: u8| {
        "^<v>"
            .find(char::from(symbol))
            .map_or(symbol, |index| b"<^>v"[index])
    };
    let column = |x: usize| {
        rows.iter()
            .map(|row| char::from(swap(row[x])))
            .chain(['\n'])
            .collect::<String>()
    };
    (0..rows[0].len()).map(column).collect()
}

#[test]
fn it_wins_the_first_four_levels_of_each_game_as_drawn_and_transposed() {
    for (game, number) in builtin::GAMES
        .iter()
        .flat_map(|game| (0..4).map(move |number| (game, number)))
    {
        let level = game.level(number).unwrap();
        for text in [level.text().into(), transposed(level.text())] {
            assert_eq!(
                result(&level_of(game.name(), &text)).0,
                Status::Won,
                "{}\n{text}",
                game.name()
            );
        }
    }
}

#[test]
fn it_plays_nil_while_it_searches_and_then_a_shortest_way() {
    let record = play(
        &builtin::find("hedges").unwrap().load(2).unwrap(),
        Budget::steps(1),
    );
    let thinking = record
        .actions
        .iter()
        .take_while(|&&action| action == Action::Nil)
        .count();
    assert_eq!(
        (record.state.status(), record.actions.len() - thinking),
        (Status::Won, 36)
    );
    assert!(thinking > 36 && record.seats[0].simulations <= 25 + thinking as u64);
}

#[test]
fn it_prefers_the_highest_score_to_the_first_win() {
    assert_eq!(
        result(&level_of("rink", "wwwwwwww\nwfA..*.w\nww.*..*w\nwwwwwwww")),
        (Status::Won, 11)
    );
}

#[test]
fn it_stops_soon_after_a_win_in_a_level_too_large_to_exhaust() {
    let record = play(
        &level_of(
            "quarry",
            "wwwwwwwww\nwlA.....w\nw.s.s.s.w\nw..s.s..w\nw.s.s.s.w\nw.......w\nwwwwwwwww",
        ),
        Budget::default(),
    );
    assert_eq!(record.actions, [Action::Nil, Action::Left]);
}

#[test]
fn without_a_win_it_plays_its_best_plan_just_in_time() {
    let timeout = (
        "    TerminationSet",
        "    TerminationSet\n        Timeout limit=150",
    );
    for steps in [20, 100] {
        let record = play(&variant("depot", 4, timeout), Budget::steps(steps));
        let last_move = record
            .actions
            .iter()
            .rposition(|&action| action != Action::Nil)
            .unwrap();
        assert!(record.state.status() == Status::Lost && record.state.score() >= 3);
        assert!(
            last_move > 130
                && record.actions[..50]
                    .iter()
                    .all(|&action| action == Action::Nil)
        );
    }
}

#[test]
fn at_its_memory_limit_it_plays_its_best_plan() {
    let game = builtin::find("depot").unwrap().load(4).unwrap();
    let record = Episode::new(&game)
        .play(&mut FixedDice(ClusterAgent::new().memory_limit(100_000)))
        .unwrap();
    assert!(record.seats[0].simulations < 25_000 && record.state.score() > 0);
}

#[test]
fn starting_afresh_at_each_record_reaches_further_than_one_queue() {
    let game = builtin::find("dungeon").unwrap().load(4).unwrap();
    let one_queue = Episode::new(&game)
        .play(&mut FixedDice(ClusterAgent::with_order(Fifo::default())))
        .unwrap();
    assert!(result(&game).1 > one_queue.state.score());
}

#[test]
fn it_copes_with_avatars_that_turn_first_or_move_slowly() {
    for class in ["OrientedAvatar", "MovingAvatar speed=0.25"] {
        let avatar = format!("fountain > Door\n        avatar > {class}");
        assert_eq!(
            result(&variant("hedges", 2, ("fountain > Door", &avatar))).0,
            Status::Won,
            "{class}"
        );
    }
    assert_eq!(
        result(&variant("dungeon", 1, ("MovingAvatar", "OrientedAvatar"))).0,
        Status::Won
    );
}

#[test]
fn it_learns_that_a_visible_floor_lets_it_pass() {
    assert_eq!(
        result(&variant("depot", 2, (" hidden=True", ""))),
        (Status::Won, 3)
    );
}

#[test]
fn a_box_that_is_stuck_in_many_places_is_not_taken_for_a_wall() {
    let level = "wwwwwwwwwwwww\nwrrrrrrrrrrrw\nwA..........w\nwwwwwwwwwwwrw\nwwwwwwwwwwwow\nwwwwwwwwwwwlw\nwwwwwwwwwwwww";
    assert_eq!(result(&level_of("quarry", level)), (Status::Won, 5));
}

#[test]
fn it_searches_again_when_the_world_moves_while_it_thinks() {
    let rules = "BasicGame\nSpriteSet\n bolt > Missile orientation=LEFT\n door > Immovable\n exit > Door\n\
        LevelMapping\n b > bolt\n d > door\n e > exit\nInteractionSet\n avatar wall door > stepBack\n\
        door bolt > killBoth\n exit avatar > killSprite\nTerminationSet\n SpriteCounter stype=exit win=True";
    let game = load(rules, "wwwwwwwwwww\nwA  d    bw\nwwwwewwwwww\nwwwwwwwwwww");
    assert_eq!(play(&game, Budget::steps(2)).state.status(), Status::Won);
}
