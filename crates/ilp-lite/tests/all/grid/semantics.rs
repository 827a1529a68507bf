//! The compiled game and the Prolog program are the same game.

use ilp_lite::grid::ModelGame;
use ilp_lite::{Prover, Source};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use search_core::conformance::check_puzzle;
use search_core::grid::{Action, GridView};
use search_core::{Playthrough, Status};

use super::{NAMES, level, model};
use crate::support::{seeded, swipl};

const AGREES: &str = "
agrees(_, _, []).
agrees(P, Score, [Key-Avatar-Held-Objects-Total-Status|Rest]) :-
    next(P, Key, Next, Points), Next = position(_, Avatar, H, O, _),
    O == Objects, H == Held, Total =:= Score + Points, status(Next, Found), Found == Status,
    agrees(Next, Total, Rest).
";

/// One of `forms`, with a type for each `@`.
fn filled(forms: &'static str) -> impl Strategy<Value = String> {
    let parts = (
        select(Vec::from_iter(forms.split(' '))),
        select(&NAMES[1..]),
        select(&NAMES[1..]),
    );
    parts.prop_map(|(form, first, second)| form.replacen('@', first, 1).replace('@', second))
}

fn rule(
    heads: &'static str,
    goals: &'static str,
    length: std::ops::Range<usize>,
) -> impl Strategy<Value = String> {
    let literal = (prop::bool::weighted(0.3), filled(goals));
    let literal = literal
        .prop_map(|(is_negated, goal)| format!("{}{goal}", if is_negated { "\\+ " } else { "" }));
    (filled(heads), prop::collection::vec(literal, length))
        .prop_map(|(head, body)| format!("{head} :- {}.\n", body.join(", ")))
}

/// Random rules, a level, and actions.
fn episode() -> impl Strategy<Value = (String, String, Vec<Action>)> {
    let row = rule(
        "stopped(S) pushes(S,@) pushes(S,@)",
        "avatar(S) pushed(S) pressed(S) new(S) edge(S) ahead(S,@) mover(S,@) faces(S)",
        1..3,
    );
    let step = rule(
        "removes(S,@) removes_here(S,@) clears(S,@) replaces(S,@,@) becomes(S,@) creates(S,@) \
         creates_here(S,@) turns(S,left) teleports(S,@) gains(S,@,1) gains(S,health,-2) scores(S,3) vanishes(S)",
        "avatar(S) moves(S) moves(S) bumps(S) uses(S) rests(S) took(S) new(S) faces(S) heading(S,up) \
         ahead(S,@) ahead(S,@) here(S,@) present(S,@) mover(S,@) holds(S,@,1)",
        1..3,
    );
    let ending = rule(
        "won(S) lost(S)",
        "count(S,@,3) here(S,@) holds(S,@,2) mover(S,@)",
        3..5,
    );
    let facts = prop::sample::subsequence(
        &[
            "wraps.\n",
            "stopped(S) :- edge(S).\n",
            "slides(box).\n",
            "slides(key).\n",
            "keys(hero, [up, left, right, use]).\n",
        ][..],
        2..5,
    );
    let rules = (
        facts,
        prop::collection::vec(row, 1..5),
        prop::collection::vec(step, 2..9),
        ending,
    );
    let rules = rules.prop_map(|(facts, row, step, ending)| {
        facts.concat() + &row.concat() + &step.concat() + &ending
    });
    let rows = "[wbkdf.]{4} [bk.]A[bk.]{2} [wbkdf.]{4}";
    (
        rules,
        rows,
        prop::collection::vec(select(&Action::ALL[..]), 8),
    )
}

/// The avatar, what it holds, and the objects.
fn terms(play: &Playthrough<ModelGame>) -> [String; 3] {
    let mut view = GridView::default();
    play.observe(0, &mut view);
    let name = |kind: u16| NAMES[usize::from(kind)];
    let avatar = view.avatar.map_or("none".into(), |it| {
        let heading = it
            .facing
            .map_or("none".into(), |way| format!("{way:?}").to_lowercase());
        format!(
            "sprite({}-{}, {}, {heading}, _)",
            it.cell.y,
            it.cell.x,
            name(it.kind)
        )
    });
    let held = view
        .resources
        .iter()
        .map(|&(kind, amount)| (name(kind), amount));
    let held = held.chain((view.health != 0).then_some(("health", view.health)));
    let held = Vec::from_iter(held.map(|(name, amount)| format!("holds({name}, {amount})")));
    let mut objects = Vec::from_iter(
        view.objects()
            .iter()
            .map(|it| format!("{}-{}-{}", it.cell.y, it.cell.x, name(it.kind))),
    );
    objects.sort();
    [
        avatar,
        format!("[{}]", held.join(",")),
        format!("[{}]", objects.join(",")),
    ]
}

/// The model's text, and a goal that holds if it plays `actions` as the compiled game does.
fn agreement((rules, rows, actions): &(String, String, Vec<Action>)) -> (String, String) {
    let model = model(rules);
    let mut play = Playthrough::new(level(&model, rows), 0);
    let start = terms(&play).join(", ").replace('_', "old");
    let mut ticks = Vec::new();
    for &action in actions {
        if play.step(action).is_ok() {
            let status: Status = play.status(0);
            let tick = format!(
                "{action}-{}-({})-{status:?}",
                terms(&play).join("-"),
                play.score(0)
            );
            ticks.push(tick.to_lowercase());
        }
    }
    (
        model.to_string() + AGREES,
        format!(
            "agrees(position(3-4, {start}, []), 0, [{}])",
            ticks.join(", ")
        ),
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_compiled_game_plays_as_its_prolog_does(episode in episode()) {
        let (text, goal) = agreement(&episode);
        let mut prover = Prover::new().step_limit(20_000_000);
        prop_assert_eq!(prover.consult(&Source::new("model.pl", &text)).unwrap(), []);
        prop_assert_eq!(prover.holds(&goal), Ok(true), "{}", goal);
    }

    #[test]
    fn the_compiled_game_keeps_the_promises_of_a_puzzle((rules, rows, _) in episode()) {
        // Each tick adds health, so that every game ends.
        let ending = "gains(S, health, 3) :- avatar(S). lost(S) :- holds(S, health, 20). lost(S) :- \\+ avatar(S).";
        check_puzzle(&level(&model(&(rules + ending)), &rows), 0..3).unwrap();
    }
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn swi_prolog_loads_a_model_without_a_warning_and_plays_it_alike() {
    let mut runner = TestRunner::new(seeded(0));
    for _ in 0..12 {
        let (text, goal) = agreement(&episode().new_tree(&mut runner).unwrap().current());
        let printed = swipl(&[], &format!("{text}main :- {goal}, write(yes)."), "main");
        assert_eq!(printed, ("yes".into(), String::new()), "{goal}");
    }
}
