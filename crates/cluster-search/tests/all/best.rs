use cluster_search::{AnytimeAgent, BestSearch};
use gridgame::sokoban::{self, Sokoban};
use gridgame::{GridGame, Rules, Source, builtin};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::{
    AsPuzzle, BreadthFirst, Budget, Episode, FixedDice, Game, Progress, Puzzle, Record, Search,
    Simulator, Status,
};

fn level_of(game: &str, level: &str) -> GridGame {
    let rules = Rules::parse(&builtin::find(game).unwrap().rules()).unwrap();
    GridGame::new(&rules, &Source::new("level", level)).unwrap()
}

fn play(
    game: &GridGame,
    search: BestSearch<gridgame::GridPuzzle>,
    budget: Budget,
) -> Record<GridGame> {
    Episode::new(game)
        .budget(budget)
        .play(&mut FixedDice(AnytimeAgent::new(search)))
        .unwrap()
}

pub fn wins<G: Game>(game: &G, plan: &[G::Action]) -> bool {
    let dice = &mut G::Dice::seed_from_u64(0);
    let mut state = game.start(dice);
    plan.iter()
        .for_each(|&action| game.apply(&mut state, action, dice));
    game.status(&state, 0) == Status::Won
}

/// Checks that it wins exactly if breadth-first search does, and the same when it pauses often.
fn check_complete<G: cluster_search::SeenAsGrid + Puzzle>(game: &G, root: &G::State) {
    let found = BestSearch::for_grid().solve(game, root, u64::MAX);
    match (BreadthFirst::new().solve(game, root, u64::MAX), &found) {
        (Progress::Found(_), Progress::Found(plan)) => assert!(wins(game, plan)),
        (exhaustive, found) => assert_eq!(*found, exhaustive),
    }
    let (mut search, mut simulator) = (
        BestSearch::for_grid(),
        Simulator::new(game, Budget::steps(1), 0),
    );
    search.begin(root, &simulator.next_tick());
    let mut ticks = std::iter::repeat_with(|| search.resume(&mut simulator.next_tick()));
    assert_eq!(
        ticks.find(|progress| *progress != Progress::OutOfBudget),
        Some(found)
    );
}

/// Walls around `cells`, in rows of five.
pub fn framed(cells: &[char], wall: char) -> String {
    let edge = wall.to_string().repeat(7);
    let rows: String = cells
        .chunks(5)
        .map(|row| format!("{wall}{}{wall}\n", String::from_iter(row)))
        .collect();
    format!("{edge}\n{rows}{edge}")
}

pub fn shuffled(cells: &str) -> impl Strategy<Value = Vec<char>> + use<> {
    Just(cells.chars().collect::<Vec<_>>()).prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_is_complete_on_sokoban(cells in shuffled("@$$..##                  ")) {
        let game = Sokoban::new(&sokoban::read(&Source::new("level", &framed(&cells, '#'))).unwrap()[0]);
        check_complete(&game, game.start_state());
    }

    #[test]
    fn it_is_complete_on_mixed_up_built_in_levels(game in 0..6usize, seed: u64) {
        use search_core::rand::seq::SliceRandom;
        let game = &builtin::GAMES[game];
        let text = game.level(1).unwrap();
        let mut cells: Vec<_> = text.text().chars().filter(|it| !"\nwA".contains(*it)).collect();
        let dice = &mut search_core::Dice::seed_from_u64(seed);
        cells.shuffle(dice);
        // One of each kind, and then as the level has them.
        let mut chosen: Vec<_> = cells.iter().copied().collect::<std::collections::BTreeSet<_>>().into_iter().collect();
        chosen.extend("Aww".chars().chain(cells));
        chosen.truncate(20);
        chosen.shuffle(dice);
        let game = level_of(game.name(), &framed(&chosen, 'w'));
        check_complete(game.as_puzzle(), game.start_state());
    }
}

#[test]
fn it_wins_every_built_in_level() {
    for (game, level) in builtin::GAMES
        .iter()
        .flat_map(|game| (0..5).map(move |level| (game, level)))
    {
        let loaded = game.load(level).unwrap();
        let found =
            BestSearch::for_grid().solve(loaded.as_puzzle(), loaded.start_state(), 1_000_000);
        assert!(
            matches!(found, Progress::Found(plan) if wins(&loaded, &plan)),
            "{} {level}",
            game.name()
        );
    }
}

const COINS: &str = "
BasicGame
    SpriteSet
        coin > Immovable
        exit > Immovable
    LevelMapping
        c > coin
        e > exit
    InteractionSet
        avatar wall > stepBack
        coin avatar > killSprite scoreChange=1
        exit avatar > killSprite
    TerminationSet
        SpriteCounter stype=exit win=True
        Timeout limit=LIMIT win=False
";

fn coins(limit: u32, level: &str) -> GridGame {
    let rules = Rules::parse(&Source::new(
        "coins",
        &COINS.replace("LIMIT", &limit.to_string()),
    ))
    .unwrap();
    GridGame::new(&rules, &Source::new("level", level)).unwrap()
}

#[test]
fn after_a_win_it_goes_on_for_score_and_then_for_fewer_ticks() {
    let game = coins(2_000, "wwwwwwwwwww\nwc c cA  ew\nw c   c  ww\nwwwwwwwwwww");
    let record = play(&game, BestSearch::for_grid(), Budget::default());
    assert_eq!(
        (
            record.seats[0].status,
            record.seats[0].score,
            record.actions.len()
        ),
        (Status::Won, 5.0, 15)
    );
    let first_found = play(
        &game,
        BestSearch::for_grid().backward_steps(0),
        Budget::default(),
    );
    assert!(first_found.seats[0].score == 5.0 && first_found.actions.len() > 15);
}

#[test]
fn it_never_thinks_a_win_away() {
    let level = format!(
        "{}\nwAe{}w\n{}{0}",
        "w".repeat(12),
        "c".repeat(8),
        "wccccccccccw\n".repeat(6)
    );
    for (limit, steps) in [(3, 50), (20, 5), (40, 20), (90, 100), (150, 7)] {
        let record = play(
            &coins(limit, &level),
            BestSearch::for_grid(),
            Budget::steps(steps),
        );
        assert_eq!(record.seats[0].status, Status::Won, "{limit} ticks");
    }
}

#[test]
fn at_the_memory_limit_it_searches_again_and_plays_its_best() {
    let game = builtin::find("depot").unwrap().load(4).unwrap();
    let mut capped = BestSearch::for_grid().memory_limit(20_000);
    assert_eq!(
        capped.solve(game.as_puzzle(), game.start_state(), u64::MAX),
        Progress::OutOfMemory
    );
    let record = play(&game, capped, Budget::default());
    assert!(record.seats[0].score > 0.0 && record.actions.iter().any(|&it| it != Action::Nil));
}

#[test]
fn memory_grows_about_as_the_cells_of_an_empty_room() {
    // A state has a bit for each cell, and the walks to the walls cross most of the room.
    let bytes_at = |side: usize| {
        let row = |middle: &str| format!("#{middle:^side$}#\n");
        let (wall, half) = ("#".repeat(side + 2), row("").repeat(side / 2));
        let text = format!("{wall}\n{half}{}{half}{}{wall}", row("@"), row("$."));
        let game = Sokoban::new(&sokoban::read(&Source::new("room", &text)).unwrap()[0]);
        let solve = || {
            let found = BestSearch::for_grid().solve(&game, game.start_state(), u64::MAX);
            assert!(matches!(found, Progress::Found(plan) if wins(&game, &plan)));
        };
        allocation_counter::measure(solve).bytes_max
    };
    let (small, large) = (bytes_at(78), bytes_at(248));
    assert!(large < 15 * small, "{small} {large}");
}
