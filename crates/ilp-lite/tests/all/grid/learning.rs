use ilp_lite::grid::{GameError, GameLearner, History, Model, ModelAgent, ModelGame};
use search_core::grid::{Action, GridView};
use search_core::{BreadthFirst, Budget, Episode, Status};

use super::{NAMES, level, model};

const MAZE: &str = r"
    stopped(S) :- ahead(S, wall).
    removes(S, flag) :- avatar(S), moves(S).
    won(S) :- \+ present(S, flag).
    lost(S) :- \+ avatar(S).
";
const WALLED: &str = "stopped(S) :- edge(S).\n";

fn clauses(model: &Model) -> Vec<String> {
    model
        .clone()
        .named(NAMES)
        .rules()
        .into_iter()
        .map(|it| it.0)
        .collect()
}

/// Plays `game` to a win, and returns the agent.
fn win(model: Model, game: &ModelGame) -> ModelAgent<BreadthFirst<ModelGame>> {
    let mut agent = ModelAgent::new(model, Budget::default(), BreadthFirst::new);
    let record = Episode::new(game).max_ticks(500).play(&mut agent).unwrap();
    assert_eq!(
        (record.seats[0].status, record.seats[0].simulations),
        (Status::Won, 0),
        "{:#?}",
        clauses(agent.model())
    );
    agent
}

/// Learns `rules` in one level, and wins another without a surprise.
fn assert_learned(rules: &str, seen: &str, unseen: &str, wanted: &[&str]) {
    let secret = model(&[MAZE, rules].concat());
    let learned = GameLearner::new()
        .steps(4_000)
        .learn(&[&level(&secret, seen)])
        .unwrap();
    let found = clauses(&learned.model);
    // A shot that is fired into the cell that another leaves cannot be seen.
    let least = if rules.contains("slides") { 0.98 } else { 1.0 };
    assert!(
        learned.fit.share() >= least && !learned.has_chance,
        "{} {found:#?}",
        learned.fit
    );
    assert!(
        wanted.iter().all(|it| found.contains(&it.to_string())),
        "{found:#?}"
    );
    assert_eq!(
        win(learned.model, &level(&secret, unseen)).fit().share(),
        1.0,
        "{found:#?}"
    );
}

#[test]
fn it_learns_that_a_door_uses_up_a_key() {
    assert_learned(
        r"stopped(S) :- edge(S).
          stopped(S) :- ahead(S, door), \+ holds(S, key, 1).
          removes(S, key) :- moves(S). gains(S, key, 1) :- moves(S), ahead(S, key).
          removes(S, door) :- moves(S). gains(S, key, -1) :- moves(S), ahead(S, door).",
        "k.Ad.d. ...w.w. k..wkwf",
        "A.dkd.w .kwwwdf k..dw.w",
        &[
            r"stopped(S) :- ahead(S, door), \+ holds(S, key, 1).",
            r"won(S) :- \+ present(S, flag).",
        ],
    );
}

#[test]
fn it_learns_a_switch_that_changes_every_door() {
    assert_learned(
        "stopped(S) :- edge(S). stopped(S) :- ahead(S, door).
         replaces(S, door, box) :- moves(S), ahead(S, key).",
        "A...wd.. ....w..w .k..d.df ....w..w",
        "k.wf.w ..wdww ..A..d",
        &["replaces(S, door, box) :- avatar(S), moves(S), ahead(S, key), present(S, door)."],
    );
}

#[test]
fn it_learns_a_portal_and_a_grid_that_wraps() {
    assert_learned(
        "wraps. teleports(S, key) :- moves(S), ahead(S, door).",
        ".A...wwww ..d..wkfw .....wwww",
        "wwwwwwwww Awk.fw.d. wwwwwwwww",
        &["teleports(S, key) :- avatar(S), moves(S), ahead(S, door)."],
    );
}

#[test]
fn it_learns_a_shot_that_breaks_doors() {
    assert_learned(
        r"keys(hero, [up, down, left, right, use]). slides(key).
          stopped(S) :- ahead(S, door).
          creates(S, key) :- uses(S), \+ ahead(S, wall), \+ ahead(S, door).
          vanishes(S) :- mover(S, key), bumps(S).
          removes(S, door) :- mover(S, key), bumps(S).",
        "wwwwwwwww wA....dfw w.d...www wwwwwwwww",
        "wwwwww wA...w www..w wwww.w wwww.w wwwwdw wwwwfw wwwwww",
        &["removes(S, door) :- moves(S), mover(S, key), ahead(S, door)."],
    );
}

#[test]
fn a_recording_alone_is_enough_and_no_step_is_taken_beyond_the_limit() {
    let secret = model(&[MAZE, WALLED].concat());
    let seen = level(&secret, "Aw.f ....");
    let moves = "RIGHT UP DOWN RIGHT RIGHT UP RIGHT NIL"
        .split(' ')
        .map(|it| it.parse().unwrap());
    let history = History::watch(&seen, 0, &Vec::<Action>::from_iter(moves)).unwrap();
    assert_eq!((history.ticks(), history.status()), (7, Status::Won));
    for steps in [0, 1, 30] {
        let learned = GameLearner::new()
            .watch(history.clone())
            .steps(steps)
            .learn(&[&seen])
            .unwrap();
        assert_eq!(learned.steps, steps);
        win(learned.model, &level(&secret, "f.w. .wA. ...."));
    }
}

#[test]
fn one_seed_gives_one_model() {
    let seen = level(&model(&[MAZE, WALLED].concat()), "A.w. .... w..f");
    let text = |seed| {
        GameLearner::new()
            .seed(seed)
            .learn(&[&seen])
            .unwrap()
            .model
            .to_string()
    };
    assert_eq!(text(1), text(1));
    assert_ne!(text(1), text(2));
}

#[test]
fn the_agent_learns_what_its_levels_never_showed() {
    let secret = model(&[MAZE, WALLED, "stopped(S) :- ahead(S, door)."].concat());
    let learned = GameLearner::new()
        .learn(&[&level(&secret, "A.w. .... w..f")])
        .unwrap();
    let agent = win(learned.model, &level(&secret, "A.df ..d. ..d. ...."));
    assert_eq!(agent.fit().ticks - agent.fit().predicted, 1);
    assert!(clauses(agent.model()).contains(&"stopped(S) :- ahead(S, door).".into()));
}

#[test]
fn without_a_way_to_win_the_agent_tries_what_it_has_not_met() {
    let secret = model(&[MAZE, WALLED, "clears(S, wall) :- moves(S), ahead(S, key)."].concat());
    let learned = GameLearner::new()
        .learn(&[&level(&secret, "A.w. .... w..f")])
        .unwrap();
    win(learned.model, &level(&secret, "A..wf ...ww k...."));
}

#[test]
fn what_does_not_fit_a_model_is_refused() {
    assert_eq!(
        GameLearner::new().learn::<ModelGame>(&[]).unwrap_err(),
        GameError::NoLevels
    );
    let mut view = GridView::default();
    for (size, kinds, error) in [
        (0, 6, GameError::NoCells),
        (2, 64, GameError::TooManyTypes(64)),
        (
            2,
            5,
            GameError::OtherGame {
                expected: 6,
                found: 5,
            },
        ),
    ] {
        view.reset(size, size);
        view.kinds = kinds;
        assert_eq!(model(MAZE).game(&view).unwrap_err(), error);
    }
}
