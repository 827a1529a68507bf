//! The planner for pushing puzzles, through the searches that use it.

use cluster_search::{
    AnytimeAgent, BestSearch, ClusterSearch, FewestMoves, FloodMacros, Novelty, PushPart, Regions,
    SeenAsGrid,
};
use gridgame::sokoban::{self, Sokoban};
use gridgame::{GridGame, Rules, Source, builtin};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::grid::Action;
use search_core::{Agent, AsPuzzle, BreadthFirst, Budget, Progress, Search, Simulator};

use crate::best::{framed, shuffled, wins};

/// Ten boxes go through one door, to goals along the far wall.
const WAREHOUSE: &str = "\
###################
#     #    ########
# $ $   $$ ###  ..#
#  $  #         ..#
### ###  # ###  ..#
#  $  #  # ###  ..#
# $ $   $$ ###  ..#
#  @  #    ########
###################";

fn sokoban(text: &str) -> Sokoban {
    Sokoban::new(&sokoban::read(&Source::new("level", text)).unwrap()[0])
}

fn without<G: SeenAsGrid>(part: PushPart) -> BestSearch<G> {
    ClusterSearch::new(Regions::default(), FloodMacros::new().without(part))
        .cluster_order(Novelty::default())
        .live_paths()
}

fn solves<G: SeenAsGrid>(mut search: BestSearch<G>, game: &G, root: &G::State, steps: u64) -> bool {
    matches!(search.solve(game, root, steps), Progress::Found(plan) if wins(game, &plan))
}

fn in_vgdl(rules: &str, board: &str) -> GridGame {
    let symbol = |it| "#@$. ".find(it).map_or(it, |at| char::from(b"wApo."[at]));
    let level: String = board.chars().map(symbol).collect();
    GridGame::new(
        &Rules::parse(&Source::new("rules", rules)).unwrap(),
        &Source::new("level", &level),
    )
    .unwrap()
}

/// Every win that it reports, in ticks of `steps`, up to the end of its search.
fn all_wins<G: SeenAsGrid>(game: &G, root: &G::State, steps: u64) -> Vec<Vec<Action>> {
    let mut simulator = Simulator::new(game, Budget::steps(steps), 0);
    let (mut search, mut plans) = (FewestMoves::new(), Vec::new());
    search.begin(root, &simulator.next_tick());
    loop {
        match search.resume(&mut simulator.next_tick()) {
            Progress::Found(plan) => plans.push(plan),
            Progress::OutOfBudget => {}
            Progress::Exhausted => return plans,
            other => panic!("{other:?}"),
        }
    }
}

fn check_shortest<G: SeenAsGrid>(game: &G, root: &G::State) {
    let plans = all_wins(game, root, 1_000_000);
    assert!(plans.iter().all(|plan| wins(game, plan)));
    assert!(plans.is_sorted_by(|a, b| a.len() > b.len()));
    let shortest = match BreadthFirst::new().solve(game, root, u64::MAX) {
        Progress::Found(plan) => Some(plan.len()),
        _ => None,
    };
    assert_eq!(plans.last().map(Vec::len), shortest);
    assert_eq!(all_wins(game, root, 3), plans);
}

#[test]
fn the_planner_solves_what_single_pushes_cannot() {
    let game = sokoban(WAREHOUSE);
    assert!(solves(
        BestSearch::for_grid(),
        &game,
        game.start_state(),
        5_000
    ));
    assert!(!solves(
        without(PushPart::Planner),
        &game,
        game.start_state(),
        100_000
    ));
}

#[test]
fn of_its_other_parts_only_the_long_macros_are_needed_there() {
    let game = sokoban(WAREHOUSE);
    let is_needed = |&&part: &&PushPart| !solves(without(part), &game, game.start_state(), 30_000);
    let needed: Vec<_> = PushPart::ALL.iter().filter(is_needed).collect();
    assert_eq!(needed, [&PushPart::Planner, &PushPart::LongMacros]);
}

#[test]
fn the_same_puzzle_is_learned_from_a_vgdl_game() {
    let game = in_vgdl(builtin::find("depot").unwrap().rules().text(), WAREHOUSE);
    assert!(solves(
        BestSearch::for_grid(),
        game.as_puzzle(),
        game.start_state(),
        5_000
    ));
}

#[test]
fn a_wrong_model_is_not_believed() {
    // All looks like Sokoban, but boxes on their goals do not win.
    let rules = builtin::find("depot").unwrap().rules();
    let rules = rules
        .text()
        .replace("SpriteCounter stype=loose", "SpriteCounter stype=bay");
    let game = in_vgdl(&rules, "#######\n#     #\n#@$  .#\n# $  .#\n#######");
    let progress = BestSearch::for_grid().solve(game.as_puzzle(), game.start_state(), u64::MAX);
    assert_eq!(progress, Progress::Exhausted);
}

#[test]
fn the_agent_tells_what_is_pushed_and_where_it_scores() {
    let game = sokoban(WAREHOUSE);
    let mut agent = AnytimeAgent::new(BestSearch::for_grid());
    let mut simulator = Simulator::new(&game, Budget::default(), 0);
    agent.act(game.start_state(), &mut simulator.next_tick());
    let types = agent.explain().types;
    let said_of = |kind| types.iter().find(|it| it.0 == kind).unwrap().1.as_str();
    assert_eq!(
        [0, 1, 3].map(said_of),
        [
            "blocks",
            "lets the avatar pass; gives points for what is pushed onto it",
            "blocks; is pushed"
        ]
    );
}

#[test]
fn the_fewest_moves_are_found_in_other_games_too() {
    for game in builtin::GAMES.iter().map(|game| game.load(1).unwrap()) {
        check_shortest(game.as_puzzle(), game.start_state());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// This also checks each kind of dead end: a wrong one would hide a shortest win.
    #[test]
    fn the_fewest_moves_are_those_of_breadth_first_search(cells in shuffled("@$$..*###                ")) {
        let game = sokoban(&framed(&cells, '#'));
        check_shortest(&game, game.start_state());
    }
}
