//! Games for two: simultaneous moves, and a result for each player.

use gridgame::draw::Artist;
use gridgame::{GridGame, JavaRandom, State};
use search_core::Status::{self, Lost, Won};
use search_core::grid::{Action, GridView};
use search_core::rand::SeedableRng;
use search_core::{Game, Observe};

use crate::support::{actions, after, load};

fn duel(ending: &str) -> GridGame {
    let rules = format!(
        "BasicGame square_size=10 no_players=2 no_counters=2
        SpriteSet
            red > MovingAvatar
            blue > VerticalAvatar
            coin > Immovable
            mine > Immovable hidden=True,False invisible=True,False
        LevelMapping
            r > red
            b > blue
            c > coin
            m > mine
        InteractionSet
            coin red > killSprite scoreChange=2,-1 counter=1,0
            coin blue > killSprite scoreChange=0,3 counter=0,1
            red mine > killSprite
        TerminationSet
            {ending}"
    );
    load(&rules, "b  m\nccrc").unwrap()
}

fn results(game: &GridGame, state: &State) -> [(Status, f64); 2] {
    [0, 1].map(|player| (game.status(state, player), game.score(state, player)))
}

#[test]
fn the_type_that_is_declared_first_is_player_0() {
    let (game, mut state) = (duel(""), after(&duel(""), &[]));
    assert_eq!(game.actions_of(&state, 1), [Action::Up, Action::Down]);
    game.apply(&mut state, Action::Left, &mut JavaRandom::seed_from_u64(0));
    assert_eq!(
        (game.turn(&state), state.ticks_played(), state.score()),
        (1, 0, 0)
    );
    game.retract_pending(&mut state);
    assert_eq!(&state, game.start_state());
}

#[test]
fn each_termination_names_its_winners() {
    for (ending, moves, expected) in [
        (
            "Timeout limit=0 win=True",
            "nil,nil",
            [(Won, 0.0), (Lost, 0.0)],
        ),
        (
            "Timeout limit=0 win=False,True",
            "left,nil",
            [(Lost, 2.0), (Won, -1.0)],
        ),
        (
            "Timeout limit=0 count_score=True",
            "nil,nil",
            [(Lost, 0.0), (Lost, 0.0)],
        ),
        (
            "Timeout limit=0 count_score=True",
            "nil,down",
            [(Lost, 0.0), (Won, 3.0)],
        ),
        (
            "Timeout limit=0 count_score=True",
            "left,down",
            [(Won, 2.0), (Won, 2.0)],
        ),
        (
            "Timeout limit=0 use_counter=True compare=True",
            "left,down",
            [(Lost, 2.0), (Won, 2.0)],
        ),
        (
            "Timeout limit=0 use_counter=True compare=True",
            "nil,down",
            [(Won, 0.0), (Lost, 3.0)],
        ),
    ] {
        let game = duel(ending);
        assert_eq!(
            results(&game, &after(&game, &actions(moves))),
            expected,
            "{ending}, {moves}"
        );
    }
}

#[test]
fn a_dead_player_is_skipped_but_still_scores() {
    let game = duel("");
    let trace = gridgame::trace(&game, 0, &actions("up,nil right,nil down,down left"));
    assert_eq!(
        trace.lines().last(),
        Some("DOWN,DOWN 0,3 playing,playing +blue@0,10 +counter1=1 -blue@0,0 -coin@0,10")
    );
}

#[test]
fn each_player_has_a_view_of_their_own() {
    let (game, mut view) = (duel(""), GridView::default());
    let number = |name| game.type_names().position(|it| it == name).unwrap() as u16;
    for (player, own, other, sees_mine) in [(0, "red", "blue", false), (1, "blue", "red", true)] {
        game.observe_as(game.start_state(), player, &mut view);
        let sees = |name| view.objects().iter().any(|it| it.kind == number(name));
        assert_eq!(view.avatar.unwrap().kind, number(own));
        assert_eq!([own, other, "mine"].map(sees), [false, true, sees_mine]);
        let legend = Artist::new(&game)
            .seen_by(player)
            .legend(game.start_state());
        assert_eq!(legend.iter().any(|&(name, _)| name == "mine"), sees_mine);
    }
}

#[test]
fn player_1_is_never_shown_player_0s_action() {
    let game = duel("");
    let shown = |action, seed| {
        let mut state = after(&game, &[action]);
        game.resample(&mut state, 1, &mut JavaRandom::seed_from_u64(seed));
        state
    };
    assert!((0..20).all(|seed| shown(Action::Left, seed) == shown(Action::Up, seed)));
}
