//! What the fuzz targets share.

use std::sync::LazyLock;

use gridgame::{GridGame, JavaRandom, Rules, Snapshot, State, builtin};
use ilp_lite::{Learner, Method, Task};
use search_core::grid::{Action, GridView};
use search_core::input::{Error, Source};
use search_core::rand::SeedableRng;
use search_core::{Game, Observe};

/// Parts the files of one input.
const FORM_FEED: u8 = 0x0c;
const SIEGE: &str = include_str!("../../../fixtures/arcade/siege.txt");
const CIRCUS: &str = include_str!("../../../fixtures/arcade/circus.txt");
const HARBOUR: &str = include_str!("../../../fixtures/arcade/harbour.txt");

/// Two games with chance, one for two with physics, and the built-in `rink`.
pub static RULES: LazyLock<[Rules; 4]> = LazyLock::new(|| {
    let rink = builtin::find("rink").unwrap().rules();
    [
        Source::new("siege", SIEGE),
        Source::new("harbour", HARBOUR),
        Source::new("circus", CIRCUS),
        rink,
    ]
    .map(|text| Rules::parse(&text).unwrap())
});

/// A level for each of [`RULES`]. The sample snapshots were saved in all but the second.
pub static LEVELS: LazyLock<[GridGame; 4]> = LazyLock::new(|| {
    let rows = [
        include_str!("../../../fixtures/arcade/siege_lvl0.txt"),
        include_str!("../../../fixtures/arcade/harbour_lvl0.txt"),
        include_str!("../../../fixtures/arcade/circus_lvl0.txt"),
        "wwwwwwwww\nwA*s..xfw\nwwwwwwwww",
    ];
    std::array::from_fn(|at| GridGame::new(&RULES[at], &Source::new("level", rows[at])).unwrap())
});

/// The `N` files in `bytes`, if they are text.
pub fn sources<const N: usize>(bytes: &[u8]) -> Option<[Source; N]> {
    let parts = bytes.splitn(N, |&byte| byte == FORM_FEED);
    let files = parts.map(|part| accepted(Source::decode("input", part, 1 << 20)));
    files.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// A refusal must name a line, and be safe to print.
pub fn accepted<T>(read: Result<T, Error>) -> Option<T> {
    read.inspect_err(|error| {
        assert!(error.line.is_some_and(|line| line > 0), "{error}");
        assert!(!error.message.contains(char::is_control), "{error:?}");
    })
    .ok()
}

/// Plays some ticks, and then saves and loads the state.
pub fn play_on(game: &GridGame, mut state: State) {
    use Action::{Down, Left, Nil, Right, Up, Use};
    let mut dice = JavaRandom::seed_from_u64(0);
    for action in [
        Right, Right, Use, Down, Down, Nil, Left, Left, Up, Up, Use, Nil,
    ] {
        game.apply(&mut state, action, &mut dice);
    }
    game.observe(&state, &mut GridView::default());
    let bytes = Snapshot::take(game, &state, &dice).to_bytes();
    Snapshot::from_bytes(&bytes).unwrap().restore(game).unwrap();
}

/// Gives each learner a little work.
pub fn learn_briefly(task: &Task) {
    for method in [Method::Smallest, Method::Progol] {
        let learner = Learner::new()
            .method(method)
            .work_limit(20_000)
            .step_limit(500);
        accepted(learner.learn(task));
    }
}

/// Saves `bytes` as `file` in a new folder, and runs `gameplan` with `@` standing for that folder.
pub fn run_on(file: &str, bytes: &[u8], arguments: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), bytes).unwrap();
    let path = folder.path().to_str().unwrap();
    experiments::Gameplan::new().run(arguments.iter().map(|word| word.replace('@', path)));
}
