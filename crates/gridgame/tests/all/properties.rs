use gridgame::{JavaRandom, Snapshot};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::{Game, Status};

use crate::generated::games;
use crate::naive::Naive;
use crate::support::load;
use crate::wild;

fn moves() -> impl Strategy<Value = Vec<Action>> {
    prop::collection::vec(select(&Action::ALL[..]), 0..40)
}

/// Replaces a few words or characters of `text` by others.
fn damage(text: &str, edits: &[(usize, usize)]) -> String {
    let mut pieces: Vec<_> = text.split_inclusive([' ', '=', '\n']).collect();
    let strangers = [
        "",
        ">",
        "> ",
        "=",
        "\n",
        "\t",
        "#",
        "é",
        "-1 ",
        "1e99 ",
        "NaN ",
        "EOS ",
        "\u{a0}",
        "99999999999 ",
    ];
    for &(place, choice) in edits {
        let (place, other) = (place % pieces.len(), pieces[choice % pieces.len()]);
        pieces[place] = strangers
            .get(choice % (2 * strangers.len()))
            .unwrap_or(&other);
    }
    pieces.concat()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_engine_agrees_with_a_naive_stepper(generated in games(), actions in moves(), seed: u64) {
        let game = load(&generated.vgdl(), &generated.level()).unwrap();
        let (mut state, mut dice) = (game.start_state().clone(), JavaRandom::seed_from_u64(seed));
        let mut naive = Naive::new(&generated, seed);
        for action in actions {
            game.apply(&mut state, action, &mut dice);
            naive.step(action);
            let ours = game.sprites(&state).map(|sprite| (sprite.name, sprite.x, sprite.y));
            let mut pictures = [ours.collect(), naive.picture()];
            pictures.iter_mut().for_each(|picture| picture.sort());
            prop_assert_eq!(&pictures[0], &pictures[1]);
            prop_assert_eq!((state.score(), state.status() == Status::Lost), (naive.score, naive.is_lost));
            if naive.is_lost {
                break;
            }
        }
    }

    /// Loading rebuilds the hashes and the cell bits, so this also checks their upkeep in play.
    #[test]
    fn a_saved_state_loads_as_the_same_state(generated in games(), actions in moves()) {
        let game = load(&generated.vgdl(), &generated.level()).unwrap();
        let (mut state, mut dice) = (game.start_state().clone(), JavaRandom::seed_from_u64(0));
        actions.iter().for_each(|&action| game.apply(&mut state, action, &mut dice));
        let bytes = Snapshot::take(&game, &state, &dice).to_bytes();
        prop_assert_eq!(Snapshot::from_bytes(&bytes).unwrap().restore(&game), Ok((state, dice)));
    }

    #[test]
    fn a_damaged_game_plays_or_is_refused_with_a_line(
        (rules, level) in prop_oneof![games().prop_map(|it| (it.vgdl(), it.level())), wild::games()],
        edits in prop::collection::vec(any::<(usize, usize)>(), 1..3),
        actions in moves(),
    ) {
        let (rules, level) = (damage(&rules, &edits), damage(&level, &edits[1..]));
        match load(&rules, &level) {
            Ok(game) => prop_assert!(gridgame::trace(&game, 0, &actions).lines().count() <= actions.len() + 2),
            Err(error) => {
                let text = if error.file == "game.txt" { &rules } else { &level };
                prop_assert!((1..=text.lines().count()).contains(&error.line.unwrap()), "{error}");
            }
        }
    }
}
